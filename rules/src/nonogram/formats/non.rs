//! The `.non` format: `key value` lines, with the clues under `rows` and `columns`.

use html_escape::decode_html_entities;

use super::clue_text::{self, SourceLine, numbered_lines, side, write_clues};
use super::inks::{InkTable, letter};
use crate::nonogram::clues::Clue;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::{Grid, MAX_SIDE};
use crate::nonogram::ink::{EMPTY, hex, ink_digit, parse_colour};
use crate::nonogram::puzzle::{Credits, Puzzle, Reading};
use crate::pdf::WHITE;
use crate::problem::Problem;
use crate::{preamble, text, xml};

/// Room for every clue of a side, each followed by a blank line.
const MAX_SECTION_LINES: usize = 4 * MAX_SIDE;

pub fn recognises(source: &str) -> bool {
    let has = |wanted: &str| {
        source.lines().map(key_and_value).any(|(key, value)| {
            key.eq_ignore_ascii_case(wanted)
                && (value.is_empty() || text::is_number(unquoted(value)))
        })
    };
    // A maze's `.map` file has a width and a height too.
    let has_goal = || {
        source
            .lines()
            .any(|line| key_and_value(line).0.eq_ignore_ascii_case("goal"))
    };
    let has_cells = || has("rows") || has("columns") || has_goal();
    (has("rows") && has("columns")) || (has("width") && has("height") && has_cells())
}

/// What the file says about the rows, or about the columns.
#[derive(Default)]
struct Side<'a> {
    count: Option<usize>,
    heading: Option<SourceLine<'a>>,
    lines: Vec<SourceLine<'a>>,
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = preamble::split(source, is_field);
    let mut is_whole = !file.has_remarks();
    let mut credits = Credits::default();
    let mut sides = [Side::default(), Side::default()];
    let mut open_side: Option<usize> = None;
    let mut goal = Vec::new();
    let (mut has_colours, mut ink) = (false, InkTable::default());
    ink.takes_any_letter = true;
    let mut lines = numbered_lines(file.body, file.first_line).peekable();
    while let Some(line) = lines.next() {
        if preamble::comment(line.text).is_some() {
            is_whole = false;
            continue;
        }
        let (key, value) = key_and_value(line.text);
        let key = key.to_lowercase();
        let index = usize::from(matches!(key.as_str(), "width" | "columns"));
        let was_open = open_side.take();
        match key.as_str() {
            "rows" | "columns" | "width" | "height" => {
                if !value.is_empty() {
                    let count =
                        side(unquoted(value)).map_err(|cause| line.problem_at(value, cause))?;
                    let earlier = sides[index].count.replace(count);
                    is_whole &= earlier.is_none_or(|earlier| earlier == count);
                }
                if matches!(key.as_str(), "rows" | "columns") {
                    if sides[index].lines.iter().any(|line| !line.is_blank()) {
                        return Err(line
                            .problem(PuzzleError::Repeated(["row clues", "column clues"][index])));
                    }
                    sides[index].heading = Some(line);
                    sides[index].lines.clear();
                    open_side = Some(index);
                }
            }
            "goal" if !goal.is_empty() => return Err(line.problem(PuzzleError::Repeated("goal"))),
            "goal" => {
                goal.push((line, value));
                // The cells may follow on lines of their own, where `#` is a cell.
                let goes_on = value.is_empty() || value.matches('"').count() == 1;
                while let Some(line) = lines.next_if(|line| goes_on && is_cells(line.text, &ink)) {
                    goal.push((line, line.text));
                }
            }
            "color" | "colour" => {
                declare(&mut ink, line, value)?;
                (has_colours, is_whole) = (true, false);
            }
            "background" => (ink.background, is_whole) = (parse_colour(unquoted(value)), false),
            _ if credits.set(&key, &decode_html_entities(unquoted(value))) => {}
            _ => {
                // `green 2` is a clue where one is due; anywhere else a word is an unknown key.
                let is_clue = |side: &Side| {
                    !key.starts_with(char::is_alphabetic)
                        || value.starts_with(|first: char| first.is_ascii_digit())
                            && (has_colours || side.count > Some(side.lines.len()))
                };
                open_side = was_open.filter(|&index| is_clue(&sides[index]));
                match open_side {
                    Some(index) => sides[index].push(line)?,
                    None => is_whole &= line.is_blank(),
                }
            }
        }
    }

    let [rows, columns] = sides;
    if !goal.is_empty() && rows.written_length() + columns.written_length() == 0 {
        let size = rows.count.zip(columns.count);
        let (height, width) = size.ok_or(Problem::new(PuzzleError::Missing(
            "`width` and `height` lines",
        )))?;
        let puzzle = Puzzle::from_picture(read_goal(&goal, (height, width), &mut ink)?, credits);
        return Ok(Reading::new(ink.finish(puzzle), is_whole));
    }
    let row_clues = rows.clues(&mut ink, PuzzleError::row_count)?;
    let column_clues = columns.clues(&mut ink, PuzzleError::column_count)?;
    // The blank line that ends a section must not stand in for a clue that was lost.
    let (row_total, column_total) = (total(&row_clues), total(&column_clues));
    if row_total < column_total {
        rows.require_every_clue_written(PuzzleError::row_count)?;
    } else if column_total < row_total {
        columns.require_every_clue_written(PuzzleError::column_count)?;
    }
    let mut puzzle = clue_text::puzzle(row_clues, column_clues, credits)?;
    if !goal.is_empty() {
        let clues = &puzzle.clues;
        puzzle.picture = Some(read_goal(&goal, (clues.height(), clues.width()), &mut ink)?);
    }
    Ok(Reading::new(ink.finish(puzzle), is_whole && ink.is_bare()))
}

/// `green 00B000 #` is a name, a colour and a glyph, and `a #ff0000` the first two.
fn declare(inks: &mut InkTable, line: SourceLine, value: &str) -> Result<(), PuzzleProblem> {
    let (name, rest) = key_and_value(value);
    let mut words = rest.split_whitespace();
    let word = words.next().unwrap_or(name);
    let colour = parse_colour(unquoted(word));
    let colour = colour
        .ok_or_else(|| line.problem_at(word, PuzzleError::InvalidColour(text::clip(word))))?;
    let glyph = words.next().and_then(|word| word.chars().next());
    (inks.declare(name, glyph, colour)).map_err(|cause| line.problem(cause))
}

fn is_cells(line: &str, inks: &InkTable) -> bool {
    !has_word(line)
        || line
            .matches(char::is_alphabetic)
            .all(|letter| inks.has(letter))
}

/// Tells a field from a title that starts with a key, such as `Rows of trees`.
pub fn is_field(line: &str) -> bool {
    let (key, value) = key_and_value(line);
    match key.to_lowercase().as_str() {
        "rows" | "columns" | "width" | "height" | "goal" => !has_word(value),
        "color" | "colour" => value.contains(|sign: char| sign.is_ascii_digit() || sign == '#'),
        key => Credits::is_key(key),
    }
}

/// Two different letters side by side, which no number and no row in one ink has.
fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(first, second)| first != second && first.is_alphabetic() && second.is_alphabetic())
}

type Miscount = fn(usize, usize) -> PuzzleError;

impl<'a> Side<'a> {
    fn push(&mut self, line: SourceLine<'a>) -> Result<(), PuzzleProblem> {
        if self.lines.len() < MAX_SECTION_LINES {
            self.lines.push(line);
        } else if !line.is_blank() {
            return Err(line.problem(PuzzleError::TooLarge));
        }
        Ok(())
    }

    /// How many lines there are up to the last one that is not blank.
    fn written_length(&self) -> usize {
        self.lines
            .iter()
            .rposition(|line| !line.is_blank())
            .map_or(0, |last| last + 1)
    }

    /// A blank line is an empty clue only if the count needs it.
    fn clues(&self, ink: &mut InkTable, miscount: Miscount) -> Result<Vec<Clue>, PuzzleProblem> {
        let written: Vec<_> = self
            .lines
            .iter()
            .copied()
            .filter(|line| !line.is_blank())
            .collect();
        let Some(heading) = self.heading else {
            return Ok(Vec::new());
        };
        match self.count {
            None => ink.read_clues(&self.lines[..self.written_length()]),
            Some(count) if count == written.len() => ink.read_clues(&written),
            Some(count) if (self.written_length()..=self.lines.len()).contains(&count) => {
                ink.read_clues(&self.lines[..count])
            }
            Some(count) => Err(heading.problem(miscount(count, written.len()))),
        }
    }

    fn require_every_clue_written(&self, miscount: Miscount) -> Result<(), PuzzleProblem> {
        match (self.heading, self.count) {
            (Some(heading), Some(count)) if self.written_length() < count => {
                Err(heading.problem(miscount(count, self.written_length())))
            }
            _ => Ok(()),
        }
    }
}

fn total(clues: &[Clue]) -> usize {
    clues.iter().flatten().map(|run| run.length).sum()
}

/// `goal` is each line of the field, with the part of it that holds cells.
fn read_goal(
    goal: &[(SourceLine, &str)],
    (height, width): (usize, usize),
    inks: &mut InkTable,
) -> Result<Grid, PuzzleProblem> {
    let mut cells = Vec::new();
    for (line, part) in goal {
        for cell in part.matches(|cell| !text::is_separator(cell)) {
            let ink = match cell.chars().next() {
                Some('0' | '.') | None => Ok(EMPTY),
                Some(glyph) => inks.of_glyph(glyph),
            };
            cells.push(ink.map_err(|cause| line.problem_at(cell, cause))?);
        }
    }
    let (expected, found) = (height * width, cells.len());
    if found != expected {
        let (first, _) = goal[0];
        return Err(first.problem(PuzzleError::SolutionSize { expected, found }));
    }
    Ok(Grid::from_values(width, cells))
}

/// People also write `width: 5` and `width=5`.
fn key_and_value(line: &str) -> (&str, &str) {
    let line = line.trim();
    let end = line.find(|sign: char| sign.is_whitespace() || matches!(sign, ':' | '='));
    let (key, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start();
    let value = rest.strip_prefix([':', '=']).unwrap_or(rest);
    (key, value.trim_start())
}

fn unquoted(value: &str) -> &str {
    value
        .strip_prefix('"')
        .and_then(|value| value.strip_suffix('"'))
        .unwrap_or(value)
}

pub fn write(puzzle: &Puzzle) -> String {
    let clues = &puzzle.clues;
    let mut text = String::new();
    for (key, value) in puzzle.credits.fields() {
        let key = if key == "author" { "by" } else { key };
        text += &format!("{key} \"{}\"\n", xml::escape(&value));
    }
    text += &format!("width {}\nheight {}\n", clues.width(), clues.height());
    let (palette, is_plain) = (&puzzle.palette, puzzle.palette.count() == 1);
    if !is_plain {
        if palette.background != WHITE {
            text += &format!("background #{}\n", hex(palette.background));
        }
        for ink in 1..=palette.count() {
            text += &format!("color {} #{}\n", letter(ink), hex(palette.colour(ink)));
        }
    }
    let line = |clue: &Clue| {
        let runs = clue
            .iter()
            .map(|run| format!("{}{}", run.length, letter(run.ink)));
        match is_plain || clue.is_empty() {
            true => write_clues(std::slice::from_ref(clue), ","),
            false => Vec::from_iter(runs).join(",") + "\n",
        }
    };
    for (name, side) in [("rows", &clues.rows), ("columns", &clues.columns)] {
        text += &format!("\n{name}\n{}", String::from_iter(side.iter().map(line)));
    }
    if let Some(picture) = &puzzle.picture {
        let sign = |&ink: &u8| {
            if is_plain || ink == EMPTY {
                ink_digit(ink)
            } else {
                letter(ink)
            }
        };
        text += &format!(
            "\ngoal \"{}\"\n",
            String::from_iter(picture.values().iter().map(sign))
        );
    }
    text
}
