//! Resources that are kept in a file of their own, such as the settings.
//!
//! Two copies of the program may share the file, so each writes only what it has changed.

use std::path::PathBuf;
use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::problem::Problem;
use rules::store::{self, StoreError, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::home::Home;
use super::schedule::{Exiting, ServiceSet};
use super::toasts::Toasts;
use crate::platform::jobs::Jobs;
use crate::platform::storage::{Lock, stored};

const LOCK_PATIENCE: Duration = Duration::from_secs(1);

pub trait Remembered:
    Resource<Mutability = Mutable> + Stored + Default + Clone + PartialEq
{
    fn path(home: &Home) -> PathBuf;

    /// Mends what an edit by hand, or a merge, has put out of range.
    #[must_use]
    fn mended(self) -> Self {
        self
    }

    /// Where both copies have changed a field, this copy's value wins. This may then add back
    /// what the other one had in it.
    fn add_from(&mut self, _other_copy: Self) {}
}

/// The plugin that loads a resource now, and saves it whenever it changes.
pub fn remember<R: Remembered>(app: &mut App) {
    let world = app.world_mut();
    let loaded = stored::load::<R>(&R::path(world.resource()));
    let loaded = world.resource_mut::<Toasts>().report(loaded);
    let value = loaded.flatten().unwrap_or_default().mended();
    // A slider being dragged changes it every frame: wait until it is let go.
    let is_let_go = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    app.insert_resource(History {
        written: value.clone(),
        tried: value.clone(),
    })
    .insert_resource(value)
    .add_systems(
        EguiPrimaryContextPass,
        save_if_changed::<R>
            .run_if(is_let_go)
            .in_set(ServiceSet::Remembered),
    )
    .add_systems(Exiting, save_at_exit::<R>.in_set(ServiceSet::Remembered))
    .add_systems(Last, wake_to_save::<R>);
}

#[derive(Resource)]
struct History<R: Remembered> {
    /// As this copy last read or wrote it.
    written: R,
    /// A write that fails is tried again at the next change, and at the exit.
    tried: R,
}

fn save_if_changed<R: Remembered>(
    value: Res<R>,
    mut history: ResMut<History<R>>,
    home: Res<Home>,
    mut toasts: ResMut<Toasts>,
) {
    if *value != history.tried {
        history.tried = value.clone();
        if toasts
            .report(save(&home, &history.written, &*value))
            .is_some()
        {
            history.written = value.clone();
        }
    }
}

/// A dialog changes a value after this frame's save.
fn wake_to_save<R: Remembered>(value: Res<R>, history: Res<History<R>>, jobs: Res<Jobs>) {
    if *value != history.tried {
        jobs.wake_after(Duration::from_millis(100));
    }
}

fn save_at_exit<R: Remembered>(value: Res<R>, history: Res<History<R>>, home: Res<Home>) {
    if *value != history.written
        && let Err(problem) = save(&home, &history.written, &*value)
    {
        error!("{problem}");
    }
}

fn save<R: Remembered>(home: &Home, before: &R, ours: &R) -> Result<(), Problem<StoreError>> {
    let path = R::path(home);
    // If the lock cannot be had, the write is still worth trying, and says what is wrong.
    let _lock = Lock::take(&home.profiles(), ".lock", LOCK_PATIENCE);
    let theirs = stored::or_set_aside(&path, stored::load::<R>(&path))?;
    let merged = theirs.and_then(|theirs| {
        let mut merged = merge_fields(before, ours, &theirs)?;
        merged.add_from(theirs);
        Some(merged.mended())
    });
    stored::overwrite(&path, store::write(merged.as_ref().unwrap_or(ours)))
}

/// `theirs`, with the fields that we have changed since `before`. `None` if serde refuses a value.
pub fn merge_fields<T: Serialize + DeserializeOwned>(
    before: &T,
    ours: &T,
    theirs: &T,
) -> Option<T> {
    let [before, ours, theirs] = [before, ours, theirs].map(serde_json::to_value);
    serde_json::from_value(merge(&before.ok()?, ours.ok()?, theirs.ok()?)).ok()
}

fn merge(before: &Value, ours: Value, theirs: Value) -> Value {
    match (ours, theirs) {
        (ours, theirs) if ours == *before => theirs,
        (Value::Object(ours), Value::Object(mut theirs)) => {
            theirs.retain(|name, _| ours.contains_key(name) || before.get(name).is_none());
            for (name, ours) in ours {
                let merged = match theirs.remove(&name) {
                    Some(theirs) => merge(&before[&name], ours, theirs),
                    None => ours,
                };
                theirs.insert(name, merged);
            }
            Value::Object(theirs)
        }
        (ours, _) => ours,
    }
}
