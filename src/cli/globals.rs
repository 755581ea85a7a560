//! The options that the window and every command share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rules::progress::Progress;

use crate::app::Home;
use crate::platform::clock;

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

#[derive(Args)]
pub struct TimeLimit {
    /// Stop the solver after S seconds, with exit status 3 [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl TimeLimit {
    pub fn start(&self) -> Progress {
        clock::progress().with_timeout(self.timeout.unwrap_or(Duration::MAX))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
