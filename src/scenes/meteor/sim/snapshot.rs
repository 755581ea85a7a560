//! A copy of a game's whole state, its hash, and the summary that the commands print.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use bevy::ecs::prelude::*;

use super::census::Census;
use super::components::Craft;
use super::entry::Entry;
use super::game::{Game, Recording, Rules};
use super::lifecycle::{prepare, stop};

#[derive(Debug, Clone)]
pub struct Snapshot {
    pub rules: Rules,
    pub game: Game,
    /// In order of id.
    pub entries: Vec<Entry>,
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
    pub won: bool,
    pub hash: u64,
}

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        Self {
            rules: world.resource::<Rules>().clone(),
            game: world.resource::<Game>().clone(),
            entries: Entry::all::<()>(world),
        }
    }

    /// Puts this game into any world, in place of any other, as new entities.
    pub fn restore(&self, world: &mut World) {
        prepare(world, self.rules.clone(), self.game.clone());
        let mut census = Census::new(&self.rules.stage);
        for entry in &self.entries {
            entry.clone().spawn(world, &self.rules.stage, &mut census);
        }
        world.insert_resource(census);
    }

    pub fn crafts(&self) -> impl Iterator<Item = &Craft> {
        self.entries.iter().filter_map(Entry::craft)
    }

    /// The things of this name, with those that extend it.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let is_one = move |thing| self.rules.blueprint(&thing).is_a(name);
        (self.entries.iter()).filter(move |entry| entry.thing.is_some_and(is_one))
    }

    /// Covers all of the state, but not the rules. Comparable within one version of the program.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        // Derived `Debug` prints every field exactly, so that a new one cannot be left out. Only
        // the commonest components are too many for that. Writing to a digest cannot fail.
        let _ = write!(digest, "{:?}", self.game);
        for Entry {
            id,
            body,
            thing,
            lifetime,
            extras,
        } in &self.entries
        {
            (id, body, thing, lifetime).hash(&mut digest);
            if let Some(extras) = extras {
                let _ = write!(digest, "{extras:?}");
            }
        }
        digest.finish()
    }

    pub fn summary(&self) -> Summary {
        let scores = self.crafts().map(|craft| craft.score);
        Summary {
            ticks: self.game.tick,
            level: self.game.level,
            score: scores.fold(0, u64::saturating_add),
            shield: self.crafts().map(|craft| craft.shield).max().unwrap_or(0),
            meteors: self.all("meteor").count() as u32,
            over: self.game.is_over(),
            won: self.game.is_won,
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

    /// A browser's are half as wide, and must give the same hash.
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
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

/// As one line of JSON.
impl std::fmt::Display for Summary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            ticks,
            level,
            score,
            shield,
            meteors,
            over,
            won,
            hash,
        } = self;
        // The hash is text because many JSON readers keep only 53 bits of a number.
        write!(
            out,
            r#"{{"ticks":{ticks},"level":{level},"score":{score},"shield":{shield},"meteors":{meteors},"over":{over},"won":{won},"hash":"{hash:016x}"}}"#
        )
    }
}
