//! Links to puzz.link: `…?nonogram/W/H/data`.

use super::clue_text::{self, side};
use crate::nonogram::clues::{Clue, Run};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::MAX_SIDE;
use crate::nonogram::puzzle::{Credits, Reading};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text::{self, is_separator};

const MARKER: &str = "?nonogram/";

pub fn recognises(source: &str) -> bool {
    split(source).body.lines().next().is_some_and(is_link)
}

fn is_link(line: &str) -> bool {
    line.to_ascii_lowercase().contains(MARKER) && preamble::comment(line).is_none()
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, is_link)
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    let at = |part: &str, cause| Problem::at_part(source, part, cause);
    let start = file
        .body
        .to_ascii_lowercase()
        .find(MARKER)
        .map_or(0, |place| place + MARKER.len());
    let link = file.body[start..]
        .split(is_separator)
        .next()
        .unwrap_or_default();
    let mut parts = link.split('/');
    let [width, height, data] =
        std::array::from_fn(|_| parts.next().unwrap_or(&link[link.len()..]));
    let [width, height] = [width, height].map(|word| side(word).map_err(|cause| at(word, cause)));
    let (width, height) = (width?, height?);

    // Each line has slots for as many runs as could fit it.
    let (in_column, in_row) = (height.div_ceil(2), width.div_ceil(2));
    let mut slots = vec![0; width * in_column + height * in_row];
    let (mut rest, mut slot) = (data, 0);
    while let Some(sign) = rest.chars().next() {
        let (skipped, digits) = match sign.to_ascii_lowercase() {
            '.' => return Err(at(rest, PuzzleError::HiddenClue)),
            letter @ 'g'..='z' => {
                (rest, slot) = (&rest[1..], slot + letter as usize - 'f' as usize);
                continue;
            }
            '-' => (1, 2),
            '+' => (1, 3),
            _ => (0, 1),
        };
        let word = rest.get(skipped..skipped + digits);
        let length = word.and_then(|word| usize::from_str_radix(word, 16).ok());
        match (
            length.filter(|&length| length <= MAX_SIDE),
            slots.get_mut(slot),
        ) {
            (Some(length), Some(slot)) => *slot = length,
            _ => return Err(at(rest, PuzzleError::InvalidClue(text::clip(rest)))),
        }
        (rest, slot) = (&rest[skipped + digits..], slot + 1);
    }
    let clue = |slots: &[usize]| -> Clue {
        let last_first = slots.iter().copied().filter(|&length| length > 0);
        last_first.rev().map(Run::plain).collect()
    };
    let (columns, rows) = slots.split_at(width * in_column);
    let (rows, columns) = (
        rows.chunks(in_row).map(clue),
        columns.chunks(in_column).map(clue),
    );
    let credits = Credits::from_remarks(file.remarks());
    Ok(Reading::new(
        clue_text::puzzle(rows.collect(), columns.collect(), credits)?,
        false,
    ))
}
