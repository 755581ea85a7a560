//! The most promising boards that lie the same number of moves from a start.

use super::disorder::Disorder;
use super::order::{Order, home};
use super::trail::{Trail, Trails};
use crate::progress::Stopped;
use crate::slider::board::{Board, Tile};
use crate::slider::moves::Move;

/// Beside the disorder, a score counts the tiles that are placed, and the steps that the next has
/// before it. That leaves no stray tile behind, which it would spoil much to fetch later.
const PLACED: i32 = 90;
const GAP_TO_NEXT: i32 = 78;
const NEXT_TO_HOME: i32 = 200;
/// The search gives up after this many moves with no better score.
const PATIENCE: usize = 100;

/// How far a board is with the [`Order`].
#[derive(Clone, Copy, Default)]
struct Front {
    placed: u16,
    /// The cell of the tile whose turn it is.
    next: u16,
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    trail: Trail,
    disorder: i32,
    front: Front,
    gap: u16,
    previous_gap: u16,
}

/// Boards, with the tiles of one after those of another.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    tiles: Vec<Tile>,
}

/// A move that may make the next level.
#[derive(Clone, Copy, Default)]
struct Candidate {
    score: i32,
    disorder: i32,
    front: Front,
    /// Four times the parent's index, plus the move's in [`Move::ALL`].
    origin: u32,
}

pub struct Beam<'a> {
    width: usize,
    order: &'a Order,
    disorder: &'a Disorder,
    level: Level,
    parents: Level,
    candidates: Vec<Candidate>,
    scores: Vec<i32>,
    trails: Trails,
    /// Parts of the hashes of recent boards. One may push another out, which only costs a repeat.
    seen: Vec<u32>,
}

impl<'a> Beam<'a> {
    /// `start` must not be solved.
    pub fn new(start: &Board, width: usize, order: &'a Order, disorder: &'a Disorder) -> Self {
        let (tiles, gap) = (start.tiles().to_vec(), start.gap() as u16);
        let placed = order.placed(&tiles);
        let root = Node {
            hash: u64::MAX,
            trail: Trail::default(),
            disorder: disorder.of(&tiles),
            front: Front {
                placed: placed as u16,
                next: find(&tiles, order.tiles[placed]),
            },
            gap,
            previous_gap: gap,
        };
        let nodes = vec![root];
        Self {
            width,
            order,
            disorder,
            level: Level { nodes, tiles },
            parents: Level::default(),
            candidates: Vec::new(),
            scores: Vec::new(),
            trails: Trails::default(),
            seen: vec![0; (4 * width).next_power_of_two()],
        }
    }

    /// The moves to the goal; or, once scores have stopped falling, to the best board on which no
    /// placed tile has left home.
    pub fn search(
        mut self,
        report_depth: impl Fn(usize) -> Result<(), Stopped>,
    ) -> Result<Vec<Move>, Stopped> {
        let at_start = self.level.nodes[0].front.placed;
        let (mut best_score, mut best_trail, mut best_depth) = (i32::MAX, Trail::default(), 0);
        let mut depth = 0;
        while depth < best_depth + PATIENCE {
            report_depth(depth)?;
            let trails = self.level.nodes.iter_mut().map(|node| &mut node.trail);
            self.trails.make_room(trails, depth);
            depth += 1;
            if let Some(solution) = self.list_candidates() {
                return Ok(self.trails.moves(solution, depth));
            }
            self.keep_best();
            for candidate in &self.candidates {
                if candidate.score < best_score && candidate.front.placed >= at_start {
                    let (parent, way) = candidate.parent_and_way();
                    best_trail = self.level.nodes[parent].trail.then(way);
                    (best_score, best_depth) = (candidate.score, depth);
                }
            }
            self.advance();
        }
        Ok(self.trails.moves(best_trail, best_depth))
    }

    /// Scores every move of every board, unless one reaches the goal.
    fn list_candidates(&mut self) -> Option<Trail> {
        self.candidates.clear();
        let boards = self.level.tiles.chunks_exact(self.order.turns.len());
        for ((parent, node), tiles) in (0..).zip(&self.level.nodes).zip(boards) {
            let gap = usize::from(node.gap);
            for (way, source) in self.disorder.neighbours[gap].into_iter().enumerate() {
                if source == node.gap || source == node.previous_gap {
                    continue;
                }
                let Some(front) = self.front_after(node, tiles, source) else {
                    return Some(node.trail.then(way));
                };
                let disorder = node.disorder + self.disorder.change(tiles, source.into(), gap, way);
                self.candidates.push(Candidate {
                    score: self.score(disorder, front, source),
                    disorder,
                    front,
                    origin: 4 * parent + way as u32,
                });
            }
        }
        None
    }

    /// The lower, the better.
    #[inline]
    fn score(&self, disorder: i32, front: Front, gap: u16) -> i32 {
        let destination = home(self.order.tiles[usize::from(front.placed)]) as u16;
        self.disorder.with_handicap(disorder, gap) - PLACED * i32::from(front.placed)
            + GAP_TO_NEXT * self.disorder.steps_between(gap, front.next)
            + NEXT_TO_HOME * self.disorder.steps_between(front.next, destination)
    }

    /// The front once the tile at `source` has slid; `None` if all are then placed.
    #[inline]
    fn front_after(&self, node: &Node, tiles: &[Tile], source: u16) -> Option<Front> {
        let tile = tiles[usize::from(source)];
        let turn = self.order.turns[usize::from(tile)];
        if turn > node.front.placed {
            return Some(node.front);
        }
        if home(tile) != usize::from(node.gap) {
            let (placed, next) = (turn, node.gap);
            return Some(Front { placed, next });
        }
        let mut later = (0..).zip(&self.order.tiles).skip(usize::from(turn) + 1);
        let (placed, &waiting) = later.find(|&(_, &tile)| tiles[home(tile)] != tile)?;
        let next = find(tiles, waiting);
        Some(Front { placed, next })
    }

    /// Of candidates that tie, the first stay.
    fn keep_best(&mut self) {
        if self.candidates.len() <= self.width {
            return;
        }
        self.scores.clear();
        (self.scores).extend(self.candidates.iter().map(|candidate| candidate.score));
        let (better, &mut limit, _) = self.scores.select_nth_unstable(self.width);
        let mut ties = better.iter().filter(|&&score| score == limit).count();
        // Every candidate is written and only kept ones counted, to avoid an unpredictable branch.
        let mut kept = 0;
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            let is_kept_tie = (candidate.score == limit) & (ties > 0);
            self.candidates[kept] = candidate;
            ties -= usize::from(is_kept_tie);
            kept += usize::from((candidate.score < limit) | is_kept_tie);
        }
        self.candidates.truncate(kept);
    }

    /// Makes the candidates' moves, but not those to boards that were seen already.
    fn advance(&mut self) {
        std::mem::swap(&mut self.level, &mut self.parents);
        self.level.nodes.clear();
        self.level.tiles.clear();
        let cells = self.order.turns.len();
        for candidate in &self.candidates {
            let (parent, way) = candidate.parent_and_way();
            let (node, tiles) = (
                &self.parents.nodes[parent],
                &self.parents.tiles[parent * cells..][..cells],
            );
            let source = self.disorder.neighbours[usize::from(node.gap)][way];
            let tile = tiles[usize::from(source)];
            let hash = node.hash ^ key(tile, source) ^ key(tile, node.gap);
            let (slot, mark) = (hash as usize & (self.seen.len() - 1), (hash >> 32) as u32);
            if std::mem::replace(&mut self.seen[slot], mark) == mark {
                continue;
            }
            let first = self.level.tiles.len();
            self.level.tiles.extend_from_slice(tiles);
            self.level.tiles[first + usize::from(node.gap)] = tile;
            self.level.tiles[first + usize::from(source)] = 0;
            self.level.nodes.push(Node {
                hash,
                trail: node.trail.then(way),
                disorder: candidate.disorder,
                front: candidate.front,
                gap: source,
                previous_gap: node.gap,
            });
        }
    }
}

impl Candidate {
    fn parent_and_way(&self) -> (usize, usize) {
        (self.origin as usize / 4, self.origin as usize % 4)
    }
}

fn find(tiles: &[Tile], wanted: Tile) -> u16 {
    tiles.iter().take_while(|&&tile| tile != wanted).count() as u16
}

/// What a tile in a cell adds to a board's hash.
fn key(tile: Tile, cell: u16) -> u64 {
    let mixed = (u64::from(tile) << 16 | u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ (mixed >> 32)
}
