//! The programs behind `scripts/bench meteor`, on a field as crowded as Swarm's last.
//!
//! - `meteor_tick game METEORS TICKS [FILE]` runs the simulation, with 1,000 torpedoes kept in
//!   flight. With FILE, it saves every tick's bodies there for a peer, and prints the contacts.
//! - `meteor_tick drift METEORS TICKS` only moves and wraps the same meteors.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::error::Error;
use std::f32::consts::TAU;

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::{
    self, Body, Contacts, Game, Id, Meteor, Rules, Snapshot, Torpedo,
};
use rand::RngExt;
use rules::meteor::{Campaign, Inputs, Level, Mode, Setup};

const TORPEDOES: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["drift", meteors, ticks] => drift(start(meteors.parse()?), ticks.parse()?),
        ["game", meteors, ticks] => play(start(meteors.parse()?), ticks.parse()?, None),
        ["game", meteors, ticks, path] => {
            let world = start(meteors.parse()?);
            let mut saved = Vec::from(world.resource::<Rules>().field.size.to_array());
            play(world, ticks.parse()?, Some(&mut saved));
            std::fs::write(
                path,
                Vec::from_iter(saved.into_iter().flat_map(f32::to_le_bytes)),
            )?;
        }
        _ => return Err("usage: meteor_tick game|drift METEORS TICKS [FILE]".into()),
    }
    Ok(())
}

fn start(meteors: u32) -> World {
    let mut level = Level::default();
    level.meteors.count = meteors;
    (level.meteors.min_size, level.meteors.max_speed) = (22.0, 2.4);
    let scale = (meteors as f32 / 100_000.0).sqrt();
    (level.field.width, level.field.height) = (48_000.0 * scale, 27_000.0 * scale);
    level.craft.damage_per_hit = 0;
    let mut world = World::new();
    sim::start(
        &mut world,
        &Setup::new(Mode::Swarm, 1, Campaign::of_one(level, None)),
    );
    world
}

fn play(mut world: World, ticks: u32, mut saved: Option<&mut Vec<f32>>) {
    let Rules { field, level, .. } = world.resource::<Rules>().clone();
    let life = (level.torpedoes.range / level.torpedoes.speed) as u32;
    let mut random = rules::random::seeded(1);
    let mut in_flight = world.query::<&Torpedo>();
    for tick in 0..ticks {
        for _ in in_flight.iter(&world).len()..TORPEDOES {
            let body = Body {
                position: (Vec2::from_array(random.random()) - 0.5) * field.size,
                velocity: Vec2::from_angle(random.random_range(0.0..TAU)) * level.torpedoes.speed,
                radius: Torpedo::RADIUS,
            };
            let id = world.resource_mut::<Game>().next_id();
            world.spawn((
                id,
                body,
                Torpedo {
                    player: 0,
                    ticks_left: life,
                    piercing: false,
                },
            ));
        }
        let Some(saved) = &mut saved else {
            sim::step(&mut world, Inputs::default());
            continue;
        };
        let before = Snapshot::take(&mut world);
        save(saved, &before.torpedoes);
        save(saved, &before.meteors);
        sim::step(&mut world, Inputs::default());
        for contact in &world.resource::<Contacts>().0 {
            if contact.striker.0 != before.crafts[0].0 {
                println!("{tick} {} {}", contact.striker.0.0, contact.target.0.0);
            }
        }
    }
}

/// A count, then six numbers for each body. These ids are small enough to be exact as floats.
fn save<Kind>(saved: &mut Vec<f32>, bodies: &[(Id, Body, Kind)]) {
    saved.push(bodies.len() as f32);
    for (
        id,
        Body {
            position,
            velocity,
            radius,
        },
        _,
    ) in bodies
    {
        saved.extend([
            id.0 as f32,
            position.x,
            position.y,
            velocity.x,
            velocity.y,
            *radius,
        ]);
    }
}

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Velocity(Vec2);

fn drift(mut world: World, ticks: u32) {
    let size = world.resource::<Rules>().field.size;
    let mut meteors = world.query_filtered::<&Body, With<Meteor>>();
    let bare = meteors
        .iter(&world)
        .map(|body| (Position(body.position), Velocity(body.velocity)));
    let bare = Vec::from_iter(bare);
    world.spawn_batch(bare);

    let wrap = |along: f32, size: f32| {
        if along.abs() > size / 2.0 {
            along - size.copysign(along)
        } else {
            along
        }
    };
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(move |meteors: Query<(&mut Position, &Velocity)>| {
        for (mut position, velocity) in meteors {
            let moved = position.0 + velocity.0;
            position.0 = Vec2::new(wrap(moved.x, size.x), wrap(moved.y, size.y));
        }
    });
    (0..ticks).for_each(|_| schedule.run(&mut world));
}
