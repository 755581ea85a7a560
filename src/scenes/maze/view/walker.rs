//! Draws a walk on the board: the trail, the ghost and the walker.

use egui::{Align2, Color32, Painter, Shape, Stroke};
use rules::maze::{Point, Shade, Tile};

use super::colours::Colours;
use super::placement::Placement;
use crate::scenes::maze::state::Walker;
use crate::ui::{icon, theme};

/// The way back to the entry; at the end, also the shortest way where that was another.
pub fn trail(painter: &Painter, place: &Placement, walker: &Walker, colours: Colours) {
    let (walk, tiling, cell) = (&walker.walk, place.tiling, place.grid.cell);
    // The trail must not run ahead of the walker as that is drawn.
    let recent = walk.history().iter().rev().zip(walk.trail().iter().rev());
    let ahead = recent
        .take(walker.lag.round() as usize)
        .take_while(|(one, other)| one == other)
        .count();
    let trail = &walk.trail()[..(walk.trail().len() - ahead).max(1)];
    let here = trail[trail.len() - 1];
    let end = Some(walker.shown_at()).filter(|&point| tiling.cell_at(point) == Some(here));

    let stroke = Stroke::new(
        cell * 0.24,
        colours.of(Tile::Path).lerp_to_gamma(colours.route(), 0.55),
    );
    let in_view = place.grid.viewport.expand(2.0 * cell);
    let is_near = |spot| in_view.contains(place.centre(spot));
    let mut pieces = trail
        .split(|&spot| !is_near(spot))
        .filter(|piece| !piece.is_empty())
        .peekable();
    while let Some(piece) = pieces.next() {
        let [first, last] = [piece[0], piece[piece.len() - 1]].map(|spot| tiling.centre(spot));
        let last = end
            .filter(|_| pieces.peek().is_none() && is_near(here))
            .unwrap_or(last);
        let points = tiling
            .curve(piece, first, last)
            .map(|point| place.position(point));
        painter.add(Shape::line(points.collect(), stroke));
    }
    if walk.is_finished() && walk.trail() != walk.shortest() {
        for &spot in walk.shortest().iter().filter(|&&spot| place.shows(spot)) {
            painter.circle_filled(place.centre(spot), cell * 0.14, colours.of(Tile::Exit));
        }
    }
}

pub fn figures(painter: &Painter, place: &Placement, walker: &Walker, colours: Colours) {
    let share = if place.tiling.grid().has_thin_walls() {
        0.3
    } else {
        0.4
    };
    let radius = (place.grid.cell * share).max(5.0);
    // In fog, a ghost that is out of sight would give the way away.
    let is_lit = |point: Point| {
        let shade = (walker.walk.shading())
            .zip(place.tiling.cell_at(point))
            .map(|(fog, spot)| fog.get(spot));
        shade != Some(Shade::UNSEEN)
    };
    if let Some((point, _)) = walker
        .ghost_at()
        .filter(|&(point, _)| is_lit(point) && walker.clock.is_some())
    {
        let (font, ink) = (
            theme::filled_icons((radius * 0.6).round() * 4.0),
            colours.ghost(),
        );
        painter.text(
            place.position(point),
            Align2::CENTER_CENTER,
            icon::GHOST,
            font,
            ink,
        );
    }
    let centre = place.position(walker.shown_at());
    painter.circle_filled(centre, radius * 1.9, colours.route().gamma_multiply(0.22));
    painter.circle(
        centre,
        radius * 0.9,
        colours.route(),
        Stroke::new(radius * 0.28, Color32::WHITE),
    );
}
