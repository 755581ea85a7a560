//! Takes the entry and the exit from the gaps in the outer wall.

use super::header::has_endpoints;
use super::opened::Note;
use crate::maze::board::{Maze, Tile};
use crate::maze::place::Spot;
use crate::text::count;

/// Marks what the picture's colours did not. One tile in the top wall and one in the bottom are
/// how such pictures are drawn; anything else gets a note, as does a copy of our line art, whose
/// arrows may say otherwise.
pub fn mark_in_picture(maze: &mut Maze, has_our_marks: impl Fn() -> bool) -> Option<Note> {
    let marked = [Tile::Entry, Tile::Exit].map(|kind| maze.spots_of(kind).next());
    if let [Some(_), Some(_)] = marked {
        return None;
    }
    let gaps = gaps(maze);
    let bottom = maze.rows() - 1;
    // Such a gap is the ground around a maze that is not square, or that has a mark beside it.
    let is_ground = |gap: &Vec<Spot>| {
        let turns_corner =
            gap[0].row() != gap[gap.len() - 1].row() && gap[0].col() != gap[gap.len() - 1].col();
        turns_corner || is_most_of_a_side(gap, maze)
    };
    if gaps.iter().any(is_ground) {
        return Some(no_outer_wall());
    }
    let only_in = |row| {
        let mut found = gaps.iter().filter(|gap| gap[0].row() == row);
        found.next().filter(|_| found.next().is_none())
    };
    let [entry, exit] = match (marked, &gaps[..], only_in(0).zip(only_in(bottom))) {
        ([Some(entry), None], [gap], _) => [entry, gap[0]],
        ([None, Some(exit)], [gap], _) => [gap[0], exit],
        ([None, None], [one, other], _) | ([None, None], _, Some((one, other))) => {
            [one[0], other[0]]
        }
        _ => return Some(wrong_count(&gaps)),
    };
    maze.set(entry, Tile::Entry);
    maze.set(exit, Tile::Exit);
    let is_plain = gaps.concat().len() == 2 && (entry.row(), exit.row()) == (0, bottom);
    (!is_plain || marked == [None; 2] && has_our_marks()).then_some(Note::Ends(entry, exit))
}

/// Marks a drawing or a map that has no marks, if its outer wall has just two gaps. Nothing there
/// says that they are the ends, so there is always a note.
pub fn guess(maze: &mut Maze) -> Option<Note> {
    if has_endpoints(maze) {
        return None;
    }
    let gaps = gaps(maze);
    let is_doorway = |gap: &Vec<Spot>| {
        let is_straight = gap.iter().all(|spot| spot.row() == gap[0].row())
            || gap.iter().all(|spot| spot.col() == gap[0].col());
        is_straight && !is_most_of_a_side(gap, maze)
    };
    if !gaps.iter().all(is_doorway) {
        return Some(no_outer_wall());
    }
    let [upper, lower] = &gaps[..] else {
        return Some(wrong_count(&gaps));
    };
    // One walks as one reads: from the top, or else from the left.
    let (entry, exit) = match (upper[0], lower[0]) {
        (upper, lower) if upper.row() > 0 && upper.col() > 0 && lower.col() == 0 => (lower, upper),
        in_order => in_order,
    };
    maze.set(entry, Tile::Entry);
    maze.set(exit, Tile::Exit);
    Some(Note::Ends(entry, exit))
}

fn is_most_of_a_side(gap: &[Spot], maze: &Maze) -> bool {
    gap.len() * 2 > maze.rows().max(maze.cols())
}

fn no_outer_wall() -> Note {
    Note::NoEnds("there is no outer wall all around".into())
}

fn wrong_count(gaps: &[Vec<Spot>]) -> Note {
    Note::NoEnds(format!("the outer wall has {}", count(gaps.len(), "gap")))
}

/// Each stretch of path along the edge. They, and the tiles of each, are in reading order.
fn gaps(maze: &Maze) -> Vec<Vec<Spot>> {
    let (bottom, right) = (maze.rows() - 1, maze.cols() - 1);
    let mut clockwise: Vec<_> = ((0..right).map(|col| Spot::new(0, col)))
        .chain((0..bottom).map(|row| Spot::new(row, right)))
        .chain((1..=right).rev().map(|col| Spot::new(bottom, col)))
        .chain((1..=bottom).rev().map(|row| Spot::new(row, 0)))
        .collect();
    let is_closed = |spot: &Spot| maze.get(*spot) != Tile::Path;
    let start = clockwise.iter().position(is_closed).unwrap_or(0);
    clockwise.rotate_left(start);
    let stretches = clockwise.split(is_closed).filter(|gap| !gap.is_empty());
    let mut gaps: Vec<_> = stretches.map(<[Spot]>::to_vec).collect();
    gaps.iter_mut().for_each(|gap| gap.sort());
    gaps.sort();
    gaps
}
