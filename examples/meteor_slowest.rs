//! Finds and times the levels with the slowest ticks, for `scripts/bench meteor`.
//!
//! - `meteor_slowest time FILE TICKS` plays a level on autopilot. It prints its mean tick and its
//!   slowest in seconds of CPU time.
//! - `meteor_slowest search SEED SECONDS METEORS` tries random levels of up to that many meteors,
//!   then changes the slowest a few fields at a time. It prints that level.

use std::error::Error;
use std::iter::zip;

use bevy::ecs::prelude::*;
use cpu_time::ThreadTime;
use pentacade::scenes::meteor::sim::{self, Census, Game};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::meteor::{Campaign, FIELDS, Field, Kind, Level, Mode, Setup, Value};
use rules::random::{Random, seeded};

/// A level is timed in this many runs, each of which stops after this long.
const RUNS: usize = 3;
const SECONDS_PER_RUN: f64 = 10.0;
/// The search plays each level for this many ticks, or for this share of its time.
const SEARCH_TICKS: u32 = 400;
const SHARE_PER_LEVEL: f64 = 0.004;
/// Seconds that the search takes off a tick for each body made or destroyed. Without that it would
/// only ever find the tick that replaces one level's meteors with the next's.
const ALLOWANCE: f64 = 1e-6;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["time", path, ticks] => {
            #[expect(clippy::disallowed_methods, reason = "a benchmark reads its input")]
            let source = std::fs::read_to_string(path)?;
            let level = Level::parse(&source).map_err(|problems| problems[0].to_string())?;
            let ticks = best_of_runs(&level, ticks.parse()?);
            let mean = ticks.iter().map(|tick| tick.seconds).sum::<f64>() / ticks.len() as f64;
            let slowest = ticks.iter().map(|tick| tick.seconds).fold(0.0, f64::max);
            println!("{mean:.6} {slowest:.6}");
        }
        ["search", seed, seconds, meteors] => {
            let level = search(seed.parse()?, seconds.parse()?, meteors.parse()?);
            print!("{}", level.to_ron());
        }
        _ => {
            return Err("usage: meteor_slowest time FILE TICKS|search SEED SECONDS METEORS".into());
        }
    }
    Ok(())
}

struct Tick {
    seconds: f64,
    /// Bodies made or destroyed.
    changes: u64,
}

/// A game is the same in every run, so each tick's least time is the one least disturbed.
fn best_of_runs(level: &Level, max_ticks: u32) -> Vec<Tick> {
    let mut best = play(level, max_ticks, SECONDS_PER_RUN);
    for _ in 1..RUNS {
        for (best, tick) in zip(&mut best, play(level, max_ticks, SECONDS_PER_RUN)) {
            best.seconds = best.seconds.min(tick.seconds);
        }
    }
    best
}

/// Plays until game over, or either limit. A level that grows is played one level after its first.
fn play(level: &Level, max_ticks: u32, max_seconds: f64) -> Vec<Tick> {
    let campaign = Campaign::of_one(level.clone());
    let mut setup = Setup::new(Mode::Swarm, 1, campaign);
    setup.level = level.first + u32::from(level.meteors.extra_per_level > 0);
    let mut world = World::new();
    sim::start(&mut world, &setup);
    sim::stop_recording(&mut world);
    // Ids count the bodies made, and those of them that are missing were destroyed.
    let count_changes = |world: &World| {
        2 * world.resource::<Game>().ids_given - u64::from(world.resource::<Census>().total)
    };
    let (mut ticks, end) = (Vec::new(), cpu_seconds() + max_seconds);
    for _ in 0..max_ticks {
        let (changes, start) = (count_changes(&world), cpu_seconds());
        if start > end || world.resource::<Game>().is_over() {
            break;
        }
        sim::step_on_autopilot(&mut world);
        ticks.push(Tick {
            seconds: cpu_seconds() - start,
            changes: count_changes(&world) - changes,
        });
    }
    ticks
}

fn search(seed: u64, seconds: f64, max_meteors: u32) -> Level {
    let (mut random, start) = (seeded(seed), cpu_seconds());
    let (mut slowest, mut record) = (Level::default(), 0.0);
    loop {
        let (mut level, changes) = match (cpu_seconds() - start) / seconds {
            ..0.4 => (Level::default(), FIELDS.len()),
            ..1.0 => (slowest.clone(), 5),
            _ => return slowest,
        };
        for field in FIELDS.sample(&mut random, changes) {
            randomise(&mut level, field, &mut random);
        }
        (level.first, level.last) = (1, 1);
        let meteors = &mut level.meteors;
        meteors.count = meteors.count.min(max_meteors);
        meteors.extra_per_level = meteors.extra_per_level.min(max_meteors - meteors.count);
        if level.conflicts().is_empty() {
            let ticks = play(&level, SEARCH_TICKS, seconds * SHARE_PER_LEVEL);
            let excess = |tick: &Tick| tick.seconds - ALLOWANCE * tick.changes as f64;
            let worst = ticks.iter().map(excess).fold(0.0, f64::max);
            if worst > record {
                (slowest, record) = (level, worst);
            }
        }
    }
}

/// Sets a field to an end of its range half of the time, and otherwise to any order of magnitude.
fn randomise(level: &mut Level, field: &Field, random: &mut Random) {
    let share = random.random_range(-0.5..1.5_f64).clamp(0.0, 1.0);
    let between = |least: f64, greatest: f64| least + (greatest - least + 1.0).powf(share) - 1.0;
    let value = match field.kind {
        Kind::Whole(least, greatest) => {
            Value::Whole(between(least.into(), greatest.into()).round() as u32)
        }
        Kind::Real(least, greatest) => {
            Value::Real((between(least.into(), greatest.into()) as f32).clamp(least, greatest))
        }
        _ => Value::Flag(share > 0.5),
    };
    field.set(level, value);
}

/// Unlike the time of day, this stands still while other programs run.
fn cpu_seconds() -> f64 {
    ThreadTime::now().as_duration().as_secs_f64()
}
