//! Spawns sprites, and puts each where the viewport shows its place on the field.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::sheets::{Effect, Layer, Sheet, SpriteSheets};
use super::viewport::Viewport;
use crate::scenes::meteor::state::Screen;

/// Where a sprite is, in the field's pixels.
#[derive(Component, Debug, Clone, Copy, Default)]
#[require(NoFrustumCulling)]
pub struct Placement {
    pub position: Vec2,
    pub size: Vec2,
    pub angle: f32,
    /// From 0 to 1 among those of its layer; the highest is in front.
    pub depth: f32,
    /// Whether it shows across the field's edges. `None` is as the level has it.
    pub wraps: Option<bool>,
}

/// Its position is measured from the middle of the frame, wherever on the field that is.
#[derive(Component, Default)]
pub struct FixedToFrame;

/// How a sprite looks when it is spawned.
#[derive(Debug, Clone, Copy)]
pub struct SpriteSpec {
    pub layer: Layer,
    pub sheet: Sheet,
    pub cell: usize,
    pub colour: Color,
    pub placement: Placement,
}

impl SpriteSpec {
    pub fn new(layer: Layer, sheet: Sheet, cell: usize, size: f32) -> Self {
        let placement = Placement {
            size: Vec2::splat(size),
            ..default()
        };
        Self {
            layer,
            sheet,
            cell,
            colour: Color::WHITE,
            placement,
        }
    }

    pub fn effect(effect: Effect, size: f32, colour: Color) -> Self {
        Self {
            colour,
            ..Self::new(Layer::Effects, Sheet::EFFECTS, effect as usize, size)
        }
    }

    pub fn back_effect(effect: Effect, size: f32, colour: Color) -> Self {
        Self {
            colour,
            ..Self::new(Layer::BackEffects, Sheet::EFFECTS, effect as usize, size)
        }
    }

    pub fn at(mut self, position: Vec2) -> Self {
        self.placement.position = position;
        self
    }

    pub fn turned(mut self, angle: f32) -> Self {
        self.placement.angle = angle;
        self
    }

    pub fn at_depth(mut self, depth: f32) -> Self {
        self.placement.depth = depth;
        self
    }
}

#[derive(SystemParam)]
pub struct SpriteSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    pub(super) sheets: Res<'w, SpriteSheets>,
    screen: Res<'w, State<Screen>>,
}

impl SpriteSpawner<'_, '_> {
    /// No sprite outlives the screen that it was spawned on.
    pub fn spawn(&mut self, spec: SpriteSpec, more: impl Bundle) -> EntityCommands<'_> {
        let sprite = Sprite {
            color: spec.colour,
            ..self.sheets.sprite(spec.sheet, spec.cell)
        };
        let scope = DespawnOnExit(**self.screen);
        self.commands
            .spawn((sprite, spec.layer, spec.placement, scope, more))
    }
}

/// Shows, on the far side of the field, the part of a sprite that hangs over the edge.
#[derive(Component)]
#[relationship(relationship_target = SeamCopies)]
pub struct SeamCopyOf {
    #[relationship]
    original: Entity,
    /// How many widths and heights of the field it is from the original.
    lap: IVec2,
}

#[derive(Component)]
#[relationship_target(relationship = SeamCopyOf, linked_spawn)]
pub struct SeamCopies(Vec<Entity>);

type Placed<'a> = (&'a Placement, &'a Layer, &'a mut Sprite, &'a mut Transform);

fn place(
    viewport: &Viewport,
    offset: Vec2,
    (placement, &layer, mut sprite, mut transform): (
        &Placement,
        &Layer,
        Mut<Sprite>,
        Mut<Transform>,
    ),
) {
    let depth = f32::from(layer as u8) + 0.9 * placement.depth;
    transform.translation = viewport.to_world(offset).extend(depth);
    transform.rotation = Quat::from_rotation_z(placement.angle);
    let size = Some(placement.size * viewport.scale);
    // Writing a `Sprite` marks it changed, which makes work for Bevy.
    if sprite.custom_size != size {
        sprite.custom_size = size;
    }
}

pub fn place_in_frame(viewport: Res<Viewport>, mut sprites: Query<Placed, With<FixedToFrame>>) {
    for sprite in &mut sprites {
        place(&viewport, sprite.0.position, sprite);
    }
}

fn offset_of(viewport: &Viewport, placement: &Placement) -> Vec2 {
    match placement.wraps {
        Some(false) if !(viewport.wraps && viewport.follows) => {
            placement.position - viewport.centre
        }
        _ => viewport.offset(placement.position),
    }
}

/// The laps of the field on which a sprite is in the frame.
fn laps_in_frame(viewport: &Viewport, offset: Vec2, placement: &Placement) -> IRect {
    if !placement.wraps.unwrap_or(viewport.wraps) {
        return IRect::default();
    }
    let reach = viewport.reach() + placement.size.length() / 2.0;
    let field = viewport.field.size;
    // A blast may be many times wider than a small field, and nine copies of it are plenty.
    IRect {
        min: IVec2::select((offset - field).cmpge(-reach), IVec2::NEG_ONE, IVec2::ZERO),
        max: IVec2::select((offset + field).cmple(reach), IVec2::ONE, IVec2::ZERO),
    }
}

pub fn place_on_field(
    mut commands: Commands,
    viewport: Res<Viewport>,
    mut sprites: Query<(Entity, Placed, &Anchor, Option<&SeamCopies>), Without<FixedToFrame>>,
    copies: Query<&SeamCopyOf>,
) {
    for (original, placed, &anchor, own_copies) in &mut sprites {
        let (offset, layer) = (offset_of(&viewport, placed.0), *placed.1);
        let laps = laps_in_frame(&viewport, offset, placed.0);
        place(&viewport, offset + viewport.shake, placed);

        let own_copies = own_copies.map_or(&[][..], |own| &own.0);
        for x in laps.min.x..=laps.max.x {
            for lap in (laps.min.y..=laps.max.y).map(|y| IVec2::new(x, y)) {
                if lap != IVec2::ZERO && copies.iter_many(own_copies).all(|copy| copy.lap != lap) {
                    let copy = SeamCopyOf { original, lap };
                    commands.spawn((copy, Sprite::default(), layer, anchor, NoFrustumCulling));
                }
            }
        }
    }
}

pub fn place_seam_copies(
    mut commands: Commands,
    viewport: Res<Viewport>,
    originals: Query<(&Placement, &Sprite, &Transform)>,
    mut copies: Query<(Entity, &SeamCopyOf, &mut Sprite, &mut Transform), Without<Placement>>,
) {
    for (entity, copy, mut sprite, mut transform) in &mut copies {
        let Ok((placement, its_sprite, its_transform)) = originals.get(copy.original) else {
            continue;
        };
        let offset = offset_of(&viewport, placement);
        if laps_in_frame(&viewport, offset, placement).contains(copy.lap) {
            let shift = copy.lap.as_vec2() * viewport.field.size * viewport.scale;
            sprite.clone_from(its_sprite);
            *transform =
                its_transform.with_translation(its_transform.translation + shift.extend(0.0));
        } else {
            commands.entity(entity).despawn();
        }
    }
}
