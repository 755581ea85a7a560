//! Who is playing, and everyone's profiles.

mod roster;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::profile::{Identity, PlayerKey, Profile, Record};

pub use roster::{Roster, RosterError};

use super::home::Home;
use super::registry::SceneRegistry;
use super::schedule::{Exiting, ServiceSet};
use super::settings::Settings;
use super::toasts::Toasts;
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::Jobs;
use roster::Listing;

/// Changes that the disk has refused are tried again this often.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let kinds = world.resource::<SceneRegistry>().record_kinds();
    let mut players = Players {
        roster: Roster::new(world.resource::<Home>().profiles(), kinds),
        listing: Listing::default(),
        guest: Profile::default(),
        current: world.resource::<Settings>().player.clone(),
        unwritten: HashMap::new(),
        has_new_changes: false,
        last_failure: None,
    };
    players.refresh();
    if let Some(first) = players.problems().next() {
        world.resource_mut::<Toasts>().error(first);
    }
    app.insert_resource(players)
        .add_systems(
            EguiPrimaryContextPass,
            (save, remember_player).chain().in_set(ServiceSet::Players),
        )
        .add_systems(Exiting, save_at_exit.in_set(ServiceSet::Players));
}

type Change = Box<dyn Fn(&mut Profile) + Send + Sync>;

#[derive(Resource)]
pub struct Players {
    roster: Roster,
    listing: Listing,
    guest: Profile,
    current: PlayerKey,
    /// Changes that show here and are not on disk yet. They are kept as functions, so that they can
    /// be made again to whatever another copy of the program has written meanwhile.
    unwritten: HashMap<PlayerKey, Vec<Change>>,
    has_new_changes: bool,
    last_failure: Option<Stopwatch>,
}

impl Players {
    pub fn key(&self) -> &PlayerKey {
        &self.current
    }

    /// The current player's profile. The guest has one too.
    pub fn profile(&self) -> &Profile {
        self.get(&self.current).unwrap_or(&self.guest)
    }

    /// The current player's record in one scene.
    pub fn record<R: Record>(&self) -> Arc<R> {
        self.profile().record()
    }

    pub fn get(&self, key: &PlayerKey) -> Option<&Profile> {
        let mut everyone = self.everyone();
        everyone
            .find(|(other, _)| *other == key)
            .map(|(_, profile)| profile)
    }

    /// The registered players, in order of ID.
    pub fn registered(&self) -> &[(PlayerKey, Profile)] {
        &self.listing.players
    }

    /// The registered players, then the guest.
    pub fn everyone(&self) -> impl Iterator<Item = (&PlayerKey, &Profile)> {
        let registered = self
            .registered()
            .iter()
            .map(|(key, profile)| (key, profile));
        registered.chain([(&PlayerKey::Guest, &self.guest)])
    }

    /// Why some profiles could not be read.
    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.listing.problems.iter().map(ToString::to_string)
    }

    /// The folder for a player's saved games and replays.
    pub fn folder(&self, key: &PlayerKey) -> PathBuf {
        self.roster.folder(key)
    }

    pub fn choose(&mut self, key: PlayerKey) {
        self.current = key;
    }

    /// Changes a player's record: here at once, and on disk before the frame ends. `change` is
    /// called again for the record on disk, so it should add to what it finds.
    pub fn change<R: Record>(
        &mut self,
        key: &PlayerKey,
        change: impl Fn(&mut R) + Send + Sync + 'static,
    ) {
        let change: Change = Box::new(move |profile| profile.change(&change));
        self.get_mut(key).into_iter().for_each(&change);
        self.unwritten.entry(key.clone()).or_default().push(change);
        self.has_new_changes = true;
    }

    /// Whether the disk has refused a player's latest records.
    pub fn is_unsaved(&self, key: &PlayerKey) -> bool {
        self.last_failure.is_some() && self.unwritten.contains_key(key)
    }

    pub fn has_unwritten_changes(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Writes every change that is not on disk yet. Those that the disk refuses are kept.
    pub fn save(&mut self) -> Result<(), RosterError> {
        let mut outcome = Ok(());
        for (key, changes) in std::mem::take(&mut self.unwritten) {
            match self.roster.update(&key, |profile| {
                changes.iter().for_each(|change| change(profile))
            }) {
                Ok(merged) => self
                    .get_mut(&key)
                    .into_iter()
                    .for_each(|known| known.clone_from(&merged)),
                Err(RosterError::Gone) => outcome = Err(RosterError::Gone),
                Err(error) => {
                    self.unwritten.insert(key, changes);
                    outcome = Err(error);
                }
            }
        }
        self.has_new_changes = false;
        self.last_failure = (!self.unwritten.is_empty()).then(Stopwatch::start);
        outcome
    }

    /// Reads the profiles again, since another copy of the program may have changed them.
    pub fn refresh(&mut self) {
        self.listing = self.roster.list();
        self.guest = self.roster.load(&PlayerKey::Guest).unwrap_or_else(|error| {
            if let RosterError::Store(problem) = error {
                self.listing.problems.push(problem);
            }
            Profile::default()
        });
        let unwritten = std::mem::take(&mut self.unwritten);
        for (key, changes) in &unwritten {
            if let Some(profile) = self.get_mut(key) {
                changes.iter().for_each(|change| change(profile));
            }
        }
        self.unwritten = unwritten;
        if self.get(&self.current).is_none() {
            self.current = PlayerKey::Guest;
        }
    }

    pub fn register(&mut self, identity: Identity) -> Result<(), RosterError> {
        self.current = self.roster.register(identity)?;
        self.refresh();
        Ok(())
    }

    pub fn take_guests_records(&mut self, key: &PlayerKey) -> Result<(), RosterError> {
        self.save()?;
        let moved = self.roster.take_guests_records(key);
        self.refresh();
        moved
    }

    pub fn rename(&mut self, key: &PlayerKey, identity: Identity) -> Result<(), RosterError> {
        self.roster.rename(key, identity)?;
        self.refresh();
        Ok(())
    }

    pub fn delete(&mut self, key: &PlayerKey) -> Result<(), RosterError> {
        self.roster.delete(key)?;
        self.unwritten.remove(key);
        self.refresh();
        Ok(())
    }

    fn get_mut(&mut self, key: &PlayerKey) -> Option<&mut Profile> {
        if *key == PlayerKey::Guest {
            return Some(&mut self.guest);
        }
        let mut registered = self.listing.players.iter_mut();
        registered
            .find(|(other, _)| other == key)
            .map(|(_, profile)| profile)
    }
}

fn save(mut players: ResMut<Players>, mut toasts: ResMut<Toasts>, jobs: Res<Jobs>) {
    let since_failure = players.last_failure.map(|failure| failure.elapsed());
    if (players.has_new_changes || since_failure >= Some(RETRY_INTERVAL))
        && let Err(error) = players.save()
        // One message for a run of failures is enough.
        && since_failure.is_none()
    {
        toasts.error(format!("Your records are not saved yet. {error}"));
    }
    if let Some(failure) = players.last_failure {
        jobs.wake_after(RETRY_INTERVAL.saturating_sub(failure.elapsed()));
    }
}

fn save_at_exit(mut players: ResMut<Players>) {
    if let Err(error) = players.save() {
        error!("{error}");
    }
}

fn remember_player(players: Res<Players>, mut settings: ResMut<Settings>) {
    if settings.player != players.current {
        settings.player = players.current.clone();
    }
}
