//! Breadth-first search at one byte a tile, under the shortest path, the checklist and overlays.

use super::board::{Maze, Tile};
use super::frame::Frame;
use super::place::Spot;
use super::tiling::{MOST_SIDES, sides_in};
use crate::memory::Block;
use crate::progress::{Progress, Stopped};

// A tile's byte. A wall is 0.
const UNREACHED: u8 = 1;
const FROM_ENTRY: u8 = 2;
const FROM_EXIT: u8 = 4;
const SOURCE: u8 = 8;
/// The bits above this one hold the side by which the wave came onto the tile.
const WAY_BACK_SHIFT: u8 = 4;

const LARGE_BOARD: usize = 4 << 20;
/// A wave asks whether to stop after about this many tiles.
const CHECK_EVERY: usize = 1 << 18;

/// Why a maze cannot be solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("the maze has no entry (S) and no exit (E)")]
    NoEntryOrExit,
    #[error("the maze has no entry (S)")]
    NoEntry,
    #[error("the maze has no exit (E)")]
    NoExit,
    #[error("no path leads from the entry to the exit")]
    NoPath,
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The first entry and the first exit.
pub(super) fn endpoints(maze: &Maze) -> Result<(Spot, Spot), SolveError> {
    let first = |kind| maze.spots_of(kind).next();
    match (first(Tile::Entry), first(Tile::Exit)) {
        (Some(entry), Some(exit)) => Ok((entry, exit)),
        (None, None) => Err(SolveError::NoEntryOrExit),
        (None, _) => Err(SolveError::NoEntry),
        (_, None) => Err(SolveError::NoExit),
    }
}

/// The tiles of a shortest path, from entry to exit; of several, between the nearest pair.
///
/// Waves spread from both ends, so a walled-in entry or exit is noticed at once.
pub fn shortest_path(maze: &Maze, progress: &Progress) -> Result<Vec<Spot>, SolveError> {
    let mut grid = SearchGrid::new(maze);
    let mut waves = [(Tile::Entry, FROM_ENTRY), (Tile::Exit, FROM_EXIT)]
        .map(|(kind, side)| Wave::from_side(&mut grid, maze.spots_of(kind), side));
    if waves.iter().any(Wave::is_spent) {
        endpoints(maze)?;
    }
    loop {
        let wave = &mut waves[usize::from(waves[1].len < waves[0].len)];
        if wave.is_spent() {
            return Err(SolveError::NoPath);
        }
        let other_side = wave.side ^ (FROM_ENTRY | FROM_EXIT);
        if wave.advance(&mut grid, progress)? & other_side != 0 {
            // The tile that touched the other wave is in the front that was just left behind.
            let meeting = wave.spare[..wave.spare_len].iter().find_map(|&near| {
                let mut beside = maze
                    .ways_from(grid.spot(near))
                    .map(|(_, far)| grid.index(far));
                let far = beside.find(|&far| grid.tiles[far as usize] & other_side != 0)?;
                Some(if other_side == FROM_EXIT {
                    (near, far)
                } else {
                    (far, near)
                })
            });
            let (entry_side, exit_side) = meeting.ok_or(SolveError::NoPath)?;
            let mut route = Vec::new();
            grid.trace_back(entry_side, &mut route);
            route.reverse();
            grid.trace_back(exit_side, &mut route);
            return Ok(route);
        }
    }
}

/// A copy of the board for waves to mark.
pub(super) struct SearchGrid {
    frame: Frame,
    tiles: Block,
    /// Each cell's open sides, where walls are thin.
    passages: Option<Vec<u8>>,
}

impl SearchGrid {
    pub fn new(maze: &Maze) -> Self {
        let frame = Frame::new(maze.tiling());
        // Mapping a large board's copy page by page would take as long as a short search.
        let large = (frame.slots() >= LARGE_BOARD).then(|| Block::zeroed(frame.slots()));
        let mut tiles = large
            .flatten()
            .unwrap_or_else(|| Block::new(vec![0; frame.slots()]));
        let mut passages = maze.has_thin_walls().then(|| vec![0; frame.slots()]);
        for row in 0..maze.rows() {
            let place = frame.row(row);
            for (byte, tile) in tiles[place.clone()].iter_mut().zip(maze.row(row)) {
                *byte = tile.is_open().into();
            }
            if let Some(passages) = &mut passages {
                passages[place.clone()]
                    .copy_from_slice(&maze.passages[row * maze.cols()..][..place.len()]);
            }
        }
        Self {
            frame,
            tiles,
            passages,
        }
    }

    /// One row's tiles: whether each is open and no wave has come to it.
    pub fn unreached_in(&self, row: usize) -> impl Iterator<Item = bool> {
        (self.tiles[self.frame.row(row)].iter()).map(|&byte| byte == UNREACHED)
    }

    pub fn is_unreached(&self, spot: Spot) -> bool {
        self.tiles[self.index(spot) as usize] == UNREACHED
    }

    /// The first open tile from `spot` on, row by row, that no wave has come to.
    pub fn next_unreached(&self, spot: Spot) -> Option<Spot> {
        let start = self.index(spot);
        let offset = (self.tiles[start as usize..].iter()).position(|&byte| byte == UNREACHED)?;
        Some(self.spot(start + offset as u32))
    }

    fn index(&self, spot: Spot) -> u32 {
        self.frame.index(spot) as u32
    }

    fn spot(&self, index: u32) -> Spot {
        self.frame.spot(index as usize)
    }

    /// Adds the way from `at` back to the source of the wave that reached it.
    fn trace_back(&self, at: u32, route: &mut Vec<Spot>) {
        let (mut spot, tiles) = (self.spot(at), &*self.tiles);
        route.push(spot);
        while let byte = tiles[self.frame.index(spot)]
            && byte & SOURCE == 0
        {
            spot = self
                .frame
                .tiling
                .beyond(spot, usize::from(byte >> WAY_BACK_SHIFT));
            route.push(spot);
        }
    }

    /// Marks the unreached neighbours of `front`, and lists them in `next`. Returns how many there
    /// are, and the bits of every tile that it looked at.
    #[inline]
    fn spread(&mut self, front: &[u32], mark: u8, next: &mut [u32]) -> (usize, u8) {
        let (mut len, mut touched) = (0, 0);
        let (frame, tiles) = (self.frame, &mut *self.tiles);
        // Which way a corridor turns cannot be predicted, so nothing here branches on it: every
        // neighbour is written to the list, and only a new one lengthens it.
        let mut visit = |neighbour: u32, way_back: u8| {
            let byte = &mut tiles[neighbour as usize];
            let is_new = *byte & UNREACHED;
            touched |= *byte;
            *byte ^= is_new * (UNREACHED | mark | way_back << WAY_BACK_SHIFT);
            next[len] = neighbour;
            len += usize::from(is_new);
        };
        if let Some(passages) = &self.passages {
            for at in front.iter().map(|&at| at as usize) {
                let spot = frame.spot(at);
                let around = frame.tiling.around(spot);
                for side in sides_in(passages[at]) {
                    visit(
                        frame.index(around[side]) as u32,
                        frame.tiling.back(spot, side) as u8,
                    );
                }
            }
        } else {
            let stride = frame.stride as u32;
            for &at in front {
                for (side, neighbour) in (0..).zip([at - stride, at + 1, at + stride, at - 1]) {
                    visit(neighbour, side ^ 2);
                }
            }
        }
        (len, touched)
    }
}

/// The tiles that are all one distance from the sources.
pub(super) struct Wave {
    side: u8,
    front: Vec<u32>,
    len: usize,
    /// The front before this one, and the room for the next.
    spare: Vec<u32>,
    spare_len: usize,
    reached: usize,
    last_checked: usize,
}

impl Wave {
    pub fn new(grid: &mut SearchGrid, sources: impl IntoIterator<Item = Spot>) -> Self {
        Self::from_side(grid, sources, FROM_ENTRY)
    }

    fn from_side(grid: &mut SearchGrid, sources: impl IntoIterator<Item = Spot>, side: u8) -> Self {
        let front: Vec<_> = sources.into_iter().map(|spot| grid.index(spot)).collect();
        for &source in &front {
            grid.tiles[source as usize] = side | SOURCE;
        }
        Self {
            side,
            len: front.len(),
            reached: front.len(),
            front,
            spare: Vec::new(),
            spare_len: 0,
            last_checked: 0,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.len == 0
    }

    /// How many tiles it has come to, the sources among them.
    pub fn reached(&self) -> usize {
        self.reached
    }

    pub fn front(&self, grid: &SearchGrid) -> impl ExactSizeIterator<Item = Spot> {
        self.front[..self.len].iter().map(|&at| grid.spot(at))
    }

    /// Moves one step on, and returns the bits of every tile that it looked at.
    #[inline]
    pub fn advance(&mut self, grid: &mut SearchGrid, progress: &Progress) -> Result<u8, Stopped> {
        let (mut len, mut touched) = (0, 0);
        for batch in self.front[..self.len].chunks(256) {
            if self.spare.len() < len + MOST_SIDES * batch.len() {
                self.spare.resize(len + MOST_SIDES * batch.len(), 0);
            }
            let (added, seen) = grid.spread(batch, self.side, &mut self.spare[len..]);
            (len, touched) = (len + added, touched | seen);
        }
        std::mem::swap(&mut self.front, &mut self.spare);
        self.spare_len = std::mem::replace(&mut self.len, len);
        self.reached += len;
        if self.reached > self.last_checked + CHECK_EVERY {
            self.last_checked = self.reached;
            progress.check()?;
        }
        Ok(touched)
    }

    /// Spreads as far as it can, and returns the distance to the farthest tile.
    pub fn finish(&mut self, grid: &mut SearchGrid, progress: &Progress) -> Result<usize, Stopped> {
        let mut fronts: usize = 0;
        while !self.is_spent() {
            self.advance(grid, progress)?;
            fronts += 1;
        }
        Ok(fronts.saturating_sub(1))
    }
}

pub(super) fn wave_from_entries(maze: &Maze, grid: &mut SearchGrid) -> Wave {
    Wave::new(grid, maze.spots_of(Tile::Entry))
}

/// The ends and the corners of a route: all that a line through it needs.
pub fn corners(route: &[Spot]) -> impl Iterator<Item = Spot> {
    let turns = route.windows(3).filter_map(|three| {
        (three[0].row() != three[2].row() && three[0].col() != three[2].col()).then_some(three[1])
    });
    (route.first().copied().into_iter())
        .chain(turns)
        .chain(route.last().copied())
}
