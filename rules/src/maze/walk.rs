//! Playing a maze: a walk from the entry to the exit, in daylight or in fog.

use std::collections::{HashSet, VecDeque};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::board::{Maze, SharedMaze, Tile};
use super::flood::{SolveError, shortest_path};
use super::ghost::Ghost;
use super::place::{Area, Spot};
use super::record::Score;
use super::shading::{Shade, Shading};
use super::tiling::{Grid, Side};
use crate::progress::Progress;

/// In fog, light carries this many steps along the corridors.
const SIGHT: usize = 6;
/// Between thin walls a step is twice as long.
const SIGHT_IN_CELLS: usize = 4;
/// The cosine of 50°, the most that a way may differ from the heading that takes it.
const LEAST_ALIGNMENT: f32 = 0.64;

#[derive(Debug, Serialize, Deserialize)]
pub struct Walk {
    maze: SharedMaze,
    fingerprint: u32,
    shortest: Vec<Spot>,
    /// The way from the entry to the walker. Stepping back shortens it.
    trail: Vec<Spot>,
    /// Every place so far, from the entry on.
    history: Vec<Spot>,
    ghost: Ghost,
    fog: Option<Shading>,
}

impl Walk {
    /// Fails for a maze with no way through.
    pub fn new(maze: SharedMaze, fog: bool, progress: &Progress) -> Result<Self, SolveError> {
        let shortest = shortest_path(&maze, progress)?;
        let mut walk = Self {
            fingerprint: maze.fingerprint(),
            trail: vec![shortest[0]],
            history: vec![shortest[0]],
            ghost: Ghost::default(),
            fog: fog.then(|| Shading::all(&maze, Shade::UNSEEN)),
            shortest,
            maze,
        };
        walk.light(Shade::NONE);
        Ok(walk)
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    pub fn position(&self) -> Spot {
        self.trail[self.trail.len() - 1]
    }

    pub fn trail(&self) -> &[Spot] {
        &self.trail
    }

    pub fn history(&self) -> &[Spot] {
        &self.history
    }

    pub fn shortest(&self) -> &[Spot] {
        &self.shortest
    }

    pub fn is_finished(&self) -> bool {
        self.maze.get(self.position()) == Tile::Exit
    }

    /// The fog lifts at the exit.
    pub fn shading(&self) -> Option<&Shading> {
        self.fog.as_ref().filter(|_| !self.is_finished())
    }

    /// An area around all that the last step lit or darkened.
    pub fn surroundings(&self) -> Area {
        match self.maze.grid() {
            // Neighbours in a ring may be at the two ends of a row.
            Grid::Round => {
                let Area { rows, .. } = Area::around(self.position(), SIGHT);
                Area {
                    rows,
                    ..self.maze.area()
                }
            }
            _ => Area::around(self.position(), SIGHT + 2),
        }
    }

    pub fn score(&self, name: &str, millis: u64) -> Score {
        Score {
            name: name.to_owned(),
            fingerprint: self.fingerprint,
            fog: self.fog.is_some(),
            steps: self.history.len() - 1,
            shortest: self.shortest.len() - 1,
            millis,
            ghost: if self.is_finished() {
                self.ghost.kept()
            } else {
                Ghost::default()
            },
        }
    }

    /// Steps through a side, `millis` into the walk. Returns whether the walker moved: bumping
    /// into a wall costs nothing.
    pub fn step(&mut self, side: Side, millis: u64) -> bool {
        let way = self.ways().find(|&(way, _)| way == side);
        let Some((_, next)) = way.filter(|_| !self.is_finished()) else {
            return false;
        };
        self.light(Shade::REMEMBERED);
        if self.trail.iter().rev().nth(1) == Some(&next) {
            self.trail.pop();
        } else {
            self.trail.push(next);
        }
        self.history.push(next);
        self.ghost.add(side, millis);
        self.light(Shade::NONE);
        true
    }

    /// The open way that is most like a heading on the screen. Of two that are as like it, the
    /// one that goes on as the walker came.
    pub fn way_like(&self, heading: Vec2) -> Option<Side> {
        let (tiling, here) = (self.maze.tiling(), self.position());
        let came = tiling.centre(here) - tiling.centre(self.last_place().unwrap_or(here));
        let alignment = |side, with: Vec2| tiling.heading(here, side).dot(with.normalize_or_zero());
        let liking = |side| alignment(side, heading) + 0.01 * alignment(side, came);
        // Where a triangle has a corner that way, the sides next to the corner will do.
        let best = tiling
            .sides(here)
            .map(|side| alignment(side, heading))
            .fold(0.0, f32::max);
        (self.ways().map(|(side, _)| side))
            .filter(|&side| alignment(side, heading) >= LEAST_ALIGNMENT.min(best - 0.01))
            .max_by(|&one, &other| liking(one).total_cmp(&liking(other)))
    }

    /// The only way on that does not lead back; `None` at a choice or an end.
    pub fn onward(&self) -> Option<Side> {
        let mut ways = self
            .ways()
            .filter(|&(_, next)| Some(next) != self.last_place());
        let only = ways.next().filter(|_| ways.next().is_none());
        only.map(|(side, _)| side)
    }

    /// A step that brings the walker nearer to `target` as the crow flies. It never looks round
    /// a corner, so pointing at the exit solves nothing.
    pub fn toward(&self, target: Spot) -> Option<Side> {
        let tiling = self.maze.tiling();
        let gap = |spot| tiling.centre(spot).distance_squared(tiling.centre(target));
        (self
            .ways()
            .filter(|&(_, next)| gap(next) < gap(self.position())))
        .min_by(|one, other| gap(one.1).total_cmp(&gap(other.1)))
        .map(|(side, _)| side)
    }

    fn ways(&self) -> impl Iterator<Item = (Side, Spot)> {
        self.maze.ways_from(self.position())
    }

    fn last_place(&self) -> Option<Spot> {
        self.history.iter().rev().nth(1).copied()
    }

    /// Gives `shade` to the corridors within sight and to the wall tiles beside them.
    fn light(&mut self, shade: Shade) {
        let start = self.position();
        let Some(fog) = &mut self.fog else { return };
        let is_thin = self.maze.has_thin_walls();
        let sight = if is_thin { SIGHT_IN_CELLS } else { SIGHT };
        let mut seen = HashSet::from([start]);
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((spot, distance)) = waiting.pop_front() {
            let around = Area::around(spot, usize::from(!is_thin)).overlap(&self.maze.area());
            (around.iter().flat_map(Area::spots))
                .filter(|&near| near == spot || !self.maze.is_open(near))
                .for_each(|near| fog.set(near, shade));
            for (_, next) in self.maze.ways_from(spot).filter(|_| distance < sight) {
                if seen.insert(next) {
                    waiting.push_back((next, distance + 1));
                }
            }
        }
    }
}
