//! The page that opens first: the title, the cards and a row of buttons.

use bevy::prelude::*;
use egui::epaint::text::{LayoutJob, TextFormat};
use egui::{Align2, Painter, Pos2, Rect, ScrollArea, Ui, UiBuilder, vec2};
use rules::profile::Profile;

use super::cards;
use crate::app::{Players, Scene, SceneInfo, SceneRegistry};
use crate::scenes::menu::action::Action;
use crate::scenes::menu::commands::{BUTTONS, PLAYERS};
use crate::shell::frame;
use crate::ui::theme::{self, DARK};
use crate::ui::{Command, UiContext, dialogs, keys, paint, widgets};

pub fn show(
    ctx: Res<UiContext>,
    scenes: Res<SceneRegistry>,
    players: Res<Players>,
    mut marked_card: Local<usize>,
    mut actions: MessageWriter<Action>,
) {
    let mut ui = frame::root(&ctx);
    let window = ui.max_rect();
    let (title_height, footer_height) = if frame::is_compact(&ctx) {
        (88.0, 66.0)
    } else {
        (window.height() * 0.29, window.height() * 0.18)
    };
    let (title, rest) = window.split_top_bottom_at_y(window.top() + title_height);
    let (middle, footer) = rest.split_top_bottom_at_y(window.bottom() - footer_height);

    let profile = players.profile();
    show_title(ui.painter(), title, &profile.identity.gamer_id);
    let margin = if frame::is_phone(&ctx) { 14.0 } else { 32.0 };
    let area = middle.shrink2(vec2(margin, 4.0));
    let chosen = scrolling_if_needed(&mut ui, area, scenes.len(), |ui, places| {
        show_cards(ui, &scenes, places, profile, &mut marked_card)
    });
    actions.write_batch(chosen.map(Action::Open));

    let row = Rect::from_center_size(
        footer.center(),
        vec2(
            620_f32.min(window.width() - 32.0).max(1.0),
            theme::CONTROL_HEIGHT,
        ),
    );
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(row));
    widgets::row(ui, BUTTONS.len(), |cells| {
        for (cell, (command, action)) in cells.iter_mut().zip(BUTTONS) {
            let is_pressed = match frame::is_narrow(&ctx) {
                true => command.icon_button(cell, true),
                false => command.button(cell, true),
            };
            actions.write_batch(is_pressed.then_some(action));
        }
    });
    actions.write_batch(PLAYERS.pressed(&ctx).then_some(Action::ShowPlayers));
}

/// Gives `add` the places of `count` cards. A scroll area would clip the glow of cards that fit.
fn scrolling_if_needed<R>(
    ui: &mut Ui,
    area: Rect,
    count: usize,
    add: impl FnOnce(&mut Ui, &[Rect]) -> R,
) -> R {
    let arrange = match frame::is_phone(ui.ctx()) {
        true => cards::arrange_on_phone,
        false => cards::arrange,
    };
    let places = arrange(area, count);
    let height = places.last().map_or(0.0, |last| last.bottom() - area.top());
    if height <= area.height() + 1.0 {
        return add(ui, &places);
    }
    let scrolled = |ui: &mut Ui| {
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), height));
        let chosen = add(ui, &arrange(all, count));
        widgets::follow_focus(ui);
        chosen
    };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
    ScrollArea::vertical()
        .content_margin(6)
        .show(ui, scrolled)
        .inner
}

/// The logo and the name, centred on `centre`.
pub(super) fn wordmark(painter: &Painter, centre: Pos2, size: f32) {
    let format = TextFormat {
        extra_letter_spacing: size * 0.09,
        ..TextFormat::simple(theme::display(size), DARK.text)
    };
    let name = painter.layout_job(LayoutJob::single_section("PENTACADE".to_owned(), format));
    let logo_width = size * 1.45;
    let left = centre.x - (name.size().x + logo_width) / 2.0;
    paint::logo(
        painter,
        egui::pos2(left + size * 0.55, centre.y + size * 0.08),
        size * 0.58,
    );
    painter.galley(
        egui::pos2(left + logo_width, centre.y - name.size().y / 2.0),
        name,
        DARK.text,
    );
}

fn show_title(painter: &Painter, area: Rect, gamer_id: &str) {
    let size = (area.height() * 0.34).clamp(38.0, 72.0).round();
    let centre = area.center() - vec2(0.0, 8.0);
    wordmark(painter, centre, size);
    let greeting = format!("Playing as {gamer_id}");
    let font = theme::regular((size * 0.26).max(14.0).round());
    painter.text(
        centre + vec2(0.0, size * 0.62),
        Align2::CENTER_TOP,
        greeting,
        font,
        DARK.text.lerp_to_gamma(DARK.muted, 0.5),
    );
}

/// Returns the scene that the user chose. `marked` is the card that had the keyboard last.
fn show_cards(
    ui: &mut Ui,
    scenes: &[SceneInfo],
    places: &[Rect],
    profile: &Profile,
    marked: &mut usize,
) -> Option<Scene> {
    let mut chosen = None;
    for (index, (info, &rect)) in scenes.iter().zip(places).enumerate() {
        let card = cards::show(ui, rect, info, profile);
        if card.has_focus() {
            *marked = index;
        }
        let by_number = keys::DIGITS
            .get(index)
            .is_some_and(|&key| Command::new(info.title, "").key(key).pressed(ui.ctx()));
        if card.clicked() || by_number {
            *marked = index;
            chosen = Some(info.scene);
        }
    }
    // Something always has the keyboard, so arrows and Enter work from the start.
    if let Some(info) = scenes
        .get(*marked)
        .filter(|_| !keys::covered(ui.ctx()) && dialogs::focus_is_free(ui.ctx(), ui.layer_id()))
    {
        ui.memory_mut(|memory| memory.request_focus(cards::id(info)));
    }
    chosen
}
