//! Reading a puzzle in whichever format it is.

use std::path::Path;

use super::format::Format;
use super::{cwd, non, olsak, pattern, txt, webpbn};
use crate::files::{self, MIB};
use crate::nonogram::error::{MAX_LINES, PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Puzzle, Reading};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The largest puzzle takes about 20 MB as XML.
pub const MAX_FILE_BYTES: u64 = 32 * MIB;
/// Enough of a file to tell its format, even where the largest puzzle's rows come first.
const GLANCE: usize = 4 << 20;

/// Reads the content of the file at `path`.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Reading, PuzzleProblem> {
    read_as(bytes, Format::of_path(path)).map_err(|problem| problem.in_file(path))
}

/// Reads text that has no file, such as a pasted game ID.
pub fn parse(source: &str) -> Result<Puzzle, PuzzleProblem> {
    read_as(source.as_bytes(), None).map(|reading| reading.puzzle)
}

/// Reads a file whose extension names the format `named`.
pub fn read_as(bytes: &[u8], named: Option<Format>) -> Result<Reading, PuzzleProblem> {
    let mut reading =
        read_unverified(bytes, named).map_err(|mut problems| problems.swap_remove(0))?;
    // The clues are the puzzle, so a stale picture does not stop play.
    if has_wrong_picture(&reading.puzzle) {
        (reading.puzzle.picture, reading.is_whole) = (None, false);
    }
    Ok(reading)
}

/// Every problem in a file, for `pentacade check`.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = match read_unverified(bytes, Format::of_path(path)) {
        Ok(Reading { puzzle, .. }) => {
            let wrong_solution = has_wrong_picture(&puzzle).then_some(PuzzleError::WrongSolution);
            let causes = puzzle.clues.flaws().chain(wrong_solution);
            causes.map(Problem::new).collect()
        }
        Err(problems) => problems,
    };
    let problems = problems.into_iter().take(MAX_PROBLEMS);
    problems
        .map(|problem| problem.in_file(path).erase())
        .collect()
}

/// Whether this is plainly a nonogram file, even a faulty one.
pub fn recognises(bytes: &[u8]) -> bool {
    let source = text::decode_start(bytes, GLANCE);
    let start = first_lines(&source);
    by_keywords(start).is_some() || cwd::recognises(start) || txt::recognises(start)
}

/// The formats that words or signs of their own give away.
fn by_keywords(start: &str) -> Option<Format> {
    if webpbn::recognises(start) {
        Some(Format::Webpbn)
    } else if olsak::recognises(start) {
        Some(Format::Olsak)
    } else if pattern::recognises(start) {
        Some(Format::Pattern)
    } else {
        non::recognises(start).then_some(Format::Non)
    }
}

/// The content decides. The extension only settles text that is both a grid and a `.cwd` file,
/// and says whose errors to report for a puzzle too faulty to recognise.
fn detect(source: &str, named: Option<Format>) -> Option<Format> {
    let start = &source[..source.floor_char_boundary(GLANCE)];
    if let Some(format) = by_keywords(start) {
        Some(format)
    } else if named == Some(Format::Cwd) && cwd::read(source).is_ok() {
        named
    } else if txt::read(source).is_ok() {
        Some(Format::Txt)
    } else if cwd::recognises(start) {
        Some(Format::Cwd)
    } else if named != Some(Format::Cwd) && txt::recognises(start) {
        Some(Format::Txt)
    } else if matches!(named, None | Some(Format::Txt)) {
        (!txt::is_prose(start)).then_some(Format::Txt)
    } else {
        named.filter(|_| start.contains(|sign: char| sign.is_ascii_digit()))
    }
}

fn first_lines(source: &str) -> &str {
    source
        .match_indices('\n')
        .nth(MAX_LINES)
        .map_or(source, |(end, _)| &source[..end])
}

fn has_wrong_picture(Puzzle { clues, picture, .. }: &Puzzle) -> bool {
    picture.iter().any(|picture| !clues.are_met_by(picture))
}

/// Fails with at least one problem.
fn read_unverified(bytes: &[u8], named: Option<Format>) -> Result<Reading, Vec<PuzzleProblem>> {
    let refusal = |cause: PuzzleError| vec![Problem::new(cause)];
    files::check_size(bytes, MAX_FILE_BYTES).map_err(|problem| refusal(problem.cause.into()))?;
    let source = &text::read(bytes).map_err(|cause| refusal(cause.into()))?;
    if source.trim().is_empty() {
        return Err(refusal(PuzzleError::Empty));
    }
    let start = first_lines(source);
    if start.len() < source.len() && !webpbn::recognises(start) {
        return Err(refusal(PuzzleError::TooManyLines));
    }
    let format = detect(source, named).ok_or(refusal(PuzzleError::NotAPuzzle))?;
    let mut reading = match format {
        Format::Txt => Ok(Reading::new(txt::read(source)?, true)),
        Format::Non => non::read(source),
        Format::Webpbn => webpbn::read(source),
        Format::Olsak => olsak::read(source),
        Format::Cwd => cwd::read(source),
        Format::Pattern => pattern::read(source),
    }
    .map_err(|problem| vec![problem])?;
    // Only our own format has a place for notes.
    let keeps_notes = format == Format::Txt || reading.puzzle.credits.notes.is_empty();
    reading.is_whole &= keeps_notes && named.is_none_or(|named| named == format);
    Ok(reading)
}
