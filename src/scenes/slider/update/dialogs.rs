//! Opens dialogs and the file picker.

use bevy::prelude::*;

use crate::app::{FilePicker, Page, Pick};
use crate::platform::clock;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::dialog::OpenDialog;
use crate::scenes::slider::state::session::Session;
use crate::shell::ShellAction;

pub fn apply(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    mut open: ResMut<OpenDialog>,
    mut picker: ResMut<FilePicker>,
    mut shell: MessageWriter<ShellAction>,
) {
    for action in actions.read() {
        match *action {
            Action::ShowDialog(dialog) => *open = dialog,
            Action::Help => _ = shell.write(ShellAction::Show(Page::Help)),
            Action::Exit => _ = shell.write(ShellAction::Exit),
            Action::AskForPicture => picker.ask(Pick::picture("Choose a picture"), Action::Open),
            Action::AskForFile => {
                let pick = Pick::open("Open a board", "Boards and results", &["txt", "csv", "tsv"]);
                picker.ask(pick, Action::Open);
            }
            Action::Save(which) => {
                let size = session
                    .recording(which)
                    .map_or(session.size(), |win| win.game.board().size());
                let name = format!("slider-{size}-{}.txt", clock::now().format("%Y-%m-%d-%H%M"));
                let pick = Pick::save("Save the result", &name)
                    .format("Text", "txt")
                    .format("CSV", "csv");
                picker.ask(pick, move |path| Action::SaveTo(which, path));
            }
            Action::AskWhereToExport(category) => {
                let name = format!("slider-{}-results.csv", category.size);
                let pick = Pick::save("Export the results", &name).format("CSV", "csv");
                picker.ask(pick, move |path| Action::ExportTo(category, path));
            }
            Action::AskWhereToPrint => {
                let name = format!("slider-{}.pdf", session.shown_game().board().size());
                let pick = Pick::save("Print the puzzle to a file", &name).format("PDF", "pdf");
                picker.ask(pick, Action::PrintTo);
            }
            _ => {}
        }
    }
}
