//! What part of the board is on screen, and the textures that it is drawn with.

use bevy::prelude::{On, Res, ResMut, Resource};
use egui::{Pos2, Rect, Response, Vec2};
use rules::maze::{self, Area, Point, SharedMaze, Spot, Tiling};

use super::canvas::Canvas;
use super::placement::{Placement, room_for};
use crate::scenes::maze::action::ViewEvent;
use crate::ui::UiContext;
use crate::ui::grid_view::{Grid, GridView};

// Sizes of a tile, in points.
const LARGEST_FITTED_TILE: f32 = 80.0;
const SMALLEST_POINTED_OUT: f32 = 14.0;
/// A maze whose fitted tiles are smaller than this is walked close up.
const SMALLEST_WALKED: f32 = 9.0;
const CLOSE_UP_TILE: f32 = 22.0;

const TILES_AROUND_WALKER: f32 = 8.0;

#[derive(Resource)]
pub struct BoardView {
    pub(super) grid_view: GridView,
    /// Of the board as it was last drawn.
    tiling: Tiling,
    pub(super) canvas: Canvas,
    /// The piece that follows the cursor.
    pub(super) piece: Option<(SharedMaze, Canvas)>,
    /// Where the pointer last was on the board.
    pub(super) pointer: Pos2,
    /// A place that is being pointed out, and since when.
    pub(super) highlight: Option<(Spot, f64)>,
}

impl Default for BoardView {
    fn default() -> Self {
        Self {
            grid_view: GridView::new(LARGEST_FITTED_TILE),
            tiling: Tiling::clamped(maze::Grid::Tiles, 0, 0),
            canvas: Canvas::default(),
            piece: None,
            pointer: Pos2::ZERO,
            highlight: None,
        }
    }
}

impl BoardView {
    /// Where the tiles are on the screen.
    pub fn grid(&self) -> Grid {
        self.grid_view.grid()
    }

    /// Where a point of the board is on the screen.
    pub fn position(&self, point: Point) -> Pos2 {
        self.placement().position(point)
    }

    pub(super) fn placement(&self) -> Placement {
        Placement {
            grid: self.grid(),
            tiling: self.tiling,
        }
    }

    /// Takes this frame's panning and zooming.
    pub(super) fn lay_out(
        &mut self,
        board: &Response,
        viewport: Rect,
        tiling: Tiling,
    ) -> Placement {
        let (rows, cols) = room_for(tiling);
        self.grid_view.update(board, viewport, rows, cols);
        self.tiling = tiling;
        self.placement()
    }

    /// Pans as little as will show a cell and its neighbours.
    pub(super) fn reveal(&mut self, spot: Spot) {
        let place = self.placement();
        self.grid_view
            .keep_in_view(place.square(spot).expand(place.grid.cell));
    }

    /// Centres on a cell, and zooms in if cells are smaller than `least` points.
    fn focus(&mut self, spot: Spot, least: f32) {
        let (row, col) = self.grid().nearest_cell(self.placement().centre(spot));
        self.grid_view.focus(row, col, least);
    }

    pub(super) fn canvas_for_piece(&mut self, piece: &SharedMaze) -> &mut Canvas {
        let last = self.piece.take().filter(|(last, _)| last == piece);
        let canvas = last.map(|(_, canvas)| canvas).unwrap_or_default();
        &mut self.piece.insert((piece.clone(), canvas)).1
    }
}

pub fn visible(grid: &Grid) -> Area {
    Area {
        rows: grid.visible_rows(),
        cols: grid.visible_cols(),
    }
}

pub fn follow(event: On<ViewEvent>, mut view: ResMut<BoardView>, ctx: Res<UiContext>) {
    let place = view.placement();
    match *event {
        ViewEvent::Repaint(ref area) => view.canvas.repaint(area),
        ViewEvent::RepaintAll => view.canvas.repaint_all(),
        ViewEvent::Zoom(zoom) => view.grid_view.zoom(zoom),
        ViewEvent::Reveal(ref area) => {
            let shows = match place.tiling.grid().has_thin_walls() {
                true => {
                    view.grid_view.is_fitted()
                        || place.visible_cells().any(|spot| area.contains(spot))
                }
                false => area.overlap(&visible(&place.grid)).is_some(),
            };
            if !shows {
                view.reveal(area.top_left());
            }
        }
        ViewEvent::PointOut(spot) => {
            view.focus(spot, SMALLEST_POINTED_OUT);
            view.highlight = Some((spot, ctx.input(|input| input.time)));
        }
        ViewEvent::WalkStarted(entry) => {
            view.grid_view.fit();
            if view.grid().cell < SMALLEST_WALKED {
                view.focus(entry, CLOSE_UP_TILE);
            }
        }
        ViewEvent::WalkerMoved(point) => {
            let room = Vec2::splat(2.0 * TILES_AROUND_WALKER * place.grid.cell);
            view.grid_view
                .keep_in_view(Rect::from_center_size(place.position(point), room));
        }
        ViewEvent::MazeOpened => {
            view.grid_view.fit();
            view.highlight = None;
        }
        _ => {}
    }
}
