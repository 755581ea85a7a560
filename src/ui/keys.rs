//! Who the keyboard belongs to: a dialog, a text field, a focused widget or the scene's board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Context, Id, Key, Modifiers, Popup};

use super::dialogs::Page;
use super::{Dialogs, FilePicker, UiContext, UiSet, command};
use crate::app::{Scene, Shell};

/// The number keys from left to right, for choosing from a short list.
pub const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            note_overlays.in_set(UiSet::Begin),
            (app_keys, note_focus).chain().in_set(UiSet::End),
        ),
    );
}

/// Who held the keys as the frame began. egui drops focus and closes popups before a scene sees
/// the Esc that did it, so asking egui would let one Esc back out two steps.
#[derive(Clone, Copy, Default)]
struct Holders {
    overlay: bool,
    popup: bool,
    text_field: bool,
    widget: Option<Id>,
}

fn holders(ctx: &Context) -> Holders {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// Whether a dialog or the file picker covers the scene. A running game should pause.
pub fn covered(ctx: &Context) -> bool {
    holders(ctx).overlay
}

/// Whether shortcuts are live: no dialog or menu is open, and no text is being typed.
pub fn shortcuts_allowed(ctx: &Context) -> bool {
    let holders = holders(ctx);
    !(holders.overlay || holders.popup || holders.text_field || ctx.text_edit_focused())
}

/// Whether arrows, Space and Enter belong to the board. Tab gives them to the widgets, and Esc or
/// a click gives them back.
pub fn board_has_keys(ctx: &Context) -> bool {
    shortcuts_allowed(ctx) && holders(ctx).widget.is_none()
}

/// Takes this frame's Esc, if it is the scene's. Call it only with a step to back out of: an Esc
/// that nothing takes returns to the menu.
pub fn escape(ctx: &Context) -> bool {
    board_has_keys(ctx) && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// The text that Ctrl+V pasted this frame, if no field took it.
pub fn pasted(ctx: &Context) -> Option<String> {
    let text_of = |event: &egui::Event| match event {
        egui::Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    shortcuts_allowed(ctx).then(|| ctx.input(|input| input.events.iter().find_map(text_of)))?
}

/// The widget that has just got the keyboard. egui's `gained_focus` misses a move by arrow key.
pub(super) fn newly_focused(ctx: &Context) -> Option<Id> {
    let before = holders(ctx).widget;
    ctx.memory(egui::Memory::focused)
        .filter(|&id| before != Some(id))
}

/// Whether the last frame may have closed a dialog by the mouse.
pub(super) fn click_may_have_closed(ctx: &Context) -> bool {
    covered(ctx) && ctx.input(|input| input.pointer.any_released())
}

/// Whether an event that is yet to be sent may close a dialog or a menu.
pub(super) fn may_close(ctx: &Context, event: &egui::Event) -> bool {
    let &egui::Event::Key {
        key, pressed: true, ..
    } = event
    else {
        return false;
    };
    let holders = holders(ctx);
    (holders.overlay || holders.popup)
        && (matches!(key, Key::Escape | Key::Enter) || (key == Key::Space && !holders.text_field))
}

fn note_overlays(ctx: Res<UiContext>, dialogs: Res<Dialogs>, picker: Res<FilePicker>) {
    let overlay = dialogs.is_open()
        || picker.is_open()
        || ctx.memory(|memory| memory.top_modal_layer().is_some());
    let holders = Holders {
        overlay,
        ..holders(&ctx)
    };
    ctx.data_mut(|data| data.insert_temp(Id::NULL, holders));
}

fn note_focus(ctx: Res<UiContext>) {
    let holders = Holders {
        popup: Popup::is_any_open(&ctx),
        text_field: ctx.text_edit_focused(),
        widget: ctx.memory(egui::Memory::focused),
        ..holders(&ctx)
    };
    ctx.data_mut(|data| data.insert_temp(Id::NULL, holders));
}

fn app_keys(mut shell: Shell, scene: Res<State<Scene>>) {
    let ctx = shell.ctx();
    // Function keys type nothing, so they work in a text field too.
    if command::FULL_SCREEN.take_key(&ctx) {
        shell.settings.full_screen ^= true;
    }
    if !covered(&ctx) && command::HELP.take_key(&ctx) {
        shell.dialogs.show(Page::Help);
    }
    if command::SETTINGS.pressed(&ctx) {
        shell.dialogs.show(Page::Settings);
    }
    if command::EXIT.pressed(&ctx) {
        shell.navigation.exit();
    }
    if *scene.get() != Scene::Menu && escape(&ctx) {
        shell.navigation.go_to(Scene::Menu);
    }
}
