//! The parts that the scene's dialogs share.

use egui::{Context, Slider, Ui};

use crate::app::Task;
use crate::ui::{dialogs, widgets};

/// Shows the form in `slot`, if there is one, and takes it out once it is answered. Returns it if
/// the answer was `verb`. `fields` says whether the form is ready for that.
pub fn ask<Form>(
    ctx: &Context,
    slot: &mut Option<Form>,
    (title, verb): (&str, &str),
    fields: impl FnOnce(&mut Ui, &mut Form) -> bool,
) -> Option<Form> {
    let form = slot.as_mut()?;
    let shown = dialogs::modal(ctx, title, 420.0, |ui| {
        let is_ready = fields(ui, form);
        dialogs::buttons(ui, |ui| {
            let accept =
                dialogs::default_focus(ui.add_enabled(is_ready, widgets::primary_button(verb)));
            let cancel = ui.add(widgets::button("Cancel"));
            let entered = is_ready
                && !cancel.has_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            (accept.clicked() || entered || cancel.clicked()).then_some(!cancel.clicked())
        })
    });
    let accepted = shown.inner.or(shown.dismissed.then_some(false))?;
    ctx.request_repaint();
    slot.take().filter(|_| accepted)
}

/// A slider with its name above it. Returns whether its value changed.
pub fn slider(ui: &mut Ui, name: &str, slider: Slider) -> bool {
    let label = ui.weak(name);
    ui.spacing_mut().slider_width = (ui.available_width() - 68.0).max(0.0);
    widgets::slider(ui, slider).labelled_by(label.id).changed()
}

/// Returns whether either side changed.
pub fn size(ui: &mut Ui, (height, width): &mut (usize, usize), longest: usize) -> bool {
    let mut side = |name, side| {
        slider(
            ui,
            name,
            Slider::new(side, 1..=longest).logarithmic(longest > 100),
        )
    };
    side("Rows", height) | side("Columns", width)
}

/// Holds the scene behind a progress bar while the task in `slot` runs. Cancel drops the task.
pub fn wait_for<Output: Send + 'static>(
    ctx: &Context,
    title: &str,
    slot: &mut Option<Task<Output>>,
) {
    // Most tasks end before anyone could read a dialog, and it would only flash.
    let is_slow =
        ctx.animate_bool_with_time(egui::Id::new(("waiting", title)), slot.is_some(), 0.3) == 1.0;
    if let Some(task) = slot.as_ref().filter(|_| is_slow) {
        let shown = dialogs::modal(ctx, title, 360.0, |ui| {
            widgets::task_progress(ui, "One moment…", task.progress())
        });
        if shown.inner || shown.dismissed {
            *slot = None;
        }
    }
}
