//! The settings that all scenes and players share, remembered in `profiles/settings.ron`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::profile::PlayerKey;
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use super::home::Home;
use super::launch::Launch;
use super::remembered::{Remembered, remember};
use crate::platform::storage;

const RECENT_FILES: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(remember::<Settings>);
    let world = app.world_mut();
    world.resource_mut::<Settings>().muted_for_now = world.resource::<Launch>().mute;
}

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub master_volume: f32,
    pub effects_volume: f32,
    pub music_volume: f32,
    pub muted: bool,
    pub full_screen: bool,
    pub ui_scale: f32,
    pub light_theme: bool,
    /// No shaking, no flashing, and as little other motion as play allows.
    pub reduced_motion: bool,
    pub(super) player: PlayerKey,
    recent_files: BTreeMap<String, Vec<PathBuf>>,
    /// `--mute`, which is not remembered.
    #[serde(skip)]
    pub muted_for_now: bool,
}

impl Stored for Settings {
    const VERSION: u32 = 1;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.6,
            muted: false,
            full_screen: false,
            ui_scale: 1.0,
            light_theme: false,
            reduced_motion: false,
            player: PlayerKey::Guest,
            recent_files: BTreeMap::new(),
            muted_for_now: false,
        }
    }
}

impl Settings {
    const UI_SCALES: RangeInclusive<f32> = 0.75..=3.0;

    /// The linear gain for sound effects, mute and master volume included.
    pub fn effects_gain(&self) -> f32 {
        self.gain(self.effects_volume)
    }

    /// The linear gain for music, mute and master volume included.
    pub fn music_gain(&self) -> f32 {
        self.gain(self.music_volume)
    }

    /// The files last used in a scene, newest first. The picker keeps its folders here too.
    pub fn recent(&self, scene_name: &str) -> &[PathBuf] {
        self.recent_files.get(scene_name).map_or(&[], Vec::as_slice)
    }

    pub fn add_recent(&mut self, scene_name: &str, path: &Path) {
        // RON cannot hold a path that is not Unicode.
        let path = storage::absolute(path);
        if path.to_str().is_none() {
            return;
        }
        let recent = self.recent_files.entry(scene_name.to_owned()).or_default();
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(RECENT_FILES);
    }

    fn gain(&self, volume: f32) -> f32 {
        // Squared, so that the sliders feel even to the ear.
        if self.muted || self.muted_for_now {
            0.0
        } else {
            (self.master_volume * volume).powi(2)
        }
    }
}

impl Remembered for Settings {
    fn path(home: &Home) -> PathBuf {
        home.profiles().join("settings.ron")
    }

    fn add_from(&mut self, other_copy: Self) {
        for (list, theirs) in other_copy.recent_files {
            let ours = self.recent_files.entry(list).or_default();
            let new: Vec<_> = theirs
                .into_iter()
                .filter(|path| !ours.contains(path))
                .collect();
            ours.extend(new);
            ours.truncate(RECENT_FILES);
        }
    }

    fn mended(mut self) -> Self {
        for (value, range) in [
            (&mut self.master_volume, 0.0..=1.0),
            (&mut self.effects_volume, 0.0..=1.0),
            (&mut self.music_volume, 0.0..=1.0),
            (&mut self.ui_scale, Self::UI_SCALES),
        ] {
            *value = if value.is_nan() {
                1.0
            } else {
                value.clamp(*range.start(), *range.end())
            };
        }
        self
    }
}
