//! A partly solved grid that follows each move with line logic, and can take moves back.

use std::collections::VecDeque;

use super::line::{LineSolver, Options};
use crate::nonogram::clues::Clues;
use crate::nonogram::grid::{Cell, Grid, Line};
use crate::progress::{Progress, Stopped};

/// The clock is read after about this much [`Board::work`].
const WORK_BETWEEN_CHECKS: u64 = 20_000;

pub struct Board<'a, const WORDS: usize> {
    pub clues: &'a Clues,
    progress: &'a Progress,
    /// The rows, then the columns.
    lines: Vec<LineState<WORDS>>,
    /// The lines that have changed since line logic last saw them.
    queue: VecDeque<Line>,
    /// Every decided cell, oldest first.
    trail: Vec<(Cell, bool)>,
    solver: LineSolver<WORDS>,
    work: u64,
    next_check: u64,
}

struct LineState<const WORDS: usize> {
    options: Options<WORDS>,
    queued: bool,
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    /// The board once line logic has drawn all it can from the clues and the given cells.
    pub fn new(clues: &'a Clues, progress: &'a Progress) -> Result<Self, Halt> {
        let unsolved = |line| LineState {
            options: Options::open(clues.length(line)),
            queued: true,
        };
        let mut board = Self {
            clues,
            progress,
            lines: clues.lines().map(unsolved).collect(),
            queue: clues.lines().collect(),
            trail: Vec::new(),
            solver: LineSolver::default(),
            work: 0,
            next_check: 0,
        };
        for &(cell, filled) in &clues.givens {
            board.set(cell, filled)?;
        }
        board.propagate()?;
        Ok(board)
    }

    /// Whether the cell is filled, if that is decided.
    pub fn value(&self, cell: Cell) -> Option<bool> {
        let options = &self.lines[cell.row].options;
        let filled = options.filled.contains(cell.column + 1);
        (filled != options.empty.contains(cell.column + 1)).then_some(filled)
    }

    pub fn values(&self) -> Grid<Option<bool>> {
        Grid::from_fn(self.clues.height(), self.clues.width(), |cell| {
            self.value(cell)
        })
    }

    /// The filled cells.
    pub fn picture(&self) -> Grid {
        self.values().map(|value| value == Some(true))
    }

    pub fn is_complete(&self) -> bool {
        self.trail.len() == self.clues.height() * self.clues.width()
    }

    /// The first undecided cell in reading order, in `first_row` or below.
    pub fn first_undecided(&self, first_row: usize) -> Option<Cell> {
        (first_row..self.clues.height()).find_map(|row| {
            let position = self.lines[row].options.undecided().positions().next()?;
            Some(Line::Row(row).cell(position - 1))
        })
    }

    /// Every decided cell, oldest first. Its length is a mark for [`Board::undo_to`].
    pub fn trail(&self) -> &[(Cell, bool)] {
        &self.trail
    }

    /// A measure of the line logic done so far that, unlike time, is the same on every run.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Decides a cell, and all that follows from it.
    pub fn assign(&mut self, cell: Cell, filled: bool) -> Result<(), Halt> {
        self.set(cell, filled)?;
        self.propagate()
    }

    pub fn undo_to(&mut self, mark: usize) {
        while let Some(line) = self.queue.pop_front() {
            self.state(line).queued = false;
        }
        while self.trail.len() > mark
            && let Some((cell, filled)) = self.trail.pop()
        {
            for (line, position) in lines_through(cell) {
                self.state(line).options.allowing(!filled).insert(position);
            }
        }
    }

    /// For each of a line's runs, the cells at which it can still start, counted from 0.
    pub fn starts(&mut self, line: Line) -> Result<Vec<Vec<usize>>, Halt> {
        self.narrow(line)?;
        let starts = self.solver.starts();
        Ok(starts
            .map(|bits| (bits >> 1).positions().collect())
            .collect())
    }

    fn set(&mut self, cell: Cell, filled: bool) -> Result<(), Halt> {
        match self.value(cell) {
            Some(value) if value == filled => return Ok(()),
            Some(_) => return Err(Halt::Contradiction),
            None => self.trail.push((cell, filled)),
        }
        for (line, position) in lines_through(cell) {
            self.restrict(line, position, filled);
        }
        Ok(())
    }

    fn restrict(&mut self, line: Line, position: usize, filled: bool) {
        let state = self.state(line);
        state.options.allowing(!filled).remove(position);
        if !std::mem::replace(&mut state.queued, true) {
            self.queue.push_back(line);
        }
    }

    fn propagate(&mut self) -> Result<(), Halt> {
        while let Some(line) = self.queue.pop_front() {
            self.state(line).queued = false;
            let after = self.narrow(line)?;
            let before = std::mem::replace(&mut self.state(line).options, after);
            let (Line::Row(index) | Line::Column(index)) = line;
            for position in (before.undecided() & !after.undecided()).positions() {
                let filled = after.filled.contains(position);
                self.trail.push((line.cell(position - 1), filled));
                self.restrict(line.crossing(position - 1), index + 1, filled);
            }
        }
        Ok(())
    }

    fn narrow(&mut self, line: Line) -> Result<Options<WORDS>, Halt> {
        let clue = self.clues.clue(line);
        self.work += ((clue.len() + 1) * WORDS) as u64;
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.progress.check()?;
        }
        let options = self.state(line).options;
        let narrowed = self.solver.narrow(clue, self.clues.length(line), options);
        narrowed.ok_or(Halt::Contradiction)
    }

    fn state(&mut self, line: Line) -> &mut LineState<WORDS> {
        match line {
            Line::Row(row) => &mut self.lines[row],
            Line::Column(column) => &mut self.lines[self.clues.height() + column],
        }
    }
}

/// A cell's row and column, each with the cell's position in its [`Options`].
fn lines_through(Cell { row, column }: Cell) -> [(Line, usize); 2] {
    [
        (Line::Row(row), column + 1),
        (Line::Column(column), row + 1),
    ]
}

/// Why a line of reasoning ended early.
pub enum Halt {
    Contradiction,
    Stopped,
}

impl Halt {
    /// Whether a move led to no contradiction.
    pub fn is_consistent(outcome: Result<(), Self>) -> Result<bool, Stopped> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Self::Contradiction) => Ok(false),
            Err(Self::Stopped) => Err(Stopped),
        }
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
