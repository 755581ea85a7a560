//! The passing of time: torpedoes and the like expire, levels begin and end, and so does the game.

use bevy::ecs::prelude::*;
use bevy::ecs::query::QueryFilter;
use bevy::math::Vec2;

use super::components::{Blast, Body, Craft, Id, Meteor, PowerUp, Saucer, Shot, Torpedo};
use super::craft::{living_bodies, starting_body};
use super::events::{SimEventKind, SimEvents};
use super::game::{Game, Phase, Rules};
use super::rng::Rng;
use super::space::Field;
use super::{meteors, saucers};

/// The shield with which a destroyed craft returns when its partner clears the level.
const RETURNING_SHIELD: u32 = 30;

type Expiring<'a> = AnyOf<(
    &'a mut Torpedo,
    &'a mut Shot,
    &'a mut PowerUp,
    &'a mut Blast,
)>;

pub(super) fn expire(mut commands: Commands, mut expiring: Query<(Entity, Expiring)>) {
    for (entity, component) in &mut expiring {
        let ticks_left = match component {
            (Some(torpedo), ..) => &mut torpedo.into_inner().ticks_left,
            (_, Some(shot), ..) => &mut shot.into_inner().ticks_left,
            (.., Some(power_up), _) => &mut power_up.into_inner().ticks_left,
            (.., Some(blast)) => &mut blast.into_inner().ticks_left,
            _ => continue,
        };
        *ticks_left = ticks_left.saturating_sub(1);
        if *ticks_left == 0 {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn advance(
    mut commands: Commands,
    rules: Res<Rules>,
    mut game: ResMut<Game>,
    mut events: ResMut<SimEvents>,
    mut crafts: Query<&mut Craft>,
    meteors: Query<(), With<Meteor>>,
    saucers: Query<&Saucer>,
) {
    game.tick += 1;
    game.level_ticks += 1;
    game.meteors = meteors.iter().len() as u32;

    let level = &rules.level;
    let is_empty = game.meteors == 0 && saucers.is_empty();
    let met_quota = level.quota > 0
        && game.destroyed >= level.quota
        && !saucers.iter().any(|saucer| saucer.is_boss);
    match game.phase {
        Phase::Playing if crafts.iter().all(|craft| !craft.alive) => {
            game.phase = Phase::Over;
            events.push(Vec2::ZERO, SimEventKind::GameOver);
        }
        Phase::Playing if is_empty || met_quota => {
            game.phase = Phase::Cleared {
                ticks_left: level.intermission,
            };
            for mut craft in crafts.iter_mut().filter(|craft| craft.alive) {
                craft.repair(level.shield_repair);
            }
            commands.queue(despawn_all::<With<Shot>>);
            events.push(Vec2::ZERO, SimEventKind::LevelCleared { level: game.level });
        }
        Phase::Cleared { ticks_left } => {
            game.phase = Phase::Cleared {
                ticks_left: ticks_left - 1,
            }
        }
        Phase::Playing | Phase::Over => {}
    }
    if game.phase == (Phase::Cleared { ticks_left: 0 }) {
        game.level = game.level.saturating_add(1);
        commands.queue(begin_level);
    }
}

/// Puts the craft back as the level found them, in the middle of the field, and begins it again.
pub(super) fn restart_level(world: &mut World) {
    despawn_all::<With<PowerUp>>(world);
    let rules = adopt_level(world);
    for (mut craft, mut body) in world.query::<(&mut Craft, &mut Body)>().iter_mut(world) {
        *body = starting_body(&rules, craft.player);
        *craft = Craft {
            shield: craft.shield_at_level_start,
            score: craft.score_at_level_start,
            torpedoes_fired: craft.torpedoes_fired,
            meteors_hit: craft.meteors_hit,
            ..Craft::new(craft.player)
        };
    }
    world.resource_mut::<Game>().reloaded = true;
    begin_level(world);
}

/// Fills the field for the level that [`Game`] names. Craft and power-ups stay where they are.
pub(super) fn begin_level(world: &mut World) {
    despawn_all::<(With<Id>, Without<Craft>, Without<PowerUp>)>(world);
    let rules = adopt_level(world);
    for mut body in world.query::<&mut Body>().iter_mut(world) {
        body.position = rules.field.wrap(body.position);
    }
    let crafts = ready_crafts(world, &rules);

    let mut game = world.resource_mut::<Game>();
    let level = game.level;
    let mut layout = Rng::for_level(rules.seed, level);
    game.rng = layout.fork();
    let meteors = meteors::scatter(&rules, &mut game, &mut layout, &crafts);
    let boss = rules
        .level
        .has_boss(level)
        .then(|| saucers::make(&rules, &mut game, &crafts, true));
    game.phase = Phase::Playing;
    (game.level_ticks, game.destroyed, game.saucers_sent) = (0, 0, 0);
    (game.meteors, game.meteors_at_start) = (meteors.len() as u32, meteors.len() as u32);

    meteors::spawn(meteors)(world);
    world
        .resource_mut::<SimEvents>()
        .push(Vec2::ZERO, SimEventKind::LevelStarted { level });
    if let Some((id, body, boss)) = boss {
        world.spawn((id, body, boss));
        world
            .resource_mut::<SimEvents>()
            .push(body.position, SimEventKind::SaucerArrived { is_boss: true });
    }
}

/// Makes the rules those of the level that [`Game`] names, and returns a copy.
fn adopt_level(world: &mut World) -> Rules {
    let number = world.resource::<Game>().level;
    let mut rules = world.resource_mut::<Rules>();
    rules.level = rules.campaign.level(number).clone();
    rules.field = Field::of(&rules.level);
    rules.clone()
}

/// Brings back a destroyed craft, notes what a restart returns to, and gives the craft's bodies.
fn ready_crafts(world: &mut World, rules: &Rules) -> Vec<Body> {
    let mut returned = Vec::new();
    for (mut craft, mut body) in world.query::<(&mut Craft, &mut Body)>().iter_mut(world) {
        if !craft.alive {
            (craft.alive, craft.shield) = (true, RETURNING_SHIELD);
            returned.push((
                body.position,
                SimEventKind::CraftReturned {
                    player: craft.player,
                },
            ));
        }
        body.radius = rules.level.craft.size / 2.0;
        (craft.shield_at_level_start, craft.score_at_level_start) = (craft.shield, craft.score);
    }
    for (at, kind) in returned {
        world.resource_mut::<SimEvents>().push(at, kind);
    }
    living_bodies(world.query::<(&Craft, &Body)>().iter(world))
}

pub(super) fn despawn_all<Filter: QueryFilter>(world: &mut World) {
    let mut query = world.query_filtered::<Entity, Filter>();
    // From the last row up, so that no other row has to move into the gap.
    for entity in Vec::from_iter(query.iter(world)).into_iter().rev() {
        world.despawn(entity);
    }
}
