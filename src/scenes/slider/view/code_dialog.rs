//! The dialog that takes a code or a list of tiles.

use egui::{Context, TextEdit};
use rules::slider::{BoardError, find_board};
use rules::text::sentence;

use crate::scenes::slider::action::Action;
use crate::ui::dialogs;
use crate::ui::widgets::{self, Tone};

#[derive(Default)]
pub struct CodeDialog {
    text: String,
}

impl CodeDialog {
    /// Returns whether it has closed.
    pub fn show(&mut self, ctx: &Context, actions: &mut Vec<Action>) -> bool {
        let shown = dialogs::modal(ctx, "Deal a board", 460.0, |ui| {
            ui.weak("Paste a shared message or its code, or list the tiles row by row with 0 for the gap.");
            let field = TextEdit::multiline(&mut self.text)
                .hint_text("5 3 8 9/0 2 4 1/7 10 14 13/12 11 6 15")
                .char_limit(4000)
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

            let board = find_board(&self.text);
            match &board {
                Ok(board) => widgets::notice(
                    ui,
                    Tone::Success,
                    format!("A solvable {0}×{0} board.", board.size()),
                ),
                Err(problem) if problem.cause == BoardError::Empty => {}
                Err(problem) => widgets::notice(ui, Tone::Warning, sentence(&problem.cause)),
            }
            let entered = field.has_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter) && !input.modifiers.shift);
            dialogs::buttons(ui, |ui| {
                let chosen = ui
                    .add_enabled(board.is_ok(), widgets::primary_button("Deal"))
                    .clicked();
                let board = board.ok().filter(|_| chosen || entered);
                let is_dealt = board.is_some();
                actions.extend(board.map(Action::DealBoard));
                ui.add(widgets::button("Cancel")).clicked() || is_dealt
            })
        });
        shown.inner || shown.dismissed
    }
}
