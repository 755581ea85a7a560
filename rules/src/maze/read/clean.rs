//! A short cut for a file that is exactly as we write it, as most large ones are.
//!
//! Fresh memory costs more than the reading itself, so the file's own bytes become the tiles.

use super::opened::{Format, Opened};
use crate::maze::board::{Maze, Tile};
use crate::maze::size::Size;

/// Reads a file of which [`layout`] gave this.
pub fn read(mut bytes: Vec<u8>, (size, start): (Size, usize)) -> Opened {
    for row in 0..size.rows() {
        let line = start + row * (size.cols() + 1);
        bytes.copy_within(line..line + size.cols(), row * size.cols());
    }
    bytes.truncate(size.tiles());
    // A byte and a tile are the same size, so this reuses the memory.
    let tiles = bytes.into_iter().map(|symbol| {
        let digit = if symbol == b'0' {
            Tile::Wall
        } else {
            Tile::Path
        };
        let endpoint = if symbol == b'S' {
            Tile::Entry
        } else {
            Tile::Exit
        };
        if symbol <= b'1' { digit } else { endpoint }
    });
    let maze = Maze::from_tiles(size.cols(), tiles.collect());
    super::grid::noted(Opened::new(maze, Format::Grid))
}

/// The size and where the first row starts, if the file is in the clean form.
pub fn layout(bytes: &[u8]) -> Option<(Size, usize)> {
    let header = bytes.split_inclusive(|&byte| byte == b'\n').next()?;
    let (rows, cols) = str::from_utf8(header).ok()?.split_once(' ')?;
    let size = Size::parse(rows, cols).ok()?;
    let body = &bytes[header.len()..];
    // A fold has no early exit, so it compiles to vector instructions.
    let is_row = |line: &[u8]| {
        let is_tile = |symbol: u8| (symbol | 1 == b'1') | (symbol == b'S') | (symbol == b'E');
        let (tiles, end) = line.split_at(size.cols());
        end == b"\n"
            && tiles
                .iter()
                .fold(true, |all, &symbol| all & is_tile(symbol))
    };
    let is_clean = header == format!("{} {}\n", size.rows(), size.cols()).as_bytes()
        && body.len() == size.rows() * (size.cols() + 1)
        && body.chunks(size.cols() + 1).all(is_row);
    is_clean.then_some((size, header.len()))
}
