//! The passing of time: things expire, levels begin and end, and so does the game.

use std::iter::zip;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{CounterId, Event, Side, Stage, Upgrade};
use rules::meteor::{Inputs, Standing, Waypoint};

use super::census::Census;
use super::components::{Craft, Crowd, Grace, Id, Lifetime, Memory, Mount, RuleState, Thing};
use super::director::{Cue, Director, MAX_STEPS, direct, direct_each};
use super::entry::{Entry, despawn_all, is_crowd};
use super::events::SimEventKind;
use super::game::{Game, Phase, Round, Rules, Tally};
use super::rng::Rng;
use super::space::Field;
use super::spawning::Birth;
use super::targets::Targets;
use super::upgrades;

type Clocks<'a> = AnyOf<(&'a mut Craft, &'a mut Grace, &'a mut Memory)>;

/// A destroyed craft has no `Thing`, so its time stands still.
pub(super) fn count_down(
    mut game: ResMut<Game>,
    mut census: ResMut<Census>,
    things: Query<Clocks, With<Thing>>,
) {
    census.steps_left = MAX_STEPS;
    game.round.saying.take_if(|(_, ticks_left)| {
        *ticks_left -= 1;
        *ticks_left == 0
    });
    for (craft, grace, memory) in things {
        if let Some(mut craft) = craft {
            craft.combo_ticks = craft.combo_ticks.saturating_sub(1);
            if craft.combo_ticks == 0 {
                craft.end_combo();
            }
        }
        if let Some(mut grace) = grace {
            grace.0 = grace.0.saturating_sub(1);
        }
        if let Some(mut memory) = memory {
            memory.age += 1;
        }
    }
}

pub(super) fn expire(world: &mut World, mortal: &mut QueryState<(Entity, &Id, &mut Lifetime)>) {
    let mut expired = Vec::new();
    for (entities, ids, mut lifetimes) in mortal.contiguous_iter_mut(world).into_iter().flatten() {
        for (row, lifetime) in lifetimes.bypass_change_detection().iter_mut().enumerate() {
            lifetime.ticks_left = lifetime.ticks_left.saturating_sub(1);
            if lifetime.ticks_left == 0 {
                expired.push((ids[row], entities[row]));
            }
        }
    }
    direct_each(world, expired, |director, actor| {
        director.happen(Cue::of(actor), |event| event == Event::Expired);
        director.remove(&actor);
    });
}

pub(super) fn advance(world: &mut World) {
    let is_level_over = direct(world, |director| {
        director.game.tick += 1;
        director.game.round.ticks += 1;
        director.game.last_inputs = director.controls.inputs;
        match &mut director.game.phase {
            Phase::Playing => director.judge(),
            Phase::Cleared { ticks_left } => *ticks_left -= 1,
            Phase::Choosing(_) | Phase::Over => {}
        }
        director.game.phase == Phase::Cleared { ticks_left: 0 }
    });
    if is_level_over {
        next_level(world);
    }
}

impl Director<'_> {
    /// Runs the level's `Always` rules, its goals among them, and ends it if it is won or lost.
    fn judge(&mut self) {
        // Whatever else has used up the budget, the level can still end.
        self.census.steps_left = MAX_STEPS;
        self.poll_level(|event| event == Event::Always);
        let crafts = self.census.crafts.into_iter().flatten();
        let mut crafts = crafts.filter_map(|entity| self.world.get::<Craft>(entity));
        if self.game.round.is_lost || crafts.all(|it| !it.alive && it.revival.is_none()) {
            self.game.phase = Phase::Over;
            self.events.push(Vec2::ZERO, SimEventKind::GameOver);
        } else if self.game.round.is_won {
            self.clear_level();
        }
    }

    fn clear_level(&mut self) {
        let (level, number) = (&self.stage.level, self.game.level);
        self.census.steps_left = MAX_STEPS;
        let medals = self.stage.design.medals.iter().enumerate();
        let earned = medals.filter(|(_, medal)| self.all_hold(&medal.r#if, &Cue::default()));
        let earned = earned.fold(0, |all, (index, _)| all | 1 << index);
        if !self.stage.design.medals.is_empty() {
            self.game.medals.insert(number, earned);
        }
        for player in 0..self.players {
            if let Some(mut craft) = self.craft(player as u8).filter(|craft| craft.alive) {
                craft.repair(level.shield_repair);
            }
        }
        let mut things = self
            .world
            .query_filtered::<(Entity, &Thing), Without<Crowd>>();
        let is_hazard = |thing: &Thing| self.stage.thing(thing.kind).side == Side::Hazard;
        let hazards = things
            .iter(self.world)
            .filter(|(_, thing)| is_hazard(thing));
        for hazard in Vec::from_iter(hazards.filter_map(|(entity, _)| self.actor(entity))) {
            self.remove(&hazard);
        }
        let ticks_left = level.intermission;
        self.game.phase = Phase::Cleared { ticks_left };
        (self.events).push(Vec2::ZERO, SimEventKind::LevelCleared { level: number });
    }
}

/// After the intermission.
fn next_level(world: &mut World) {
    let Rules {
        stage,
        campaign,
        seed,
        ..
    } = world.resource::<Rules>().clone();
    let game = world.resource_mut::<Game>().into_inner();
    if let Some(ending) = campaign.ending(game.level) {
        (game.phase, game.is_won, game.last_words) = (Phase::Over, true, ending);
        return direct(world, |it| {
            it.events.push(Vec2::ZERO, SimEventKind::GameOver)
        });
    }
    match upgrades::offer(&stage, &game.upgrades, seed, game.level) {
        [None, ..] => go_on(world, None),
        offer => game.phase = Phase::Choosing(offer),
    }
}

/// Leaves a level that has been won for the next.
pub(super) fn go_on(world: &mut World, newest_upgrade: Option<String>) {
    let Rules {
        stage, campaign, ..
    } = world.resource::<Rules>().clone();
    let game = world.resource_mut::<Game>().into_inner();
    let lasting = zip(&stage.counters, &game.round.counters).filter(|(counter, _)| counter.lasts);
    (game.kept_counters).extend(lasting.map(|(counter, &value)| (counter.name.clone(), value)));
    game.level = game.level.saturating_add(1);
    game.waypoint = None;
    // Upgrades act again as each level starts, so what they have changed must not be carried over.
    if campaign.is_journey() || !stage.design.upgrades.is_empty() {
        let waypoint = upgrades::waypoint(world, newest_upgrade);
        return begin_at(world, waypoint);
    }

    let stays = |entry: &Entry| entry.thing.is_some_and(|it| stage.thing(it.kind).stays);
    let mut kept = match stage.things.iter().any(|it| it.stays && is_crowd(it)) {
        true => Entry::all::<Without<Mount>>(world),
        false => Entry::all::<(Without<Mount>, Without<Crowd>)>(world),
    };
    kept.retain(|entry| entry.craft().is_some() || stays(entry));
    begin_level(world, |director| {
        for entry in kept {
            match entry.craft() {
                Some(_) => director.carry_ship(entry, &stage),
                None => director.carry_over(&entry, &stage),
            };
        }
    });
}

/// Begins the level that [`Game`] names, with the ships as it first found them.
pub(super) fn begin_afresh(world: &mut World) {
    let old = Entry::all::<With<Craft>>(world);
    begin_level(world, |director| {
        for player in 0..director.players {
            let is_theirs = |it: &&Entry| it.craft().is_some_and(|craft| craft.player == player);
            let old = old.iter().find(is_theirs);
            let standing = old.and_then(Entry::craft).map(|craft| Standing {
                shield: craft.shield_at_level_start,
                score: craft.score_at_level_start,
                torpedoes_fired: craft.torpedoes_fired,
                meteors_hit: craft.meteors_hit,
            });
            director.launch_ship(player, standing, old.map(|old| old.id));
        }
    });
}

/// Begins a level from nothing but its waypoint, so that a saved run goes on exactly as it would have.
pub(super) fn begin_at(world: &mut World, waypoint: Waypoint) {
    let game = world.resource_mut::<Game>().into_inner();
    (game.tick, game.level, game.ids_given) = (waypoint.tick, waypoint.level, waypoint.ids_given);
    (game.medals, game.upgrades) = (waypoint.medals.clone(), waypoint.upgrades.clone());
    (game.kept_counters, game.last_inputs) = (waypoint.counters.clone(), Inputs::default());
    game.waypoint = Some(waypoint.clone());
    begin_level(world, |director| {
        for player in 0..director.players {
            director.launch_ship(player, waypoint.crafts.get(player).copied(), None);
        }
    });
}

/// Empties the field, lets the ships and what stays `enter`, and lays out the level.
fn begin_level(world: &mut World, enter: impl FnOnce(&mut Director)) {
    despawn_all(world);
    let level = world.resource::<Game>().level;
    let mut rules = world.resource_mut::<Rules>();
    rules.stage = rules.campaign.stage(level);
    rules.field = Field::of(&rules.stage.level);
    let mut layout = Rng::for_level(rules.seed, level);
    let census = Census::new(&rules.stage);
    world.insert_resource(census);
    world.insert_resource(Targets::default());
    direct(world, |director| {
        let stage = director.stage;
        director.census.steps_left = stage.budget.saturating_add(MAX_STEPS);
        (director.game.phase, director.game.rng) = (Phase::Playing, layout.fork());
        let taken = |it: &Upgrade| {
            director
                .game
                .upgrades
                .get(&it.name)
                .map_or(0, |&n| n.min(it.most))
        };
        director.game.round = Round {
            upgrades: stage.design.upgrades.iter().map(taken).collect(),
            tallies: vec![Tally::default(); stage.things.len()],
            counters: vec![0.0; stage.counters.len()],
            rules: vec![RuleState::default(); stage.rules.len()],
            ..Round::default()
        };
        for (index, counter) in stage.counters.iter().enumerate() {
            let kept = director.game.kept_counters.get(&counter.name);
            let value = kept.copied().filter(|_| counter.lasts);
            director.set_counter(CounterId(index), value.unwrap_or(counter.start.into()));
        }
        (director.events).push(Vec2::ZERO, SimEventKind::LevelStarted { level });
        enter(director);
        director.layout = Some(layout);
        for spawn in stage.design.place.iter() {
            director.place(spawn, &Cue::default());
        }
        director.layout = None;
        director.game.round.meteors_at_start = director.census.alive(stage, stage.meteors);
        director.poll_level(|event| event == Event::Start);
    });
}

impl Director<'_> {
    /// A thing that stays goes on as this level defines it, if it does.
    fn carry_over(&mut self, old: &Entry, before: &Stage) -> Option<()> {
        let thing = old.thing?;
        let kind = self.stage.kind_named(before.thing(thing.kind).name())?;
        let (position, velocity) = (self.field.wrap(old.body.position), old.body.velocity);
        let birth = Birth {
            multiple: thing.multiple,
            ..Birth::new(kind, position, velocity.normalize_or(Vec2::Y), thing.player)
        };
        // Its speed and picture are already drawn, and the level's numbers must not change.
        self.layout = Some(Rng::new(old.id.0));
        let mut entry = self.design(birth);
        self.layout = None;
        (entry.id, entry.body.velocity, entry.lifetime) = (old.id, velocity, old.lifetime);
        self.admit(entry).map(drop)
    }
}
