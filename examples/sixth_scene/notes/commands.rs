use pentacade::app::FileAction;
use pentacade::shell::menu::Menu;
use pentacade::ui::command;

use super::action::Action;

pub fn menus() -> [Menu<Action>; 2] {
    let file = Menu::new("File")
        .item(command::OPEN, Action::File(FileAction::ChooseToOpen))
        .item(command::SAVE, Action::File(FileAction::Save))
        .item(command::SAVE_AS, Action::File(FileAction::SaveAs))
        .line()
        .exit();
    [file, Menu::help()]
}
