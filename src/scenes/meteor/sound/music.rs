//! The engine, and three layers of music that play in step.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::Loop;
use crate::scenes::meteor::sim::{Craft, Game, Phase, Rules, Saucer};
use crate::scenes::meteor::state::{Play, Screen};

/// The layers are recorded quietly, so that their sum has room.
const MUSIC_GAIN: f32 = 1.4;

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Track {
    Engine,
    Calm,
    Pulse,
    Drive,
}

pub fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    for (track, path, fade_seconds) in [
        (Track::Engine, "sounds/thrust.wav", 0.12),
        (Track::Calm, "sounds/music-calm.wav", 3.0),
        (Track::Pulse, "sounds/music-pulse.wav", 4.0),
        (Track::Drive, "sounds/music-drive.wav", 4.0),
    ] {
        let looped = Loop {
            source: assets.load(path),
            is_music: track != Track::Engine,
            volume: 0.0,
            fade: Duration::from_secs_f32(fade_seconds),
        };
        commands.spawn((track, looped));
    }
}

pub fn fade_out(mut loops: Query<&mut Loop, With<Track>>) {
    for mut looped in &mut loops {
        looped.volume = 0.0;
    }
}

pub fn follow_game(
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (game, rules): (Res<Game>, Res<Rules>),
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Virtual>>,
    crafts: Query<&Craft>,
    saucers: Query<&Saucer>,
    mut loops: Query<(&Track, &mut Loop)>,
) {
    let is_still = time.is_paused() || play.is_some_and(|play| **play != Play::Flying);
    let is_at_rest = is_still || screen.is_autopilot() || game.is_over();
    let is_thrusting = (crafts.iter()).any(|craft| craft.alive && craft.thrust_ticks > 0);
    let tension = tension(&game, &rules, saucers.iter().any(|saucer| saucer.is_boss));
    let rising = |from: f32, to: f32| ((tension - from) / (to - from)).clamp(0.0, 1.0);
    for (track, mut looped) in &mut loops {
        looped.volume = match track {
            _ if is_still && !window.focused => 0.0,
            Track::Calm if is_at_rest => 0.7 * MUSIC_GAIN,
            _ if is_at_rest => 0.0,
            Track::Engine => is_thrusting.into(),
            Track::Calm => MUSIC_GAIN,
            Track::Pulse => rising(-0.15, 0.3) * MUSIC_GAIN,
            Track::Drive => rising(0.4, 0.7) * MUSIC_GAIN,
        };
    }
}

/// From 0, as a level begins, to 1.
fn tension(game: &Game, rules: &Rules, has_boss: bool) -> f32 {
    let to_clear = match rules.level.quota {
        0 => game.destroyed + game.meteors,
        quota => quota,
    };
    match game.phase {
        Phase::Playing if has_boss => 1.0,
        Phase::Playing => game.destroyed as f32 / to_clear.max(1) as f32,
        _ => 0.0,
    }
}
