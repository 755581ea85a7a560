//! A page to print and solve in pencil, and its answer sheet.

use glam::Vec2;

use super::figure::{Figure, ROUTE_INK};
use super::line_art::LineArt;
use crate::maze::board::Maze;
use crate::maze::flood::corners;
use crate::maze::place::{Area, Direction, Spot};
use crate::maze::shading::Colour;
use crate::pdf::{BLACK, Document, Orientation, Page, Rect, Stroke, TextStyle, WHITE};
use crate::text::count;

/// Beyond this many tiles, walls are drawn as one bitmap and not as shapes.
const MOST_DRAWN_TILES: usize = 300 * 300;
/// In points. A small maze gains nothing from tiles larger than a fingertip.
const LARGEST_TILE: f32 = 42.0;
const LARGEST_CELL: f32 = 60.0;
/// The S and the E stay readable, even where that covers a few tiles.
const SMALLEST_ENDPOINT: f32 = 9.0;
const DEEP_WALL: Colour = [232; 3];

pub fn write(figure: &Figure) -> Vec<u8> {
    let Figure { maze, title, .. } = *figure;
    let mut document = Document::new(title);
    let mut add_page = |subtitle: &str, route| {
        let size = maze.tiling().extent();
        let mut page = document.page(Orientation::for_shape(size.x, size.y));
        let area = page.heading(title, subtitle);
        draw(&mut page, area, maze, route);
    };
    let has_doors = (figure.endpoints()).all(|(spot, ..)| maze.gaps_of(spot).next().is_some());
    let (task, unit) = match (maze.has_thin_walls(), has_doors) {
        (true, true) => ("from one arrow to the other", " from cell to cell"),
        (true, false) => (
            "from the green mark to the orange one",
            " from cell to cell",
        ),
        (false, _) => ("from S to E", ""),
    };
    add_page(&format!("Find the way {task}."), None);
    if let Some(route) = figure.solution {
        let steps = count(route.len() - 1, "step");
        add_page(
            &format!("The shortest way takes {steps}{unit}."),
            Some(route),
        );
    }
    document.finish()
}

/// As large as fits, against the top of `area`.
pub fn draw(page: &mut Page, area: Rect, maze: &Maze, solution: Option<&[Spot]>) {
    if !maze.has_thin_walls() {
        return draw_blocks(
            page,
            area,
            &Figure {
                maze,
                title: "",
                solution,
                tile_size: None,
            },
        );
    }
    let art = LineArt::of(maze, solution);
    let cell = (area.fit(art.size.x, art.size.y).width / art.size.x).min(LARGEST_CELL);
    let left = area.x + (area.width - cell * art.size.x) / 2.0;
    // A hundredth of a point is finer than any printer, and more digits only swell the file.
    let rounded = |points: f32| (points * 100.0).round() / 100.0;
    let place = |point: &Vec2| {
        (
            rounded(left + point.x * cell),
            rounded(area.y + point.y * cell),
        )
    };
    for layer in &art.layers {
        let lines = layer.lines().map(|line| line.iter().map(place));
        page.polylines(lines, Stroke::round(layer.width * cell, layer.ink));
    }
}

fn draw_blocks(page: &mut Page, area: Rect, figure: &Figure) {
    let Figure {
        maze,
        solution: route,
        ..
    } = *figure;
    let (width, height) = (maze.cols() as f32, maze.rows() as f32);
    let room = area.fit(width, height);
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
        let walls = (figure.wall_runs()).map(|(start, length)| {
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
    for (spot, letter, ink) in figure.endpoints() {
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
