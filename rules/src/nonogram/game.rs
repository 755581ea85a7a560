//! A puzzle in play: the player's marks, and what the clues make of them.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clues::{Clues, Run, runs};
use super::grid::{Cell, Grid, Line};
use super::ink::{EMPTY, Ink, MAX_INKS, Options};
use super::line::Placements;
use crate::history::History;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Blank,
    Filled(Ink),
    Crossed,
    /// A note to oneself: the clues take it for a blank.
    Maybe,
}

impl Mark {
    pub fn of(ink: Ink) -> Self {
        match ink {
            EMPTY => Self::Crossed,
            ink => Self::Filled(ink),
        }
    }

    /// What it says that the cell is.
    pub fn claim(self) -> Option<Ink> {
        match self {
            Self::Filled(ink) => Some(ink),
            Self::Crossed => Some(EMPTY),
            Self::Blank | Self::Maybe => None,
        }
    }

    /// What it paints.
    pub fn ink(self) -> Ink {
        self.claim().unwrap_or(EMPTY)
    }

    /// What it leaves of `open`.
    pub(super) fn options(self, open: Options) -> Options {
        self.claim().map_or(open, Options::only)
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
    /// The clue and the marks of this line alone decide another cell.
    pub can_advance: bool,
}

impl LineState {
    fn of(clue: &[Run], marks: impl Iterator<Item = Mark>) -> Self {
        let open = Options::up_to(MAX_INKS as Ink);
        let cells = &Vec::from_iter(marks.map(|mark| mark.options(open)));
        let placements = Placements::of(clue, cells);
        let is_met = |run| {
            placements
                .as_ref()
                .is_some_and(|placements| placements.is_met(run, clue, cells))
        };
        Self {
            met: (0..clue.len()).map(is_met).collect(),
            is_complete: runs(cells.iter().map(|cell| cell.decided().unwrap_or(EMPTY))) == clue,
            is_broken: placements.is_none(),
            can_advance: placements.is_some_and(|placements| placements.add_to(cells)),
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
    given: Grid<bool>,
    /// The rows, then the columns.
    lines: Vec<LineState>,
    history: History<Edit>,
    pub elapsed: Duration,
    /// How many hints and checks the player has had, and mistakes pointed out.
    pub assists: u32,
    /// The mistakes that were counted as they were made.
    pub mistakes: u32,
    /// The numbers that the player has ticked: each a line, and a place in its clue.
    pub ticks: BTreeSet<(Line, usize)>,
    /// While a trial is on, the marks from before it.
    pub(super) before_trial: Option<Grid<Mark>>,
    /// The steps of the history that threw a trial away.
    discards: BTreeSet<usize>,
}

impl Game {
    pub fn new(clues: Clues) -> Self {
        let blank = Grid::new(clues.height(), clues.width(), Mark::Blank);
        Self::with_marks(clues, blank)
    }

    /// `marks` has the size of the puzzle.
    pub(super) fn with_marks(clues: Clues, mut marks: Grid<Mark>) -> Self {
        let mut given = marks.map(|_| false);
        for &(cell, ink) in &clues.givens {
            (marks[cell], given[cell]) = (Mark::of(ink), true);
        }
        Self {
            lines: clues
                .lines()
                .map(|line| LineState::of(clues.clue(line), marks.line(line)))
                .collect(),
            clues,
            marks,
            given,
            history: History::default(),
            elapsed: Duration::ZERO,
            assists: 0,
            mistakes: 0,
            ticks: BTreeSet::new(),
            before_trial: None,
            discards: BTreeSet::new(),
        }
    }

    pub fn clues(&self) -> &Clues {
        &self.clues
    }

    pub fn marks(&self) -> &Grid<Mark> {
        &self.marks
    }

    pub fn picture(&self) -> Grid {
        self.marks.map(Mark::ink)
    }

    pub fn line(&self, line: Line) -> &LineState {
        &self.lines[self.clues.index_of(line)]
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
            self.discards.split_off(&self.history.done().len());
            self.review(touched);
        }
    }

    /// `changes`, and crosses for the blanks of each line that they finish.
    pub fn with_crosses(&self, mut changes: Vec<(Cell, Mark)>) -> Vec<(Cell, Mark)> {
        let mut marks = self.marks.clone();
        changes.iter().for_each(|&(cell, mark)| marks[cell] = mark);
        let filled = changes.iter().filter(|(_, mark)| mark.ink() != EMPTY);
        let lines = filled.flat_map(|(cell, _)| [Line::Row(cell.row), Line::Column(cell.column)]);
        for line in BTreeSet::from_iter(lines) {
            if runs(marks.line(line).map(Mark::ink)) != self.clues.clue(line) {
                continue;
            }
            for cell in (0..self.clues.length(line)).map(|position| line.cell(position)) {
                if marks[cell].claim().is_none() {
                    marks[cell] = Mark::Crossed;
                    changes.push((cell, Mark::Crossed));
                }
            }
        }
        changes
    }

    pub fn toggle_tick(&mut self, line: Line, run: usize) {
        if !self.ticks.remove(&(line, run)) {
            self.ticks.insert((line, run));
        }
    }

    /// Ticks a clue's first number that has no tick. After its last, they all lose theirs.
    pub fn tick_next(&mut self, line: Line) {
        let count = self
            .clues
            .lines()
            .find(|&it| it == line)
            .map_or(0, |it| self.clues.clue(it).len());
        match (0..count).find(|&run| !self.ticks.contains(&(line, run))) {
            Some(run) => _ = self.ticks.insert((line, run)),
            None => self.ticks.retain(|&(other, _)| other != line),
        }
    }

    /// From now on, marks are on trial: they are kept or thrown away as one.
    pub fn begin_trial(&mut self) {
        self.before_trial.get_or_insert_with(|| self.marks.clone());
    }

    pub fn has_trial(&self) -> bool {
        self.before_trial.is_some()
    }

    pub fn is_on_trial(&self, cell: Cell) -> bool {
        (self.before_trial.as_ref()).is_some_and(|before| before[cell] != self.marks[cell])
    }

    /// Returns the cells that were on trial.
    pub fn keep_trial(&mut self) -> Vec<Cell> {
        let cells = self.marks.cells().filter(|&cell| self.is_on_trial(cell));
        let cells = cells.collect();
        self.before_trial = None;
        cells
    }

    /// Undo brings the trial back.
    pub fn drop_trial(&mut self) {
        if let Some(before) = self.before_trial.take().filter(|it| *it != self.marks) {
            self.set(before.cells().map(|cell| (cell, before[cell])));
            self.discards.insert(self.history.done().len());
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
        (self.ticks, self.before_trial) = (BTreeSet::new(), None);
        self.set(self.marks.cells().map(|cell| (cell, Mark::Blank)));
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        if self.discards.contains(&self.history.done().len()) {
            self.begin_trial();
        }
        let touched = self.history.undo().map(|edit| swap(&mut self.marks, edit));
        self.review(touched.unwrap_or_default());
    }

    pub fn redo(&mut self) {
        let touched = self.history.redo().map(|edit| swap(&mut self.marks, edit));
        if touched.is_some() && self.discards.contains(&self.history.done().len()) {
            self.before_trial.take_if(|before| *before == self.marks);
        }
        self.review(touched.unwrap_or_default());
    }

    fn would_change(&self, (cell, mark): (Cell, Mark)) -> bool {
        !self.given[cell] && self.marks[cell] != mark
    }

    fn review(&mut self, lines: Vec<Line>) {
        for line in lines {
            let index = self.clues.index_of(line);
            self.lines[index] = LineState::of(self.clues.clue(line), self.marks.line(line));
        }
    }
}

pub(super) fn percent_filled(marks: &[Mark], cells_to_fill: usize) -> u8 {
    let filled = marks.iter().filter(|mark| mark.ink() != EMPTY).count();
    (100 * filled / cells_to_fill.max(1)).min(99) as u8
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
