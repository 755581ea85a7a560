//! Mirek and Petr Olšák's `.g` format: free text, then rows and columns, each under a `:` line.

use super::clue_text::{self, SourceLine, numbered_lines};
use super::inks::{InkTable, letter};
use crate::nonogram::clues::{Clue, Run};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::ink::{hex, parse_colour};
use crate::nonogram::puzzle::{Credits, Puzzle, Reading};
use crate::problem::Problem;
use crate::{preamble, text};

pub fn recognises(source: &str) -> bool {
    source
        .lines()
        .filter(|line| line.starts_with(':'))
        .nth(1)
        .is_some()
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let lines: Vec<_> = numbered_lines(source, 1).collect();
    let is_heading = |line: &SourceLine| line.text.starts_with(':');
    let mut sections = lines.splitn(4, is_heading);
    let [top, rows, mut columns] = std::array::from_fn(|_| sections.next().unwrap_or_default());
    let closing = sections.next();
    let is_ours =
        |line: &SourceLine| matches!(line.text[1..].trim(), "" | "rows" | "columns" | "end");
    let mut is_whole = lines.iter().filter(|line| is_heading(line)).all(is_ours)
        && closing.unwrap_or_default().iter().all(SourceLine::is_blank);

    let (mut remarks, mut in_colour_table, mut is_from_webpbn) = (Vec::new(), false, false);
    let mut inks = InkTable::with_bare("1");
    for line in top {
        match line.text.trim_end() {
            "#t" | "#T" => return Err(line.problem(PuzzleError::NotSquares)),
            heading if heading.starts_with("#d") || heading.starts_with("#D") => {
                (in_colour_table, is_whole) = (true, is_whole && heading.len() == 2);
            }
            entry if in_colour_table && entry.trim_start().chars().nth(1) == Some(':') => {
                declare(&mut inks, *line)?;
                let mut colour = entry.split_whitespace().skip(1);
                is_whole &=
                    colour.all(|word| ["#FFFFFF", "white", "#000000", "black"].contains(&word));
            }
            // webpbn puts its catalogue number before the title.
            remark if remark.starts_with("webpbn.") => {
                remarks.push(remark.split_once(':').map_or(remark, |(_, title)| title));
                (is_from_webpbn, is_whole) = (true, false);
            }
            remark if preamble::is_filler(remark) => {}
            remark => remarks.push(preamble::comment(remark).unwrap_or(remark)),
        }
    }

    // With no closing line, an empty last column and a stray blank line look alike. webpbn writes
    // the first and never the second.
    let written = columns
        .iter()
        .rposition(|line| !line.is_blank())
        .map_or(1, |last| last + 1);
    let notice = columns
        .get(written)
        .filter(|_| closing.is_none())
        .map(|line| {
            let notice = match is_from_webpbn {
                true => "each blank line at the end is read as an empty column, as webpbn means it",
                false => "blank lines at the end are ignored: write 0 for an empty last column",
            };
            Problem::on_line(line.number, notice.to_owned())
        });
    if notice.is_some() && !is_from_webpbn {
        columns = &columns[..written];
    }
    let credits = Credits::from_remarks(remarks);
    let puzzle = clue_text::puzzle(inks.read_clues(rows)?, inks.read_clues(columns)?, credits)?;
    Ok(Reading {
        puzzle: inks.finish(puzzle),
        is_whole: is_whole && notice.is_none(),
        notice,
    })
}

/// An entry is `key:glyph colour comment`, and its glyph may be a space.
fn declare(inks: &mut InkTable, line: SourceLine) -> Result<(), PuzzleProblem> {
    let mut signs = line.text.trim_start().chars();
    let (key, _, _glyph) = (signs.next().unwrap_or_default(), signs.next(), signs.next());
    let rest = signs.as_str().trim_start();
    let (word, comment) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    // A half-filled cell is one more ink, unless it is the cap of a run.
    let (one, other) = word.split_once(['/', '\\']).unwrap_or((word, word));
    if one != word && comment.contains(['<', '>']) {
        return Err(line.problem_at(word, PuzzleError::Triangles));
    }
    let colour = match parse_colour(one).zip(parse_colour(other)) {
        Some((one, other)) => std::array::from_fn(|part| one[part].midpoint(other[part])),
        // It matters only if the puzzle turns out to have several inks.
        None if key == '0' || word.is_empty() || word.starts_with(char::is_alphabetic) => {
            return Ok(());
        }
        None => return Err(line.problem_at(word, PuzzleError::InvalidColour(text::clip(word)))),
    };
    match key {
        '0' => inks.background = Some(colour),
        _ => (inks.declare(&key.to_string(), None, colour)).map_err(|cause| line.problem(cause))?,
    }
    Ok(())
}

/// In the form that webpbn exports, which other solvers read most reliably.
pub fn write(puzzle: &Puzzle) -> String {
    let palette = &puzzle.palette;
    let key = |run: &Run| {
        if palette.count() == 1 {
            'g'
        } else {
            letter(run.ink)
        }
    };
    let section = |clues: &[Clue]| -> String {
        let line = |clue: &Clue| {
            clue.iter()
                .map(|run| format!("{}{}", run.length, key(run)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        clues.iter().map(|clue| line(clue) + "\n").collect()
    };
    let mut text: String = puzzle
        .credits
        .fields()
        .map(|(key, value)| format!("{key}: {value}\n"))
        .collect();
    if palette.count() == 1 {
        text += "#d\n   0:   #FFFFFF   white\n   g:X  #000000   black\n";
    } else {
        text += &format!("#d\n   0:   #{}   background\n", hex(palette.background));
        for (key, &colour) in (1..=palette.count()).map(letter).zip(&palette.inks) {
            text += &format!("   {key}:{key}  #{}   {key}\n", hex(colour));
        }
    }
    text += &format!(": rows\n{}", section(&puzzle.clues.rows));
    text += &format!(": columns\n{}", section(&puzzle.clues.columns));
    // An empty last column is a blank last line, which many editors would remove.
    if text.ends_with("\n\n") {
        text += ": end\n";
    }
    text
}
