//! A pilot that plays with a person's keys: it leads its shots, dodges, collects and pursues the
//! level's goals.
//!
//! It has a person's faults too. A flawless pilot would find every level easy, and could not
//! measure their difficulty. It remembers nothing, so it can take over any game at any moment.

mod briefing;
mod detours;
mod gliding;
mod sight;
mod thrusting;

use bevy::ecs::prelude::*;
use rules::meteor::design::Movement;

use self::briefing::Briefing;
use self::sight::{Bodies, Pilot};
use super::census::Census;
use super::components::{Body, Craft, Emitters, Heading, Id, Memory, Segment, Thing};
use super::emitters::warnings;
use super::game::{Controls, Game, Rules};

type Ship<'a> = (
    &'a Craft,
    &'a Thing,
    &'a Body,
    &'a Heading,
    Option<&'a Memory>,
);

type Armed<'a> = (&'a Id, &'a Thing, &'a Body, &'a Emitters, &'a Heading);

pub(super) fn take_controls(
    rules: Res<Rules>,
    game: Res<Game>,
    census: Res<Census>,
    mut controls: ResMut<Controls>,
    ships: Query<Ship>,
    bodies: Bodies,
    (segments, armed): (Query<(&Segment, &Heading)>, Query<Armed>),
) {
    if !controls.autopilot {
        return;
    }
    for (craft, thing, body, heading, memory) in ships {
        let briefing = Briefing::new(&rules.stage, &census, thing.kind, memory);
        let mut pilot = Pilot::new(&briefing, rules.field, game.tick, body, heading);
        for (&id, thing, body, emitters, heading) in &armed {
            let turned = heading.angle - rules.blueprint(thing).usual_heading();
            let all = warnings(&rules.stage, (thing, body, emitters), turned);
            for (start, along) in all.filter_map(|warning| warning.line) {
                pilot.heed_warning(id, start, along);
            }
        }
        pilot.look(&bodies, &segments);
        controls.inputs[craft.player] = match rules.blueprint(thing).movement {
            Movement::Slide { .. } | Movement::Free { .. } | Movement::Lanes { .. } => {
                pilot.glide()
            }
            _ => pilot.thrust(),
        };
    }
}
