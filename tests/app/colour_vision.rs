//! Colours as colour-blind players see them.

use bevy::color::color_difference::EuclideanDistance;
use bevy::color::{ColorToComponents, LinearRgba, Oklaba};
use bevy::math::Vec3;
use egui::{Color32, Rgba};

/// In Oklab, where black is 1 from white and about 0.02 is just noticeable.
pub const LEAST_DISTANCE: f32 = 0.08;

/// Full colour vision, then protanopia, deuteranopia and tritanopia, as matrices for linear RGB.
/// From Machado, Oliveira and Fernandes (2009), doi:10.1109/TVCG.2009.113, at severity 1.
const VISIONS: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
];

/// How far apart two colours are to whoever tells them apart worst.
pub fn distance(a: Color32, b: Color32) -> f32 {
    let distances = VISIONS.map(|vision| seen(a, vision).distance(&seen(b, vision)));
    distances.into_iter().fold(f32::INFINITY, f32::min)
}

/// Fails unless every player can tell each of these colours from all the others.
#[track_caller]
pub fn assert_distinct(colours: &[Color32]) {
    for (index, &a) in colours.iter().enumerate() {
        for &b in &colours[..index] {
            let apart = distance(a, b);
            assert!(
                apart >= LEAST_DISTANCE,
                "{a:?} and {b:?} are only {apart:.3} apart"
            );
        }
    }
}

fn seen(colour: Color32, vision: [[f32; 3]; 3]) -> Oklaba {
    let linear = Vec3::from_slice(&Rgba::from(colour).to_array());
    let channels = vision.map(|row| Vec3::from(row).dot(linear).clamp(0.0, 1.0));
    LinearRgba::from_f32_array_no_alpha(channels).into()
}
