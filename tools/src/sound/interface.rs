//! The small sounds that every scene shares.

use super::Wave;
use super::voices::{Voice, chime, glide, hiss, pluck, tone};

pub fn click() -> Wave {
    Wave::once(0.07)
        .with(1.0, tone(glide(1150.0, 760.0, 0.01), 0.1).fading(0.012))
        .normalise(0.25)
}

/// A wooden tile that slides and comes to rest.
pub fn slide() -> Wave {
    let mut wave = Wave::once(0.17).with(
        0.14,
        hiss(glide(700.0, 1200.0, 0.05), 1.2, 1).swelling(0.07),
    );
    wave.play(
        0.05,
        0.12,
        1.0,
        tone(glide(330.0, 230.0, 0.01), 0.3).fading(0.02),
    );
    wave.play(0.05, 0.06, 0.3, tone(|_| 690.0, 0.0).fading(0.009));
    wave.normalise(0.32)
}

pub fn mark() -> Wave {
    Wave::once(0.08)
        .with(1.0, tone(glide(400.0, 640.0, 0.015), 0.1).fading(0.016))
        .normalise(0.24)
}

pub fn error() -> Wave {
    let mut wave = Wave::once(0.42);
    wave.play(0.0, 0.2, 1.0, pluck(58, 4, 0.06));
    wave.play(0.11, 0.3, 1.0, pluck(53, 4, 0.09));
    wave.normalise(0.32)
}

pub fn win() -> Wave {
    let mut wave = Wave::once(1.7);
    for (step, note) in [67, 72, 76, 79, 84].into_iter().enumerate() {
        wave.play(
            step as f32 * 0.085,
            1.3,
            1.0,
            chime(note, 0.16 + 0.05 * step as f32),
        );
    }
    wave.play(0.34, 1.3, 0.7, pluck(60, 3, 0.45));
    wave.reverb(0.3).normalise(0.45)
}
