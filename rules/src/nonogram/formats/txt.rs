//! Our own format: a title and comments, a `rows cols` line, then the picture as rows of 0 and 1.

use super::clue_text::{SourceLine, commonest, numbered_lines, side, size_with_times_sign};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::{Grid, MAX_SIDE};
use crate::nonogram::ink::Ink;
use crate::nonogram::puzzle::{Credits, Puzzle};
use crate::preamble::{self, Preamble};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text::is_separator;

/// Whether the rows are 0 and 1 but for a few slips, with no maze's start or end anywhere.
pub fn recognises(source: &str) -> bool {
    let file = split(source);
    let mut rows = content(&file).peekable();
    rows.next_if(|row| preamble::size(row.text).is_some() && content(&file).nth(1).is_some());
    let (mut digits, mut others) = (0, 0);
    for character in rows.flat_map(|row| cells(row.text)) {
        match character {
            '0' | '1' => digits += 1,
            'S' | 'E' | 's' | 'e' => return false,
            _ => others += 1,
        }
    }
    digits > others && others <= 2 + digits / 20
}

/// Whether letters outnumber digits, so that a list of invalid cells would help nobody.
pub fn is_prose(source: &str) -> bool {
    let signs = || content(&split(source)).flat_map(|row| row.text.chars());
    signs().filter(|sign| sign.is_alphabetic()).count()
        > signs().filter(char::is_ascii_digit).count()
}

/// Whether enough of it is 0 and 1 that its faults are worth listing.
pub fn has_rows(source: &str) -> bool {
    let file = split(source);
    let signs = || content(&file).flat_map(|row| cells(row.text));
    !is_prose(source) && signs().filter(char::is_ascii_digit).count() * 2 >= signs().count()
}

pub fn read(source: &str) -> Result<Puzzle, Vec<PuzzleProblem>> {
    let file = split(source);
    let lines: Vec<_> = content(&file).take(MAX_SIDE + 2).collect();
    let Some((&first, rest)) = lines.split_first() else {
        return Err(vec![Problem::new(PuzzleError::Empty)]);
    };
    let size = size_line(first, rest).map_err(|problem| vec![problem])?;
    let rows = if size.is_some() { rest } else { &lines };
    let picture = read_rows(first, rows, size.unwrap_or_else(|| shape(rows)), 1)?;
    let comments = file.body.lines().filter(|line| !preamble::is_filler(line));
    let comments = comments.filter_map(comment);
    let credits = Credits::from_remarks(file.remarks().chain(comments));
    Ok(Puzzle::from_picture(picture, credits))
}

/// Rows of digits up to the last ink's. `above` is blamed if there are none.
pub fn read_rows(
    above: SourceLine,
    rows: &[SourceLine],
    (height, width): (usize, usize),
    inks: Ink,
) -> Result<Grid, Vec<PuzzleProblem>> {
    let (mut picture, mut problems) = (Vec::new(), Vec::new());
    for &row in rows.iter().take(MAX_SIDE) {
        match read_row(row, width, inks) {
            Ok(values) => picture.extend(values),
            Err(problem) => problems.push(problem),
        }
        if problems.len() >= MAX_PROBLEMS {
            return Err(problems);
        }
    }
    if let Some(row) = rows.get(MAX_SIDE) {
        problems.push(row.problem(PuzzleError::TooLarge));
    } else if height != rows.len() {
        let row = rows.get(height).or(rows.last()).unwrap_or(&above);
        problems.push(row.problem(PuzzleError::row_count(height, rows.len())));
    }
    match problems.is_empty() {
        true => Ok(Grid::from_values(width, picture)),
        false => Err(problems),
    }
}

/// `header` is the colour form's, or empty.
pub fn write(picture: &Grid, credits: &Credits, header: &str) -> String {
    let fields = credits
        .fields()
        .map(|(key, value)| format!("# {key}: {value}\n"));
    // Without this, the first note would come back as the title.
    let is_untitled = credits.fields().all(|(key, _)| key != "title") && !credits.notes.is_empty();
    let comments: String = fields
        .chain(is_untitled.then(|| "# title:\n".to_owned()))
        .chain(credits.notes.iter().map(|note| format!("# {note}\n")))
        .collect();
    format!(
        "{comments}{header}{} {}\n{picture}",
        picture.height(),
        picture.width()
    )
}

/// The height and width, if `first` is a size line and not the first of the rows.
fn size_line(
    first: SourceLine,
    rest: &[SourceLine],
) -> Result<Option<(usize, usize)>, PuzzleProblem> {
    let Some(numbers) = preamble::size(first.text) else {
        let is_title = !preamble::resembles_row(first.text, "01") && is_prose(first.text);
        return if is_title {
            Err(first.problem(PuzzleError::NotARow))
        } else {
            Ok(None)
        };
    };
    let size = side(numbers[0]).and_then(|height| Ok((height, side(numbers[1])?)));
    let found = shape(rest);
    if numbers
        .iter()
        .all(|number| number.bytes().all(|digit| b"01".contains(&digit)))
    {
        let fits_as_row = cells(first.text).count() == if rest.is_empty() { 2 } else { found.1 };
        let fits_as_size = size.as_ref().is_ok_and(|&(height, width)| {
            rest.is_empty()
                || [height, width]
                    .iter()
                    .any(|&side| side == found.0 || side == found.1)
        });
        if fits_as_row || !fits_as_size || numbers.iter().any(|number| number.starts_with('0')) {
            return Ok(None);
        }
    }
    let stated = size.map_err(|cause| first.problem(cause))?;
    if size_with_times_sign(first.text).is_some() && (stated.1, stated.0) == found {
        return Ok(Some(found));
    }
    // Where every row disagrees with the size in the same way, the size is the slip.
    if rest.len() > 1
        && stated.1 != found.1
        && rest.iter().all(|&row| read_row(row, found.1, 1).is_ok())
    {
        return Err(first.problem(PuzzleError::WrongSize { stated, found }));
    }
    Ok(Some(stated))
}

/// How many rows there are, and their width.
fn shape(rows: &[SourceLine]) -> (usize, usize) {
    let widths = rows
        .iter()
        .map(|row| cells(row.text).take(MAX_SIDE + 1).count());
    (rows.len(), commonest(widths))
}

fn read_row(row: SourceLine, width: usize, inks: Ink) -> Result<Vec<Ink>, PuzzleProblem> {
    let mut values = Vec::new();
    // Skipping a spreadsheet's empty cell would shift the rest of the row without a word.
    let mut field_is_empty = true;
    let mut empty_field = None;
    for (index, character) in row.text.chars().enumerate() {
        let at = |index: usize, cause| Problem::at(row.number, index + 1, cause);
        match character {
            _ if let Some(ink) = character.to_digit(u32::from(inks) + 1) => {
                if let Some(index) = empty_field {
                    return Err(at(index, PuzzleError::MissingCell));
                }
                if values.len() == MAX_SIDE && width >= MAX_SIDE {
                    return Err(at(index, PuzzleError::TooLarge));
                }
                values.push(ink as Ink);
                field_is_empty = false;
            }
            '\t' if values.is_empty() => {}
            ',' | ';' | '\t' => {
                empty_field = empty_field.or(field_is_empty.then_some(index));
                field_is_empty = true;
            }
            _ if is_separator(character) => {}
            _ if inks > 1 => return Err(at(index, PuzzleError::InvalidInk(character, inks))),
            _ => return Err(at(index, PuzzleError::InvalidCharacter(character))),
        }
    }
    if values.len() == width {
        Ok(values)
    } else {
        Err(row.problem(PuzzleError::column_count(width, values.len())))
    }
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| preamble::resembles_row(line, "01"))
}

/// The lines that are neither blank nor comments.
fn content<'a>(file: &Preamble<'a>) -> impl Iterator<Item = SourceLine<'a>> + use<'a> {
    numbered_lines(file.body, file.first_line)
        .filter(|line| cells(line.text).next().is_some() && comment(line.text).is_none())
}

pub fn comment(line: &str) -> Option<&str> {
    let remark = preamble::comment(line)?;
    // A spreadsheet quotes a comment and pads it to the width of the grid.
    let remark = remark.trim_end_matches([',', ';', '\t', ' ']);
    Some(match line.starts_with('"') {
        true => remark.strip_suffix('"').unwrap_or(remark),
        false => remark,
    })
}

fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| !is_separator(character))
}
