//! What happened in a tick, for sound and effects to observe.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use super::components::{Meteor, Power};

/// The latest step's events, in order; or those of `start` or `reload`. The next step empties
/// the list, so read it after every step, not once a frame.
#[derive(Resource, Debug, Default)]
pub struct SimEvents(pub Vec<SimEvent>);

/// The scene triggers each of these after its tick.
#[derive(Event, Debug, Clone, Copy, PartialEq)]
pub struct SimEvent {
    pub at: Vec2,
    pub kind: SimEventKind,
}

/// `points` are as scored, with any multiplier.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SimEventKind {
    LevelStarted {
        level: u32,
    },
    LevelCleared {
        level: u32,
    },
    GameOver,
    /// One volley.
    Fired {
        player: usize,
    },
    /// By a torpedo or a blast.
    MeteorDestroyed {
        player: usize,
        meteor: Meteor,
        radius: f32,
        velocity: Vec2,
        points: u64,
    },
    ArmourHit {
        player: usize,
        points: u64,
    },
    /// It hit a craft and vanished.
    MeteorCrashed {
        meteor: Meteor,
        radius: f32,
        velocity: Vec2,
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
    /// A destroyed craft returns once its partner clears the level.
    CraftReturned {
        player: usize,
    },
    /// The event is where the craft arrives.
    Jumped {
        player: usize,
        from: Vec2,
    },
    MultiplierRose {
        player: usize,
        multiplier: u32,
    },
    SaucerArrived {
        is_boss: bool,
    },
    SaucerFired {
        is_boss: bool,
    },
    SaucerHit {
        is_boss: bool,
    },
    SaucerDestroyed {
        player: usize,
        is_boss: bool,
        radius: f32,
        points: u64,
    },
    PowerUpDropped {
        power: Power,
    },
    PowerUpCollected {
        player: usize,
        power: Power,
    },
    BlastBegan {
        is_bomb: bool,
        radius: f32,
    },
}

impl SimEvents {
    pub(super) fn push(&mut self, at: Vec2, kind: SimEventKind) {
        self.0.push(SimEvent { at, kind });
    }
}
