//! Sums over every arrangement of a line's runs, each weighted by how plausible its cells are.
//!
//! An arrangement is a walk along the line that stands only on empty cells. It either steps to the
//! next cell within a gap, or jumps over a run into the next gap. As in the line solver, the cells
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
pub struct ForwardBackward {
    /// By position.
    cells: Vec<Weights>,
    when_empty: Vec<f64>,
    /// By gap, then position.
    states: Vec<State>,
    total: f64,
}

/// The walk is at one position in one gap.
#[derive(Clone, Copy, Default)]
struct State {
    /// The weight of all ways to get here, and of all ways on from here.
    before: f64,
    after: f64,
    /// The weight of a jump from here.
    jump: f64,
}

impl ForwardBackward {
    pub fn weigh(&mut self, runs: &[Run], cells: impl Iterator<Item = Weights>) {
        let edge = [Weights::certain(false)];
        self.cells.clear();
        self.cells.extend(edge.into_iter().chain(cells).chain(edge));
        self.states.clear();
        (self.states).resize((runs.len() + 1) * self.cells.len(), State::default());
        self.sum_forwards(runs);
        self.sum_backwards(runs);
    }

    /// The chance that an undecided cell (from 0) is filled, leaving aside its own weights.
    pub fn chance_filled(&self, cell: usize) -> f64 {
        let (weights, when_empty) = (self.cells[cell + 1], self.when_empty[cell + 1]);
        let filled = (self.total - when_empty) * weights.empty;
        filled / (filled + when_empty * weights.filled)
    }

    /// The chance that the run with this index starts at each cell, from its earliest on.
    pub fn chances_of_starts(&self, index: usize, run: &Run) -> impl Iterator<Item = f64> {
        let (gap, next_gap) = self.states[index * self.cells.len()..].split_at(self.cells.len());
        let landings = &next_gap[run.earliest + run.length + 1..];
        (gap[run.earliest..].iter().zip(landings))
            .map(|(from, to)| from.before * from.jump * to.after / self.total)
    }

    fn sum_forwards(&mut self, runs: &[Run]) {
        let (cells, width) = (&self.cells, self.cells.len());
        self.states[0].before = 1.0;
        for gap in 0..=runs.len() {
            let (states, next_gap) = self.states[gap * width..].split_at_mut(width);
            let mut before = 0.0;
            for at in reach(runs, gap, width) {
                before = before * cells[at].empty + states[at].before;
                states[at].before = before;
                if let Some(run) = runs.get(gap) {
                    let landing = at + run.length + 1;
                    let covered = cells[at + 1..landing].iter().map(|cell| cell.filled);
                    states[at].jump = covered.product::<f64>() * cells[landing].empty;
                    next_gap[landing].before = before * states[at].jump;
                }
            }
            self.total = before;
        }
    }

    fn sum_backwards(&mut self, runs: &[Run]) {
        let (cells, width) = (&self.cells, self.cells.len());
        self.when_empty.clear();
        self.when_empty.resize(width, 0.0);
        for gap in (0..=runs.len()).rev() {
            let (states, next_gap) = self.states[gap * width..].split_at_mut(width);
            let mut after = f64::from(gap == runs.len());
            for at in reach(runs, gap, width).rev() {
                if let Some(run) = runs.get(gap) {
                    after += states[at].jump * next_gap[at + run.length + 1].after;
                }
                states[at].after = after;
                self.when_empty[at] += states[at].before * after;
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
