//! Saucers and the boss: when they come, how they fly and what they fire.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use super::components::{Body, Craft, Id, MeteorKind, Saucer, Shot};
use super::craft::{fan, living_bodies};
use super::events::{SimEventKind, SimEvents};
use super::game::{Game, Phase, Rules};
use super::meteors;
use super::space::{direction, lead, turn_between};

const ARRIVAL_MARGIN: f32 = 280.0;
/// Time to notice a newcomer before it first fires.
const FIRST_ATTACK_TICKS: u32 = 75;
/// A saucer circles its prey at about this distance.
const STAND_OFF: f32 = 300.0;
/// The share of the way to its chosen course that its velocity goes in each tick.
const AGILITY: f32 = 0.05;
const ENRAGED_PACE: f32 = 1.5;
const SHOT_RADIUS: f32 = 5.0;
const SHOT_RANGE: f32 = 680.0;
const MAX_SHOT_TICKS: u32 = 600;
const FAN_DEGREES_APART: f32 = 13.0;

pub(super) fn arrive(
    mut commands: Commands,
    rules: Res<Rules>,
    mut game: ResMut<Game>,
    mut events: ResMut<SimEvents>,
    crafts: Query<(&Craft, &Body)>,
) {
    let visits = rules.level.saucers;
    let due_at = u64::from(game.saucers_sent + 1) * u64::from(visits.interval);
    let is_due = game.saucers_sent < visits.count && game.level_ticks >= due_at;
    if is_due && game.phase == Phase::Playing && game.meteors > 0 {
        game.saucers_sent += 1;
        let (id, body, saucer) = make(&rules, &mut game, &living_bodies(crafts), false);
        commands.spawn((id, body, saucer));
        events.push(
            body.position,
            SimEventKind::SaucerArrived { is_boss: false },
        );
    }
}

/// A saucer or a boss, within sight of the `crafts` and clear of them.
pub(super) fn make(
    rules: &Rules,
    game: &mut Game,
    crafts: &[Body],
    is_boss: bool,
) -> (Id, Body, Saucer) {
    let (saucers, boss) = (rules.level.saucers, rules.level.boss);
    let (size, hits) = if is_boss {
        (boss.size, boss.hits)
    } else {
        (saucers.size, saucers.hits)
    };
    let prey = crafts.first().map_or(Vec2::ZERO, |craft| craft.position);
    let mut pick = || rules.field.place_near(prey, &mut game.rng);
    let mut body = Body {
        position: pick(),
        velocity: Vec2::ZERO,
        radius: size / 2.0,
    };
    rules
        .field
        .keep_clear(&mut body, crafts, ARRIVAL_MARGIN, pick);
    let saucer = Saucer {
        is_boss,
        hits_left: hits,
        full_hits: hits,
        attack_wait: FIRST_ATTACK_TICKS,
        attacks: 0,
        course: Vec2::ZERO,
        course_wait: 0,
    };
    (game.next_id(), body, saucer)
}

pub(super) fn attack(
    mut commands: Commands,
    rules: Res<Rules>,
    mut game: ResMut<Game>,
    mut events: ResMut<SimEvents>,
    crafts: Query<(&Craft, &Body), Without<Saucer>>,
    mut saucers: Query<(&Id, &mut Saucer, &mut Body)>,
) {
    if saucers.is_empty() {
        return;
    }
    let crafts = living_bodies(crafts);
    let mut in_order: Vec<_> = saucers.iter_mut().collect();
    in_order.sort_by_key(|(id, ..)| **id);
    for (_, mut saucer, mut body) in in_order {
        let Some((way, prey)) = rules.field.nearest(body.position, &crafts) else {
            return;
        };
        steer(&rules, &mut game, &mut saucer, &mut body, way);
        saucer.attack_wait = saucer.attack_wait.saturating_sub(1);
        if saucer.attack_wait > 0 || game.phase != Phase::Playing {
            continue;
        }
        let mut guns = Guns {
            commands: &mut commands,
            rules: &rules,
            game: &mut game,
            body: *body,
        };
        saucer.attack_wait = if saucer.is_boss {
            guns.boss_attack(&saucer, way)
        } else {
            guns.aimed_shot(way, prey.velocity)
        };
        saucer.attacks = saucer.attacks.wrapping_add(1);
        events.push(
            body.position,
            SimEventKind::SaucerFired {
                is_boss: saucer.is_boss,
            },
        );
    }
}

/// A boss closes in. A saucer zigzags nearer, and veers off once it is close.
fn steer(rules: &Rules, game: &mut Game, saucer: &mut Saucer, body: &mut Body, way: Vec2) {
    if saucer.course_wait == 0 {
        let (speed, least, most) = match (saucer.is_boss, way.length() > STAND_OFF) {
            (true, _) => (rules.level.boss.speed * pace(saucer), 0.0, 50.0),
            (false, true) => (rules.level.saucers.speed, 30.0, 75.0),
            (false, false) => (rules.level.saucers.speed, 90.0, 140.0),
        };
        let side = if game.rng.below(2) == 0 { 1.0 } else { -1.0 };
        let veer = direction(side * game.rng.between(least, most).to_radians());
        saucer.course = veer.rotate(way.normalize_or(Vec2::X)) * speed;
        saucer.course_wait = 60 + game.rng.below(60);
    }
    saucer.course_wait -= 1;
    body.velocity = body.velocity.lerp(saucer.course, AGILITY);
}

fn pace(saucer: &Saucer) -> f32 {
    if saucer.is_enraged() {
        ENRAGED_PACE
    } else {
        1.0
    }
}

/// One saucer's attack. Each kind returns the ticks until the next.
struct Guns<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    rules: &'a Rules,
    game: &'a mut Game,
    body: Body,
}

impl Guns<'_, '_, '_> {
    fn aimed_shot(&mut self, way: Vec2, prey_velocity: Vec2) -> u32 {
        let saucers = self.rules.level.saucers;
        let true_aim = turn_between(Vec2::X, lead(way, prey_velocity, saucers.shot_speed));
        let error = self.game.rng.within(saucers.aim_error).to_radians();
        self.shoot(true_aim + error, saucers.shot_speed);
        saucers.fire_interval
    }

    fn boss_attack(&mut self, saucer: &Saucer, way: Vec2) -> u32 {
        let boss = self.rules.level.boss;
        let aim = turn_between(Vec2::X, way);
        let ring = |count: u32| fan(aim, count, 360.0 / count as f32);
        match saucer.attacks % 4 {
            1 => ring(boss.shots * 4).for_each(|angle| self.shoot(angle, boss.shot_speed)),
            3 if boss.escorts > 0 => ring(boss.escorts).for_each(|angle| self.launch_escort(angle)),
            _ => fan(aim, boss.shots, FAN_DEGREES_APART)
                .for_each(|angle| self.shoot(angle, boss.shot_speed)),
        }
        (boss.fire_interval as f32 / pace(saucer)).ceil() as u32
    }

    fn rim(&self, heading: Vec2) -> Vec2 {
        self.rules
            .field
            .wrap(self.body.position + heading * self.body.radius * 0.8)
    }

    fn shoot(&mut self, angle: f32, speed: f32) {
        let heading = direction(angle);
        let body = Body {
            position: self.rim(heading),
            velocity: heading * speed,
            radius: SHOT_RADIUS,
        };
        let ticks_left = ((SHOT_RANGE / speed).ceil() as u32).min(MAX_SHOT_TICKS);
        self.commands
            .spawn((self.game.next_id(), body, Shot { ticks_left }));
    }

    fn launch_escort(&mut self, angle: f32) {
        let (level, heading) = (&self.rules.level, direction(angle));
        let position = self.rim(heading);
        let (body, meteor) = meteors::make(
            level,
            &mut self.game.rng,
            MeteorKind::Homing,
            1,
            position,
            heading,
        );
        self.commands
            .queue(meteors::spawn(vec![(self.game.next_id(), body, meteor)]));
    }
}
