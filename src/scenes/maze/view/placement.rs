//! Where a board's cells are on the screen.

use egui::{Pos2, Rect, Vec2};
use rules::maze::{Point, Spot, Tiling};

use crate::ui::grid_view::Grid;

#[derive(Clone, Copy)]
pub struct Placement {
    pub grid: Grid,
    pub tiling: Tiling,
}

/// The rows and columns of whole units in which a board is laid out. Thin walls stand on the
/// board's edge, so they get a margin.
pub fn room_for(tiling: Tiling) -> (usize, usize) {
    let room = (tiling.extent() + f32::from(u8::from(tiling.grid().has_thin_walls()))).ceil();
    (room.y as usize, room.x as usize)
}

impl Placement {
    pub fn position(&self, point: Point) -> Pos2 {
        self.origin() + Vec2::from(point.to_array()) * self.grid.cell
    }

    pub fn point(&self, position: Pos2) -> Point {
        Point::from(<[f32; 2]>::from(
            (position - self.origin()) / self.grid.cell,
        ))
    }

    pub fn centre(&self, spot: Spot) -> Pos2 {
        self.position(self.tiling.centre(spot))
    }

    /// A tile's own square, or one of that size in the middle of a cell.
    pub fn square(&self, spot: Spot) -> Rect {
        match self.tiling.grid().has_thin_walls() {
            true => Rect::from_center_size(self.centre(spot), Vec2::splat(self.grid.cell)),
            false => self.grid.cell_rect(spot.row(), spot.col()),
        }
    }

    pub fn nearest_cell(&self, position: Pos2) -> Spot {
        self.tiling.nearest_cell(self.point(position))
    }

    /// Whether a position is on the board, or on the outer half of its thin walls.
    pub fn is_on_board(&self, position: Pos2) -> bool {
        let gap = self.centre(self.nearest_cell(position)).distance(position);
        self.grid.cell_at(position).is_some() && gap <= self.grid.cell
    }

    pub fn shows(&self, spot: Spot) -> bool {
        self.grid.viewport.intersects(self.square(spot))
    }

    /// Those in view, and a few beside them.
    pub fn visible_cells(&self) -> impl Iterator<Item = Spot> + use<> {
        let Rect { min, max } = self.grid.viewport;
        self.tiling.cells_within(self.point(min), self.point(max))
    }

    fn origin(&self) -> Pos2 {
        let (rows, cols) = room_for(self.tiling);
        let margin = (Point::new(cols as f32, rows as f32) - self.tiling.extent()) / 2.0;
        self.grid.origin + Vec2::from(margin.to_array()) * self.grid.cell
    }
}
