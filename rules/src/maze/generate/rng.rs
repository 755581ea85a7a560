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

    /// One of the directions whose bits are set in `ways`, which is not 0.
    pub fn one_of(&mut self, ways: u8) -> usize {
        // Twelve divides evenly among one, two, three or four ways.
        const CHOICES: [[u8; 12]; 16] = {
            let mut table = [[0; 12]; 16];
            let mut ways = 1;
            while ways < 16 {
                let (mut filled, mut way) = (0, 0);
                while filled < 12 {
                    if ways >> way & 1 == 1 {
                        table[ways][filled] = way;
                        filled += 1;
                    }
                    way = (way + 1) % 4;
                }
                ways += 1;
            }
            table
        };
        usize::from(CHOICES[usize::from(ways % 16)][self.below(12)] % 4)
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

/// Random bits as a number in `0..limit`.
pub fn scaled(bits: u32, limit: usize) -> usize {
    ((u64::from(bits) * limit as u64) >> 32) as usize
}
