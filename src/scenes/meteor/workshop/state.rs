//! The campaign that is being edited, and the chosen file and level.

use std::path::Path;

use bevy::prelude::{Resource, SystemSet};
use rules::meteor::{Campaign, CampaignEditor, Level, LevelError, Mode, Setup, Source};
use rules::problem::Problem;
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::survey::Survey;
use crate::app::{Autosave, Home};
use crate::platform::watch::Watch;
use crate::scenes::meteor::levels;

/// The chart shows no level past this one, and this many of a last range that is longer.
const MAX_CHARTED_LEVEL: u32 = 100;
const MAX_CHARTED_TAIL: u32 = 10;
/// As many as Swarm's last level. Each takes memory in the preview and again in the survey.
pub const MAX_METEORS: u32 = 100_000;
/// This many hide the background of a field the size of the screen.
const MAX_METEORS_PER_SCREEN: f32 = 5_000.0;

/// The workshop's view.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WorkshopSystems;

/// The systems that change the workshop, in a frame and at the exit.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WorkshopUpdate;

/// The part of the window that the panels leave for the preview.
#[derive(Resource)]
pub struct PreviewArea(pub egui::Rect);

#[derive(Resource)]
pub struct Workshop {
    /// The last game without a mistake that the controls have described.
    pub preview: Option<Setup>,
    pub(super) home: Home,
    pub(super) mode: Mode,
    pub(super) editor: CampaignEditor,
    pub(super) watch: Watch,
    pub(super) file: String,
    pub(super) level: u32,
    /// `None` while the chosen file cannot be read.
    pub(super) draft: Option<Draft>,
    pub(super) seed: u64,
    /// Why the draft is not saved, and why the folder cannot be read.
    pub(super) save_failure: Option<Problem<LevelError>>,
    pub(super) read_failure: Option<Problem>,
    pub(super) autosave: Autosave<StoredDraft>,
    pub(super) survey: Survey,
    /// Counts the changes to the draft.
    pub(super) revision: u64,
    /// On egui's clock.
    pub(super) edited_at: f64,
}

pub(super) struct Draft {
    /// The chosen file, as it was when the controls were last in step with it.
    pub base: Source,
    /// Its fields as the controls have them.
    pub edited: Level,
}

pub const DRAFTS_FOLDER: &str = "workshop";

/// A draft that could not go into its level file, kept for the next time that the campaign opens.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredDraft {
    pub file: String,
    pub base: String,
    pub edited: String,
}

impl Stored for StoredDraft {
    const VERSION: u32 = 1;
}

impl Workshop {
    pub(super) fn can(&self, action: &Action) -> bool {
        match action {
            Action::PreviousLevel => self.previous_level().is_some(),
            Action::NextLevel => self.next_level().is_some(),
            Action::Duplicate => self.draft.is_some(),
            Action::AskToDelete => self.editor.files().len() > 1,
            Action::Undo => self.editor.can_undo() || self.unsaved().is_some(),
            Action::Redo => self.editor.can_redo(),
            Action::Play | Action::Reshuffle => self.sound_range().is_some(),
            _ => true,
        }
    }

    /// Stepping skips the levels of a gap.
    pub(super) fn previous_level(&self) -> Option<u32> {
        let earlier = self.editor.ranges().filter(|it| it.first < self.level);
        earlier.map(|range| range.last.min(self.level - 1)).max()
    }

    pub(super) fn next_level(&self) -> Option<u32> {
        let later = self.editor.ranges().filter(|it| it.last > self.level);
        later.map(|range| range.first.max(self.level + 1)).min()
    }

    pub(super) fn edited(&self) -> Option<&Level> {
        self.draft.as_ref().map(|draft| &draft.edited)
    }

    pub(super) fn unsaved(&self) -> Option<&Draft> {
        (self.draft.as_ref()).filter(|draft| draft.base.level() != Some(&draft.edited))
    }

    /// The file that describes a level. Of several, the chosen one comes first.
    pub(super) fn file_of(&self, number: u32) -> Option<&Source> {
        let describes = |file: &&Source| {
            (file.level()).is_some_and(|range| (range.first..=range.last).contains(&number))
        };
        let chosen = self.editor.file(&self.file).into_iter();
        chosen.chain(self.editor.files()).find(describes)
    }

    /// The chosen range's mistakes.
    pub(super) fn mistakes(&self) -> Vec<Problem<LevelError>> {
        match self.unsaved() {
            Some(draft) => (draft.edited.conflicts().into_iter())
                .map(|(_, cause)| Problem::new(cause))
                .collect(),
            None => (self.editor.problems(&self.file).iter())
                .map(|problem| problem.clone().in_file(&self.file))
                .collect(),
        }
    }

    /// The chosen range, unless it has a mistake.
    pub(super) fn sound_range(&self) -> Option<&Level> {
        self.edited().filter(|_| self.mistakes().is_empty())
    }

    /// A game of the chosen level, by these rules alone.
    pub(super) fn setup(&self, range: Level) -> Setup {
        let campaign = Campaign::of_one(range, self.editor.folder().map(Path::to_owned));
        Setup {
            level: self.level,
            ..Setup::new(self.mode, self.seed, campaign)
        }
    }

    /// How many of the chosen level's meteors the preview has.
    pub(super) fn previewed_meteors(&self, range: &Level) -> u32 {
        let screen = Level::default().field;
        let screens = range.field.width * range.field.height / (screen.width * screen.height);
        let room = (screens.max(1.0) * MAX_METEORS_PER_SCREEN) as u32;
        range.meteor_count(self.level).min(room).min(MAX_METEORS)
    }

    /// Each readable file's range, with the draft in place of its own.
    pub(super) fn ranges(&self) -> Vec<Level> {
        let range = |file: &Source| {
            let saved = file.level()?;
            let draft = self.edited().filter(|_| file.name() == self.file);
            Some(draft.unwrap_or(saved).clone())
        };
        self.editor.files().iter().filter_map(range).collect()
    }

    /// The highest level on the chart.
    pub(super) fn extent(&self) -> u32 {
        let ranges = self.ranges();
        let last_start = ranges.iter().map(|range| range.first).max().unwrap_or(1);
        let end = ranges.iter().map(|range| range.last).max().unwrap_or(1);
        end.clamp(last_start, last_start.saturating_add(MAX_CHARTED_TAIL - 1))
            .min(MAX_CHARTED_LEVEL)
    }

    /// The names of the pictures beside the level files.
    pub(super) fn own_images(&self) -> Vec<String> {
        let files = levels::files_in(&levels::folder(&self.home, self.mode)).unwrap_or_default();
        let pictures = (files.iter())
            .filter(|path| ["png", "jpg", "jpeg"].contains(&&*rules::files::extension(path)));
        let names = pictures.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        names.collect()
    }
}
