//! Generating a maze of 4,095 by 4,095 tiles or of a million cells, and finding its shortest path.
//!
//! Each side is a whole program. Ours also writes the maze out, which knossos is spared.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::harness::Harness;
use crate::measure::{self, Cost};
use crate::{Result, report};

const SIDE: usize = 4095;
/// knossos counts cells, with a wall between each two.
const CELLS: usize = SIDE / 2;
const MOST_BYTES_A_TILE: f64 = 8.0;
const MOST_BYTES_A_CELL: f64 = 32.0;
/// Each grid, and the sides or rings that give it a million cells and ten million, to 0.2%.
const GRIDS: [(&str, usize, usize); 4] = [
    ("square", 1000, 3163),
    ("hex", 1000, 3163),
    ("triangle", 1000, 3163),
    ("round", 582, 1838),
];
const PEER_LIMIT: Duration = Duration::from_secs(10);
const OUR_LIMIT: Duration = Duration::from_secs(60);

/// Ours, the one of knossos that it races, and how many times as fast ours must be.
/// knossos has no Wilson, so that races its backtracker.
const RACES: [(&str, &str, f64); 7] = [
    ("backtracker", "backtracker", 3.0),
    ("prim", "prim", 1.0),
    ("kruskal", "kruskal", 1.0),
    ("wilson", "backtracker", 1.0),
    ("eller", "eller", 1.0),
    ("hunt-and-kill", "hunt-and-kill", 1.0),
    ("division", "division", 1.0),
];

pub fn run(harness: &Harness) -> Result {
    let peer = harness.peer_program("maze")?;
    let file = harness.scratch.path().join("maze.txt");
    // First, while we hold little memory ourselves: see `ours`.
    thin_walls(harness, &file)?;
    let mut peak_bytes = 0;
    for (algorithm, rival, times) in RACES {
        let side = SIDE.to_string();
        let generate = [
            "generate",
            &side,
            &side,
            "--seed",
            "1",
            "--algorithm",
            algorithm,
        ];
        let generating = ours(harness, &generate, &file)?;
        let maze = fs::read_to_string(&file)?;
        // A tree has one passage fewer than it has cells; S and E are not counted.
        if maze.bytes().filter(|&tile| tile == b'1').count() != 2 * CELLS * CELLS - 1 {
            return Err(format!("{algorithm} did not give a perfect maze").into());
        }
        drop(maze);
        let arguments = ["generate", &CELLS.to_string(), rival];
        let theirs = measure::run(Command::new(&peer).args(arguments), "", PEER_LIMIT)?;
        let stopped = if theirs.stdout.is_some() {
            ""
        } else {
            ", stopped unfinished"
        };
        let (work, name) = (
            format!("Maze: generate, {algorithm}"),
            format!("knossos {rival}{stopped}"),
        );
        report::faster(&work, generating, &name, theirs.cost, times);

        let solving = solve(harness, &peer, &file, algorithm)?;
        peak_bytes = peak_bytes
            .max(generating.peak_bytes)
            .max(solving.peak_bytes);
    }
    let bytes_a_tile = peak_bytes as f64 / (SIDE * SIDE) as f64;
    report::row(
        "Maze: the most memory of those, program included",
        format!("{bytes_a_tile:.1} bytes a tile"),
        "",
        "",
        format!("at most {MOST_BYTES_A_TILE}"),
        bytes_a_tile <= MOST_BYTES_A_TILE,
    );
    Ok(())
}

/// Each grid beside the square one, and beside itself at ten times the size.
fn thin_walls(harness: &Harness, file: &Path) -> Result {
    let both = |grid: &str, side: usize| -> Result<Cost> {
        let side = side.to_string();
        let generating = ours(
            harness,
            &["generate", &side, &side, "--grid", grid, "--seed", "1"],
            file,
        )?;
        let answer = file.with_extension("answer");
        let solving = ours(harness, &["solve", &file.to_string_lossy()], &answer)?;
        if !fs::read_to_string(answer)?.starts_with("steps ") {
            return Err(format!("the {grid} maze has no way through").into());
        }
        Ok([generating, solving].into_iter().sum())
    };
    let millions = GRIDS.iter().map(|&(grid, side, _)| both(grid, side));
    let millions = millions.collect::<Result<Vec<_>>>()?;
    // By how its file is cached, the program alone takes anything from 17 to 27 MB.
    let (square, program) = (millions[0], both(GRIDS[0].0, 2)?.peak_bytes);
    for ((grid, _, larger_side), million) in GRIDS.into_iter().zip(millions) {
        let work = format!("Maze: generate and solve a million {grid} cells");
        if grid != GRIDS[0].0 {
            report::within(&work, million, "square", square, 3.0);
        }
        let bytes_a_cell = million.peak_bytes.saturating_sub(program) as f64 / 1e6;
        report::row(
            &format!("Maze: memory for a million {grid} cells, beyond that for four"),
            format!("{bytes_a_cell:.1} bytes a cell"),
            "",
            "",
            format!("at most {MOST_BYTES_A_CELL}"),
            bytes_a_cell <= MOST_BYTES_A_CELL,
        );
        let work = format!("Maze: ten million {grid} cells");
        report::within(
            &work,
            both(grid, larger_side)?,
            "one million",
            million,
            12.0,
        );
    }
    Ok(())
}

fn solve(harness: &Harness, peer: &Path, file: &Path, algorithm: &str) -> Result<Cost> {
    let answer_file = file.with_extension("answer");
    let cost = ours(harness, &["solve", &file.to_string_lossy()], &answer_file)?;
    let answer = fs::read_to_string(answer_file)?;
    let theirs = measure::run(Command::new(peer).arg("solve").arg(file), "", OUR_LIMIT)?;
    if theirs.stdout.as_ref() != Some(&answer) {
        return Err(format!("we say {answer:?} and pathfinding says {:?}", theirs.stdout).into());
    }
    let work = format!("Maze: read and solve, {algorithm}");
    report::faster(&work, cost, "pathfinding", theirs.cost, 10.0);
    Ok(cost)
}

/// What it prints goes straight to `output`: the kernel counts memory that we hold while starting
/// a program in that program's peak.
fn ours(harness: &Harness, arguments: &[&str], output: &Path) -> Result<Cost> {
    let once = || {
        let mut run = measure::run(
            harness.pentacade().arg("maze").args(arguments),
            "",
            OUR_LIMIT,
        )?;
        fs::write(output, run.stdout.take().ok_or("we ran out of time")?)?;
        Ok(run)
    };
    Ok(measure::best_of(3, once)?.cost)
}
