//! One endless stereo stream that all of the game's sounds are mixed into.
//!
//! Bevy's one entity per sound cannot pan in 2D or keep loops in step, and with no audio device
//! those entities never end.

use std::f32::consts::FRAC_PI_4;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;

/// The rate of every file in `assets/sounds/`.
pub const RATE: SampleRate = SampleRate::new(22_050).unwrap();
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// A sound beyond this many replaces the one nearest to its end.
pub const MAX_VOICES: usize = 12;
/// Frames mixed each time the audio thread takes the lock: about 6 ms.
const BLOCK: usize = 128;

/// Mono samples at [`RATE`].
pub type Samples = Arc<[f32]>;

/// A handle to the mix, shared by the game and the audio thread.
#[derive(Asset, TypePath, Clone, Default)]
pub struct Mixer(Arc<Mutex<Mix>>);

#[derive(Default)]
struct Mix {
    voices: Vec<Voice>,
    loops: Vec<Loop>,
    /// Frames mixed so far. Every loop reads by it, so they never drift apart.
    clock: usize,
}

struct Voice {
    samples: Samples,
    position: f32,
    speed: f32,
    gains: Vec2,
}

struct Loop {
    samples: Samples,
    gain: f32,
    target: f32,
    /// The most that the gain changes in one frame.
    slope: f32,
}

impl Mixer {
    fn mix(&self) -> MutexGuard<'_, Mix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `pan` runs from -1, on the left, to 1. A `speed` above 1 raises the pitch.
    pub fn play(&self, samples: Samples, gain: f32, pan: f32, speed: f32) {
        let voices = &mut self.mix().voices;
        if voices.len() == MAX_VOICES {
            let progress = |voice: &Voice| voice.position / voice.samples.len() as f32;
            voices.sort_by(|a, b| progress(a).total_cmp(&progress(b)));
            voices.pop();
        }
        voices.push(Voice {
            samples,
            position: 0.0,
            speed,
            gains: gain * Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4),
        });
    }

    /// Adds a silent loop that takes `fade` seconds to reach full volume.
    pub fn add_loop(&self, samples: Samples, fade: f32) {
        self.mix().loops.push(Loop {
            samples,
            gain: 0.0,
            target: 0.0,
            slope: 1.0 / (fade * RATE.get() as f32),
        });
    }

    /// Fades the loops to these gains, in the order in which they were added.
    pub fn fade_loops(&self, gains: impl IntoIterator<Item = f32>) {
        for (looped, gain) in self.mix().loops.iter_mut().zip(gains) {
            looped.target = gain;
        }
    }
}

impl Mix {
    fn next_frame(&mut self) -> Vec2 {
        let mut frame = Vec2::ZERO;
        for looped in &mut self.loops {
            looped.gain += (looped.target - looped.gain).clamp(-looped.slope, looped.slope);
            frame += looped.gain * looped.samples[self.clock % looped.samples.len()];
        }
        self.clock += 1;
        self.voices.retain_mut(|voice| {
            let index = voice.position as usize;
            let Some(&[before, after]) = voice.samples.get(index..index + 2) else {
                return false;
            };
            frame += voice.gains * before.lerp(after, voice.position.fract());
            voice.position += voice.speed;
            true
        });
        // A loud moment is rounded off, where it would otherwise crackle.
        frame.map(f32::tanh)
    }
}

pub struct Stream {
    mixer: Mixer,
    block: std::array::IntoIter<f32, { 2 * BLOCK }>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            self.block = self.mixer.decoder().block;
        }
        self.block.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Mixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        let mut block = [0.0; 2 * BLOCK];
        let mut mix = self.mix();
        for frame in block.chunks_exact_mut(2) {
            mix.next_frame().write_to_slice(frame);
        }
        Stream {
            mixer: self.clone(),
            block: block.into_iter(),
        }
    }
}
