//! Sound, through bevy_kira_audio.
//!
//! Trigger a [`Sound`] for one of the interface's, or a [`PlayEffect`] for any other.
//! Music is an entity with a [`Loop`]. All of it does nothing while there is no device.

mod device;
mod effects;
mod loops;
mod volume;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use bevy_kira_audio::prelude::WavLoader;
use bevy_kira_audio::{AudioPlugin, AudioSource, AudioSystemSet};

pub use effects::{MAX_VOICES, PlayEffect};
pub use loops::Loop;

pub(super) fn plugin(app: &mut App) {
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_plugins((device::plugin, effects::plugin, loops::plugin));
        // A still scene runs no further frame, so its click must be played in this one.
        app.configure_sets(
            PostUpdate,
            AudioSystemSet::PlayTypedChannels.after(EguiPostUpdateSet::EndPass),
        );
    } else {
        app.init_asset::<AudioSource>()
            .init_asset_loader::<WavLoader>();
    }
    app.init_resource::<InterfaceSounds>().add_observer(play);
}

/// The sounds that the puzzles and editors share: `commands.trigger(Sound::Win)`.
#[derive(Event, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Click,
    Mark,
    Error,
    Win,
    Slide,
}

#[derive(Resource)]
struct InterfaceSounds {
    click: Handle<AudioSource>,
    mark: Handle<AudioSource>,
    error: Handle<AudioSource>,
    win: Handle<AudioSource>,
    slide: Handle<AudioSource>,
}

impl FromWorld for InterfaceSounds {
    fn from_world(world: &mut World) -> Self {
        Self {
            click: world.load_asset("sounds/click.wav"),
            mark: world.load_asset("sounds/mark.wav"),
            error: world.load_asset("sounds/error.wav"),
            win: world.load_asset("sounds/win.wav"),
            slide: world.load_asset("sounds/slide.wav"),
        }
    }
}

fn play(sound: On<Sound>, sounds: Res<InterfaceSounds>, mut commands: Commands) {
    let source = match *sound {
        Sound::Click => &sounds.click,
        Sound::Mark => &sounds.mark,
        Sound::Error => &sounds.error,
        Sound::Win => &sounds.win,
        Sound::Slide => &sounds.slide,
    };
    commands.trigger(PlayEffect {
        source: source.clone(),
        volume: 1.0,
        pitch: 1.0,
        pan: 0.0,
    });
}
