//! What bevy_kira_audio lacks for a sound server that comes and goes.
//!
//! It opens the device once, as the app is built, and passes on no error. Kira beneath it moves to
//! another device only if there is one at the moment that the first fails.

use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::{AudioInstance, AudioPlugin};

use super::jobs::{Jobs, Task};

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// A sound server may take two seconds to wake its device.
const POLLS_TO_STALL: u32 = 5;

/// Opens the default device, if there is one.
pub fn plugin(app: &mut App) {
    #[cfg(target_os = "linux")]
    silence_alsa();
    app.add_plugins(AudioPlugin);
}

/// Closes the device and opens the default one, if there is one. Every sound ends.
pub fn reopen(world: &mut World) {
    // The plugin's output has a private type, so a second app makes one and the two trade.
    let mut donor = App::new();
    donor.add_plugins((AssetPlugin::default(), AudioPlugin));
    let donor = donor.world_mut();
    let outputs: Vec<_> = (donor.storages().non_sends.iter())
        .filter_map(|(new, _)| {
            let info = donor.components().get_info(new)?;
            let old = world.components().get_id(info.type_id()?)?;
            Some((old, new, info.layout().size()))
        })
        .collect();
    for (old, new, size) in outputs {
        let pair = (world.get_non_send_mut_by_id(old)).zip(donor.get_non_send_mut_by_id(new));
        if let Some((old, new)) = pair {
            let [old, new] = [old, new].map(|output| output.into_inner().as_ptr());
            // SAFETY: these are two values of one type, each borrowed exclusively.
            unsafe { std::ptr::swap_nonoverlapping(old, new, size) };
        }
    }
}

/// A task that ends when a looping sound stops advancing, as it does once the device is gone.
pub fn await_stall(jobs: &Jobs, sound: AudioInstance) -> Task<()> {
    jobs.start(move |progress| {
        let (mut last, mut still_polls) = (None, 0);
        while still_polls < POLLS_TO_STALL && progress.check().is_ok() {
            thread::sleep(POLL_INTERVAL);
            let position = sound.state().position();
            still_polls = if position == last { still_polls + 1 } else { 0 };
            last = position;
        }
    })
}

/// ALSA prints several lines to stderr at each attempt on a device that is absent.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    extern "C" fn ignore() {}
    // SAFETY: the handler is variadic, so its caller clears the arguments, and ours reads none.
    unsafe { snd_lib_error_set_handler(ignore) };
}
