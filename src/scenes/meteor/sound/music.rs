//! The engine, and the theme of the menus or of the level.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rules::document::Fingerprint;
use rules::meteor::assets::MUSIC;
use rules::meteor::design::Movement;

use super::effects::source_of;
use crate::app::Loop;
use crate::scenes::meteor::sim::{Craft, Game, Rules, Steering, Thing};
use crate::scenes::meteor::state::{Play, Screen};

/// A level that names no music has one of the sectors' themes, each for this many levels.
const LEVELS_PER_THEME: u32 = 5;

#[derive(Component, Debug, Clone, PartialEq, Eq)]
pub enum Track {
    Engine,
    /// Its name, and its file's fingerprint if it is not ours.
    Theme(String, Option<Fingerprint>),
}

pub fn spawn_engine(mut commands: Commands, assets: Res<AssetServer>) {
    let looped = Loop {
        source: assets.load("sounds/thrust.wav"),
        is_music: false,
        volume: 0.0,
        fade: Duration::from_millis(120),
    };
    commands.spawn((Track::Engine, looped));
}

/// A theme takes 40 MB once decoded, so only the one that plays is kept.
pub fn choose_theme(
    mut commands: Commands,
    (screen, game, rules): (Res<State<Screen>>, Res<Game>, Res<Rules>),
    assets: Res<AssetServer>,
    tracks: Query<(Entity, &Track)>,
) {
    let sector = (game.level.saturating_sub(1) / LEVELS_PER_THEME) as usize % (MUSIC.len() - 1);
    let name = match &rules.stage.design.music {
        _ if screen.is_autopilot() => MUSIC[0],
        Some(name) => &name.0,
        None => MUSIC[1 + sector],
    };
    let media = rules.campaign.media();
    let wanted = Track::Theme(
        name.to_owned(),
        media.get(name).map(|file| file.fingerprint),
    );
    match tracks.iter().find(|(_, track)| **track != Track::Engine) {
        Some((_, playing)) if *playing == wanted => return,
        Some((entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if let Some(source) = source_of(name, media, &assets) {
        let (is_music, volume, fade) = (true, 0.0, Duration::from_millis(800));
        commands.spawn((
            wanted,
            Loop {
                source,
                is_music,
                volume,
                fade,
            },
        ));
    }
}

pub fn stop(mut commands: Commands, tracks: Query<Entity, With<Track>>) {
    tracks
        .iter()
        .for_each(|track| commands.entity(track).despawn());
}

pub fn follow_game(
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (game, rules): (Res<Game>, Res<Rules>),
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Virtual>>,
    crafts: Query<(&Thing, &Steering), With<Craft>>,
    mut loops: Query<(&Track, &mut Loop)>,
) {
    let is_still = time.is_paused() || play.is_some_and(|play| **play != Play::Flying);
    let is_at_rest = is_still || game.is_over();
    let is_thrusting = crafts.iter().any(|(thing, steering)| {
        matches!(rules.blueprint(thing).movement, Movement::Thrust { .. })
            && steering.thrust_ticks > 0
    });
    for (track, mut looped) in &mut loops {
        looped.volume = match track {
            _ if is_still && !window.focused => 0.0,
            Track::Engine => (is_thrusting && !is_at_rest && !screen.is_autopilot()).into(),
            _ if is_at_rest && !screen.is_autopilot() => 0.6,
            Track::Theme(..) => 1.0,
        };
    }
}
