//! Which part of the grid shows.

use egui::{Pos2, Rect, Ui, Vec2, vec2};

const LARGEST_CELL: f32 = 96.0;

#[derive(Default)]
pub struct GridView {
    /// The size of a cell, or `None` to fit the grid.
    zoomed: Option<f32>,
    cell: f32,
    /// The point of the grid, in cells, that is in the middle of the viewport.
    centre: Vec2,
    wanted: Option<Vec2>,
}

impl GridView {
    pub fn fit(&mut self) {
        self.zoomed = None;
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoomed = Some((self.zoomed.unwrap_or(self.cell) * factor).min(LARGEST_CELL));
    }

    pub fn reveal(&mut self, column: usize, row: usize) {
        self.wanted = Some(vec2(column as f32 + 0.5, row as f32 + 0.5));
    }

    /// Follows the wheel and the middle button. Returns the grid's origin and the size of a cell.
    pub fn show(
        &mut self,
        ui: &Ui,
        viewport: Rect,
        cells: Vec2,
        largest_fitted: f32,
    ) -> (Pos2, f32) {
        let fitted = (viewport.size() / cells).min_elem().min(largest_fitted);
        let fitted = if fitted > 4.0 { fitted.floor() } else { fitted };
        let pointer = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| ui.rect_contains_pointer(viewport));
        let (factor, drag) = ui.input(|input| {
            let drag = if input.pointer.middle_down() {
                input.pointer.delta()
            } else {
                Vec2::ZERO
            };
            (
                input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp(),
                drag,
            )
        });
        if pointer.is_some() && factor != 1.0 {
            self.zoom_by(factor);
        }
        self.zoomed = self.zoomed.filter(|&cell| cell > fitted);
        let before = std::mem::replace(&mut self.cell, self.zoomed.unwrap_or(fitted));
        if let Some(pointer) = pointer.filter(|_| before > 0.0) {
            self.centre +=
                (pointer - viewport.center()) * (1.0 / before - 1.0 / self.cell) - drag / self.cell;
        }
        let half = viewport.size() / self.cell / 2.0;
        if let Some(wanted) = self.wanted.take() {
            let slack = (half - Vec2::splat(1.5)).max(Vec2::ZERO);
            self.centre = self.centre.clamp(wanted - slack, wanted + slack);
        }
        self.centre = self
            .centre
            .clamp(half.min(cells / 2.0), (cells - half).max(cells / 2.0));
        (
            (viewport.center() - self.centre * self.cell).round(),
            self.cell,
        )
    }
}
