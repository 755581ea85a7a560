//! Finds which torpedoes touch which meteors, tick by tick, with parry2d's BVH.
//!
//! `parry FILE TICKS` reads what `examples/meteor_tick.rs` saved, builds the tree, follows the first
//! TICKS ticks and prints each contact as `tick torpedo meteor`. The tree is refitted in each tick,
//! not built again.

use std::collections::HashSet;
use std::{env, fs};

use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Ball;

#[derive(Clone, Copy, Default)]
struct Body {
    id: u32,
    position: Vector,
    velocity: Vector,
    radius: f32,
}

struct Tick {
    torpedoes: Vec<Body>,
    meteors: Vec<Body>,
    /// The meteors of the tick before that are no longer there.
    gone: Vec<u32>,
}

impl Body {
    fn swept(&self) -> Aabb {
        let (start, end) = (self.position, self.position + self.velocity);
        Aabb::new(start.min(end) - self.radius, start.max(end) + self.radius)
    }

    fn touches(&self, meteor: &Self) -> bool {
        let path = Ray::new(
            self.position - meteor.position,
            self.velocity - meteor.velocity,
        );
        Ball::new(self.radius + meteor.radius).intersects_local_ray(&path, 1.0)
    }
}

/// The field's size, and the ticks.
fn read(bytes: &[u8]) -> Option<(Vector, Vec<Tick>)> {
    let mut numbers = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&number| f32::from_le_bytes(number));
    let field = Vector::new(numbers.next()?, numbers.next()?);
    let mut bodies = || {
        let count = numbers.next()? as usize;
        let mut next = || numbers.next();
        let body = |_| {
            Some(Body {
                id: next()? as u32,
                position: Vector::new(next()?, next()?),
                velocity: Vector::new(next()?, next()?),
                radius: next()?,
            })
        };
        (0..count).map(body).collect::<Option<Vec<_>>>()
    };
    let mut ticks: Vec<Tick> = Vec::new();
    while let Some(torpedoes) = bodies() {
        let meteors = bodies()?;
        let present: HashSet<u32> = meteors.iter().map(|meteor| meteor.id).collect();
        let before = ticks.last().into_iter().flat_map(|tick| &tick.meteors);
        let gone = before
            .map(|meteor| meteor.id)
            .filter(|id| !present.contains(id))
            .collect();
        ticks.push(Tick {
            torpedoes,
            meteors,
            gone,
        });
    }
    Some((field, ticks))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, count] = <[String; 3]>::try_from(Vec::from_iter(env::args()))
        .map_err(|_| "usage: parry FILE TICKS")?;
    let (field, ticks) = read(&fs::read(path)?).ok_or("the file is cut short")?;
    let ids = ticks
        .iter()
        .flat_map(|tick| &tick.meteors)
        .map(|meteor| meteor.id);
    let highest_id = ids.max().ok_or("the file has no meteors")?;
    let mut by_id = vec![Body::default(); highest_id as usize + 1];
    let leaves = ticks[0]
        .meteors
        .iter()
        .map(|meteor| (meteor.id as usize, meteor.swept()));
    let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    let mut workspace = BvhWorkspace::default();

    for (number, tick) in ticks.iter().take(count.parse()?).enumerate() {
        tick.gone.iter().for_each(|&id| tree.remove(id));
        for meteor in &tick.meteors {
            by_id[meteor.id as usize] = *meteor;
            tree.insert_or_update_partially(meteor.swept(), meteor.id, 0.0);
        }
        tree.refit(&mut workspace);
        for torpedo in &tick.torpedoes {
            // Its copies across the nearest edges. The tree's root turns most of them away.
            let across = -field * torpedo.position.signum();
            for shift in [Vector::ZERO, across.with_x(0.0), across.with_y(0.0), across] {
                let copy = Body {
                    position: torpedo.position + shift,
                    ..*torpedo
                };
                for id in tree.intersect_aabb(&copy.swept()) {
                    if copy.touches(&by_id[id as usize]) {
                        println!("{number} {} {id}", torpedo.id);
                    }
                }
            }
        }
    }
    Ok(())
}
