//! An index of the few things that hit meteors, for the many meteors to look themselves up in.

use std::{array, iter, mem};

use bevy::math::{UVec2, Vec2, Vec2Swizzles, Vec4};

use super::cell_set::{self, CellSet};
use super::space::Field;

const MIN_CELL_SIZE: f32 = 16.0;
const MAX_CELLS_ALONG: u32 = cell_set::CELLS.isqrt();
/// With more, the lists would not stay in a processor's second-level cache.
const MAX_LISTS_ALONG: u32 = 128;
const END: u32 = u32::MAX;
/// A float this large has no room for a fraction, so a sum's low bits are the rounded number. That
/// is several times quicker than a cast, which must check its range.
const ROUNDER: f32 = (3 << 22) as f32;

/// Cells over a wrapping field. There is a power of two of them each way, so that wrapping is a
/// mask. On a large field, a block of cells shares one list of items.
#[derive(Default)]
pub(super) struct BroadPhase {
    cells_per_pixel: Vec2,
    /// One less than the cells each way.
    mask: UVec2,
    /// A block is two to this power cells each way.
    block_shift: UVec2,
    /// The cells that have items. Nearly every look-up ends here.
    pub occupied: CellSet,
    /// The newest link of each list.
    lists: Vec<u32>,
    links: Vec<Link>,
}

struct Link {
    item: u32,
    older: u32,
}

impl BroadPhase {
    /// Empties the grid and fits it to `field`, with cells of `cell_size` or larger.
    pub fn reset(&mut self, field: Field, cell_size: f32) {
        let fitting = (field.size / cell_size.max(MIN_CELL_SIZE)).as_uvec2();
        let cells = fitting.map(|count| 1 << count.clamp(1, MAX_CELLS_ALONG).ilog2());
        (self.cells_per_pixel, self.mask) = (cells.as_vec2() / field.size, cells - 1);
        self.block_shift = cells.map(|count| count.div_ceil(MAX_LISTS_ALONG).ilog2());
        self.occupied.clear_below(cells.y * MAX_CELLS_ALONG);
        self.lists.clear();
        self.lists
            .resize(self.list(self.mask >> self.block_shift) + 1, END);
        self.links.clear();
    }

    /// Lists `item` in each cell that a rectangle touches. The rectangle may cross the edges.
    pub fn insert(&mut self, item: usize, least: Vec2, greatest: Vec2) {
        let (first, last) = (self.place(least), self.place(greatest));
        let (mask, shift) = (self.mask, self.block_shift);
        for_each_place(first, last, mask, |place| {
            self.occupied.insert(self.cell(place))
        });
        for_each_place(first >> shift, last >> shift, mask >> shift, |block| {
            let (list, item) = (self.list(block), item as u32);
            let older = mem::replace(&mut self.lists[list], self.links.len() as u32);
            self.links.push(Link { item, older });
        });
    }

    /// The items of the cell at `position`, and perhaps some of its neighbours'.
    pub fn items_at(&self, position: Vec2) -> impl Iterator<Item = usize> {
        let link = |index: u32| self.links.get(index as usize);
        let newest = link(self.lists[self.list(self.place(position) >> self.block_shift)]);
        iter::successors(newest, move |newer| link(newer.older)).map(|link| link.item as usize)
    }

    /// The cells at four positions, which come two to a vector register.
    #[inline]
    pub fn cells_at(&self, positions: [Vec4; 2]) -> [u32; 4] {
        let [a, b] = positions.map(|two| two * self.cells_per_pixel.xyxy() + ROUNDER);
        let (columns, rows) = ([a.x, a.z, b.x, b.z], [a.y, a.w, b.y, b.w]);
        array::from_fn(|lane| self.cell(UVec2::new(columns[lane].to_bits(), rows[lane].to_bits())))
    }

    /// The column and row, counted from an arbitrary start and not yet wrapped.
    #[inline]
    fn place(&self, position: Vec2) -> UVec2 {
        let rounded = position * self.cells_per_pixel + ROUNDER;
        UVec2::new(rounded.x.to_bits(), rounded.y.to_bits())
    }

    #[inline]
    fn cell(&self, place: UVec2) -> u32 {
        let wrapped = place & self.mask;
        wrapped.y * MAX_CELLS_ALONG + wrapped.x
    }

    #[inline]
    fn list(&self, block: UVec2) -> usize {
        let wrapped = block & (self.mask >> self.block_shift);
        (wrapped.y * MAX_LISTS_ALONG + wrapped.x) as usize
    }
}

/// Visits a rectangle of places, going no further than once around the field.
#[inline]
fn for_each_place(first: UVec2, last: UVec2, mask: UVec2, mut visit: impl FnMut(UVec2)) {
    let end = first + (last - first).min(mask) + 1;
    for row in first.y..end.y {
        for column in first.x..end.x {
            visit(UVec2::new(column, row));
        }
    }
}
