//! A page to print and solve in pencil, and its answer sheet.

use super::figure::{Export, ROUTE_INK};
use crate::maze::board::Maze;
use crate::maze::flood::corners;
use crate::maze::place::{Area, Direction, Spot};
use crate::maze::shading::Colour;
use crate::pdf::{BLACK, Document, Orientation, Rect, Stroke, TextStyle, WHITE};
use crate::text::thousands;

/// Beyond this many tiles, walls are drawn as one bitmap and not as shapes.
const MOST_DRAWN_TILES: usize = 300 * 300;
/// In points. A small maze gains nothing from tiles larger than a fingertip.
const LARGEST_TILE: f32 = 42.0;
/// The S and the E stay readable, even where that covers a few tiles.
const SMALLEST_ENDPOINT: f32 = 9.0;
const DEEP_WALL: Colour = [232; 3];

pub fn write(export: &Export) -> Vec<u8> {
    let mut document = Document::new(export.title);
    draw(&mut document, export, "Find the way from S to E.", None);
    if let Some(route) = export.solution {
        let steps = thousands(route.len().saturating_sub(1) as u64);
        let subtitle = format!("The shortest way takes {steps} steps.");
        draw(&mut document, export, &subtitle, Some(route));
    }
    document.finish()
}

fn draw(document: &mut Document, export: &Export, subtitle: &str, route: Option<&[Spot]>) {
    let maze = export.maze;
    let (width, height) = (maze.cols() as f32, maze.rows() as f32);
    let mut page = document.page(Orientation::for_shape(width, height));
    let room = page.heading(export.title, subtitle).fit(width, height);
    let tile = (room.width / width).min(LARGEST_TILE);
    let left = room.x + (room.width - tile * width) / 2.0;
    let corner = |spot: Spot| {
        (
            left + spot.col() as f32 * tile,
            room.y + spot.row() as f32 * tile,
        )
    };
    let centre = |spot| (corner(spot).0 + tile / 2.0, corner(spot).1 + tile / 2.0);

    if maze.tiles().len() <= MOST_DRAWN_TILES {
        let walls = (export.wall_runs()).map(|(start, length)| {
            Rect::new(corner(start).0, corner(start).1, length as f32 * tile, tile)
        });
        page.fill_all(walls, BLACK);
        let deep = deep_walls(maze).map(corner);
        page.fill_all(deep.map(|(x, y)| Rect::new(x, y, tile, tile)), DEEP_WALL);
    } else {
        let board = Rect::new(left, room.y, tile * width, tile * height);
        page.bitmap(board, (maze.cols(), maze.rows()), BLACK, |col, row| {
            !maze.is_open(Spot::new(row, col))
        });
    }
    if let Some(route) = route {
        let stroke = Stroke::round((tile * 0.4).max(0.3), ROUTE_INK);
        page.polyline(corners(route).map(centre), stroke);
    }
    let side = tile.max(SMALLEST_ENDPOINT);
    for (spot, letter, ink) in export.endpoints() {
        let (x, y) = centre(spot);
        let badge = Rect::new(x - side / 2.0, y - side / 2.0, side, side);
        page.fill(badge, ink);
        let style = TextStyle::new(side * 0.75).bold().centred().colour(WHITE);
        page.text_in(badge, &letter.to_string(), style);
    }
}

/// Wide areas of wall, as around a shape, which would only soak the page in ink. A wall that is
/// merely thick, as an even size leaves, has no two by two tiles that are all clear of a path.
fn deep_walls(maze: &Maze) -> impl Iterator<Item = Spot> {
    let is_deep = |spot| {
        let mut around = Area::around(spot, 1).spots();
        maze.area().contains(spot) && around.all(|near| !maze.is_open(near))
    };
    maze.area().spots().filter(move |&spot| {
        let diagonals = Direction::ALL.map(|way| spot.toward(way).toward(way.turned(1)));
        let is_deep_square =
            |corner| is_deep(corner) && Area::between(spot, corner).spots().all(is_deep);
        is_deep(spot) && diagonals.into_iter().any(is_deep_square)
    })
}
