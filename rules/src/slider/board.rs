//! A rectangle of tiles with one gap.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use super::moves::{Move, Run};
use super::size::Size;
use crate::random::Random;

pub const SHUFFLES: RangeInclusive<usize> = 10..=1010;
pub const GAP: Tile = 0;

pub type Tile = u16;

/// Cells are numbered row by row from 0. Tile `n` is at home in cell `n - 1`, and the gap last.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    size: Size,
    tiles: Vec<Tile>,
    gap: usize,
}

impl Board {
    /// The goal.
    pub fn solved(size: Size) -> Self {
        Self::from_permutation(size, (1..size.cells() as Tile).chain([GAP]).collect())
    }

    /// `tiles` must hold each number below the count of cells once.
    pub(super) fn from_permutation(size: Size, tiles: Vec<Tile>) -> Self {
        Self {
            size,
            gap: tiles.iter().take_while(|&&tile| tile != GAP).count(),
            tiles,
        }
    }

    /// Any solvable board but the solved one, each as likely as the next.
    pub fn random(size: Size, random: &mut Random) -> Self {
        let mut tiles = Self::solved(size).tiles;
        loop {
            tiles.shuffle(random);
            let board = Self::from_permutation(size, tiles.clone());
            if board.is_solvable() && !board.is_solved() {
                return board;
            }
        }
    }

    /// The board after random moves, none of which takes back the one before.
    pub fn shuffled(size: Size, shuffles: usize, random: &mut Random) -> Self {
        let mut board = Self::solved(size);
        let mut back = None;
        let mut made = 0;
        // A 2x2 board comes round to solved every twelve moves, and then needs one more.
        while made < shuffles || board.is_solved() {
            let choices: Vec<Move> = Move::ALL
                .into_iter()
                .filter(|&step| Some(step) != back && board.source(step).is_some())
                .collect();
            if let Some(&step) = choices.choose(random) {
                board.slide(step);
                back = Some(step.opposite());
            }
            made += 1;
        }
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn gap(&self) -> usize {
        self.gap
    }

    pub fn is_solved(&self) -> bool {
        (1..self.tiles.len() as Tile).eq(self.tiles[..self.tiles.len() - 1].iter().copied())
    }

    /// Every move swaps two cells and takes the gap one step, so the two parities stay equal.
    pub fn is_solvable(&self) -> bool {
        let last = self.tiles.len() - 1;
        let home = |tile: Tile| usize::from(tile).checked_sub(1).unwrap_or(last);
        let inversions: usize = (0..last)
            .map(|cell| {
                let later = self.tiles[cell + 1..].iter();
                later
                    .filter(|&&tile| home(tile) < home(self.tiles[cell]))
                    .count()
            })
            .sum();
        (inversions + self.size.steps_between(self.gap, last)).is_multiple_of(2)
    }

    /// The cell whose tile would make this move.
    pub fn source(&self, step: Move) -> Option<usize> {
        step.source(self.gap, self.size)
    }

    /// Makes a move, or returns false and changes nothing if no tile can slide that way.
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(source) = self.source(step) else {
            return false;
        };
        self.tiles.swap(self.gap, source);
        self.gap = source;
        true
    }

    /// Slides a whole run, or returns false and changes nothing.
    pub fn slide_run(&mut self, run: Run) -> bool {
        let end = run
            .moves()
            .try_fold(self.gap, |gap, step| step.source(gap, self.size));
        end.is_some_and(|end| end != self.gap) && run.moves().all(|step| self.slide(step))
    }

    /// What a click on `cell` slides: the tiles from there to the gap, if they are in a line.
    pub fn run_from(&self, cell: usize) -> Option<Run> {
        Move::ALL.into_iter().find_map(|step| {
            let line = std::iter::successors(self.source(step), |&at| step.source(at, self.size));
            let (length, _) = (1..).zip(line).find(|&(_, at)| at == cell)?;
            Some(Run(step, length))
        })
    }
}

/// `1 2 3 0`; or with `{:#}`, as speed solvers write it: `1 2/3 0`. An oblong always has its
/// slashes, as the count of its tiles does not tell its shape.
impl Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_slashes = out.alternate() || !self.size.is_square();
        for (cell, tile) in self.tiles.iter().enumerate() {
            let separator = match cell {
                0 => "",
                _ if has_slashes && cell.is_multiple_of(self.size.width()) => "/",
                _ => " ",
            };
            write!(out, "{separator}{tile}")?;
        }
        Ok(())
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        format!("{board:#}")
    }
}
