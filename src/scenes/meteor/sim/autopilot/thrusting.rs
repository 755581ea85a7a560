//! Flies a ship that turns and thrusts.

use bevy::math::Vec2;
use rules::meteor::{Input, TICKS_PER_SECOND};

use super::briefing::Nature;
use super::sight::Pilot;
use crate::scenes::meteor::sim::space::turn_between;

/// A threat this close in time is escaped by hyperspace.
const PANIC_TICKS: f32 = 4.0;
const CRUISING_SPEED: f32 = 2.6;
const PRIZE_REACH: f32 = 380.0;
/// It goes back to what it protects from further away than this.
const ESCORT_DISTANCE: f32 = 320.0;

impl Pilot<'_> {
    pub fn thrust(&self) -> Input {
        let round_a_wall = || self.detour(self.target?.1.way).map(Vec2::normalize_or_zero);
        let steering = (self.meet_threat())
            .or_else(|| self.fetch())
            .or_else(|| Some(self.fly(round_a_wall()? * CRUISING_SPEED)))
            .or_else(|| self.hunt());
        let mut input = steering.unwrap_or_default();
        *input.button(self.briefing.gun.button) |= self.has_shot;
        input
    }

    /// Shoots the most urgent threat if there is time, and otherwise gets out of its way.
    fn meet_threat(&self) -> Option<Input> {
        let &(ticks, ref threat) = self.threat.as_ref()?;
        let aim = self.aim_at(threat);
        let more_hits = threat.hits.saturating_sub(1) as f32;
        let reloading = more_hits * TICKS_PER_SECOND as f32 / self.briefing.gun.rate;
        let is_target = threat.meaning.nature == Nature::Target;
        let mut input = if is_target && self.ticks_to_face(aim) + reloading <= ticks + 2.0 {
            self.turn_to(aim)
        } else {
            // Leave its path by the side that we are on already, unless the other is much quicker.
            let across = (threat.body.velocity - self.body.velocity)
                .perp()
                .normalize_or(self.heading);
            let preference = self.heading.dot(across) * 25.0 - threat.way.dot(across);
            let escape = across * preference.signum() - threat.way.normalize_or_zero() * 0.3;
            Input {
                thrust: self.heading.dot(escape) > 0.35,
                ..self.turn_to(escape)
            }
        };
        if let Some(button) = self.briefing.escape {
            *input.button(button) |= self.ticks_to_hit_us(threat, 0.0) < PANIC_TICKS;
        }
        Some(input)
    }

    /// Goes for a prize that is near, what a goal wants collected, or what it has strayed from.
    fn fetch(&self) -> Option<Input> {
        let prize = self.prize.filter(|&(distance, _)| distance < PRIZE_REACH);
        let ward = self.ward.filter(|(way, _)| way.length() > ESCORT_DISTANCE);
        let (way, body) = (prize.map(|(_, it)| (it.way, it.body)))
            .or(ward)
            .or(self.errand)?;
        let way = self.detour(way).unwrap_or(way);
        Some(self.fly(way.normalize_or_zero() * CRUISING_SPEED + body.velocity))
    }

    /// Goes for the target that can be hit soonest.
    fn hunt(&self) -> Option<Input> {
        let (_, target) = self.target.as_ref()?;
        let aim = self.aim_at(target);
        // At a fixed speed it could trail a fleeing meteor for ever.
        let chasing_speed = CRUISING_SPEED.max(target.body.velocity.dot(self.heading) + 1.5);
        let thrust = aim.length() > self.briefing.gun.range * 0.8
            && self.heading.dot(aim.normalize_or_zero()) > 0.9
            && self.body.velocity.dot(self.heading) < chasing_speed;
        Some(Input {
            thrust,
            ..self.turn_to(aim)
        })
    }

    fn fly(&self, velocity: Vec2) -> Input {
        let change = velocity - self.body.velocity;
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

    fn turn_to(&self, way: Vec2) -> Input {
        let turn = turn_between(self.heading, way);
        let half_step = self.briefing.turn_rate / 2.0;
        Input {
            left: turn > half_step,
            right: turn < -half_step,
            ..Input::default()
        }
    }
}
