//! A loop in two channels.

use std::f32::consts::FRAC_PI_4;
use std::fs::File;
use std::num::NonZero;
use std::path::Path;

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder, VorbisError};

use super::wave::{RATE, Wave};

/// Leaves room for the effects, and for what encoding adds.
const CEILING: f32 = 0.6;
const QUALITY: f32 = 0.2;

pub struct Stereo(pub [Wave; 2]);

impl Stereo {
    pub fn looped(seconds: f32) -> Self {
        Self([(); 2].map(|()| Wave::looped(seconds)))
    }

    /// `pan` runs from -1, the left, to 1.
    pub fn mix(&mut self, start: f32, gain: f32, pan: f32, sound: &Wave) {
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        self.0[0].mix(start, gain * left, sound);
        self.0[1].mix(start, gain * right, sound);
    }

    /// Brings it to a mean level, and rounds off the peaks that would then pass the ceiling.
    pub fn master(mut self, level: f32) -> Self {
        let samples = || self.0.iter().flat_map(|wave| &wave.samples);
        let power = samples().map(|&it| f64::from(it * it)).sum::<f64>() / samples().count() as f64;
        let gain = level / power.sqrt() as f32;
        for sample in self.0.iter_mut().flat_map(|wave| &mut wave.samples) {
            *sample = CEILING * (*sample * gain / CEILING).tanh();
        }
        self
    }

    pub fn save(&self, path: &Path) -> Result<(), VorbisError> {
        let rate = const { NonZero::new(RATE as u32).unwrap() };
        let channels = const { NonZero::new(2).unwrap() };
        let mut encoder =
            VorbisEncoderBuilder::new_with_serial(rate, channels, File::create(path)?, 1)
                .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                    target_quality: QUALITY,
                })
                .build()?;
        let [left, right] = self.0.each_ref().map(|wave| wave.samples.chunks(4096));
        for (left, right) in left.zip(right) {
            encoder.encode_audio_block([left, right])?;
        }
        encoder.finish().map(drop)
    }
}
