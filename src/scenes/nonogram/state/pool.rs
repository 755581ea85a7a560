//! The puzzles that are shipped, in the home, and in the player's folders.

use std::sync::Arc;

use bevy::prelude::Resource;
use rules::nonogram::{Library, Scan};
use rules::progress::Stopped;

use crate::platform::jobs::Task;

#[derive(Resource, Default)]
pub struct Pool {
    /// Replaced whole by each scan, so a view can tell by the pointer whether it has changed.
    pub library: Arc<Library>,
    pub needs_scan: bool,
    pub scan: Option<Task<Result<Scan, Stopped>>>,
}

impl Pool {
    pub fn is_scanning(&self) -> bool {
        self.needs_scan || self.scan.is_some()
    }
}
