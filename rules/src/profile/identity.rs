//! A player's Gamer ID and name.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const GUEST_ID: &str = "Guest";
const MAX_ID_LENGTH: usize = 24;
const MAX_NAME_LENGTH: usize = 64;

/// Names a player for good: it outlives a change of Gamer ID.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlayerKey {
    #[default]
    Guest,
    /// The name of the player's folder in `profiles/players/`.
    Registered(String),
}

/// The default is the guest's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub gamer_id: String,
    pub first_name: String,
    pub last_name: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum IdentityError {
    #[error("Enter a Gamer ID.")]
    NoId,
    #[error("\"{GUEST_ID}\" is kept for playing without a profile.")]
    Reserved,
    #[error("The {field} can have at most {limit} characters.")]
    TooLong { field: &'static str, limit: usize },
    #[error("The {field} cannot hold tabs, line breaks or other control characters.")]
    ControlCharacter { field: &'static str },
}

impl Default for Identity {
    fn default() -> Self {
        Self {
            gamer_id: GUEST_ID.to_owned(),
            first_name: String::new(),
            last_name: String::new(),
        }
    }
}

impl Identity {
    /// The Gamer ID in the form by which IDs are compared and sorted.
    pub fn folded_id(&self) -> String {
        fold(&self.gamer_id)
    }

    /// Checks and tidies what a player typed. Any script will do, and the names are optional.
    pub fn new(gamer_id: &str, first_name: &str, last_name: &str) -> Result<Self, IdentityError> {
        let identity = Self {
            gamer_id: tidy(gamer_id, "Gamer ID", MAX_ID_LENGTH)?,
            first_name: tidy(first_name, "first name", MAX_NAME_LENGTH)?,
            last_name: tidy(last_name, "last name", MAX_NAME_LENGTH)?,
        };
        if fold(&identity.gamer_id).is_empty() {
            Err(IdentityError::NoId)
        } else if identity.has_id(GUEST_ID) {
            Err(IdentityError::Reserved)
        } else {
            Ok(identity)
        }
    }

    /// Whether this is the same ID, whatever its letter case.
    pub fn has_id(&self, gamer_id: &str) -> bool {
        fold(&self.gamer_id) == fold(gamer_id)
    }

    /// Whether a search finds this player: by ID if it gives one, else by the names that it gives.
    pub fn matches(&self, gamer_id: &str, first_name: &str, last_name: &str) -> bool {
        if !gamer_id.trim().is_empty() {
            return self.has_id(gamer_id);
        }
        let names = [(first_name, &self.first_name), (last_name, &self.last_name)];
        let mut given = names
            .iter()
            .filter(|(sought, _)| !sought.trim().is_empty())
            .peekable();
        given.peek().is_some() && given.all(|(sought, name)| fold(sought) == fold(name))
    }

    pub fn full_name(&self) -> String {
        format!("{} {}", self.first_name, self.last_name)
            .trim()
            .to_owned()
    }
}

fn tidy(typed: &str, field: &'static str, limit: usize) -> Result<String, IdentityError> {
    let text: String = typed.trim().nfc().collect();
    if text.chars().count() > limit {
        Err(IdentityError::TooLong { field, limit })
    } else if text.contains(char::is_control) {
        Err(IdentityError::ControlCharacter { field })
    } else {
        Ok(text)
    }
}

/// The form in which texts that read alike are equal: "Straße" and "STRASSE", say.
fn fold(text: &str) -> String {
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}');
    let plain: String = text.nfkd().filter(|c| !is_invisible(c)).collect();
    caseless::default_case_fold_str(plain.trim())
        .nfkc()
        .collect()
}
