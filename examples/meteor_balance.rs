//! Measures a pack's balance with the autopilot, and prints Markdown tables.
//!
//! - `meteor_balance levels PACK GAMES [FIRST LAST]` plays each level that often in each ship, at
//!   the usual difficulty, from a full shield and with the upgrades of a random run. It prints the
//!   levels, the ships, and what holding each upgrade goes with.
//! - `meteor_balance runs PACK GAMES` plays whole runs in each ship at each difficulty.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::thread;

use bevy::ecs::world::World;
use pentacade::scenes::meteor::sim::{self, Game, Phase};
use pentacade::scenes::meteor::{levels, packs};
use rules::meteor::{Mode, Setup, TICKS_PER_SECOND};

/// A level that takes longer counts as lost.
const LEVEL_TICKS: u64 = 6 * 60 * TICKS_PER_SECOND as u64;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [what, path, games, range @ ..] = &arguments[..] else {
        return Err("usage: meteor_balance levels|runs PACK GAMES [FIRST LAST]".into());
    };
    let sources = levels::with_media(packs::sources(Path::new(path)).map_err(|it| it.to_string())?);
    let campaign = sources.check().map_err(|it| it[0].to_string())?.content;
    let last = (1..).find(|&level| campaign.ending(level).is_some() || level == 100);
    let setup = Setup::new(Mode::default(), 0, campaign);
    match (what.as_str(), range) {
        ("runs", []) => runs(&setup, games.parse()?),
        ("levels", []) => levels(&setup, games.parse()?, 1, last.unwrap_or(1)),
        ("levels", [first, last]) => levels(&setup, games.parse()?, first.parse()?, last.parse()?),
        _ => return Err("usage: meteor_balance levels|runs PACK GAMES [FIRST LAST]".into()),
    }
    Ok(())
}

/// How a game began, and how it stood at its end.
type Played = (Setup, Game);

/// Plays each game on every core, until it is over or has gone `far_enough`.
#[expect(clippy::disallowed_methods, reason = "a benchmark needs no browser")]
fn play(setups: &[Setup], far_enough: fn(&Game) -> bool) -> Vec<Played> {
    let play_one = |setup: &Setup| {
        let mut world = World::new();
        sim::start(&mut world, setup);
        sim::stop_recording(&mut world);
        let goes_on = |it: &Game| !it.is_over() && it.round.ticks < LEVEL_TICKS && !far_enough(it);
        while goes_on(world.resource()) {
            sim::step_on_autopilot(&mut world);
        }
        (setup.clone(), world.resource::<Game>().clone())
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let share =
            |core| move || Vec::from_iter(setups.iter().skip(core).step_by(cores).map(play_one));
        let threads = Vec::from_iter((0..cores).map(|core| scope.spawn(share(core))));
        threads
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_default())
            .collect()
    })
}

fn mean(games: &[Played], which: impl Fn(&Played) -> bool, of: impl Fn(&Played) -> f64) -> f64 {
    let values = Vec::from_iter(games.iter().filter(|game| which(game)).map(of));
    values.iter().sum::<f64>() / values.len() as f64
}

fn ships(setup: &Setup) -> Vec<(u8, String)> {
    let stage = setup.campaign.stage(1);
    let name = |ship| (ship, stage.thing(stage.ship(ship)).name().to_owned());
    (0..stage.ships.len().max(1) as u8).map(name).collect()
}

fn seconds((_, game): &Played) -> f64 {
    game.tick as f64 / f64::from(TICKS_PER_SECOND)
}

fn hits((_, game): &Played) -> f64 {
    game.round.hits_taken.into()
}

fn cleared((_, game): &Played) -> f64 {
    100.0 * f64::from(matches!(game.phase, Phase::Cleared { .. }))
}

fn levels(setup: &Setup, games: u64, first: u32, last: u32) {
    let (ships, mut setups) = (ships(setup), Vec::new());
    for level in first..=last {
        for &(ship, _) in &ships {
            for _ in 0..games {
                let (seed, ships) = (setups.len() as u64, [ship; 2]);
                setups.push(Setup {
                    seed,
                    level,
                    ships,
                    ..setup.clone()
                });
            }
        }
    }
    let games = play(&setups, |game| game.phase != Phase::Playing);
    let row = |name: &str, which: &dyn Fn(&Played) -> bool| {
        let [cleared, seconds, hits] = [cleared, seconds, hits].map(|of| mean(&games, which, of));
        print!("| {name} | {cleared:.0}% | {seconds:.0} | {hits:.1} |");
    };
    println!(
        "| level | cleared | seconds | hits taken | by ship | score | medals |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
    for level in first..=last {
        let name = format!("{level} {}", setup.campaign.stage(level).level.name);
        row(&name, &|it| it.0.level == level);
        for &(ship, _) in &ships {
            let which = |it: &Played| (it.0.level, it.0.ships[0]) == (level, ship);
            print!(
                " {:.1} in {:.0} s;",
                mean(&games, which, hits),
                mean(&games, which, seconds)
            );
        }
        let in_level = |it: &Played| it.0.level == level;
        print!(
            " | {:.0} |",
            mean(&games, in_level, |it| it.1.round.score as f64)
        );
        for medal in 0..3 {
            let has = |it: &Played| {
                it.1.medals
                    .get(&level)
                    .is_some_and(|all| all >> medal & 1 == 1)
            };
            print!(
                " {:.0}%",
                100.0 * mean(&games, in_level, |it| has(it).into())
            );
        }
        println!(" |");
    }
    println!("\n| ship | cleared | seconds | hits taken |\n| --- | --- | --- | --- |");
    for (ship, name) in &ships {
        row(name, &|it| it.0.ships[0] == *ship);
        println!();
    }
    upgrades(&games);
}

/// Compares each game with the others of its level and ship, by whether it holds an upgrade.
fn upgrades(games: &[Played]) {
    let group = |game: &Played| (game.0.level, game.0.ships[0]);
    let groups = BTreeSet::from_iter(games.iter().map(group));
    let usual = |of: fn(&Played) -> f64| {
        BTreeMap::from_iter(
            groups
                .iter()
                .map(|&key| (key, mean(games, |it| group(it) == key, of))),
        )
    };
    let measures = [seconds, hits].map(|of: fn(&Played) -> f64| (of, usual(of)));
    println!("\n| upgrade | games | seconds | hits taken |\n| --- | --- | --- | --- |");
    for name in BTreeSet::from_iter(games.iter().flat_map(|it| it.1.upgrades.keys())) {
        let holds = |game: &Played| game.1.upgrades.contains_key(name);
        let [seconds, hits] = measures.each_ref().map(|(of, usual)| {
            let expected = |game: &Played| usual[&group(game)];
            let [with, without] = [true, false].map(|wanted| {
                let which = |game: &Played| holds(game) == wanted;
                mean(games, which, of) / mean(games, which, expected)
            });
            100.0 * (with / without - 1.0)
        });
        let count = games.iter().filter(|game| holds(game)).count();
        println!("| {name} | {count} | {seconds:+.0}% | {hits:+.0}% |");
    }
}

fn runs(setup: &Setup, games: u64) {
    println!(
        "| difficulty | ship | won | mean level | minutes of a win |\n| --- | --- | --- | --- | --- |"
    );
    for (difficulty, grade) in (1..).zip(setup.campaign.difficulties()) {
        for (ship, name) in ships(setup) {
            let setup = |seed| Setup {
                seed,
                difficulty,
                ships: [ship; 2],
                ..setup.clone()
            };
            let runs = play(&Vec::from_iter((0..games).map(setup)), |_| false);
            let won = runs.iter().filter(|run| run.1.is_won).count();
            let level = mean(&runs, |_| true, |run| run.1.level.into());
            let minutes = mean(&runs, |run| run.1.is_won, seconds) / 60.0;
            let minutes = if won > 0 {
                format!("{minutes:.0}")
            } else {
                String::new()
            };
            println!(
                "| {} | {name} | {won} of {games} | {level:.1} | {minutes} |",
                grade.name
            );
        }
    }
}
