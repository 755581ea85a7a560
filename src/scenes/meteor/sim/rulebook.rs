//! Decides when rules act.

use std::iter::zip;

use bevy::ecs::prelude::*;
use bevy::ecs::query::QueryFilter;
use rules::meteor::design::{Event, Rule};

use super::components::{Craft, Id, Memory, RuleState, Thing};
use super::director::{Cue, Director, direct, direct_each};
use super::game::{Controls, Game, Phase, Rules};

/// Whether the clock or a button calls for a rule, at this `time` of its thing or level.
fn is_due(rule: &Rule, state: &RuleState, time: u64, controls: &Controls, by: Option<u8>) -> bool {
    match rule.on {
        _ if rule.r#do.is_empty() => false,
        Event::At { ticks } => state.turns == 0 && time >= ticks.into(),
        Event::Every { ticks } => time >= (state.turns + 1) * u64::from(ticks),
        Event::Always => true,
        Event::Pressed { button } => controls.presses(by, button),
        Event::Held { button } => controls.holds(by, button),
        _ => false,
    }
}

type Mindful<'a> = (Entity, &'a Id, &'a Thing, &'a Memory);

/// Ships come first, so that one which jumps fires from where it lands.
pub(super) fn poll_ships(world: &mut World, ships: &mut QueryState<Mindful, With<Craft>>) {
    poll_things(world, ships);
}

pub(super) fn poll_the_rest(world: &mut World, things: &mut QueryState<Mindful, Without<Craft>>) {
    let rules = &world.resource::<Rules>().stage.rules;
    let is_timed = |event| !matches!(event, Event::Always | Event::Start);
    if world.resource::<Game>().phase == Phase::Playing && rules.iter().any(|it| is_timed(it.on)) {
        direct(world, |director| director.poll_level(is_timed));
    }
    poll_things(world, things);
}

fn poll_things<Filter: QueryFilter>(world: &mut World, things: &mut QueryState<Mindful, Filter>) {
    let (rules, controls) = (world.resource::<Rules>(), world.resource::<Controls>());
    let taken = &world.resource::<Game>().round.upgrades;
    let due = things.iter(world).filter(|(_, _, thing, memory)| {
        zip(rules.blueprint(thing).rules.iter(), &memory.rules)
            .filter(|(rule, _)| rule.upgrade.is_none_or(|index| taken[index] > 0))
            .any(|(rule, state)| is_due(rule, state, memory.age, controls, thing.player))
    });
    let due = due.map(|(entity, id, ..)| (*id, entity)).collect();
    direct_each(world, due, |director, actor| {
        let rules = &director.blueprint(&actor).rules;
        if !director.spend(rules.len() / 8) {
            return;
        }
        for (index, rule) in rules.iter().enumerate() {
            let Some(actor) = director.actor(actor.entity) else {
                return;
            };
            director.poll(rule, index, Cue::of(actor));
        }
    });
}

impl Director<'_> {
    /// Runs those of the level's own rules that are due and `wanted`.
    pub fn poll_level(&mut self, wanted: impl Fn(Event) -> bool) {
        let rules = self.stage.rules.iter().enumerate();
        for (index, rule) in rules.filter(|(_, rule)| rule.of.is_none() && wanted(rule.on)) {
            match rule.on {
                Event::Start => _ = self.run(rule, index, Cue::default()),
                _ => self.poll(rule, index, Cue::default()),
            }
        }
    }

    /// The state of a thing's rule or, with no `entity`, of the level's; and the time by its clock.
    fn rule_state(
        &mut self,
        entity: Option<Entity>,
        index: usize,
    ) -> Option<(&mut RuleState, u64)> {
        let Some(entity) = entity else {
            return Some((&mut self.game.round.rules[index], self.game.round.ticks));
        };
        let memory = self.world.get_mut::<Memory>(entity)?.into_inner();
        Some((&mut memory.rules[index], memory.age))
    }

    fn poll(&mut self, rule: &Rule, index: usize, cue: Cue) {
        let (entity, controls) = (cue.this.map(|this| this.entity), self.controls);
        let state = self.rule_state(entity, index);
        if state.is_some_and(|(state, time)| is_due(rule, state, time, &controls, cue.player))
            && (self.run(rule, index, cue) || !rule.waits)
            && let Some((state, _)) = self.rule_state(entity, index)
        {
            state.turns += 1;
        }
    }

    /// Runs the rules of `cue.this` for an event.
    pub fn happen(&mut self, cue: Cue, is_for_it: impl Fn(Event) -> bool) {
        let Some(this) = cue.this else { return };
        let (rules, was_there) = (&self.blueprint(&this).rules, !self.is_gone(this.entity));
        if rules.is_empty() || !self.spend(rules.len() / 8) {
            return;
        }
        for (index, rule) in rules.iter().enumerate() {
            // Once a rule has ended it or made it another thing, the rest are no longer its.
            if !rule.r#do.is_empty()
                && is_for_it(rule.on)
                && !(was_there && self.is_gone(this.entity))
            {
                self.run(rule, index, cue);
            }
        }
    }

    /// Whether it acted.
    fn run(&mut self, rule: &Rule, index: usize, mut cue: Cue) -> bool {
        let (owner, index) = match rule.shared {
            Some(shared) => (None, shared),
            None => (cue.this.map(|this| this.entity), index),
        };
        let is_spent = |(state, time): (&mut RuleState, u64)| {
            time < state.ready_at || rule.times.is_some_and(|times| state.acted >= times)
        };
        let copies = rule
            .upgrade
            .map_or(1, |index| self.game.round.upgrades[index]);
        if copies == 0 || self.rule_state(owner, index).is_some_and(is_spent) {
            return false;
        }
        let turns = (0..copies)
            .filter(|_| self.all_hold(&rule.r#if, &cue))
            .count();
        if turns == 0 {
            return false;
        }
        if let Some((state, time)) = self.rule_state(owner, index) {
            state.acted = state.acted.saturating_add(1);
            state.ready_at = time + u64::from(rule.cooldown);
            let is_last_wave = rule.is_wave && Some(state.acted) == rule.times;
            self.game.round.waves += u32::from(is_last_wave);
            self.game.round.arrivals += u32::from(rule.is_wave);
        }
        self.deeper(|director| {
            for action in (0..turns).flat_map(|_| &rule.r#do) {
                if !director.spend(1) {
                    return;
                }
                director.act(action, &mut cue);
            }
        });
        true
    }
}
