//! `pentacade nonogram ...`

mod convert;
mod solve;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use rules::document::Content;
use rules::files::FileError;
use rules::job::Job;
use rules::nonogram::print::{BookFile, MakeBook};
use rules::nonogram::{self, Difficulty, Drawing, Ink, MAX_INKS, MAX_RANDOM_SIDE, Palette, Source};
use rules::progress::{Progress, Stopped};
use rules::text;

use super::book::BookOptions;
use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::{clock, jobs, storage};
use crate::scenes::nonogram::files;

#[derive(Subcommand)]
pub enum Nonogram {
    /// Print unique, multiple or none, then one solution: 0 is empty, and 1-9 and a-g are inks
    Solve(solve::Solve),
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
        /// How many inks it has, from 1 to 16
        #[arg(long, value_name = "N", alias = "colors", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=MAX_INKS as i64))]
        colours: Ink,
    },
    /// Write a puzzle in another format or for printing, or make one of a picture
    Convert(convert::Convert),
    /// Write a book: a cover, numbered puzzles from easy to hard, and their solutions
    Book {
        #[command(flatten)]
        options: BookOptions,
        /// Puzzle files, and folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
}

impl Nonogram {
    pub(super) fn run(self, globals: &Globals, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Self::Solve(solve) => solve.run(out),
            Self::List { folder } => list(&folder, out),
            Self::Generate {
                rows,
                columns,
                difficulty,
                colours,
            } => generate((rows, columns), colours, difficulty, globals.seed(), out),
            Self::Convert(convert) => convert.run(),
            Self::Book { options, paths } => book(&options, paths),
        }
    }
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
        let puzzles = bytes.map_or_else(
            |problem| vec![Err(problem)],
            |it| nonogram::playable(&path, &it),
        );
        if puzzles.iter().any(Result::is_ok) {
            writeln!(out, "{}", text::printable(&path.to_string_lossy()))?;
        }
        puzzles.into_iter().filter_map(Result::err).for_each(tell);
    }
    Ok(())
}

fn generate(
    size: (usize, usize),
    inks: Ink,
    wanted: Option<Difficulty>,
    seed: u64,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let aim = wanted.unwrap_or(Difficulty::Medium);
    let (picture, made) =
        nonogram::generate(size, inks, aim, seed, &Progress::default()).map_err(stopped)?;
    if wanted.is_some_and(|wanted| wanted != made) {
        tell(format_args!(
            "No {} puzzle of this size turned up; this one is {}.",
            aim.name(),
            made.name()
        ));
    }
    Ok(write!(
        out,
        "{}",
        Drawing::new(picture, Palette::standard(inks)).write()
    )?)
}

fn book(options: &BookOptions, paths: Vec<PathBuf>) -> Result<(), Failure> {
    let (mut all, progress) = (Vec::new(), clock::progress());
    for path in paths {
        let (found, problems) = match storage::is_folder(&path) {
            true => files::puzzle_files(&path, &progress).map_err(stopped)?,
            false => (vec![path], Vec::new()),
        };
        problems.iter().for_each(tell);
        for path in found {
            let bytes = files::read(&Source::File(path.clone()))?;
            all.push(BookFile {
                path,
                bytes,
                members: Vec::new(),
            });
        }
    }
    jobs::use_every_core();
    let book = MakeBook(all, options.wishes()).run(&progress)?;
    storage::save(&options.output, book.bytes)?;
    book.warnings.into_iter().for_each(tell);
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
