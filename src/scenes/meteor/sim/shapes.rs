//! The geometry of segments with round ends. A circle is one whose `half` is zero.

use bevy::math::Vec2;

use super::space::ticks_to_touch;

/// To the point at `offset`, from the nearest point of the line from `-half` to `half`.
#[inline]
pub(super) fn way_from_spine(offset: Vec2, half: Vec2) -> Vec2 {
    let along = offset.dot(half) / half.length_squared().max(1e-6);
    offset - half * along.clamp(-1.0, 1.0)
}

/// Two spines are nearest at an end of one: each end, as an offset from the other spine.
fn ends(offset: Vec2, [a, b]: [Vec2; 2]) -> [(Vec2, Vec2); 4] {
    [
        (offset + b, a),
        (offset - b, a),
        (offset + a, b),
        (offset - a, b),
    ]
}

fn cross(offset: Vec2, [a, b]: [Vec2; 2]) -> bool {
    let area = a.perp_dot(b).abs();
    offset.perp_dot(a).abs() < area && offset.perp_dot(b).abs() < area
}

/// The unit vector that parts the second spine from the first, and how far apart they are along it.
/// That is negative if they cross. `offset` is from middle to middle.
pub(super) fn separation(offset: Vec2, halves: [Vec2; 2]) -> (Vec2, f32) {
    let ways = ends(offset, halves).map(|(end, half)| way_from_spine(end, half));
    let shortest =
        (ways.into_iter()).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let way = shortest.unwrap_or_default();
    let sign = if cross(offset, halves) { -1.0 } else { 1.0 };
    let across = (halves[0] + halves[1]).perp().normalize_or(Vec2::Y);
    (way.normalize_or(across) * sign, way.length() * sign)
}

/// Ticks until two spines come within `reach`, if the second moves by `motion` in each.
pub(super) fn ticks_to_meet(offset: Vec2, motion: Vec2, reach: f32, halves: [Vec2; 2]) -> f32 {
    let time = |(end, half)| ticks_to_reach_spine(end, motion, reach, half);
    match halves {
        [Vec2::ZERO, Vec2::ZERO] => ticks_to_touch(offset, motion, reach),
        [Vec2::ZERO, half] | [half, Vec2::ZERO] => time((offset, half)),
        _ if cross(offset, halves) => 0.0,
        _ => ends(offset, halves)
            .map(time)
            .into_iter()
            .fold(f32::INFINITY, f32::min),
    }
}

fn ticks_to_reach_spine(offset: Vec2, motion: Vec2, reach: f32, half: Vec2) -> f32 {
    if way_from_spine(offset, half).length_squared() <= reach * reach {
        return 0.0;
    }
    let across = half.perp().normalize_or_zero();
    let (height, rise) = (offset.dot(across), motion.dot(across));
    let ticks = (height.abs() - reach) / -(rise * height.signum());
    if ticks >= 0.0 && (offset + motion * ticks).dot(half).abs() <= half.length_squared() {
        return ticks.abs();
    }
    ticks_to_touch(offset + half, motion, reach).min(ticks_to_touch(offset - half, motion, reach))
}
