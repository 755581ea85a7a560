//! Meteor Blaster's part in `pentacade check`.

use std::path::Path;

use super::error::LevelError;
use super::level::Level;
use super::mode::Mode;
use super::ranks::Ranks;
use super::replay::Replay;
use super::replay_file::SIGNATURE;
use super::sources::{MAX_FILE_BYTES, Source, Sources};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::{files, text};

/// Is this plainly a level file, a table of ranks or a replay, even a faulty one?
pub fn recognises(bytes: &[u8]) -> bool {
    is_replay(bytes) || matches!(shape(bytes), Shape::Level | Shape::Ranks)
}

pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Every problem in one file. How ranges meet is for [`check_campaign`].
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = if is_replay(bytes) {
        Vec::from_iter(
            Replay::decode(bytes)
                .err()
                .map(|cause| Problem::new(cause).erase()),
        )
    } else if let Err(problem) = files::check_size(bytes, MAX_FILE_BYTES) {
        vec![problem.erase()]
    } else if shape(bytes) == Shape::Ranks {
        Vec::from_iter(Ranks::parse(&text::decode(bytes)).err().map(Problem::erase))
    } else {
        let source = Source {
            path: path.to_owned(),
            text: text::decode(bytes),
        };
        let problems = source.load(path.parent()).err().unwrap_or_default();
        problems.into_iter().map(Problem::erase).collect()
    };
    problems
        .into_iter()
        .map(|problem| problem.in_file(path))
        .collect()
}

/// The gaps and overlaps among the level files directly in `folder`, once each of them is readable.
pub fn check_campaign(folder: &Path) -> Vec<Problem> {
    // The game takes every `.ron` file in a mode's folder for a level.
    let is_a_modes = Mode::ALL
        .iter()
        .any(|mode| folder.ends_with(Path::new("levels").join(mode.folder())));
    let mut sources = match Sources::in_folder(folder) {
        Ok(Some(sources)) => sources,
        Err(problem) if is_a_modes && matches!(problem.cause, LevelError::FileCount(_)) => {
            return vec![problem.erase()];
        }
        // A file that cannot be read is reported when its own turn comes.
        _ => return Vec::new(),
    };
    let is_level = |source: &Source| shape(source.text.as_bytes()) == Shape::Level;
    let others: Vec<_> = sources
        .files
        .extract_if(.., |source| !is_level(source))
        .collect();
    if is_a_modes && !others.is_empty() {
        let stray = |source: Source| {
            Problem::new(LevelError::NotALevel)
                .in_file(source.path)
                .erase()
        };
        return others.into_iter().map(stray).take(MAX_PROBLEMS).collect();
    }
    let levels = sources
        .files
        .iter()
        .map(|source| Level::parse(&source.text));
    let Ok(levels) = levels.collect::<Result<Vec<_>, _>>() else {
        return Vec::new();
    };
    let problems = sources.problems_between(&levels).into_iter();
    problems.take(MAX_PROBLEMS).map(Problem::erase).collect()
}

#[derive(PartialEq)]
enum Shape {
    Level,
    Ranks,
    Other,
}

/// Goes by the names before colons, so that a file with a syntax error is still known.
fn shape(bytes: &[u8]) -> Shape {
    let source = text::decode_start(bytes, MAX_FILE_BYTES as usize);
    let is_ron = ["(", "//", "/*", "#![", "Level", "version"]
        .iter()
        .any(|start| source.trim_start().starts_with(start));
    let code = source.lines().filter_map(|line| line.split("//").next());
    let names: Vec<_> = code
        .flat_map(|line| line.split_inclusive(':'))
        .filter_map(|piece| piece.strip_suffix(':'))
        .filter_map(|piece| piece.trim_end().rsplit([' ', '\t', '(', ',']).next())
        .collect();
    let has = |name| names.contains(&name);
    // The files that the program stores for itself wrap theirs in `content`.
    if !is_ron || has("content") {
        Shape::Other
    } else if has("ranks") {
        Shape::Ranks
    } else if has("meteors") || has("background") || has("first") {
        Shape::Level
    } else {
        Shape::Other
    }
}
