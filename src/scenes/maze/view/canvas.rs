//! Draws a maze of any size at a cost that follows the screen.
//!
//! The board is cut into square textures. Only those in view are made, and only their changed
//! parts are made again. From afar, one pixel of a texture stands for a block of tiles. Thin
//! walls come here only from afar, and their samples then take the place of tiles.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2, vec2};
use rules::maze::{Area, Maze, Palette, SAMPLES_A_CELL, Shade, Shading, Spot, Tiling};

/// A texture's side, in its own pixels.
const CHUNK: usize = 256;
const COARSEST_LEVEL: u32 = 5;
/// Textures out of view are dropped once there are more than this many, of 256 KB each.
const SPARE_CHUNKS: usize = 48;
/// Tiles of fewer screen pixels than this are blended, as sharp edges would make them uneven.
const SMALLEST_SHARP: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// A pixel covers `1 << level` tiles each way.
    level: u32,
    sharp: bool,
    top: usize,
    left: usize,
}

struct Chunk {
    texture: TextureHandle,
    area: Area,
    stale: Option<Area>,
    in_view: bool,
}

#[derive(Default)]
pub struct Canvas {
    chunks: HashMap<Key, Chunk>,
    /// What the chunks were made for.
    made_for: Option<(Tiling, Palette)>,
}

/// What to draw.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub maze: &'a Maze,
    pub shading: Option<&'a Shading>,
    pub palette: &'a Palette,
}

impl Canvas {
    pub fn repaint_all(&mut self) {
        // Not by dropping the textures, which this frame may already have drawn with.
        self.made_for = None;
    }

    pub fn repaint(&mut self, changed: &Area) {
        let changed = match self.made_for {
            Some((tiling, _)) if tiling.grid().has_thin_walls() => &tiling.samples_of(changed),
            _ => changed,
        };
        for chunk in self.chunks.values_mut() {
            if let Some(part) = changed.overlap(&chunk.area) {
                part.add_to(&mut chunk.stale);
            }
        }
    }

    /// Draws what falls within the painter's clip, with the board's corner at `origin`.
    pub fn draw(&mut self, painter: &Painter, subject: Subject, origin: Pos2, cell: f32) {
        let tiling = subject.maze.tiling();
        let (board, tile, coarsest) = match subject.maze.has_thin_walls() {
            true => (
                tiling.samples(),
                cell / SAMPLES_A_CELL as f32,
                COARSEST_LEVEL + SAMPLES_A_CELL.ilog2(),
            ),
            false => (subject.maze.area(), cell, COARSEST_LEVEL),
        };
        if !matches!(&self.made_for, Some((last, palette)) if *last == tiling && palette == subject.palette)
        {
            self.made_for = Some((tiling, subject.palette.clone()));
            self.chunks.clear();
        }
        let pixels = tile * painter.pixels_per_point();
        let level = (pixels.recip().log2().ceil() as u32).min(coarsest);
        let (sharp, side) = (pixels >= SMALLEST_SHARP, CHUNK << level);
        let clip = painter.clip_rect();
        let starts = |from: f32, to: f32, count: usize| {
            ((from / tile) as usize / side * side..((to / tile).ceil() as usize).min(count))
                .step_by(side)
        };

        self.chunks
            .values_mut()
            .for_each(|chunk| chunk.in_view = false);
        for top in starts(
            clip.top() - origin.y,
            clip.bottom() - origin.y,
            board.rows.end,
        ) {
            for left in starts(
                clip.left() - origin.x,
                clip.right() - origin.x,
                board.cols.end,
            ) {
                let area = Area {
                    rows: top..board.rows.end.min(top + side),
                    cols: left..board.cols.end.min(left + side),
                };
                let chunk = self.fresh_chunk(
                    painter.ctx(),
                    subject,
                    Key {
                        level,
                        sharp,
                        top,
                        left,
                    },
                    area,
                );
                let corner = |row: usize, col: usize| origin + vec2(col as f32, row as f32) * tile;
                let rect = Rect::from_min_max(
                    corner(top, left),
                    corner(chunk.area.rows.end, chunk.area.cols.end),
                );
                // The last pixel of a texture may stand for less than a whole block.
                let used = vec2(chunk.area.cols.len() as f32, chunk.area.rows.len() as f32)
                    / (chunk.texture.size_vec2() * (1 << level) as f32);
                let uv = Rect::from_min_size(pos2(0.0, 0.0), used);
                painter.image(chunk.texture.id(), rect, uv, Color32::WHITE);
            }
        }
        if self.chunks.values().filter(|chunk| !chunk.in_view).count() > SPARE_CHUNKS {
            self.chunks.retain(|_, chunk| chunk.in_view);
        }
    }

    fn fresh_chunk(
        &mut self,
        ctx: &egui::Context,
        subject: Subject,
        key: Key,
        area: Area,
    ) -> &Chunk {
        let options = if key.sharp {
            TextureOptions::NEAREST
        } else {
            TextureOptions::LINEAR
        };
        let chunk = self.chunks.entry(key).or_insert_with(|| Chunk {
            texture: ctx.load_texture("maze", subject.image(&area, key.level), options),
            area,
            stale: None,
            in_view: true,
        });
        chunk.in_view = true;
        if let Some(Area { rows, cols }) = chunk.stale.take() {
            let whole_blocks = |span: std::ops::Range<usize>, end: usize| {
                span.start >> key.level << key.level
                    ..span.end.next_multiple_of(1 << key.level).min(end)
            };
            let part = Area {
                rows: whole_blocks(rows, chunk.area.rows.end),
                cols: whole_blocks(cols, chunk.area.cols.end),
            };
            let place = [part.cols.start - key.left, part.rows.start - key.top]
                .map(|tiles| tiles >> key.level);
            chunk
                .texture
                .set_partial(place, subject.image(&part, key.level), options);
        }
        chunk
    }
}

impl Subject<'_> {
    pub fn shade(self, spot: Spot) -> Shade {
        self.shading
            .map_or(Shade::NONE, |shading| shading.get(spot))
    }

    fn image(self, area: &Area, level: u32) -> ColorImage {
        let size = [area.cols.len(), area.rows.len()].map(|tiles| tiles.div_ceil(1 << level));
        let paint = if self.maze.has_thin_walls() {
            Palette::paint_thin
        } else {
            Palette::paint
        };
        ColorImage::from_rgba_premultiplied(
            size,
            &paint(self.palette, self.maze, self.shading, area, level),
        )
    }
}
