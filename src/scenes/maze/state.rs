//! The scene's resources.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::{Deref, DerefMut, Resource};
use rules::job::Job;
use rules::maze::jobs::{
    BoardJob, ShapeJob, SolveJob, SolverResult, Summary, SummaryJob, SurveyJob, WalkJob,
};
use rules::maze::{
    Algorithm, Area, Direction, Editor, Maze, Overlays, Preferences, Score, Shading, Shape,
    SharedMaze, Size, Solver, Source, Spot, Survey, Tile, Trace, Walk,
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
    /// Where the walker is drawn, in tiles. It glides after the true place.
    pub shown_at: egui::Vec2,
    /// Whether the finished walk beat the player's earlier best.
    pub is_best: bool,
}

impl Walker {
    /// The walk so far.
    pub fn score(&self) -> Score {
        let millis = self.clock.unwrap_or_default().as_millis();
        self.walk.score(&self.title, millis as u64)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// One step, and more for as long as the key is held.
    Walk(Direction),
    /// The key is let go.
    Halt(Direction),
    /// Along the corridor to the next choice.
    Run(Direction),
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

#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub algorithm: Algorithm,
    pub fill: Fill,
    pub size: Size,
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
    pub sources: Vec<Source>,
    /// Of the first sources, as far as they have been read. A faulty file has none.
    pub summaries: Vec<Option<Summary>>,
    pub task: Option<Task<Result<<SummaryJob as Job>::Reply, ()>>>,
}
