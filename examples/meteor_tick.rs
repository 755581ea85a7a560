//! The programs behind `scripts/bench meteor`, on a field as crowded as Swarm's last.
//!
//! - `meteor_tick game METEORS TICKS [FILE]` runs the simulation, with 1,000 torpedoes kept in
//!   flight. With FILE, it saves every tick's bodies there for a peer, and prints the contacts.
//! - `meteor_tick drift METEORS TICKS` only moves and wraps the same meteors.
//! - `meteor_tick design ENEMIES TICKS` keeps that many defined enemies on the field, with ten of
//!   the players' shots and ten of their own for each.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::error::Error;
use std::f32::consts::TAU;

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::{self, Body, Census, Contacts, Entry, Rules, Snapshot};
use rand::RngExt;
use rules::meteor::{Campaign, Inputs, Level, Mode, Setup};
use rules::random::Random;

const TORPEDOES: u32 = 1000;
/// Enemies that chase, enemies that keep their distance, and the shots of both sides.
const DESIGN: &str = r#"
    things: {
        "hunter": (hits: 2, speed: 2, movement: Chase, emitters: (thing: "bullet", every: 300)),
        "gunner": (extends: "hunter", movement: Keep, emitters: (thing: "bullet", aim: At(Player), every: 300)),
        "bullet": (extends: "bullet", range: 900),
    },
    place: ["hunter", "gunner"],
    budget: 250000,
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["drift", meteors, ticks] => drift(start(meteors.parse()?), ticks.parse()?),
        ["design", enemies, ticks] => design(enemies.parse()?, ticks.parse()?),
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
        _ => return Err("usage: meteor_tick game|drift|design COUNT TICKS [FILE]".into()),
    }
    Ok(())
}

fn start(meteors: u32) -> World {
    let mut level = Level::default();
    level.meteors.count = meteors;
    (level.meteors.min_size, level.meteors.max_speed) = (22.0, 2.4);
    let scale = (meteors as f32 / 100_000.0).sqrt();
    (level.field.width, level.field.height) = (48_000.0 * scale, 27_000.0 * scale);
    begin(level)
}

fn begin(mut level: Level) -> World {
    level.craft.damage_per_hit = 0;
    let mut world = World::new();
    sim::start(
        &mut world,
        &Setup::new(Mode::Swarm, 1, Campaign::of_one(level)),
    );
    world
}

/// Adds things at random places until there are `count`.
fn top_up(world: &mut World, name: &str, count: u32, random: &mut Random) {
    let Rules { field, stage, .. } = world.resource::<Rules>();
    let kind = stage.kind_named(name).expect("the level has this thing");
    let (blueprint, alive) = (
        stage.thing(kind),
        world.resource::<Census>().alive_of_kind(kind),
    );
    let body = |_| Body {
        position: (Vec2::from_array(random.random()) - 0.5) * field.size,
        velocity: Vec2::from_angle(random.random_range(0.0..TAU)) * blueprint.speed.greatest,
        radius: blueprint.size / 2.0,
    };
    let bodies = Vec::from_iter((alive..count).map(body));
    sim::launch(world, bodies.into_iter().map(|body| (kind, body)));
}

fn design(enemies: u32, ticks: u32) {
    let mut level = Level {
        design: Some(DESIGN.to_owned()),
        ..Level::default()
    };
    let scale = (enemies as f32 / 1000.0).sqrt();
    (level.field.width, level.field.height) = (12_800.0 * scale, 7_200.0 * scale);
    level.meteors.count = 0;
    let (mut world, mut random) = (begin(level), rules::random::seeded(1));
    let counts = [
        ("hunter", 1),
        ("gunner", 1),
        ("torpedo", 20),
        ("bullet", 20),
    ];
    for tick in 0..=ticks {
        for (name, share) in counts {
            top_up(&mut world, name, enemies * share / 2, &mut random);
        }
        if tick < ticks {
            sim::step(&mut world, Inputs::default());
        }
    }
}

fn play(mut world: World, ticks: u32, mut saved: Option<&mut Vec<f32>>) {
    let mut random = rules::random::seeded(1);
    for tick in 0..ticks {
        top_up(&mut world, "torpedo", TORPEDOES, &mut random);
        let Some(saved) = &mut saved else {
            sim::step(&mut world, Inputs::default());
            continue;
        };
        let before = Snapshot::take(&mut world);
        save(saved, before.all("torpedo").collect());
        save(saved, before.all("meteor").collect());
        sim::step(&mut world, Inputs::default());
        for contact in &world.resource::<Contacts>().0 {
            if contact.striker.0 != before.entries[0].id {
                println!("{tick} {} {}", contact.striker.0.0, contact.target.0.0);
            }
        }
    }
}

/// A count, then six numbers for each body. These ids are small enough to be exact as floats.
fn save(saved: &mut Vec<f32>, entries: Vec<&Entry>) {
    saved.push(entries.len() as f32);
    for Entry { id, body, .. } in entries {
        let Body {
            position,
            velocity,
            radius,
        } = body;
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
    let snapshot = Snapshot::take(&mut world);
    let bodies = snapshot.all("meteor").map(|meteor| meteor.body);
    let bare = bodies.map(|body| (Position(body.position), Velocity(body.velocity)));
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
