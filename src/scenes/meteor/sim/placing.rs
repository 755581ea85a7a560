//! Puts things on the field in formation.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::math::Vec2;
use rules::meteor::design::{Border, Direction, Formation, KindId, Pick, Place, Spawn};

use super::components::{Body, Id};
use super::director::{Cue, Director, Outlook};
use super::rng::Rng;
use super::space::{Field, direction};
use super::spawning::Birth;
use super::targets::Seeker;

/// Where the one at `index` of `count` stands from the middle of a formation that has a shape.
/// They all head along the unit vector `way`.
fn rank(formation: &Formation, index: u32, count: u32, way: Vec2) -> Vec2 {
    let from_middle = |index: u32, count: u32| index as f32 - (count - 1) as f32 / 2.0;
    match *formation {
        Formation::Line { spacing, angle } => {
            direction(angle.to_radians()) * spacing * from_middle(index, count)
        }
        Formation::Grid { columns, spacing } => {
            let across = from_middle(index % columns, columns.min(count));
            let down = from_middle(index / columns, count.div_ceil(columns));
            Vec2::new(across, -down) * Vec2::from(spacing.0)
        }
        Formation::Ring { radius } => {
            direction(FRAC_PI_2 + TAU * index as f32 / count as f32) * radius
        }
        Formation::V { spacing } => {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            (way.perp() * side - way) * spacing * index.div_ceil(2) as f32
        }
        _ => Vec2::ZERO,
    }
}

/// The place of each of a pattern's marks, and the thing that its key names.
fn marks(formation: &Formation) -> Vec<(Vec2, Option<KindId>)> {
    let Formation::Pattern { rows, spacing, key } = formation else {
        return Vec::new();
    };
    let width = rows.iter().map(|row| row.chars().count()).max();
    let middle = (Vec2::new(width.unwrap_or(0) as f32, rows.len() as f32) - 1.0) / 2.0;
    let spacing = Vec2::from(spacing.0) * Vec2::new(1.0, -1.0);
    let mut marks = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate().filter(|it| Spawn::is_mark(it.1)) {
            let kind = key.0.iter().find(|(letter, _)| *letter == mark);
            let place = (Vec2::new(x as f32, y as f32) - middle) * spacing;
            marks.push((place, kind.map(|&(_, kind)| kind)));
        }
    }
    marks
}

/// Where a formation that has a shape puts its first few hundred things, from its middle, and
/// which thing stands there if a pattern's key says.
pub fn outline(spawn: &Spawn, way: Vec2) -> Vec<(Vec2, Option<KindId>)> {
    let (count, marks) = (spawn.count_after(0), marks(&spawn.formation));
    let place = |index: u32| {
        let (mark, kind) = marks.get(index as usize).copied().unwrap_or_default();
        (mark + rank(&spawn.formation, index, count, way), kind)
    };
    (0..count.min(400)).map(place).collect()
}

/// The angle that leads into the field from a side.
fn inwards(side: Border, rng: &mut Rng) -> f32 {
    match side {
        Border::Any => rng.below(4) as f32 * FRAC_PI_2,
        Border::Left => 0.0,
        Border::Bottom => FRAC_PI_2,
        Border::Right => PI,
        Border::Top => PI + FRAC_PI_2,
    }
}

/// How one thing's place is drawn, so that it can be drawn again if it is too near a ship.
#[derive(Clone, Copy)]
enum Spot {
    Exact(Vec2),
    Within {
        middle: Vec2,
        size: Vec2,
    },
    Near(Vec2),
    /// `depth` is how far outside it is.
    Edge {
        inwards: f32,
        depth: f32,
    },
}

impl Spot {
    fn draw(self, field: Field, rng: &mut Rng) -> Vec2 {
        match self {
            Self::Exact(position) => position,
            Self::Within { middle, size } => middle + rng.point_in(size),
            Self::Near(centre) => field.place_near(centre, rng),
            Self::Edge { inwards, depth } => {
                let way = direction(inwards).round();
                let along = rng.point_in((field.size - 2.0 * depth.abs()).max(Vec2::ZERO));
                along * way.perp().abs() - way * (field.size / 2.0 + depth)
            }
        }
    }
}

impl Director<'_> {
    fn spot(&self, place: Place, cue: &Cue) -> Spot {
        match place {
            Place::Here => Spot::Exact(cue.position()),
            Place::At { point } => Spot::Exact(point.0.into()),
            Place::Other => Spot::Exact(cue.other.map_or(cue.position(), |it| it.body.position)),
            Place::Start => Spot::Exact(self.start()),
            Place::NearShip => {
                Spot::Near(self.ships().first().map_or(Vec2::ZERO, |it| it.1.position))
            }
            Place::Anywhere => Spot::Within {
                middle: Vec2::ZERO,
                size: self.field.size,
            },
        }
    }

    pub fn locate(&mut self, place: Place, cue: &Cue) -> Vec2 {
        self.spot(place, cue).draw(self.field, self.rng())
    }

    fn keep_clear(&mut self, body: &mut Body, spawn: &Spawn, spot: Spot, ships: &[Body]) {
        if let Some(clear) = spawn.clear.filter(|_| !matches!(spot, Spot::Exact(_))) {
            let (field, margin) = (
                self.field,
                clear + spawn.clear_ticks * body.velocity.length(),
            );
            field.keep_clear(body, ships, margin, || spot.draw(field, &mut self.game.rng));
        }
    }

    fn pick(&mut self, spawn: &Spawn) -> Option<KindId> {
        fn first_past<Number: PartialOrd + std::ops::AddAssign + Default + Copy>(
            sample: Number,
            choices: &[(KindId, Number)],
        ) -> Option<KindId> {
            let mut passed = Number::default();
            choices.iter().find_map(|&(kind, weight)| {
                passed += weight;
                (sample < passed).then_some(kind)
            })
        }
        let usual = match &spawn.thing {
            Pick::One(kind) => Some(*kind),
            Pick::Weighted(choices) => {
                let total = choices.iter().map(|(_, weight)| weight).sum();
                first_past(self.rng().below(total), choices)
            }
        };
        let mixed = spawn.mix.as_ref();
        mixed
            .and_then(|shares| first_past(self.rng().fraction(), &shares.0))
            .or(usual)
    }

    /// Each thing draws the same count of numbers from the level's generator, so that a seed gives
    /// everyone the same field, and editing one field of a level leaves the rest as it was.
    pub fn place(&mut self, spawn: &Spawn, cue: &Cue) {
        let levels = self.game.level.saturating_sub(self.stage.level.first);
        let (count, marks) = (spawn.count_after(levels), marks(&spawn.formation));
        if !self.spend(marks.len() / 8) {
            return;
        }
        let ships = Vec::from_iter(self.ships().into_iter().map(|(_, body)| body));
        let (mut spot, offset) = (self.spot(spawn.at, cue), Vec2::from(spawn.offset.0));
        let is_loose = matches!(
            spawn.formation,
            Formation::Heap | Formation::Scatter { size: None } | Formation::Edge { .. }
        );
        let mut middle = Body {
            position: match spot {
                Spot::Exact(position) => position,
                _ if is_loose => Vec2::ZERO,
                _ => spot.draw(self.field, self.rng()),
            },
            velocity: Vec2::ZERO,
            radius: 0.0,
        };
        if !is_loose {
            self.keep_clear(&mut middle, spawn, spot, &ships);
            spot = Spot::Exact(middle.position);
        }
        let middle = middle.position + offset;
        for index in 0..count {
            if !self.has_room() {
                return;
            }
            let (mark, keyed) = marks.get(index as usize).copied().unwrap_or_default();
            let Some(kind) = keyed.or_else(|| self.pick(spawn)) else {
                continue;
            };
            let blueprint = self.stage.thing(kind);
            let multiple = spawn
                .multiples
                .map_or(1, |most| 1 + self.rng().below(most) as u8);
            let mut heading = spawn.heading.unwrap_or(blueprint.heading);
            let lean = match heading {
                Direction::Degrees { degrees } => direction(degrees.to_radians()),
                _ => Vec2::NEG_Y,
            };
            let spot = match (&spawn.formation, spot) {
                (Formation::Scatter { size: None }, _) => self.spot(Place::Anywhere, cue),
                (Formation::Scatter { size: Some(size) }, _) => Spot::Within {
                    middle,
                    size: size.0.into(),
                },
                (&Formation::Edge { side }, _) => {
                    let inwards = inwards(side, self.rng());
                    let degrees = inwards.to_degrees();
                    heading = spawn.heading.unwrap_or(Direction::Degrees { degrees });
                    let radius = blueprint.size * f32::from(multiple) / 2.0;
                    // Outside, it would wrap at once to the far edge.
                    let depth = if blueprint.wraps() { -1.0 } else { radius };
                    Spot::Edge { inwards, depth }
                }
                (formation, Spot::Exact(_)) => {
                    Spot::Exact(middle + mark + rank(formation, index, count, lean))
                }
                (_, random) => random,
            };
            let position = spot.draw(self.field, self.rng());
            let usual = || blueprint.usual_heading();
            let outlook = Outlook {
                seeker: Seeker {
                    id: Id(0),
                    position,
                    wraps: blueprint.wraps(),
                },
                ahead: match (heading, &cue.this) {
                    (Direction::Ahead, Some(this)) => self.heading(this),
                    _ => usual(),
                },
                away: position - middle,
                speed: spawn.speed.unwrap_or(blueprint.speed).greatest,
            };
            let way = direction(self.bearing(heading, outlook));
            let mut entry = self.design(Birth {
                multiple,
                centre: middle,
                speed: spawn.speed,
                length: spawn.length,
                route: spawn.path.clone(),
                ..Birth::new(kind, position, way, cue.player)
            });
            self.keep_clear(&mut entry.body, spawn, spot, &ships);
            let position = &mut entry.body.position;
            if blueprint.wraps() && position.abs().cmpgt(self.field.size / 2.0).any() {
                *position = self.field.wrap(*position);
            }
            if let Some(steering) = entry.extras.as_mut().and_then(|it| it.steering.as_mut()) {
                steering.home = entry.body.position;
            }
            entry.body.position = spawn.from.map_or(entry.body.position, |it| it.0.into());
            self.admit(entry);
        }
    }
}
