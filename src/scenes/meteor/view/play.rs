//! The buttons over a game in flight, and the pause card.

use bevy::prelude::{MessageWriter, Res, ResMut};
use egui::{Align2, Area, CursorIcon, Frame, RichText, Ui};

use super::layout::{card, main_button, set_board};
use super::overlay::faded;
use crate::app::{Page, Scene};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{
    BACK, CONTROLS, END_GAME, MENU, PAUSE, RESTART, SAVE_RUN, WORKSHOP,
};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::PlayerAction;
use crate::scenes::meteor::sim::{Game, Rules};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Run;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::shell::ShellAction;
use crate::ui::theme::{self, palette};
use crate::ui::{UiContext, command, icon, keys, widgets};

pub(super) fn fill_window(ctx: Res<UiContext>, mut viewport: ResMut<Viewport>) {
    set_board(&mut viewport, &ctx, ctx.viewport_rect());
}

/// The side of a button for a thumb. A phone shows this scene at about two thirds of its size.
const FINGER: f32 = 64.0;

pub(super) fn show_toolbar(
    ctx: Res<UiContext>,
    (rules, devices): (Res<Rules>, Res<DeviceUse>),
    mut actions: MessageWriter<Action>,
    mut shell: MessageWriter<ShellAction>,
) {
    // Player two's score has the top right corner.
    let (anchor, offset) = if rules.players == 1 {
        (Align2::RIGHT_TOP, [-14.0, 14.0])
    } else {
        (Align2::CENTER_BOTTOM, [0.0, -12.0])
    };
    let pill = Frame::new()
        .fill(faded(palette(&ctx).surface, 0.9))
        .corner_radius(theme::RADIUS + 3)
        .inner_margin(3);
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_paused = match devices.thumbs {
            Some(_) => {
                let button = egui::Button::new(RichText::new(PAUSE.icon).size(32.0)).frame(false);
                widgets::named(ui.add_sized([FINGER; 2], button), PAUSE.label).clicked()
            }
            None => PAUSE.icon_button(ui, true),
        };
        if is_paused || PAUSE.pressed(&ctx) {
            actions.write(Action::Pause);
        }
        // A stray shot with the mouse or a thumb must not end the game.
        if !devices.aims_with_mouse && devices.thumbs.is_none() {
            actions.write_batch(RESTART.icon_button(ui, true).then_some(Action::Restart));
            shell.write_batch(
                MENU.icon_button(ui, true)
                    .then_some(ShellAction::GoTo(Scene::MENU)),
            );
        }
    };
    Area::new("meteor toolbar".into())
        .anchor(anchor, offset)
        .show(&ctx, |ui| pill.show(ui, |ui| ui.horizontal(buttons)));

    if !keys::covered(&ctx) {
        // Space and the arrows are for flying, so no button may have them.
        ctx.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }
    if devices.pointer_on_field && devices.aims_with_mouse {
        ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
}

pub(super) fn show_pause_card(
    ctx: Res<UiContext>,
    (preferences, devices): (Res<Preferences>, Res<DeviceUse>),
    (workshop, run): (Option<Res<Workshop>>, Option<Res<Run>>),
    (rules, game): (Res<Rules>, Res<Game>),
    mut actions: MessageWriter<Action>,
    mut shell: MessageWriter<ShellAction>,
) {
    let hint = |(action, effect)| {
        let control = devices.prompt(&preferences.bindings, devices.layout(), action)?;
        Some(format!("{control} {effect}"))
    };
    let hints = [
        (PlayerAction::Pause, "resumes"),
        (PlayerAction::Restart, "restarts"),
    ];
    let hints: Vec<_> = hints.into_iter().filter_map(hint).collect();
    let (backs_out, is_from_workshop) = (BACK.pressed(&ctx), workshop.is_some());

    card(&ctx, "pause", ctx.viewport_rect(), 320.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new("Paused").font(theme::display(30.0)));
            ui.weak(hints.join("  ·  "));
        });
        ui.add_space(8.0);
        if devices.thumbs.is_some() {
            ui.spacing_mut().button_padding.y = FINGER / 3.5;
        }
        if main_button(ui, icon::PLAY, "Resume").clicked() {
            actions.write(Action::Resume);
        }
        widgets::row(ui, 2, |cells| {
            if RESTART.button(&mut cells[0], true) {
                actions.write(Action::Restart);
            }
            let is_saved =
                rules.campaign.is_journey() && run.is_some_and(|run| run.sets_records(&game));
            let end = match is_saved {
                _ if is_from_workshop => WORKSHOP,
                true => SAVE_RUN,
                false => END_GAME,
            };
            if end.button(&mut cells[1], true) || (backs_out && is_from_workshop) {
                actions.write(Action::Back);
            }
        });
        widgets::row(ui, 2, |cells| {
            if CONTROLS.button(&mut cells[0], true) {
                actions.write(Action::ShowControls(true));
            }
            if command::SETTINGS.button(&mut cells[1], true) {
                shell.write(ShellAction::Show(Page::Settings));
            }
        });
        widgets::row(ui, 2, |cells| {
            if command::HELP.button(&mut cells[0], true) {
                shell.write(ShellAction::Show(Page::Help));
            }
            if MENU.button(&mut cells[1], true) || (backs_out && !is_from_workshop) {
                shell.write(ShellAction::GoTo(Scene::MENU));
            }
        });
        if !game.upgrades.is_empty() {
            widgets::section(ui, "Upgrades");
            ui.small(super::upgrades::owned(&game));
        }
    });
}
