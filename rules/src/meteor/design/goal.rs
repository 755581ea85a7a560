//! Goals and medals. A goal is a shorthand for the conditions of a rule that wins or loses.

use super::condition::{Condition, Quantity, Value};
use super::macros::{choice, field_info, group, slot};
use super::names::{CounterId, Filter, Side};
use super::read::{Read, Review, Slot};
use super::reader::Reader;
use super::schema::Schema;
use crate::meteor::error::LevelError;
use crate::ron_syntax::Node;
use crate::text::clip;

/// A filter that must match some thing of the level.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Wanted(pub Filter);

impl Read for Wanted {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let mistakes = reader.problems.len();
        self.0.read(node, slot, reader);
        if reader.problems.len() == mistakes {
            let cause = LevelError::NotInLevel {
                found: clip(node.text()),
                nearest: None,
            };
            reader
                .wanted
                .push((self.0.0, reader.placed(node.problem(cause))));
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Filter
    }
}

choice! {
    #[derive(Copy)]
    pub enum Goal {
        /// Every wave has come, and no enemy is left.
        Clear,
        /// Last for so many `ticks`.
        Survive { ticks: u32, 1.0..=1e6; },
        /// Destroy `count` of `thing`, or with no count, all of them.
        Destroy { thing: Wanted; count: Option<u32>, 1.0..=1e6; },
        /// The game is lost once more than `spare` of `thing` are destroyed.
        Protect { thing: Wanted; spare: u32 = "0"; },
        /// Touch `count` of `thing`, or with no count, until none is left.
        Collect { thing: Wanted; count: Option<u32>, 1.0..=1e6; },
        /// Bring a `counter` up to `count`.
        Reach { counter: CounterId; count: u32, 1.0..=1e6; },
    }
}

impl Goal {
    /// What holds once it is met or, for `Protect`, failed. The level has so many `waves`.
    pub fn conditions(self, waves: u32) -> Vec<Condition> {
        let at_least = |a, count: u32| Condition::AtLeast {
            a,
            b: Quantity::constant(count),
        };
        let none_left = |thing| {
            let (a, b) = (Quantity::Alive { thing }, Quantity::constant(0));
            let has_come = at_least(Quantity::Appeared { thing }, 1);
            vec![Condition::Is { a, b }, has_come]
        };
        let tally = match self {
            Self::Clear => {
                let all_waves = vec![at_least(Quantity::Waves, waves)];
                return [none_left(Filter::side(Side::Enemy)), all_waves].concat();
            }
            Self::Destroy { thing, count: None } | Self::Collect { thing, count: None } => {
                return none_left(thing.0);
            }
            Self::Protect { thing, spare } => (Quantity::Destroyed { thing: thing.0 }, spare + 1),
            _ => self.tally().unwrap_or_default(),
        };
        vec![at_least(tally.0, tally.1)]
    }

    /// What counts towards it, and how far that has to get.
    pub fn tally(self) -> Option<(Quantity, u32)> {
        Some(match self {
            Self::Survive { ticks } => (Quantity::Time, ticks),
            Self::Destroy { thing, count } => (Quantity::Destroyed { thing: thing.0 }, count?),
            Self::Collect { thing, count } => (Quantity::Collected { thing: thing.0 }, count?),
            Self::Reach { counter, count } => {
                let value = Value::Counter(counter);
                (Quantity::Plain { value }, count)
            }
            Self::Clear | Self::Protect { .. } => return None,
        })
    }
}

group! {
    pub struct Medal {
        /// What it is for, in a few words.
        name: String;
        /// It is earned if all of these hold as the level is won.
        r#if: Vec<Condition>;
    }
}

impl Review for Medal {}
