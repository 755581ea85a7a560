//! What changes a body without its steering: gravity, wells, currents, drag, growth and its owner.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Facing, Movement, Pull, Stat};

use super::boosts::{Boosts, change};
use super::components::{
    Body, Forced, Heading, Id, Lifetime, Mount, Pulls, Segment, Steering, Thing,
};
use super::director::{Actor, Director, direct_each};
use super::game::Rules;
use super::shapes::way_from_spine;
use super::space::{MAX_SPEED, direction, turn_between};
use super::steering::slowed;

/// Only the oldest so many wells and currents pull, as each pulls every thing.
const MAX_PULLS: usize = 64;
/// A well's `strength` is as at this distance.
const USUAL_DISTANCE: f32 = 100.0;
/// Nearer than this or its rim, a well pulls no harder.
const LEAST_DISTANCE: f32 = 20.0;

struct Source<'a> {
    id: Id,
    body: Body,
    half: Vec2,
    pull: &'a Pull,
    current: Option<Vec2>,
}

impl Source<'_> {
    /// On something that is `offset` from its middle.
    fn pull_at(&self, offset: Vec2) -> Vec2 {
        let out = way_from_spine(offset, self.half);
        let (
            distance_squared,
            Pull {
                strength, reach, ..
            },
        ) = (out.length_squared(), self.pull);
        if distance_squared > reach * reach {
            return Vec2::ZERO;
        }
        self.current.unwrap_or_else(|| {
            let least = self.body.radius.max(LEAST_DISTANCE);
            let falloff = USUAL_DISTANCE * USUAL_DISTANCE / distance_squared.max(least * least);
            -out.normalize_or_zero() * falloff
        }) * *strength
    }
}

type Puller<'a> = (
    &'a Id,
    &'a Thing,
    &'a Body,
    Option<(&'a Segment, &'a Heading)>,
);
type Pulled<'a> = (
    (&'a Id, &'a Thing, &'a mut Body),
    (Option<&'a Lifetime>, Option<&'a Heading>),
    (Option<&'a Boosts>, Option<&'a Steering>),
);
type Both<'w, 's> = (
    Query<'w, 's, Puller<'static>, With<Pulls>>,
    Query<'w, 's, Pulled<'static>, With<Forced>>,
);

pub(super) fn apply(rules: Res<Rules>, mut things: ParamSet<Both<'_, '_>>) {
    let mut sources = Vec::new();
    for (&id, thing, &body, segment) in &things.p0() {
        sources.extend(rules.blueprint(thing).pull.as_ref().map(|pull| Source {
            id,
            body,
            half: segment.map_or(Vec2::ZERO, |(segment, heading)| segment.half(heading.angle)),
            current: pull.heading.map(|degrees| direction(degrees.to_radians())),
            pull,
        }));
    }
    sources.sort_unstable_by_key(|source| source.id);
    sources.truncate(MAX_PULLS);
    let gravity = Vec2::from(rules.stage.design.gravity.0);
    let curves = rules.stage.things.iter().map(|it| it.curve.to_radians());
    let curves = Vec::from_iter(curves.map(direction));

    for ((id, thing, mut body), (lifetime, heading), (boosts, steering)) in &mut things.p1() {
        let blueprint = rules.blueprint(thing);
        if let Some(lifetime) = lifetime.filter(|_| blueprint.grows) {
            let full = blueprint.size * f32::from(thing.multiple) / 2.0;
            body.radius += (full - body.radius) / lifetime.ticks_left as f32;
        }
        if blueprint.movement == Movement::Still || steering.is_some_and(|it| it.route.is_some()) {
            continue;
        }
        let mut velocity = body.velocity;
        if blueprint.weight != 0.0 {
            let pulls = sources
                .iter()
                .filter(|source| source.id != *id)
                .map(|source| {
                    let from = source.body.position;
                    source.pull_at(rules.field.way(from, body.position, blueprint.wraps()))
                });
            let weight = change(boosts, Stat::Weight).apply(blueprint.weight);
            velocity += (gravity + pulls.sum::<Vec2>()) * weight;
        }
        if matches!(blueprint.movement, Movement::Thrust { .. }) {
            body.velocity = velocity.clamp_length_max(MAX_SPEED);
            continue;
        }
        velocity = curves[thing.kind.index()].rotate(velocity);
        if blueprint.acceleration != 0.0 {
            let speed = velocity.length();
            let ahead = || heading.map_or(Vec2::ZERO, |heading| direction(heading.angle));
            let way = if speed > 0.0 {
                velocity / speed
            } else {
                ahead()
            };
            velocity = way * (speed + blueprint.acceleration).max(0.0);
        }
        body.velocity = slowed(velocity, blueprint, boosts);
    }
}

/// An owner is older than its parts, so it has been carried before they are.
pub(super) fn carry_parts(world: &mut World, parts: &mut QueryState<(&Id, Entity), With<Mount>>) {
    let parts = parts.iter(world).map(|(id, part)| (*id, part)).collect();
    direct_each(world, parts, |director, part| {
        if director.carry(&part).is_none() {
            director.remove(&part);
            director.announce_end(&part, None, 0);
        }
    });
}

impl Director<'_> {
    /// `None` if its owner is gone.
    fn carry(&mut self, part: &Actor) -> Option<()> {
        let mut mount = self.world.get_mut::<Mount>(part.entity)?;
        mount.at = direction(mount.orbit).rotate(mount.at).normalize_or_zero() * mount.at.length();
        mount.heading = (mount.heading + mount.orbit) % std::f32::consts::TAU;
        let mount = *mount;
        let owner = self.actor(*self.census.carriers.get(&mount.owner)?)?;
        let (blueprint, turned) = (self.blueprint(part), self.turned(&owner));
        let place = owner.body.position + owner.body.velocity + direction(turned).rotate(mount.at);
        let way = (self.field).way(part.body.position, place, self.blueprint(&owner).wraps());
        // If its owner has jumped, it must not sweep all that lies between.
        let is_jump = way.length() > owner.body.velocity.length() + mount.at.length() + 1.0;
        let velocity = if is_jump { owner.body.velocity } else { way };
        let is_wrapped = blueprint.wraps() && blueprint.length.is_none();
        let position = match place - velocity {
            position if is_wrapped => self.field.wrap(position),
            position => position,
        };
        self.change_body(part, |body| {
            (body.position, body.velocity) = (position, velocity)
        });
        let heading = self.world.get_mut::<Heading>(part.entity);
        if let Some(mut heading) = heading.filter(|_| blueprint.facing == Facing::Fixed) {
            let angle = mount.heading + turned;
            let turn = turn_between(direction(heading.angle), direction(angle));
            *heading = Heading { angle, turn };
        }
        Some(())
    }
}
