//! Where a grid's cells and sides lie. A cell is about one unit across, and y runs down.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, vec2};

use super::place::Spot;
use super::tiling::{ANTICLOCKWISE, CLOCKWISE, Grid, INWARD, Side, Tiling, points_up};

const SIN_60: f32 = 0.866_025_4;
/// From a hexagon's centre to a corner.
const HEX_RADIUS: f32 = 0.5 / SIN_60;
/// From one triangle to the next, along a row and down.
const TRIANGLE_PITCH: Vec2 = vec2(0.75, 1.5 * SIN_60);
const MIDDLE_RADIUS: f32 = 0.75;
/// No step on a round grid is longer.
const LONGEST_ROUND_STEP: f32 = 1.6;
/// An arc is drawn as straight pieces, of which this many make a circle.
const PIECES_A_CIRCLE: usize = 96;
const PIECES_A_BEND: usize = 6;

impl Tiling {
    /// The smallest board whose cells are about this wide and high in all, within the limits.
    pub(super) fn covering(grid: Grid, extent: Vec2) -> Self {
        let size = match grid {
            Grid::Tiles => 2.0 * extent.ceil() + 1.0,
            Grid::Square => extent,
            Grid::Hex => extent / vec2(1.0, SIN_60),
            Grid::Triangle => extent / TRIANGLE_PITCH,
            Grid::Round => Vec2::splat(extent.max_element() / 2.0),
        };
        Self::clamped(grid, size.y.ceil() as usize, size.x.ceil() as usize)
    }

    /// The width and the height of the board, whose top left corner is the origin.
    pub fn extent(self) -> Vec2 {
        let size = vec2(self.cols() as f32, self.rows() as f32);
        match self.grid() {
            Grid::Tiles | Grid::Square => size,
            Grid::Hex => vec2(size.x + 0.5, (size.y - 1.0) * SIN_60 + 2.0 * HEX_RADIUS),
            Grid::Triangle => (size + Vec2::X) * TRIANGLE_PITCH,
            Grid::Round => Vec2::splat(2.0 * (size.y - 1.0 + MIDDLE_RADIUS)),
        }
    }

    pub fn centre(self, spot: Spot) -> Vec2 {
        let place = vec2(spot.col() as f32, spot.row() as f32);
        match self.grid() {
            Grid::Tiles | Grid::Square => place + 0.5,
            Grid::Hex => {
                let shift = (1 + spot.row() % 2) as f32 / 2.0;
                vec2(place.x + shift, place.y * SIN_60 + HEX_RADIUS)
            }
            Grid::Triangle => {
                let thirds = if points_up(spot) { 2.0 } else { 1.0 };
                (place + vec2(1.0, thirds / 3.0)) * TRIANGLE_PITCH
            }
            Grid::Round if spot.row() == 0 => self.extent() / 2.0,
            Grid::Round => self.in_ring(spot, 0.5, 0.5),
        }
    }

    /// The point that is `share` of the way along a side, going clockwise round the cell.
    pub fn on_side(self, spot: Spot, side: Side, share: f32) -> Vec2 {
        const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        const HEX: [Vec2; 6] = [
            vec2(0.0, -HEX_RADIUS),
            vec2(0.5, -HEX_RADIUS / 2.0),
            vec2(0.5, HEX_RADIUS / 2.0),
            vec2(0.0, HEX_RADIUS),
            vec2(-0.5, HEX_RADIUS / 2.0),
            vec2(-0.5, -HEX_RADIUS / 2.0),
        ];
        // A triangle is a square of which the top or the bottom has shrunk to a point.
        const POINTING_UP: [Vec2; 4] = [Vec2::X, Vec2::X, vec2(2.0, 1.0), Vec2::Y];
        const POINTING_DOWN: [Vec2; 4] = [Vec2::ZERO, vec2(2.0, 0.0), Vec2::ONE, Vec2::ONE];

        let along =
            |corners: &[Vec2]| corners[side].lerp(corners[(side + 1) % corners.len()], share);
        let place = vec2(spot.col() as f32, spot.row() as f32);
        match self.grid() {
            Grid::Tiles | Grid::Square => place + along(&SQUARE),
            Grid::Hex => self.centre(spot) + along(&HEX),
            Grid::Triangle if points_up(spot) => (place + along(&POINTING_UP)) * TRIANGLE_PITCH,
            Grid::Triangle => (place + along(&POINTING_DOWN)) * TRIANGLE_PITCH,
            Grid::Round if spot.row() == 0 => self.in_ring(Spot::new(1, side), share, 0.0),
            Grid::Round => match side {
                CLOCKWISE => self.in_ring(spot, 1.0, 1.0 - share),
                INWARD => self.in_ring(spot, 1.0 - share, 0.0),
                ANTICLOCKWISE => self.in_ring(spot, 0.0, share),
                _ if self.splits(spot.row()) => {
                    self.in_ring(spot, (side as f32 + share) / 2.0, 1.0)
                }
                _ => self.in_ring(spot, share, 1.0),
            },
        }
    }

    pub fn middle_of(self, spot: Spot, side: Side) -> Vec2 {
        self.on_side(spot, side, 0.5)
    }

    /// The unit vector from a cell's centre to the middle of a side.
    pub fn heading(self, spot: Spot, side: Side) -> Vec2 {
        (self.middle_of(spot, side) - self.centre(spot)).normalize_or_zero()
    }

    /// A side as a line of points, clockwise round the cell.
    pub fn side_line(
        self,
        spot: Spot,
        side: Side,
    ) -> impl DoubleEndedIterator<Item = Vec2> + Clone {
        let is_arc = self.grid() == Grid::Round
            && (spot.row() == 0 || !matches!(side, CLOCKWISE | ANTICLOCKWISE));
        let pieces = match is_arc {
            true => PIECES_A_CIRCLE.div_ceil(self.row_len(spot.row().max(1))),
            false => 1,
        };
        (0..=pieces).map(move |piece| self.on_side(spot, side, piece as f32 / pieces as f32))
    }

    /// The corners of a cell, clockwise.
    pub fn outline(self, spot: Spot) -> impl Iterator<Item = Vec2> {
        (self.sides(spot)).flat_map(move |side| self.side_line(spot, side).skip(1))
    }

    /// The cell at `point`; `None` off the board.
    pub fn cell_at(self, point: Vec2) -> Option<Spot> {
        let (row, col) = self.place_of(point);
        let spot = Spot::new(usize::try_from(row).ok()?, usize::try_from(col).ok()?);
        self.holds(spot).then_some(spot)
    }

    /// The cell at `point`, or one at the edge that is near it.
    pub fn nearest_cell(self, point: Vec2) -> Spot {
        let (row, col) = self.place_of(point);
        let row = (row.max(0) as usize).min(self.rows() - 1);
        Spot::new(row, (col.max(0) as usize).min(self.row_len(row) - 1))
    }

    /// The side whose middle is nearest to `point`, unless the cell's centre is nearer still.
    pub fn side_near(self, spot: Spot, point: Vec2) -> Option<Side> {
        let gap = |side| self.middle_of(spot, side).distance(point);
        let nearest = self
            .sides(spot)
            .min_by(|&one, &other| gap(one).total_cmp(&gap(other)));
        nearest.filter(|&side| gap(side) < self.centre(spot).distance(point))
    }

    /// Every cell that reaches into the rectangle, and a few beside it.
    pub fn cells_within(self, min: Vec2, max: Vec2) -> impl Iterator<Item = Spot> {
        let (min, max, middle) = (min - 1.0, max + 1.0, self.extent() / 2.0);
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        let [first, _, last, _] = corners.map(|corner| self.nearest_cell(corner));
        let (nearest, mut rows) = (middle.clamp(min, max), first.row()..last.row() + 1);
        let mut turns: Option<Range<f32>> = None;
        if self.grid() == Grid::Round {
            let rings = corners.map(|corner| self.nearest_cell(corner).row());
            rows = self.nearest_cell(nearest).row()..rings.into_iter().fold(0, usize::max) + 1;
            let axis = nearest - middle;
            let angles = corners.map(|corner| turn_of(axis) + axis.angle_to(corner - middle) / TAU);
            turns = Some(match nearest == middle {
                true => 0.0..1.0,
                false => {
                    angles.into_iter().fold(2.0, f32::min)..angles.into_iter().fold(0.0, f32::max)
                }
            });
        }
        rows.flat_map(move |row| {
            let len = self.row_len(row);
            let cols = turns.clone().map_or(first.col()..last.col() + 1, |turns| {
                let col = |turn: f32| ((turn + 1.0) * len as f32) as usize;
                col(turns.start)..col(turns.end) + 1
            });
            cols.take(len).map(move |col| Spot::new(row, col % len))
        })
    }

    /// No way between the two cells takes fewer steps.
    pub(super) fn least_steps(self, one: Spot, other: Spot) -> usize {
        let flight = || self.centre(one).distance(self.centre(other));
        match self.grid() {
            Grid::Tiles | Grid::Square | Grid::Triangle => one.distance(other),
            // Rounding must not carry a whole number of steps over.
            Grid::Hex => (flight() * 0.999) as usize,
            Grid::Round => (flight() / LONGEST_ROUND_STEP) as usize,
        }
    }

    /// The steps of a straight walk from one cell to another: each cell, and the side left by.
    pub fn line(self, mut spot: Spot, end: Spot) -> impl Iterator<Item = (Spot, Side)> {
        let gap = move |spot| self.centre(spot).distance_squared(self.centre(end));
        let mut last = Spot::NOWHERE;
        let steps = std::iter::from_fn(move || {
            let around = self.around(spot);
            let side = (self.sides(spot))
                .filter(|&side| spot != end && self.holds(around[side]) && around[side] != last)
                .min_by(|&one, &other| gap(around[one]).total_cmp(&gap(around[other])))?;
            last = std::mem::replace(&mut spot, around[side]);
            Some((last, side))
        });
        steps.take(2 * (self.rows() + self.cols()))
    }

    /// The point that is `steps` along a route, from centre to centre through the sides between.
    pub fn along(self, route: &[Spot], steps: f32) -> Vec2 {
        let (index, share) = ((steps as usize).min(route.len() - 1), steps.fract());
        let (from, to) = (route[index], route[(index + 1).min(route.len() - 1)]);
        let door = self.door(from, to);
        match share < 0.5 {
            true => self.centre(from).lerp(door, 2.0 * share),
            false => door.lerp(self.centre(to), 2.0 * share - 1.0),
        }
    }

    /// A smooth line along a route, which keeps within its cells. It runs from `start` in the
    /// first cell to `end` in the last.
    pub fn curve(self, route: &[Spot], start: Vec2, end: Vec2) -> impl Iterator<Item = Vec2> {
        let bends = (0..route.len()).flat_map(move |index| {
            let (spot, centre) = (route[index], self.centre(route[index]));
            let from = index
                .checked_sub(1)
                .map_or(start, |last| self.door(spot, route[last]));
            let to = route
                .get(index + 1)
                .map_or(end, |&next| self.door(spot, next));
            let is_straight = (centre - from).perp_dot(to - centre).abs() < 0.01;
            let pieces = if is_straight { 1 } else { PIECES_A_BEND };
            (1..=pieces).map(move |piece| {
                let share = piece as f32 / pieces as f32;
                from.lerp(centre, share).lerp(centre.lerp(to, share), share)
            })
        });
        std::iter::once(start).chain(bends)
    }

    /// Where one steps from `spot` into its neighbour.
    fn door(self, spot: Spot, neighbour: Spot) -> Vec2 {
        let side = self.side_between(spot, neighbour);
        side.map_or(self.centre(spot), |side| self.middle_of(spot, side))
    }

    /// The point at these shares of a cell's width and depth.
    fn in_ring(self, spot: Spot, clockwise: f32, outward: f32) -> Vec2 {
        let turn = (spot.col() as f32 + clockwise) / self.row_len(spot.row()) as f32;
        let radius = spot.row() as f32 - 1.0 + MIDDLE_RADIUS + outward;
        self.extent() / 2.0 - Vec2::from_angle(turn * TAU).perp() * radius
    }

    /// The row and the column at `point`, on a grid that goes on for ever.
    fn place_of(self, point: Vec2) -> (i64, i64) {
        let whole = |place: Vec2| (place.y.floor() as i64, place.x.floor() as i64);
        match self.grid() {
            Grid::Tiles | Grid::Square => whole(point),
            Grid::Hex => {
                let above = ((point.y - HEX_RADIUS) / SIN_60).floor();
                let [upper, lower] = [above, above + 1.0].map(|row| {
                    let x = point.x - row.rem_euclid(2.0) / 2.0;
                    let centre = vec2(x.floor() + 0.5, row * SIN_60 + HEX_RADIUS);
                    (
                        centre.distance_squared(vec2(x, point.y)),
                        whole(vec2(x, row)),
                    )
                });
                if upper.0 <= lower.0 { upper.1 } else { lower.1 }
            }
            Grid::Triangle => {
                let place = point / TRIANGLE_PITCH;
                let ((row, col), within) = (whole(place), place - place.floor());
                let left_side = if (row ^ col) & 1 == 0 {
                    1.0 - within.y
                } else {
                    within.y
                };
                (row, col.saturating_sub(i64::from(within.x < left_side)))
            }
            Grid::Round => {
                let offset = point - self.extent() / 2.0;
                let ring = (offset.length() + 1.0 - MIDDLE_RADIUS) as usize;
                let len = self.row_len(ring.min(self.rows() - 1));
                (
                    ring as i64,
                    ((turn_of(offset) * len as f32) as usize % len) as i64,
                )
            }
        }
    }
}

/// The share of a full turn, clockwise from the top.
fn turn_of(offset: Vec2) -> f32 {
    (offset.perp().to_angle() / TAU).rem_euclid(1.0)
}
