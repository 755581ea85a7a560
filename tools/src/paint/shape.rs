//! Shapes as signed distance functions: negative inside, positive outside, in pixels.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

pub trait Shape: Fn(Vec2) -> f32 + Sized {
    fn at(self, place: Vec2) -> impl Shape {
        move |point| self(point - place)
    }

    fn turned(self, angle: f32) -> impl Shape {
        let back = Vec2::from_angle(-angle);
        move |point| self(back.rotate(point))
    }

    fn scaled(self, factor: f32) -> impl Shape {
        move |point: Vec2| self(point / factor) * factor
    }

    fn grown(self, by: f32) -> impl Shape {
        move |point| self(point) - by
    }

    fn outline(self, width: f32) -> impl Shape {
        move |point| self(point).abs() - width / 2.0
    }

    fn and(self, other: impl Shape) -> impl Shape {
        move |point| self(point).min(other(point))
    }

    fn within(self, other: impl Shape) -> impl Shape {
        move |point| self(point).max(other(point))
    }

    fn without(self, other: impl Shape) -> impl Shape {
        move |point| self(point).max(-other(point))
    }

    /// The half below the x axis, and its reflection above.
    fn mirrored(self) -> impl Shape {
        move |point: Vec2| self(vec2(point.x, point.y.abs()))
    }

    /// Copies, all round the origin, of a shape that lies along the x axis.
    fn around(self, copies: u32) -> impl Shape {
        let sector = TAU / copies as f32;
        move |point: Vec2| {
            let nearest = (point.to_angle() / sector).round() * sector;
            self(Vec2::from_angle(-nearest).rotate(point))
        }
    }
}

impl<Distance: Fn(Vec2) -> f32> Shape for Distance {}

pub fn disc(radius: f32) -> impl Shape {
    move |point: Vec2| point.length() - radius
}

pub fn dot(x: f32, y: f32, radius: f32) -> impl Shape {
    disc(radius).at(vec2(x, y))
}

pub fn ring(radius: f32, width: f32) -> impl Shape {
    disc(radius).outline(width)
}

pub fn oval(half_width: f32, half_height: f32) -> impl Shape {
    let radii = vec2(half_width, half_height);
    move |point: Vec2| {
        let stretch = (point / radii).length().max(1e-4);
        let slope = (point / (radii * radii))
            .length()
            .max(stretch / radii.max_element());
        stretch * (stretch - 1.0) / slope
    }
}

/// A pointed leaf from the origin along the x axis.
pub fn leaf(length: f32, width: f32) -> impl Shape {
    let radius = (length * length + width * width) / (4.0 * width);
    dot(length / 2.0, width / 2.0 - radius, radius).mirrored()
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let part = ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    point.distance(from + along * part)
}

/// A line with round ends through `points`.
pub fn stroke<Point: Into<Vec2>>(
    points: impl IntoIterator<Item = Point>,
    width: f32,
) -> impl Shape {
    let points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
    move |point| {
        let distances = points
            .windows(2)
            .map(|ends| distance_to_segment(point, ends[0], ends[1]));
        distances.fold(f32::MAX, f32::min) - width / 2.0
    }
}

pub fn polygon<Point: Into<Vec2>>(corners: impl IntoIterator<Item = Point>) -> impl Shape {
    let corners: Vec<Vec2> = corners.into_iter().map(Into::into).collect();
    move |point: Vec2| {
        let (mut distance, mut inside) = (f32::MAX, false);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            distance = distance.min(distance_to_segment(point, from, to));
            let spans = (from.y > point.y) != (to.y > point.y);
            inside ^= spans && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y);
        }
        if inside { -distance } else { distance }
    }
}

/// A regular polygon with a corner on the x axis.
pub fn regular(sides: u32, radius: f32) -> impl Shape {
    polygon((0..sides).map(move |side| radius * Vec2::from_angle(TAU * side as f32 / sides as f32)))
}

/// A polygon that is symmetric about the x axis, from the corners of one half.
pub fn symmetric(half: &[(f32, f32)]) -> impl Shape + use<> {
    let other_half = half
        .iter()
        .rev()
        .filter(|corner| corner.1 != 0.0)
        .map(|&(x, y)| (x, -y));
    let corners: Vec<_> = half.iter().copied().chain(other_half).collect();
    polygon(corners)
}
