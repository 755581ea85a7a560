//! The generators' random choices.

use rand::Rng as _;

use crate::progress::{Progress, Stopped};
use crate::random::{self, Random};

/// Turns random bits into choices by rules of our own, since `rand` may change its rules between
/// versions. Every loop of every generator draws from it, so it also carries the progress.
pub struct Rng {
    random: Random,
    progress: Progress,
    ticks: u16,
}

impl Rng {
    pub fn new(seed: u64, progress: &Progress) -> Self {
        Self {
            random: random::seeded(seed),
            progress: progress.clone(),
            ticks: 0,
        }
    }

    pub fn bits(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// A number in `0..limit`, for a limit far below 2³².
    pub fn below(&mut self, limit: usize) -> usize {
        scaled((self.bits() >> 32) as u32, limit)
    }

    /// One of the sides whose bits are set in `ways`, which is not 0.
    #[inline]
    pub fn one_of(&mut self, ways: u8) -> usize {
        // Twelve divides evenly among up to four sides, and sixty among up to six.
        const FEW: [[u8; 12]; 16] = choices();
        static MANY: [[u8; 60]; 64] = choices();
        match ways {
            ..16 => usize::from(FEW[usize::from(ways)][self.below(12)] % 4),
            _ => usize::from(MANY[usize::from(ways % 64)][self.below(60)]),
        }
    }

    pub fn shuffle<Item>(&mut self, items: &mut [Item]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Counts one piece of work, and now and then asks whether to stop.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks == 0 {
            self.progress.check()?;
        }
        Ok(())
    }
}

/// For each set of bits, their places over and over.
const fn choices<const SETS: usize, const LEN: usize>() -> [[u8; LEN]; SETS] {
    let mut table = [[0; LEN]; SETS];
    let mut ways = 1;
    while ways < SETS {
        let (mut filled, mut way) = (0, 0);
        while filled < LEN {
            if ways >> way & 1 == 1 {
                table[ways][filled] = way;
                filled += 1;
            }
            way = (way + 1) % 8;
        }
        ways += 1;
    }
    table
}

/// Random bits as a number in `0..limit`.
pub fn scaled(bits: u32, limit: usize) -> usize {
    ((u64::from(bits) * limit as u64) >> 32) as usize
}
