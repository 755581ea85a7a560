//! Where a printed puzzle's numbers, cells and lines go.

use crate::nonogram::clues::{Clue, Clues};
use crate::nonogram::grid::{Cell, Grid, Line};
use crate::pdf::{BLACK, Colour, Page, Rect, TextStyle};

const THIN_LINE: Colour = [150, 154, 162];
/// Small puzzles are drawn with cells no larger than this, in points.
const LARGEST_CELL: f32 = 36.0;

/// A puzzle laid out in units of one cell, for either kind of output to scale.
pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// Each number of a clue, and the box that it is centred in.
    pub numbers: Vec<(Rect, usize)>,
    /// How tall the numbers are set.
    pub text_size: f32,
    /// Filled cells, crosses' dots and lines, in the order of drawing.
    pub ink: Vec<(Rect, Colour)>,
}

impl Sheet {
    /// With a `solution`, its cells are filled; without, only the cells that the puzzle gives.
    pub fn new(clues: &Clues, solution: Option<&Grid>) -> Self {
        const STEP: f32 = 0.8;
        let depth = |clues: &[Clue]| {
            clues.iter().map(Vec::len).max().unwrap_or(0).max(1) as f32 * STEP + 0.2
        };
        let grid = Rect::new(
            depth(&clues.rows),
            depth(&clues.columns),
            clues.width() as f32,
            clues.height() as f32,
        );
        let cell_at = |cell: Cell| {
            Rect::new(
                grid.x + cell.column as f32,
                grid.y + cell.row as f32,
                1.0,
                1.0,
            )
        };

        let mut numbers = Vec::new();
        for line in clues.lines() {
            let clue = Some(clues.clue(line))
                .filter(|clue| !clue.is_empty())
                .unwrap_or(&[0]);
            let first = cell_at(line.cell(0));
            for (index, &run) in clue.iter().rev().enumerate() {
                let back = (index + 1) as f32 * STEP + 0.1;
                numbers.push(match line {
                    Line::Row(_) => (Rect::new(first.x - back, first.y, STEP, 1.0), run),
                    Line::Column(_) => (Rect::new(first.x, first.y - back, 1.0, STEP), run),
                });
            }
        }
        let digits = numbers
            .iter()
            .map(|(_, run)| run.max(&1).ilog10() + 1)
            .max()
            .unwrap_or(1);

        let mut ink = Vec::new();
        for &(cell, filled) in &clues.givens {
            ink.push((cell_at(cell).inset(if filled { 0.0 } else { 0.42 }), BLACK));
        }
        if let Some(solution) = solution {
            ink.extend(
                solution
                    .cells()
                    .filter(|&cell| solution[cell])
                    .map(|cell| (cell_at(cell), BLACK)),
            );
        }
        for (is_guide, thickness, colour) in [(false, 0.03, THIN_LINE), (true, 0.07, BLACK)] {
            let edges = |count: usize| {
                (0..=count).filter(move |&edge| is_guide == (edge % 5 == 0 || edge == count))
            };
            let across = edges(clues.height())
                .map(|edge| Rect::new(0.1, grid.y + edge as f32, grid.right() - 0.1, 0.0));
            let down = edges(clues.width())
                .map(|edge| Rect::new(grid.x + edge as f32, 0.1, 0.0, grid.bottom() - 0.1));
            let widen = |line: Rect| {
                Rect::new(
                    line.x - thickness / 2.0,
                    line.y - thickness / 2.0,
                    line.width + thickness,
                    line.height + thickness,
                )
            };
            ink.extend(across.chain(down).map(|line| (widen(line), colour)));
        }
        let text_size = 1.05 / digits.max(2) as f32;
        Self {
            width: grid.right() + 0.1,
            height: grid.bottom() + 0.1,
            numbers,
            text_size,
            ink,
        }
    }

    pub fn draw(&self, page: &mut Page, area: Rect) {
        let cell = (area.fit(self.width, self.height).width / self.width).min(LARGEST_CELL);
        let left = area.x + (area.width - cell * self.width) / 2.0;
        let place = |rect: Rect| {
            Rect::new(
                left + rect.x * cell,
                area.y + rect.y * cell,
                rect.width * cell,
                rect.height * cell,
            )
        };
        for shapes in self.ink.chunk_by(|a, b| a.1 == b.1) {
            page.fill_all(shapes.iter().map(|&(rect, _)| place(rect)), shapes[0].1);
        }
        for &(rect, run) in &self.numbers {
            page.text_in(
                place(rect),
                &run.to_string(),
                TextStyle::new(self.text_size * cell).centred(),
            );
        }
    }
}
