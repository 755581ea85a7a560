//! The Play tab's board.

use std::collections::HashMap;

use egui::{Align, Align2, Label, Layout, RichText, Ui, Vec2, vec2};
use rules::nonogram::{Cell, Clue, Game, Line, Mark, Record, Stroke, Technique};

use super::session::{Advice, Move, Session};
use super::{Action, Table, panel};
use crate::scenes::nonogram::board::Canvas;
use crate::scenes::nonogram::library::Browser;
use crate::scenes::nonogram::{self, Outbox, Tab, menus};
use crate::ui::{Command, frame, icon, keys, paint, theme, widgets};

const RESUME: Command = Command::new("Resume", icon::PLAY).key(egui::Key::P);
const REVEAL_SECONDS: f32 = 0.9;
/// The room under a revealed picture for its name.
const CAPTION_HEIGHT: f32 = 64.0;

pub fn show(ui: &mut Ui, table: &mut Table, browser: &Browser, record: &Record, out: &mut Outbox) {
    frame::side_panel(ui, |ui| {
        nonogram::tab_bar(ui, Tab::Play, out);
        if let Some(session) = &table.session {
            panel::show(ui, session, &mut table.tool, browser, record, out);
        }
    });
    let Some(session) = &mut table.session else {
        let is_waiting = table.wants_puzzle || table.loading.is_some();
        return frame::board(ui, |ui| no_puzzle(ui, is_waiting, browser, out));
    };
    status_bar(ui, session);
    frame::board(ui, |ui| match &session.win {
        Some(_) => revealed(ui, session),
        None if session.is_paused => {
            widgets::empty_state(
                ui,
                icon::PAUSE_CIRCLE,
                "Paused",
                "The clock has stopped, and the puzzle is covered.",
                |ui| {
                    out.send_if(RESUME.primary_button(ui, true), Move::TogglePause);
                },
            );
        }
        None => in_play(ui, session, out),
    });
    let has_advice = session.advice.is_some() || session.thinking.is_some();
    out.send_if(has_advice && keys::escape(ui.ctx()), Move::DismissAdvice);
}

fn status_bar(ui: &mut Ui, session: &mut Session) {
    let place = session
        .board
        .place(session.game.clues())
        .filter(|_| session.is_live());
    let text =
        place.unwrap_or("The wheel zooms, and the middle button pans. F1 lists the keys.".into());
    frame::status_bar(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            session.board.view.zoom_buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).weak()).truncate());
            });
        });
    });
}

fn no_puzzle(ui: &mut Ui, is_waiting: bool, browser: &Browser, out: &mut Outbox) {
    if is_waiting {
        return nonogram::library::view::scanning(ui, browser, out);
    }
    let message = match browser.library().problems.len() {
        // Some puzzles are built in, so an empty library with no problem was never read.
        0 => "The library has not been read. F5 reads it.".to_owned(),
        count => format!(
            "No file in the library can be read. It lists {}.",
            rules::text::count(count, "problem")
        ),
    };
    widgets::empty_state(ui, icon::GRID_NINE, "No puzzle to play", &message, |ui| {
        out.send_if(menus::RANDOM.primary_button(ui, true), Action::AskRandom);
        out.send_if(
            menus::LIBRARY_TAB.button(ui, true),
            nonogram::Action::Show(Tab::Library),
        );
    });
}

/// How many numbers the longest row clue and the longest column clue have.
fn clue_depth(game: &Game) -> Vec2 {
    let longest = |clues: &[Clue]| clues.iter().map(Vec::len).max().unwrap_or(0).max(1) as f32;
    vec2(longest(&game.clues().rows), longest(&game.clues().columns))
}

fn in_play(ui: &mut Ui, session: &mut Session, out: &mut Outbox) {
    let Session {
        game,
        board,
        stroke,
        advice,
        ..
    } = session;
    let (canvas, grid) = board.lay_out(ui, ui.max_rect(), game.clues(), clue_depth(game));
    board
        .gestures(&grid, &canvas)
        .into_iter()
        .for_each(|gesture| out.send(Move::Gesture(gesture)));
    let palette = canvas.palette;
    let cursor = stroke.map(|stroke| stroke.end()).or(board.cursor.shown());
    let hint = match advice {
        Some(Advice::Hint { hint, .. }) => Some(&*hint),
        _ => None,
    };

    canvas.ground();
    cursor.into_iter().for_each(|cell| canvas.crosshair(cell));
    if let Some(hint) = hint {
        canvas.tint(hint.line, palette.warning);
    }
    let pending: HashMap<Cell, Mark> = stroke
        .iter()
        .flat_map(|&stroke| game.changes(stroke))
        .collect();
    canvas.marks(|cell| pending.get(&cell).copied().unwrap_or(game.marks()[cell]));
    canvas.lines();
    canvas.flag(
        game.clues().givens.iter().map(|&(cell, _)| cell),
        icon::LOCK_SIMPLE,
        palette.muted,
    );
    canvas.clues(
        game.clues(),
        Some(game),
        cursor,
        hint.map(|hint| (hint.line, hint.run)),
    );
    if let Some(advice) = advice {
        draw_advice(&canvas, game, advice);
    }
    board.draw_cursor(&canvas);
    if let Some(stroke) = stroke.filter(|stroke| stroke.from != stroke.end()) {
        canvas.frame(stroke.from, stroke.end(), palette.text);
        let is_filled =
            |cell| pending.get(&cell).copied().unwrap_or(game.marks()[cell]) == Mark::Filled;
        let (length, run) = (stroke.cells().count(), run_through(game, stroke, is_filled));
        canvas.badge(
            stroke.end(),
            if run > length {
                format!("{length} of {run}")
            } else {
                length.to_string()
            },
        );
    }
}

/// The length of the filled run in which a stroke ends, along its line.
fn run_through(game: &Game, stroke: Stroke, is_filled: impl Fn(Cell) -> bool) -> usize {
    let Cell { row, column } = stroke.end();
    let (line, end) = if stroke.from.row == row {
        (Line::Row(row), column)
    } else {
        (Line::Column(column), row)
    };
    let in_run = |&position: &usize| is_filled(line.cell(position));
    let before = (0..=end).rev().take_while(in_run).count();
    if before == 0 {
        0
    } else {
        before
            + (end + 1..game.clues().length(line))
                .take_while(in_run)
                .count()
    }
}

fn draw_advice(canvas: &Canvas, game: &Game, advice: &Advice) {
    let palette = canvas.palette;
    match advice {
        Advice::Mistakes(cells) => canvas.flag(cells.iter().copied(), "!", palette.danger),
        Advice::Hint { hint, shows_cells } => {
            let last = game.clues().length(hint.line) - 1;
            canvas.frame(hint.line.cell(0), hint.line.cell(last), palette.warning);
            let cells = hint.marks.iter().map(|&(cell, _)| cell);
            match (hint.technique, shows_cells) {
                (Technique::Mistake, true) => canvas.flag(cells, "!", palette.danger),
                (Technique::LookAhead, false) => canvas.flag(cells, "?", palette.warning),
                (_, false) => {}
                (_, true) => hint
                    .marks
                    .iter()
                    .for_each(|&(cell, mark)| canvas.ghost(cell, mark)),
            }
        }
        Advice::NoSolution => {}
    }
}

/// The grid and the clues melt away, and the picture takes on its colours and its name.
fn revealed(ui: &mut Ui, session: &mut Session) {
    let Session {
        game,
        board,
        win: Some(win),
        puzzle,
        ..
    } = session
    else {
        return;
    };
    if win.reveal < 1.0 {
        win.reveal =
            (win.reveal + ui.input(|input| input.stable_dt).min(0.1) / REVEAL_SECONDS).min(1.0);
        ui.ctx().request_repaint();
    }
    let shown = egui::emath::easing::cubic_in_out(win.reveal);
    let area = ui.max_rect().shrink(16.0 * shown);
    let area = area.with_max_y(area.bottom() - CAPTION_HEIGHT * shown);
    let (canvas, _) = board.lay_out(ui, area, game.clues(), clue_depth(game) * (1.0 - shown));

    let mount = canvas.shown.expand(12.0 * shown);
    ui.painter()
        .rect_filled(mount, 12.0 * shown, canvas.palette.surface);
    if shown < 1.0 {
        let fading = canvas.faded(1.0 - shown);
        fading.marks(|cell| game.marks()[cell]);
        fading.lines();
    }
    if shown < 0.3 {
        canvas
            .faded(1.0 - shown / 0.3)
            .clues(game.clues(), Some(game), None, None);
    }
    canvas
        .faded(shown)
        .picture(|cell| game.marks()[cell] == Mark::Filled);

    let name = Some(puzzle.credits.title.as_str())
        .filter(|title| !title.is_empty())
        .unwrap_or("Solved");
    let colour = canvas.palette.text.gamma_multiply(shown);
    let caption = paint::elided(
        ui.painter(),
        name,
        theme::display(32.0),
        colour,
        area.width(),
        1,
    );
    let place =
        Align2::CENTER_TOP.anchor_size(mount.center_bottom() + vec2(0.0, 14.0), caption.size());
    ui.painter().galley(place.min, caption, colour);
}
