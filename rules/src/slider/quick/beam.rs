//! The most promising boards that lie the same number of moves from the start.

use super::stages::{self, CORNER, Spots, Stage, UNREACHABLE};
use crate::slider::board::{Board, GAP};
use crate::slider::moves::Move;
use crate::slider::size::Size;

const MAX_CELLS: usize = 100;
/// Solutions grow with the cube of the size, so a width of this over that cube costs each size
/// about the same time.
const EFFORT: usize = 150_000;
/// What one move of the current stage adds to a board's score, and what a whole stage adds.
const MOVE_WEIGHT: i32 = 2;
const STAGE_WEIGHT: i32 = 80;
const SEEN_BITS: u32 = 15;
const NO_CELL: u8 = u8::MAX;

/// Which boards the next level keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    AllTiles,
    StageAndTiles,
    /// Only the stage counts. Its distance then falls with every move, so the search must end.
    StageOnly,
}

#[derive(Clone, Copy)]
pub struct Node {
    tiles: [u8; MAX_CELLS],
    hash: u64,
    /// The sum of every tile's [`tile_cost`].
    pub cost: i32,
    /// This node's last move in [`Beam::trail`].
    trail: u32,
    spots: Spots,
    previous_gap: u8,
    stage: u8,
}

/// What each tile adds to the cost in each cell.
type Costs = [[i32; MAX_CELLS]];

pub struct Beam {
    size: usize,
    stages: &'static [Stage],
    costs: Box<Costs>,
    /// The cells around each cell, with the move that slides their tile into it.
    neighbours: Vec<Vec<(u8, Move)>>,
    nodes: Vec<Node>,
    parents: Vec<Node>,
    depth: usize,
    /// Every kept move, with the index of the move before it.
    trail: Vec<(u32, Move)>,
    /// Hashes of this level's boards. One may push another out, which only costs a repeat.
    seen: Vec<u64>,
}

/// A move that may make the next level. Sorting goes by score, and then by chance.
#[derive(Clone, Copy)]
struct Candidate {
    rank: u32,
    parent: u16,
    neighbour: u8,
}

impl Beam {
    pub fn new(board: &Board) -> Self {
        let size = board.size().width();
        let cells = 0..size * size;
        let costs = |tile| std::array::from_fn(|cell| tile_cost(tile, cell, size));
        let costs: Box<Costs> = cells.clone().map(costs).collect();
        let around = |cell| {
            let source = |step: Move| Some((step.source(cell, board.size())? as u8, step));
            Move::ALL.into_iter().filter_map(source).collect()
        };
        let mut tiles = [0; MAX_CELLS];
        for (cell, &tile) in board.tiles().iter().enumerate() {
            tiles[cell] = tile as u8;
        }
        let cost = cells
            .clone()
            .map(|cell| costs[usize::from(tiles[cell])][cell]);
        let root = Node {
            tiles,
            hash: 1,
            cost: cost.sum(),
            trail: u32::MAX,
            spots: Spots {
                gap: board.gap() as u8,
                ..Spots::default()
            },
            previous_gap: NO_CELL,
            stage: 0,
        };
        Self {
            size,
            stages: stages::stages(size),
            costs,
            neighbours: cells.map(around).collect(),
            nodes: vec![root],
            parents: Vec::new(),
            depth: 0,
            trail: Vec::new(),
            seen: vec![0; 1 << SEEN_BITS],
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn cheapest(&self) -> Option<&Node> {
        self.nodes.iter().min_by_key(|node| node.cost)
    }

    pub fn furthest_stage(&self) -> Option<u8> {
        self.nodes.iter().map(|node| node.stage).max()
    }

    pub fn start_stages(&mut self) {
        for node in &mut self.nodes {
            node.enter_stage(self.stages, self.size);
        }
    }

    /// Removes the boards that have only the last corner left, and returns the best `count`.
    pub fn take_past_last_stage(&mut self, count: usize) -> Vec<Node> {
        let is_past = |node: &mut Node| usize::from(node.stage) == self.stages.len();
        let mut past: Vec<Node> = self.nodes.extract_if(.., is_past).collect();
        past.sort_by_key(|node| node.cost);
        past.truncate(count);
        past
    }

    /// Makes every move from every board, and keeps the best of the results.
    pub fn advance(&mut self, objective: Objective) {
        let mut candidates = self.candidates(objective);
        if candidates.is_empty() {
            // Every board is in a dead end, and only this objective may take a move back.
            candidates = self.candidates(Objective::StageOnly);
        }
        let width = EFFORT / self.size.pow(3);
        if candidates.len() > width {
            candidates.select_nth_unstable_by_key(width, |candidate| candidate.rank);
            candidates.truncate(width);
        }

        std::mem::swap(&mut self.nodes, &mut self.parents);
        let parent = |candidate: &Candidate| &self.parents[usize::from(candidate.parent)];
        self.nodes.clear();
        self.nodes.extend(candidates.iter().map(parent));
        for (node, candidate) in self.nodes.iter_mut().zip(&candidates) {
            let gap = node.spots.gap;
            let (source, step) =
                self.neighbours[usize::from(gap)][usize::from(candidate.neighbour)];
            (node.cost, node.hash) = node.cost_and_hash_after(source, &self.costs);
            node.tiles.swap(gap.into(), source.into());
            node.spots = node.spots.after(source);
            node.previous_gap = gap;
            self.trail.push((node.trail, step));
            node.trail = self.trail.len() as u32 - 1;
            if objective != Objective::AllTiles
                && self.stages[usize::from(node.stage)].distance(node.spots) == 0
            {
                node.enter_stage(self.stages, self.size);
            }
        }
        self.depth += 1;
    }

    fn candidates(&mut self, objective: Objective) -> Vec<Candidate> {
        let mut candidates = Vec::with_capacity(3 * self.nodes.len());
        for (parent, node) in (0..).zip(&self.nodes) {
            let stage = &self.stages[usize::from(node.stage)];
            let stages_left = self.stages.len() as i32 - i32::from(node.stage);
            let neighbours = &self.neighbours[usize::from(node.spots.gap)];
            for (neighbour, &(source, _)) in (0..).zip(neighbours) {
                let distance = match objective {
                    Objective::AllTiles => 0,
                    _ => stage.distance(node.spots.after(source)),
                };
                if distance == UNREACHABLE
                    || (source == node.previous_gap && objective != Objective::StageOnly)
                {
                    continue;
                }
                let (cost, hash) = node.cost_and_hash_after(source, &self.costs);
                let salted = hash.wrapping_add(self.depth as u64);
                let slot = &mut self.seen[(hash >> (u64::BITS - SEEN_BITS)) as usize];
                if std::mem::replace(slot, salted) == salted {
                    continue;
                }
                let distance = i32::from(distance);
                let score = match objective {
                    Objective::AllTiles => cost,
                    Objective::StageAndTiles => {
                        cost + STAGE_WEIGHT * stages_left + MOVE_WEIGHT * distance
                    }
                    Objective::StageOnly => i32::from(UNREACHABLE) * stages_left + distance,
                };
                candidates.push(Candidate {
                    rank: (score as u32) << 16 | u32::from((hash >> 20) as u16),
                    parent,
                    neighbour,
                });
            }
        }
        candidates
    }

    pub fn moves_to(&self, node: &Node) -> Vec<Move> {
        let entry = |index: u32| self.trail.get(index as usize);
        let backwards = std::iter::successors(entry(node.trail), |(before, _)| entry(*before));
        let mut moves: Vec<Move> = backwards.map(|&(_, step)| step).collect();
        moves.reverse();
        moves
    }

    /// The bottom right corner as a board of its own.
    pub fn corner_of(&self, node: &Node) -> Board {
        let (size, edge) = (self.size, self.size - CORNER);
        let renumber = |cell: usize| {
            let tile = node.tiles[(edge + cell / CORNER) * size + edge + cell % CORNER];
            usize::from(tile).checked_sub(1).map_or(GAP, |home| {
                ((home / size - edge) * CORNER + home % size - edge + 1) as u16
            })
        };
        Board::from_permutation(
            Size::square(CORNER),
            (0..CORNER * CORNER).map(renumber).collect(),
        )
    }
}

/// Each row or column from home costs one more than the last, so far tiles are fetched first.
fn tile_cost(tile: usize, cell: usize, size: usize) -> i32 {
    let triangle = |steps: usize| (steps * (steps + 1) / 2) as i32;
    tile.checked_sub(1).map_or(0, |home| {
        triangle((cell / size).abs_diff(home / size))
            + triangle((cell % size).abs_diff(home % size))
    })
}

impl Node {
    /// The cost and the hash once the tile at `source` has slid.
    #[inline]
    fn cost_and_hash_after(&self, source: u8, costs: &Costs) -> (i32, u64) {
        let (from, to) = (usize::from(source), usize::from(self.spots.gap));
        let tile = usize::from(self.tiles[from]);
        let key = |cell: usize| {
            let mixed = ((tile * MAX_CELLS + cell) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let cost = self.cost + costs[tile][to] - costs[tile][from];
        (cost, self.hash ^ key(from) ^ key(to))
    }

    /// Goes on to the first stage that is not done, and finds its tiles.
    fn enter_stage(&mut self, stages: &[Stage], size: usize) {
        let find = |tile| {
            self.tiles
                .iter()
                .take_while(|&&other| other != tile)
                .count() as u8
        };
        while let Some(stage) = stages.get(usize::from(self.stage)) {
            self.spots.tile = find(stage.tile);
            self.spots.partner = stage.partner.map_or(stages::nowhere(size), find);
            if stage.distance(self.spots) > 0 {
                break;
            }
            self.stage += 1;
        }
        // The next stage may best start by taking the last move back.
        self.previous_gap = NO_CELL;
    }
}
