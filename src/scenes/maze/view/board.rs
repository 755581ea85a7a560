//! Draws the board: tiles, overlays, the entry and exit, and whatever is moving over them.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use rules::maze::{Area, Direction, Maze, Shade, Spot, Tile, Trace};

use super::board_view::{BoardView, visible};
use super::canvas::Subject;
use super::colours::{Colours, ink_on};
use crate::scenes::maze::state::{
    Activity, Gesture, Inspection, Mode, OpenMaze, Pen, Tool, Walker,
};
use crate::ui::grid_view::Grid;
use crate::ui::theme::{self, palette};

/// Tiles of at least this many points get lines, shadows and letters of their own.
const CLOSE: f32 = 7.0;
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
    colours: Colours,
    hovered: bool,
) {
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
    let subject = Subject {
        maze,
        shading,
        palette: &colours.palette(grid.cell < CLOSE),
    };

    view.canvas.draw(painter, subject, grid.origin, grid.cell);
    let frame = Stroke::new(1.0, palette(ui.ctx()).outline);
    ui.painter()
        .rect_stroke(grid.visible_rect(), 0, frame, StrokeKind::Outside);
    let endpoints = if grid.cell >= CLOSE {
        if is_editable && grid.cell >= GRID_LINES_FROM {
            grid_lines(painter, grid);
        }
        details(painter, grid, subject, colours)
    } else {
        // Too many tiles show to look at each, but the checklist knows where these are.
        let items = inspection
            .survey
            .iter()
            .flat_map(|survey| &survey.checklist.items[..2]);
        items.flat_map(|item| item.places.clone()).collect()
    };
    match &mode.activity {
        Activity::Watching(playback) => latest_steps(painter, grid, &playback.trace, colours),
        Activity::Walking(walker) => trail(painter, grid, walker, colours),
        _ => {}
    }
    for spot in endpoints
        .into_iter()
        .filter(|&spot| visible(grid).contains(spot))
    {
        let rect = tile_rect(grid, spot);
        let size = rect.size().max(Vec2::splat(SMALLEST_BADGE));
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
        walker_mark(painter, grid, walker, colours);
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
        pen_marks(painter, grid, pen, colours, hovered);
    }
    view.highlight = view
        .highlight
        .filter(|&(spot, since)| highlight(ui, grid, spot, since));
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
fn details(painter: &Painter, grid: &Grid, subject: Subject, colours: Colours) -> Vec<Spot> {
    let Subject { maze, shading, .. } = subject;
    let shade_at = |spot| shading.map_or(Shade::NONE, |shading| shading.get(spot));
    let whole_pixels =
        |share: f32| (grid.cell * share * grid.pixels_per_point).round() / grid.pixels_per_point;
    let (shadow, inset) = (whole_pixels(0.14), whole_pixels(0.33));
    let (mut under, mut over, mut endpoints) = (Mesh::default(), Mesh::default(), Vec::new());
    for spot in visible(grid).spots().filter(|&spot| maze.is_open(spot)) {
        let (rect, shade) = (tile_rect(grid, spot), shade_at(spot));
        if maze.get(spot) != Tile::Path {
            endpoints.push(spot);
        }
        if spot.row() > 0 && !maze.is_open(spot.toward(Direction::Up)) && shade != Shade::UNSEEN {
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
fn latest_steps(painter: &Painter, grid: &Grid, trace: &Trace, colours: Colours) {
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
            painter.rect_filled(tile_rect(grid, spot), 0, glow);
        }
    }
}

/// The way back to the entry; at the end, also the shortest way where that was another.
fn trail(painter: &Painter, grid: &Grid, walker: &Walker, colours: Colours) {
    let (mut mesh, in_view) = (Mesh::default(), visible(grid));
    let colour = colours.of(Tile::Path).lerp_to_gamma(colours.route(), 0.55);
    for pair in walker
        .walk
        .trail()
        .windows(2)
        .filter(|pair| pair.iter().any(|&spot| in_view.contains(spot)))
    {
        let both = tile_rect(grid, pair[0]).union(tile_rect(grid, pair[1]));
        mesh.add_colored_rect(both.shrink((grid.cell * 0.38).floor()), colour);
    }
    painter.add(mesh);
    if walker.walk.is_finished() && walker.walk.trail() != walker.walk.shortest() {
        for &spot in walker
            .walk
            .shortest()
            .iter()
            .filter(|&&spot| in_view.contains(spot))
        {
            painter.circle_filled(
                tile_rect(grid, spot).center(),
                grid.cell * 0.17,
                colours.of(Tile::Exit),
            );
        }
    }
}

fn walker_mark(painter: &Painter, grid: &Grid, walker: &Walker, colours: Colours) {
    let (centre, radius) = (
        grid.origin + walker.shown_at * grid.cell,
        (grid.cell * 0.4).max(5.0),
    );
    painter.circle_filled(centre, radius * 1.9, colours.route().gamma_multiply(0.22));
    painter.circle(
        centre,
        radius * 0.9,
        colours.route(),
        Stroke::new(radius * 0.28, Color32::WHITE),
    );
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
fn highlight(ui: &Ui, grid: &Grid, spot: Spot, since: f64) -> bool {
    let age = (ui.input(|input| input.time) - since) as f32 / HIGHLIGHT_SECONDS;
    let radius = grid.cell * 0.9 + 60.0 * (1.0 - 4.0 * age).max(0.0).powi(2);
    let strength = (4.0 - 4.0 * age).clamp(0.0, 1.0);
    for (width, colour) in [(6.0, Color32::BLACK), (3.5, theme::DARK.warning)] {
        let stroke = Stroke::new(width, colour.gamma_multiply(strength));
        ui.painter()
            .circle_stroke(tile_rect(grid, spot).center(), radius, stroke);
    }
    ui.ctx().request_repaint();
    age < 1.0
}
