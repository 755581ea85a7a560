//! The stages of a solve: each row and column, in the order that they were finished.

use std::fmt::{self, Display};

use super::board::{Board, GAP};
use super::moves::Move;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// From 1.
    Row(usize),
    Column(usize),
    /// The last 2x2, whose rows and columns all come home together.
    Corner,
}

impl Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(out, "Row {row}"),
            Self::Column(column) => write!(out, "Column {column}"),
            Self::Corner => out.pad("Last corner"),
        }
    }
}

/// A stage, and the moves and the time from the start of the game to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Split {
    pub stage: Stage,
    pub moves: usize,
    pub millis: Option<u64>,
}

/// A stage ends once its tiles are home to stay. Each is the top row or the left column of what
/// remains, whichever ended first. The splits have no times yet.
pub fn of(start: &Board, moves: &[Move]) -> Vec<Split> {
    let (width, height) = (start.size().width(), start.size().height());
    let settled = settled_after(start, moves);
    let (mut top, mut left, mut splits) = (0, 0, Vec::<Split>::new());
    loop {
        let end = |rows: usize, columns: usize| {
            let cells = (top..top + rows)
                .flat_map(|row| (left..left + columns).map(move |column| row * width + column));
            cells
                .map(|cell| settled[cell])
                .try_fold(0, |latest, moves| Some(moves?.max(latest)))
        };
        let (rows, columns) = (height - top, width - left);
        let candidates = [
            (Stage::Row(top + 1), rows > 2, end(1, columns)),
            (Stage::Column(left + 1), columns > 2, end(rows, 1)),
            (Stage::Corner, rows == 2 && columns == 2, end(2, 2)),
        ];
        let ended = candidates.into_iter().filter(|&(_, is_next, _)| is_next);
        let ended = ended.filter_map(|(stage, _, moves)| Some((stage, moves?)));
        let Some((stage, moves)) = ended.min_by_key(|&(_, moves)| moves) else {
            return splits;
        };
        splits.push(Split {
            stage,
            moves: moves.max(splits.last().map_or(0, |last| last.moves)),
            millis: None,
        });
        match stage {
            Stage::Row(_) => top += 1,
            Stage::Column(_) => left += 1,
            Stage::Corner => return splits,
        }
    }
}

/// For each cell that ends as in the goal, the count of moves after which it last changed.
fn settled_after(start: &Board, moves: &[Move]) -> Vec<Option<usize>> {
    let (mut board, mut changed) = (start.clone(), vec![0; start.tiles().len()]);
    for (made, &step) in (1..).zip(moves) {
        changed[board.gap()] = made;
        board.slide(step);
        changed[board.gap()] = made;
    }
    let is_home = |cell: usize| match board.tiles()[cell] {
        GAP => cell + 1 == changed.len(),
        tile => usize::from(tile) == cell + 1,
    };
    let settled = |cell| is_home(cell).then_some(changed[cell]);
    (0..changed.len()).map(settled).collect()
}
