//! The menu bar, and the dialog that takes a code.

use egui::{Context, TextEdit, Ui};
use rules::slider::{BoardError, SIZES, find_board};
use rules::text::sentence;

use super::action::Action;
use super::commands::*;
use super::exchange::Subject;
use super::table::Table;
use crate::ui::menu::Menu;
use crate::ui::widgets::{self, Tone};
use crate::ui::{command, dialogs};

/// The two menus, whose items' shortcuts `input` reads.
pub fn menus(table: &Table) -> [Menu<Action>; 2] {
    let (larger, smaller) = (table.size() + 1, table.size() - 1);
    let game = Menu::new("Game")
        .item(RESHUFFLE, Action::Reshuffle)
        .item(TRY_AGAIN, Action::TryAgain)
        .item_if(SIZES.contains(&larger), LARGER, Action::Deal(larger))
        .item_if(SIZES.contains(&smaller), SMALLER, Action::Deal(smaller))
        .item(RESTART, Action::Restart)
        .line()
        .item(ENTER_CODE, Action::AskForCode)
        .item(OPEN, Action::AskForFile)
        .item(SAVE, Action::Save(Subject::to_save(table)))
        .line()
        .item_if(table.last_win.is_some(), REPLAY, Action::Replay)
        .item(RECORDS, Action::ShowRecords);
    let print = Menu::new("Print puzzle")
        .item(PRINT_TO_VIEWER, Action::PrintToViewer)
        .item(PRINT_TO_FILE, Action::AskWhereToPrint);
    [game, print]
}

pub fn show(ui: &mut Ui, table: &Table, actions: &mut Vec<Action>) {
    let [game, print] = menus(table);
    ui.menu_button("Game", |ui| actions.extend(game.show_items(ui)));
    let help = ui.button("Quick help").clicked();
    let share = ui.button(SHARE.label).on_hover_text(SHARE.hint).clicked();
    ui.menu_button("Print puzzle", |ui| actions.extend(print.show_items(ui)));
    let exit = ui
        .button(command::EXIT.label)
        .on_hover_text(command::EXIT.hint)
        .clicked();
    actions.extend(help.then_some(Action::Help));
    actions.extend(share.then_some(Action::Share(Subject::shown(table))));
    actions.extend(exit.then_some(Action::Exit));
}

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
