//! Our own format: `#` comments, a `rows cols` line, then the picture as rows of 0 and 1.

use super::PuzzleProblem;
use super::clue_text::{SourceLine, numbered_lines, side};
use crate::nonogram::{Credits, Grid, MAX_SIDE, Puzzle, PuzzleError};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text::{is_number, is_separator};

/// Whether the rows are 0 and 1 but for a few slips, with no maze's start or end anywhere.
pub fn recognises(source: &str) -> bool {
    let mut rows = content(source).peekable();
    rows.next_if(|row| two_numbers(row.text).is_some() && content(source).nth(1).is_some());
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

pub fn read(source: &str) -> Result<Puzzle, Vec<PuzzleProblem>> {
    let mut rows = content(source).peekable();
    let Some(&first) = rows.peek() else {
        return Err(vec![Problem::new(PuzzleError::Empty)]);
    };
    let size = size_line(first, content(source).nth(1)).map_err(|problem| vec![problem])?;
    if size.is_some() {
        rows.next();
    }
    let width = size.map_or_else(|| cells(first.text).count(), |(_, width)| width);

    let mut problems = Vec::new();
    let mut picture = Vec::new();
    let mut line_numbers = Vec::new();
    for row in rows {
        line_numbers.push(row.number);
        match read_row(row, width) {
            Ok(values) => picture.push(values),
            Err(problem) => problems.push(problem),
        }
        if line_numbers.len() > MAX_SIDE {
            problems.push(row.problem(PuzzleError::TooLarge));
        }
        if line_numbers.len() > MAX_SIDE || problems.len() >= MAX_PROBLEMS {
            return Err(problems);
        }
    }
    if let Some((height, _)) = size.filter(|&(height, _)| height != line_numbers.len()) {
        let line = line_numbers.get(height).or(line_numbers.last());
        let cause = PuzzleError::row_count(height, line_numbers.len());
        problems.push(Problem::on_line(*line.unwrap_or(&first.number), cause));
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    let credits = Credits::from_remarks(source.lines().filter_map(comment));
    let picture = Grid::from_fn(picture.len(), width, |cell| picture[cell.row][cell.column]);
    Ok(Puzzle::from_picture(picture, credits))
}

pub fn write(picture: &Grid, credits: &Credits) -> String {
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
        "{comments}{} {}\n{picture}",
        picture.height(),
        picture.width()
    )
}

/// The height and width, if `first` is a size line: two numbers that do not fit as a row.
fn size_line(
    first: SourceLine,
    next: Option<SourceLine>,
) -> Result<Option<(usize, usize)>, PuzzleProblem> {
    let Some(numbers) = two_numbers(first.text) else {
        return Ok(None);
    };
    let size = side(numbers.0).and_then(|height| Ok((height, side(numbers.1)?)));
    if cells(first.text).all(|character| matches!(character, '0' | '1')) {
        let row_width = next.map_or(2, |next| cells(next.text).count());
        let has_leading_zero = numbers.0.starts_with('0') || numbers.1.starts_with('0');
        if cells(first.text).count() == row_width || has_leading_zero || size.is_err() {
            return Ok(None);
        }
    }
    size.map(Some).map_err(|cause| first.problem(cause))
}

fn two_numbers(text: &str) -> Option<(&str, &str)> {
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let pair = (words.next()?, words.next()?);
    (is_number(pair.0) && is_number(pair.1) && words.next().is_none()).then_some(pair)
}

fn read_row(row: SourceLine, width: usize) -> Result<Vec<bool>, PuzzleProblem> {
    let mut values = Vec::new();
    // Skipping a spreadsheet's empty cell would shift the rest of the row without a word.
    let mut field_is_empty = true;
    let mut empty_field = None;
    for (index, character) in row.text.chars().enumerate() {
        let at = |index: usize, cause| Problem::at(row.number, index + 1, cause);
        match character {
            '0' | '1' => {
                if let Some(index) = empty_field {
                    return Err(at(index, PuzzleError::MissingCell));
                }
                if values.len() == MAX_SIDE && width >= MAX_SIDE {
                    return Err(at(index, PuzzleError::TooLarge));
                }
                values.push(character == '1');
                field_is_empty = false;
            }
            '\t' if values.is_empty() => {}
            ',' | ';' | '\t' => {
                empty_field = empty_field.or(field_is_empty.then_some(index));
                field_is_empty = true;
            }
            _ if is_separator(character) => {}
            _ => return Err(at(index, PuzzleError::InvalidCharacter(character))),
        }
    }
    if values.len() == width {
        Ok(values)
    } else {
        Err(row.problem(PuzzleError::column_count(width, values.len())))
    }
}

/// The lines that are neither blank nor comments.
fn content(source: &str) -> impl Iterator<Item = SourceLine<'_>> {
    numbered_lines(source).filter(|line| cells(line.text).next().is_some_and(|first| first != '#'))
}

fn comment(line: &str) -> Option<&str> {
    let remark = line.trim_start_matches(is_separator).strip_prefix('#')?;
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
