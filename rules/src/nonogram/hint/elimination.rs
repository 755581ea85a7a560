//! Hints that only colour allows: a row and a column each rule out some inks, and one is left.

use super::technique::{Hint, Technique};
use crate::nonogram::clues::Clues;
use crate::nonogram::game::Mark;
use crate::nonogram::grid::{Cell, Grid, Line};
use crate::nonogram::ink::{Options, Palette};
use crate::nonogram::line::Placements;
use crate::progress::{Progress, Stopped};

/// For marks from which no single line decides a cell. Rows and columns rule out inks in turn,
/// until a cell has one option left.
pub fn first_step(
    clues: &Clues,
    palette: &Palette,
    marked: &Grid<Options>,
    progress: &Progress,
) -> Result<Option<Hint>, Stopped> {
    let (mut known, mut is_first_round) = (marked.clone(), true);
    loop {
        let [mut by_row, mut by_column] = [known.clone(), known.clone()];
        for line in clues.lines() {
            progress.check()?;
            let placements = Placements::of(clues.clue(line), &Vec::from_iter(known.line(line)));
            let allowed = match line {
                Line::Row(_) => &mut by_row,
                Line::Column(_) => &mut by_column,
            };
            for (position, options) in placements.into_iter().flat_map(|it| it.cells).enumerate() {
                allowed[line.cell(position)] = options;
            }
        }
        let both = |cell| by_row[cell] & by_column[cell];
        let next = Grid::from_fn(clues.height(), clues.width(), both);
        let newly = |cell: Cell| {
            next[cell]
                .decided()
                .filter(|_| marked[cell].decided().is_none())
        };
        if let Some((cell, ink)) = next.cells().find_map(|cell| Some((cell, newly(cell)?))) {
            let list = |options: Options| {
                Vec::from_iter(options.iter().rev().map(|ink| palette.name(ink))).join(" or ")
            };
            let (row, column) = (Line::Row(cell.row), Line::Column(cell.column));
            let (technique, lead) = match is_first_round {
                true => (
                    Technique::SharedColour,
                    "Compare the colours that can reach a cell.",
                ),
                false => (
                    Technique::Elimination,
                    "Rule out colours, by rows and by columns in turn.",
                ),
            };
            return Ok(Some(Hint {
                technique,
                line: row,
                run: None,
                reason: format!(
                    "{lead} Where {row} meets {column}, the row allows only {}, and the column only {}.",
                    list(by_row[cell]),
                    list(by_column[cell]),
                ),
                marks: vec![(cell, Mark::of(ink))],
            }));
        }
        if next == known {
            return Ok(None);
        }
        (known, is_first_round) = (next, false);
    }
}
