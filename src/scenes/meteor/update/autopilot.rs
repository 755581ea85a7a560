//! The games that the autopilot plays behind the menu, the lobby and the workshop.

use bevy::prelude::*;
use rules::meteor::{Campaign, Mode, Setup};

use super::screens;
use crate::app::{Home, Launch};
use crate::platform::jobs::Jobs;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::state::Screen;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::scenes::meteor::{levels, sim};

pub fn follow_chosen_mode(
    mut live: ResMut<LiveLevels>,
    preferences: Res<Preferences>,
    (home, jobs): (Res<Home>, Res<Jobs>),
) {
    live.follow(&home, &jobs, preferences.mode, None);
}

pub fn start_game(world: &mut World) {
    let (live, seed) = (
        world.resource::<LiveLevels>(),
        world.resource::<Launch>().seed(),
    );
    let setup = match (**world.resource::<State<Screen>>(), preview(world)) {
        (Screen::Demo, _) => showcase(Mode::Arcade, seed, levels::shipped(Mode::Arcade)),
        (_, Some(preview)) => preview.clone(),
        (_, None) => showcase(live.mode, seed, live.campaign.clone()),
    };
    sim::start(world, &setup);
    screens::announce_new_game(world);
}

pub fn preview(world: &World) -> Option<&Setup> {
    world.get_resource::<Workshop>()?.preview.as_ref()
}

/// A game far enough into a campaign to show what it offers.
fn showcase(mode: Mode, seed: u64, campaign: Campaign) -> Setup {
    let level = match mode {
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
