//! Meteor Blaster's effects. Those with a pitch are in A minor, as the music is.

use std::f32::consts::TAU;

use super::Wave;
use super::voices::{Voice, chime, glide, hertz, hiss, pluck, strings, tone};
use crate::rng::Rng;

pub fn fire() -> Wave {
    Wave::once(0.2)
        .with(1.0, tone(glide(1250.0, 220.0, 0.04), 0.35).fading(0.04))
        .with(0.4, tone(glide(260.0, 110.0, 0.03), 0.0).fading(0.035))
        .with(0.15, hiss(glide(2600.0, 900.0, 0.03), 1.5, 1).fading(0.02))
        .normalise(0.3)
}

pub fn thrust() -> Wave {
    let mut wave = Wave::looped(1.6);
    for (seed, start) in [(0, 0.0), (1, 0.8)] {
        wave.play(start, 1.6, 1.0, hiss(|_| 105.0, 1.4, seed).swelling(1.6));
        wave.play(
            start,
            1.6,
            0.45,
            hiss(|_| 420.0, 0.8, seed + 2).swelling(1.6),
        );
    }
    wave.normalise(0.3)
}

/// A thump and a rush of air, then falling gravel.
fn explosion(seconds: f32, pitch: f32, seed: u32) -> Wave {
    let mut wave = Wave::once(seconds)
        .with(
            1.0,
            tone(glide(pitch * 2.6, pitch, 0.03), 0.25).fading(seconds * 0.16),
        )
        .with(
            0.9,
            hiss(glide(1500.0, pitch * 2.5, seconds * 0.13), 0.8, seed).fading(seconds * 0.2),
        );
    let mut rng = Rng::new(seed);
    for pebble in 0..14 {
        let (late, frequency) = (rng.unit(), rng.between(600.0, 2000.0));
        wave.play(
            0.02 + late * seconds * 0.5,
            0.06,
            0.3 * (1.0 - late),
            hiss(|_| frequency, 3.0, pebble).fading(0.012),
        );
    }
    wave
}

pub fn meteor_hit() -> Wave {
    explosion(0.55, 72.0, 3).reverb(0.15).normalise(0.48)
}

pub fn blast() -> Wave {
    explosion(1.6, 44.0, 4).reverb(0.3).normalise(0.65)
}

/// An impact, and the shield ringing from it.
pub fn craft_hit() -> Wave {
    let shudder =
        |time: f32| 165.0 + 170.0 * (-time * 7.0).exp() + 24.0 * (TAU * 27.0 * time).sin();
    explosion(0.75, 52.0, 5)
        .with(0.75, tone(shudder, 0.9).fading(0.17))
        .reverb(0.2)
        .normalise(0.6)
}

pub fn warning() -> Wave {
    let mut wave = Wave::once(1.1);
    for (step, note) in [81, 76, 81, 76].into_iter().enumerate() {
        wave.play(
            step as f32 * 0.2,
            0.19,
            1.0,
            tone(|_| hertz(note), 0.35).swelling(0.19),
        );
    }
    wave.reverb(0.2).normalise(0.36)
}

/// A torpedo glancing off armour.
pub fn clang() -> Wave {
    let partials = [
        (440.0, 0.07),
        (1047.0, 0.05),
        (1630.0, 0.035),
        (2390.0, 0.02),
    ];
    let knock = Wave::once(0.35).with(0.6, hiss(|_| 1400.0, 1.0, 6).fading(0.012));
    partials
        .into_iter()
        .fold(knock, |wave, (frequency, ring)| {
            wave.with(ring * 10.0, tone(move |_| frequency, 0.0).fading(ring))
        })
        .normalise(0.33)
}

pub fn enemy_fire() -> Wave {
    let warble =
        |time: f32| 190.0 + 430.0 * (-time * 14.0).exp() + 40.0 * (TAU * 45.0 * time).sin();
    Wave::once(0.28)
        .with(1.0, tone(warble, 0.8).fading(0.07))
        .normalise(0.24)
}

pub fn saucer() -> Wave {
    let wobble = |time: f32| hertz(69) + 45.0 * (TAU * 6.5 * time).sin() + 90.0 * time;
    Wave::once(1.1)
        .with(1.0, tone(wobble, 0.3).swelling(0.85))
        .reverb(0.3)
        .normalise(0.22)
}

fn arpeggio(notes: &[u8], gap: f32, seconds: f32) -> Wave {
    let mut wave = Wave::once(seconds);
    for (step, &note) in notes.iter().enumerate() {
        wave.play(step as f32 * gap, seconds, 1.0, chime(note, seconds * 0.15));
    }
    wave
}

pub fn power_up() -> Wave {
    arpeggio(&[69, 76, 81, 88], 0.055, 0.7)
        .reverb(0.25)
        .normalise(0.38)
}

pub fn hyperspace() -> Wave {
    Wave::once(0.7)
        .with(
            0.6,
            tone(|time| 140.0 * (time * 6.0).min(2.6).exp(), 0.4).swelling(0.4),
        )
        .with(0.7, hiss(glide(250.0, 2400.0, 0.3), 3.0, 7).swelling(0.45))
        .echo(0.09, 0.35)
        .normalise(0.34)
}

pub fn level() -> Wave {
    arpeggio(&[64, 69, 72, 76, 81], 0.09, 1.5)
        .with(0.2, strings(57).swelling(1.2))
        .reverb(0.3)
        .normalise(0.4)
}

pub fn game_over() -> Wave {
    let mut wave = arpeggio(&[76, 72, 69, 64], 0.28, 2.8);
    wave.play(0.84, 1.9, 1.0, pluck(45, 5, 0.8));
    wave.play(0.6, 2.1, 0.2, strings(57).swelling(2.1));
    wave.reverb(0.3).normalise(0.42)
}
