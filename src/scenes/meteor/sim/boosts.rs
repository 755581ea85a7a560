//! Changes to a thing, for a while or for good.

use bevy::ecs::prelude::*;
use rules::meteor::design::{Blueprint, KindId, Movement, Stat};

use super::components::{Body, Segment, Thing};
use super::game::Rules;
use super::space::{MAX_LENGTH, MAX_SIZE, MAX_SPEED};

/// A thing's oldest timed boost makes way for one past this.
const MAX_BOOSTS: usize = 32;

#[derive(Component, Debug, Clone, Default, PartialEq)]
pub struct Boosts(pub Vec<Boost>);

#[derive(Debug, Clone, PartialEq)]
pub struct Boost {
    pub effect: Effect,
    pub label: String,
    /// The ticks left, and how many it began with. `None` is for good.
    pub time: Option<(u32, u32)>,
    /// That of the thing which gave it.
    pub colour: Option<[u8; 3]>,
}

impl Boost {
    pub fn is_shelter(&self) -> bool {
        self.effect == Effect::Shelter
    }

    pub(super) fn shelter(ticks: Option<u32>) -> Self {
        Self {
            effect: Effect::Shelter,
            label: String::new(),
            time: ticks.map(|ticks| (ticks, ticks)),
            colour: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Change(Stat, Change),
    Arm(KindId),
    Shelter,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub add: f32,
    pub times: f32,
}

impl Change {
    pub const NONE: Self = Self {
        add: 0.0,
        times: 1.0,
    };

    pub fn apply(self, value: f32) -> f32 {
        (value + self.add) * self.times
    }

    fn and(self, other: Self) -> Self {
        Self {
            add: (self.add + other.add).clamp(-1e5, 1e5),
            times: (self.times * other.times).clamp(1e-3, 1e3),
        }
    }
}

/// All that changes a stat of a thing that may have no boosts.
pub(super) fn change(boosts: Option<&Boosts>, stat: Stat) -> Change {
    boosts.map_or(Change::NONE, |boosts| boosts.change(stat))
}

/// A speed with its boosts.
pub(super) fn boosted(boosts: Option<&Boosts>, speed: f32) -> f32 {
    change(boosts, Stat::Speed)
        .apply(speed)
        .clamp(0.0, MAX_SPEED)
}

impl Boosts {
    pub fn change(&self, wanted: Stat) -> Change {
        let follows_pace = matches!(wanted, Stat::Speed | Stat::Rate);
        let changes = self.0.iter().filter_map(|boost| match boost.effect {
            Effect::Change(stat, change) if stat == wanted => Some(change),
            Effect::Change(Stat::Pace, Change { times, .. }) if follows_pace => {
                Some(Change { add: 0.0, times })
            }
            _ => None,
        });
        changes.fold(Change::NONE, Change::and)
    }

    /// What its first emitter sends out, if not its own thing. A timed one comes first.
    pub(super) fn arm(&self) -> Option<KindId> {
        let arms = self.0.iter().filter_map(|boost| match boost.effect {
            Effect::Arm(kind) => Some((boost.time.is_some(), kind)),
            _ => None,
        });
        arms.max_by_key(|&(is_timed, _)| is_timed).map(|it| it.1)
    }

    pub fn shelters(&self) -> bool {
        self.0.iter().any(Boost::is_shelter)
    }

    pub(super) fn add(&mut self, mut new: Boost) {
        self.0.retain(|old| match (old.effect, &mut new.effect) {
            _ if old.time.is_some() != new.time.is_some() => true,
            (old_effect, effect) if new.time.is_some() => {
                (old_effect, &old.label) != (*effect, &new.label)
            }
            (Effect::Change(old_stat, earlier), Effect::Change(stat, change))
                if old_stat == *stat =>
            {
                *change = earlier.and(*change);
                false
            }
            (Effect::Arm(_), Effect::Arm(_)) => false,
            _ => true,
        });
        let oldest = self.0.iter().position(|boost| boost.time.is_some());
        if let Some(oldest) = oldest.filter(|_| self.0.len() == MAX_BOOSTS) {
            self.0.remove(oldest);
        }
        self.0.push(new);
    }

    /// Gives a body the size that these make, and the speed, which `before` had changed.
    pub(super) fn fit(
        &self,
        before: Change,
        (blueprint, thing): (&Blueprint, &Thing),
        body: &mut Body,
        segment: Option<&mut Segment>,
    ) {
        if !blueprint.grows {
            let size = blueprint.size * f32::from(thing.multiple);
            body.radius = self.change(Stat::Size).apply(size).clamp(0.0, MAX_SIZE) / 2.0;
        }
        if let Some(segment) = segment {
            let length = self
                .change(Stat::Length)
                .apply(segment.length_without_boosts);
            segment.length = length.clamp(0.0, MAX_LENGTH);
        }
        // The other movements look their speed up as they go.
        if blueprint.movement == Movement::Drift && before != self.change(Stat::Speed) {
            let (way, speed) = body.velocity.normalize_and_length();
            body.velocity = way * boosted(Some(self), speed / before.times - before.add);
        }
    }
}

pub(super) fn wear_off(
    rules: Res<Rules>,
    things: Query<(&Thing, &mut Boosts, &mut Body, Option<&mut Segment>)>,
) {
    for (thing, mut boosts, mut body, mut segment) in things {
        let (count, before) = (boosts.0.len(), boosts.change(Stat::Speed));
        boosts.0.retain_mut(|boost| {
            boost.time.as_mut().is_none_or(|(ticks_left, _)| {
                *ticks_left -= 1;
                *ticks_left > 0
            })
        });
        if boosts.0.len() < count {
            let whose = (&**rules.blueprint(thing), thing);
            boosts.fit(before, whose, &mut body, segment.as_deref_mut());
        }
    }
}
