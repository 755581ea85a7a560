//! The Controls dialog, in which any action is given another key or button.

use bevy::prelude::{KeyCode, Res, ResMut, Resource};
use egui::{Button, Event, RichText, Ui, WidgetInfo, WidgetType, vec2};

use crate::app::Shell;
use crate::scenes::meteor::controls::{Action, Bindings, Buttons, Control, Habits, Layout};
use crate::scenes::meteor::preferences::Preferences;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{dialogs, icon};

#[derive(Resource, Default)]
pub(super) struct Rebinding {
    pub(super) is_open: bool,
    /// The binding that the next press will replace.
    listening: Option<(Layout, Action)>,
}

pub(super) fn show(
    mut shell: Shell,
    mut rebinding: ResMut<Rebinding>,
    mut preferences: ResMut<Preferences>,
    habits: Res<Habits>,
    buttons: Buttons,
) {
    if !rebinding.is_open {
        return;
    }
    let (ctx, before) = (shell.ctx(), preferences.clone());
    let was_listening = rebinding.listening.is_some();
    if let Some((layout, action)) = rebinding.listening {
        // The press is for the binding, so it must not also work the dialog.
        ctx.input_mut(|input| {
            input
                .events
                .retain(|event| !matches!(event, Event::Key { .. }))
        });
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        if let Some(control) = buttons.just_pressed().next() {
            match control {
                Control::Key(KeyCode::Delete) => preferences.bindings.set(layout, action, None),
                _ if layout.takes(control) => {
                    preferences.bindings.set(layout, action, Some(control))
                }
                _ => {}
            }
            rebinding.listening = None;
            ctx.request_repaint();
        }
    }

    let shown = dialogs::modal(&ctx, "Controls", 700.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            let chosen = table(
                ui,
                &preferences.bindings,
                &habits,
                rebinding.listening,
                was_listening,
            );
            rebinding.listening = rebinding.listening.or(chosen);
            ui.add_space(4.0);
            status(ui, &preferences.bindings, &habits, rebinding.listening);
            widgets::switch(
                ui,
                &mut preferences.mouse_aim,
                "After a click on the field, the craft turns to the pointer",
            );
        });
        dialogs::buttons(ui, |ui| {
            let is_done = dialogs::default_focus(ui.add(widgets::primary_button("Done"))).clicked();
            if ui.add(widgets::button("Reset all")).clicked() {
                preferences.bindings = Bindings::default();
            }
            is_done
        })
    });
    if shown.inner || shown.dismissed {
        *rebinding = Rebinding::default();
    }
    if *preferences != before {
        preferences.save(&mut shell);
    }
}

/// Returns the binding that was chosen to be changed.
fn table(
    ui: &mut Ui,
    bindings: &Bindings,
    habits: &Habits,
    listening: Option<(Layout, Action)>,
    is_deaf: bool,
) -> Option<(Layout, Action)> {
    let mut chosen = None;
    widgets::row(ui, 1 + Layout::ALL.len(), |cells| {
        for (cell, layout) in cells[1..].iter_mut().zip(Layout::ALL) {
            cell.weak(layout.name());
        }
    });
    for action in Action::ALL {
        widgets::row(ui, 1 + Layout::ALL.len(), |cells| {
            let size = vec2(cells[0].available_width(), CONTROL_HEIGHT);
            cells[0].allocate_ui_with_layout(
                size,
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| ui.label(action.name()),
            );
            for (cell, layout) in cells[1..].iter_mut().zip(Layout::ALL) {
                let name = bindings
                    .get(layout, action)
                    .map_or("–".to_owned(), |control| habits.name(control));
                let text = match bindings.conflict(layout, action) {
                    _ if listening == Some((layout, action)) => {
                        RichText::new("Press…").color(palette(cell.ctx()).accent)
                    }
                    Some(_) => RichText::new(format!("{}  {name}", icon::WARNING))
                        .color(palette(cell.ctx()).danger),
                    None => RichText::new(&name),
                };
                // A click that is being bound must not choose the button under it as well.
                let sense = if is_deaf {
                    egui::Sense::focusable_noninteractive()
                } else {
                    egui::Sense::click()
                };
                let response = cell.add(Button::new(text).truncate().min_size(size).sense(sense));
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        WidgetType::Button,
                        true,
                        format!("{}, {}: {name}", layout.name(), action.name()),
                    )
                });
                if response.clicked() {
                    chosen = Some((layout, action));
                }
            }
        });
    }
    chosen
}

fn status(ui: &mut Ui, bindings: &Bindings, habits: &Habits, listening: Option<(Layout, Action)>) {
    let describe =
        |(layout, action): (Layout, Action)| format!("{} ({})", action.name(), layout.name());
    let mut places = Layout::ALL
        .into_iter()
        .flat_map(|layout| Action::ALL.map(|action| (layout, action)));
    let conflict = places.find_map(|(layout, action)| {
        let (other, control) = (
            bindings.conflict(layout, action)?,
            bindings.get(layout, action)?,
        );
        Some(format!(
            "{} is bound to both {} and {}.",
            habits.name(control),
            describe((layout, action)),
            describe(other)
        ))
    });
    match (listening, conflict) {
        (Some(place), _) => widgets::notice(
            ui,
            Tone::Info,
            format!(
                "Press the new control for {}. Delete clears it, and Esc cancels.",
                describe(place)
            ),
        ),
        (None, Some(conflict)) => widgets::notice(ui, Tone::Danger, conflict),
        (None, None) => widgets::notice(
            ui,
            Tone::Info,
            "Choose a control to change it. A lone player can use all four columns.",
        ),
    }
}
