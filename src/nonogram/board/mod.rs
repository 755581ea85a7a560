//! The board that play and the editor share: a grid that pans and zooms, with its clues pinned.

mod canvas;
mod clues;
mod cursor;
mod view;

use egui::{
    Align, Label, Layout, Rect, Response, RichText, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use rules::nonogram::{Cell, Clues, Line};

use super::menus;
use crate::ui::frame;
pub use canvas::Canvas;
use cursor::Cursor;
pub use cursor::{Brush, Gesture};
use view::GridView;

const MARGIN: f32 = 16.0;
/// A small puzzle is not blown up beyond cells of this many points.
const LARGEST_FITTED_CELL: f32 = 76.0;
/// The clues never take more of the board than this, each way.
const LARGEST_CLUE_SHARE: f32 = 0.38;
const ZOOM_STEP: f32 = 1.3;

#[derive(Debug, Clone, Copy)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

#[derive(Default)]
pub struct Board {
    pub cursor: Cursor,
    view: GridView,
}

impl Board {
    pub fn zoom(&mut self, zoom: Zoom) {
        match zoom {
            Zoom::In => self.view.zoom_by(ZOOM_STEP),
            Zoom::Out => self.view.zoom_by(1.0 / ZOOM_STEP),
            Zoom::Fit => self.view.fit(),
        }
        if self.cursor.by_keys {
            self.bring_into_view(self.cursor.cell);
        }
    }

    pub fn bring_into_view(&mut self, cell: Cell) {
        self.view.reveal(cell.column, cell.row);
    }

    /// Places the grid in `area`, beside room for `depth` numbers of row and of column clues.
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        area: Rect,
        clues: &Clues,
        depth: Vec2,
    ) -> (Canvas, Response) {
        let area = area.shrink(MARGIN);
        let (size, cells) = (
            (clues.height(), clues.width()),
            vec2(clues.width() as f32, clues.height() as f32),
        );
        // Sized for the fitted grid, so that zooming in leaves the cells their room.
        let fitted_cell = (area.size() / (cells + 0.74 * depth)).min_elem();
        let wanted = depth * clues::number_room(fitted_cell)
            + depth.min(Vec2::splat(1.0)) * (clues::GAP + 2.0);
        let bands = wanted
            .min(area.size() * LARGEST_CLUE_SHARE)
            .max(Vec2::ZERO)
            .round();
        let viewport = Rect::from_min_size(
            area.min + bands,
            (area.size() - bands).max(Vec2::splat(1.0)),
        );

        let (origin, cell) = self.view.show(ui, viewport, cells, LARGEST_FITTED_CELL);
        let mut canvas = Canvas::whole(ui.painter(), origin, cell, size).with_bands(bands);
        canvas.shown = canvas.grid.intersect(viewport);
        let response = ui.interact(canvas.shown, ui.id().with("grid"), egui::Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Grid"));
        (canvas, response)
    }

    /// What the pointer and the keys did on the grid this frame.
    pub fn gestures(&mut self, grid: &Response, canvas: &Canvas) -> Vec<Gesture> {
        let before = self.cursor.cell;
        let gestures = self.cursor.read(grid, canvas);
        if self.cursor.cell != before {
            if self.cursor.by_keys {
                self.bring_into_view(self.cursor.cell);
            }
            // The status bar was drawn before the cursor moved.
            grid.ctx.request_repaint();
        }
        gestures
    }

    pub fn draw_cursor(&self, canvas: &Canvas) {
        if let Some(cell) = self.cursor.shown().filter(|_| self.cursor.by_keys) {
            canvas.frame(cell, cell, canvas.palette.text);
        }
    }

    /// The zoom buttons, and the cursor's two clues in full. Returns the button chosen.
    pub fn status_bar(&self, ui: &mut Ui, clues: Option<&Clues>) -> Option<Zoom> {
        let cursor = clues.zip(self.cursor.shown());
        let cursor =
            cursor.filter(|(clues, cell)| cell.row < clues.height() && cell.column < clues.width());
        frame::status_bar(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let buttons = menus::ZOOMS
                    .into_iter()
                    .rev()
                    .filter(|(command, _)| command.icon_button(ui, true));
                let chosen = buttons.fold(None, |_, (_, zoom)| Some(zoom));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let text = match cursor {
                        Some((clues, cell)) => {
                            let (row, column) = (
                                clue_text(clues, Line::Row(cell.row)),
                                clue_text(clues, Line::Column(cell.column)),
                            );
                            format!(
                                "Row {}:  {row}        Column {}:  {column}",
                                cell.row + 1,
                                cell.column + 1
                            )
                        }
                        None => "The wheel zooms, and the middle button pans. F1 lists the keys."
                            .to_owned(),
                    };
                    ui.add(Label::new(RichText::new(text).weak()).truncate());
                });
                chosen
            })
            .inner
        })
    }
}

fn clue_text(clues: &Clues, line: Line) -> String {
    let runs: Vec<_> = clues.clue(line).iter().map(usize::to_string).collect();
    if runs.is_empty() {
        "0".to_owned()
    } else {
        runs.join(" ")
    }
}
