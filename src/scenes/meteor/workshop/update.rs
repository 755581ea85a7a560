//! Applies the workshop's actions, and keeps the controls and the level files in step.

use bevy::prelude::*;
use rules::job::Ready;
use rules::meteor::{CampaignEditor, Edit, Level, LevelError, Mode, Setup, Source};
use rules::problem::Problem;

use super::action::{Action, GameRequest};
use super::state::{DRAFTS_FOLDER, Draft, MAX_METEORS, StoredDraft, Workshop};
use crate::app::{Autosave, Dialogs, Home, Slot, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::platform::watch::Watch;
use crate::scenes::meteor::levels;
use crate::ui::{Minimised, UiContext};

/// An edit is saved once the controls have been still for this long.
const SAVE_DELAY_SECONDS: f32 = 0.3;

pub(super) fn apply(
    mut actions: MessageReader<Action>,
    mut workshop: ResMut<Workshop>,
    mut requests: MessageWriter<GameRequest>,
    (ctx, jobs): (Res<UiContext>, Res<Jobs>),
    (mut dialogs, mut toasts): (ResMut<Dialogs>, ResMut<Toasts>),
) {
    for action in actions.read() {
        ctx.request_repaint();
        let leaves_the_draft = !matches!(
            action,
            Action::Set(..) | Action::Overwrite | Action::Discard | Action::PauseSurvey(_)
        );
        if !workshop.can(action) {
            continue;
        } else if leaves_the_draft && !workshop.save(false) {
            toasts.error("This range is not saved. Save it, or discard your changes.");
            continue;
        }
        let file = workshop.file.clone();
        match action.clone() {
            Action::Open(mode) => {
                workshop.autosave.clear_now();
                *workshop = Workshop::open(&workshop.home, &jobs, mode);
                requests.write(GameRequest::Preview);
            }
            Action::Set(field, value) => {
                if let Some(draft) = &mut workshop.draft {
                    field.set(&mut draft.edited, value);
                }
                workshop.edited_at = ctx.input(|input| input.time);
                workshop.revision += 1;
                workshop.save_failure = None;
                workshop.keep_level_in_range();
            }
            Action::ChooseLevel(number) => workshop.choose_level(Some(number)),
            Action::PreviousLevel => {
                let number = workshop.previous_level();
                workshop.choose_level(number);
            }
            Action::NextLevel => {
                let number = workshop.next_level();
                workshop.choose_level(number);
            }
            Action::ChooseFile(name, number) => {
                (workshop.file, workshop.level) = (name, number);
                workshop.take_draft();
            }
            Action::New => _ = toasts.report(workshop.edit(Edit::Add)),
            Action::Duplicate => _ = toasts.report(workshop.edit(Edit::Duplicate(file))),
            Action::AskToDelete => dialogs.confirm(
                "Delete this range?",
                format!(
                    "{file} will be deleted. Undo brings it back until you leave this campaign."
                ),
                "Delete",
                Action::Delete(file),
            ),
            Action::Delete(name) => _ = toasts.report(workshop.edit(Edit::Delete(name))),
            Action::Undo => _ = toasts.report(workshop.edit(Edit::Undo)),
            Action::Redo => _ = toasts.report(workshop.edit(Edit::Redo)),
            Action::Save => {}
            Action::Overwrite => _ = workshop.save(true),
            Action::Discard => workshop.take_draft(),
            Action::Reshuffle => workshop.seed += 1,
            Action::PauseSurvey(is_paused) => workshop.survey.is_paused = is_paused,
            Action::Play => _ = requests.write_batch(workshop.trial().map(GameRequest::Play)),
            Action::Close => _ = requests.write(GameRequest::Close),
        }
    }
}

/// Takes in what was saved outside, saves what was edited here, and has the preview and the survey
/// follow both.
pub(super) fn follow_up(
    mut workshop: ResMut<Workshop>,
    mut requests: MessageWriter<GameRequest>,
    (ctx, jobs): (Res<UiContext>, Res<Jobs>),
    minimised: Res<Minimised>,
    mut toasts: ResMut<Toasts>,
) {
    let workshop = &mut *workshop;
    if workshop.watch.take_change() {
        workshop.read_failure = workshop.read_files().err().map(Problem::erase);
        if workshop.unsaved().is_none() {
            workshop.take_draft();
        }
        ctx.request_repaint();
    }
    if workshop.unsaved().is_some() && workshop.save_failure.is_none() {
        let (now, is_dragging) = ctx.input(|input| (input.time, input.pointer.any_down()));
        if now - workshop.edited_at >= SAVE_DELAY_SECONDS.into() && !is_dragging {
            workshop.save(false);
        }
        ctx.request_repaint_after_secs(SAVE_DELAY_SECONDS);
    }
    match workshop.stored_draft() {
        None => workshop.autosave.clear(),
        Some(draft) if workshop.save_failure.is_some() => {
            (workshop.autosave).keep(&jobs, &mut toasts, workshop.revision, || Ready(draft));
        }
        Some(_) => {}
    }

    if workshop.renew_preview() {
        requests.write(GameRequest::Preview);
    }
    if minimised.get() {
        return workshop.survey.stop();
    }
    let subjects = workshop.subjects();
    if workshop.survey.update(&jobs, &subjects, workshop.level) {
        ctx.request_repaint();
    }
}

/// Saves any edit and stops measuring, as the workshop leaves the screen or the program ends. An
/// edit that its file cannot take is kept aside.
pub fn suspend(workshop: Option<ResMut<Workshop>>, mut toasts: ResMut<Toasts>) {
    let Some(workshop) = workshop.map(ResMut::into_inner) else {
        return;
    };
    workshop.survey.stop();
    workshop.save(false);
    match workshop.stored_draft() {
        Some(draft) => (workshop.autosave).keep_now(workshop.revision, || Ready(draft)),
        None => workshop.autosave.clear_now(),
    }
    if let Some(failure) = &workshop.save_failure {
        toasts.error(failure);
    }
}

/// What to call the work in the question that is asked before it is lost.
pub fn unsaved(world: &World) -> Option<String> {
    // An edit that only waits for its moment is saved at the exit.
    world.get_resource::<Workshop>()?.save_failure.as_ref()?;
    Some("The level workshop".to_owned())
}

pub fn save(world: &mut World) {
    let _ = world.run_system_cached(suspend);
}

pub fn discard(world: &mut World) {
    if let Some(mut workshop) = world.get_resource_mut::<Workshop>()
        && workshop.save_failure.is_some()
    {
        workshop.take_draft();
    }
}

/// The rules of a range, for a level that starts with `count` meteors whatever its number.
fn with_meteors(range: &Level, count: u32) -> Level {
    let mut level = range.clone();
    (level.meteors.count, level.meteors.extra_per_level) = (count, 0);
    level
}

impl Workshop {
    pub fn open(home: &Home, jobs: &Jobs, mode: Mode) -> Self {
        // Daily has no levels of its own: it plays Arcade's as shipped.
        let mode = if mode.is_customisable() {
            mode
        } else {
            Mode::Arcade
        };
        let stem = |copy| format!("{}-{copy}", mode.name().to_lowercase());
        let slot = Slot::claim(&home.drafts().join(DRAFTS_FOLDER), stem);
        let mut workshop = Self {
            preview: None,
            home: home.clone(),
            mode,
            editor: CampaignEditor::default(),
            watch: Watch::new(jobs, vec![levels::folder(home, mode)]),
            file: String::new(),
            level: 1,
            draft: None,
            seed: 0,
            save_failure: None,
            read_failure: None,
            autosave: Autosave::new(slot, "Your edit will not outlast this run."),
            survey: default(),
            revision: 0,
            edited_at: 0.0,
        };
        workshop.read_failure = workshop.read_files().err().map(Problem::erase);
        workshop.take_draft();
        workshop.recover_draft();
        workshop.renew_preview();
        workshop
    }

    fn recover_draft(&mut self) {
        let recovered = self.autosave.recover(|StoredDraft { file, base, edited }| {
            let base = Source::new(file, base.into()).map_err(|problem| problem.to_string())?;
            let edited = Level::parse_fields(&edited).map_err(|all| all[0].to_string())?;
            Ok(Draft { base, edited })
        });
        match recovered {
            Ok(Some(draft)) => (self.file, self.draft) = (draft.base.name(), Some(draft)),
            Ok(None) => {}
            Err(problem) => self.read_failure = Some(problem.erase()),
        }
        self.keep_level_in_range();
    }

    fn stored_draft(&self) -> Option<StoredDraft> {
        self.unsaved().map(|draft| StoredDraft {
            file: draft.base.name(),
            base: draft.base.text.clone(),
            edited: draft.edited.to_ron(),
        })
    }

    fn read_files(&mut self) -> Result<(), Problem<LevelError>> {
        let sources = levels::level_files(&self.home, self.mode)?;
        self.editor.adopt(levels::with_pictures(sources));
        Ok(())
    }

    /// Makes an edit to the files as they are now, and chooses the file that it changed.
    fn edit(&mut self, edit: Edit) -> Result<(), Problem<LevelError>> {
        self.read_files()?;
        let changed = self.editor.apply(edit, |name, bytes| {
            let path = levels::customise(&self.home, self.mode)?.join(name);
            let written = match bytes {
                Some(bytes) => storage::save(&path, bytes),
                None => storage::remove(&path),
            };
            written.map_err(|problem| problem.map(LevelError::File))
        })?;
        self.file = changed.unwrap_or(self.file.clone());
        self.read_failure = self.read_files().err().map(Problem::erase);
        self.take_draft();
        Ok(())
    }

    /// Returns whether the draft is now all saved.
    fn save(&mut self, overwrites: bool) -> bool {
        let edit = self.unsaved().map(|draft| Edit::Fields {
            base: draft.base.clone().into(),
            edited: draft.edited.clone().into(),
            overwrites,
        });
        self.save_failure = edit.and_then(|edit| self.edit(edit).err());
        self.save_failure.is_none()
    }

    fn choose_level(&mut self, number: Option<u32>) {
        self.level = number.unwrap_or(self.level);
        self.file = (self.file_of(self.level)).map_or(self.file.clone(), Source::name);
        self.take_draft();
    }

    /// Puts the controls in step with the chosen file, or with the nearest if that is gone.
    fn take_draft(&mut self) {
        let files = self.editor.files();
        let has_begun = |file: &&Source| file.level().is_some_and(|it| it.first <= self.level);
        let nearest = || files.iter().rfind(has_begun).or(files.first());
        let file = self.editor.file(&self.file).or_else(nearest);
        self.file = file.map(Source::name).unwrap_or_default();
        self.draft = file.cloned().and_then(|base| {
            let edited = base.level()?.clone();
            Some(Draft { base, edited })
        });
        self.save_failure = None;
        self.keep_level_in_range();
    }

    fn keep_level_in_range(&mut self) {
        if let Some(range) = self.edited() {
            self.level = self.level.min(range.last).max(range.first);
        }
    }

    /// The chosen level, with the rest of its campaign if that has no mistake.
    fn trial(&self) -> Option<Setup> {
        let alone = self.setup(self.sound_range()?.clone());
        let campaign = self.editor.campaign().unwrap_or(alone.campaign.clone());
        Some(Setup { campaign, ..alone })
    }

    /// Returns whether it has changed.
    fn renew_preview(&mut self) -> bool {
        let range = self.sound_range();
        let preview = range.map(|it| self.setup(with_meteors(it, self.previewed_meteors(it))));
        let is_new = preview.is_some() && preview != self.preview;
        if is_new {
            self.preview = preview;
        }
        is_new
    }

    /// The levels of the chart that can be measured, as they are saved.
    fn subjects(&self) -> Vec<(u32, Level)> {
        let subject = |number| {
            let is_sound = |file: &&Source| self.editor.problems(&file.name()).is_empty();
            let range = self.file_of(number).filter(is_sound)?.level()?;
            let count = range.meteor_count(number);
            (count <= MAX_METEORS).then(|| (number, with_meteors(range, count)))
        };
        (1..=self.extent()).filter_map(subject).collect()
    }
}
