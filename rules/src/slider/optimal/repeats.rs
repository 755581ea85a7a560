//! An automaton that refuses a move when the last few have the same effect as a shorter or
//! alphabetically earlier sequence (the method of Taylor and Korf). The first of all the shortest
//! solutions holds no such stretch, so the search still finds it.

use std::collections::HashSet;

use crate::progress::{Progress, Stopped};
use crate::slider::moves::Move;
use crate::slider::size::Size;

/// For each state, the next one after each of [`Move::ALL`]. A search starts in the state that
/// has the number of the gap's cell.
pub type Automaton = Vec<[u32; 4]>;

/// The move leaves the board, or repeats.
pub const REFUSED: u32 = u32::MAX;

/// A sequence of moves that is the first to have its effect.
struct Sequence {
    /// Without its last move, and without its first.
    prefix: u32,
    suffix: u32,
    longer: [u32; 4],
    /// Whether a refused sequence starts this way, so that the automaton must remember it.
    matters: bool,
}

/// Where a sequence from `start` leaves the gap, and what each cell then holds, in four bits.
#[derive(Clone, Copy)]
struct Effect {
    start: u8,
    gap: u8,
    cells: u64,
}

/// Learns every repeat of up to `length` moves.
pub fn build(size: Size, length: usize, progress: &Progress) -> Result<Automaton, Stopped> {
    let cells = size.cells();
    let empty = |gap| Sequence {
        prefix: gap,
        suffix: gap,
        longer: [REFUSED; 4],
        matters: true,
    };
    let mut sequences: Vec<Sequence> = (0..cells as u32).map(empty).collect();
    let untouched = |gap| Effect {
        start: gap,
        gap,
        cells: 0xfedc_ba98_7654_3210,
    };
    let mut level: Vec<Effect> = (0..cells as u8).map(untouched).collect();
    let mut seen: Vec<HashSet<u64>> = level.iter().map(|effect| [effect.cells].into()).collect();

    for _ in 0..length {
        progress.check()?;
        let first = sequences.len() - level.len();
        for (index, effect) in (first..).zip(std::mem::take(&mut level)) {
            for (way, step) in Move::ALL.into_iter().enumerate() {
                let Some(source) = step.source(effect.gap.into(), size) else {
                    continue;
                };
                let suffix = if index < cells {
                    source as u32
                } else {
                    sequences[sequences[index].suffix as usize].longer[way]
                };
                if suffix == REFUSED {
                    continue;
                }
                let effect = effect.with_gap_at(source as u8);
                if seen[usize::from(effect.start)].insert(effect.cells) {
                    sequences[index].longer[way] = sequences.len() as u32;
                    sequences.push(Sequence {
                        prefix: index as u32,
                        suffix,
                        longer: [REFUSED; 4],
                        matters: false,
                    });
                    level.push(effect);
                } else {
                    remember(&mut sequences, index);
                }
            }
        }
    }
    drop((seen, level));
    Ok(link(&sequences))
}

impl Effect {
    fn with_gap_at(self, gap: u8) -> Self {
        let difference = ((self.cells >> (4 * gap)) ^ (self.cells >> (4 * self.gap))) & 15;
        let cells = self.cells ^ (difference << (4 * gap)) ^ (difference << (4 * self.gap));
        Self { gap, cells, ..self }
    }
}

fn remember(sequences: &mut [Sequence], mut index: usize) {
    while !std::mem::replace(&mut sequences[index].matters, true) {
        index = sequences[index].prefix as usize;
    }
}

/// A state is the longest ending of the moves so far that matters.
fn link(sequences: &[Sequence]) -> Automaton {
    let mut states = 0..;
    let mut state_of: Vec<u32> = Vec::with_capacity(sequences.len());
    for sequence in sequences {
        state_of.push(match sequence.matters {
            true => states.next().unwrap_or(REFUSED),
            false => state_of[sequence.suffix as usize],
        });
    }
    let next_state = |longer: u32| state_of.get(longer as usize).copied().unwrap_or(REFUSED);
    let states = sequences.iter().filter(|sequence| sequence.matters);
    states.map(|state| state.longer.map(next_state)).collect()
}
