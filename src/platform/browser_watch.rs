//! Tells when files change. In a browser only we change them, and always during a frame.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::jobs::Jobs;
use super::storage;

pub struct Watch {
    paths: Vec<PathBuf>,
    known: Mutex<Vec<(PathBuf, u64)>>,
}

impl Watch {
    pub fn new(_: &Jobs, paths: Vec<PathBuf>) -> Self {
        let known = Mutex::new(look(&paths));
        Self { paths, known }
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn take_change(&self) -> bool {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *known, look(&self.paths)) != *known
    }
}

fn look(paths: &[PathBuf]) -> Vec<(PathBuf, u64)> {
    paths
        .iter()
        .flat_map(|path| storage::stamps(path))
        .collect()
}
