//! Which sound each event makes.

use bevy::prelude::*;
use rand::RngExt;

use crate::scenes::meteor::draw::View;
use crate::scenes::meteor::sim::{SimEvent, SimEventKind};
use crate::scenes::meteor::stage::Stage;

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
    mut events: MessageReader<SimEvent>,
    stage: Res<Stage>,
    view: Res<View>,
    mut cues: MessageWriter<Cue>,
) {
    let mut given = Vec::new();
    for event in events.read().filter(|_| !stage.is_backdrop()) {
        let Some((sound, volume, pitch)) = sound_of(event.kind) else {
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
                0.7 * view.across(event.at).x.clamp(-1.0, 1.0),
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
fn sound_of(kind: SimEventKind) -> Option<(&'static str, f32, f32)> {
    Some(match kind {
        SimEventKind::Fired { player } => ("fire", 0.9, 1.0 - 0.2 * player as f32),
        SimEventKind::MeteorDestroyed { radius, .. } => (
            "meteor-hit",
            (0.6 + radius / 80.0).min(1.2),
            (1.45 - radius / 70.0).max(0.7),
        ),
        SimEventKind::ArmourHit { .. } => ("clang", 1.0, 1.0),
        SimEventKind::CraftHit { .. } => ("craft-hit", 1.2, 1.0),
        SimEventKind::ShieldTurnedRed { .. } => ("warning", 1.2, 1.0),
        SimEventKind::CraftDestroyed { .. } => ("blast", 1.3, 0.85),
        SimEventKind::Jumped { .. } | SimEventKind::CraftReturned { .. } => {
            ("hyperspace", 1.1, 1.0)
        }
        // A fifth and an octave, to stay in the music's key.
        SimEventKind::MultiplierRose { multiplier, .. } => (
            "power-up",
            0.35,
            if multiplier % 2 == 0 { 1.5 } else { 2.0 },
        ),
        SimEventKind::SaucerArrived { is_boss } => ("saucer", 1.2, if is_boss { 0.5 } else { 1.0 }),
        SimEventKind::SaucerFired { is_boss } => {
            ("enemy-fire", 1.0, if is_boss { 0.7 } else { 1.0 })
        }
        SimEventKind::SaucerHit { .. } => ("clang", 0.8, 0.7),
        SimEventKind::SaucerDestroyed { is_boss: true, .. } => ("blast", 1.4, 0.65),
        SimEventKind::SaucerDestroyed { .. } => ("blast", 0.9, 1.3),
        SimEventKind::PowerUpCollected { .. } => ("power-up", 1.2, 1.0),
        SimEventKind::BlastBegan { is_bomb, .. } => ("blast", 1.1, if is_bomb { 0.8 } else { 1.1 }),
        SimEventKind::LevelCleared { .. } => ("level", 1.2, 1.0),
        SimEventKind::GameOver => ("game-over", 1.2, 1.0),
        SimEventKind::LevelStarted { .. }
        | SimEventKind::MeteorCrashed { .. }
        | SimEventKind::PowerUpDropped { .. } => {
            return None;
        }
    })
}
