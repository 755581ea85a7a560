//! Pictures with one pixel for each tile, and the larger ones that we export.

use std::io::Cursor;

use super::{Format, Opened, ReadError};
use crate::maze::export::{ENTRY_INK, EXIT_INK, ROUTE_INK, TILE_SIZE_KEYWORD};
use crate::maze::{Maze, Size, Spot, Tile};
use crate::picture;

pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    let (width, height) = picture::dimensions(bytes).map_err(ReadError::Picture)?;
    let stated = stated_tile_size(bytes)
        .filter(|&size| size > 0 && width.is_multiple_of(size) && height.is_multiple_of(size));
    let scale = stated.unwrap_or(1);
    let size_in_tiles = |(width, height): (u32, u32)| {
        Size::new((height / scale) as usize, (width / scale) as usize).map_err(ReadError::Size)
    };
    size_in_tiles((width, height))?;
    // Decoding may turn the picture on its side.
    let picture = picture::decode(bytes).map_err(ReadError::Picture)?;
    let size = size_in_tiles(picture.dimensions())?;

    let mut midtones = 0;
    let rows = picture.rows().step_by(scale as usize);
    let pixels = rows.flat_map(|row| row.step_by(scale as usize));
    let tiles = pixels.map(|pixel| match pixel.0 {
        ENTRY_INK => Tile::Entry,
        EXIT_INK => Tile::Exit,
        ROUTE_INK => Tile::Path,
        [red, green, blue] => {
            // By its brightest part, so that a solution drawn in pure red or blue is still path.
            let brightness = red.max(green).max(blue);
            midtones += usize::from((64..192).contains(&brightness));
            if brightness < 128 {
                Tile::Wall
            } else {
                Tile::Path
            }
        }
    });
    let mut maze = Maze::from_tiles(size.cols(), tiles.collect());
    if midtones * 10 > size.tiles() {
        return Err(ReadError::NotBlackAndWhite);
    }
    if stated.is_none() && !super::header::has_gates(&maze) {
        mark_gaps(&mut maze);
    }
    Ok(Opened::new(maze, Format::Picture))
}

fn stated_tile_size(bytes: &[u8]) -> Option<u32> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut texts = reader.info().uncompressed_latin1_text.iter();
    texts
        .find(|chunk| chunk.keyword == TILE_SIZE_KEYWORD)?
        .text
        .parse()
        .ok()
}

/// The gaps in the top and bottom rows are the entry and the exit. Failing that, any two gaps
/// are, if the edge has just two.
fn mark_gaps(maze: &mut Maze) {
    let edge: Vec<_> = maze
        .area()
        .outline()
        .filter(|&spot| maze.is_open(spot))
        .collect();
    let in_row = |row| edge.iter().copied().find(|spot| spot.row() == row);
    // A wide gap counts once, by its first tile.
    let continues_gap = |spot: Spot| {
        let before = [
            (spot.row().wrapping_sub(1), spot.col()),
            (spot.row(), spot.col().wrapping_sub(1)),
        ];
        before
            .iter()
            .any(|&(row, col)| edge.binary_search(&Spot::new(row, col)).is_ok())
    };
    let gaps: Vec<_> = edge
        .iter()
        .copied()
        .filter(|&spot| !continues_gap(spot))
        .collect();
    let gates = in_row(0).zip(in_row(maze.rows() - 1)).map(Into::into);
    if let Some([entry, exit]) = gates.or(<[Spot; 2]>::try_from(gaps).ok()) {
        maze.set(entry, Tile::Entry);
        maze.set(exit, Tile::Exit);
    }
}
