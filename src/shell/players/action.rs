//! Everything that can be asked of the Players page.

use bevy::prelude::Message;
use rules::profile::{Identity, PlayerKey};

/// Each identity is as it was typed, and not yet checked.
#[derive(Message, Debug, Clone)]
pub enum PlayersAction {
    Open,
    Close,
    Choose(PlayerKey),
    Search(Identity),
    Register(Identity),
    /// The guest's, for a player who has just registered.
    TakeRecords(PlayerKey),
    StartRenaming,
    StopRenaming,
    Rename(Identity),
    AskToDelete,
    Delete(PlayerKey),
}
