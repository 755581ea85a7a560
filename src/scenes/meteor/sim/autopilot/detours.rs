//! Finds a way round the nearest walls, by their corners.

use bevy::math::Vec2;

use super::sight::{Pilot, Wall};
use crate::scenes::meteor::sim::shapes::separation;

/// How much room it leaves at a corner, in radii of its ship.
const BERTH: f32 = 2.5;

impl Pilot<'_> {
    /// A ship that touches a wall must still be able to leave it, so only half of its size counts.
    fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.iter().all(|wall| {
            let halves = [wall.half, (to - from) / 2.0];
            let (_, apart) = separation(from.midpoint(to) - wall.middle, halves);
            apart > wall.radius + self.body.radius / 2.0
        })
    }

    fn corners(&self, wall: &Wall) -> [Vec2; 4] {
        let out = wall.half.normalize_or(Vec2::X) * (wall.radius + self.body.radius * BERTH);
        let (along, across) = (wall.half + out, out.perp());
        [
            along + across,
            along - across,
            -along + across,
            -along - across,
        ]
        .map(|it| wall.middle + it)
    }

    /// The first leg of the shortest way to `goal`; `None` if that is straight, or there is none.
    pub fn detour(&self, goal: Vec2) -> Option<Vec2> {
        if self.is_open(Vec2::ZERO, goal) {
            return None;
        }
        let room = self.field.size / 2.0 - self.body.radius;
        let is_inside = |way: &Vec2| (self.body.position + *way).abs().cmple(room).all();
        let corners = self.walls.iter().flat_map(|wall| self.corners(wall));
        let places = corners.filter(is_inside).chain([Vec2::ZERO]);
        // Dijkstra's search, back from the goal. Each place has its distance and its next stop.
        let mut waiting = Vec::from_iter(places.map(|place| (place, f32::INFINITY, goal)));
        let (mut reached, mut distance) = (goal, 0.0);
        loop {
            for (place, least, next) in &mut waiting {
                let through = distance + place.distance(reached);
                if through < *least && self.is_open(*place, reached) {
                    (*least, *next) = (through, reached);
                }
            }
            let nearest =
                (0..waiting.len()).min_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1))?;
            let (place, least, next) = waiting.swap_remove(nearest);
            if place == Vec2::ZERO || least.is_infinite() {
                return least.is_finite().then_some(next);
            }
            (reached, distance) = (place, least);
        }
    }
}
