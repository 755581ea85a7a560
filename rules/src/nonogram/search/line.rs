//! All that one clue says about its line, worked out for every position at once.

use super::bits::Bits;

/// What each cell of a line may still be.
///
/// The cells are at positions 1 to `length`. An empty cell stands beyond each end, so that every
/// run has a gap on both sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options<const WORDS: usize> {
    pub filled: Bits<WORDS>,
    pub empty: Bits<WORDS>,
}

impl<const WORDS: usize> Options<WORDS> {
    pub fn open(length: usize) -> Self {
        Self {
            filled: Bits::below(length) << 1,
            empty: Bits::below(length + 2),
        }
    }

    pub fn undecided(self) -> Bits<WORDS> {
        self.filled & self.empty
    }

    /// The cells that may be filled, or those that may be empty.
    pub fn allowing(&mut self, filled: bool) -> &mut Bits<WORDS> {
        if filled {
            &mut self.filled
        } else {
            &mut self.empty
        }
    }
}

/// Keeps its working space from one line to the next.
#[derive(Default)]
pub struct LineSolver<const WORDS: usize> {
    runs: Vec<Places<WORDS>>,
}

struct Places<const WORDS: usize> {
    gap_before: Bits<WORDS>,
    starts: Bits<WORDS>,
}

impl<const WORDS: usize> LineSolver<WORDS> {
    /// Keeps the options that some arrangement of the runs uses, if there is any arrangement.
    pub fn narrow(
        &mut self,
        clue: &[usize],
        length: usize,
        options: Options<WORDS>,
    ) -> Option<Options<WORDS>> {
        // Forwards: where each run can be, given the runs before it.
        self.runs.clear();
        let mut gap = Bits::only(0).flood_up(options.empty);
        for &run in clue {
            let starts = (gap << 1) & options.filled.starts_of_runs(run);
            self.runs.push(Places {
                gap_before: gap,
                starts,
            });
            gap = ((starts << run) & options.empty).flood_up(options.empty);
        }
        if !gap.contains(length + 1) {
            return None;
        }

        // Backwards: which of those places leave room for the runs after it.
        gap = Bits::only(length + 1).flood_down(gap);
        let (mut filled, mut empty) = (Bits::NONE, gap);
        for (&run, places) in clue.iter().zip(&mut self.runs).rev() {
            places.starts = places.starts & (gap >> run);
            gap = (places.starts >> 1).flood_down(places.gap_before);
            filled = filled | places.starts.runs_from_starts(run);
            empty = empty | gap;
        }
        Some(Options { filled, empty })
    }

    /// The positions at which each run of the line last narrowed can start.
    pub fn starts(&self) -> impl Iterator<Item = Bits<WORDS>> {
        self.runs.iter().map(|places| places.starts)
    }
}
