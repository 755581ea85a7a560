//! `pentacade nonogram ...`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Subcommand};
use rules::document::NOT_READ_WHOLE;
use rules::files::FileError;
use rules::nonogram::{
    self, Credits, Difficulty, Export, ExportError, Format, MAX_RANDOM_SIDE, Puzzle, Reading,
    Source, search,
};
use rules::problem::Problem;
use rules::progress::{Progress, Stopped};
use rules::text;

use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::{clock, storage};
use crate::scenes::nonogram::files;

#[derive(Subcommand)]
pub enum Nonogram {
    /// Print unique, multiple or none, then one solution as rows of 0 and 1
    Solve {
        /// A grid of 0 and 1, or a .non, webpbn XML, .g, .cwd or Pattern ID file
        #[arg(value_name = "F")]
        file: PathBuf,
        #[command(flatten)]
        limit: TimeLimit,
    },
    /// Print the path of each valid puzzle at any depth in a folder; errors go to stderr
    List {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print a random puzzle that has exactly one solution
    Generate {
        /// From 1 to 30
        #[arg(value_parser = side())]
        rows: usize,
        /// From 1 to 30
        #[arg(value_name = "COLS", value_parser = side())]
        columns: usize,
        /// How hard it is to be; an expert puzzle needs looking ahead [default: medium]
        #[arg(long, value_parser = difficulty(), ignore_case = true)]
        difficulty: Option<Difficulty>,
    },
    /// Write a puzzle in another format, or for printing
    Convert {
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// Ends in .txt, .non, .xml, .g, .cwd, .id, .pdf or .png
        #[arg(value_name = "OUT")]
        output: PathBuf,
        /// Fill in the solution of a .png
        #[arg(long)]
        solution: bool,
        #[command(flatten)]
        limit: TimeLimit,
    },
}

#[derive(Args)]
pub struct TimeLimit {
    /// Stop the solver after S seconds, with exit status 3 [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl TimeLimit {
    fn start(&self) -> Progress {
        clock::progress().with_timeout(self.timeout.unwrap_or(Duration::MAX))
    }
}

impl Nonogram {
    pub(super) fn run(self, globals: &Globals, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Self::Solve { file, limit } => solve(&file, &limit, out),
            Self::List { folder } => list(&folder, out),
            Self::Generate {
                rows,
                columns,
                difficulty,
            } => generate(rows, columns, difficulty, globals.seed(), out),
            Self::Convert {
                input,
                output,
                solution,
                limit,
            } => convert(&input, &output, solution, &limit),
        }
    }
}

fn read(file: &Path) -> Result<Reading, Failure> {
    let mut reading = nonogram::read(file, &storage::read(file, nonogram::MAX_FILE_BYTES)?)?;
    if let Some(notice) = reading.notice.take() {
        tell(notice.in_file(file));
    }
    Ok(reading)
}

fn solve(file: &Path, limit: &TimeLimit, out: &mut dyn Write) -> Result<(), Failure> {
    let clues = read(file)?.puzzle.clues;
    let verdict = search::solve(&clues, &limit.start()).map_err(|Stopped| {
        Failure::Timeout(
            Problem::new("timeout: the solver reached no verdict in time")
                .in_file(file)
                .to_string(),
        )
    })?;
    writeln!(out, "{}", verdict.word())?;
    match (verdict.solution(), clues.flaws().next()) {
        (Some(solution), _) => write!(out, "{solution}")?,
        (None, Some(flaw)) => tell(Problem::new(flaw).in_file(file)),
        (None, None) => {}
    }
    Ok(())
}

fn list(folder: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    storage::list(folder).map_err(|problem| {
        problem.map(|cause| match cause {
            FileError::NotFound => FileError::Unreadable("no such folder".into()),
            cause => cause,
        })
    })?;
    let (paths, problems) = files::puzzle_files(folder, &Progress::default()).map_err(stopped)?;
    problems.iter().for_each(tell);
    for path in paths {
        let bytes = files::read(&Source::File(path.clone()));
        match bytes.and_then(|bytes| nonogram::playable(&path, &bytes)) {
            Ok(_) => writeln!(out, "{}", text::printable(&path.to_string_lossy()))?,
            Err(problem) => tell(problem),
        }
    }
    Ok(())
}

fn generate(
    rows: usize,
    columns: usize,
    wanted: Option<Difficulty>,
    seed: u64,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let aim = wanted.unwrap_or(Difficulty::Medium);
    let (picture, made) =
        nonogram::generate(rows, columns, aim, seed, &Progress::default()).map_err(stopped)?;
    if wanted.is_some_and(|wanted| wanted != made) {
        tell(format_args!(
            "No {} puzzle of this size turned up; this one is {}.",
            aim.name(),
            made.name()
        ));
    }
    let puzzle = Puzzle::from_picture(picture, Credits::default());
    let file = Format::Txt.write(&puzzle).unwrap_or_default();
    Ok(write!(out, "{file}")?)
}

fn convert(input: &Path, output: &Path, solution: bool, limit: &TimeLimit) -> Result<(), Failure> {
    let export =
        match Export::of_path(output).map_err(|problem| Failure::Usage(problem.to_string()))? {
            Export::PuzzlePng if solution => Export::SolutionPng,
            _ if solution => {
                return Err(Failure::Usage(
                    "--solution is for an OUT that ends in .png".into(),
                ));
            }
            export => export,
        };
    let reading = read(input)?;
    let keeps_all = reading.is_whole && Format::of_path(input).map(Export::File) == Some(export);
    if !keeps_all && storage::same_file(input, output) {
        return Err(Problem::new(NOT_READ_WHOLE).in_file(output).into());
    }
    let exported = export
        .render(reading.puzzle, &limit.start())
        .map_err(|cause| {
            let problem = Problem::new(cause).in_file(output);
            match problem.cause {
                ExportError::Stopped(_) => Failure::Timeout(problem.to_string()),
                _ => problem.into(),
            }
        })?;
    storage::save(output, exported.bytes)?;
    exported.warnings.into_iter().for_each(tell);
    Ok(())
}

fn stopped(stopped: Stopped) -> Failure {
    Failure::Timeout(stopped.to_string())
}

fn side() -> RangedU64ValueParser<usize> {
    (1..=MAX_RANDOM_SIDE as u64).into()
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(["easy", "medium", "hard", "expert"]).try_map(|name| {
        let mut levels = Difficulty::ALL.into_iter();
        levels
            .find(|level| level.name().eq_ignore_ascii_case(&name))
            .ok_or("no such difficulty")
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
