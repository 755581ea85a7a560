//! What the main menu shows of this scene.

use egui::{Painter, Rect, Vec2, vec2};
use rules::profile::Profile;
use rules::slider::{Record, SIZES, stopwatch};

use super::view::tiles::{self, Tile, TileFace, cell_position};
use crate::ui::paint;
use crate::ui::theme::DARK;

const TILES: [usize; 16] = [1, 2, 3, 4, 5, 10, 6, 8, 13, 9, 0, 7, 14, 15, 12, 11];
/// This tile is drawn part of the way into the gap.
const SLIDING: usize = 7;

pub fn paint(painter: &Painter, rect: Rect) {
    paint::vertical_gradient(painter, rect, DARK.raised, DARK.sunken);
    let side = rect.width() * 0.22;
    let origin = rect.center() - Vec2::splat(2.0 * side);
    let tile = |(cell, &number): (usize, &usize)| {
        let shift = if number == SLIDING { -0.38 } else { 0.0 };
        let corner = origin + (cell_position(cell, 4) + vec2(shift, 0.0)) * side;
        (number > 0).then(|| Tile {
            number,
            cell: Rect::from_min_size(corner, Vec2::splat(side)),
            is_home: number == cell + 1,
            glow: if number == SLIDING { 0.3 } else { 0.0 },
        })
    };
    let tiles: Vec<Tile> = TILES.iter().enumerate().filter_map(tile).collect();
    tiles::paint(&painter.with_clip_rect(rect), &tiles, 4, TileFace::Rows);
}

/// The best time at the largest size that has one.
pub fn best(profile: &Profile) -> Option<String> {
    let record = profile.record::<Record>();
    SIZES.rev().find_map(|size| {
        let time = record.statistics(size).best_time?;
        Some(format!("{size}×{size} in {}", stopwatch(time)))
    })
}

pub fn records(profile: &Profile) -> Vec<(String, String)> {
    let record = profile.record::<Record>();
    let wins = record.results.len();
    let bests = SIZES.filter_map(|size| {
        let statistics = record.statistics(size);
        let (time, moves) = (
            stopwatch(statistics.best_time?),
            rules::text::count(statistics.fewest_moves?, "move"),
        );
        Some((format!("Best at {size}×{size}"), format!("{time}, {moves}")))
    });
    let total = (wins > 0).then(|| ("Boards solved".to_owned(), wins.to_string()));
    total.into_iter().chain(bests).collect()
}
