//! Draws the board: tiles, overlays, the entry and exit, and whatever is moving over them.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use rules::maze::{Area, Direction, Maze, Point, Preferences, Shade, Spot, Tile, Trace};

use super::board_view::{BoardView, visible};
use super::canvas::Subject;
use super::colours::{Colours, ink_on};
use super::placement::Placement;
use super::{cells, walker};
use crate::scenes::maze::state::{Activity, Gesture, Inspection, Mode, OpenMaze, Pen, Tool};
use crate::ui::grid_view::Grid;
use crate::ui::theme::{self, palette};

/// Tiles of at least this many points get lines, shadows and letters of their own.
const CLOSE: f32 = 7.0;
/// Tiles of fewer points leave no room for thin walls.
const SMALLEST_ON_LATTICE: f32 = 3.5;
const GRID_LINES_FROM: f32 = 11.0;
/// However far away, the S and the E are drawn at least this large.
const SMALLEST_BADGE: f32 = 15.0;
const HIGHLIGHT_SECONDS: f32 = 1.6;

fn rect_of(grid: &Grid, area: &Area) -> Rect {
    grid.rect_of(area.rows.clone(), area.cols.clone())
}

fn tile_rect(grid: &Grid, spot: Spot) -> Rect {
    grid.cell_rect(spot.row(), spot.col())
}

/// `hovered` says whether the pointer is over a tile.
pub fn draw(
    ui: &Ui,
    view: &mut BoardView,
    open: &OpenMaze,
    mode: &Mode,
    inspection: &Inspection,
    preferences: &Preferences,
    hovered: bool,
) {
    let (place, colours) = (&view.placement(), Colours(preferences.colours));
    let (grid, pen, is_editable) = (&view.grid(), &open.pen, mode.is_editable());
    let painter = &ui.painter_at(grid.viewport);
    let over = &ui.painter_at(grid.viewport.expand(SMALLEST_BADGE / 2.0));
    let (maze, shading): (&Maze, _) = match &mode.activity {
        Activity::Watching(playback) => (playback.trace.maze(), Some(playback.trace.shading())),
        Activity::Walking(walker) => (walker.walk.maze(), walker.walk.shading()),
        _ => (
            open.maze(),
            inspection.shading_for(open.maze()).filter(|_| is_editable),
        ),
    };
    // For a frame after another maze is opened, a walk or a playback is still of the last one.
    if maze.tiling() != place.tiling {
        return;
    }
    let subject = Subject {
        maze,
        shading,
        palette: &colours.palette(grid.cell < CLOSE),
    };

    let is_thin = maze.has_thin_walls();
    let is_on_lattice = inspection
        .survey
        .as_ref()
        .is_some_and(|survey| survey.is_on_lattice);
    let shows_lattice =
        preferences.thin_walls && is_on_lattice && !is_thin && grid.cell >= SMALLEST_ON_LATTICE;
    if shows_lattice {
        cells::draw_lattice(painter, place, subject, colours);
    } else if !is_thin || grid.cell < CLOSE {
        view.canvas
            .draw(painter, subject, place.position(Point::ZERO), grid.cell);
    }
    let has_blocks = !is_thin && !shows_lattice;
    if has_blocks {
        let frame = Stroke::new(1.0, palette(ui.ctx()).outline);
        ui.painter()
            .rect_stroke(grid.visible_rect(), 0, frame, StrokeKind::Outside);
    }
    let endpoints = if is_thin && grid.cell >= CLOSE {
        cells::draw(painter, place, subject, colours, is_editable)
    } else if grid.cell >= CLOSE || shows_lattice {
        if has_blocks && is_editable && grid.cell >= GRID_LINES_FROM {
            grid_lines(painter, grid);
        }
        details(painter, grid, subject, colours, has_blocks)
    } else {
        // Too many tiles show to look at each, but the checklist knows where these are.
        let items = inspection
            .survey
            .iter()
            .flat_map(|survey| &survey.checklist.items[..2]);
        items.flat_map(|item| item.places.clone()).collect()
    };
    match &mode.activity {
        Activity::Watching(playback) => latest_steps(painter, place, &playback.trace, colours),
        Activity::Walking(walker) => walker::trail(painter, place, walker, colours),
        _ => {}
    }
    for spot in endpoints.into_iter().filter(|&spot| place.shows(spot)) {
        let rect = place.square(spot);
        let size =
            (rect.size() * if is_thin { 0.58 } else { 1.0 }).max(Vec2::splat(SMALLEST_BADGE));
        if let endpoint @ (Tile::Entry | Tile::Exit) = maze.get(spot) {
            badge(
                over,
                Rect::from_center_size(rect.center(), size),
                endpoint,
                colours,
            );
        }
    }
    if let Activity::Walking(walker) = &mode.activity {
        walker::figures(painter, place, walker, colours);
    }

    if pen.floating.is_none() {
        view.piece = None;
    }
    if is_editable {
        if let Some(floating) = &pen.floating {
            let rect = rect_of(grid, &floating.area(pen.cursor, maze));
            let piece = Subject {
                maze: &floating.piece,
                shading: None,
                ..subject
            };
            view.canvas_for_piece(&floating.piece).draw(
                &ui.painter_at(grid.visible_rect()),
                piece,
                rect.min,
                grid.cell,
            );
            marquee(painter, rect);
        }
        match is_thin {
            true => cell_cursor(painter, place, pen, hovered),
            false => pen_marks(painter, grid, pen, colours, hovered),
        }
    }
    view.highlight = view
        .highlight
        .filter(|&(spot, since)| highlight(ui, place, spot, since));
}

/// A tile with its letter, on the board or as a sample.
pub fn badge(painter: &Painter, rect: Rect, tile: Tile, colours: Colours) {
    painter.rect_filled(rect, (rect.width() * 0.14).min(4.0), colours.of(tile));
    if matches!(tile, Tile::Entry | Tile::Exit) {
        // In steps, so that zooming does not fill the font atlas with every size.
        let size = 1.15_f32.powf((rect.height() * 0.8).max(1.0).log(1.15).floor());
        let ink = ink_on(colours.of(tile));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            tile.symbol(),
            theme::semibold(size),
            ink,
        );
    }
}

fn grid_lines(painter: &Painter, grid: &Grid) {
    let (rect, pixel) = (grid.visible_rect(), grid.pixels_per_point.recip());
    let (mut mesh, colour) = (
        Mesh::default(),
        Color32::from_rgba_premultiplied(54, 62, 96, 70),
    );
    for x in grid.visible_cols().skip(1).map(|col| grid.x(col)) {
        mesh.add_colored_rect(Rect::from_x_y_ranges(x..=x + pixel, rect.y_range()), colour);
    }
    for y in grid.visible_rows().skip(1).map(|row| grid.y(row)) {
        mesh.add_colored_rect(Rect::from_x_y_ranges(rect.x_range(), y..=y + pixel), colour);
    }
    painter.add(mesh);
}

/// Shadows under walls, the route's line and dots on unreachable tiles. Returns the endpoints in view.
fn details(
    painter: &Painter,
    grid: &Grid,
    subject: Subject,
    colours: Colours,
    has_blocks: bool,
) -> Vec<Spot> {
    let (maze, shade_at) = (subject.maze, |spot| subject.shade(spot));
    let whole_pixels =
        |share: f32| (grid.cell * share * grid.pixels_per_point).round() / grid.pixels_per_point;
    let (shadow, inset) = (whole_pixels(0.14), whole_pixels(0.33));
    let (mut under, mut over, mut endpoints) = (Mesh::default(), Mesh::default(), Vec::new());
    for spot in visible(grid).spots().filter(|&spot| maze.is_open(spot)) {
        let (rect, shade) = (tile_rect(grid, spot), shade_at(spot));
        if maze.get(spot) != Tile::Path {
            endpoints.push(spot);
        }
        if has_blocks
            && spot.row() > 0
            && !maze.is_open(spot.toward(Direction::Up))
            && shade != Shade::UNSEEN
        {
            under.add_colored_rect(
                rect.with_max_y(rect.top() + shadow),
                Color32::from_black_alpha(48),
            );
        }
        if shade == Shade::UNREACHABLE {
            over.add_colored_rect(rect.shrink(whole_pixels(0.4)), colours.of(Tile::Wall));
        }
        let onward = [Direction::Right, Direction::Down].map(|way| spot.toward(way));
        for next in onward.into_iter().filter(|_| shade.is_on_route()) {
            if shade_at(next).is_on_route() && maze.is_open(next) {
                over.add_colored_rect(
                    rect.union(tile_rect(grid, next)).shrink(inset),
                    colours.route(),
                );
            }
        }
    }
    painter.extend([under.into(), over.into()]);
    endpoints
}

/// Lights the latest steps, so that the eye can follow the work.
fn latest_steps(painter: &Painter, place: &Placement, trace: &Trace, colours: Colours) {
    const TAIL: usize = 12;
    let recent: Vec<_> = trace
        .recent()
        .take(if trace.is_over() { 0 } else { TAIL })
        .collect();
    for (age, spot) in recent.into_iter().enumerate().rev() {
        let shade = trace.shading().get(spot);
        if shade != Shade::PENDING && !shade.is_on_route() {
            let usual = colours.shaded(trace.maze().get(spot), shade);
            let glow = usual.lerp_to_gamma(colours.route(), 0.8_f32.powi(age as i32));
            match trace.maze().has_thin_walls() {
                true => painter.circle_filled(place.centre(spot), place.grid.cell * 0.3, glow),
                false => painter.rect_filled(place.square(spot), 0, glow),
            };
        }
    }
}

/// The shape being dragged out, the selection and the cursor.
fn pen_marks(painter: &Painter, grid: &Grid, pen: &Pen, colours: Colours, hovered: bool) {
    if let Some(Gesture { start, tile, .. }) = pen.gesture.filter(|_| pen.floating.is_none()) {
        let rect = rect_of(grid, &Area::between(start, pen.cursor));
        let colour = colours.of(tile).lerp_to_gamma(colours.route(), 0.25);
        let stroke = Stroke::new(grid.cell.max(1.0), colour);
        match pen.tool {
            Tool::Line => {
                let mut mesh = Mesh::default();
                for spot in start.line_to(pen.cursor) {
                    let corner = tile_rect(grid, spot);
                    mesh.add_colored_rect(
                        corner.union(Rect::from_min_size(corner.min, vec2(1.0, 1.0))),
                        colour,
                    );
                }
                painter.add(mesh);
            }
            Tool::Rectangle => _ = painter.rect_stroke(rect, 0, stroke, StrokeKind::Inside),
            Tool::Block => _ = painter.rect_filled(rect, 0, colour),
            _ => {}
        }
    }
    if let Some(selection) = &pen.selection {
        painter.rect_filled(
            rect_of(grid, selection),
            0,
            colours.route().gamma_multiply(0.18),
        );
        marquee(painter, rect_of(grid, selection));
    }
    if pen.floating.is_none() && (pen.keyed || hovered && grid.cell >= CLOSE) {
        let rect = tile_rect(grid, pen.cursor).expand((CLOSE - grid.cell).max(0.0) / 2.0);
        let width = if pen.keyed { 3.0 } else { 1.5 };
        painter.rect_stroke(
            rect,
            2,
            Stroke::new(width + 1.5, Color32::BLACK),
            StrokeKind::Middle,
        );
        painter.rect_stroke(
            rect,
            2,
            Stroke::new(width, theme::DARK.warning),
            StrokeKind::Middle,
        );
    }
}

/// The thin wall that a click would change, or else the cell.
fn cell_cursor(painter: &Painter, place: &Placement, pen: &Pen, hovered: bool) {
    let (tiling, spot, cell) = (place.tiling, pen.cursor, place.grid.cell);
    if !tiling.holds(spot) || !(pen.keyed || hovered && cell >= CLOSE) {
        return;
    }
    let aimed = pen.side.filter(|&side| {
        !pen.keyed && pen.tool == Tool::Cycle && tiling.sides(spot).any(|it| it == side)
    });
    let width = if aimed.is_some() {
        (cell * 0.16).max(3.0)
    } else {
        2.5
    };
    let mut shapes = Vec::new();
    for stroke in [
        Stroke::new(width + 1.5, Color32::BLACK),
        Stroke::new(width, theme::DARK.warning),
    ] {
        for side in tiling
            .sides(spot)
            .filter(|&side| aimed.is_none_or(|aimed| aimed == side))
        {
            cells::wall(&mut shapes, place, spot, side, stroke);
        }
    }
    painter.extend(shapes);
}

/// Black and white dashes, which show on any tile.
fn marquee(painter: &Painter, rect: Rect) {
    // The dashes of a long side out of view would be work for nothing.
    let rect = rect.intersect(painter.clip_rect().expand(4.0)).shrink(0.75);
    if rect.is_positive() {
        let corners: [Pos2; 5] = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        painter.rect_stroke(
            rect,
            0,
            Stroke::new(1.5, Color32::BLACK),
            StrokeKind::Middle,
        );
        painter.extend(egui::Shape::dashed_line(
            &corners,
            Stroke::new(1.5, Color32::WHITE),
            5.0,
            5.0,
        ));
    }
}

/// A ring that closes on a tile and fades. Returns whether it still shows.
fn highlight(ui: &Ui, place: &Placement, spot: Spot, since: f64) -> bool {
    let age = (ui.input(|input| input.time) - since) as f32 / HIGHLIGHT_SECONDS;
    let radius = place.grid.cell * 0.9 + 60.0 * (1.0 - 4.0 * age).max(0.0).powi(2);
    let strength = (4.0 - 4.0 * age).clamp(0.0, 1.0);
    for (width, colour) in [(6.0, Color32::BLACK), (3.5, theme::DARK.warning)] {
        let stroke = Stroke::new(width, colour.gamma_multiply(strength));
        ui.painter()
            .circle_stroke(place.centre(spot), radius, stroke);
    }
    ui.ctx().request_repaint();
    age < 1.0
}
