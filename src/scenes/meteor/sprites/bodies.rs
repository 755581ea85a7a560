//! The sprites of the simulation's things. They are spawned as a thing comes into view, and
//! despawned when it leaves the view or the game.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use rules::meteor::design::{self, Blueprint, Side};

use super::colours::{HOSTILE, colour_of, player_colour};
use super::placement::{SpriteSpawner, SpriteSpec};
use super::sheets::{Effect, Layer, Sheet};
use super::viewport::Viewport;
use crate::scenes::meteor::sim::{Body, Craft, Id, Rules, Segment, ShieldBand, Thing};

/// No more things than this are drawn, should a level crowd a million onto one screen.
const MAX_DRAWN: usize = 20_000;
/// A plain shape's cell over its size, and a beam's.
const SHAPE_SCALE: f32 = 1.25;
const BEAM_SCALE: f32 = 2.5;

/// The thing that this sprite shows.
#[derive(Component)]
#[relationship(relationship_target = Sprites)]
pub struct SpriteOf(pub Entity);

/// A thing has this while it is in view. Despawning the thing despawns them all.
#[derive(Component)]
#[relationship_target(relationship = SpriteOf, linked_spawn)]
pub struct Sprites(Vec<Entity>);

/// One of the pictures of a thing's blueprint.
#[derive(Component)]
pub struct Picture {
    /// `None` for its `sprite`, and else one of its `layers`.
    pub layer: Option<usize>,
    pub form: Form,
    /// Its size over the thing's.
    pub scale: Vec2,
    /// A number from 0 to 1 that the thing keeps for life, and that differs from its neighbours'.
    pub variation: f32,
    /// The cells of its sheet; 0 if a plain shape stands in for that.
    pub cells: usize,
    pub colour: Color,
    /// The thing's hits when it was last drawn, and the tick until which it flashes for losing one.
    pub hits_seen: u32,
    pub flashes_until: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Whole,
    /// A segment with no picture is a middle, at 0, between two ends, at -1 and 1.
    Bar(f32),
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Glow {
    /// Around a ship, in the colour of its shield.
    Halo,
    Enraged,
    /// Warns that it is about to fire.
    Charging,
}

type Outline<'a> = (Entity, &'a Body, Option<&'a Segment>);

/// Tells whether any of a thing's sprites could reach into the frame.
fn view_test(viewport: &Viewport) -> impl Fn(&Body, Option<&Segment>) -> bool + use<> {
    let (field, centre, reach) = (viewport.field, viewport.centre, viewport.reach() + 48.0);
    let (sees_all, ticks) = (!viewport.follows, viewport.fraction.max(1.0));
    move |body, segment| {
        let distance = field.offset(centre, body.position).abs() - body.velocity.abs() * ticks;
        sees_all || segment.is_some() || distance.cmplt(reach + 2.75 * body.radius).all()
    }
}

pub fn despawn_unseen(
    mut commands: Commands,
    viewport: Res<Viewport>,
    bodies: Query<(Outline, Has<Thing>), With<Sprites>>,
) {
    let is_in_view = view_test(&viewport);
    for ((entity, body, segment), is_alive) in &bodies {
        if !is_alive || !is_in_view(body, segment) {
            commands.entity(entity).despawn_related::<Sprites>();
        }
    }
}

pub fn spawn_seen(
    mut spawner: SpriteSpawner,
    (viewport, rules): (Res<Viewport>, Res<Rules>),
    unseen: Query<Outline, (With<Thing>, Without<Sprites>)>,
    things: Query<(&Id, &Thing)>,
    seen: Query<(), With<Sprites>>,
) {
    let (is_in_view, mut drawn) = (view_test(&viewport), seen.count());
    for (entity, ..) in unseen
        .iter()
        .filter(|(_, body, segment)| is_in_view(body, *segment))
    {
        let Ok((id, thing)) = things.get(entity) else {
            continue;
        };
        let blueprint = rules.blueprint(thing);
        if drawn < MAX_DRAWN || blueprint.side <= Side::Ally {
            drawn += 1;
            let variation = f32::from((id.0 as u16).wrapping_mul(40_503)) / 65_536.0;
            dress(&mut spawner, entity, (thing, blueprint), variation);
        }
    }
}

fn dress(
    spawner: &mut SpriteSpawner,
    of: Entity,
    (thing, blueprint): (&Thing, &Blueprint),
    variation: f32,
) {
    let layers = blueprint
        .layers
        .iter()
        .enumerate()
        .map(|(index, it)| (Some(index), it));
    for (order, (layer, sprite)) in [(None, &blueprint.sprite)]
        .into_iter()
        .chain(layers)
        .enumerate()
    {
        let second = sprite
            .second_image
            .as_ref()
            .filter(|_| thing.player == Some(1));
        let second = second.and_then(|name| spawner.sheets.named(name.0.clone(), sprite));
        let sheet = second.or_else(|| spawner.sheets.of(sprite));
        let is_coloured = sheet.is_none() || sprite.behind;
        let tint = sprite.tint.or(is_coloured.then_some(blueprint.colour));
        let mut spec = SpriteSpec::new(layer_of(blueprint, sprite), Sheet::SHAPES, 0, 0.0);
        spec.colour = tint.map_or(Color::WHITE, |tint| colour_of(tint, thing.player));
        // Sprites of one sheet lie together, so that they are drawn as one batch.
        spec.placement.depth = ((thing.kind.index() * 6 + order) as f32 + 0.9 * variation) / 1500.0;
        spec.placement.wraps = Some(blueprint.wraps() && blueprint.length.is_none());
        let mut spawn = |spec: SpriteSpec, form, scale: Vec2| {
            let cells = sheet.map_or(0, |(sheet, _)| spawner.sheets.cells(sheet));
            let picture = Picture {
                layer,
                form,
                scale,
                variation,
                cells,
                colour: spec.colour,
                hits_seen: thing.hits_left,
                flashes_until: 0.0,
            };
            spawner.spawn(
                spec,
                (SpriteOf(of), picture, Anchor(sprite.anchor.0.into())),
            );
        };
        match (sheet, blueprint.length) {
            (Some((sheet, shape)), _) => spawn(
                SpriteSpec { sheet, ..spec },
                Form::Whole,
                Vec2::new(1.0, shape) * sprite.scale,
            ),
            (None, None) => spawn(spec, Form::Whole, Vec2::splat(SHAPE_SCALE)),
            (None, Some(_)) => {
                let is_beam = matches!(blueprint.side, Side::Weapon | Side::Hazard);
                let core = SpriteSpec {
                    colour: Color::WHITE,
                    ..spec
                }
                .at_depth(1.0);
                let strokes = match is_beam {
                    true => vec![(spec, 3, BEAM_SCALE), (core, 3, 1.0)],
                    false => vec![(spec, 0, SHAPE_SCALE)],
                };
                for (spec, first, scale) in strokes {
                    for (cell, end) in (first..).zip([-1.0, 0.0, 1.0]) {
                        let spec = SpriteSpec {
                            sheet: Sheet::BARS,
                            cell,
                            ..spec
                        };
                        spawn(spec, Form::Bar(end), Vec2::splat(scale));
                    }
                }
            }
        }
    }
    let mut steps = blueprint
        .emitters
        .iter()
        .flat_map(|emitter| emitter.steps());
    let flare = SpriteSpec::effect(Effect::Flare, 0.0, Color::srgb(1.0, 0.75, 0.75));
    let glow = SpriteSpec::back_effect(Effect::Glow, 0.0, HOSTILE);
    for (is_needed, spec, glow) in [
        (steps.any(|step| step.warning > 0), flare, Glow::Charging),
        (
            blueprint.side == Side::Player && blueprint.length.is_none(),
            glow,
            Glow::Halo,
        ),
        (
            blueprint.side == Side::Enemy && blueprint.meter.is_some(),
            glow,
            Glow::Enraged,
        ),
    ] {
        if is_needed {
            spawner.spawn(spec, (SpriteOf(of), glow));
        }
    }
}

fn layer_of(blueprint: &Blueprint, sprite: &design::Sprite) -> Layer {
    match blueprint.side {
        _ if sprite.behind => Layer::BackEffects,
        Side::Neutral | Side::Wall => Layer::Scenery,
        Side::Enemy => Layer::Enemies,
        Side::Prize => Layer::Prizes,
        Side::Player | Side::Ally => Layer::Ships,
        Side::Weapon => Layer::Effects,
        // A large one is part of the landscape.
        Side::Hazard if blueprint.size > 60.0 && blueprint.length.is_none() => Layer::Scenery,
        Side::Hazard => Layer::Hazards,
    }
}

pub fn shield_colour(craft: &Craft) -> Color {
    match ShieldBand::of(craft.shield) {
        ShieldBand::Red => HOSTILE,
        _ => player_colour(craft.player),
    }
}
