//! Steps the simulation at exactly 60 Hz, whatever the frame rate.
//!
//! Pause and replay speed are set on Bevy's virtual clock, so the ticks, the interpolation between
//! them and the particles all follow.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::EguiPrimaryContextPass;
use rules::meteor::TICKS_PER_SECOND;

use super::controls::Intent;
use super::draw::Effects;
use super::sim::{self, Game, SimEvent, SimEvents};
use super::stage::{Flight, OpenWorkshop, Stage};
use super::{Step, flow, records};
use crate::app::Settings;
use crate::ui::{UiContext, UiSet, keys};

/// How long the wreck is left to burn before the results come up.
const AFTERMATH_TICKS: u32 = 100;
/// The most of a frame that seeking in a replay may take.
const SEEK_BUDGET: Duration = Duration::from_millis(25);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<Aftermath>()
        .add_message::<SimEvent>()
        .add_systems(FixedUpdate, tick.run_if(resource_exists::<Stage>))
        .add_systems(Update, seek.in_set(Step::Steer))
        .add_systems(
            EguiPrimaryContextPass,
            set_pace.in_set(UiSet::End).run_if(resource_exists::<Stage>),
        );
}

/// Ticks since the game ended.
#[derive(Resource, Default)]
pub(super) struct Aftermath(u32);

impl Aftermath {
    pub fn has_settled(&self) -> bool {
        self.0 >= AFTERMATH_TICKS
    }

    /// How far to draw things from the tick before the latest. The simulation stops at game over,
    /// so from then on this grows past 1, and the meteors coast to a halt.
    pub fn fraction(&self, overstep: f32) -> f32 {
        const COAST_TICKS: f32 = 25.0;
        match self.0 {
            0 => overstep,
            ticks => {
                1.0 + COAST_TICKS * (1.0 - ops::exp(-((ticks - 1) as f32 + overstep) / COAST_TICKS))
            }
        }
    }
}

fn tick(world: &mut World) {
    if world.resource::<Game>().is_over() {
        world.resource_mut::<Aftermath>().0 += 1;
        if world.resource::<Aftermath>().has_settled() && world.resource::<Stage>().is_backdrop() {
            flow::start_backdrop(world);
        }
        return;
    }
    let stepped = world.resource_scope(|world, mut stage: Mut<Stage>| match &mut *stage {
        Stage::Demo | Stage::Lobby | Stage::Workshop => {
            sim::step_on_autopilot(world);
            true
        }
        Stage::Playing(run) if run.flight == Flight::Flying => {
            let inputs = world.resource_mut::<Intent>().take();
            sim::step(world, inputs);
            true
        }
        Stage::Playing(_) => false,
        Stage::Watching(viewer) => viewer.seeking.is_none() && viewer.playback.advance(world),
    });
    if stepped {
        announce(world);
        if world.resource::<Game>().is_over() {
            records::bank(world);
        }
    }
    let previewed = world
        .get_resource::<OpenWorkshop>()
        .and_then(|open| Some(open.preview.as_ref()?.level));
    if matches!(world.resource(), Stage::Workshop)
        && previewed.is_some_and(|level| level != world.resource::<Game>().level)
    {
        flow::start_backdrop(world);
    }
}

fn announce(world: &mut World) {
    let events = world.resource::<SimEvents>().0.clone();
    world.write_message_batch(events);
}

/// Call this after jumping to another game or moment, so that nothing of the last one lingers.
pub(super) fn cut(world: &mut World) {
    world.insert_resource(Aftermath::default());
    world.insert_resource(Effects::default());
    world.insert_resource(Intent::default());
    world.resource_mut::<Messages<SimEvent>>().clear();
}

fn seek(world: &mut World) {
    world.resource_scope(|world, mut stage: Mut<Stage>| {
        let Some(viewer) = stage.viewer_mut() else {
            return;
        };
        let Some(target) = viewer.seeking else { return };
        let began = Instant::now();
        while viewer.seeking.is_some() && began.elapsed() < SEEK_BUDGET {
            if viewer.playback.seek(world, target, 20) {
                viewer.seeking = None;
            }
        }
        cut(world);
        world.resource::<UiContext>().request_repaint();
    });
}

/// Runs the clock and asks for the next frame while anything moves, and does neither otherwise.
fn set_pace(
    stage: Res<Stage>,
    game: Res<Game>,
    aftermath: Res<Aftermath>,
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    ctx: Res<UiContext>,
    mut time: ResMut<Time<Virtual>>,
) {
    let (moving, speed) = match &*stage {
        Stage::Demo | Stage::Lobby => (
            window.focused && !settings.reduced_motion && !keys::covered(&ctx),
            1.0,
        ),
        Stage::Workshop => (!keys::covered(&ctx), 1.0),
        Stage::Playing(_) if game.is_over() => (!aftermath.has_settled(), 1.0),
        Stage::Playing(run) => (run.flight == Flight::Flying, 1.0),
        Stage::Watching(viewer) => {
            let has_more = game.tick < viewer.playback.replay().ticks()
                || (game.is_over() && !aftermath.has_settled());
            (
                has_more && !viewer.paused && !keys::covered(&ctx),
                viewer.speed,
            )
        }
    };
    time.set_relative_speed(speed);
    // One more frame after stopping lets the sound follow.
    if moving || !time.is_paused() {
        ctx.request_repaint();
    }
    if moving {
        time.unpause();
    } else {
        time.pause();
    }
}
