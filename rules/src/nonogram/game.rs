//! A puzzle in play: the player's marks, and what the clues make of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clues::{Clues, runs};
use super::grid::{Cell, Grid, Line};
use super::line::{Known, Placements};
use crate::history::History;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Blank,
    Filled,
    Crossed,
    /// A note to oneself: the clues take it for a blank.
    Maybe,
}

impl Mark {
    pub fn of(filled: bool) -> Self {
        if filled { Self::Filled } else { Self::Crossed }
    }

    pub fn known(self) -> Known {
        match self {
            Self::Filled => Some(true),
            Self::Crossed => Some(false),
            Self::Blank | Self::Maybe => None,
        }
    }
}

/// A click or a drag with one kind of mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stroke {
    pub mark: Mark,
    pub from: Cell,
    /// Where the pointer is. The stroke keeps to the row or the column that comes nearer to it.
    pub towards: Cell,
}

impl Stroke {
    pub fn at(cell: Cell, mark: Mark) -> Self {
        Self {
            mark,
            from: cell,
            towards: cell,
        }
    }

    pub fn end(self) -> Cell {
        let Self { from, towards, .. } = self;
        if from.column.abs_diff(towards.column) >= from.row.abs_diff(towards.row) {
            Cell {
                row: from.row,
                ..towards
            }
        } else {
            Cell {
                column: from.column,
                ..towards
            }
        }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (first, last) = (self.from.min(self.end()), self.from.max(self.end()));
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Cell { row, column })
        })
    }
}

/// How a line stands against its clue.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineState {
    /// For each run of the clue: whether the marks show it, whole and in its only place.
    pub met: Vec<bool>,
    /// The filled cells are exactly the clue.
    pub is_complete: bool,
    /// No way of going on can meet the clue.
    pub is_broken: bool,
}

impl LineState {
    fn of(clue: &[usize], cells: &[Known]) -> Self {
        let placements = Placements::of(clue, cells);
        let is_met = |run| {
            placements
                .as_ref()
                .is_some_and(|placements| placements.is_met(run, clue, cells))
        };
        Self {
            met: (0..clue.len()).map(is_met).collect(),
            is_complete: runs(cells.iter().map(|&cell| cell == Some(true))) == clue,
            is_broken: placements.is_none(),
        }
    }
}

/// Cells and the marks to put there. Applying one leaves in it the marks that it replaced.
type Edit = Vec<(Cell, Mark)>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Game {
    clues: Clues,
    marks: Grid<Mark>,
    /// The cells that the puzzle reveals, which the player cannot change.
    given: Grid,
    /// The rows, then the columns.
    lines: Vec<LineState>,
    history: History<Edit>,
    pub elapsed: Duration,
    /// How many hints and checks the player has had.
    pub assists: u32,
}

impl Game {
    pub fn new(clues: Clues) -> Self {
        let blank = Grid::new(clues.height(), clues.width(), Mark::Blank);
        Self::with_marks(clues, blank)
    }

    /// `marks` has the size of the puzzle.
    pub(super) fn with_marks(clues: Clues, mut marks: Grid<Mark>) -> Self {
        let mut given = marks.map(|_| false);
        for &(cell, filled) in &clues.givens {
            (marks[cell], given[cell]) = (Mark::of(filled), true);
        }
        Self {
            lines: clues
                .lines()
                .map(|line| line_state(&clues, &marks, line))
                .collect(),
            clues,
            marks,
            given,
            history: History::default(),
            elapsed: Duration::ZERO,
            assists: 0,
        }
    }

    pub fn clues(&self) -> &Clues {
        &self.clues
    }

    pub fn marks(&self) -> &Grid<Mark> {
        &self.marks
    }

    pub fn picture(&self) -> Grid {
        self.marks.map(|mark| mark == Mark::Filled)
    }

    pub fn line(&self, line: Line) -> &LineState {
        &self.lines[self.index_of(line)]
    }

    /// Any grid that meets the clues wins, whatever its author drew.
    pub fn is_won(&self) -> bool {
        self.lines.iter().all(|line| line.is_complete)
    }

    pub fn has_marks(&self) -> bool {
        let mut cells = self.marks.values().iter().zip(self.given.values());
        cells.any(|(&mark, &given)| mark != Mark::Blank && !given)
    }

    /// Filled cells against those that the clues ask for. Only a win makes it 100.
    pub fn percent(&self) -> u8 {
        match self.is_won() {
            true => 100,
            false => percent_filled(self.marks.values(), self.clues.filled_count()),
        }
    }

    /// What a stroke would change.
    ///
    /// Begun on its own kind of mark, it erases that kind. Otherwise a click replaces whatever is
    /// there, and a drag marks the blanks, and the maybes too if it began on one.
    pub fn changes(&self, stroke: Stroke) -> Vec<(Cell, Mark)> {
        let first = self.marks[stroke.from];
        let replaces_first = stroke.from == stroke.end() || first == Mark::Maybe;
        let new_mark = |old: Mark| match stroke.mark {
            Mark::Blank => Mark::Blank,
            mark if mark == first && old == mark => Mark::Blank,
            mark if mark == first => old,
            mark if old == Mark::Blank || (old == first && replaces_first) => mark,
            _ => old,
        };
        let changes = stroke
            .cells()
            .map(|cell| (cell, new_mark(self.marks[cell])));
        changes
            .filter(|&change| self.would_change(change))
            .collect()
    }

    pub fn apply(&mut self, stroke: Stroke) {
        self.set(self.changes(stroke));
    }

    /// Sets distinct cells, as one step of undo.
    pub fn set(&mut self, marks: impl IntoIterator<Item = (Cell, Mark)>) {
        let mut edit: Edit = marks
            .into_iter()
            .filter(|&change| self.would_change(change))
            .collect();
        if !edit.is_empty() {
            let touched = swap(&mut self.marks, &mut edit);
            self.history.push(edit);
            self.review(touched);
        }
    }

    /// Turns every mark of one kind into another.
    pub fn replace_all(&mut self, old: Mark, new: Mark) {
        let cells: Vec<_> = self
            .marks
            .cells()
            .filter(|&cell| self.marks[cell] == old)
            .collect();
        self.set(cells.into_iter().map(|cell| (cell, new)));
    }

    /// Erases every mark. Undo brings them back.
    pub fn clear(&mut self) {
        self.set(self.marks.cells().map(|cell| (cell, Mark::Blank)));
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        let touched = self.history.undo().map(|edit| swap(&mut self.marks, edit));
        self.review(touched.unwrap_or_default());
    }

    pub fn redo(&mut self) {
        let touched = self.history.redo().map(|edit| swap(&mut self.marks, edit));
        self.review(touched.unwrap_or_default());
    }

    fn would_change(&self, (cell, mark): (Cell, Mark)) -> bool {
        !self.given[cell] && self.marks[cell] != mark
    }

    fn review(&mut self, lines: Vec<Line>) {
        for line in lines {
            let index = self.index_of(line);
            self.lines[index] = line_state(&self.clues, &self.marks, line);
        }
    }

    fn index_of(&self, line: Line) -> usize {
        match line {
            Line::Row(row) => row,
            Line::Column(column) => self.clues.height() + column,
        }
    }
}

pub(super) fn percent_filled(marks: &[Mark], cells_to_fill: usize) -> u8 {
    let filled = marks.iter().filter(|&&mark| mark == Mark::Filled).count();
    (100 * filled / cells_to_fill.max(1)).min(99) as u8
}

fn line_state(clues: &Clues, marks: &Grid<Mark>, line: Line) -> LineState {
    let cells: Vec<_> = marks.line(line).map(Mark::known).collect();
    LineState::of(clues.clue(line), &cells)
}

/// Returns the lines that it touched.
fn swap(marks: &mut Grid<Mark>, edit: &mut Edit) -> Vec<Line> {
    let mut touched = Vec::new();
    for (cell, mark) in edit {
        std::mem::swap(&mut marks[*cell], mark);
        touched.extend([Line::Row(cell.row), Line::Column(cell.column)]);
    }
    touched.sort_unstable();
    touched.dedup();
    touched
}
