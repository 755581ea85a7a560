//! A command's label, icon, tooltip and shortcut, stated once for its menu item, button and key.

use egui::{
    Button, Context, Event, Key, KeyboardShortcut, Modifiers, Response, Ui, WidgetInfo, WidgetType,
};

use super::{icon, keys, theme, widgets};

const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const NEW: Command = Command::new("New…", icon::FILE_PLUS).ctrl(Key::N);
pub const OPEN: Command = Command::new("Open…", icon::FOLDER_OPEN).ctrl(Key::O);
pub const SAVE: Command = Command::new("Save", icon::FLOPPY_DISK).ctrl(Key::S);
pub const SAVE_AS: Command = Command::new("Save as…", icon::FLOPPY_DISK_BACK).ctrl_shift(Key::S);
pub const UNDO: Command = Command::new("Undo", icon::ARROW_U_UP_LEFT).ctrl(Key::Z);
pub const REDO: Command = Command::new("Redo", icon::ARROW_U_UP_RIGHT)
    .ctrl(Key::Y)
    .or(CTRL_SHIFT, Key::Z);
pub const CUT: Command = Command::new("Cut", icon::SCISSORS).ctrl(Key::X);
pub const COPY: Command = Command::new("Copy", icon::COPY).ctrl(Key::C);
pub const PASTE: Command = Command::new("Paste", icon::CLIPBOARD_TEXT).ctrl(Key::V);

// The shell reads these shortcuts in every scene.
pub const HELP: Command = Command::new("Help", icon::QUESTION).key(Key::F1);
pub const SETTINGS: Command = Command::new("Settings", icon::GEAR_SIX).ctrl(Key::Comma);
pub const LINK: Command = Command::new("Share a link", icon::LINK);
pub const FULL_SCREEN: Command = Command::new("Full screen", icon::CORNERS_OUT).key(Key::F11);
pub const EXIT: Command = Command::new("Exit", icon::POWER)
    .ctrl(Key::Q)
    .hint("Quit Pentacade");

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Command {
    pub label: &'static str,
    pub icon: &'static str,
    pub hint: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    alternative: Option<KeyboardShortcut>,
}

impl Command {
    pub const fn new(label: &'static str, icon: &'static str) -> Self {
        Self {
            label,
            icon,
            hint: "",
            shortcut: None,
            alternative: None,
        }
    }

    /// Adds a sentence to the tooltip.
    pub const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub const fn key(self, key: Key) -> Self {
        self.keys(Modifiers::NONE, key)
    }

    /// Ctrl, or Cmd on macOS, with `key`.
    pub const fn ctrl(self, key: Key) -> Self {
        self.keys(Modifiers::COMMAND, key)
    }

    pub const fn ctrl_shift(self, key: Key) -> Self {
        self.keys(CTRL_SHIFT, key)
    }

    pub const fn keys(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    /// A second shortcut, which is not shown.
    pub const fn or(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            alternative: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    /// Takes one press of the shortcut, unless a dialog or a field has the keyboard. A frame may
    /// hold several presses: ask with `while` where each one counts.
    pub fn pressed(self, ctx: &Context) -> bool {
        keys::shortcuts_allowed(ctx) && self.take_key(ctx)
    }

    /// Like [`Command::pressed`], whoever has the keyboard.
    pub fn take_key(self, ctx: &Context) -> bool {
        ctx.input_mut(|input| {
            let press = input
                .events
                .iter()
                .position(|event| self.is_triggered_by(event));
            press.map(|index| input.events.remove(index)).is_some()
        })
    }

    /// Whether an input event is a press of this command's shortcut.
    pub fn is_triggered_by(self, event: &Event) -> bool {
        let &Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } = event
        else {
            return false;
        };
        // Many layouts need Shift for signs and digits, so it is ignored with those.
        let is_sign = key
            .symbol_or_name()
            .chars()
            .all(|c| c.is_ascii_punctuation() || c.is_ascii_digit());
        [self.shortcut, self.alternative]
            .into_iter()
            .flatten()
            .any(|shortcut| {
                shortcut.logical_key == key
                    && modifiers.matches_logically(shortcut.modifiers)
                    && (is_sign || modifiers.shift == shortcut.modifiers.shift)
                    && modifiers.alt == shortcut.modifiers.alt
            })
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.shortcut
            .map(|shortcut| ctx.format_shortcut(&shortcut).replace("Comma", ","))
            .unwrap_or_default()
    }

    /// A line of a menu. Returns whether it was chosen.
    pub fn menu_item(self, ui: &mut Ui, enabled: bool) -> bool {
        let button = Button::new(self.caption()).shortcut_text(self.shortcut_text(ui.ctx()));
        let response = self.named(ui.add_enabled(enabled, button));
        if self.hint.is_empty() {
            response
        } else {
            response.on_hover_text(self.hint)
        }
        .clicked()
    }

    pub fn button(self, ui: &mut Ui, enabled: bool) -> bool {
        self.show(ui, enabled, widgets::button(self.caption()))
    }

    /// The panel's main button, in the accent colour.
    pub fn primary_button(self, ui: &mut Ui, enabled: bool) -> bool {
        self.show(ui, enabled, widgets::primary_button(self.caption()))
    }

    /// The icon alone, for toolbars.
    pub fn icon_button(self, ui: &mut Ui, enabled: bool) -> bool {
        self.show(ui, enabled, widgets::icon_button(self.icon, false))
    }

    /// The icon alone, lit while its tool or option is on.
    pub fn toggle_button(self, ui: &mut Ui, on: bool) -> bool {
        self.show(ui, true, widgets::icon_button(self.icon, on))
    }

    fn caption(self) -> String {
        format!("{}  {}", self.icon, self.label)
    }

    fn show(self, ui: &mut Ui, enabled: bool, button: impl egui::Widget) -> bool {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(egui::RichText::new(self.label).font(theme::semibold(13.0)));
                ui.weak(self.shortcut_text(ui.ctx()));
            });
            if !self.hint.is_empty() {
                ui.weak(self.hint);
            }
        };
        self.named(ui.add_enabled(enabled, button))
            .on_hover_ui(tooltip)
            .clicked()
    }

    /// Screen readers and tests know the command by its label, without the icon.
    fn named(self, response: Response) -> Response {
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, response.enabled(), self.label)
        });
        response
    }
}
