//! The games that the autopilot plays behind the menu, the lobby and the workshop.

use bevy::prelude::*;
use rules::meteor::{Campaign, Inputs, Mode, Setup};

use super::replays::SEEK_BUDGET;
use super::screens;
use crate::app::{Home, Launch, Players, Toasts};
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::Jobs;
use crate::scenes::meteor::levels::Origin;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::saved_runs::SavedRuns;
use crate::scenes::meteor::sim::{Game, Phase};
use crate::scenes::meteor::state::Screen;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::scenes::meteor::{levels, packs, sim};
use crate::ui::UiContext;

/// How long the workshop shows one thing before it starts again.
const SHOWCASE_TICKS: u64 = 600;
/// A long campaign's levels begin gently, so the title screen joins one that is under way.
const WARM_UP_TICKS: u64 = 900;

pub fn follow_chosen_mode(
    mut live: ResMut<LiveLevels>,
    preferences: Res<Preferences>,
    (home, jobs, players): (Res<Home>, Res<Jobs>, Res<Players>),
    (mut runs, mut toasts): (ResMut<SavedRuns>, ResMut<Toasts>),
) {
    let chosen = |id: &String| packs::list(&home).into_iter().find(|pack| pack.id == *id);
    let pack = preferences.pack.as_ref().and_then(chosen);
    let origin = pack.map_or(Origin::Mode(preferences.mode), |pack| {
        Origin::Pack(pack.path)
    });
    live.follow(&home, &jobs, origin);
    toasts.report(runs.choose(&players, &live.campaign));
}

pub fn start_game(world: &mut World) {
    let (live, seed) = (
        world.resource::<LiveLevels>(),
        world.resource::<Launch>().seed(),
    );
    let setup = match (**world.resource::<State<Screen>>(), preview(world)) {
        (Screen::Demo, _) => showcase(Mode::Arcade, seed, levels::shipped(Mode::Arcade)),
        (_, Some(preview)) => preview.clone(),
        (_, None) => showcase(live.origin.mode(), seed, live.campaign.clone()),
    };
    sim::start(world, &setup);
    sim::stop_recording(world);
    // A designer must be able to scrub to the end of a level that the autopilot cannot survive.
    if preview(world).is_some() && setup.campaign.is_designed() {
        sim::shelter_ships(world);
    } else if setup.campaign.is_journey() {
        (0..WARM_UP_TICKS).for_each(|_| sim::step_on_autopilot(world));
    }
    screens::announce_new_game(world);
}

/// Whether the workshop's preview has left its level, or shown its thing for long enough.
fn has_preview_ended(world: &World) -> bool {
    let (game, workshop) = (world.resource::<Game>(), world.resource::<Workshop>());
    let setup = workshop.preview.as_ref();
    setup.is_some_and(|setup| setup.level != game.level)
        || matches!(game.phase, Phase::Choosing(_))
        || workshop.shows_thing() && game.tick >= SHOWCASE_TICKS
}

fn step_preview(world: &mut World) {
    match world.resource::<Workshop>().holds_fire() {
        true => sim::step(world, Inputs::default()),
        false => sim::step_on_autopilot(world),
    }
}

/// Returns whether there was a tick.
pub fn step(world: &mut World) -> bool {
    let is_workshop = **world.resource::<State<Screen>>() == Screen::Workshop;
    match world.get_resource::<Workshop>().filter(|_| is_workshop) {
        Some(workshop) if workshop.held_tick().is_some() => return false,
        Some(_) if has_preview_ended(world) => start_game(world),
        Some(_) => step_preview(world),
        None => sim::step_on_autopilot(world),
    }
    true
}

/// Runs the workshop's preview to the tick at which it is held, over several frames if need be.
pub fn scrub(world: &mut World) {
    let Some(target) = world
        .get_resource::<Workshop>()
        .and_then(Workshop::held_tick)
    else {
        return;
    };
    if world.resource::<Game>().tick > target {
        start_game(world);
    }
    let is_short = |world: &World| {
        let game = world.resource::<Game>();
        game.tick < target && game.phase == Phase::Playing
    };
    if is_short(world) {
        let stopwatch = Stopwatch::start();
        while is_short(world) && stopwatch.elapsed() < SEEK_BUDGET {
            step_preview(world);
        }
        screens::announce_new_game(world);
        world.resource::<UiContext>().request_repaint();
    }
}

fn preview(world: &World) -> Option<&Setup> {
    world.get_resource::<Workshop>()?.preview.as_ref()
}

/// A game far enough into a campaign to show what it offers.
fn showcase(mode: Mode, seed: u64, campaign: Campaign) -> Setup {
    let level = match mode {
        _ if campaign.is_journey() => campaign.last_level().div_ceil(4),
        _ if campaign.is_designed() => 1,
        Mode::Classic => 5,
        Mode::Arcade => 9,
        Mode::Daily => 14,
        Mode::Swarm => 1,
    };
    Setup {
        level,
        ..Setup::new(mode, seed, campaign)
    }
}
