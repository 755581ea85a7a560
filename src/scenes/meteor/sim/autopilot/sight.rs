//! What the pilot notices, and which of it matters most.

use std::iter::zip;
use std::mem;

use bevy::ecs::prelude::*;
use bevy::math::{Vec2, Vec4};
use rules::meteor::design::{Filter, Movement};

use super::briefing::{Briefing, Meaning, Nature};
use crate::scenes::meteor::sim::components::{Body, Carrier, Crowd, Heading, Id, Segment, Thing};
use crate::scenes::meteor::sim::rng::Rng;
use crate::scenes::meteor::sim::shapes::way_from_spine;
use crate::scenes::meteor::sim::space::{
    Field, SCAN_CHUNK, direction, lead, ticks_to_touch, within,
};

/// Beyond this, it heeds only the nearest body.
const SIGHT: f32 = 740.0;
/// How many bodies it can follow at once, and the share that it notices however many there are.
const ATTENTION: f32 = 6.0;
const LEAST_NOTICED: f32 = 0.25;
/// With this many in sight, it notices the least.
const CROWD: usize = (ATTENTION / LEAST_NOTICED) as usize;
/// The share that it notices of armed enemies and their shots, which catch the eye.
const ALARMS_NOTICED: f32 = 0.8;
const GLANCE_TICKS: u64 = 60;
/// The most by which it misjudges a bearing, in radians.
const MISJUDGEMENT: f32 = 0.12;
/// Whatever will come this near within this many ticks is a threat.
const THREAT_MARGIN: f32 = 10.0;
const THREAT_TICKS: f32 = 50.0;
/// It fires a little wide, as the craft turns in steps and may never point at a target exactly.
const AIM_MARGIN: f32 = 8.0;
/// A ship that stops and starts at once dodges all that is this near, and sees it for certain from
/// a third of that.
const DODGING_DISTANCE: f32 = 240.0;
/// Unless it aims apart, and so has its eyes on two things.
const NOTICED_WHILE_AIMING: f32 = 0.8;
/// It finds its way round no more walls than this.
const WALLS_HEEDED: usize = 10;
/// A warning shows no thickness, so it guesses.
const BEAM_RADIUS: f32 = 14.0;

/// Something in sight, as seen from the craft.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    id: Id,
    pub way: Vec2,
    pub body: Body,
    pub hits: u32,
    pub meaning: Meaning,
}

/// Something still that it cannot pass, as seen from the craft.
pub(super) struct Wall {
    id: Id,
    pub middle: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

type Seen<'a> = (
    Entity,
    &'a Id,
    &'a Body,
    &'a Thing,
    Has<Crowd>,
    Has<Segment>,
    Option<&'a Carrier>,
);
pub(super) type Bodies<'w, 's> = Query<'w, 's, Seen<'static>>;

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
pub(super) struct Pilot<'a> {
    pub briefing: &'a Briefing<'a>,
    pub field: Field,
    pub tick: u64,
    pub body: &'a Body,
    pub heading: Vec2,
    /// These wait to be judged until it is known whether they are part of a crowd.
    first_seen: Vec<Sighting>,
    /// The nearest body out of sight, by squared distance.
    beyond: Best,
    /// By ticks until it hits the craft.
    pub threat: Best,
    /// All that a gliding ship has to dodge, in order of id.
    pub dangers: Vec<Sighting>,
    /// The nearest first.
    pub walls: Vec<Wall>,
    /// By distance.
    pub prize: Best,
    /// By ticks until a shot could hit it.
    pub target: Best,
    /// The way to the nearest of what its goals tell it to collect, and to protect, and their bodies.
    pub errand: Option<(Vec2, Body)>,
    pub ward: Option<(Vec2, Body)>,
    /// Whether a shot fired now would hit a target.
    pub has_shot: bool,
}

impl<'a> Pilot<'a> {
    pub fn new(
        briefing: &'a Briefing,
        field: Field,
        tick: u64,
        body: &'a Body,
        heading: &Heading,
    ) -> Self {
        Self {
            briefing,
            field,
            tick,
            body,
            heading: direction(heading.angle),
            first_seen: Vec::with_capacity(CROWD),
            beyond: None,
            threat: None,
            dangers: Vec::new(),
            walls: Vec::new(),
            prize: None,
            target: None,
            errand: None,
            ward: None,
            has_shot: false,
        }
    }

    fn way_to(&self, position: Vec2) -> Vec2 {
        (self.field).way(self.body.position, position, self.briefing.ship.wraps())
    }

    fn glides(&self) -> bool {
        matches!(
            self.briefing.ship.movement,
            Movement::Slide { .. } | Movement::Free { .. } | Movement::Lanes { .. }
        )
    }

    fn nearest(&self, filter: Option<Filter>, bodies: &Bodies) -> Option<(Vec2, Body)> {
        let (stage, filter) = (self.briefing.stage, filter?);
        let members = bodies.iter().filter(|it| stage.matches(filter, it.3.kind));
        let ways = members.map(|(_, id, body, ..)| (self.way_to(body.position), *body, id));
        let nearest = ways.min_by_key(|(way, _, id)| (way.length_squared().to_bits(), **id));
        nearest.map(|(way, body, _)| (way, body))
    }

    fn note_walls(&mut self, bodies: &Bodies, segments: &Query<(&Segment, &Heading)>) {
        let kinds = &self.briefing.walls;
        for (entity, &id, body, ..) in bodies.iter().filter(|it| kinds.contains(&it.3.kind)) {
            let segment = segments.get(entity);
            self.walls.push(Wall {
                id,
                middle: self.way_to(body.position),
                half: segment.map_or(Vec2::ZERO, |(segment, heading)| segment.half(heading.angle)),
                radius: body.radius,
            });
        }
        let distance = |wall: &Wall| way_from_spine(wall.middle, wall.half).length_squared();
        (self.walls).sort_unstable_by_key(|wall| (distance(wall).to_bits(), wall.id));
        self.walls.truncate(WALLS_HEEDED);
    }

    /// A beam that is about to fire `along` a line from `start` is as bad as one that is there.
    pub fn heed_warning(&mut self, id: Id, start: Vec2, along: Vec2) {
        let meaning = Meaning {
            nature: Nature::Hazard,
            is_dangerous: true,
            is_alarming: true,
            is_wanted: false,
            safe_distance: 0.0,
            berth: 0.0,
        };
        let way = way_from_spine(start + along / 2.0 - self.body.position, along / 2.0);
        let body = Body {
            radius: BEAM_RADIUS,
            ..Body::default()
        };
        self.judge(
            Sighting {
                id,
                way,
                body,
                hits: 0,
                meaning,
            },
            1.0,
        );
    }

    pub fn look(&mut self, bodies: &Bodies, segments: &Query<(&Segment, &Heading)>) {
        if !self.briefing.walls.is_empty() {
            self.note_walls(bodies, segments);
        }
        self.errand = self.nearest(self.briefing.errand, bodies);
        self.ward = self.nearest(self.briefing.ward, bodies);
        let (field, from) = (self.field, self.body.position);
        // The horizon holds only for a ship that wraps, and goes for what it can hit soonest.
        let can_skip = !self.glides() && self.ward.is_none() && self.briefing.ship.wraps();
        for table in bodies.contiguous_iter().into_iter().flatten() {
            let (entities, ids, bodies, things, is_crowd, is_segment, carriers) = table;
            let see = |pilot: &mut Self, row: usize| {
                let Some(mut meaning) = pilot.briefing.kinds[things[row].kind.index()] else {
                    return;
                };
                let mut way = pilot.way_to(bodies[row].position);
                if let Some(Ok((segment, heading))) =
                    is_segment.then(|| segments.get(entities[row]))
                {
                    way = way_from_spine(way, segment.half(heading.angle));
                }
                let is_armoured = carriers.is_some_and(|all| all[row].armour > 0);
                if meaning.nature == Nature::Target
                    && (is_armoured || way.length() < meaning.safe_distance)
                {
                    meaning.nature = Nature::Hazard;
                }
                let (id, mut body, hits) = (ids[row], bodies[row], things[row].hits_left);
                body.radius += meaning.berth;
                pilot.see(Sighting {
                    id,
                    way,
                    body,
                    hits,
                    meaning,
                });
            };
            if !is_crowd || !can_skip {
                (0..bodies.len()).for_each(|row| see(self, row));
                continue;
            }
            for (first_row, chunk) in zip((0..).step_by(SCAN_CHUNK), bodies.chunks(SCAN_CHUNK)) {
                let is_crowded = self.first_seen.len() == CROWD;
                let horizon = if is_crowded { self.horizon() } else { SIGHT };
                let nearest_beyond = Vec4::splat(cost_of(&self.beyond, f32::INFINITY));
                let select = |distances_squared: Vec4, radii| {
                    let in_sight = distances_squared.cmple(Vec4::splat(SIGHT * SIGHT));
                    let near = distances_squared.cmple(nearest_beyond) & !in_sight;
                    near.bitmask() | in_sight.bitmask() & within(horizon, distances_squared, radii)
                };
                field.for_each_near(from, chunk, select, |row| see(self, first_row + row));
            }
        }
        let mut waiting = mem::take(&mut self.first_seen);
        waiting.extend(self.beyond.map(|(_, sighting)| sighting));
        let noticed = (ATTENTION / waiting.len() as f32).max(LEAST_NOTICED);
        for sighting in waiting {
            self.judge(sighting, noticed);
        }
        self.dangers.sort_by_key(|sighting| sighting.id);
    }

    fn see(&mut self, sighting: Sighting) {
        let distance_squared = sighting.way.length_squared();
        if distance_squared > SIGHT * SIGHT {
            keep_best(&mut self.beyond, distance_squared, sighting);
        } else if self.first_seen.len() < CROWD {
            self.first_seen.push(sighting);
        } else {
            self.judge(sighting, LEAST_NOTICED);
        }
    }

    /// No member of a crowd further away than this can change the decision.
    fn horizon(&self) -> f32 {
        let (gun, top_speed) = (self.briefing.gun, self.briefing.crowd_speed);
        let closing_speed = top_speed + self.body.velocity.length();
        let mut horizon = THREAT_MARGIN + cost_of(&self.threat, THREAT_TICKS) * closing_speed;
        if !self.has_shot {
            horizon = horizon.max(AIM_MARGIN + gun.range * (1.0 + top_speed / gun.speed));
        }
        if self.threat.is_none() {
            // The aim at a meteor that is about as fast as a torpedo is too inexact for a limit.
            let is_exact = gun.speed > top_speed * 1.01 || gun.speed < 10.0;
            let ticks = cost_of(if is_exact { &self.target } else { &None }, f32::INFINITY);
            horizon = horizon.max(ticks * (gun.speed + top_speed));
        }
        // The extra share covers rounding.
        (self.body.radius + horizon) * 1.02
    }

    /// Overlooks all but the share `noticed` of sightings, and misjudges where the rest are. Each
    /// mistake lasts for a glance.
    fn judge(&mut self, mut sighting: Sighting, noticed: f32) {
        let glance = (self.tick + sighting.id.0 * 7) / GLANCE_TICKS;
        let mut rng = Rng::new(sighting.id.0 << 32 ^ glance);
        let (meaning, glides) = (sighting.meaning, self.glides());
        // One that cannot turn goes by lining up, at which people are better than at bearings.
        let misjudgement = if glides {
            MISJUDGEMENT / 4.0
        } else {
            MISJUDGEMENT
        };
        sighting.way += sighting.way.perp() * rng.within(misjudgement);
        let gap = sighting.way.length() - sighting.body.radius;
        let is_near = glides && gap < DODGING_DISTANCE / 3.0;
        let least = match meaning {
            _ if is_near && self.briefing.ship.movement.aims_apart() => NOTICED_WHILE_AIMING,
            _ if is_near => 1.0,
            Meaning {
                is_alarming: true, ..
            }
            | Meaning {
                is_wanted: true, ..
            } => ALARMS_NOTICED,
            Meaning {
                nature: Nature::Prize,
                ..
            } if glides => 1.0,
            _ => 0.0,
        };
        if rng.fraction() >= if is_near { least } else { noticed.max(least) } {
            return;
        }
        let ticks = self.ticks_to_hit_us(&sighting, THREAT_MARGIN);
        if glides && meaning.is_dangerous && gap < DODGING_DISTANCE {
            self.dangers.push(sighting);
        } else if !glides && ticks <= THREAT_TICKS {
            keep_best(&mut self.threat, ticks, sighting);
        }
        match meaning.nature {
            Nature::Target => {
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

    fn is_in_line_of_fire(&self, target: &Sighting) -> bool {
        let gun = self.briefing.gun;
        let way = target.way - self.heading * self.body.radius;
        let motion = target.body.velocity - self.heading * gun.speed;
        ticks_to_touch(way, motion, target.body.radius + AIM_MARGIN) * gun.speed <= gun.range
    }

    /// Understated for one that shoots back or that a goal wants, and by far for one that is near
    /// its ward, so that those come first.
    fn ticks_to_shoot(&self, target: &Sighting) -> f32 {
        let (aim, ship) = (self.aim_at(target), self.briefing.ship);
        let sideways = aim.perp_dot(self.heading).abs() / ship.speed.greatest.max(0.1);
        let lining_up = match ship.movement {
            Movement::Slide { .. } | Movement::Free { aims: false, .. } => sideways,
            _ => self.ticks_to_face(aim),
        };
        let mut ticks = lining_up + aim.length() / self.briefing.gun.speed;
        if let Some((ward, _)) = self.ward {
            ticks += ward.distance(target.way) / 4.0;
        }
        match target.meaning {
            Meaning {
                is_wanted: true, ..
            } => ticks * 0.4,
            Meaning {
                is_alarming: true, ..
            } => ticks * 0.6,
            _ => ticks,
        }
    }

    pub fn ticks_to_hit_us(&self, sighting: &Sighting, margin: f32) -> f32 {
        if !sighting.meaning.is_dangerous {
            return f32::INFINITY;
        }
        let reach = sighting.body.radius + self.body.radius + margin;
        ticks_to_touch(
            sighting.way,
            sighting.body.velocity - self.body.velocity,
            reach,
        )
    }

    pub fn aim_at(&self, target: &Sighting) -> Vec2 {
        lead(target.way, target.body.velocity, self.briefing.gun.speed)
    }

    /// Estimated from the chord of the turn, which saves an arctangent for every sighting.
    pub fn ticks_to_face(&self, way: Vec2) -> f32 {
        let chord = self.heading.distance(way.normalize_or(self.heading));
        (chord + 0.14 * chord * chord * chord) / self.briefing.turn_rate.max(1e-6)
    }
}
