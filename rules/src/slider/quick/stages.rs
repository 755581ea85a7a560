//! The order in which the quick solver brings tiles home, and how far each stage has to go.
//!
//! It finishes the top row, then the left column, and so on inwards until a 3x3 corner is left.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::slider::moves::Move;
use crate::slider::size::{SIDES, Size};

pub const UNREACHABLE: u8 = u8::MAX;
/// The size of the corner that the stages leave.
pub const CORNER: usize = 3;

/// The cells of the gap, of a stage's tile, and of its partner if it has one.
#[derive(Clone, Copy, Default)]
pub struct Spots {
    pub gap: u8,
    pub tile: u8,
    pub partner: u8,
}

impl Spots {
    /// After the tile at `source` slides into the gap.
    #[inline]
    pub fn after(self, source: u8) -> Self {
        let follow = |cell| if cell == source { self.gap } else { cell };
        Self {
            gap: source,
            tile: follow(self.tile),
            partner: follow(self.partner),
        }
    }
}

/// The placing of one tile. The last two of a line can only go home together, so the first of them
/// just comes near, and is then the partner of the second.
pub struct Stage {
    pub tile: u8,
    pub partner: Option<u8>,
    cells: usize,
    /// For each cell that the partner may use, where its part of `distances` starts.
    offsets: Vec<Option<u32>>,
    distances: Vec<u8>,
}

/// The partner's cell in a stage that has none.
pub fn nowhere(size: usize) -> u8 {
    (size * size) as u8
}

impl Stage {
    /// The fewest moves that end this stage and disturb no finished tile.
    #[inline]
    pub fn distance(&self, spots: Spots) -> u8 {
        self.index(spots)
            .map_or(UNREACHABLE, |index| self.distances[index])
    }

    #[inline]
    fn index(&self, spots: Spots) -> Option<usize> {
        let offset = self.offsets[usize::from(spots.partner)]? as usize;
        Some(offset + usize::from(spots.tile) * self.cells + usize::from(spots.gap))
    }

    /// Brings the tile of cell `home` to any of `targets`. A partner keeps within its `window`
    /// and ends in the first cell of it, which is its home.
    fn new(size: usize, free: &[bool], home: u8, targets: &[u8], window: Option<[u8; 4]>) -> Self {
        let cells = size * size;
        let allowed = window.map_or(vec![nowhere(size)], Vec::from);
        let mut stage = Self {
            tile: home + 1,
            partner: window.map(|window| window[0] + 1),
            cells,
            offsets: vec![None; cells + 1],
            distances: vec![UNREACHABLE; allowed.len() * cells * cells],
        };
        for (index, &cell) in allowed.iter().enumerate() {
            stage.offsets[usize::from(cell)] = Some((index * cells * cells) as u32);
        }
        let neighbours: Vec<Vec<u8>> = (0..cells)
            .map(|cell| {
                let sources = Move::ALL
                    .iter()
                    .filter_map(|step| step.source(cell, Size::square(size)));
                sources
                    .filter(|&cell| free[cell])
                    .map(|cell| cell as u8)
                    .collect()
            })
            .collect();

        let mut queue = VecDeque::new();
        let partner = allowed[0];
        for &tile in targets {
            for gap in (0..cells as u8).filter(|&gap| free[usize::from(gap)]) {
                if gap != tile && gap != partner {
                    stage.visit(Spots { gap, tile, partner }, 0, &mut queue);
                }
            }
        }
        while let Some((spots, distance)) = queue.pop_front() {
            for &source in &neighbours[usize::from(spots.gap)] {
                stage.visit(spots.after(source), distance + 1, &mut queue);
            }
        }
        stage
    }

    #[inline]
    fn visit(&mut self, spots: Spots, distance: u8, queue: &mut VecDeque<(Spots, u8)>) {
        if let Some(index) = self.index(spots)
            && self.distances[index] == UNREACHABLE
        {
            self.distances[index] = distance;
            queue.push_back((spots, distance));
        }
    }
}

pub fn stages(size: usize) -> &'static [Stage] {
    static BY_SIZE: [OnceLock<Vec<Stage>>; *SIDES.end() + 1] = [const { OnceLock::new() }; _];
    BY_SIZE[size].get_or_init(|| plan(size))
}

fn plan(size: usize) -> Vec<Stage> {
    let mut free = vec![true; size * size];
    let mut stages = Vec::new();
    for layer in 0..size.saturating_sub(CORNER) {
        // The row, then the column: steps along the line and inwards from it, and its first cell.
        for (along, inwards, first) in [(1, size, layer), (size, 1, layer + 1)] {
            let cell =
                |index: usize, depth: usize| (index * along + (layer + depth) * inwards) as u8;
            for home in (first..size - 2).map(|index| cell(index, 0)) {
                stages.push(Stage::new(size, &free, home, &[home], None));
                free[usize::from(home)] = false;
            }
            let (near, last) = (cell(size - 2, 0), cell(size - 1, 0));
            let window = [near, last, cell(size - 2, 1), cell(size - 1, 1)];
            stages.push(Stage::new(size, &free, near, &window, None));
            stages.push(Stage::new(size, &free, last, &[last], Some(window)));
            free[usize::from(near)] = false;
            free[usize::from(last)] = false;
        }
    }
    stages
}
