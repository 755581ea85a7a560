//! The folder that holds the user's levels and profiles.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::platform::storage;

#[derive(Resource, Debug, Clone)]
pub struct Home {
    root: PathBuf,
}

impl Home {
    /// The folder that the user chose, or else the platform's data folder.
    pub fn new(chosen: Option<PathBuf>) -> Self {
        let root = chosen
            .or_else(storage::data_folder)
            .unwrap_or_else(|| ".".into());
        Self {
            root: storage::absolute(&root),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn levels(&self) -> PathBuf {
        self.root.join("levels")
    }

    pub fn profiles(&self) -> PathBuf {
        self.root.join("profiles")
    }

    pub fn drafts(&self) -> PathBuf {
        self.profiles().join("drafts")
    }

    pub fn crashes(&self) -> PathBuf {
        self.profiles().join("crashes")
    }

    /// The file for a scene's options, which all players share.
    pub fn preferences(&self, scene_name: &str) -> PathBuf {
        self.profiles()
            .join("preferences")
            .join(format!("{scene_name}.ron"))
    }
}
