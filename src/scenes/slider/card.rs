//! What the main menu shows of this scene.

use std::collections::BTreeMap;

use egui::{Painter, Rect, Vec2, vec2};
use rules::profile::Profile;
use rules::slider::{Category, Contest, Record, Scheme, Size, stopwatch};

use super::view::tiles::{self, Tile, TileFace, cell_position};
use crate::ui::paint;
use crate::ui::theme::DARK;

const SIZE: Size = Size::square(4);
const TILES: [usize; 16] = [1, 2, 3, 4, 5, 10, 6, 8, 13, 9, 0, 7, 14, 15, 12, 11];
/// This tile is drawn part of the way into the gap.
const SLIDING: usize = 7;

pub fn paint(painter: &Painter, rect: Rect) {
    paint::vertical_gradient(painter, rect, DARK.raised, DARK.sunken);
    let side = rect.width() * 0.22;
    let origin = rect.center() - Vec2::splat(2.0 * side);
    let tile = |(cell, &number): (usize, &usize)| {
        let shift = if number == SLIDING { -0.38 } else { 0.0 };
        let corner = origin + (cell_position(cell, SIZE) + vec2(shift, 0.0)) * side;
        (number > 0).then(|| Tile {
            number,
            cell: Rect::from_min_size(corner, Vec2::splat(side)),
            is_home: number == cell + 1,
            glow: if number == SLIDING { 0.3 } else { 0.0 },
        })
    };
    let tiles: Vec<Tile> = TILES.iter().enumerate().filter_map(tile).collect();
    let face = TileFace::Coloured {
        scheme: Scheme::Rows,
        numbered: true,
    };
    tiles::paint(&painter.with_clip_rect(rect), &tiles, SIZE, face);
}

/// The best time at the largest size that has one, on the most thoroughly shuffled boards.
pub fn best(profile: &Profile) -> Option<String> {
    let bests = bests(&profile.record::<Record>());
    let mut timed = bests
        .into_iter()
        .filter(|((_, it), _)| it.contest == Contest::Speed);
    let ((_, category), (time, _)) = timed.next_back()?;
    let (width, height) = (category.size.width(), category.size.height());
    Some(format!("{width}×{height} in {}", stopwatch(time)))
}

pub fn records(profile: &Profile) -> Vec<(String, String)> {
    let record = profile.record::<Record>();
    let wins = record.results.iter().filter(|result| !result.dnf).count();
    let bests = bests(&record)
        .into_iter()
        .map(|((_, category), (time, moves))| {
            let moves = rules::text::count(moves, "move");
            let figures = match category.contest {
                Contest::Speed => format!("{}, {moves}", stopwatch(time)),
                Contest::FewestMoves => moves,
            };
            (format!("Best at {category}"), figures)
        });
    let total = (wins > 0).then(|| ("Boards solved".to_owned(), wins.to_string()));
    total.into_iter().chain(bests).collect()
}

/// The best time and the fewest moves of each category, in order of its cells.
fn bests(record: &Record) -> BTreeMap<(usize, Category), (u64, usize)> {
    let mut bests = BTreeMap::new();
    for result in (record.results.iter()).filter(|it| it.can_set_record() && it.is_timed()) {
        let key = (result.size.cells(), result.category());
        let (time, moves) = bests.entry(key).or_insert((u64::MAX, usize::MAX));
        (*time, *moves) = (result.millis.min(*time), result.moves.min(*moves));
    }
    bests
}
