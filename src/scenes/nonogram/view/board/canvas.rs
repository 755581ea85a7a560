//! Painting a grid: its cells, marks, lines and highlights.

use std::ops::Range;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use rules::nonogram::{self, Cell, EMPTY, Grid, Ink, Line, Mark, contrasting, ink_symbol};
use rules::pdf::Colour;

use crate::ui::theme::{self, Palette, palette};

/// Below this many points a cell has no room for a shape, only for a colour.
const SMALLEST_SHAPE: f32 = 7.0;
/// Smaller cells are sampled, so that a frame costs the same however large the grid is.
const SMALLEST_SAMPLE: f32 = 2.5;

/// A grid's place on the screen.
#[derive(Clone)]
pub struct Canvas {
    pub(super) painter: Painter,
    pub palette: &'static Palette,
    /// A colour puzzle has its own paper and inks. A plain one takes the theme's.
    pub(super) inks: Option<nonogram::Palette>,
    pub has_symbols: bool,
    /// The whole grid, which may reach far outside the window.
    pub grid: Rect,
    /// The part of it that shows.
    pub shown: Rect,
    pub(super) cell: f32,
    pub(super) size: (usize, usize),
    /// The width of the row clues and the height of the column clues.
    pub(super) bands: Vec2,
    /// The room for one number in each of those.
    pub(super) number: Vec2,
}

impl Canvas {
    /// A grid of `size` rows and columns that shows whole.
    pub fn whole(painter: &Painter, origin: Pos2, cell: f32, size: (usize, usize)) -> Self {
        let grid = Rect::from_min_size(origin, vec2(size.1 as f32, size.0 as f32) * cell);
        let palette = palette(painter.ctx());
        Self {
            painter: painter.clone(),
            palette,
            inks: None,
            has_symbols: false,
            grid,
            shown: grid,
            cell,
            size,
            bands: Vec2::ZERO,
            number: Vec2::ZERO,
        }
    }

    /// As large as fits in `room`, in whole pixels where it can be.
    pub fn fitted<Value: Copy>(painter: &Painter, room: Rect, picture: &Grid<Value>) -> Self {
        let cells = vec2(picture.width() as f32, picture.height() as f32);
        let pixels = (room.size() / cells).min_elem().max(0.001) * painter.pixels_per_point();
        let cell = if pixels > 2.0 { pixels.floor() } else { pixels } / painter.pixels_per_point();
        Self::whole(
            painter,
            (room.center() - cells * cell / 2.0).round(),
            cell,
            (picture.height(), picture.width()),
        )
    }

    pub fn with_clues(self, bands: Vec2, number: Vec2) -> Self {
        Self {
            bands,
            number,
            ..self
        }
    }

    pub fn in_colours(self, inks: &nonogram::Palette) -> Self {
        let inks = (!inks.is_plain()).then(|| inks.clone());
        Self { inks, ..self }
    }

    pub(super) fn ink_colour(&self, ink: Ink) -> Color32 {
        (self.inks.as_ref()).map_or(self.palette.accent, |inks| colour32(inks.colour(ink)))
    }

    /// From the background at 0 to what stands out most against it at 1.
    fn pencil(&self, strength: f32, in_theme: Color32) -> Color32 {
        self.inks.as_ref().map_or(in_theme, |inks| {
            colour32(inks.background)
                .lerp_to_gamma(colour32(contrasting(inks.background)), strength)
        })
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    pub fn rect_of(&self, cell: Cell) -> Rect {
        let corner = |row: usize, column: usize| {
            let pixels = self.painter.pixels_per_point();
            ((self.grid.min + vec2(column as f32, row as f32) * self.cell) * pixels).round()
                / pixels
        };
        Rect::from_min_max(
            corner(cell.row, cell.column),
            corner(cell.row + 1, cell.column + 1),
        )
    }

    /// The cell nearest to a point.
    pub(super) fn cell_at(&self, point: Pos2) -> Cell {
        let cells = (point - self.grid.min) / self.cell;
        Cell {
            row: (cells.y as usize).min(self.size.0 - 1),
            column: (cells.x as usize).min(self.size.1 - 1),
        }
    }

    /// The rows and the columns that show.
    pub(super) fn in_view(&self) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.cell_at(self.shown.min), self.cell_at(self.shown.max));
        (first.row..last.row + 1, first.column..last.column + 1)
    }

    fn inside(&self) -> Painter {
        self.painter.with_clip_rect(self.shown.expand(1.0))
    }

    pub fn background(&self) {
        self.painter
            .rect_filled(self.shown, 0, self.background_colour());
    }

    fn background_colour(&self) -> Color32 {
        // A little off the paper's colour, so that an ink of that colour still shows.
        self.pencil(
            0.07,
            self.palette
                .surface
                .lerp_to_gamma(self.palette.raised, 0.35),
        )
    }

    /// Gives a whole line's background a little of a colour.
    pub fn tint(&self, line: Line, colour: Color32) {
        self.inside().rect_filled(
            self.span(line),
            0,
            self.background_colour().lerp_to_gamma(colour, 0.13),
        );
    }

    pub(super) fn span(&self, line: Line) -> Rect {
        let first = self.rect_of(line.cell(0));
        match line {
            Line::Row(_) => Rect::from_x_y_ranges(self.shown.x_range(), first.y_range()),
            Line::Column(_) => Rect::from_x_y_ranges(first.x_range(), self.shown.y_range()),
        }
    }

    pub fn crosshair(&self, cell: Cell) {
        for line in [Line::Row(cell.row), Line::Column(cell.column)] {
            self.tint(line, self.palette.accent);
        }
    }

    pub fn marks(&self, mark_at: impl Fn(Cell) -> Mark) {
        if self.cell < SMALLEST_SHAPE {
            return self.blocks(|cell| self.colour_of(mark_at(cell)), |_, colour| colour);
        }
        let (painter, (rows, columns)) = (self.inside(), self.in_view());
        for cell in rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column })) {
            self.draw_mark(&painter, cell, mark_at(cell));
        }
    }

    /// A mark that a hint proposes.
    pub fn proposed_mark(&self, cell: Cell, mark: Mark) {
        let (painter, warning) = (self.inside(), self.palette.warning);
        match mark {
            Mark::Filled(_) if self.inks.is_none() => {
                _ = painter.rect_filled(
                    self.rect_of(cell),
                    0,
                    self.background_colour().lerp_to_gamma(warning, 0.6),
                )
            }
            _ => self.draw_mark(&painter, cell, mark),
        }
        self.frame(cell, cell, warning);
    }

    fn colour_of(&self, mark: Mark) -> Option<Color32> {
        match mark {
            Mark::Blank => None,
            Mark::Filled(ink) => Some(self.ink_colour(ink)),
            Mark::Crossed => Some(self.pencil(0.25, self.palette.outline)),
            Mark::Maybe => Some(self.palette.warning),
        }
    }

    fn draw_mark(&self, painter: &Painter, cell: Cell, mark: Mark) {
        let rect = self.rect_of(cell);
        let (centre, reach) = (rect.center(), self.cell * 0.18);
        let pen = |colour| Stroke::new((self.cell / 16.0).clamp(1.0, 3.0), colour);
        match mark {
            Mark::Blank => {}
            Mark::Filled(ink) => {
                let colour = self.ink_colour(ink);
                let tile = rect.shrink((self.cell / 24.0).clamp(0.0, 3.0).round());
                painter.rect_filled(tile, (self.cell / 9.0).floor(), colour);
                if self.has_symbols
                    && self.inks.as_ref().is_some_and(|it| it.count() > 1)
                    && self.cell >= 14.0
                {
                    let faint = colour.lerp_to_gamma(against(colour), 0.4);
                    draw_symbol(painter, ink, rect.shrink(self.cell * 0.35), faint);
                }
            }
            Mark::Crossed => {
                for arm in [vec2(reach, reach), vec2(reach, -reach)] {
                    painter.line_segment(
                        [centre - arm, centre + arm],
                        pen(self.pencil(
                            0.5,
                            self.background_colour()
                                .lerp_to_gamma(self.palette.muted, 0.7),
                        )),
                    );
                }
            }
            Mark::Maybe => {
                let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                    .map(|way| centre + way * reach * 1.4);
                painter.add(Shape::closed_line(
                    corners.into(),
                    pen(self.pencil(0.75, self.palette.warning)),
                ));
            }
        }
    }

    /// A finished picture: solid, and if it is plain, in colours that run from corner to corner.
    pub fn picture(&self, ink_at: impl Fn(Cell) -> Ink) {
        if self.inks.is_some() {
            return self.blocks(
                |cell| Some(self.ink_colour(ink_at(cell))),
                |_, colour| colour,
            );
        }
        let [first, _, middle, _, last, _] = self.palette.series;
        let shade = |point: Pos2, _| {
            let along = (point - self.grid.min) / self.grid.size();
            let along = (along.x + along.y).clamp(0.0, 2.0);
            if along < 1.0 {
                first.lerp_to_gamma(middle, along)
            } else {
                middle.lerp_to_gamma(last, along - 1.0)
            }
        };
        self.blocks(|cell| (ink_at(cell) != EMPTY).then_some(first), shade);
    }

    /// One mesh, with a rectangle for each short stretch of one colour.
    fn blocks(
        &self,
        colour_at: impl Fn(Cell) -> Option<Color32>,
        shade: impl Fn(Pos2, Color32) -> Color32,
    ) {
        let step =
            ((SMALLEST_SAMPLE / self.cell).round() as usize).clamp(1, self.size.0.max(self.size.1));
        // A gradient is true only at the corners, so a long stretch would show as a stripe.
        let longest = (self.size.1 / step / 12).max(1);
        let (rows, columns) = self.in_view();
        let mut mesh = Mesh::default();
        for row in (rows.start / step * step..rows.end).step_by(step) {
            let mut column = columns.start / step * step;
            let colours: Vec<_> = (column..columns.end)
                .step_by(step)
                .map(|column| colour_at(Cell { row, column }))
                .collect();
            for stretch in colours
                .chunk_by(PartialEq::eq)
                .flat_map(|stretch| stretch.chunks(longest))
            {
                let first = Cell { row, column };
                column += stretch.len() * step;
                let Some(colour) = stretch[0] else { continue };
                let rect = Rect::from_min_max(
                    self.rect_of(first).min,
                    self.rect_of(Cell {
                        row: row + step,
                        column,
                    })
                    .min,
                );
                let index = mesh.vertices.len() as u32;
                for corner in [
                    rect.left_top(),
                    rect.right_top(),
                    rect.left_bottom(),
                    rect.right_bottom(),
                ] {
                    mesh.colored_vertex(corner, shade(corner, colour));
                }
                mesh.add_triangle(index, index + 1, index + 2);
                mesh.add_triangle(index + 1, index + 2, index + 3);
            }
        }
        self.inside().add(mesh);
    }

    /// The lines between cells, with a stronger guide every five.
    pub fn lines(&self) {
        let (painter, (rows, columns)) = (self.inside(), self.in_view());
        let guide = Stroke::new(
            if self.cell < 16.0 { 1.0 } else { 2.0 },
            self.pencil(
                0.5,
                self.palette.outline.lerp_to_gamma(self.palette.muted, 0.45),
            ),
        );
        for (is_guide, pen) in [
            (
                false,
                Stroke::new(1.0, self.pencil(0.25, self.palette.outline)),
            ),
            (true, guide),
        ] {
            let spacing = if is_guide { 5.0 } else { 1.0 } * self.cell;
            let is_drawn = |index: &usize| {
                index.is_multiple_of(5) == is_guide && spacing >= SMALLEST_SHAPE && self.cell >= 3.0
            };
            for row in rows.clone().filter(is_drawn) {
                painter.hline(
                    self.shown.x_range(),
                    self.rect_of(Cell { row, column: 0 }).top(),
                    pen,
                );
            }
            for column in columns.clone().filter(is_drawn) {
                painter.vline(
                    self.rect_of(Cell { row: 0, column }).left(),
                    self.shown.y_range(),
                    pen,
                );
            }
        }
        painter.rect_stroke(
            self.grid.intersect(self.shown.expand(4.0)),
            0,
            guide,
            StrokeKind::Middle,
        );
    }

    /// Folds down the corner of each cell that is on trial.
    pub fn trial_corners(&self, is_on_trial: impl Fn(Cell) -> bool) {
        let (painter, (rows, columns)) = (self.inside(), self.in_view());
        let cells = rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column }));
        for cell in cells.filter(|&cell| self.cell >= SMALLEST_SHAPE && is_on_trial(cell)) {
            let (corner, reach) = (self.rect_of(cell).right_top(), self.cell * 0.38);
            let points = vec![
                corner,
                corner + Vec2::DOWN * reach,
                corner + Vec2::LEFT * reach,
            ];
            painter.add(Shape::convex_polygon(
                points,
                self.palette.warning,
                Stroke::new(1.0, self.palette.background),
            ));
        }
    }

    /// A frame around the cells from one corner to the other.
    pub fn frame(&self, from: Cell, to: Cell, colour: Color32) {
        let rect = self.rect_of(from).union(self.rect_of(to));
        let pen = Stroke::new((self.cell / 12.0).clamp(1.5, 3.0), colour);
        let (painter, radius) = (self.inside(), (self.cell / 9.0).floor());
        // The theme's colours may be lost on a puzzle's own.
        if self.inks.is_some() {
            painter.rect_stroke(
                rect.expand(1.0),
                radius,
                Stroke::new(pen.width + 2.0, against(colour)),
                StrokeKind::Inside,
            );
        }
        painter.rect_stroke(rect, radius, pen, StrokeKind::Inside);
    }

    /// Marks cells with a colour and, so that colour is not the only cue, a symbol.
    pub fn flag(&self, cells: impl IntoIterator<Item = Cell>, symbol: &str, colour: Color32) {
        let painter = self.inside();
        let rects = cells
            .into_iter()
            .map(|cell| self.rect_of(cell))
            .filter(|rect| rect.intersects(self.shown));
        for rect in rects.take(20_000) {
            if self.cell < 12.0 {
                // No symbol can be read this small, so a doubt is a dash and the rest are squares.
                let shape = vec2(1.0, if symbol == "?" { 0.4 } else { 1.0 });
                let size = shape * (self.cell * 0.6).max(2.5);
                painter.rect_filled(Rect::from_center_size(rect.center(), size), 0, colour);
                continue;
            }
            let radius = (self.cell * 0.27).clamp(5.0, 13.0);
            painter.circle(
                rect.center(),
                radius,
                colour,
                Stroke::new(1.0, self.palette.background),
            );
            let font = theme::semibold((radius * 1.5).round());
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                symbol,
                font,
                self.palette.on_accent,
            );
        }
    }

    /// A label that floats beside a cell, clear of the pointer.
    pub fn badge(&self, cell: Cell, text: String) {
        let galley =
            self.painter
                .layout_no_wrap(text, theme::semibold(15.0), self.palette.background);
        let anchor = self.shown.clamp(self.rect_of(cell).right_top()) + vec2(2.0, -2.0);
        let rect = Align2::LEFT_BOTTOM.anchor_size(anchor, galley.size() + vec2(16.0, 6.0));
        let rect = rect.translate(vec2(
            (self.painter.clip_rect().right() - rect.right()).min(0.0),
            0.0,
        ));
        self.painter.rect_filled(rect, 12, self.palette.text);
        self.painter.galley(
            rect.center() - galley.size() / 2.0,
            galley,
            self.palette.background,
        );
    }
}

pub fn colour32([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Black or white, whichever shows better on this.
pub(super) fn against(colour: Color32) -> Color32 {
    colour32(contrasting([colour.r(), colour.g(), colour.b()]))
}

/// In whole pixels, about as large as `rect`.
pub fn draw_symbol(painter: &Painter, ink: Ink, rect: Rect, colour: Color32) {
    let pixels = painter.pixels_per_point();
    let dot = (rect.width() / 3.0 * pixels).round().max(1.0) / pixels;
    let corner = ((rect.center() - Vec2::splat(1.5 * dot)) * pixels).round() / pixels;
    let mut mesh = Mesh::default();
    for (row, column) in ink_symbol(ink) {
        let min = corner + vec2(column.into(), row.into()) * dot;
        mesh.add_colored_rect(Rect::from_min_size(min, Vec2::splat(dot)), colour);
    }
    painter.add(mesh);
}
