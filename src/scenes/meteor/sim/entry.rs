//! A thing's components as plain data: how it is made, saved, and carried to the next level.

use bevy::ecs::prelude::*;
use bevy::ecs::query::QueryFilter;
use rules::meteor::design::{Blueprint, Event, Movement, Side, Stage};

use super::boosts::{Boosts, Change};
use super::census::Census;
use super::components::{
    Body, Carrier, Craft, Crowd, Edges, Emitters, Forced, Grace, Heading, Id, Lifetime, Memory,
    Mount, Pulls, Segment, Steering, Thing, Touches,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub id: Id,
    pub body: Body,
    /// `None` for a destroyed craft.
    pub thing: Option<Thing>,
    pub lifetime: Option<Lifetime>,
    /// Meteors and shots have none, which keeps a snapshot of many small.
    pub(super) extras: Option<Box<Extras>>,
}

macro_rules! extras {
    ($($field:ident: $component:ty),*) => {
        #[derive(Debug, Clone, Default, PartialEq)]
        pub(super) struct Extras {
            $(pub $field: Option<$component>,)*
        }

        type ExtrasData<'a> = ($(Option<&'a $component>,)*);

        impl Extras {
            fn copy_of(($($field,)*): ExtrasData) -> Self {
                Self { $($field: $field.cloned(),)* }
            }

            pub fn boxed(self) -> Option<Box<Self>> {
                ($(self.$field.is_some())||*).then(|| Box::new(self))
            }

            fn insert(self, entity: &mut EntityWorldMut) {
                $(if let Some(component) = self.$field {
                    entity.insert(component);
                })*
            }
        }
    };
}

extras! {
    craft: Craft, heading: Heading, segment: Segment, steering: Steering, emitters: Emitters,
    memory: Memory, boosts: Boosts, grace: Grace, mount: Mount, carrier: Carrier, touches: Touches
}

type EntryData<'a> = (
    &'a Id,
    &'a Body,
    Option<&'a Thing>,
    Option<&'a Lifetime>,
    ExtrasData<'a>,
);

pub(super) fn is_crowd(blueprint: &Blueprint) -> bool {
    blueprint.side == Side::Enemy && blueprint.emitters.is_empty()
}

fn heeds_edges(blueprint: &Blueprint) -> bool {
    !blueprint.wraps() || (blueprint.rules.iter()).any(|it| matches!(it.on, Event::Edge { .. }))
}

fn is_forced(blueprint: &Blueprint) -> bool {
    let numbers = [blueprint.acceleration, blueprint.curve, blueprint.drag];
    let is_limited = blueprint.max_speed.is_some();
    let is_free = !matches!(
        blueprint.movement,
        Movement::Still | Movement::Thrust { .. }
    );
    blueprint.grows || blueprint.weight != 0.0 || is_free && (numbers != [0.0; 3] || is_limited)
}

impl Entry {
    fn copy_of((id, body, thing, lifetime, extras): EntryData) -> Self {
        Self {
            id: *id,
            body: *body,
            thing: thing.copied(),
            lifetime: lifetime.copied(),
            extras: Extras::copy_of(extras).boxed(),
        }
    }

    pub(super) fn of(world: &World, entity: Entity) -> Option<Self> {
        let entity = world.get_entity(entity).ok()?;
        entity.get_components::<EntryData>().ok().map(Self::copy_of)
    }

    /// In order of id.
    pub(super) fn all<Filter: QueryFilter>(world: &mut World) -> Vec<Self> {
        let mut query = world.query_filtered::<EntryData, Filter>();
        let mut entries = Vec::from_iter(query.iter(world).map(Self::copy_of));
        entries.sort_unstable_by_key(|entry| entry.id);
        entries
    }

    pub fn craft(&self) -> Option<&Craft> {
        self.extras.as_ref()?.craft.as_ref()
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Gives a new thing the boosts of the one that it replaces.
    pub(super) fn boost(&mut self, boosts: Option<Boosts>, blueprint: &Blueprint) {
        if let (Some(boosts), Some(thing)) = (boosts, self.thing) {
            let extras = self.extras.get_or_insert_default();
            let segment = extras.segment.as_mut();
            boosts.fit(Change::NONE, (blueprint, &thing), &mut self.body, segment);
            extras.boosts = Some(boosts);
        }
    }

    pub(super) fn spawn(self, world: &mut World, stage: &Stage, census: &mut Census) -> Entity {
        let blueprint = self.thing.map(|thing| stage.thing(thing.kind));
        let is = |test: fn(&Blueprint) -> bool| blueprint.is_some_and(|it| test(it));
        // Each insert moves the entity to another table, so the commonest come as whole bundles.
        let (core, has_edges) = ((self.id, self.body), is(heeds_edges));
        let mut entity = match (self.thing, self.lifetime) {
            (None, _) => world.spawn(core),
            (Some(thing), None) if is(is_crowd) => world.spawn((core, thing, Crowd)),
            (Some(thing), None) => world.spawn((core, thing)),
            (Some(thing), Some(life)) if is(is_crowd) => world.spawn((core, thing, life, Crowd)),
            (Some(thing), Some(life)) if has_edges => world.spawn((core, thing, life, Edges)),
            (Some(thing), Some(life)) => world.spawn((core, thing, life)),
        };
        if has_edges && !entity.contains::<Edges>() {
            entity.insert(Edges);
        }
        if is(is_forced) {
            entity.insert(Forced);
        }
        if is(|blueprint| blueprint.pull.is_some()) {
            entity.insert(Pulls);
        }
        if let Some(thing) = self.thing {
            census.add(thing.kind, &self.body);
        }
        if let Some(extras) = self.extras {
            if let Some(craft) = &extras.craft {
                census.crafts[craft.player] = Some(entity.id());
            }
            if extras.carrier.is_some() && self.thing.is_some() {
                census.carriers.insert(self.id, entity.id());
            }
            extras.insert(&mut entity);
        }
        entity.id()
    }
}

pub(super) fn despawn_all(world: &mut World) {
    let mut query = world.query_filtered::<Entity, With<Id>>();
    // From the last row up, so that no other row has to move into the gap.
    for entity in Vec::from_iter(query.iter(world)).into_iter().rev() {
        world.despawn(entity);
    }
}
