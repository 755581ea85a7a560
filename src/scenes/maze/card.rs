//! The scene as the main menu shows it: its picture, and a player's records.

use std::sync::LazyLock;

use egui::{Mesh, Painter, Rect, Vec2, vec2};
use rules::maze::{self, Grid, Maze, Recipe, Record, Score, Spot, Tile, Tiling};
use rules::profile::Profile;
use rules::progress::Progress;
use rules::text::{clip, clock, count, thousands};

use crate::ui::theme::DARK;

const RECORDS_SHOWN: usize = 5;

/// A maze and its solution, made once.
static SAMPLE: LazyLock<Option<(Maze, Vec<Spot>)>> = LazyLock::new(|| {
    let recipe = Recipe::new(Tiling::clamped(Grid::Tiles, 21, 27), 4);
    let maze = recipe.generate(&Progress::default()).ok()?;
    let route = maze::shortest_path(&maze, &Progress::default()).ok()?;
    Some((maze, route))
});

pub fn paint(painter: &Painter, rect: Rect) {
    let Some((maze, route)) = &*SAMPLE else {
        return;
    };
    let painter = painter.with_clip_rect(rect);
    let span = vec2(maze.cols() as f32 - 1.0, maze.rows() as f32 - 1.0);
    let tile = (rect.size() / span).max_elem().ceil();
    let origin = (rect.center() - span * tile / 2.0).round();
    let point = |spot: Spot| origin + vec2(spot.col() as f32, spot.row() as f32) * tile;
    let mut mesh = Mesh::default();
    let mut bar = |from: Spot, to: Spot, width: f32, colour| {
        let reach = Vec2::splat((tile * width / 2.0).round().max(1.0));
        mesh.add_colored_rect(
            Rect::from_two_pos(point(from), point(to)).expand2(reach),
            colour,
        );
    };
    for wall in maze.spots_of(Tile::Wall) {
        let onward = [
            Spot::new(wall.row(), wall.col() + 1),
            Spot::new(wall.row() + 1, wall.col()),
        ];
        for next in onward
            .into_iter()
            .filter(|&next| maze.area().contains(next) && !maze.is_open(next))
        {
            bar(
                wall,
                next,
                0.5,
                DARK.outline.lerp_to_gamma(DARK.series[2], 0.4),
            );
        }
    }
    for (index, pair) in route.windows(2).enumerate() {
        let along = index as f32 / route.len() as f32;
        bar(
            pair[0],
            pair[1],
            0.6,
            DARK.success.lerp_to_gamma(DARK.accent, along),
        );
    }
    painter.rect_filled(rect, 0, DARK.sunken);
    painter.add(mesh);
}

pub fn best(profile: &Profile) -> Option<String> {
    let walks = profile.record::<Record>().walks as usize;
    (walks > 0).then(|| format!("{} walked", count(walks, "maze")))
}

pub fn records(profile: &Profile) -> Vec<(String, String)> {
    let record = profile.record::<Record>();
    let totals = [
        ("Mazes walked", record.walks),
        ("By the shortest path", record.perfect_walks),
        (
            "Stars on the ladder",
            record.stars.values().copied().map(u32::from).sum(),
        ),
    ];
    let totals = totals.map(|(name, total)| (name.to_owned(), thousands(total.into())));
    let latest = record.best.iter().take(RECORDS_SHOWN).map(|score| {
        let name = format!(
            "{}{}",
            clip(&score.name),
            if score.fog { ", in fog" } else { "" }
        );
        (name, summary(score))
    });
    totals
        .into_iter()
        .chain(latest)
        .filter(|_| record.walks > 0)
        .collect()
}

/// Such as `52 steps (+4), 0:31`: how far over the shortest path, and how long it took.
pub fn summary(score: &Score) -> String {
    let over = match score.steps.saturating_sub(score.shortest) {
        0 => String::new(),
        over => format!(" (+{})", thousands(over as u64)),
    };
    format!(
        "{}{over}, {}",
        count(score.steps, "step"),
        clock(score.millis / 1000)
    )
}
