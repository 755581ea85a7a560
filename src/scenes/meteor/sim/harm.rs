//! Hits, destruction and the points that they score.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Burst, Damage, Event, Filter, Side, Stat};

use super::boosts::{Boosts, change};
use super::components::{Carrier, Craft, Grace, ShieldBand, Thing};
use super::director::{Actor, Cue, Director};
use super::events::{Casualty, SimEventKind};
use super::game::Phase;

impl Director<'_> {
    fn is(&self, actor: Option<Actor>, filter: Filter) -> bool {
        actor.is_some_and(|actor| self.stage.matches(filter, actor.thing.kind))
    }

    /// `player` scores for it.
    pub fn hurt(
        &mut self,
        victim: Entity,
        damage: Damage,
        by: Option<Actor>,
        player: Option<u8>,
    ) -> Option<()> {
        let mut victim = self
            .actor(victim)
            .filter(|_| damage != Damage::Hits { hits: 0 })?;
        let blueprint = self.blueprint(&victim);
        let heeds_grace = by.is_none_or(|by| !self.blueprint(&by).ignores_grace);
        let strength = change(by.and_then(|by| self.world.get(by.entity)), Stat::Damage);
        let mut entity = self.world.entity_mut(victim.entity);
        let is_ours = matches!(blueprint.side, Side::Player | Side::Ally);
        let is_spared = blueprint.hits == 0
            || is_ours && self.game.phase != Phase::Playing
            || heeds_grace && entity.get::<Grace>().is_some_and(|grace| grace.0 > 0)
            || entity.get::<Boosts>().is_some_and(Boosts::shelters)
            || entity.get::<Carrier>().is_some_and(|it| it.armour > 0);
        if is_spared {
            return None;
        } else if heeds_grace && blueprint.grace > 0 {
            entity.insert(Grace(blueprint.grace));
        }
        let hits = match damage {
            Damage::Hits { hits } => strength.apply(hits as f32).round().clamp(0.0, 1e7) as u32,
            Damage::All | Damage::Remove => u32::MAX,
        };
        let is_ship = entity.contains::<Craft>();
        if !is_ship || !self.shield_takes(&victim, hits, by) {
            victim.thing.hits_left = victim.thing.hits_left.saturating_sub(hits);
            *self.world.get_mut::<Thing>(victim.entity)? = victim.thing;
        }
        if damage == Damage::Remove {
            self.remove(&victim);
            self.announce_end(&victim, None, 0);
        } else if victim.thing.hits_left == 0 {
            self.destroy(victim.entity, by, player);
        } else {
            let points = self.score(&victim, player, blueprint.scores_each_hit);
            if !is_ship {
                let event = SimEventKind::Hit(self.casualty(&victim, player, points));
                self.events.push(victim.body.position, event);
            }
            let (stage, by_kind) = (self.stage, by.map(|by| by.thing.kind));
            let is_by = |filter| by_kind.is_some_and(|kind| stage.matches(filter, kind));
            let cue = Cue {
                player: victim.thing.player.or(player),
                ..Cue::between(victim, by)
            };
            self.happen(
                cue,
                |on| matches!(on, Event::Hit { by } if by.is_none_or(is_by)),
            );
        }
        Some(())
    }

    /// Tells of a hit on a ship, and returns whether its shield takes it.
    fn shield_takes(&mut self, ship: &Actor, hits: u32, by: Option<Actor>) -> bool {
        let (at, loss) = (ship.body.position, self.blueprint(ship).shield_loss);
        let frailty = change(self.world.get(ship.entity), Stat::ShieldLoss);
        let loss = loss.map(|loss| frailty.apply(loss as f32).round() as u32);
        let Some(mut craft) = self.world.get_mut::<Craft>(ship.entity) else {
            return false;
        };
        let source = by.map_or(at, |by| by.body.position);
        let (player, from) = (
            craft.player,
            self.field.offset(at, source).normalize_or(Vec2::Y),
        );
        self.events
            .push(at, SimEventKind::CraftHit { player, from });
        self.game.round.hits_taken = self.game.round.hits_taken.saturating_add(1);
        craft.end_combo();
        let Some(loss) = loss.filter(|_| craft.shield > 0 && hits < u32::MAX) else {
            return false;
        };
        let was_red = ShieldBand::of(craft.shield) == ShieldBand::Red;
        craft.shield = craft.shield.saturating_sub(loss.saturating_mul(hits));
        if !was_red && ShieldBand::of(craft.shield) == ShieldBand::Red {
            self.events
                .push(at, SimEventKind::ShieldTurnedRed { player });
        }
        true
    }

    pub fn destroy(&mut self, victim: Entity, by: Option<Actor>, player: Option<u8>) -> Option<()> {
        let victim = self.actor(victim)?;
        self.remove(&victim);
        let is_collected = self.is(by, Filter::side(Side::Player));
        let tally = &mut self.game.round.tallies[victim.thing.kind.index()];
        tally.destroyed += 1;
        tally.collected += u64::from(is_collected);
        let points = self.score(&victim, player, true);
        self.announce_end(&victim, player, points);
        let (stage, by_kind) = (self.stage, by.map(|by| by.thing.kind));
        let is_by = |filter| by_kind.is_some_and(|kind| stage.matches(filter, kind));
        let cue = Cue {
            player: victim.thing.player.or(player),
            ..Cue::between(victim, by)
        };
        self.happen(cue, |event| match event {
            Event::Destroyed { by, not_by } => by.is_none_or(is_by) && !not_by.is_some_and(is_by),
            _ => false,
        });
        Some(())
    }

    pub fn announce_end(&mut self, victim: &Actor, player: Option<u8>, points: u64) {
        let blueprint = self.blueprint(victim);
        let is_seen = blueprint.burst != Burst::Nothing || blueprint.sounds.destroyed.is_some();
        let event = match self.world.get::<Craft>(victim.entity) {
            Some(&Craft { player, .. }) => SimEventKind::CraftDestroyed { player },
            None if is_seen || points > 0 => {
                SimEventKind::Destroyed(self.casualty(victim, player, points))
            }
            None => return,
        };
        self.events.push(victim.body.position, event);
    }

    fn casualty(&self, victim: &Actor, player: Option<u8>, points: u64) -> Casualty {
        Casualty {
            blueprint: self.blueprint(victim).clone(),
            thing: victim.thing,
            body: victim.body,
            player,
            points,
        }
    }

    /// Scores a hit that `pays`, and returns the points. Any hit on an enemy adds to the combo.
    fn score(&mut self, victim: &Actor, player: Option<u8>, pays: bool) -> u64 {
        let (blueprint, combo) = (self.blueprint(victim), self.stage.level.combo);
        let is_meteor = self.is(Some(*victim), self.stage.meteors);
        let player = player.filter(|_| blueprint.side > Side::Ally);
        let Some(mut craft) = player.and_then(|player| self.craft(player)) else {
            return 0;
        };
        let worth = blueprint.score / u32::from(victim.thing.multiple) * u32::from(pays);
        let points = u64::from(worth) * u64::from(craft.multiplier);
        craft.score = craft.score.saturating_add(points);
        craft.meteors_hit += u64::from(is_meteor);
        let before = craft.multiplier;
        if blueprint.side == Side::Enemy && combo.max_multiplier > 1 && craft.alive {
            craft.combo_hits = craft.combo_hits.saturating_add(1);
            craft.combo_ticks = combo.window;
            let steps = craft.combo_hits / combo.hits_per_step;
            craft.multiplier = steps.min(combo.max_multiplier - 1) + 1;
        }
        let (player, multiplier) = (craft.player, craft.multiplier);
        if multiplier > before {
            let event = SimEventKind::MultiplierRose { player, multiplier };
            self.events.push(victim.body.position, event);
        }
        self.game.round.score = self.game.round.score.saturating_add(points);
        points
    }
}
