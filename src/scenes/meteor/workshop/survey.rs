//! Measures a campaign's levels one by one in the background, and again when their rules change.

use rules::meteor::Level;
use rules::progress::{Progress, Stopped};

use super::difficulty::Difficulty;
use crate::app::Task;

pub const GAMES_PER_LEVEL: u32 = 100;
/// Results outlive their rules for a while, so that undoing an edit needs no new games.
const MAX_RESULTS: usize = 400;

/// A level's number, and the rules that it is played by.
pub type Subject<'a> = (u32, &'a Level);

#[derive(Default)]
pub struct Survey {
    results: Vec<(u32, Level, Difficulty)>,
    task: Option<Task<Result<Difficulty, Stopped>>>,
    under_test: Option<(u32, Level)>,
    pub is_paused: bool,
    /// Over all the levels.
    pub progress: Progress,
}

impl Survey {
    pub fn result(&self, subject: Subject) -> Option<Difficulty> {
        let found = self
            .results
            .iter()
            .find(|(number, level, _)| (*number, level) == subject);
        found.map(|&(.., difficulty)| difficulty)
    }

    /// The number of the level that is being played now.
    pub fn current(&self) -> Option<u32> {
        self.under_test.as_ref().map(|&(number, _)| number)
    }

    /// Collects a result and starts on the next of `subjects` that has none, `chosen` before others.
    pub fn update(&mut self, ctx: &egui::Context, subjects: &[Subject], chosen: u32) {
        if let Some(measured) = Task::finished(&mut self.task)
            && let (Ok(difficulty), Some((number, level))) = (measured, self.under_test.take())
        {
            self.results.insert(0, (number, level, difficulty));
            self.results.truncate(MAX_RESULTS);
        }
        let waiting: Vec<_> = subjects
            .iter()
            .copied()
            .filter(|&subject| self.result(subject).is_none())
            .collect();
        let is_wanted = |(number, level): &(u32, Level)| waiting.contains(&(*number, level));
        if self.is_paused || !self.under_test.as_ref().is_some_and(is_wanted) {
            self.stop();
        }
        let next = waiting.iter().min_by_key(|&&(number, _)| number != chosen);
        if let Some(&(number, level)) = next.filter(|_| self.task.is_none() && !self.is_paused) {
            let level = level.clone();
            self.under_test = Some((number, level.clone()));
            let work = move |progress: &Progress| {
                Difficulty::measure(&level, number, GAMES_PER_LEVEL, progress)
            };
            self.task = Some(Task::spawn(ctx, work));
        }
        let partly = self
            .task
            .as_ref()
            .map_or(0.0, |task| task.progress().fraction());
        let done = (subjects.len() - waiting.len()) as f32 + partly;
        self.progress.report(done / subjects.len().max(1) as f32);
    }

    /// Frees the processor until the next update.
    pub fn stop(&mut self) {
        (self.task, self.under_test) = (None, None);
    }
}
