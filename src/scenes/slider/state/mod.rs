//! The scene's resources.

pub mod dialog;
pub mod game_file;
pub mod pictures;
pub mod playback;
pub mod recording;
pub mod session;
pub mod solver;
