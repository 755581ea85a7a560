//! Draws thin walls close up: the cells of any grid, or tiles that lie on a lattice.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use rules::maze::{Area, Direction, Grid, Maze, Shade, Side, Spot, Tile};

use super::canvas::Subject;
use super::colours::Colours;
use super::placement::Placement;

/// Of a cell's width.
const WALL_SHARE: f32 = 0.13;
/// A rim of floor, this many walls wide, makes the outer wall and its doors show on any ground.
const RIM: f32 = 2.6;
/// From this many points a cell, the editor shows where a wall could stand.
const GUIDES_FROM: f32 = 16.0;

/// Returns the entries and exits in view.
pub fn draw(
    painter: &Painter,
    place: &Placement,
    subject: Subject,
    colours: Colours,
    is_editable: bool,
) -> Vec<Spot> {
    let (maze, tiling, cell) = (subject.maze, place.tiling, place.grid.cell);
    let width = wall_width(place, cell);
    let (mut floor, mut under, mut walls, mut endpoints) =
        (Mesh::default(), Vec::new(), Vec::new(), Vec::new());
    let mut rim = Vec::new();
    for spot in place.visible_cells().filter(|&spot| maze.is_open(spot)) {
        let shade = subject.shade(spot);
        fill(
            &mut floor,
            place,
            spot,
            colours.shaded(Tile::Path, shade.without_route()),
        );
        endpoints.extend(maze.get(spot).is_endpoint().then_some(spot));
        for side in maze.outer_sides(spot) {
            let colour = colours.shaded(Tile::Path, least_fog([shade]));
            wall(
                &mut rim,
                place,
                spot,
                side,
                Stroke::new(width * RIM, colour),
            );
        }
        for side in maze.walls_of(spot) {
            let beyond = Some(tiling.beyond(spot, side)).filter(|&beyond| maze.is_open(beyond));
            let fog = least_fog([shade, beyond.map_or(shade, |beyond| subject.shade(beyond))]);
            if fog != Shade::UNSEEN {
                wall(
                    &mut walls,
                    place,
                    spot,
                    side,
                    Stroke::new(width, colours.shaded(Tile::Wall, fog)),
                );
            }
        }
        if is_editable && cell >= GUIDES_FROM {
            let guide = Stroke::new(1.0, colours.of(Tile::Wall).gamma_multiply(0.1));
            for (side, _) in maze.ways_from(spot).filter(|&(_, next)| next > spot) {
                wall(&mut under, place, spot, side, guide);
            }
        }
        if shade == Shade::UNREACHABLE {
            under.push(Shape::circle_filled(
                place.centre(spot),
                cell * 0.08,
                colours.of(Tile::Wall),
            ));
        }
        if shade.is_on_route() {
            under.extend(route_through(
                place,
                subject,
                spot,
                Stroke::new(cell * 0.26, colours.route()),
            ));
        }
    }
    painter.extend(rim);
    painter.add(floor);
    painter.extend(under);
    painter.extend(walls);
    endpoints
}

/// Each tile at an odd row and column is a cell, twice as wide, and those between are its walls.
pub fn draw_lattice(painter: &Painter, place: &Placement, subject: Subject, colours: Colours) {
    let (maze, grid) = (subject.maze, &place.grid);
    let reach = Vec2::splat(wall_width(place, 2.0 * grid.cell) / 2.0);
    let snapped = |spot| place.centre(spot).round_to_pixels(grid.pixels_per_point);
    let [mut rim, mut floor, mut walls] = [(); 3].map(|()| Mesh::default());
    let is_cell = |spot: &Spot| spot.row() & spot.col() & 1 == 1 && is_lattice_cell(maze, *spot);
    for spot in place.visible_cells().filter(is_cell) {
        let corner = |way: Direction, turns| snapped(spot.toward(way).toward(way.turned(turns)));
        let (shade, whole) = (
            subject.shade(spot),
            Rect::from_two_pos(corner(Direction::Up, 3), corner(Direction::Down, 3)),
        );
        rim.add_colored_rect(
            whole.expand2(reach * RIM),
            colours.shaded(Tile::Path, least_fog([shade])),
        );
        floor.add_colored_rect(whole, colours.shaded(Tile::Path, shade.without_route()));
        for way in Direction::ALL
            .into_iter()
            .filter(|&way| !maze.is_open(spot.toward(way)))
        {
            let fog = least_fog([subject.shade(spot.toward(way))]);
            let bar = Rect::from_two_pos(corner(way, 1), corner(way, 3)).expand2(reach);
            walls.add_colored_rect(
                bar.round_to_pixels(grid.pixels_per_point),
                colours.shaded(Tile::Wall, fog),
            );
        }
    }
    painter.extend([rim, floor, walls].map(Shape::from));
}

/// The last row or column of an even size is part of the wall.
fn is_lattice_cell(maze: &Maze, spot: Spot) -> bool {
    let inside = Area {
        rows: 0..maze.rows() - 1,
        cols: 0..maze.cols() - 1,
    };
    inside.contains(spot) && maze.is_open(spot)
}

fn fill(mesh: &mut Mesh, place: &Placement, spot: Spot, colour: Color32) {
    let centre = mesh.vertices.len() as u32;
    mesh.colored_vertex(place.centre(spot), colour);
    (place.tiling.outline(spot))
        .for_each(|corner| mesh.colored_vertex(place.position(corner), colour));
    let corners = mesh.vertices.len() as u32 - centre - 1;
    for corner in 0..corners {
        mesh.add_triangle(
            centre,
            centre + 1 + corner,
            centre + 1 + (corner + 1) % corners,
        );
    }
}

pub fn wall(shapes: &mut Vec<Shape>, place: &Placement, spot: Spot, side: Side, stroke: Stroke) {
    let points: Vec<Pos2> = (place.tiling.side_line(spot, side))
        .map(|point| place.position(point))
        .collect();
    let ends = [points[0], points[points.len() - 1]];
    if place.tiling.grid() == Grid::Square {
        let bar = Rect::from_two_pos(ends[0], ends[1]).expand(stroke.width / 2.0);
        return shapes.push(Shape::rect_filled(bar, stroke.width / 2.0, stroke.color));
    }
    // Where wide walls meet at an angle, a notch would show.
    let joints = ends.into_iter().filter(|_| stroke.width > 2.0);
    shapes.extend(joints.map(|end| Shape::circle_filled(end, stroke.width / 2.0, stroke.color)));
    shapes.push(Shape::line(points, stroke));
}

/// In whole pixels, so that all look alike.
fn wall_width(place: &Placement, cell: f32) -> f32 {
    let pixels = place.grid.pixels_per_point;
    (cell * WALL_SHARE * pixels).round().max(1.0) / pixels
}

/// A wall shows as well as the best lit place beside it does.
fn least_fog<const COUNT: usize>(beside: [Shade; COUNT]) -> Shade {
    match beside
        .iter()
        .all(|&shade| matches!(shade, Shade::UNSEEN | Shade::REMEMBERED))
    {
        true if beside.contains(&Shade::REMEMBERED) => Shade::REMEMBERED,
        true => Shade::UNSEEN,
        false => Shade::NONE,
    }
}

/// One cell's part of the route.
fn route_through(place: &Placement, subject: Subject, spot: Spot, stroke: Stroke) -> Vec<Shape> {
    let tiling = place.tiling;
    let ways = subject
        .maze
        .ways_from(spot)
        .filter(|&(_, next)| subject.shade(next).is_on_route());
    let doors = Vec::from_iter(ways.map(|(side, _)| tiling.middle_of(spot, side)));
    let line = |from, to| {
        Shape::line(
            tiling
                .curve(&[spot], from, to)
                .map(|point| place.position(point))
                .collect(),
            stroke,
        )
    };
    let joints = doors
        .iter()
        .map(|&door| Shape::circle_filled(place.position(door), stroke.width / 2.0, stroke.color));
    match doors[..] {
        [from, to] => joints.chain([line(from, to)]).collect(),
        _ => joints
            .chain(doors.iter().map(|&door| line(door, tiling.centre(spot))))
            .collect(),
    }
}
