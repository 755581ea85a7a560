//! The scene's resources.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::{Deref, DerefMut, Resource};
use rules::job::Job;
use rules::maze::jobs::{
    BoardJob, ShapeJob, SolveJob, SolverResult, Summary, SummaryJob, SurveyJob, WalkJob,
};
use rules::maze::{
    Algorithm, Area, Difficulty, Editor, Ghost, Maze, Overlays, Point, Preferences, Score, Shading,
    Shape, SharedMaze, Side, Solver, Source, Spot, Survey, Tile, Tiling, Trace, Walk,
};
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use crate::app::{Home, Remembered, Scene};
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::Task;

pub const SCENE: Scene = Scene("maze");
/// Of a playback, in steps a second.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 2.0..=200_000.0;

/// A job, while it runs.
type Running<J> = Option<Task<<J as Job>::Reply>>;

/// The maze being edited. It exists from the first visit on.
#[derive(Resource)]
pub struct OpenMaze {
    pub(super) editor: Editor,
    pub(super) pen: Pen,
    /// Counts the mazes opened, since each editor's revisions start from 0.
    pub(super) opened: u64,
}

impl OpenMaze {
    pub fn maze(&self) -> &SharedMaze {
        self.editor.maze()
    }
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize, Deref, DerefMut)]
#[serde(transparent)]
pub struct MazePreferences(Preferences);

impl Stored for MazePreferences {
    const VERSION: u32 = Preferences::VERSION;
}

impl Remembered for MazePreferences {
    fn path(home: &Home) -> PathBuf {
        home.preferences(SCENE.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Cycle,
    Brush,
    Line,
    Rectangle,
    Block,
    Fill,
    Select,
}

/// The drawing tool, and what it is in the middle of.
pub struct Pen {
    pub tool: Tool,
    pub tile: Tile,
    pub cursor: Spot,
    /// The thin wall of that cell that the pointer is at.
    pub side: Option<Side>,
    /// Whether the keyboard moved the cursor last.
    pub keyed: bool,
    pub gesture: Option<Gesture>,
    pub selection: Option<Area>,
    pub floating: Option<Floating>,
    pub clipboard: Option<SharedMaze>,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            tool: Tool::Cycle,
            tile: Tile::Path,
            cursor: Spot::default(),
            side: None,
            keyed: false,
            gesture: None,
            selection: None,
            floating: None,
            clipboard: None,
        }
    }
}

impl Pen {
    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether Esc has something to back out of.
    pub fn is_busy(&self) -> bool {
        self.is_down() || self.floating.is_some() || self.selection.is_some()
    }

    /// Whether a press alone does nothing, so that Space must mark both ends.
    pub fn needs_two_ends(&self) -> bool {
        self.floating.is_none() && !matches!(self.tool, Tool::Cycle | Tool::Brush | Tool::Fill)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Gesture {
    pub by: PressSource,
    pub start: Spot,
    pub tile: Tile,
    pub has_moved: bool,
    /// If it began on a thin wall: whether it opens the walls that it comes to, or closes them.
    pub opens_walls: Option<bool>,
}

/// What holds the pen down, and so what lifts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PressSource {
    Mouse,
    Shift,
    /// Space, until it is pressed again.
    Space,
}

/// A piece that follows the cursor until it is placed.
pub struct Floating {
    pub piece: SharedMaze,
    /// The tile of the piece that is under the cursor.
    pub grip: Spot,
}

impl Floating {
    /// Where it would land. It stays on the board as far as it fits.
    pub fn area(&self, cursor: Spot, board: &Maze) -> Area {
        let Self { piece, grip } = self;
        let span = |at: usize, grip: usize, length: usize, room: usize| {
            let start = at.saturating_sub(grip).min(room.saturating_sub(length));
            start..start + length
        };
        Area {
            rows: span(cursor.row(), grip.row(), piece.rows(), board.rows()),
            cols: span(cursor.col(), grip.col(), piece.cols(), board.cols()),
        }
    }
}

/// The checklist, the figures and the overlays.
#[derive(Resource, Default)]
pub struct Inspection {
    /// It may be a few edits behind.
    pub survey: Option<Survey>,
    /// The revision and the overlays that the latest survey, finished or not, is of.
    pub surveyed: Option<(u64, Overlays)>,
    pub task: Running<SurveyJob>,
    /// Each click on a line of the checklist goes to another of its places.
    pub places_shown: usize,
}

impl Inspection {
    pub fn shading_for(&self, maze: &Maze) -> Option<&Shading> {
        let shading = self.survey.as_ref()?.shading.as_ref();
        shading.filter(|shading| shading.fits(maze))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Draw,
    Generate,
    Solve,
    Play,
}

/// The open tab, and what it shows on the board.
#[derive(Resource, Default)]
pub struct Mode {
    pub tab: Tab,
    pub activity: Activity,
    pub solver: Solver,
    /// The revision of the maze that the activity is for.
    pub prepared_for: Option<u64>,
    /// Whether the user has asked to solve or to walk that maze again.
    pub restarts: bool,
    pub solving: Running<SolveJob>,
    pub plays_once_solved: bool,
    pub starting_walk: Running<WalkJob>,
}

impl Mode {
    pub fn is_editable(&self) -> bool {
        matches!(self.tab, Tab::Draw | Tab::Generate) && matches!(self.activity, Activity::Editing)
    }
}

#[derive(Default)]
pub enum Activity {
    #[default]
    Editing,
    Watching(Box<Playback>),
    Walking(Box<Walker>),
    /// Why the maze cannot be solved or walked.
    Refused(String),
}

/// The trace of a generator or a solver, being played.
pub struct Playback {
    pub trace: Trace,
    pub is_playing: bool,
    pub speed: f64,
    /// Every solver's result on this maze; none for a generator.
    pub results: Vec<SolverResult>,
    /// The part of a step that time has run past the last one shown.
    pub step_fraction: f64,
}

/// A walk, with its pace and its clock.
pub struct Walker {
    pub walk: Walk,
    pub title: String,
    /// Runs from the first step to the last, and stops for dialogs and other scenes.
    pub clock: Option<Duration>,
    pub intent: Option<Move>,
    pub until_next_step: Duration,
    /// How many steps behind its true place the walker is drawn, as it glides after that.
    pub lag: f32,
    /// The player's best walk through this maze, and the places that it came to.
    pub ghost: Option<(Ghost, Vec<Spot>)>,
    /// The maze's place on the ladder.
    pub rung: Option<usize>,
    /// Whether the finished walk beat the player's earlier best.
    pub is_best: bool,
}

impl Walker {
    /// The walk so far.
    pub fn score(&self) -> Score {
        self.walk.score(&self.title, self.millis())
    }

    pub fn millis(&self) -> u64 {
        self.clock.unwrap_or_default().as_millis() as u64
    }

    pub fn shown_at(&self) -> Point {
        let history = self.walk.history();
        // Only the end of it, as a fraction of a step is lost in a large number.
        let recent = &history[history.len().saturating_sub(self.lag as usize + 2)..];
        (self.walk.maze().tiling()).along(recent, (recent.len() - 1) as f32 - self.lag)
    }

    /// Where the ghost is, and whether it has yet to arrive.
    pub fn ghost_at(&self) -> Option<(Point, bool)> {
        let (ghost, route) = self.ghost.as_ref()?;
        let steps = ghost.progress(self.millis());
        Some((
            self.walk.maze().tiling().along(route, steps),
            steps + 1.0 < route.len() as f32,
        ))
    }
}

/// One of eight directions on the screen: right, and down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Heading(pub i8, pub i8);

impl Heading {
    pub fn vector(self) -> Point {
        Point::new(self.0.into(), self.1.into()).normalize_or_zero()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// One step, and more for as long as the key is held.
    Walk(Heading),
    /// The key is let go.
    Halt(Heading),
    /// Along the corridor to the next choice.
    Run(Heading),
    /// The rest of a run.
    Onward,
    /// Straight for a tile, as far as the walls allow.
    Approach(Spot),
}

#[derive(Resource, Default)]
pub struct Generator {
    /// The picture's name, and its shape.
    pub shape: Option<(String, Shape)>,
    /// The name of a picture that is being read, and what to generate once it is.
    pub awaited: (String, Option<GenerateRequest>),
    pub reading: Running<ShapeJob>,
    /// The revision that the last whole maze left the editor at.
    pub last_revision: Option<u64>,
    pub mazes_made: u64,
}

#[derive(Debug, Clone)]
pub struct GenerateRequest {
    pub algorithm: Algorithm,
    pub fill: Fill,
    pub outline: Outline,
    pub tiling: Tiling,
    pub difficulty: Option<Difficulty>,
    pub braid: u8,
    /// `None` for a new one.
    pub seed: Option<u64>,
    pub watch: bool,
}

/// What a generated maze fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Board,
    Shape,
    Drawing,
}

/// Where the shape comes from, when a shape is filled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outline {
    /// Its place among the built-in ones.
    Silhouette(usize),
    Word(String),
    Picture,
}

/// The job, if there is one, that is about to replace the board.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct BoardWork(Option<Work>);

pub struct Work {
    pub purpose: Purpose,
    pub started: Stopwatch,
    pub task: Running<BoardJob>,
}

pub enum Purpose {
    Fix,
    Fill,
    /// A whole new maze has a title; a completed drawing keeps its own.
    Generate(Option<String>),
}

/// The built-in mazes and the home's.
#[derive(Resource, Default)]
pub struct Library {
    /// From the foot up, each with its fingerprint.
    pub ladder: Vec<(Source, u32)>,
    pub sources: Vec<Source>,
    /// Of the first sources, as far as they have been read. A faulty file has none.
    pub summaries: Vec<Option<Summary>>,
    pub task: Option<Task<Result<<SummaryJob as Job>::Reply, ()>>>,
}
