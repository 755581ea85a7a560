//! `pentacade maze generate`, `solve` and `convert`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Subcommand};
use rules::document::{Fidelity, NOT_READ_WHOLE};
use rules::job::Job;
use rules::maze::jobs::{Generation, ShapeJob};
use rules::maze::{
    self, Algorithm, Export, MAX_SIDE, MIN_SIDE, Note, Opened, Output, Shape, Size, SolveError,
    Transform,
};
use rules::picture;
use rules::problem::Problem;
use rules::progress::Progress;

use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::storage;

#[derive(Subcommand)]
pub enum Maze {
    /// Print a new maze file
    Generate(Generate),
    /// Print `steps N`, the moves from S to E, or `no path`
    Solve(Solve),
    /// Write a maze as .txt, .png, .svg or .pdf
    Convert(Convert),
}

#[derive(Args)]
pub struct Generate {
    #[arg(value_parser = side(), required_unless_present = "complete")]
    rows: Option<usize>,
    #[arg(value_parser = side(), required_unless_present = "complete")]
    cols: Option<usize>,
    #[arg(long, value_name = "A", default_value = Algorithm::default().name(), ignore_case = true, value_parser = algorithm())]
    algorithm: Algorithm,
    /// Open this share of the dead ends into loops
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=100))]
    braid: u8,
    /// Keep the maze within the shape in a PNG or JPEG
    #[arg(long, value_name = "PICTURE")]
    mask: Option<PathBuf>,
    /// Grow the maze around the solution drawn in this file, which also gives the size
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols", "braid", "mask"])]
    complete: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    /// A maze in any format that we read
    file: PathBuf,
    /// Also print each tile of the path as `row column`, counting from 1
    #[arg(long)]
    path: bool,
}

#[derive(Args)]
pub struct Convert {
    /// A maze in any format that we read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Its extension gives the format
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Show the shortest path; a PDF gets it as a second page
    #[arg(long)]
    solution: bool,
    /// Swap wall and path, for a file in which 1 is wall
    #[arg(long)]
    invert: bool,
    /// A tile's side in a PNG or SVG [default: about 1,200 pixels in all]
    #[arg(long, value_name = "PIXELS", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    tile_size: Option<usize>,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(MIN_SIDE as u64..=MAX_SIDE as u64)
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name)).try_map(|name| name.parse())
}

impl Maze {
    pub(super) fn run(self, globals: &Globals, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Self::Generate(command) => command.run(globals.seed(), out),
            Self::Solve(command) => command.run(out),
            Self::Convert(command) => command.run(),
        }
    }
}

impl Generate {
    fn run(self, seed: u64, out: &mut dyn Write) -> Result<(), Failure> {
        let drawing = self.complete.as_deref().map(|path| load(path, false));
        let generation = Generation {
            algorithm: self.algorithm,
            seed,
            size: Size::clamped(self.rows.unwrap_or_default(), self.cols.unwrap_or_default()),
            braid: self.braid,
            shape: self.mask.map(load_shape).transpose()?,
            drawing: drawing.transpose()?.map(|opened| opened.maze.into()),
            traced: false,
        };
        let (maze, _) = generation
            .run(&Progress::default())
            .map_err(|cause| Problem {
                file: self.complete,
                ..Problem::new(cause)
            })?;
        Ok(out.write_all(maze.to_text().as_bytes())?)
    }
}

impl Solve {
    fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let maze = load(&self.file, false)?.maze;
        let route = match maze::shortest_path(&maze, &Progress::default()) {
            Err(SolveError::NoPath) => return Ok(writeln!(out, "no path")?),
            route => route.map_err(|cause| Problem::new(cause).in_file(&self.file))?,
        };
        writeln!(out, "steps {}", route.len() - 1)?;
        for spot in route.iter().filter(|_| self.path) {
            writeln!(out, "{} {}", spot.row() + 1, spot.col() + 1)?;
        }
        Ok(())
    }
}

impl Convert {
    fn run(self) -> Result<(), Failure> {
        let output =
            Output::for_path(&self.output).map_err(|cause| Failure::Usage(cause.to_string()))?;
        if self.solution && output == Output::Text {
            return Err(Failure::Usage(
                "--solution is for .png, .svg and .pdf".into(),
            ));
        }
        if self.tile_size.is_some() && !matches!(output, Output::Png | Output::Svg) {
            return Err(Failure::Usage("--tile-size is for .png and .svg".into()));
        }
        let opened = load(&self.input, self.invert)?;
        if opened.fidelity() == Fidelity::Partial && storage::same_file(&self.input, &self.output) {
            return Err(Problem::new(NOT_READ_WHOLE).in_file(&self.output).into());
        }
        let maze = opened.maze;
        let route = (self
            .solution
            .then(|| maze::shortest_path(&maze, &Progress::default())))
        .transpose()
        .map_err(|cause| Problem::new(cause).in_file(&self.input))?;
        let export = Export {
            maze: &maze,
            title: &maze::title_of(&self.input),
            solution: route.as_deref(),
            tile_size: self.tile_size,
        };
        let bytes =
            (export.to_bytes(output)).map_err(|cause| Problem::new(cause).in_file(&self.output))?;
        Ok(storage::save(&self.output, bytes)?)
    }
}

/// Reads a maze, and tells the user what the reader made of it.
fn load(path: &Path, invert: bool) -> Result<Opened, Failure> {
    let bytes = storage::read(path, maze::MAX_FILE_BYTES)?;
    let mut opened = maze::load(bytes).map_err(|problem| problem.in_file(path))?;
    for note in &opened.notes {
        let advice = match note {
            Note::LooksInverted if invert => continue,
            Note::LooksInverted => "; `maze convert --invert` swaps wall and path",
            _ => "",
        };
        tell(Problem::new(format!("note: {note}{advice}")).in_file(path));
    }
    if invert {
        opened.maze = opened.maze.transformed(Transform::Invert);
    }
    Ok(opened)
}

fn load_shape(path: PathBuf) -> Result<Shape, Failure> {
    let bytes = storage::read(&path, picture::MAX_FILE_BYTES)?;
    Ok(ShapeJob { path, bytes }.run(&Progress::default())?)
}
