//! The time of day and stopwatches.

use std::sync::LazyLock;
use std::time::Duration;

use bevy::platform::time::Instant;
use chrono::{DateTime, Local};
use rules::progress::Progress;

pub fn now() -> DateTime<Local> {
    Local::now()
}

/// A [`Progress`] whose timeouts go by the real clock.
pub fn progress() -> Progress {
    static STARTED: LazyLock<Stopwatch> = LazyLock::new(Stopwatch::start);
    Progress::with_clock(|| STARTED.elapsed())
}

/// Real time, which unlike Bevy's also passes within a frame.
#[derive(Debug, Clone, Copy)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}
