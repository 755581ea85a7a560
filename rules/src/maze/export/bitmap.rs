//! PNG of blocks, written a row at a time so that a large picture never has to fit in memory.

use std::io::{Cursor, Write};

use super::error::ExportError;
use super::figure::{ENTRY_INK, EXIT_INK, Figure, ROUTE_INK};
use crate::maze::board::Tile;
use crate::maze::place::{Direction, Spot};
use crate::maze::shading::Colour;
use crate::picture::MAX_SIDE;

/// The four tiles in their order, then the route.
const PALETTE: [Colour; 5] = [[0; 3], [255; 3], ENTRY_INK, EXIT_INK, ROUTE_INK];
/// A text chunk of this name lets us read the maze back with no guess at its scale.
const TILE_SIZE_KEYWORD: &str = "Maze tile size";
const PAPER: u8 = Tile::Path as u8;
const ROUTE: u8 = 4;
/// In smaller tiles a letter could not be read.
const SMALLEST_LETTERED: usize = 10;

pub fn write(figure: &Figure) -> Result<Vec<u8>, ExportError> {
    let size = figure.pixels_a_tile();
    if figure.longer_side().saturating_mul(size) > MAX_SIDE as usize {
        return Err(ExportError::TooLarge);
    }
    encode(figure, size).map_err(|error| ExportError::Encoding(error.to_string()))
}

/// The pixels to a tile, if we wrote this PNG. A program that scales or frames a picture may keep
/// its text chunks, but writes a palette of its own.
pub fn tile_size_of_export(bytes: &[u8]) -> Option<u32> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let mut texts = info.uncompressed_latin1_text.iter();
    let stated = texts.find(|chunk| chunk.keyword == TILE_SIZE_KEYWORD)?;
    let size = stated.text.parse().ok()?;
    let fits = info.width.is_multiple_of(size) && info.height.is_multiple_of(size);
    (fits && info.palette.as_deref() == Some(PALETTE.as_flattened())).then_some(size)
}

fn encode(figure: &Figure, size: usize) -> Result<Vec<u8>, png::EncodingError> {
    let maze = figure.maze;
    // For each tile, one bit for each side by which the route enters or leaves it.
    let mut turns = vec![0_u8; maze.tiles().len()];
    for pair in figure.solution.unwrap_or_default().windows(2) {
        for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let way = Direction::ALL
                .into_iter()
                .find(|&way| from.toward(way) == to);
            if let Some((index, way)) = maze.index(from).zip(way) {
                turns[index] |= 1 << way as u8;
            }
        }
    }

    let mut bytes = Vec::new();
    let (width, height) = (maze.cols() * size, maze.rows() * size);
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(if size > 1 {
        png::Filter::Up
    } else {
        png::Filter::NoFilter
    });
    encoder.add_text_chunk(TILE_SIZE_KEYWORD.to_owned(), size.to_string())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = vec![0; width];
    for y in 0..height {
        for (col, pixels) in line.chunks_mut(size).enumerate() {
            let tile = maze.get(Spot::new(y / size, col));
            let turns = turns[y / size * maze.cols() + col];
            for (x, pixel) in pixels.iter_mut().enumerate() {
                *pixel = ink(tile, turns, (x, y % size), size);
            }
        }
        stream.write_all(&line)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}

/// The palette entry of one pixel of a tile.
fn ink(tile: Tile, turns: u8, (x, y): (usize, usize), size: usize) -> u8 {
    match tile {
        Tile::Path if turns != 0 => {
            let margin = size * 3 / 10;
            let band = |at: usize| usize::from(at >= margin) + usize::from(at >= size - margin);
            let side = match (band(x), band(y)) {
                (1, 1) => return ROUTE,
                (1, 0) => Direction::Up,
                (2, 1) => Direction::Right,
                (1, 2) => Direction::Down,
                (0, 1) => Direction::Left,
                _ => return PAPER,
            };
            if turns >> side as u8 & 1 == 1 {
                ROUTE
            } else {
                PAPER
            }
        }
        Tile::Entry | Tile::Exit if size >= SMALLEST_LETTERED => {
            const S: [u8; 7] = [
                0b01111, 0b10000, 0b10000, 0b01110, 0b00001, 0b00001, 0b11110,
            ];
            const E: [u8; 7] = [
                0b11111, 0b10000, 0b10000, 0b11110, 0b10000, 0b10000, 0b11111,
            ];
            let dot = size / SMALLEST_LETTERED;
            let place = |at: usize, dots: usize| {
                let dot_index = at.checked_sub((size - dots * dot) / 2)? / dot;
                (dot_index < dots).then_some(dot_index)
            };
            let letter = if tile == Tile::Entry { S } else { E };
            let lit =
                (place(x, 5).zip(place(y, 7))).is_some_and(|(x, y)| letter[y] >> (4 - x) & 1 == 1);
            if lit { PAPER } else { tile as u8 }
        }
        _ => tile as u8,
    }
}
