//! The Play tab's side panel.

use egui::{Key, Label, RichText, Ui};
use rules::nonogram::{Mark, Rating, Record, Technique};
use rules::text;

use super::Action;
use super::session::{Advice, Move, Session, Win};
use crate::scenes::nonogram::library::Browser;
use crate::scenes::nonogram::{Outbox, board, menus};
use crate::ui::editor::size_text;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, command, icon, theme};

const TOOLS: [(Mark, &str, Key); 3] = [
    (Mark::Filled, "Fill", Key::Num1),
    (Mark::Crossed, "Cross", Key::Num2),
    (Mark::Maybe, "Maybe", Key::Num3),
];
const PLAY_AGAIN: Command = Command::new("Play again", icon::ARROW_COUNTER_CLOCKWISE);

pub fn show(
    ui: &mut Ui,
    session: &Session,
    tool: &mut Mark,
    browser: &Browser,
    record: &Record,
    out: &mut Outbox,
) {
    let shelf = session
        .source
        .as_ref()
        .and_then(|source| browser.shelf_of(source));
    widgets::section(ui, shelf.as_ref().map_or("Now playing", |(_, name)| name));
    heading(ui, session, record);
    widgets::row(ui, 2, |cells| {
        widgets::stat(
            &mut cells[0],
            "Time",
            text::clock(session.game.elapsed.as_secs()),
        );
        match record.solved.get(&session.id) {
            Some(solved) => widgets::stat(&mut cells[1], "Best", text::clock(solved.best_seconds)),
            None => widgets::stat(
                &mut cells[1],
                "Filled",
                format!("{}%", session.game.percent()),
            ),
        }
    });
    match &session.win {
        Some(win) => {
            after_winning(ui, session, win, out);
            widgets::section(ui, "Solved so far");
            if let Some((shelf, name)) = shelf {
                let solved = shelf
                    .entries
                    .iter()
                    .filter(|entry| record.solved.contains_key(&entry.id))
                    .count();
                widgets::fact(
                    ui,
                    &text::clip(&name),
                    format!("{solved} of {}", shelf.entries.len()),
                );
            }
            widgets::fact(ui, "In all", record.solved.len());
        }
        None => controls(ui, session, tool, out),
    }
}

fn heading(ui: &mut Ui, session: &Session, record: &Record) {
    let (credits, clues) = (&session.puzzle.credits, session.game.clues());
    let is_revealed = record.solved.contains_key(&session.id) && !credits.title.is_empty();

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let name = if is_revealed {
            &credits.title
        } else {
            &session.label
        };
        ui.add(Label::new(RichText::new(name).font(theme::display(24.0))).truncate());
        let rating = session.rating.map_or("Rating…", Rating::name);
        ui.weak(format!(
            "{}  ·  {rating}",
            size_text(clues.height(), clues.width())
        ));
        for credit in [&credits.author, &credits.copyright]
            .into_iter()
            .filter(|credit| !credit.is_empty())
        {
            ui.add(Label::new(RichText::new(credit).small().weak()).truncate());
        }
    });
}

fn controls(ui: &mut Ui, session: &Session, tool: &mut Mark, out: &mut Outbox) {
    let is_live = session.is_live();
    widgets::segmented(ui, tool, &TOOLS.map(|(mark, name, _)| (mark, name)));
    for (mark, name, key) in TOOLS {
        if Command::new(name, "").key(key).pressed(ui.ctx()) {
            *tool = mark;
            ui.ctx().request_repaint();
        }
    }
    widgets::row(ui, 4, |cells| {
        let game = &session.game;
        out.send_if(
            command::UNDO.icon_button(&mut cells[0], is_live && game.can_undo()),
            Move::Undo,
        );
        out.send_if(
            command::REDO.icon_button(&mut cells[1], is_live && game.can_redo()),
            Move::Redo,
        );
        out.send_if(
            menus::PAUSE.toggle_button(&mut cells[2], session.is_paused),
            Move::TogglePause,
        );
        out.send_if(
            menus::START_OVER.icon_button(&mut cells[3], is_live),
            Move::Clear,
        );
    });
    widgets::row(ui, 2, |cells| {
        // One button leads through a hint's stages, so that it keeps the keyboard.
        let label = match &session.advice {
            Some(Advice::Hint {
                shows_cells: false, ..
            }) => "Show me",
            Some(Advice::Hint { hint, .. }) if hint.technique == Technique::Mistake => "Erase",
            Some(Advice::Hint { .. }) => "Mark them",
            _ => menus::HINT.label,
        };
        let hint = Command::new(label, menus::HINT.icon)
            .key(Key::H)
            .hint(menus::HINT.hint);
        out.send_if(hint.primary_button(&mut cells[0], is_live), Move::Hint);
        out.send_if(menus::CHECK.button(&mut cells[1], is_live), Move::Check);
    });
    ui.scope(|ui| messages(ui, session, out));
    widgets::section(ui, "Another puzzle");
    other_puzzles(ui, false, out);
    let marks = session.game.marks();
    board::preview(ui, marks, |cell| is_live && marks[cell] == Mark::Filled);
}

fn messages(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    if let Some(task) = &session.thinking {
        out.send_if(
            widgets::task_progress(ui, "Thinking…", task.progress()),
            Move::DismissAdvice,
        );
    }
    match (&session.advice, session.rating, session.missed_difficulty) {
        _ if session.is_paused => {}
        (Some(Advice::Hint { hint, .. }), ..) => widgets::card(ui, |ui| {
            let palette = theme::palette(ui.ctx());
            let colour = if hint.technique == Technique::Mistake {
                palette.danger
            } else {
                palette.warning
            };
            ui.label(
                RichText::new(hint.technique.name())
                    .font(theme::semibold(14.0))
                    .color(colour),
            );
            ui.label(&hint.reason);
        }),
        (Some(Advice::Mistakes(cells)), ..) if cells.is_empty() => {
            widgets::notice(ui, Tone::Success, "No mistakes so far.")
        }
        (Some(Advice::Mistakes(cells)), ..) => {
            widgets::notice(
                ui,
                Tone::Danger,
                format!(
                    "{}, marked on the grid.",
                    text::count(cells.len(), "mistake")
                ),
            );
        }
        (Some(Advice::NoSolution), ..) | (_, Some(Rating::Unsolvable), _) => {
            widgets::notice(ui, Tone::Danger, "No picture meets these clues.");
        }
        (_, Some(Rating::Ambiguous), _) => widgets::notice(
            ui,
            Tone::Info,
            "These clues have several solutions. Any of them wins.",
        ),
        (_, _, Some(missed)) => widgets::notice(
            ui,
            Tone::Info,
            format!("No {} puzzle of this size turned up.", missed.name()),
        ),
        _ => {}
    }
}

fn after_winning(ui: &mut Ui, session: &Session, win: &Win, out: &mut Outbox) {
    let seconds = session.game.elapsed.as_secs();
    let help = match session.game.assists {
        0 => "with no help".to_owned(),
        1 => "with 1 hint or check".to_owned(),
        count => format!("with {count} hints and checks"),
    };
    let record = match win.previous_best {
        Some(best) if seconds < best => format!(" A new best, by {}.", text::clock(best - seconds)),
        _ => String::new(),
    };
    widgets::notice(
        ui,
        Tone::Success,
        format!("Solved in {} {help}.{record}", text::clock(seconds)),
    );
    other_puzzles(ui, true, out);
    ui.vertical_centered_justified(|ui| out.send_if(PLAY_AGAIN.button(ui, true), Move::PlayAgain));
}

fn other_puzzles(ui: &mut Ui, is_next_wanted: bool, out: &mut Outbox) {
    ui.vertical_centered_justified(|ui| {
        let next = if is_next_wanted {
            menus::NEXT.primary_button(ui, true)
        } else {
            menus::NEXT.button(ui, true)
        };
        out.send_if(next, Action::Next);
        out.send_if(menus::RANDOM.button(ui, true), Action::AskRandom);
    });
}
