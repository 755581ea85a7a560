//! What each contact does: damage, scores, pieces, blasts and power-ups.

use std::mem;

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec2;

use super::collisions::Candidates;
use super::components::{
    Blast, Body, Craft, Id, Meteor, MeteorKind, Power, PowerUp, Saucer, ShieldBand, Shot, Torpedo,
};
use super::contacts::{Contact, Contacts};
use super::events::{SimEventKind, SimEvents};
use super::game::{Game, Phase, Rules};
use super::meteors;
use super::space::direction;

const GRACE_TICKS: u32 = 30;
const BOSS_REBOUND_SPEED: f32 = 6.0;
const EXPLOSION_TICKS: u32 = 14;
const BOMB_TICKS: u32 = 30;
/// Bounds the work of a chain reaction. Past it, explosive meteors just vanish.
const MAX_BLASTS: usize = 128;
/// A blast counts as this many hits on a saucer or the boss.
const BLAST_HITS: u32 = 5;
const POWER_UP_RADIUS: f32 = 20.0;
const POWER_UP_SPEED: f32 = 0.6;

pub(super) fn grow_blasts(mut blasts: Query<(&Blast, &mut Body)>) {
    for (blast, mut body) in &mut blasts {
        body.radius += (blast.full_radius - body.radius) / blast.ticks_left as f32;
    }
}

/// Resolves the contacts in order, and searches again whenever a body outlives its cutoff.
pub(super) fn resolve(
    mut candidates: ResMut<Candidates>,
    mut contacts: ResMut<Contacts>,
    mut impacts: Impacts,
) {
    let (contacts, mut resolved, mut after) = (&mut contacts.0, 0, None);
    contacts.clear();
    loop {
        let cutoffs = candidates.find_contacts(impacts.rules.field, after, contacts);
        let outlived = cutoffs.into_iter().find(|&(cutoff, body)| {
            while let Some(&contact) = contacts.get(resolved).filter(|&&next| next <= cutoff) {
                impacts.resolve(contact);
                resolved += 1;
            }
            !impacts.outcome.gone.contains(&body)
        });
        let Some((cutoff, _)) = outlived else { break };
        after = Some(cutoff);
        contacts.truncate(resolved);
        candidates.remove(|body| impacts.outcome.gone.contains(&body));
    }
    for &contact in &contacts[resolved..] {
        impacts.resolve(contact);
    }
    let Outcome {
        removed, pieces, ..
    } = mem::take(&mut *impacts.outcome);
    if !removed.is_empty() {
        impacts.commands.queue(|world: &mut World| {
            removed
                .into_iter()
                .for_each(|entity| _ = world.despawn(entity));
            meteors::spawn(pieces)(world);
        });
    }
}

/// What the tick's contacts have done so far. The world changes only once the system ends.
#[derive(Default)]
pub(super) struct Outcome {
    /// The `removed` entities, and destroyed craft.
    gone: EntityHashSet,
    removed: Vec<Entity>,
    pieces: Vec<(Id, Body, Meteor)>,
    blasts: usize,
}

#[derive(SystemParam)]
pub(super) struct Impacts<'w, 's> {
    commands: Commands<'w, 's>,
    rules: Res<'w, Rules>,
    game: ResMut<'w, Game>,
    events: ResMut<'w, SimEvents>,
    bodies: Query<'w, 's, &'static mut Body>,
    crafts: Query<'w, 's, &'static mut Craft>,
    meteors: Query<'w, 's, &'static mut Meteor>,
    saucers: Query<'w, 's, &'static mut Saucer>,
    blasts: Query<'w, 's, &'static mut Blast>,
    torpedoes: Query<'w, 's, &'static Torpedo>,
    shots: Query<'w, 's, &'static Shot>,
    power_ups: Query<'w, 's, &'static PowerUp>,
    outcome: Local<'s, Outcome>,
}

#[derive(Clone, Copy, PartialEq)]
enum Weapon {
    Torpedo,
    PiercingTorpedo,
    Blast,
}

/// The methods return `None` when an entity is not what they need, and then nothing more happens.
impl Impacts<'_, '_> {
    fn resolve(&mut self, contact: Contact) -> Option<()> {
        let ((_, striker), (target_id, target)) = (contact.striker, contact.target);
        if self.outcome.gone.contains(&striker) || self.outcome.gone.contains(&target) {
            return None;
        }
        if let Ok(&Torpedo {
            player, piercing, ..
        }) = self.torpedoes.get(striker)
        {
            if !piercing || self.saucers.contains(target) {
                self.remove(striker);
            }
            let weapon = if piercing {
                Weapon::PiercingTorpedo
            } else {
                Weapon::Torpedo
            };
            self.hit_meteor(player, target, weapon)
                .or_else(|| self.hit_saucer(player, target, 1))
        } else if let Ok(mut blast) = self.blasts.get_mut(striker) {
            let (player, is_bomb) = (blast.player, blast.is_bomb);
            if self.meteors.contains(target) {
                return self.hit_meteor(player, target, Weapon::Blast);
            } else if !self.shots.contains(target) && blast.struck.contains(&target_id) {
                return None;
            }
            blast.struck.push(target_id);
            if self.shots.contains(target) {
                self.remove(target);
            } else if self.saucers.contains(target) {
                self.hit_saucer(player, target, BLAST_HITS);
            } else if !is_bomb {
                self.hurt(target, striker);
            }
            Some(())
        } else {
            self.collide(striker, target)
        }
    }

    /// A craft flies into something.
    fn collide(&mut self, craft: Entity, other: Entity) -> Option<()> {
        let Body {
            position,
            velocity,
            radius,
        } = *self.bodies.get(other).ok()?;
        if let Ok(&PowerUp { power, .. }) = self.power_ups.get(other) {
            self.remove(other);
            return self.collect(craft, power, position);
        }
        let player = self.crafts.get(craft).ok()?.player;
        if let Ok(&meteor) = self.meteors.get(other) {
            self.remove(other);
            self.events.push(
                position,
                SimEventKind::MeteorCrashed {
                    meteor,
                    radius,
                    velocity,
                },
            );
        } else if self.shots.contains(other) {
            self.remove(other);
        } else if self.saucers.get(other).ok()?.is_boss {
            let mut body = self.bodies.get_mut(craft).ok()?;
            let away = self.rules.field.offset(position, body.position);
            body.velocity = away.normalize_or(Vec2::Y) * BOSS_REBOUND_SPEED;
        } else {
            self.hit_saucer(player, other, u32::MAX);
        }
        self.hurt(craft, other)
    }

    fn hurt(&mut self, entity: Entity, culprit: Entity) -> Option<()> {
        let source = self.bodies.get(culprit).ok()?.position;
        let (mut craft, mut body) = (
            self.crafts.get_mut(entity).ok()?,
            self.bodies.get_mut(entity).ok()?,
        );
        let by_meteor = self.meteors.contains(culprit);
        if self.game.phase != Phase::Playing || (craft.grace > 0 && !by_meteor) {
            return None;
        }
        if !by_meteor {
            craft.grace = GRACE_TICKS;
        }
        let (player, at) = (craft.player, body.position);
        let from = self.rules.field.offset(at, source).normalize_or(Vec2::Y);
        self.events
            .push(at, SimEventKind::CraftHit { player, from });
        craft.end_combo();
        if craft.shield == 0 {
            (craft.alive, craft.thrust_ticks, craft.turn) = (false, 0, 0.0);
            body.velocity = Vec2::ZERO;
            self.outcome.gone.insert(entity);
            self.events
                .push(at, SimEventKind::CraftDestroyed { player });
            return Some(());
        }
        let was_red = ShieldBand::of(craft.shield) == ShieldBand::Red;
        craft.shield = craft
            .shield
            .saturating_sub(self.rules.level.craft.damage_per_hit);
        if !was_red && ShieldBand::of(craft.shield) == ShieldBand::Red {
            self.events
                .push(at, SimEventKind::ShieldTurnedRed { player });
        }
        Some(())
    }

    fn hit_meteor(&mut self, player: usize, entity: Entity, weapon: Weapon) -> Option<()> {
        let (mut struck, body) = (
            self.meteors.get_mut(entity).ok()?,
            *self.bodies.get(entity).ok()?,
        );
        struck.hits_left = if weapon == Weapon::Torpedo {
            struck.hits_left - 1
        } else {
            0
        };
        let meteor = *struck;
        let Body {
            position,
            velocity,
            radius,
        } = body;
        let points = self.score(
            player,
            self.rules.level.points / u32::from(meteor.multiple),
            position,
        )?;
        craft_of(&mut self.crafts, player)?.meteors_hit += 1;
        if meteor.hits_left > 0 {
            self.events
                .push(position, SimEventKind::ArmourHit { player, points });
            return Some(());
        }
        self.remove(entity);
        self.game.destroyed = self.game.destroyed.saturating_add(1);
        self.events.push(
            position,
            SimEventKind::MeteorDestroyed {
                player,
                meteor,
                radius,
                velocity,
                points,
            },
        );
        if meteor.kind == MeteorKind::Explosive {
            self.detonate(player, position, false);
        } else if weapon != Weapon::Blast && meteor.multiple > 1 {
            let pieces = meteors::pieces(&self.rules.level, &mut self.game, &body, meteor);
            self.outcome.pieces.extend(pieces);
        }
        if weapon != Weapon::Blast && self.game.rng.fraction() < self.rules.level.power_ups.chance {
            self.drop_power_up(position);
        }
        Some(())
    }

    fn hit_saucer(&mut self, player: usize, entity: Entity, hits: u32) -> Option<()> {
        let mut saucer = self.saucers.get_mut(entity).ok()?;
        let Body {
            position, radius, ..
        } = *self.bodies.get(entity).ok()?;
        let is_boss = saucer.is_boss;
        saucer.hits_left = saucer.hits_left.saturating_sub(hits);
        if saucer.hits_left > 0 {
            self.events
                .push(position, SimEventKind::SaucerHit { is_boss });
            return self.score(player, 0, position).map(drop);
        }
        self.remove(entity);
        let level = &self.rules.level;
        let worth = if is_boss {
            level.boss.points
        } else {
            level.saucers.points
        };
        let points = self.score(player, worth, position)?;
        self.events.push(
            position,
            SimEventKind::SaucerDestroyed {
                player,
                is_boss,
                radius,
                points,
            },
        );
        if self.rules.level.power_ups.chance > 0.0 {
            self.drop_power_up(position);
        }
        Some(())
    }

    /// Scores a hit, adds it to the player's combo, and returns the points.
    fn score(&mut self, player: usize, worth: u32, at: Vec2) -> Option<u64> {
        let mut craft = craft_of(&mut self.crafts, player)?;
        let points = u64::from(worth) * u64::from(craft.multiplier);
        craft.score = craft.score.saturating_add(points);
        let combo = self.rules.level.combo;
        if combo.max_multiplier > 1 && craft.alive {
            craft.combo_hits = craft.combo_hits.saturating_add(1);
            craft.combo_ticks = combo.window;
            let multiplier =
                (craft.combo_hits / combo.hits_per_step).min(combo.max_multiplier - 1) + 1;
            if multiplier > craft.multiplier {
                self.events
                    .push(at, SimEventKind::MultiplierRose { player, multiplier });
            }
            craft.multiplier = multiplier;
        }
        Some(points)
    }

    fn detonate(&mut self, player: usize, position: Vec2, is_bomb: bool) {
        if !is_bomb && self.blasts.iter().len() + self.outcome.blasts >= MAX_BLASTS {
            return;
        }
        self.outcome.blasts += 1;
        let level = &self.rules.level;
        let (full_radius, ticks_left) = if is_bomb {
            (level.power_ups.bomb_radius, BOMB_TICKS)
        } else {
            (level.explosive.blast_radius, EXPLOSION_TICKS)
        };
        let body = Body {
            position,
            velocity: Vec2::ZERO,
            radius: 0.0,
        };
        let blast = Blast {
            player,
            is_bomb,
            full_radius,
            ticks_left,
            struck: Vec::new(),
        };
        self.commands.spawn((self.game.next_id(), body, blast));
        self.events.push(
            position,
            SimEventKind::BlastBegan {
                is_bomb,
                radius: full_radius,
            },
        );
    }

    fn drop_power_up(&mut self, position: Vec2) -> Option<()> {
        let rules = self.rules.level.power_ups;
        let weights = [
            (Power::Repair, rules.repair),
            (Power::Spread, rules.spread),
            (Power::RapidFire, rules.rapid_fire),
            (Power::Piercing, rules.piercing),
            (Power::Bomb, rules.bomb),
        ];
        let sample = self
            .game
            .rng
            .below(weights.iter().map(|(_, weight)| weight).sum());
        let mut passed = 0;
        let (power, _) = weights.into_iter().find(|(_, weight)| {
            passed += weight;
            sample < passed
        })?;
        let velocity = direction(self.game.rng.heading()) * POWER_UP_SPEED;
        let body = Body {
            position,
            velocity,
            radius: POWER_UP_RADIUS,
        };
        self.commands.spawn((
            self.game.next_id(),
            body,
            PowerUp {
                power,
                ticks_left: rules.lifetime,
            },
        ));
        self.events
            .push(position, SimEventKind::PowerUpDropped { power });
        Some(())
    }

    fn collect(&mut self, entity: Entity, power: Power, at: Vec2) -> Option<()> {
        let mut craft = self.crafts.get_mut(entity).ok()?;
        let (player, rules) = (craft.player, self.rules.level.power_ups);
        self.events
            .push(at, SimEventKind::PowerUpCollected { player, power });
        match power {
            Power::Repair => craft.repair(rules.repair_amount),
            Power::Spread => craft.spread_ticks = rules.duration,
            Power::RapidFire => craft.rapid_fire_ticks = rules.duration,
            Power::Piercing => craft.piercing_ticks = rules.duration,
            Power::Bomb => self.detonate(player, at, true),
        }
        Some(())
    }

    fn remove(&mut self, entity: Entity) {
        self.outcome.gone.insert(entity);
        self.outcome.removed.push(entity);
    }
}

fn craft_of<'a>(
    crafts: &'a mut Query<&'static mut Craft>,
    player: usize,
) -> Option<Mut<'a, Craft>> {
    crafts.iter_mut().find(|craft| craft.player == player)
}
