//! Plays a replay, forwards or from any moment.

use bevy::ecs::prelude::*;
use rules::meteor::{Replay, TICKS_PER_SECOND};

use super::game::{Game, Recording};
use super::lifecycle::{reload, start, step};
use super::snapshot::Snapshot;

const FIRST_KEYFRAME_INTERVAL: u64 = 5 * TICKS_PER_SECOND as u64;
/// Past either limit, every other keyframe is dropped.
const MAX_KEYFRAMES: usize = 256;
const MAX_KEYFRAME_THINGS: usize = 2_000_000;

/// Drives the game in one world from a replay. To take over, drop this and go on with `step`.
#[derive(Debug)]
pub struct Playback {
    replay: Replay,
    /// The game at each multiple of `interval` that has been played, so that seeking is quick.
    keyframes: Vec<Snapshot>,
    interval: u64,
}

impl Playback {
    /// Starts the replay's game in `world`.
    pub fn start(world: &mut World, replay: Replay) -> Self {
        start(world, &replay.setup);
        let mut playback = Self {
            replay,
            keyframes: Vec::new(),
            interval: FIRST_KEYFRAME_INTERVAL,
        };
        playback.arrive(world);
        playback
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Runs the next tick; `false` if there was none left.
    pub fn advance(&mut self, world: &mut World) -> bool {
        let game = world.resource::<Game>();
        let Some(inputs) = self.replay.inputs(game.tick).filter(|_| !game.is_over()) else {
            return false;
        };
        step(world, inputs);
        self.arrive(world);
        true
    }

    /// Runs every tick that is left, and spends no time on keyframes.
    pub fn finish(&mut self, world: &mut World) {
        self.keyframes.truncate(1);
        self.interval = u64::MAX;
        while self.advance(world) {}
    }

    /// Moves towards `tick`, running at most `budget` ticks so that a frame is not held up.
    /// Returns `true` once it is there or at the end; until then, call it again.
    pub fn seek(&mut self, world: &mut World, tick: u64, budget: u64) -> bool {
        let now = |world: &World| world.resource::<Game>().tick;
        let index = ((tick / self.interval) as usize).min(self.keyframes.len() - 1);
        let keyframe = &self.keyframes[index];
        if !(keyframe.game.tick..=tick).contains(&now(world)) {
            keyframe.restore(world);
            let mut so_far = self.replay.clone();
            so_far.truncate(keyframe.game.tick);
            world.insert_resource(Recording(so_far));
        }
        for _ in 0..budget.min(tick - now(world)) {
            if !self.advance(world) {
                return true;
            }
        }
        now(world) == tick
    }

    /// Does what belongs to the tick just reached: its reloads, then its keyframe.
    fn arrive(&mut self, world: &mut World) {
        let tick = world.resource::<Game>().tick;
        let earlier = self.replay.reloads.partition_point(|due| due.tick < tick);
        for due in self.replay.reloads[earlier..]
            .iter()
            .take_while(|due| due.tick == tick)
        {
            reload(world, due.campaign.clone());
        }
        if tick != self.keyframes.len() as u64 * self.interval {
            return;
        }
        self.keyframes.push(Snapshot::take(world));
        let things: usize = self
            .keyframes
            .iter()
            .map(|keyframe| keyframe.entries.len())
            .sum();
        if self.keyframes.len() > MAX_KEYFRAMES || things > MAX_KEYFRAME_THINGS {
            self.interval *= 2;
            let interval = self.interval;
            self.keyframes
                .retain(|keyframe| keyframe.game.tick.is_multiple_of(interval));
        }
    }
}
