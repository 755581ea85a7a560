//! Sound effects and music, as mono WAV files.

mod effects;
mod interface;
mod music;
mod voices;
mod wave;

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
    ("sounds/music-calm.wav", music::calm),
    ("sounds/music-pulse.wav", music::pulse),
    ("sounds/music-drive.wav", music::drive),
];
