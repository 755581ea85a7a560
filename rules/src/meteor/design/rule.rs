//! Rules: on an event, if conditions hold, do actions.

use super::action::{Action, Whom};
use super::condition::{Condition, Quantity};
use super::macros::{choice, field_info, group, slot};
use super::names::{Button, Filter};
use super::read::Review;
use super::reader::Reader;
use super::spawn::Border;
use crate::ron_syntax::Node;

choice! {
    #[derive(Copy)]
    pub enum Event {
        /// As the level begins, or as the thing appears.
        Start,
        /// Once, so many `ticks` after that.
        At { ticks: u32; },
        /// After each so many `ticks`.
        Every { ticks: u32, 1.0..=1e6; },
        /// In every tick.
        Always,
        /// The thing comes into touch with another, or stays so with a `collides` of `repeat: Always`.
        /// This alone makes them notice each other, and does no harm.
        Touch { with: Filter; },
        /// The thing is hit, and survives.
        Hit { by: Option<Filter>; },
        /// The thing is destroyed or collected.
        Destroyed { by: Option<Filter>; not_by: Option<Filter>; },
        /// The thing's lifetime or range is up.
        Expired,
        /// The thing wraps, bounces, stops or leaves at an edge. One that leaves is outside by then.
        Edge { side: Border = "Any"; },
        /// One of the thing's emitters fires.
        Fired,
        /// A `button` goes down: its own player's for a thing, and anyone's for a level.
        Pressed { button: Button; },
        /// In every tick for which a `button` is down.
        Held { button: Button; },
    }
}

impl Event {
    /// Whether it happens only to a thing.
    pub fn needs_thing(self) -> bool {
        self.has_other() || matches!(self, Self::Expired | Self::Edge { .. } | Self::Fired)
    }

    fn has_other(self) -> bool {
        matches!(
            self,
            Self::Touch { .. } | Self::Hit { .. } | Self::Destroyed { .. }
        )
    }

    /// Whether it comes by the clock or from a button, and so has to be looked for in each tick.
    pub fn is_polled(self) -> bool {
        !self.needs_thing()
    }
}

group! {
    pub struct Rule {
        /// When it runs.
        on: Event;
        /// What it does, in order.
        r#do: Vec<Action>;
        /// It does nothing unless all of these hold.
        r#if: Vec<Condition>;
        /// In a level's rule: the things that it is about, as if each had this rule.
        of: Option<Filter>;
        /// It acts at most this often: in the level for a level's rule, else in the thing's life.
        times: Option<u32>;
        /// Ticks after acting before it can act again.
        cooldown: u32 = "0";
        /// With `Every`: a turn whose conditions fail waits for them, and is not lost.
        waits: bool;
        /// It replaces an inherited rule of this name. A ship's shows its cooldown under it.
        name: String = "\"\"";
    }
    with {
        /// Its place among the level's rules, if it is one of those, which keep their own count.
        shared: Option<usize>;
        /// It sends a wave that must come before the level is clear.
        is_wave: bool;
        /// The index of the upgrade that it belongs to.
        upgrade: Option<usize>;
    }
}

impl Rule {
    pub(super) fn new(on: Event, conditions: Vec<Condition>, action: Action) -> Self {
        Self {
            on,
            r#if: conditions,
            r#do: vec![action],
            ..Self::default()
        }
    }

    /// Whether it has to know the time, or how often it has acted.
    pub fn needs_memory(&self) -> bool {
        let counts = self.times.is_some() || self.cooldown > 0;
        let asks_age = self
            .r#if
            .iter()
            .any(|it| it.sides().is_some_and(|it| it.contains(&&Quantity::Age)));
        self.on.is_polled() || asks_age || counts && self.shared.is_none()
    }
}

/// Puts each rule in the place of an earlier one of its name.
pub(super) fn replace_namesakes(rules: &mut Vec<Rule>) {
    for rule in std::mem::take(rules) {
        let is_namesake = |earlier: &&mut Rule| !rule.name.is_empty() && earlier.name == rule.name;
        match rules.iter_mut().find(is_namesake) {
            Some(earlier) => *earlier = rule,
            None => rules.push(rule),
        }
    }
}

impl Review for Rule {
    const GATES: &'static [&'static str] = &["if", "times"];

    fn is_idle(&self) -> bool {
        self.times == Some(0) || Condition::never_hold(&self.r#if)
    }

    fn review(&mut self, node: &Node, reader: &mut Reader) {
        let is_timer = matches!(self.on, Event::Every { .. });
        reader.warn_unused(!is_timer, node, &["waits"], "but with `Every`");
        if self.r#do.is_empty() && self.name.is_empty() {
            reader.warn(node, "this rule has no effect: it has nothing to `do`");
        }
        let written = node.find("do").map(Node::listed).unwrap_or_default();
        for (action, node) in self.r#do.iter().zip(written) {
            reader.can_win |= *action == Action::Win && !reader.is_standard && !reader.is_idle;
            if whom(action) == Some(Whom::Other) && !self.on.has_other() {
                reader.refuse(node, "only `Touch`, `Hit` and `Destroyed` have an `Other`");
            }
            match action {
                Action::Change { add, times, .. } if *add == 0.0 && *times == 1.0 => {
                    reader.warn(node, "this change has no effect without `add` or `times`");
                }
                Action::Revive { .. } if !matches!(self.on, Event::Destroyed { .. }) => {
                    reader.warn(node, "`Revive` has no effect but on `Destroyed`");
                }
                Action::Emit(_) => {
                    let timing = ["every", "rate", "start", "burst", "warning", "sequence"];
                    reader.warn_unused(true, node, &timing, "in `Emit`, which is one volley");
                }
                _ => {}
            }
        }
        // It stays in its list, so that a ship's cooldowns mean the same from level to level.
        if self.is_idle() {
            self.r#do.clear();
        }
    }
}

fn whom(action: &Action) -> Option<Whom> {
    match *action {
        Action::Become { whom, .. }
        | Action::Change { whom, .. }
        | Action::Arm { whom, .. }
        | Action::Shelter { whom, .. }
        | Action::Repair { whom, .. }
        | Action::Hurt { whom, .. }
        | Action::Destroy { whom }
        | Action::Remove { whom }
        | Action::Launch { whom, .. }
        | Action::Push { whom, .. }
        | Action::MoveBy { whom, .. }
        | Action::MoveTo { whom, .. } => Some(whom),
        _ => None,
    }
}
