//! Measures a campaign's levels one by one in the background, and again when their rules change.

use rules::meteor::Campaign;
use rules::progress::{Progress, Stopped};

use crate::platform::jobs::{Jobs, Task};
use crate::scenes::meteor::difficulty::{Difficulty, MeasureDifficulty};

pub const GAMES_PER_LEVEL: u32 = 100;
/// Results outlive their rules for a while, so that undoing an edit needs no new games.
const MAX_RESULTS: usize = 400;

/// A level's number, and the rules that it is played by.
pub type Subject = (u32, Campaign);

#[derive(Default)]
pub struct Survey {
    /// By level number, those of the present rules.
    pub measured: Vec<(u32, Difficulty)>,
    pub is_paused: bool,
    /// Over all the levels.
    pub progress: Progress,
    results: Vec<(Subject, Difficulty)>,
    task: Option<Task<Result<Difficulty, Stopped>>>,
    under_test: Option<Subject>,
}

impl Survey {
    /// The number of the level that is being played now.
    pub fn current(&self) -> Option<u32> {
        self.under_test.as_ref().map(|&(number, _)| number)
    }

    /// Collects a result and starts on the next of `subjects` that has none, `chosen` before others.
    /// Returns whether there is anything new to show.
    pub fn update(&mut self, jobs: &Jobs, subjects: &[Subject], chosen: u32) -> bool {
        let before = (self.current(), std::mem::take(&mut self.measured));
        let reply = Task::finished(&mut self.task);
        if let Some(subject) = self.under_test.take_if(|_| self.task.is_none()) {
            match reply {
                Some(Ok(difficulty)) => self.results.insert(0, (subject, difficulty)),
                // A job that has died would die again.
                _ => self.is_paused = true,
            }
            self.results.truncate(MAX_RESULTS);
        }
        let mut waiting = Vec::new();
        for subject in subjects {
            match self.results.iter().find(|result| result.0 == *subject) {
                Some(&(_, difficulty)) => self.measured.push((subject.0, difficulty)),
                None => waiting.push(subject),
            }
        }
        self.is_paused &= !waiting.is_empty();
        let is_wanted = (self.under_test.as_ref()).is_some_and(|it| waiting.contains(&it));
        if self.is_paused || !is_wanted {
            self.stop();
        }
        let next = waiting.into_iter().min_by_key(|it| it.0 != chosen);
        if let Some(subject) = next.filter(|_| self.task.is_none() && !self.is_paused) {
            let (number, campaign) = self.under_test.insert(subject.clone()).clone();
            self.task = Some(jobs.spawn(MeasureDifficulty::new(campaign, number, GAMES_PER_LEVEL)));
        }
        let partly = (self.task.as_ref()).map_or(0.0, |task| task.progress().fraction());
        let done = self.measured.len() as f32 + partly;
        self.progress.report(done / subjects.len().max(1) as f32);
        before.0 != self.current() || before.1 != self.measured
    }

    /// Frees the processor until the next update.
    pub fn stop(&mut self) {
        (self.task, self.under_test) = (None, None);
    }
}
