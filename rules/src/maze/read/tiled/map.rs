//! What a maze needs of a map, whichever way the map was written.

use std::collections::BTreeMap;

use super::layer::Layer;
use crate::maze::board::Tile;
use crate::maze::place::Spot;
use crate::maze::read::error::TiledError;
use crate::maze::size::{MAX_SIDE, Size};
use crate::text::clip;

/// In all layers together. A few kilobytes may unpack to a whole layer.
const MAX_TILES: usize = 4 * MAX_SIDE * MAX_SIDE;

pub struct Map {
    pub size: Size,
    /// A tile's width and height in pixels.
    pub tile_size: [f64; 2],
    /// By a tile's number in the map, for those whose class tells.
    pub meanings: BTreeMap<u32, Tile>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

pub struct Object {
    pub meaning: Option<Tile>,
    /// In pixels.
    centre: [f64; 2],
}

impl Object {
    /// `labels` are its class and its name. A tile object stands on its place; others hang from it.
    pub fn new(
        labels: [&str; 3],
        [x, y]: [f64; 2],
        [width, height]: [f64; 2],
        is_tile: bool,
    ) -> Self {
        let down = if is_tile { -height } else { height };
        Self {
            meaning: labels.into_iter().find_map(meaning),
            centre: [x + width / 2.0, y + down / 2.0],
        }
    }
}

impl Map {
    /// The tile under an object's centre.
    pub fn spot_of(&self, object: &Object) -> Option<Spot> {
        let index = |axis: usize, tiles: usize| {
            let index = object.centre[axis] / self.tile_size[axis];
            (0.0..tiles as f64)
                .contains(&index)
                .then_some(index as usize)
        };
        Some(Spot::new(
            index(1, self.size.rows())?,
            index(0, self.size.cols())?,
        ))
    }
}

/// What a tile's class or an object's name says that it is.
pub fn meaning(label: &str) -> Option<Tile> {
    match label.trim().to_ascii_lowercase().as_str() {
        "wall" | "walls" => Some(Tile::Wall),
        "path" | "floor" => Some(Tile::Path),
        "entry" | "entrance" | "start" => Some(Tile::Entry),
        "exit" | "end" | "finish" | "goal" => Some(Tile::Exit),
        _ => None,
    }
}

pub fn check_orientation(orientation: &str) -> Result<(), TiledError> {
    match orientation {
        "orthogonal" => Ok(()),
        other => Err(TiledError::Orientation(clip(other))),
    }
}

pub fn check_layer_count(layers: usize, size: Size) -> Result<(), TiledError> {
    match layers.saturating_mul(size.tiles()) <= MAX_TILES {
        true => Ok(()),
        false => Err(TiledError::TooLarge {
            limit: MAX_TILES,
            what: "tiles in all its layers",
        }),
    }
}
