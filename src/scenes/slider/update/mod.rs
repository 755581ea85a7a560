//! The only writers of the scene's state. Each system picks out the actions that are its own.

pub mod clock;
pub mod dialogs;
pub mod files;
pub mod pictures;
pub mod play;
pub mod printing;
pub mod results;
pub mod saved_game;
pub mod solver;
