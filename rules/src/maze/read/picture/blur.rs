//! Finds the grid of a small picture that was enlarged smoothly.
//!
//! Its edges are too wavy to part it into bands, but its brightness still passes halfway mostly on
//! the lines of the grid.

use std::f32::consts::TAU;
use std::iter::zip;
use std::ops::Range;

use super::pixels::{Levels, Pixels};
use super::scale::Lines;

/// In pixels. Smaller tiles have no middle that is plain.
const LEAST_TILE: usize = 3;
/// Bounds the search, which tries every count of tiles.
const MOST_TILES: usize = 1024;
/// Of 1 for changes that are all on the lines, and 0 for changes that are anywhere.
const LEAST_FIT: f32 = 0.3;

/// The lines of the grid that best fits these rows.
pub fn lines(pixels: &Pixels, inked: Range<usize>, levels: Levels) -> Option<Lines> {
    let is_dark = |value: &u8| *value <= levels.at(50);
    let ink = |y: usize| pixels.row(y).iter().filter(|value| is_dark(value)).count();
    // The outer wall's bulges stand out beyond its true edge.
    let most_ink = inked.clone().map(ink).max()?;
    let is_within = |&y: &usize| ink(y) * 4 >= most_ink * 3;
    let rows = inked.clone().find(is_within)?..inked.clone().rfind(is_within)? + 1;

    let changes_above = |y: usize| {
        let pairs = zip(pixels.row(y - 1), pixels.row(y));
        pairs.filter(|(a, b)| is_dark(a) != is_dark(b)).count() as f32
    };
    let changes = Vec::from_iter((rows.start + 1..rows.end).map(changes_above));
    let total: f32 = changes.iter().sum();
    let fit = |tiles: usize| {
        let turn = TAU * tiles as f32 / rows.len() as f32;
        let weighted = zip(1_u16.., &changes).map(|(y, count)| count * (turn * f32::from(y)).cos());
        (weighted.sum::<f32>() / total, tiles)
    };
    let fits = Vec::from_iter((3..=MOST_TILES.min(rows.len() / LEAST_TILE)).map(fit));
    // Finer grids can share the true one's lines, so the coarsest good one is taken.
    let best = fits.iter().map(|&(fit, _)| fit).fold(0.0, f32::max);
    let (fit, tiles) = fits.into_iter().find(|&(fit, _)| fit >= 0.7 * best)?;
    let size = rows.len() as f32 / tiles as f32;
    let has_outer_walls = ((inked.len() - rows.len()) as f32) < size;
    let line = |tile| rows.start as f32 + tile as f32 * size;
    (fit >= LEAST_FIT && has_outer_walls).then(|| (0..=tiles).map(line).collect())
}

/// Whether this share of wall tiles accounts for the dark pixels. Thin walls between wide corridors
/// also change on a grid, but that grid's tiles would miss them.
pub fn explains_ink(share_of_walls: f32, pixels: &Pixels, levels: Levels) -> bool {
    let values = (0..pixels.height()).flat_map(|y| pixels.row(y));
    let dark = values.filter(|&&value| value <= levels.at(50)).count();
    let share_of_dark = dark as f32 / (pixels.width() * pixels.height()) as f32;
    (0.9..1.1).contains(&(share_of_walls / share_of_dark))
}
