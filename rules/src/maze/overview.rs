//! A maze with thin walls as pixels, for when its cells are too small to draw one by one.

use glam::{Vec2, vec2};

use super::board::{Maze, Tile};
use super::place::{Area, Spot};
use super::shading::{Colour, Palette, Shade, Shading};
use super::tiling::Tiling;

/// At the finest, a unit of the board is this many samples wide.
pub const SAMPLES_A_CELL: usize = 8;

impl Tiling {
    /// The samples that cover the board.
    pub fn samples(self) -> Area {
        let size = (self.extent() * SAMPLES_A_CELL as f32).ceil();
        Area {
            rows: 0..size.y as usize + 1,
            cols: 0..size.x as usize + 1,
        }
    }

    /// Samples that cover these cells and their walls.
    pub fn samples_of(self, cells: &Area) -> Area {
        /// Round grids bend rows, so beyond this many cells the whole board is quicker to say.
        const FEW: usize = 4096;
        if cells.rows.len() * cells.cols.len() > FEW {
            return self.samples();
        }
        let mut covered = None;
        for spot in cells.spots().filter(|&spot| self.holds(spot)) {
            let centre = self.centre(spot) * SAMPLES_A_CELL as f32;
            Area::around(
                Spot::new(centre.y as usize, centre.x as usize),
                2 * SAMPLES_A_CELL,
            )
            .add_to(&mut covered);
        }
        covered.unwrap_or(self.samples())
    }
}

impl Palette {
    /// Premultiplied RGBA pixels of some of [`Tiling::samples`], one for each `1 << level` each way.
    pub fn paint_thin(
        &self,
        maze: &Maze,
        shading: Option<&Shading>,
        area: &Area,
        level: u32,
    ) -> Vec<u8> {
        let (tiling, block) = (maze.tiling(), 1 << level);
        let step = block as f32 / SAMPLES_A_CELL as f32;
        let cell_at = |point| tiling.cell_at(point).filter(|&spot| maze.is_open(spot));
        let shade_of = |spot| shading.map_or(Shade::NONE, |shading| shading.get(spot));
        let [width, height] = [&area.cols, &area.rows].map(|span| span.len().div_ceil(block));
        let corner = vec2(area.cols.start as f32, area.rows.start as f32) / SAMPLES_A_CELL as f32;
        // Each line starts a pixel early, since a wall is where the cell changes from the last pixel.
        let line =
            |y: usize| {
                Vec::from_iter((0..=width).map(|x| {
                    cell_at(corner + (vec2(x as f32, y as f32) - Vec2::splat(0.5)) * step)
                }))
            };
        let are_joined = |one: Option<Spot>, other: Option<Spot>| {
            one == other
                || one.zip(other).is_some_and(|(one, other)| {
                    // Cells that only share a corner have no wall to show.
                    tiling
                        .side_between(one, other)
                        .is_none_or(|side| maze.has_passage(one, side))
                })
        };
        let mut pixels = Vec::with_capacity(4 * width * height);
        let mut above = line(0);
        for y in 1..=height {
            let here = line(y);
            for x in 1..=width {
                let Some(spot) = here[x].or(here[x - 1]).or(above[x]) else {
                    pixels.extend([0; 4]);
                    continue;
                };
                let shade = shade_of(spot);
                let wall_share = if step <= 0.5 {
                    let is_wall =
                        !are_joined(here[x], here[x - 1]) || !are_joined(here[x], above[x]);
                    f32::from(u8::from(is_wall)) * (1.15 - step).min(1.0)
                } else {
                    0.1 * maze.walls_of(spot).count() as f32 + 0.1
                };
                let [floor, wall]: [Colour; 2] =
                    [maze.get(spot), Tile::Wall].map(|tile| self.colour(tile, shade));
                let mix = |part: usize| {
                    (f32::from(floor[part]) * (1.0 - wall_share)
                        + f32::from(wall[part]) * wall_share) as u8
                };
                pixels.extend([mix(0), mix(1), mix(2), u8::MAX]);
            }
            above = here;
        }
        pixels
    }
}
