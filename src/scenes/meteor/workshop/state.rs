//! The campaign that is being edited, and the chosen file and level.

use bevy::prelude::{Resource, SystemSet};
use rules::meteor::design::Side;
use rules::meteor::{Campaign, CampaignEditor, Level, LevelError, Role, Setup, Source};
use rules::problem::Problem;
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use super::action::{Action, Selection, Tab};
use super::review::Review;
use super::survey::{Subject, Survey};
use crate::app::{Autosave, Home};
use crate::platform::Watch;
use crate::scenes::meteor::levels::Origin;
use crate::scenes::meteor::packs::Listing;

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
    pub origin: Origin,
    pub(super) packs: Vec<Listing>,
    pub(super) editor: CampaignEditor,
    pub(super) watch: Watch,
    /// The file that is being edited: the chosen level's, or one of its pack's others.
    pub(super) file: String,
    pub(super) level: u32,
    /// `None` while there is no file.
    pub(super) draft: Option<Draft>,
    pub(super) review: Review,
    /// The review and the preview have yet to follow a change.
    pub(super) is_stale: bool,
    pub(super) seed: u64,
    pub(super) tab: Tab,
    pub(super) selection: Option<Selection>,
    pub(super) thing: Option<String>,
    pub(super) held: Option<u64>,
    pub(super) shows_text: bool,
    pub(super) shows_timeline: bool,
    pub(super) is_drawing_path: bool,
    pub(super) asks_for_name: bool,
    /// Why the draft is not saved, and why the folder cannot be read.
    pub(super) save_failure: Option<Problem<LevelError>>,
    pub(super) read_failure: Option<Problem>,
    pub(super) autosave: Autosave<StoredDraft>,
    pub(super) survey: Survey,
    /// The levels of the chart that can be measured, as they are saved.
    pub(super) subjects: Vec<Subject>,
    /// Counts the changes to the draft.
    pub(super) revision: u64,
    /// On egui's clock.
    pub(super) edited_at: f64,
}

pub(super) struct Draft {
    /// The chosen file, as it was when the controls were last in step with it.
    pub base: Source,
    /// The same, as the controls have it.
    pub edited: Source,
}

pub const DRAFTS_FOLDER: &str = "workshop";

/// A draft that could not go into its level file, kept for the next time that the campaign opens.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredDraft {
    pub file: String,
    pub base: String,
    pub edited: String,
    /// False in version 1, whose `edited` lists the dials and lacks the file's comments.
    #[serde(default)]
    pub is_whole_text: bool,
}

impl Stored for StoredDraft {
    const VERSION: u32 = 2;
}

impl Workshop {
    pub(super) fn can(&self, action: &Action) -> bool {
        match action {
            Action::PreviousLevel => self.previous_level().is_some(),
            Action::NextLevel => self.next_level().is_some(),
            Action::Duplicate => self.edited().is_some(),
            Action::AskToDelete => self.selected().is_some() || self.editor.can_delete(&self.file),
            Action::AskToExport => self.is_pack(),
            Action::Undo => self.editor.can_undo() || self.unsaved().is_some(),
            Action::Redo => self.editor.can_redo(),
            Action::Play | Action::Reshuffle => self.review.campaign.is_some(),
            _ => true,
        }
    }

    /// Stepping skips the levels of a gap.
    pub(super) fn previous_level(&self) -> Option<u32> {
        let earlier = self
            .editor
            .ranges()
            .iter()
            .filter(|it| it.first < self.level);
        earlier.map(|range| range.last.min(self.level - 1)).max()
    }

    pub(super) fn next_level(&self) -> Option<u32> {
        let later = self
            .editor
            .ranges()
            .iter()
            .filter(|it| it.last > self.level);
        later.map(|range| range.first.max(self.level + 1)).min()
    }

    pub(super) fn is_pack(&self) -> bool {
        matches!(self.origin, Origin::Pack(_))
    }

    /// Whether the preview shows one thing, and not the level.
    pub fn shows_thing(&self) -> bool {
        self.tab == Tab::Things && self.thing.is_some()
    }

    /// The ship must not destroy the thing on show.
    pub fn holds_fire(&self) -> bool {
        let thing = self.thing.as_ref().and_then(|name| self.review.thing(name));
        self.shows_thing() && thing.is_some_and(|(it, _)| it.side != Side::Player)
    }

    /// The tick at which the preview stands still, if it does.
    pub fn held_tick(&self) -> Option<u64> {
        self.held.filter(|_| !self.shows_thing())
    }

    pub(super) fn selected(&self) -> Option<Selection> {
        self.selection.filter(|_| self.tab == Tab::Place)
    }

    /// A file as the controls have it.
    pub(super) fn source(&self, name: &str) -> Option<&Source> {
        let draft = self.draft.as_ref().map(|draft| &draft.edited);
        draft
            .filter(|it| it.name == name)
            .or_else(|| self.editor.file(name))
    }

    /// The chosen level's file, as the controls have it.
    pub(super) fn level_file(&self) -> Option<&Source> {
        let chosen = self
            .source(&self.file)
            .filter(|file| file.role == Role::Level);
        chosen
            .or_else(|| self.file_of(self.level))
            .or_else(|| self.editor.sources().levels().next())
    }

    /// Its dials, if they can be read.
    pub(super) fn edited(&self) -> Option<&Level> {
        self.level_file()?.level()
    }

    pub(super) fn unsaved(&self) -> Option<&Draft> {
        (self.draft.as_ref()).filter(|draft| draft.base.text != draft.edited.text)
    }

    /// The file that describes a level. Of several, the chosen one comes first.
    pub(super) fn file_of(&self, number: u32) -> Option<&Source> {
        let describes = |file: &&Source| {
            (file.level()).is_some_and(|range| (range.first..=range.last).contains(&number))
        };
        let chosen = self.editor.file(&self.file).into_iter();
        chosen.chain(self.editor.files()).find(describes)
    }

    /// A game of the chosen level.
    pub(super) fn setup(&self, campaign: Campaign) -> Setup {
        Setup {
            level: self.level,
            ..Setup::new(self.origin.mode(), self.seed, campaign)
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
            let draft = self.source(&file.name).and_then(Source::level);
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
}
