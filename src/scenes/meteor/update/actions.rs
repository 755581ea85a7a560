//! Carries out each action, or queues the system that does.

use bevy::prelude::*;

use super::{editing, records, replays, runs, screens, unsaved};
use crate::app::{FilePicker, Pick};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::sim::Game;
use crate::scenes::meteor::state::{ControlsOpen, Play};
use crate::ui::UiContext;

pub fn apply(
    mut actions: MessageReader<Action>,
    mut commands: Commands,
    mut preferences: ResMut<Preferences>,
    mut controls_open: ResMut<ControlsOpen>,
    mut picker: ResMut<FilePicker>,
    ctx: Res<UiContext>,
) {
    for action in actions.read().cloned() {
        ctx.request_repaint();
        match action {
            Action::Back => commands.run_system_cached(screens::go_back),
            Action::ChooseMode(mode) => {
                (preferences.mode, preferences.pack) = (mode, None);
                commands.run_system_cached(screens::go_back);
            }
            Action::ChoosePack(id) => {
                preferences.pack = Some(id);
                commands.run_system_cached(screens::go_back);
            }
            Action::Play(crew) => commands.run_system_cached_with(runs::ask_to_play, crew),
            Action::PlayAnyway(crew) => commands.run_system_cached_with(runs::play, crew),
            Action::Continue => commands.run_system_cached(runs::go_on),
            Action::Upgrade(pick) => commands.run_system_cached_with(runs::upgrade, pick),
            Action::Pause | Action::Resume => {}
            Action::Restart => commands.run_system_cached(runs::ask_to_restart),
            Action::RestartAnyway => commands.run_system_cached(runs::restart),

            Action::WatchThisGame => commands.run_system_cached(replays::watch_this_game),
            Action::WatchScore(player, score) => {
                commands.run_system_cached_with(replays::watch_score, (player, score))
            }
            Action::Viewer(action) => commands.run_system_cached_with(replays::steer, action),
            Action::TakeOver => commands.run_system_cached(runs::take_over),
            Action::AskToSaveReplay => commands.run_system_cached(replays::ask_where_to_save),
            Action::SaveReplay(path) => commands.run_system_cached_with(replays::save, path),
            Action::RetrySaves => commands.run_system_cached(records::save_replays),
            Action::AskToSaveElsewhere => commands.run_system_cached(unsaved::ask_where_to_save),
            Action::SaveElsewhere(path) => {
                commands.run_system_cached_with(unsaved::save_elsewhere, path)
            }

            Action::AskToOpen => {
                let extensions = &[rules::meteor::REPLAY_EXTENSION, "ron", "zip"];
                let pick = Pick::open("Open", "Packs, replays and levels", extensions);
                picker.ask(pick, Action::Open);
            }
            Action::Open(path) => commands.run_system_cached_with(editing::open_file, path),
            Action::Install { path, replaces } => {
                commands.run_system_cached_with(editing::install, (path, Some(replaces)))
            }
            Action::Customise => commands.run_system_cached(editing::customise),
            Action::OpenWorkshop => commands.run_system_cached(editing::open_workshop),

            Action::ShowControls(is_open) => controls_open.0 = is_open,
            Action::SetBindings(bindings) => preferences.bindings = bindings,
            Action::SetMouseAim(is_on) => preferences.mouse_aim = is_on,
        }
    }
}

/// These two are applied just before states change, so that no tick runs after a pause key.
pub fn pause_or_resume(
    mut actions: MessageReader<Action>,
    (play, game): (Option<Res<State<Play>>>, Option<Res<Game>>),
    mut next: ResMut<NextState<Play>>,
) {
    let is_running = play.is_some() && game.is_some_and(|game| !game.is_over());
    for action in actions.read().filter(|_| is_running) {
        match action {
            Action::Pause => NextState::set_if_neq(&mut next, Play::Paused),
            Action::Resume => NextState::set_if_neq(&mut next, Play::Flying),
            _ => {}
        }
    }
}
