//! The result of a win, under the solved board.

use egui::{Align, Event, Label, Layout, Rect, RichText, Ui, vec2};
use rules::slider::{Deal, moves_per_second, stopwatch};

use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands::{REPLAY, SAVE, SHARE};
use crate::scenes::slider::state::recording::{Recording, Review};
use crate::scenes::slider::state::session::{RESULT_SECONDS, Session, WhichGame};
use crate::ui::theme::{self, palette};
use crate::ui::{icon, widgets};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    win: &Recording,
    countdown: Option<f32>,
    actions: &mut Vec<Action>,
) {
    let (moves, millis) = (win.game.move_count(), win.game.millis());
    let whose = if win.game.is_by_solver() {
        "Moves made"
    } else {
        "Your moves"
    };
    headline(ui, win);
    let optimum = match (&win.review, win.optimum()) {
        (_, Some(optimum)) => Some(optimum.to_string()),
        (Review::Wanted, _) => Some("…".to_owned()),
        _ => None,
    };
    let figures = [
        Some(("Time", stopwatch(millis))),
        Some((whose, moves.to_string())),
        optimum.map(|optimum| ("Optimum", optimum)),
        Some(("Moves a second", pace(moves_per_second(moves, millis)))),
    ];
    let figures: Vec<_> = figures.into_iter().flatten().collect();
    widgets::row(ui, figures.len(), |cells| {
        for (cell, (name, value)) in cells.iter_mut().zip(figures) {
            widgets::stat(cell, name, value);
        }
    });
    ui.add_space(2.0);

    let next = widgets::row(ui, 4, |cells| {
        last_win_buttons(cells, actions);
        let size = session.upcoming_size();
        let label = match session.has_game_waiting() {
            true => "Your game".to_owned(),
            false => format!("Next: {}×{}", size.width(), size.height()),
        };
        cells[3]
            .add(widgets::primary_button(label))
            .on_hover_text("Space")
    });
    actions.extend(next.clicked().then_some(Action::Proceed));
    if let Some(left) = countdown {
        let size = vec2(next.rect.width() * (left / RESULT_SECONDS).max(0.0), 3.0);
        let bar = Rect::from_min_size(next.rect.left_bottom() + vec2(0.0, 4.0), size);
        ui.painter().rect_filled(bar, 2, palette(ui.ctx()).accent);
        // Reaching for a button means that the player is not done with this result.
        let is_motion = |event: &Event| matches!(event, Event::PointerMoved(_));
        let is_reaching = ui.rect_contains_pointer(ui.min_rect())
            && ui.input(|input| input.events.iter().any(is_motion));
        if is_reaching || ui.memory(|memory| memory.focused().is_some()) {
            actions.insert(0, Action::Back);
        }
    }
}

pub fn last_win_buttons(cells: &mut [Ui], actions: &mut Vec<Action>) {
    let buttons = [
        (REPLAY, Action::Replay),
        (SAVE, Action::Save(WhichGame::LastWin)),
        (SHARE, Action::Share(WhichGame::LastWin)),
    ];
    for (cell, (command, action)) in cells.iter_mut().zip(buttons) {
        actions.extend(command.button(cell, true).then_some(action));
    }
}

fn headline(ui: &mut Ui, win: &Recording) {
    let palette = palette(ui.ctx());
    let is_perfect = win.optimum() == Some(win.game.move_count()) && !win.game.is_assisted();
    let note = if win.game.is_by_solver() {
        RichText::new(format!("{}  By the solver: not a win", icon::MAGIC_WAND)).weak()
    } else if win.game.is_assisted() {
        RichText::new(format!("{}  Assisted: no record is set", icon::LIGHTBULB)).weak()
    } else if win.game.deal() == Deal::Given {
        RichText::new("A given board sets no record").weak()
    } else if win.records.is_empty() {
        RichText::new("")
    } else {
        let records = format!("{}  {}", icon::TROPHY, win.records.join("  ·  "));
        RichText::new(records)
            .font(theme::semibold(14.0))
            .color(palette.warning)
    };
    let size = vec2(ui.available_width(), 36.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let (title, colour) = match (win.game.is_by_solver(), is_perfect) {
            (true, _) => ("The solution", palette.text),
            (false, true) => ("Perfect!", palette.success),
            (false, false) => ("Solved!", palette.success),
        };
        ui.label(
            RichText::new(title)
                .font(theme::display(26.0))
                .color(colour),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(note).truncate())
        });
    });
}

pub fn pace(moves_per_second: Option<f64>) -> String {
    moves_per_second.map_or("–".to_owned(), |pace| format!("{pace:.2}"))
}
