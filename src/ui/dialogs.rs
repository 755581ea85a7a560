//! The frame and the parts that all modal dialogs share.

use std::panic::Location;

use egui::{Align, Color32, Context, Frame, Id, Layout, Modal, Response, ScrollArea, Ui, vec2};

use super::theme::CONTROL_HEIGHT;
use super::{keys, widgets};

/// What a [`modal`] showed.
pub struct Shown<R> {
    pub inner: R,
    /// The user pressed Esc.
    pub dismissed: bool,
}

/// The frame of every dialog. Call it each frame while the dialog is open.
#[track_caller]
pub fn modal<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    add: impl FnOnce(&mut Ui) -> R,
) -> Shown<R> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(20);
    // A form and the picker that follows it may have one title, and are still two dialogs.
    let id = Id::new((Location::caller(), title));
    if has_just_opened(ctx, id) {
        keys::spend_input(ctx);
    }
    let response = Modal::new(id)
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(170))
        .show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 64.0).max(0.0));
            ui.heading(title);
            ui.add_space(8.0);
            add(ui)
        });
    // A stray click outside must not throw away a half-filled form.
    let dismissed = !response.backdrop_response.clicked() && response.should_close();
    if dismissed {
        ctx.request_repaint();
    }
    Shown {
        inner: response.inner,
        dismissed,
    }
}

fn has_just_opened(ctx: &Context, dialog: Id) -> bool {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        let last_shown = data.get_temp::<u64>(dialog);
        data.insert_temp(dialog, pass);
        last_shown.is_none_or(|last| last + 1 < pass)
    })
}

/// The part of a dialog that scrolls when the window is too short for it.
pub fn scrolling<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    // egui panics at a click on a scroll bar that is shorter than its handle.
    let height = (ui.ctx().content_rect().height() - 190.0).max(CONTROL_HEIGHT);
    let margin = egui::Margin {
        left: 3,
        right: 10,
        top: 3,
        bottom: 3,
    };
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .content_margin(margin);
    area.show(ui, |ui| {
        widgets::scroll_by_page_keys(ui);
        let inner = add(ui);
        widgets::follow_focus(ui);
        inner
    })
    .inner
}

/// The row of buttons that ends a dialog. Add the main one first: it goes on the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(12.0);
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding.x = 18.0;
        add(ui)
    })
    .inner
}

/// Gives a widget the keyboard while nothing else in its dialog has it, so that Enter presses it.
pub fn default_focus(response: Response) -> Response {
    let ctx = &response.ctx;
    let on_top = ctx.memory(|memory| memory.top_modal_layer() == Some(response.layer_id));
    if on_top && focus_is_free(ctx, response.layer_id) {
        response.request_focus();
    }
    response
}

/// Whether no widget of a layer has the keyboard, or is about to get it.
pub fn focus_is_free(ctx: &Context, layer: egui::LayerId) -> bool {
    let focused = ctx
        .memory(egui::Memory::focused)
        .and_then(|id| ctx.read_response(id));
    // While Tab moves the focus on, nothing has it for a moment.
    let tabbing = ctx.input(|input| input.key_pressed(egui::Key::Tab));
    !tabbing
        && !egui::Popup::is_any_open(ctx)
        && focused.is_none_or(|focused| focused.layer_id != layer)
}

/// A lone button that closes a dialog. Returns whether it was chosen.
pub fn close_button(ui: &mut Ui, label: &str) -> bool {
    buttons(ui, |ui| {
        default_focus(ui.add(widgets::primary_button(label))).clicked()
    })
}
