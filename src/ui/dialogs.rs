//! Modal dialogs: the frame that they share, alerts, confirmations and the app's own pages.

use std::collections::VecDeque;
use std::fmt::Display;

use bevy::ecs::message::Message;
use bevy::prelude::{App, IntoScheduleConfigs, Resource, World};
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align, Color32, Context, Frame, Id, Layout, Modal, Response, ScrollArea, Ui, vec2};

use super::theme::CONTROL_HEIGHT;
use super::widgets::{self, Tone};
use super::{UiContext, UiSet, help, settings_dialog};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>().add_systems(
        EguiPrimaryContextPass,
        show_open_dialogs.in_set(UiSet::Overlays),
    );
}

/// Something to do once the user has answered.
pub type Callback = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// A callback that sends a scene one of its own actions.
pub fn send(action: impl Message) -> Callback {
    Box::new(move |world| {
        world.write_message(action);
        world.resource::<UiContext>().request_repaint();
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    Settings,
    About,
}

/// The dialogs that a scene can raise and forget. Questions wait their turn.
#[derive(Resource, Default)]
pub struct Dialogs {
    questions: VecDeque<Question>,
    page: Option<Page>,
}

struct Question {
    title: String,
    message: String,
    /// The label of the button that confirms. An alert has none.
    verb: Option<&'static str>,
    then: Option<Callback>,
}

impl Dialogs {
    /// Reports a failure that the user must not miss.
    pub fn alert(&mut self, title: &str, message: impl Display) {
        self.ask(title, message, None, None);
    }

    /// Like [`Dialogs::alert`], and sends `action` when it closes.
    pub fn alert_then(&mut self, title: &str, message: impl Display, action: impl Message) {
        self.ask(title, message, None, Some(send(action)));
    }

    /// Asks before something that cannot be undone, and sends `action` if the user chooses `verb`.
    pub fn confirm(
        &mut self,
        title: &str,
        message: impl Display,
        verb: &'static str,
        action: impl Message,
    ) {
        self.ask(title, message, Some(verb), Some(send(action)));
    }

    pub fn show(&mut self, page: Page) {
        self.page = Some(page);
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some() || !self.questions.is_empty()
    }

    fn ask(
        &mut self,
        title: &str,
        message: impl Display,
        verb: Option<&'static str>,
        then: Option<Callback>,
    ) {
        self.questions.push_back(Question {
            title: title.to_owned(),
            message: message.to_string(),
            verb,
            then,
        });
    }
}

/// What a [`modal`] showed.
pub struct Shown<R> {
    pub inner: R,
    /// The user pressed Esc.
    pub dismissed: bool,
}

/// The frame of every dialog. Call it each frame while the dialog is open.
pub fn modal<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    add: impl FnOnce(&mut Ui) -> R,
) -> Shown<R> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(20);
    let response = Modal::new(Id::new(("modal", title)))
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

/// Gives a widget the keyboard while nothing else in its dialog has it, so that Enter just works.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveChoice {
    Save,
    Discard,
    Cancel,
}

/// Scenes reach this through `Navigation::after_saving`.
pub(crate) fn ask_to_save(ctx: &Context, name: &str) -> Option<SaveChoice> {
    let shown = modal(ctx, "Save your changes?", 400.0, |ui| {
        ui.label(format!("{name} has changes that are not saved."));
        buttons(ui, |ui| {
            let choices = [
                (
                    default_focus(ui.add(widgets::primary_button("Save"))),
                    SaveChoice::Save,
                ),
                (ui.add(widgets::button("Discard")), SaveChoice::Discard),
                (ui.add(widgets::button("Cancel")), SaveChoice::Cancel),
            ];
            choices
                .into_iter()
                .find(|(button, _)| button.clicked())
                .map(|(_, choice)| choice)
        })
    });
    shown
        .inner
        .or(shown.dismissed.then_some(SaveChoice::Cancel))
}

fn show_open_dialogs(world: &mut World) {
    let ctx = world.resource::<UiContext>().0.clone();
    let dialogs = world.resource::<Dialogs>();
    if let Some(question) = dialogs.questions.front() {
        let Some(accepted) = show_question(&ctx, question) else {
            return;
        };
        let answered = world.resource_mut::<Dialogs>().questions.pop_front();
        if let Some(then) = answered
            .and_then(|question| question.then)
            .filter(|_| accepted)
        {
            then(world);
        }
    } else if let Some(page) = dialogs.page {
        let shown = match page {
            Page::Help => help::help_dialog(&ctx, world),
            Page::About => help::about_dialog(&ctx, world.resource()),
            Page::Settings => settings_dialog::show(&ctx, &mut world.resource_mut()),
        };
        if shown.inner || shown.dismissed {
            world.resource_mut::<Dialogs>().page = None;
        }
    }
}

/// Once the user has answered: whether to go on.
fn show_question(ctx: &Context, question: &Question) -> Option<bool> {
    let shown = modal(ctx, &question.title, 460.0, |ui| {
        let Some(verb) = question.verb else {
            scrolling(ui, |ui| {
                widgets::notice(ui, Tone::Danger, &question.message)
            });
            return close_button(ui, "OK").then_some(true);
        };
        scrolling(ui, |ui| ui.label(&question.message));
        buttons(ui, |ui| {
            let confirmed = ui.add(widgets::danger_button(verb)).clicked();
            let cancelled = default_focus(ui.add(widgets::button("Cancel"))).clicked();
            (confirmed || cancelled).then_some(confirmed)
        })
    });
    shown
        .inner
        .or(shown.dismissed.then_some(question.verb.is_none()))
}
