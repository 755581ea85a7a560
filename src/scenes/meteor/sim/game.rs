//! The resources of a game.

use bevy::ecs::prelude::*;
use rules::meteor::{Campaign, Inputs, Level, MAX_PLAYERS, Mode, Replay, Setup};

use super::components::Id;
use super::rng::Rng;
use super::space::Field;

/// What the game is played by. It changes only when a level begins.
#[derive(Resource, Debug, Clone)]
pub struct Rules {
    pub mode: Mode,
    pub seed: u64,
    pub players: usize,
    pub campaign: Campaign,
    /// The current level's range of the campaign.
    pub level: Level,
    pub field: Field,
}

impl Rules {
    pub(super) fn new(setup: &Setup) -> Self {
        let level = setup.campaign.level(setup.level);
        Self {
            mode: setup.mode,
            seed: setup.seed,
            players: setup.players.clamp(1, MAX_PLAYERS),
            campaign: setup.campaign.clone(),
            level: level.clone(),
            field: Field::of(level),
        }
    }
}

/// The state that belongs to no one entity.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Game {
    /// Ticks run since the start.
    pub tick: u64,
    pub level: u32,
    pub phase: Phase,
    /// Ticks run since the level began.
    pub level_ticks: u64,
    /// Meteors on the field now, and when the level began.
    pub meteors: u32,
    pub meteors_at_start: u32,
    /// Meteors destroyed in this level, towards its quota.
    pub destroyed: u32,
    /// Levels were reloaded during this game, so it sets no record.
    pub reloaded: bool,
    pub(super) saucers_sent: u32,
    pub(super) rng: Rng,
    ids_given: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// The intermission, during which nothing hurts a craft.
    Cleared {
        ticks_left: u32,
    },
    Over,
}

impl Game {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            tick: 0,
            level: setup.level,
            phase: Phase::Playing,
            level_ticks: 0,
            meteors: 0,
            meteors_at_start: 0,
            destroyed: 0,
            reloaded: false,
            saucers_sent: 0,
            rng: Rng::new(setup.seed),
            ids_given: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The id for an entity about to be spawned.
    pub fn next_id(&mut self) -> Id {
        self.ids_given += 1;
        Id(self.ids_given)
    }
}

/// This tick's inputs.
#[derive(Resource, Debug, Default)]
pub(super) struct Controls {
    pub inputs: Inputs,
    pub autopilot: bool,
}

#[derive(Resource, Debug)]
pub(super) struct Recording(pub Replay);
