//! The scene's part of the menu bar.

use egui::Ui;

use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands::{SHARE, menus};
use crate::scenes::slider::state::session::Session;
use crate::shell::frame;
use crate::ui::{command, icon};

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    match frame::is_narrow(ui.ctx()) {
        true => {
            _ = ui.menu_button(format!("{}  Menu", icon::LIST), |ui| {
                items(ui, session, actions)
            })
        }
        false => items(ui, session, actions),
    }
}

fn items(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let [game, print] = menus(session);
    ui.menu_button("Game", |ui| actions.extend(game.show_items(ui)));
    let help = ui.button("Quick help").clicked();
    let share = ui.button(SHARE.label).on_hover_text(SHARE.hint).clicked();
    ui.menu_button("Print puzzle", |ui| actions.extend(print.show_items(ui)));
    let exit = ui
        .button(command::EXIT.label)
        .on_hover_text(command::EXIT.hint)
        .clicked();
    actions.extend(help.then_some(Action::Help));
    actions.extend(share.then_some(Action::Share(session.which_is_shown())));
    actions.extend(exit.then_some(Action::Exit));
}
