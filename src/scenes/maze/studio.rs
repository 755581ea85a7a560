//! The scene's state, and the work that it has going on in the background.

use std::error::Error;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use rules::maze::{
    self, Film, Listed, Maze, Name, Opened, Preferences, Shape, Solver, Source, Spot, Walk,
};
use rules::progress::Progress;
use rules::text::sentence;

use super::canvas::Canvas;
use super::document::Document;
use super::generator::{self, Generator};
use super::panels::forms::Forms;
use super::pen::Pen;
use super::play::Play;
use super::screening::{self, Screening};
use super::{NAME, files, memory};
use crate::app::{Autosave, Exporter, Shell, Task, embedded};
use crate::ui::form::SizeForm;
use crate::ui::grid_view::{Grid, GridView};
use crate::ui::keys;

const LARGEST_FITTED_TILE: f32 = 56.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Draw,
    Generate,
    Solve,
    Play,
}

/// What the board shows.
pub enum Stage {
    /// The document, ready for editing.
    Board,
    Film(Box<Screening>),
    Walk(Box<Play>),
    /// The document, with the reason why it cannot be solved or walked.
    Unfit(String),
}

/// Long work that the user waits for.
pub struct Job {
    pub label: &'static str,
    /// The title of the alert, should it fail.
    failure: &'static str,
    pub started: Instant,
    pub task: Task<Result<Outcome, Box<dyn Error + Send + Sync>>>,
}

pub enum Outcome {
    Loaded(Source, Opened),
    Changed(Maze),
    /// A whole new maze has a title; a completed drawing keeps its own.
    Generated {
        maze: Maze,
        title: Option<String>,
        film: Option<Box<Film>>,
    },
    Shape(String, Shape),
}

#[derive(Resource)]
pub struct Studio {
    pub(super) document: Document,
    /// Counts the documents opened, since each one's revisions start from 0.
    documents: u64,
    pub(super) autosave: Autosave,
    pub(super) preferences: Preferences,
    stored_preferences: Preferences,

    pub(super) tab: Tab,
    pub(super) stage: Stage,
    /// The revision that the stage was made from.
    staged: u64,
    staging: Option<Task<Stage>>,
    pub(super) view: GridView,
    pub(super) canvas: Canvas,
    /// A place that is being pointed out, and since when.
    pub(super) beacon: Option<(Spot, f64)>,

    pub(super) pen: Pen,
    pub(super) generator: Generator,
    pub(super) solver: Solver,
    pub(super) forms: Forms,
    pub(super) job: Option<Job>,
    pub(super) exporter: Exporter,
    pub(super) library: Vec<Listed>,
    listing: Option<Task<Vec<Listed>>>,
}

/// Makes the studio on the first visit, and looks for new mazes on every one.
pub fn enter(mut commands: Commands, mut shell: Shell, studio: Option<ResMut<Studio>>) {
    if let Some(mut studio) = studio {
        return studio.list_library(&shell);
    }
    let autosave = Autosave::new(&shell.home, NAME);
    let preferences: Preferences = shell
        .load(&shell.home.preferences(NAME))
        .unwrap_or_default();
    let mut studio = Studio {
        document: files::first_document(&mut shell, &autosave),
        documents: 0,
        autosave,
        stored_preferences: preferences.clone(),
        preferences,
        tab: Tab::Draw,
        stage: Stage::Board,
        staged: u64::MAX,
        staging: None,
        view: GridView::new(LARGEST_FITTED_TILE),
        canvas: Canvas::default(),
        beacon: None,
        pen: Pen::default(),
        generator: Generator::default(),
        solver: Solver::BreadthFirst,
        forms: Forms::default(),
        job: None,
        exporter: Exporter::default(),
        library: Vec::new(),
        listing: None,
    };
    studio.list_library(&shell);
    commands.insert_resource(studio);
}

/// Collects finished work, and starts whatever this frame's changes call for.
pub fn keep_up(mut shell: Shell, mut studio: ResMut<Studio>) {
    let (ctx, studio) = (shell.ctx(), &mut *studio);
    studio.collect_job(&mut shell);
    studio.exporter.collect(&mut shell, "maze");
    if let Some(library) = Task::finished(&mut studio.listing) {
        studio.library = library;
        ctx.request_repaint();
    }

    if studio.staged != studio.revision() {
        memory::prepare_for(studio.maze());
        studio.prepare_stage(&ctx, false);
    }
    if let Some(stage) = Task::finished(&mut studio.staging) {
        studio.set_stage(stage);
        ctx.request_repaint();
    }
    let (overlays, mid_stroke) = (studio.preferences.overlays, studio.pen.is_down());
    if studio.document.keep_surveyed(&ctx, overlays, mid_stroke) {
        studio.canvas.repaint_all();
    }

    // A colour changes on every frame of a drag: wait until it is let go.
    if studio.preferences != studio.stored_preferences
        && !ctx.input(|input| input.pointer.any_down())
    {
        studio.stored_preferences = studio.preferences.clone();
        shell.store(&shell.home.preferences(NAME), &studio.preferences);
    }
}

impl Studio {
    /// The maze being edited.
    pub fn maze(&self) -> &Maze {
        self.document.editor.maze()
    }

    /// Where its tiles are on the screen.
    pub fn grid(&self) -> Grid {
        self.view.grid()
    }

    /// Changes whenever the maze does.
    pub(super) fn revision(&self) -> u64 {
        (self.documents << 48) + self.document.editor.revision()
    }

    pub(super) fn size_form(&self) -> SizeForm {
        SizeForm::new(self.maze().rows(), self.maze().cols())
    }

    pub(super) fn is_editable(&self) -> bool {
        matches!(
            (self.tab, &self.stage),
            (Tab::Draw | Tab::Generate, Stage::Board)
        )
    }

    pub(super) fn set_document(&mut self, document: Document) {
        self.pen.put_down(&mut self.document.editor);
        self.document = document;
        self.documents += 1;
        (self.job, self.beacon) = (None, None);
        self.set_stage(Stage::Board);
        self.view.fit();
    }

    /// Swaps in another board, as one step of undo.
    pub(super) fn replace_maze(&mut self, maze: Maze, name: Option<Name>) {
        self.pen.put_down(&mut self.document.editor);
        if maze.size() != self.maze().size() {
            self.view.fit();
        }
        self.document.editor.replace(maze, name);
    }

    pub(super) fn open_tab(&mut self, tab: Tab) {
        if tab != self.tab {
            self.pen.put_down(&mut self.document.editor);
            self.tab = tab;
            self.staged = u64::MAX;
        }
    }

    /// Makes the document visible, for an edit from the menu.
    pub(super) fn show_board(&mut self) {
        if !self.is_editable() {
            self.open_tab(Tab::Draw);
            self.set_stage(Stage::Board);
        }
    }

    pub(super) fn set_stage(&mut self, stage: Stage) {
        if !matches!((&self.stage, &stage), (Stage::Board, Stage::Board)) {
            self.canvas.repaint_all();
        }
        if let Stage::Walk(play) = &stage {
            play.frame_start(&mut self.view);
        }
        (self.stage, self.staging) = (stage, None);
    }

    /// Starts making what the tab shows of the maze as it is now. A film then runs if `rolling`.
    pub(super) fn prepare_stage(&mut self, ctx: &egui::Context, rolling: bool) {
        if self.staged != self.revision() {
            self.set_stage(Stage::Board);
            self.staged = self.revision();
        }
        let (maze, title) = (
            self.document.editor.maze().clone(),
            self.document.title().to_owned(),
        );
        let (solver, fog) = (self.solver, self.preferences.fog);
        self.staging = match self.tab {
            Tab::Draw | Tab::Generate => None,
            Tab::Solve => Some(Task::spawn(ctx, move |progress| {
                screening::race(&maze, solver, rolling, progress).map_or_else(
                    |cause| Stage::Unfit(cause.to_string()),
                    |film| Stage::Film(film.into()),
                )
            })),
            Tab::Play => Some(Task::spawn(ctx, move |progress| {
                Walk::new(maze, fog, progress).map_or_else(
                    |cause| Stage::Unfit(cause.to_string()),
                    |walk| Stage::Walk(Play::new(walk, title).into()),
                )
            })),
        };
    }

    /// Lets a film or a walk go on, unless a dialog covers it.
    pub(super) fn advance(&mut self, shell: &mut Shell, elapsed: Duration) {
        match &mut self.stage {
            _ if keys::covered(&shell.ctx()) => {}
            Stage::Film(screening) => screening.advance(&shell.ctx(), elapsed, &mut self.canvas),
            Stage::Walk(play) => play.advance(shell, elapsed, &mut self.canvas, &mut self.view),
            Stage::Board | Stage::Unfit(_) => {}
        }
    }

    /// Any job that was running is cancelled.
    pub(super) fn start_job(
        &mut self,
        ctx: &egui::Context,
        [label, failure]: [&'static str; 2],
        work: impl FnOnce(&Progress) -> Result<Outcome, Box<dyn Error + Send + Sync>> + Send + 'static,
    ) {
        self.pen.put_down(&mut self.document.editor);
        let (started, task) = (Instant::now(), Task::spawn(ctx, work));
        self.job = Some(Job {
            label,
            failure,
            started,
            task,
        });
    }

    pub(super) fn list_library(&mut self, shell: &Shell) {
        let folder = files::mazes_folder(shell);
        self.listing = Some(Task::spawn(&shell.ctx(), move |progress| {
            maze::list(&embedded::levels_under("mazes"), &folder, progress)
        }));
    }

    fn collect_job(&mut self, shell: &mut Shell) {
        let Some(Job {
            label,
            failure,
            started,
            task,
        }) = self.job.take()
        else {
            return;
        };
        let mut task = Some(task);
        let finished = Task::finished(&mut task);
        self.job = task.map(|task| Job {
            label,
            failure,
            started,
            task,
        });
        let Some(outcome) = finished else { return };
        shell.ctx().request_repaint();
        match outcome {
            Ok(Outcome::Loaded(source, opened)) => files::adopt(shell, self, &source, opened),
            Ok(Outcome::Changed(maze)) => {
                self.replace_maze(maze, None);
                shell.play("mark");
            }
            Ok(Outcome::Generated { maze, title, film }) => {
                // It is another maze now, and Ctrl+S must not write it over the last one's file.
                let is_whole = title.is_some();
                self.replace_maze(maze, title.map(|title| Name { title, path: None }));
                self.generator.last_revision = is_whole.then(|| self.revision());
                if let Some(film) = film.filter(|_| self.tab == Tab::Generate) {
                    self.set_stage(Stage::Film(Screening::new(*film, true).into()));
                    self.staged = self.revision();
                }
            }
            Ok(Outcome::Shape(name, shape)) => {
                self.generator.shape = Some((name, shape.into()));
                if let Some(watch) = self.generator.awaiting_shape.take() {
                    generator::start(shell, self, watch);
                }
            }
            Err(problem) => {
                shell.play("error");
                shell.dialogs.alert(failure, sentence(&problem));
            }
        }
    }
}
