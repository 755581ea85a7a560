//! The components. Every entity of the game has an [`Id`], a [`Body`] and one of the others.

use std::f32::consts::FRAC_PI_2;
use std::hash::{Hash, Hasher};

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

/// Counts up in the order of spawning. Unlike an `Entity`, it is the same in every run of a game.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

/// A circle on the field, whose centre is the origin, with y up.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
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

/// A player's craft. It stays in the world once destroyed, with its score.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Craft {
    /// 0 or 1.
    pub player: usize,
    pub alive: bool,
    /// In percent.
    pub shield: u32,
    pub score: u64,
    /// Radians anticlockwise from the right.
    pub heading: f32,
    /// What the last tick added to the heading.
    pub turn: f32,
    /// For how many ticks it has been thrusting; 0 while it is not.
    pub thrust_ticks: u32,
    /// Ticks left of each timed power.
    pub spread_ticks: u32,
    pub rapid_fire_ticks: u32,
    pub piercing_ticks: u32,
    /// Ticks until it can jump again.
    pub hyperspace_wait: u32,
    /// Hits in the current run, the ticks left to add to it, and what it multiplies scores by.
    pub combo_hits: u32,
    pub combo_ticks: u32,
    pub multiplier: u32,
    pub torpedoes_fired: u64,
    pub meteors_hit: u64,
    /// Ticks until it can fire again, with the fraction that makes any rate come out exactly.
    pub(super) reload: f32,
    pub(super) fire_held: bool,
    pub(super) fire_waiting: bool,
    /// Ticks for which only meteors hurt it, so that one volley or one boss counts as one hit.
    pub(super) grace: u32,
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

    pub(super) fn new(player: usize) -> Self {
        Self {
            player,
            alive: true,
            shield: Self::FULL_SHIELD,
            score: 0,
            heading: FRAC_PI_2,
            turn: 0.0,
            thrust_ticks: 0,
            spread_ticks: 0,
            rapid_fire_ticks: 0,
            piercing_ticks: 0,
            hyperspace_wait: 0,
            combo_hits: 0,
            combo_ticks: 0,
            multiplier: 1,
            torpedoes_fired: 0,
            meteors_hit: 0,
            reload: 0.0,
            fire_held: false,
            fire_waiting: false,
            grace: 0,
            shield_at_level_start: Self::FULL_SHIELD,
            score_at_level_start: 0,
        }
    }

    /// The heading to draw; see [`Body::position_at`].
    pub fn heading_at(&self, fraction: f32) -> f32 {
        self.heading - self.turn * (1.0 - fraction)
    }

    pub(super) fn repair(&mut self, amount: u32) {
        self.shield = (self.shield + amount).min(Self::FULL_SHIELD);
    }

    pub(super) fn end_combo(&mut self) {
        (self.combo_hits, self.combo_ticks, self.multiplier) = (0, 0, 1);
    }
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Meteor {
    pub kind: MeteorKind,
    /// Its size over the level's minimum.
    pub multiple: u8,
    /// More than 1 while it has armour.
    pub hits_left: u8,
    /// Its picture in the level's sprite sheet, row by row.
    pub cell: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MeteorKind {
    Plain,
    Armoured,
    Explosive,
    Homing,
}

/// Keeps homing meteors in a table of their own, so that steering them never visits the rest.
#[derive(Component, Debug)]
pub(super) struct Homing;

/// It points along its velocity.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Torpedo {
    pub player: usize,
    pub ticks_left: u32,
    pub piercing: bool,
}

impl Torpedo {
    pub const RADIUS: f32 = 3.0;
}

/// A saucer, or the boss.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Saucer {
    pub is_boss: bool,
    pub hits_left: u32,
    pub full_hits: u32,
    /// Ticks until its next attack, for a warning glow.
    pub attack_wait: u32,
    pub(super) attacks: u32,
    /// The velocity that it eases towards, and the ticks until it picks another.
    pub(super) course: Vec2,
    pub(super) course_wait: u32,
}

impl Saucer {
    /// A boss that has taken half of its hits moves and fires faster.
    pub fn is_enraged(&self) -> bool {
        self.is_boss && self.hits_left * 2 <= self.full_hits
    }
}

/// What saucers and the boss fire.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Shot {
    pub ticks_left: u32,
}

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct PowerUp {
    pub power: Power,
    pub ticks_left: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Power {
    Repair,
    Spread,
    RapidFire,
    Piercing,
    Bomb,
}

/// The shock wave of a bomb or an explosive meteor. Its body grows to `full_radius`.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Blast {
    /// Who scores for what it destroys.
    pub player: usize,
    /// A bomb spares craft.
    pub is_bomb: bool,
    pub full_radius: f32,
    pub ticks_left: u32,
    /// What it has hit and not destroyed, and will not hit again.
    pub(super) struck: Vec<Id>,
}
