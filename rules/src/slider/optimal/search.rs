//! One iteration of IDA*: is there a solution within a bound?
//!
//! The time goes on waiting for memory. So nodes come off the stack a batch at a time, and each
//! step is done for the whole batch before the next: the processor then overlaps the look-ups.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::database;
use super::layout::{self, MAX_CELLS, Placement, Slots};
use super::partition::{MAX_PARTITIONS, Partition};
use super::repeats::REFUSED;
use super::solver::Solver;
use crate::parallel::on_every_core;
use crate::progress::{Progress, Stopped};
use crate::slider::board::{Board, GAP};
use crate::slider::moves::Move;

const BATCH: usize = 64;
/// A search that grows this wide is shared between threads, `SHARE` nodes at a time.
const WIDE: usize = 2048;
const SHARE: usize = 8;
const BATCHES_BETWEEN_CHECKS: usize = 256;
/// A node remembers this many of its first moves. The rest are quick to find again.
const OPENING: u8 = 32;

/// One partition's lower bound.
#[derive(Clone, Copy, Default)]
struct Estimate {
    placements: [Placement; 2],
    distances: [u8; 2],
    total: u8,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The tile in each cell, in four bits.
    tiles: u64,
    /// Two bits a move, the first lowest.
    opening: u64,
    estimates: [Estimate; MAX_PARTITIONS],
    automaton_state: u32,
    depth: u8,
    gap: u8,
    /// The tile that moved last, and where it is now.
    moved: u8,
    moved_to: u8,
}

impl Node {
    pub fn root(solver: &Solver, board: &Board) -> Self {
        let mut estimates = [Estimate::default(); MAX_PARTITIONS];
        for (estimate, partition) in estimates.iter_mut().zip(&solver.partitions) {
            *estimate = Estimate::new(solver, partition, board);
        }
        let tiles = board.tiles().iter().rev();
        Self {
            tiles: tiles.fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
            opening: 0,
            estimates,
            automaton_state: board.gap() as u32,
            depth: 0,
            gap: board.gap() as u8,
            moved: GAP as u8,
            moved_to: 0,
        }
    }

    pub fn lower_bound(&self) -> u8 {
        let totals = self.estimates.iter().map(|estimate| estimate.total);
        totals.max().unwrap_or_default()
    }

    fn is_solved(&self) -> bool {
        self.estimates[0].total == 0
    }

    fn opening(&self) -> Vec<Move> {
        let way = |index| (self.opening >> (2 * index) & 3) as usize;
        let moves = (0..self.depth.min(OPENING)).map(|index| Move::ALL[way(index)]);
        moves.collect()
    }
}

impl Estimate {
    fn new(solver: &Solver, partition: &Partition, board: &Board) -> Self {
        let mut estimate = Self::default();
        for (index, pattern) in partition.patterns.iter().enumerate() {
            let placement = pattern.placement(board);
            let gap = pattern.symmetry[board.gap()].into();
            let zone = solver.layout.zone(placement.cells, gap);
            let (home, bits) = &solver.databases[pattern.database];
            let distance = database::distance(&solver.layout, bits, *home, zone, placement.order);
            estimate.placements[index] = placement;
            estimate.distances[index] = distance;
            estimate.total += distance;
        }
        for (cell, &tile) in board.tiles().iter().enumerate() {
            if tile != GAP && partition.owner[usize::from(tile)].is_none() {
                estimate.total += solver.steps_home[usize::from(tile)][cell];
            }
        }
        estimate
    }
}

/// The first moves of a solution of at most `bound` moves, if there is one. The answer does not
/// depend on the number of threads or on their timing. A wide search reports its share begun.
pub fn opening_within(
    solver: &Solver,
    root: Node,
    bound: u8,
    progress: &Progress,
    report: impl Fn(f32) + Sync,
) -> Result<Option<Vec<Move>>, Stopped> {
    progress.check()?;
    if root.lower_bound() > bound {
        return Ok(None);
    }
    let mut batch = Batch::new(solver, bound);
    let mut level = vec![root];
    while level.len() < WIDE {
        let solved = level.iter().find(|node| node.is_solved());
        if solved.is_some() || level.is_empty() {
            return Ok(solved.map(Node::opening));
        }
        for parents in std::mem::take(&mut level).chunks(BATCH) {
            batch.expand(parents);
            level.extend(batch.survivors());
        }
    }

    // The last iteration ends at its first solution, so the likeliest nodes go first.
    let total_estimate =
        |node: &Node| -> u32 { node.estimates.iter().map(|e| u32::from(e.total)).sum() };
    level.sort_by_cached_key(total_estimate);
    let shares = Mutex::new(level.chunks(SHARE).enumerate());
    let solved_share = AtomicUsize::new(usize::MAX);
    let solutions = Mutex::new(Vec::new());
    on_every_core(|| {
        let mut batch = Batch::new(solver, bound);
        while let Some((share, nodes)) = shares.lock().ok().and_then(|mut shares| shares.next()) {
            report((share * SHARE) as f32 / level.len() as f32);
            let is_wanted = || share < solved_share.load(Relaxed) && progress.check().is_ok();
            if let Some(solved) = batch.explore(nodes, is_wanted) {
                solved_share.fetch_min(share, Relaxed);
                let _ = solutions.lock().map(|mut all| all.push((share, solved)));
            }
        }
    });
    progress.check()?;
    let solutions = solutions.into_inner().unwrap_or_default();
    let first = solutions.iter().min_by_key(|(share, _)| share);
    Ok(first.map(|(_, solved)| solved.opening()))
}

/// What is needed to look one child up in a pattern database.
#[derive(Clone, Copy, Default)]
struct Lookup {
    placement: Placement,
    zone: u16,
    slots: Slots,
    gap: u8,
    child: u8,
    pattern: u8,
    byte: u8,
}

struct Batch<'a> {
    solver: &'a Solver,
    bound: u8,
    children: Vec<Node>,
    /// The first `alive_count` name the children that no partition has ruled out.
    alive: [u8; 4 * BATCH],
    alive_count: usize,
    lookups: [Lookup; 4 * BATCH],
}

impl<'a> Batch<'a> {
    fn new(solver: &'a Solver, bound: u8) -> Self {
        Self {
            solver,
            bound,
            children: Vec::new(),
            alive: [0; _],
            alive_count: 0,
            lookups: [Lookup::default(); _],
        }
    }

    /// Searches depth first below `nodes` for the solved board.
    fn explore(&mut self, nodes: &[Node], is_wanted: impl Fn() -> bool) -> Option<Node> {
        let mut stack = nodes.to_vec();
        for round in 0_usize.. {
            if stack.is_empty() || (round % BATCHES_BETWEEN_CHECKS == 0 && !is_wanted()) {
                break;
            }
            let top = stack.len().saturating_sub(BATCH);
            if let Some(solved) = stack[top..].iter().find(|node| node.is_solved()) {
                return Some(*solved);
            }
            self.expand(&stack[top..]);
            stack.truncate(top);
            stack.extend(self.survivors());
        }
        None
    }

    fn survivors(&self) -> impl Iterator<Item = Node> {
        let alive = self.alive[..self.alive_count].iter();
        alive.map(|&child| self.children[usize::from(child)])
    }

    fn expand(&mut self, parents: &[Node]) {
        self.make_children(parents);
        for (index, partition) in self.solver.partitions.iter().enumerate() {
            self.prune(index, partition);
        }
    }

    fn make_children(&mut self, parents: &[Node]) {
        let mut next_states = [[REFUSED; 4]; BATCH];
        for (next, parent) in next_states.iter_mut().zip(parents) {
            *next = self.solver.automaton[parent.automaton_state as usize];
        }
        // Every entry is written and only kept ones counted, to avoid an unpredictable branch.
        let mut moves = [(0_u8, 0_u8, 0); 4 * BATCH];
        let mut count = 0;
        for (index, &next) in (0..).zip(&next_states[..parents.len()]) {
            for (way, state) in (0..).zip(next) {
                moves[count] = (index, way, state);
                count += usize::from(state != REFUSED);
            }
        }
        let moves = &moves[..count];
        self.children.clear();
        let copies = moves.iter().map(|&(index, ..)| parents[usize::from(index)]);
        self.children.extend(copies);

        let width = self.solver.layout.size.width() as i8;
        let gap_steps = [width, -width, 1, -1];
        for (child, &(_, way, state)) in self.children.iter_mut().zip(moves) {
            let to = child.gap;
            let from = to.wrapping_add_signed(gap_steps[usize::from(way)]);
            let tile = child.tiles >> (4 * from) & 15;
            child.tiles ^= tile << (4 * from) | tile << (4 * to);
            child.opening |= u64::from(way).unbounded_shl(2 * u32::from(child.depth));
            child.automaton_state = state;
            child.depth += 1;
            (child.gap, child.moved, child.moved_to) = (from, tile as u8, to);
        }
        self.alive = std::array::from_fn(|child| child as u8);
        self.alive_count = count;
    }

    /// Updates one estimate of every remaining child, and drops those that it puts over the bound.
    fn prune(&mut self, index: usize, partition: &Partition) {
        let solver = self.solver;
        let (mut kept, mut waiting) = (0, 0);
        for position in 0..self.alive_count {
            let child = self.alive[position];
            let node = &mut self.children[usize::from(child)];
            let [tile, from, to] =
                [node.moved, node.gap, node.moved_to].map(|value| usize::from(value) % MAX_CELLS);
            let estimate = &mut node.estimates[index];
            if let Some(pattern) = partition.owner[tile] {
                let symmetry = &partition.patterns[usize::from(pattern)].symmetry;
                let Placement { cells, order } = estimate.placements[usize::from(pattern)];
                let (cells, slots) =
                    layout::slide(cells, symmetry[from].into(), symmetry[to].into());
                self.lookups[waiting] = Lookup {
                    placement: Placement { cells, order },
                    slots,
                    gap: symmetry[from],
                    child,
                    pattern,
                    ..Lookup::default()
                };
                waiting += 1;
            } else {
                let steps = &solver.steps_home[tile];
                estimate.total = estimate.total + steps[to] - steps[from];
                self.alive[kept] = child;
                kept += usize::from(node.depth + estimate.total <= self.bound);
            }
        }

        // Each loop that misses the cache is kept short, so that many misses are in flight.
        let lookups = &mut self.lookups[..waiting];
        for Lookup {
            placement, slots, ..
        } in &mut *lookups
        {
            placement.order = solver.layout.reorder(*slots)[usize::from(placement.order)];
        }
        for lookup in &mut *lookups {
            lookup.zone = solver
                .layout
                .zone(lookup.placement.cells, lookup.gap.into()) as u16;
        }
        let databases: [&[u8]; 2] = std::array::from_fn(|pattern| {
            let pattern = partition.patterns.get(pattern);
            pattern.map_or(&[][..], |pattern| &solver.databases[pattern.database].1)
        });
        for lookup in &mut *lookups {
            let byte =
                database::byte_of(&solver.layout, lookup.zone.into(), lookup.placement.order);
            lookup.byte = databases[usize::from(lookup.pattern % 2)][byte];
        }

        for lookup in lookups {
            let node = &mut self.children[usize::from(lookup.child)];
            let estimate = &mut node.estimates[index];
            let pattern = usize::from(lookup.pattern % 2);
            let before = estimate.distances[pattern];
            let after = database::next_distance(before, lookup.byte, lookup.placement.order);
            estimate.placements[pattern] = lookup.placement;
            estimate.distances[pattern] = after;
            estimate.total = estimate.total + after - before;
            self.alive[kept] = lookup.child;
            kept += usize::from(node.depth + estimate.total <= self.bound);
        }
        self.alive_count = kept;
    }
}
