//! An index of the few things that hit meteors, for the many meteors to look themselves up in.

use std::{iter, mem};

use bevy::math::{UVec2, Vec2};

use super::space::Field;

const MIN_CELL_SIZE: f32 = 16.0;
/// With these, the whole grid stays in a processor's second-level cache.
const MAX_CELLS_ALONG: u32 = 1024;
const MAX_BUCKETS: usize = 1 << 14;
const END: u32 = u32::MAX;

/// Cells over a wrapping field, each with a list of items. There is a power of two of them each
/// way, so that wrapping is a mask.
#[derive(Default)]
pub(super) struct Grid {
    layout: Layout,
    /// One bit for each cell. Nearly every look-up ends here.
    occupied: Vec<u64>,
    /// The newest link in each bucket of cells.
    buckets: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    cells_per_pixel: Vec2,
    /// One less than the cells each way.
    mask: UVec2,
}

struct Link {
    cell: u32,
    item: u32,
    older: u32,
}

impl Layout {
    /// The column and row, counted from an arbitrary start and not yet wrapped.
    #[inline]
    fn place(self, position: Vec2) -> UVec2 {
        // A float this large has no room for a fraction, so the sum's low bits are the rounded
        // number. That is several times quicker than a cast, which must check its range.
        const ROUNDER: f32 = (3 << 22) as f32;
        let rounded = position * self.cells_per_pixel + ROUNDER;
        UVec2::new(rounded.x.to_bits(), rounded.y.to_bits())
    }

    #[inline]
    fn cell(self, place: UVec2) -> usize {
        let wrapped = place & self.mask;
        (wrapped.y * (self.mask.x + 1) + wrapped.x) as usize
    }
}

impl Grid {
    /// Empties the grid and fits it to `field`, with cells of `cell_size` or larger.
    pub fn reset(&mut self, field: Field, cell_size: f32) {
        let fitting = (field.size / cell_size.max(MIN_CELL_SIZE)).as_uvec2();
        let cells = fitting.map(|count| 1 << count.clamp(1, MAX_CELLS_ALONG).ilog2());
        self.layout = Layout {
            cells_per_pixel: cells.as_vec2() / field.size,
            mask: cells - 1,
        };
        let count = cells.element_product() as usize;
        self.occupied.clear();
        self.occupied.resize(count.div_ceil(64), 0);
        self.buckets.clear();
        self.buckets.resize(count.min(MAX_BUCKETS), END);
        self.links.clear();
    }

    /// Lists `item` in each cell that a rectangle touches. The rectangle may cross the edges.
    pub fn insert(&mut self, item: usize, least: Vec2, greatest: Vec2) {
        let layout = self.layout;
        let first = layout.place(least);
        let end = first + (layout.place(greatest) - first).min(layout.mask) + 1;
        let bucket_mask = self.buckets.len() - 1;
        for row in first.y..end.y {
            for column in first.x..end.x {
                let cell = layout.cell(UVec2::new(column, row));
                self.occupied[cell / 64] |= 1 << (cell % 64);
                let older = mem::replace(
                    &mut self.buckets[cell & bucket_mask],
                    self.links.len() as u32,
                );
                self.links.push(Link {
                    cell: cell as u32,
                    item: item as u32,
                    older,
                });
            }
        }
    }

    /// A quick test of whether a position has any items.
    pub fn sieve(&self) -> impl Fn(Vec2) -> bool {
        let (layout, occupied) = (self.layout, self.occupied.as_slice());
        move |position| {
            let cell = layout.cell(layout.place(position));
            occupied[cell / 64] >> (cell % 64) & 1 == 1
        }
    }

    pub fn items_at(&self, position: Vec2) -> impl Iterator<Item = usize> {
        let cell = self.layout.cell(self.layout.place(position));
        let link = |index: u32| self.links.get(index as usize);
        let newest = link(self.buckets[cell & (self.buckets.len() - 1)]);
        iter::successors(newest, move |newer| link(newer.older))
            .filter(move |link| link.cell as usize == cell)
            .map(|link| link.item as usize)
    }
}
