//! The world as rules, emitters and contacts act on it: one thing after another, and at once.
//!
//! A rule may spawn a thing whose own rule destroys a third, and the next rule must see all that.
//! Commands would wait until the system ends, so these systems are exclusive. Each file that has
//! an `impl Director` adds one ability.

use std::mem;
use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Blueprint, Direction, Filter, Stage};

use super::census::Census;
use super::components::{Body, Carrier, Craft, Heading, Id, Mount, Thing};
use super::events::SimEvents;
use super::game::{Controls, Game, Rules};
use super::rng::Rng;
use super::space::{Field, angle_of, lead};
use super::targets::{Seeker, Ships, Targets, ships};

/// What rules and emitters may do in one tick: each condition, action and new thing is a step.
pub(super) const MAX_STEPS: u32 = 100_000;
/// How long a chain of rules that set each other off can be.
const MAX_DEPTH: u32 = 16;

pub(super) struct Director<'a> {
    pub world: &'a mut World,
    pub stage: &'a Stage,
    pub field: Field,
    pub players: usize,
    pub controls: Controls,
    pub game: &'a mut Game,
    pub census: Census,
    pub events: SimEvents,
    /// While a level is laid out, its numbers come from here, whatever happened before it.
    pub layout: Option<Rng>,
    depth: u32,
}

/// A thing as it was at one moment. Rules still speak of it once it has been destroyed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Actor {
    pub entity: Entity,
    pub id: Id,
    pub thing: Thing,
    pub body: Body,
    heading: Option<f32>,
}

/// Who a rule is about.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cue {
    /// `None` in a level's rule.
    pub this: Option<Actor>,
    pub other: Option<Actor>,
    /// Whose doing it is.
    pub player: Option<u8>,
}

impl Cue {
    pub fn of(this: Actor) -> Self {
        Self::between(this, None)
    }

    pub fn between(this: Actor, other: Option<Actor>) -> Self {
        Self {
            this: Some(this),
            other,
            player: (this.thing.player).or(other.and_then(|other| other.thing.player)),
        }
    }

    pub fn position(&self) -> Vec2 {
        self.this.map_or(Vec2::ZERO, |this| this.body.position)
    }
}

/// What a [`Direction`] is worked out from.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub seeker: Seeker,
    pub ahead: f32,
    pub away: Vec2,
    /// That of a shot, to lead a target by.
    pub speed: f32,
}

pub(super) fn direct<Output>(
    world: &mut World,
    act: impl FnOnce(&mut Director) -> Output,
) -> Output {
    let rules = world.resource::<Rules>();
    let (stage, field, players) = (rules.stage.clone(), rules.field, rules.players);
    world.resource_scope(|world, mut game: Mut<Game>| {
        let mut director = Director {
            stage: &stage,
            field,
            players,
            controls: *world.resource::<Controls>(),
            game: &mut game,
            census: mem::take(&mut world.resource_mut::<Census>()),
            events: mem::take(&mut world.resource_mut::<SimEvents>()),
            layout: None,
            depth: 0,
            world,
        };
        let output = act(&mut director);
        *director.world.resource_mut::<Census>() = director.census;
        *director.world.resource_mut::<SimEvents>() = director.events;
        output
    })
}

/// Acts on each of the things that a query found, oldest first.
pub(super) fn direct_each(
    world: &mut World,
    mut things: Vec<(Id, Entity)>,
    mut act: impl FnMut(&mut Director, Actor),
) {
    if things.is_empty() {
        return;
    }
    things.sort_unstable_by_key(|&(id, _)| id);
    direct(world, |director| {
        for (_, entity) in things {
            if let Some(actor) = director.actor(entity) {
                act(director, actor);
            }
        }
    });
}

impl<'a> Director<'a> {
    /// `None` once it is gone.
    pub fn actor(&self, entity: Entity) -> Option<Actor> {
        let found = self.world.get_entity(entity).ok()?;
        Some(Actor {
            entity,
            thing: *found.get()?,
            id: *found.get()?,
            body: *found.get()?,
            heading: found.get::<Heading>().map(|heading| heading.angle),
        })
    }

    /// As it is now, or else as it last was.
    pub fn latest(&self, actor: Actor) -> Actor {
        self.actor(actor.entity).unwrap_or(actor)
    }

    pub fn is_gone(&self, entity: Entity) -> bool {
        self.world.get::<Thing>(entity).is_none()
    }

    pub fn blueprint(&self, actor: &Actor) -> &'a Arc<Blueprint> {
        self.stage.thing(actor.thing.kind)
    }

    pub fn heading(&self, actor: &Actor) -> f32 {
        match (actor.heading, actor.body.velocity) {
            (Some(heading), _) => heading,
            (None, Vec2::ZERO) => self.blueprint(actor).usual_heading(),
            (None, velocity) => angle_of(velocity),
        }
    }

    /// Radians from its usual heading to its present one.
    pub fn turned(&self, actor: &Actor) -> f32 {
        self.heading(actor) - self.blueprint(actor).usual_heading()
    }

    pub fn change_body(&mut self, actor: &Actor, change: impl FnOnce(&mut Body)) {
        if !self.is_gone(actor.entity)
            && let Some(mut body) = self.world.get_mut::<Body>(actor.entity)
        {
            change(&mut body);
            self.census.note(actor.thing.kind, &body);
        }
    }

    pub fn craft(&mut self, player: u8) -> Option<Mut<'_, Craft>> {
        self.world.get_mut(self.census.crafts[usize::from(player)]?)
    }

    pub fn ships(&self) -> Ships {
        let crafts = self.census.crafts.into_iter().flatten();
        let crafts = crafts.filter_map(|entity| self.world.get_entity(entity).ok());
        ships(crafts.filter_map(|it| Some((it.get()?, it.get()?, it.get()?))))
    }

    pub fn rng(&mut self) -> &mut Rng {
        self.layout.as_mut().unwrap_or(&mut self.game.rng)
    }

    pub fn nearest(&self, filter: Filter, seeker: Seeker) -> Option<(Vec2, Body)> {
        (self.world.resource::<Targets>()).nearest(filter, seeker, &self.ships(), self.field)
    }

    pub fn seeker(&self, actor: &Actor) -> Seeker {
        Seeker {
            id: actor.id,
            position: actor.body.position,
            wraps: self.blueprint(actor).wraps(),
        }
    }

    pub fn outlook(&self, actor: &Actor, away: Vec2, speed: f32) -> Outlook {
        Outlook {
            seeker: self.seeker(actor),
            ahead: self.heading(actor),
            away,
            speed,
        }
    }

    /// In radians. With nothing to aim at or to get away from, it is straight ahead.
    pub fn bearing(&mut self, direction: Direction, outlook: Outlook) -> f32 {
        let way = match direction {
            Direction::Degrees { degrees } => return degrees.to_radians(),
            Direction::Any => return self.rng().heading(),
            Direction::Ahead => None,
            Direction::Away => Some(outlook.away).filter(|&away| away != Vec2::ZERO),
            Direction::At { target } => self.nearest(target.0, outlook.seeker).map(|it| it.0),
            Direction::Lead { target } => (self.nearest(target.0, outlook.seeker))
                .map(|(way, prey)| lead(way, prey.velocity, outlook.speed)),
        };
        way.map_or(outlook.ahead, angle_of)
    }

    /// Takes so many steps from the tick's budget; `false` if it has run out.
    pub fn spend(&mut self, steps: usize) -> bool {
        // A level of dials alone has no budget: our own things stay within bounds.
        if self.stage.budget == u32::MAX {
            return true;
        }
        let left = self.census.steps_left.checked_sub(steps as u32);
        self.census.steps_left = left.unwrap_or(0);
        self.game.round.is_over_budget |= left.is_none();
        left.is_some()
    }

    /// Does what one rule or part sets off, unless the chain is already too long.
    pub fn deeper(&mut self, act: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.game.round.is_over_budget = true;
            return;
        }
        self.depth += 1;
        act(self);
        self.depth -= 1;
    }

    /// Takes a thing off the field, and nothing more. Its parts follow in the next tick.
    pub fn remove(&mut self, actor: &Actor) {
        let found = self.world.get_entity_mut(actor.entity).ok();
        let Some(mut found) = found.filter(EntityWorldMut::contains::<Thing>) else {
            return;
        };
        self.census.remove(actor.thing.kind);
        if found.contains::<Carrier>() {
            self.census.carriers.remove(&actor.id);
        }
        let armoured = found.get::<Mount>().filter(|mount| mount.is_armour);
        let armoured = armoured.and_then(|mount| self.census.carriers.get(&mount.owner));
        if let Some(mut craft) = found.get_mut::<Craft>() {
            (craft.alive, craft.shield) = (false, 0);
            let (velocity, body) = (Vec2::ZERO, actor.body);
            found.remove::<Thing>().insert(Body { velocity, ..body });
        } else {
            found.despawn();
        }
        if let Some(mut carrier) = armoured.and_then(|&owner| self.world.get_mut::<Carrier>(owner))
        {
            carrier.armour = carrier.armour.saturating_sub(1);
        }
    }
}
