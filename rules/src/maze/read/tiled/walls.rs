//! Which tiles of a map are walls: by their class, by their layer's name, or by the map's edge.

use super::layer::{EMPTY, Layer};
use super::map::Map;
use crate::maze::board::{Maze, Tile};
use crate::maze::place::Area;
use crate::maze::read::error::TiledError;
use crate::problem::Problem;
use crate::text::{clip, count};

/// Parts of a layer's name, the surest first: a wall may be only a picture, but what collides blocks.
const WALL_WORDS: [[&str; 2]; 2] = [["collision", "collide"], ["wall", "obstacle"]];

/// The maze, and what was guessed to get it. `source` gives an error its place.
pub fn find(map: &Map, source: &str) -> Result<(Maze, Option<String>), Problem<TiledError>> {
    let named = wall_layers(map);
    // A layer that is there only to block the way is often hidden.
    let is_read = |layer: &&Layer| layer.is_visible || is_named_for_walls(layer);
    let layers = Vec::from_iter(map.layers.iter().filter(is_read));

    let mut known = vec![None; map.size.tiles()];
    let mut has_unknown = false;
    for layer in &layers {
        for (place, tile) in known.iter_mut().zip(&layer.tiles) {
            match map.meanings.get(tile) {
                Some(&meaning) => *place = Some(meaning),
                None => has_unknown |= *tile != EMPTY,
            }
        }
    }
    let is_blocking = |tile: &u32| *tile != EMPTY && !map.meanings.contains_key(tile);
    let is_sparse =
        |layer: &&Layer| layer.tiles.contains(&EMPTY) && layer.tiles.iter().any(is_blocking);
    let sparse = Vec::from_iter(named.iter().copied().filter(is_sparse));
    let mut block = |layer: &Layer, is_wall: &dyn Fn(&u32) -> bool| {
        for (place, tile) in known.iter_mut().zip(&layer.tiles) {
            if is_wall(tile) && matches!(place, None | Some(Tile::Path)) {
                *place = Some(Tile::Wall);
            }
        }
    };

    let is_wall = |tile: &u32| map.meanings.get(tile) == Some(&Tile::Wall);
    let uses_wall_class = layers.iter().any(|layer| layer.tiles.iter().any(is_wall));
    let has_wall_class = map.meanings.values().any(|&meaning| meaning == Tile::Wall);
    let guess = if let [first, others @ ..] = &sparse[..] {
        sparse.iter().for_each(|layer| block(layer, &is_blocking));
        let others = match others.len() {
            0 => String::new(),
            more => format!(" and of {} named like it", count(more, "layer")),
        };
        Some(format!(
            "they are the tiles of the layer `{}`{others}",
            clip(&first.name)
        ))
    } else if uses_wall_class || has_wall_class && !has_unknown && !layers.is_empty() {
        has_unknown.then(|| "only tiles of the class `wall` were read as wall".to_owned())
    } else {
        let (layer, wall) = on_the_edge(map, if named.len() == 1 { &named } else { &layers })
            .map_err(|(offset, cause)| {
                Problem::at_offset(source, offset, TiledError::NoWalls(cause))
            })?;
        block(layer, &|&tile| tile == wall);
        Some(match wall {
            EMPTY => "they are the places with no tile, as the edge is empty".to_owned(),
            _ => format!("they are tile {wall}, which lines the edge"),
        })
    };
    let tiles = known.into_iter().map(|tile| tile.unwrap_or(Tile::Path));
    Ok((Maze::from_tiles(map.size.cols(), tiles.collect()), guess))
}

fn is_named(layer: &Layer, word: &str) -> bool {
    (layer.name.to_ascii_lowercase().replace("wallpaper", "")).contains(word)
}

fn is_named_for_walls(layer: &Layer) -> bool {
    WALL_WORDS
        .as_flattened()
        .iter()
        .any(|word| is_named(layer, word))
}

fn wall_layers(map: &Map) -> Vec<&Layer> {
    let named = |words: [&str; 2]| {
        let fits = |layer: &&Layer| words.iter().any(|word| is_named(layer, word));
        Vec::from_iter(map.layers.iter().filter(fits))
    };
    (WALL_WORDS
        .into_iter()
        .map(named)
        .find(|layers| !layers.is_empty()))
    .unwrap_or_default()
}

/// The one layer that is more than a background, and the one of its two tiles that lines its edge.
/// An error is a place in the file and a cause.
fn on_the_edge<'a>(map: &Map, layers: &[&'a Layer]) -> Result<(&'a Layer, u32), (usize, String)> {
    let mut drawn = (layers.iter().map(|&layer| (layer, first_kinds(map, layer))))
        .filter(|(_, kinds)| kinds.len() > 1);
    let Some((layer, kinds)) = drawn.next() else {
        let offset = layers.first().map_or(0, |layer| layer.offset);
        return Err((offset, "no layer has two kinds of tile".into()));
    };
    let name = clip(&layer.name);
    if let Some((other, _)) = drawn.next() {
        let cause = format!(
            "they may be in the layer `{name}` or in `{}`",
            clip(&other.name)
        );
        return Err((other.offset, cause));
    }
    if kinds.len() > 2 {
        return Err((
            layer.offset,
            format!("the layer `{name}` has more than two kinds of tile"),
        ));
    }
    let (rows, cols) = (map.size.rows(), map.size.cols());
    let edge = Vec::from_iter(
        Area {
            rows: 0..rows,
            cols: 0..cols,
        }
        .outline()
        .map(|spot| layer.tiles[spot.row() * cols + spot.col()]),
    );
    let lines_the_edge = |kind: &u32| {
        !map.meanings.contains_key(kind)
            && edge.iter().filter(|&tile| tile == kind).count() * 4 >= edge.len() * 3
    };
    match kinds.into_iter().find(lines_the_edge) {
        Some(wall) => Ok((layer, wall)),
        None => Err((
            layer.offset,
            format!("no wall lines the edge of the layer `{name}`"),
        )),
    }
}

/// Up to three of a layer's different tiles, other than an entry's and an exit's.
fn first_kinds(map: &Map, layer: &Layer) -> Vec<u32> {
    let mut kinds = Vec::new();
    for tile in &layer.tiles {
        let is_end = || matches!(map.meanings.get(tile), Some(Tile::Entry | Tile::Exit));
        if kinds.len() < 3 && !kinds.contains(tile) && !is_end() {
            kinds.push(*tile);
        }
    }
    kinds
}
