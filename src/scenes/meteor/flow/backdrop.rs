//! The games that the autopilot plays behind the menu, the lobby and the workshop.

use bevy::prelude::*;
use rules::meteor::{Campaign, Mode, Setup};

use crate::app::Launch;
use crate::scenes::meteor::live_levels::{self, LiveLevels};
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::stage::{OpenWorkshop, Stage};
use crate::scenes::meteor::{levels, sim, tick};

pub(super) fn show_demo(world: &mut World) {
    world.insert_resource(Stage::Demo);
    start_backdrop(world);
}

/// To the lobby, or to the workshop if that is open.
pub(super) fn go_back(world: &mut World) {
    live_levels::follow(world, world.resource::<Preferences>().mode, None);
    let is_in_workshop = world.contains_resource::<OpenWorkshop>();
    world.insert_resource(if is_in_workshop {
        Stage::Workshop
    } else {
        Stage::Lobby
    });
    start_backdrop(world);
}

/// Starts a game for the autopilot.
pub fn start_backdrop(world: &mut World) {
    let preview = world
        .get_resource::<OpenWorkshop>()
        .and_then(|open| open.preview.clone());
    let setup = match (world.resource::<Stage>(), preview) {
        (Stage::Demo, _) => showcase(world, Mode::Arcade, levels::shipped(Mode::Arcade)),
        (_, Some(preview)) => preview,
        (_, None) => {
            let live = world.resource::<LiveLevels>();
            showcase(world, live.mode, live.campaign.clone())
        }
    };
    sim::start(world, &setup);
    tick::cut(world);
}

/// A game far enough into a campaign to show what it offers.
fn showcase(world: &World, mode: Mode, campaign: Campaign) -> Setup {
    let level = match mode {
        Mode::Classic => 5,
        Mode::Arcade => 9,
        Mode::Daily => 14,
        Mode::Swarm => 1,
    };
    Setup {
        level,
        ..Setup::new(mode, world.resource::<Launch>().seed(), campaign)
    }
}
