//! What a solver is told, and what it can answer.

use serde::{Deserialize, Serialize};

use super::error::PuzzleError;
use super::grid::{Cell, Grid, Line};
use super::ink::{EMPTY, Ink, MAX_INKS, Options};

/// Cells in a row that have one ink. Neither its length nor its ink is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Run {
    pub length: usize,
    pub ink: Ink,
}

impl Run {
    pub fn plain(length: usize) -> Self {
        Self { length, ink: 1 }
    }
}

/// One line's runs, in order. Two of one ink need a gap between them, and others may touch.
pub type Clue = Vec<Run>;

/// A puzzle's clues. Each side has from 1 to [`MAX_SIDE`](super::MAX_SIDE) lines. A file's clues
/// may have no solution: a clue may be too long for its line, or the two sides' totals may differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clues {
    /// From the top down.
    pub rows: Vec<Clue>,
    /// From left to right.
    pub columns: Vec<Clue>,
    /// Cells that the puzzle reveals at the start. Usually none.
    pub givens: Vec<(Cell, Ink)>,
}

/// How many solutions some clues have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    None,
    Unique(Grid),
    /// Two different solutions; there may be more.
    Multiple(Grid, Grid),
}

impl Clues {
    /// The clues that describe `picture`.
    pub fn of(picture: &Grid) -> Self {
        let clue = |line| runs(picture.line(line));
        Self {
            rows: (0..picture.height()).map(Line::Row).map(clue).collect(),
            columns: (0..picture.width()).map(Line::Column).map(clue).collect(),
            givens: Vec::new(),
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn clue(&self, line: Line) -> &[Run] {
        match line {
            Line::Row(row) => &self.rows[row],
            Line::Column(column) => &self.columns[column],
        }
    }

    /// Every row, then every column.
    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        let rows = (0..self.height()).map(Line::Row);
        rows.chain((0..self.width()).map(Line::Column))
    }

    /// How many cells a line has.
    pub fn length(&self, line: Line) -> usize {
        match line {
            Line::Row(_) => self.width(),
            Line::Column(_) => self.height(),
        }
    }

    /// A line's place in [`Clues::lines`].
    pub(super) fn index_of(&self, line: Line) -> usize {
        match line {
            Line::Row(row) => row,
            Line::Column(column) => self.height() + column,
        }
    }

    /// The inks that the clues name.
    pub fn inks_used(&self) -> Options {
        let runs = self.rows.iter().chain(&self.columns).flatten();
        runs.map(|run| run.ink).collect()
    }

    /// The highest of them, and at least 1.
    pub fn inks(&self) -> Ink {
        self.inks_used().iter().next_back().unwrap_or(1)
    }

    /// How many cells a solution fills.
    pub(super) fn filled_count(&self) -> usize {
        self.rows.iter().flatten().map(|run| run.length).sum()
    }

    /// The reasons, plain without solving, why these clues can have no solution.
    pub fn flaws(&self) -> impl Iterator<Item = PuzzleError> {
        let too_long = self.lines().filter_map(|line| {
            let (needed, length) = (shortest_fit(self.clue(line)), self.length(line));
            (needed > length).then_some(PuzzleError::ClueTooLong {
                line,
                needed,
                length,
            })
        });
        let totals = |side: &[Clue]| {
            let mut totals = [0; MAX_INKS + 1];
            (side.iter().flatten()).for_each(|run| totals[usize::from(run.ink)] += run.length);
            totals
        };
        let mut pairs = (EMPTY..).zip(totals(&self.rows).into_iter().zip(totals(&self.columns)));
        let unequal = pairs.find(|(_, (rows, columns))| rows != columns);
        too_long.chain(unequal.map(|(ink, (rows, columns))| {
            let ink = (self.inks() > 1).then_some(ink);
            PuzzleError::UnequalTotals { rows, columns, ink }
        }))
    }

    /// Whether `picture` is a solution.
    pub fn are_met_by(&self, picture: &Grid) -> bool {
        (picture.height(), picture.width()) == (self.height(), self.width())
            && self.givens.iter().all(|&(cell, ink)| picture[cell] == ink)
            && self
                .lines()
                .all(|line| runs(picture.line(line)) == self.clue(line))
    }
}

impl Verdict {
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::None => None,
            Self::Unique(solution) | Self::Multiple(solution, _) => Some(solution),
        }
    }

    /// The word that `nonogram solve` prints.
    pub fn word(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
        }
    }
}

/// The clue of a line with these cells.
pub fn runs(cells: impl IntoIterator<Item = Ink>) -> Clue {
    let (mut clue, mut before) = (Clue::new(), EMPTY);
    for ink in cells {
        match clue.last_mut() {
            _ if ink == EMPTY => {}
            Some(run) if ink == before => run.length += 1,
            _ => clue.push(Run { length: 1, ink }),
        }
        before = ink;
    }
    clue
}

/// The cells that a clue needs with no more gaps than it must have.
pub(super) fn shortest_fit(clue: &[Run]) -> usize {
    let gaps = clue.windows(2).filter(|pair| pair[0].ink == pair[1].ink);
    clue.iter().map(|run| run.length).sum::<usize>() + gaps.count()
}
