//! A recording of a generator or a solver at work, to be watched at any speed.

use serde::{Deserialize, Serialize};

use super::board::{Maze, Tile};
use super::place::Spot;
use super::shading::{Shade, Shading};
use super::tiling::Tiling;
use crate::text::thousands;

/// A recording holds every step, so the board has a limit of its own.
const MAX_WATCHED_TILES: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("only mazes of up to {} tiles or cells can be watched", thousands(MAX_WATCHED_TILES as u64))]
pub struct TooLargeToWatch;

pub(super) fn check_size(tiling: Tiling) -> Result<(), TooLargeToWatch> {
    (tiling.cell_count() <= MAX_WATCHED_TILES)
        .then_some(())
        .ok_or(TooLargeToWatch)
}

/// What one step does to its tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mark {
    Becomes(Tile),
    /// The thin wall on this side goes, or goes up.
    Passage {
        side: u8,
        is_open: bool,
    },
    /// Waiting its turn: in a queue, on a frontier, or on a walk that may be rubbed out.
    Pending,
    Visited,
    Route,
}

pub(super) type Step = (Spot, Mark);

/// A recording and a place in it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    initial: Maze,
    steps: Vec<Step>,
    position: usize,
    maze: Maze,
    shading: Shading,
    visited: usize,
}

impl Trace {
    pub(super) fn new(initial: Maze, steps: Vec<Step>) -> Self {
        Self {
            maze: initial.clone(),
            shading: Shading::clear(&initial),
            initial,
            steps,
            position: 0,
            visited: 0,
        }
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// How many steps have been shown.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn is_over(&self) -> bool {
        self.position == self.steps.len()
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    pub fn shading(&self) -> &Shading {
        &self.shading
    }

    /// How many different tiles or thin walls the work has come to so far.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// The tiles of the latest steps, newest first.
    pub fn recent(&self) -> impl Iterator<Item = Spot> {
        self.steps[..self.position].iter().rev().map(|step| step.0)
    }

    /// Moves to any place. Going back replays from the start, which takes milliseconds.
    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.steps.len());
        if position < self.position {
            *self = Self::new(self.initial.clone(), std::mem::take(&mut self.steps));
        }
        for &(spot, mark) in &self.steps[self.position..position] {
            let shade = match mark {
                Mark::Becomes(tile) => {
                    let was_as_at_first = self.maze.get(spot) == self.initial.get(spot);
                    self.visited += usize::from(tile != self.initial.get(spot));
                    self.visited -= usize::from(!was_as_at_first);
                    self.maze.set(spot, tile);
                    Shade::NONE
                }
                Mark::Passage { side, is_open } => {
                    let side = usize::from(side);
                    let at_first = self.initial.has_passage(spot, side);
                    self.visited += usize::from(is_open != at_first);
                    self.visited -= usize::from(self.maze.has_passage(spot, side) != at_first);
                    self.maze.set_passage(spot, side, is_open);
                    continue;
                }
                Mark::Visited => {
                    self.visited += usize::from(self.shading.get(spot) != Shade::VISITED);
                    Shade::VISITED
                }
                Mark::Pending => Shade::PENDING,
                Mark::Route => Shade::VISITED.with_route(),
            };
            self.shading.set(spot, shade);
        }
        self.position = position;
    }
}
