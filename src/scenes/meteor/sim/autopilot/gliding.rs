//! Flies a ship that slides or moves any way: it tries each way, and takes the safest that leads
//! where it wants to be.

use bevy::math::Vec2;
use rules::meteor::design::{Axis, Movement};
use rules::meteor::{Aim, Input};

use super::sight::Pilot;
use crate::scenes::meteor::sim::space::{angle_of, ticks_to_touch};

/// It looks this many ticks ahead, and keeps this margin.
const FORESIGHT: f32 = 24.0;
const MARGIN: f32 = 5.0;
/// It judges a way by where that leads in this many ticks.
const STRIDE: f32 = 3.0;
/// With more risk than this on its best way, it uses its special.
const CORNERED: f32 = 70.0;
const PRIZE_REACH: f32 = 420.0;
/// How far it stays from what it shoots or protects.
const STAND_OFF: f32 = 280.0;
const ESCORT_DISTANCE: f32 = 120.0;

impl Pilot<'_> {
    pub fn glide(&self) -> Input {
        let ship = self.briefing.ship;
        let axes = match ship.movement {
            Movement::Slide { axis: Axis::Across } => Vec2::X,
            Movement::Slide { axis: Axis::UpDown } => Vec2::Y,
            _ => Vec2::ONE,
        };
        let goal = self.destination() * axes;
        let steps = [0.0, -1.0, 1.0];
        let sticks = steps
            .into_iter()
            .flat_map(|y| steps.map(|x| Vec2::new(x, y) * axes));
        let cost = |stick: Vec2| {
            let velocity = stick.normalize_or_zero() * ship.speed.greatest;
            self.risk(velocity) + goal.distance(velocity * STRIDE) / ship.speed.greatest.max(0.1)
        };
        let best = sticks
            .map(|it| (cost(it), it))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let stick = best.map_or(Vec2::ZERO, |(_, stick)| stick);
        let aims = ship.movement.aims_apart();
        let aim = self.target.filter(|_| aims).map(|(_, it)| self.aim_at(&it));
        let mut input = Input {
            left: stick.x < 0.0,
            right: stick.x > 0.0,
            thrust: stick.y > 0.0,
            hyperspace: stick.y < 0.0,
            aim: aim.map(|way| Aim::from_radians(angle_of(way))),
            ..Input::default()
        };
        // With no gun, a press now and then serves a ball or starts what waits for it.
        let fires = self.has_shot || ship.emitters.is_empty() && self.tick.is_multiple_of(60);
        *input.button(self.briefing.gun.button) |= fires;
        if let Some(button) = self.briefing.escape {
            *input.button(button) |=
                self.risk(stick.normalize_or_zero() * ship.speed.greatest) > CORNERED;
        }
        input
    }

    /// The way to where it wants to be.
    fn destination(&self) -> Vec2 {
        let (ship, stage) = (self.briefing.ship, self.briefing.stage);
        let prize = self
            .prize
            .filter(|&(distance, _)| distance < PRIZE_REACH || self.target.is_none());
        if let Some((way, body)) = prize.map(|(_, it)| (it.way, it.body)).or(self.errand) {
            return self.detour(way).unwrap_or(way + body.velocity * STRIDE);
        }
        let start = stage.design.start.map_or(Vec2::ZERO, |it| it.0.into());
        let home = match self.ward {
            Some((way, _)) => way - way.clamp_length_max(ESCORT_DISTANCE),
            None => start - self.body.position,
        };
        let Some(aim) = self.target.map(|(_, target)| self.aim_at(&target)) else {
            return home;
        };
        if let Some(leg) = self.detour(aim).filter(|_| self.ward.is_none()) {
            return leg;
        }
        let stand_off = STAND_OFF.min(self.briefing.gun.range * 0.7);
        match ship.movement {
            Movement::Free { aims: true, .. } if self.ward.is_some() => home,
            Movement::Free { aims: true, .. } => {
                aim - aim.normalize_or_zero() * stand_off + home * 0.2
            }
            _ => {
                aim.reject_from_normalized(self.heading)
                    + home.project_onto_normalized(self.heading)
            }
        }
    }

    /// What going at `velocity` would run into: more for each hit, and for a sooner one.
    fn risk(&self, velocity: Vec2) -> f32 {
        let room = self.field.size / 2.0 - self.body.radius;
        let ahead = self.body.position + velocity * FORESIGHT / 2.0;
        let velocity = match self.briefing.ship.wraps() {
            true => velocity,
            false => (ahead.min(room).max(-room) - self.body.position) / (FORESIGHT / 2.0),
        };
        let risks = self.dangers.iter().map(|danger| {
            let (reach, motion) = (
                danger.body.radius + self.body.radius,
                danger.body.velocity - velocity,
            );
            let soonness =
                |margin| 1.0 - ticks_to_touch(danger.way, motion, reach + margin) / FORESIGHT;
            let [hit, graze] = [0.0, MARGIN].map(|margin| soonness(margin).max(0.0));
            // When it is already too near, away is better than along.
            let closing = (-motion.dot(danger.way.normalize_or_zero())).clamp(-1.0, 1.0);
            100.0 * hit * hit + (20.0 + 10.0 * closing) * graze
        });
        risks.sum()
    }
}
