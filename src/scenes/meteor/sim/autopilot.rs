//! A pilot that plays with a person's keys: it leads its shots, dodges and collects power-ups.
//!
//! It has a person's faults too. A flawless pilot would find every level easy, and could not
//! measure their difficulty. It remembers nothing, so it can take over any game at any moment.

use std::iter::zip;
use std::mem;

use bevy::ecs::prelude::*;
use bevy::math::{Vec2, Vec4};
use rules::meteor::{Input, Level, TICKS_PER_SECOND};

use super::components::{Body, Craft, Id, Meteor, MeteorKind, PowerUp, Saucer, Shot};
use super::game::{Controls, Game, Rules};
use super::rng::Rng;
use super::space::{Field, SCAN_CHUNK, direction, lead, ticks_to_touch, turn_between, within};

/// Beyond this, it heeds only the nearest body.
const SIGHT: f32 = 740.0;
/// How many bodies it can follow at once, and the share that it notices however many there are.
const ATTENTION: f32 = 6.0;
const LEAST_NOTICED: f32 = 0.25;
/// With this many in sight, it notices the least.
const CROWD: usize = (ATTENTION / LEAST_NOTICED) as usize;
/// The share that it notices of saucers and their shots, which catch the eye.
const ALARMS_NOTICED: f32 = 0.8;
const GLANCE_TICKS: u64 = 60;
/// The most by which it misjudges a bearing, in radians.
const MISJUDGEMENT: f32 = 0.12;
/// Whatever will come this near within this many ticks is a threat.
const THREAT_MARGIN: f32 = 10.0;
const THREAT_TICKS: f32 = 50.0;
/// A threat this close in time is escaped by hyperspace.
const PANIC_TICKS: f32 = 4.0;
/// It fires a little wide, as the craft turns in steps and may never point at a target exactly.
const AIM_MARGIN: f32 = 8.0;
const CRUISING_SPEED: f32 = 2.6;
const POWER_UP_REACH: f32 = 380.0;

/// Something in sight, as seen from the craft.
#[derive(Clone, Copy)]
struct Sighting {
    id: Id,
    way: Vec2,
    body: Body,
    nature: Nature,
    is_alarming: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Nature {
    Target {
        hits: u32,
    },
    /// Cannot be shot, or would hurt the craft if it were.
    Hazard,
    Prize,
}

type Bodies<'w, 's, Kind> = Query<'w, 's, (&'static Id, &'static Body, &'static Kind)>;

#[expect(clippy::too_many_arguments, reason = "a system takes what it uses")]
pub(super) fn take_controls(
    rules: Res<Rules>,
    game: Res<Game>,
    mut controls: ResMut<Controls>,
    crafts: Query<(&Craft, &Body)>,
    meteors: Bodies<Meteor>,
    saucers: Bodies<Saucer>,
    shots: Bodies<Shot>,
    power_ups: Bodies<PowerUp>,
) {
    if !controls.autopilot {
        return;
    }
    let level = &rules.level;
    let safe_distance = level.explosive.blast_radius + level.craft.size * 2.0;
    for (craft, body) in crafts.iter().filter(|(craft, _)| craft.alive) {
        let mut pilot = Pilot {
            level,
            field: rules.field,
            tick: game.tick,
            craft,
            body,
            heading: direction(craft.heading),
            first_seen: Vec::with_capacity(CROWD),
            beyond: None,
            threat: None,
            prize: None,
            target: None,
            has_shot: false,
        };
        pilot.look_at(
            &saucers,
            true,
            |_| SIGHT,
            |saucer, _| Nature::Target {
                hits: saucer.hits_left,
            },
        );
        pilot.look_at(&shots, true, |_| SIGHT, |_, _| Nature::Hazard);
        pilot.look_at(&meteors, false, Pilot::meteor_horizon, |meteor, way| {
            if meteor.kind == MeteorKind::Explosive && way.length() < safe_distance {
                Nature::Hazard
            } else {
                let hits = meteor.hits_left.into();
                Nature::Target { hits }
            }
        });
        pilot.look_at(&power_ups, false, Pilot::prize_horizon, |_, _| {
            Nature::Prize
        });
        controls.inputs[craft.player] = pilot.decide();
    }
}

/// The sighting with the least cost so far, and that cost.
type Best = Option<(f32, Sighting)>;

/// Ids settle ties, as query order must not.
fn keep_best(best: &mut Best, cost: f32, sighting: Sighting) {
    if cost.is_finite() && best.is_none_or(|(least, old)| (cost, sighting.id) < (least, old.id)) {
        *best = Some((cost, sighting));
    }
}

fn cost_of(best: &Best, otherwise: f32) -> f32 {
    best.as_ref().map_or(otherwise, |(cost, _)| *cost)
}

/// One craft's view of one tick.
struct Pilot<'a> {
    level: &'a Level,
    field: Field,
    tick: u64,
    craft: &'a Craft,
    body: &'a Body,
    heading: Vec2,
    /// These wait to be judged until it is known whether they are part of a crowd.
    first_seen: Vec<Sighting>,
    /// The nearest body out of sight, by squared distance.
    beyond: Best,
    /// By ticks until it hits the craft.
    threat: Best,
    /// By distance.
    prize: Best,
    /// By ticks until a torpedo could hit it.
    target: Best,
    /// Whether a torpedo fired now would hit a target.
    has_shot: bool,
}

impl Pilot<'_> {
    /// Takes in one kind of body. In a crowd, it skips those whose rim is past the `horizon`.
    fn look_at<Kind: Component>(
        &mut self,
        bodies: &Bodies<Kind>,
        is_alarming: bool,
        horizon: fn(&Self) -> f32,
        nature: impl Fn(&Kind, Vec2) -> Nature,
    ) {
        let (field, from) = (self.field, self.body.position);
        for (ids, bodies, kinds) in bodies.contiguous_iter().into_iter().flatten() {
            for (first_row, chunk) in zip((0..).step_by(SCAN_CHUNK), bodies.chunks(SCAN_CHUNK)) {
                let is_crowd = self.first_seen.len() == CROWD;
                let horizon = if is_crowd { horizon(self) } else { SIGHT };
                let nearest_beyond = Vec4::splat(cost_of(&self.beyond, f32::INFINITY));
                let select = |distances_squared: Vec4, radii| {
                    let in_sight = distances_squared.cmple(Vec4::splat(SIGHT * SIGHT));
                    let near = distances_squared.cmple(nearest_beyond) & !in_sight;
                    near.bitmask() | in_sight.bitmask() & within(horizon, distances_squared, radii)
                };
                field.for_each_near(from, chunk, select, |row| {
                    let (row, body) = (first_row + row, chunk[row]);
                    let way = field.offset(from, body.position);
                    let sighting = Sighting {
                        id: ids[row],
                        way,
                        body,
                        nature: nature(&kinds[row], way),
                        is_alarming,
                    };
                    if way.length_squared() > SIGHT * SIGHT {
                        keep_best(&mut self.beyond, way.length_squared(), sighting);
                    } else if self.first_seen.len() < CROWD {
                        self.first_seen.push(sighting);
                    } else {
                        self.judge(sighting, LEAST_NOTICED);
                    }
                });
            }
        }
    }

    /// No meteor further away than this can change the decision.
    fn meteor_horizon(&self) -> f32 {
        let (torpedoes, top_speed) = (self.level.torpedoes, self.level.meteors.max_speed);
        let closing_speed = top_speed + self.body.velocity.length();
        let mut horizon = THREAT_MARGIN + cost_of(&self.threat, THREAT_TICKS) * closing_speed;
        if !self.has_shot {
            let flight = torpedoes.range * (1.0 + top_speed / torpedoes.speed);
            horizon = horizon.max(AIM_MARGIN + flight);
        }
        if self.threat.is_none() {
            // The aim at a meteor that is about as fast as a torpedo is too inexact for a limit.
            let is_exact = torpedoes.speed > top_speed * 1.01 || torpedoes.speed < 10.0;
            let ticks = cost_of(if is_exact { &self.target } else { &None }, f32::INFINITY);
            horizon = horizon.max(ticks * (torpedoes.speed + top_speed));
        }
        // The extra share covers rounding.
        (self.body.radius + horizon) * 1.02
    }

    /// No power-up further away than this can change the decision.
    fn prize_horizon(&self) -> f32 {
        match self.threat {
            Some(_) => 0.0,
            None => cost_of(&self.prize, POWER_UP_REACH),
        }
    }

    /// Overlooks all but the share `noticed` of sightings, and misjudges where the rest are. Each
    /// mistake lasts for a glance.
    fn judge(&mut self, mut sighting: Sighting, noticed: f32) {
        let glance = (self.tick + sighting.id.0 * 7) / GLANCE_TICKS;
        let mut rng = Rng::new(sighting.id.0 << 32 ^ glance);
        sighting.way += sighting.way.perp() * rng.within(MISJUDGEMENT);
        let least = if sighting.is_alarming {
            ALARMS_NOTICED
        } else {
            0.0
        };
        if rng.fraction() >= noticed.max(least) {
            return;
        }
        let ticks = self.ticks_to_hit_us(&sighting, THREAT_MARGIN);
        if ticks <= THREAT_TICKS {
            keep_best(&mut self.threat, ticks, sighting);
        }
        match sighting.nature {
            Nature::Target { .. } => {
                self.has_shot = self.has_shot || self.is_in_line_of_fire(&sighting);
                if self.threat.is_none() {
                    let ticks = self.ticks_to_shoot(&sighting);
                    keep_best(&mut self.target, ticks, sighting);
                }
            }
            Nature::Prize => keep_best(&mut self.prize, sighting.way.length(), sighting),
            Nature::Hazard => {}
        }
    }

    fn decide(mut self) -> Input {
        let mut waiting = mem::take(&mut self.first_seen);
        waiting.extend(self.beyond.map(|(_, sighting)| sighting));
        let noticed = (ATTENTION / waiting.len() as f32).max(LEAST_NOTICED);
        for sighting in waiting {
            self.judge(sighting, noticed);
        }
        let steering = self
            .meet_threat()
            .or_else(|| self.fetch_prize())
            .or_else(|| self.hunt());
        Input {
            fire: self.has_shot,
            ..steering.unwrap_or_default()
        }
    }

    /// Shoots the most urgent threat if there is time, and otherwise gets out of its way.
    fn meet_threat(&self) -> Option<Input> {
        let &(ticks, ref threat) = self.threat.as_ref()?;
        let hyperspace = self.level.hyperspace.enabled
            && self.craft.hyperspace_wait == 0
            && self.ticks_to_hit_us(threat, 0.0) < PANIC_TICKS;
        let aim = self.aim_at(threat);
        if let Nature::Target { hits } = threat.nature {
            let reloading = (hits - 1) as f32 * TICKS_PER_SECOND as f32 / self.level.torpedoes.rate;
            if self.ticks_to_face(aim) + reloading <= ticks + 2.0 {
                return Some(Input {
                    hyperspace,
                    ..self.turn_to(aim)
                });
            }
        }
        // Leave its path by the side that we are on already, unless the other is much quicker.
        let across = (threat.body.velocity - self.body.velocity)
            .perp()
            .normalize_or(self.heading);
        let preference = self.heading.dot(across) * 25.0 - threat.way.dot(across);
        let escape = across * preference.signum() - threat.way.normalize_or_zero() * 0.3;
        let thrust = self.heading.dot(escape) > 0.35;
        Some(Input {
            thrust,
            hyperspace,
            ..self.turn_to(escape)
        })
    }

    fn fetch_prize(&self) -> Option<Input> {
        let (distance, prize) = self.prize?;
        (distance < POWER_UP_REACH).then(|| self.fly_to(&prize))
    }

    /// Goes for the target that can be hit soonest.
    fn hunt(&self) -> Option<Input> {
        let (_, target) = self.target.as_ref()?;
        let aim = self.aim_at(target);
        // At a fixed speed it could trail a fleeing meteor for ever.
        let chasing_speed = CRUISING_SPEED.max(target.body.velocity.dot(self.heading) + 1.5);
        let thrust = aim.length() > self.level.torpedoes.range * 0.8
            && self.heading.dot(aim.normalize_or_zero()) > 0.9
            && self.body.velocity.dot(self.heading) < chasing_speed;
        Some(Input {
            thrust,
            ..self.turn_to(aim)
        })
    }

    fn fly_to(&self, goal: &Sighting) -> Input {
        let wanted = goal.way.normalize_or_zero() * CRUISING_SPEED + goal.body.velocity;
        let change = wanted - self.body.velocity;
        // On course: the nose is free to find targets while the craft coasts.
        if change.length() < CRUISING_SPEED * 0.35 {
            return Input {
                thrust: false,
                ..self.hunt().unwrap_or_default()
            };
        }
        Input {
            thrust: self.heading.dot(change.normalize()) > 0.85,
            ..self.turn_to(change)
        }
    }

    fn is_in_line_of_fire(&self, target: &Sighting) -> bool {
        let torpedoes = self.level.torpedoes;
        let way = target.way - self.heading * self.body.radius;
        let motion = target.body.velocity - self.heading * torpedoes.speed;
        ticks_to_touch(way, motion, target.body.radius + AIM_MARGIN) * torpedoes.speed
            <= torpedoes.range
    }

    /// Understated for a target that shoots back, so that it comes first.
    fn ticks_to_shoot(&self, target: &Sighting) -> f32 {
        let aim = self.aim_at(target);
        let ticks = self.ticks_to_face(aim) + aim.length() / self.level.torpedoes.speed;
        if target.is_alarming {
            ticks * 0.6
        } else {
            ticks
        }
    }

    fn ticks_to_hit_us(&self, sighting: &Sighting, margin: f32) -> f32 {
        if sighting.nature == Nature::Prize {
            return f32::INFINITY;
        }
        let reach = sighting.body.radius + self.body.radius + margin;
        ticks_to_touch(
            sighting.way,
            sighting.body.velocity - self.body.velocity,
            reach,
        )
    }

    fn aim_at(&self, target: &Sighting) -> Vec2 {
        lead(target.way, target.body.velocity, self.level.torpedoes.speed)
    }

    /// Estimated from the chord of the turn, which saves an arctangent for every sighting.
    fn ticks_to_face(&self, way: Vec2) -> f32 {
        let chord = self.heading.distance(way.normalize_or(self.heading));
        (chord + 0.14 * chord * chord * chord) / self.level.craft.turn_rate.to_radians().max(1e-6)
    }

    fn turn_to(&self, way: Vec2) -> Input {
        let turn = turn_between(self.heading, way);
        let half_step = self.level.craft.turn_rate.to_radians() / 2.0;
        Input {
            left: turn > half_step,
            right: turn < -half_step,
            ..Input::default()
        }
    }
}
