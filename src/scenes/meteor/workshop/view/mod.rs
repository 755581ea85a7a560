//! Draws the workshop: the fields on the left, the toolbar on top and the chart below.

mod chart;
mod form;
mod notices;
mod panels;

use bevy::prelude::{MessageWriter, Res, ResMut};
use egui::{Frame, Margin, Panel};

use super::action::Action;
use super::commands;
use super::state::{PreviewArea, Workshop};
use crate::shell::{MenuBar, frame, menu};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, command, keys};

pub(super) fn show(
    ctx: Res<UiContext>,
    workshop: Res<Workshop>,
    mut bar: MenuBar,
    mut preview_area: ResMut<PreviewArea>,
    mut writer: MessageWriter<Action>,
) {
    let ui = &mut frame::root(&ctx);
    let menus = commands::menus(&workshop);
    let chosen = bar.show_menus(ui, &menus, &[command::UNDO, command::REDO]);
    let events = menu::live_events(&ctx);
    let items = events.iter().filter_map(|key| menu::triggered(&menus, key));
    let from_menus: Vec<_> = chosen
        .into_iter()
        .chain(items.map(|it| it.action.clone()))
        .collect();

    let mut actions = Vec::new();
    let surface = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(10, 6));
    let in_focus = frame::side_panel(ui, |ui| panels::fields(ui, &workshop, &mut actions));
    Panel::top("workshop tools")
        .frame(surface)
        .show(ui, |ui| panels::toolbar(ui, &workshop, &mut actions));
    Panel::bottom("workshop chart")
        .frame(surface)
        .show(ui, |ui| panels::overview(ui, &workshop, &mut actions));
    actions.extend(keys::escape(&ctx).then_some(Action::Close));
    frame::board(ui, |ui| {
        preview_area.0 = ui.max_rect();
        Frame::new().inner_margin(10).show(ui, |ui| {
            notices::show(ui, &workshop, &mut actions);
            if let Some(field) = in_focus {
                widgets::notice(ui, Tone::Info, field.help);
            }
        });
    });
    actions.extend(from_menus);
    // A value that is typed takes effect on leaving its field, and belongs to the file being left.
    actions.sort_by_key(|action| !matches!(action, Action::Set(..)));
    writer.write_batch(actions);
}
