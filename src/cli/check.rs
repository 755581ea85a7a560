//! `pentacade check PATH...`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use rules::draft::Draft;
use rules::files::{self, FileError};
use rules::kind::{self, Kind};
use rules::problem::Problem;
use rules::profile::Profile;
use rules::store::{self, Stored};
use rules::{maze, meteor, nonogram, slider, text, tree};
use walkdir::{DirEntry, WalkDir};

use super::failure::{Failure, tell};
use crate::app::Settings;

/// In a folder, a file that is not plainly ours is checked only if it has one of these.
const OUR_EXTENSIONS: [&str; 7] = ["txt", "ron", "non", "g", "cwd", "fxml", "map"];

#[derive(Args)]
pub struct Check {
    /// Files, or folders to check at any depth
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let (mut files_checked, mut problems_found) = (0, 0);
        for path in &self.paths {
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
            for entry in walk
                .into_iter()
                .filter_entry(|entry| entry.depth() == 0 || !files::is_hidden(entry.path()))
            {
                let problems = match entry {
                    Ok(entry) if entry.file_type().is_dir() => meteor::check_campaign(entry.path()),
                    Ok(entry) => {
                        let problems = check_file(&entry);
                        files_checked += usize::from(problems.is_some());
                        problems.unwrap_or_default()
                    }
                    Err(error) => Vec::from_iter(unreachable_path(&error)),
                };
                problems_found += problems.len();
                for problem in problems {
                    // A closed pipe ends the check, but does not make it pass.
                    writeln!(out, "{problem}")
                        .and_then(|()| out.flush())
                        .map_err(|error| match error.into() {
                            Failure::ClosedPipe => Failure::Reported,
                            failure => failure,
                        })?;
                }
            }
        }
        tell(format_args!(
            "{} checked, {}",
            text::count(files_checked, "file"),
            text::count(problems_found, "problem")
        ));
        if problems_found == 0 {
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }
}

/// A link loop is no problem: all that it leads to is checked anyway.
fn unreachable_path(error: &walkdir::Error) -> Option<Problem> {
    let cause = match error.io_error()? {
        error if error.kind() == std::io::ErrorKind::NotFound => FileError::NotFound,
        error => FileError::Unreadable(files::describe(error)),
    };
    Some(Problem::new(cause).in_file(error.path()?).erase())
}

/// `None` for a stray file that turned up in a folder.
fn check_file(entry: &DirEntry) -> Option<Vec<Problem>> {
    let (path, named) = (entry.path(), entry.depth() == 0);
    let expected = named || OUR_EXTENSIONS.contains(&files::extension(path).as_str());
    if !named && !entry.file_type().is_file() {
        return None;
    }
    let bytes = match files::read_bytes(path, kind::SIZE_LIMIT) {
        Ok(bytes) => bytes,
        Err(problem) => return expected.then(|| vec![problem.erase()]),
    };
    if let Some(problems) = check_stored(path, &bytes) {
        return Some(problems);
    }
    if !expected && Kind::of_content(&bytes).is_none_or(|kind| kind == Kind::Picture) {
        return None;
    }
    let fallback = if files::extension(path) == "ron" {
        Kind::Meteor
    } else {
        Kind::Nonogram
    };
    let check = match Kind::of(path, &bytes, None).unwrap_or(fallback) {
        Kind::Meteor => meteor::check,
        Kind::Slider => slider::check,
        Kind::Maze | Kind::Picture => maze::check,
        Kind::Nonogram => nonogram::check,
        Kind::Tree => tree::check,
    };
    Some(check(path, &bytes))
}

/// The files that the program writes for itself, which it knows by their names.
fn check_stored(path: &Path, bytes: &[u8]) -> Option<Vec<Problem>> {
    fn problem<Content: Stored>(source: &str) -> Option<Problem> {
        store::parse::<Content>(source).err().map(Problem::erase)
    }
    let in_drafts = path
        .parent()
        .is_some_and(|folder| folder.ends_with("drafts"));
    let check = match path.file_name()?.to_str()? {
        "profile.ron" => problem::<Profile>,
        "settings.ron" => problem::<Settings>,
        _ if !store::recognises(bytes) => return None,
        "meteor.ron" => problem::<crate::scenes::meteor::Preferences>,
        "maze.ron" => problem::<maze::Preferences>,
        "slider.ron" => problem::<slider::SavedGame>,
        _ if in_drafts => problem::<Draft>,
        _ => problem::<store::AnyContent>,
    };
    Some(Vec::from_iter(
        check(&text::decode(bytes)).map(|problem| problem.in_file(path)),
    ))
}
