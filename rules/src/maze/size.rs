//! How large a board may be, and its size as typed.

use serde::{Deserialize, Serialize};

use super::tiling::{Grid, MAX_RINGS, Tiling};
use crate::text::{clip, thousands};

pub const MIN_SIDE: usize = 2;
pub const MAX_SIDE: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{side} must be a whole number from {MIN_SIDE} to {}, not {}",
    thousands(*most as u64),
    if found.is_empty() { "blank" } else { found }
)]
pub struct SizeError {
    side: &'static str,
    most: usize,
    found: String,
}

/// Rows and columns, each known to be within the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        Self::parse(&rows.to_string(), &cols.to_string())
    }

    /// The allowed size nearest to the one asked.
    pub fn clamped(rows: usize, cols: usize) -> Self {
        Self {
            rows: rows.clamp(MIN_SIDE, MAX_SIDE),
            cols: cols.clamp(MIN_SIDE, MAX_SIDE),
        }
    }

    /// From two numbers as typed.
    pub fn parse(rows: &str, cols: &str) -> Result<Self, SizeError> {
        Ok(Self {
            rows: parse_length("rows", rows, MAX_SIDE)?,
            cols: parse_length("columns", cols, MAX_SIDE)?,
        })
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn tiles(self) -> usize {
        self.rows * self.cols
    }

    /// On a round grid the rows are rings, and the columns follow from them.
    pub fn on(self, grid: Grid) -> Result<Tiling, SizeError> {
        Tiling::parse(grid, &self.rows.to_string(), &self.cols.to_string())
    }
}

impl Tiling {
    /// From two numbers as typed, of which a round grid needs only the first.
    pub fn parse(grid: Grid, rows: &str, cols: &str) -> Result<Self, SizeError> {
        if grid == Grid::Round {
            return Ok(Self::new(grid, parse_length("rings", rows, MAX_RINGS)?, 0));
        }
        let size = Size::parse(rows, cols)?;
        Ok(Self::new(grid, size.rows, size.cols))
    }

    /// The allowed size nearest to the one asked.
    pub fn clamped(grid: Grid, rows: usize, cols: usize) -> Self {
        let size = Size::clamped(rows, cols);
        let most = if grid == Grid::Round {
            MAX_RINGS
        } else {
            MAX_SIDE
        };
        Self::new(grid, size.rows.min(most), size.cols)
    }
}

fn parse_length(side: &'static str, typed: &str, most: usize) -> Result<usize, SizeError> {
    let typed = typed.trim();
    let digits = match typed.split_once(',') {
        Some((high, low)) if low.len() == 3 => format!("{high}{low}"),
        _ => typed.to_owned(),
    };
    (digits.parse().ok())
        .filter(|length| (MIN_SIDE..=most).contains(length))
        .ok_or_else(|| SizeError {
            side,
            most,
            found: clip(typed),
        })
}
