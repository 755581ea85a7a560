//! The Play tab's side panel.

use egui::{Key, Label, RichText, Ui};
use rules::nonogram::{Advice, EMPTY, Library, Mark, Rating, Record, Technique};
use rules::text;

use super::listing::folder_name;
use super::outbox::Outbox;
use super::{board, inks};
use crate::scenes::nonogram::action::{Action, Form, Move};
use crate::scenes::nonogram::commands::{self, MARKS, PLAY_AGAIN};
use crate::scenes::nonogram::state::{Helps, Seek, Session, Win};
use crate::shell::editor::size_text;
use crate::shell::frame;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, command, theme};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    (tool, helps): (Mark, Helps),
    library: &Library,
    record: &Record,
    out: &mut Outbox,
) {
    let source = session.source.as_ref();
    let place = source.and_then(|source| library.place_of_file(source));
    let folder = place.map(|place| &library.entries[place].folder);
    let folder = folder.and_then(|folder| Some((folder, folder_name(folder)?)));
    widgets::section(ui, folder.as_ref().map_or("Now playing", |(_, name)| name));
    heading(ui, session, record);
    let (name, value) = match record.solved.get(&session.id).and_then(|it| it.best_time()) {
        _ if helps.counts_mistakes && session.win.is_none() => {
            ("Mistakes", session.game.mistakes.to_string())
        }
        Some(seconds) => ("Best", text::clock(seconds)),
        None => ("Filled", format!("{}%", session.game.percent())),
    };
    let time = text::clock(session.game.elapsed.as_secs());
    widgets::row(ui, 2, |cells| {
        widgets::stat(&mut cells[0], "Time", time);
        widgets::stat(&mut cells[1], name, value);
    });
    match &session.win {
        Some(win) => {
            after_winning(ui, session, win, out);
            widgets::section(ui, "Solved so far");
            if let Some((folder, name)) = folder {
                let beside = library
                    .puzzles()
                    .filter(|(_, entry, _)| entry.folder == *folder);
                let solved = beside
                    .clone()
                    .filter(|(_, _, summary)| record.solved.contains_key(&summary.id));
                let share = format!("{} of {}", solved.count(), beside.count());
                widgets::fact(ui, &text::clip(&name), share);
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
        let size = size_text(clues.height(), clues.width());
        ui.weak(format!("{size}  ·  {rating}"));
        for credit in [&credits.author, &credits.copyright]
            .into_iter()
            .filter(|credit| !credit.is_empty())
        {
            ui.add(Label::new(RichText::new(credit).small().weak()).truncate());
        }
    });
}

/// What the left button marks, and with which ink.
pub fn tools(ui: &mut Ui, session: &Session, mut tool: Mark, out: &mut Outbox) {
    let with_ink = |mark| {
        if mark == Mark::Filled(1) {
            Mark::Filled(session.ink)
        } else {
            mark
        }
    };
    let marks = MARKS.map(|(mark, command)| (mark, command.label));
    let is_clicked = widgets::segmented(ui, &mut tool, &marks);
    out.send_if(is_clicked, Action::ChooseMark(with_ink(tool)));
    if session.inks.len() > 1 {
        let chosen = (tool == Mark::Filled(1)).then_some(session.ink);
        if let Some(ink) = inks::swatches(ui, &session.puzzle.palette, &session.inks, chosen) {
            out.send(Action::ChooseMark(Mark::Filled(ink)));
        }
    } else {
        for (mark, command) in MARKS {
            out.send_if(
                command.pressed(ui.ctx()),
                Action::ChooseMark(with_ink(mark)),
            );
        }
    }
}

fn controls(ui: &mut Ui, session: &Session, tool: Mark, out: &mut Outbox) {
    let is_live = session.is_live();
    if !frame::is_narrow(ui.ctx()) {
        tools(ui, session, tool, out);
    }
    widgets::row(ui, 6, |cells| {
        let game = &session.game;
        let undo = command::UNDO.icon_button(&mut cells[0], is_live && game.can_undo());
        out.send_if(undo, Move::Undo);
        let redo = command::REDO.icon_button(&mut cells[1], is_live && game.can_redo());
        out.send_if(redo, Move::Redo);
        let pause = commands::PAUSE.toggle_button(&mut cells[2], session.is_paused);
        out.send_if(pause, Move::TogglePause);
        let clear = commands::START_OVER.icon_button(&mut cells[3], is_live);
        out.send_if(clear, Move::Clear);
        out.send_if(
            commands::TRIAL.icon_button(&mut cells[4], is_live && !game.has_trial()),
            Move::ToggleTrial,
        );
        out.send_if(
            commands::HELPS.icon_button(&mut cells[5], true),
            Form::Helps,
        );
    });
    if session.game.has_trial() {
        widgets::section(ui, "Marks on trial");
        widgets::row(ui, 2, |cells| {
            out.send_if(
                commands::KEEP_TRIAL.button(&mut cells[0], is_live),
                Move::ToggleTrial,
            );
            out.send_if(
                commands::DROP_TRIAL.button(&mut cells[1], is_live),
                Move::DropTrial,
            );
        });
    }
    widgets::row(ui, 2, |cells| {
        // One button leads through a hint's stages, so that it keeps the keyboard.
        let label = match &session.advice {
            Some(Advice::Hint {
                shows_cells: false, ..
            }) => "Show me",
            Some(Advice::Hint { hint, .. }) if hint.technique == Technique::Mistake => "Erase",
            Some(Advice::Hint { .. }) => "Mark them",
            _ => commands::HINT.label,
        };
        let hint = Command::new(label, commands::HINT.icon)
            .key(Key::H)
            .hint(commands::HINT.hint);
        out.send_if(hint.primary_button(&mut cells[0], is_live), Move::Hint);
        out.send_if(commands::CHECK.button(&mut cells[1], is_live), Move::Check);
    });
    ui.scope(|ui| messages(ui, session, out));
    widgets::section(ui, "Another puzzle");
    other_puzzles(ui, false, out);
    let marks = session.game.marks();
    board::preview(ui, marks, &session.puzzle.palette, |cell| {
        if is_live { marks[cell].ink() } else { EMPTY }
    });
}

fn messages(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    if let Some(task) = &session.thinking {
        let is_cancelled = widgets::task_progress(ui, "Thinking…", task.progress());
        out.send_if(is_cancelled, Move::DismissAdvice);
    }
    match (&session.advice, session.rating, &session.notice) {
        _ if session.is_paused => {}
        (Some(Advice::Hint { hint, .. }), ..) => widgets::card(ui, |ui| {
            let palette = theme::palette(ui.ctx());
            let colour = if hint.technique == Technique::Mistake {
                palette.danger
            } else {
                palette.warning
            };
            let name = RichText::new(hint.technique.name()).font(theme::semibold(14.0));
            ui.label(name.color(colour));
            ui.label(&hint.reason);
        }),
        (Some(Advice::Mistakes(cells)), ..) if cells.is_empty() => {
            widgets::notice(ui, Tone::Success, "No mistakes so far.")
        }
        (Some(Advice::Mistakes(cells)), ..) => {
            let mistakes = text::count(cells.len(), "mistake");
            widgets::notice(ui, Tone::Danger, format!("{mistakes}, marked on the grid."));
        }
        (Some(Advice::NoSolution), ..) | (_, Some(Rating::Unsolvable), _) => {
            widgets::notice(ui, Tone::Danger, "No picture meets these clues.");
        }
        (_, _, Some(notice)) => widgets::notice(ui, Tone::Info, notice),
        (_, Some(Rating::Ambiguous), _) => {
            let message = "These clues have several solutions. Any of them wins.";
            widgets::notice(ui, Tone::Info, message);
        }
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
        _ if session.game.assists > 0 => " That sets no best time.".to_owned(),
        Some(best) if seconds < best => format!(" A new best, by {}.", text::clock(best - seconds)),
        _ => String::new(),
    };
    let message = format!("Solved in {} {help}.{record}", text::clock(seconds));
    widgets::notice(ui, Tone::Success, message);
    other_puzzles(ui, true, out);
    ui.vertical_centered_justified(|ui| out.send_if(PLAY_AGAIN.button(ui, true), Move::PlayAgain));
}

fn other_puzzles(ui: &mut Ui, is_next_wanted: bool, out: &mut Outbox) {
    ui.vertical_centered_justified(|ui| {
        let next = if is_next_wanted {
            commands::NEXT.primary_button(ui, true)
        } else {
            commands::NEXT.button(ui, true)
        };
        out.send_if(next, Action::Next(Seek::NextFile));
        out.send_if(commands::RANDOM.button(ui, true), Form::RandomPuzzle);
    });
}
