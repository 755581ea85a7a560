//! Draws the workshop: the tabs on the left, the text on the right, the toolbar on top, the timeline
//! or the chart below, and handles over the preview in between.

mod chart;
mod controls;
mod field;
mod form;
mod inspector;
mod notices;
mod panels;
mod plan;
mod tabs;
mod text;
mod timeline;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use egui::{Frame, Margin, Panel};

use self::plan::Plan;
use super::action::{Action, Tab};
use super::commands;
use super::state::{PreviewArea, Workshop};
use crate::scenes::meteor::sim::Game;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::shell::{MenuBar, frame, menu};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, command, dialogs, keys};

/// Room around the field for what waits outside it.
const WINGS: f32 = 22.0;

pub(super) fn show(
    (ctx, workshop): (Res<UiContext>, Res<Workshop>),
    (game, viewport): (Res<Game>, Res<Viewport>),
    mut bar: MenuBar,
    mut preview_area: ResMut<PreviewArea>,
    mut writer: MessageWriter<Action>,
    mut new_name: Local<Option<String>>,
) {
    let ui = &mut frame::root(&ctx);
    let menus = commands::menus(&workshop, game.tick);
    let chosen = bar.show_menus(ui, &menus, &[command::UNDO, command::REDO]);
    let events = menu::live_events(&ctx);
    let items = events.iter().filter_map(|key| menu::triggered(&menus, key));
    let from_menus: Vec<_> = chosen
        .into_iter()
        .chain(items.map(|it| it.action.clone()))
        .collect();

    let (mut actions, plan) = (Vec::new(), Plan::of(&workshop));
    let surface = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(10, 6));
    // A small window has room for the text or the tabs, but not for both.
    let has_tabs = !(workshop.shows_text && frame::is_compact(&ctx));
    let side = |ui: &mut egui::Ui| panels::side(ui, &workshop, plan.as_ref(), &mut actions);
    let in_focus = has_tabs.then(|| frame::side_panel(ui, side)).flatten();
    Panel::top("workshop tools")
        .frame(surface)
        .show(ui, |ui| panels::toolbar(ui, &workshop, &mut actions));
    if workshop.shows_text {
        let room = ui.available_width();
        let panel = Panel::right("workshop text").frame(surface).resizable(true);
        let panel = panel
            .default_size(room * 0.48)
            .size_range(260.0..=(room - 330.0).max(260.0));
        panel.show(ui, |ui| text::show(ui, &workshop, &mut actions));
    }
    Panel::bottom("workshop chart")
        .frame(surface)
        .show(ui, |ui| {
            panels::overview(ui, &workshop, plan.as_ref(), game.tick, &mut actions)
        });
    actions.extend(keys::escape(&ctx).then_some(match workshop.selected() {
        Some(_) if workshop.is_drawing_path => Action::DrawPath(false),
        Some(_) => Action::Select(None),
        None => Action::Close,
    }));
    frame::board(ui, |ui| {
        let is_placing = workshop.tab == Tab::Place;
        preview_area.0 = ui.max_rect().shrink(if is_placing { WINGS } else { 0.0 });
        panels::cover_wings(ui, preview_area.0);
        if let Some(plan) = plan.as_ref().filter(|_| is_placing) {
            field::show(ui, &workshop, plan, (&viewport, game.tick), &mut actions);
        }
        Frame::new().inner_margin(10).show(ui, |ui| {
            notices::show(ui, &workshop, &game, &mut actions);
            if let Some(field) = in_focus {
                widgets::notice(ui, Tone::Info, field.help);
            }
        });
    });
    if workshop.asks_for_name {
        new_name.get_or_insert_default();
        let name = crate::ui::form::ask(&ctx, &mut new_name, ("New pack", "Create"), |ui, name| {
            crate::ui::form::hint(ui, "It starts as a small game, for you to make your own.");
            dialogs::default_focus(widgets::text_field(ui, name, "Pack name"));
            !name.trim().is_empty()
        });
        actions.extend(new_name.is_none().then_some(Action::AskForNewPack));
        actions.extend(name.map(|name| Action::NewPack(name.trim().to_owned())));
    }
    actions.extend(from_menus);
    // A value that is typed takes effect on leaving its field, and belongs to the file being left.
    actions.sort_by_key(|action| !matches!(action, Action::Set(..) | Action::Write(..)));
    writer.write_batch(actions);
}
