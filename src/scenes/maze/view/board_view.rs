//! What part of the board is on screen, and the textures that it is drawn with.

use bevy::prelude::{On, Res, ResMut, Resource};
use egui::{Rect, Vec2};
use rules::maze::{Area, SharedMaze, Spot};

use super::canvas::Canvas;
use crate::scenes::maze::action::ViewEvent;
use crate::ui::UiContext;
use crate::ui::grid_view::{Grid, GridView};

// Sizes of a tile, in points.
const LARGEST_FITTED_TILE: f32 = 56.0;
const SMALLEST_POINTED_OUT: f32 = 14.0;
/// A maze whose fitted tiles are smaller than this is walked close up.
const SMALLEST_WALKED: f32 = 9.0;
const CLOSE_UP_TILE: f32 = 22.0;

const TILES_AROUND_WALKER: f32 = 8.0;

#[derive(Resource)]
pub struct BoardView {
    pub(super) grid_view: GridView,
    pub(super) canvas: Canvas,
    /// The piece that follows the cursor.
    pub(super) piece: Option<(SharedMaze, Canvas)>,
    /// A place that is being pointed out, and since when.
    pub(super) highlight: Option<(Spot, f64)>,
}

impl Default for BoardView {
    fn default() -> Self {
        Self {
            grid_view: GridView::new(LARGEST_FITTED_TILE),
            canvas: Canvas::default(),
            piece: None,
            highlight: None,
        }
    }
}

impl BoardView {
    /// Where the tiles are on the screen.
    pub fn grid(&self) -> Grid {
        self.grid_view.grid()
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
    let BoardView {
        grid_view,
        canvas,
        highlight,
        ..
    } = &mut *view;
    let grid = grid_view.grid();
    match *event {
        ViewEvent::Repaint(ref area) => canvas.repaint(area),
        ViewEvent::RepaintAll => canvas.repaint_all(),
        ViewEvent::Zoom(zoom) => grid_view.zoom(zoom),
        ViewEvent::Reveal(ref area) if area.overlap(&visible(&grid)).is_none() => {
            grid_view.reveal(area.rows.start, area.cols.start);
        }
        ViewEvent::PointOut(spot) => {
            grid_view.focus(spot.row(), spot.col(), SMALLEST_POINTED_OUT);
            *highlight = Some((spot, ctx.input(|input| input.time)));
        }
        ViewEvent::WalkStarted(entry) => {
            grid_view.fit();
            if grid_view.grid().cell < SMALLEST_WALKED {
                grid_view.focus(entry.row(), entry.col(), CLOSE_UP_TILE);
            }
        }
        ViewEvent::WalkerMoved(place) => {
            let room = Vec2::splat(2.0 * TILES_AROUND_WALKER * grid.cell);
            grid_view.keep_in_view(Rect::from_center_size(
                grid.origin + place * grid.cell,
                room,
            ));
        }
        ViewEvent::MazeOpened => {
            grid_view.fit();
            *highlight = None;
        }
        _ => {}
    }
}
