//! In a browser, a file is opened with the browser's own chooser.

use std::path::PathBuf;

use super::browser::Answer;
use crate::app::{Pick, PickMode};
use crate::platform::page;
use crate::ui::{dialogs, widgets};

/// `None` if the pick is not one for the chooser. What it chooses arrives as a drop does.
pub fn show(
    ctx: &egui::Context,
    pick: &Pick,
    is_new: bool,
    dropped: Option<&PathBuf>,
) -> Option<Option<Answer>> {
    let PickMode::Open(..) = pick.mode else {
        return None;
    };
    // A browser opens its chooser only after a click or a key, so a gamepad needs this dialog.
    let shown = dialogs::modal(ctx, &pick.title, 360.0, |ui| {
        ui.label("Choose a file, or drop one here.");
        dialogs::buttons(ui, |ui| {
            if ui.add(widgets::primary_button("Choose…")).clicked() || is_new {
                page::choose_file();
            }
            ui.add(widgets::button("Cancel")).clicked()
        })
    });
    let cancelled = (shown.inner || shown.dismissed).then_some(Answer::Cancelled);
    Some(dropped.cloned().map(Answer::Chosen).or(cancelled))
}
