//! Reads a picture tile by tile.

use std::ops::Range;

use super::blur;
use super::pixels::{Levels, Pixels};
use super::scale::{self, Grid};
use crate::maze::board::{Maze, Tile};
use crate::maze::export::{ENTRY_INK, EXIT_INK, maze_file_of_export, tile_size_of_export};
use crate::maze::place::Direction;
use crate::maze::read::error::ReadError;
use crate::maze::read::opened::{Format, Note, Opened};
use crate::maze::read::{ends, thin};
use crate::maze::shading::Colour;
use crate::maze::size::Size;
use crate::picture::{self, RgbImage};

/// How far JPEG may move one of our colours, summed over red, green and blue.
const INK_TOLERANCE: u32 = 60;

pub fn read(bytes: &[u8]) -> Result<Opened, ReadError> {
    let picture = picture::decode(bytes).map_err(ReadError::Picture)?;
    if let Some(tile_size) = tile_size_of_export(bytes) {
        return exported(&picture, tile_size as usize);
    }
    if let Some(Ok(opened)) = maze_file_of_export(bytes, &picture).map(|file| thin::read(&file)) {
        return Ok(Opened::new(opened.maze, Format::Picture));
    }
    let pixels = Pixels::of(&picture);
    let levels = pixels.levels().ok_or(ReadError::NotBlackAndWhite)?;
    let mut opened = Crop::of(&pixels, levels)
        .and_then(|crop| {
            guess(&picture, &pixels, &crop)
                .or_else(|| guess_blurred(&picture, &pixels, &crop).map(Ok))
        })
        .or_else(|| {
            guess(
                &picture,
                &pixels,
                &Crop::of(&pixels, levels.for_hairlines())?,
            )
        })
        .ok_or(ReadError::NoGrid)??;
    let has_our_marks =
        || (picture.pixels()).any(|pixel| is_ink(pixel.0, ENTRY_INK) || is_ink(pixel.0, EXIT_INK));
    opened
        .notes
        .extend(ends::mark_in_picture(&mut opened.maze, has_our_marks));
    Ok(opened)
}

/// In our own exports, each tile's first pixel says what it is.
fn exported(picture: &RgbImage, tile_size: usize) -> Result<Opened, ReadError> {
    let [rows, cols] = [picture.height(), picture.width()].map(|side| side as usize / tile_size);
    Size::new(rows, cols).map_err(ReadError::Size)?;
    let corners = (picture.rows().step_by(tile_size)).flat_map(|row| row.step_by(tile_size));
    let tiles = corners.map(|pixel| match pixel.0 {
        ENTRY_INK => Tile::Entry,
        EXIT_INK => Tile::Exit,
        [0, 0, 0] => Tile::Wall,
        _ => Tile::Path,
    });
    Ok(Opened::new(
        Maze::from_tiles(cols, tiles.collect()),
        Format::Picture,
    ))
}

/// The part of a picture that the maze fills, as seen at these levels.
struct Crop {
    levels: Levels,
    rows: Range<usize>,
    cols: Range<usize>,
    /// Those rows, transposed.
    columns: Pixels,
}

impl Crop {
    fn of(pixels: &Pixels, levels: Levels) -> Option<Self> {
        let rows = pixels.maze_rows(levels)?;
        let columns = pixels.transposed(rows.clone());
        let cols = columns.maze_rows(levels)?;
        Some(Self {
            levels,
            rows,
            cols,
            columns,
        })
    }
}

/// The maze on the first grid whose tiles are all plain; `None` if there is no such grid.
fn guess(picture: &RgbImage, pixels: &Pixels, crop: &Crop) -> Option<Result<Opened, ReadError>> {
    let Crop {
        levels,
        ref rows,
        ref cols,
        ref columns,
    } = *crop;
    let across = columns.edges(cols.clone(), levels);
    let down = columns
        .transposed(cols.clone())
        .edges(0..rows.len(), levels);
    let edges = [down.iter().map(|y| y + rows.start as f32).collect(), across];
    scale::grids(&edges).find_map(|grid| {
        let tiles = (grid.lines[0].len() - 1, grid.lines[1].len() - 1);
        if let Err(error) = Size::new(tiles.0, tiles.1) {
            return (tiles.0.min(tiles.1) > 1).then_some(Err(ReadError::Size(error)));
        }
        let mut opened = Opened::new(maze_on(&grid, picture, pixels, levels)?, Format::Picture);
        // Only a picture that changes at every pixel, from side to side, can be of no other scale.
        if (edges[0].len() - 1, edges[1].len() - 1) != (pixels.height(), pixels.width()) {
            let pixels = (cols.len(), rows.len());
            opened.notes.push(Note::Scale { pixels, tiles });
        }
        Some(Ok(opened))
    })
}

fn guess_blurred(picture: &RgbImage, pixels: &Pixels, crop: &Crop) -> Option<Opened> {
    let Crop {
        levels,
        ref rows,
        ref cols,
        ref columns,
    } = *crop;
    let grid = Grid {
        lines: [
            blur::lines(pixels, rows.clone(), levels)?,
            blur::lines(columns, cols.clone(), levels)?,
        ],
        has_ragged_crossings: false,
        plain_share: 0.15,
    };
    let tiles = (grid.lines[0].len() - 1, grid.lines[1].len() - 1);
    Size::new(tiles.0, tiles.1).ok()?;
    let maze = maze_on(&grid, picture, pixels, levels)?;
    let share_of_walls = maze.spots_of(Tile::Wall).count() as f32 / maze.tiles().len() as f32;
    let mut opened = Opened::new(maze, Format::Picture);
    opened.notes.push(Note::Scale {
        pixels: (cols.len(), rows.len()),
        tiles,
    });
    blur::explains_ink(share_of_walls, &columns.transposed(cols.clone()), levels).then_some(opened)
}

fn maze_on(grid: &Grid, picture: &RgbImage, pixels: &Pixels, levels: Levels) -> Option<Maze> {
    let [rows, cols] = grid
        .lines
        .each_ref()
        .map(|lines| middles(lines, grid.plain_share));
    let whole_cols = middles(&grid.lines[1], 1.0);
    let is_crossing =
        |row: usize, col: usize| grid.has_ragged_crossings && (row | col).is_multiple_of(2);
    let mut tiles = Vec::with_capacity(rows.len() * cols.len());
    for (row, ys) in rows.iter().enumerate() {
        for (col, xs) in cols.iter().enumerate() {
            tiles.push(match is_wall(pixels, ys, xs, levels) {
                Some(true) => Tile::Wall,
                Some(false) => open_tile(picture, ys.start.midpoint(ys.end), &whole_cols[col]),
                None if is_crossing(row, col) => Tile::Wall,
                None => return None,
            });
        }
    }
    let mut maze = Maze::from_tiles(cols.len(), tiles);
    for spot in maze
        .area()
        .spots()
        .filter(|spot| is_crossing(spot.row(), spot.col()))
    {
        let mut beside = Direction::ALL.map(|way| spot.toward(way)).into_iter();
        if beside.any(|near| maze.area().contains(near) && !maze.is_open(near)) {
            maze.set(spot, Tile::Wall);
        }
    }
    Some(maze)
}

/// For each tile of an axis, the pixels in this share of it around its middle: at least one.
fn middles(lines: &[f32], share: f32) -> Vec<Range<usize>> {
    let middle = |tile: &[f32]| {
        let (centre, reach) = (tile[0].midpoint(tile[1]), (tile[1] - tile[0]) * share / 2.0);
        let span = (centre - reach).round() as usize..(centre + reach).round() as usize;
        if span.is_empty() {
            centre as usize..centre as usize + 1
        } else {
            span
        }
    };
    lines.windows(2).map(middle).collect()
}

/// `None` unless every row and every column of these pixels agrees: a faint line across a tile
/// may be a wall that the grid has missed.
fn is_wall(pixels: &Pixels, ys: &Range<usize>, xs: &Range<usize>, levels: Levels) -> Option<bool> {
    let (dark, light) = (usize::from(levels.at(40)), usize::from(levels.at(64)));
    let value = |y: usize, x: usize| usize::from(pixels.row(y)[x]);
    let rows = ys
        .clone()
        .map(|y| (xs.clone().map(|x| value(y, x)).sum(), xs.len()));
    let cols = xs
        .clone()
        .map(|x| (ys.clone().map(|y| value(y, x)).sum(), ys.len()));
    let mut lines = rows.chain(cols).map(|(sum, count): (usize, usize)| {
        (sum <= dark * count || sum >= light * count).then_some(sum <= dark * count)
    });
    let first = lines.next()?;
    first.filter(|_| lines.all(|line| line == first))
}

/// A copy of one of our exports still shows its entry and exit by their colours, around a letter.
fn open_tile(picture: &RgbImage, y: usize, xs: &Range<usize>) -> Tile {
    let shows = |ink: Colour| {
        let inked = xs
            .clone()
            .filter(|&x| is_ink(picture[(x as u32, y as u32)].0, ink));
        inked.count() * 4 >= xs.len()
    };
    match (shows(ENTRY_INK), shows(EXIT_INK)) {
        (true, _) => Tile::Entry,
        (_, true) => Tile::Exit,
        _ => Tile::Path,
    }
}

fn is_ink(pixel: Colour, ink: Colour) -> bool {
    let differences = (pixel.into_iter().zip(ink)).map(|(part, ink)| u32::from(part.abs_diff(ink)));
    differences.sum::<u32>() <= INK_TOLERANCE
}
