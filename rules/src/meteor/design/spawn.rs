//! Putting things on the field: which, how many, where and in what formation.

use std::sync::Arc;

use super::macros::{choice, field_info, group, slot};
use super::movement::Route;
use super::names::{Direction, KindId, Point, Span};
use super::read::{Read, Review, Slot, named};
use super::reader::Reader;
use super::schema::Schema;
use crate::meteor::level::MAX_METEORS;
use crate::ron_syntax::{Node, Shape};

const MAX_CHOICES: usize = 64;

/// Things by name, each with a number. One whose number is 0 is left out. With a weight of 0 it
/// still belongs to the level, since one may stay on from the level before.
fn numbered(node: &Node, slot: &Slot, number: &Slot, reader: &mut Reader) -> Vec<(KindId, f32)> {
    let was_idle = reader.is_idle;
    if node.items.len() > MAX_CHOICES {
        reader.refuse(
            node,
            format!("`{}` may name {MAX_CHOICES} things", slot.name),
        );
        return Vec::new();
    }
    let mut all = Vec::new();
    for (_, item) in named(node, slot.name, reader) {
        let is_share = number.name == "share";
        let number = f32::from_node(&item.value, number, reader);
        reader.is_idle |= is_share && number == 0.0;
        let kind = KindId::from_node(item.head(), slot, reader);
        all.extend((number > 0.0).then_some((kind, number)));
        reader.is_idle = was_idle;
    }
    all
}

#[derive(Debug, Clone, PartialEq)]
pub enum Pick {
    One(KindId),
    /// It draws a number even if there is nothing to choose from.
    Weighted(Vec<(KindId, u32)>),
}

impl Default for Pick {
    fn default() -> Self {
        Self::Weighted(Vec::new())
    }
}

impl Read for Pick {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        *self = match node.shape {
            Shape::List => {
                let kinds = Vec::<KindId>::from_node(node, slot, reader);
                Self::Weighted(kinds.into_iter().map(|kind| (kind, 1)).collect())
            }
            Shape::Map => {
                for item in &node.items {
                    u32::from_node(&item.value, &slot!(weight, 0.0..=1e6), reader);
                }
                let weights = numbered(node, slot, &slot!(weight, 0.0..=1e6), reader).into_iter();
                Self::Weighted(weights.map(|(kind, it)| (kind, it as u32)).collect())
            }
            _ => Self::One(KindId::from_node(node, slot, reader)),
        };
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Things
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shares(pub Vec<(KindId, f32)>);

impl Read for Shares {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        self.0 = numbered(node, slot, &slot!(share, 0.0..=1.0), reader);
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Map(f32::schema(&slot!(share, 0.0..=1.0)).into())
    }
}

/// Which thing each character of a pattern stands for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Key(pub Vec<(char, KindId)>);

impl Read for Key {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        for (name, item) in named(node, slot.name, reader) {
            match name.parse() {
                Ok(_) if self.0.len() == MAX_CHOICES => {
                    return reader.refuse(node, format!("a key may have {MAX_CHOICES} entries"));
                }
                Ok(letter) => (self.0).push((letter, KindId::from_node(&item.value, slot, reader))),
                Err(_) => reader.refuse(item.head(), "a key names one character, such as \"#\""),
            }
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Map(Schema::Thing.into())
    }
}

impl Read for Arc<Route> {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        *self = Route::from_node(node, slot, reader).into();
    }

    fn schema(slot: &Slot) -> Schema {
        Route::schema(slot)
    }
}

choice! {
    #[derive(Copy)]
    pub enum Place, plain At {
        /// Where the rule's thing is. For a level, that is the middle.
        Here,
        /// A point such as (0, 200).
        At { point: Point; },
        /// Where the other thing of a touch or a hit is.
        Other,
        /// A random place on the field.
        Anywhere,
        /// A random place within half a screen of the first ship.
        NearShip,
        /// Where the ships start.
        Start,
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Border {
        /// Any of the four.
        Any,
        /// The top edge.
        Top,
        /// The bottom edge.
        Bottom,
        /// The left edge.
        Left,
        /// The right edge.
        Right,
    }
}

choice! {
    pub enum Formation {
        /// All in one place.
        Heap,
        /// In a line at this `angle`, each `spacing` from the next.
        Line { spacing: f32 = "60", 0.0..=10_000.0; angle: f32 = "0", -360.0..=360.0; },
        /// In rows of so many `columns`.
        Grid { columns: u32, 1.0..=1000.0; spacing: Point = "(60, 60)", -10_000.0..=10_000.0; },
        /// Evenly round a circle.
        Ring { radius: f32 = "150", 0.0..=100_000.0; },
        /// In a V, whose point leads the way that they head.
        V { spacing: f32 = "50", 0.0..=10_000.0; },
        /// At random in a rectangle of this `size`, or all over the field.
        Scatter { size: Option<Point>; },
        /// At random along an edge, just outside it and heading in.
        Edge { side: Border = "Any"; },
        /// One for each character of these `rows` of text but a space or a full stop, whatever
        /// the `count`. A `key` such as `{"o": "coin"}` has a character stand for another thing.
        Pattern {
            rows: Vec<String>, 0.0..=200.0;
            spacing: Point = "(40, 40)", -10_000.0..=10_000.0;
            key: Key;
        },
    }
}

group! {
    pub struct Spawn {
        /// A name. A list of names picks at random, and so does `{"name": weight, ...}`.
        thing: Pick;
        /// How many.
        count: u32 = "1", 0.0..=1e6;
        /// The middle of the formation.
        at: Place = "Here";
        /// Added to `at`.
        offset: Point = "(0, 0)";
        /// How they are laid out.
        formation: Formation = "Heap";
        /// Which way they head, in place of the thing's own.
        heading: Option<Direction>;
        /// Their speed, in place of the thing's own.
        speed: Option<Span>, 0.0..=2000.0;
        /// Their length, in place of the thing's own, if it has one.
        length: Option<f32>, 0.0..=200_000.0;
        /// A path that each follows from where it starts, in place of its own movement.
        path: Option<Arc<Route>>;
        /// They appear here, and those that `Hold` fly from here to their places.
        from: Option<Point>;
        /// How many more in each level after the first of its file.
        extra_per_level: u32 = "0";
        /// `{"name": share, ...}`: these shares of them are other things.
        mix: Option<Shares>;
        /// Each is from 1 to this many times its thing's size, and scores that much less.
        multiples: Option<u32>, 1.0..=20.0;
        /// One that is placed at random is kept this far from the ships, if there is room.
        clear: Option<f32>, 0.0..=10_000.0;
        /// And further, by as far as it flies in this many ticks.
        clear_ticks: f32 = "0", 0.0..=600.0;
    }
}

impl Spawn {
    /// How many it makes, so many levels after the first of its file.
    pub fn count_after(&self, levels: u32) -> u32 {
        if let Formation::Pattern { rows, .. } = &self.formation {
            let marks = rows.iter().flat_map(|row| row.chars());
            return marks.filter(|&mark| Self::is_mark(mark)).count() as u32;
        }
        let extra = self.extra_per_level.saturating_mul(levels);
        self.count.saturating_add(extra).min(MAX_METEORS)
    }

    /// Whether a character of a pattern stands for a thing.
    pub fn is_mark(character: char) -> bool {
        !character.is_whitespace() && character != '.'
    }
}

impl Review for Spawn {
    const GATES: &'static [&'static str] = &["count", "extra_per_level"];

    fn is_idle(&self) -> bool {
        self.count == 0 && self.extra_per_level == 0
    }

    fn review(&mut self, node: &Node, reader: &mut Reader) {
        let is_pattern = matches!(self.formation, Formation::Pattern { .. });
        reader.warn_unused(
            is_pattern,
            node,
            &["count", "extra_per_level"],
            "in a pattern",
        );
        let is_whole_field = matches!(
            self.formation,
            Formation::Scatter { size: None } | Formation::Edge { .. }
        );
        reader.warn_unused(is_whole_field, node, &["at", "offset"], "in this formation");
        let is_random = matches!(self.at, Place::Anywhere | Place::NearShip)
            || matches!(
                self.formation,
                Formation::Scatter { .. } | Formation::Edge { .. }
            );
        reader.warn_unused(!is_random, node, &["clear"], "unless the place is random");
        reader.warn_unused(
            self.clear.is_none(),
            node,
            &["clear_ticks"],
            "without `clear`",
        );
    }
}
