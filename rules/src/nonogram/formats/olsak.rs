//! Mirek and Petr Olšák's `.g` format: free text, then rows and columns, each under a `:` line.

use super::PuzzleProblem;
use super::clue_text::{self, Ink, numbered_lines};
use crate::nonogram::{Clue, Credits, MAX_SIDE, Puzzle, PuzzleError};

pub fn recognises(source: &str) -> bool {
    source
        .lines()
        .filter(|line| line.starts_with(':'))
        .nth(1)
        .is_some()
}

pub fn read(source: &str) -> Result<Puzzle, PuzzleProblem> {
    let mut lines = numbered_lines(source);
    let mut remarks = Vec::new();
    let mut in_colour_table = false;
    for line in lines
        .by_ref()
        .take_while(|line| !line.text.starts_with(':'))
    {
        match line.text.trim_end() {
            "#t" | "#T" => return Err(line.problem(PuzzleError::NotSquares)),
            "#d" | "#D" => in_colour_table = true,
            _ if in_colour_table => {}
            // webpbn puts its catalogue number before the title.
            remark if remark.starts_with("webpbn.") => {
                remarks.push(remark.split_once(':').map_or(remark, |(_, title)| title));
            }
            remark => remarks.push(remark),
        }
    }
    let mut ink = Ink::default();
    let mut section = || {
        let section = lines
            .by_ref()
            .take_while(|line| !line.text.starts_with(':'));
        ink.read_clues(&section.take(MAX_SIDE + 1).collect::<Vec<_>>())
    };
    clue_text::puzzle(section()?, section()?, Credits::from_remarks(remarks))
}

/// In the form that webpbn exports, which other solvers read most reliably.
pub fn write(puzzle: &Puzzle) -> String {
    let section = |clues: &[Clue]| -> String {
        let line = |clue: &Clue| {
            clue.iter()
                .map(|run| format!("{run}g"))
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
    text += "#d\n   0:   #FFFFFF   white\n   g:X  #000000   black\n";
    text += &format!(": rows\n{}", section(&puzzle.clues.rows));
    text += &format!(": columns\n{}", section(&puzzle.clues.columns));
    // An empty last column is a blank last line, which many editors would remove.
    if text.ends_with("\n\n") {
        text += ": end\n";
    }
    text
}
