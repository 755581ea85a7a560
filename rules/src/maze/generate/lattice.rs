//! The cells that generators carve: the tiles at odd rows and odd columns, one byte each.
//! An even size leaves a row or a column over, which thickens the bottom or the right wall.

use crate::maze::board::{Maze, Size, Tile};
use crate::maze::flood::cache_friendly;
use crate::maze::place::{Direction, Spot};
use crate::maze::trace::{Mark, Step};

/// Directions are numbers here, as in [`Direction::ALL`], so that `way ^ 2` is the way back.
pub const UP: usize = 0;
pub const RIGHT: usize = 1;
pub const DOWN: usize = 2;
pub const LEFT: usize = 3;

// A cell's byte. Its low four bits are passages, one for each way; either of two neighbours may
// hold the passage between them, which lets a carver write to one cell for each step.
pub const PASSAGES: u8 = 15;
/// The cell belongs to the maze: it is not the frame, nor outside the shape.
pub const INSIDE: u8 = 16;
/// No carver has come to it yet.
pub const FRESH: u8 = 32;
/// It is part of what has been carved.
pub const CARVED: u8 = 64;

pub struct Lattice {
    pub rows: usize,
    pub cols: usize,
    stride: usize,
    /// Within a frame of empty cells, so that no step needs a test for the edge.
    pub cells: Vec<u8>,
    steps: Option<Vec<Step>>,
}

impl Lattice {
    /// `is_inside` is asked about each cell's tile.
    pub fn new(size: Size, traced: bool, is_inside: impl Fn(Spot) -> bool) -> Self {
        let (rows, cols) = ((size.rows() - 1) / 2, (size.cols() - 1) / 2);
        let stride = cache_friendly(cols + 1);
        let mut cells = vec![0; stride * (rows + 2)];
        for (row, line) in cells.chunks_mut(stride).skip(1).take(rows).enumerate() {
            for (col, cell) in line[..cols].iter_mut().enumerate() {
                *cell = (INSIDE | FRESH) * u8::from(is_inside(Spot::new(2 * row + 1, 2 * col + 1)));
            }
        }
        Self {
            rows,
            cols,
            stride,
            cells,
            steps: traced.then(Vec::new),
        }
    }

    pub fn cell(&self, row: usize, col: usize) -> usize {
        (row + 1) * self.stride + col
    }

    /// Whether `cell` is within the frame.
    pub fn holds(&self, cell: usize) -> bool {
        (1..=self.rows).contains(&(cell / self.stride)) && cell % self.stride < self.cols
    }

    /// Every cell within the frame, row by row, whether inside the shape or not.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let (stride, cols) = (self.stride, self.cols);
        (1..=self.rows).flat_map(move |row| row * stride..row * stride + cols)
    }

    pub fn spot(&self, cell: usize) -> Spot {
        Spot::new(2 * (cell / self.stride) - 1, 2 * (cell % self.stride) + 1)
    }

    /// The tiles of the first and the last cell of the shape, going down or going right.
    pub fn ends(&self, way: Direction) -> (Spot, Spot) {
        let mut inside = (0..self.rows * self.cols)
            .map(|index| match way {
                Direction::Right => self.cell(index % self.rows, index / self.rows),
                _ => self.cell(index / self.cols, index % self.cols),
            })
            .filter(|&cell| self.is(cell, INSIDE))
            .map(|cell| self.spot(cell));
        let first = inside.next().unwrap_or_default();
        (first, inside.next_back().unwrap_or(first))
    }

    /// What to add to a cell, wrapping, to go each way.
    pub fn offsets(&self) -> [usize; 4] {
        [self.stride.wrapping_neg(), 1, self.stride, usize::MAX]
    }

    pub fn neighbour(&self, cell: usize, way: usize) -> usize {
        cell.wrapping_add(self.offsets()[way])
    }

    pub fn is(&self, cell: usize, flag: u8) -> bool {
        self.cells[cell] & flag != 0
    }

    /// One bit for each way whose neighbour has `flag`.
    #[inline]
    pub fn ways_to(&self, cell: usize, flag: u8) -> u8 {
        let bit = |way: usize| u8::from(self.is(self.neighbour(cell, way), flag)) << way;
        bit(UP) | bit(RIGHT) | bit(DOWN) | bit(LEFT)
    }

    pub fn is_open(&self, cell: usize, way: usize) -> bool {
        self.is(cell, 1 << way) | self.is(self.neighbour(cell, way), 1 << (way ^ 2))
    }

    /// One bit for each passage from `cell`.
    pub fn passages(&self, cell: usize) -> u8 {
        (0..4).fold(0, |ways, way| {
            ways | u8::from(self.is_open(cell, way)) << way
        })
    }

    /// Starts a new tree at `cell`.
    pub fn plant(&mut self, cell: usize) {
        self.cells[cell] = INSIDE | CARVED;
        self.show(cell, Mark::Becomes(Tile::Path));
    }

    /// Adds a cell with no passages yet to the tree that lies `way` from it.
    #[inline]
    pub fn attach(&mut self, cell: usize, way: usize) {
        self.cells[cell] = INSIDE | CARVED | 1 << way;
        if self.steps.is_some() {
            self.show_passage(cell, way, Mark::Becomes(Tile::Path));
            self.show(cell, Mark::Becomes(Tile::Path));
        }
    }

    /// Notes which way a walk left a fresh cell, in the bits that will hold its passage.
    #[inline]
    pub fn point(&mut self, cell: usize, way: usize) {
        self.cells[cell] = INSIDE | FRESH | 1 << way;
    }

    pub fn pointing(&self, cell: usize) -> usize {
        (self.cells[cell] & PASSAGES).trailing_zeros() as usize % 4
    }

    #[inline]
    pub fn open(&mut self, cell: usize, way: usize) {
        self.cells[cell] |= 1 << way;
        if self.steps.is_some() && self.joins_cells(cell, way) {
            let path = Mark::Becomes(Tile::Path);
            self.show(cell, path);
            self.show_passage(cell, way, path);
            self.show(self.neighbour(cell, way), path);
        }
    }

    #[inline]
    pub fn close(&mut self, cell: usize, way: usize) {
        let neighbour = self.neighbour(cell, way);
        self.cells[cell] &= !(1 << way);
        self.cells[neighbour] &= !(1 << (way ^ 2));
        if self.steps.is_some() && self.joins_cells(cell, way) {
            self.show_passage(cell, way, Mark::Becomes(Tile::Wall));
        }
    }

    pub fn joins_cells(&self, cell: usize, way: usize) -> bool {
        self.is(cell, INSIDE) & self.is(self.neighbour(cell, way), INSIDE)
    }

    /// Drops passages that leave the shape, of which Eller and division take no notice.
    pub fn trim_to_shape(&mut self) {
        for cell in self.all() {
            let inside = self.ways_to(cell, INSIDE) * u8::from(self.is(cell, INSIDE));
            self.cells[cell] &= !PASSAGES | inside;
        }
    }

    /// Opens the tiles of every cell and passage, and leaves the other tiles as they are.
    pub fn lay_on(&self, maze: &mut Maze) {
        let open_if =
            |tile: &mut Tile, bits: u8| *tile = if bits != 0 { Tile::Path } else { *tile };
        for row in 0..self.rows {
            let line = |row| &self.cells[self.cell(row, 0)..][..=self.cols];
            let (here, below) = (line(row), line(row + 1));
            let tiles = maze.row_mut(2 * row + 1)[1..].as_chunks_mut().0;
            for ([cell, passage], (&own, &next)) in
                tiles.iter_mut().zip(here.iter().zip(&here[1..]))
            {
                open_if(cell, own & INSIDE);
                open_if(passage, own & 1 << RIGHT | next & 1 << LEFT);
            }
            let tiles = maze.row_mut(2 * row + 2)[1..].as_chunks_mut().0;
            for ([passage, _], (&own, &next)) in tiles.iter_mut().zip(here.iter().zip(below)) {
                open_if(passage, own & 1 << DOWN | next & 1 << UP);
            }
        }
    }

    pub fn is_traced(&self) -> bool {
        self.steps.is_some()
    }

    pub fn show(&mut self, cell: usize, mark: Mark) {
        self.show_spot(self.spot(cell), mark);
    }

    pub fn show_passage(&mut self, cell: usize, way: usize, mark: Mark) {
        self.show_spot(self.spot(cell).toward(Direction::ALL[way]), mark);
    }

    /// Records every cell, passage and post between cells as open.
    pub fn show_open_floor(&mut self) {
        let path = Mark::Becomes(Tile::Path);
        for cell in self.all() {
            if self.is(cell, INSIDE) {
                self.show(cell, path);
            }
            for way in [RIGHT, DOWN] {
                if self.joins_cells(cell, way) {
                    self.show_passage(cell, way, path);
                }
            }
            if let Some(post) = self.post(cell) {
                self.show_spot(post, path);
            }
        }
    }

    /// Records a piece of wall going up on that open floor, to the right of `cell` or below it.
    pub fn show_wall(&mut self, cell: usize, way: usize) {
        if self.joins_cells(cell, way) && !self.is_open(cell, way) {
            self.show_passage(cell, way, Mark::Becomes(Tile::Wall));
        }
        if let Some(post) = self.post(cell) {
            self.show_spot(post, Mark::Becomes(Tile::Wall));
        }
    }

    /// The tile below and to the right of `cell`, if it stands between four cells of the maze.
    fn post(&self, cell: usize) -> Option<Spot> {
        let surrounded =
            self.joins_cells(cell, RIGHT) && self.joins_cells(cell + self.stride, RIGHT);
        surrounded.then(|| {
            self.spot(cell)
                .toward(Direction::Right)
                .toward(Direction::Down)
        })
    }

    #[cold]
    fn show_spot(&mut self, spot: Spot, mark: Mark) {
        if let Some(steps) = &mut self.steps {
            steps.push((spot, mark));
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps.unwrap_or_default()
    }
}
