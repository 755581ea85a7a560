//! A partly solved grid that follows each move with line logic, and can take moves back.

use std::collections::VecDeque;

use crate::nonogram::bits::Bits;
use crate::nonogram::clues::Clues;
use crate::nonogram::grid::{Cell, Grid, Line};
use crate::nonogram::ink::{EMPTY, Ink, Options};
use crate::nonogram::line::{LineSolver, Planes, open_planes};
use crate::progress::{Progress, Stopped};

/// The clock is read after about this much [`Board::work`].
const WORK_BETWEEN_CHECKS: u64 = 20_000;

pub struct Board<'a, const WORDS: usize> {
    pub clues: &'a Clues,
    progress: &'a Progress,
    /// How many planes a line has.
    depth: usize,
    /// Those of each row, then of each column. Here a line goes by its place in this order.
    planes: Vec<Bits<WORDS>>,
    /// The lines that have changed since line logic last saw them.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    trail: Vec<Ban>,
    solver: LineSolver<WORDS>,
    /// The line last narrowed.
    narrowed: Vec<Bits<WORDS>>,
    work: u64,
    next_check: u64,
}

/// A cell cannot hold this.
#[derive(Clone, Copy)]
pub struct Ban {
    row: u16,
    column: u16,
    ink: Ink,
}

impl Ban {
    pub fn new(cell: Cell, ink: Ink) -> Self {
        Self {
            row: cell.row as u16,
            column: cell.column as u16,
            ink,
        }
    }
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    /// The board once line logic has drawn all it can from the clues and the given cells.
    pub fn new(clues: &'a Clues, progress: &'a Progress) -> Result<Self, Halt> {
        let (inks, lines) = (clues.inks(), clues.height() + clues.width());
        let open = |line| open_planes(clues.length(line), inks);
        let mut board = Self {
            clues,
            progress,
            depth: usize::from(inks) + 1,
            planes: clues.lines().flat_map(open).collect(),
            queue: (0..lines).collect(),
            is_queued: vec![true; lines],
            trail: Vec::new(),
            solver: LineSolver::default(),
            narrowed: open_planes(0, inks).collect(),
            work: 0,
            next_check: 0,
        };
        for &(cell, ink) in &clues.givens {
            board.set(cell, ink)?;
        }
        board.propagate()?;
        Ok(board)
    }

    pub fn options(&self, cell: Cell) -> Options {
        let planes = (EMPTY..).zip(self.line(cell.row));
        (planes.filter_map(|(ink, plane)| plane.contains(cell.column + 1).then_some(ink))).collect()
    }

    pub fn is_known(&self, ban: Ban) -> bool {
        let plane = &self.line(ban.row.into())[usize::from(ban.ink)];
        !plane.contains(usize::from(ban.column) + 1)
    }

    pub fn all_options(&self) -> Grid<Options> {
        Grid::from_fn(self.clues.height(), self.clues.width(), |cell| {
            self.options(cell)
        })
    }

    /// The cells that are decided.
    pub fn picture(&self) -> Grid {
        let mut picture = Grid::new(self.clues.height(), self.clues.width(), EMPTY);
        for row in 0..self.clues.height() {
            let decided = !self.undecided(row);
            for (ink, &plane) in (1..).zip(&self.line(row)[1..]) {
                for position in (plane & decided).positions() {
                    picture[Line::Row(row).cell(position - 1)] = ink;
                }
            }
        }
        picture
    }

    pub fn is_complete(&self) -> bool {
        self.trail.len() == self.clues.height() * self.clues.width() * (self.depth - 1)
    }

    /// In reading order, in `first_row` or below.
    pub fn undecided_cells(&self, first_row: usize) -> impl Iterator<Item = Cell> {
        (first_row..self.clues.height()).flat_map(|row| {
            let positions = self.undecided(row).positions();
            positions.map(move |position| Line::Row(row).cell(position - 1))
        })
    }

    /// All that is known, oldest first. Its length is a mark for [`Board::undo_to`].
    pub fn trail(&self) -> &[Ban] {
        &self.trail
    }

    /// A measure of the line logic done so far that, unlike time, is the same on every run.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Decides a cell, and all that follows from it.
    pub fn assign(&mut self, cell: Cell, ink: Ink) -> Result<(), Halt> {
        self.set(cell, ink)?;
        self.propagate()
    }

    /// Takes these as known, and all that follows from them.
    pub fn forbid(&mut self, bans: &[Ban]) -> Result<(), Halt> {
        bans.iter().for_each(|&ban| self.note(ban));
        self.propagate()
    }

    pub fn undo_to(&mut self, mark: usize) {
        while let Some(line) = self.queue.pop_front() {
            self.is_queued[line] = false;
        }
        while self.trail.len() > mark
            && let Some(ban) = self.trail.pop()
        {
            for (line, position) in self.lines_through(ban) {
                self.planes[line * self.depth + usize::from(ban.ink)].insert(position);
            }
        }
    }

    /// For each of a line's runs, the cells at which it can still start, counted from 0.
    pub fn starts(&mut self, line: Line) -> Result<Vec<Vec<usize>>, Halt> {
        self.narrow(self.clues.index_of(line))?;
        Ok(self.solver.starts().map(Vec::from_iter).collect())
    }

    fn line(&self, line: usize) -> &Planes<WORDS> {
        &self.planes[line * self.depth..][..self.depth]
    }

    fn undecided(&self, line: usize) -> Bits<WORDS> {
        let add = |(once, twice), &plane| (once | plane, twice | (once & plane));
        self.line(line).iter().fold((Bits::NONE, Bits::NONE), add).1
    }

    fn set(&mut self, cell: Cell, ink: Ink) -> Result<(), Halt> {
        let options = self.options(cell);
        if !options.allows(ink) {
            return Err(Halt::Contradiction);
        }
        (options.without(ink).iter()).for_each(|other| self.note(Ban::new(cell, other)));
        Ok(())
    }

    fn note(&mut self, ban: Ban) {
        if !self.is_known(ban) {
            self.trail.push(ban);
            for (line, position) in self.lines_through(ban) {
                self.restrict(line, position, ban.ink);
            }
        }
    }

    fn restrict(&mut self, line: usize, position: usize, ink: Ink) {
        self.planes[line * self.depth + usize::from(ink)].remove(position);
        if !std::mem::replace(&mut self.is_queued[line], true) {
            self.queue.push_back(line);
        }
    }

    fn propagate(&mut self) -> Result<(), Halt> {
        let height = self.clues.height();
        while let Some(index) = self.queue.pop_front() {
            self.is_queued[index] = false;
            self.narrow(index)?;
            let (line, first_crossing, place) = match index.checked_sub(height) {
                None => (Line::Row(index), height, index),
                Some(column) => (Line::Column(column), 0, column),
            };
            for ink in 0..self.depth {
                let after = self.narrowed[ink];
                let before = std::mem::replace(&mut self.planes[index * self.depth + ink], after);
                for position in (before & !after).positions() {
                    self.trail
                        .push(Ban::new(line.cell(position - 1), ink as Ink));
                    self.restrict(first_crossing + position - 1, place + 1, ink as Ink);
                }
            }
        }
        Ok(())
    }

    fn narrow(&mut self, line: usize) -> Result<(), Halt> {
        let (clue, length) = match line.checked_sub(self.clues.height()) {
            None => (&self.clues.rows[line], self.clues.width()),
            Some(column) => (&self.clues.columns[column], self.clues.height()),
        };
        self.work += ((clue.len() + self.depth - 1) * WORDS) as u64;
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.progress.check()?;
        }
        let before = &self.planes[line * self.depth..][..self.depth];
        let can_be_met = self.solver.narrow(clue, length, before, &mut self.narrowed);
        can_be_met.then_some(()).ok_or(Halt::Contradiction)
    }

    /// A cell's row and column, each with the cell's position in its planes.
    fn lines_through(&self, ban: Ban) -> [(usize, usize); 2] {
        let (row, column) = (usize::from(ban.row), usize::from(ban.column));
        [(row, column + 1), (self.clues.height() + column, row + 1)]
    }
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
