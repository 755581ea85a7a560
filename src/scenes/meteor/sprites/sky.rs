//! The sprites that fill the frame: the level's background, the stars, and the shade under a card.

use bevy::prelude::*;
use rand::RngExt;

use super::placement::{FixedToFrame, Placement, SpriteSpawner, SpriteSpec};
use super::sheets::{Effect, Layer, Sheet};
use super::viewport::Viewport;
use crate::app::Settings;
use crate::scenes::meteor::state::Play;

const STARS: usize = 80;

#[derive(Component, Default)]
#[require(FixedToFrame)]
pub struct FillsFrame;

#[derive(Component)]
#[require(FillsFrame)]
pub struct Background;

#[derive(Component)]
#[require(FixedToFrame)]
pub struct Star {
    /// Where it starts, as fractions of the frame.
    start: Vec2,
    /// How far it slides for each pixel that the viewport travels.
    parallax: f32,
}

pub fn spawn_background(mut spawner: SpriteSpawner) {
    spawner
        .spawn(
            SpriteSpec::new(Layer::Background, Sheet::BACKGROUND, 0, 0.0),
            Background,
        )
        .entry::<Sprite>()
        .and_modify(|mut sprite| {
            sprite.image_mode = SpriteImageMode::Scale(SpriteScalingMode::FillCenter);
        });
}

pub fn spawn_stars(mut spawner: SpriteSpawner) {
    let mut random = rules::random::seeded(1);
    for index in 0..STARS {
        let nearness = (index as f32 / STARS as f32).powi(2);
        let colour = Color::srgba(0.75, 0.86, 1.0, 0.3 + 0.4 * nearness);
        let star = Star {
            start: Vec2::new(random.random(), random.random()),
            parallax: 0.08 + 0.5 * nearness,
        };
        spawner.spawn(
            SpriteSpec::back_effect(Effect::Glow, 5.0 + 4.0 * nearness, colour),
            star,
        );
    }
}

/// Dims the field for as long as the pause card or the results are up.
pub fn spawn_shade(mut commands: Commands, play: Res<State<Play>>) {
    let darkness = if **play == Play::Choosing { 0.85 } else { 0.35 };
    commands.spawn((
        Sprite::from_color(Color::BLACK.with_alpha(darkness), Vec2::ZERO),
        Layer::Shade,
        Placement::default(),
        FillsFrame,
        DespawnOnExit(**play),
    ));
}

/// With a pixel to spare, since the frame's edge may fall between two.
fn frame_size(viewport: &Viewport) -> Vec2 {
    2.0 * (viewport.reach() + 1.0 / viewport.scale)
}

pub fn fill_frame(viewport: Res<Viewport>, mut sprites: Query<&mut Placement, With<FillsFrame>>) {
    for mut placement in &mut sprites {
        placement.size = frame_size(&viewport);
    }
}

pub fn slide_stars(
    (viewport, settings): (Res<Viewport>, Res<Settings>),
    mut stars: Query<(&Star, &mut Placement)>,
) {
    // Under a following camera the stars are what shows that the craft is moving, so they go on.
    let is_still = settings.reduced_motion && !viewport.follows;
    let travel = if is_still {
        Vec2::ZERO
    } else {
        viewport.travel
    };
    let size = frame_size(&viewport);
    for (star, mut placement) in &mut stars {
        placement.position =
            (star.start * size - travel * star.parallax).rem_euclid(size) - size / 2.0;
    }
}
