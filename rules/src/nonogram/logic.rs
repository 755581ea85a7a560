//! Solving as a person does: a line at a time, and by trying a cell when no line gives more.

use super::clues::Clues;
use super::grid::{Cell, Grid, Line};
use super::ink::{EMPTY, Ink, Options};
use super::line::Placements;
use crate::progress::{Progress, Stopped};

/// A puzzle part of the way through solving.
#[derive(Clone)]
pub struct Logic<'a> {
    clues: &'a Clues,
    pub known: Grid<Options>,
    /// For the rows and for the columns: whether a line has changed since it was last solved.
    changed: [Vec<bool>; 2],
    /// The passes over the rows or over the columns that told something.
    pub passes: usize,
    /// How many times a line was solved: a measure of work that is the same on every machine.
    pub effort: usize,
    /// A line that cannot be completed.
    pub broken: Option<Line>,
}

/// A value that a cell cannot have, because line logic then breaks a line.
pub struct Contradiction {
    pub cell: Cell,
    pub supposed: Ink,
    pub broken: Line,
    pub effort: usize,
}

impl<'a> Logic<'a> {
    pub fn from_known(clues: &'a Clues, known: Grid<Options>) -> Self {
        let changed = [vec![true; clues.height()], vec![true; clues.width()]];
        Self {
            clues,
            known,
            changed,
            passes: 0,
            effort: 0,
            broken: None,
        }
    }

    /// Line logic from the start of the puzzle, as far as it goes.
    pub fn solve(clues: &'a Clues, progress: &Progress) -> Result<Self, Stopped> {
        let open = Options::up_to(clues.inks());
        let mut logic = Self::from_known(clues, Grid::new(clues.height(), clues.width(), open));
        for &(cell, ink) in &clues.givens {
            logic.narrow(cell, Options::only(ink));
        }
        logic.settle(progress)?;
        Ok(logic)
    }

    /// Solves the rows and the columns in turn until none gives more.
    pub fn settle(&mut self, progress: &Progress) -> Result<(), Stopped> {
        let sides: [fn(usize) -> Line; 2] = [Line::Row, Line::Column];
        let mut cells = Vec::new();
        while self.changed.iter().flatten().any(|&changed| changed) {
            for (side, line_at) in sides.into_iter().enumerate() {
                let mut told_any = false;
                for index in 0..self.changed[side].len() {
                    if !std::mem::take(&mut self.changed[side][index]) {
                        continue;
                    }
                    if self.effort.is_multiple_of(32) {
                        progress.check()?;
                    }
                    self.effort += 1;
                    let line = line_at(index);
                    cells.clear();
                    cells.extend(self.known.line(line));
                    let Some(placements) = Placements::of(self.clues.clue(line), &cells) else {
                        self.broken = Some(line);
                        return Ok(());
                    };
                    for (position, &cell) in placements.cells.iter().enumerate() {
                        if cell != cells[position] {
                            self.known[line.cell(position)] = cell;
                            self.changed[1 - side][position] = true;
                            told_any = true;
                        }
                    }
                }
                self.passes += usize::from(told_any);
            }
        }
        Ok(())
    }

    fn narrow(&mut self, cell: Cell, options: Options) {
        self.known[cell] = options;
        self.changed[0][cell.row] = true;
        self.changed[1][cell.column] = true;
    }

    pub fn undecided(&self) -> Vec<Cell> {
        self.known
            .cells()
            .filter(|&cell| self.known[cell].decided().is_none())
            .collect()
    }

    /// The picture, if every cell is decided. It is then the only solution.
    pub fn solution(&self) -> Option<Grid> {
        let is_decided = |cell: &Options| cell.decided().is_some();
        let is_solved = self.broken.is_none() && self.known.values().iter().all(is_decided);
        is_solved.then(|| self.known.map(|cell| cell.decided().unwrap_or(EMPTY)))
    }

    /// Tries a cell every way.
    pub fn try_cell(
        &mut self,
        cell: Cell,
        progress: &Progress,
    ) -> Result<Option<Contradiction>, Stopped> {
        for supposed in self.known[cell].iter().rev() {
            let mut trial = self.clone();
            trial.narrow(cell, Options::only(supposed));
            trial.settle(progress)?;
            let effort = trial.effort - self.effort;
            self.effort = trial.effort;
            if let Some(broken) = trial.broken {
                return Ok(Some(Contradiction {
                    cell,
                    supposed,
                    broken,
                    effort,
                }));
            }
        }
        Ok(None)
    }

    /// Goes on from a standstill by trying cells, until none gives more or `effort` is spent.
    pub fn look_ahead(&mut self, effort: usize, progress: &Progress) -> Result<(), Stopped> {
        let limit = self.effort + effort;
        let mut advanced = true;
        while std::mem::take(&mut advanced) {
            for cell in self.undecided() {
                if self.effort > limit || self.broken.is_some() {
                    return Ok(());
                }
                if self.known[cell].decided().is_none()
                    && let Some(contradiction) = self.try_cell(cell, progress)?
                {
                    self.narrow(cell, self.known[cell].without(contradiction.supposed));
                    self.settle(progress)?;
                    advanced = true;
                }
            }
        }
        Ok(())
    }
}
