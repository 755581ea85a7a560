//! Playing a maze: a walk from the entry to the exit, in daylight or in fog.

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::board::{Maze, SharedMaze, Tile};
use super::flood::{SolveError, shortest_path};
use super::place::{Area, Direction, Spot};
use super::record::Score;
use super::shading::{Shade, Shading};
use crate::progress::Progress;

/// In fog, light carries this many steps along the corridors.
const SIGHT: usize = 6;

#[derive(Debug, Serialize, Deserialize)]
pub struct Walk {
    maze: SharedMaze,
    fingerprint: u32,
    shortest: Vec<Spot>,
    /// The way from the entry to the walker. Stepping back shortens it.
    trail: Vec<Spot>,
    steps: usize,
    fog: Option<Shading>,
}

impl Walk {
    /// Fails for a maze with no way through.
    pub fn new(maze: SharedMaze, fog: bool, progress: &Progress) -> Result<Self, SolveError> {
        let shortest = shortest_path(&maze, progress)?;
        let mut walk = Self {
            fingerprint: maze.fingerprint(),
            trail: vec![shortest[0]],
            steps: 0,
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
        Area::around(self.position(), SIGHT + 2)
    }

    pub fn score(&self, name: &str, millis: u64) -> Score {
        Score {
            name: name.to_owned(),
            fingerprint: self.fingerprint,
            fog: self.fog.is_some(),
            steps: self.steps,
            shortest: self.shortest.len() - 1,
            millis,
        }
    }

    /// Returns whether the walker moved. Bumping into a wall costs nothing.
    pub fn step(&mut self, direction: Direction) -> bool {
        let next = self.position().toward(direction);
        if self.is_finished() || !self.maze.is_open(next) {
            return false;
        }
        self.light(Shade::REMEMBERED);
        if self.trail.iter().rev().nth(1) == Some(&next) {
            self.trail.pop();
        } else {
            self.trail.push(next);
        }
        self.steps += 1;
        self.light(Shade::NONE);
        true
    }

    /// The only way on for a walker who arrived heading this way; `None` at a choice or an end.
    pub fn onward(&self, heading: Direction) -> Option<Direction> {
        let mut ways =
            (self.maze.ways_from(self.position())).filter(|&way| way != heading.opposite());
        ways.next().filter(|_| ways.next().is_none())
    }

    /// A step that brings the walker nearer to `target` as the crow flies. It never looks round
    /// a corner, so pointing at the exit solves nothing.
    pub fn toward(&self, target: Spot) -> Option<Direction> {
        let here = self.position();
        let (vertical, horizontal) = here.directions_to(target);
        let mut ways = [
            (here.row().abs_diff(target.row()), vertical),
            (here.col().abs_diff(target.col()), horizontal),
        ];
        ways.sort_by_key(|&(gap, _)| std::cmp::Reverse(gap));
        (ways.into_iter())
            .find(|&(gap, way)| gap > 0 && self.maze.is_open(here.toward(way)))
            .map(|(_, way)| way)
    }

    /// Gives `shade` to the corridors within sight and to the walls beside them.
    fn light(&mut self, shade: Shade) {
        let start = self.position();
        let Some(fog) = &mut self.fog else { return };
        let mut seen = HashSet::from([start]);
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((spot, distance)) = waiting.pop_front() {
            let around = Area::around(spot, 1).overlap(&self.maze.area());
            (around.iter().flat_map(Area::spots))
                .filter(|&near| near == spot || !self.maze.is_open(near))
                .for_each(|near| fog.set(near, shade));
            for way in self.maze.ways_from(spot).filter(|_| distance < SIGHT) {
                if seen.insert(spot.toward(way)) {
                    waiting.push_back((spot.toward(way), distance + 1));
                }
            }
        }
    }
}
