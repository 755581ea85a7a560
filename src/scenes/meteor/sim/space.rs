//! The geometry of a field whose edges wrap.

use bevy::math::{IVec2, Vec2, Vec4, ops};
use rules::meteor::Level;

use super::components::Body;
use super::rng::Rng;

/// About one screen. On a larger field, what arrives for a craft arrives within this of it.
const NEIGHBOURHOOD: Vec2 = Vec2::new(1280.0, 720.0);

/// In pixels: more than rounding can shift anything, even on the largest field.
pub(super) const ROUNDING_MARGIN: f32 = 0.5;

/// No force or rule takes a thing past these, which are also the most that a file can give.
pub(super) const MAX_SPEED: f32 = 2000.0;
pub(super) const MAX_SIZE: f32 = 200_000.0;
pub(super) const MAX_LENGTH: f32 = 200_000.0;

/// How many bodies to pass to [`Field::for_each_near`] before narrowing the search.
pub(super) const SCAN_CHUNK: usize = 256;

/// A rectangle around the origin whose opposite edges are joined.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Field {
    pub size: Vec2,
}

impl Field {
    pub fn of(level: &Level) -> Self {
        Self {
            size: Vec2::new(level.field.width, level.field.height),
        }
    }

    /// The same place, within the field.
    #[inline]
    pub fn wrap(self, position: Vec2) -> Vec2 {
        let half = self.size / 2.0;
        if position.x.abs() < half.x && position.y.abs() < half.y {
            position
        } else {
            self.wrap_from_outside(position)
        }
    }

    fn wrap_from_outside(self, position: Vec2) -> Vec2 {
        let wrap = |along: f32, size: f32| {
            let from_edge = along + size / 2.0;
            // Within one lap of the field, a sum gives just what the slow remainder would.
            let wrapped = if from_edge < -size || from_edge >= 2.0 * size {
                from_edge.rem_euclid(size)
            } else if from_edge < 0.0 {
                from_edge + size
            } else if from_edge >= size {
                from_edge - size
            } else {
                from_edge
            };
            wrapped - size / 2.0
        };
        Vec2::new(wrap(position.x, self.size.x), wrap(position.y, self.size.y))
    }

    /// The shortest way between two places in the field, which may cross an edge.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let shorten = |way: f32, size: f32| {
            if way.abs() > size / 2.0 {
                way - size.copysign(way)
            } else {
                way
            }
        };
        Vec2::new(
            shorten(to.x - from.x, self.size.x),
            shorten(to.y - from.y, self.size.y),
        )
    }

    /// As [`Self::offset`] for something that `wraps`, and otherwise straight there.
    #[inline]
    pub fn way(self, from: Vec2, to: Vec2, wraps: bool) -> Vec2 {
        if wraps {
            self.offset(from, to)
        } else {
            to - from
        }
    }

    /// The space between two bodies; negative if they overlap.
    pub(super) fn gap(self, a: &Body, b: &Body) -> f32 {
        self.offset(a.position, b.position).length() - a.radius - b.radius
    }

    /// Whether two bodies touch during their next move.
    #[inline]
    pub(super) fn touches(self, a: &Body, b: &Body) -> bool {
        self.time_of_contact(a, b, 1.0).is_some()
    }

    /// When two bodies first touch, if they do by the fraction `until` of their next move.
    #[inline(always)]
    pub(super) fn time_of_contact(self, a: &Body, b: &Body, until: f32) -> Option<f32> {
        let offset = self.offset(a.position, b.position);
        let (motion, reach) = (b.velocity - a.velocity, a.radius + b.radius);
        let range = motion.abs() * until + reach;
        if offset.abs().cmpgt(range + ROUNDING_MARGIN).any() {
            return None;
        }
        let time = if range.cmplt(self.size * 0.49).all() {
            ticks_to_touch(offset, motion, reach)
        } else {
            self.ticks_to_touch_by_any_way(offset, motion, reach, until)
        };
        (time <= until).then_some(time)
    }

    /// What is fast or large enough can also meet another body by going the long way round.
    fn ticks_to_touch_by_any_way(self, offset: Vec2, motion: Vec2, reach: f32, until: f32) -> f32 {
        if offset.length_squared() <= reach * reach {
            return 0.0;
        }
        let most_laps = ((motion.abs() + reach) / self.size + 0.5).as_ivec2();
        // A copy that stays over half a field away is never the nearest, so never the first touched.
        let margin = (self.size / 2.0).min(Vec2::splat(reach)) + ROUNDING_MARGIN;
        let laps_within = |distance: Vec2| -> IVec2 {
            let laps = (distance + margin) / self.size;
            ((laps + 1.0).as_ivec2() - 1).min(most_laps)
        };
        let travel = motion * until;
        let first = -laps_within(travel.max(Vec2::ZERO) + offset);
        let last = laps_within((-travel).max(Vec2::ZERO) - offset);
        let mut earliest = f32::INFINITY;
        for lap_y in first.y..last.y + 1 {
            for lap_x in first.x..last.x + 1 {
                let way = offset + self.size * Vec2::new(lap_x as f32, lap_y as f32);
                earliest = earliest.min(ticks_to_touch(way, motion, reach));
            }
        }
        earliest
    }

    /// Visits the rows of the bodies that are near `from`, and up to three more at the end.
    /// `select` gets four squared distances and radii at a time, and returns a bit for each.
    #[inline]
    pub(super) fn for_each_near(
        self,
        from: Vec2,
        bodies: &[Body],
        select: impl Fn(Vec4, Vec4) -> u32,
        mut visit: impl FnMut(usize),
    ) {
        let squared = |way: Vec4, size: f32| {
            let way = way.abs().min(size - way.abs());
            way * way
        };
        let (fours, rest) = bodies.as_chunks::<4>();
        for (index, [a, b, c, d]) in fours.iter().enumerate() {
            let first = Vec4::from((a.position, b.position));
            let second = Vec4::from((c.position, d.position));
            let x = Vec4::new(first.x, first.z, second.x, second.z) - from.x;
            let y = Vec4::new(first.y, first.w, second.y, second.w) - from.y;
            let radii = Vec4::new(a.radius, b.radius, c.radius, d.radius);
            let mut near = select(squared(x, self.size.x) + squared(y, self.size.y), radii);
            while near != 0 {
                visit(4 * index + near.trailing_zeros() as usize);
                near &= near - 1;
            }
        }
        (bodies.len() - rest.len()..bodies.len()).for_each(visit);
    }

    /// A random place within about half a screen of `centre`.
    pub(super) fn place_near(self, centre: Vec2, rng: &mut Rng) -> Vec2 {
        self.wrap(centre + rng.point_in(self.size.min(NEIGHBOURHOOD)))
    }

    /// Moves `body` to places from `pick` until it is `margin` clear of all `crafts`. The margin
    /// shrinks if there is no such place, but the body never ends up on a craft.
    pub(super) fn keep_clear(
        self,
        body: &mut Body,
        crafts: &[Body],
        margin: f32,
        mut pick: impl FnMut() -> Vec2,
    ) {
        const TRIES: u32 = 32;
        for tries_left in (1..=TRIES).rev() {
            let margin = margin * tries_left as f32 / TRIES as f32;
            if crafts.iter().all(|craft| self.gap(craft, body) >= margin) {
                return;
            }
            body.position = pick();
        }
        // Half a field from each craft. The level reader refuses a body too large for that.
        if let (Some(first), Some(last)) = (crafts.first(), crafts.last()) {
            body.position =
                self.wrap(Vec2::new(first.position.x, last.position.y) + self.size / 2.0);
        }
    }
}

/// For [`Field::for_each_near`]: which of four circles come within `gap` of the point.
#[inline]
pub(super) fn within(gap: f32, distances_squared: Vec4, radii: Vec4) -> u32 {
    let reach = radii + (gap + ROUNDING_MARGIN);
    distances_squared.cmple(reach * reach).bitmask()
}

/// The unit vector at an angle anticlockwise from the right.
pub(super) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(angle);
    Vec2::new(cos, sin)
}

pub(super) fn angle_of(way: Vec2) -> f32 {
    turn_between(Vec2::X, way)
}

/// The turn from one direction to another, from -π to π.
pub(super) fn turn_between(from: Vec2, to: Vec2) -> f32 {
    ops::atan2(from.perp_dot(to), from.dot(to))
}

/// Ticks until a point at `offset`, moving by `motion` in each, comes within `reach` of the origin.
/// Infinite if it never does.
#[inline]
pub(super) fn ticks_to_touch(offset: Vec2, motion: Vec2, reach: f32) -> f32 {
    if offset.length_squared() <= reach * reach {
        return 0.0;
    }
    let (closing, speed_squared) = (-offset.dot(motion), motion.length_squared());
    // The textbook discriminant subtracts two large numbers, and would blur a fast, thin hit.
    let aside = offset.perp_dot(motion);
    let discriminant = reach * reach * speed_squared - aside * aside;
    if closing <= 0.0 || discriminant < 0.0 {
        return f32::INFINITY;
    }
    ((closing - discriminant.sqrt()) / speed_squared).max(0.0)
}

/// Where to aim a shot of `speed` to meet a target at `offset`; at the target if it is too fast.
pub(super) fn lead(offset: Vec2, velocity: Vec2, speed: f32) -> Vec2 {
    let spare = speed * speed - velocity.length_squared();
    if spare <= 0.01 {
        return offset;
    }
    let away = offset.dot(velocity);
    let ticks = (away + (away * away + spare * offset.length_squared()).sqrt()) / spare;
    offset + velocity * ticks
}
