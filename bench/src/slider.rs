//! The slider's solvers: the optimal one beside slidy, and both beside the square-only ones.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::Result;
use crate::harness::Harness;
use crate::measure::{self, Cost, Run};
use crate::report;

const LIMIT: Duration = Duration::from_secs(60);
const LONG_LIMIT: Duration = Duration::from_secs(120);
const ONE_MOVE: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
const RANDOM_BOARDS: usize = 100;
const OURS: &str = "release/pentacade";
/// The shapes of 10 to 16 cells that have no row of their own.
const OTHER_SHAPES: [&str; 5] = ["5x2", "6x2", "7x2", "8x2", "4x3"];
/// The effort that should take at most this many times the square-only one's time.
const HIGH_EFFORT: u32 = 30;

/// A board and its published length.
struct Known {
    name: String,
    length: usize,
    tiles: String,
}

pub fn run(harness: &Harness) -> Result {
    let baseline = harness.square_solvers()?;
    first_use(harness)?;
    korf(harness, &baseline)?;
    hard(harness)?;
    oblongs(harness)?;
    korf_felner(harness, &baseline)?;
    large_boards(harness, &baseline)?;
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

fn korf(harness: &Harness, baseline: &Path) -> Result {
    let boards = known(harness, "slider/korf100.tsv")?;
    let input = lines(&boards);
    let ours = best(harness, OURS, "--optimal", &input)?;
    let earlier = best(harness, baseline, "--optimal", &input)?;
    let mut slidy = std::process::Command::new(harness.peer_program("slidy-peer")?);
    let peer = measure::run(&mut slidy, &input, LONG_LIMIT)?;
    for run in [&ours, &earlier, &peer] {
        agree(run, boards.iter().map(|board| board.length))?;
    }
    let work = "Optimal 15-puzzle: Korf's 100 boards, tables cached";
    report::faster(work, ours.cost, "slidy", peer.cost, 10.0);
    report::within(
        work,
        ours.cost,
        "the square-only solver",
        earlier.cost,
        1.05,
    );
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

fn oblongs(harness: &Harness) -> Result {
    let (oblong, square) = (scramble(harness, "5x3")?, scramble(harness, "4x4")?);
    // The best run is one that finds the tables cached.
    let ours = best(harness, OURS, "--optimal", &oblong)?;
    let fifteen = best(harness, OURS, "--optimal", &square)?;
    let work = format!("Optimal solver: {RANDOM_BOARDS} random 5x3 boards, tables cached");
    report::within(&work, ours.cost, "4x4", fifteen.cost, 1.0);

    let mut costs = Vec::new();
    for shape in OTHER_SHAPES {
        costs.push((shape, optimal(harness, &scramble(harness, shape)?)?.cost));
    }
    let slowest = costs.iter().max_by(|a, b| a.1.wall.total_cmp(&b.1.wall));
    let (shape, cost) = slowest.ok_or("there are no shapes")?;
    let work = format!(
        "Optimal solver: the tables and {RANDOM_BOARDS} random boards of the slowest other shape ({shape})"
    );
    report::row(&work, cost, "", "", "under 10 s", cost.wall < 10.0);
    Ok(())
}

fn korf_felner(harness: &Harness, baseline: &Path) -> Result {
    let boards = known(harness, "slider/korf-felner50.tsv")?;
    let optimum = average(boards.iter().map(|board| board.length).collect());
    let goal = |_| {
        (
            1.08 * optimum,
            format!("at most 8% over the optimal {optimum:.1}"),
        )
    };
    let work = "Korf and Felner's 50 5x5 boards";
    efforts(harness, baseline, work, &lines(&boards), goal)
}

fn large_boards(harness: &Harness, baseline: &Path) -> Result {
    let goal = |earlier: f64| (0.9 * earlier, "10% shorter".to_owned());
    let work = format!("{RANDOM_BOARDS} random 10x10 boards");
    efforts(harness, baseline, &work, &scramble(harness, "10")?, goal)
}

/// The quick solver beside the square-only one's, at the least effort and at a high one. From the
/// baseline's average length, `goal` gives the most that the high effort may average, and its words.
fn efforts(
    harness: &Harness,
    baseline: &Path,
    work: &str,
    boards: &str,
    goal: impl Fn(f64) -> (f64, String),
) -> Result {
    let earlier = best(harness, baseline, "", boards)?;
    let before = average(lengths(&earlier)?);
    let no_longer = (before, "no longer".to_owned());
    for (effort, (limit, target)) in [(1, no_longer), (HIGH_EFFORT, goal(before))] {
        let ours = best(harness, OURS, &format!("--effort {effort}"), boards)?;
        let (length, times) = (average(lengths(&ours)?), ours.cost.wall / earlier.cost.wall);
        report::row(
            &format!("Quick solver, effort {effort}: {work}"),
            format!("{length:.1} moves; {}", ours.cost),
            format!(
                "the square-only solver: {before:.1} moves; {}",
                earlier.cost
            ),
            format!(
                "{:.0}% shorter in {times:.2}x the time",
                100.0 * (1.0 - length / before)
            ),
            format!("{target}, in at most {effort}x"),
            length <= limit && times <= f64::from(effort),
        );
    }
    Ok(())
}

/// Each board gets a run of its own, so that its time includes all the setting up.
fn quick(harness: &Harness, size: usize, average_limit: usize) -> Result {
    let (mut total, mut slowest) = (0, Cost::default());
    for board in scramble(harness, &size.to_string())?.lines() {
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

/// The quickest of three runs of `slider solve`.
fn best(harness: &Harness, program: impl AsRef<Path>, options: &str, boards: &str) -> Result<Run> {
    let mut solve = harness.ours(program);
    solve
        .args(["slider", "solve"])
        .args(options.split_whitespace());
    measure::best_of(3, || measure::run(&mut solve, boards, LONG_LIMIT))
}

fn scramble(harness: &Harness, size: &str) -> Result<String> {
    let scramble = format!("slider scramble {size} --count {RANDOM_BOARDS} --seed 1");
    let run = measure::run(harness.pentacade().args(scramble.split(' ')), "", LIMIT)?;
    Ok(run.stdout.ok_or("scrambling ran out of time")?)
}

fn lines(boards: &[Known]) -> String {
    boards
        .iter()
        .map(|board| board.tiles.clone() + "\n")
        .collect()
}

fn average(lengths: Vec<usize>) -> f64 {
    lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
}

fn known(harness: &Harness, file: &str) -> Result<Vec<Known>> {
    let table = fs::read_to_string(harness.shared(file)?)?;
    let board = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [name, length, tiles, ..] => Ok(Known {
            name: name.to_owned(),
            length: length.parse()?,
            tiles: tiles.to_owned(),
        }),
        _ => Err(format!("{file} has a row of under three fields").into()),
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
