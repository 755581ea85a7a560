//! Sounds that play once.

use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use bevy_kira_audio::prelude::*;

use super::device::check_probe;
use super::volume::decibels;
use crate::app::settings::Settings;

/// More sounds than this at once are only noise, so the oldest give way.
pub const MAX_VOICES: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Voices>()
        .add_observer(play)
        .add_systems(
            PostUpdate,
            (release_voices, follow_settings).chain().after(check_probe),
        );
}

#[derive(Event, Debug, Clone, PartialEq)]
pub struct PlayEffect {
    pub source: Handle<AudioSource>,
    /// Linear, before the player's settings.
    pub volume: f32,
    /// 2 is an octave up.
    pub pitch: f32,
    /// From -1, on the left, to 1.
    pub pan: f32,
}

/// The effects that are playing, oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
struct Voices(Vec<Voice>);

struct Voice {
    instance: Handle<AudioInstance>,
    volume: f32,
}

fn play(
    effect: On<PlayEffect>,
    audio: Res<Audio>,
    sources: Res<Assets<AudioSource>>,
    settings: Res<Settings>,
    mut voices: ResMut<Voices>,
) {
    let gain = effect.volume * settings.effects_gain();
    // One that is still loading is dropped, not played late.
    if gain > 0.0 && sources.contains(&effect.source) {
        let instance = (audio.play(effect.source.clone()))
            .with_volume(decibels(gain))
            .with_playback_rate(effect.pitch.into())
            .with_panning(effect.pan)
            .handle();
        voices.push(Voice {
            instance,
            volume: effect.volume,
        });
    }
}

/// bevy_kira_audio keeps an instance until it is removed, even after its sound has ended.
fn release_voices(
    audio: Res<Audio>,
    mut voices: ResMut<Voices>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    let mut playing = 0;
    voices.reverse();
    voices.retain(|voice| {
        let Some(instance) = instances.get(&voice.instance) else {
            return audio.state(&voice.instance) == PlaybackState::Queued;
        };
        if playing < MAX_VOICES && instance.state() != PlaybackState::Stopped {
            playing += 1;
            return true;
        }
        if let Some(mut released) = instances.remove(&voice.instance) {
            released.stop(AudioTween::default());
        }
        false
    });
    voices.reverse();
}

fn follow_settings(
    settings: Res<Settings>,
    voices: Res<Voices>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    for voice in voices.iter().filter(|_| settings.is_changed()) {
        if let Some(mut instance) = instances.get_mut(&voice.instance) {
            let gain = voice.volume * settings.effects_gain();
            instance.set_decibels(decibels(gain), AudioTween::default());
        }
    }
}
