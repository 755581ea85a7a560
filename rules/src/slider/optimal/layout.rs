//! How the states of a pattern are numbered.
//!
//! A state is a *zone* (the cells that its tiles fill, and the pocket of other cells that
//! holds the gap) and an *order* (which tile is in which of those cells, in reading order). A
//! sideways move keeps the order, so only the zone changes; an upright one changes both.

use crate::slider::moves::Move;
use crate::slider::size::Size;

const MAX_TILES: usize = 7;
/// 7!
const MAX_ORDERS: usize = 5040;
pub const MAX_CELLS: usize = 16;

/// A set of cells, a bit for each.
pub type Cells = u16;

/// A tile's place in reading order, before its move and after it.
pub type Slots = (u8, u8);

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Placement {
    pub cells: Cells,
    pub order: u16,
}

pub struct Zone {
    pub cells: Cells,
    pocket: Cells,
}

/// A move of one pattern tile out of a zone.
pub struct Link {
    pub zone: usize,
    pub slots: Slots,
}

pub struct Layout {
    pub size: Size,
    /// The 64-bit words that hold a bit for each order.
    pub words: usize,
    pub orders: usize,
    /// Every move leads from the zones before `first_odd` to those after it, or back.
    pub zones: Vec<Zone>,
    pub first_odd: usize,
    /// For each set of cells that a pattern can fill, its row in `rows`.
    row_of: Box<[u16; 1 << MAX_CELLS]>,
    /// For each cell that the set leaves free, the zone with the gap there.
    rows: Vec<[u16; MAX_CELLS]>,
    reorders: Vec<[u16; MAX_ORDERS]>,
}

impl Layout {
    /// For patterns of this many `tiles`, at most seven.
    pub fn new(size: Size, tiles: usize) -> Self {
        let orders: usize = (1..=tiles).product();
        let mut layout = Self {
            size,
            words: orders.div_ceil(64),
            orders,
            zones: Vec::new(),
            first_odd: 0,
            row_of: Box::new([0; _]),
            rows: Vec::new(),
            reorders: reorders(size.width(), tiles, orders),
        };
        let all: Cells = Cells::MAX >> (MAX_CELLS - size.cells());
        let colour = |cell| size.steps_between(0, cell) % 2;
        let sets = (0..=all).filter(|cells| cells.count_ones() as usize == tiles);
        let (even, odd): (Vec<Cells>, _) =
            sets.partition(|&cells| members(cells).map(colour).sum::<usize>() % 2 == 0);
        even.into_iter().for_each(|cells| layout.add(cells, all));
        layout.first_odd = layout.zones.len();
        odd.into_iter().for_each(|cells| layout.add(cells, all));
        layout
    }

    fn add(&mut self, cells: Cells, all: Cells) {
        let mut row = [0; MAX_CELLS];
        let mut free = all & !cells;
        while let Some(seed) = members(free).next() {
            let (mut pocket, mut edge): (Cells, Cells) = (0, 1 << seed);
            while let Some(cell) = members(edge).next() {
                pocket |= 1 << cell;
                row[cell] = self.zones.len() as u16;
                edge = (edge | self.around(cell)) & free & !pocket;
            }
            self.zones.push(Zone { cells, pocket });
            free &= !pocket;
        }
        self.row_of[usize::from(cells)] = self.rows.len() as u16;
        self.rows.push(row);
    }

    fn around(&self, cell: usize) -> Cells {
        let neighbours = Move::ALL.map(|step| step.source(cell, self.size));
        neighbours.into_iter().flatten().map(|cell| 1 << cell).sum()
    }

    #[inline]
    pub fn zone(&self, cells: Cells, gap: usize) -> usize {
        self.rows[usize::from(self.row_of[usize::from(cells)])][gap % MAX_CELLS].into()
    }

    /// Every move of a pattern tile that the gap can reach in this zone.
    pub fn links(&self, zone: usize) -> impl Iterator<Item = Link> {
        let Zone { cells, pocket } = self.zones[zone];
        members(pocket).flat_map(move |to| {
            members(self.around(to) & cells).map(move |from| {
                let (cells, slots) = slide(cells, from, to);
                let zone = self.zone(cells, from);
                Link { zone, slots }
            })
        })
    }

    /// What each order becomes when a tile moves between these slots.
    #[inline]
    pub fn reorder(&self, (from, to): Slots) -> &[u16; MAX_ORDERS] {
        &self.reorders[usize::from(from) * MAX_TILES + usize::from(to)]
    }
}

/// Moves a tile from one cell to another.
#[inline]
pub fn slide(cells: Cells, from: usize, to: usize) -> (Cells, Slots) {
    let others = cells ^ (1 << from);
    let slot = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as u8;
    (others | (1 << to), (slot(from), slot(to)))
}

pub fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// The rank of different values among all their orders; 0 if they ascend.
pub fn order_of(values: &[u8]) -> u16 {
    (0..values.len()).fold(0, |rank, slot| {
        let later = &values[slot..];
        let smaller = later.iter().filter(|&&value| value < later[0]).count();
        rank * later.len() as u16 + smaller as u16
    })
}

fn values_of(mut order: usize, tiles: usize) -> [u8; MAX_TILES] {
    let mut values = [0; MAX_TILES];
    for (slot, choices) in (0..tiles).rev().zip(1..) {
        let value = (order % choices) as u8;
        order /= choices;
        for later in &mut values[slot + 1..] {
            *later += u8::from(*later >= value);
        }
        values[slot] = value;
    }
    values
}

fn reorders(width: usize, tiles: usize, orders: usize) -> Vec<[u16; MAX_ORDERS]> {
    let orders: Vec<_> = (0..orders).map(|order| values_of(order, tiles)).collect();
    let mut tables = vec![[0; MAX_ORDERS]; MAX_TILES * MAX_TILES];
    for (index, table) in tables.iter_mut().enumerate() {
        let (from, to) = (index / MAX_TILES, index % MAX_TILES);
        // An upright move passes less than a row of tiles.
        if from.abs_diff(to) < width && from.max(to) < tiles {
            for (entry, mut values) in table.iter_mut().zip(orders.iter().copied()) {
                if from < to {
                    values[from..=to].rotate_left(1);
                } else {
                    values[to..=from].rotate_right(1);
                }
                *entry = order_of(&values[..tiles]);
            }
        }
    }
    tables
}
