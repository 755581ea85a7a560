//! The level's background, and stars that slide over it at their own depths.

use bevy::prelude::*;
use rand::RngExt;

use super::art::{Effect, Sheet};
use super::stamps::{Easel, Stamp};
use crate::app::Settings;

const STARS: usize = 80;

pub(super) fn stamp(mut easel: Easel, settings: Res<Settings>) {
    // A pixel to spare, since the frame's edge may fall between two.
    let size = 2.0 * (easel.view.reach() + 1.0 / easel.view.scale);
    easel.put_in_frame(
        Vec2::ZERO,
        Stamp {
            size,
            ..Stamp::new(Sheet::Background, 0, 0.0)
        },
    );

    // Under a following camera the stars are what shows that the craft is moving, so they stay.
    let travel = if settings.reduced_motion && !easel.view.follows {
        Vec2::ZERO
    } else {
        easel.view.travel
    };
    let mut random = rules::random::seeded(1);
    for index in 0..STARS {
        let nearness = (index as f32 / STARS as f32).powi(2);
        let home = Vec2::new(random.random(), random.random()) * size;
        let offset = (home - travel * (0.08 + 0.5 * nearness)).rem_euclid(size) - size / 2.0;
        let tint = Color::srgba(0.75, 0.86, 1.0, 0.3 + 0.4 * nearness);
        easel.put_in_frame(
            offset,
            Stamp::haze(Effect::Glow, 5.0 + 4.0 * nearness, tint),
        );
    }
}
