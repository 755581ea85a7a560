//! The menu's backdrop: a nebula, and rocks that drift across it.

use std::f32::consts::TAU;
use std::time::Duration;

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rand::RngExt;

use crate::app::{Attract, Scene, SceneSet, Settings};
use crate::ui::{UiContext, wake_after};

const SKY_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// Rocks wrap around a field that is a little larger than the sky, so that none pops into view.
const FIELD_SIZE: Vec2 = Vec2::new(1480.0, 920.0);
const ROCKS: usize = 18;
const FRAME_TIME: Duration = Duration::from_millis(33);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Attract::Menu), spawn).add_systems(
        Update,
        (cover_window, smooth_if_stretched, drift)
            .chain()
            .in_set(SceneSet::Update(Scene::MENU))
            .run_if(in_state(Attract::Menu)),
    );
}

#[derive(Component)]
struct Sky;

#[derive(Component)]
struct Drift {
    velocity: Vec2,
    spin: f32,
}

/// Handles that outlive the menu, so that coming back to it loads nothing.
struct BackdropAssets {
    sky: Handle<Image>,
    rocks: Handle<Image>,
    rock_cells: Handle<TextureAtlasLayout>,
}

impl FromWorld for BackdropAssets {
    fn from_world(world: &mut World) -> Self {
        let assets = world.resource::<AssetServer>();
        Self {
            sky: assets.load("backgrounds/nebula-blue.png"),
            rocks: assets.load("sprites/meteors.png"),
            rock_cells: assets.add(TextureAtlasLayout::from_grid(
                UVec2::splat(125),
                4,
                4,
                None,
                None,
            )),
        }
    }
}

fn spawn(mut commands: Commands, assets: Local<BackdropAssets>) {
    let mut random = rules::random::seeded(5);
    let sky = Sprite {
        image: assets.sky.clone(),
        custom_size: Some(SKY_SIZE),
        ..default()
    };
    commands
        .spawn((Sky, sky, DespawnOnExit(Attract::Menu)))
        .with_children(|sky| {
            for index in 0..ROCKS {
                // Nearer rocks are larger, brighter and faster.
                let nearness = (index as f32 / ROCKS as f32).powi(2);
                let shade = 0.3 + 0.4 * nearness;
                let place = (Vec2::new(random.random(), random.random()) - 0.5) * FIELD_SIZE;
                sky.spawn((
                    Sprite {
                        image: assets.rocks.clone(),
                        texture_atlas: Some(TextureAtlas {
                            layout: assets.rock_cells.clone(),
                            index: index % 16,
                        }),
                        custom_size: Some(Vec2::splat(16.0 + 96.0 * nearness)),
                        color: Color::srgb(shade * 0.85, shade * 0.95, shade * 1.2),
                        ..default()
                    },
                    Transform::from_translation(place.extend(1.0 + nearness)),
                    Drift {
                        velocity: Vec2::from_angle(TAU * random.random_range(0.5..0.58))
                            * (5.0 + 22.0 * nearness),
                        spin: random.random_range(-0.25..0.25),
                    },
                ));
            }
        });
}

fn cover_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut sky: Single<&mut Transform, With<Sky>>,
) {
    sky.scale = Vec2::splat((window.size() / SKY_SIZE).max_element()).extend(1.0);
}

/// Smoothing reads four pixels for each one drawn, and changes nothing at the picture's own size.
fn smooth_if_stretched(
    window: Single<&Window, With<PrimaryWindow>>,
    sky: Single<&Sprite, With<Sky>>,
    mut images: ResMut<Assets<Image>>,
) {
    let wanted = if window.physical_size().as_vec2() == SKY_SIZE {
        ImageSampler::nearest()
    } else {
        ImageSampler::Default
    };
    // Merely borrowing a picture to change it sends it to the graphics card again.
    if images
        .get(&sky.image)
        .is_some_and(|image| image.sampler != wanted)
        && let Some(mut image) = images.get_mut(&sky.image)
    {
        image.sampler = wanted;
    }
}

fn drift(
    time: Res<Time>,
    settings: Res<Settings>,
    ctx: Res<UiContext>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: MessageReader<AssetEvent<Image>>,
    mut rocks: Query<(&mut Transform, &Drift)>,
) {
    if images.read().count() > 0 || time.elapsed_secs() < 1.0 {
        // A still menu must draw once more when its pictures arrive.
        ctx.request_repaint();
    }
    if settings.reduced_motion || !window.focused {
        return;
    }
    wake_after(&ctx, FRAME_TIME);
    for (mut transform, drift) in &mut rocks {
        let moved = transform.translation.xy() + drift.velocity * time.delta_secs();
        let wrapped = (moved + FIELD_SIZE / 2.0).rem_euclid(FIELD_SIZE) - FIELD_SIZE / 2.0;
        transform.translation = wrapped.extend(transform.translation.z);
        transform.rotate_z(drift.spin * time.delta_secs());
    }
}
