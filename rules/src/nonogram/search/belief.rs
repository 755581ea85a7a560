//! Estimates of how likely each cell is to be filled, by belief propagation.
//!
//! A line weighs all its arrangements by what the crossing lines believe of its cells, and tells
//! each cell the result. Repeated, this often comes close to a solution. The estimates only choose
//! what the search tries first, so a poor one costs time and never changes a verdict.

use super::encode::{Encoding, Run};
use super::sat::Solver;
use super::weigh::{Weigher, Weights};
use crate::nonogram::{Grid, Line};
use crate::progress::{Progress, Stopped};

/// The share of a belief that an update keeps. With none, beliefs swing back and forth.
const INERTIA: f64 = 0.4;
/// No belief comes closer to certainty than this, so that any can still be overturned.
const DOUBT: f64 = 0.001;

pub struct Beliefs<'a> {
    encoding: &'a Encoding,
    /// The chance that each cell is filled, as its row sees it and as its column does.
    by_row: Grid<f64>,
    by_column: Grid<f64>,
    weigher: Weigher,
}

impl<'a> Beliefs<'a> {
    pub fn new(encoding: &'a Encoding) -> Self {
        let even = encoding.cells.map(|_| 0.5);
        Self {
            encoding,
            by_row: even.clone(),
            by_column: even,
            weigher: Weigher::default(),
        }
    }

    /// Refines the beliefs for some rounds, and has the solver try the likelier values first.
    pub fn steer(
        &mut self,
        solver: &mut Solver,
        rounds: u32,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        for round in 1..=rounds {
            progress.check()?;
            for (line, runs) in &self.encoding.lines {
                self.update(*line, runs, solver);
                if round == rounds {
                    self.steer_runs(runs, solver);
                }
            }
        }
        for cell in self.encoding.cells.cells() {
            let likely = self.by_row[cell] + self.by_column[cell] > 1.0;
            solver.prefer(self.encoding.cells[cell], likely);
        }
        Ok(())
    }

    fn update(&mut self, line: Line, runs: &[Run], solver: &Solver) {
        let (own, crossing) = match line {
            Line::Row(_) => (&mut self.by_row, &self.by_column),
            Line::Column(_) => (&mut self.by_column, &self.by_row),
        };
        let known = || {
            self.encoding
                .cells
                .line(line)
                .map(|cell| solver.value(cell))
        };
        let weights = (known().zip(crossing.line(line)))
            .map(|(known, chance)| known.map_or(Weights::of_chance(chance), Weights::certain));
        self.weigher.weigh(runs, weights);
        for (position, _) in known().enumerate().filter(|(_, known)| known.is_none()) {
            let chance = self.weigher.chance_filled(position);
            // A line with no arrangement left, or with sums out of range, has nothing to tell.
            if chance.is_finite() {
                let belief = &mut own[line.cell(position)];
                *belief = INERTIA * *belief + (1.0 - INERTIA) * chance.clamp(DOUBT, 1.0 - DOUBT);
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
                .zip(self.weigher.chances_of_starts(index, run))
            {
                started += chance;
                solver.prefer(bound, started > 0.5);
            }
        }
    }
}
