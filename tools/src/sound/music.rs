//! Arranges a theme into a loop of at least two minutes.

use std::collections::HashMap;

use super::stereo::Stereo;
use super::voices::{Voice, chime, glide, hiss, pluck, reed, strings, tone};
use super::wave::Wave;

const LEAST_SECONDS: f32 = 120.0;
const BARS_PER_SECTION: usize = 8;

/// Notes are written a character to a step: a degree of the scale, from `1` and on in hexadecimal,
/// `-` to hold it, or `.` for a rest. Spaces count for nothing.
pub struct Theme {
    pub tempo: f32,
    /// The MIDI note of the bass's first degree.
    pub key: u8,
    pub scale: [u8; 7],
    pub lead: Lead,
    pub strains: [Strain; 2],
    /// These are one bar of sixteenths, counted from the chord's root.
    pub bass: &'static str,
    pub arpeggio: &'static str,
    /// Kick, snare and hi-hat.
    pub drums: [&'static str; 3],
    /// Its root mean square.
    pub level: f32,
}

/// The root of each bar's chord, and the tune in eighths.
pub struct Strain(pub &'static str, pub &'static str);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lead {
    Chime,
    Pluck,
    Horn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Instrument {
    Lead(Lead),
    Pad,
    Bass,
    Arpeggio,
    Drum(usize),
}

/// Each section's strain, and who plays beside the pad: tune, descant, arpeggio, bass, kick, snare
/// and hi-hat. A quick theme needs more of them. Any of the last few leads back to the first.
const FORM: [(usize, &str); 10] = [
    (0, "abh"),
    (0, "tabkh"),
    (1, "tbksh"),
    (0, "tdabksh"),
    (1, "da"),
    (1, "tdabksh"),
    (0, "abksh"),
    (0, "tdbkh"),
    (1, "tabksh"),
    (0, "dabks"),
];

/// Each note's first step, its length in steps, and its degree from 0.
fn notes(line: &str) -> Vec<(usize, usize, i32)> {
    let steps = Vec::from_iter(line.chars().filter(|&it| it != ' '));
    let note = |(start, mark): (usize, &char)| {
        let held = steps[start + 1..]
            .iter()
            .take_while(|&&it| it == '-')
            .count();
        Some((start, 1 + held, mark.to_digit(16)? as i32 - 1))
    };
    steps.iter().enumerate().filter_map(note).collect()
}

fn sound(instrument: Instrument, note: u8, seconds: f32) -> Wave {
    let once = Wave::once;
    match instrument {
        Instrument::Lead(Lead::Chime) => once(2.5).with(0.9, chime(note, 0.5)),
        Instrument::Lead(Lead::Pluck) => once(1.4).with(0.9, pluck(note, 7, 0.35)),
        Instrument::Lead(Lead::Horn) => {
            let horn = |detune| reed(note, detune, glide(7.0, 3.0, 0.2)).fading(1.6);
            once(seconds)
                .with(0.36, horn(0.997))
                .with(0.36, horn(1.003))
        }
        Instrument::Pad => once(1.5 * seconds).with(0.085, strings(note).swelling(1.5 * seconds)),
        Instrument::Bass => {
            once(seconds).with(0.75, reed(note, 1.0, glide(12.0, 2.5, 0.06)).fading(0.7))
        }
        Instrument::Arpeggio => once(0.5).with(0.3, pluck(note, 6, 0.11)),
        Instrument::Drum(0) => {
            once(0.35).with(1.25, tone(glide(160.0, 48.0, 0.025), 0.0).fading(0.09))
        }
        Instrument::Drum(1) => once(0.3)
            .with(0.5, hiss(|_| 2400.0, 0.7, 1).fading(0.06))
            .with(0.5, tone(glide(260.0, 170.0, 0.02), 0.0).fading(0.05)),
        Instrument::Drum(_) => once(0.1).with(0.22, hiss(|_| 8500.0, 1.2, 2).fading(0.018)),
    }
}

pub fn arrange(theme: &Theme) -> Stereo {
    let step = 15.0 / theme.tempo;
    let section = (16 * BARS_PER_SECTION) as f32 * step;
    let sections = (LEAST_SECONDS / section).ceil();
    // Drums and bass stay dry, and the rest is given a room.
    let [mut dry, mut wet] = [(); 2].map(|()| Stereo::looped(sections * section));
    let mut sounds = HashMap::new();
    let mut play = |instrument, (start, length, degree): (usize, usize, i32), gain, pan| {
        let note = i32::from(theme.key + theme.scale[degree.rem_euclid(7) as usize]);
        let note = (note + 12 * degree.div_euclid(7)) as u8;
        let made = || sound(instrument, note, length as f32 * step);
        let is_dry = matches!(instrument, Instrument::Bass | Instrument::Drum(_));
        let sound = sounds
            .entry((instrument, note, length))
            .or_insert_with(made);
        (if is_dry { &mut dry } else { &mut wet }).mix(start as f32 * step, gain, pan, sound);
    };
    for (index, &(strain, players)) in FORM[..sections as usize].iter().enumerate() {
        let (Strain(chords, tune), first) = (&theme.strains[strain], index * 16 * BARS_PER_SECTION);
        let part = |player, line| notes(if players.contains(player) { line } else { "" });
        for (player, lead, above, gain, pan) in [
            ('t', theme.lead, 14, 1.0, -0.1),
            ('d', Lead::Chime, 21, 0.4, 0.4),
        ] {
            for (start, length, degree) in part(player, tune) {
                play(
                    Instrument::Lead(lead),
                    (first + 2 * start, 2 * length, degree + above),
                    gain,
                    pan,
                );
            }
        }
        for (bar, _, root) in notes(chords) {
            let (first, low) = (first + 16 * bar, if root > 4 { root - 7 } else { root });
            for (degree, pan) in [(0, -0.7), (2, 0.7), (4, -0.3), (7, 0.3)] {
                play(Instrument::Pad, (first, 16, low + degree + 7), 1.0, pan);
            }
            for (start, length, degree) in part('b', theme.bass) {
                play(
                    Instrument::Bass,
                    (first + start, length, low + degree),
                    1.0,
                    0.0,
                );
            }
            for (start, _, degree) in part('a', theme.arpeggio) {
                let (gain, pan) = ([1.0, 0.6, 0.8, 0.6][start % 4], [-0.6, 0.0, 0.6][start % 3]);
                play(
                    Instrument::Arpeggio,
                    (first + start, 1, low + degree + 14),
                    gain,
                    pan,
                );
            }
            for (drum, player) in "ksh"
                .chars()
                .enumerate()
                .filter(|it| players.contains(it.1))
            {
                let is_fill = player == 's' && bar + 1 == BARS_PER_SECTION;
                let beats = if is_fill {
                    "....x...x.x.xxxx"
                } else {
                    theme.drums[drum]
                };
                for (start, _) in beats.match_indices('x') {
                    let (gain, pan) = ([1.0, 0.7][start % 2], [0.0, -0.1, 0.35][drum]);
                    play(Instrument::Drum(drum), (first + start, 1, 0), gain, pan);
                }
            }
        }
    }
    for ((dry, wet), steps) in dry.0.iter_mut().zip(wet.0).zip([3.0, 4.0]) {
        dry.mix(0.0, 1.0, &wet.echo(steps * step, 0.3).reverb(0.18));
    }
    dry.master(theme.level)
}
