//! Meteor Blaster's tick: with 100,000 meteors, on the costliest levels, and on ordinary ones.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use crate::measure::{self, Cost, Run};
use crate::{Harness, Result, report};

const LIMIT: Duration = Duration::from_secs(60);
const RUNS: usize = 5;
const TICKS: u32 = 600;
/// Fewer for the peer, which reads every tick's 100,000 meteors from a file.
const PEER_TICKS: u32 = 60;
const SWARMS_LAST: &str = "levels/meteor/swarm/07-the-swarm.ron";
/// Those in `bench/levels/` come from `meteor_slowest search`.
const COSTLY_LEVELS: [&str; 5] = [
    "tests/fixtures/cases/splitter.ron",
    "tests/fixtures/cases/bombs.ron",
    "tests/fixtures/cases/slow-torpedoes.ron",
    "bench/levels/slowest-of-100000.ron",
    "bench/levels/slowest-of-1000000.ron",
];

pub fn run(harness: &Harness) -> Result {
    let example = |kind: &str, meteors: u32, ticks: u32| {
        let mut command = harness.ours("release/examples/meteor_tick");
        command.args([kind, &meteors.to_string(), &ticks.to_string()]);
        command
    };
    let work = "Meteor tick: 100,000 meteors, 1,000 torpedoes";
    let ours = per_tick(TICKS, |ticks| example("game", 100_000, ticks))?.cost;
    let drift = per_tick(TICKS, |ticks| example("drift", 100_000, ticks))?.cost;
    report::within(work, ours, "only moving and wrapping", drift, 3.0);

    let (parry, bodies) = (
        harness.peer_program("parry")?,
        harness.scratch.path().join("bodies"),
    );
    let expected = measure::run(example("game", 100_000, PEER_TICKS).arg(&bodies), "", LIMIT)?;
    let peer = per_tick(PEER_TICKS, |ticks| {
        let mut command = Command::new(&parry);
        command.arg(&bodies).arg(ticks.to_string());
        command
    })?;
    let contacts = |run: &Run| {
        BTreeSet::from_iter(
            run.stdout
                .iter()
                .flat_map(|text| text.lines().map(str::to_owned)),
        )
    };
    if contacts(&expected).is_empty() || contacts(&expected) != contacts(&peer) {
        return Err("parry2d and Pentacade disagree on the contacts".into());
    }
    report::faster(work, ours, "parry2d, queries alone", peer.cost, 10.0);

    let larger = per_tick(TICKS / 4, |ticks| example("game", 1_000_000, ticks))?.cost;
    report::within(
        "Meteor tick: 1,000,000 meteors",
        larger,
        "100,000",
        ours,
        12.0,
    );
    let release = harness.released_example("meteor_tick")?;
    let released = per_tick(TICKS, |ticks| {
        let mut command = Command::new(&release);
        command.args(["game", "100000", &ticks.to_string()]);
        command
    })?;
    let again = per_tick(TICKS, |ticks| example("game", 100_000, ticks))?.cost;
    report::within(work, again, "the last release", released.cost, 1.15);

    let work = "Meteor tick: 1,000 defined enemies, 20,000 shots";
    let designed = per_tick(TICKS, |ticks| example("design", 1000, ticks))?.cost;
    report::within(work, designed, "100,000 meteors", again, 3.0);
    let work = "Meteor tick: 10,000 defined enemies, 200,000 shots";
    let larger = per_tick(TICKS / 2, |ticks| example("design", 10_000, ticks))?.cost;
    report::within(work, larger, "a tenth as many", designed, 12.0);
    costly_levels(harness)?;
    ordinary_levels(harness)
}

/// Each level's mean tick and its slowest, on autopilot, against those of Swarm's last level.
fn costly_levels(harness: &Harness) -> Result {
    let tick_times = |level: &str| -> Result<[f64; 2]> {
        let mut command = harness.ours("release/examples/meteor_slowest");
        let run = measure::run(command.args(["time", level, "400"]), "", 2 * LIMIT)?;
        let printed = run.stdout.ok_or("a level ran out of time")?;
        let (mean, slowest) = printed.trim().split_once(' ').ok_or("no times")?;
        Ok([mean.parse()?, slowest.parse()?])
    };
    let in_words = |times: [f64; 2]| {
        let [mean, slowest] = times.map(report::time);
        format!("mean {mean}, slowest {slowest}")
    };
    let swarm = tick_times(SWARMS_LAST)?;
    for level in COSTLY_LEVELS {
        let ours = tick_times(level)?;
        let (mean, slowest) = (ours[0] / swarm[0], ours[1] / swarm[1]);
        report::row(
            &format!("Meteor tick: `{level}`"),
            in_words(ours),
            format!("Swarm's last level: {}", in_words(swarm)),
            format!("{mean:.1}x, slowest {slowest:.1}x"),
            "at most 10x",
            mean.max(slowest) <= 10.0,
        );
    }
    Ok(())
}

/// One tick's share of what a program takes beyond what it takes for no ticks.
fn per_tick(ticks: u32, command: impl Fn(u32) -> Command) -> Result<Run> {
    let best = |ticks| measure::best_of(RUNS, || measure::run(&mut command(ticks), "", LIMIT));
    let (idle, busy) = (best(0)?.cost, best(ticks)?);
    let cost = Cost {
        wall: (busy.cost.wall - idle.wall) / f64::from(ticks),
        cpu: (busy.cost.cpu - idle.cpu) / f64::from(ticks),
        ..busy.cost
    };
    Ok(Run {
        cost,
        stdout: Some(busy.stdout.ok_or("it ran out of time")?),
    })
}

/// Whole games of Classic on autopilot, with the program's start-up.
fn ordinary_levels(harness: &Harness) -> Result {
    let (mut costs, mut ticks) = (Vec::new(), 0);
    for seed in 1..=10 {
        let mut game = harness.pentacade();
        game.args([
            "meteor",
            "simulate",
            "--ticks",
            "36000",
            "--seed",
            &seed.to_string(),
        ]);
        let run = measure::run(&mut game, "", LIMIT)?;
        let summary = run.stdout.ok_or("a game ran out of time")?;
        let played = summary
            .strip_prefix("{\"ticks\":")
            .and_then(|rest| rest.split(',').next());
        ticks += played.ok_or("a game printed no ticks")?.parse::<u32>()?;
        costs.push(run.cost);
    }
    let (ours, real): (Cost, _) = (costs.into_iter().sum(), f64::from(ticks) / 60.0);
    let ratio = format!(
        "{:.0}x faster ({:.0}x by CPU)",
        real / ours.wall,
        real / ours.cpu
    );
    let peer = format!("real time: {}", report::time(real));
    report::row(
        "Ten games of Classic on autopilot",
        ours,
        peer,
        ratio,
        "1,000x faster",
        real / ours.wall >= 1000.0,
    );
    Ok(())
}
