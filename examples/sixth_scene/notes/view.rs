use bevy::prelude::*;
use egui::{ScrollArea, TextEdit};
use pentacade::shell::{MenuBar, frame, menu};
use pentacade::ui::{UiContext, command};

use super::action::Action;
use super::commands;
use super::state::Notepad;

pub fn show(
    ctx: Res<UiContext>,
    notepad: Res<Notepad>,
    mut bar: MenuBar,
    mut actions: MessageWriter<Action>,
) {
    let (mut ui, menus) = (frame::root(&ctx), commands::menus());
    actions.write_batch(bar.show_menus(&mut ui, &menus, &[command::OPEN, command::SAVE]));
    for event in menu::live_events(&ctx) {
        actions.write_batch(menu::triggered(&menus, &event).map(|item| item.action.clone()));
    }

    let mut note = notepad.note.clone();
    frame::board(&mut ui, |ui| {
        let size = ui.available_size();
        let field = TextEdit::multiline(&mut note.0)
            .margin(16)
            .hint_text("Write here");
        ScrollArea::vertical().show(ui, |ui| ui.add_sized(size, field));
    });
    if note != notepad.note {
        actions.write(Action::Write(note));
    }
}
