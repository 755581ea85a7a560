//! Each command's name and key, for the menus, the buttons, the keyboard and the help.

use std::path::PathBuf;

use egui::{Context, Key, Modifiers, Ui};
use rules::tree::{Editor, Kind, Nudge};

use super::action::{Action, Step, Tab};
use super::state::Examples;
use crate::app::FileAction;
use crate::shell::menu::{self, Menu};
use crate::ui::{Command, command, icon, keys};

const PLAIN: Modifiers = Modifiers::NONE;

/// A command, and what it does.
pub type Binding = (Command, Action);

const NEW: Command = Command::new("New", icon::FILE_PLUS).ctrl(Key::N);
const OPEN: Command = command::OPEN.or(PLAIN, Key::L);
const EXAMPLES: Command = Command::new("Examples", icon::BOOKS);
pub const SAVE: Command = command::SAVE.or(PLAIN, Key::S);
pub const EXPORT: Command = Command::new("Export FXML…", icon::EXPORT)
    .ctrl(Key::E)
    .or(PLAIN, Key::X);
pub const TABS: [(Tab, Command); 4] = [
    (
        Tab::Preview,
        Command::new("Preview", icon::APP_WINDOW).ctrl(Key::Num1),
    ),
    (
        Tab::Text,
        Command::new("Text file", icon::FILE_TEXT).ctrl(Key::Num2),
    ),
    (
        Tab::Fxml,
        Command::new("FXML", icon::FILE_CODE).ctrl(Key::Num3),
    ),
    (
        Tab::Controller,
        Command::new("Controller", icon::COFFEE).ctrl(Key::Num4),
    ),
];

/// A plain tree names no fields and no handlers, so it has no controller.
pub fn tabs(editor: &Editor) -> &'static [(Tab, Command)] {
    &TABS[..TABS.len() - usize::from(editor.tree().is_plain())]
}

pub const MAKE_FXML: Binding = (
    Command::new("Make it FXML", icon::FILE_CODE)
        .hint("For ids, handlers, sizes, colours and more kinds of node"),
    Action::MakeFxml(None),
);
const SELECT_SIBLINGS: Binding = (
    Command::new("Select its siblings", icon::SELECTION_ALL).ctrl(Key::A),
    Action::SelectSiblings,
);

const UNDO: Binding = (command::UNDO, Action::Undo);
const REDO: Binding = (command::REDO, Action::Redo);
const CUT: Binding = (command::CUT, Action::Cut);
const COPY: Binding = (command::COPY, Action::Copy);
const PASTE: Binding = (command::PASTE, Action::Paste(None));
pub const DUPLICATE: Binding = (
    Command::new("Duplicate", icon::COPY_SIMPLE).ctrl(Key::D),
    Action::Duplicate,
);
pub const DELETE: Binding = (
    Command::new("Delete", icon::TRASH)
        .key(Key::Delete)
        .or(PLAIN, Key::Backspace),
    Action::Delete,
);
const DELETE_CHILD: Binding = (
    Command::new("Delete a child…", icon::MINUS_SQUARE).key(Key::D),
    Action::AskWhatToDelete,
);
pub const ADD: Binding = (
    Command::new("Add at…", icon::PLUS_SQUARE).key(Key::A),
    Action::AskWhatToAdd,
);
const EDIT_TEXT: Binding = (
    Command::new("Edit the text", icon::PENCIL_SIMPLE)
        .key(Key::E)
        .or(PLAIN, Key::F2),
    Action::EditText,
);

pub const WRAP_IN_HBOX: Binding = (
    Command::new("Wrap in an HBox", icon::COLUMNS).keys(Modifiers::SHIFT, Key::H),
    Action::Wrap(Kind::HBox),
);
pub const WRAP_IN_VBOX: Binding = (
    Command::new("Wrap in a VBox", icon::ROWS).keys(Modifiers::SHIFT, Key::V),
    Action::Wrap(Kind::VBox),
);
pub const UNWRAP: Binding = (
    Command::new("Unwrap", icon::SELECTION_SLASH)
        .keys(Modifiers::SHIFT, Key::U)
        .hint("Remove the box and keep its children"),
    Action::Unwrap,
);
pub const MOVE_EARLIER: Binding = (
    Command::new("Move earlier", icon::ARROW_UP).keys(Modifiers::ALT, Key::ArrowUp),
    Action::Nudge(Nudge::Earlier),
);
pub const MOVE_LATER: Binding = (
    Command::new("Move later", icon::ARROW_DOWN).keys(Modifiers::ALT, Key::ArrowDown),
    Action::Nudge(Nudge::Later),
);
const MOVE_OUT: Binding = (
    Command::new("Move out of its box", icon::TEXT_OUTDENT).keys(Modifiers::ALT, Key::ArrowLeft),
    Action::Nudge(Nudge::Outward),
);
const MOVE_IN: Binding = (
    Command::new("Move into the box before", icon::TEXT_INDENT)
        .keys(Modifiers::ALT, Key::ArrowRight),
    Action::Nudge(Nudge::Inward),
);

const TO_CHILD: Binding = (
    Command::new("To a child…", icon::ARROW_ELBOW_DOWN_RIGHT).key(Key::C),
    Action::AskWhichChild,
);
const TO_PARENT: Binding = (
    Command::new("To the parent", icon::ARROW_ELBOW_LEFT_UP).key(Key::U),
    Action::GoToParent,
);
const TO_ROOT: Binding = (
    Command::new("To the root", icon::ANCHOR_SIMPLE).key(Key::R),
    Action::GoToRoot,
);
const SEARCH: Binding = (
    Command::new("Find", icon::MAGNIFYING_GLASS).ctrl(Key::F),
    Action::Search,
);
pub const FIND_NEXT: Binding = (
    Command::new("Find next", icon::CARET_DOWN).key(Key::F3),
    Action::FindNext,
);
pub const FIND_PREVIOUS: Binding = (
    Command::new("Find previous", icon::CARET_UP).keys(Modifiers::SHIFT, Key::F3),
    Action::FindPrevious,
);

/// A menu's groups, which lines divide.
type Groups = &'static [&'static [Binding]];

const EDIT: Groups = &[
    &[UNDO, REDO],
    &[CUT, COPY, PASTE, DUPLICATE],
    &[ADD, EDIT_TEXT, DELETE, DELETE_CHILD],
    &[SELECT_SIBLINGS, MAKE_FXML],
];
const ARRANGE: Groups = &[
    &[WRAP_IN_HBOX, WRAP_IN_VBOX, UNWRAP],
    &[MOVE_EARLIER, MOVE_LATER, MOVE_OUT, MOVE_IN],
];
const GO: Groups = &[
    &[TO_CHILD, TO_PARENT, TO_ROOT],
    &[SEARCH, FIND_NEXT, FIND_PREVIOUS],
];
const CONTEXT_MENU: Groups = &[
    &[ADD, EDIT_TEXT],
    &[CUT, COPY, PASTE, DUPLICATE],
    &[WRAP_IN_HBOX, WRAP_IN_VBOX, UNWRAP],
    &[DELETE],
];

const LETTERS_IN_NO_MENU: [(Key, Action); 2] = [(Key::P, Action::NextTab), (Key::Q, Action::Leave)];
/// These belong to a widget while one has the focus.
const BOARD_KEYS: [(Key, Action); 9] = [
    (Key::ArrowUp, Action::Step(Step::Rows(-1))),
    (Key::ArrowDown, Action::Step(Step::Rows(1))),
    (Key::PageUp, Action::Step(Step::Rows(-10))),
    (Key::PageDown, Action::Step(Step::Rows(10))),
    (Key::Home, Action::GoToRoot),
    (Key::End, Action::Step(Step::Rows(isize::MAX))),
    (Key::ArrowLeft, Action::Step(Step::Out)),
    (Key::ArrowRight, Action::Step(Step::In)),
    (Key::Enter, Action::EditText),
];

const MODIFIED_BOARD_KEYS: [(Modifiers, Key, Action); 6] = [
    (Modifiers::SHIFT, Key::ArrowUp, Action::Widen(-1)),
    (Modifiers::SHIFT, Key::ArrowDown, Action::Widen(1)),
    (Modifiers::COMMAND, Key::ArrowLeft, Action::Shift([-1, 0])),
    (Modifiers::COMMAND, Key::ArrowRight, Action::Shift([1, 0])),
    (Modifiers::COMMAND, Key::ArrowUp, Action::Shift([0, -1])),
    (Modifiers::COMMAND, Key::ArrowDown, Action::Shift([0, 1])),
];

/// Turns this frame's keys into actions, in the order in which they were pressed.
pub fn read_keys(ctx: &Context, menus: &[Menu<Action>], actions: &mut Vec<Action>) {
    let board_has_keys = keys::board_has_keys(ctx);
    for event in menu::live_events(ctx) {
        // A disabled item's key works too, as the refusal then gives the reason.
        let in_menu = menu::triggered(menus, &event).map(|item| item.action.clone());
        let on_board = BOARD_KEYS
            .into_iter()
            .map(|(key, action)| (PLAIN, key, action));
        let mut others = (MODIFIED_BOARD_KEYS
            .into_iter()
            .chain(on_board)
            .filter(|_| board_has_keys))
        .chain(LETTERS_IN_NO_MENU.map(|(key, action)| (PLAIN, key, action)));
        let other = others.find(|it| {
            Command::new("", "")
                .keys(it.0, it.1)
                .is_triggered_by(&event)
        });
        actions.extend(match in_menu.or(other.map(|(.., action)| action)) {
            Some(Action::Paste(_)) => Some(Action::Paste(keys::pasted(ctx))),
            action => action,
        });
    }
}

pub fn menus(editor: &Editor, recent: &[PathBuf], examples: &Examples) -> [Menu<Action>; 6] {
    let examples = examples
        .trees
        .keys()
        .map(|name| (name.clone(), Action::OpenExample(name.clone())));
    let file = Menu::new("File")
        .item(NEW, Action::New)
        .item(OPEN, Action::File(FileAction::ChooseToOpen))
        .recent(recent, |path| Action::File(FileAction::Open(path)))
        .list(EXAMPLES, examples)
        .line()
        .item(SAVE, Action::File(FileAction::Save))
        .item(command::SAVE_AS, Action::File(FileAction::SaveAs))
        .item(EXPORT, Action::Export)
        .line()
        .exit();
    let tabs = tabs(editor)
        .iter()
        .map(|&(tab, command)| (command, Action::Show(tab)));
    let view = Menu::new("View")
        .items(true, tabs)
        .line()
        .zoom(Action::Zoom);
    let menu = |title, groups| menu_of(title, groups, editor);
    [
        file,
        menu("Edit", EDIT),
        menu("Arrange", ARRANGE),
        menu("Go", GO),
        view,
        Menu::help(),
    ]
}

pub fn context_menu(editor: &Editor) -> Menu<Action> {
    menu_of("", CONTEXT_MENU, editor)
}

fn menu_of(title: &'static str, groups: Groups, editor: &Editor) -> Menu<Action> {
    let mut menu = Menu::new(title);
    for (number, group) in groups.iter().enumerate() {
        if number > 0 {
            menu = menu.line();
        }
        for (command, action) in *group {
            menu = menu.item_if(applies(action, editor), *command, action.clone());
        }
    }
    menu
}

pub fn icon_buttons(ui: &mut Ui, bindings: &[Binding], editor: &Editor, actions: &mut Vec<Action>) {
    let chosen = bindings
        .iter()
        .filter(|(command, action)| command.icon_button(ui, applies(action, editor)));
    actions.extend(chosen.map(|(_, action)| action.clone()));
}

/// Whether an action means anything here. One that a rule forbids stays on, to give its reason.
fn applies(action: &Action, editor: &Editor) -> bool {
    let node = editor.current();
    let has_children = editor.tree().has_children(editor.cursor());
    match action {
        Action::Undo => editor.can_undo(),
        Action::Redo => editor.can_redo(),
        Action::EditText => node.has_text(),
        Action::MakeFxml(_) => editor.tree().is_plain(),
        Action::AskWhichChild | Action::AskWhatToDelete => has_children,
        Action::Unwrap => has_children && node.depth > 0,
        Action::Cut
        | Action::Copy
        | Action::Duplicate
        | Action::Delete
        | Action::Wrap(_)
        | Action::Nudge(_)
        | Action::GoToParent => node.depth > 0,
        _ => true,
    }
}
