//! `pentacade maze generate`, `solve`, `convert` and `book`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Subcommand};
use rules::document::{Fidelity, NOT_READ_WHOLE};
use rules::job::Job;
use rules::maze::jobs::ShapeJob;
use rules::maze::{
    self, Algorithm, Difficulty, Export, ExportError, Grid, MAX_SIDE, MIN_SIDE, Note, Opened,
    Output, Recipe, SILHOUETTES, Shape, Silhouette, Size, SolveError, Tiling, Transform, Walls,
    tiled,
};
use rules::pdf::book::MAX_ENTRIES;
use rules::picture;
use rules::problem::Problem;
use rules::progress::Progress;

use super::book::BookOptions;
use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::{jobs, storage};

#[derive(Subcommand)]
pub enum Maze {
    /// Print a new maze file
    Generate(Generate),
    /// Print `steps N`, the moves from S to E, or `no path`
    Solve(Solve),
    /// Write a maze as .txt, .ron, .png, .svg, .pdf, .tmx, .tmj, .csv or .json
    Convert(Convert),
    /// Write a PDF of new mazes, from easy to hard, with their solutions at the back
    Book(Book),
}

#[derive(Args)]
pub struct Generate {
    /// On a round grid, the rings
    #[arg(value_parser = side(), required_unless_present = "complete")]
    rows: Option<usize>,
    /// A round grid needs none
    #[arg(value_parser = side())]
    cols: Option<usize>,
    /// Any but tiles has thin walls, and its file is RON
    #[arg(long, default_value = Grid::Tiles.name(), ignore_case = true, value_parser = named(Grid::ALL, Grid::name))]
    grid: Grid,
    #[command(flatten)]
    style: Style,
    /// Grow the maze around the solution drawn in this file, which also gives the size
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols", "grid", "braid", "outline"])]
    complete: Option<PathBuf>,
}

#[derive(Args)]
pub struct Book {
    #[command(flatten)]
    options: BookOptions,
    /// With COLS, the size of every maze [default: growing from first to last]
    #[arg(value_parser = side())]
    rows: Option<usize>,
    #[arg(value_parser = side())]
    cols: Option<usize>,
    /// How many mazes
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_ENTRIES as u64))]
    count: usize,
    /// Several, with commas between them, take turns
    #[arg(long, default_value = Grid::Square.name(), value_delimiter = ',', ignore_case = true, value_parser = named(Grid::ALL, Grid::name))]
    grid: Vec<Grid>,
    #[command(flatten)]
    style: Style,
}

/// What `generate` and `book` share.
#[derive(Args)]
struct Style {
    #[arg(long, value_name = "A", default_value = Algorithm::default().name(), ignore_case = true, value_parser = named(Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// Choose among many mazes, by the wrong turns along the solution
    #[arg(long, value_name = "D", ignore_case = true, value_parser = named(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Open this share of the dead ends into loops
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=100))]
    braid: u8,
    /// Keep the maze within a built-in shape
    #[arg(long, value_name = "NAME", group = "outline", ignore_case = true, value_parser = named(SILHOUETTES, |it| it.name))]
    shape: Option<Silhouette>,
    /// Keep the maze within the letters of a word
    #[arg(long, value_name = "TEXT", group = "outline", value_parser = Shape::from_word)]
    word: Option<Shape>,
    /// Keep the maze within the shape in a PNG or JPEG
    #[arg(long, value_name = "PICTURE", group = "outline")]
    mask: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    /// A maze in any format that we read
    file: PathBuf,
    /// Also print each tile or cell of the path as `row column`, counting from 1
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
    /// How a picture shows the walls [default: as the maze has them, but thin in a PDF if they can be]
    #[arg(long, ignore_case = true, value_parser = named(Walls::ALL, Walls::name))]
    walls: Option<Walls>,
    /// Above a page or line art [default: from the name of IN]
    #[arg(long, value_name = "T")]
    title: Option<String>,
    /// A tile's or a cell's side in a PNG or SVG [default: about 1,200 pixels in all]
    #[arg(long, value_name = "PIXELS", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    tile_size: Option<usize>,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(MIN_SIDE as u64..=MAX_SIDE as u64)
}

/// One of `values`, by its name.
fn named<Value: Copy + Send + Sync + 'static, const COUNT: usize>(
    values: [Value; COUNT],
    name: fn(Value) -> &'static str,
) -> impl TypedValueParser<Value = Value> {
    PossibleValuesParser::new(values.map(name)).try_map(move |typed| {
        let found = values
            .into_iter()
            .find(|&value| name(value).eq_ignore_ascii_case(&typed));
        found.ok_or("no such name")
    })
}

fn tiling(grid: Grid, rows: usize, cols: Option<usize>) -> Result<Tiling, Failure> {
    let cols = cols.or((grid == Grid::Round).then_some(rows));
    let cols = cols.ok_or_else(|| {
        Failure::Usage("give COLS after ROWS; only a round grid needs none".into())
    })?;
    (Size::clamped(rows, cols).on(grid)).map_err(|cause| Failure::Usage(cause.to_string()))
}

impl Maze {
    pub(super) fn run(self, globals: &Globals, out: &mut dyn Write) -> Result<(), Failure> {
        jobs::use_every_core();
        match self {
            Self::Generate(command) => command.run(globals.seed(), out),
            Self::Solve(command) => command.run(out),
            Self::Convert(command) => command.run(),
            Self::Book(command) => command.run(globals.seed()),
        }
    }
}

impl Style {
    fn recipe(self, tiling: Tiling, seed: u64) -> Result<Recipe, Failure> {
        let silhouette = self
            .shape
            .map(Shape::from_silhouette)
            .transpose()
            .map_err(Problem::new)?;
        let picture = self.mask.map(load_shape).transpose()?;
        Ok(Recipe {
            algorithm: self.algorithm,
            braid: self.braid,
            difficulty: self.difficulty,
            shape: silhouette.or(self.word).or(picture),
            ..Recipe::new(tiling, seed)
        })
    }
}

impl Generate {
    fn run(self, seed: u64, out: &mut dyn Write) -> Result<(), Failure> {
        let drawing = (self.complete.as_deref().map(|path| load(path, false))).transpose()?;
        let tiling = match &drawing {
            Some(drawing) => drawing.maze.tiling(),
            None => tiling(self.grid, self.rows.unwrap_or_default(), self.cols)?,
        };
        let recipe = Recipe {
            drawing: drawing.map(|opened| opened.maze.into()),
            ..self.style.recipe(tiling, seed)?
        };
        let maze = recipe
            .generate(&Progress::default())
            .map_err(|cause| Problem {
                file: self.complete,
                ..Problem::new(cause)
            })?;
        Ok(out.write_all(maze.to_text().as_bytes())?)
    }
}

impl Book {
    fn run(self, seed: u64) -> Result<(), Failure> {
        for &grid in &self.grid {
            self.rows
                .map(|rows| tiling(grid, rows, self.cols))
                .transpose()?;
        }
        let book = maze::Book {
            recipe: self
                .style
                .recipe(Tiling::clamped(Grid::Square, 0, 0), seed)?,
            grids: self.grid,
            size: self.rows.map(|rows| (rows, self.cols.unwrap_or(rows))),
            count: self.count,
            wishes: self.options.wishes(),
        };
        Ok(storage::save(
            &self.options.output,
            book.run(&Progress::default())?.bytes,
        )?)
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
        for (is_given, option) in [
            (self.solution, "--solution"),
            (self.walls.is_some(), "--walls"),
        ] {
            if is_given && !output.is_drawn() {
                return Err(Failure::Usage(format!(
                    "{option} is for .png, .svg and .pdf"
                )));
            }
        }
        if self.tile_size.is_some() && !matches!(output, Output::Png | Output::Svg) {
            return Err(Failure::Usage("--tile-size is for .png and .svg".into()));
        }
        let opened = load(&self.input, self.invert)?;
        if opened.fidelity() == Fidelity::Partial && storage::same_file(&self.input, &self.output) {
            return Err(Problem::new(NOT_READ_WHOLE).in_file(&self.output).into());
        }
        let export = Export {
            title: self.title.unwrap_or_else(|| maze::title_of(&self.input)),
            solution: self.solution,
            walls: self.walls,
            tile_size: self.tile_size,
            ..Export::new(opened.maze, output)
        };
        let bytes = export.to_bytes(&Progress::default()).map_err(|cause| {
            let is_about_picture =
                matches!(cause, ExportError::TooLarge | ExportError::Encoding(_));
            Problem::new(cause).in_file(if is_about_picture {
                &self.output
            } else {
                &self.input
            })
        })?;
        storage::save(&self.output, bytes)?;
        // One that is there may be the user's own art.
        let tile_set = self.output.with_file_name(tiled::TILE_SET);
        if output.needs_tile_set() && !storage::exists(&tile_set) {
            storage::save(&tile_set, tiled::tile_set())?;
        }
        Ok(())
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
    if invert && opened.maze.has_thin_walls() {
        return Err(Problem::new("thin walls cannot be inverted")
            .in_file(path)
            .into());
    } else if invert {
        opened.maze = opened.maze.transformed(Transform::Invert);
    }
    Ok(opened)
}

fn load_shape(path: PathBuf) -> Result<Shape, Failure> {
    let bytes = storage::read(&path, picture::MAX_FILE_BYTES)?;
    Ok(ShapeJob { path, bytes }.run(&Progress::default())?)
}
