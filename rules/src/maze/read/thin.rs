//! Our file for mazes with thin walls, which is RON.

use serde::Deserialize;

use super::error::{Problems, ReadError};
use super::opened::{Format, Opened};
use crate::maze::board::{Maze, Tile};
use crate::maze::place::Spot;
use crate::maze::tiling::{Grid, Tiling, sides_in};
use crate::maze::write::VERSION;
use crate::problem::Problem;
use crate::store::StoreError;
use crate::{ron_syntax, text};

/// Rows, columns and sides count from 1.
#[derive(Deserialize)]
#[serde(rename = "Maze", deny_unknown_fields)]
struct File {
    version: u32,
    grid: ThinGrid,
    #[serde(default)]
    entries: Vec<(usize, usize)>,
    #[serde(default)]
    exits: Vec<(usize, usize)>,
    #[serde(default)]
    gaps: Vec<(usize, usize, usize)>,
    cells: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Grid")]
enum ThinGrid {
    Square,
    Hex,
    Triangle,
    Round,
}

#[derive(Deserialize)]
#[serde(rename = "Maze")]
struct VersionOnly {
    version: u32,
}

/// A mistake in a file that is good RON: the path to the value, how many bytes into it, and why.
type Mistake = (String, usize, String);

pub fn recognises(bytes: &[u8]) -> bool {
    let start = text::decode_start(bytes, 4096).to_lowercase();
    let code = start.lines().filter_map(|line| line.split("//").next());
    let code: String = code.flat_map(str::split_whitespace).collect();
    code.starts_with("maze(version")
        || code.contains("grid:") && (code.starts_with("maze(") || code.contains("cells:["))
}

pub fn read(source: &str) -> Result<Opened, Problems> {
    let parsed = ron::from_str::<File>(source);
    // A newer file may have any shape, so its version is checked before any error is reported.
    let version = match &parsed {
        Ok(file) => Some(file.version),
        Err(_) => ron::from_str(source)
            .ok()
            .map(|file: VersionOnly| file.version),
    };
    if let Some(found) = version.filter(|&found| found > VERSION) {
        let newer = StoreError::Newer {
            found,
            known: VERSION,
        };
        return Err(vec![Problem::new(ReadError::Ron(newer.to_string()))]);
    }
    let file = parsed.or_else(|_| ron_syntax::from_str(source));
    let file =
        file.map_err(|problem| vec![problem.map(|slip| ReadError::Ron(slip.to_string()))])?;
    let maze = file.to_maze().map_err(|(path, within, cause)| {
        let offset = source.floor_char_boundary(offset_of(source, &path, within));
        vec![Problem::at_offset(source, offset, ReadError::Ron(cause))]
    })?;
    Ok(Opened {
        has_unread_lines: source.contains('/'),
        ..Opened::new(maze, Format::Ron)
    })
}

/// In a file of very many values, whose tree would fill the memory, only the field is found.
fn offset_of(source: &str, path: &str, within: usize) -> usize {
    const MOST_COMMAS: usize = 50_000;
    let is_small = source.matches(',').nth(MOST_COMMAS).is_none();
    match is_small.then(|| ron_syntax::parse(source)) {
        Some(Ok(tree)) => tree.towards(path).0.span().start + within,
        _ => (path.split('.').next().and_then(|field| source.find(field))).unwrap_or_default(),
    }
}

impl File {
    fn to_maze(&self) -> Result<Maze, Mistake> {
        let mut maze = Maze::walled(self.tiling()?);
        self.lay_cells(&mut maze)?;
        let cell = |maze: &Maze, field: &str, index: usize, (row, col): (usize, usize)| {
            let spot = Spot::new(row.wrapping_sub(1), col.wrapping_sub(1));
            let cause =
                || format!("there is no cell at row {row}, column {col}; both count from 1");
            (maze.is_open(spot).then_some(spot))
                .ok_or_else(|| (format!("{field}.{index}"), 0, cause()))
        };
        for (field, places, kind) in [
            ("entries", &self.entries, Tile::Entry),
            ("exits", &self.exits, Tile::Exit),
        ] {
            for (index, &place) in places.iter().enumerate() {
                let spot = cell(&maze, field, index, place)?;
                if maze.get(spot).is_endpoint() {
                    return Err((
                        format!("{field}.{index}"),
                        0,
                        format!("{spot} is an {} already", maze.get(spot).name()),
                    ));
                }
                maze.set(spot, kind);
            }
        }
        for (index, &(row, col, side)) in self.gaps.iter().enumerate() {
            let spot = cell(&maze, "gaps", index, (row, col))?;
            if !maze.outer_sides(spot).any(|outer| outer + 1 == side) {
                let cause =
                    format!("side {side} of the cell at {spot} is no part of the outer wall");
                return Err((format!("gaps.{index}"), 0, cause));
            }
            maze.set_passage(spot, side - 1, true);
        }
        Ok(maze)
    }

    fn tiling(&self) -> Result<Tiling, Mistake> {
        let grid = match self.grid {
            ThinGrid::Square => Grid::Square,
            ThinGrid::Hex => Grid::Hex,
            ThinGrid::Triangle => Grid::Triangle,
            ThinGrid::Round => Grid::Round,
        };
        let cols = self.cells.first().map_or(0, |row| row.chars().count());
        Tiling::parse(grid, &self.cells.len().to_string(), &cols.to_string())
            .map_err(|cause| ("cells".into(), 0, cause.to_string()))
    }

    fn lay_cells(&self, maze: &mut Maze) -> Result<(), Mistake> {
        let tiling = maze.tiling();
        let mistake = |row: usize, col: usize, cause| (format!("cells.{row}"), col + 1, cause);
        for (row, line) in self.cells.iter().enumerate() {
            if let Some((col, found)) = line
                .char_indices()
                .find(|(_, sign)| !matches!(sign, '.' | '0'..='7'))
            {
                let cause = format!(
                    "unexpected character '{}': a cell is a digit to 7, or a dot",
                    found.escape_debug()
                );
                return Err(mistake(row, col, cause));
            }
            if line.len() != tiling.row_len(row) {
                let cause = format!(
                    "expected {} in this row, found {}",
                    text::count(tiling.row_len(row), "cell"),
                    line.len()
                );
                return Err(mistake(row, 0, cause));
            }
            for (tile, sign) in maze.row_mut(row).iter_mut().zip(line.bytes()) {
                *tile = if sign == b'.' { Tile::Wall } else { Tile::Path };
            }
        }
        let slot = |spot: Spot| spot.row() * tiling.cols() + spot.col();
        for (spot, sign) in tiling
            .spots()
            .zip(self.cells.iter().flat_map(|line| line.bytes()))
        {
            let (around, forward) = (tiling.around(spot), tiling.forward_sides(spot));
            for side in sides_in(sign.saturating_sub(b'0') << forward.start) {
                if !forward.contains(&side) || !maze.is_open(around[side]) {
                    let cause = format!(
                        "this {} opens a wall with no cell behind it; `gaps` opens the outer wall",
                        char::from(sign)
                    );
                    return Err(mistake(spot.row(), spot.col(), cause));
                }
                maze.passages[slot(spot)] |= 1 << side;
                maze.passages[slot(around[side])] |= 1 << tiling.back(spot, side);
            }
        }
        Ok(())
    }
}
