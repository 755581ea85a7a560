//! Applies actions, steps the simulation and moves between screens. Nothing else changes the state.
//!
//! The simulation runs on the whole `World`, so whatever starts or steps it is an exclusive system.

mod actions;
mod autopilot;
mod checkpoints;
mod editing;
mod hit_stop;
mod records;
mod replays;
mod runs;
mod screens;
mod tick;
mod unsaved;
mod visits;

use bevy::prelude::*;
use bevy::state::state::StateTransitionSystems;
use bevy_egui::EguiPrimaryContextPass;
use rules::meteor::TICKS_PER_SECOND;

use super::live_levels::{self, LevelsReloaded, LiveLevels};
use super::replay_files::UnsavedReplays;
use super::saved_runs::SavedRuns;
use super::state::{
    ControlsOpen, GameSet, InputSet, Play, Run, SCENE, Screen, TicksSinceGameOver, Viewer,
};
use super::workshop::{self, state::WorkshopUpdate};
use crate::app::{Exiting, Navigation, SceneSet};
use crate::ui::UiSet;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<LiveLevels>()
        .init_resource::<TicksSinceGameOver>()
        .init_resource::<ControlsOpen>()
        .init_resource::<UnsavedReplays>()
        .init_resource::<SavedRuns>()
        .init_resource::<hit_stop::HitStop>()
        .add_observer(hit_stop::hold)
        .init_resource::<checkpoints::Checkpoints>()
        .init_resource::<records::DroppedScores>()
        .add_message::<LevelsReloaded>();
    let mut navigation = app.world_mut().resource_mut::<Navigation>();
    navigation.add_editor(SCENE, unsaved::EDITOR);

    // Entering and leaving.
    app.add_systems(
        StateTransition,
        visits::choose_first_screen.before(StateTransitionSystems::DependentTransitions),
    )
    .add_systems(OnEnter(SCENE), visits::resume.in_set(GameSet::Change))
    .add_systems(OnEnter(Screen::Demo), autopilot::start_game)
    .add_systems(
        OnEnter(Screen::Lobby),
        (autopilot::follow_chosen_mode, autopilot::start_game).chain(),
    )
    .add_systems(
        OnEnter(Screen::Workshop),
        (autopilot::follow_chosen_mode, autopilot::start_game).chain(),
    )
    .add_systems(OnExit(Screen::Demo), visits::close)
    .add_systems(OnExit(Screen::Workshop), workshop::update::suspend)
    .add_systems(
        OnExit(SCENE),
        (records::record_run, visits::suspend, visits::close)
            .chain()
            .in_set(GameSet::Change),
    );

    // A frame, in order.
    app.add_systems(PreUpdate, actions::pause_or_resume.after(InputSet))
        .add_systems(
            RunFixedMainLoop,
            (
                replays::seek.run_if(resource_exists::<Viewer>),
                autopilot::scrub.run_if(in_state(Screen::Workshop)),
            )
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(
            FixedUpdate,
            (
                tick::count_after_game_over,
                tick::step_autopilot.run_if(tick::is_on_autopilot),
                tick::step_players.run_if(in_state(Play::Flying)),
                tick::step_replay.run_if(in_state(Screen::Viewer)),
            )
                .chain()
                .distributive_run_if(state_exists::<Screen>),
        )
        .add_systems(
            Update,
            (
                (live_levels::reload, editing::restart_on_reload)
                    .chain()
                    .run_if(in_state(SCENE)),
                runs::follow_phase.run_if(resource_exists::<Run>),
            )
                .chain()
                .in_set(GameSet::Change),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                actions::apply,
                editing::answer_workshop,
                // Before the exit prompt, so that it can ask about a replay that the disk refuses.
                records::record_run.run_if(|navigation: Res<Navigation>| navigation.is_busy()),
            )
                .chain()
                .after(WorkshopUpdate)
                .in_set(SceneSet::Update(SCENE)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                records::delete_dropped_replays,
                checkpoints::keep,
                tick::set_clock.run_if(state_exists::<Screen>),
            )
                .chain()
                .after(UiSet::Overlays)
                .before(UiSet::End),
        );

    app.add_systems(Startup, checkpoints::recover).add_systems(
        Exiting,
        (
            records::record_run,
            records::save_profiles,
            records::delete_dropped_replays,
            checkpoints::keep,
            // Last, since on a full disk the steps above may have made room.
            records::save_runs,
            records::save_replays,
            records::log_lost_replays,
        )
            .chain()
            .after(WorkshopUpdate)
            .in_set(SceneSet::Update(SCENE)),
    );
}
