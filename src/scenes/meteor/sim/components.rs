//! The components. Every thing has an [`Id`], a [`Body`] and a [`Thing`], and whichever of the
//! others its blueprint needs.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::{Vec2, ops};
use rules::meteor::design::{KindId, Route, Span};

/// Counts up in the order of spawning. Unlike an `Entity`, it is the same in every run of a game.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

/// A circle on the field, whose centre is the origin, with y up.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct Body {
    pub position: Vec2,
    /// What the last tick added to the position.
    pub velocity: Vec2,
    pub radius: f32,
}

impl Body {
    /// Where to draw it, `fraction` of the way from the tick before to the latest one. Just after a
    /// wrap this is a little outside the field, not halfway across it.
    pub fn position_at(&self, fraction: f32) -> Vec2 {
        self.position - self.velocity * (1.0 - fraction)
    }
}

impl Hash for Body {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            position,
            velocity,
            radius,
        } = *self;
        for number in [position.x, position.y, velocity.x, velocity.y, radius] {
            hasher.write_u32(number.to_bits());
        }
    }
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thing {
    /// Its blueprint in the level's stage.
    pub kind: KindId,
    /// Its size over its blueprint's.
    pub multiple: u8,
    /// Who steers it, or scores for what it destroys.
    pub player: Option<u8>,
    /// Its picture in its sprite sheet, row by row.
    pub cell: u16,
    pub hits_left: u32,
}

/// Keeps unarmed enemies, of which there can be a million, in tables that most systems never read.
#[derive(Component, Debug)]
pub(super) struct Crowd;

/// Something other than a silent wrap happens at the field's edges.
#[derive(Component, Debug)]
pub(super) struct Edges;

/// It accelerates, curves, drags, grows or is pulled.
#[derive(Component, Debug)]
pub(super) struct Forced;

/// It is a well or a current.
#[derive(Component, Debug)]
pub(super) struct Pulls;

/// A thing without this faces the way that it moves.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Heading {
    /// Radians anticlockwise from the right.
    pub angle: f32,
    /// What the last tick added.
    pub turn: f32,
}

impl Heading {
    /// The angle to draw; see [`Body::position_at`].
    pub fn angle_at(&self, fraction: f32) -> f32 {
        self.angle - self.turn * (1.0 - fraction)
    }
}

/// Stretches the body's circle along the heading.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub length: f32,
    /// Radians from the heading.
    pub tilt: f32,
    pub(super) length_without_boosts: f32,
}

impl Segment {
    /// From its middle to one end.
    pub fn half(&self, heading: f32) -> Vec2 {
        let (sin, cos) = ops::sin_cos(heading + self.tilt);
        Vec2::new(cos, sin) * self.length / 2.0
    }
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lifetime {
    pub ticks_left: u32,
    pub full: u32,
}

/// For any movement but drifting and staying still.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Steering {
    /// For how many ticks a player has been moving it; 0 while they are not.
    pub thrust_ticks: u32,
    pub(super) speed: f32,
    /// What `speed` was drawn from. A chaser stays within this.
    pub(super) speeds: Span,
    /// Where it first appeared, and the middle of its formation then.
    pub(super) home: Vec2,
    pub(super) centre: Vec2,
    /// A path, which overrides its blueprint's movement, and how far along it is.
    pub(super) route: Option<(Arc<Route>, f32)>,
    /// Its place beside what it orbits or follows, once it has seen that.
    pub(super) station: Option<Vec2>,
    /// The velocity that it eases towards, and the ticks until it picks another.
    pub(super) course: Vec2,
    pub(super) course_wait: u32,
    /// On a grid: where it is going, and the way that its player wants it to turn.
    pub(super) next_cell: Option<Vec2>,
    pub(super) wish: Vec2,
}

/// The state of each of its blueprint's emitters.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Emitters(pub(super) Vec<EmitterState>);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct EmitterState {
    /// Ticks until it can fire, with the fraction that makes a button's rate come out exactly.
    pub wait: f32,
    pub step: usize,
    /// Volleys fired of the current burst.
    pub volleys: u32,
    /// Radians that its spiral has come to.
    pub turned: f32,
    /// The aim that a beam holds during its warning.
    pub aim: Option<f32>,
    pub is_held: bool,
    /// Its button went down during the wait.
    pub is_asked: bool,
}

/// For rules that go by the clock, or that count how often they have acted.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub struct Memory {
    /// In ticks.
    pub age: u64,
    pub(super) rules: Vec<RuleState>,
}

impl Memory {
    /// Ticks until the rule at `index` can act again.
    pub fn cooldown(&self, index: usize) -> u64 {
        self.rules[index].ready_at.saturating_sub(self.age)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct RuleState {
    /// How often its time has come.
    pub turns: u64,
    pub acted: u32,
    pub ready_at: u64,
}

/// Ticks for which it cannot be hit again.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Grace(pub u32);

/// It is attached to another thing.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(super) struct Mount {
    pub owner: Id,
    /// Its place and heading when its owner has its usual heading.
    pub at: Vec2,
    pub heading: f32,
    /// Radians that it circles in each tick.
    pub orbit: f32,
    pub is_armour: bool,
}

/// It has things attached.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Carrier {
    pub armour: u32,
}

/// What it has touched that survived, each with the last tick at which that still counts.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub(super) struct Touches(pub BTreeMap<Id, u64>);

/// A player's ship. Once destroyed it loses its [`Thing`], and stays in the world with its score.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Craft {
    /// 0 or 1.
    pub player: usize,
    pub kind: KindId,
    pub alive: bool,
    /// In percent.
    pub shield: u32,
    pub score: u64,
    /// Hits in the current run, the ticks left to add to it, and what it multiplies scores by.
    pub combo_hits: u32,
    pub combo_ticks: u32,
    pub multiplier: u32,
    pub torpedoes_fired: u64,
    pub meteors_hit: u64,
    /// Ticks until it comes back, and then the ticks of its shelter.
    pub(super) revival: Option<(u32, u32)>,
    pub(super) shield_at_level_start: u32,
    pub(super) score_at_level_start: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShieldBand {
    Green,
    Yellow,
    Red,
}

impl ShieldBand {
    pub fn of(shield: u32) -> Self {
        match shield {
            0..=20 => Self::Red,
            21..=50 => Self::Yellow,
            _ => Self::Green,
        }
    }
}

impl Craft {
    pub const FULL_SHIELD: u32 = 100;
    /// The shield with which a destroyed craft returns when its partner clears the level.
    const RETURNING_SHIELD: u32 = 30;

    pub(super) fn new(player: usize, kind: KindId) -> Self {
        Self {
            player,
            kind,
            alive: true,
            shield: Self::FULL_SHIELD,
            score: 0,
            combo_hits: 0,
            combo_ticks: 0,
            multiplier: 1,
            torpedoes_fired: 0,
            meteors_hit: 0,
            revival: None,
            shield_at_level_start: Self::FULL_SHIELD,
            score_at_level_start: 0,
        }
    }

    pub(super) fn shield_for_next_level(&self) -> u32 {
        match (self.alive, self.revival) {
            (true, _) => self.shield,
            (_, Some(_)) => Self::FULL_SHIELD,
            _ => Self::RETURNING_SHIELD,
        }
    }

    pub(super) fn repair(&mut self, amount: u32) {
        self.shield = self.shield.saturating_add(amount).min(Self::FULL_SHIELD);
    }

    pub(super) fn end_combo(&mut self) {
        (self.combo_hits, self.combo_ticks, self.multiplier) = (0, 0, 1);
    }
}
