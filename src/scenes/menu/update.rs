//! Applies the menu's actions, and starts and ends the demo.

use bevy::prelude::*;
use egui::Event;

use super::action::Action;
use crate::app::{Attract, Settings, Sound};
use crate::platform::embedded;
use crate::shell::ShellAction;
use crate::shell::players::{PlayersAction, PlayersPage};
use crate::ui::{UiContext, keys};

const IDLE_SECONDS: f64 = 30.0;

pub fn apply(
    mut actions: MessageReader<Action>,
    mut shell: MessageWriter<ShellAction>,
    mut players: MessageWriter<PlayersAction>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    for &action in actions.read() {
        match action {
            Action::Open(scene) => {
                commands.trigger(Sound::Click);
                shell.write(ShellAction::GoTo(scene));
            }
            Action::ShowPlayers => _ = players.write(PlayersAction::Open),
            Action::Show(page) => _ = shell.write(ShellAction::Show(page)),
            Action::Quit => _ = shell.write(ShellAction::Exit),
        }
        ctx.request_repaint();
    }
}

pub fn watch_for_idleness(
    ctx: Res<UiContext>,
    settings: Res<Settings>,
    page: Option<Res<State<PlayersPage>>>,
    attract: Option<Res<State<Attract>>>,
    mut next: ResMut<NextState<Attract>>,
    mut last_activity: Local<f64>,
) {
    let is_input = |event: &Event| {
        matches!(
            event,
            Event::Key { .. } | Event::PointerMoved(_) | Event::PointerButton { .. }
        )
    };
    let (now, active) = ctx.input(|input| {
        (
            input.time,
            !input.focused || input.events.iter().any(is_input),
        )
    });
    let on_front_page = page
        .as_ref()
        .is_some_and(|page| *page.get() == PlayersPage::Closed && !page.is_changed());
    if active
        || !on_front_page
        || keys::covered(&ctx)
        || settings.reduced_motion
        || !embedded::has_all_assets()
    {
        *last_activity = now;
    }
    if let Some(attract) = attract {
        let wanted = if now - *last_activity > IDLE_SECONDS {
            Attract::Demo
        } else {
            Attract::Menu
        };
        if wanted != **attract {
            next.set(wanted);
            keys::note_handover(&ctx);
        }
    }
}
