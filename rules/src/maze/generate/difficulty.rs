//! How hard a maze is, by the wrong turns along its solution.

use serde::{Deserialize, Serialize};

use crate::maze::board::Maze;
use crate::maze::flood::{SearchGrid, SolveError, Wave, shortest_path};
use crate::progress::{Progress, Stopped};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Expert"][self as usize]
    }

    /// How many mazes to choose among: fewer of the large ones, which take longer to make.
    pub(super) fn candidates(cells: usize) -> usize {
        ((1 << 21) / cells).clamp(8, 64)
    }

    /// Which of them to take, counting from the one with the fewest wrong turns.
    pub(super) fn rank_among(self, candidates: usize) -> usize {
        [0, candidates * 3 / 8, candidates * 13 / 16, candidates - 1][self as usize]
    }
}

/// The sum, over every turning off the shortest path, of the number of cells that lie down it.
/// One that heads further from the exit than the right way does tempts few, and counts only the
/// square root. A maze with no way through has none.
pub fn wrong_turns(maze: &Maze, progress: &Progress) -> Result<usize, Stopped> {
    let route = match shortest_path(maze, progress) {
        Ok(route) => route,
        Err(SolveError::Stopped(stopped)) => return Err(stopped),
        Err(_) => return Ok(0),
    };
    let (tiling, mut grid) = (maze.tiling(), SearchGrid::new(maze));
    let exit = tiling.centre(route[route.len() - 1]);
    let gap = |spot| tiling.centre(spot).distance_squared(exit);
    // Marked as reached, the route keeps each wave to its own turning.
    Wave::new(&mut grid, route.iter().copied());
    let mut total = 0;
    for step in route.windows(2) {
        for (_, turning) in maze.ways_from(step[0]) {
            if grid.is_unreached(turning) {
                let mut wave = Wave::new(&mut grid, [turning]);
                wave.finish(&mut grid, progress)?;
                let tempts = gap(turning) <= gap(step[1]);
                total += if tempts {
                    wave.reached()
                } else {
                    wave.reached().isqrt()
                };
            }
        }
    }
    Ok(total)
}
