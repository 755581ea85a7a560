//! The clues, pinned to the edges of whatever part of the grid shows.

use egui::{Align2, Color32, Painter, Rect, Stroke, Vec2, vec2};
use rules::nonogram::{Cell, Clues, Game, Line, LineState};

use super::canvas::Canvas;
use crate::ui::theme;

/// The room for a number, in cells: across a row's clue, and down a column's.
pub const NUMBER_SHAPE: Vec2 = vec2(0.92, 0.74);
/// The least room in which a number can be read, in points.
const TIGHTEST_NUMBER: Vec2 = vec2(13.0, 10.0);
const ROOMIEST_NUMBER: Vec2 = vec2(38.0, 32.0);
const SMALLEST_FONT: f32 = 5.0;
/// Clues cannot be read beside smaller cells.
pub const SMALLEST_CELL: f32 = 7.0;
/// Between the clues and the grid.
const GAP: f32 = 4.0;
/// What a band of clues needs besides its numbers.
pub const PADDING: f32 = GAP + 2.0;

/// The room for one number of a clue, beside cells of this size.
pub fn number_room(cell: f32) -> Vec2 {
    (NUMBER_SHAPE * cell).clamp(TIGHTEST_NUMBER, ROOMIEST_NUMBER)
}

impl Canvas {
    /// `game` dims and reddens the clues, `cursor` lights its two, and `hinted` is a hint's line
    /// and run.
    pub fn clues(
        &self,
        clues: &Clues,
        game: Option<&Game>,
        cursor: Option<Cell>,
        hinted: Option<(Line, Option<usize>)>,
    ) {
        let palette = self.palette;
        if self.bands.x == 0.0 {
            let above = self.shown.center_top() - vec2(0.0, 10.0);
            self.painter.text(
                above,
                Align2::CENTER_BOTTOM,
                "Zoom in to read the clues",
                theme::regular(14.0),
                palette.muted,
            );
            return;
        }
        let (rows, columns) = self.in_view();
        for line in rows.map(Line::Row).chain(columns.map(Line::Column)) {
            let state = game.map(|game| game.line(line));
            let hinted = hinted.filter(|&(hinted, _)| hinted == line);
            let (Line::Row(index) | Line::Column(index)) = line;
            let ground = if state.is_some_and(|state| state.is_broken) {
                palette.background.lerp_to_gamma(palette.danger, 0.2)
            } else if hinted.is_some() {
                palette.background.lerp_to_gamma(palette.warning, 0.22)
            } else if cursor.is_some_and(|cell| {
                [Line::Row(cell.row), Line::Column(cell.column)].contains(&line)
            }) {
                palette.selected
            } else if index.is_multiple_of(2) {
                palette.surface
            } else {
                Color32::TRANSPARENT
            };
            let strip = self.strip(line);
            let painter = self.painter.with_clip_rect(self.band(line));
            painter.rect_filled(strip, (self.cell / 6.0).min(6.0), ground);
            self.numbers(
                &painter,
                line,
                clues.clue(line),
                state,
                hinted.and_then(|(_, run)| run),
            );
        }
    }

    /// Where the clues of the rows, or of the columns, may be drawn.
    fn band(&self, line: Line) -> Rect {
        let Rect { min, max } = self.shown;
        match line {
            Line::Row(_) => {
                Rect::from_x_y_ranges(min.x - self.bands.x..=min.x - GAP, min.y..=max.y)
            }
            Line::Column(_) => {
                Rect::from_x_y_ranges(min.x..=max.x, min.y - self.bands.y..=min.y - GAP)
            }
        }
    }

    fn strip(&self, line: Line) -> Rect {
        let (band, span) = (self.band(line), self.span(line));
        match line {
            Line::Row(_) => Rect::from_x_y_ranges(band.x_range(), span.y_range()),
            Line::Column(_) => Rect::from_x_y_ranges(span.x_range(), band.y_range()),
        }
    }

    fn numbers(
        &self,
        painter: &Painter,
        line: Line,
        clue: &[usize],
        state: Option<&LineState>,
        hinted_run: Option<usize>,
    ) {
        let (strip, palette) = (self.strip(line), self.palette);
        let (axis, end, along) = match line {
            Line::Row(_) => (0, strip.right_center(), Vec2::X),
            Line::Column(_) => (1, strip.center_bottom(), Vec2::Y),
        };
        let clue = if clue.is_empty() { &[0] } else { clue };
        let depth = strip.size()[axis] - 2.0;
        let room = (depth / clue.len() as f32)
            .max(TIGHTEST_NUMBER[axis])
            .min(self.number[axis]);
        // A clue too long for its strip slides along with the view, and dots stand for the rest.
        let count = ((depth / room + 0.01) as usize).clamp(1, clue.len());
        let panned = (self.shown.min - self.grid.min)[axis]
            / (self.grid.size() - self.shown.size())[axis].max(1.0);
        let first = ((clue.len() - count) as f32 * panned.clamp(0.0, 1.0)).round() as usize;

        for run in first..first + count {
            let is_elided =
                (run == first && first > 0) || (run + 1 == first + count && run + 1 < clue.len());
            let text = if is_elided {
                "…".to_owned()
            } else {
                clue[run].to_string()
            };
            let centre = end - along * (1.0 + room * ((first + count - run) as f32 - 0.5));
            let space = if axis == 0 {
                vec2(room, self.cell)
            } else {
                vec2(self.cell, room)
            };
            let digits = text.chars().count().max(2) as f32;
            // Numbers side by side need more space than numbers in strips side by side.
            let widest = space.x * if axis == 0 { 1.3 } else { 1.45 } / digits;
            let size = widest.min(space.y * 0.86).min(self.number.y * 0.86);
            let font = theme::semibold(size.clamp(SMALLEST_FONT, 22.0).round());

            let is_broken = state.is_some_and(|state| state.is_broken);
            let is_met =
                state.is_some_and(|state| state.met.get(run).copied().unwrap_or(state.is_complete));
            let colour = if hinted_run == Some(run) {
                painter.rect_filled(
                    Rect::from_center_size(centre, space.min(Vec2::splat(room))),
                    4,
                    palette.warning,
                );
                palette.on_accent
            } else if is_broken {
                palette.danger
            } else if is_met {
                palette.surface.lerp_to_gamma(palette.muted, 0.42)
            } else {
                palette.text
            };
            let written = painter.text(centre, Align2::CENTER_CENTER, text, font, colour);
            if is_broken {
                painter.hline(
                    written.x_range(),
                    written.bottom() - 1.5,
                    Stroke::new(1.0, colour),
                );
            }
        }
    }
}
