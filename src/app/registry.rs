//! What each scene tells the app about itself. Nothing else lists the scenes.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::files::{self, FileError};
use rules::problem::Problem;
use rules::profile::{Profile, RecordKind};
use rules::{store, text};

use super::file_kind::{FileKind, StoredFile};
use super::home::Home;
use super::scene::Scene;
use crate::platform::storage;

/// A column of the table of all players: its heading, and how to get its value.
pub type SummaryColumn = (&'static str, fn(&Profile) -> String);

type NamedBytes = (String, Vec<u8>);

/// All that the app knows of a scene.
#[derive(Clone, Copy)]
pub struct SceneInfo {
    pub scene: Scene,
    pub plugin: fn(&mut App),
    pub title: &'static str,
    /// One line for the menu card, of up to about 30 characters.
    pub tagline: &'static str,
    /// Paints the card's picture to fill the rectangle, whatever its shape.
    pub picture: fn(&egui::Painter, egui::Rect),
    /// The body of the F1 dialog.
    pub help: fn(&mut egui::Ui, &World),
    /// Whether it is worth waking now and then to look for a gamepad.
    pub uses_gamepad: bool,
    /// Whether it has a layout for a phone. If not, its usual one is scaled down.
    pub fits_phone: bool,

    /// Its part of a player's profile.
    pub record: Option<RecordKind>,
    /// The player's best in a few words, if they have one.
    pub best: fn(&Profile) -> Option<String>,
    /// Names and values for the player's page; none if they have not played.
    pub records: fn(&Profile) -> Vec<(String, String)>,
    /// Draws something richer at the top of that page, and returns whether it had anything to show.
    pub showcase: fn(&mut egui::Ui, &Profile, &Home) -> bool,
    pub summary: &'static [SummaryColumn],

    pub files: &'static [FileKind],
    /// Whether it takes a file of another scene's kind when it is the one showing.
    pub also_opens: fn(&[u8]) -> bool,
    /// Opens a file from the command line or a drop. The scene is showing by then.
    pub open: fn(&mut World, PathBuf),
    /// The name and the bytes of a file that opens what is showing, for a link.
    pub share: fn(&World) -> Option<NamedBytes>,
    pub stored: &'static [StoredFile],
    /// The problems of a folder as a whole, for `check`.
    pub check_folder: fn(&Path) -> Vec<Problem>,
    /// The folder that a path is or belongs to, if that is one work, to be opened and checked whole.
    pub whole_of: fn(&Path) -> Option<PathBuf>,
}

impl SceneInfo {
    /// A scene with no records and no files. Name what differs, and end with `..` and this.
    pub const fn new(scene: Scene, plugin: fn(&mut App)) -> Self {
        Self {
            scene,
            plugin,
            title: scene.0,
            tagline: "",
            picture: |_, _| {},
            help: |_, _| {},
            uses_gamepad: false,
            fits_phone: false,
            record: None,
            best: |_| None,
            records: |_| Vec::new(),
            showcase: |_, _, _| false,
            summary: &[],
            files: &[],
            also_opens: |_| false,
            open: |_, _| {},
            share: |_| None,
            stored: &[],
            check_folder: |_| Vec::new(),
            whole_of: |_| None,
        }
    }
}

/// The scenes that the menu opens, in its order.
#[derive(Resource, Clone, Deref, DerefMut)]
pub struct SceneRegistry(Vec<SceneInfo>);

impl SceneRegistry {
    pub fn new(scenes: Vec<SceneInfo>) -> Self {
        Self(scenes)
    }

    pub fn info(&self, scene: Scene) -> Option<SceneInfo> {
        self.iter().find(|info| info.scene == scene).copied()
    }

    pub fn named(&self, name: &str) -> Option<Scene> {
        self.iter()
            .map(|info| info.scene)
            .find(|scene| scene.0 == name)
    }

    pub fn record_kinds(&self) -> Vec<RecordKind> {
        self.iter().filter_map(|info| info.record).collect()
    }

    /// No reader takes a larger file.
    pub fn size_limit(&self) -> u64 {
        let limits = self.kinds().map(|(_, kind)| kind.size_limit);
        limits.fold(store::MAX_FILE_BYTES, u64::max)
    }

    /// Every kind of file with its scene, in order of precedence.
    pub fn kinds(&self) -> impl Iterator<Item = (Scene, &'static FileKind)> + use<> {
        let of_scene = |info: &SceneInfo| {
            let scene = info.scene;
            info.files.iter().map(move |kind| (scene, kind))
        };
        let mut kinds: Vec<_> = self.iter().flat_map(of_scene).collect();
        kinds.sort_by_key(|(_, kind)| kind.precedence);
        kinds.into_iter()
    }

    /// Tells a file's kind from its content. The `showing` scene, the file's folder and its
    /// extension settle what that leaves open, in this order.
    pub fn kind_of(
        &self,
        path: &Path,
        bytes: &[u8],
        showing: Option<Scene>,
    ) -> Result<(Scene, &'static FileKind), Problem> {
        let by_scene = self
            .kinds()
            .filter(|&(scene, _)| Some(scene) == showing)
            .last();
        let by_folder = self.kind_of_folder(path);
        if let Some(by_content) = self.kinds().find(|(_, kind)| (kind.recognises)(bytes)) {
            let is_settled = Some(by_content.0) == showing;
            let mut hints = [by_scene, by_folder].into_iter().flatten();
            let hinted = hints.find(|(_, kind)| !is_settled && (kind.could_be)(bytes));
            return Ok(hinted.unwrap_or(by_content));
        }
        // A faulty file gets the best message from the reader that it was meant for.
        let meant = by_scene
            .or(by_folder)
            .or_else(|| self.kind_of_extension(path));
        meant.ok_or_else(|| Problem::new(self.why_not_ours(bytes)).in_file(path))
    }

    pub fn whole_of(&self, path: &Path) -> Option<(Scene, PathBuf)> {
        (self.iter()).find_map(|info| Some((info.scene, (info.whole_of)(path)?)))
    }

    /// The scene that opens a file.
    pub fn scene_for_file(&self, path: &Path, showing: Option<Scene>) -> Result<Scene, Problem> {
        if let Some((scene, _)) = self.whole_of(path) {
            return Ok(scene);
        } else if storage::exists(path) && !storage::is_file(path) {
            let cause = FileError::Unreadable("it is not a file".to_owned());
            return Err(Problem::new(cause).in_file(path).erase());
        }
        let bytes = storage::read(path, self.size_limit()).map_err(Problem::erase)?;
        match showing.and_then(|scene| self.info(scene)) {
            Some(info) if (info.also_opens)(&bytes) => Ok(info.scene),
            _ => Ok(self.kind_of(path, &bytes, showing)?.0),
        }
    }

    fn kind_of_folder(&self, path: &Path) -> Option<(Scene, &'static FileKind)> {
        let path = storage::absolute(path);
        path.ancestors().skip(1).find_map(|folder| {
            let name = folder.file_name()?.to_str()?.to_lowercase();
            self.kinds()
                .find(|(_, kind)| kind.folders.contains(&name.as_str()))
        })
    }

    /// An extension that several kinds share, such as `.txt`, tells nothing.
    fn kind_of_extension(&self, path: &Path) -> Option<(Scene, &'static FileKind)> {
        let extension = files::extension(path);
        let mut kinds = self
            .kinds()
            .filter(|(_, kind)| kind.extensions.contains(&extension.as_str()));
        kinds
            .next()
            .filter(|_| extension != "txt" && kinds.next().is_none())
    }

    fn why_not_ours(&self, bytes: &[u8]) -> String {
        let names: Vec<_> = self
            .iter()
            .flat_map(|info| info.files)
            .map(|kind| kind.name)
            .collect();
        let cause = match text::read(bytes) {
            Ok(text) if text.trim().is_empty() => "the file is empty".to_owned(),
            Ok(_) => "not a file of ours".to_owned(),
            Err(error) => format!("not a file of ours, or {error}"),
        };
        format!("{cause}; Pentacade reads {}", names.join(", "))
    }
}
