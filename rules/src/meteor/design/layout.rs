//! What a level holds beyond its dials: its things and their places, waves, rules and goals.

use super::action::Action;
use super::condition::{Condition, Quantity};
use super::goal::{Goal, Medal};
use super::journey::Upgrade;
use super::look::SoundName;
use super::macros::{choice, field_info, group, slot};
use super::names::{Filter, KindId, Point, Side};
use super::read::{Added, Group, Read, Review, Slot};
use super::reader::Reader;
use super::rule::{Event, Rule};
use super::schema::{FieldInfo, Schema};
use super::spawn::Spawn;
use super::thing::Definition;
use crate::ron_syntax::Node;

choice! {
    #[derive(Copy)]
    pub enum Show {
        /// As a number.
        Number,
        /// As a meter from 0 to its `max`, or else to its `start`.
        Meter,
        /// Not at all.
        Hidden,
    }
}

group! {
    pub struct Counter {
        /// Its first value.
        start: f32 = "0";
        /// How players see it.
        show: Show = "Number";
        /// It goes no lower than this. A meter's is 0.
        min: Option<f32>;
        /// It goes no higher than this.
        max: Option<f32>;
        /// Its name for players. By default that is made from its name in the file.
        title: String = "\"\"";
    }
    with {
        name: String;
        /// It is declared in a file of definitions, and so keeps its value from level to level.
        lasts: bool;
    }
}

impl Review for Counter {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        if self.show == Show::Meter {
            self.min.get_or_insert(0.0);
            if *self.max.get_or_insert(self.start) <= 0.0 {
                reader.refuse(node, "a meter needs a `max` or a `start` above 0");
            }
        }
    }
}

group! {
    pub struct Timing {
        /// The tick at which it comes. Without this it comes once the waves above it have come and
        /// no enemy is left.
        time: Option<u32>;
        /// It comes again after each so many ticks, from its `time` or from the start.
        every: Option<u32>, 1.0..=1e6;
        /// With `every`: how often in all. Without this it never ends, and `Clear` does not wait.
        times: Option<u32>, 1.0..=1e6;
        /// It also waits until the waves above it have come, and at most this many enemies are left.
        left: Option<u32>;
        /// A line to show as it comes.
        say: Option<String>;
    }
}

/// A placement that comes later.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wave {
    pub timing: Timing,
    pub spawn: Spawn,
}

impl Group for Wave {
    const NAME: &'static str = "Wave";

    fn fields() -> Vec<FieldInfo> {
        [Spawn::fields(), Timing::fields()].concat()
    }

    fn read_field(&mut self, name: &str, node: &Node, reader: &mut Reader) {
        self.timing.read_field(name, node, reader);
        self.spawn.read_field(name, node, reader);
    }
}

impl Review for Wave {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        self.spawn.review(node, reader);
        let is_single = self.timing.every.is_none();
        reader.warn_unused(is_single, node, &["times"], "without `every`");
    }
}

impl Wave {
    /// The rule that this is a shorthand for. So many waves that end come `before` it.
    pub(super) fn rule(&self, before: u32) -> Rule {
        let Timing {
            time,
            every,
            times,
            left,
            ref say,
        } = self.timing;
        let at_least = |a, count: u32| Condition::AtLeast {
            a,
            b: Quantity::constant(count),
        };
        let mut conditions = vec![at_least(Quantity::Time, time.unwrap_or(0))];
        if let Some(left) = left.or(time.or(every).is_none().then_some(0)) {
            let thing = Filter::side(Side::Enemy);
            let (a, b) = (Quantity::Alive { thing }, Quantity::constant(left));
            conditions.extend([
                at_least(Quantity::Waves, before),
                Condition::AtMost { a, b },
            ]);
        }
        let (on, action) = (
            Event::Every { ticks: 1 },
            Action::Spawn(self.spawn.clone().into()),
        );
        let times = if every.is_some() { times } else { Some(1) };
        let mut rule = Rule {
            times,
            cooldown: every.unwrap_or(0),
            is_wave: times.is_some(),
            ..Rule::new(on, conditions, action)
        };
        rule.r#do
            .extend(say.clone().map(|text| Action::Say { text, r#for: 300 }));
        rule
    }
}

/// `{"name": (...), ...}`. The compiler reads these itself, as it comes to need them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ByName<Entry>(std::marker::PhantomData<Entry>);

impl<Entry: Read> Read for ByName<Entry> {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, _: &Node, _: &Slot, _: &mut Reader) {}

    fn schema(slot: &Slot) -> Schema {
        Schema::Map(Entry::schema(slot).into())
    }
}

group! {
    pub struct Design {
        /// `{"name": (...), ...}`: things of its own.
        things: ByName<Definition>;
        /// What is on the field as the level begins.
        place: Added<Spawn>, 0.0..=2000.0;
        /// What comes later.
        waves: Added<Wave>, 0.0..=500.0;
        /// The level is won once all of these are met. With none, it is `Clear` unless a rule wins it.
        goal: Vec<Goal>, 0.0..=8.0;
        /// The thing that each player steers. By default that is "craft".
        ship: Option<KindId>;
        /// Up to four ships for each player to choose from, unless there is a `ship`.
        ships: Vec<KindId>, 0.0..=4.0;
        /// Where the ships start, side by side. Without this they stay where the last level left them.
        start: Option<Point>;
        /// Whether things wrap at the edges, unless they say otherwise.
        wraps: bool = "true";
        /// Speed that every thing gains in each tick, such as (0, -0.1).
        gravity: Point = "(0, 0)", -10.0..=10.0;
        /// `{"name": (...), ...}`: numbers that rules can change and compare.
        counters: ByName<Counter>;
        /// The level's own rules.
        rules: Added<Rule>, 0.0..=200.0;
        /// Up to three things to strive for.
        medals: Vec<Medal>, 0.0..=3.0;
        /// After the level, the players choose one of three of these.
        upgrades: Vec<Upgrade>, 0.0..=100.0;
        /// A WAV or Ogg file that repeats, in place of our music.
        music: Option<SoundName>;
        /// Winning this file's last level ends the game, with these words.
        ending: Option<String>;
        /// The most things that can be on the field. By default 20,000 more than it starts with.
        budget: Option<u32>, 1.0..=250_000.0;
    }
}
