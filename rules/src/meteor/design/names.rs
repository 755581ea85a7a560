//! The small values that every other part uses: names, sides, points, spans and directions.

use super::macros::{choice, field_info, slot};
use super::read::{Read, Slot, number, text};
use super::reader::{Reader, intern};
use super::schema::{Schema, VariantInfo};
use crate::ron_syntax::{Node, Shape};

/// No coordinate is larger than the largest field.
const MAX_COORDINATE: f32 = 200_000.0;

choice! {
    /// Of two things that touch, the one whose side comes first here is the striker.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Side {
        /// What the players and their allies fire. It hits enemies and walls, and scores.
        Weapon,
        /// A player's ship. It hits enemies and hazards, collects prizes, and walls block it.
        Player,
        /// On the players' side, and not steered by them. Enemies and hazards hit it.
        Ally,
        /// An enemy's shot, or a trap. It hits players, allies and walls, and cannot be shot.
        Hazard,
        /// What there is to shoot. It hurts players and allies that it touches.
        Enemy,
        /// A pick-up. A player who touches it collects it.
        Prize,
        /// Blocks players, allies, enemies and prizes, and stops shots.
        Wall,
        /// Touches nothing unless a rule or `collides` says so.
        Neutral,
    }
}

impl Side {
    pub const ALL: [Self; 8] = [
        Self::Weapon,
        Self::Player,
        Self::Ally,
        Self::Hazard,
        Self::Enemy,
        Self::Prize,
        Self::Wall,
        Self::Neutral,
    ];
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Button {
        /// Space, or Enter for player two.
        Fire,
        /// Left Shift, or Right Shift for player two.
        Special,
        /// W, or the up arrow.
        Up,
        /// S, or the down arrow.
        Down,
        /// A, or the left arrow.
        Left,
        /// D, or the right arrow.
        Right,
    }
}

/// One of a stage's things.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub u16);

impl KindId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The name at `node`, if a thing has it.
pub(super) fn thing_name(node: &Node, slot: &Slot, reader: &mut Reader) -> Option<String> {
    let name = text(node, slot.name, reader)?;
    if reader.things.contains(name.as_str()) {
        return Some(name);
    }
    let known = Vec::from_iter(reader.things.iter().copied());
    reader.unknown(node, "thing", &name, &known);
    None
}

impl Read for KindId {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        if let Some(name) = thing_name(node, slot, reader).filter(|_| !reader.is_idle) {
            self.0 = intern(&mut reader.kinds, &name);
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Thing
    }
}

/// A side, or a thing with all that extend it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filter(pub u16);

impl Filter {
    pub const fn side(side: Side) -> Self {
        Self(side as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn named(name: &str, reader: &mut Reader) -> Self {
        Self(Side::ALL.len() as u16 + intern(&mut reader.filters, name))
    }
}

impl Read for Filter {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        // A word in small letters is more likely a name without its quotes than a side.
        let is_side = |word: &str| !reader.things.contains(word);
        if VariantInfo::name_of(node).is_some_and(is_side) {
            *self = Self::side(Side::from_node(node, slot, reader));
        } else if let Some(name) = thing_name(node, slot, reader) {
            *self = Self::named(&name, reader);
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Filter
    }
}

/// A filter whose things are looked for on the field, to steer by or to aim at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sought(pub Filter);

impl Read for Sought {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        self.0.read(node, slot, reader);
        reader.sought.insert(self.0.0);
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Filter
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CounterId(pub usize);

impl Read for CounterId {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let Some(name) = text(node, slot.name, reader) else {
            return;
        };
        let counters = reader.counters.clone();
        match counters.iter().position(|known| *known == name) {
            Some(index) => self.0 = index,
            None => {
                let known = Vec::from_iter(counters.iter().map(String::as_str));
                reader.unknown(node, "counter", &name, &known);
            }
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Counter
    }
}

/// The two values of `(a, b)`.
fn pair<'n, 'a>(node: &'n Node<'a>) -> Option<[&'n Node<'a>; 2]> {
    match &node.items[..] {
        [a, b] if node.shape == Shape::Group && node.type_name.is_empty() => {
            matches!((a.name(), b.name()), ("", "") | ("x", "y")).then_some([&a.value, &b.value])
        }
        _ => None,
    }
}

/// From the middle of the field, with y up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point(pub [f32; 2]);

impl Read for Point {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let Some(nodes) = pair(node) else {
            return reader.refuse(node, format!("`{}` must be a point: (x, y)", slot.name));
        };
        let limits = (slot.limits.clone()).or(Some(-MAX_COORDINATE..=MAX_COORDINATE));
        let slot = Slot { limits, ..*slot };
        self.0 = nodes.map(|node| f32::from_node(node, &slot, reader));
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Point
    }
}

/// One number, or a random one between two.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Span {
    pub least: f32,
    pub greatest: f32,
    /// It was written as two numbers, and so draws a random one even if they are equal.
    pub is_random: bool,
}

impl Span {
    pub fn exactly(number: f32) -> Self {
        Self {
            least: number,
            greatest: number,
            is_random: false,
        }
    }
}

impl Read for Span {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let ends = pair(node).unwrap_or([node; 2]);
        let [a, b] = ends.map(|end| number(end, slot.real(), slot.name, reader).unwrap_or(0.0));
        *self = Self {
            least: a.min(b),
            greatest: a.max(b),
            is_random: pair(node).is_some(),
        };
    }

    fn schema(slot: &Slot) -> Schema {
        Schema::Span(slot.real())
    }
}

choice! {
    #[derive(Copy)]
    pub enum Direction, plain Degrees {
        /// The way that the thing which does this is heading.
        Ahead,
        /// Degrees anticlockwise from the right.
        Degrees { degrees: f32, -720.0..=720.0; },
        /// A random way.
        Any,
        /// Towards the nearest `target`.
        At { target: Sought = "Player"; },
        /// Towards where the nearest `target` will be when a shot gets there.
        Lead { target: Sought = "Player"; },
        /// Away from the middle of its formation, or from the other thing of a touch.
        Away,
    }
}
