//! Notices when the sound device goes away, says so once, and takes up one that returns.
//!
//! The only sign of a working device is that sounds advance, so a silent probe plays all the time.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use bevy_kira_audio::{AudioSource, AudioSystemSet};

use crate::app::toasts::Toasts;
use crate::platform::audio_output;
use crate::platform::jobs::{Jobs, Task};

const RETRY_INTERVAL: Duration = Duration::from_secs(3);
const GONE: &str = "The sound device has gone away. Sound will come back with it.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Device>()
        .add_systems(Startup, play_probe)
        .add_systems(
            Update,
            (audio_output::reopen, forget_sounds, play_probe)
                .chain()
                .run_if(should_reopen),
        )
        .add_systems(
            PostUpdate,
            check_probe.after(AudioSystemSet::PlayTypedChannels),
        );
}

#[derive(Resource, Default)]
pub(super) struct Device {
    /// A probe that was started in this frame.
    probe: Option<Handle<AudioInstance>>,
    /// Runs for as long as the device works.
    watchdog: Option<Task<()>>,
    has_stalled: bool,
    tried_at: Duration,
}

pub(super) fn is_working(device: Res<Device>) -> bool {
    device.watchdog.is_some()
}

/// A still scene runs no frames, so it tries again only when the player next does something.
fn should_reopen(device: Res<Device>, time: Res<Time<Real>>) -> bool {
    let is_absent = device.watchdog.is_none() && device.probe.is_none();
    device.has_stalled || (is_absent && time.elapsed() > device.tried_at + RETRY_INTERVAL)
}

fn forget_sounds(mut instances: ResMut<Assets<AudioInstance>>) {
    for id in instances.ids().collect::<Vec<_>>() {
        instances.remove(id);
    }
}

fn play_probe(
    audio: Res<Audio>,
    time: Res<Time<Real>>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut device: ResMut<Device>,
) {
    let sound = StaticSoundData {
        sample_rate: 100,
        frames: [Frame::ZERO; 1000].into(),
        settings: default(),
        slice: None,
    };
    let silence = sources.add(AudioSource { sound });
    device.probe = Some(audio.play(silence).looped().handle());
    device.tried_at = time.elapsed();
}

pub(super) fn check_probe(
    jobs: Res<Jobs>,
    mut device: ResMut<Device>,
    mut audio: ResMut<Audio>,
    mut instances: ResMut<Assets<AudioInstance>>,
    mut toasts: ResMut<Toasts>,
) {
    if let Some(probe) = device.probe.take() {
        let playing = instances.remove(&probe);
        device.watchdog = playing.map(|probe| {
            // The loops start in the next frame.
            jobs.wake_after(Duration::ZERO);
            audio_output::await_stall(&jobs, probe)
        });
        if std::mem::take(&mut device.has_stalled) && device.watchdog.is_none() {
            warn!("{GONE}");
            toasts.info(GONE);
        }
    }
    if Task::finished(&mut device.watchdog).is_some() {
        device.has_stalled = true;
        jobs.wake_after(Duration::ZERO);
    }
    if device.watchdog.is_none() {
        // With no device, bevy_kira_audio would keep every request for ever.
        *audio = default();
    }
}
