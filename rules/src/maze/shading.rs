//! Tints laid over tiles, and the pixels that tiles and tints make at any zoom.

use serde::{Deserialize, Serialize};

use super::board::{Maze, Tile};
use super::place::{Area, Spot};

pub type Colour = [u8; 3];

/// What is laid over one tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shade(u8);

impl Shade {
    pub const NONE: Self = Self(0);
    pub const UNREACHABLE: Self = Self(2);
    pub const PENDING: Self = Self(3);
    pub const VISITED: Self = Self(4);
    /// Seen before, and out of sight now.
    pub const REMEMBERED: Self = Self(5);
    pub const UNSEEN: Self = Self(6);
    const COLDEST: u8 = 7;
    const HOTTEST: u8 = 127;
    /// A bit of its own, since the route may run over any other shade.
    const ROUTE: u8 = 128;

    pub fn is_on_route(self) -> bool {
        self.0 & Self::ROUTE != 0
    }

    #[must_use]
    pub fn without_route(self) -> Self {
        Self(self.0 & !Self::ROUTE)
    }

    pub(super) fn with_route(self) -> Self {
        Self(self.0 | Self::ROUTE)
    }

    /// `distance` from the entry, where the farthest tile is at `farthest`.
    pub(super) fn heat(distance: usize, farthest: usize) -> Self {
        let range = usize::from(Self::HOTTEST - Self::COLDEST);
        Self(Self::COLDEST + (distance * range / farthest.max(1)) as u8)
    }

    /// For a shade of the heat map: from 0 at the entry to 1 at the farthest tile.
    pub fn warmth(self) -> Option<f32> {
        let above_coldest = self.without_route().0.checked_sub(Self::COLDEST)?;
        Some(f32::from(above_coldest) / f32::from(Self::HOTTEST - Self::COLDEST))
    }
}

/// A shade for each tile of a maze.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shading {
    cols: usize,
    shades: Vec<Shade>,
}

impl Shading {
    pub(super) fn clear(maze: &Maze) -> Self {
        Self::all(maze, Shade::NONE)
    }

    pub(super) fn all(maze: &Maze, shade: Shade) -> Self {
        Self {
            cols: maze.cols(),
            shades: vec![shade; maze.tiles().len()],
        }
    }

    pub fn fits(&self, maze: &Maze) -> bool {
        (self.cols, self.shades.len()) == (maze.cols(), maze.tiles().len())
    }

    pub fn get(&self, spot: Spot) -> Shade {
        let shade = self.shades.get(spot.row() * self.cols + spot.col());
        (shade.copied().filter(|_| spot.col() < self.cols)).unwrap_or(Shade::NONE)
    }

    /// `spot` must be on the board.
    pub(super) fn set(&mut self, spot: Spot, shade: Shade) {
        self.shades[spot.row() * self.cols + spot.col()] = shade;
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [Shade] {
        &mut self.shades[row * self.cols..][..self.cols]
    }
}

/// The colour of every tile under every shade.
#[derive(Debug, Clone, PartialEq)]
pub struct Palette {
    /// Red, green and blue, each squared and weighted, and then the weight. Squares add up
    /// roughly as light does, so a thin bright line stays visible from afar.
    light: Box<[[[u32; 4]; 4]; 256]>,
}

impl Palette {
    pub fn new(colour_of: impl Fn(Tile, Shade) -> Colour) -> Self {
        let light = |tile, shade: Shade| {
            // The route outweighs its neighbours, or it would fade away when zoomed out.
            let weight = if shade.is_on_route() { 8 } else { 1 };
            let [red, green, blue] = colour_of(tile, shade).map(|part| u32::from(part).pow(2));
            [red * weight, green * weight, blue * weight, weight]
        };
        let under = |shade: usize| Tile::ALL.map(|tile| light(tile, Shade(shade as u8)));
        Self {
            light: Box::new(std::array::from_fn(under)),
        }
    }

    pub fn colour(&self, tile: Tile, shade: Shade) -> Colour {
        mean(self.light[usize::from(shade.0)][tile as usize])
    }

    /// RGBA pixels of `area`, each the average of a square of `1 << level` tiles a side.
    /// `area` must be on the board, `shading` must fit it, and `level` must be at most 5.
    pub fn paint(
        &self,
        maze: &Maze,
        shading: Option<&Shading>,
        area: &Area,
        level: u32,
    ) -> Vec<u8> {
        let block = 1 << level;
        let unshaded = vec![Shade::NONE; area.cols.len()];
        let mut sums = vec![[0_u32; 4]; area.cols.len().div_ceil(block)];
        let mut pixels = Vec::with_capacity(4 * sums.len() * area.rows.len().div_ceil(block));
        for top in area.rows.clone().step_by(block) {
            sums.fill([0; 4]);
            for row in top..area.rows.end.min(top + block) {
                let tiles = &maze.row(row)[area.cols.clone()];
                let shades = shading.map_or(&unshaded[..], |shading| {
                    &shading.shades[row * shading.cols..][area.cols.clone()]
                });
                let blocks = tiles.chunks(block).zip(shades.chunks(block));
                for (sum, (tiles, shades)) in sums.iter_mut().zip(blocks) {
                    *sum = tiles.iter().zip(shades).fold(*sum, |sum, (&tile, shade)| {
                        let light = self.light[usize::from(shade.0)][tile as usize];
                        std::array::from_fn(|part| sum[part] + light[part])
                    });
                }
            }
            pixels.extend(sums.iter().flat_map(|&sum| {
                let [red, green, blue] = mean(sum);
                [red, green, blue, u8::MAX]
            }));
        }
        pixels
    }
}

#[inline]
fn mean([red, green, blue, weight]: [u32; 4]) -> Colour {
    [red, green, blue].map(|part| ((part as f32 / weight as f32).sqrt() + 0.5) as u8)
}
