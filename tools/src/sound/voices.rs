//! The instruments. A voice is called once per sample, with the seconds since it began.

use std::f32::consts::{PI, TAU};

use super::wave::RATE;
use crate::rng::Rng;

pub trait Voice: FnMut(f32) -> f32 + Sized {
    /// Dies away to about a third every `seconds`.
    fn fading(mut self, seconds: f32) -> impl Voice {
        move |time| self(time) * (-time / seconds).exp()
    }

    /// Rises from silence and falls back to it over `seconds`. Two that overlap by half keep
    /// a steady power.
    fn swelling(mut self, seconds: f32) -> impl Voice {
        move |time| self(time) * (PI * (time / seconds).min(1.0)).sin()
    }
}

impl<Samples: FnMut(f32) -> f32> Voice for Samples {}

/// The frequency of a MIDI note: 69 is the A at 440 Hz.
pub fn hertz(note: u8) -> f32 {
    440.0 * ((f32::from(note) - 69.0) / 12.0).exp2()
}

/// A frequency that slides from `from` most of the way to `to` in `seconds`.
pub fn glide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 {
    move |time| to + (from - to) * (-time / seconds).exp()
}

/// A sine wave, roughened towards a reed's sound by `edge`.
pub fn tone(frequency: impl Fn(f32) -> f32, edge: f32) -> impl Voice {
    let mut phase = 0.0;
    move |time| {
        phase = (phase + TAU * frequency(time) / RATE) % TAU;
        (phase + edge * (2.0 * phase).sin()).sin()
    }
}

/// Noise in a band around a frequency; the higher `focus`, the more it whistles.
pub fn hiss(frequency: impl Fn(f32) -> f32, focus: f32, seed: u32) -> impl Voice {
    let mut rng = Rng::new(seed);
    let (mut band, mut low, mut smoothed) = (0.0, 0.0, 0.0);
    move |time| {
        let step = (PI * frequency(time) / RATE).tan();
        let high = (rng.between(-1.0, 1.0) - (1.0 / focus + step) * band - low)
            / (1.0 + step * (step + 1.0 / focus));
        let passed = step * high + band;
        band = passed + step * high;
        low += 2.0 * step * passed;
        smoothed += (passed - smoothed) * (3.0 * step).min(1.0);
        // A low band holds less of the noise's power, so it is raised to match.
        smoothed / (step * focus).sqrt()
    }
}

/// A struck bar: bright at first, then pure.
pub fn chime(note: u8, ring: f32) -> impl Voice {
    let turn = TAU * hertz(note);
    (move |time: f32| (turn * time + 0.7 * (-time * 14.0).exp() * (2.0 * turn * time).sin()).sin())
        .fading(ring)
}

/// A plucked string, whose overtones die first.
pub fn pluck(note: u8, overtones: u8, ring: f32) -> impl Voice {
    let turn = TAU * hertz(note);
    move |time: f32| {
        let overtone =
            |rank: f32| (turn * rank * time).sin() / rank * (-time * rank.sqrt() / ring).exp();
        (1..=overtones).map(f32::from).map(overtone).sum()
    }
}

/// Three soft voices, slightly out of tune with each other.
pub fn strings(note: u8) -> impl Voice {
    let turn = TAU * hertz(note);
    move |time: f32| {
        let voice = |(detune, lead): (f32, f32)| {
            let phase = turn * detune * time + lead;
            phase.sin()
                + 0.35 * (2.0 * phase).sin()
                + 0.16 * (3.0 * phase).sin()
                + 0.06 * (5.0 * phase).sin()
        };
        [(0.9965, 0.0), (1.0, 2.0), (1.004, 5.0)]
            .into_iter()
            .map(voice)
            .sum()
    }
}

/// A sawtooth through a filter whose `brightness`, in multiples of the note's frequency, may move.
pub fn reed(note: u8, detune: f32, brightness: impl Fn(f32) -> f32) -> impl Voice {
    let (mut phase, mut band, mut low) = (0.0_f32, 0.0, 0.0);
    move |time: f32| {
        let vibrato = 1.0 + 0.004 * (time * 3.0).min(1.0) * (TAU * 5.2 * time).sin();
        let step = hertz(note) * detune * vibrato / RATE;
        phase = (phase + step).fract();
        // Rounding off the jump keeps its overtones from folding back as whistles.
        let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
        let saw = 2.0 * phase - 1.0 + near(phase) - near(1.0 - phase);
        let cut = (TAU * step * brightness(time)).min(0.9);
        low += cut * band;
        band += cut * (saw - low - 0.8 * band);
        low
    }
}
