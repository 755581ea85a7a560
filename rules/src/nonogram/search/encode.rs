//! What is left of a puzzle, as clauses of at most three literals.
//!
//! There is a variable for each undecided cell, and one for each statement "this run starts at or
//! before that cell". What is learnt about such bounds holds for many arrangements at once.

use super::board::{Board, Halt};
use super::sat::{Formula, Literal};
use crate::nonogram::grid::{Grid, Line};

/// With [`MAX_CLAUSES`], keeps a search within a few hundred megabytes.
const MAX_VARIABLES: usize = 1_000_000;
const MAX_CLAUSES: usize = 4_000_000;

/// What a formula's variables stand for.
pub struct Encoding {
    /// True where the cell is filled.
    pub cells: Grid<Literal>,
    /// The lines that have undecided cells, and their runs.
    pub lines: Vec<(Line, Vec<Run>)>,
}

pub struct Run {
    pub length: usize,
    /// The first cell at which it can start.
    pub earliest: usize,
    /// From `earliest` to just before the last such cell: whether it starts there or before.
    pub bounds: Vec<Literal>,
}

impl Encoding {
    /// `None` if the puzzle is too large to encode.
    pub fn of<const WORDS: usize>(
        board: &mut Board<WORDS>,
    ) -> Result<Option<(Formula, Self)>, Halt> {
        let clues = board.clues;
        let mut formula = Formula::default();
        let cells = board.values().map(|value| match value {
            Some(true) => Literal::TRUE,
            Some(false) => Literal::FALSE,
            None => formula.new_variable(),
        });
        let mut lines = Vec::new();
        for line in clues.lines() {
            if cells.line(line).all(Literal::is_constant) {
                continue;
            }
            let runs: Vec<_> = (clues.clue(line).iter().zip(board.starts(line)?))
                .map(|(&length, starts)| Run::new(length, &starts, &mut formula))
                .collect();
            let cell = |position| cells[line.cell(position)];
            add_line(&mut formula, &runs, clues.length(line), cell);
            if formula.variables() > MAX_VARIABLES || formula.clauses() > MAX_CLAUSES {
                return Ok(None);
            }
            lines.push((line, runs));
        }
        Ok(Some((formula, Self { cells, lines })))
    }
}

impl Run {
    fn new(length: usize, starts: &[usize], formula: &mut Formula) -> Self {
        let mut bounds = Vec::new();
        for pair in starts.windows(2) {
            // The bound is the same all the way to the next possible start.
            bounds.resize(pair[1] - starts[0], formula.new_variable());
        }
        Self {
            length,
            earliest: starts[0],
            bounds,
        }
    }

    pub fn latest(&self) -> usize {
        self.earliest + self.bounds.len()
    }

    /// True if the run starts at or before the cell.
    fn started_by(&self, position: usize) -> Literal {
        match position.checked_sub(self.earliest) {
            Some(offset) => self.bounds.get(offset).copied().unwrap_or(Literal::TRUE),
            None => Literal::FALSE,
        }
    }

    /// True if the whole run lies before the cell.
    fn ended_before(&self, position: usize) -> Literal {
        (position.checked_sub(self.length)).map_or(Literal::FALSE, |start| self.started_by(start))
    }
}

fn add_line(formula: &mut Formula, runs: &[Run], length: usize, cell: impl Fn(usize) -> Literal) {
    for run in runs {
        for at in run.earliest..run.latest() {
            formula.add([!run.started_by(at), run.started_by(at + 1), Literal::FALSE]);
        }
        // A cell within a run is filled.
        for at in run.earliest..run.latest() + run.length {
            formula.add([!run.started_by(at), run.ended_before(at), cell(at)]);
        }
    }
    // A run starts only after the one before it has ended, and a cell more.
    for (before, after) in runs.iter().zip(runs.iter().skip(1)) {
        for at in after.earliest..=after.latest() {
            formula.add([
                !after.started_by(at),
                before.ended_before(at - 1),
                Literal::FALSE,
            ]);
        }
    }
    // A cell between two runs, or between a run and an end of the line, is empty.
    for gap in 0..=runs.len() {
        let (before, after) = (runs[..gap].last(), runs.get(gap));
        let first = before.map_or(0, |run| run.earliest + run.length);
        for at in first..after.map_or(length, Run::latest) {
            let past = before.map_or(Literal::TRUE, |run| run.ended_before(at));
            let reached = after.map_or(Literal::FALSE, |run| run.started_by(at));
            formula.add([!past, reached, !cell(at)]);
        }
    }
}
