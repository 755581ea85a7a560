//! Applies the workshop's actions, and has the files, the preview and the survey follow them.

use std::path::Path;

use bevy::prelude::*;
use rules::job::Ready;
use rules::meteor::design::forms::{pushed, removed};
use rules::meteor::{Edit, Setup, pack_id};
use rules::problem::Problem;
use rules::{files, ron_syntax};

use super::action::{Action, GameRequest, Selection, Tab};
use super::files::with_meteors;
use super::review::{Review, showcase, sources_for};
use super::state::Workshop;
use crate::app::{Dialogs, FilePicker, Pick, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::meteor::levels::Origin;
use crate::scenes::meteor::packs;
use crate::ui::{Minimised, UiContext};

/// An edit is saved once the controls have been still for this long.
const SAVE_DELAY_SECONDS: f32 = 0.3;
const NOT_SAVED: &str = "This file is not saved. Save it, or discard your changes.";

pub(super) fn apply(
    mut actions: MessageReader<Action>,
    mut workshop: ResMut<Workshop>,
    mut requests: MessageWriter<GameRequest>,
    (ctx, jobs, mut picker): (Res<UiContext>, Res<Jobs>, ResMut<FilePicker>),
    (mut dialogs, mut toasts): (ResMut<Dialogs>, ResMut<Toasts>),
) {
    let workshop = &mut *workshop;
    for action in actions.read() {
        ctx.request_repaint();
        if !workshop.can(action) || workshop.look(action) {
            continue;
        }
        let (file, level_file) = (
            workshop.file.clone(),
            workshop.level_file().map(|it| it.name.clone()),
        );
        let stays_in_the_draft = match action {
            Action::Write(name, _) => *name == file,
            Action::Set(..) => level_file == Some(file.clone()),
            _ => matches!(action, Action::Overwrite | Action::Discard),
        };
        if !stays_in_the_draft && !workshop.save(false) {
            toasts.error(NOT_SAVED);
            continue;
        }
        (workshop.is_stale, workshop.edited_at) = (true, ctx.input(|input| input.time));
        match (action.clone(), workshop.selected()) {
            (Action::Open(origin), _) => workshop.switch_to(origin, &jobs),
            (Action::AskToOpenPack, _) => {
                let pick = Pick::folder("Open a pack's folder");
                picker.ask(pick, |path| Action::Open(Origin::Pack(path)));
            }
            (Action::NewPack(name), _) => {
                let id = packs::free_id(
                    &workshop.home,
                    &pack_id(files::stem_for(&name, "pack").as_ref()),
                );
                let folder = packs::folder(&workshop.home).join(id);
                if toasts.report(packs::create_named(&folder, &name)).is_some() {
                    workshop.switch_to(Origin::Pack(folder), &jobs);
                }
            }
            (Action::AskToExport, _) => {
                let name = pack_id(&workshop.origin.path(&workshop.home)) + ".zip";
                picker.ask(
                    Pick::save("Export the pack", &name).format("Pack", "zip"),
                    Action::Export,
                );
            }
            (Action::Export(path), _) => match workshop.export(&path) {
                Ok(()) => toasts.success(format!("Exported {}", files::file_name(&path))),
                Err(problems) => dialogs.alert_problems("Cannot export the pack", problems),
            },

            (Action::Set(field, value), _) => {
                let text = workshop.level_file().and_then(|file| {
                    let mut level = file.level()?.clone();
                    field.set(&mut level, value);
                    level.rewrite(&file.text).ok()
                });
                _ = level_file
                    .zip(text)
                    .map(|(name, text)| toasts.report(workshop.write(name, &text)));
            }
            (Action::Write(name, text), _) => _ = toasts.report(workshop.write(name, &text)),
            (Action::ChooseLevel(number), _) => workshop.choose_level(Some(number)),
            (Action::PreviousLevel, _) => workshop.choose_level(workshop.previous_level()),
            (Action::NextLevel, _) => workshop.choose_level(workshop.next_level()),
            (Action::ChooseFile(name, number), _) => {
                (workshop.file, workshop.level, workshop.selection) = (name, number, None);
                workshop.take_draft();
            }
            (Action::ChooseThing(name), _) => {
                let home = workshop
                    .review
                    .thing(&name)
                    .and_then(|(_, file)| file.clone());
                (workshop.thing, workshop.tab) = (Some(name), Tab::Things);
                workshop.turn_to(home);
            }
            (Action::Show(tab), _) => {
                workshop.tab = tab;
                workshop.held = workshop.held.or((tab == Tab::Place).then_some(0));
                let thing = workshop
                    .thing
                    .as_ref()
                    .and_then(|it| workshop.review.thing(it));
                workshop.turn_to(match tab {
                    Tab::Things => thing.and_then(|(_, file)| file.clone()),
                    _ => level_file,
                });
            }
            (Action::Duplicate | Action::AskToDelete, Some(selection)) => {
                let edit = workshop.copy_or_remove(selection, matches!(action, Action::Duplicate));
                _ = level_file
                    .zip(edit)
                    .map(|(name, text)| toasts.report(workshop.write(name, &text)));
            }
            (Action::New, _) => _ = toasts.report(workshop.edit(Edit::Add)),
            (Action::Duplicate, _) => {
                _ = toasts.report(workshop.edit(Edit::Duplicate(level_file.unwrap_or(file))))
            }
            (Action::AskToDelete, _) => dialogs.confirm(
                "Delete this range?",
                format!(
                    "{file} will be deleted. Undo brings it back until you leave this campaign."
                ),
                "Delete",
                Action::Delete(file),
            ),
            (Action::Delete(name), _) => _ = toasts.report(workshop.edit(Edit::Delete(name))),
            (Action::Undo, _) => _ = toasts.report(workshop.edit(Edit::Undo)),
            (Action::Redo, _) => _ = toasts.report(workshop.edit(Edit::Redo)),
            (Action::Overwrite, _) => _ = workshop.save(true),
            (Action::Discard, _) => workshop.take_draft(),
            (Action::Reshuffle, _) => workshop.seed += 1,
            (Action::Play, _) => {
                workshop.renew();
                requests.write_batch(workshop.trial().map(GameRequest::Play));
            }
            (Action::Close, _) => {
                let pack = workshop
                    .is_pack()
                    .then(|| pack_id(&workshop.origin.path(&workshop.home)));
                requests.write(GameRequest::Close(pack));
            }
            _ => {}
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
        workshop.read_again(&jobs);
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

    if workshop.is_stale && workshop.renew() {
        requests.write(GameRequest::Preview);
    }
    // Nobody sees the chart behind the timeline.
    if minimised.get() || workshop.shows_timeline {
        return workshop.survey.stop();
    }
    if workshop
        .survey
        .update(&jobs, &workshop.subjects, workshop.level)
    {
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

impl Workshop {
    /// Applies an action that changes only what is looked at, and returns whether it was one.
    fn look(&mut self, action: &Action) -> bool {
        match *action {
            Action::AskForNewPack => self.asks_for_name ^= true,
            Action::Select(selection) => {
                self.is_stale |= self.shows_thing();
                (self.selection, self.is_drawing_path) = (selection, false);
                self.tab = if selection.is_some() {
                    Tab::Place
                } else {
                    self.tab
                };
            }
            Action::ShowText(is_shown) => self.shows_text = is_shown,
            Action::ShowTimeline(is_shown) => self.shows_timeline = is_shown,
            Action::DrawPath(is_on) => self.is_drawing_path = is_on,
            Action::Hold(tick) => self.held = tick,
            Action::PauseSurvey(is_paused) => self.survey.is_paused = is_paused,
            _ => return false,
        }
        true
    }

    fn switch_to(&mut self, origin: Origin, jobs: &Jobs) {
        self.autosave.clear_now();
        *self = Self {
            shows_text: self.shows_text,
            preview: self.preview.take(),
            ..Self::open(&self.home, jobs, origin)
        };
        self.is_stale = true;
    }

    fn turn_to(&mut self, file: Option<String>) {
        if let Some(file) = file {
            self.file = file;
            self.take_draft();
        }
    }

    fn choose_level(&mut self, number: Option<u32>) {
        (self.level, self.selection) = (number.unwrap_or(self.level), None);
        self.held = self.held.map(|_| 0);
        self.turn_to(self.file_of(self.level).map(|file| file.name.clone()));
    }

    /// The level's text with a copy of the selection, which is then selected, or without it.
    fn copy_or_remove(&mut self, selection: Selection, copies: bool) -> Option<String> {
        let source = self.level_file()?.text.clone();
        let file = ron_syntax::parse(&source).ok()?;
        let list = file.find(selection.list())?;
        let (entry, index) = (
            list.listed().get(selection.index)?.text(),
            list.listed().len(),
        );
        self.selection = copies.then_some(Selection { index, ..selection });
        Some(if copies {
            pushed(list, entry)
        } else {
            removed(list, selection.index)
        })
    }

    fn export(&self, path: &Path) -> Result<(), Vec<Problem>> {
        let sources = self.editor.sources();
        sources
            .load()
            .map_err(|all| Vec::from_iter(all.into_iter().map(Problem::erase)))?;
        let zip = sources
            .pack
            .clone()
            .unwrap_or_default()
            .zip()
            .map_err(|it| vec![it.erase()])?;
        storage::save(path, zip).map_err(|problem| vec![problem.erase()])
    }

    /// The chosen level, with the rest of its campaign if that has no mistake.
    fn trial(&self) -> Option<Setup> {
        let alone = self.review.campaign.clone()?;
        Some(self.setup(self.editor.sources().load().unwrap_or(alone)))
    }

    /// Reviews the files, and returns whether the preview has changed.
    pub(super) fn renew(&mut self) -> bool {
        self.is_stale = false;
        let draft = self.draft.as_ref().map(|draft| &draft.edited);
        let Some(level) = self.level_file() else {
            self.review = Review::default();
            return false;
        };
        let sources = sources_for(self.editor.sources(), level, draft);
        self.review = Review::of(&sources);
        let thing = self.thing.as_ref().filter(|_| self.shows_thing());
        let campaign = self.review.campaign.as_ref().and_then(|campaign| {
            let range = campaign.level(self.level);
            match thing.and_then(|name| self.review.thing(name)) {
                Some((thing, _)) => showcase(sources, thing),
                None => {
                    Some(campaign.with_only(with_meteors(range, self.previewed_meteors(range))))
                }
            }
        });
        let preview = campaign.map(|campaign| self.setup(campaign));
        let is_new = preview.is_some() && preview != self.preview;
        if is_new {
            self.preview = preview;
        }
        is_new
    }
}
