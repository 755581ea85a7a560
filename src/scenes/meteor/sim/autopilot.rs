//! A pilot that plays with a person's keys: it leads its shots, dodges and collects power-ups.
//!
//! It has a person's faults too. A flawless pilot would find every level easy, and could not
//! measure their difficulty. It remembers nothing, so it can take over any game at any moment.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::{Input, Level, TICKS_PER_SECOND};

use super::components::{Body, Craft, Id, Meteor, MeteorKind, PowerUp, Saucer, Shot};
use super::game::{Controls, Game, Rules};
use super::rng::Rng;
use super::space::{direction, lead, ticks_to_touch, turn_between};

/// Beyond this, it heeds only the nearest thing.
const SIGHT: f32 = 740.0;
/// How many things it can follow at once, and the share that it notices however many there are.
const ATTENTION: f32 = 6.0;
const LEAST_NOTICED: f32 = 0.25;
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

type Thing<'a> = AnyOf<(&'a Meteor, &'a Saucer, &'a Shot, &'a PowerUp)>;

pub(super) fn take_controls(
    rules: Res<Rules>,
    game: Res<Game>,
    mut controls: ResMut<Controls>,
    crafts: Query<(&Craft, &Body)>,
    things: Query<(&Id, &Body, Thing)>,
) {
    if !controls.autopilot {
        return;
    }
    for (craft, body) in crafts.iter().filter(|(craft, _)| craft.alive) {
        let mut sightings = look_around(&rules, body.position, &things);
        misperceive(&mut sightings, game.tick);
        let pilot = Pilot {
            level: &rules.level,
            craft,
            body,
            heading: direction(craft.heading),
            sightings,
        };
        controls.inputs[craft.player] = pilot.decide();
    }
}

/// All that is in sight, and the nearest thing beyond.
fn look_around(rules: &Rules, from: Vec2, things: &Query<(&Id, &Body, Thing)>) -> Vec<Sighting> {
    let mut sightings = Vec::with_capacity(64);
    let (mut beyond, mut nearest) = (None, (f32::INFINITY, Id(0)));
    things.iter().for_each(|(&id, &body, thing)| {
        let way = rules.field.offset(from, body.position);
        let distance_squared = way.length_squared();
        let sight = || Sighting {
            id,
            way,
            body,
            is_alarming: matches!(thing, (None, .., None)),
            nature: nature(&rules.level, way, thing),
        };
        if distance_squared <= SIGHT * SIGHT {
            sightings.push(sight());
        } else if (distance_squared, id) < nearest {
            (beyond, nearest) = (Some(sight()), (distance_squared, id));
        }
    });
    sightings.extend(beyond);
    sightings
}

/// Overlooks some things in a crowd, and misjudges where the rest are. Each mistake lasts a glance.
fn misperceive(sightings: &mut Vec<Sighting>, tick: u64) {
    let noticed = (ATTENTION / sightings.len() as f32).max(LEAST_NOTICED);
    sightings.retain_mut(|sighting| {
        let glance = (tick + sighting.id.0 * 7) / GLANCE_TICKS;
        let mut rng = Rng::new(sighting.id.0 << 32 ^ glance);
        sighting.way += sighting.way.perp() * rng.within(MISJUDGEMENT);
        rng.fraction()
            < if sighting.is_alarming {
                noticed.max(ALARMS_NOTICED)
            } else {
                noticed
            }
    });
}

fn nature(
    level: &Level,
    way: Vec2,
    thing: (
        Option<&Meteor>,
        Option<&Saucer>,
        Option<&Shot>,
        Option<&PowerUp>,
    ),
) -> Nature {
    let safe_distance = level.explosive.blast_radius + level.craft.size * 2.0;
    match thing {
        (Some(meteor), ..)
            if meteor.kind == MeteorKind::Explosive && way.length() < safe_distance =>
        {
            Nature::Hazard
        }
        (Some(meteor), ..) => Nature::Target {
            hits: meteor.hits_left.into(),
        },
        (_, Some(saucer), ..) => Nature::Target {
            hits: saucer.hits_left,
        },
        (.., Some(_)) => Nature::Prize,
        _ => Nature::Hazard,
    }
}

struct Pilot<'a> {
    level: &'a Level,
    craft: &'a Craft,
    body: &'a Body,
    heading: Vec2,
    sightings: Vec<Sighting>,
}

impl Pilot<'_> {
    fn decide(&self) -> Input {
        let steering = self
            .meet_threat()
            .or_else(|| self.fetch_prize())
            .or_else(|| self.hunt());
        Input {
            fire: self.has_shot(),
            ..steering.unwrap_or_default()
        }
    }

    /// The sighting with the least finite cost. Ids settle ties, as query order must not.
    fn cheapest(&self, cost: impl Fn(&Sighting) -> f32) -> Option<(f32, &Sighting)> {
        let costed = self
            .sightings
            .iter()
            .map(|sighting| (cost(sighting), sighting));
        let finite = costed.filter(|(cost, _)| cost.is_finite());
        finite.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)))
    }

    /// Shoots the most urgent threat if there is time, and otherwise gets out of its way.
    fn meet_threat(&self) -> Option<Input> {
        let (ticks, threat) =
            self.cheapest(|sighting| self.ticks_to_hit_us(sighting, THREAT_MARGIN))?;
        if ticks > THREAT_TICKS {
            return None;
        }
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
        let (distance, prize) = self.cheapest(|sighting| match sighting.nature {
            Nature::Prize => sighting.way.length(),
            _ => f32::INFINITY,
        })?;
        (distance < POWER_UP_REACH).then(|| self.fly_to(prize))
    }

    /// Goes for the target that can be hit soonest. Those that shoot back come first.
    fn hunt(&self) -> Option<Input> {
        let torpedoes = self.level.torpedoes;
        let (_, target) = self.cheapest(|sighting| match sighting.nature {
            Nature::Target { .. } => {
                let aim = self.aim_at(sighting);
                let ticks = self.ticks_to_face(aim) + aim.length() / torpedoes.speed;
                if sighting.is_alarming {
                    ticks * 0.6
                } else {
                    ticks
                }
            }
            _ => f32::INFINITY,
        })?;
        let aim = self.aim_at(target);
        // At a fixed speed it could trail a fleeing meteor for ever.
        let chasing_speed = CRUISING_SPEED.max(target.body.velocity.dot(self.heading) + 1.5);
        let thrust = aim.length() > torpedoes.range * 0.8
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

    /// Whether a torpedo fired now would hit a target.
    fn has_shot(&self) -> bool {
        let torpedoes = self.level.torpedoes;
        let velocity = self.heading * torpedoes.speed;
        self.sightings.iter().any(|sighting| {
            let way = sighting.way - self.heading * self.body.radius;
            // A little wide, as the craft turns in steps and may never point at it exactly.
            let reach = sighting.body.radius + 8.0;
            matches!(sighting.nature, Nature::Target { .. })
                && ticks_to_touch(way, sighting.body.velocity - velocity, reach) * torpedoes.speed
                    <= torpedoes.range
        })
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
