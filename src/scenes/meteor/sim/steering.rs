//! Sets the velocities and headings of things that do more than drift.

use std::f32::consts::TAU;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::Input;
use rules::meteor::design::{Axis, Blueprint, Facing, Movement, Route, RouteEnd, Sought, Stat};

use super::boosts::{Boosts, boosted, change};
use super::components::{Body, Craft, Heading, Id, Steering, Thing};
use super::game::{Controls, Game, Rules};
use super::space::{MAX_SPEED, direction, turn_between};
use super::targets::{Seeker, Targets, ships};

type Steered<'a> = (
    &'a Thing,
    &'a mut Steering,
    &'a mut Body,
    Option<&'a Boosts>,
);

impl Heading {
    fn turn_by(&mut self, turn: f32) {
        (self.turn, self.angle) = (turn, (self.angle + turn).rem_euclid(TAU));
    }

    fn face(&mut self, way: Vec2) {
        let turn = turn_between(direction(self.angle), way);
        self.turn_by(if way == Vec2::ZERO { 0.0 } else { turn });
    }
}

pub(super) fn obey_players(
    rules: Res<Rules>,
    controls: Res<Controls>,
    things: Query<(Steered, &mut Heading)>,
) {
    for ((thing, mut steering, mut body, boosts), mut heading) in things {
        let blueprint = rules.blueprint(thing);
        if !blueprint.movement.is_steered_by_player() || steering.route.is_some() {
            continue;
        }
        let input = controls.inputs[usize::from(thing.player.unwrap_or(0))];
        let axis = |less: bool, more: bool| f32::from(more) - f32::from(less);
        let stick = Vec2::new(
            axis(input.left, input.right),
            axis(input.hyperspace, input.thrust),
        );
        let speed = boosted(boosts, steering.speed);
        let is_moving = match blueprint.movement {
            Movement::Thrust { thrust, turn_rate } => {
                let turn = turn(input, heading.angle, turn_rate.to_radians());
                heading.turn_by(turn);
                if input.thrust {
                    let thrust = thrust * change(boosts, Stat::Speed).times;
                    body.velocity += direction(heading.angle) * thrust;
                }
                body.velocity = slowed(body.velocity, blueprint, boosts);
                input.thrust
            }
            Movement::Slide { axis } => {
                let axis = usize::from(axis == Axis::UpDown);
                body.velocity[axis] = stick[axis] * speed;
                stick[axis] != 0.0
            }
            Movement::Free { aims, agility } => {
                let wanted = stick.normalize_or_zero() * speed;
                let velocity = body.velocity.lerp(wanted, agility);
                body.velocity = if velocity.abs_diff_eq(wanted, 1e-3) {
                    wanted
                } else {
                    velocity
                };
                if aims {
                    let walk = if input.fire { Vec2::ZERO } else { stick };
                    heading.face(input.aim.map_or(walk, |aim| direction(aim.radians())));
                }
                stick != Vec2::ZERO
            }
            _ => continue,
        };
        steering.thrust_ticks = steering.thrust_ticks.saturating_add(1) * u32::from(is_moving);
    }
}

fn turn(input: Input, heading: f32, rate: f32) -> f32 {
    match (input.left, input.right, input.aim) {
        (true, false, _) => rate,
        (false, true, _) => -rate,
        (false, false, Some(aim)) => turn_between(direction(heading), direction(aim.radians()))
            .clamp(-2.0 * rate, 2.0 * rate),
        _ => 0.0,
    }
}

/// After its drag, and within its top speed.
pub(super) fn slowed(velocity: Vec2, blueprint: &Blueprint, boosts: Option<&Boosts>) -> Vec2 {
    let top_speed = blueprint
        .max_speed
        .map_or(MAX_SPEED, |it| boosted(boosts, it));
    let velocity = (velocity * (1.0 - blueprint.drag)).clamp_length_max(top_speed);
    // Drag alone would never quite stop it, and arithmetic on vanishing numbers is slow.
    if velocity.length_squared() < 1e-10 {
        Vec2::ZERO
    } else {
        velocity
    }
}

type Crafts<'w, 's> = Query<'w, 's, (&'static Id, &'static Body, &'static Craft)>;

pub(super) fn steer(
    rules: Res<Rules>,
    targets: Res<Targets>,
    mut things: ParamSet<(Crafts, Query<(&Id, Steered)>)>,
) {
    let (ships, field) = (ships(things.p0()), rules.field);
    for (&id, (thing, steering, mut body, boosts)) in &mut things.p1() {
        let (blueprint, steering) = (rules.blueprint(thing), steering.into_inner());
        let (position, wraps) = (body.position, blueprint.wraps());
        let seeker = Seeker {
            id,
            position,
            wraps,
        };
        let nearest = |sought: Sought| targets.nearest(sought.0, seeker, &ships, field);
        let speed = boosted(boosts, steering.speed);
        let turn_to = |way: Vec2, degrees: f32| {
            let rate = degrees.to_radians();
            let turned = direction(turn_between(body.velocity, way).clamp(-rate, rate));
            let [least, greatest] = [steering.speeds.least, steering.speeds.greatest];
            match turned.rotate(body.velocity) {
                Vec2::ZERO => way.normalize_or_zero() * speed.max(blueprint.acceleration),
                velocity if blueprint.acceleration != 0.0 => velocity,
                // Nor may rounding add up to another speed.
                velocity => {
                    velocity.clamp_length(boosted(boosts, least), boosted(boosts, greatest))
                }
            }
        };
        let velocity = match (&mut steering.route, &blueprint.movement) {
            (Some((route, travelled)), _) => Some(follow(route, travelled, speed)),
            (_, &Movement::Chase { target, turn_rate }) => {
                nearest(target).map(|(way, _)| turn_to(way, turn_rate))
            }
            (
                _,
                &Movement::Flee {
                    target,
                    turn_rate,
                    within,
                },
            ) => nearest(target)
                .filter(|(way, _)| way.length() <= within)
                .map(|(way, _)| turn_to(-way, turn_rate)),
            (
                _,
                &Movement::Orbit {
                    around,
                    radius,
                    clockwise,
                },
            ) => {
                let fixed = (field.way(position, steering.centre, wraps), Body::default());
                around
                    .map_or(Some(fixed), nearest)
                    .map(|(inwards, centre)| {
                        let first = steering.station.get_or_insert(-inwards).length();
                        let out = orbit(-inwards, radius.unwrap_or(first), speed, clockwise);
                        inwards + centre.velocity + out
                    })
            }
            (_, &Movement::Hold { leader }) => {
                let home = (field.way(position, steering.home, wraps), Vec2::ZERO);
                let beside = |leader| {
                    let (way, leader) = nearest(leader)?;
                    let station = steering.station.get_or_insert(home.0 - way);
                    Some((way + *station, leader.velocity))
                };
                let most = if speed > 0.0 { speed } else { MAX_SPEED };
                let place = leader.map_or(Some(home), beside);
                place.map(|(way, velocity)| way.clamp_length_max(most) + velocity)
            }
            _ => None,
        };
        if let Some(velocity) = velocity.filter(|velocity| velocity.is_finite()) {
            body.velocity = velocity.clamp(Vec2::splat(-MAX_SPEED), Vec2::splat(MAX_SPEED));
        }
    }
}

/// The next place from the centre. It closes on `radius` no faster than it goes round.
fn orbit(out: Vec2, radius: f32, speed: f32, clockwise: bool) -> Vec2 {
    let distance = out.length();
    let distance = distance + (radius - distance).clamp(-speed, speed);
    let turn = speed / distance.max(1.0) * if clockwise { -1.0 } else { 1.0 };
    direction(turn).rotate(out.normalize_or(Vec2::X)) * distance
}

/// The next move along a path.
fn follow(route: &Route, travelled: &mut f32, speed: f32) -> Vec2 {
    let length = route.length().max(1e-3);
    let place = |distance: f32| match route.end {
        RouteEnd::Onward => Vec2::from(route.place(distance)),
        RouteEnd::Stop => route.place(distance.min(length)).into(),
        RouteEnd::Back => route
            .place(length - (distance % (2.0 * length) - length).abs())
            .into(),
        RouteEnd::Loop | RouteEnd::Again => {
            let laps = Vec2::from(route.place(length)) * (distance / length).floor();
            laps + Vec2::from(route.place(distance % length))
        }
    };
    let next = *travelled + speed;
    let step = place(next) - place(*travelled);
    // Kept small, so that it stays exact.
    *travelled = match route.end {
        RouteEnd::Onward | RouteEnd::Stop => next.min(length),
        _ => next % (2.0 * length),
    };
    step
}

pub(super) fn march(rules: Res<Rules>, mut game: ResMut<Game>, mut things: Query<Steered>) {
    let marches = |blueprint: &Blueprint| matches!(blueprint.movement, Movement::March { .. });
    if !rules
        .stage
        .things
        .iter()
        .any(|blueprint| marches(blueprint))
    {
        return;
    }
    let is_marching = |thing, it: &Steering| marches(rules.blueprint(thing)) && it.route.is_none();
    let (round, edge) = (&mut game.round, rules.field.size.x / 2.0);
    let (mut count, mut is_at_edge) = (0, false);
    let mut sideways = if round.marches_left { -1.0 } else { 1.0 };
    for (_, _, body, _) in things.iter().filter(|it| is_marching(it.0, it.1)) {
        let next = (body.position.x + body.velocity.x) * sideways;
        (count, is_at_edge) = (count + 1, is_at_edge || next + body.radius >= edge);
    }
    round.most_marching = if count == 0 {
        0
    } else {
        round.most_marching.max(count)
    };
    if is_at_edge {
        (round.marches_left, sideways) = (!round.marches_left, -sideways);
    }
    let lost = (round.most_marching - count) as f32 / (round.most_marching.max(2) - 1) as f32;
    for (thing, steering, mut body, boosts) in &mut things {
        if let Movement::March { drop, hurry } = rules.blueprint(thing).movement
            && steering.route.is_none()
        {
            let speed = boosted(boosts, steering.speed * (1.0 + (hurry - 1.0) * lost * lost));
            body.velocity = Vec2::new(sideways * speed, if is_at_edge { -drop } else { 0.0 });
        }
    }
}

/// Things that keep a distance ease towards the course that they have picked.
pub(super) fn ease(rules: Res<Rules>, things: Query<Steered>) {
    for (thing, mut steering, mut body, _) in things {
        if let Movement::Keep { agility, .. } = rules.blueprint(thing).movement
            && steering.route.is_none()
        {
            steering.course_wait = steering.course_wait.saturating_sub(1);
            body.velocity = body.velocity.lerp(steering.course, agility);
        }
    }
}

pub(super) fn face(
    rules: Res<Rules>,
    targets: Res<Targets>,
    crafts: Crafts,
    things: Query<(&Id, &Thing, &Body, &mut Heading)>,
) {
    let ships = ships(crafts);
    for (&id, thing, body, mut heading) in things {
        let blueprint = rules.blueprint(thing);
        match blueprint.facing {
            Facing::Fixed => {}
            Facing::Travel => heading.face(body.velocity),
            Facing::Spin { degrees } => heading.turn_by(degrees.to_radians()),
            Facing::At { target } => {
                let (position, wraps) = (body.position, blueprint.wraps());
                let seeker = Seeker {
                    id,
                    position,
                    wraps,
                };
                let nearest = targets.nearest(target.0, seeker, &ships, rules.field);
                heading.face(nearest.map_or(Vec2::ZERO, |(way, _)| way));
            }
        }
    }
}
