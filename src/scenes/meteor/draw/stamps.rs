//! The list of what to draw in this frame, and the pool of sprites that draws it.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::art::{Art, Effect, Sheet};
use super::view::View;

/// The most meteors drawn at once, should a level crowd a million onto one screen.
pub(super) const MAX_METEOR_STAMPS: usize = 20_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Stamp {
    pub sheet: Sheet,
    pub cell: usize,
    /// In the field's pixels.
    pub size: Vec2,
    pub angle: f32,
    pub tint: Color,
    /// From 0 to 1 among those of its sheet; the highest is in front.
    pub depth: f32,
}

impl Stamp {
    pub fn new(sheet: Sheet, cell: usize, size: f32) -> Self {
        Self {
            sheet,
            cell,
            size: Vec2::splat(size),
            angle: 0.0,
            tint: Color::WHITE,
            depth: 0.0,
        }
    }

    pub fn effect(effect: Effect, size: f32, tint: Color) -> Self {
        Self {
            tint,
            ..Self::new(Sheet::Effects, effect as usize, size)
        }
    }

    /// An effect that lies behind the action.
    pub fn haze(effect: Effect, size: f32, tint: Color) -> Self {
        Self {
            sheet: Sheet::Haze,
            ..Self::effect(effect, size, tint)
        }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }
}

/// Each stamp, with its offset from the middle of the frame.
#[derive(Resource, Default)]
pub(super) struct Stamps(Vec<(Vec2, Stamp)>);

#[derive(SystemParam)]
pub(super) struct Easel<'w> {
    pub view: Res<'w, View>,
    stamps: ResMut<'w, Stamps>,
}

impl Easel<'_> {
    /// Draws at a place on the field: not at all if that is out of view, and on both sides if it
    /// lies on the seam.
    pub fn put(&mut self, place: Vec2, stamp: Stamp) {
        let (offset, field) = (self.view.offset(place), self.view.field.size);
        let reach = self.view.reach() + stamp.size.length() / 2.0;
        // A blast may be many times wider than a small field, and nine copies of it are plenty.
        let first_lap = ((-reach - offset) / field)
            .ceil()
            .as_ivec2()
            .max(IVec2::NEG_ONE);
        let last_lap = ((reach - offset) / field)
            .floor()
            .as_ivec2()
            .min(IVec2::ONE);
        for lap_y in first_lap.y..=last_lap.y {
            for lap_x in first_lap.x..=last_lap.x {
                let copy = offset + field * IVec2::new(lap_x, lap_y).as_vec2();
                self.put_in_frame(copy + self.view.shake, stamp);
            }
        }
    }

    /// Draws at an offset from the middle of the frame, wherever the camera is.
    pub fn put_in_frame(&mut self, offset: Vec2, stamp: Stamp) {
        self.stamps.0.push((offset, stamp));
    }
}

pub(super) fn show(
    mut commands: Commands,
    mut stamps: ResMut<Stamps>,
    view: Res<View>,
    art: Res<Art>,
    mut pool: Query<(&mut Sheet, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let mut pool = pool.iter_mut();
    for (offset, stamp) in stamps.0.drain(..) {
        let Some(atlas) = art.sheets.get(&stamp.sheet) else {
            continue;
        };
        let sprite = Sprite {
            image: atlas.image.clone(),
            texture_atlas: Some(TextureAtlas {
                layout: atlas.layout.clone(),
                // A sheet that stands in for a missing one may have fewer cells.
                index: stamp.cell % atlas.cells,
            }),
            custom_size: Some(stamp.size * view.scale),
            color: stamp.tint,
            image_mode: match stamp.sheet {
                Sheet::Background => SpriteImageMode::Scale(SpriteScalingMode::FillCenter),
                _ => SpriteImageMode::Auto,
            },
            ..default()
        };
        let depth = stamp.sheet as u8 as f32 + 0.9 * stamp.depth;
        let transform = Transform::from_translation(view.to_world(offset).extend(depth))
            .with_rotation(Quat::from_rotation_z(stamp.angle));
        match pool.next() {
            Some(mut pooled) => {
                (*pooled.0, *pooled.1, *pooled.2) = (stamp.sheet, sprite, transform);
                pooled.3.set_if_neq(Visibility::Inherited);
            }
            None => {
                commands.spawn((stamp.sheet, sprite, transform, NoFrustumCulling));
            }
        }
    }
    for (.., mut visibility) in pool {
        visibility.set_if_neq(Visibility::Hidden);
    }
}

pub(super) fn despawn_pool(mut commands: Commands, pool: Query<Entity, With<Sheet>>) {
    for sprite in &pool {
        commands.entity(sprite).despawn();
    }
}
