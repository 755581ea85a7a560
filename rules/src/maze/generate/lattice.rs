//! The cells that generators carve, one byte each. On a board of tiles they are those at odd rows
//! and odd columns, and an even size leaves a row or a column over, which thickens a wall.

use std::marker::PhantomData;

use super::topology::Topology;
use crate::maze::board::{Maze, Tile};
use crate::maze::convert::tile_of;
use crate::maze::frame::Frame;
use crate::maze::place::{Direction, Spot};
use crate::maze::tiling::{Grid, MOST_SIDES, Side, Tiling, sides_in};
use crate::maze::trace::{Mark, Step};

// A cell's byte. Its low six bits are passages, one for each side; either of two neighbours may
// hold the passage between them, which lets a carver write to one cell for each step. The top two
// are its state, and are 0 in the frame and outside the shape.
pub const PASSAGES: u8 = 0b0011_1111;
/// No carver has come to it yet.
pub const FRESH: u8 = 0b0100_0000;
/// It is on a frontier.
pub const WAITING: u8 = 0b1000_0000;
/// It is part of what has been carved.
pub const CARVED: u8 = 0b1100_0000;

pub struct Lattice<T> {
    pub frame: Frame,
    pub cells: Vec<u8>,
    /// Whether its cells will become tiles.
    is_for_tiles: bool,
    steps: Option<Vec<Step>>,
    topology: PhantomData<T>,
}

/// The cells that are carved on a board.
pub fn cells_of(board: Tiling) -> Tiling {
    match board.grid() {
        Grid::Tiles => Tiling::new(Grid::Square, (board.rows() - 1) / 2, (board.cols() - 1) / 2),
        _ => board,
    }
}

impl<T: Topology> Lattice<T> {
    /// `is_inside` is asked about each of [`cells_of`] the board.
    pub fn new(board: Tiling, traced: bool, is_inside: impl Fn(Spot) -> bool) -> Self {
        let frame = Frame::new(cells_of(board));
        let mut cells = vec![0; frame.slots()];
        for row in 0..frame.tiling.rows() {
            for (col, cell) in cells[frame.row(row)].iter_mut().enumerate() {
                *cell = FRESH * u8::from(is_inside(Spot::new(row, col)));
            }
        }
        Self {
            frame,
            cells,
            is_for_tiles: !board.grid().has_thin_walls(),
            steps: traced.then(Vec::new),
            topology: PhantomData,
        }
    }

    pub fn rows(&self) -> usize {
        self.frame.tiling.rows()
    }

    pub fn cols(&self) -> usize {
        self.frame.tiling.cols()
    }

    pub fn cell(&self, row: usize, col: usize) -> usize {
        self.frame.index(Spot::new(row, col))
    }

    /// Whether `cell` is within the frame.
    pub fn holds(&self, cell: usize) -> bool {
        cell != 0 && self.frame.tiling.holds(self.frame.spot(cell))
    }

    /// Every cell within the frame, row by row, whether inside the shape or not.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = usize> + use<T> {
        let frame = self.frame;
        (0..self.rows()).flat_map(move |row| frame.row(row))
    }

    /// Where `cell` is on the board.
    pub fn spot(&self, cell: usize) -> Spot {
        let spot = self.frame.spot(cell);
        if self.is_for_tiles {
            tile_of(spot)
        } else {
            spot
        }
    }

    #[inline(always)]
    pub fn around(&self, cell: usize) -> [usize; MOST_SIDES] {
        T::around(self.frame, cell)
    }

    #[inline(always)]
    pub fn neighbour(&self, cell: usize, side: Side) -> usize {
        T::neighbour(self.frame, cell, side)
    }

    #[inline]
    pub fn back(&self, cell: usize, side: Side) -> Side {
        T::back(self.frame, cell, side)
    }

    /// Whether it belongs to the maze: it is not the frame, nor outside the shape.
    #[inline]
    pub fn is_inside(&self, cell: usize) -> bool {
        self.cells[cell] > PASSAGES
    }

    #[inline]
    pub fn is(&self, cell: usize, state: u8) -> bool {
        self.cells[cell] & !PASSAGES == state
    }

    /// One bit for each of these neighbours that is in `state`.
    #[inline(always)]
    pub fn ways_to(&self, around: &[usize; MOST_SIDES], state: u8) -> u8 {
        (0..T::SIDES).fold(0, |ways, side| {
            ways | u8::from(self.is(around[side], state)) << side
        })
    }

    /// One bit for each neighbour that belongs to the maze.
    #[inline]
    pub fn ways_inside(&self, cell: usize) -> u8 {
        !self.ways_to(&self.around(cell), 0) & ((1 << T::SIDES) - 1)
    }

    #[inline]
    pub fn is_open(&self, cell: usize, side: Side) -> bool {
        let beyond = self.cells[self.neighbour(cell, side)] >> self.back(cell, side);
        (self.cells[cell] >> side | beyond) & 1 == 1
    }

    /// One bit for each passage from `cell`.
    #[inline]
    pub fn passages(&self, cell: usize) -> u8 {
        (0..T::SIDES).fold(0, |ways, side| {
            ways | u8::from(self.is_open(cell, side)) << side
        })
    }

    /// Starts a new tree at `cell`.
    pub fn plant(&mut self, cell: usize) {
        self.cells[cell] = CARVED;
        self.show(cell, Mark::Becomes(Tile::Path));
    }

    /// Adds a cell with no passages yet to the tree that lies beyond `side`.
    #[inline]
    pub fn attach(&mut self, cell: usize, side: Side) {
        self.cells[cell] = CARVED | 1 << side;
        if self.steps.is_some() {
            self.show_passage(cell, side, Mark::Becomes(Tile::Path));
            self.show(cell, Mark::Becomes(Tile::Path));
        }
    }

    /// Notes by which side a walk left a fresh cell, in the bits that will hold its passage.
    #[inline]
    pub fn point(&mut self, cell: usize, side: Side) {
        self.cells[cell] = FRESH | 1 << side;
    }

    pub fn pointing(&self, cell: usize) -> Side {
        self.cells[cell].trailing_zeros() as Side % T::SIDES
    }

    #[inline]
    pub fn open(&mut self, cell: usize, side: Side) {
        self.cells[cell] |= 1 << side;
        if self.steps.is_some() && self.joins_cells(cell, side) {
            let path = Mark::Becomes(Tile::Path);
            self.show(cell, path);
            self.show_passage(cell, side, path);
            self.show(self.neighbour(cell, side), path);
        }
    }

    #[inline]
    pub fn close(&mut self, cell: usize, side: Side) {
        let (neighbour, back) = (self.neighbour(cell, side), self.back(cell, side));
        self.cells[cell] &= !(1 << side);
        self.cells[neighbour] &= !(1 << back);
        if self.steps.is_some() && self.joins_cells(cell, side) {
            self.show_passage(cell, side, Mark::Becomes(Tile::Wall));
        }
    }

    #[inline]
    pub fn side_like(&self, cell: usize, way: Direction) -> Side {
        T::side_like(self.frame, cell, way)
    }

    #[inline]
    pub fn joins_cells(&self, cell: usize, side: Side) -> bool {
        self.is_inside(cell) && self.is_inside(self.neighbour(cell, side))
    }

    /// Drops passages that leave the shape, of which Eller and division take no notice.
    pub fn trim_to_shape(&mut self) {
        for cell in self.all() {
            let inside = self.ways_inside(cell) * u8::from(self.is_inside(cell));
            self.cells[cell] &= !PASSAGES | inside;
        }
    }

    /// Opens every cell and passage, and leaves the rest of the maze as it is.
    pub fn lay_on(&self, maze: &mut Maze) {
        if self.is_for_tiles {
            return self.lay_on_tiles(maze);
        }
        let tiling = self.frame.tiling;
        let slot = |spot: Spot| spot.row() * tiling.cols() + spot.col();
        for (cell, spot) in self
            .all()
            .zip(tiling.spots())
            .filter(|&(cell, _)| self.is_inside(cell))
        {
            let around = tiling.around(spot);
            maze.tiles[slot(spot)] = Tile::Path;
            maze.passages[slot(spot)] |= self.cells[cell] & PASSAGES;
            for side in sides_in(self.cells[cell] & PASSAGES) {
                maze.passages[slot(around[side])] |= 1 << tiling.back(spot, side);
            }
        }
    }

    fn lay_on_tiles(&self, maze: &mut Maze) {
        let [up, right, down, left] = Direction::ALL.map(|way| 1 << way as u8);
        let open_if =
            |tile: &mut Tile, bits: u8| *tile = if bits != 0 { Tile::Path } else { *tile };
        for row in 0..self.rows() {
            let line = |row| &self.cells[self.cell(row, 0)..][..=self.cols()];
            let (here, below) = (line(row), line(row + 1));
            let tiles = maze.row_mut(2 * row + 1)[1..].as_chunks_mut().0;
            for ([cell, passage], (&own, &next)) in
                tiles.iter_mut().zip(here.iter().zip(&here[1..]))
            {
                open_if(cell, own & !PASSAGES);
                open_if(passage, own & right | next & left);
            }
            let tiles = maze.row_mut(2 * row + 2)[1..].as_chunks_mut().0;
            for ([passage, _], (&own, &next)) in tiles.iter_mut().zip(here.iter().zip(below)) {
                open_if(passage, own & down | next & up);
            }
        }
    }

    pub fn is_traced(&self) -> bool {
        self.steps.is_some()
    }

    pub fn show(&mut self, cell: usize, mark: Mark) {
        if self.is_traced() {
            // Between thin walls the cells are there from the start.
            let stays = !self.is_for_tiles && mark == Mark::Becomes(Tile::Wall);
            self.record(
                self.spot(cell),
                if stays {
                    Mark::Becomes(Tile::Path)
                } else {
                    mark
                },
            );
        }
    }

    /// `mark` is what happens to the tile between two cells.
    #[cold]
    pub fn show_passage(&mut self, cell: usize, side: Side, mark: Mark) {
        if self.is_for_tiles {
            self.record(self.spot(cell).toward(Direction::ALL[side]), mark);
        } else {
            let (side, is_open) = (side as u8, mark != Mark::Becomes(Tile::Wall));
            self.record(self.spot(cell), Mark::Passage { side, is_open });
        }
    }

    /// Records every cell, passage and post between cells as open.
    pub fn show_open_floor(&mut self) {
        let path = Mark::Becomes(Tile::Path);
        for cell in self.all() {
            if self.is_inside(cell) {
                self.show(cell, path);
            }
            for side in [Direction::Right, Direction::Down].map(|way| self.side_like(cell, way)) {
                if self.joins_cells(cell, side) {
                    self.show_passage(cell, side, path);
                }
            }
            if let Some(post) = self.post(cell) {
                self.record(post, path);
            }
        }
    }

    /// Records a piece of wall going up on that open floor, to the right of `cell` or below it.
    pub fn show_wall(&mut self, cell: usize, way: Direction) {
        let side = self.side_like(cell, way);
        if self.joins_cells(cell, side) && !self.is_open(cell, side) {
            self.show_passage(cell, side, Mark::Becomes(Tile::Wall));
        }
        if let Some(post) = self.post(cell) {
            self.record(post, Mark::Becomes(Tile::Wall));
        }
    }

    /// The tile below and to the right of `cell`, if it stands between four cells of the maze.
    fn post(&self, cell: usize) -> Option<Spot> {
        let joins_right = |cell| self.joins_cells(cell, Direction::Right as Side);
        let surrounded =
            self.is_for_tiles && joins_right(cell) && joins_right(cell + self.frame.stride);
        surrounded.then(|| self.spot(cell).shifted(1, 1))
    }

    #[cold]
    fn record(&mut self, spot: Spot, mark: Mark) {
        if let Some(steps) = &mut self.steps {
            steps.push((spot, mark));
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps.unwrap_or_default()
    }
}
