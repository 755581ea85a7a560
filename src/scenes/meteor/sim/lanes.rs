//! Moves things from cell to cell of a grid, as in a maze: by a player's keys, or after a target.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Filter, Movement, Side};

use super::boosts::boosted;
use super::components::{Id, Steering, Thing};
use super::director::{Actor, Director, direct_each};
use super::game::Rules;

const WAYS: [Vec2; 4] = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];

pub(super) fn walk(world: &mut World, things: &mut QueryState<(&Id, Entity, &Thing, &Steering)>) {
    let rules = world.resource::<Rules>();
    if rules
        .stage
        .things
        .iter()
        .all(|it| it.movement.cell().is_none())
    {
        return;
    }
    let walkers = things.iter(world).filter(|(.., thing, steering)| {
        rules.blueprint(thing).movement.cell().is_some() && steering.route.is_none()
    });
    let walkers = walkers.map(|(id, entity, ..)| (*id, entity)).collect();
    direct_each(world, walkers, |director, actor| _ = director.walk(&actor));
}

impl Director<'_> {
    fn walk(&mut self, actor: &Actor) -> Option<()> {
        let (blueprint, position) = (self.blueprint(actor), actor.body.position);
        let (cell, wraps) = (blueprint.movement.cell()?, blueprint.wraps());
        let mut steering = self.world.get::<Steering>(actor.entity)?.clone();
        let speed = boosted(self.world.get(actor.entity), steering.speed);
        let mut next = steering.next_cell.unwrap_or(position);
        if let Movement::Lanes { reverses, .. } = blueprint.movement {
            let input = self.controls.inputs[usize::from(actor.thing.player.unwrap_or(0))];
            let keys = [input.thrust, input.left, input.hyperspace, input.right];
            // Of two keys, the one that turns is the newer.
            let mut held = WAYS.into_iter().zip(keys).filter(|it| it.1).map(|it| it.0);
            let is_new =
                |way: &Vec2| *way != steering.course && (reverses || *way != -steering.course);
            steering.wish = held.find(is_new).unwrap_or(steering.wish);
            if steering.wish == -steering.course {
                (next, steering.course) = (next - steering.course * cell, steering.wish);
            }
        }
        let mut velocity = self.field.way(position, next, wraps);
        if velocity.length() <= speed {
            steering.course = self.turn_at(actor, next, &steering);
            next += steering.course * cell;
            velocity += steering.course * (speed - velocity.length()).min(cell);
        }
        steering.next_cell = Some(if wraps { self.field.wrap(next) } else { next });
        steering.thrust_ticks = (steering.thrust_ticks + 1) * u32::from(velocity != Vec2::ZERO);
        *self.world.get_mut(actor.entity)? = steering;
        self.change_body(actor, |body| {
            body.velocity = velocity.clamp_length_max(speed)
        });
        Some(())
    }

    /// The way on from a cell, or zero.
    fn turn_at(&mut self, actor: &Actor, here: Vec2, steering: &Steering) -> Vec2 {
        let (movement, course) = (&self.blueprint(actor).movement, steering.course);
        let mut open = Vec::from_iter(WAYS);
        open.retain(|&way| {
            let mut probe = *actor;
            (probe.body.position, probe.body.radius) =
                (here + way * movement.cell().unwrap_or(0.0), 0.0);
            self.spend(self.census.total as usize / 32 + 2)
                && self.count_touching(&probe, Filter::side(Side::Wall), true) == 0
        });
        let &Movement::Maze {
            target,
            flees,
            wander,
            ..
        } = movement
        else {
            let mut ways = [steering.wish, course].into_iter();
            return ways.find(|way| open.contains(way)).unwrap_or(Vec2::ZERO);
        };
        if open.len() > 1 {
            open.retain(|&way| way != -course);
        }
        let prey = self.nearest(target.0, self.seeker(actor));
        match prey.filter(|_| self.rng().fraction() >= wander) {
            Some((to, _)) => {
                let to = if flees { -to } else { to };
                open.into_iter()
                    .max_by(|a, b| a.dot(to).total_cmp(&b.dot(to)))
            }
            None => open
                .get(self.rng().below(open.len() as u32) as usize)
                .copied(),
        }
        .unwrap_or(Vec2::ZERO)
    }
}
