//! Players, and what they have done in every scene.

mod file;
mod identity;
mod record;

pub use file::Profile;
pub use identity::{Identity, IdentityError, PlayerKey};
pub use record::{Record, RecordKind};
