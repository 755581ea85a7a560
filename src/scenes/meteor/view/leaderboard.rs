//! A mode's or a pack's ten best games. Choosing one plays its replay.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use rules::meteor::{LEADERBOARD_LENGTH, Mode, Record, Score, leaderboard};
use rules::text::thousands;

use crate::app::Players;
use crate::scenes::meteor::action::Action;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::{icon, paint, widgets};

const ROW_HEIGHT: f32 = 29.0;
const ROW_GAP: f32 = 2.0;
/// The rows and their heading.
pub(super) const HEIGHT: f32 = (ROW_HEIGHT + ROW_GAP) * LEADERBOARD_LENGTH as f32 + 18.0;

/// The scores in `fresh` are marked as just made. Empty rows make it up to `least_rows`.
pub fn show(
    ui: &mut Ui,
    players: &Players,
    (mode, board): (Mode, Option<&str>),
    today: &str,
    fresh: &[&Score],
    least_rows: usize,
) -> Option<Action> {
    let title = if mode == Mode::Daily {
        format!("Leaderboard  ·  {today}")
    } else if board.is_some_and(|board| board.starts_with("changed")) {
        "Leaderboard  ·  changed levels".to_owned()
    } else if board.is_some() {
        "Leaderboard".to_owned()
    } else {
        format!("{mode} leaderboard")
    };
    widgets::section(ui, &title);
    let records: Vec<_> = (players.everyone())
        .map(|(key, profile)| {
            (
                (key, &profile.identity.gamer_id),
                profile.record::<Record>(),
            )
        })
        .collect();
    let lines = leaderboard(
        records
            .iter()
            .map(|(player, record)| (*player, record.board(board))),
        mode,
        today,
    );
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let mut action = None;
    for index in 0..lines.len().max(least_rows) {
        let Some(&((key, name), score)) = lines.get(index) else {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
            row_background(ui, rect, index, None);
            let invitation = if index == 0 {
                "No score yet. Be the first."
            } else {
                ""
            };
            ui.painter().text(
                rect.left_center() + vec2(36.0, 0.0),
                Align2::LEFT_CENTER,
                invitation,
                theme::regular(13.0),
                palette(ui.ctx()).muted,
            );
            continue;
        };
        if row(ui, index, name, score, fresh.contains(&score)) {
            action = Some(Action::WatchScore(key.clone(), score.clone()));
        }
    }
    action
}

/// A row's stripe and its number.
fn row_background(ui: &Ui, rect: Rect, index: usize, highlight: Option<egui::Color32>) {
    let palette = palette(ui.ctx());
    let stripe = palette.surface.lerp_to_gamma(
        palette.raised,
        if index.is_multiple_of(2) { 0.6 } else { 0.25 },
    );
    ui.painter()
        .rect_filled(rect, RADIUS - 2, highlight.unwrap_or(stripe));
    let colour = if index == 0 {
        palette.warning
    } else {
        palette.muted
    };
    ui.painter().text(
        rect.left_center() + vec2(17.0, 0.0),
        Align2::CENTER_CENTER,
        index + 1,
        theme::display(14.0),
        colour,
    );
}

/// Returns whether it was chosen.
fn row(ui: &mut Ui, index: usize, name: &str, score: &Score, is_fresh: bool) -> bool {
    let (palette, has_replay) = (palette(ui.ctx()), score.replay.is_some());
    let sense = if has_replay {
        Sense::click()
    } else {
        Sense::hover()
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    let points = thousands(score.points);
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            has_replay,
            format!("{}. {name} {points}", index + 1),
        )
    });
    row_background(
        ui,
        rect,
        index,
        (has_replay && response.hovered())
            .then_some(palette.hover)
            .or(is_fresh.then_some(palette.selected)),
    );

    let painter = ui.painter();
    let right = |inset: f32| rect.right_center() - vec2(inset, 0.0);
    let colour = if is_fresh {
        palette.accent
    } else {
        palette.text
    };
    if has_replay {
        painter.text(
            right(14.0),
            Align2::CENTER_CENTER,
            icon::PLAY_CIRCLE,
            theme::regular(15.0),
            palette.muted,
        );
    }
    let points = painter.text(
        right(30.0),
        Align2::RIGHT_CENTER,
        points,
        theme::display(15.0),
        colour,
    );
    let level = painter.text(
        right(points.width().max(54.0) + 40.0),
        Align2::RIGHT_CENTER,
        format!("Lv {}", score.level),
        theme::regular(12.0),
        palette.muted,
    );
    let start = rect.left_center() + vec2(36.0, 0.0);
    let room = level.left() - 6.0 - start.x;
    let shortened = paint::elided(painter, name, theme::semibold(13.0), colour, room, 1);
    let place = Align2::LEFT_CENTER.anchor_size(start, shortened.size());
    painter.galley(place.min, shortened, colour);
    if is_fresh {
        let mark = Align2::LEFT_CENTER.align_size_within_rect(vec2(3.0, 16.0), rect);
        painter.rect_filled(mark, 2, palette.accent);
    }
    widgets::focus_ring(ui, &response, RADIUS - 2);
    has_replay
        && response
            .on_hover_text(format!("Watch {name}'s game of {}", score.date))
            .clicked()
}
