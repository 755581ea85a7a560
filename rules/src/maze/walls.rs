//! A maze as a graph: the ways from cell to cell, and the thin walls between them.

use super::board::{Maze, Tile};
use super::place::Spot;
use super::tiling::{Side, Tiling, sides_in};

/// All that a maze with thin walls holds about one place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    tile: Tile,
    passages: u8,
}

impl Maze {
    /// A board with no way anywhere: all wall, or cells with a wall on every side.
    pub fn walled(tiling: Tiling) -> Self {
        let (grid, cols) = (tiling.grid(), tiling.cols());
        let mut maze = Self::from_tiles(cols, vec![Tile::Wall; tiling.rows() * cols]);
        if grid.has_thin_walls() {
            (maze.grid, maze.passages) = (grid, vec![0; maze.tiles.len()]);
            for row in 0..tiling.rows() {
                maze.row_mut(row)[..tiling.row_len(row)].fill(Tile::Path);
            }
        }
        maze
    }

    /// Every place that is no wall, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Spot> + Clone {
        self.tiling().spots().filter(|&spot| self.is_open(spot))
    }

    /// Each side by which one can step from `spot`, and where to.
    pub fn ways_from(&self, spot: Spot) -> impl Iterator<Item = (Side, Spot)> {
        let (tiling, is_thin) = (self.tiling(), self.has_thin_walls());
        let sides = if is_thin {
            self.passages_of(spot)
        } else {
            tiling.side_bits(spot)
        };
        let around = tiling.around(spot);
        (sides_in(sides).map(move |side| (side, around[side])))
            .filter(|&(_, next)| self.is_open(next))
    }

    /// Whether no thin wall stands on this side of a cell.
    pub fn has_passage(&self, spot: Spot, side: Side) -> bool {
        self.passages_of(spot) >> side & 1 == 1
    }

    /// One bit for each side without a thin wall. A tile has none.
    pub(super) fn passages_of(&self, spot: Spot) -> u8 {
        let passages = self.index(spot).and_then(|index| self.passages.get(index));
        passages.copied().unwrap_or_default()
    }

    /// Takes a thin wall down or puts it up. Either of the places beside it may name it.
    pub fn set_passage(&mut self, spot: Spot, side: Side, is_open: bool) {
        let tiling = self.tiling();
        if !self.has_thin_walls() || !tiling.holds(spot) || !tiling.sides(spot).any(|it| it == side)
        {
            return;
        }
        for (spot, side) in [
            (spot, side),
            (tiling.beyond(spot, side), tiling.back(spot, side)),
        ] {
            if let Some(index) = self.index(spot).filter(|_| self.is_open(spot)) {
                self.passages[index] =
                    self.passages[index] & !(1 << side) | u8::from(is_open) << side;
            }
        }
    }

    /// The sides of a cell with no cell beyond them.
    pub fn outer_sides(&self, spot: Spot) -> impl Iterator<Item = Side> {
        let around = self.tiling().around(spot);
        (self.tiling().sides(spot)).filter(move |&side| !self.is_open(around[side]))
    }

    /// The sides on which a cell's outer wall is open.
    pub fn gaps_of(&self, spot: Spot) -> impl Iterator<Item = Side> {
        let around = self.tiling().around(spot);
        sides_in(self.passages_of(spot)).filter(move |&side| !self.is_open(around[side]))
    }

    pub(super) fn close_gaps(&mut self, spot: Spot) {
        for side in Vec::from_iter(self.gaps_of(spot)) {
            self.set_passage(spot, side, false);
        }
    }

    /// Like [`Maze::set`], but an entry or an exit at a thin outer wall has a door in it, and
    /// takes that with it when it goes.
    pub fn mark(&mut self, spot: Spot, tile: Tile) {
        let was_endpoint = self.get(spot).is_endpoint();
        self.set(spot, tile);
        if was_endpoint && !tile.is_endpoint() {
            self.close_gaps(spot);
        } else if self.get(spot).is_endpoint() && self.gaps_of(spot).next().is_none() {
            let tiling = self.tiling();
            let outward = tiling.centre(spot) - tiling.extent() / 2.0;
            let facing = |side| tiling.heading(spot, side).dot(outward);
            let door = (self.outer_sides(spot)).max_by(|&a, &b| facing(a).total_cmp(&facing(b)));
            door.into_iter()
                .for_each(|side| self.set_passage(spot, side, true));
        }
    }

    /// The thin walls of a cell. One that it shares is given for only one of the two.
    pub fn walls_of(&self, spot: Spot) -> impl Iterator<Item = Side> {
        let tiling = self.tiling();
        let (around, forward) = (tiling.around(spot), tiling.forward_sides(spot));
        sides_in(tiling.side_bits(spot) & !self.passages_of(spot))
            .filter(move |side| forward.contains(side) || !self.is_open(around[*side]))
    }

    /// The same cells with every thin wall up, and no entry or exit.
    pub(super) fn walled_up(&self) -> Self {
        let mut walled = self.clone();
        walled.passages.fill(0);
        let endpoints = walled.tiles.iter_mut().filter(|tile| tile.is_endpoint());
        endpoints.for_each(|tile| *tile = Tile::Path);
        walled
    }

    /// `spot` must be on a board with thin walls.
    pub(super) fn cell(&self, spot: Spot) -> Cell {
        Cell {
            tile: self.get(spot),
            passages: self.passages_of(spot),
        }
    }

    /// Takes no care of the neighbours, so they must be swapped too.
    pub(super) fn swap_cell(&mut self, spot: Spot, cell: &mut Cell) {
        if let Some(index) = self.index(spot) {
            std::mem::swap(&mut self.tiles[index], &mut cell.tile);
            std::mem::swap(&mut self.passages[index], &mut cell.passages);
        }
    }

    /// Keeps the top left corner, or the middle of a round grid. New places are walled.
    #[must_use]
    pub fn resized(&self, tiling: Tiling) -> Self {
        let (mut resized, old) = (Self::walled(tiling), self.tiling());
        let kept_rows = 0..old.rows().min(tiling.rows());
        for row in kept_rows {
            let kept = old.row_len(row).min(tiling.row_len(row));
            resized.row_mut(row)[..kept].copy_from_slice(&self.row(row)[..kept]);
        }
        if self.has_thin_walls() {
            for spot in self.cells().filter(|&spot| tiling.holds(spot)) {
                for side in sides_in(self.passages_of(spot)) {
                    // A passage to a cell that is gone would be a gap in the new edge.
                    let next = old.beyond(spot, side);
                    let stays = tiling.holds(next) || !self.is_open(next);
                    resized.set_passage(spot, side, stays);
                }
            }
        }
        resized
    }
}
