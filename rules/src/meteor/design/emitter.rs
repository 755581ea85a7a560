//! Emitters, which send things out.

use super::condition::Condition;
use super::look::Sound;
use super::macros::{field_info, group, slot};
use super::names::{Button, Direction, KindId, Point, Span};
use super::read::{Read, Review, Slot};
use super::reader::Reader;
use super::schema::Schema;
use crate::meteor::level::TICKS_PER_SECOND;
use crate::ron_syntax::Node;

const MAX_STEPS: usize = 64;

group! {
    pub struct Emitter {
        /// What it sends out.
        thing: Option<KindId>;
        /// How many at once.
        count: u32 = "1", 0.0..=360.0;
        /// Which way the middle of the volley goes.
        aim: Direction = "Ahead";
        /// Degrees between each two of the volley.
        fan: f32 = "10", 0.0..=360.0;
        /// They go out evenly all round, in place of a fan.
        ring: bool;
        /// Degrees by which each volley is turned from the one before.
        spiral: f32 = "0", -360.0..=360.0;
        /// The most by which a volley strays from its aim, in degrees.
        error: Option<f32>, 0.0..=180.0;
        /// Their speed, in place of the thing's own.
        speed: Option<Span>, 0.0..=2000.0;
        /// Ticks from one volley, or the end of one burst, to the next.
        every: u32 = "60", 1.0..=36_000.0;
        /// Volleys a second, in place of `every`.
        rate: Option<f32>, 0.01..=60.0;
        /// Ticks before its first volley. Without this it waits as long as between volleys.
        start: Option<u32>, 1.0..=36_000.0;
        /// It fires this many volleys in quick succession.
        burst: u32 = "1", 1.0..=1000.0;
        /// Ticks between the volleys of a burst.
        gap: u32 = "6", 1.0..=3600.0;
        /// It glows for this many ticks first. A beam shows its line, and holds that aim.
        warning: u32 = "0", 0.0..=600.0;
        /// It fires while this is held. On a player's ship that is Fire, unless it is `automatic`.
        button: Option<Button>;
        /// On a player's ship, it fires by itself.
        automatic: bool;
        /// It holds its fire unless all of these hold.
        r#if: Vec<Condition>;
        /// It holds its fire while this many of its thing, or of any that extends it, are about.
        limit: Option<u32>, 1.0..=1e6;
        /// Where it is mounted, as seen when its owner has its usual heading.
        at: Point = "(0, 0)";
        /// How far out they start, as a share of the owner's radius.
        rim: f32 = "1", 0.0..=100.0;
        /// The whole volley leaves from one point, and not each from its own side.
        muzzle: bool;
        /// What it sends out stays fixed to its owner and turns with it, as a beam does.
        attached: bool;
        /// Heard with each volley.
        sound: Option<Sound>;
        /// Emitters that take turns, over and over. Each has this one's fields unless it gives its
        /// own, waits its own `every` afterwards, and is passed over if its `if` fails.
        sequence: Sequence;
    }
}

/// Read by [`Emitter::review`], once the fields that its steps inherit are known.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sequence(Vec<Emitter>);

impl Read for Sequence {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, _: &Node, _: &Slot, _: &mut Reader) {}

    fn schema(slot: &Slot) -> Schema {
        Schema::List(Emitter::schema(slot).into(), MAX_STEPS)
    }
}

impl Emitter {
    /// The volleys that take turns. Without a sequence, that is itself alone.
    pub fn steps(&self) -> &[Self] {
        match &self.sequence.0[..] {
            [] => std::slice::from_ref(self),
            steps => steps,
        }
    }

    /// Ticks from one volley to the next, if it fires `factor` times as fast as usual.
    pub fn interval(&self, factor: f32) -> f32 {
        match self.rate {
            Some(rate) => TICKS_PER_SECOND as f32 / (rate * factor),
            None => self.every as f32 / factor,
        }
    }

    fn read_sequence(&mut self, list: &Node, reader: &mut Reader) {
        let nodes = list.listed();
        if !(1..=MAX_STEPS).contains(&nodes.len()) {
            return reader.refuse(list, format!("a sequence has from 1 to {MAX_STEPS} steps"));
        }
        let mut steps = Vec::new();
        for node in nodes {
            if let Some(inner) = node.get("sequence") {
                return reader.refuse(inner.head(), "a step cannot have a sequence of its own");
            }
            let mut step = self.clone();
            step.read(node, &Slot::UNNAMED, reader);
            let whole_only = ["start", "button", "automatic"];
            reader.warn_unused(
                true,
                node,
                &whole_only,
                "in a step; give it beside `sequence`",
            );
            steps.push(step);
        }
        self.sequence.0 = steps;
    }
}

impl Review for Emitter {
    const GATES: &'static [&'static str] = &["if"];

    fn is_idle(&self) -> bool {
        Condition::never_hold(&self.r#if)
    }

    fn review(&mut self, node: &Node, reader: &mut Reader) {
        if let Some(list) = node.find("sequence") {
            return self.read_sequence(list, reader);
        } else if self.thing.is_none() {
            reader.refuse(node, "the field `thing` is missing: what does it send out?");
        }
        reader.warn_unused(self.ring, node, &["fan"], "in a ring");
        reader.warn_unused(self.burst == 1, node, &["gap"], "without a `burst`");
        reader.warn_unused(self.rate.is_some(), node, &["every"], "beside `rate`");
        reader.warn_unused(self.count == 1, node, &["ring"], "with a `count` of 1");
    }
}
