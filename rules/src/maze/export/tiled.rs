//! Tiles for game engines: maps for the Tiled editor, in XML and in JSON, and plain CSV.

use serde_json::json;

use super::svg::escape;
use super::tile_set::SIDE;
pub use super::tile_set::tile_set;
use crate::maze::board::{Maze, Tile};

/// The name by which a map looks for the picture of [`tile_set`], in its own folder.
pub const TILE_SET: &str = "pentacade-tiles.png";
/// Of the map format.
const VERSION: &str = "1.10";
const TILES: usize = Tile::ALL.len();

pub fn tmx(maze: &Maze, title: &str) -> String {
    let (rows, cols, ends) = (maze.rows(), maze.cols(), ends(maze));
    let title = escape(title);
    let classes = String::from_iter(
        Tile::ALL.map(|tile| format!("  <tile id=\"{}\" type=\"{}\"/>\n", tile as u8, tile.name())),
    );
    let objects = String::from_iter((1..).zip(&ends).map(|(id, (name, x, y))| {
        format!("  <object id=\"{id}\" name=\"{name}\" type=\"{name}\" x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\"/>\n")
    }));
    let (next_object, width, data) = (ends.len() + 1, TILES * SIDE, numbers(maze));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="{VERSION}" orientation="orthogonal" renderorder="right-down" width="{cols}" height="{rows}" tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" nextlayerid="3" nextobjectid="{next_object}">
 <properties>
  <property name="title" value="{title}"/>
 </properties>
 <tileset firstgid="1" name="maze" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{TILES}" columns="{TILES}">
  <image source="{TILE_SET}" width="{width}" height="{SIDE}"/>
{classes} </tileset>
 <layer id="1" name="maze" width="{cols}" height="{rows}">
  <data encoding="csv">
{data}
</data>
 </layer>
 <objectgroup id="2" name="ends">
{objects} </objectgroup>
</map>
"#
    )
}

pub fn tmj(maze: &Maze, title: &str) -> String {
    let (rows, cols, ends) = (maze.rows(), maze.cols(), ends(maze));
    let properties = json!([{"name": "title", "type": "string", "value": title}]);
    let tile_set = json!({
        "firstgid": 1, "name": "maze", "tilewidth": SIDE, "tileheight": SIDE, "tilecount": TILES,
        "columns": TILES, "margin": 0, "spacing": 0,
        "image": TILE_SET, "imagewidth": TILES * SIDE, "imageheight": SIDE,
        "tiles": Tile::ALL.map(|tile| json!({"id": tile as u8, "type": tile.name()})),
    });
    let objects = Vec::from_iter((1..).zip(&ends).map(|(id, (name, x, y))| {
        json!({
            "id": id, "name": name, "type": name, "x": x, "y": y, "width": SIDE, "height": SIDE,
            "rotation": 0, "visible": true,
        })
    }));
    let object_layer = json!({
        "id": 2, "name": "ends", "type": "objectgroup", "draworder": "topdown",
        "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects,
    });
    // The tiles are written as text, a row to a line: as JSON values they would take 32 bytes each.
    let (next_object, data) = (ends.len() + 1, numbers(maze));
    format!(
        r#"{{"type":"map","version":"{VERSION}","orientation":"orthogonal","renderorder":"right-down","infinite":false,
"width":{cols},"height":{rows},"tilewidth":{SIDE},"tileheight":{SIDE},"nextlayerid":3,"nextobjectid":{next_object},
"properties":{properties},
"tilesets":[{tile_set}],
"layers":[
{{"id":1,"name":"maze","type":"tilelayer","x":0,"y":0,"width":{cols},"height":{rows},"opacity":1,"visible":true,"data":[
{data}
]}},
{object_layer}
]}}
"#
    )
}

/// A line of `0`, `1`, `S` and `E` for each row, with no header.
pub fn csv(maze: &Maze) -> String {
    listed(maze, Tile::symbol, "\n") + "\n"
}

/// A map counts tiles from 1, as 0 is no tile.
fn numbers(maze: &Maze) -> String {
    listed(maze, |tile| char::from(b'1' + tile as u8), ",\n")
}

fn listed(maze: &Maze, sign: impl Fn(Tile) -> char, between_rows: &str) -> String {
    let mut text = String::with_capacity(2 * maze.tiles().len() + maze.rows());
    for row in 0..maze.rows() {
        text += if row == 0 { "" } else { between_rows };
        text.extend(maze.row(row).iter().flat_map(|&tile| [sign(tile), ',']));
        text.pop();
    }
    text
}

/// The first entry and the first exit, each with its corner in pixels. Engines look for a spawn
/// point and a goal among a map's objects.
fn ends(maze: &Maze) -> Vec<(&'static str, usize, usize)> {
    let first = |end: Tile| {
        let spot = maze.spots_of(end).next()?;
        Some((end.name(), spot.col() * SIDE, spot.row() * SIDE))
    };
    [Tile::Entry, Tile::Exit]
        .into_iter()
        .filter_map(first)
        .collect()
}
