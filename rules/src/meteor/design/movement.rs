//! How things move.

use super::macros::{choice, field_info, group, slot};
use super::names::{Point, Sought, Span};
use super::read::Review;
use super::reader::Reader;
use crate::ron_syntax::Node;

/// A smooth path has this many straight legs between each two of its points.
const LEGS_PER_CURVE: usize = 12;

choice! {
    pub enum Movement {
        /// Goes straight on at its `speed`.
        Drift,
        /// Stays where it is, whatever pulls or pushes it.
        Still,
        /// Turns towards the nearest `target`, by up to `turn_rate` degrees a tick.
        Chase { target: Sought = "Player"; turn_rate: f32 = "4", 0.0..=180.0; },
        /// Turns away from the nearest `target` that is `within` this distance.
        Flee {
            target: Sought = "Player";
            turn_rate: f32 = "4", 0.0..=180.0;
            within: f32 = "300", 0.0..=200_000.0;
        },
        /// Circles the nearest of `around`, or else the middle of its formation: at `radius`, or
        /// else as far out as it starts.
        Orbit { around: Option<Sought>; radius: Option<f32>, 1.0..=200_000.0; clockwise: bool; },
        /// Zigzags about this `distance` from the nearest `target`. Every second or two it picks a
        /// course that many degrees off the way there: `far` from further out, `near` from closer
        /// in. `agility` is the share of the way to that course that it goes in a tick.
        Keep {
            distance: f32 = "300", 0.0..=200_000.0;
            target: Sought = "Player";
            far: Span = "(30, 75)", 0.0..=180.0;
            near: Span = "(90, 140)", 0.0..=180.0;
            agility: f32 = "0.05", 0.001..=1.0;
        },
        /// Follows a path.
        Path(Route),
        /// Holds its place in a formation: beside the nearest `leader` as it started, or with no
        /// leader, where it first appeared. It flies back there at its `speed`.
        Hold { leader: Option<Sought>; },
        /// All that march go sideways as one, and `drop` and turn back when one meets an edge. They
        /// speed up as they thin out, to `hurry` times their speed.
        March { drop: f32 = "24", -1000.0..=1000.0; hurry: f32 = "1", 1.0..=50.0; },
        /// Goes from `cell` to cell of a grid that starts where it does, round walls and never back
        /// unless it must. It turns towards the nearest `target`, or away if it `flees`, but at
        /// random with the chance `wander`.
        Maze {
            cell: f32 = "40", 2.0..=10_000.0;
            target: Sought = "Player";
            flees: bool;
            wander: f32 = "0.2", 0.0..=1.0;
        },
        /// A player steers it on such a grid. It keeps going, and turns at the next opening.
        Lanes { cell: f32 = "40", 2.0..=10_000.0; reverses: bool = "true"; },
        /// A player turns it by `turn_rate` degrees a tick, and Up adds `thrust` to its speed.
        Thrust { thrust: f32 = "0.16", 0.0..=10.0; turn_rate: f32 = "4.5", 0.0..=90.0; },
        /// A player slides it along one `axis` at its `speed`.
        Slide { axis: Axis = "Across"; },
        /// A player moves it any way at its `speed`. If it `aims`, it faces the mouse or the right
        /// stick, or else the way that it last moved with Fire let go. `agility` is the share of the
        /// way to that motion that it goes in a tick: below 1 it glides, and can be pulled.
        Free { aims: bool = "true"; agility: f32 = "1", 0.01..=1.0; },
    }
}

impl Movement {
    pub fn is_steered_by_player(&self) -> bool {
        matches!(
            self,
            Self::Thrust { .. } | Self::Slide { .. } | Self::Free { .. } | Self::Lanes { .. }
        )
    }

    /// Whether a player aims it apart from moving it.
    pub fn aims_apart(&self) -> bool {
        matches!(self, Self::Free { aims: true, .. })
    }

    /// The side of its grid's cells, if it keeps to one.
    pub fn cell(&self) -> Option<f32> {
        match *self {
            Self::Maze { cell, .. } | Self::Lanes { cell, .. } => Some(cell),
            _ => None,
        }
    }
}

choice! {
    #[derive(Copy)]
    pub enum Axis {
        /// Left and right.
        Across,
        /// Up and down.
        UpDown,
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Edge {
        /// Comes back in at the opposite edge.
        Wrap,
        /// Bounces off it.
        Bounce,
        /// Stops at it.
        Stop,
        /// Is removed once it is outside and not coming nearer, so it can still fly in from outside.
        Leave,
    }
}

choice! {
    #[derive(Copy)]
    pub enum Facing {
        /// Keeps the heading that it starts with, unless a player turns it.
        Fixed,
        /// Faces the way that it moves.
        Travel,
        /// Turns by so many `degrees` a tick.
        Spin { degrees: f32, -90.0..=90.0; },
        /// Faces the nearest `target`.
        At { target: Sought = "Player"; },
    }
}

choice! {
    #[derive(Copy)]
    pub enum RouteEnd {
        /// Flies straight on.
        Onward,
        /// Stops there.
        Stop,
        /// Returns to its start, and goes round again.
        Loop,
        /// Goes back along the path, and forth again.
        Back,
        /// Makes the same moves again from where it is, as a zigzag does.
        Again,
    }
}

group! {
    pub struct Route {
        /// The places to pass, measured from where it starts.
        points: Vec<Point>, 0.0..=200.0;
        /// What it does after the last.
        end: RouteEnd = "Onward";
        /// It curves through the points.
        smooth: bool;
    }
    with {
        /// The corners of its straight legs, from the start, each with the distance to it.
        corners: Vec<(f32, [f32; 2])>;
    }
}

impl Review for Route {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        let is_loop = self.end == RouteEnd::Loop;
        let mut points = vec![[0.0; 2]];
        points.extend(self.points.iter().map(|point| point.0));
        points.extend(is_loop.then_some([0.0; 2]));
        points.dedup();
        if points.len() < 2 {
            return reader.refuse(node, "a path needs a point other than (0, 0), its start");
        } else if self.smooth {
            points = curve_through(&points, is_loop);
        }
        let (mut distance, mut last) = (0.0, [0.0; 2]);
        let measure = |[x, y]: [f32; 2]| {
            let (across, up) = (x - last[0], y - last[1]);
            (distance, last) = (distance + (across * across + up * up).sqrt(), [x, y]);
            (distance, [x, y])
        };
        self.corners = points.into_iter().map(measure).collect();
    }
}

/// A Catmull-Rom spline.
fn curve_through(points: &[[f32; 2]], is_loop: bool) -> Vec<[f32; 2]> {
    let last = points.len() as isize - 1;
    let point = |index: isize| match is_loop {
        true => points[index.rem_euclid(last) as usize],
        false => points[index.clamp(0, last) as usize],
    };
    let corner = |step: usize| {
        let (leg, t) = (step / LEGS_PER_CURVE, step % LEGS_PER_CURVE);
        let t = t as f32 / LEGS_PER_CURVE as f32;
        [0, 1].map(|axis| {
            let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| point(leg as isize + offset)[axis]);
            let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * cubic)
        })
    };
    (0..=last as usize * LEGS_PER_CURVE).map(corner).collect()
}

impl Route {
    pub fn length(&self) -> f32 {
        self.corners.last().map_or(0.0, |&(length, _)| length)
    }

    /// The place that is `distance` along it. Past the end, its last leg goes on.
    pub fn place(&self, distance: f32) -> [f32; 2] {
        let passed = self.corners.partition_point(|corner| corner.0 <= distance);
        let leg = passed.min(self.corners.len().saturating_sub(1)).max(1);
        let Some(&[(start, from), (end, to)]) = self.corners.get(leg - 1..=leg) else {
            return [0.0; 2];
        };
        let part = (distance - start) / (end - start).max(1e-3);
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part)
    }
}

group! {
    pub struct Pull {
        /// The speed that it adds in a tick. A well's is as at 100 pixels, and falls with the
        /// square of the distance. Below 0 it pushes away.
        strength: f32, -50.0..=50.0;
        /// How far it is felt.
        reach: f32 = "2000", 1.0..=200_000.0;
        /// With this it is a current, which pushes evenly this way and not towards itself.
        heading: Option<f32>, -720.0..=720.0;
    }
}

impl Review for Pull {}
