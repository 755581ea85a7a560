//! The slider's solvers: the optimal one beside slidy, and the quick one against its limits.

use std::fs;
use std::time::Duration;

use crate::Result;
use crate::harness::Harness;
use crate::measure::{self, Cost, Run};
use crate::report;

const LIMIT: Duration = Duration::from_secs(60);
const PEER_LIMIT: Duration = Duration::from_secs(120);
const ONE_MOVE: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
const RANDOM_BOARDS: usize = 100;

/// A board and its published length.
struct Known {
    name: String,
    length: usize,
    tiles: String,
}

pub fn run(harness: &Harness) -> Result {
    first_use(harness)?;
    korf(harness)?;
    hard(harness)?;
    quick(harness, 5, 150)?;
    quick(harness, 10, 1700)
}

/// The cache starts empty, so this run fills it for the others.
fn first_use(harness: &Harness) -> Result {
    let run = optimal(harness, ONE_MOVE)?;
    agree(&run, [1])?;
    let holds = run.cost.wall < 10.0 && run.cost.peak_bytes < 150_000_000;
    let work = "Optimal 15-puzzle: building the tables";
    report::row(work, run.cost, "", "", "under 10 s and 150 MB", holds);
    Ok(())
}

fn korf(harness: &Harness) -> Result {
    let boards = known(harness, "slider/korf100.tsv")?;
    let input: String = boards
        .iter()
        .map(|board| board.tiles.clone() + "\n")
        .collect();
    let ours = measure::best_of(3, || optimal(harness, &input))?;
    let mut slidy = std::process::Command::new(harness.peer_program("slidy-peer")?);
    let peer = measure::run(&mut slidy, &input, PEER_LIMIT)?;
    for run in [&ours, &peer] {
        agree(run, boards.iter().map(|board| board.length))?;
    }
    let work = "Optimal 15-puzzle: Korf's 100 boards, tables cached";
    report::faster(work, ours.cost, "slidy", peer.cost, 10.0);
    Ok(())
}

fn hard(harness: &Harness) -> Result {
    let mut costs = Vec::new();
    for board in known(harness, "slider/hard.tsv")? {
        let run = optimal(harness, &board.tiles)?;
        if run.stdout.is_some() {
            agree(&run, [board.length])?;
        }
        costs.push((board.name, run.cost));
    }
    let slowest = costs.iter().max_by(|a, b| a.1.wall.total_cmp(&b.1.wall));
    let (name, cost) = slowest.ok_or("hard.tsv holds no board")?;
    let work = format!("Optimal 15-puzzle: the slowest of the hardest boards ({name})");
    report::row(
        &work,
        cost,
        "",
        "",
        "under 60 s",
        cost.wall < LIMIT.as_secs_f64(),
    );
    Ok(())
}

/// Each board gets a run of its own, so that its time includes all the setting up.
fn quick(harness: &Harness, size: usize, average_limit: usize) -> Result {
    let scramble = format!("slider scramble {size} --count {RANDOM_BOARDS} --seed 1");
    let boards = measure::run(harness.pentacade().args(scramble.split(' ')), "", LIMIT)?;
    let (mut total, mut slowest) = (0, Cost::default());
    for board in boards.stdout.unwrap_or_default().lines() {
        let solve = || measure::run(harness.pentacade().args(["slider", "solve"]), board, LIMIT);
        let run = measure::best_of(2, solve)?;
        total += lengths(&run)?.first().ok_or("there is no answer")?;
        if run.cost.wall > slowest.wall {
            slowest = run.cost;
        }
    }
    let average = total / RANDOM_BOARDS;
    report::row(
        &format!("Quick solver: {RANDOM_BOARDS} random {size}x{size} boards"),
        format!("{average} moves on average; slowest {slowest}"),
        "",
        "",
        format!("under {average_limit} moves and 50 ms"),
        (1..average_limit).contains(&average) && slowest.wall < 0.05,
    );
    Ok(())
}

fn optimal(harness: &Harness, boards: &str) -> Result<Run> {
    measure::run(
        harness.pentacade().args(["slider", "solve", "--optimal"]),
        boards,
        LIMIT,
    )
}

fn known(harness: &Harness, file: &str) -> Result<Vec<Known>> {
    let table = fs::read_to_string(harness.shared(file)?)?;
    let board = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [name, length, tiles] => Ok(Known {
            name: name.to_owned(),
            length: length.parse()?,
            tiles: tiles.to_owned(),
        }),
        _ => Err(format!("{file} has a row without three fields").into()),
    };
    table.lines().skip(1).map(board).collect()
}

/// The first number of each line.
fn lengths(run: &Run) -> Result<Vec<usize>> {
    let lines = run
        .stdout
        .as_ref()
        .ok_or("a solver ran out of time")?
        .lines();
    let length = |line: &str| Ok(line.split(' ').next().unwrap_or_default().parse()?);
    lines.map(length).collect()
}

fn agree(run: &Run, published: impl IntoIterator<Item = usize>) -> Result {
    if lengths(run)?.into_iter().eq(published) {
        Ok(())
    } else {
        Err("a solution's length is not the published one".into())
    }
}
