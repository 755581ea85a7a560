//! A maze to be drawn, and in which colours.

use crate::maze::board::{Maze, Tile};
use crate::maze::place::Spot;
use crate::maze::shading::Colour;

// Green and vermilion that stay apart for colour-blind eyes, and a blue unlike both.
pub const ENTRY_INK: Colour = [0, 138, 100];
pub const EXIT_INK: Colour = [213, 74, 0];
pub const ROUTE_INK: Colour = [31, 111, 235];

#[derive(Debug, Clone, Copy)]
pub struct Figure<'a> {
    pub maze: &'a Maze,
    pub title: &'a str,
    pub solution: Option<&'a [Spot]>,
    /// A tile's side in pixels. By default a picture comes out about 1,200 pixels across.
    pub tile_size: Option<usize>,
}

impl Figure<'_> {
    pub(super) fn longer_side(&self) -> usize {
        self.maze.rows().max(self.maze.cols())
    }

    pub(super) fn pixels_a_tile(&self) -> usize {
        self.tile_size
            .unwrap_or((1200 / self.longer_side()).min(48))
            .max(1)
    }

    /// Each entry and exit, with its letter and its colour.
    pub(super) fn endpoints(&self) -> impl Iterator<Item = (Spot, char, Colour)> {
        [(Tile::Entry, ENTRY_INK), (Tile::Exit, EXIT_INK)]
            .into_iter()
            .flat_map(|(endpoint, ink)| {
                (self.maze.spots_of(endpoint)).map(move |spot| (spot, endpoint.symbol(), ink))
            })
    }

    /// Each stretch of wall along a row: its first tile and its length.
    pub(super) fn wall_runs(&self) -> impl Iterator<Item = (Spot, usize)> {
        (0..self.maze.rows()).flat_map(|row| {
            let mut col = 0;
            self.maze
                .row(row)
                .chunk_by(Tile::eq)
                .filter_map(move |run| {
                    col += run.len();
                    (run[0] == Tile::Wall).then(|| (Spot::new(row, col - run.len()), run.len()))
                })
        })
    }
}
