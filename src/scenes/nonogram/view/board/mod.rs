//! The board that play and the editor share: a grid that pans and zooms, with its clues pinned.

mod canvas;
mod clues;
mod cursor;

use egui::{Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use rules::nonogram::{Cell, Clues, Grid, Ink, Line, Palette};

use crate::scenes::nonogram::action::Gesture;
use crate::ui::grid_view::GridView;
use crate::ui::theme;
pub use canvas::{Canvas, colour32, draw_symbol};
pub use clues::ClueLooks;
use cursor::Cursor;

const MARGIN: f32 = 16.0;
/// A small puzzle is not blown up beyond cells of this many points.
const LARGEST_FITTED_CELL: f32 = 84.0;
/// The clues never take more of the board than this, each way.
const LARGEST_CLUE_SHARE: f32 = 0.38;
/// Zooming in enlarges the clues until they suit cells of this size, and then only the cells.
const READABLE_CELL: f32 = 26.0;
/// How fast a drag past the edge pans: this many times its overshoot each second.
const EDGE_PAN_RATE: f32 = 8.0;

pub struct Board {
    pub cursor: Cursor,
    pub view: GridView,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            cursor: Cursor::default(),
            view: GridView::new(LARGEST_FITTED_CELL),
        }
    }
}

impl Board {
    pub fn bring_into_view(&mut self, cell: Cell) {
        self.view.reveal(cell.row, cell.column);
    }

    /// Places the grid in `area`, beside room for `depth` numbers of row and of column clues.
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        area: Rect,
        clues: &Clues,
        depth: Vec2,
    ) -> (Canvas, Response) {
        let response = ui.interact(area, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        let area = area.shrink(MARGIN);
        let (bands, number) = self.clue_room(area.size(), clues, depth);
        let viewport = Rect::from_min_size(
            area.min + bands,
            (area.size() - bands).max(Vec2::splat(1.0)),
        );

        let grid = self
            .view
            .update(&response, viewport, clues.height(), clues.width());
        let mut canvas =
            Canvas::whole(ui.painter(), grid.origin, grid.cell, (grid.rows, grid.cols))
                .with_clues(bands, number);
        canvas.shown = canvas.grid.intersect(viewport);
        let cells = ui.interact(canvas.shown, ui.id().with("grid"), Sense::hover());
        cells.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Grid"));
        (canvas, response)
    }

    /// The size of the two bands of clues, and of one number in each.
    fn clue_room(&self, area: Vec2, clues: &Clues, depth: Vec2) -> (Vec2, Vec2) {
        let cells = vec2(clues.width() as f32, clues.height() as f32);
        let fitted_cell = (area / (cells + clues::NUMBER_SHAPE * depth)).min_elem();
        let zoomed_cell = if self.view.is_fitted() {
            0.0
        } else {
            self.view.grid().cell.min(READABLE_CELL)
        };
        let three_digits = if clues.width() >= 100 { 1.35 } else { 1.0 };
        let number = clues::number_room(fitted_cell.max(zoomed_cell)) * vec2(three_digits, 1.0);
        let wanted = depth * number + depth.min(Vec2::splat(1.0)) * clues::PADDING;
        let bands = wanted
            .min(area * LARGEST_CLUE_SHARE)
            .max(Vec2::ZERO)
            .round();
        let cell = ((area - bands) / cells).min_elem().max(zoomed_cell);
        // Long clues also take the room that the grid's shape leaves.
        let bands = bands.max(wanted.min(area - cells * cell).floor());
        // Clues too small to read give their room to the grid, but for a line that says so.
        (
            if cell < clues::SMALLEST_CELL {
                vec2(0.0, 20.0)
            } else {
                bands
            },
            number,
        )
    }

    /// What the pointer and the keys did on the grid this frame.
    pub fn gestures(&mut self, board: &Response, canvas: &Canvas) -> Vec<Gesture> {
        let (ctx, before) = (&board.ctx, (self.cursor.cell, self.view.grid()));
        let gestures = self.cursor.read(board, canvas);
        if self.cursor.by_keys && self.cursor.cell != before.0 {
            self.bring_into_view(self.cursor.cell);
        }
        if let Some(pointer) = ctx
            .pointer_latest_pos()
            .filter(|_| self.cursor.is_dragging())
        {
            let seconds = ctx.input(|input| input.stable_dt).min(0.1);
            self.view
                .pan_by((canvas.shown.clamp(pointer) - pointer) * EDGE_PAN_RATE * seconds);
        }
        // This frame's grid and status bar are already laid out.
        if (self.cursor.cell, self.view.grid()) != before {
            ctx.request_repaint();
        }
        gestures
    }

    pub fn draw_cursor(&self, canvas: &Canvas) {
        if let Some(cell) = self.cursor.shown().filter(|_| self.cursor.by_keys) {
            canvas.frame(cell, cell, canvas.palette.text);
        }
    }

    /// The cursor's two clues in full, while it shows.
    pub fn place(&self, clues: &Clues) -> Option<String> {
        let Cell { row, column } = self.cursor.shown()?;
        (row < clues.height() && column < clues.width()).then(|| {
            format!(
                "Row {}:  {}      Column {}:  {}",
                row + 1,
                clue_text(clues, Line::Row(row)),
                column + 1,
                clue_text(clues, Line::Column(column))
            )
        })
    }
}

/// The picture so far, small, at the foot of a side panel that has room for it.
pub fn preview<Value: Copy>(
    ui: &Ui,
    shape: &Grid<Value>,
    palette: &Palette,
    ink_at: impl Fn(Cell) -> Ink,
) {
    let room = Rect::from_x_y_ranges(
        ui.max_rect().x_range(),
        ui.cursor().top() + 6.0..=ui.clip_rect().bottom() - 12.0,
    );
    if room.height() >= 96.0 {
        let well = room.with_min_y(room.top().max(room.bottom() - 170.0));
        let canvas = Canvas::fitted(ui.painter(), well.shrink(12.0), shape).in_colours(palette);
        ui.painter()
            .rect_filled(well, theme::RADIUS + 2, canvas.palette.sunken);
        canvas.background();
        canvas.picture(ink_at);
    }
}

fn clue_text(clues: &Clues, line: Line) -> String {
    let runs: Vec<_> = clues
        .clue(line)
        .iter()
        .map(|run| run.length.to_string())
        .collect();
    if runs.is_empty() {
        "0".to_owned()
    } else {
        runs.join("  ")
    }
}
