//! The menus, which also hold the shortcuts of everything in them.

use std::path::PathBuf;

use rules::maze::Source;

use super::action::Action;
use super::commands::{CLEAR, LIBRARY, SELECT_ALL, TABS, TRANSFORMS, overlay_switches};
use super::files::{FileAction, Start};
use super::pen::Edit;
use super::studio::Studio;
use crate::ui::editor::{EXPORT, RESIZE};
use crate::ui::menu::Menu;
use crate::ui::{Command, command, icon};

pub fn all(studio: &Studio, recent: &[PathBuf]) -> [Menu<Action>; 4] {
    [
        file(studio, recent),
        edit(studio),
        view(studio),
        Menu::help(),
    ]
}

fn file(studio: &Studio, recent: &[PathBuf]) -> Menu<Action> {
    let library = (studio.library.iter()).map(|listed| {
        (
            listed.title.clone(),
            Start::Load(listed.source.clone()).into(),
        )
    });
    Menu::new("File")
        .item(command::NEW, FileAction::AskForNew)
        .item(command::OPEN, FileAction::ChooseToOpen)
        .recent(recent, |path| Start::Load(Source::File(path)).into())
        .list(LIBRARY, library)
        .line()
        .item(command::SAVE, FileAction::Save)
        .item(command::SAVE_AS, FileAction::SaveAs)
        .item(EXPORT, FileAction::AskToExport)
        .line()
        .exit()
}

fn edit(studio: &Studio) -> Menu<Action> {
    let (editor, pen) = (&studio.document.editor, &studio.pen);
    let transforms =
        TRANSFORMS.map(|(transform, command)| (command, Edit::Transform(transform).into()));
    Menu::new("Edit")
        .item_if(editor.can_undo(), command::UNDO, Action::Undo)
        .item_if(editor.can_redo(), command::REDO, Action::Redo)
        .line()
        .item_if(pen.selection.is_some(), command::CUT, Edit::Cut)
        .item(command::COPY, Edit::Copy)
        .item_if(pen.clipboard.is_some(), command::PASTE, Edit::Paste(None))
        .item_if(pen.selection.is_some(), CLEAR, Edit::Clear)
        .item(SELECT_ALL, Edit::SelectAll)
        .line()
        .items(studio.is_editable(), transforms)
        .item(RESIZE, Action::AskToResize)
}

fn view(studio: &Studio) -> Menu<Action> {
    let mut overlays = studio.preferences.overlays;
    let switches = overlay_switches(&mut overlays).map(|(command, on)| {
        let mut ticked: Command = command;
        ticked.icon = if *on {
            icon::CHECK_SQUARE
        } else {
            icon::SQUARE
        };
        (ticked, Action::ToggleOverlay(command))
    });
    Menu::new("View")
        .items(
            true,
            TABS.map(|(tab, command)| (command, Action::Open(tab))),
        )
        .line()
        .zoom(Action::Zoom)
        .line()
        .items(studio.is_editable(), switches)
}
