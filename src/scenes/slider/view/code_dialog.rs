//! The dialog that takes a code or a list of tiles, and any moves to play back.

use egui::{Context, TextEdit};
use rules::slider::{Board, BoardError, read_paste};
use rules::text::{count, sentence};

use crate::scenes::slider::action::Action;
use crate::ui::dialogs;
use crate::ui::widgets::{self, Tone};

#[derive(Default)]
pub struct CodeDialog {
    text: String,
}

impl CodeDialog {
    /// Returns whether it has closed.
    pub fn show(&mut self, ctx: &Context, shown_start: &Board, actions: &mut Vec<Action>) -> bool {
        let shown = dialogs::modal(ctx, "Deal a board", 460.0, |ui| {
            ui.weak("Paste a shared message or its code, or list the tiles row by row with 0 for the gap and slashes between the rows. Moves after them, such as R3D2, are played back.");
            let field = TextEdit::multiline(&mut self.text)
                .hint_text("5 3 8 9/0 2 4 1/7 10 14 13/12 11 6 15")
                .char_limit(50_000)
                .return_key(egui::KeyboardShortcut::new(
                    egui::Modifiers::SHIFT,
                    egui::Key::Enter,
                ))
                .margin(9)
                .desired_width(f32::INFINITY);
            let field = egui::ScrollArea::vertical()
                .max_height(180.0)
                .show(ui, |ui| ui.add(field))
                .inner;
            ctx.accesskit_node_builder(field.id, |node| node.set_label("Code or tiles"));
            let field = dialogs::default_focus(field);

            let game = read_paste(&self.text, shown_start);
            let moves = game.as_ref().map_or(0, |game| game.move_count());
            match &game {
                Ok(game) => {
                    let board = format!("A solvable {:#} board", game.start().size());
                    let found = match (moves, game.is_won()) {
                        (0, _) => format!("{board}."),
                        (_, true) => format!("{board}, solved in {}.", count(moves, "move")),
                        (_, false) => format!("{board}, unsolved after {}.", count(moves, "move")),
                    };
                    widgets::notice(ui, Tone::Success, found);
                }
                Err(problem) if problem.cause == BoardError::Empty => {}
                Err(problem) => widgets::notice(ui, Tone::Warning, sentence(&problem.cause)),
            }
            let entered = field.has_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter) && !input.modifiers.shift);
            dialogs::buttons(ui, |ui| {
                let label = if moves == 0 { "Deal" } else { "Play back" };
                let button = ui.add_enabled(game.is_ok(), widgets::primary_button(label));
                let game = game.ok().filter(|_| button.clicked() || entered);
                let is_dealt = game.is_some();
                actions.extend(game.map(Box::new).map(Action::Enter));
                ui.add(widgets::button("Cancel")).clicked() || is_dealt
            })
        });
        shown.inner || shown.dismissed
    }
}
