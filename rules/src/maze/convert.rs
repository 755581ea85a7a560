//! Between tiles and square cells with thin walls. Cells are the tiles at odd rows and odd columns,
//! and the tiles between them are their walls.

use super::board::{Maze, Tile};
use super::place::{Direction, Spot};
use super::size::Size;
use super::tiling::{Grid, Side};

/// The tile that stands for a square cell.
pub fn tile_of(cell: Spot) -> Spot {
    Spot::new(2 * cell.row() + 1, 2 * cell.col() + 1)
}

impl Maze {
    /// The same maze with thin walls; `None` for tiles that lie on no lattice.
    pub fn with_thin_walls(&self) -> Option<Self> {
        if self.has_thin_walls() {
            return Some(self.clone());
        }
        let size = Size::new((self.rows() - 1) / 2, (self.cols() - 1) / 2).ok()?;
        let tiling = size.on(Grid::Square).ok()?;
        let mut thin = Self::walled(tiling);
        let mut open_tiles = 0;
        for cell in tiling.spots() {
            thin.row_mut(cell.row())[cell.col()] = self.get(tile_of(cell));
        }
        for cell in tiling.spots().filter(|&cell| self.is_open(tile_of(cell))) {
            open_tiles += 1;
            for way in Direction::ALL {
                let between = tile_of(cell).toward(way);
                if !self.is_open(between) {
                    continue;
                }
                thin.set_passage(cell, way as Side, true);
                if thin.is_open(cell.toward(way)) {
                    let is_plain = self.get(between) == Tile::Path;
                    open_tiles +=
                        usize::from(is_plain && matches!(way, Direction::Right | Direction::Down));
                    continue;
                }
                // An even size leaves the last wall two tiles thick.
                let is_thick = self.get(between) == Tile::Path && self.is_open(between.toward(way));
                let mouth = if is_thick {
                    between.toward(way)
                } else {
                    between
                };
                open_tiles += 1 + usize::from(is_thick);
                match self.get(mouth) {
                    Tile::Path if self.is_inner(mouth) => return None,
                    Tile::Path => {}
                    _ if thin.get(cell).is_endpoint() => return None,
                    endpoint => thin.set(cell, endpoint),
                }
            }
        }
        // Any open tile that was not counted is off the lattice.
        (open_tiles == self.tiles().iter().filter(|tile| tile.is_open()).count()).then_some(thin)
    }

    /// The same maze in tiles; `None` unless its cells are square, and few enough for that.
    pub fn as_tiles(&self) -> Option<Self> {
        match self.grid() {
            Grid::Tiles => return Some(self.clone()),
            Grid::Square => {}
            _ => return None,
        }
        let size = Size::new(2 * self.rows() + 1, 2 * self.cols() + 1).ok()?;
        let mut tiles = Self::filled(size, Tile::Wall);
        for cell in self.cells() {
            let (middle, mut mark) = (tile_of(cell), self.get(cell));
            for way in
                (Direction::ALL.into_iter()).filter(|&way| self.has_passage(cell, way as Side))
            {
                let between = middle.toward(way);
                if self.is_open(cell.toward(way)) {
                    tiles.set(between, Tile::Path);
                } else if mark.is_endpoint() || !tiles.is_inner(between) {
                    // An entry or an exit goes in its door.
                    tiles.set(between, std::mem::replace(&mut mark, Tile::Path));
                }
            }
            tiles.set(middle, mark);
        }
        Some(tiles)
    }
}
