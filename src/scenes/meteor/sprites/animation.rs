//! Components that animate a sprite. They go by the game's ticks, so a replay looks the same after
//! a scrub.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::prelude::*;

use super::placement::Placement;
use super::viewport::Viewport;
use crate::app::Settings;

/// In radians.
#[derive(Component)]
pub struct Spin {
    pub start: f32,
    pub per_tick: f32,
}

impl Spin {
    pub fn at_rate(per_tick: f32) -> Self {
        Self {
            start: 0.0,
            per_tick,
        }
    }
}

pub fn spin(viewport: Res<Viewport>, mut sprites: Query<(&Spin, &mut Placement)>) {
    for (spin, mut placement) in &mut sprites {
        placement.angle = spin.start + spin.per_tick * viewport.ticks;
    }
}

/// Swings a sprite's opacity from end to end of a range and back, once in `period` ticks.
#[derive(Component)]
pub struct Pulse {
    pub opacity: Range<f32>,
    pub period: f32,
}

impl Pulse {
    pub fn steady(opacity: f32) -> Self {
        Self {
            opacity: opacity..opacity,
            period: 1.0,
        }
    }
}

/// From 0 to 1 and back in `period` ticks. Reduced motion holds it still.
pub fn wave(viewport: &Viewport, settings: &Settings, period: f32) -> f32 {
    if settings.reduced_motion {
        0.7
    } else {
        0.5 + 0.5 * ops::sin(viewport.ticks * TAU / period)
    }
}

pub fn pulse(
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    mut sprites: Query<(&Pulse, &mut Sprite)>,
) {
    for (Pulse { opacity, period }, mut sprite) in &mut sprites {
        let part = wave(&viewport, &settings, *period);
        sprite
            .color
            .set_alpha(opacity.start.lerp(opacity.end, part));
    }
}

/// Cycles through the cells of a sprite's atlas, and rests on the first.
#[derive(Component)]
pub struct FrameAnimation {
    pub frames: u32,
    pub ticks_per_frame: u32,
    /// For how long it has been playing; 0 at rest.
    pub ticks: u32,
}

pub fn flip_frames(mut sprites: Query<(&FrameAnimation, &mut Sprite)>) {
    for (animation, mut sprite) in &mut sprites {
        let frame = animation.ticks.div_ceil(animation.ticks_per_frame) % animation.frames;
        if let Some(atlas) = &mut sprite.texture_atlas {
            atlas.index = frame as usize;
        }
    }
}
