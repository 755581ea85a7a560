//! The menus, which also hold the shortcuts of everything in them.

use std::path::PathBuf;

use rules::maze::{Grid, Preferences, title_of};

use crate::app::FileAction;
use crate::scenes::maze::action::{Action, Edit, ModeChange, Preference, ViewEvent};
use crate::scenes::maze::commands::{
    CLEAR, LIBRARY, SELECT_ALL, SHOW_THIN, TABS, TO_THIN_WALLS, TO_TILES, TRANSFORMS,
    overlay_switches,
};
use crate::scenes::maze::state::{Library, OpenMaze};
use crate::shell::book_form::BOOK;
use crate::shell::editor::{EXPORT, RESIZE};
use crate::shell::menu::Menu;
use crate::ui::{Command, command, icon};

pub fn file(library: &Library, recent: &[PathBuf]) -> Menu<Action> {
    let library = (library.sources.iter()).map(|source| (title_of(source.path()), source.into()));
    Menu::new("File")
        .item(command::NEW, ViewEvent::AskForNew)
        .item(command::OPEN, FileAction::ChooseToOpen)
        .recent(recent, |path| FileAction::Open(path).into())
        .list(LIBRARY, library)
        .line()
        .item(command::SAVE, FileAction::Save)
        .item(command::SAVE_AS, FileAction::SaveAs)
        .item(EXPORT, ViewEvent::AskToExport)
        .item(BOOK, ViewEvent::AskForBook)
        .line()
        .exit()
}

pub fn edit(
    OpenMaze { editor, pen, .. }: &OpenMaze,
    is_editable: bool,
    is_on_lattice: bool,
) -> Menu<Action> {
    let grid = editor.maze().grid();
    let has_tiles = grid == Grid::Tiles;
    let convert = if has_tiles { TO_THIN_WALLS } else { TO_TILES };
    let transforms =
        TRANSFORMS.map(|(transform, command)| (command, Edit::Transform(transform).into()));
    Menu::new("Edit")
        .item_if(editor.can_undo(), command::UNDO, Edit::Undo)
        .item_if(editor.can_redo(), command::REDO, Edit::Redo)
        .line()
        .item_if(pen.selection.is_some(), command::CUT, Edit::Cut)
        .item(command::COPY, Edit::Copy)
        .item_if(
            has_tiles && pen.clipboard.is_some(),
            command::PASTE,
            Edit::Paste(None),
        )
        .item_if(pen.selection.is_some(), CLEAR, Edit::Clear)
        .item_if(has_tiles, SELECT_ALL, Edit::SelectAll)
        .line()
        .items(is_editable && has_tiles, transforms)
        .item(RESIZE, ViewEvent::AskToResize)
        .item_if(
            is_on_lattice || grid == Grid::Square,
            convert,
            Edit::Convert,
        )
}

pub fn view(preferences: &Preferences, is_editable: bool, is_on_lattice: bool) -> Menu<Action> {
    let tabs = TABS.map(|(tab, command)| (command, Action::Mode(ModeChange::Open(tab))));
    let Preferences {
        overlays,
        thin_walls,
        ..
    } = *preferences;
    let ticked = |mut command: Command, is_on| {
        command.icon = if is_on {
            icon::CHECK_SQUARE
        } else {
            icon::SQUARE
        };
        command
    };
    let switches = overlay_switches(overlays).map(|(overlay, command, is_on)| {
        (
            ticked(command, is_on),
            Action::Prefer(Preference::Toggle(overlay)),
        )
    });
    Menu::new("View")
        .items(true, tabs)
        .line()
        .zoom(|zoom| ViewEvent::Zoom(zoom).into())
        .line()
        .item_if(
            is_on_lattice,
            ticked(SHOW_THIN, thin_walls),
            Action::Prefer(Preference::ThinWalls(!thin_walls)),
        )
        .items(is_editable, switches)
}
