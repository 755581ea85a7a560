//! Our own format's colour form: a version, the colours, a size, and a digit for each cell.

use super::clue_text::{SourceLine, numbered_lines, side};
use super::txt;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::ink::{Ink, MAX_INKS, Palette, hex, ink_digit, parse_colour};
use crate::nonogram::puzzle::{Credits, Painting, Puzzle};
use crate::pdf::WHITE;
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text::{self, is_separator};

pub const VERSION: u32 = 1;

pub fn recognises(source: &str) -> bool {
    split(source).body.lines().next().is_some_and(is_start)
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, is_start)
}

/// An ink starts the form too, or a file that lacks its version would pass for a plain one.
fn is_start(line: &str) -> bool {
    version(line).is_some()
        || matches!(&words(line)[..], [key, digit, colour @ ..]
            if key == "ink" && digit.len() == 1 && parse_colour(&colour.concat()).is_some())
}

/// Up to any comment.
fn words(line: &str) -> Vec<String> {
    let words = line.split(|sign| is_separator(sign) || matches!(sign, ':' | '='));
    let words = words.filter(|word| !word.is_empty());
    let words = words.take_while(|&word| word != "#" && !word.starts_with("//"));
    words.take(6).map(str::to_lowercase).collect()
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
    let (header, rest): (Vec<_>, Vec<_>) = (1..).zip(lines).partition(|(number, line)| {
        let key = words(line.text).into_iter().next().unwrap_or_default();
        *number == 1 || ["background", "ink", "clues"].contains(&key.as_str())
    });
    let [header, rest] = [header, rest].map(|it| Vec::from_iter(it.into_iter().map(|it| it.1)));
    let (palette, is_plain) = read_header(&header).map_err(|problem| vec![problem])?;
    let size = (rest.first()).and_then(|line| Some((line, preamble::size(line.text)?)));
    let Some((&size_line, [height, width])) = size else {
        let line = rest.first().map(|it| it.number);
        return Err(vec![Problem {
            line,
            ..Problem::new(PuzzleError::NotAHeaderLine)
        }]);
    };
    let size = side(height).and_then(|height| Ok((height, side(width)?)));
    let (height, width) = size.map_err(|cause| vec![size_line.problem(cause)])?;
    let is_turned = size_line.text.contains(['x', 'X', '×', '*']) && rest.len() - 1 == width;
    let size = if is_turned {
        (width, height)
    } else {
        (height, width)
    };
    let comments = comments.iter().filter_map(|line| txt::comment(line.text));
    let credits = Credits::from_remarks(file.remarks().chain(comments));
    let picture = txt::read_rows(size_line, &rest[1..], size, palette.count())?;
    let painting = Painting { picture, palette };
    Ok(Puzzle::from_painting(painting, is_plain, credits))
}

/// Also returns whether the clues are plain.
fn read_header(lines: &[SourceLine]) -> Result<(Palette, bool), PuzzleProblem> {
    let (first, rest) = (lines.split_first()).ok_or(Problem::new(PuzzleError::Empty))?;
    match version(first.text) {
        Some(VERSION) => {}
        Some(_) => return Err(first.problem(PuzzleError::UnknownVersion)),
        None => return Err(first.problem(PuzzleError::NoVersion)),
    }
    let (mut colours, mut is_plain) = ([None; MAX_INKS + 1], false);
    for line in rest {
        let words = words(line.text);
        let (ink, name) = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["clues", "plain"] => {
                is_plain = true;
                continue;
            }
            ["background", name @ ..] => (0, name.concat()),
            ["ink", digit, name @ ..] => {
                let is_it = |&ink: &Ink| {
                    [ink_digit(ink).to_string(), ink.to_string()].contains(&(*digit).to_owned())
                };
                let cause = || line.problem(PuzzleError::NotAnInkDigit(text::clip(digit)));
                (
                    (1..=MAX_INKS as Ink).find(is_it).ok_or_else(cause)?,
                    name.concat(),
                )
            }
            _ => return Err(line.problem(PuzzleError::NotAHeaderLine)),
        };
        let cause = || line.problem(PuzzleError::InvalidColour(text::clip(&name)));
        let colour = parse_colour(&name).ok_or_else(cause)?;
        if colours[usize::from(ink)].replace(colour).is_some() {
            return Err(line.problem(PuzzleError::RepeatedColour));
        }
    }
    let last = colours
        .iter()
        .rposition(Option::is_some)
        .unwrap_or(0)
        .max(1);
    let declared = (1..=last).map(|ink| {
        colours[ink]
            .ok_or_else(|| first.problem(PuzzleError::UndeclaredInk(ink_digit(ink as Ink).into())))
    });
    let (background, inks) = (
        colours[0].unwrap_or(WHITE),
        declared.collect::<Result<_, _>>()?,
    );
    Ok((Palette { background, inks }, is_plain))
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
