//! A grid of where the tree's few bodies can reach, for the many others to look themselves up in.

use std::array;

use bevy::math::{UVec2, Vec2, Vec2Swizzles, Vec4};

use super::bvh::common_ancestor;
use super::cell_set::{CellSet, SIDE};
use super::space::Field;

/// With more, the blocks would not stay in a processor's second-level cache.
const MAX_BLOCKS_ALONG: u32 = 128;
/// A float this large has no room for a fraction, so a sum's low bits are the rounded number. That
/// is several times quicker than a cast, which must check its range.
const ROUNDER: f32 = (3 << 22) as f32;

/// Cells over a wrapping field, grouped into blocks. There is a power of two of each along a side,
/// so that wrapping is a mask.
#[derive(Default)]
pub(super) struct BroadPhase {
    cells_per_pixel: Vec2,
    /// One less than the cells each way.
    mask: UVec2,
    /// A block is two to this power cells each way.
    block_shift: UVec2,
    /// The cells that a leaf reaches. Nearly every look-up ends here.
    pub occupied: CellSet,
    /// For each block, tree nodes that between them hold each leaf that reaches it once; then 0s.
    blocks: Vec<[u32; 4]>,
}

impl BroadPhase {
    /// Empties the grid and fits it to `field`, with cells and blocks of these sizes or larger.
    pub fn reset(&mut self, field: Field, cell_size: f32, block_size: f32) {
        let fitting = |size: f32, most: u32| {
            let counts = (field.size / size).as_uvec2();
            counts.map(|count| 1 << count.clamp(1, most).ilog2())
        };
        let cells = fitting(cell_size, SIDE);
        let blocks = fitting(block_size.max(cell_size), MAX_BLOCKS_ALONG);
        (self.cells_per_pixel, self.mask) = (cells.as_vec2() / field.size, cells - 1);
        self.block_shift = (cells / blocks).map(u32::ilog2);
        self.occupied.clear_rows(cells.y);
        self.blocks.clear();
        self.blocks.resize(self.block(blocks - 1) + 1, [0; 4]);
    }

    /// Notes that a tree node reaches all over a rectangle, which may cross the edges.
    pub fn insert(&mut self, node: usize, least: Vec2, greatest: Vec2) {
        let (first, last) = (self.place(least), self.place(greatest));
        let [columns, rows] = spans(first, last, self.mask);
        self.occupied.insert(columns, rows);

        let (node, shift) = (node as u32, self.block_shift);
        let [columns, rows] = spans(first >> shift, last >> shift, self.mask >> shift);
        for row in rows {
            for column in columns.clone() {
                let block = self.block(UVec2::new(column, row));
                add(&mut self.blocks[block], node);
            }
        }
    }

    /// The tree nodes from which to search for the leaves that reach `position`.
    #[inline]
    pub fn nodes_at(&self, position: Vec2) -> impl Iterator<Item = u32> + use<> {
        let block = self.block((self.place(position) & self.mask) >> self.block_shift);
        self.blocks[block].into_iter().take_while(|&node| node != 0)
    }

    /// The cells at four positions, which come two to a vector register.
    #[inline]
    pub fn cells_at(&self, positions: [Vec4; 2]) -> [u32; 4] {
        let [a, b] = positions.map(|two| two * self.cells_per_pixel.xyxy() + ROUNDER);
        let (columns, rows) = ([a.x, a.z, b.x, b.z], [a.y, a.w, b.y, b.w]);
        array::from_fn(|lane| {
            (rows[lane].to_bits() & self.mask.y) * SIDE + (columns[lane].to_bits() & self.mask.x)
        })
    }

    /// The column and row, counted from an arbitrary start and not yet wrapped.
    #[inline]
    fn place(&self, position: Vec2) -> UVec2 {
        let rounded = position * self.cells_per_pixel + ROUNDER;
        UVec2::new(rounded.x.to_bits(), rounded.y.to_bits())
    }

    #[inline]
    fn block(&self, place: UVec2) -> usize {
        (place.y * MAX_BLOCKS_ALONG + place.x) as usize
    }
}

/// A block that is full keeps only their ancestor. That may be far up the tree, and slow to search.
#[inline]
fn add(nodes: &mut [u32; 4], node: u32) {
    match nodes.iter().position(|&slot| slot == 0) {
        Some(1..) if common_ancestor(nodes[0], node) == nodes[0] => {}
        Some(free) => nodes[free] = node,
        None => *nodes = [nodes.iter().copied().fold(node, common_ancestor), 0, 0, 0],
    }
}

/// The columns and the rows of a rectangle, wrapped, and going no further than once around.
#[inline]
fn spans(first: UVec2, last: UVec2, mask: UVec2) -> [impl Iterator<Item = u32> + Clone; 2] {
    let end = first + (last - first).min(mask) + 1;
    [0, 1].map(|axis| {
        let mask = mask[axis];
        (first[axis]..end[axis]).map(move |place| place & mask)
    })
}
