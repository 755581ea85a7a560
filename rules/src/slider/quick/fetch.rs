//! Brings a few tiles home with no regard for the later ones: wasteful, but sure.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use super::order::{Order, home};
use crate::slider::board::Board;
use crate::slider::moves::Move;

/// It takes about this many moves to carry a tile one step.
const MOVES_PER_STEP: usize = 4;

/// The cells of the gap and of a group's tiles.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spots {
    gap: usize,
    tiles: Vec<usize>,
}

/// Moves that place the first unfinished group, and leave those before it alone. The search tries
/// the likeliest arrangements of the gap and the group first, but would go on to try them all.
pub fn next_group(board: &Board, order: &Order) -> Vec<Move> {
    let (size, tiles) = (board.size(), board.tiles());
    let turns = order.group(order.placed(tiles));
    let is_free = |&cell: &usize| usize::from(order.turns[usize::from(tiles[cell])]) >= turns.start;
    let group = &order.tiles[turns.clone()];
    let homes: Vec<usize> = group.iter().copied().map(home).collect();
    let moves_left = |spots: &Spots| {
        let journeys = spots.tiles.iter().zip(&homes);
        let steps = journeys.map(|(&cell, &home)| size.steps_between(cell, home));
        let from_gap = (spots.tiles.iter()).map(|&cell| size.steps_between(cell, spots.gap));
        MOVES_PER_STEP * steps.sum::<usize>() + from_gap.max().unwrap_or_default()
    };

    let find = |wanted| tiles.iter().take_while(|&tile| tile != wanted).count();
    let start = Spots {
        gap: board.gap(),
        tiles: group.iter().map(find).collect(),
    };
    let mut last_moves = HashMap::from([(start.clone(), None)]);
    let mut queue = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, made, mut spots)) = queue.pop() {
        if spots.tiles == homes {
            let mut moves = Vec::new();
            while let Some(step) = last_moves[&spots] {
                moves.push(step);
                let source = Move::opposite(step).source(spots.gap, size);
                spots = spots.after(source.unwrap_or(spots.gap));
            }
            moves.reverse();
            return moves;
        }
        for step in Move::ALL {
            if let Some(source) = step.source(spots.gap, size).filter(is_free)
                && let Entry::Vacant(entry) = last_moves.entry(spots.after(source))
            {
                let next = entry.key().clone();
                entry.insert(Some(step));
                queue.push((Reverse(made + 1 + moves_left(&next)), made + 1, next));
            }
        }
    }
    unreachable!("on a solvable board, every group can go home in its turn")
}

impl Spots {
    /// After the tile at `source` slides into the gap.
    fn after(&self, source: usize) -> Self {
        let follow = |&cell| if cell == source { self.gap } else { cell };
        Self {
            gap: source,
            tiles: self.tiles.iter().map(follow).collect(),
        }
    }
}
