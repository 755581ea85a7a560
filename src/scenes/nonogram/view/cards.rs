//! The grid of puzzle cards. Only the rows in sight are drawn.

use egui::{
    Align2, Key, Modifiers, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, vec2,
};
use rules::nonogram::{Difficulty, Library, Painting, Rating, Record, Summary};
use rules::text;

use super::board::Canvas;
use super::listing::folder_name;
use super::outbox::Outbox;
use crate::scenes::nonogram::action::{Action, PuzzleChoice};
use crate::shell::editor::size_text;
use crate::ui::theme::{self, CARD_RADIUS, palette};
use crate::ui::{icon, keys, paint, widgets};

const NARROWEST: f32 = 146.0;
const HEIGHT: f32 = 182.0;
const GAP: f32 = 12.0;

pub fn show(
    ui: &mut Ui,
    library: &Library,
    cards: &[usize],
    chosen: &mut Option<usize>,
    record: &Record,
    out: &mut Outbox,
) {
    if cards.is_empty() {
        return widgets::empty_state(
            ui,
            icon::GRID_NINE,
            "No puzzles here",
            "Try another folder or filter.",
            |_| {},
        );
    }
    let across = ((ui.available_width() / (NARROWEST + GAP)) as usize).max(1);
    let pitch = vec2(
        (ui.available_width() / across as f32).max(NARROWEST),
        HEIGHT + GAP,
    );
    let has_moved = follow_arrows(ui, chosen, across, cards.len());
    let entered = keys::board_has_keys(ui.ctx())
        && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));

    ScrollArea::vertical()
        .auto_shrink(false)
        .show_viewport(ui, |ui, viewport| {
            let origin = ui.cursor().min;
            ui.set_height(cards.len().div_ceil(across) as f32 * pitch.y);
            let rect_of = |index: usize| {
                Rect::from_min_size(
                    (origin + vec2((index % across) as f32, (index / across) as f32) * pitch)
                        .round(),
                    (pitch - vec2(GAP, GAP)).round(),
                )
            };
            if let Some(index) = chosen.filter(|_| has_moved) {
                ui.scroll_to_rect(rect_of(index), None);
            }
            let in_sight = (viewport.top() / pitch.y) as usize * across
                ..((viewport.bottom() / pitch.y) as usize + 1) * across;
            for (index, &place) in cards
                .iter()
                .enumerate()
                .take(in_sight.end)
                .skip(in_sight.start)
            {
                let (entry, is_chosen) = (&library.entries[place], *chosen == Some(index));
                let Ok(puzzle) = &entry.content else { continue };
                let label = entry.source.label();
                let name = match folder_name(&entry.folder) {
                    _ if record.solved.contains_key(&puzzle.id) && !puzzle.title.is_empty() => {
                        puzzle.title.clone()
                    }
                    Some(folder) if label.starts_with("No. ") => format!("{folder} {label}"),
                    _ => label,
                };
                // The arrows reach the cards, so Tab need not pass through thousands of them.
                let response = ui
                    .interact(rect_of(index), ui.id().with(index), Sense::CLICK)
                    .on_hover_cursor(egui::CursorIcon::PointingHand);
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
                card(
                    ui,
                    response.rect,
                    puzzle,
                    &name,
                    record,
                    is_chosen || response.hovered(),
                );
                if response.clicked() || (entered && is_chosen) {
                    out.send(Action::Play(PuzzleChoice::Filed(entry.source.clone())));
                }
            }
        });
}

/// Returns whether the choice moved.
fn follow_arrows(ui: &Ui, chosen: &mut Option<usize>, across: usize, count: usize) -> bool {
    let (row, all) = (across as isize, count as isize);
    let steps = [
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowUp, -row),
        (Key::ArrowDown, row),
        (Key::PageUp, -3 * row),
        (Key::PageDown, 3 * row),
        (Key::Home, -all),
        (Key::End, all),
    ];
    let mut has_moved = false;
    for (key, step) in steps.into_iter().filter(|_| keys::board_has_keys(ui.ctx())) {
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
            *chosen =
                Some(chosen.map_or(0, |index| index.saturating_add_signed(step).min(count - 1)));
            has_moved = true;
        }
    }
    has_moved
}

fn card(ui: &Ui, rect: Rect, puzzle: &Summary, name: &str, record: &Record, is_lit: bool) {
    let (painter, palette) = (ui.painter(), palette(ui.ctx()));
    let edge = if is_lit {
        Stroke::new(2.0, palette.accent)
    } else {
        Stroke::new(1.0, palette.outline)
    };
    painter.rect(rect, CARD_RADIUS, palette.surface, edge, StrokeKind::Inside);
    let (well, words) = rect.shrink(8.0).split_top_bottom_at_y(rect.bottom() - 68.0);
    painter.rect_filled(well, 7, palette.sunken);

    let (solved, attempt) = (
        record.solved.get(&puzzle.id),
        record.started.get(&puzzle.id),
    );
    match (solved, &puzzle.thumbnail) {
        (Some(_), Some(Painting { picture, palette })) => {
            Canvas::fitted(painter, well.shrink(8.0), picture)
                .in_colours(palette)
                .picture(|cell| picture[cell])
        }
        _ => hidden_picture(ui, well, puzzle, solved.is_some()),
    }
    if puzzle.inks > 1 && solved.is_none() {
        let inks = format!("{} {}", icon::PALETTE, puzzle.inks);
        painter.text(
            well.right_top() + vec2(-5.0, 3.0),
            Align2::RIGHT_TOP,
            inks,
            theme::semibold(12.0),
            palette.accent,
        );
    }
    let inside = words.shrink2(vec2(4.0, 0.0));
    let name = paint::elided(
        painter,
        name,
        theme::semibold(14.0),
        palette.text,
        inside.width(),
        1,
    );
    painter.galley(inside.min + vec2(0.0, 6.0), name, palette.text);

    let small = |y: f32, align: Align2, text: String, colour| {
        let place = align.pos_in_rect(&inside);
        painter.text(
            egui::pos2(place.x, inside.top() + y),
            align,
            text,
            theme::regular(12.0),
            colour,
        );
    };
    let rating_colour = match puzzle.rating {
        Rating::Unique(Difficulty::Easy) => palette.success,
        Rating::Unique(Difficulty::Medium) => palette.warning,
        Rating::Unique(_) | Rating::Unsolvable => palette.danger,
        Rating::Ambiguous | Rating::Unrated => palette.muted,
    };
    small(
        26.0,
        Align2::LEFT_TOP,
        size_text(puzzle.height, puzzle.width),
        palette.muted,
    );
    small(
        26.0,
        Align2::RIGHT_TOP,
        puzzle.rating.name().to_owned(),
        rating_colour,
    );
    if let Some(solved) = solved {
        small(
            43.0,
            Align2::LEFT_TOP,
            solved
                .best_time()
                .map_or("Solved with help".to_owned(), |best| {
                    format!("{} {}", icon::TROPHY, text::clock(best))
                }),
            palette.text,
        );
    } else {
        small(
            43.0,
            Align2::LEFT_TOP,
            if attempt.is_some() {
                "In progress"
            } else {
                "Not started"
            }
            .to_owned(),
            palette.muted,
        );
    }
    if let Some(attempt) = attempt {
        small(
            43.0,
            Align2::RIGHT_TOP,
            format!("{}%", attempt.percent),
            palette.accent,
        );
        let track = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(well.width(), 4.0), well);
        painter.rect_filled(track, 2, palette.outline);
        painter.rect_filled(
            track.with_max_x(
                track.left() + track.width() * f32::from(attempt.percent.min(100)) / 100.0,
            ),
            2,
            palette.accent,
        );
    }
}

/// An empty grid of the puzzle's shape.
fn hidden_picture(ui: &Ui, well: Rect, puzzle: &Summary, is_solved: bool) {
    let (painter, palette) = (ui.painter(), palette(ui.ctx()));
    let cells = vec2(puzzle.width as f32, puzzle.height as f32);
    let cell = ((well.size() - vec2(22.0, 22.0)) / cells)
        .min_elem()
        .min(13.0);
    let grid = Rect::from_center_size(well.center(), cells * cell);
    let pen = Stroke::new(1.0, palette.sunken);
    painter.rect_filled(grid, 3, palette.raised);
    let step = (3.0 / cell).ceil().max(1.0) as usize;
    for row in (0..puzzle.height).step_by(step).skip(1) {
        painter.hline(grid.x_range(), grid.top() + row as f32 * cell, pen);
    }
    for column in (0..puzzle.width).step_by(step).skip(1) {
        painter.vline(grid.left() + column as f32 * cell, grid.y_range(), pen);
    }
    let symbol = if is_solved { icon::CHECK } else { "?" };
    painter.text(
        well.center(),
        Align2::CENTER_CENTER,
        symbol,
        theme::display(34.0),
        palette.muted,
    );
}
