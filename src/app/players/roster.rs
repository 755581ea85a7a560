//! The profiles on disk. Every change is lock, read, merge, write, so that two running copies
//! of the program lose nothing of each other's.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rules::problem::Problem;
use rules::profile::{Identity, PlayerKey, Profile, RecordKind};
use rules::store::{self, StoreError};

use crate::platform::storage::{self, Lock, stored};

const PROFILE_FILE: &str = "profile.ron";
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error("The ID \"{0}\" is already in use.")]
    IdInUse(String),
    #[error("That player no longer exists.")]
    Gone,
    #[error("That player has records of their own by now.")]
    HasRecords,
    #[error("Another copy of Pentacade is holding the profiles. Try again.")]
    Busy,
    #[error(transparent)]
    Store(#[from] Problem<StoreError>),
}

/// The registered players in order of ID, and the files that could not be read.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    pub players: Vec<(PlayerKey, Profile)>,
    pub problems: Vec<Problem<StoreError>>,
}

#[derive(Debug, Clone)]
pub struct Roster {
    profiles: PathBuf,
    kinds: Vec<RecordKind>,
}

impl Roster {
    pub fn new(profiles: PathBuf, kinds: Vec<RecordKind>) -> Self {
        Self { profiles, kinds }
    }

    /// Where a player's profile, saved games and replays live. It may not exist yet.
    pub fn folder(&self, key: &PlayerKey) -> PathBuf {
        match key {
            PlayerKey::Guest => self.profiles.join("guest"),
            PlayerKey::Registered(name) => {
                // A key may come from an edited file, so it is never trusted as a path.
                let name = Path::new(name).file_name().unwrap_or("unnamed".as_ref());
                self.players_folder().join(name)
            }
        }
    }

    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let entries = storage::list(&self.players_folder()).unwrap_or_default();
        for entry in entries.into_iter().filter(|entry| entry.is_folder) {
            let name = entry.path.file_name().unwrap_or_default();
            let key = PlayerKey::Registered(name.to_string_lossy().into_owned());
            match self.read(&key) {
                Ok(Some(profile)) => listing.players.push((key, profile)),
                Ok(None) => {}
                Err(problem) => listing.problems.push(problem),
            }
        }
        listing
            .players
            .sort_by_cached_key(|(_, profile)| profile.identity.folded_id());
        listing
    }

    pub fn load(&self, key: &PlayerKey) -> Result<Profile, RosterError> {
        match self.read(key)? {
            Some(profile) => Ok(profile),
            None if *key == PlayerKey::Guest => Ok(Profile::default()),
            None => Err(RosterError::Gone),
        }
    }

    pub fn register(&self, identity: Identity) -> Result<PlayerKey, RosterError> {
        let _lock = self.lock()?;
        self.ensure_id_is_free(&identity, None)?;
        let key = self.unused_key(&identity);
        stored::overwrite(&self.profile_file(&key), Profile::new(identity).write())?;
        Ok(key)
    }

    /// Applies `change` to the profile as it now is on disk, and returns the result.
    pub fn update(
        &self,
        key: &PlayerKey,
        change: impl FnOnce(&mut Profile),
    ) -> Result<Profile, RosterError> {
        let _lock = self.lock()?;
        self.rewrite(key, change)
    }

    pub fn rename(&self, key: &PlayerKey, identity: Identity) -> Result<Profile, RosterError> {
        let _lock = self.lock()?;
        self.ensure_id_is_free(&identity, Some(key))?;
        self.rewrite(key, |profile| profile.identity = identity)
    }

    /// Moves the guest's records, and the folders that go with them, to a player who has none.
    /// The guest loses nothing until the player has it all.
    pub fn take_guests_records(&self, key: &PlayerKey) -> Result<(), RosterError> {
        let _lock = self.lock()?;
        let (guest, player) = (self.load(&PlayerKey::Guest)?, self.load(key)?);
        if player.has_records() {
            return Err(RosterError::HasRecords);
        }
        let (from, to) = (self.folder(&PlayerKey::Guest), self.folder(key));
        let move_all = || {
            // Files beside the profile are games that an open scene may be writing to.
            let mut folders = storage::list(&from)?;
            folders.retain(|entry| entry.is_folder);
            for entry in folders
                .iter()
                .flat_map(|folder| storage::walk(&folder.path))
            {
                let entry = entry?;
                if let (false, Ok(rest)) = (entry.is_folder, entry.path.strip_prefix(&from)) {
                    storage::save_with_folders(
                        &to.join(rest),
                        storage::read(&entry.path, store::MAX_FILE_BYTES)?,
                    )?;
                }
            }
            Ok(folders)
        };
        let folders = move_all().map_err(|problem: Problem<_>| problem.map(StoreError::File))?;
        self.rewrite(key, |profile| {
            *profile = guest;
            profile.identity = player.identity;
        })?;
        self.rewrite(&PlayerKey::Guest, |profile| *profile = Profile::default())?;
        // One that is left behind does no harm.
        folders
            .iter()
            .for_each(|folder| _ = storage::remove(&folder.path));
        Ok(())
    }

    /// Removes the profile with its saved games and replays.
    pub fn delete(&self, key: &PlayerKey) -> Result<(), RosterError> {
        let _lock = self.lock()?;
        Ok(storage::remove(&self.folder(key)).map_err(|problem| problem.map(StoreError::File))?)
    }

    fn read(&self, key: &PlayerKey) -> Result<Option<Profile>, Problem<StoreError>> {
        stored::load_with(&self.profile_file(key), |source| {
            Profile::parse(source, &self.kinds)
        })
    }

    fn players_folder(&self) -> PathBuf {
        self.profiles.join("players")
    }

    fn profile_file(&self, key: &PlayerKey) -> PathBuf {
        self.folder(key).join(PROFILE_FILE)
    }

    fn rewrite(
        &self,
        key: &PlayerKey,
        change: impl FnOnce(&mut Profile),
    ) -> Result<Profile, RosterError> {
        let path = self.profile_file(key);
        let mut profile = match key {
            // The guest cannot register again, so a damaged profile is set aside for a new one.
            PlayerKey::Guest => stored::or_set_aside(&path, self.read(key))?.unwrap_or_default(),
            PlayerKey::Registered(_) => self.load(key)?,
        };
        change(&mut profile);
        stored::overwrite(&path, profile.write())?;
        Ok(profile)
    }

    fn ensure_id_is_free(
        &self,
        identity: &Identity,
        owner: Option<&PlayerKey>,
    ) -> Result<(), RosterError> {
        let holder = self.list().players.into_iter().find(|(key, profile)| {
            Some(key) != owner && profile.identity.has_id(&identity.gamer_id)
        });
        holder.map_or(Ok(()), |(_, holder)| {
            Err(RosterError::IdInUse(holder.identity.gamer_id))
        })
    }

    /// Only ASCII letters and digits of the ID reach the folder's name. The random ending keeps
    /// it clear of names that Windows reserves, such as `con`, and of any deleted player's key.
    fn unused_key(&self, identity: &Identity) -> PlayerKey {
        let letters: String = identity
            .folded_id()
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .collect();
        let stem = if letters.is_empty() {
            "player"
        } else {
            &letters
        };
        std::iter::repeat_with(|| {
            PlayerKey::Registered(format!("{stem}-{:08x}", rand::random::<u32>()))
        })
        .find(|key| !storage::exists(&self.folder(key)))
        .unwrap_or_default()
    }

    fn lock(&self) -> Result<Lock, RosterError> {
        let lock = Lock::take(&self.profiles, ".lock", LOCK_PATIENCE);
        lock.map_err(|problem| problem.map(StoreError::File))?
            .ok_or(RosterError::Busy)
    }
}
