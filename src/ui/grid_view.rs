//! Pan and zoom over a grid of square cells. The scene draws the cells; this says where they are.
//!
//! The wheel zooms about the pointer. The middle button, a touchpad, Shift or Alt with the wheel,
//! and Ctrl with the arrows pan. Two fingers do both. The left and right buttons stay the scene's. For margins that
//! stay pinned, such as clues, pass a viewport that leaves room for them, and line them up with
//! [`Grid::x`], [`Grid::y`] and [`Grid::visible_rect`].

use std::ops::Range;

use egui::{
    CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Ui, Vec2, pos2,
    vec2,
};

use super::command::Command;
use super::keys;
use super::zoom::{self, Zoom};

/// One press of a zoom key, or one notch of the wheel.
const ZOOM_STEP: f32 = 1.25;
const LARGEST_CELL: f32 = 128.0;
/// From this many pixels up, a fitted cell is a whole number of them, so that all look alike.
const SMALLEST_SNAPPED: f32 = 5.0;
const POINTS_A_NOTCH: f32 = 60.0;

/// What part of a grid is shown. Keep one for as long as the grid lasts.
#[derive(Debug, Clone)]
pub struct GridView {
    largest_fitted_cell: f32,
    /// `None` while the whole grid is fitted, which lasts through resizes until the user zooms.
    zoomed_cell: Option<f32>,
    /// The place in the middle of the viewport, in cells.
    centre: Vec2,
    grid: Grid,
}

impl GridView {
    /// Starts fitted. A small grid is drawn with cells of at most `largest_fitted_cell` points.
    pub fn new(largest_fitted_cell: f32) -> Self {
        Self {
            largest_fitted_cell,
            zoomed_cell: None,
            centre: Vec2::ZERO,
            grid: Grid {
                viewport: Rect::ZERO,
                origin: Pos2::ZERO,
                cell: largest_fitted_cell,
                rows: 1,
                cols: 1,
                pixels_per_point: 1.0,
            },
        }
    }

    /// Takes this frame's panning and zooming, and lays the grid out in `viewport`.
    /// `board` is the scene's widget over the viewport; it must sense drags.
    pub fn update(&mut self, board: &Response, viewport: Rect, rows: usize, cols: usize) -> Grid {
        self.grid = Grid {
            viewport,
            rows: rows.max(1),
            cols: cols.max(1),
            pixels_per_point: board.ctx.pixels_per_point(),
            ..self.grid
        };
        self.clamp_to_viewport();
        self.follow_pointer(board);
        self.follow_keys(&board.ctx);
        self.grid
    }

    /// Where the cells are, as of the last pan or zoom.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn is_fitted(&self) -> bool {
        self.zoomed_cell.is_none()
    }

    pub fn fit(&mut self) {
        self.zoomed_cell = None;
        self.clamp_to_viewport();
    }

    pub fn zoom(&mut self, zoom: Zoom) {
        match zoom {
            Zoom::In => self.zoom_by(ZOOM_STEP),
            Zoom::Out => self.zoom_by(ZOOM_STEP.recip()),
            Zoom::Fit => self.fit(),
        }
    }

    /// Zooms about the middle of the viewport.
    fn zoom_by(&mut self, factor: f32) {
        self.zoom_about(self.grid.viewport.center(), factor);
    }

    /// Pans as little as will show a cell and its neighbours.
    pub fn reveal(&mut self, row: usize, col: usize) {
        self.keep_in_view(self.grid.cell_rect(row, col).expand(self.grid.cell));
    }

    /// Pans as little as will show a rectangle of the screen; one too large for that is centred.
    pub fn keep_in_view(&mut self, rect: Rect) {
        let viewport = self.grid.viewport;
        let slack = ((viewport.size() - rect.size()) / 2.0).max(Vec2::ZERO);
        let offset = rect.center() - viewport.center();
        self.pan_by(offset.clamp(-slack, slack) - offset);
    }

    /// Centres on a cell, and zooms in if cells are smaller than `least_cell` points.
    pub fn focus(&mut self, row: usize, col: usize, least_cell: f32) {
        self.zoom_by((least_cell / self.grid.cell).max(1.0));
        self.pan_by(self.grid.viewport.center() - self.grid.cell_rect(row, col).center());
    }

    /// Moves the grid across the screen.
    pub fn pan_by(&mut self, points: Vec2) {
        self.centre -= points / self.grid.cell;
        self.clamp_to_viewport();
    }

    /// Buttons for the right of a status bar.
    pub fn zoom_buttons(&mut self, ui: &mut Ui) {
        let applies = |zoom| match zoom {
            Zoom::In => self.grid.cell < LARGEST_CELL,
            Zoom::Out | Zoom::Fit => !self.is_fitted(),
        };
        if let Some(zoom) = zoom::buttons(ui, applies) {
            self.zoom(zoom);
        }
    }

    fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        let (before, fitted) = (self.grid.cell, self.fitted_cell());
        let after = (before * factor).min(LARGEST_CELL).max(fitted);
        self.centre += (anchor - self.grid.viewport.center()) * (before.recip() - after.recip());
        self.zoomed_cell = (after > fitted * 1.001).then_some(after);
        self.clamp_to_viewport();
    }

    fn follow_pointer(&mut self, board: &Response) {
        if board.dragged_by(PointerButton::Middle) {
            board.ctx.set_cursor_icon(CursorIcon::Grabbing);
            self.pan_by(board.drag_delta());
        }
        if let Some(pinch) = board
            .ctx
            .multi_touch()
            .filter(|it| board.rect.contains(it.start_pos))
        {
            self.pan_by(pinch.translation_delta);
            self.zoom_about(pinch.center_pos, pinch.zoom_delta);
        }
        let pointer = board.ctx.pointer_latest_pos();
        let Some(pointer) = pointer.filter(|_| board.contains_pointer()) else {
            return;
        };
        // The events themselves, since egui's smoothed sum would keep a still scene redrawing.
        for event in board.ctx.input(|input| input.events.clone()) {
            match event {
                Event::Zoom(factor) => self.zoom_about(pointer, factor),
                Event::MouseWheel {
                    unit,
                    delta,
                    modifiers,
                    ..
                } => {
                    let is_touchpad = unit == MouseWheelUnit::Point;
                    let points = delta * if is_touchpad { 1.0 } else { POINTS_A_NOTCH };
                    if modifiers.shift {
                        self.pan_by(vec2(points.x + points.y, 0.0));
                    } else if modifiers.alt || (is_touchpad && !modifiers.command) {
                        self.pan_by(points);
                    } else {
                        self.pan_by(vec2(points.x, 0.0));
                        self.zoom_about(pointer, ZOOM_STEP.powf(points.y / POINTS_A_NOTCH));
                    }
                }
                _ => {}
            }
        }
    }

    fn follow_keys(&mut self, ctx: &egui::Context) {
        while let Some(zoom) = zoom::pressed(ctx) {
            self.zoom(zoom);
        }
        for (key, direction) in [
            (Key::ArrowLeft, Vec2::LEFT),
            (Key::ArrowRight, Vec2::RIGHT),
            (Key::ArrowUp, Vec2::UP),
            (Key::ArrowDown, Vec2::DOWN),
        ] {
            while keys::board_has_keys(ctx) && Command::new("Pan", "").ctrl(key).pressed(ctx) {
                self.pan_by(-direction * self.grid.viewport.size() / 5.0);
            }
        }
    }

    fn fitted_cell(&self) -> f32 {
        let Grid {
            viewport,
            pixels_per_point,
            ..
        } = self.grid;
        let cell = (viewport.size().max(Vec2::splat(1.0)) / self.grid.cells()).min_elem();
        let pixels = cell.min(self.largest_fitted_cell) * pixels_per_point;
        (if pixels >= SMALLEST_SNAPPED {
            pixels.floor()
        } else {
            pixels
        }) / pixels_per_point
    }

    /// Keeps the grid from leaving the viewport, and centres it along a side that fits.
    fn clamp_to_viewport(&mut self) {
        let fitted = self.fitted_cell();
        let grid = &mut self.grid;
        grid.cell = self.zoomed_cell.map_or(fitted, |cell| cell.max(fitted));
        let half = grid.cells() / 2.0;
        let leeway = (half - grid.viewport.size() / (2.0 * grid.cell)).max(Vec2::ZERO);
        self.centre = self.centre.clamp(half - leeway, half + leeway);
        let origin = grid.viewport.center() - self.centre * grid.cell;
        grid.origin = pos2(grid.snap(origin.x), grid.snap(origin.y));
    }
}

/// Where the cells are on the screen in one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub viewport: Rect,
    /// The top left corner of the first cell, which may be far outside the viewport.
    pub origin: Pos2,
    /// A cell's side, in points.
    pub cell: f32,
    pub rows: usize,
    pub cols: usize,
    pub pixels_per_point: f32,
}

impl Grid {
    /// The left side of a column, on a whole pixel.
    pub fn x(&self, col: usize) -> f32 {
        self.snap(self.origin.x + col as f32 * self.cell)
    }

    /// The top of a row, on a whole pixel.
    pub fn y(&self, row: usize) -> f32 {
        self.snap(self.origin.y + row as f32 * self.cell)
    }

    pub fn cell_rect(&self, row: usize, col: usize) -> Rect {
        self.rect_of(row..row + 1, col..col + 1)
    }

    pub fn rect_of(&self, rows: Range<usize>, cols: Range<usize>) -> Rect {
        Rect::from_x_y_ranges(
            self.x(cols.start)..=self.x(cols.end),
            self.y(rows.start)..=self.y(rows.end),
        )
    }

    /// The part of the viewport that the grid covers.
    pub fn visible_rect(&self) -> Rect {
        self.rect_of(0..self.rows, 0..self.cols)
            .intersect(self.viewport)
    }

    /// The rows that show, in whole or in part. Draw only these.
    pub fn visible_rows(&self) -> Range<usize> {
        self.span(self.viewport.y_range(), self.origin.y, self.rows)
    }

    pub fn visible_cols(&self) -> Range<usize> {
        self.span(self.viewport.x_range(), self.origin.x, self.cols)
    }

    /// The row and the column that show at `position`.
    pub fn cell_at(&self, position: Pos2) -> Option<(usize, usize)> {
        (self.visible_rect().contains(position)).then(|| self.nearest_cell(position))
    }

    /// The cell nearest to `position`, for a drag that has left the grid.
    pub fn nearest_cell(&self, position: Pos2) -> (usize, usize) {
        let Vec2 { x, y } = (position - self.origin) / self.cell;
        (
            (y as usize).min(self.rows - 1),
            (x as usize).min(self.cols - 1),
        )
    }

    fn span(&self, shown: egui::Rangef, origin: f32, count: usize) -> Range<usize> {
        let end = (((shown.max - origin) / self.cell).ceil() as usize).min(count);
        (((shown.min - origin) / self.cell) as usize).min(end)..end
    }

    fn cells(&self) -> Vec2 {
        vec2(self.cols as f32, self.rows as f32)
    }

    fn snap(&self, points: f32) -> f32 {
        (points * self.pixels_per_point).round() / self.pixels_per_point
    }
}
