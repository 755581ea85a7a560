//! A square of tiles with one gap.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use super::moves::{Move, Run};
use crate::random::Random;

pub const SIZES: RangeInclusive<usize> = 2..=10;
pub const SHUFFLES: RangeInclusive<usize> = 10..=1010;
pub const GAP: u8 = 0;

/// Cells are numbered row by row from 0. Tile `n` is at home in cell `n - 1`, and the gap last.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    size: usize,
    tiles: Vec<u8>,
    gap: usize,
}

impl Board {
    /// The goal. A size outside [`SIZES`] becomes the nearest one inside.
    pub fn solved(size: usize) -> Self {
        let size = size.clamp(*SIZES.start(), *SIZES.end());
        let cells = size * size;
        Self::from_permutation((1..cells as u8).chain([GAP]).collect())
    }

    /// `tiles` must hold each number below a square count once.
    pub(super) fn from_permutation(tiles: Vec<u8>) -> Self {
        Self {
            size: tiles.len().isqrt(),
            gap: tiles.iter().take_while(|&&tile| tile != GAP).count(),
            tiles,
        }
    }

    /// Any solvable board but the solved one, each as likely as the next.
    pub fn random(size: usize, random: &mut Random) -> Self {
        let mut tiles = Self::solved(size).tiles;
        loop {
            tiles.shuffle(random);
            let board = Self::from_permutation(tiles.clone());
            if board.is_solvable() && !board.is_solved() {
                return board;
            }
        }
    }

    /// The board after random moves, none of which takes back the one before.
    pub fn shuffled(size: usize, shuffles: usize, random: &mut Random) -> Self {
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

    pub fn size(&self) -> usize {
        self.size
    }

    /// The tile in each cell.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    pub fn gap(&self) -> usize {
        self.gap
    }

    pub fn is_solved(&self) -> bool {
        (1..self.tiles.len() as u8).eq(self.tiles[..self.tiles.len() - 1].iter().copied())
    }

    /// Every move swaps two cells and takes the gap one step, so the two parities stay equal.
    pub fn is_solvable(&self) -> bool {
        let last = self.tiles.len() - 1;
        let home = |tile: u8| usize::from(tile).checked_sub(1).unwrap_or(last);
        let inversions: usize = (0..last)
            .map(|cell| {
                let later = self.tiles[cell + 1..].iter();
                later
                    .filter(|&&tile| home(tile) < home(self.tiles[cell]))
                    .count()
            })
            .sum();
        (inversions + steps_between(self.gap, last, self.size)).is_multiple_of(2)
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

/// The rows and columns that lie between two cells: their Manhattan distance.
pub(super) fn steps_between(from: usize, to: usize, size: usize) -> usize {
    (from / size).abs_diff(to / size) + (from % size).abs_diff(to % size)
}

/// `1 2 3 0`; or with `{:#}`, as speed solvers write it: `1 2/3 0`.
impl Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            let separator = match cell {
                0 => "",
                _ if out.alternate() && cell.is_multiple_of(self.size) => "/",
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
