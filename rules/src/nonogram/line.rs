//! All that one clue says about its line, worked out for every position at once.

use super::bits::Bits;
use super::clues::Run;
use super::grid::MAX_SIDE;
use super::ink::{EMPTY, Ink, Options};

/// Room for the longest line and the cell beyond each of its ends.
pub const MOST_WORDS: usize = (MAX_SIDE + 2).div_ceil(64);

/// Calls a function with the fewest words that hold a line of this length, as every step costs
/// that many.
macro_rules! in_fewest_words {
    ($length:expr, $function:ident $arguments:tt) => {
        match ($length + 2).div_ceil(64) {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            3..=4 => $function::<4> $arguments,
            5..=9 => $function::<9> $arguments,
            _ => $function::<{ $crate::nonogram::line::MOST_WORDS }> $arguments,
        }
    };
}
pub(super) use in_fewest_words;

/// For [`EMPTY`] and then each ink, the cells of a line that may hold it.
///
/// The cells are at positions from 1. An empty cell stands beyond each end, so that every run has
/// something on both sides.
pub type Planes<const WORDS: usize> = [Bits<WORDS>];

/// The planes of a line of which nothing is known.
pub fn open_planes<const WORDS: usize>(
    length: usize,
    inks: Ink,
) -> impl Iterator<Item = Bits<WORDS>> {
    let inked = std::iter::repeat_n(Bits::below(length) << 1, inks.into());
    [Bits::below(length + 2)].into_iter().chain(inked)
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
    /// Sets `after` to what some arrangement of the runs uses of `before`, and returns whether
    /// there is any arrangement.
    pub fn narrow(
        &mut self,
        clue: &[Run],
        length: usize,
        before: &Planes<WORDS>,
        after: &mut Planes<WORDS>,
    ) -> bool {
        // Only runs of different inks may touch.
        let if_unlike = |ink: Ink, (other, places)| if ink == other { Bits::NONE } else { places };

        // Forwards: where each run can be, given the runs before it.
        self.runs.clear();
        let empty = before[usize::from(EMPTY)];
        let mut gap = Bits::only(0).flood_up(empty);
        let mut past_last = (EMPTY, Bits::NONE);
        for run in clue {
            let room = before[usize::from(run.ink)].starts_of_runs(run.length);
            let starts = ((gap << 1) | if_unlike(run.ink, past_last)) & room;
            self.runs.push(Places {
                gap_before: gap,
                starts,
            });
            past_last = (run.ink, starts << run.length);
            gap = (past_last.1 & empty).flood_up(empty);
        }
        if !gap.contains(length + 1) {
            return false;
        }

        // Backwards: which of those places leave room for the runs after it.
        gap = Bits::only(length + 1).flood_down(gap);
        after.fill(Bits::NONE);
        let (mut empty, mut next) = (gap, (EMPTY, Bits::NONE));
        for (run, places) in clue.iter().zip(&mut self.runs).rev() {
            places.starts = places.starts & ((gap | if_unlike(run.ink, next)) >> run.length);
            next = (run.ink, places.starts);
            gap = ((places.starts >> 1) & places.gap_before).flood_down(places.gap_before);
            empty = empty | gap;
            let plane = &mut after[usize::from(run.ink)];
            *plane = *plane | places.starts.runs_from_starts(run.length);
        }
        after[usize::from(EMPTY)] = empty;
        true
    }

    /// The cells, from 0, at which each run of the line last narrowed can start.
    pub fn starts(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        (self.runs.iter()).map(|places| (places.starts >> 1).positions())
    }
}

/// What all the ways to lay a clue along a line have in common, cell by cell.
pub struct Placements {
    pub cells: Vec<Options>,
    /// Where each run can start at the earliest and at the latest.
    pub starts: Vec<(usize, usize)>,
}

impl Placements {
    /// `None` if the clue cannot be laid over these cells.
    pub fn of(clue: &[Run], cells: &[Options]) -> Option<Self> {
        in_fewest_words!(cells.len(), place(clue, cells))
    }

    /// Whether a run has only one place left, and `cells` has it filled in.
    pub fn is_met(&self, run: usize, clue: &[Run], cells: &[Options]) -> bool {
        let ((earliest, latest), Run { length, ink }) = (self.starts[run], clue[run]);
        let is_inked = |cell: &Options| cell.decided() == Some(ink);
        earliest == latest && cells[earliest..][..length].iter().all(is_inked)
    }

    /// Whether they decide a cell that `cells` leaves open.
    pub fn add_to(&self, cells: &[Options]) -> bool {
        let mut pairs = self.cells.iter().zip(cells);
        pairs.any(|(now, before)| now.decided() != before.decided())
    }
}

fn place<const WORDS: usize>(clue: &[Run], cells: &[Options]) -> Option<Placements> {
    let inks = clue.iter().map(|run| run.ink).max().unwrap_or(EMPTY);
    let mut before = Vec::from_iter(open_planes::<WORDS>(cells.len(), inks));
    for (ink, plane) in (EMPTY..).zip(&mut before) {
        let barred = (1..).zip(cells).filter(|(_, cell)| !cell.allows(ink));
        barred.for_each(|(position, _)| plane.remove(position));
    }
    let (mut solver, mut after) = (LineSolver::default(), before.clone());
    if !solver.narrow(clue, cells.len(), &before, &mut after) {
        return None;
    }
    let cell = |position| {
        let planes = (EMPTY..).zip(&after);
        (planes.filter_map(|(ink, plane)| plane.contains(position).then_some(ink))).collect()
    };
    let extremes =
        |starts| Iterator::fold(starts, (usize::MAX, 0), |(low, _), at| (low.min(at), at));
    Some(Placements {
        cells: (1..=cells.len()).map(cell).collect(),
        starts: solver.starts().map(extremes).collect(),
    })
}
