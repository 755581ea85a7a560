//! The profiles on disk. Every change is lock, read, merge, write, so that two running copies
//! of the program lose nothing of each other's.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use serde::{Deserialize, Serialize};

use super::identity::fold;
use super::{Identity, Profile};
use crate::files;
use crate::problem::Problem;
use crate::store::{self, StoreError};

const PROFILE_FILE: &str = "profile.ron";
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// Names a player for good: it outlives a change of Gamer ID.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlayerKey {
    #[default]
    Guest,
    /// The name of the player's folder in `profiles/players/`.
    Registered(String),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error("The ID \"{0}\" is already in use.")]
    IdInUse(String),
    #[error("That player no longer exists.")]
    Gone,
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
}

impl Roster {
    pub fn new(profiles_folder: impl Into<PathBuf>) -> Self {
        Self {
            profiles: profiles_folder.into(),
        }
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
        for entry in fs::read_dir(self.players_folder())
            .into_iter()
            .flatten()
            .flatten()
        {
            if !entry.path().is_dir() {
                continue;
            }
            let key = PlayerKey::Registered(entry.file_name().to_string_lossy().into_owned());
            match store::load(&self.profile_file(&key)) {
                Ok(Some(profile)) => listing.players.push((key, profile)),
                Ok(None) => {}
                Err(problem) => listing.problems.push(problem),
            }
        }
        listing
            .players
            .sort_by_cached_key(|(_, profile)| fold(&profile.identity.gamer_id));
        listing.problems.sort_by(|a, b| a.file.cmp(&b.file));
        listing
    }

    pub fn load(&self, key: &PlayerKey) -> Result<Profile, RosterError> {
        match store::load(&self.profile_file(key))? {
            Some(profile) => Ok(profile),
            None if *key == PlayerKey::Guest => Ok(Profile::default()),
            None => Err(RosterError::Gone),
        }
    }

    pub fn register(&self, identity: Identity) -> Result<PlayerKey, RosterError> {
        let _lock = self.lock()?;
        self.ensure_id_is_free(&identity, None)?;
        let key = self.unused_key(&identity);
        store::save(
            &self.profile_file(&key),
            &Profile {
                identity,
                ..Profile::default()
            },
        )?;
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

    /// Removes the profile with its saved games and replays.
    pub fn delete(&self, key: &PlayerKey) -> Result<(), RosterError> {
        let _lock = self.lock()?;
        let folder = self.folder(key);
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(unwritable(&folder, &error))
            }
            _ => Ok(()),
        }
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
        let mut profile = match self.load(key) {
            // The guest cannot register anew, so starts afresh.
            Err(RosterError::Store(Problem {
                cause: StoreError::Damaged(_),
                ..
            })) if *key == PlayerKey::Guest => {
                store::set_aside(&path)?;
                Profile::default()
            }
            loaded => loaded?,
        };
        change(&mut profile);
        store::overwrite(&path, &profile)?;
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
        let letters: String = fold(&identity.gamer_id)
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
        .find(|key| !self.folder(key).exists())
        .unwrap_or_default()
    }

    /// The lock is held until the file is dropped, or the process dies.
    fn lock(&self) -> Result<File, RosterError> {
        let file = fs::create_dir_all(&self.profiles)
            .and_then(|()| File::create(self.profiles.join(".lock")))
            .map_err(|error| unwritable(&self.profiles, &error))?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if started.elapsed() > LOCK_PATIENCE => {
                    return Err(RosterError::Busy);
                }
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
                // On a file system with no locks, saving unlocked beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
    }
}

fn unwritable(path: &Path, error: &io::Error) -> RosterError {
    files::unwritable(path, error).map(StoreError::File).into()
}
