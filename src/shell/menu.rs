//! A scene's menus as tables, from which both its menu bar and its shortcuts come.

use std::path::PathBuf;

use egui::{Context, Event, ScrollArea, Ui};

use super::action::ShellAction;
use crate::app::Page;
use crate::ui::zoom::{self, Zoom};
use crate::ui::{Command, command, icon, keys};

const ABOUT: Command = Command::new("About", icon::INFO);
const TALLEST_LIST: f32 = 420.0;

pub struct Menu<Action> {
    pub(super) title: &'static str,
    entries: Vec<Entry<Action>>,
}

pub struct Item<Action> {
    pub command: Command,
    pub action: Action,
    pub enabled: bool,
}

enum Entry<Action> {
    Item(Item<Action>),
    Line,
    List(Command, Vec<(String, Action)>),
    Recent(Vec<PathBuf>, fn(PathBuf) -> Action),
    /// The board reads the keys of these itself.
    Zoom(fn(Zoom) -> Action),
    /// The shell reads the keys of these itself.
    App(Command, ShellAction),
}

impl<Action: Clone> Menu<Action> {
    pub fn new(title: &'static str) -> Self {
        Self {
            title,
            entries: Vec::new(),
        }
    }

    /// The same in every scene.
    pub fn help() -> Self {
        Self::new("Help")
            .with(Entry::App(command::HELP, ShellAction::Show(Page::Help)))
            .with(Entry::App(ABOUT, ShellAction::Show(Page::About)))
    }

    pub fn item(self, command: Command, action: impl Into<Action>) -> Self {
        self.item_if(true, command, action)
    }

    pub fn item_if(self, enabled: bool, command: Command, action: impl Into<Action>) -> Self {
        let action = action.into();
        self.with(Entry::Item(Item {
            command,
            action,
            enabled,
        }))
    }

    pub fn items(self, enabled: bool, items: impl IntoIterator<Item = (Command, Action)>) -> Self {
        let add = |menu: Self, (command, action)| menu.item_if(enabled, command, action);
        items.into_iter().fold(self, add)
    }

    /// Ends a group of items.
    pub fn line(self) -> Self {
        self.with(Entry::Line)
    }

    /// A submenu of things to choose by name.
    pub fn list(self, command: Command, choices: impl Iterator<Item = (String, Action)>) -> Self {
        self.with(Entry::List(command, choices.collect()))
    }

    pub fn recent(self, files: &[PathBuf], open: fn(PathBuf) -> Action) -> Self {
        self.with(Entry::Recent(files.to_vec(), open))
    }

    pub fn zoom(self, action: fn(Zoom) -> Action) -> Self {
        self.with(Entry::Zoom(action))
    }

    pub fn exit(self) -> Self {
        self.with(Entry::App(command::EXIT, ShellAction::Exit))
    }

    /// Its items alone, as for a context menu. Returns the one chosen.
    pub fn show_items(&self, ui: &mut Ui) -> Option<Action> {
        self.show_entries(ui, &mut None)
    }

    fn with(mut self, entry: Entry<Action>) -> Self {
        self.entries.push(entry);
        self
    }

    pub(super) fn show_entries(
        &self,
        ui: &mut Ui,
        for_app: &mut Option<ShellAction>,
    ) -> Option<Action> {
        let mut chosen = None;
        for entry in &self.entries {
            let action = match entry {
                Entry::Item(item) => {
                    (item.command.menu_item(ui, item.enabled)).then(|| item.action.clone())
                }
                Entry::Line => {
                    ui.separator();
                    None
                }
                Entry::List(command, choices) => show_list(ui, *command, choices),
                Entry::Recent(files, open) => show_recent(ui, files).map(open),
                Entry::Zoom(action) => zoom::menu_items(ui).map(action),
                Entry::App(command, action) => {
                    *for_app = for_app.or(command.menu_item(ui, true).then_some(*action));
                    None
                }
            };
            chosen = chosen.or(action);
        }
        chosen
    }
}

/// This frame's events that may be shortcuts, in order. In a text field only Save and Save As
/// count: they type nothing, and the user would assume that they had worked.
pub fn live_events(ctx: &Context) -> Vec<Event> {
    let (all_count, is_typing) = (
        keys::shortcuts_allowed(ctx),
        ctx.text_edit_focused() && !keys::covered(ctx),
    );
    let saves = |event: &Event| {
        [command::SAVE, command::SAVE_AS]
            .iter()
            .any(|save| save.is_triggered_by(event))
    };
    ctx.input(|input| {
        let events = input.events.iter();
        events
            .filter(|event| all_count || is_typing && saves(event))
            .cloned()
            .collect()
    })
}

/// The item whose shortcut an event is. It may be disabled, though an earlier key of the same
/// frame is about to enable it.
pub fn triggered<'menus, Action>(
    menus: &'menus [Menu<Action>],
    event: &Event,
) -> Option<&'menus Item<Action>> {
    items_of(menus).find(|item| item.command.is_triggered_by(event))
}

pub(super) fn items_of<Action>(menus: &[Menu<Action>]) -> impl Iterator<Item = &Item<Action>> {
    let entries = menus.iter().flat_map(|menu| &menu.entries);
    entries.filter_map(|entry| match entry {
        Entry::Item(item) => Some(item),
        _ => None,
    })
}

fn show_list<Action: Clone>(
    ui: &mut Ui,
    command: Command,
    choices: &[(String, Action)],
) -> Option<Action> {
    let mut chosen = None;
    ui.menu_button(format!("{}  {}", command.icon, command.label), |ui| {
        ScrollArea::vertical()
            .max_height(TALLEST_LIST)
            .show(ui, |ui| {
                for (name, action) in choices {
                    let button = ui.button(rules::text::clip(name));
                    if button.gained_focus() {
                        button.scroll_to_me(None);
                    }
                    if button.clicked() {
                        chosen = Some(action.clone());
                    }
                }
            })
    });
    chosen
}

fn show_recent(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let list = |ui: &mut Ui| {
        let mut chosen = None;
        for path in recent {
            if ui
                .button(rules::files::file_name(path))
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                chosen = Some(path.clone());
            }
        }
        chosen
    };
    let label = format!("{}  Recent files", icon::CLOCK_COUNTER_CLOCKWISE);
    ui.add_enabled_ui(!recent.is_empty(), |ui| ui.menu_button(label, list).inner)
        .inner
        .flatten()
}
