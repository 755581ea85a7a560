//! Estimates of how likely each cell is to be filled, by belief propagation.
//!
//! A line weighs all its arrangements by what the crossing lines believe of its cells, and tells
//! each cell the result. Repeated, this often comes close to a solution. The estimates only choose
//! what the search tries first, so a poor one costs time and never changes a verdict.

use super::encode::{Encoding, Run};
use super::sat::{Literal, Solver};
use super::weigh::{ForwardBackward, Weights};
use crate::nonogram::grid::{Grid, Line};
use crate::progress::{Progress, Stopped};

/// The share of a belief that an update keeps. With none, beliefs swing back and forth.
const DAMPING: f64 = 0.4;
/// No belief comes closer to certainty than this, so that any can still be overturned.
const MIN_CHANCE: f64 = 0.001;
/// How many times each line is weighed, in the first steering and in each later one.
const FIRST_ROUNDS: u32 = 20;
const LATER_ROUNDS: u32 = 6;
/// How far to trust the value that the search last gave a cell, where 0.5 is not at all. Some
/// trust draws the beliefs towards one solution, rather than the blur of many near misses, but
/// lasting trust can trap them, so each steering takes the next of these in a cycle.
const TRUST_IN_SEARCH: [f64; 12] = [
    0.5, 0.6, 0.65, 0.65, 0.65, 0.7, 0.7, 0.7, 0.5, 0.5, 0.5, 0.5,
];
/// How much earlier the surest cells are decided; see [`Solver::promote`].
const ACTIVITY_BOOST: f32 = 20.0;

pub struct Beliefs<'a> {
    lines: &'a [(Line, Vec<Run>)],
    /// True where the cell is filled.
    cells: &'a Grid<Literal>,
    /// The chance that each cell is filled, as its row sees it and as its column does.
    by_row: Grid<f64>,
    by_column: Grid<f64>,
    sums: ForwardBackward,
    steerings: usize,
}

impl<'a> Beliefs<'a> {
    /// `None` for a colour puzzle: its inks pin so many cells that it needs no steering.
    pub fn new(encoding: &'a Encoding) -> Option<Self> {
        let [_, cells] = &encoding.planes[..] else {
            return None;
        };
        let even = cells.map(|_| 0.5);
        Some(Self {
            lines: &encoding.lines,
            cells,
            by_row: even.clone(),
            by_column: even,
            sums: ForwardBackward::default(),
            steerings: 0,
        })
    }

    /// Refines the beliefs, and has the solver try the likelier values first.
    pub fn steer(&mut self, solver: &mut Solver, progress: &Progress) -> Result<(), Stopped> {
        let rounds = if self.steerings == 0 {
            FIRST_ROUNDS
        } else {
            LATER_ROUNDS
        };
        let trust = TRUST_IN_SEARCH[self.steerings % TRUST_IN_SEARCH.len()];
        self.steerings += 1;
        for round in 1..=rounds {
            progress.check()?;
            for (line, runs) in self.lines {
                self.update(*line, runs, solver, trust);
                if round == rounds {
                    self.steer_runs(runs, solver);
                }
            }
        }
        for cell in self.cells.cells() {
            let literal = self.cells[cell];
            let chance = combine(self.by_row[cell], self.by_column[cell]);
            solver.prefer(literal, chance > 0.5);
            // The high power leaves out all but the surest cells.
            let sureness = (2.0 * chance - 1.0).powi(8);
            solver.promote(literal, ACTIVITY_BOOST * sureness as f32);
        }
        Ok(())
    }

    fn update(&mut self, line: Line, runs: &[Run], solver: &Solver, trust: f64) {
        let (own, crossing) = match line {
            Line::Row(_) => (&mut self.by_row, &self.by_column),
            Line::Column(_) => (&mut self.by_column, &self.by_row),
        };
        let cells = || self.cells.line(line);
        let weights = |(cell, chance)| match solver.value(cell) {
            Some(filled) => Weights::certain(filled),
            None if solver.prefers(cell) => Weights::of_chance(combine(chance, trust)),
            None => Weights::of_chance(combine(chance, 1.0 - trust)),
        };
        self.sums
            .weigh(runs, cells().zip(crossing.line(line)).map(weights));
        for (position, _) in cells()
            .enumerate()
            .filter(|&(_, cell)| solver.value(cell).is_none())
        {
            let chance = self.sums.chance_filled(position);
            // A line with no arrangement left, or with sums out of range, has nothing to tell.
            if chance.is_finite() {
                let belief = &mut own[line.cell(position)];
                *belief = DAMPING * *belief
                    + (1.0 - DAMPING) * chance.clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
            }
        }
    }

    /// Steers each run of the line last weighed to its median start.
    fn steer_runs(&self, runs: &[Run], solver: &mut Solver) {
        for (index, run) in runs.iter().enumerate() {
            let mut started = 0.0;
            for (&bound, chance) in run
                .bounds
                .iter()
                .zip(self.sums.chances_of_starts(index, run))
            {
                started += chance;
                solver.prefer(bound, started > 0.5);
            }
        }
    }
}

/// Combines two independent estimates of one chance.
fn combine(first: f64, second: f64) -> f64 {
    first * second / (first * second + (1.0 - first) * (1.0 - second))
}
