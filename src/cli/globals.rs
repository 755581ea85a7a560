//! The options that the window and every command share.

use std::path::PathBuf;

use clap::Args;

use crate::app::Home;

#[derive(Args)]
pub struct Globals {
    /// The folder that holds levels/ and profiles/ [default: the platform's data folder]
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        env = "PENTACADE_HOME",
        hide_env_values = true
    )]
    home: Option<PathBuf>,
    /// Seeds everything random, so that a run can be repeated
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

impl Globals {
    pub fn home(&self) -> Home {
        Home::new(self.home.clone())
    }

    /// The seed that the user gave, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rules::random::fresh_seed)
    }
}
