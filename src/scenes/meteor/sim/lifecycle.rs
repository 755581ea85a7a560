//! Starts, steps and stops a game.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{KindId, Span};
use rules::meteor::{Campaign, Input, Inputs, Reload, Replay, Setup, Waypoint};

use super::boosts::Boost;
use super::census::Census;
use super::collisions::Candidates;
use super::components::{Body, Craft};
use super::contacts::Contacts;
use super::director::direct;
use super::entry::despawn_all;
use super::events::SimEvents;
use super::game::{Controls, Game, Offer, Phase, Recording, Rules};
use super::progress;
use super::schedule::{Tick, schedule};
use super::spawning::Birth;
use super::targets::Targets;
use super::upgrades;

/// Begins a game in place of any other. The level's things are there when this returns.
pub fn start(world: &mut World, setup: &Setup) {
    let (rules, mut game) = (Rules::new(setup), Game::new(setup));
    upgrades::catch_up(&rules.stage, &mut game, setup.seed);
    prepare(world, rules, game);
    world.insert_resource(Recording(Replay::new(setup.clone())));
    progress::begin_afresh(world);
}

/// Brings a game with no reloads to the end of its replay, from its last waypoint if it has one.
pub fn resume(world: &mut World, replay: &Replay, waypoint: Option<&Waypoint>) {
    start(world, &replay.setup);
    stop_recording(world);
    if let Some(waypoint) =
        waypoint.filter(|it| it.tick <= replay.ticks() && it.ids_given < 1 << 48)
    {
        progress::begin_at(world, waypoint.clone());
    }
    let ticks = world.resource::<Game>().tick..replay.ticks();
    (ticks.filter_map(|tick| replay.inputs(tick))).for_each(|inputs| step(world, inputs));
    world.insert_resource(Recording(replay.clone()));
}

/// Clears the world of any game, and gives it what the schedule needs.
pub(super) fn prepare(world: &mut World, rules: Rules, game: Game) {
    stop(world);
    if !world.get_resource_or_init::<Schedules>().contains(Tick) {
        world.add_schedule(schedule());
    }
    world.insert_resource(Census::new(&rules.stage));
    world.insert_resource(Targets::default());
    world.insert_resource(rules);
    world.insert_resource(game);
    world.insert_resource(Controls::default());
    world.insert_resource(Candidates::default());
    world.insert_resource(Contacts::default());
    world.insert_resource(SimEvents::default());
}

/// Despawns the game's entities and removes its resources.
pub fn stop(world: &mut World) {
    despawn_all(world);
    world.remove_resource::<Census>();
    world.remove_resource::<Targets>();
    world.remove_resource::<Rules>();
    world.remove_resource::<Game>();
    world.remove_resource::<Controls>();
    world.remove_resource::<Candidates>();
    world.remove_resource::<Contacts>();
    world.remove_resource::<SimEvents>();
    stop_recording(world);
}

/// Runs one tick. Once the game is over, this only empties [`SimEvents`].
pub fn step(world: &mut World, inputs: Inputs) {
    run_tick(world, inputs, false);
}

/// Runs one tick with the autopilot flying every craft. Its inputs are recorded like a player's.
pub fn step_on_autopilot(world: &mut World) {
    run_tick(world, Inputs::default(), true);
}

fn run_tick(world: &mut World, mut inputs: Inputs, autopilot: bool) {
    world.resource_mut::<SimEvents>().0.clear();
    if world.resource::<Game>().is_over() {
        return;
    }
    let before = world.resource::<Game>().last_inputs;
    // An absent player's input must not press a level's buttons.
    inputs[world.resource::<Rules>().players..].fill(Input::default());
    *world.resource_mut::<Controls>() = Controls {
        inputs,
        before,
        autopilot,
    };
    match world.resource::<Game>().phase {
        Phase::Choosing(offer) => choose(world, offer),
        _ => world.run_schedule(Tick),
    }
    let inputs = world.resource::<Controls>().inputs;
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        recording.0.push(inputs);
    }
}

/// A tick in which nothing moves. The offer is in random order, so the autopilot takes the first.
fn choose(world: &mut World, offer: Offer) {
    let (stage, mut controls) = (
        world.resource::<Rules>().stage.clone(),
        world.resource_mut::<Controls>(),
    );
    if controls.autopilot {
        controls.inputs[0].pick = Some(0);
    }
    let (pick, mut game) = (controls.inputs[0].pick, world.resource_mut::<Game>());
    game.tick += 1;
    if let Some(name) = pick.and_then(|pick| upgrades::take(&stage, &mut game, offer, pick)) {
        progress::go_on(world, Some(name));
    }
}

/// Restarts the current level from `campaign`, with the scores and shields that it began with.
/// A game that is over stays over.
pub fn reload(world: &mut World, campaign: Campaign) {
    let game = world.resource::<Game>();
    if game.is_over() {
        return;
    }
    let tick = game.tick;
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        let campaign = campaign.clone();
        recording.0.reloads.push(Reload { tick, campaign });
    }
    world.resource_mut::<Rules>().campaign = campaign;
    world.resource_mut::<SimEvents>().0.clear();
    world.resource_mut::<Game>().reloaded = true;
    progress::begin_afresh(world);
}

/// Adds things of player one's with these bodies, for a test or a benchmark. No replay has them.
pub fn launch(world: &mut World, things: impl IntoIterator<Item = (KindId, Body)>) -> Vec<Entity> {
    direct(world, |director| {
        director.census.steps_left = u32::MAX;
        let launch = |(kind, body): (KindId, Body)| {
            let (way, speed) = (body.velocity.normalize_or(Vec2::Y), body.velocity.length());
            let usual = director.stage.thing(kind).size / 2.0;
            let mut entry = director.design(Birth {
                speed: Some(Span::exactly(speed)),
                multiple: (body.radius / usual).round().max(1.0) as u8,
                ..Birth::new(kind, body.position, way, Some(0))
            });
            entry.body = body;
            Some(director.admit(entry)?.entity)
        };
        things.into_iter().filter_map(launch).collect()
    })
}

/// Nothing hurts the ships from now on. No replay has this.
pub fn shelter_ships(world: &mut World) {
    direct(world, |director| {
        for ship in Vec::from_iter(director.living_ships()) {
            director.boost(&ship, Boost::shelter(None));
        }
    });
}

/// For a game that nobody will replay, and that may run long enough to fill the memory.
pub fn stop_recording(world: &mut World) {
    world.remove_resource::<Recording>();
}

/// The game so far. `None` if it is not being recorded, as one restored from a `Snapshot` is not.
pub fn replay(world: &mut World) -> Option<Replay> {
    let mut replay = world.get_resource::<Recording>()?.0.clone();
    replay.scores = Default::default();
    for craft in world.query::<&Craft>().iter(world) {
        replay.scores[craft.player] = craft.score;
    }
    Some(replay)
}
