//! Sound effects, as mono WAV files, and music, as stereo Ogg.

mod effects;
mod interface;
mod music;
mod stereo;
mod themes;
mod voices;
mod wave;

pub use stereo::Stereo;
pub use wave::Wave;

use crate::Generator;

pub const GENERATORS: &[Generator<Wave>] = &[
    ("sounds/click.wav", interface::click),
    ("sounds/slide.wav", interface::slide),
    ("sounds/mark.wav", interface::mark),
    ("sounds/error.wav", interface::error),
    ("sounds/win.wav", interface::win),
    ("sounds/fire.wav", effects::fire),
    ("sounds/thrust.wav", effects::thrust),
    ("sounds/meteor-hit.wav", effects::meteor_hit),
    ("sounds/craft-hit.wav", effects::craft_hit),
    ("sounds/warning.wav", effects::warning),
    ("sounds/blast.wav", effects::blast),
    ("sounds/clang.wav", effects::clang),
    ("sounds/enemy-fire.wav", effects::enemy_fire),
    ("sounds/saucer.wav", effects::saucer),
    ("sounds/power-up.wav", effects::power_up),
    ("sounds/hyperspace.wav", effects::hyperspace),
    ("sounds/level.wav", effects::level),
    ("sounds/game-over.wav", effects::game_over),
];

pub const MUSIC: &[Generator<Stereo>] = &[
    ("music/harbour.ogg", || music::arrange(&themes::HARBOUR)),
    ("music/shoals.ogg", || music::arrange(&themes::SHOALS)),
    ("music/reef.ogg", || music::arrange(&themes::REEF)),
    ("music/forge.ogg", || music::arrange(&themes::FORGE)),
    ("music/veil.ogg", || music::arrange(&themes::VEIL)),
    ("music/core.ogg", || music::arrange(&themes::CORE)),
];
