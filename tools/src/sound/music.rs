//! One piece in three loops, which the game layers as the field empties. They start together,
//! and the calm one is exactly twice as long as the others.

use super::Wave;
use super::voices::{Voice, chime, glide, hiss, pluck, strings, tone};

/// A sixteenth note at 105 beats a minute, which is a whole number of samples.
const STEP: f32 = 1.0 / 7.0;
const BAR: f32 = 16.0 * STEP;

/// Two bars each of A minor, F, D minor and E minor: the bass note, then the chord.
const CHORDS: [(u8, [u8; 4]); 4] = [
    (45, [57, 60, 64, 71]),
    (41, [57, 60, 65, 67]),
    (38, [57, 62, 65, 69]),
    (40, [55, 59, 64, 69]),
];

/// The tune over each of eight chords, as steps from the chord's start and notes.
const TUNE: [&[(u8, u8)]; 8] = [
    &[(0, 76), (12, 72), (16, 71), (22, 72)],
    &[(0, 69), (20, 72), (26, 74)],
    &[(0, 77), (12, 76), (16, 74), (22, 69)],
    &[(0, 71), (24, 67)],
    &[(0, 76), (6, 81), (12, 79), (16, 76)],
    &[(0, 79), (6, 77), (12, 76), (16, 72)],
    &[(0, 74), (6, 76), (12, 77), (16, 81), (28, 79)],
    &[(0, 76), (16, 71)],
];

/// Each step of eight bars: its time, its place in the bar, and its bass note and chord.
fn steps() -> impl Iterator<Item = (f32, usize, u8, [u8; 4])> {
    (0..128).map(|step| {
        let (bass, chord) = CHORDS[step / 32];
        (step as f32 * STEP, step % 16, bass, chord)
    })
}

/// Slow chords and the tune.
pub fn calm() -> Wave {
    let mut wave = Wave::looped(16.0 * BAR);
    for (index, phrase) in TUNE.into_iter().enumerate() {
        let start = index as f32 * 2.0 * BAR;
        let (bass, chord) = CHORDS[index % CHORDS.len()];
        for note in chord.into_iter().chain([bass]) {
            wave.play(start, 2.4 * BAR, 0.1, strings(note).swelling(2.4 * BAR));
        }
        for &(step, note) in phrase {
            wave.play(start + f32::from(step) * STEP, 3.0, 0.55, chime(note, 0.55));
        }
    }
    wave.echo(3.0 * STEP, 0.35).reverb(0.25).normalise(0.42)
}

/// Bass and a kick drum.
pub fn pulse() -> Wave {
    let mut wave = Wave::looped(8.0 * BAR);
    for (time, beat, bass, _) in steps() {
        if [0, 3, 6, 8, 11, 14].contains(&beat) {
            let note = if beat == 14 { bass + 12 } else { bass };
            wave.play(time, 2.8 * STEP, 0.6, pluck(note, 8, 0.24));
        }
        if beat % 8 == 0 {
            wave.play(
                time,
                0.4,
                1.0,
                tone(glide(150.0, 48.0, 0.025), 0.0).fading(0.1),
            );
        }
        if beat % 4 == 2 {
            wave.play(
                time,
                0.12,
                0.09,
                hiss(|_| 5200.0, 1.5, beat as u32).fading(0.025),
            );
        }
    }
    wave.normalise(0.4)
}

/// Running arpeggios and drums.
pub fn drive() -> Wave {
    let mut wave = Wave::looped(8.0 * BAR);
    for (time, beat, _, chord) in steps() {
        let note = chord[[0, 2, 1, 3, 2, 0, 3, 2][beat % 8]] + if beat % 6 == 0 { 12 } else { 0 };
        wave.play(
            time,
            0.4,
            if beat % 3 == 0 { 0.5 } else { 0.3 },
            pluck(note, 6, 0.1),
        );
    }
    let mut wave = wave.echo(3.0 * STEP, 0.35);
    for (seed, (time, beat, ..)) in (0..).zip(steps()) {
        wave.play(
            time,
            0.06,
            [0.1, 0.05][beat % 2],
            hiss(|_| 6000.0, 1.5, seed).fading(0.012),
        );
        if beat % 8 == 4 {
            wave.play(time, 0.3, 0.5, hiss(|_| 1700.0, 0.8, seed).fading(0.055));
            wave.play(
                time,
                0.3,
                0.8,
                tone(glide(210.0, 55.0, 0.03), 0.0).fading(0.08),
            );
        }
    }
    wave.normalise(0.34)
}
