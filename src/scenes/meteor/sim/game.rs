//! The resources of a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::prelude::*;
use rules::meteor::design::{Blueprint, Button, Stage};
use rules::meteor::{Campaign, Inputs, MAX_PLAYERS, Mode, Replay, Setup, Waypoint};

use super::components::{Id, RuleState, Thing};
use super::rng::Rng;
use super::space::Field;

/// What the game is played by. It changes only when a level begins.
#[derive(Resource, Debug, Clone)]
pub struct Rules {
    pub mode: Mode,
    pub seed: u64,
    pub players: usize,
    pub campaign: Campaign,
    /// The current level.
    pub stage: Arc<Stage>,
    pub field: Field,
}

impl Rules {
    pub(super) fn new(setup: &Setup) -> Self {
        let stage = setup.campaign.stage(setup.level);
        Self {
            mode: setup.mode,
            seed: setup.seed,
            players: setup.players.clamp(1, MAX_PLAYERS),
            campaign: setup.campaign.clone(),
            field: Field::of(&stage.level),
            stage,
        }
    }

    #[inline]
    pub fn blueprint(&self, thing: &Thing) -> &Arc<Blueprint> {
        self.stage.thing(thing.kind)
    }
}

/// The state that belongs to no one entity.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Game {
    /// Ticks run since the start.
    pub tick: u64,
    pub level: u32,
    pub phase: Phase,
    /// What has happened since the level began.
    pub round: Round,
    /// Each level won, with a bit for each of its medals that was earned.
    pub medals: BTreeMap<u32, u8>,
    /// The campaign's last level has been won.
    pub is_won: bool,
    /// Why the game was lost, or its ending.
    pub last_words: String,
    /// Levels were reloaded during this game, so it sets no record.
    pub reloaded: bool,
    /// Each player's choice of ship, and theirs of difficulty, as in the `Setup`.
    pub ships: [u8; MAX_PLAYERS],
    pub difficulty: u8,
    /// How often each has been taken.
    pub upgrades: BTreeMap<String, u32>,
    /// Where this level began, if it began afresh and is not the first.
    pub waypoint: Option<Waypoint>,
    /// The counters that last, as the level found them.
    pub(super) kept_counters: BTreeMap<String, f64>,
    pub(super) last_inputs: Inputs,
    pub(super) rng: Rng,
    /// How many things there have been.
    pub ids_given: u64,
}

/// The part of a game that each level starts afresh.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Round {
    pub ticks: u64,
    /// By kind.
    pub tallies: Vec<Tally>,
    /// In the stage's order.
    pub counters: Vec<f64>,
    /// How often each of the stage's has been taken.
    pub upgrades: Vec<u32>,
    pub score: u64,
    pub hits_taken: u32,
    pub waves: u32,
    /// As `waves`, but one that comes again counts each time.
    pub arrivals: u32,
    pub meteors_at_start: u32,
    /// A line for the players, and its ticks left.
    pub saying: Option<(String, u32)>,
    /// Something did not happen because it was past a limit.
    pub is_over_budget: bool,
    pub(super) rules: Vec<RuleState>,
    pub(super) is_won: bool,
    pub(super) is_lost: bool,
    /// Those that march are going left, and the most of them that there have been.
    pub(super) marches_left: bool,
    pub(super) most_marching: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub appeared: u64,
    pub destroyed: u64,
    pub collected: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// The intermission, during which nothing hurts the players' side.
    Cleared {
        ticks_left: u32,
    },
    /// Time stands still until player one's input has a `pick`.
    Choosing(Offer),
    Over,
}

/// Indices among the stage's upgrades.
pub type Offer = [Option<u8>; 3];

impl Game {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            tick: 0,
            level: setup.level,
            phase: Phase::Playing,
            round: Round::default(),
            medals: BTreeMap::new(),
            is_won: false,
            last_words: String::new(),
            reloaded: false,
            ships: setup.ships,
            difficulty: setup.difficulty,
            upgrades: BTreeMap::new(),
            waypoint: None,
            kept_counters: BTreeMap::new(),
            last_inputs: Inputs::default(),
            rng: Rng::new(setup.seed),
            ids_given: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The id for an entity about to be spawned.
    pub(super) fn next_id(&mut self) -> Id {
        self.ids_given += 1;
        Id(self.ids_given)
    }
}

/// This tick's inputs.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub(super) struct Controls {
    pub inputs: Inputs,
    pub before: Inputs,
    pub autopilot: bool,
}

impl Controls {
    /// With no `player`, anyone will do.
    pub fn holds(&self, player: Option<u8>, button: Button) -> bool {
        players(player).any(|player| self.inputs[player].holds(button))
    }

    pub fn presses(&self, player: Option<u8>, button: Button) -> bool {
        players(player).any(|it| self.inputs[it].holds(button) && !self.before[it].holds(button))
    }
}

fn players(only: Option<u8>) -> impl Iterator<Item = usize> {
    only.map_or(0..MAX_PLAYERS, |player| {
        player.into()..usize::from(player) + 1
    })
}

#[derive(Resource, Debug)]
pub(super) struct Recording(pub Replay);
