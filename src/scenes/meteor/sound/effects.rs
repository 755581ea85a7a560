//! Which sound each event of the simulation makes.

use std::collections::HashMap;
use std::f32::consts::FRAC_1_SQRT_2;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use rand::RngExt;

use crate::app::PlayEffect;
use crate::scenes::meteor::sim::{SimEvent, SimEventKind};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Screen;

/// Leaves room for several effects at once.
const GAIN: f32 = FRAC_1_SQRT_2;
/// How far to one side a sound at the edge of the frame is heard.
const WIDEST_PAN: f32 = 0.7;

#[derive(Resource)]
pub struct EffectSounds {
    fire: Handle<AudioSource>,
    meteor_hit: Handle<AudioSource>,
    clang: Handle<AudioSource>,
    craft_hit: Handle<AudioSource>,
    blast: Handle<AudioSource>,
    hyperspace: Handle<AudioSource>,
    saucer: Handle<AudioSource>,
    enemy_fire: Handle<AudioSource>,
    warning: Handle<AudioSource>,
    power_up: Handle<AudioSource>,
    level: Handle<AudioSource>,
    game_over: Handle<AudioSource>,
}

pub fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(EffectSounds {
        fire: assets.load("sounds/fire.wav"),
        meteor_hit: assets.load("sounds/meteor-hit.wav"),
        clang: assets.load("sounds/clang.wav"),
        craft_hit: assets.load("sounds/craft-hit.wav"),
        blast: assets.load("sounds/blast.wav"),
        hyperspace: assets.load("sounds/hyperspace.wav"),
        saucer: assets.load("sounds/saucer.wav"),
        enemy_fire: assets.load("sounds/enemy-fire.wav"),
        warning: assets.load("sounds/warning.wav"),
        power_up: assets.load("sounds/power-up.wav"),
        level: assets.load("sounds/level.wav"),
        game_over: assets.load("sounds/game-over.wav"),
    });
}

pub fn play(
    event: On<SimEvent>,
    mut commands: Commands,
    sounds: If<Res<EffectSounds>>,
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
    frame: Res<FrameCount>,
    mut last_played: Local<HashMap<AssetId<AudioSource>, u32>>,
) {
    let Some((source, volume, pitch)) = sounds.of(event.kind) else {
        return;
    };
    // A bomb may hit a hundred meteors in one frame, and one sound tells that better.
    if screen.is_autopilot() || last_played.insert(source.id(), frame.0) == Some(frame.0) {
        return;
    }
    let mut effect = PlayEffect {
        source: source.clone(),
        volume: volume * GAIN,
        pitch,
        pan: 0.0,
    };
    if !sounds.is_musical(source) {
        effect.pitch *= rand::rng().random_range(0.94..1.06);
        effect.pan = WIDEST_PAN * viewport.across(event.at).x.clamp(-1.0, 1.0);
    }
    commands.trigger(effect);
}

impl EffectSounds {
    /// The sound, its volume and its pitch.
    fn of(&self, kind: SimEventKind) -> Option<(&Handle<AudioSource>, f32, f32)> {
        use SimEventKind::*;
        Some(match kind {
            Fired { player } => (&self.fire, 0.9, 1.0 - 0.2 * player as f32),
            MeteorDestroyed { radius, .. } => (
                &self.meteor_hit,
                (0.6 + radius / 80.0).min(1.2),
                (1.45 - radius / 70.0).max(0.7),
            ),
            ArmourHit { .. } => (&self.clang, 1.0, 1.0),
            CraftHit { .. } => (&self.craft_hit, 1.2, 1.0),
            ShieldTurnedRed { .. } => (&self.warning, 1.2, 1.0),
            CraftDestroyed { .. } => (&self.blast, 1.3, 0.85),
            Jumped { .. } | CraftReturned { .. } => (&self.hyperspace, 1.1, 1.0),
            // A fifth and an octave, to stay in the music's key.
            MultiplierRose { multiplier, .. } if multiplier % 2 == 0 => (&self.power_up, 0.35, 1.5),
            MultiplierRose { .. } => (&self.power_up, 0.35, 2.0),
            SaucerArrived { is_boss } => (&self.saucer, 1.2, if is_boss { 0.5 } else { 1.0 }),
            SaucerFired { is_boss } => (&self.enemy_fire, 1.0, if is_boss { 0.7 } else { 1.0 }),
            SaucerHit { .. } => (&self.clang, 0.8, 0.7),
            SaucerDestroyed { is_boss: true, .. } => (&self.blast, 1.4, 0.65),
            SaucerDestroyed { .. } => (&self.blast, 0.9, 1.3),
            PowerUpCollected { .. } => (&self.power_up, 1.2, 1.0),
            BlastBegan { is_bomb, .. } => (&self.blast, 1.1, if is_bomb { 0.8 } else { 1.1 }),
            LevelCleared { .. } => (&self.level, 1.2, 1.0),
            GameOver => (&self.game_over, 1.2, 1.0),
            LevelStarted { .. } | MeteorCrashed { .. } | PowerUpDropped { .. } => return None,
        })
    }

    /// These stay in the music's key, and in the middle.
    fn is_musical(&self, source: &Handle<AudioSource>) -> bool {
        [&self.level, &self.game_over, &self.power_up, &self.warning].contains(&source)
    }
}
