//! The buttons over a game in flight, and the pause card.

use bevy::prelude::{MessageWriter, Res, ResMut};
use egui::{Align2, Area, Context, CursorIcon, Frame, Order, RichText, Ui};

use super::lettering::faded;
use super::{BACK, CONTROLS, MENU, Rebinding, WORKSHOP, card, give_board, main_button};
use crate::app::{Scene, Shell};
use crate::scenes::meteor::controls::{Action, Habits};
use crate::scenes::meteor::draw::View;
use crate::scenes::meteor::flow::Request;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::sim::Game;
use crate::scenes::meteor::stage::{Flight, OpenWorkshop, Run, Stage};
use crate::ui::dialogs::Page;
use crate::ui::theme::{self, palette};
use crate::ui::{Command, command, icon, keys, widgets};

const PAUSE: Command = Command::new("Pause", icon::PAUSE).key(egui::Key::Escape);
const RESTART: Command = Command::new("Restart", icon::ARROW_COUNTER_CLOCKWISE)
    .hint("Ends this game and starts another");
const END: Command = Command::new("End game", icon::FLAG_CHECKERED)
    .hint("The score counts as it would at game over");

pub(super) fn show(
    mut shell: Shell,
    (mut stage, game): (ResMut<Stage>, Res<Game>),
    (preferences, mut habits): (Res<Preferences>, ResMut<Habits>),
    (mut view, mut rebinding): (ResMut<View>, ResMut<Rebinding>),
    workshop: Option<Res<OpenWorkshop>>,
    mut requests: MessageWriter<Request>,
) {
    habits.pointer_on_field = false;
    let Some(run) = stage.run_mut() else { return };
    let ctx = shell.ctx();
    give_board(&mut view, &ctx, ctx.viewport_rect());
    if game.is_over() {
        return;
    }

    if run.flight == Flight::Paused {
        let prompt = |action| habits.prompt(&preferences.bindings, habits.layout(), action);
        let hints = [(Action::Pause, "resumes"), (Action::Restart, "restarts")]
            .map(|(action, effect)| Some(format!("{} {effect}", prompt(action)?)));
        let hints = hints
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("  ·  ");
        let request = card(&ctx, "pause", ctx.viewport_rect(), 290.0, |ui| {
            pause_card(
                ui,
                run,
                &mut shell,
                &mut rebinding,
                &hints,
                workshop.is_some(),
            )
        });
        requests.write_batch(request);
        return;
    }

    requests.write_batch(toolbar(&ctx, run, &mut shell, habits.aims_with_mouse));
    if !keys::covered(&ctx) {
        // Space and the arrows are for flying, so no button may have them.
        ctx.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }
    let pointer = ctx.pointer_latest_pos();
    habits.pointer_on_field = pointer.is_some_and(|place| {
        ctx.layer_id_at(place)
            .is_none_or(|layer| layer.order == Order::Background)
    });
    if habits.pointer_on_field && habits.aims_with_mouse {
        ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
}

fn toolbar(
    ctx: &Context,
    run: &mut Run,
    shell: &mut Shell,
    aims_with_mouse: bool,
) -> Option<Request> {
    // Player two's score has the top right corner.
    let (anchor, offset) = if run.pilots.len() == 1 {
        (Align2::RIGHT_TOP, [-14.0, 14.0])
    } else {
        (Align2::CENTER_BOTTOM, [0.0, -12.0])
    };
    let pill = Frame::new()
        .fill(faded(palette(ctx).surface, 0.9))
        .corner_radius(theme::RADIUS + 3)
        .inner_margin(3);
    let mut request = None;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if PAUSE.icon_button(ui, true) || PAUSE.pressed(ctx) {
            run.flight = Flight::Paused;
            ctx.request_repaint();
        }
        // A stray shot with the mouse must not end the game.
        if aims_with_mouse {
            return;
        }
        if RESTART.icon_button(ui, true) {
            request = Some(Request::Restart);
        }
        if MENU.icon_button(ui, true) {
            shell.navigation.go_to(Scene::Menu);
        }
    };
    Area::new("meteor toolbar".into())
        .anchor(anchor, offset)
        .show(ctx, |ui| pill.show(ui, |ui| ui.horizontal(buttons)));
    request
}

fn pause_card(
    ui: &mut Ui,
    run: &mut Run,
    shell: &mut Shell,
    rebinding: &mut Rebinding,
    hints: &str,
    is_from_workshop: bool,
) -> Option<Request> {
    let mut request = None;
    let backs_out = BACK.pressed(ui.ctx());
    ui.vertical_centered(|ui| {
        ui.label(RichText::new("Paused").font(theme::display(30.0)));
        ui.weak(hints);
    });
    ui.add_space(8.0);
    if main_button(ui, icon::PLAY, "Resume").clicked() {
        run.flight = Flight::Flying;
    }
    widgets::row(ui, 2, |cells| {
        if RESTART.button(&mut cells[0], true) {
            request = Some(Request::Restart);
        }
        let end = if is_from_workshop { WORKSHOP } else { END };
        if end.button(&mut cells[1], true) || (backs_out && is_from_workshop) {
            request = Some(Request::Back);
        }
    });
    widgets::row(ui, 2, |cells| {
        rebinding.is_open |= CONTROLS.button(&mut cells[0], true);
        if command::SETTINGS.button(&mut cells[1], true) {
            shell.dialogs.show(Page::Settings);
        }
    });
    widgets::row(ui, 2, |cells| {
        if command::HELP.button(&mut cells[0], true) {
            shell.dialogs.show(Page::Help);
        }
        if MENU.button(&mut cells[1], true) || (backs_out && !is_from_workshop) {
            shell.navigation.go_to(Scene::Menu);
        }
    });
    request
}
