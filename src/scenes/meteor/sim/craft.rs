//! Turns the players' inputs into flight, jumps and torpedoes.

use std::f32::consts::TAU;

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::level::CraftRules;
use rules::meteor::{Input, TICKS_PER_SECOND};

use super::components::{Body, Craft, Meteor, Saucer, Shot, Torpedo};
use super::events::{SimEventKind, SimEvents};
use super::game::{Controls, Game, Rules};
use super::space::{SCAN_CHUNK, direction, turn_between, within};

/// Keeps a level with a huge rate and range from filling the memory.
const MAX_TORPEDOES: usize = 10_000;
/// A jump goes to the clearest of this many random places.
const JUMP_CHOICES: usize = 4;

/// Spawns the craft, for a level to place.
pub(super) fn launch(world: &mut World) {
    for player in 0..world.resource::<Rules>().players {
        let body = starting_body(world.resource::<Rules>(), player);
        let id = world.resource_mut::<Game>().next_id();
        world.spawn((id, body, Craft::new(player)));
    }
}

/// At rest in the middle of the field, or side by side there.
pub(super) fn starting_body(rules: &Rules, player: usize) -> Body {
    let size = rules.level.craft.size;
    let from_middle = player as f32 - (rules.players - 1) as f32 / 2.0;
    Body {
        position: rules.field.wrap(Vec2::X * from_middle * size * 3.0),
        velocity: Vec2::ZERO,
        radius: size / 2.0,
    }
}

/// The bodies of the craft still flying, by player.
pub(super) fn living_bodies<'a>(
    crafts: impl IntoIterator<Item = (&'a Craft, &'a Body)>,
) -> Vec<Body> {
    let mut living: Vec<_> = crafts
        .into_iter()
        .filter(|(craft, _)| craft.alive)
        .collect();
    living.sort_by_key(|(craft, _)| craft.player);
    living.into_iter().map(|(_, body)| *body).collect()
}

pub(super) fn fly(
    rules: Res<Rules>,
    controls: Res<Controls>,
    mut crafts: Query<(&mut Craft, &mut Body)>,
) {
    let handling = &rules.level.craft;
    for (mut craft, mut body) in crafts.iter_mut().filter(|(craft, _)| craft.alive) {
        let input = controls.inputs[craft.player];
        count_down(&mut craft);
        craft.turn = turn(input, craft.heading, handling);
        craft.heading = (craft.heading + craft.turn).rem_euclid(TAU);
        if input.thrust {
            craft.thrust_ticks = craft.thrust_ticks.saturating_add(1);
            body.velocity += direction(craft.heading) * handling.thrust;
        } else {
            craft.thrust_ticks = 0;
        }
        body.velocity =
            (body.velocity * (1.0 - handling.drag)).clamp_length_max(handling.max_speed);
        // Drag alone would never quite stop it, and arithmetic on vanishing numbers is slow.
        if body.velocity.length_squared() < 1e-10 {
            body.velocity = Vec2::ZERO;
        }
    }
}

fn count_down(craft: &mut Craft) {
    for ticks in [
        &mut craft.spread_ticks,
        &mut craft.rapid_fire_ticks,
        &mut craft.piercing_ticks,
        &mut craft.hyperspace_wait,
        &mut craft.combo_ticks,
        &mut craft.grace,
    ] {
        *ticks = ticks.saturating_sub(1);
    }
    if craft.combo_ticks == 0 {
        craft.end_combo();
    }
}

fn turn(input: Input, heading: f32, handling: &CraftRules) -> f32 {
    let rate = handling.turn_rate.to_radians();
    match (input.left, input.right, input.aim) {
        (true, false, _) => rate,
        (false, true, _) => -rate,
        (false, false, Some(aim)) => turn_between(direction(heading), direction(aim.radians()))
            .clamp(-2.0 * rate, 2.0 * rate),
        _ => 0.0,
    }
}

type Hazard = (Or<(With<Meteor>, With<Saucer>, With<Shot>)>, Without<Craft>);

pub(super) fn jump(
    rules: Res<Rules>,
    controls: Res<Controls>,
    mut game: ResMut<Game>,
    mut events: ResMut<SimEvents>,
    mut crafts: Query<(&mut Craft, &mut Body)>,
    hazards: Query<&Body, Hazard>,
) {
    let hyperspace = rules.level.hyperspace;
    for player in (0..rules.players)
        .filter(|&player| hyperspace.enabled && controls.inputs[player].hyperspace)
    {
        let is_ready =
            |craft: &Craft| craft.player == player && craft.alive && craft.hyperspace_wait == 0;
        let Some((mut craft, mut body)) = crafts.iter_mut().find(|(craft, _)| is_ready(craft))
        else {
            continue;
        };
        let from = body.position;
        let mut choices = [(); JUMP_CHOICES].map(|()| {
            let arrival = Body {
                position: rules.field.place_near(from, &mut game.rng),
                velocity: Vec2::ZERO,
                ..*body
            };
            (f32::INFINITY, arrival)
        });
        let tables = hazards.contiguous_iter().into_iter().flatten();
        for hazards in tables.flat_map(|table| table.chunks(SCAN_CHUNK)) {
            for (gap, arrival) in &mut choices {
                let horizon = *gap + arrival.radius;
                rules.field.for_each_near(
                    arrival.position,
                    hazards,
                    |distances_squared, radii| within(horizon, distances_squared, radii),
                    |row| *gap = gap.min(rules.field.gap(arrival, &hazards[row])),
                );
            }
        }
        if let Some((_, arrival)) = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            *body = arrival;
            craft.hyperspace_wait = hyperspace.cooldown;
            events.push(body.position, SimEventKind::Jumped { player, from });
        }
    }
}

pub(super) fn fire(
    mut commands: Commands,
    rules: Res<Rules>,
    controls: Res<Controls>,
    mut game: ResMut<Game>,
    mut events: ResMut<SimEvents>,
    mut crafts: Query<(&mut Craft, &Body)>,
    in_flight: Query<(), With<Torpedo>>,
) {
    let torpedoes = rules.level.torpedoes;
    for player in 0..rules.players {
        let is_theirs = |craft: &Craft| craft.player == player && craft.alive;
        let Some((mut craft, body)) = crafts.iter_mut().find(|(craft, _)| is_theirs(craft)) else {
            continue;
        };
        let is_due = pull_trigger(&mut craft, controls.inputs[player].fire, torpedoes.rate);
        if !is_due || in_flight.iter().len() >= MAX_TORPEDOES {
            continue;
        }
        let barrels = torpedoes.barrels + if craft.spread_ticks > 0 { 2 } else { 0 };
        let torpedo = Torpedo {
            player,
            ticks_left: (torpedoes.range / torpedoes.speed).ceil() as u32,
            piercing: craft.piercing_ticks > 0,
        };
        let nose = rules
            .field
            .wrap(body.position + direction(craft.heading) * body.radius);
        for angle in fan(craft.heading, barrels, torpedoes.fan) {
            let body = Body {
                position: nose,
                velocity: direction(angle) * torpedoes.speed,
                radius: Torpedo::RADIUS,
            };
            commands.spawn((game.next_id(), body, torpedo));
        }
        craft.torpedoes_fired += u64::from(barrels);
        events.push(nose, SimEventKind::Fired { player });
    }
}

/// Whether the craft fires in this tick.
fn pull_trigger(craft: &mut Craft, is_held: bool, rate: f32) -> bool {
    craft.fire_waiting |= is_held && !craft.fire_held;
    craft.fire_held = is_held;
    if craft.reload > 0.0 {
        craft.reload -= 1.0;
    }
    if craft.reload > 0.0 {
        return false;
    }
    if !is_held && !craft.fire_waiting {
        craft.reload = 0.0;
        return false;
    }
    let rate = if craft.rapid_fire_ticks > 0 {
        rate * 2.0
    } else {
        rate
    };
    craft.reload += (TICKS_PER_SECOND as f32 / rate).max(1.0);
    craft.fire_waiting = false;
    true
}

/// `count` angles, `degrees_apart`, centred on `middle`.
pub(super) fn fan(middle: f32, count: u32, degrees_apart: f32) -> impl Iterator<Item = f32> {
    let centre = (count - 1) as f32 / 2.0;
    (0..count).map(move |index| middle + (index as f32 - centre) * degrees_apart.to_radians())
}
