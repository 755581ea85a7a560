//! The board on screen. Tiles are animated to their cells, and the game never waits for them.

use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, emath::easing, vec2,
};
use rules::slider::{Board, GAP, Move, Size};

use super::model::Model;
use super::tiles::{self, Tile, TileFace, cell_position, extent};
use crate::scenes::slider::state::session::{Mode, Session};
use crate::ui::theme::{self, Palette, palette};
use crate::ui::{icon, keys};

const SLIDE_SECONDS: f64 = 0.11;
const DEAL_SECONDS: f64 = 0.3;
/// How long light takes to sweep over a board that has just been solved.
const SWEEP_SECONDS: f64 = 0.9;
const LARGEST_CELL: f32 = 210.0;
const TRAY_RIM: f32 = 10.0;

pub struct BoardView {
    /// The cell under the pointer, as of the last event.
    pub hovered: Option<usize>,
    /// When the pointer came onto that cell, if it is the gap.
    pub on_gap_since: Option<f64>,
    size: Size,
    /// The area of the cells.
    area: Option<Rect>,
    /// One for each tile, by its number.
    tweens: Vec<Tween>,
    solved_at: Option<f64>,
}

impl Default for BoardView {
    fn default() -> Self {
        Self {
            hovered: None,
            on_gap_since: None,
            size: Size::SMALLEST,
            area: None,
            tweens: Vec::new(),
            solved_at: None,
        }
    }
}

/// In columns and rows.
#[derive(Clone, Copy)]
struct Tween {
    from: Vec2,
    to: Vec2,
    start: f64,
    end: f64,
}

impl Tween {
    fn place(self, now: f64) -> Vec2 {
        if now >= self.end {
            return self.to;
        }
        let done = (now - self.start) / (self.end - self.start);
        self.from + (self.to - self.from) * easing::cubic_out(done as f32)
    }
}

impl BoardView {
    pub fn cell_at(&self, place: Pos2) -> Option<usize> {
        let area = self
            .area
            .filter(|area| area.contains(place) && area.is_positive())?;
        let place = (place - area.min) / area.size() * extent(self.size);
        let place = place.min(extent(self.size) - Vec2::ONE);
        Some(place.y as usize * self.size.width() + place.x as usize)
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Model, animated: bool) {
        let (session, palette) = (&*model.session, palette(ui.ctx()));
        let board = session.shown_board();
        let now = ui.input(|input| input.time);
        self.follow(&board, now, animated && !session.options.instant_moves);

        let room = ui
            .max_rect()
            .shrink2(vec2(18.0, 14.0))
            .translate(vec2(0.0, 6.0));
        let fitting = (room.size() - Vec2::splat(2.0 * TRAY_RIM)) / extent(self.size);
        let side = fitting.min_elem().clamp(0.0, LARGEST_CELL);
        let area = Rect::from_center_size(room.center(), side * extent(self.size));
        self.area = Some(area);
        let radius = tiles::outline(self.cell(area, Vec2::ZERO)).1 + TRAY_RIM;
        let (tray, edge) = (area.expand(TRAY_RIM), Stroke::new(1.0, palette.outline));
        ui.painter()
            .rect(tray, radius, palette.surface, edge, StrokeKind::Inside);

        // A dialog stops the clock too, so the tiles are hidden behind it.
        let is_covered =
            keys::covered(ui.ctx()) && session.is_playing() && session.game.is_under_way();
        if session.mode == Mode::Paused || is_covered {
            return self.show_cover(ui, area, is_covered);
        }
        let sweep = self
            .solved_at
            .map(|at| (now - at) / SWEEP_SECONDS)
            .filter(|&done| done < 1.0 && animated);
        let (tiles, face) = self.tiles(ui, &board, model, area, sweep);
        tiles::paint(ui.painter(), &tiles, self.size, face);
        if let Some((step, colour)) = pointed_move(model, &board, palette) {
            self.point_out(ui.painter(), area, &board, step, colour);
        }
        if sweep.is_some() || self.tweens.iter().any(|tween| now < tween.end) {
            ui.ctx().request_repaint();
        }
    }

    fn cell(&self, area: Rect, place: Vec2) -> Rect {
        let side = area.width() / self.size.width() as f32;
        Rect::from_min_size(area.min + place * side, Vec2::splat(side))
    }

    /// Sends each tile from wherever it is drawn now to its cell.
    fn follow(&mut self, board: &Board, now: f64, animated: bool) {
        if self.size != board.size() || self.tweens.is_empty() {
            self.size = board.size();
            // A new size is dealt from the solved board.
            let at_home = |number: usize| {
                let home = cell_position(number.saturating_sub(1), self.size);
                Tween {
                    from: home,
                    to: home,
                    start: now,
                    end: now,
                }
            };
            self.tweens = (0..board.tiles().len()).map(at_home).collect();
        }
        let targets = board
            .tiles()
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != GAP);
        let targets =
            targets.map(|(cell, &tile)| (usize::from(tile), cell_position(cell, board.size())));
        let is_deal = targets
            .clone()
            .any(|(tile, to)| (to - self.tweens[tile].to).length() > 1.2);
        let seconds = match (animated, is_deal) {
            (false, _) => 0.0,
            (true, false) => SLIDE_SECONDS,
            (true, true) => DEAL_SECONDS,
        };
        for (tile, to) in targets {
            let tween = &mut self.tweens[tile];
            if tween.to != to {
                // The move was made in the frame before this one.
                let start = now - 1.0 / 60.0;
                *tween = Tween {
                    from: tween.place(start.max(tween.start)),
                    to,
                    start,
                    end: start + seconds,
                };
            }
        }
        self.solved_at = board.is_solved().then(|| self.solved_at.unwrap_or(now));
    }

    fn tiles(
        &self,
        ui: &Ui,
        board: &Board,
        model: &Model,
        area: Rect,
        sweep: Option<f64>,
    ) -> (Vec<Tile>, TileFace) {
        let face = TileFace::chosen(model, ui.ctx());
        let face = if board.is_solved() {
            face.without_badges()
        } else {
            face
        };
        let now = ui.input(|input| input.time);
        let lit = self.cells_under_pointer(ui, board, &model.session, area);
        let mut tiles = Vec::new();
        for (cell, &tile) in board.tiles().iter().enumerate() {
            let (number, place) = match (tile, face) {
                (GAP, TileFace::Picture { .. })
                    if board.is_solved() && sweep.is_none_or(|done| done > 0.7) =>
                {
                    (cell + 1, cell_position(cell, self.size))
                }
                (GAP, _) => continue,
                _ => (usize::from(tile), self.tweens[usize::from(tile)].place(now)),
            };
            let diagonal = (place.x + place.y) / (self.size.width() + self.size.height()) as f32;
            let swept = sweep.map_or(0.0, |done| {
                0.6 - 2.4 * (done as f32 * 1.5 - 0.25 - diagonal).abs()
            });
            let rect = self.cell(area, place);
            ui.interact(rect, ui.id().with(number), Sense::hover())
                .widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Other, true, format!("Tile {number}"))
                });
            tiles.push(Tile {
                number,
                cell: rect,
                is_home: number == cell + 1,
                glow: swept.max(if lit.contains(&cell) { 0.2 } else { 0.0 }),
            });
        }
        (tiles, face)
    }

    /// The cells that a click would slide.
    fn cells_under_pointer(
        &self,
        ui: &Ui,
        board: &Board,
        session: &Session,
        area: Rect,
    ) -> Vec<usize> {
        let needs_click = !session.options.hover_moves || !session.game.is_under_way();
        let is_live = session.is_playing() && needs_click && ui.rect_contains_pointer(area);
        let Some(run) = self
            .hovered
            .filter(|_| is_live)
            .and_then(|cell| board.run_from(cell))
        else {
            return Vec::new();
        };
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        let next = |cell: &mut usize, step: Move| {
            *cell = step.source(*cell, self.size)?;
            Some(*cell)
        };
        run.moves().scan(board.gap(), next).collect()
    }

    /// Rings the tile that is to move, and draws its way in the gap.
    fn point_out(&self, painter: &Painter, area: Rect, board: &Board, step: Move, colour: Color32) {
        let Some(source) = board.source(step) else {
            return;
        };
        let [tile, gap] =
            [source, board.gap()].map(|cell| self.cell(area, cell_position(cell, self.size)));
        let (outline, radius) = tiles::outline(tile);
        let width = (tile.width() * 0.03).max(2.0);
        let ground = palette(painter.ctx()).surface;
        painter.rect_stroke(
            outline,
            radius,
            Stroke::new(width, ground),
            StrokeKind::Inside,
        );
        painter.rect_stroke(
            outline,
            radius,
            Stroke::new(width, colour),
            StrokeKind::Outside,
        );
        let ahead = (gap.center() - tile.center()) * 0.13;
        for tip in [gap.center() - ahead * 0.3, gap.center() + ahead * 1.1] {
            let wings = [
                tip - ahead + ahead.rot90(),
                tip,
                tip - ahead - ahead.rot90(),
            ];
            painter.add(Shape::line(wings.into(), Stroke::new(width * 1.5, colour)));
        }
    }

    fn show_cover(&self, ui: &Ui, area: Rect, is_under_dialog: bool) {
        let (painter, palette) = (ui.painter(), palette(ui.ctx()));
        for cell in 0..self.size.cells() {
            let (outline, radius) = tiles::outline(self.cell(area, cell_position(cell, self.size)));
            painter.rect_filled(outline, radius, ui.visuals().faint_bg_color);
        }
        if is_under_dialog {
            return;
        }
        let plate = Rect::from_center_size(area.center() - vec2(0.0, 12.0), vec2(330.0, 176.0));
        painter.rect_filled(plate, theme::CARD_RADIUS, palette.surface);
        let line = |offset: f32, text: &str, font, colour| {
            painter.text(
                area.center() + vec2(0.0, offset),
                Align2::CENTER_CENTER,
                text,
                font,
                colour,
            );
        };
        line(
            -48.0,
            icon::PAUSE_CIRCLE,
            theme::filled_icons(64.0),
            palette.accent,
        );
        line(12.0, "Paused", theme::display(30.0), palette.text);
        line(
            46.0,
            "Press the board or Space to resume",
            theme::regular(14.0),
            palette.muted,
        );
    }
}

/// A hint, the solver's next move while it waits, or a wrong move in a replay.
fn pointed_move(model: &Model, board: &Board, palette: &Palette) -> Option<(Move, Color32)> {
    let session = &*model.session;
    let hinted = || Some((model.solver.hint(board)?.next, palette.text));
    match session.mode {
        Mode::Playing { hint: true } => hinted(),
        Mode::Solving if !session.playback.is_playing => hinted(),
        Mode::Replaying { position } => {
            let (win, _) = session.replayed()?;
            win.detours().find(|&detour| detour == position)?;
            Some((*win.game.moves().get(position)?, palette.danger))
        }
        _ => None,
    }
}
