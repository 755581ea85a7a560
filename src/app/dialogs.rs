//! The dialogs that a scene can raise and forget. The shell draws them.

use std::collections::VecDeque;
use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::problem::Problem;
use rules::progress::Progress;

use super::schedule::ServiceSet;
use crate::platform::jobs::{Jobs, Task};
use crate::ui::UiContext;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_systems(First, |mut dialogs: ResMut<Dialogs>| dialogs.wait = None)
        .add_systems(
            EguiPrimaryContextPass,
            report_failed_jobs.in_set(ServiceSet::Dialogs),
        );
}

/// Something to do once the user has answered.
pub type Callback = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// A callback that sends a scene one of its own actions.
pub fn send(action: impl Message) -> Callback {
    Box::new(move |world| {
        world.write_message(action);
        world.resource::<UiContext>().request_repaint();
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    Settings,
    About,
}

pub struct Question {
    pub title: String,
    pub message: String,
    pub is_failure: bool,
    /// A failure's mistakes in files, shown above the message.
    pub problems: Vec<Problem>,
    /// From right to left. Esc takes the last, and so does Enter if none is primary.
    pub choices: Vec<Choice>,
}

impl Question {
    pub fn new(title: impl Display, message: impl Display) -> Self {
        Self {
            title: title.to_string(),
            message: message.to_string(),
            is_failure: false,
            problems: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// A question whose message says what went wrong.
    pub fn failure(title: impl Display, message: impl Display) -> Self {
        Self {
            is_failure: true,
            ..Self::new(title, message)
        }
    }

    #[must_use]
    pub fn or(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }
}

pub struct Choice {
    pub label: &'static str,
    pub emphasis: Emphasis,
    then: Option<Callback>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Primary,
    Plain,
    Danger,
}

impl Choice {
    pub fn new(label: &'static str, emphasis: Emphasis) -> Self {
        Self {
            label,
            emphasis,
            then: None,
        }
    }

    #[must_use]
    pub fn sends(self, action: impl Message) -> Self {
        Self {
            then: Some(send(action)),
            ..self
        }
    }
}

/// A job that the user must wait for.
pub struct Wait {
    pub title: &'static str,
    pub progress: Progress,
}

#[derive(Resource, Default)]
pub struct Dialogs {
    questions: VecDeque<Question>,
    wait: Option<Wait>,
    page: Option<Page>,
}

impl Dialogs {
    /// Reports a failure that the user must not miss.
    pub fn alert(&mut self, title: &str, message: impl Display) {
        self.ask(Question::failure(title, message).or(Choice::new("OK", Emphasis::Primary)));
    }

    /// Like [`Dialogs::alert`], with the line of each problem that has one to show.
    pub fn alert_problems(&mut self, title: &str, problems: Vec<Problem>) {
        let question = Question::failure(title, "").or(Choice::new("OK", Emphasis::Primary));
        self.ask(Question {
            problems,
            ..question
        });
    }

    /// Like [`Dialogs::alert`], and sends `action` when it closes.
    pub fn alert_then(&mut self, title: &str, message: impl Display, action: impl Message) {
        let close = Choice::new("OK", Emphasis::Primary).sends(action);
        self.ask(Question::failure(title, message).or(close));
    }

    /// Asks before something that cannot be undone, and sends `action` if the user chooses `verb`.
    pub fn confirm(
        &mut self,
        title: &str,
        message: impl Display,
        verb: &'static str,
        action: impl Message,
    ) {
        let question = Question::new(title, message)
            .or(Choice::new(verb, Emphasis::Danger).sends(action))
            .or(Choice::new("Cancel", Emphasis::Plain));
        self.ask(question);
    }

    /// Questions wait their turn, and one that is already waiting is not asked twice.
    pub fn ask(&mut self, question: Question) {
        let is_same = |other: &Question| {
            (&other.title, &other.message, &other.problems)
                == (&question.title, &question.message, &question.problems)
        };
        if !self.questions.iter().any(is_same) {
            self.questions.push_back(question);
        }
    }

    /// Like `Task::finished`, and holds the scene behind a progress bar if the task is slow.
    /// Call it every frame. Cancel drops the task.
    pub fn wait_for<Output>(
        &mut self,
        title: &'static str,
        slot: &mut Option<Task<Output>>,
    ) -> Option<Output> {
        slot.take_if(|task| task.progress().check().is_err());
        let output = Task::finished(slot);
        if let Some(task) = slot {
            let progress = task.progress().clone();
            self.wait = Some(Wait { title, progress });
        }
        output
    }

    pub fn show(&mut self, page: Page) {
        self.page = Some(page);
    }

    pub fn is_open(&self) -> bool {
        self.page.is_some() || !self.questions.is_empty()
    }

    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub fn wait(&self) -> Option<&Wait> {
        self.wait.as_ref()
    }

    pub fn page(&self) -> Option<Page> {
        self.page
    }

    pub fn close_page(&mut self) {
        self.page = None;
    }

    /// Answers the first question with one of its choices.
    pub fn answer(world: &mut World, choice: usize) {
        let question = world.resource_mut::<Self>().questions.pop_front();
        let chosen = question.and_then(|question| question.choices.into_iter().nth(choice));
        if let Some(then) = chosen.and_then(|choice| choice.then) {
            then(world);
        }
    }
}

fn report_failed_jobs(jobs: Res<Jobs>, mut dialogs: ResMut<Dialogs>) {
    for cause in jobs.take_failures() {
        let message = format!("A fault in Pentacade stopped it: {cause}\nYour work is as it was.");
        dialogs.alert("A background job has failed", message);
    }
}
