//! What things do at the edges of the field, other than wrap in silence.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Blueprint, Border, Edge, Event, Movement, RouteEnd};

use super::components::{Body, Craft, Edges, Heading, Id, Mount, Segment, Steering};
use super::director::{Actor, Cue, Director, direct_each};
use super::game::Rules;

/// By axis, and then by whether it is the positive end.
const BORDERS: [[Border; 2]; 2] = [[Border::Left, Border::Right], [Border::Bottom, Border::Top]];

type Bounded<'a> = (Entity, &'a Id, &'a Body, Option<&'a Segment>);

pub(super) fn meet(
    world: &mut World,
    things: &mut QueryState<Bounded, (With<Edges>, Without<Mount>)>,
) {
    let half = world.resource::<Rules>().field.size / 2.0;
    let mut near = Vec::new();
    things.iter(world).for_each(|(entity, &id, body, segment)| {
        let extent = body.radius + segment.map_or(0.0, |segment| segment.length / 2.0);
        let is_past = (body.position.abs() + extent).cmpge(half);
        if is_past.any() && body.velocity != Vec2::ZERO {
            near.push((id, entity));
        }
    });
    direct_each(world, near, |director, actor| {
        for axis in 0..2 {
            _ = director
                .actor(actor.entity)
                .map(|it| director.meet_edge(&it, axis));
        }
    });
}

/// Whether it may go outside and still come back.
fn will_return(blueprint: &Blueprint, steering: Option<&Steering>) -> bool {
    match steering.and_then(|steering| steering.route.as_ref()) {
        Some((route, _)) if route.end == RouteEnd::Again => false,
        Some((route, travelled)) => route.end != RouteEnd::Onward || *travelled < route.length(),
        None => matches!(
            blueprint.movement,
            Movement::Orbit { .. } | Movement::Hold { leader: None }
        ),
    }
}

impl Director<'_> {
    fn meet_edge(&mut self, actor: &Actor, axis: usize) {
        let (blueprint, entity) = (self.blueprint(actor), self.world.entity(actor.entity));
        let segment = entity.get::<Segment>().zip(entity.get::<Heading>());
        let spine = segment.map_or(Vec2::ZERO, |(segment, heading)| segment.half(heading.angle));
        let (half, extent) = (
            self.field.size[axis] / 2.0,
            spine[axis].abs() + actor.body.radius,
        );
        let (position, velocity) = (actor.body.position[axis], actor.body.velocity[axis]);
        let (outwards, edge) = (velocity.signum(), blueprint.edges[axis]);
        let limit = match edge {
            Edge::Wrap => half,
            Edge::Bounce | Edge::Stop => (half - extent).max(0.0),
            Edge::Leave if will_return(blueprint, entity.get()) => return,
            Edge::Leave => half + extent,
        };
        let past = position * outwards - limit;
        if velocity == 0.0 || past < 0.0 {
            return;
        }
        // One that is still coming in from outside is not pulled to the edge.
        let back = outwards * past.min(velocity.abs());
        let wrapped = self.field.wrap(actor.body.position)[axis];
        self.change_body(actor, |body| {
            (body.position[axis], body.velocity[axis]) = match edge {
                Edge::Wrap => (wrapped, velocity),
                Edge::Bounce => (position - back, -velocity),
                Edge::Stop => (position - back, 0.0),
                Edge::Leave => (position, velocity),
            };
        });
        if let Some(mut steering) = self.world.get_mut::<Steering>(actor.entity)
            && matches!(edge, Edge::Bounce | Edge::Stop)
        {
            steering.course[axis] = -outwards * steering.course[axis].abs();
        }
        let border = BORDERS[axis][usize::from(outwards > 0.0)];
        let is_for_it =
            |on| matches!(on, Event::Edge { side } if [border, Border::Any].contains(&side));
        self.happen(Cue::of(self.latest(*actor)), is_for_it);
        // A rule may have brought it back.
        let is_leaving =
            |it: &Actor| it.body.position[axis] == position && it.body.velocity[axis] == velocity;
        if let Some(actor) = self
            .actor(actor.entity)
            .filter(|it| edge == Edge::Leave && is_leaving(it))
        {
            match self.world.entity(actor.entity).contains::<Craft>() {
                true => _ = self.destroy(actor.entity, None, None),
                false => self.remove(&actor),
            }
        }
    }
}
