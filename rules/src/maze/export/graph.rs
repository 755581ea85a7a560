//! JSON for games: the cells, and the passages between them by index.

use crate::maze::board::{Maze, Tile};
use crate::maze::place::Spot;
use crate::maze::tiling::Grid;

/// `route` says which of several entries and exits to give.
pub fn json(maze: &Maze, route: Option<&[Spot]>) -> String {
    let tiling = maze.tiling();
    let slot = |spot: Spot| spot.row() * maze.cols() + spot.col();
    let mut indices = vec![0_u32; maze.tiles().len()];
    let mut text = String::from("{\n  \"cells\": [");
    for (index, spot) in (0..).zip(maze.cells()) {
        indices[slot(spot)] = index;
        let [x, y] = match maze.grid() {
            Grid::Tiles | Grid::Square => [spot.col() as f64, spot.row() as f64],
            _ => (tiling.centre(spot).as_dvec2() * 1000.0)
                .round()
                .to_array()
                .map(|it| it / 1000.0),
        };
        text += &format!("{}[{x}, {y}]", if index == 0 { "" } else { ", " });
    }
    text += "],\n  \"passages\": [";
    let mut separator = "";
    for spot in maze.cells() {
        for (_, next) in maze.ways_from(spot).filter(|&(_, next)| next > spot) {
            text += &format!(
                "{separator}[{}, {}]",
                indices[slot(spot)],
                indices[slot(next)]
            );
            separator = ", ";
        }
    }
    let [start, end] = match route {
        Some(route) => [route.first().copied(), route.last().copied()],
        None => [Tile::Entry, Tile::Exit].map(|kind| maze.spots_of(kind).next()),
    }
    .map(|spot| spot.map_or("null".to_owned(), |spot| indices[slot(spot)].to_string()));
    text + &format!("],\n  \"start\": {start},\n  \"end\": {end}\n}}\n")
}
