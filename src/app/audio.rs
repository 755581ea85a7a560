//! One-shot sounds. A scene writes a [`Sound`] message, and nothing is left to clean up.

use bevy::audio::Volume;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Settings, embedded};

/// More sounds than this at once are only noise.
const MAX_VOICES: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .add_systems(Update, (drop_unheard_voices, play).chain());
}

/// Plays `assets/sounds/NAME.wav` once.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sound(pub &'static str);

#[derive(Component)]
struct Voice;

fn play(
    mut commands: Commands,
    mut requests: MessageReader<Sound>,
    mut sources: ResMut<Assets<AudioSource>>,
    settings: Res<Settings>,
    voices: Query<(), With<Voice>>,
    mut loaded: Local<HashMap<&'static str, Handle<AudioSource>>>,
) {
    let gain = settings.effects_gain();
    let free_voices = if gain > 0.0 {
        MAX_VOICES.saturating_sub(voices.count())
    } else {
        0
    };
    for &Sound(name) in requests.read().take(free_voices) {
        let Some(bytes) = embedded::asset(format!("sounds/{name}.wav")) else {
            error!("there is no sound named {name}");
            continue;
        };
        let source = loaded.entry(name).or_insert_with(|| {
            sources.add(AudioSource {
                bytes: bytes.into(),
            })
        });
        let playback = PlaybackSettings::DESPAWN.with_volume(Volume::Linear(gain));
        commands.spawn((Voice, AudioPlayer(source.clone()), playback));
    }
    // The rest are dropped, not played late.
    requests.clear();
}

/// With no audio device a sound never starts, so it never finishes either and would pile up.
fn drop_unheard_voices(
    mut commands: Commands,
    unheard: Query<Entity, (With<Voice>, Without<AudioSink>)>,
) {
    for voice in &unheard {
        commands.entity(voice).despawn();
    }
}
