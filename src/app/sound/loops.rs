//! Sounds that repeat for as long as they are wanted: music, and engines.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use bevy_kira_audio::prelude::*;
use bevy_kira_audio::{AudioSource, AudioSystemSet};

use super::device;
use super::volume::decibels;
use crate::app::settings::Settings;
use crate::platform::jobs::Jobs;
use crate::ui::Minimised;

const LOADING_POLL: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stop_loop).add_systems(
        PostUpdate,
        (start_loops, fade_loops)
            .chain()
            .run_if(device::is_working)
            .after(EguiPostUpdateSet::EndPass)
            .before(AudioSystemSet::PlayTypedChannels),
    );
}

/// A loop plays until it is despawned. To be silent meanwhile, it fades to a volume of 0.
#[derive(Component, Debug)]
#[require(Playback)]
pub struct Loop {
    pub source: Handle<AudioSource>,
    /// Whether it follows the music's setting, or else that of the effects.
    pub is_music: bool,
    /// Linear, before the player's settings.
    pub volume: f32,
    /// How long a change of `volume` takes. A change of the settings takes no time.
    pub fade: Duration,
}

/// What kira was last told.
#[derive(Component, Default)]
struct Playback {
    instance: Handle<AudioInstance>,
    volume: f32,
    setting: f32,
}

fn stop_loop(
    removed: On<Remove, Playback>,
    loops: Query<&Playback>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    let playback = loops.get(removed.entity).ok();
    if let Some(mut instance) = playback.and_then(|it| instances.get_mut(&it.instance)) {
        instance.stop(AudioTween::linear(Duration::from_millis(400)));
    }
}

fn start_loops(
    audio: Res<Audio>,
    sources: Res<Assets<AudioSource>>,
    instances: Res<Assets<AudioInstance>>,
    jobs: Res<Jobs>,
    mut loops: Query<(&Loop, &mut Playback)>,
) {
    // A still scene would run no frame in which to start them and fade them in.
    if (loops.iter()).any(|(_, playback)| !instances.contains(&playback.instance)) {
        jobs.wake_after(LOADING_POLL);
    }
    for (looped, mut playback) in &mut loops {
        if sources.contains(&looped.source) && !instances.contains(&playback.instance) {
            let mut command = audio.play(looped.source.clone());
            playback.instance = command.looped().with_volume(Decibels::SILENCE).handle();
            playback.volume = 0.0;
        }
    }
}

fn fade_loops(
    settings: Res<Settings>,
    minimised: Res<Minimised>,
    mut instances: ResMut<Assets<AudioInstance>>,
    mut loops: Query<(&Loop, &mut Playback)>,
) {
    for (looped, mut playback) in &mut loops {
        // A minimised game stands still, so an engine that was running would drone on.
        let setting = if minimised.get() {
            0.0
        } else if looped.is_music {
            settings.music_gain()
        } else {
            settings.effects_gain()
        };
        let setting_changed = std::mem::replace(&mut playback.setting, setting) != setting;
        // Kira fades in decibels, so these curves hurry through those too quiet to hear.
        let tween = if setting_changed {
            AudioTween::default()
        } else if looped.volume > playback.volume {
            AudioTween::new(looped.fade, AudioEasing::OutPowi(3))
        } else if looped.volume < playback.volume {
            AudioTween::new(looped.fade, AudioEasing::InPowi(3))
        } else {
            continue;
        };
        if let Some(mut instance) = instances.get_mut(&playback.instance) {
            instance.set_decibels(decibels(looped.volume * setting), tween);
            playback.volume = looped.volume;
        }
    }
}
