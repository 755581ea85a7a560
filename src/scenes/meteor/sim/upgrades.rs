//! The choice between levels, and the waypoints from which a long run can go on.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;
use rules::meteor::design::Stage;
use rules::meteor::{Standing, Waypoint};

use super::components::Craft;
use super::game::{Game, Offer};
use super::rng::Rng;

/// Keeps the offers apart from the level's layout, which has the same seed.
const SALT: u64 = 0x0075_7067_7261_6465;

/// Up to three of the stage's upgrades that can still be taken, for winning `level`.
pub(super) fn offer(stage: &Stage, taken: &BTreeMap<String, u32>, seed: u64, level: u32) -> Offer {
    let open = (0..).zip(&stage.design.upgrades).filter(|(_, upgrade)| {
        taken
            .get(&upgrade.name)
            .is_none_or(|&count| count < upgrade.most)
            && upgrade
                .needs
                .as_ref()
                .is_none_or(|name| taken.contains_key(name))
    });
    let mut open = Vec::from_iter(open.map(|(index, _)| index));
    let mut rng = Rng::for_level(seed ^ SALT, level);
    [(); 3].map(|()| (!open.is_empty()).then(|| open.remove(rng.below(open.len() as u32) as usize)))
}

/// Takes the upgrade at a place in an offer, and returns its name if there is one.
pub(super) fn take(stage: &Stage, game: &mut Game, offer: Offer, pick: u8) -> Option<String> {
    let name = &stage.design.upgrades[usize::from((*offer.get(usize::from(pick))?)?)].name;
    *game.upgrades.entry(name.clone()).or_default() += 1;
    Some(name.clone())
}

/// A game that starts late gets the first upgrade of each offer that it has missed.
pub(super) fn catch_up(stage: &Stage, game: &mut Game, seed: u64) {
    for level in 1..game.level {
        if take(stage, game, offer(stage, &game.upgrades, seed, level), 0).is_none() {
            return;
        }
    }
}

/// All that the level which is about to begin depends on.
pub(super) fn waypoint(world: &mut World, newest_upgrade: Option<String>) -> Waypoint {
    let mut crafts = Vec::from_iter(world.query::<&Craft>().iter(world).cloned());
    crafts.sort_by_key(|craft| craft.player);
    let standing = |craft: Craft| Standing {
        shield: craft.shield_for_next_level(),
        score: craft.score,
        torpedoes_fired: craft.torpedoes_fired,
        meteors_hit: craft.meteors_hit,
    };
    let game = world.resource::<Game>();
    Waypoint {
        tick: game.tick,
        level: game.level,
        ids_given: game.ids_given,
        medals: game.medals.clone(),
        counters: game.kept_counters.clone(),
        upgrades: game.upgrades.clone(),
        newest_upgrade,
        crafts: crafts.into_iter().map(standing).collect(),
    }
}
