//! Nonograms: files, play, hints, the generator, the editor's advice and the library.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod colour;
mod editing;
mod formats;
mod generating;
mod grammar;
mod hints;
mod library;
mod more_formats;
mod photos;
mod play;
mod txt;
mod whole;

use std::path::{Path, PathBuf};

use rand::RngExt;
use rules::nonogram::{Cell, Clues, Grid, Ink, Run, runs};
use rules::random::Random;

/// A picture from rows of `.`, and `#` or the inks' digits, with spaces between the rows.
fn picture(rows: &str) -> Grid {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    Grid::from_fn(rows.len(), rows[0].len(), |cell| {
        let sign = char::from(rows[cell.row][cell.column]);
        sign.to_digit(17).unwrap_or((sign == '#').into()) as Ink
    })
}

fn cell(row: usize, column: usize) -> Cell {
    Cell { row, column }
}

fn random_picture(random: &mut Random, longest_side: usize) -> Grid {
    let (height, width) = (
        random.random_range(1..=longest_side),
        random.random_range(1..=longest_side),
    );
    let density = random.random_range(0.2..0.7);
    Grid::from_fn(height, width, |_| random.random_bool(density).into())
}

/// Every way to lay a clue along a short line, by trying them all.
fn layouts(clue: &[Run], length: usize) -> Vec<Vec<Ink>> {
    let layout = |bits: u32| {
        (0..length)
            .map(|position| (bits >> position & 1) as Ink)
            .collect::<Vec<_>>()
    };
    (0..1 << length)
        .map(layout)
        .filter(|cells| runs(cells.iter().copied()) == clue)
        .collect()
}

/// Every solution of a small puzzle, by trying every layout of every row.
fn solutions(clues: &Clues) -> Vec<Grid> {
    let mut grids: Vec<Vec<Vec<Ink>>> = vec![Vec::new()];
    for clue in &clues.rows {
        let rows = layouts(clue, clues.width());
        grids = (grids.iter())
            .flat_map(|above| {
                rows.iter()
                    .map(move |row| [above, std::slice::from_ref(row)].concat())
            })
            .collect();
    }
    let grid = |rows: Vec<Vec<Ink>>| {
        Grid::from_fn(clues.height(), clues.width(), |cell| {
            rows[cell.row][cell.column]
        })
    };
    grids
        .into_iter()
        .map(grid)
        .filter(|grid| clues.are_met_by(grid))
        .collect()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
