//! Joins a level with the definitions that it uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::action::Action;
use super::blueprint::{Blueprint, title_of};
use super::goal::Goal;
use super::journey;
use super::layout::{Counter, Design};
use super::library::{Index, Layer, Library, Tier, index};
use super::meeting::{Party, meeting};
use super::movement::Movement;
use super::names::{Filter, KindId, Side, thing_name};
use super::read::{Group, Read, Slot};
use super::reader::{Reader, intern};
use super::rule::{Event, Rule, replace_namesakes};
use super::schema::entries;
use super::spawn::Pick;
use super::stage::{Members, Stage};
use super::thing::{Damage, Definition};
use crate::meteor::error::{LevelError, Problems};
use crate::meteor::fields::FIELDS;
use crate::meteor::level::Level;
use crate::meteor::media::Media;
use crate::ron_syntax::{self, Item, Node, nearest};
use crate::text::{clip, thousands};

/// The most things that a level may start with, or allow itself.
pub const MAX_BUDGET: u32 = 250_000;
/// By default a level may hold this many more than it starts with.
const USUAL_BUDGET: u32 = 20_000;
/// The most kinds of thing in one level.
const MAX_KINDS: usize = 250;
/// The most text that one level's things may come to, each counted with all that it extends.
const MAX_DEFINITION_BYTES: usize = 512 * 1024;
const MAX_COUNTERS: usize = 100;
const MAX_ANCESTORS: usize = 16;
/// The groups of dials that only our definitions read.
const DIALS_OF_THINGS: [&str; 11] = [
    "meteors",
    "splitting",
    "craft",
    "torpedoes",
    "armoured",
    "explosive",
    "homing",
    "saucers",
    "boss",
    "power_ups",
    "hyperspace",
];

pub struct Checked<Content> {
    pub content: Content,
    pub warnings: Problems,
}

/// Compiles the levels of one campaign.
pub struct Compiler<'a> {
    pub library: &'a Library<'a>,
    /// `None` takes any picture or sound on trust.
    pub media: Option<&'a Media>,
}

impl Compiler<'_> {
    /// `text` is the file that `level` was read from.
    pub fn stage(
        &self,
        level: &Level,
        path: &Path,
        text: &str,
    ) -> Result<Checked<Stage>, Problems> {
        let file = ron_syntax::parse(text).map_err(|slip| vec![slip.map(Into::into)])?;
        let own = Layer {
            tier: Tier::Level,
            path,
            file: &file,
        };
        let layers = [self.library.layers(), vec![own]].concat();
        let mut reader = Reader::default();
        let things = index(&layers, "things", &mut reader);
        let mut build = Build::new(reader, &layers, &things, level, self.media);
        let design = build.read_design();
        let ships = match design.ship {
            Some(ship) => vec![ship],
            None if !design.ships.is_empty() => design.ships.clone(),
            None => vec![KindId(intern(&mut build.reader.kinds, "craft"))],
        };
        let blueprints = build.read_things(MAX_KINDS, design.wraps);
        if !build.reader.problems.is_empty() {
            return Err(build.reader.problems);
        }
        let stage = build.assemble(level, design, ships, blueprints);
        build.review(&stage, own);
        build.finish(stage)
    }

    /// Every thing that a level could use, as far as it can be read, each with the file that has the
    /// last word on it. That is `None` for one of ours.
    pub fn catalogue(
        &self,
        level: &Level,
        path: &Path,
        text: &str,
    ) -> Vec<(Blueprint, Option<PathBuf>)> {
        let file = ron_syntax::parse(text);
        let own = file.iter().map(|file| Layer {
            tier: Tier::Level,
            path,
            file,
        });
        let layers = Vec::from_iter(self.library.layers().into_iter().chain(own));
        let mut reader = Reader::default();
        let things = index(&layers, "things", &mut reader);
        let mut build = Build::new(reader, &layers, &things, level, self.media);
        things
            .keys()
            .for_each(|name| _ = intern(&mut build.reader.kinds, name));
        let with_file = |blueprint: Blueprint| {
            let layer = things[blueprint.name()].last().map(|it| it.0);
            let file = layer
                .filter(|it| it.tier != Tier::Standard)
                .map(|it| it.path.to_owned());
            (blueprint, file)
        };
        build
            .read_things(16 * MAX_KINDS, true)
            .into_iter()
            .map(with_file)
            .collect()
    }

    /// Checks those of the pack's things that no level has `used`, and warns of each.
    pub fn unused(&self, used: &BTreeSet<String>) -> Result<Checked<()>, Problems> {
        let (layers, level) = (self.library.layers(), Level::default());
        let mut reader = Reader::default();
        let things = index(&layers, "things", &mut reader);
        let mut build = Build::new(reader, &layers, &things, &level, self.media);
        for (name, tiers) in things.iter().filter(|(name, _)| !used.contains(*name)) {
            if let Some(&(layer, item)) = tiers.last().filter(|it| it.0.tier == Tier::Pack) {
                layer.open(&mut build.reader);
                build.reader.warn(item.head(), "no level uses this thing");
                intern(&mut build.reader.kinds, name);
            }
        }
        build.read_things(16 * MAX_KINDS, true);
        build.finish(())
    }
}

struct Build<'a> {
    reader: Reader<'a>,
    layers: &'a [Layer<'a>],
    things: &'a Index<'a>,
    counters: Vec<Counter>,
}

impl<'a> Build<'a> {
    fn new(
        mut reader: Reader<'a>,
        layers: &'a [Layer<'a>],
        things: &'a Index<'a>,
        level: &'a Level,
        media: Option<&'a Media>,
    ) -> Self {
        (reader.level, reader.media) = (Some(level), media);
        reader.things = things.keys().map(String::as_str).collect();
        let mut counters = Vec::new();
        for (name, tiers) in index(layers, "counters", &mut reader) {
            let mut counter = Counter::default();
            for &(layer, item) in &tiers {
                layer.open(&mut reader);
                counter.read(&item.value, &Slot::UNNAMED, &mut reader);
                counter.lasts = layer.tier != Tier::Level;
                if counters.len() == MAX_COUNTERS {
                    reader.refuse(item.head(), format!("there may be {MAX_COUNTERS} counters"));
                } else if FIELDS.iter().any(|dial| dial.path == name) {
                    reader.refuse(item.head(), "a dial has this name; choose another");
                }
            }
            if counter.title.is_empty() {
                counter.title = title_of(&name);
            }
            reader.counters.push(name.clone());
            counters.push(Counter { name, ..counter });
        }
        Self {
            reader,
            layers,
            things,
            counters,
        }
    }

    fn finish<Content>(self, content: Content) -> Result<Checked<Content>, Problems> {
        let (problems, warnings) = (self.reader.problems, self.reader.warnings);
        let checked = Checked { content, warnings };
        problems.is_empty().then_some(checked).ok_or(problems)
    }

    /// The file that has the last word on a field of the design, and that word.
    fn last_given(&self, field: &str) -> Option<(Layer<'a>, &'a Node<'a>)> {
        let mut layers = self.layers.iter().rev();
        layers.find_map(|&layer| Some((layer, layer.file.find(field)?)))
    }

    /// Lists add up from file to file. Any other field is the last file's that gives it.
    fn read_design(&mut self) -> Design {
        let mut design = Design::default();
        for name in Design::fields().into_iter().map(|field| field.name) {
            let given = (self.layers.iter()).filter_map(|&it| Some((it, it.file.find(name)?)));
            let given = match name {
                "place" | "waves" | "rules" => given.collect(),
                _ => Vec::from_iter(self.last_given(name)),
            };
            for (layer, node) in given {
                layer.open(&mut self.reader);
                let before = design.rules.len();
                design.read_field(name, node, &mut self.reader);
                if name == "upgrades" {
                    journey::check_names(&design.upgrades, node, &mut self.reader);
                }
                for (rule, node) in design.rules[before..].iter().zip(node.listed()) {
                    if rule.on.needs_thing() && rule.of.is_none() {
                        let cause = "this happens to a thing; say which, as in of: \"boss\"";
                        self.reader.refuse(node.find("on").unwrap_or(node), cause);
                    }
                }
            }
        }
        design
    }

    /// Reads each thing that has been named, and so on for those that they name.
    fn read_things(&mut self, most: usize, wraps: bool) -> Vec<Blueprint> {
        let (mut blueprints, mut bytes) = (Vec::new(), 0);
        while let Some(name) = self.reader.kinds.get(blueprints.len()).cloned() {
            let (mut definition, ancestry) = (Definition::default(), self.ancestry(&name));
            for &(_, layer, item) in ancestry.iter().rev() {
                layer.open(&mut self.reader);
                definition.read(&item.value, &Slot::UNNAMED, &mut self.reader);
            }
            bytes += ancestry.iter().map(|it| it.2.span().len()).sum::<usize>();
            if blueprints.len() == most || bytes / MAX_DEFINITION_BYTES >= most / MAX_KINDS {
                let cause = format!(
                    "a level may use {MAX_KINDS} kinds of thing, whose definitions come to 512 KiB \
                     with what they extend; this one is past that"
                );
                self.reader.refuse(ancestry[0].2.head(), cause);
                break;
            }
            replace_namesakes(&mut definition.rules.0);
            let lineage = ancestry.into_iter().map(|(name, ..)| name).collect();
            blueprints.push(Blueprint::new(lineage, definition, wraps));
        }
        blueprints
    }

    /// A thing's definition, then that of each that it extends. One that extends its own name
    /// builds on the definition that it replaces.
    fn ancestry(&mut self, name: &str) -> Vec<(String, Layer<'a>, &'a Item<'a>)> {
        let (mut name, mut tiers) = (name.to_owned(), &self.things[name][..]);
        let (mut found, fields) = (Vec::new(), Definition::fields());
        while let Some((&(layer, item), earlier)) = tiers.split_last() {
            found.push((name.clone(), layer, item));
            layer.open(&mut self.reader);
            let given = entries(&item.value, &fields);
            let Some(&(_, node)) = given.iter().find(|(field, _)| *field == "extends") else {
                break;
            };
            let slot = Slot {
                name: "extends",
                limits: None,
            };
            let Some(parent) = thing_name(node, &slot, &mut self.reader) else {
                break;
            };
            let is_amendment = parent == name && !earlier.is_empty();
            if !is_amendment && found.iter().any(|(seen, ..)| *seen == parent) {
                let names = found.iter().map(|(name, ..)| name).chain([&parent]);
                let circle = Vec::from_iter(names.map(|name| clip(name))).join(" → ");
                self.reader
                    .refuse(node, format!("`extends` goes in a circle: {circle}"));
                break;
            } else if found.len() > MAX_ANCESTORS {
                let cause = format!("`extends` may go {MAX_ANCESTORS} deep");
                self.reader.refuse(node, cause);
                break;
            }
            tiers = if is_amendment {
                earlier
            } else {
                &self.things[&parent]
            };
            name = parent;
        }
        found
    }

    fn assemble(
        &mut self,
        level: &Level,
        mut design: Design,
        ships: Vec<KindId>,
        mut things: Vec<Blueprint>,
    ) -> Stage {
        let meteors = Filter::named("meteor", &mut self.reader);
        let groups = self.groups(&things);
        let has_enemies = !groups[Filter::side(Side::Enemy).index()].list.is_empty();
        let mut goals = design.goal.clone();
        let only_protects = goals.iter().all(|it| matches!(it, Goal::Protect { .. }));
        goals.extend((only_protects && has_enemies && !self.reader.can_win).then_some(Goal::Clear));

        for (index, upgrade) in design.upgrades.iter().enumerate() {
            for rule in &upgrade.rules {
                let of = rule.of.unwrap_or(Filter::side(Side::Player));
                for kind in &groups[of.index()].list {
                    let upgrade = Some(index);
                    things[kind.index()].definition.rules.0.push(Rule {
                        upgrade,
                        ..rule.clone()
                    });
                }
            }
        }
        let mut rules = std::mem::take(&mut design.rules.0);
        replace_namesakes(&mut rules);
        rules.retain(|rule| !rule.r#do.is_empty());
        let mut waves = 0;
        for wave in design.waves.iter() {
            rules.push(wave.rule(waves));
            waves += u32::from(rules.last().is_some_and(|rule| rule.is_wave));
        }
        rules.extend(goal_rules(&goals, waves, &things, &groups));
        for (index, rule) in rules.iter_mut().enumerate() {
            rule.shared = Some(index);
            for kind in rule.of.iter().flat_map(|of| &groups[of.index()].list) {
                things[kind.index()].definition.rules.0.push(rule.clone());
            }
        }

        let has_pull = design.gravity.0 != [0.0; 2] || things.iter().any(|it| it.pull.is_some());
        for thing in things
            .iter_mut()
            .filter(|it| !has_pull || !is_pulled(&it.movement))
        {
            thing.weight = 0.0;
        }
        let groups_of = |kind: usize| {
            let groups = &groups;
            move |filter: Filter| groups[filter.index()].has[kind]
        };
        let mut meetings = Vec::with_capacity(things.len().pow(2));
        for (a, b) in (0..things.len()).flat_map(|a| (0..things.len()).map(move |b| (a, b))) {
            let (is_a, is_b) = (groups_of(a), groups_of(b));
            let party = |blueprint, is| Party { blueprint, is };
            meetings.push(meeting(
                &party(&things[a], &is_a),
                &party(&things[b], &is_b),
            ));
        }
        let hurts_ship = |kind: KindId| {
            let meeting = meetings[ships[0].index() * things.len() + kind.index()];
            meeting.is_some_and(|meeting| meeting.takes != Damage::Hits { hits: 0 })
        };
        let dangers = things
            .iter()
            .map(|it| danger_radius(it, &things, hurts_ship));
        let dangers = Vec::from_iter(dangers);
        for (thing, danger) in things.iter_mut().zip(dangers) {
            thing.danger_radius = danger;
        }

        // Our own things are known to stay within bounds, and released games had no budget.
        let is_designed =
            level.design.is_some() || self.layers.iter().any(|it| it.tier == Tier::Pack);
        let usual = (placed(&design) + u64::from(USUAL_BUDGET)).min(MAX_BUDGET.into()) as u32;
        Stage {
            level: level.clone(),
            things: things.into_iter().map(Arc::new).collect(),
            ships,
            counters: std::mem::take(&mut self.counters),
            goals,
            rules,
            waves,
            budget: (design.budget).unwrap_or(if is_designed { usual } else { u32::MAX }),
            sought: self.reader.sought.iter().copied().map(Filter).collect(),
            meteors,
            sounds: self.reader.sounds.iter().cloned().collect(),
            groups,
            meetings,
            design,
        }
    }

    fn groups(&self, things: &[Blueprint]) -> Vec<Members> {
        let group = |name: String, matches: &dyn Fn(&Blueprint) -> bool| {
            let has = Vec::from_iter(things.iter().map(matches));
            let kinds = (0..things.len() as u16).map(KindId);
            let list = kinds.filter(|kind| has[kind.index()]).collect();
            Members { name, list, has }
        };
        let sides = Side::ALL.map(|side| group(format!("{side:?}"), &|it| it.side == side));
        let named =
            (self.reader.filters.iter()).map(|name| group(name.clone(), &|it| it.is_a(name)));
        sides.into_iter().chain(named).collect()
    }

    /// What can be told only of the whole.
    fn review(&mut self, stage: &Stage, own: Layer<'a>) {
        for (filter, mut problem) in std::mem::take(&mut self.reader.wanted) {
            if let LevelError::NotInLevel { found, nearest: it } = &mut problem.cause
                && stage.members(Filter(filter)).is_empty()
            {
                let present = stage.things.iter().map(|thing| thing.name());
                *it = nearest(found.trim_matches('"'), present).map(str::to_owned);
                self.reader.problems.push(problem);
            }
        }
        let place_of = |field| self.last_given(field).unwrap_or((own, own.file));
        let ship = if stage.design.ship.is_some() {
            "ship"
        } else {
            "ships"
        };
        let [ship, goal, place] = [ship, "goal", "place"].map(place_of);
        let reader = &mut self.reader;
        let mut refuse = |is_wrong: bool, (layer, node): (Layer<'a>, &Node), cause: String| {
            let (layer, node) = if layer.tier == Tier::Standard {
                (own, own.file)
            } else {
                (layer, node)
            };
            layer.open(reader);
            if is_wrong {
                reader.refuse(node, cause);
            }
        };
        let is_ship = (stage.ships.iter()).all(|&ship| stage.thing(ship).side == Side::Player);
        refuse(!is_ship, ship, "a ship must have side: Player".into());
        let has_no_enemy = stage.members(Filter::side(Side::Enemy)).is_empty();
        let cause = "the goal is Clear, and nothing in this level has side: Enemy".into();
        refuse(
            has_no_enemy && stage.goals.contains(&Goal::Clear),
            goal,
            cause,
        );
        let [count, budget] = [placed(&stage.design), stage.budget.into()];
        let [shown, most] = [count, budget].map(thousands);
        let cause = format!("this level starts with {shown} things, and its budget is {most}");
        refuse(count > budget, place, cause);

        own.open(reader);
        let can_end = |goal: &Goal| !matches!(goal, Goal::Protect { .. });
        if !reader.can_win && !stage.goals.iter().any(can_end) {
            let place = own.file.get("version").map_or(own.file, Item::head);
            reader.warn(
                place,
                "nothing wins this level: it has no enemy, goal or rule that wins",
            );
        }
        let dials = FIELDS
            .iter()
            .filter(|it| DIALS_OF_THINGS.contains(&it.section()));
        for dial in dials.filter(|dial| !dial.is_switch()) {
            let is_unused = !reader.dials_read.contains(dial.path);
            if let Some(group) = own.file.find(dial.section()) {
                let why = "here: nothing in this level uses it";
                reader.warn_unused(is_unused, group, &[dial.name()], why);
            }
        }
    }
}

fn placed(design: &Design) -> u64 {
    let counts = design.place.iter().map(|spawn| spawn.count_after(0));
    counts.map(u64::from).sum()
}

/// The others set their own velocity in every tick.
fn is_pulled(movement: &Movement) -> bool {
    use Movement::*;
    !matches!(
        movement,
        Still | Orbit { .. } | Path(_) | Hold { .. } | March { .. } | Maze { .. } | Lanes { .. }
    )
}

/// A rule that loses for each thing to protect, and one that wins for all the rest.
fn goal_rules(goals: &[Goal], waves: u32, things: &[Blueprint], groups: &[Members]) -> Vec<Rule> {
    let (mut rules, mut to_win) = (Vec::new(), Vec::new());
    for &goal in goals {
        let Goal::Protect { thing, .. } = goal else {
            to_win.extend(goal.conditions(waves));
            continue;
        };
        let first = groups[thing.0.index()].list.first();
        let title = first.map_or("", |kind| &things[kind.index()].title);
        let why = format!("{title} lost");
        rules.push(Rule::new(
            Event::Always,
            goal.conditions(waves),
            Action::Lose { why },
        ));
    }
    rules.extend((!to_win.is_empty()).then(|| Rule::new(Event::Always, to_win, Action::Win)));
    rules
}

fn danger_radius(
    thing: &Blueprint,
    all: &[Blueprint],
    hurts_ship: impl Fn(KindId) -> bool,
) -> Option<f32> {
    let rules = thing.live_rules().map(|(_, rule)| rule);
    let on_death = rules.filter(|rule| matches!(rule.on, Event::Destroyed { .. }));
    on_death.flat_map(|rule| &rule.r#do).find_map(|action| {
        let Action::Spawn(spawn) = action else {
            return None;
        };
        let Pick::One(kind) = spawn.thing else {
            return None;
        };
        let left = &all[kind.index()];
        (left.grows && hurts_ship(kind)).then_some(left.size / 2.0)
    })
}
