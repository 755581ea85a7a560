//! The Controls dialog, in which any action is given another key or button.

use bevy::prelude::{KeyCode, Local, MessageWriter, Res};
use egui::{Button, Event, RichText, Ui, WidgetInfo, WidgetType, vec2};

use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::input::devices::{Buttons, DeviceUse};
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::{Bindings, Layout, PlayerAction};
use crate::scenes::meteor::preferences::control::Control;
use crate::ui::theme::{CONTROL_HEIGHT, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, dialogs, icon};

pub(super) fn show(
    ctx: Res<UiContext>,
    (preferences, devices): (Res<Preferences>, Res<DeviceUse>),
    buttons: Buttons,
    mut actions: MessageWriter<Action>,
    // The binding that the next press will replace.
    mut listening: Local<Option<(Layout, PlayerAction)>>,
) {
    let (mut bindings, mut mouse_aim) = (preferences.bindings.clone(), preferences.mouse_aim);
    let was_listening = listening.is_some();
    if let Some((layout, action)) = *listening {
        // The press is for the binding, so it must not also work the dialog.
        ctx.input_mut(|input| {
            input
                .events
                .retain(|event| !matches!(event, Event::Key { .. }))
        });
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        if let Some(control) = buttons.just_pressed().next() {
            match control {
                Control::Key(KeyCode::Delete) => bindings.set(layout, action, None),
                _ if layout.takes(control) => bindings.set(layout, action, Some(control)),
                _ => {}
            }
            *listening = None;
            ctx.request_repaint();
        }
    }

    let shown = dialogs::modal(&ctx, "Controls", 700.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            let chosen = table(ui, &bindings, &devices, *listening, was_listening);
            *listening = listening.or(chosen);
            ui.add_space(4.0);
            status(ui, &bindings, &devices, *listening);
            widgets::switch(
                ui,
                &mut mouse_aim,
                "After a click on the field, the craft turns to the pointer",
            );
        });
        dialogs::buttons(ui, |ui| {
            let is_done = dialogs::default_focus(ui.add(widgets::primary_button("Done"))).clicked();
            if ui.add(widgets::button("Reset all")).clicked() {
                bindings = Bindings::default();
            }
            is_done
        })
    });
    if shown.inner || shown.dismissed {
        *listening = None;
        actions.write(Action::ShowControls(false));
    }
    if bindings != preferences.bindings {
        actions.write(Action::SetBindings(bindings));
    }
    if mouse_aim != preferences.mouse_aim {
        actions.write(Action::SetMouseAim(mouse_aim));
    }
}

/// Returns the binding that was chosen to be changed.
fn table(
    ui: &mut Ui,
    bindings: &Bindings,
    devices: &DeviceUse,
    listening: Option<(Layout, PlayerAction)>,
    ignores_clicks: bool,
) -> Option<(Layout, PlayerAction)> {
    let mut chosen = None;
    widgets::row(ui, 1 + Layout::ALL.len(), |cells| {
        for (cell, layout) in cells[1..].iter_mut().zip(Layout::ALL) {
            cell.weak(layout.name());
        }
    });
    for action in PlayerAction::ALL {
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
                    .map_or("–".to_owned(), |control| devices.name(control));
                let text = match bindings.conflict(layout, action) {
                    _ if listening == Some((layout, action)) => {
                        RichText::new("Press…").color(palette(cell.ctx()).accent)
                    }
                    Some(_) => RichText::new(format!("{}  {name}", icon::WARNING))
                        .color(palette(cell.ctx()).danger),
                    None => RichText::new(&name),
                };
                // A click that is being bound must not choose the button under it as well.
                let sense = if ignores_clicks {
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

fn status(
    ui: &mut Ui,
    bindings: &Bindings,
    devices: &DeviceUse,
    listening: Option<(Layout, PlayerAction)>,
) {
    let describe =
        |(layout, action): (Layout, PlayerAction)| format!("{} ({})", action.name(), layout.name());
    let mut places = Layout::ALL
        .into_iter()
        .flat_map(|layout| PlayerAction::ALL.map(|action| (layout, action)));
    let conflict = places.find_map(|(layout, action)| {
        let (other, control) = (
            bindings.conflict(layout, action)?,
            bindings.get(layout, action)?,
        );
        Some(format!(
            "{} is bound to both {} and {}.",
            devices.name(control),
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
