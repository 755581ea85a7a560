use bevy_kira_audio::prelude::Decibels;

/// A linear gain in kira's unit.
pub fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
