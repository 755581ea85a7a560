//! Keeps a running game on disk. Losing the display can end the process without another frame, so
//! saving at the exit is not enough.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::job::Ready;
use rules::meteor::Checkpoint;
use rules::text::thousands;

use super::records;
use crate::app::{Autosave, Home, Players, Slot, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::meteor::sim::{Craft, Game};

const WARNING: &str = "This game would not survive a crash.";

/// This copy's files. The first is written to; any others have only been recovered.
#[derive(Resource, Default)]
pub struct Checkpoints(Vec<Autosave<Checkpoint>>);

fn folder(home: &Home) -> PathBuf {
    home.profiles().join("meteor")
}

fn stem(number: usize) -> String {
    format!("checkpoint-{number}")
}

/// Records the games that were running when the program last died.
pub fn recover(
    mut commands: Commands,
    home: Res<Home>,
    mut checkpoints: ResMut<Checkpoints>,
    mut toasts: ResMut<Toasts>,
) {
    let mut seen = Vec::new();
    while storage::is_folder(&folder(&home)) {
        let slot = Slot::claim(&folder(&home), stem);
        // In a folder that cannot be written no lock holds, and the same slot comes again.
        if seen.contains(&slot.path().to_owned()) {
            return;
        }
        seen.push(slot.path().to_owned());
        let mut file = Autosave::new(slot, WARNING);
        let Some(checkpoint): Option<Checkpoint> = toasts.report(file.recover(Ok)).flatten() else {
            return;
        };
        let points = checkpoint
            .replay
            .scores
            .into_iter()
            .fold(0, u64::saturating_add);
        let points = thousands(points);
        let can_go_on = checkpoint.replay.setup.campaign.is_journey() && !checkpoint.is_over;
        let more = if can_go_on {
            ", and Continue takes it up"
        } else {
            ""
        };
        toasts.info(format!(
            "A game of Meteor Blaster was interrupted. Its {points} points are on record{more}."
        ));
        commands.run_system_cached_with(records::record, checkpoint);
        checkpoints.0.push(file);
    }
}

/// Keeps the run for as long as it has points, and play that the profiles do not yet hold.
pub fn keep(world: &mut World) {
    // Until a recorded game is in the profile's file, the checkpoint is its only copy on disk.
    if world.resource::<Players>().has_unwritten_changes() {
        return;
    }
    let has_points = records::has_unrecorded_play(world)
        && (world.query::<&Craft>().iter(world)).any(|craft| craft.score > 0);
    world.resource_scope(|world, mut checkpoints: Mut<Checkpoints>| {
        let files = &mut checkpoints.0;
        if !has_points {
            return files.iter_mut().for_each(Autosave::clear_now);
        }
        if files.is_empty() {
            // Another copy may have died since this one started, and its game must stay.
            let is_free = |path: &Path| !storage::exists(path);
            let slot = Slot::claim_preferring(&folder(world.resource()), stem, is_free);
            files.push(Autosave::new(slot, WARNING));
        }
        let (jobs, tick) = (
            world.resource::<Jobs>().clone(),
            world.resource::<Game>().tick,
        );
        world.resource_scope(|world, mut toasts: Mut<Toasts>| {
            files[0].keep(&jobs, &mut toasts, tick, || {
                Ready(records::checkpoint(world))
            });
        });
    });
}
