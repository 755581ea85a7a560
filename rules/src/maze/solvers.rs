//! The solvers that can be watched. They are written to be followed; [`shortest_path`] is the
//! one written to be fast.
//!
//! [`shortest_path`]: super::flood::shortest_path

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::board::{Maze, Tile};
use super::flood::{SolveError, endpoints};
use super::place::Spot;
use super::tiling::{Grid, MOST_SIDES};
use super::trace::{self, Mark, Step, TooLargeToWatch, Trace};
use crate::progress::{Progress, Stopped};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solver {
    #[default]
    BreadthFirst,
    DepthFirst,
    AStar,
    WallFollower,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum WatchError {
    #[error(transparent)]
    TooLarge(#[from] TooLargeToWatch),
    #[error(transparent)]
    Unsolvable(#[from] SolveError),
}

/// One solver's try at a maze.
#[derive(Debug)]
pub struct Attempt {
    pub trace: Trace,
    /// From the entry to the exit; `None` if the solver gave up.
    pub route: Option<Vec<Spot>>,
    /// How many different tiles it came to.
    pub visited: usize,
}

impl Solver {
    pub const ALL: [Self; 4] = [
        Self::BreadthFirst,
        Self::DepthFirst,
        Self::AStar,
        Self::WallFollower,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::BreadthFirst => "Breadth-first",
            Self::DepthFirst => "Depth-first",
            Self::AStar => "A*",
            Self::WallFollower => "Wall follower",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::BreadthFirst => "Spreads like water, and always finds a shortest path.",
            Self::DepthFirst => "Follows one corridor to its end, then backs up.",
            Self::AStar => "Tries what looks nearest the exit first, and finds a shortest path.",
            Self::WallFollower => "Keeps its right hand on the wall. Loops can defeat it.",
        }
    }

    /// Searches from the first entry to any exit.
    pub fn attempt(self, maze: &Maze, progress: &Progress) -> Result<Attempt, WatchError> {
        trace::check_size(maze.tiling())?;
        let (entry, _) = endpoints(maze)?;
        let mut search = Search {
            maze,
            progress,
            entry,
            arrivals: vec![None; maze.tiles().len()],
            steps: Vec::new(),
            visited: 0,
        };
        let exit = match self {
            Self::BreadthFirst => search.best_first(|_, distance, _| (distance, 0)),
            Self::DepthFirst => search.best_first(|_, _, order| (usize::MAX - order, 0)),
            Self::AStar => {
                let estimate = nearest_exit_estimate(maze);
                // Of equally good tiles, the one nearer the exit goes first.
                search.best_first(|spot, distance, _| (distance + estimate(spot), estimate(spot)))
            }
            Self::WallFollower => search.follow_wall(),
        };
        let route = (exit.map_err(SolveError::from)?).map(|exit| search.route_to(exit));
        let traced = route.iter().flatten().rev();
        (search.steps).extend(traced.map(|&spot| (spot, Mark::Route)));
        Ok(Attempt {
            trace: Trace::new(maze.clone(), search.steps),
            route,
            visited: search.visited,
        })
    }
}

/// It never overestimates. Among very many exits one is always near, so then it is 0.
fn nearest_exit_estimate(maze: &Maze) -> impl Fn(Spot) -> usize {
    const MOST_EXITS: usize = 64;
    let mut exits: Vec<_> = maze.spots_of(Tile::Exit).take(MOST_EXITS + 1).collect();
    if exits.len() > MOST_EXITS {
        exits.clear();
    }
    let tiling = maze.tiling();
    move |spot| {
        (exits
            .iter()
            .map(|&exit| tiling.least_steps(spot, exit))
            .min())
        .unwrap_or(0)
    }
}

struct Search<'a> {
    maze: &'a Maze,
    progress: &'a Progress,
    entry: Spot,
    /// The tile from which each was first visited.
    arrivals: Vec<Option<Spot>>,
    steps: Vec<Step>,
    visited: usize,
}

impl Search<'_> {
    /// Visits waiting tiles lowest `rank(spot, distance, order of arrival)` first.
    /// Three of the solvers differ in nothing else.
    fn best_first(
        &mut self,
        rank: impl Fn(Spot, usize, usize) -> (usize, usize),
    ) -> Result<Option<Spot>, Stopped> {
        let mut waiting = BinaryHeap::from([Reverse(((0, 0), 0, self.entry, self.entry))]);
        while let Some(Reverse((_, distance, spot, from))) = waiting.pop() {
            if self.arrival(spot).is_some() {
                continue;
            }
            if self.visit(spot, from)? {
                return Ok(Some(spot));
            }
            for (_, next) in self.maze.ways_from(spot) {
                if self.arrival(next).is_none() {
                    let rank = rank(next, distance + 1, self.steps.len());
                    waiting.push(Reverse((rank, distance + 1, next, spot)));
                    self.steps.push((next, Mark::Pending));
                }
            }
        }
        Ok(None)
    }

    fn follow_wall(&mut self) -> Result<Option<Spot>, Stopped> {
        let (maze, tiling) = (self.maze, self.maze.tiling());
        let is_way = |spot, side| maze.ways_from(spot).any(|(way, _)| way == side);
        let (mut spot, mut from) = (self.entry, self.entry);
        // In an open room there is no wall to touch yet: walk straight on until there is.
        let straight_on = usize::from(tiling.grid() == Grid::Triangle);
        let mut behind = loop {
            if self.visit(spot, from)? {
                return Ok(Some(spot));
            }
            if let Some(wall) = tiling.sides(spot).find(|&side| !is_way(spot, side)) {
                break wall;
            }
            (spot, from) = (tiling.beyond(spot, straight_on), spot);
        };
        let mut first_move = None;
        loop {
            // Anticlockwise from the side behind, the right hand comes first.
            let mut sides = (0..MOST_SIDES)
                .rev()
                .map(|turn| (behind + turn) % MOST_SIDES);
            let Some(side) = sides.find(|&side| is_way(spot, side)) else {
                return Ok(None);
            };
            if first_move == Some((spot, side)) {
                return Ok(None);
            }
            first_move.get_or_insert((spot, side));
            (spot, from, behind) = (tiling.beyond(spot, side), spot, tiling.back(spot, side));
            if self.visit(spot, from)? {
                return Ok(Some(spot));
            }
        }
    }

    fn arrival(&self, spot: Spot) -> Option<Spot> {
        self.arrivals[self.maze.index(spot)?]
    }

    /// Returns whether this is an exit.
    fn visit(&mut self, spot: Spot, from: Spot) -> Result<bool, Stopped> {
        self.progress.check()?;
        if let (None, Some(index)) = (self.arrival(spot), self.maze.index(spot)) {
            self.arrivals[index] = Some(from);
            self.visited += 1;
        }
        self.steps.push((spot, Mark::Visited));
        Ok(self.maze.get(spot) == Tile::Exit)
    }

    fn route_to(&self, exit: Spot) -> Vec<Spot> {
        let back = |&spot: &Spot| self.arrival(spot).filter(|_| spot != self.entry);
        let mut route: Vec<_> = std::iter::successors(Some(exit), back).collect();
        route.reverse();
        route
    }
}
