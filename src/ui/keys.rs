//! Who the keyboard belongs to: a dialog, a text field, a focused widget or the scene's board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Context, Event, Id, Key, LayerId, Modifiers, Popup};

use super::context::{UiContext, UiSet};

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
    app.add_systems(EguiPrimaryContextPass, note_focus.in_set(UiSet::End));
}

/// What had the keyboard as the frame began. egui drops focus and closes popups before a scene sees
/// the Esc that did it, so asking egui would let one Esc back out two steps.
#[derive(Clone, Copy, Default)]
struct KeyboardOwner {
    overlay: bool,
    popup: bool,
    text_field: bool,
    widget: Option<Id>,
    dialog: Option<LayerId>,
    handovers: u64,
}

fn owner(ctx: &Context) -> KeyboardOwner {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// Whether a dialog or the file picker covers the scene. A running game should pause.
pub fn covered(ctx: &Context) -> bool {
    owner(ctx).overlay
}

/// Whether shortcuts are live: no dialog or menu is open, and no text is being typed.
pub fn shortcuts_allowed(ctx: &Context) -> bool {
    let owner = owner(ctx);
    !(owner.overlay || owner.popup || owner.text_field || ctx.text_edit_focused())
}

/// Whether arrows, Space and Enter belong to the board. Tab gives them to the widgets, and Esc or
/// a click gives them back.
pub fn board_has_keys(ctx: &Context) -> bool {
    shortcuts_allowed(ctx) && owner(ctx).widget.is_none()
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
    let before = owner(ctx).widget;
    ctx.memory(egui::Memory::focused)
        .filter(|&id| before != Some(id))
}

/// Whether the last frame may have closed a dialog by the mouse.
pub(super) fn click_may_have_closed(ctx: &Context) -> bool {
    covered(ctx) && ctx.input(|input| input.pointer.any_released())
}

/// Whether an event that is yet to be sent may close a dialog or a menu, or open the file picker.
pub(super) fn may_hand_over(ctx: &Context, event: &Event) -> bool {
    let &Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return false;
    };
    let owner = owner(ctx);
    let answers =
        matches!(key, Key::Escape | Key::Enter) || (key == Key::Space && !owner.text_field);
    (answers && (owner.overlay || owner.popup))
        || (modifiers.command && matches!(key, Key::O | Key::S))
}

/// Call this as the frame begins, with whether a dialog is waiting to be drawn.
pub fn note_overlays(ctx: &Context, is_one_waiting: bool) {
    let dialog = ctx.memory(egui::Memory::top_modal_layer);
    update_owner(ctx, |owner| {
        owner.overlay = is_one_waiting || dialog.is_some();
        owner.handovers += u64::from(owner.dialog != dialog);
        owner.dialog = dialog;
    });
}

/// Like [`note_handover`], and what was typed in this frame goes no further either.
pub fn spend_input(ctx: &Context) {
    let is_typed =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Text(_));
    ctx.input_mut(|input| input.events.retain(|event| !is_typed(event)));
    note_handover(ctx);
}

/// Says that another scene or screen now has the input, so that a key that is still held, or the
/// second half of a double click, does not reach it.
pub fn note_handover(ctx: &Context) {
    update_owner(ctx, |owner| owner.handovers += 1);
}

/// Grows whenever input passes to another dialog or scene.
pub fn handovers(ctx: &Context) -> u64 {
    owner(ctx).handovers
}

fn note_focus(ctx: Res<UiContext>) {
    let (popup, text_field) = (Popup::is_any_open(&ctx), ctx.text_edit_focused());
    let widget = ctx.memory(egui::Memory::focused);
    update_owner(&ctx, |owner| {
        (owner.popup, owner.text_field, owner.widget) = (popup, text_field, widget);
    });
}

fn update_owner(ctx: &Context, change: impl FnOnce(&mut KeyboardOwner)) {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)));
}
