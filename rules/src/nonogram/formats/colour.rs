//! Our own format's colour form: a version, the colours, a size, and a digit for each cell.

use super::clue_text::{SourceLine, numbered_lines, side};
use super::txt;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::ink::{MAX_INKS, Palette, hex, ink_digit, parse_colour};
use crate::nonogram::puzzle::{Credits, Painting, Puzzle};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text::{self, is_separator};

pub const VERSION: u32 = 1;

pub fn recognises(source: &str) -> bool {
    split(source)
        .body
        .lines()
        .next()
        .and_then(version)
        .is_some()
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| version(line).is_some())
}

fn words(line: &str) -> Vec<String> {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.take(4).map(str::to_lowercase).collect()
}

fn version(line: &str) -> Option<u32> {
    match &Vec::from_iter(words(line).iter().map(String::as_str))[..] {
        ["colour" | "color", "nonogram", version] => version.parse().ok(),
        _ => None,
    }
}

pub fn read(source: &str) -> Result<Puzzle, Vec<PuzzleProblem>> {
    let file = split(source);
    let (comments, lines): (Vec<_>, Vec<_>) = numbered_lines(file.body, file.first_line)
        .filter(|line| !preamble::is_filler(line.text))
        .partition(|line| txt::comment(line.text).is_some());
    let (palette, is_plain, rest) = read_header(&lines).map_err(|problem| vec![problem])?;
    let size = rest
        .first()
        .and_then(|line| Some((line, preamble::size(line.text)?)));
    let Some((&size_line, [height, width])) = size else {
        let (line, cause) = (
            rest.first().map(|it| it.number),
            PuzzleError::Missing("`rows columns` line"),
        );
        return Err(vec![Problem {
            line,
            ..Problem::new(cause)
        }]);
    };
    let size = side(height).and_then(|height| Ok((height, side(width)?)));
    let size = size.map_err(|cause| vec![size_line.problem(cause)])?;
    let comments = comments.iter().filter_map(|line| txt::comment(line.text));
    let credits = Credits::from_remarks(file.remarks().chain(comments));
    let picture = txt::read_rows(size_line, &rest[1..], size, palette.count())?;
    Ok(Puzzle::from_painting(
        Painting { picture, palette },
        is_plain,
        credits,
    ))
}

/// Also returns whether the clues are plain, and the lines that are left.
fn read_header<'a>(
    lines: &'a [SourceLine<'a>],
) -> Result<(Palette, bool, &'a [SourceLine<'a>]), PuzzleProblem> {
    let (first, mut rest) = lines
        .split_first()
        .ok_or(Problem::new(PuzzleError::Empty))?;
    if version(first.text) != Some(VERSION) {
        return Err(first.problem(PuzzleError::UnknownVersion));
    }
    let (mut palette, mut is_plain) = (Palette::standard(0), false);
    while let Some((line, after)) = rest
        .split_first()
        .filter(|(line, _)| preamble::size(line.text).is_none())
    {
        let colour = |word: &str| {
            parse_colour(word)
                .ok_or_else(|| line.problem(PuzzleError::InvalidColour(text::clip(word))))
        };
        let next = ink_digit(palette.count() + 1);
        match &Vec::from_iter(words(line.text).iter().map(String::as_str))[..] {
            ["background", word] => palette.background = colour(word)?,
            ["ink", ..] if palette.inks.len() == MAX_INKS => {
                return Err(line.problem(PuzzleError::TooManyInks));
            }
            ["ink", digit, word] if digit.chars().eq([next]) => palette.inks.push(colour(word)?),
            ["clues", "plain"] => is_plain = true,
            _ => return Err(line.problem(PuzzleError::NotAHeaderLine(next))),
        }
        rest = after;
    }
    match palette.inks.is_empty() {
        true => Err(first.problem(PuzzleError::Missing("`ink` line"))),
        false => Ok((palette, is_plain, rest)),
    }
}

/// What stands between the comments and the size.
pub fn header(palette: &Palette, is_plain: bool) -> String {
    let mut text = format!(
        "colour nonogram {VERSION}\nbackground #{}\n",
        hex(palette.background)
    );
    for (ink, &colour) in (1..).zip(&palette.inks) {
        text += &format!("ink {} #{}\n", ink_digit(ink), hex(colour));
    }
    text + if is_plain { "clues plain\n" } else { "" }
}
