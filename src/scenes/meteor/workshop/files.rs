//! Keeps the workshop's draft and the campaign's files in step.

use bevy::prelude::default;
use rules::meteor::{
    Campaign, CampaignEditor, Edit, Level, LevelError, Mode, Role, Source, pack_id,
};
use rules::problem::Problem;

use super::action::Tab;
use super::state::{DRAFTS_FOLDER, Draft, MAX_METEORS, StoredDraft, Workshop};
use super::survey::Subject;
use crate::app::{Autosave, Home, Slot};
use crate::platform::Watch;
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::meteor::levels::{self, Origin};
use crate::scenes::meteor::packs;

type Outcome<Success = ()> = Result<Success, Problem<LevelError>>;

/// The rules of a range, for a level that starts with `count` meteors whatever its number.
pub fn with_meteors(range: &Level, count: u32) -> Level {
    let mut level = range.clone();
    (level.meteors.count, level.meteors.extra_per_level) = (count, 0);
    level
}

fn watch(home: &Home, jobs: &Jobs, origin: &Origin) -> Watch {
    let path = origin.path(home);
    let paths = [
        vec![path.join("levels")],
        packs::inner_folders(&path),
        vec![path],
    ];
    Watch::new(jobs, paths.concat())
}

impl Workshop {
    pub fn open(home: &Home, jobs: &Jobs, origin: Origin) -> Self {
        let (origin, name) = match origin {
            Origin::Pack(path) => (
                Origin::Pack(path.clone()),
                format!("pack-{}", pack_id(&path)),
            ),
            // Daily has no levels of its own: it plays Arcade's as shipped.
            _ if !origin.mode().is_customisable() => (Origin::Mode(Mode::Arcade), "arcade".into()),
            _ => (
                Origin::Mode(origin.mode()),
                origin.mode().name().to_lowercase(),
            ),
        };
        let slot = Slot::claim(&home.drafts().join(DRAFTS_FOLDER), |copy| {
            format!("{name}-{copy}")
        });
        let is_pack = matches!(origin, Origin::Pack(_));
        let mut workshop = Self {
            preview: None,
            home: home.clone(),
            watch: watch(home, jobs, &origin),
            origin,
            packs: packs::list(home),
            editor: CampaignEditor::default(),
            file: String::new(),
            level: 1,
            draft: None,
            review: default(),
            is_stale: true,
            seed: 0,
            tab: if is_pack { Tab::Place } else { Tab::Level },
            selection: None,
            thing: None,
            held: is_pack.then_some(0),
            shows_text: false,
            shows_timeline: is_pack,
            is_drawing_path: false,
            asks_for_name: false,
            save_failure: None,
            read_failure: None,
            autosave: Autosave::new(slot, "Your edit will not outlast this run."),
            survey: default(),
            subjects: Vec::new(),
            revision: 0,
            edited_at: 0.0,
        };
        workshop.read_failure = workshop.read_files().err().map(Problem::erase);
        workshop.take_draft();
        workshop.recover_draft();
        workshop.renew();
        workshop
    }

    fn recover_draft(&mut self) {
        let root = self
            .editor
            .sources()
            .pack
            .as_ref()
            .map(|pack| pack.path.clone());
        let recovered = self.autosave.recover(|stored: StoredDraft| {
            let base = match &root {
                Some(root) => Source::in_pack(root, &stored.file, stored.base.into()),
                None => Source::new(stored.file, stored.base.into()),
            };
            let base = base.map_err(|problem| problem.to_string())?;
            let text = match stored.is_whole_text {
                true => Ok(stored.edited),
                false => Level::parse_fields(&stored.edited).and_then(|it| it.rewrite(&base.text)),
            };
            let edited = base.with_text(&text.map_err(|all| all[0].to_string())?);
            Ok(Draft {
                edited: edited.map_err(|problem| problem.to_string())?,
                base,
            })
        });
        match recovered {
            Ok(Some(draft)) => (self.file, self.draft) = (draft.base.name.clone(), Some(draft)),
            Ok(None) => {}
            Err(problem) => self.read_failure = Some(problem.erase()),
        }
        self.keep_level_in_range();
    }

    pub(super) fn stored_draft(&self) -> Option<StoredDraft> {
        self.unsaved().map(|draft| StoredDraft {
            file: draft.base.name.clone(),
            base: draft.base.text.clone(),
            edited: draft.edited.text.clone(),
            is_whole_text: true,
        })
    }

    fn read_files(&mut self) -> Outcome {
        let sources = self.origin.files(&self.home)?;
        self.editor.adopt(levels::with_media(sources));
        (self.subjects, self.is_stale) = (self.find_subjects(), true);
        Ok(())
    }

    /// Takes in whatever has been saved outside.
    pub(super) fn read_again(&mut self, jobs: &Jobs) {
        self.watch = watch(&self.home, jobs, &self.origin);
        self.read_failure = self.read_files().err().map(Problem::erase);
        self.packs = packs::list(&self.home);
        if self.unsaved().is_none() {
            self.take_draft();
        }
    }

    /// Changes the draft of a file, which is from now on the chosen one.
    pub(super) fn write(&mut self, name: String, text: &str) -> Outcome {
        if name != self.file {
            self.file = name;
            self.take_draft();
        }
        if let Some(draft) = &mut self.draft {
            draft.edited = draft.edited.with_text(text)?;
        }
        (self.revision, self.save_failure) = (self.revision + 1, None);
        self.keep_level_in_range();
        Ok(())
    }

    /// Makes an edit to the files as they are now, and chooses the file that it changed. The first
    /// edit copies a campaign of ours to the home, and unpacks a zip beside itself.
    pub(super) fn edit(&mut self, edit: Edit) -> Outcome {
        self.read_files()?;
        let (pack, origin) = (self.editor.sources().pack.clone(), &mut self.origin);
        let changed = self.editor.apply(edit, |name, bytes| {
            let folder = match (&mut *origin, pack) {
                (Origin::Pack(path), Some(pack)) if !storage::is_folder(path) => {
                    let folder = path.with_file_name(pack_id(path));
                    packs::unpack(&pack, &folder)?;
                    path.clone_from(&folder);
                    folder
                }
                (Origin::Pack(path), _) => path.clone(),
                _ => levels::customise(&self.home, origin.mode())?,
            };
            let written = match bytes {
                Some(bytes) => storage::save_with_folders(&folder.join(name), bytes),
                None => storage::remove(&folder.join(name)),
            };
            written.map_err(|problem| problem.map(LevelError::File))
        })?;
        self.file = changed.unwrap_or(self.file.clone());
        self.read_failure = self.read_files().err().map(Problem::erase);
        self.take_draft();
        Ok(())
    }

    /// Returns whether the draft is now all saved.
    pub(super) fn save(&mut self, overwrites: bool) -> bool {
        let edit = self.unsaved().map(|draft| Edit::Text {
            base: draft.base.clone().into(),
            text: draft.edited.text.clone(),
            overwrites,
        });
        self.save_failure = edit.and_then(|edit| self.edit(edit).err());
        self.save_failure.is_none()
    }

    /// Puts the controls in step with the chosen file, or with the nearest if that is gone.
    pub(super) fn take_draft(&mut self) {
        let files = self.editor.files();
        let has_begun = |file: &&Source| file.level().is_some_and(|it| it.first <= self.level);
        let nearest = || files.iter().rfind(has_begun).or(files.first());
        let file = self.editor.file(&self.file).or_else(nearest);
        self.file = file.map(|file| file.name.clone()).unwrap_or_default();
        self.draft = file.cloned().map(|base| Draft {
            edited: base.clone(),
            base,
        });
        (self.save_failure, self.is_stale) = (None, true);
        self.keep_level_in_range();
    }

    fn keep_level_in_range(&mut self) {
        if let Some(range) = self.edited() {
            self.level = self.level.min(range.last).max(range.first);
        }
    }

    fn find_subjects(&self) -> Vec<Subject> {
        let sources = self.editor.sources();
        let whole = sources.pack.as_ref().map(|_| sources.load().ok());
        let subject = |number| {
            let file = self
                .file_of(number)
                .filter(|file| file.role == Role::Level)?;
            let mut problems = self.editor.problems().iter().filter(|it| !it.is_warning);
            let is_sound = problems.all(|it| it.file.as_ref() != Some(&file.path));
            let range = file.level().filter(|_| is_sound)?;
            let count = Some(range.meteor_count(number)).filter(|&count| count <= MAX_METEORS)?;
            let range = with_meteors(range, count);
            Some(match &whole {
                Some(campaign) => (number, campaign.as_ref()?.with_only(range)),
                None => (number, Campaign::of_one(range)),
            })
        };
        (1..=self.extent()).filter_map(subject).collect()
    }
}
