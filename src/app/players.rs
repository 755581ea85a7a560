//! Who is playing, and everyone's profiles.

use std::path::PathBuf;

use bevy::prelude::*;
use rules::profile::{Identity, Listing, PlayerKey, Profile, Roster, RosterError};

use super::{Home, Settings};
use crate::ui::Toasts;

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let mut players = Players {
        roster: Roster::new(world.resource::<Home>().profiles()),
        listing: Listing::default(),
        guest: Profile::default(),
        current: world.resource::<Settings>().player.clone(),
    };
    players.refresh();
    if let Some(first) = players.problems().next() {
        world.get_resource_or_init::<Toasts>().error(first);
    }
    app.insert_resource(players)
        .add_systems(PreUpdate, remember_player);
}

#[derive(Resource)]
pub struct Players {
    roster: Roster,
    listing: Listing,
    guest: Profile,
    current: PlayerKey,
}

impl Players {
    pub fn key(&self) -> &PlayerKey {
        &self.current
    }

    /// The current player's profile. The guest has one too.
    pub fn profile(&self) -> &Profile {
        self.get(&self.current).unwrap_or(&self.guest)
    }

    pub fn get(&self, key: &PlayerKey) -> Option<&Profile> {
        self.everyone()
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

    /// Reads the profiles again, since another copy of the program may have changed them.
    pub fn refresh(&mut self) {
        self.listing = self.roster.list();
        match self.roster.load(&PlayerKey::Guest) {
            Ok(guest) => self.guest = guest,
            Err(RosterError::Store(problem)) => self.listing.problems.push(problem),
            Err(_) => {}
        }
        if self.get(&self.current).is_none() {
            self.current = PlayerKey::Guest;
        }
    }

    /// Changes a profile on disk and here. If the disk refuses, the change still shows here.
    pub fn update(
        &mut self,
        key: &PlayerKey,
        change: impl Fn(&mut Profile),
    ) -> Result<(), RosterError> {
        let updated = self.roster.update(key, &change);
        let known = match key {
            PlayerKey::Guest => Some(&mut self.guest),
            PlayerKey::Registered(_) => self
                .listing
                .players
                .iter_mut()
                .find(|(other, _)| other == key)
                .map(|(_, profile)| profile),
        };
        match (known, &updated) {
            (Some(known), Ok(updated)) => known.clone_from(updated),
            (Some(known), Err(_)) => change(known),
            (None, _) => {}
        }
        updated.map(drop)
    }

    pub fn register(&mut self, identity: Identity) -> Result<(), RosterError> {
        self.current = self.roster.register(identity)?;
        self.refresh();
        Ok(())
    }

    pub fn rename(&mut self, key: &PlayerKey, identity: Identity) -> Result<(), RosterError> {
        self.roster.rename(key, identity)?;
        self.refresh();
        Ok(())
    }

    pub fn delete(&mut self, key: &PlayerKey) -> Result<(), RosterError> {
        self.roster.delete(key)?;
        self.refresh();
        Ok(())
    }
}

fn remember_player(players: Res<Players>, mut settings: ResMut<Settings>) {
    if settings.player != players.current {
        settings.player = players.current.clone();
    }
}
