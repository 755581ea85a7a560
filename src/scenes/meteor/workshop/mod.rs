//! The level workshop: every field beside the running level, a timeline, and measured difficulty.
//!
//! This file holds its state and carries out requests; `panels` draws it and makes them.

mod chart;
mod commands;
mod difficulty;
mod form;
mod panels;
mod survey;

use std::path::Path;
use std::time::Duration;

use bevy::prelude::Message;
use rules::meteor::{Campaign, Level, LevelError, Mode, Page, Setup, Workbench};
use rules::problem::Problem;

use super::levels;
use crate::app::{Home, Shell};
pub use commands::menus;
pub use difficulty::Difficulty;
use survey::Survey;

/// An edit is saved once the controls have been still for this long.
const SAVE_DELAY: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(400);
/// The chart shows no level past this one, and this many of a last range that is longer.
const MAX_CHARTED_LEVEL: u32 = 100;
const MAX_CHARTED_TAIL: u32 = 10;

/// What the scene does for the workshop.
#[derive(Debug)]
pub enum Action {
    /// Run this game on autopilot, in place of the last one.
    Preview(Setup),
    /// Let the player play this game, and then come back.
    PlayFrom(Setup),
    Close,
}

pub struct Shown {
    /// Where the preview goes.
    pub view: egui::Rect,
    pub action: Option<Action>,
}

/// What the menus, panels and dialogs ask for.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum Request {
    Open(Mode),
    ChooseLevel(u32),
    PreviousLevel,
    NextLevel,
    ChooseFile(String, u32),
    New,
    Duplicate,
    AskToDelete,
    Delete(String),
    Undo,
    Redo,
    Save,
    Discard,
    Reshuffle,
    Play,
    Close,
}

/// The chosen file's fields as the controls have them, and as they were when last in step with it.
struct Draft {
    edited: Level,
    original: Level,
}

pub struct Workshop {
    mode: Mode,
    bench: Workbench,
    file: String,
    level: u32,
    /// `None` while the chosen file cannot be read.
    draft: Option<Draft>,
    seed: u64,
    /// Why the draft is not saved, or the folder cannot be read.
    save_failure: Option<String>,
    read_failure: Option<String>,
    survey: Survey,
    previewed: Option<Setup>,
    /// On egui's clock.
    edited_at: f64,
    polled_at: f64,
}

impl Workshop {
    pub fn open(home: &Home, mode: Mode) -> Self {
        // Daily has no levels of its own: it plays Arcade's as shipped.
        let mode = if mode.is_customisable() {
            mode
        } else {
            Mode::Arcade
        };
        let mut workshop = Self {
            mode,
            bench: Workbench::new(levels::folder(home, mode), levels::shipped_sources(mode)),
            file: String::new(),
            level: 1,
            draft: None,
            seed: 0,
            save_failure: None,
            read_failure: None,
            survey: Survey::default(),
            previewed: None,
            edited_at: 0.0,
            polled_at: 0.0,
        };
        workshop.poll();
        workshop
    }

    /// Adds the workshop's panels to the window's root `ui`, and carries out their requests after
    /// those given.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        shell: &mut Shell,
        mut requests: Vec<Request>,
    ) -> Shown {
        let ctx = ui.ctx().clone();
        let (now, is_dragging) = ctx.input(|input| (input.time, input.pointer.any_down()));
        if now - self.polled_at >= POLL_INTERVAL.as_secs_f64() {
            self.polled_at = now;
            self.poll();
        }
        ctx.request_repaint_after(SAVE_DELAY.min(POLL_INTERVAL));

        let before = self.edited().cloned();
        let view = panels::show(ui, self, &mut requests);
        if self.edited() != before.as_ref() {
            self.edited_at = now;
            self.save_failure = None;
            self.keep_level_in_range();
        }
        let is_still = now - self.edited_at >= SAVE_DELAY.as_secs_f64() && !is_dragging;
        if is_still && self.save_failure.is_none() {
            self.save();
        }
        let action = requests
            .into_iter()
            .find_map(|request| self.carry_out(request, shell));
        Shown {
            view,
            action: action.or_else(|| self.new_preview()),
        }
    }

    /// Saves any edit and stops measuring, for as long as the workshop is not shown. An error says
    /// why an edit is still unsaved.
    pub fn rest(&mut self) -> Result<(), String> {
        self.survey.stop();
        self.save();
        self.save_failure.clone().map_or(Ok(()), Err)
    }

    fn carry_out(&mut self, request: Request, shell: &mut Shell) -> Option<Action> {
        // Nothing may leave an unsaved draft behind.
        if request != Request::Discard && !self.save() {
            shell
                .toasts
                .error("This range is not saved. Try again, or discard your changes.");
            return None;
        }
        let file = self.file.clone();
        let touched: Result<Option<String>, Problem<LevelError>> = match request {
            Request::Open(mode) => {
                *self = Self::open(&shell.home, mode);
                return None;
            }
            Request::ChooseLevel(number) => Ok(self.choose_level(number)),
            Request::PreviousLevel => Ok(self.choose_level(self.previous_level()?)),
            Request::NextLevel => Ok(self.choose_level(self.next_level()?)),
            Request::ChooseFile(name, number) => {
                self.level = number;
                Ok(Some(name))
            }
            Request::New => self.bench.add().map(Some),
            Request::Duplicate => self.bench.duplicate(&file).map(Some),
            Request::AskToDelete => {
                let warning = format!(
                    "{file} will be deleted. Undo brings it back until you leave this campaign."
                );
                shell.dialogs.confirm(
                    "Delete this range?",
                    warning,
                    "Delete",
                    Request::Delete(file),
                );
                return None;
            }
            Request::Delete(name) => self.bench.delete(&name).map(|()| None),
            Request::Undo => self.bench.undo(),
            Request::Redo => self.bench.redo(),
            Request::Save | Request::Discard => Ok(None),
            Request::Reshuffle => {
                self.seed += 1;
                Ok(None)
            }
            Request::Play => {
                self.survey.stop();
                self.previewed = None;
                let alone = self.setup()?;
                let campaign = self.bench.campaign().unwrap_or(alone.campaign.clone());
                return Some(Action::PlayFrom(Setup { campaign, ..alone }));
            }
            Request::Close => return Some(Action::Close),
        };
        self.file = shell.report(touched).flatten().unwrap_or(file);
        self.take_draft();
        None
    }

    fn can(&self, request: &Request) -> bool {
        match request {
            Request::PreviousLevel => self.previous_level().is_some(),
            Request::NextLevel => self.next_level().is_some(),
            Request::Duplicate => self.draft.is_some(),
            Request::AskToDelete => self.bench.pages().len() > 1,
            Request::Undo => self.bench.can_undo() || self.is_unsaved(),
            Request::Redo => self.bench.can_redo(),
            Request::Play | Request::Reshuffle => {
                self.draft.is_some() && self.mistakes().is_empty()
            }
            _ => true,
        }
    }

    /// Returns the name of the file that describes it.
    fn choose_level(&mut self, number: u32) -> Option<String> {
        self.level = number;
        self.page_of(number).map(|page| page.name.clone())
    }

    /// Stepping skips the levels of a gap.
    fn previous_level(&self) -> Option<u32> {
        let earlier = self.ranges().filter(|range| range.first < self.level);
        earlier.map(|range| range.last.min(self.level - 1)).max()
    }

    fn next_level(&self) -> Option<u32> {
        let later = self.ranges().filter(|range| range.last > self.level);
        later.map(|range| range.first.max(self.level + 1)).min()
    }

    fn ranges(&self) -> impl Iterator<Item = &Level> {
        self.bench
            .pages()
            .iter()
            .filter_map(|page| page.level.as_ref())
    }

    /// Returns whether the draft is now all saved.
    fn save(&mut self) -> bool {
        let Some(draft) = self.draft.as_ref().filter(|_| self.is_unsaved()) else {
            return true;
        };
        match self.bench.edit(&self.file, &draft.original, &draft.edited) {
            Ok(()) => self.take_draft(),
            Err(problem) => self.save_failure = Some(problem.to_string()),
        }
        self.save_failure.is_none()
    }

    fn poll(&mut self) {
        self.read_failure = self
            .bench
            .refresh()
            .err()
            .map(|problem| problem.to_string());
        if !self.is_unsaved() {
            self.take_draft();
        }
    }

    /// Puts the controls in step with the chosen file, or with the nearest if that is gone.
    fn take_draft(&mut self) {
        let nearest = || {
            let starts_by_then = |page: &&Page| {
                page.level
                    .as_ref()
                    .is_some_and(|range| range.first <= self.level)
            };
            let pages = self.bench.pages();
            pages.iter().rfind(starts_by_then).or(pages.first())
        };
        let page = self.bench.page(&self.file).or_else(nearest);
        let level = page.and_then(|page| page.level.clone());
        self.file = page.map(|page| page.name.clone()).unwrap_or_default();
        self.draft = level.map(|original| Draft {
            edited: original.clone(),
            original,
        });
        self.save_failure = None;
        self.keep_level_in_range();
    }

    fn keep_level_in_range(&mut self) {
        if let Some(range) = self.edited() {
            self.level = self.level.min(range.last).max(range.first);
        }
    }

    fn edited(&self) -> Option<&Level> {
        self.draft.as_ref().map(|draft| &draft.edited)
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft
            .as_ref()
            .is_some_and(|draft| draft.edited != draft.original)
    }

    /// The file that describes a level. Of several, the chosen one comes first.
    fn page_of(&self, number: u32) -> Option<&Page> {
        let describes = |page: &&Page| {
            page.level
                .as_ref()
                .is_some_and(|range| (range.first..=range.last).contains(&number))
        };
        self.bench
            .page(&self.file)
            .into_iter()
            .chain(self.bench.pages())
            .find(describes)
    }

    /// The chosen range's mistakes.
    fn mistakes(&self) -> Vec<String> {
        match self.edited() {
            Some(range) if self.is_unsaved() => range
                .conflicts()
                .iter()
                .map(|(_, cause)| cause.to_string())
                .collect(),
            _ => {
                let problems = self
                    .bench
                    .page(&self.file)
                    .into_iter()
                    .flat_map(|page| &page.problems);
                problems
                    .map(|problem| problem.clone().in_file(&self.file).to_string())
                    .collect()
            }
        }
    }

    /// The chosen level alone, unless its range has a mistake.
    fn setup(&self) -> Option<Setup> {
        let range = self.edited().filter(|_| self.mistakes().is_empty())?;
        let campaign = Campaign::of_one(range.clone(), self.bench.own_folder().map(Path::to_owned));
        Some(Setup {
            level: self.level,
            ..Setup::new(self.mode, self.seed, campaign)
        })
    }

    fn new_preview(&mut self) -> Option<Action> {
        let setup = self.setup()?;
        (self.previewed.as_ref() != Some(&setup))
            .then(|| Action::Preview(self.previewed.insert(setup).clone()))
    }

    /// The highest level on the chart.
    fn extent(ranges: &[Level]) -> u32 {
        let last_start = ranges.iter().map(|range| range.first).max().unwrap_or(1);
        let end = ranges.iter().map(|range| range.last).max().unwrap_or(1);
        end.clamp(last_start, last_start.saturating_add(MAX_CHARTED_TAIL - 1))
            .min(MAX_CHARTED_LEVEL)
    }
}

impl Drop for Workshop {
    /// The program may end within the moment for which an edit waits to be saved.
    fn drop(&mut self) {
        self.save();
    }
}
