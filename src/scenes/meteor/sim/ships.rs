//! Puts the players' ships on the field: as a game or a level begins, and when a rule revives one.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::Standing;
use rules::meteor::design::{KindId, Stage};

use super::boosts::{Boost, Effect};
use super::components::{Craft, Heading, Id};
use super::director::{Director, direct};
use super::entry::Entry;
use super::events::SimEventKind;
use super::space::direction;
use super::spawning::Birth;

pub(super) fn revive(world: &mut World, crafts: &mut QueryState<(Entity, &mut Craft)>) {
    let mut due = Vec::new();
    for (entity, mut craft) in crafts.iter_mut(world) {
        let player = craft.player;
        if let Some((ticks, shelter)) = &mut craft.revival {
            *ticks -= 1;
            due.extend((*ticks == 0).then_some((player, entity, *shelter)));
        }
    }
    due.sort_unstable();
    for (player, entity, shelter) in due {
        direct(world, |director| director.revive(player, entity, shelter));
    }
}

impl Director<'_> {
    pub fn start(&self) -> Vec2 {
        self.stage.design.start.map_or(Vec2::ZERO, |it| it.0.into())
    }

    /// At rest at the start, or side by side there.
    fn new_ship(&mut self, craft: Craft) -> Entry {
        let blueprint = self.stage.thing(craft.kind);
        let from_middle = craft.player as f32 - (self.players - 1) as f32 / 2.0;
        let width = blueprint.size + blueprint.length.unwrap_or(0.0) / 2.0;
        let position = self
            .field
            .wrap(self.start() + Vec2::X * from_middle * width * 3.0);
        let (angle, turn) = (blueprint.usual_heading(), 0.0);
        let birth = Birth::new(
            craft.kind,
            position,
            direction(angle),
            Some(craft.player as u8),
        );
        let mut entry = self.design(birth);
        let extras = entry.extras_mut();
        (extras.craft, extras.heading) = (Some(craft), Some(Heading { angle, turn }));
        entry
    }

    fn ship_of(&self, player: usize) -> KindId {
        self.stage.ship(self.game.ships[player])
    }

    /// With a `standing` from an earlier level, or from the start of this one, and its `id` then.
    pub fn launch_ship(&mut self, player: usize, standing: Option<Standing>, id: Option<Id>) {
        let mut craft = Craft::new(player, self.ship_of(player));
        if let Some(old) = standing {
            (craft.shield, craft.score) = (old.shield.min(Craft::FULL_SHIELD), old.score);
            (craft.shield_at_level_start, craft.score_at_level_start) = (craft.shield, craft.score);
            (craft.torpedoes_fired, craft.meteors_hit) = (old.torpedoes_fired, old.meteors_hit);
        }
        let mut entry = self.new_ship(craft);
        entry.id = id.unwrap_or(Id(0));
        self.admit(entry);
    }

    /// Brings a ship from the level `before` into this one, with all that still applies.
    pub fn carry_ship(&mut self, old: Entry, before: &Stage) -> Option<()> {
        let stage = self.stage;
        let same = |kind: KindId| stage.kind_named(before.thing(kind).name());
        let mut kept = *old.extras?;
        let mut craft = kept.craft.take()?;
        let (player, was_alive) = (craft.player, craft.alive);
        (craft.alive, craft.shield, craft.revival) = (true, craft.shield_for_next_level(), None);
        (craft.shield_at_level_start, craft.score_at_level_start) = (craft.shield, craft.score);
        // What it has become stays, unless the level has another ship.
        let (ship, earlier) = (self.ship_of(player), before.ship(self.game.ships[player]));
        let kind = same(craft.kind).filter(|_| same(earlier) == Some(ship));
        let old_rules = before.thing(craft.kind).rules.iter();
        let own_rules = old_rules.filter(|rule| rule.shared.is_none()).count();
        craft.kind = kind.unwrap_or(ship);
        let blueprint = stage.thing(craft.kind);
        let mut entry = self.new_ship(craft);
        entry.id = old.id;
        let stays_put = stage.design.start.is_none();
        if stays_put {
            entry.body.position = self.field.wrap(old.body.position);
            entry.body.velocity = old.body.velocity;
        }
        let new = entry.extras_mut();
        new.grace = kept.grace;
        if kind.is_some() {
            new.heading = kept.heading.filter(|_| stays_put).or(new.heading);
            let states = new.emitters.iter_mut().flat_map(|it| &mut it.0);
            let old_states = kept.emitters.into_iter().flat_map(|it| it.0);
            for ((state, old), emitter) in states.zip(old_states).zip(&blueprint.emitters) {
                if old.step < emitter.steps().len() {
                    *state = old;
                }
            }
            if let (Some(memory), Some(old)) = (&mut new.memory, kept.memory) {
                // Its clock starts again, and its cooldowns go on.
                for (state, was) in memory.rules.iter_mut().zip(&old.rules).take(own_rules) {
                    state.ready_at = was.ready_at.saturating_sub(old.age);
                }
            }
        }
        if let Some(boosts) = &mut kept.boosts {
            boosts.0.retain_mut(|boost| match &mut boost.effect {
                Effect::Arm(kind) => same(*kind).map(|same| *kind = same).is_some(),
                _ => true,
            });
        }
        entry.boost(kept.boosts, blueprint);
        if !was_alive {
            (self.events).push(entry.body.position, SimEventKind::CraftReturned { player });
        }
        self.admit(entry).map(drop)
    }

    fn revive(&mut self, player: usize, wreck: Entity, shelter: u32) -> Option<()> {
        let craft = Craft {
            kind: self.ship_of(player),
            alive: true,
            shield: Craft::FULL_SHIELD,
            revival: None,
            ..self.world.get::<Craft>(wreck)?.clone()
        };
        self.world.despawn(wreck);
        let entry = self.new_ship(craft);
        (self.events).push(entry.body.position, SimEventKind::CraftReturned { player });
        let ship = self.admit(entry)?;
        self.boost(
            &self.actor(ship.entity).filter(|_| shelter > 0)?,
            Boost::shelter(Some(shelter)),
        );
        Some(())
    }
}
