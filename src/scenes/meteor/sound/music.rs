//! The engine, and three layers of music that play in step, or a level's own music.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rules::meteor::design::{Filter, Movement, Side};

use super::effects::LevelSounds;
use crate::app::Loop;
use crate::scenes::meteor::sim::{Census, Craft, Game, Phase, Rules, Steering, Thing};
use crate::scenes::meteor::state::{Play, Screen};

/// The layers are recorded quietly, so that their sum has room.
const MUSIC_GAIN: f32 = 1.4;

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Track {
    Engine,
    Calm,
    Pulse,
    Drive,
    /// A level's own music, in place of those three.
    Own,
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

pub fn follow_level(
    mut commands: Commands,
    (rules, sounds): (Res<Rules>, Res<LevelSounds>),
    loops: Query<(Entity, &Track, &Loop)>,
) {
    let wanted = rules
        .stage
        .design
        .music
        .as_ref()
        .and_then(|name| sounds.get(&name.0));
    let playing = loops.iter().find(|(_, track, _)| **track == Track::Own);
    if wanted == playing.map(|(.., looped)| &looped.source) {
        return;
    } else if let Some((entity, ..)) = playing {
        commands.entity(entity).despawn();
    }
    if let Some(source) = wanted.cloned() {
        let (is_music, volume, fade) = (true, 0.0, Duration::from_millis(800));
        commands.spawn((
            Track::Own,
            Loop {
                source,
                is_music,
                volume,
                fade,
            },
        ));
    }
}

pub fn fade_out(mut loops: Query<&mut Loop, With<Track>>) {
    for mut looped in &mut loops {
        looped.volume = 0.0;
    }
}

pub fn follow_game(
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (game, rules, census): (Res<Game>, Res<Rules>, Res<Census>),
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Virtual>>,
    crafts: Query<(&Thing, &Steering), With<Craft>>,
    mut loops: Query<(&Track, &mut Loop)>,
) {
    let is_still = time.is_paused() || play.is_some_and(|play| **play != Play::Flying);
    let is_at_rest = is_still || screen.is_autopilot() || game.is_over();
    let is_thrusting = crafts.iter().any(|(thing, steering)| {
        matches!(rules.blueprint(thing).movement, Movement::Thrust { .. })
            && steering.thrust_ticks > 0
    });
    let tension = tension(&game, &rules, &census);
    let has_own = loops.iter().any(|(track, _)| *track == Track::Own);
    let rising = |from: f32, to: f32| ((tension - from) / (to - from)).clamp(0.0, 1.0);
    for (track, mut looped) in &mut loops {
        looped.volume = match track {
            _ if is_still && !window.focused => 0.0,
            Track::Own if is_at_rest => 0.6,
            Track::Own => 1.0,
            Track::Calm | Track::Pulse | Track::Drive if has_own => 0.0,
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
fn tension(game: &Game, rules: &Rules, census: &Census) -> f32 {
    let (stage, enemies) = (&rules.stage, Filter::side(Side::Enemy));
    let kinds = || stage.members(enemies).iter();
    let destroyed: u64 = kinds()
        .map(|kind| game.round.tallies[kind.index()].destroyed)
        .sum();
    let has_boss =
        kinds().any(|&it| stage.thing(it).meter.is_some() && census.alive_of_kind(it) > 0);
    let to_clear = match stage.level.quota {
        0 => destroyed + u64::from(census.alive(stage, enemies)),
        quota => quota.into(),
    };
    match game.phase {
        Phase::Playing if has_boss => 1.0,
        Phase::Playing => destroyed as f32 / to_clear.max(1) as f32,
        _ => 0.0,
    }
}
