//! The menu bar.

use std::path::PathBuf;

use egui::Ui;
use rules::maze::Source;

use super::Actions;
use super::forms::Form;
use crate::maze::action::Action;
use crate::maze::commands::*;
use crate::maze::files::FileAction;
use crate::maze::pen::Edit;
use crate::maze::studio::Studio;
use crate::ui::grid_view::{FIT, ZOOM_IN, ZOOM_OUT, ZOOM_STEP};
use crate::ui::{Command, command, icon, widgets};

pub fn show(ui: &mut Ui, studio: &mut Studio, recent: &[PathBuf], actions: &mut Actions) {
    ui.menu_button("File", |ui| file(ui, studio, recent, actions));
    ui.menu_button("Edit", |ui| edit(ui, studio, actions));
    ui.menu_button("View", |ui| view(ui, studio));
    ui.add_space(8.0);
    let editor = &studio.document.editor;
    actions.extend(
        command::UNDO
            .icon_button(ui, editor.can_undo())
            .then_some(Action::Undo),
    );
    actions.extend(
        command::REDO
            .icon_button(ui, editor.can_redo())
            .then_some(Action::Redo),
    );
}

fn file(ui: &mut Ui, studio: &mut Studio, recent: &[PathBuf], actions: &mut Actions) {
    let item =
        |ui: &mut Ui, command: Command, action| command.menu_item(ui, true).then_some(action);
    let mut send = |action: Option<FileAction>| actions.extend(action.map(Action::File));
    send(item(ui, command::NEW, FileAction::AskForNew));
    send(item(ui, command::OPEN, FileAction::AskToOpen));
    send(
        widgets::recent_files_menu(ui, recent)
            .map(Source::File)
            .map(FileAction::AskToLoad),
    );
    ui.menu_button(format!("{}  Library", icon::SQUARES_FOUR), |ui| {
        egui::ScrollArea::vertical()
            .max_height(420.0)
            .show(ui, |ui| {
                for listed in &studio.library {
                    let chosen = ui.button(rules::text::clip(&listed.title)).clicked();
                    send(chosen.then(|| FileAction::AskToLoad(listed.source.clone())));
                }
            });
    });
    ui.separator();
    send(item(ui, command::SAVE, FileAction::Save));
    send(item(ui, command::SAVE_AS, FileAction::SaveAs));
    if EXPORT.menu_item(ui, true) {
        studio.form = Some(Form::export());
    }
    ui.separator();
    send(item(ui, command::EXIT, FileAction::Exit));
}

fn edit(ui: &mut Ui, studio: &mut Studio, actions: &mut Actions) {
    let (editor, pen) = (&studio.document.editor, &studio.pen);
    let mut item = |ui: &mut Ui, command: Command, enabled, action| {
        actions.extend(command.menu_item(ui, enabled).then_some(action));
    };
    item(ui, command::UNDO, editor.can_undo(), Action::Undo);
    item(ui, command::REDO, editor.can_redo(), Action::Redo);
    ui.separator();
    item(
        ui,
        command::CUT,
        pen.selection.is_some(),
        Action::Edit(Edit::Cut),
    );
    item(ui, command::COPY, true, Action::Edit(Edit::Copy));
    item(
        ui,
        command::PASTE,
        pen.clipboard.is_some(),
        Action::Edit(Edit::Paste(None)),
    );
    item(
        ui,
        CLEAR,
        pen.selection.is_some(),
        Action::Edit(Edit::Clear),
    );
    item(ui, SELECT_ALL, true, Action::Edit(Edit::SelectAll));
    ui.separator();
    for (transform, command) in TRANSFORMS {
        item(ui, command, true, Action::Edit(Edit::Transform(transform)));
    }
    if RESIZE.menu_item(ui, true) {
        studio.form = Some(Form::resize(studio.maze().size()));
    }
}

fn view(ui: &mut Ui, studio: &mut Studio) {
    for (command, factor) in [(ZOOM_IN, ZOOM_STEP), (ZOOM_OUT, ZOOM_STEP.recip())] {
        if command.menu_item(ui, true) {
            studio.view.zoom_by(factor);
        }
    }
    if FIT.menu_item(ui, true) {
        studio.view.fit();
    }
    ui.separator();
    let is_editable = studio.is_editable();
    for (mut command, on) in super::inspect::overlay_switches(&mut studio.preferences.overlays) {
        command.icon = if *on {
            icon::CHECK_SQUARE
        } else {
            icon::SQUARE
        };
        *on ^= command.menu_item(ui, is_editable);
    }
}
