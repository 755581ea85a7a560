//! The Play tab: choosing a puzzle, loading it in the background, and keeping its progress.

mod panel;
mod session;
pub mod view;

use std::time::Duration;

use rules::nonogram::{
    self, Credits, Difficulty, Entry, MAX_RANDOM_SIDE, Mark, Puzzle, PuzzleProblem, Record, Source,
    Unfiled,
};
use rules::progress::Progress;

use super::library::Browser;
use super::{Outbox, sliders};
use crate::app::{Shell, Task};
use crate::ui::zoom::Zoom;
use crate::ui::{dialogs, form, widgets};
pub use session::{Move, Session};

#[derive(Clone)]
pub enum Action {
    Open(Pick),
    /// Opens the next puzzle of the library that is not solved.
    Next,
    AskRandom,
    AskId,
    Move(Move),
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        Self::Play(action)
    }
}

impl From<Move> for super::Action {
    fn from(chosen: Move) -> Self {
        Self::Play(Action::Move(chosen))
    }
}

/// A puzzle to play. A `String` first is what to call it.
#[derive(Clone)]
pub enum Pick {
    Filed(Source),
    Unfiled(String, Box<Puzzle>),
    Text(String, String),
    Random(Recipe),
}

#[derive(Clone, Copy)]
pub struct Recipe {
    size: (usize, usize),
    difficulty: Difficulty,
}

pub struct Table {
    session: Option<Session>,
    loading: Option<Task<Option<Result<Session, PuzzleProblem>>>>,
    /// The library is to supply a puzzle as soon as it has been read.
    wants_puzzle: bool,
    /// What the left button marks.
    tool: Mark,
    /// The last random puzzle's, to offer again.
    recipe: Recipe,
    /// How many random puzzles have been made, so that one `--seed` gives a series.
    deals: u64,
    random_form: Option<Recipe>,
    id_form: Option<String>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            session: None,
            loading: None,
            wants_puzzle: true,
            tool: Mark::Filled,
            recipe: Recipe {
                size: (15, 15),
                difficulty: Difficulty::Medium,
            },
            deals: 0,
            random_form: None,
            id_form: None,
        }
    }
}

impl Table {
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn zoom(&mut self, zoom: Zoom) {
        if let Some(session) = &mut self.session {
            session.board.view.zoom(zoom);
        }
    }

    pub fn apply(&mut self, action: Action, shell: &mut Shell, browser: &Browser) {
        match action {
            Action::Open(pick) => self.load(vec![pick], true, shell, browser),
            Action::Next => self.wants_puzzle = true,
            Action::AskRandom => self.random_form = Some(self.recipe),
            Action::AskId => self.id_form = Some(String::new()),
            Action::Move(chosen) => {
                if let Some(session) = &mut self.session {
                    session.apply(chosen, self.tool, shell);
                }
            }
        }
    }

    pub fn advance(
        &mut self,
        shell: &mut Shell,
        browser: &Browser,
        passed: Duration,
        is_showing: bool,
    ) {
        // A file named on the command line is still on its way while navigation is busy.
        if self.wants_puzzle && !browser.is_scanning() && !shell.navigation.is_busy() {
            self.load_next(shell, browser);
        }
        match Task::finished(&mut self.loading).flatten() {
            Some(Ok(session)) => {
                self.put_down(shell, browser);
                self.session = Some(session);
                shell.ctx().request_repaint();
            }
            Some(Err(problem)) if problem.file.is_some() => {
                shell.dialogs.alert_then(
                    "Cannot open the puzzle",
                    problem,
                    super::Action::from(Action::Next),
                );
            }
            Some(Err(problem)) => shell.dialogs.alert("That is not a puzzle", problem),
            None => {}
        }
        if let Some(session) = &mut self.session {
            session.advance(shell, passed, is_showing);
            if session.is_due_to_be_kept() {
                session.keep(shell, browser);
            }
        }
    }

    /// Stops the clock and stores the game: the player is turning to something else.
    pub fn put_down(&mut self, shell: &mut Shell, browser: &Browser) {
        if let Some(session) = &mut self.session {
            session.is_clock_running = false;
            session.keep(shell, browser);
        }
    }

    /// At first the game that was left unfinished; after that, the library's next unsolved puzzle.
    fn load_next(&mut self, shell: &mut Shell, browser: &Browser) {
        let record = &shell.players.profile().nonogram;
        let current = self.session.as_ref().map(|session| &session.id);
        let entries: Vec<&Entry> = browser.library().entries().collect();
        let place = entries
            .iter()
            .position(|entry| Some(&entry.id) == current.or(record.latest.as_ref()));
        let start = place.map_or(0, |place| place + usize::from(current.is_some()));
        let mut others: Vec<_> = entries[start..]
            .iter()
            .chain(&entries[..start])
            .filter(|entry| Some(&entry.id) != current)
            .collect();
        others.sort_by_key(|entry| {
            record.solved.contains_key(&entry.id) && !record.started.contains_key(&entry.id)
        });

        let unfinished = record
            .latest
            .as_ref()
            .and_then(|id| record.started.get(id)?.unfiled.clone());
        let unfinished = unfinished
            .filter(|_| current.is_none() && place.is_none())
            .map(Pick::from);
        let picks: Vec<_> = unfinished
            .into_iter()
            .chain(others.iter().map(|entry| Pick::Filed(entry.source.clone())))
            .collect();
        if picks.is_empty() && current.is_some() {
            shell.toasts.info("The library has no other puzzle.");
        }
        self.load(picks, false, shell, browser);
    }

    /// Loads the first of `picks` that opens. Only a puzzle that the player asked for by name
    /// raises an alert, so that a library gone bad cannot raise one after another.
    fn load(&mut self, picks: Vec<Pick>, is_asked_for: bool, shell: &mut Shell, browser: &Browser) {
        self.wants_puzzle = false;
        self.put_down(shell, browser);
        if let [Pick::Random(recipe)] = picks[..] {
            (self.recipe, self.deals) = (recipe, self.deals + 1);
        }
        let seed = shell.launch.seed().wrapping_add(self.deals);
        let (record, ctx) = (shell.players.profile().nonogram.clone(), shell.ctx());
        self.loading = Some(Task::spawn(&ctx, move |progress| {
            let mut opened = picks
                .into_iter()
                .filter_map(|pick| pick.open(&record, seed, progress).transpose());
            opened.find(|opened| opened.is_ok() || is_asked_for)
        }));
    }

    pub fn show_forms(&mut self, ctx: &egui::Context, out: &mut Outbox) {
        let recipe = form::ask(
            ctx,
            &mut self.random_form,
            ("Random puzzle", "Play"),
            |ui, recipe| {
                sliders::size(ui, &mut recipe.size, MAX_RANDOM_SIDE);
                ui.weak("Difficulty");
                widgets::segmented(
                    ui,
                    &mut recipe.difficulty,
                    &Difficulty::ALL.map(|level| (level, level.name())),
                );
                form::hint(ui, recipe.difficulty.description());
                true
            },
        );
        let id = form::ask(
            ctx,
            &mut self.id_form,
            ("Enter a game ID", "Play"),
            |ui, id| {
                ui.weak("An ID from Simon Tatham's Pattern, such as 3x2:1/2/1/3/1");
                dialogs::default_focus(widgets::text_field(ui, id, "Game ID"));
                !id.trim().is_empty()
            },
        );
        for pick in recipe
            .map(Pick::Random)
            .into_iter()
            .chain(id.map(Pick::pasted))
        {
            out.send(Action::Open(pick));
        }
        form::wait_for(ctx, "Preparing the puzzle", &mut self.loading);
    }
}

impl From<Unfiled> for Pick {
    fn from(Unfiled { label, text }: Unfiled) -> Self {
        Self::Text(label, text)
    }
}

impl Pick {
    pub fn pasted(text: String) -> Self {
        Self::Text("Pasted puzzle".into(), text)
    }

    /// `None` if it was cancelled.
    fn open(
        self,
        record: &Record,
        seed: u64,
        progress: &Progress,
    ) -> Result<Option<Session>, PuzzleProblem> {
        let (label, puzzle, source) = match self {
            Self::Filed(source) => (source.label(), source.load()?, Some(source)),
            Self::Unfiled(label, puzzle) => (label, *puzzle, None),
            Self::Text(label, text) => (label, nonogram::parse(&text)?.playable()?, None),
            Self::Random(Recipe {
                size: (height, width),
                difficulty,
            }) => {
                let made = nonogram::generate(height, width, difficulty, seed, progress).ok();
                return Ok(made.map(|(picture, made)| {
                    let puzzle = Puzzle::from_picture(picture, Credits::default());
                    let mut session = Session::new("Random puzzle".into(), puzzle, None, record);
                    session.missed_difficulty = (made != difficulty).then_some(difficulty);
                    session
                }));
            }
        };
        Ok(Some(Session::new(label, puzzle, source, record)))
    }
}
