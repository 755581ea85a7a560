//! A sound being mixed.

use std::path::Path;

use super::voices::Voice;

/// Samples a second.
pub const RATE: f32 = 44_100.0;

pub struct Wave {
    pub(super) samples: Vec<f32>,
    /// In a loop, whatever runs past the end is heard at the start, so that there is no seam.
    looped: bool,
}

fn count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

impl Wave {
    pub fn once(seconds: f32) -> Self {
        Self {
            samples: vec![0.0; count(seconds)],
            looped: false,
        }
    }

    pub fn looped(seconds: f32) -> Self {
        Self {
            looped: true,
            ..Self::once(seconds)
        }
    }

    fn add(&mut self, index: usize, sample: f32) {
        let length = self.samples.len();
        if self.looped || index < length {
            self.samples[if index < length {
                index
            } else {
                index % length
            }] += sample;
        }
    }

    /// Mixes in `seconds` of a voice from `start`, with its ends rounded so that they cannot click.
    pub fn play(&mut self, start: f32, seconds: f32, gain: f32, mut voice: impl Voice) {
        for index in 0..count(seconds) {
            let time = index as f32 / RATE;
            let ends = (time / 0.003).min((seconds - time) / 0.02).min(1.0);
            self.add(count(start) + index, gain * ends * voice(time));
        }
    }

    pub fn mix(&mut self, start: f32, gain: f32, other: &Self) {
        let start = count(start);
        for (index, sample) in other.samples.iter().enumerate() {
            self.add(start + index, gain * sample);
        }
    }

    /// Mixes in a voice from the start to the end.
    pub fn with(mut self, gain: f32, voice: impl Voice) -> Self {
        self.play(0.0, self.samples.len() as f32 / RATE, gain, voice);
        self
    }

    /// Adds repeats, each `feedback` times as loud as the last.
    pub fn echo(mut self, delay: f32, feedback: f32) -> Self {
        let dry = self.samples.clone();
        for repeat in 1..=6 {
            let (offset, gain) = (count(delay) * repeat, feedback.powi(repeat as i32));
            for (index, sample) in dry.iter().enumerate() {
                self.add(index + offset, sample * gain);
            }
        }
        self
    }

    /// Echoes at unrelated delays, which blur into the sound of a room.
    pub fn reverb(self, amount: f32) -> Self {
        [0.0297, 0.0411, 0.0673]
            .into_iter()
            .fold(self, |wave, delay| wave.echo(delay, amount))
    }

    /// Scales the sound so that its loudest sample is `peak`, and fades out one that ends.
    pub fn normalise(mut self, peak: f32) -> Self {
        let loudest = self
            .samples
            .iter()
            .fold(0.0_f32, |most, sample| most.max(sample.abs()));
        let length = self.samples.len() as f32;
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let left = (1.0 - (index + 1) as f32 / length) * 5.0;
            *sample *= peak / loudest * if self.looped { 1.0 } else { left.min(1.0) };
        }
        self
    }

    pub fn save(&self, path: &Path) -> hound::Result<()> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = hound::WavWriter::create(path, format)?;
        for sample in &self.samples {
            file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        file.finalize()
    }
}
