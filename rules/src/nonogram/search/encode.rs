//! What is left of a puzzle, as clauses of at most three literals.
//!
//! There is a variable for each thing that an undecided cell may be, and one for each statement
//! "this run starts at or before that cell". What is learnt about such bounds holds for many
//! arrangements at once.

use super::board::{Board, Halt};
use super::sat::{Formula, Literal};
use crate::nonogram::clues;
use crate::nonogram::grid::{Grid, Line};
use crate::nonogram::ink::{EMPTY, Ink, Options};

/// With [`MAX_CLAUSES`], keeps a search within a few hundred megabytes.
const MAX_VARIABLES: usize = 1_000_000;
const MAX_CLAUSES: usize = 4_000_000;

/// What a formula's variables stand for.
pub struct Encoding {
    /// For [`EMPTY`] and then each ink: true where the cell holds it.
    pub planes: Vec<Grid<Literal>>,
    /// The lines that have undecided cells, and their runs.
    pub lines: Vec<(Line, Vec<Run>)>,
}

pub struct Run {
    pub length: usize,
    ink: Ink,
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
        let options = board.all_options();
        let mut planes = vec![options.map(|_| Literal::FALSE); usize::from(clues.inks()) + 1];
        for cell in options.cells() {
            if formula.clauses() > MAX_CLAUSES {
                return Ok(None);
            }
            let literals = add_cell(&mut formula, options[cell]);
            for (ink, literal) in options[cell].iter().zip(literals) {
                planes[usize::from(ink)][cell] = literal;
            }
        }
        let mut lines = Vec::new();
        for line in clues.lines() {
            if options.line(line).all(|cell| cell.decided().is_some()) {
                continue;
            }
            let runs: Vec<_> = (clues.clue(line).iter().zip(board.starts(line)?))
                .map(|(&run, starts)| Run::new(run, &starts, &mut formula))
                .collect();
            let holds = |position, ink| planes[usize::from(ink)][line.cell(position)];
            add_line(&mut formula, &runs, clues.length(line), holds);
            if formula.variables() > MAX_VARIABLES || formula.clauses() > MAX_CLAUSES {
                return Ok(None);
            }
            lines.push((line, runs));
        }
        Ok(Some((formula, Self { planes, lines })))
    }
}

impl Run {
    fn new(
        clues::Run { length, ink }: clues::Run,
        starts: &[usize],
        formula: &mut Formula,
    ) -> Self {
        let mut bounds = Vec::new();
        for pair in starts.windows(2) {
            // The bound is the same all the way to the next possible start.
            bounds.resize(pair[1] - starts[0], formula.new_variable());
        }
        Self {
            length,
            ink,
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

/// A literal for each of a cell's options, no two of which can be true. Its lines make one true.
fn add_cell(formula: &mut Formula, options: Options) -> Vec<Literal> {
    match options.iter().count() {
        1 => vec![Literal::TRUE],
        2 => {
            let is_the_second = formula.new_variable();
            vec![!is_the_second, is_the_second]
        }
        count => {
            let literals = Vec::from_iter((0..count).map(|_| formula.new_variable()));
            for (index, &one) in literals.iter().enumerate() {
                for &other in &literals[..index] {
                    formula.add([!one, !other, Literal::FALSE]);
                }
            }
            if let [first, second, third] = literals[..] {
                formula.add([first, second, third]);
            }
            literals
        }
    }
}

fn add_line(
    formula: &mut Formula,
    runs: &[Run],
    length: usize,
    holds: impl Fn(usize, Ink) -> Literal,
) {
    for run in runs {
        for at in run.earliest..run.latest() {
            formula.add([!run.started_by(at), run.started_by(at + 1), Literal::FALSE]);
        }
        // A cell within a run has its ink.
        for at in run.earliest..run.latest() + run.length {
            formula.add([
                !run.started_by(at),
                run.ended_before(at),
                holds(at, run.ink),
            ]);
        }
    }
    // A run starts only after the one before it has ended, and a cell more if their inks are one.
    for (before, after) in runs.iter().zip(runs.iter().skip(1)) {
        for at in after.earliest..=after.latest() {
            formula.add([
                !after.started_by(at),
                before.ended_before(at - usize::from(before.ink == after.ink)),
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
            formula.add([!past, reached, holds(at, EMPTY)]);
        }
    }
}
