//! The picture of the four tiles that an exported map is drawn with.

use image::{Rgb, RgbImage};

use super::figure::{ENTRY_INK, EXIT_INK};
use crate::maze::board::Tile;
use crate::maze::shading::Colour;
use crate::picture::encode_png;

/// Of a tile, in pixels.
pub const SIDE: usize = 32;
const WHITE: Colour = [255, 252, 244];

/// A PNG of a brick wall, a flagstone, the entry's arrow and the exit's flag, side by side.
pub fn tile_set() -> Vec<u8> {
    let picture = RgbImage::from_fn((Tile::ALL.len() * SIDE) as u32, SIDE as u32, |x, y| {
        let (tile, x, y) = (Tile::ALL[x as usize / SIDE], x as usize % SIDE, y as usize);
        Rgb(match tile {
            Tile::Wall => bricks(x, y),
            Tile::Path => flagstone(x, y),
            Tile::Entry => badge(x, y, ENTRY_INK, is_arrow(x, y)),
            Tile::Exit => badge(x, y, EXIT_INK, is_flag(x, y)),
        })
    });
    encode_png(picture).expect("a small picture can be put in memory")
}

/// Four courses of two bricks, which carry on into the next tile.
fn bricks(x: usize, y: usize) -> Colour {
    const SHADES: [Colour; 3] = [[66, 76, 104], [74, 85, 114], [60, 69, 96]];
    let course = y / 8;
    let along = (x + course % 2 * 8) % SIDE;
    let shade = SHADES[(course * 2 + along / 16) % SHADES.len()];
    match (along % 16, y % 8) {
        (15, _) | (_, 7) => [36, 41, 60],
        (0, _) | (_, 0) => shade.map(|part| part + 20),
        _ => shade,
    }
}

fn flagstone(x: usize, y: usize) -> Colour {
    const SPECKS: [(usize, usize); 6] = [(6, 8), (7, 8), (22, 5), (25, 20), (12, 25), (13, 25)];
    if x.max(y) == SIDE - 1 || SPECKS.contains(&(x, y)) {
        [219, 206, 178]
    } else if x.min(y) == 0 {
        [246, 238, 218]
    } else {
        [237, 227, 203]
    }
}

/// A disc on the floor, with a white sign.
fn badge(x: usize, y: usize, ink: Colour, is_sign: bool) -> Colour {
    let from_centre = |at: usize| at as f32 - (SIDE - 1) as f32 / 2.0;
    match from_centre(x).hypot(from_centre(y)) {
        _ if is_sign => WHITE,
        ..12.5 => ink,
        ..14.0 => ink.map(|part| part / 4 * 3),
        _ => flagstone(x, y),
    }
}

fn is_arrow(x: usize, y: usize) -> bool {
    let from_middle = (2 * y).abs_diff(SIDE - 1) / 2;
    match x {
        8..16 => from_middle < 2,
        16..24 => from_middle < 24 - x,
        _ => false,
    }
}

/// A pole, and a chequered cloth.
fn is_flag(x: usize, y: usize) -> bool {
    match (x, y) {
        (9..11, 8..25) => true,
        (11..23, 8..17) => ((x - 11) / 3 + (y - 8) / 3) % 2 == 1,
        _ => false,
    }
}
