//! The `.non` format: `key value` lines, with the clues under `rows` and `columns`.

use super::clue_text::{self, Ink, SourceLine, numbered_lines, side, write_clues};
use super::{PuzzleProblem, entities};
use crate::nonogram::{Clue, Credits, Grid, MAX_SIDE, Puzzle, PuzzleError};
use crate::{text, xml};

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
    let has_cells = || has("rows") || has("columns") || source.contains("\ngoal ");
    (has("rows") && has("columns")) || (has("width") && has("height") && has_cells())
}

/// What the file says about the rows, or about the columns.
#[derive(Default)]
struct Side<'a> {
    count: Option<usize>,
    heading: Option<SourceLine<'a>>,
    lines: Vec<SourceLine<'a>>,
}

pub fn read(source: &str) -> Result<Puzzle, PuzzleProblem> {
    let mut credits = Credits::default();
    let mut sides = [Side::default(), Side::default()];
    let mut open_side: Option<usize> = None;
    let mut goal = None;
    let mut has_colours = false;
    for line in numbered_lines(source).filter(|line| !line.text.trim_start().starts_with('#')) {
        let (key, value) = key_and_value(line.text);
        let key = key.to_lowercase();
        let index = usize::from(matches!(key.as_str(), "width" | "columns"));
        let was_open = open_side.take();
        match key.as_str() {
            "rows" | "columns" | "width" | "height" => {
                if !value.is_empty() {
                    sides[index].count =
                        Some(side(value).map_err(|cause| line.problem_at(value, cause))?);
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
            "goal" => goal = Some((line, unquoted(value))),
            "color" | "colour" => has_colours = true,
            _ if credits.set(&key, &entities::decode(unquoted(value))) => {}
            _ => {
                let Some(index) = was_open else { continue };
                // `green 2` is a clue where one is due; anywhere else a word is an unknown key.
                let names_an_ink = value.starts_with(|first: char| first.is_ascii_digit())
                    && (has_colours || sides[index].count > Some(sides[index].lines.len()));
                if names_an_ink || !key.starts_with(char::is_alphabetic) {
                    sides[index].push(line)?;
                    open_side = was_open;
                }
            }
        }
    }

    let [rows, columns] = sides;
    if let (Some(goal), Some(height), Some(width)) = (goal, rows.count, columns.count)
        && rows
            .lines
            .iter()
            .chain(&columns.lines)
            .all(SourceLine::is_blank)
    {
        return Ok(Puzzle::from_picture(
            read_goal(goal, height, width)?,
            credits,
        ));
    }
    let mut ink = Ink::default();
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
    let (height, width) = (puzzle.clues.height(), puzzle.clues.width());
    puzzle.picture = goal
        .map(|goal| read_goal(goal, height, width))
        .transpose()?;
    Ok(puzzle)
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
    fn clues(&self, ink: &mut Ink, miscount: Miscount) -> Result<Vec<Clue>, PuzzleProblem> {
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
    clues.iter().flatten().sum()
}

fn read_goal(
    (line, goal): (SourceLine, &str),
    height: usize,
    width: usize,
) -> Result<Grid, PuzzleProblem> {
    let is_ink = |cell: char| !cell.is_whitespace() && !matches!(cell, '0' | '.');
    let cells: Vec<bool> = goal
        .chars()
        .filter(|cell| !cell.is_whitespace())
        .map(is_ink)
        .collect();
    let mut ink = Ink::default();
    for cell in goal.matches(is_ink) {
        ink.must_be(cell)
            .map_err(|cause| line.problem_at(cell, cause))?;
    }
    let (expected, found) = (height * width, cells.len());
    if found != expected {
        return Err(line.problem(PuzzleError::SolutionSize { expected, found }));
    }
    Ok(Grid::from_fn(height, width, |cell| {
        cells[cell.row * width + cell.column]
    }))
}

fn key_and_value(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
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
    text += &format!("\nrows\n{}", write_clues(&clues.rows, ","));
    text += &format!("\ncolumns\n{}", write_clues(&clues.columns, ","));
    if let Some(picture) = &puzzle.picture {
        text += &format!("\ngoal \"{}\"\n", picture.to_string().replace('\n', ""));
    }
    text
}
