//! The Editor tab's panel and board.

use egui::{Ui, vec2};
use rules::nonogram::review::{Review, Stage};
use rules::nonogram::{EMPTY, Mark, Palette, Rating};
use rules::text;

use super::board::{self, Board, ClueLooks};
use super::inks;
use super::outbox::{Outbox, tab_bar};
use crate::app::FileAction;
use crate::scenes::nonogram::action::{Action, Edit, Form};
use crate::scenes::nonogram::commands::{
    APPLY_FIX, ERASE_ALL, IMPORT, PLAY_EDITED, SHIFTS, TOOLS, TRANSFORMS,
};
use crate::scenes::nonogram::state::{Editor, Helps, Tab};
use crate::shell::editor::{RESIZE, Status, size_text, toolbar};
use crate::shell::frame;
use crate::ui::command;
use crate::ui::widgets::{self, Tone};

#[derive(Default)]
pub struct EditorView {
    pub board: Board,
    /// The [`Editor::first_revision`] that the board is for.
    picture: u64,
}

impl EditorView {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, helps: Helps, out: &mut Outbox) {
        if std::mem::replace(&mut self.picture, editor.first_revision) != editor.first_revision {
            self.board = Board::default();
        }
        side_panel(ui, editor, out);
        let status = Status {
            name: &editor.name.title,
            size: &size_text(editor.clues.height(), editor.clues.width()),
            is_saved: editor.work.is_saved(),
            place: &self.board.place(&editor.clues).unwrap_or_default(),
        };
        status.show(ui, |ui| self.board.view.zoom_buttons(ui));
        frame::board(ui, |ui| drawing(ui, editor, helps, &mut self.board, out));
    }
}

fn side_panel(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    frame::side_panel(ui, |ui| {
        tab_bar(ui, Tab::Editor, out);
        details(ui, editor, out);
        widgets::section(ui, "Draw");
        tools(ui, editor, out);
        inks::edit(ui, editor.work.drawing(), editor.ink, out);
        widgets::section(ui, "The puzzle");
        match !editor.work.picture().is_blank() {
            true => verdict(ui, &editor.review, out),
            false => {
                widgets::notice(
                    ui,
                    Tone::Info,
                    "Draw with the left button and erase with the right, or start from a picture.",
                );
                ui.vertical_centered_justified(|ui| {
                    out.send_if(IMPORT.button(ui, true), Edit::ChooseImage)
                });
            }
        }
        let picture = editor.picture();
        board::preview(ui, picture, &editor.work.drawing().palette, |cell| {
            picture[cell]
        });
    });
}

fn details(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::section(ui, "Picture");
    let mut credits = editor.work.drawing().credits.clone();
    let has_changed = widgets::text_field(ui, &mut credits.title, "Title").changed()
        | widgets::text_field(ui, &mut credits.author, "Author").changed();
    out.send_if(has_changed, Edit::SetCredits(credits));
    widgets::row(ui, 2, |cells| {
        let save = command::SAVE.primary_button(&mut cells[0], true);
        out.send_if(save, FileAction::Save);
        out.send_if(PLAY_EDITED.button(&mut cells[1], true), Action::PlayEdited);
    });
}

fn tools(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let ctx = ui.ctx().clone();
    toolbar(ui, TRANSFORMS.len(), |ui| {
        for (command, tool) in TOOLS {
            let is_chosen = command.toggle_button(ui, editor.tool == tool) || command.pressed(&ctx);
            out.send_if(is_chosen, Edit::ChooseTool(tool));
        }
        out.send_if(IMPORT.icon_button(ui, true), Edit::ChooseImage);
        out.send_if(RESIZE.icon_button(ui, true), Form::Resize);
        let (command, erase) = ERASE_ALL;
        out.send_if(command.icon_button(ui, true), Edit::Transform(erase));
    });
    for row in [TRANSFORMS, SHIFTS] {
        toolbar(ui, row.len(), |ui| {
            for (command, transform) in row {
                out.send_if(command.icon_button(ui, true), Edit::Transform(transform));
            }
        });
    }
}

fn verdict(ui: &mut Ui, review: &Review, out: &mut Outbox) {
    let (tone, message) = match (review.rating, &review.ambiguity) {
        (None, _) => (Tone::Info, "Checking…".to_owned()),
        (Some(Rating::Unique(level)), _) => (
            Tone::Success,
            format!("One solution. {}: {}", level.name(), level.description()),
        ),
        (Some(Rating::Ambiguous), Some(ambiguity)) if !ambiguity.cells.is_empty() => {
            let at_least = if ambiguity.is_complete {
                ""
            } else {
                "at least "
            };
            let cells = text::count(ambiguity.cells.len(), "cell");
            (
                Tone::Warning,
                format!("Several solutions. They differ in {at_least}{cells}, marked on the grid."),
            )
        }
        (Some(Rating::Ambiguous), _) => (Tone::Warning, "Several solutions.".to_owned()),
        (Some(_), _) => (
            Tone::Warning,
            "The solver could not tell in time whether there is only one solution.".to_owned(),
        ),
    };
    // Until the new rating is in, the old one shows faded.
    let is_stale =
        ui.ctx()
            .animate_bool_with_time(ui.id().with("stale"), review.stage == Stage::Rating, 0.4);
    ui.scope(|ui| {
        ui.multiply_opacity(1.0 - 0.7 * is_stale);
        widgets::notice(ui, tone, message);
    });
    match (&review.fix, review.stage) {
        (Some(cells), _) => {
            let cells = text::count(cells.len(), "cell");
            ui.weak(format!(
                "Changing {cells} would leave one solution, with no guessing."
            ));
            let chosen = ui
                .vertical_centered_justified(|ui| APPLY_FIX.button(ui, true))
                .inner;
            out.send_if(chosen || APPLY_FIX.pressed(ui.ctx()), Edit::ApplyFix);
        }
        (None, Stage::Ambiguity | Stage::Fix) => _ = ui.weak("Looking for a small fix…"),
        (None, Stage::Done) if tone == Tone::Warning => {
            _ = ui.weak("No small change turned up. Larger, solid shapes help.")
        }
        _ => {}
    }
}

fn drawing(ui: &mut Ui, editor: &Editor, helps: Helps, board: &mut Board, out: &mut Outbox) {
    // The room for clues is fixed, or the grid would move under the brush as they grow.
    let has_inks = editor.work.drawing().palette.count() > 1 && !editor.work.drawing().is_plain;
    let depth = |length: usize| {
        length.div_ceil(2).min(2 + length / 5) as f32 * if has_inks { 1.5 } else { 1.0 }
    };
    let depth = vec2(depth(editor.clues.width()), depth(editor.clues.height()));
    let (canvas, grid) = board.lay_out(ui, ui.max_rect(), &editor.clues, depth);
    let work = editor.work.drawing();
    let mut canvas = canvas.in_colours(&work.palette);
    canvas.has_symbols = helps.shows_symbols;
    for gesture in board.gestures(&grid, &canvas) {
        out.send(Edit::Gesture(gesture));
    }

    let (picture, cursor, palette) = (editor.picture(), board.cursor.shown(), canvas.palette);
    canvas.background();
    cursor.into_iter().for_each(|cell| canvas.crosshair(cell));
    canvas.marks(|cell| match picture[cell] {
        EMPTY => Mark::Blank,
        ink => Mark::Filled(ink),
    });
    canvas.lines();
    let inks = if work.is_plain {
        &Palette::default()
    } else {
        &work.palette
    };
    canvas.clone().in_colours(inks).clues(
        &editor.clues,
        ClueLooks {
            cursor,
            ..ClueLooks::default()
        },
    );
    if let Some(ambiguity) = &editor.review.ambiguity {
        canvas.flag(ambiguity.cells.iter().copied(), "?", palette.warning);
    }
    for (symbol, empties) in [("+", false), ("−", true)] {
        let fix = editor.review.fix.iter().flatten();
        let changed = fix.filter(|&&(_, ink)| (ink == EMPTY) == empties);
        canvas.flag(changed.map(|&(cell, _)| cell), symbol, palette.success);
    }
    board.draw_cursor(&canvas);
}
