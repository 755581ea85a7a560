//! What a rule can ask about.

use super::macros::{choice, field_info, slot};
use super::names::{CounterId, Filter};
use super::read::{Read, Slot, dial, number};
use super::reader::Reader;
use super::schema::Schema;
use crate::meteor::value::Kind;
use crate::ron_syntax::Node;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Constant(f64),
    Counter(CounterId),
}

impl Default for Value {
    fn default() -> Self {
        Self::Constant(0.0)
    }
}

impl Read for Value {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let constant = match node.text() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            name if name.starts_with('"') => match dial(node, reader) {
                None => return *self = Self::Counter(CounterId::from_node(node, slot, reader)),
                number => number,
            },
            _ => number(node, Kind::Real(-1e7, 1e7), slot.name, reader),
        };
        *self = Self::Constant(constant.unwrap_or(0.0).into());
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Value
    }
}

impl Read for Box<Quantity> {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        Quantity::read(self, node, slot, reader);
    }

    fn schema(slot: &Slot) -> Schema {
        Quantity::schema(slot)
    }
}

choice! {
    pub enum Quantity, plain Plain {
        /// A number, or a counter's name in quotes.
        Plain { value: Value; },
        /// How many of `thing` are on the field.
        Alive { thing: Filter; },
        /// How many have appeared in this level.
        Appeared { thing: Filter; },
        /// How many have been destroyed in this level, by anything.
        Destroyed { thing: Filter; },
        /// How many the players' ships have touched and so destroyed, in this level.
        Collected { thing: Filter; },
        /// The level's number.
        Level,
        /// Ticks since the level began.
        Time,
        /// The players' points in this level.
        Score,
        /// How often the players' ships have been hit in this level.
        HitsTaken,
        /// How many of the level's waves have come.
        Waves,
        /// Which of the pack's `difficulties` is being played, from 1.
        Difficulty,
        /// How many players there are.
        Players,
        /// The hits that this thing has left.
        Hits,
        /// The share of its hits that it has left, from 0 to 1.
        Health,
        /// A ship's shield, in percent.
        Shield,
        /// How fast it is going.
        Speed,
        /// How far right of the middle it is.
        X,
        /// How far above the middle it is.
        Y,
        /// Its heading, from 0 to 360.
        Heading,
        /// How far it is from the nearest ship.
        Distance,
        /// Ticks since it appeared. This is for a rule's `if`.
        Age,
        /// Whose it is: 1 or 2, or 0 for nobody's.
        Player,
        /// How many of `thing` it overlaps.
        Touching { thing: Filter; },
        /// That `quantity` of the other thing of a touch or a hit.
        Other { quantity: Box<Quantity>; },
    }
}

impl Quantity {
    pub fn constant(number: impl Into<f64>) -> Self {
        let value = Value::Constant(number.into());
        Self::Plain { value }
    }

    pub fn as_constant(&self) -> Option<f64> {
        match *self {
            Self::Plain {
                value: Value::Constant(number),
            } => Some(number),
            _ => None,
        }
    }
}

choice! {
    pub enum Condition {
        /// `a` equals `b`.
        Is { a: Quantity; b: Quantity; },
        /// `a` differs from `b`.
        IsNot { a: Quantity; b: Quantity; },
        /// `a` is less than `b`.
        Below { a: Quantity; b: Quantity; },
        /// `a` is `b` or less.
        AtMost { a: Quantity; b: Quantity; },
        /// `a` is more than `b`.
        Above { a: Quantity; b: Quantity; },
        /// `a` is `b` or more.
        AtLeast { a: Quantity; b: Quantity; },
        /// `a` is a whole multiple of `b`. Nothing is a multiple of 0.
        Multiple { a: Quantity; b: Quantity; },
        /// True at random, this `share` of the time. It draws a number even for a share of 0.
        Chance { share: f32, 0.0..=1.0; },
    }
}

impl Condition {
    /// `None` for a chance.
    pub fn sides(&self) -> Option<[&Quantity; 2]> {
        match self {
            Self::Is { a, b }
            | Self::IsNot { a, b }
            | Self::Below { a, b }
            | Self::AtMost { a, b }
            | Self::Above { a, b }
            | Self::AtLeast { a, b }
            | Self::Multiple { a, b } => Some([a, b]),
            Self::Chance { .. } => None,
        }
    }

    /// Whether it holds, given each quantity's value. `None` for a chance, or if one has no value.
    pub fn compare(&self, value: impl FnMut(&Quantity) -> Option<f64>) -> Option<bool> {
        let [a, b] = self.sides()?.map(value);
        let (a, b) = (a?, b?);
        Some(match self {
            Self::Is { .. } => a == b,
            Self::IsNot { .. } => a != b,
            Self::Below { .. } => a < b,
            Self::AtMost { .. } => a <= b,
            Self::Above { .. } => a > b,
            Self::AtLeast { .. } => a >= b,
            Self::Multiple { .. } | Self::Chance { .. } => b != 0.0 && a % b == 0.0,
        })
    }

    /// Whether `conditions` fail whatever happens, and before any of them draws a random number.
    pub(super) fn never_hold(conditions: &[Self]) -> bool {
        let certain = (conditions.iter()).take_while(|it| !matches!(it, Self::Chance { .. }));
        certain
            .map(|condition| match condition {
                Self::Multiple { b, .. } if b.as_constant() == Some(0.0) => Some(false),
                _ => condition.compare(Quantity::as_constant),
            })
            .any(|outcome| outcome == Some(false))
    }
}
