//! A thing's definition, as a file gives it.

use super::emitter::Emitter;
use super::look::{Burst, Colour, Sounds, Sprite};
use super::macros::{choice, field_info, group, slot};
use super::movement::{Edge, Facing, Movement, Pull};
use super::names::{Direction, Filter, KindId, Point, Side, Span};
use super::read::{Added, Read, Review, Slot};
use super::reader::Reader;
use super::rule::Rule;
use super::schema::Schema;
use crate::ron_syntax::Node;

choice! {
    #[derive(Copy, Eq)]
    pub enum Damage, plain Hits {
        /// A number of hits.
        Hits { hits: u32 = "0"; },
        /// Destroys it outright.
        All,
        /// Takes it away, with no score and no `Destroyed` rules.
        Remove,
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Repeat {
        /// Each time that they come together.
        Entering,
        /// In every tick for which they touch.
        Always,
        /// Only the first time.
        Once,
    }
}

group! {
    pub struct Collision {
        /// A thing's name or a side.
        with: Filter;
        /// What this does to the other. By default that is its `damage`.
        deals: Option<Damage>;
        /// What the other does to this. By default that is the other's `damage`, and one hit for a
        /// weapon or a hazard.
        takes: Option<Damage>;
        /// It cannot pass, and rebounds with this share of its speed. By default it then takes no
        /// harm as a weapon or a hazard, and neither is hurt unless their sides are foes.
        bounce: Option<f32>, 0.0..=2.0;
        /// As off a paddle: it leaves at up to this many degrees, by how far from the middle it hits.
        deflect: Option<f32>, 0.0..=89.0;
        /// How often one touch counts, if both survive it.
        repeat: Option<Repeat>;
    }
}

impl Review for Collision {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        reader.warn_unused(
            self.bounce.is_none(),
            node,
            &["deflect"],
            "without `bounce`",
        );
    }
}

group! {
    pub struct Part {
        /// What is attached. It is a whole thing, with its own hits, emitters and rules.
        thing: KindId;
        /// Where, as seen when its owner has its usual heading.
        at: Point = "(0, 0)", -10_000.0..=10_000.0;
        /// Degrees that it circles its owner in each tick.
        orbit: f32 = "0", -90.0..=90.0;
        /// Its owner takes no hits while this lives.
        armour: bool;
    }
}

impl Review for Part {}

/// The compiler follows `extends` itself, before it reads the other fields.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parent;

impl Read for Parent {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, _: &Node, _: &Slot, _: &mut Reader) {}

    fn schema(_: &Slot) -> Schema {
        Schema::Thing
    }
}

group! {
    pub struct Definition {
        /// It has all of that thing's fields, but for those that it gives.
        extends: Parent;
        /// Whom it fights.
        side: Side = "Enemy";
        /// Its diameter, or a segment's thickness.
        size: f32 = "32", 0.0..=10_000.0;
        /// With this it is a segment with round ends, which lies along its heading.
        length: Option<f32>, 0.0..=200_000.0;
        /// Degrees between its heading and the way that a segment lies.
        tilt: f32 = "0", -360.0..=360.0;
        /// Hits that destroy it; 0 is never. By default 1, and 0 for a wall or a neutral.
        hits: Option<u32>;
        /// Hits that it deals. By default 1, and 0 for a prize, a wall or a neutral.
        damage: Option<u32>;
        /// Points for destroying or collecting it.
        score: u32 = "0";
        /// It scores for every hit, and not just the last.
        scores_each_hit: bool;
        /// A ship's shield loses this percentage to each hit, and `hits` count once it is empty.
        shield_loss: Option<u32>, 0.0..=100.0;
        /// After a hit, nothing hurts it for this many ticks.
        grace: u32 = "0", 0.0..=3600.0;
        /// It hurts things during their grace, and starts none.
        ignores_grace: bool;
        /// What it touches beyond what its side does, and how. These add to what it inherits, and
        /// the last that fits counts.
        collides: Added<Collision>;
        /// Things or sides that it passes through.
        ignores: Vec<Filter>;
        /// How it moves.
        movement: Movement = "Drift";
        /// Its speed. `(1, 3)` is a random one.
        speed: Span = "0", 0.0..=2000.0;
        /// Which way it starts. By default up for the players' sides, down for the rest, and right
        /// for a segment.
        heading: Option<Direction>;
        /// How its heading changes. By default weapons, hazards and things on a grid face the way that they move.
        facing: Option<Facing>;
        /// Speed that it gains in each tick. Below 0 it slows to a stop.
        acceleration: f32 = "0", -50.0..=50.0;
        /// Degrees by which its way bends in each tick.
        curve: f32 = "0", -90.0..=90.0;
        /// The share of its speed that it loses in each tick.
        drag: f32 = "0", 0.0..=1.0;
        /// Its top speed.
        max_speed: Option<f32>, 0.0..=2000.0;
        /// How much gravity, wells and currents pull it. By default 1, and 0 for a wall.
        weight: Option<f32>, -100.0..=100.0;
        /// It is a well or a current.
        pull: Option<Pull>;
        /// What it does at the field's edges. By default it wraps if the level `wraps`. If not,
        /// ships stop, so do enemies that chase, flee or keep a distance, and all else leaves.
        edge: Option<Edge>;
        /// What it does at those two edges, where that differs.
        top_and_bottom: Option<Edge>;
        /// It expires after this many ticks.
        lifetime: Option<u32>, 1.0..=1e6;
        /// It expires once it has flown this far at its first speed.
        range: Option<f32>, 1.0..=200_000.0;
        /// It grows from nothing to its size over its lifetime, as a blast does.
        grows: bool;
        /// It stays on into the next level.
        stays: bool;
        /// What it sends out. They all run at once.
        emitters: Vec<Emitter>, 0.0..=16.0;
        /// Things that are attached to it, and end with it.
        parts: Vec<Part>;
        /// These add to what it inherits.
        rules: Added<Rule>;
        /// Its picture. With none, it is a plain shape in its `colour`.
        sprite: Sprite;
        /// More pictures, such as a glow.
        layers: Vec<Sprite>, 0.0..=4.0;
        /// For its debris, its caption and its dot on the map. By default that is its sprite's
        /// tint, or else its side's.
        colour: Option<Colour>;
        /// What is seen when it is destroyed. By default that suits its side.
        burst: Option<Burst>;
        /// It arrives in a ring of light.
        warps_in: bool;
        /// Its sounds. Enemies, allies, ships and prizes have ours for any that are left out.
        sounds: Sounds;
        /// Its name for players. By default that is made from its name in the file.
        title: String = "\"\"";
        /// A few words about it, which put it in the Guide.
        about: String = "\"\"";
        /// Its hits show as a meter with this label, as a boss's do.
        meter: Option<String>;
    }
    with {
        /// It or an ancestor gives a `speed`, even if that is 0.
        has_speed: bool;
    }
}

impl Review for Definition {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        self.has_speed |= node.get("speed").is_some();
        let mut unused = |is_unused, fields: &[&str], why| {
            reader.warn_unused(is_unused, node, fields, why);
        };
        let is_ship = self.side == Side::Player;
        unused(!is_ship, &["shield_loss"], "but on the side Player");
        unused(self.length.is_none(), &["tilt"], "without a `length`");
        let is_timed = self.lifetime.is_some() || self.range.is_some();
        unused(self.grows && !is_timed, &["grows"], "without a `lifetime`");
        let is_free = matches!(
            self.movement,
            Movement::Drift | Movement::Chase { .. } | Movement::Flee { .. }
        );
        unused(!is_free, &["acceleration", "curve"], "with this movement");
        let thrusts = matches!(self.movement, Movement::Thrust { .. });
        let has_no_speed = thrusts || self.movement == Movement::Still;
        unused(
            has_no_speed && self.speed.greatest > 0.0,
            &["speed"],
            "with this movement",
        );
        let needs_speed = !has_no_speed && self.movement != Movement::Drift;
        let holds = matches!(self.movement, Movement::Hold { .. });
        let stands = needs_speed && !holds && self.speed.greatest == 0.0;
        unused(stands, &["movement"], "while `speed` is 0");
        let is_passive = matches!(self.side, Side::Weapon | Side::Player | Side::Ally);
        unused(
            is_passive && self.score > 0,
            &["score"],
            "on the players' own side",
        );
        let rules = node.find("rules").map(Node::listed).unwrap_or_default();
        for rule in rules {
            reader.warn_unused(true, rule, &["of"], "in a thing's own rule");
        }
    }
}
