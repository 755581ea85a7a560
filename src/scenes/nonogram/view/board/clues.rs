//! The clues, pinned to the edges of whatever part of the grid shows.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use rules::nonogram::{Cell, Clues, EMPTY, Game, Line, Run};

use super::canvas::{Canvas, against, draw_symbol};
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

/// What shows on the clues besides their numbers.
#[derive(Clone, Copy, Default)]
pub struct ClueLooks<'a> {
    /// It dims, ticks and reddens them.
    pub game: Option<&'a Game>,
    pub cursor: Option<Cell>,
    /// A hint's line and run.
    pub hinted: Option<(Line, Option<usize>)>,
    pub highlights_lines: bool,
    pub click: Option<Pos2>,
}

impl<'a> ClueLooks<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self {
            game: Some(game),
            ..Self::default()
        }
    }
}

impl Canvas {
    /// Returns the number that was clicked: its line, and its place in the clue.
    pub fn clues(&self, clues: &Clues, looks: ClueLooks) -> Option<(Line, usize)> {
        let ClueLooks {
            game,
            cursor,
            hinted,
            ..
        } = looks;
        let mut clicked = None;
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
            return None;
        }
        let (rows, columns) = self.in_view();
        for line in rows.map(Line::Row).chain(columns.map(Line::Column)) {
            let state = game.map(|game| game.line(line));
            let hinted = hinted.filter(|&(hinted, _)| hinted == line);
            let (Line::Row(index) | Line::Column(index)) = line;
            let can_advance = looks.highlights_lines && state.is_some_and(|it| it.can_advance);
            let ground = if state.is_some_and(|state| state.is_broken) {
                palette.background.lerp_to_gamma(palette.danger, 0.2)
            } else if hinted.is_some() {
                palette.background.lerp_to_gamma(palette.warning, 0.22)
            } else if cursor.is_some_and(|cell| {
                [Line::Row(cell.row), Line::Column(cell.column)].contains(&line)
            }) {
                palette.selected
            } else if can_advance {
                palette.background.lerp_to_gamma(palette.success, 0.16)
            } else if index.is_multiple_of(2) {
                palette.surface
            } else {
                Color32::TRANSPARENT
            };
            let strip = self.strip(line);
            let painter = self.painter.with_clip_rect(self.band(line));
            painter.rect_filled(strip, (self.cell / 6.0).min(6.0), ground);
            if can_advance {
                let dot = match line {
                    Line::Row(_) => strip.right_center() + vec2(GAP / 2.0, 0.0),
                    Line::Column(_) => strip.center_bottom() + vec2(0.0, GAP / 2.0),
                };
                self.painter.circle_filled(
                    self.shown.expand(GAP).clamp(dot),
                    (self.cell / 7.0).min(3.5),
                    palette.success,
                );
            }
            let run = self.numbers(&painter, line, clues.clue(line), looks);
            clicked = clicked.or(run.map(|run| (line, run)));
        }
        clicked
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
        clue: &[Run],
        looks: ClueLooks,
    ) -> Option<usize> {
        let state = looks.game.map(|game| game.line(line));
        let hinted_run = looks.hinted.filter(|it| it.0 == line).and_then(|it| it.1);
        let has_chips = !clue.is_empty() && self.inks.as_ref().is_some_and(|inks| inks.count() > 1);
        let mut clicked = None;
        let (strip, palette) = (self.strip(line), self.palette);
        let (axis, end, along) = match line {
            Line::Row(_) => (0, strip.right_center(), Vec2::X),
            Line::Column(_) => (1, strip.center_bottom(), Vec2::Y),
        };
        let clue = if clue.is_empty() {
            &[Run {
                length: 0,
                ink: EMPTY,
            }]
        } else {
            clue
        };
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
                clue[run].length.to_string()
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
            let size = if has_chips { size * 0.85 } else { size };
            let font = theme::semibold(size.clamp(SMALLEST_FONT, 22.0).round());

            let is_broken = state.is_some_and(|state| state.is_broken);
            let is_met =
                state.is_some_and(|state| state.met.get(run).copied().unwrap_or(state.is_complete));
            let is_ticked = looks
                .game
                .is_some_and(|game| game.ticks.contains(&(line, run)));
            let place = Rect::from_center_size(centre, space);
            if !is_elided && looks.click.is_some_and(|click| place.contains(click)) {
                clicked = Some(run);
            }
            let mut centre = centre;
            let colour = if has_chips && !is_elided {
                let (chip, ink) = (place.shrink(1.0), self.ink_colour(clue[run].ink));
                let strength = if is_met || is_ticked { 0.25 } else { 1.0 };
                let edge = match hinted_run == Some(run) {
                    true => Stroke::new(3.0, palette.warning),
                    false if is_broken => Stroke::new(3.0, palette.danger),
                    false => Stroke::new(1.0, palette.muted.gamma_multiply(0.5 * strength)),
                };
                let fill = palette.background.lerp_to_gamma(ink, strength);
                painter.rect(chip, (room / 6.0).min(5.0), fill, edge, StrokeKind::Inside);
                let colour = fill.lerp_to_gamma(against(fill), strength.max(0.4));
                if self.has_symbols && space.min_elem() >= 15.0 {
                    let side = Vec2::splat((space.min_elem() / 5.0).min(7.0));
                    draw_symbol(
                        painter,
                        clue[run].ink,
                        Rect::from_min_size(chip.min + Vec2::splat(2.5), side),
                        colour,
                    );
                    centre += vec2(0.25, 0.15) * side;
                }
                colour
            } else if hinted_run == Some(run) {
                painter.rect_filled(
                    Rect::from_center_size(centre, space.min(Vec2::splat(room))),
                    4,
                    palette.warning,
                );
                palette.on_accent
            } else if is_broken {
                palette.danger
            } else if is_met || is_ticked {
                palette.surface.lerp_to_gamma(palette.muted, 0.42)
            } else {
                palette.text
            };
            let written = painter.text(centre, Align2::CENTER_CENTER, text, font, colour);
            if is_ticked {
                let reach = vec2(0.3, -0.3) * space.min_elem();
                painter.line_segment(
                    [centre - reach, centre + reach],
                    Stroke::new(1.5, palette.muted),
                );
            }
            if is_broken {
                painter.hline(
                    written.x_range(),
                    written.bottom() - 1.5,
                    Stroke::new(1.0, colour),
                );
            }
        }
        clicked
    }
}
