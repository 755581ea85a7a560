//! The Editor tab's panel, board and forms.

use egui::{Context, Key, Ui, vec2};
use rules::nonogram::{Credits, Grid, MAX_SIDE, Mark, Puzzle, Rating};
use rules::text;

use super::review::{Review, Stage};
use super::{Action, ERASE_ALL, SHIFTS, Studio, TRANSFORMS, Tool};
use crate::scenes::nonogram::{self, Outbox, Tab, board, menus};
use crate::ui::editor::{BRUSH, FILL, RESIZE, Status, size_text, toolbar};
use crate::ui::form::{self, SizeForm};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, command, frame, icon};

const TOOLS: [(Command, Tool); 2] = [(BRUSH, Tool::Brush), (FILL, Tool::Fill)];
const APPLY_FIX: Command = Command::new("Make it unique", icon::MAGIC_WAND)
    .key(Key::U)
    .hint("Fills the cells marked + and empties those marked −.");

pub fn show(ui: &mut Ui, studio: &mut Studio, out: &mut Outbox) {
    frame::side_panel(ui, |ui| {
        nonogram::tab_bar(ui, Tab::Editor, out);
        details(ui, studio, out);
        widgets::section(ui, "Draw");
        tools(ui, studio, out);
        widgets::section(ui, "The puzzle");
        match studio.draft.picture().values().contains(&true) {
            true => verdict(ui, &studio.review, out),
            false => {
                widgets::notice(
                    ui,
                    Tone::Info,
                    "Draw with the left button and erase with the right, or start from a picture.",
                );
                ui.vertical_centered_justified(|ui| {
                    out.send_if(menus::IMPORT.button(ui, true), Action::ChoosePicture)
                });
            }
        }
        let picture = studio.picture();
        board::preview(ui, picture, |cell| picture[cell]);
    });
    let status = Status {
        name: &studio.name(),
        size: &size_text(studio.clues.height(), studio.clues.width()),
        is_saved: studio.draft.is_saved(),
        place: &studio.board.place(&studio.clues).unwrap_or_default(),
    };
    status.show(ui, |ui| studio.board.view.zoom_buttons(ui));
    frame::board(ui, |ui| drawing(ui, studio, out));
    show_forms(ui.ctx(), studio, out);
}

fn details(ui: &mut Ui, studio: &mut Studio, out: &mut Outbox) {
    widgets::section(ui, "Picture");
    let credits = &mut studio.draft.credits;
    for (text, name) in [
        (&mut credits.title, "Title"),
        (&mut credits.author, "Author"),
    ] {
        studio.revision += u64::from(widgets::text_field(ui, text, name).changed());
    }
    widgets::row(ui, 2, |cells| {
        out.send_if(
            command::SAVE.primary_button(&mut cells[0], true),
            Action::Save,
        );
        out.send_if(
            menus::PLAY_DRAFT.button(&mut cells[1], true),
            nonogram::Action::PlayDraft,
        );
    });
}

fn tools(ui: &mut Ui, studio: &mut Studio, out: &mut Outbox) {
    let ctx = ui.ctx().clone();
    toolbar(ui, TRANSFORMS.len(), |ui| {
        for (command, tool) in TOOLS {
            if command.toggle_button(ui, studio.tool == tool) || command.pressed(&ctx) {
                studio.tool = tool;
                ctx.request_repaint();
            }
        }
        out.send_if(menus::IMPORT.icon_button(ui, true), Action::ChoosePicture);
        out.send_if(RESIZE.icon_button(ui, true), Action::AskResize);
        out.send_if(
            ERASE_ALL.0.icon_button(ui, true),
            Action::Transform(ERASE_ALL.1),
        );
    });
    for row in [TRANSFORMS, SHIFTS] {
        toolbar(ui, row.len(), |ui| {
            for (command, transform) in row {
                out.send_if(command.icon_button(ui, true), Action::Transform(transform));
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
            ui.weak(format!(
                "Changing {} would fix it.",
                text::count(cells.len(), "cell")
            ));
            let chosen = ui
                .vertical_centered_justified(|ui| APPLY_FIX.button(ui, true))
                .inner;
            out.send_if(chosen || APPLY_FIX.pressed(ui.ctx()), Action::ApplyFix);
        }
        (None, Stage::Ambiguity | Stage::Fix) => _ = ui.weak("Looking for a small fix…"),
        (None, Stage::Done) if tone == Tone::Warning => {
            _ = ui.weak("No small change turned up. Larger, solid shapes help.")
        }
        _ => {}
    }
}

fn drawing(ui: &mut Ui, studio: &mut Studio, out: &mut Outbox) {
    // The room for clues is fixed, or the grid would move under the brush as they grow.
    let depth = |length: usize| length.div_ceil(2).min(2 + length / 5) as f32;
    let depth = vec2(depth(studio.clues.width()), depth(studio.clues.height()));
    let (canvas, grid) = studio
        .board
        .lay_out(ui, ui.max_rect(), &studio.clues, depth);
    studio
        .board
        .gestures(&grid, &canvas)
        .into_iter()
        .for_each(|gesture| out.send(Action::Gesture(gesture)));

    let (picture, cursor, palette) = (
        studio.picture(),
        studio.board.cursor.shown(),
        canvas.palette,
    );
    canvas.ground();
    cursor.into_iter().for_each(|cell| canvas.crosshair(cell));
    canvas.marks(|cell| {
        if picture[cell] {
            Mark::Filled
        } else {
            Mark::Blank
        }
    });
    canvas.lines();
    canvas.clues(&studio.clues, None, cursor, None);
    let ambiguous = studio
        .review
        .ambiguity
        .iter()
        .flat_map(|ambiguity| &ambiguity.cells);
    canvas.flag(ambiguous.copied(), "?", palette.warning);
    for (symbol, is_filled) in [("+", false), ("−", true)] {
        let changed = studio
            .review
            .fix
            .iter()
            .flatten()
            .filter(|&&cell| studio.draft.picture()[cell] == is_filled);
        canvas.flag(changed.copied(), symbol, palette.success);
    }
    studio.board.draw_cursor(&canvas);
}

fn show_forms(ctx: &Context, studio: &mut Studio, out: &mut Outbox) {
    let ask_size = |slot: &mut Option<SizeForm>, words, effect: &str| {
        let note = format!(
            "From 1 to {} each. {effect}",
            text::thousands(MAX_SIDE as u64)
        );
        let side = |typed: &str| widgets::parse_number(typed, 1..=MAX_SIDE);
        SizeForm::ask(ctx, slot, words, &note, |rows, columns| {
            Ok((side(rows)?, side(columns)?))
        })
    };
    if let Some(size) = ask_size(
        &mut studio.resize_form,
        ("Resize the picture", "Resize"),
        "The top left corner stays.",
    ) {
        out.send(Action::Resize(size));
    }
    let size = ask_size(
        &mut studio.new_form,
        ("New picture", "Create"),
        "The grid starts empty.",
    );
    let blank = size.map(|(height, width)| {
        Puzzle::from_picture(Grid::new(height, width, false), Credits::default())
    });
    for puzzle in blank.into_iter().chain(studio.import.show(ctx)) {
        out.send(Action::Edit(puzzle.into(), None));
    }
    form::wait_for(ctx, "Opening the puzzle", &mut studio.opening);
}
