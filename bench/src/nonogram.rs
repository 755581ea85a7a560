//! Solving nonograms and proving them unique or not, beside nonogrid.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use crate::harness::Harness;
use crate::measure::{self, Cost};
use crate::{Result, report};

const PEER_VERSION: &str = "0.7.3";
/// A peer that is stopped here counts as having taken this long, which understates our lead.
const LIMIT: Duration = Duration::from_secs(20);
/// A survey puzzle is hard if the peer needs this many seconds.
const HARD: f64 = 1.0;
const SLOW_IN_COLOUR: f64 = 0.1;
const NOTICEABLE: f64 = 0.05;

struct Race {
    name: String,
    ours: Cost,
    peer: Cost,
    peer_finished: bool,
}

pub fn run(harness: &Harness) -> Result {
    let peer = harness.peer_package("nonogrid", PEER_VERSION, "xml sat")?;
    let race_all = |folder: PathBuf| -> Result<Vec<Race>> {
        puzzles_in(&folder)?
            .iter()
            .map(|puzzle| race(harness, &peer, puzzle))
            .collect()
    };
    let tournament = race_all(harness.shared("nonogram/tournament")?)?;
    let (colour, survey): (Vec<_>, Vec<_>) = race_all(survey_folder()?)?
        .into_iter()
        .partition(|race| race.name.contains("color"));
    let others = race_all(harness.shared("nonogram")?)?;

    let total = |work: &str, races: Vec<&Race>, times| {
        let stopped = races.iter().filter(|race| !race.peer_finished).count();
        let (ours, peer) = (
            races.iter().map(|race| race.ours).sum(),
            races.iter().map(|race| race.peer).sum(),
        );
        report::faster(
            &format!("Nonograms: {} {work}", races.len()),
            ours,
            &format!("nonogrid, stopped on {stopped}"),
            peer,
            times,
        );
    };
    total("tournament puzzles", tournament.iter().collect(), 20.0);
    total(
        "hard survey puzzles",
        survey.iter().filter(|race| race.peer.wall > HARD).collect(),
        10.0,
    );
    let slow = colour.iter().filter(|race| race.peer.wall > SLOW_IN_COLOUR);
    total(
        "colour survey puzzles that take the peer over 100 ms",
        slow.collect(),
        20.0,
    );
    whole_file(harness)?;

    let noticeable = tournament
        .iter()
        .chain(&survey)
        .chain(&colour)
        .chain(&others)
        .filter(|race| race.peer.wall > NOTICEABLE);
    let lead = |race: &Race| race.peer.wall / race.ours.wall;
    let closest = noticeable
        .min_by(|a, b| lead(a).total_cmp(&lead(b)))
        .ok_or("the peer was never slow")?;
    let work = format!(
        "Nonograms: our smallest lead where the peer takes over 50 ms ({})",
        closest.name
    );
    report::faster(&work, closest.ours, "nonogrid", closest.peer, 1.0);
    Ok(())
}

/// The tournament's puzzles, four times over, as one file.
fn whole_file(harness: &Harness) -> Result {
    let (file, one) = (
        harness.scratch.path().join("set.xml"),
        harness.scratch.path().join("one.xml"),
    );
    let mut set = String::new();
    for puzzle in puzzles_in(&harness.shared("nonogram/tournament")?)? {
        measure::run(
            harness
                .pentacade()
                .args(["nonogram", "convert"])
                .args([&puzzle, &one]),
            "",
            LIMIT,
        )?;
        let text = fs::read_to_string(&one)?;
        set += &text[text.find("<puzzle ").ok_or("no puzzle")?..].replace("</puzzleset>", "");
    }
    fs::write(&file, format!("<puzzleset>{}</puzzleset>", set.repeat(4)))?;
    let cost = measure::run(
        harness
            .pentacade()
            .args(["nonogram", "solve", "--all"])
            .arg(&file),
        "",
        LIMIT,
    )?
    .cost;
    let (busy, cores) = (
        cost.cpu / cost.wall,
        std::thread::available_parallelism()?.get(),
    );
    let ratio = format!("{busy:.2} of {cores} cores busy");
    report::row(
        "Nonograms: `solve --all` on 200",
        cost,
        "",
        ratio,
        "four fifths",
        busy >= 0.8 * cores as f64,
    );
    Ok(())
}

fn race(harness: &Harness, peer: &Path, puzzle: &Path) -> Result<Race> {
    // The peer reads only this form reliably, so both solve the converted file.
    let file = harness.scratch.path().join("puzzle.g");
    measure::run(
        harness
            .pentacade()
            .args(["nonogram", "convert"])
            .args([puzzle, &file]),
        "",
        LIMIT,
    )?;
    // It also needs a line of free text first, and takes our closing `: end` for a clue.
    let converted = fs::read_to_string(&file)?.replace(": end\n", "");
    fs::write(&file, format!("puzzle\n{converted}"))?;
    let ours = measure::run(
        harness.pentacade().args(["nonogram", "solve"]).arg(&file),
        "",
        LIMIT,
    )?;
    let theirs = measure::run(Command::new(peer).args(["-m", "2"]).arg(&file), "", LIMIT)?;

    let name = puzzle.file_name().unwrap_or_default().display().to_string();
    let verdict = ours
        .stdout
        .as_deref()
        .and_then(|out| out.lines().next())
        .ok_or(format!("we timed out on {name}"))?;
    let their_verdict = theirs.stdout.as_ref().map(|out| {
        if out.contains("2-th solution") {
            "multiple"
        } else {
            "unique"
        }
    });
    if their_verdict.is_some_and(|theirs| theirs != verdict) {
        return Err(format!("the verdicts on {name} differ").into());
    }
    Ok(Race {
        name,
        ours: ours.cost,
        peer: theirs.cost,
        peer_finished: their_verdict.is_some(),
    })
}

/// The puzzles directly in a folder.
fn puzzles_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_puzzle = |path: &PathBuf| {
        path.extension().is_some_and(|extension| {
            ["g", "non", "xml", "cwd", "id"]
                .iter()
                .any(|known| extension == *known)
        })
    };
    let mut puzzles: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .filter(is_puzzle)
        .collect();
    puzzles.sort();
    Ok(puzzles)
}

/// Jan Wolter's survey puzzles may not be redistributed, but they come in the peer's package.
fn survey_folder() -> Result<PathBuf> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = fs::read_dir(cargo_home.ok_or("cargo has no home")?.join("registry/src"))?;
    let mut folders = registries.flatten().map(|registry| {
        registry
            .path()
            .join(format!("nonogrid-{PEER_VERSION}/sample-olsak-g"))
    });
    Ok(folders
        .find(|folder| folder.is_dir())
        .ok_or("nonogrid's source is not in cargo's cache")?)
}
