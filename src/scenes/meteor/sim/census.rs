//! What is on the field, kept up as things come and go so that nothing has to count them.

use bevy::ecs::prelude::*;
use bevy::platform::collections::HashMap;
use rules::meteor::MAX_PLAYERS;
use rules::meteor::design::{Filter, KindId, Stage};

use super::boosts::Boosts;
use super::components::{Body, Forced, Id, Mount, Steering, Thing};

/// It all follows from the entities, so a snapshot leaves it out.
#[derive(Resource, Debug, Default)]
pub struct Census {
    pub total: u32,
    pub(super) kinds: Vec<Population>,
    pub(super) crafts: [Option<Entity>; MAX_PLAYERS],
    pub(super) carriers: HashMap<Id, Entity>,
    /// How many more steps rules and emitters may take in this tick.
    pub(super) steps_left: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Population {
    pub alive: u32,
    /// None of them is larger or faster.
    pub radius: f32,
    speed_squared: f32,
}

impl Population {
    pub fn speed(&self) -> f32 {
        self.speed_squared.sqrt()
    }

    /// How far from its place one can touch something in a tick.
    pub fn reach(&self) -> f32 {
        self.radius + self.speed()
    }
}

impl Census {
    pub(super) fn new(stage: &Stage) -> Self {
        Self {
            kinds: vec![Population::default(); stage.things.len()],
            ..Self::default()
        }
    }

    pub fn alive(&self, stage: &Stage, filter: Filter) -> u32 {
        let kinds = stage.members(filter).iter();
        kinds.map(|&kind| self.alive_of_kind(kind)).sum()
    }

    pub fn alive_of_kind(&self, kind: KindId) -> u32 {
        self.kinds[kind.index()].alive
    }

    pub(super) fn add(&mut self, kind: KindId, body: &Body) {
        self.total += 1;
        self.kinds[kind.index()].alive += 1;
        self.note(kind, body);
    }

    pub(super) fn remove(&mut self, kind: KindId) {
        let population = &mut self.kinds[kind.index()];
        (self.total, population.alive) = (self.total - 1, population.alive - 1);
        if population.alive == 0 {
            *population = Population::default();
        }
    }

    /// Call this whenever a body gets larger or faster, or its contacts may be missed.
    #[inline]
    pub(super) fn note(&mut self, kind: KindId, body: &Body) {
        let population = &mut self.kinds[kind.index()];
        population.radius = population.radius.max(body.radius);
        population.speed_squared = (population.speed_squared).max(body.velocity.length_squared());
    }
}

type Changeable = Or<(With<Steering>, With<Forced>, With<Mount>, With<Boosts>)>;

pub(super) fn note_reach(mut census: ResMut<Census>, things: Query<(&Thing, &Body), Changeable>) {
    let census = &mut *census;
    (things.iter()).for_each(|(thing, body)| census.note(thing.kind, body));
}
