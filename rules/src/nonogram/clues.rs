//! What a solver is told, and what it can answer.

use serde::{Deserialize, Serialize};

use super::error::PuzzleError;
use super::grid::{Cell, Grid, Line};

/// The lengths of one line's runs of filled cells, in order. None is 0: an empty line has no runs.
pub type Clue = Vec<usize>;

/// A puzzle's clues. Each side has from 1 to [`MAX_SIDE`](super::MAX_SIDE) lines. A file's clues
/// may have no solution: a clue may be too long for its line, or the two sides' totals may differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clues {
    /// From the top down.
    pub rows: Vec<Clue>,
    /// From left to right.
    pub columns: Vec<Clue>,
    /// Cells that the puzzle reveals at the start, and whether each is filled. Usually none.
    pub givens: Vec<(Cell, bool)>,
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

    pub fn clue(&self, line: Line) -> &[usize] {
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

    /// How many cells a solution fills.
    pub(super) fn filled_count(&self) -> usize {
        self.rows.iter().flatten().sum()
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
        let (rows, columns) = (self.filled_count(), self.columns.iter().flatten().sum());
        too_long.chain((rows != columns).then_some(PuzzleError::UnequalTotals { rows, columns }))
    }

    /// Whether `picture` is a solution.
    pub fn are_met_by(&self, picture: &Grid) -> bool {
        (picture.height(), picture.width()) == (self.height(), self.width())
            && self
                .givens
                .iter()
                .all(|&(cell, filled)| picture[cell] == filled)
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

/// The clue of a line whose cells are filled where `cells` is true.
pub fn runs(cells: impl IntoIterator<Item = bool>) -> Clue {
    let mut clue = Clue::new();
    let mut in_run = false;
    for filled in cells {
        match clue.last_mut() {
            Some(run) if filled && in_run => *run += 1,
            _ if filled => clue.push(1),
            _ => {}
        }
        in_run = filled;
    }
    clue
}

/// The cells that a clue needs with one gap between each two runs.
pub(super) fn shortest_fit(clue: &[usize]) -> usize {
    (clue.iter().sum::<usize>() + clue.len()).saturating_sub(1)
}
