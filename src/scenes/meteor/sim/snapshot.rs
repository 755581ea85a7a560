//! A copy of a game's whole state, its hash, and the summary that the commands print.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use bevy::ecs::prelude::*;

use super::components::{Blast, Body, Craft, Id, Meteor, PowerUp, Saucer, Shot, Torpedo};
use super::game::{Game, Recording, Rules};
use super::lifecycle::{prepare, stop};
use super::meteors;

/// Entities of one kind, in order of id.
type Saved<Kind> = Vec<(Id, Body, Kind)>;

#[derive(Debug, Clone)]
pub struct Snapshot {
    rules: Rules,
    pub game: Game,
    pub crafts: Saved<Craft>,
    pub meteors: Saved<Meteor>,
    pub torpedoes: Saved<Torpedo>,
    pub saucers: Saved<Saucer>,
    pub shots: Saved<Shot>,
    pub power_ups: Saved<PowerUp>,
    pub blasts: Saved<Blast>,
}

/// With two players, `score` is their sum and `shield` the better one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Summary {
    pub ticks: u64,
    pub level: u32,
    pub score: u64,
    pub shield: u32,
    pub meteors: u32,
    pub over: bool,
    pub hash: u64,
}

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        Self {
            rules: world.resource::<Rules>().clone(),
            game: world.resource::<Game>().clone(),
            crafts: save(world),
            meteors: save(world),
            torpedoes: save(world),
            saucers: save(world),
            shots: save(world),
            power_ups: save(world),
            blasts: save(world),
        }
    }

    /// Puts this game into any world, in place of any other, as new entities.
    pub fn restore(&self, world: &mut World) {
        let Self {
            rules,
            game,
            crafts,
            meteors,
            torpedoes,
            saucers,
            shots,
            power_ups,
            blasts,
        } = self.clone();
        prepare(world, rules, game);
        meteors::spawn(meteors)(world);
        world.spawn_batch(crafts);
        world.spawn_batch(torpedoes);
        world.spawn_batch(saucers);
        world.spawn_batch(shots);
        world.spawn_batch(power_ups);
        world.spawn_batch(blasts);
    }

    /// Covers all of the state, but not the rules. Comparable within one version of the program.
    pub fn hash(&self) -> u64 {
        let Self {
            rules: _,
            game,
            crafts,
            meteors,
            torpedoes,
            saucers,
            shots,
            power_ups,
            blasts,
        } = self;
        let mut digest = Digest::default();
        meteors.iter().for_each(|meteor| meteor.hash(&mut digest));
        // Derived `Debug` prints every field exactly, so that a new one cannot be left out. Only
        // meteors are too many for that. Writing to a digest cannot fail.
        let _ = write!(
            digest,
            "{:?}",
            (game, crafts, torpedoes, saucers, shots, power_ups, blasts)
        );
        digest.finish()
    }

    pub fn summary(&self) -> Summary {
        let crafts = || self.crafts.iter().map(|(.., craft)| craft);
        Summary {
            ticks: self.game.tick,
            level: self.game.level,
            score: crafts()
                .map(|craft| craft.score)
                .fold(0, u64::saturating_add),
            shield: crafts().map(|craft| craft.shield).max().unwrap_or(0),
            meteors: self.meteors.len() as u32,
            over: self.game.is_over(),
            hash: self.hash(),
        }
    }
}

/// A game that waits, with its recording, while another uses the world.
#[derive(Debug)]
pub struct SuspendedGame {
    snapshot: Snapshot,
    recording: Option<Recording>,
}

impl SuspendedGame {
    /// Takes the game out of `world`.
    pub fn take(world: &mut World) -> Self {
        let suspended = Self {
            snapshot: Snapshot::take(world),
            recording: world.remove_resource(),
        };
        stop(world);
        suspended
    }

    pub fn restore(self, world: &mut World) {
        self.snapshot.restore(world);
        if let Some(recording) = self.recording {
            world.insert_resource(recording);
        }
    }
}

fn save<Kind: Component + Clone>(world: &mut World) -> Saved<Kind> {
    let mut query = world.query::<(&Id, &Body, &Kind)>();
    let copies = query
        .iter(world)
        .map(|(id, body, kind)| (*id, *body, kind.clone()));
    let mut saved: Vec<_> = copies.collect();
    saved.sort_unstable_by_key(|&(id, ..)| id);
    saved
}

/// 64-bit FNV-1a. The standard library's hasher may change from one Rust to the next.
struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
