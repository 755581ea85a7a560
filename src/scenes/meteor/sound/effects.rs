//! Which sound each event of the simulation makes.

use std::collections::HashMap;
use std::f32::consts::FRAC_1_SQRT_2;
use std::io::Cursor;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use bevy_kira_audio::prelude::StaticSoundData;
use rand::RngExt;
use rules::document::Fingerprint;
use rules::meteor::Media;
use rules::meteor::design::{self, Burst, Side};

use crate::app::PlayEffect;
use crate::scenes::meteor::sim::{Casualty, Game, Rules, SimEvent, SimEventKind};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Screen;

/// Leaves room for several effects at once.
const GAIN: f32 = FRAC_1_SQRT_2;
/// How far to one side a sound at the edge of the frame is heard.
const WIDEST_PAN: f32 = 0.7;

/// What events sound like that have no sound of their own.
const USUAL: [&str; 10] = [
    "meteor-hit.wav",
    "clang.wav",
    "craft-hit.wav",
    "blast.wav",
    "hyperspace.wav",
    "warning.wav",
    "power-up.wav",
    "level.wav",
    "game-over.wav",
    "win.wav",
];
/// These stay in the music's key, and in the middle.
const MUSICAL: [&str; 5] = [
    "level.wav",
    "game-over.wav",
    "power-up.wav",
    "warning.wav",
    "win.wav",
];

/// The sounds that the level can make, by name. A campaign's own go with their files' fingerprints.
#[derive(Resource, Default)]
pub struct LevelSounds(HashMap<String, (Option<Fingerprint>, Handle<AudioSource>)>);

impl LevelSounds {
    pub fn get(&self, name: &str) -> Option<&Handle<AudioSource>> {
        self.0.get(name).map(|(_, source)| source)
    }
}

pub fn load(rules: Res<Rules>, assets: Res<AssetServer>, mut sounds: ResMut<LevelSounds>) {
    let media = rules.campaign.media();
    let file_of = |name: &str| media.get(name).map(|file| file.fingerprint);
    sounds.0.retain(|name, (file, _)| *file == file_of(name));
    for name in rules.stage.sounds.iter().map(String::as_str).chain(USUAL) {
        let is_music = rules
            .stage
            .design
            .music
            .as_ref()
            .is_some_and(|it| it.0 == name);
        if !is_music && !sounds.0.contains_key(name) {
            let source = source_of(name, media, &assets);
            (sounds.0).extend(source.map(|source| (name.to_owned(), (file_of(name), source))));
        }
    }
}

/// Starts to decode a campaign's own sound, or else ours of that name.
pub fn source_of(name: &str, media: &Media, assets: &AssetServer) -> Option<Handle<AudioSource>> {
    match media.get(name).cloned() {
        Some(file) => Some(assets.add_async(async {
            StaticSoundData::from_cursor(Cursor::new(file)).map(|sound| AudioSource { sound })
        })),
        None => rules::meteor::assets::path_of(name).map(|path| assets.load(path)),
    }
}

pub fn play(
    event: On<SimEvent>,
    mut commands: Commands,
    (sounds, game): (Res<LevelSounds>, Res<Game>),
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
    frame: Res<FrameCount>,
    mut last_played: Local<HashMap<AssetId<AudioSource>, u32>>,
) {
    let Some((name, volume, pitch)) = sound_of(&event.kind, game.is_won) else {
        return;
    };
    let Some(source) = sounds.get(name) else {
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
    if !MUSICAL.contains(&name) {
        effect.pitch *= rand::rng().random_range(0.94..1.06);
        effect.pan = WIDEST_PAN * viewport.across(event.at).x.clamp(-1.0, 1.0);
    }
    commands.trigger(effect);
}

/// The sound's name, its volume and its pitch.
fn sound_of(event: &SimEventKind, is_won: bool) -> Option<(&str, f32, f32)> {
    use SimEventKind::*;
    fn own(sound: &design::Sound) -> (&str, f32, f32) {
        (&sound.file.0, sound.volume, sound.pitch)
    }
    Some(match event {
        Sound(sound) => own(sound),
        Appeared(thing) => own(thing.sounds.appear.as_ref()?),
        // A shot that pierces is hit too.
        Hit(hit) if hit.blueprint.side == Side::Weapon && hit.blueprint.sounds.hit.is_none() => {
            return None;
        }
        Hit(hit) => hit
            .blueprint
            .sounds
            .hit
            .as_ref()
            .map_or(("clang.wav", 1.0, 1.0), own),
        Destroyed(Casualty {
            blueprint,
            body,
            player,
            ..
        }) => match (&blueprint.sounds.destroyed, blueprint.burst, body.radius) {
            (Some(sound), ..) => own(sound),
            (_, Burst::Debris, radius) if player.is_some() => (
                "meteor-hit.wav",
                (0.6 + radius / 80.0).min(1.2),
                (1.45 - radius / 70.0).max(0.7),
            ),
            (_, Burst::Explosion, radius) => (
                "blast.wav",
                (0.65 + radius / 113.0).min(1.4),
                (1.6 - radius / 90.0).max(0.65),
            ),
            (_, Burst::Sparkle, _) => ("power-up.wav", 1.2, 1.0),
            _ => return None,
        },
        CraftHit { .. } => ("craft-hit.wav", 1.2, 1.0),
        ShieldTurnedRed { .. } => ("warning.wav", 1.2, 1.0),
        CraftDestroyed { .. } => ("blast.wav", 1.3, 0.85),
        Jumped { .. } | CraftReturned { .. } => ("hyperspace.wav", 1.1, 1.0),
        // A fifth and an octave, to stay in the music's key.
        MultiplierRose { multiplier, .. } if multiplier % 2 == 0 => ("power-up.wav", 0.35, 1.5),
        MultiplierRose { .. } => ("power-up.wav", 0.35, 2.0),
        LevelCleared { .. } => ("level.wav", 1.2, 1.0),
        GameOver if is_won => ("win.wav", 1.2, 1.0),
        GameOver => ("game-over.wav", 1.2, 1.0),
        LevelStarted { .. } | Fired { .. } | Scored { .. } => return None,
    })
}
