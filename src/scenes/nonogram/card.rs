//! What the main menu shows of nonograms.

use egui::{Painter, Rect, vec2};
use rules::nonogram::{Cell, Clues, Game, Grid, Mark, Record};
use rules::profile::Profile;
use rules::text;

use super::view::board::{Canvas, ClueLooks};
use crate::ui::theme::palette;

/// A heart, with `+` for the cells that are still to be filled.
const PICTURE: [&str; 7] = [
    "x##x##x", "#######", "#######", "#####++", "x###++.", "x.#++..", "...+...",
];

pub fn paint(painter: &Painter, rect: Rect) {
    let symbol = |cell: Cell| PICTURE[cell.row].as_bytes()[cell.column];
    let picture = Grid::from_fn(7, 7, |cell| matches!(symbol(cell), b'#' | b'+').into());
    let mut game = Game::new(Clues::of(&picture));
    let marked = picture
        .cells()
        .filter(|&cell| matches!(symbol(cell), b'#' | b'x'));
    game.set(marked.map(|cell| (cell, Mark::of(picture[cell]))));

    painter.rect_filled(rect, 0, palette(painter.ctx()).sunken);
    let cell = (rect.size().min_elem() / 9.6).floor();
    let bands = vec2(1.9, 1.1) * cell;
    let origin = rect.center() + (bands - vec2(7.0, 7.0) * cell) / 2.0;
    let canvas =
        Canvas::whole(painter, origin, cell, (7, 7)).with_clues(bands, vec2(0.8, 0.8) * cell);
    canvas.background();
    canvas.marks(|cell| game.marks()[cell]);
    canvas.lines();
    canvas.clues(game.clues(), ClueLooks::of(&game));
}

pub fn best(profile: &Profile) -> Option<String> {
    let solved = profile.record::<Record>().solved.len();
    (solved > 0).then(|| format!("{} solved", text::thousands(solved as u64)))
}

pub fn records(profile: &Profile) -> Vec<(String, String)> {
    let record = profile.record::<Record>();
    let unaided = record
        .solved
        .values()
        .filter(|solved| solved.assists == 0)
        .count();
    let counts = [
        ("Solved", record.solved.len()),
        ("Solved without help", unaided),
        ("In progress", record.started.len()),
    ];
    let counts = counts.into_iter().filter(|&(_, count)| count > 0);
    counts
        .map(|(name, count)| (name.to_owned(), text::thousands(count as u64)))
        .collect()
}
