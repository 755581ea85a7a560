//! Who is playing, and everyone's profiles.

use std::collections::HashMap;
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
        unsaved: HashMap::new(),
        current: world.resource::<Settings>().player.clone(),
    };
    players.refresh();
    if let Some(first) = players.problems().next() {
        world.get_resource_or_init::<Toasts>().error(first);
    }
    app.insert_resource(players)
        .add_systems(PreUpdate, remember_player)
        .add_systems(Last, save_unsaved.run_if(on_message::<AppExit>));
}

#[derive(Resource)]
pub struct Players {
    roster: Roster,
    listing: Listing,
    guest: Profile,
    /// The players whose latest records the disk has refused, each with the profile that it holds.
    unsaved: HashMap<PlayerKey, Profile>,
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

    /// Whether the disk has refused a player's latest records. Their next change tries again.
    pub fn is_unsaved(&self, key: &PlayerKey) -> bool {
        self.unsaved.contains_key(key)
    }

    /// Reads the profiles again, since another copy of the program may have changed them.
    pub fn refresh(&mut self) {
        let unsaved: Vec<_> = std::mem::take(&mut self.unsaved)
            .into_iter()
            .filter_map(|(key, on_disk)| Some((self.get(&key)?.clone(), key, on_disk)))
            .collect();
        self.listing = self.roster.list();
        match self.roster.load(&PlayerKey::Guest) {
            Ok(guest) => self.guest = guest,
            Err(RosterError::Store(problem)) => self.listing.problems.push(problem),
            Err(_) => {}
        }
        for (latest, key, on_disk) in unsaved {
            if let Some(known) = self
                .get_mut(&key)
                .filter(|known| [&on_disk, &latest].contains(&&**known))
            {
                *known = latest;
                self.unsaved.insert(key, on_disk);
            }
        }
        if self.get(&self.current).is_none() {
            self.current = PlayerKey::Guest;
        }
    }

    /// Changes a profile on disk and here. If the disk refuses, the change still shows here, and
    /// is written with the next one, unless another copy has changed that profile by then.
    pub fn update(
        &mut self,
        key: &PlayerKey,
        change: impl Fn(&mut Profile),
    ) -> Result<(), RosterError> {
        let unsaved = self.unsaved.get(key).zip(self.get(key));
        let updated = self.roster.update(key, |profile| {
            if let Some((_, latest)) = unsaved.filter(|&(on_disk, _)| on_disk == profile) {
                profile.clone_from(latest);
            }
            change(profile);
        });
        let Some(known) = self.get_mut(key) else {
            return updated.map(drop);
        };
        match updated {
            Ok(updated) => {
                *known = updated;
                self.unsaved.remove(key);
                Ok(())
            }
            Err(error) => {
                let before = known.clone();
                change(known);
                self.unsaved.entry(key.clone()).or_insert(before);
                Err(error)
            }
        }
    }

    pub fn register(&mut self, identity: Identity) -> Result<(), RosterError> {
        self.current = self.roster.register(identity)?;
        self.refresh();
        Ok(())
    }

    pub fn rename(&mut self, key: &PlayerKey, identity: Identity) -> Result<(), RosterError> {
        if self.is_unsaved(key) {
            self.update(key, |_| {})?;
        }
        self.roster.rename(key, identity)?;
        self.refresh();
        Ok(())
    }

    pub fn delete(&mut self, key: &PlayerKey) -> Result<(), RosterError> {
        self.roster.delete(key)?;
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

fn save_unsaved(mut players: ResMut<Players>) {
    for key in players.unsaved.keys().cloned().collect::<Vec<_>>() {
        if let Err(error) = players.update(&key, |_| {}) {
            error!("{error}");
        }
    }
}

fn remember_player(players: Res<Players>, mut settings: ResMut<Settings>) {
    if settings.player != players.current {
        settings.player = players.current.clone();
    }
}
