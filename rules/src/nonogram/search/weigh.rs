//! Sums over every arrangement of a line's runs, each weighted by how plausible its cells are.
//!
//! An arrangement is a walk along the line that stands only on empty cells. It either steps to the
//! next cell within a gap, or leaps over a run into the next gap. As in [`super::line`], the cells
//! are at positions from 1, with an empty one beyond each end.

use std::ops::RangeInclusive;

use super::encode::Run;

/// How much it counts towards an arrangement that a cell is filled, or that it is empty.
#[derive(Clone, Copy)]
pub struct Weights {
    pub filled: f64,
    pub empty: f64,
}

impl Weights {
    pub fn certain(filled: bool) -> Self {
        Self {
            filled: f64::from(filled),
            empty: f64::from(!filled),
        }
    }

    /// Even chances weigh 1, which keeps the products along a line within range.
    pub fn of_chance(filled: f64) -> Self {
        Self {
            filled: 2.0 * filled,
            empty: 2.0 * (1.0 - filled),
        }
    }
}

/// Keeps its working space from one line to the next.
#[derive(Default)]
pub struct Weigher {
    /// By position.
    cells: Vec<Weights>,
    standing: Vec<f64>,
    /// By gap, then position.
    stands: Vec<Stand>,
    total: f64,
}

/// Standing at one position in one gap.
#[derive(Clone, Copy, Default)]
struct Stand {
    /// The weight of all ways to get here, and of all ways on from here.
    before: f64,
    after: f64,
    /// The weight of a leap from here.
    leap: f64,
}

impl Weigher {
    pub fn weigh(&mut self, runs: &[Run], cells: impl Iterator<Item = Weights>) {
        let edge = [Weights::certain(false)];
        self.cells.clear();
        self.cells.extend(edge.into_iter().chain(cells).chain(edge));
        self.stands.clear();
        (self.stands).resize((runs.len() + 1) * self.cells.len(), Stand::default());
        self.sum_forwards(runs);
        self.sum_backwards(runs);
    }

    /// The chance that an undecided cell (from 0) is filled, leaving aside its own weights.
    pub fn chance_filled(&self, cell: usize) -> f64 {
        let (weights, standing) = (self.cells[cell + 1], self.standing[cell + 1]);
        let filled = (self.total - standing) * weights.empty;
        filled / (filled + standing * weights.filled)
    }

    /// The chance that the run with this index starts at each cell, from its earliest on.
    pub fn chances_of_starts(&self, index: usize, run: &Run) -> impl Iterator<Item = f64> {
        let (gap, next_gap) = self.stands[index * self.cells.len()..].split_at(self.cells.len());
        let landings = &next_gap[run.earliest + run.length + 1..];
        (gap[run.earliest..].iter().zip(landings))
            .map(|(from, to)| from.before * from.leap * to.after / self.total)
    }

    fn sum_forwards(&mut self, runs: &[Run]) {
        let (cells, width) = (&self.cells, self.cells.len());
        self.stands[0].before = 1.0;
        for gap in 0..=runs.len() {
            let (stands, next_gap) = self.stands[gap * width..].split_at_mut(width);
            let mut before = 0.0;
            for at in reach(runs, gap, width) {
                before = before * cells[at].empty + stands[at].before;
                stands[at].before = before;
                if let Some(run) = runs.get(gap) {
                    let landing = at + run.length + 1;
                    let covered = cells[at + 1..landing].iter().map(|cell| cell.filled);
                    stands[at].leap = covered.product::<f64>() * cells[landing].empty;
                    next_gap[landing].before = before * stands[at].leap;
                }
            }
            self.total = before;
        }
    }

    fn sum_backwards(&mut self, runs: &[Run]) {
        let (cells, width) = (&self.cells, self.cells.len());
        self.standing.clear();
        self.standing.resize(width, 0.0);
        for gap in (0..=runs.len()).rev() {
            let (stands, next_gap) = self.stands[gap * width..].split_at_mut(width);
            let mut after = f64::from(gap == runs.len());
            for at in reach(runs, gap, width).rev() {
                if let Some(run) = runs.get(gap) {
                    after += stands[at].leap * next_gap[at + run.length + 1].after;
                }
                stands[at].after = after;
                self.standing[at] += stands[at].before * after;
                after *= cells[at].empty;
            }
        }
    }
}

/// The positions that can belong to the gap before the run with this index.
fn reach(runs: &[Run], gap: usize, width: usize) -> RangeInclusive<usize> {
    let first = (runs[..gap].last()).map_or(0, |run| run.earliest + run.length + 1);
    first..=runs.get(gap).map_or(width - 1, Run::latest)
}
