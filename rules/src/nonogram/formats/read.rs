//! Reading a puzzle in whichever format it is.

use std::path::Path;

use serde::de::IgnoredAny;

use super::format::Format;
use super::{
    colour, cwd, json, nin, non, olsak, pattern, pbm, puzzlink, sketch, tournament, txt, webpbn,
};
use crate::files::{self, MIB};
use crate::nonogram::error::{MAX_LINES, PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Collection, Puzzle, Reading};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The largest puzzle takes about 20 MB as XML.
pub const MAX_FILE_BYTES: u64 = 32 * MIB;
/// Enough of a file to tell its format, even where the largest puzzle's rows come first.
const GLANCE: usize = 4 << 20;

/// How a file is written. Several of these share the extension `.txt`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Of(Format),
    Colour,
    Sketch,
    PuzzLink,
    Tournament,
}

/// Reads the puzzle in the file at `path`, or the first of several.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Reading, PuzzleProblem> {
    read_as(bytes, Format::of_path(path), None).map_err(|problem| problem.in_file(path))
}

/// Reads every puzzle in the file at `path`.
pub fn read_all(path: &Path, bytes: &[u8]) -> Result<Collection, PuzzleProblem> {
    let mut all = read_verified(bytes, Format::of_path(path)).map_err(|it| it.in_file(path))?;
    let in_file = |puzzle: Result<_, PuzzleProblem>| puzzle.map_err(|it| it.in_file(path));
    all.puzzles = all.puzzles.into_iter().map(in_file).collect();
    Ok(all)
}

/// Reads text that has no file, such as a pasted game ID.
pub fn parse(source: &str) -> Result<Puzzle, PuzzleProblem> {
    read_as(source.as_bytes(), None, None).map(|reading| reading.puzzle)
}

/// Reads a file whose extension names the format `named`: its puzzle at `place`, or its first.
pub fn read_as(
    bytes: &[u8],
    named: Option<Format>,
    place: Option<usize>,
) -> Result<Reading, PuzzleProblem> {
    let all = read_verified(bytes, named)?;
    let (count, index) = (all.puzzles.len(), place.unwrap_or(0));
    let missing = Err(Problem::new(PuzzleError::NoSuchPuzzle(index + 1)));
    let of_several = Problem::new(format!("only the first of its {count} puzzles is read"));
    Ok(Reading {
        puzzle: all.puzzles.into_iter().nth(index).unwrap_or(missing)?,
        is_whole: all.is_whole,
        notice: all
            .notice
            .or((count > 1 && place.is_none()).then_some(of_several)),
    })
}

fn read_verified(bytes: &[u8], named: Option<Format>) -> Result<Collection, PuzzleProblem> {
    let mut all = read_unverified(bytes, named).map_err(|mut problems| problems.swap_remove(0))?;
    // The clues are the puzzle, so a stale picture does not stop play.
    for puzzle in all
        .puzzles
        .iter_mut()
        .flatten()
        .filter(|puzzle| has_wrong_picture(puzzle))
    {
        (puzzle.picture, all.is_whole) = (None, false);
    }
    Ok(all)
}

/// Every problem in a file, for `pentacade check`.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let of_puzzle = |puzzle: Result<Puzzle, PuzzleProblem>| match puzzle {
        Ok(puzzle) => {
            let wrong_solution = has_wrong_picture(&puzzle).then_some(PuzzleError::WrongSolution);
            let alike = Problem::new(PuzzleError::AlikeColours).into_warning();
            let faults = puzzle.clues.flaws().chain(wrong_solution).map(Problem::new);
            faults
                .chain(puzzle.palette.has_twins().then_some(alike))
                .collect()
        }
        Err(problem) => vec![problem],
    };
    let problems = match read_unverified(bytes, Format::of_path(path)) {
        Ok(all) => all.puzzles.into_iter().flat_map(of_puzzle).collect(),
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
    let by_shape = [
        cwd::recognises,
        txt::recognises,
        nin::recognises,
        sketch::recognises,
    ];
    pbm::is_binary(bytes) || by_keywords(start).is_some() || by_shape.iter().any(|it| it(start))
}

/// Whether it is a picture in `.` and `#`, as a maze with no ends would be too.
pub fn is_sketch(bytes: &[u8]) -> bool {
    sketch::recognises(first_lines(&text::decode_start(bytes, GLANCE)))
}

/// The formats that words or signs of their own give away.
fn by_keywords(start: &str) -> Option<Syntax> {
    type Test = fn(&str) -> bool;
    let tests: [(Test, Syntax); 9] = [
        (webpbn::recognises, Syntax::Of(Format::Webpbn)),
        (colour::recognises, Syntax::Colour),
        (json::recognises, Syntax::Of(Format::Json)),
        (olsak::recognises, Syntax::Of(Format::Olsak)),
        (pattern::recognises, Syntax::Of(Format::Pattern)),
        (puzzlink::recognises, Syntax::PuzzLink),
        (tournament::recognises, Syntax::Tournament),
        (pbm::recognises, Syntax::Of(Format::Pbm)),
        (non::recognises, Syntax::Of(Format::Non)),
    ];
    let mut tests = tests.into_iter();
    tests.find_map(|(recognises, syntax)| recognises(start).then_some(syntax))
}

/// The content decides. The extension only settles text that is both a grid and a list of clues,
/// and says whose errors to report for a puzzle too faulty to recognise.
fn detect(source: &str, named: Option<Format>) -> Option<Syntax> {
    let start = &source[..source.floor_char_boundary(GLANCE)];
    let is_listed = matches!(named, Some(Format::Nin | Format::Mk));
    let listed = || {
        if nin::has_divider(start) {
            Format::Mk
        } else {
            Format::Nin
        }
    };
    let format = if let Some(syntax) = by_keywords(start) {
        return Some(syntax);
    } else if named == Some(Format::Cwd) && cwd::read(source).is_ok() {
        Format::Cwd
    } else if is_listed && nin::read(source, true).is_ok() {
        listed()
    } else if txt::read(source).is_ok() {
        Format::Txt
    } else if cwd::recognises(start) {
        Format::Cwd
    } else if nin::recognises(start) {
        listed()
    } else if sketch::recognises(start) {
        return Some(Syntax::Sketch);
    } else if named != Some(Format::Cwd) && !is_listed && txt::recognises(start) {
        Format::Txt
    } else if matches!(named, None | Some(Format::Txt)) {
        txt::has_rows(start).then_some(Format::Txt)?
    } else {
        let could_be = match named? {
            Format::Json => {
                start.trim_start().starts_with('{')
                    && serde_json::from_str::<IgnoredAny>(source).is_err()
            }
            Format::Webpbn => start.contains("<puzzle"),
            Format::Pbm => false,
            _ => !txt::is_prose(start) || start.lines().any(non::is_field) || start.contains("\n:"),
        };
        named.filter(|_| could_be && start.contains(|sign: char| sign.is_ascii_digit()))?
    };
    Some(Syntax::Of(format))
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
fn read_unverified(bytes: &[u8], named: Option<Format>) -> Result<Collection, Vec<PuzzleProblem>> {
    let refusal = |cause: PuzzleError| vec![Problem::new(cause)];
    files::check_size(bytes, MAX_FILE_BYTES).map_err(|problem| refusal(problem.cause.into()))?;
    if pbm::is_binary(bytes) {
        return pbm::read_binary(bytes)
            .map(Collection::from)
            .map_err(|problem| vec![problem]);
    } else if crate::picture::recognises(bytes) {
        return Err(refusal(PuzzleError::NotAPuzzle));
    }
    let source = &text::read(bytes).map_err(|cause| refusal(cause.into()))?;
    if source.trim().is_empty() {
        return Err(refusal(PuzzleError::Empty));
    }
    let start = first_lines(source);
    let may_be_long = [webpbn::recognises, tournament::recognises, pbm::recognises];
    if start.len() < source.len()
        && !may_be_long.iter().any(|it| it(start))
        && !start.starts_with('{')
    {
        return Err(refusal(PuzzleError::TooManyLines));
    }
    let syntax = detect(source, named).ok_or(refusal(PuzzleError::NotAPuzzle))?;
    let one = |reading: Result<Reading, _>| reading.map(Collection::from);
    let mut all = match syntax {
        Syntax::Of(Format::Txt) => one(Ok(Reading::new(txt::read(source)?, true))),
        Syntax::Colour => one(Ok(Reading::new(colour::read(source)?, true))),
        Syntax::Of(Format::Non) => one(non::read(source)),
        Syntax::Of(Format::Webpbn) => webpbn::read(source),
        Syntax::Of(Format::Olsak) => one(olsak::read(source)),
        Syntax::Of(Format::Cwd) => one(cwd::read(source)),
        Syntax::Of(Format::Pattern) => one(pattern::read(source)),
        Syntax::Of(Format::Nin | Format::Mk) => one(nin::read(source, named == Some(Format::Nin))),
        Syntax::Of(Format::Pbm) => one(pbm::read(source)),
        Syntax::Of(Format::Json) => one(json::read(source)),
        Syntax::Sketch => one(sketch::read(source)),
        Syntax::PuzzLink => one(puzzlink::read(source)),
        Syntax::Tournament => tournament::read(source),
    }
    .map_err(|problem| vec![problem])?;

    let format = match syntax {
        Syntax::Of(format) => format,
        _ => Format::Txt,
    };
    all.is_whole = named.is_none_or(|named| named == format)
        && match &all.puzzles[..] {
            [Ok(_)] if format == Format::Txt => all.is_whole,
            // We keep no ink's name.
            [Ok(puzzle)] if puzzle.is_colour() => format.write(puzzle).as_deref() == Some(source),
            // Only our own format has a place for notes.
            [Ok(puzzle)] => all.is_whole && puzzle.credits.notes.is_empty(),
            _ => false,
        };
    Ok(all)
}
