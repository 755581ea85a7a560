//! What happened in a tick, for sound and effects to observe.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Blueprint, Sound};

use super::components::{Body, Thing};

/// The latest step's events, in order; or those of `start` or `reload`. The next step empties
/// the list, so read it after every step, not once a frame.
#[derive(Resource, Debug, Default)]
pub struct SimEvents(pub Vec<SimEvent>);

/// The scene triggers each of these after its tick.
#[derive(Event, Debug, Clone, PartialEq)]
pub struct SimEvent {
    pub at: Vec2,
    pub kind: SimEventKind,
}

/// It holds its own blueprint, as the level may have changed by the time that it is seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Casualty {
    pub blueprint: Arc<Blueprint>,
    pub thing: Thing,
    pub body: Body,
    /// Who scored, and how much with any multiplier.
    pub player: Option<u8>,
    pub points: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum SimEventKind {
    LevelStarted {
        level: u32,
    },
    LevelCleared {
        level: u32,
    },
    GameOver,
    /// A ship's volley.
    Fired {
        player: usize,
    },
    /// An emitter's or a rule's.
    Sound(Sound),
    /// Only for things that are seen or heard to arrive.
    Appeared(Arc<Blueprint>),
    /// It survived. Ships have events of their own.
    Hit(Casualty),
    /// Or collected, or lost in a crash.
    Destroyed(Casualty),
    /// By a rule.
    Scored {
        player: usize,
        points: u64,
    },
    /// By anything. `from` is the unit vector from the craft to what hit it.
    CraftHit {
        player: usize,
        from: Vec2,
    },
    ShieldTurnedRed {
        player: usize,
    },
    CraftDestroyed {
        player: usize,
    },
    /// A rule has revived it, or its partner has cleared the level.
    CraftReturned {
        player: usize,
    },
    /// The event is where the thing arrives.
    Jumped {
        player: usize,
        from: Vec2,
    },
    MultiplierRose {
        player: usize,
        multiplier: u32,
    },
}

impl SimEvents {
    pub(super) fn push(&mut self, at: Vec2, kind: SimEventKind) {
        self.0.push(SimEvent { at, kind });
    }
}
