//! What sets a Pac-Man layout apart from other drawings: its dots are goals, and its G is a ghost.

use super::lines::{CharCounts, Line, occurrences};
use super::opened::{Note, Opened};
use super::rows::{Alphabet, Meaning};
use crate::maze::board::Tile;

pub const WALL: char = '%';
pub const SIGNS: &str = "%P.OG1234";
/// Capsules, ghosts and numbered ghosts, all of which stand on the floor.
const PIECES: &str = "OG1234";

pub fn recognises(body: &[Line]) -> bool {
    let walled = body.iter().filter(|line| line.text.contains(WALL)).count();
    walled >= 2 && CharCounts::of(body).is_mostly(SIGNS)
}

/// With an S or an A, it is an ordinary drawing whose walls happen to be `%`.
pub fn is_layout(body: &[Line]) -> bool {
    occurrences(body, 'S') + occurrences(body, 'A') == 0
}

pub fn alphabet() -> Alphabet {
    let allowed = "a Pac-Man layout has % for wall, P for the start, a dot for food, \
                   o for a capsule and G for a ghost";
    Alphabet::new(allowed, |character| match character.to_ascii_uppercase() {
        WALL => Meaning::Tile(Tile::Wall),
        'P' => Meaning::Tile(Tile::Entry),
        '.' => Meaning::Tile(Tile::Exit),
        ' ' | '\u{a0}' => Meaning::Tile(Tile::Path),
        piece if PIECES.contains(piece) => Meaning::Tile(Tile::Path),
        _ => Meaning::Wrong,
    })
}

/// Keeps a dot as the exit only if it is the only one.
pub fn annotate(Opened { maze, notes, .. }: &mut Opened, body: &[Line]) {
    let dots = maze.spots_of(Tile::Exit).count();
    if dots > 1 {
        for row in 0..maze.rows() {
            let food = maze
                .row_mut(row)
                .iter_mut()
                .filter(|tile| **tile == Tile::Exit);
            food.for_each(|tile| *tile = Tile::Path);
        }
        notes.push(Note::Food(dots));
    }
    if PIECES.chars().any(|piece| occurrences(body, piece) > 0) {
        notes.push(Note::LeftOut("ghosts and capsules".into()));
    }
}
