//! Sound: each event has a cue, and the music tightens as the field empties.

mod cues;
mod mixer;

use bevy::audio::{AddAudioSource, AudioPlugin, Decodable};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

pub use cues::Cue;
pub use mixer::{MAX_VOICES, Mixer, Samples};

use super::Step;
use super::sim::{Craft, Game, Phase, Rules, Saucer};
use super::stage::{Flight, Stage};
use crate::app::{Settings, embedded};

/// Each loop, and the seconds that it takes to fade. [`Loops::gains`] keeps this order.
const LOOPS: [(&str, f32); 4] = [
    ("thrust", 0.12),
    ("music-calm", 3.0),
    ("music-pulse", 4.0),
    ("music-drive", 4.0),
];

/// The loops are recorded quietly, so that their sum has room.
const MUSIC_BOOST: f32 = 1.4;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<Loops>()
        .add_systems(Update, (cues::give_cues, conduct).in_set(Step::Observe));
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Mixer>()
            .add_systems(Update, play.after(Step::Observe));
    }
}

/// How loud each loop should be, from 0 to 1, before the player's volume settings.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq)]
pub struct Loops {
    pub thrust: f32,
    pub calm: f32,
    pub pulse: f32,
    pub drive: f32,
}

impl Loops {
    fn gains(self, settings: &Settings) -> [f32; 4] {
        let (effects, music) = (settings.effects_gain(), settings.music_gain() * MUSIC_BOOST);
        [
            self.thrust * effects,
            self.calm * music,
            self.pulse * music,
            self.drive * music,
        ]
    }
}

fn conduct(
    (stage, game, rules): (Res<Stage>, Res<Game>, Res<Rules>),
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Virtual>>,
    crafts: Query<&Craft>,
    saucers: Query<&Saucer>,
    mut loops: ResMut<Loops>,
) {
    let is_held = time.is_paused() || stage.run().is_some_and(|run| run.flight != Flight::Flying);
    *loops = if matches!(*stage, Stage::Demo) || (is_held && !window.focused) {
        Loops::default()
    } else if is_held || stage.is_backdrop() || game.is_over() {
        Loops {
            calm: 0.7,
            ..default()
        }
    } else {
        let to_clear = if rules.level.quota > 0 {
            rules.level.quota
        } else {
            game.destroyed + game.meteors
        };
        let tension = match game.phase {
            Phase::Playing if saucers.iter().any(|saucer| saucer.is_boss) => 1.0,
            Phase::Playing => game.destroyed as f32 / to_clear.max(1) as f32,
            _ => 0.0,
        };
        let rising = |from: f32, to: f32| ((tension - from) / (to - from)).clamp(0.0, 1.0);
        Loops {
            thrust: crafts
                .iter()
                .any(|craft| craft.alive && craft.thrust_ticks > 0)
                .into(),
            calm: 1.0,
            pulse: rising(-0.15, 0.3),
            drive: rising(0.4, 0.7),
        }
    };
}

/// The one stream. It starts when the game is first shown, and is silent while it is not.
#[derive(Component)]
struct Speaker(Mixer);

#[derive(Default)]
struct Library(HashMap<&'static str, Samples>);

impl Library {
    fn samples(&mut self, name: &'static str) -> Samples {
        let decode = || {
            let bytes =
                embedded::asset(format!("sounds/{name}.wav")).expect("the sounds are built in");
            AudioSource {
                bytes: bytes.into(),
            }
            .decoder()
            .collect()
        };
        self.0.entry(name).or_insert_with(decode).clone()
    }
}

fn play(
    mut commands: Commands,
    (stage, loops): (Option<Res<Stage>>, Res<Loops>),
    settings: Res<Settings>,
    speaker: Option<Single<&Speaker>>,
    mut cues: MessageReader<Cue>,
    mut mixers: ResMut<Assets<Mixer>>,
    mut library: Local<Library>,
) {
    let Some(Speaker(mixer)) = speaker.as_deref() else {
        if stage.is_some() {
            let mixer = Mixer::default();
            for (name, fade) in LOOPS {
                mixer.add_loop(library.samples(name), fade);
            }
            commands.spawn((AudioPlayer(mixers.add(mixer.clone())), Speaker(mixer)));
        }
        return;
    };
    mixer.fade_loops(
        stage
            .map_or_else(Loops::default, |_| *loops)
            .gains(&settings),
    );
    for cue in cues.read() {
        mixer.play(
            library.samples(cue.sound),
            cue.volume * settings.effects_gain(),
            cue.pan,
            cue.pitch,
        );
    }
}
