//! Which sound each happening makes.

use bevy::prelude::*;
use rand::RngExt;

use crate::scenes::meteor::draw::View;
use crate::scenes::meteor::sim::What;
use crate::scenes::meteor::stage::Stage;
use crate::scenes::meteor::tick::Happened;

/// Plays `assets/sounds/SOUND.wav` once.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    pub sound: &'static str,
    pub volume: f32,
    /// 2 is an octave up.
    pub pitch: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
}

pub(super) fn give_cues(
    mut happenings: MessageReader<Happened>,
    stage: Res<Stage>,
    view: Res<View>,
    mut cues: MessageWriter<Cue>,
) {
    let mut given = Vec::new();
    for happening in happenings.read().filter(|_| !stage.is_backdrop()) {
        let Some((sound, volume, pitch)) = sound_of(happening.what) else {
            continue;
        };
        // A bomb may hit a hundred meteors at once, and one sound tells that better.
        if given.contains(&sound) {
            continue;
        }
        given.push(sound);
        let is_musical = ["level", "game-over", "power-up", "warning"].contains(&sound);
        let (detune, pan) = if is_musical {
            (1.0, 0.0)
        } else {
            (
                rand::rng().random_range(0.94..1.06),
                0.7 * view.across(happening.at).x.clamp(-1.0, 1.0),
            )
        };
        cues.write(Cue {
            sound,
            volume,
            pitch: pitch * detune,
            pan,
        });
    }
}

/// The sound's name, volume and pitch.
fn sound_of(what: What) -> Option<(&'static str, f32, f32)> {
    Some(match what {
        What::Fired { player } => ("fire", 0.9, 1.0 - 0.2 * player as f32),
        What::MeteorDestroyed { radius, .. } => (
            "meteor-hit",
            (0.6 + radius / 80.0).min(1.2),
            (1.45 - radius / 70.0).max(0.7),
        ),
        What::ArmourHit { .. } => ("clang", 1.0, 1.0),
        What::CraftHit { .. } => ("craft-hit", 1.2, 1.0),
        What::ShieldTurnedRed { .. } => ("warning", 1.2, 1.0),
        What::CraftDestroyed { .. } => ("blast", 1.3, 0.85),
        What::Jumped { .. } | What::CraftReturned { .. } => ("hyperspace", 1.1, 1.0),
        // A fifth and an octave, to stay in the music's key.
        What::MultiplierRose { multiplier, .. } => (
            "power-up",
            0.35,
            if multiplier % 2 == 0 { 1.5 } else { 2.0 },
        ),
        What::SaucerArrived { is_boss } => ("saucer", 1.2, if is_boss { 0.5 } else { 1.0 }),
        What::SaucerFired { is_boss } => ("enemy-fire", 1.0, if is_boss { 0.7 } else { 1.0 }),
        What::SaucerHit { .. } => ("clang", 0.8, 0.7),
        What::SaucerDestroyed { is_boss: true, .. } => ("blast", 1.4, 0.65),
        What::SaucerDestroyed { .. } => ("blast", 0.9, 1.3),
        What::PowerUpCollected { .. } => ("power-up", 1.2, 1.0),
        What::BlastBegan { is_bomb, .. } => ("blast", 1.1, if is_bomb { 0.8 } else { 1.1 }),
        What::LevelCleared { .. } => ("level", 1.2, 1.0),
        What::GameOver => ("game-over", 1.2, 1.0),
        What::LevelStarted { .. } | What::MeteorCrashed { .. } | What::PowerUpDropped { .. } => {
            return None;
        }
    })
}
