//! A player's rank, medals, best games and latest scores.

use egui::{Align2, Color32, Id, Painter, Pos2, Rect, RichText, Sense, Shape, Ui, pos2, vec2};
use rules::meteor::design::title_of;
use rules::meteor::{Mode, Ranks, Record};
use rules::text::{clip, clock, thousands};

use super::levels;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::{icon, paint, widgets};

/// The columns and rows of `badges.png`.
const BADGES: [usize; 2] = [6, 4];
const MOST_GAMES: usize = 6;

/// The badge that a total has earned. A table of any length runs through them all.
pub fn badge(painter: &Painter, rect: Rect, ranks: &Ranks, total: u64) {
    let [columns, rows] = BADGES;
    let cell = ranks.index(total) * (columns * rows - 1) / (ranks.all().len() - 1).max(1);
    let size = vec2(1.0 / columns as f32, 1.0 / rows as f32);
    let corner = vec2((cell % columns) as f32, (cell / columns) as f32) * size;
    if let Some(texture) = paint::asset_texture(painter.ctx(), "sprites/badges.png") {
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_size(corner.to_pos2(), size),
            Color32::WHITE,
        );
    }
}

/// A mode or a pack that has been played.
struct Played {
    name: String,
    best: u64,
    scores: Vec<u64>,
}

fn played(record: &Record) -> Vec<Played> {
    let boards = record
        .boards
        .iter()
        .map(|(name, board)| (Some(name.as_str()), board));
    let mut all = Vec::new();
    for (board, record) in [(None, record)].into_iter().chain(boards) {
        for mode in Mode::ALL {
            let name = match board.map(|name| name.split_once(' ')) {
                None => mode.name().to_owned(),
                Some(None) => format!("{mode}, changed"),
                Some(Some(("pack", id))) => title_of(id),
                Some(Some((_, id))) => format!("{}, changed", title_of(id)),
            };
            let best = record.best.get(&mode).and_then(|scores| scores.first());
            all.extend(best.map(|best| Played {
                name: clip(&name),
                best: best.points,
                scores: record.history(mode),
            }));
        }
    }
    all.sort_by_key(|game| std::cmp::Reverse(game.best));
    all.truncate(MOST_GAMES);
    all
}

pub fn show(ui: &mut Ui, record: &Record, ranks: &Ranks) {
    rank(ui, ranks, levels::rank_score(record));
    let sum = |figure: fn(&Record) -> u64| {
        let all = record.boards.values().chain([record]);
        all.map(figure).fold(0, u64::saturating_add)
    };
    ui.columns_const(|[medals, won, games, time]| {
        widgets::stat(
            medals,
            "Medals",
            format!("{} {}", icon::MEDAL, sum(|it| it.medal_count().into())),
        );
        widgets::stat(won, "Games won", thousands(sum(|it| it.games_won)));
        widgets::stat(games, "Games played", thousands(sum(|it| it.games_played)));
        widgets::stat(time, "Play time", clock(sum(|it| it.play_seconds)));
    });
    let played = played(record);
    if played.is_empty() {
        return;
    }
    let id = Id::new("plotted game");
    let chosen = ui
        .data(|data| data.get_temp(id))
        .filter(|&it| it < played.len())
        .unwrap_or(0);
    ui.columns_const(|[left, right]| {
        widgets::section(left, "Best games");
        left.spacing_mut().item_spacing.y = 1.0;
        for (index, game) in played.iter().enumerate() {
            if widgets::list_row(left, index == chosen, &game.name, &thousands(game.best)).clicked()
            {
                left.data_mut(|data| data.insert_temp(id, index));
            }
        }
        widgets::section(right, "Latest scores");
        plot(right, &played[chosen].scores);
    });
}

fn rank(ui: &mut Ui, ranks: &Ranks, total: u64) {
    let (palette, rank) = (palette(ui.ctx()), ranks.earned(total));
    ui.horizontal(|ui| {
        let (tile, _) = ui.allocate_exact_size(vec2(88.0, 88.0), Sense::hover());
        badge(ui.painter(), tile, ranks, total);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.add_space(4.0);
            ui.add(
                egui::Label::new(RichText::new(&rank.name).font(theme::display(28.0))).truncate(),
            );
            let mut words = format!("{} points", thousands(total));
            if let Some(next) = ranks.next(total) {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
                let share = (total - rank.score) as f32 / (next.score - rank.score) as f32;
                ui.painter().rect_filled(rect, 4, palette.outline);
                ui.painter().rect_filled(
                    rect.with_max_x(egui::lerp(rect.x_range(), share)),
                    4,
                    palette.accent,
                );
                words += &format!(
                    "  ·  {} more to {}",
                    thousands(next.score - total),
                    next.name
                );
            }
            ui.add(egui::Label::new(RichText::new(words).weak()).truncate());
        });
    });
}

fn plot(ui: &mut Ui, scores: &[u64]) {
    let palette = palette(ui.ctx());
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 132.0), Sense::hover());
    let figures = Vec::from_iter(scores.iter().map(|&score| thousands(score))).join("; ");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &figures));
    let (painter, most) = (
        ui.painter(),
        scores.iter().copied().max().unwrap_or(0).max(1),
    );
    let area = frame.shrink(12.0).with_min_y(frame.top() + 24.0);
    painter.rect_filled(frame, RADIUS, palette.sunken);
    for y in [area.top(), area.center().y, area.bottom()] {
        painter.hline(area.x_range(), y, (1.0, palette.outline));
    }
    painter.text(
        area.left_top() - vec2(0.0, 3.0),
        Align2::LEFT_BOTTOM,
        thousands(most),
        theme::regular(11.0),
        palette.muted,
    );
    let place = |(index, &score): (usize, &u64)| {
        let x = egui::lerp(area.x_range(), (index as f32 + 0.5) / scores.len() as f32);
        pos2(
            x,
            area.bottom() - area.height() * score as f32 / most as f32,
        )
    };
    let points: Vec<Pos2> = scores.iter().enumerate().map(place).collect();
    painter.add(Shape::line(points.clone(), (2.0, palette.accent)));
    for (point, &score) in points.into_iter().zip(scores) {
        painter.circle_filled(
            point,
            3.5,
            if score == most {
                palette.warning
            } else {
                palette.accent
            },
        );
    }
}
