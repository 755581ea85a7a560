//! Where a printed puzzle's numbers, cells and lines go.

use crate::nonogram::clues::{Clue, Run};
use crate::nonogram::grid::{Cell, Grid, Line};
use crate::nonogram::ink::{EMPTY, Ink, Palette, contrasting, ink_symbol};
use crate::nonogram::puzzle::Puzzle;
use crate::pdf::{BLACK, Colour, Page, Rect, TextStyle};

const THIN_LINE: Colour = [150, 154, 162];
/// In a picture of more cells, no symbol could be made out.
const MOST_SYMBOLS: usize = 10_000;
/// Small puzzles are drawn with cells no larger than this, in points.
const LARGEST_CELL: f32 = 36.0;

/// A puzzle laid out in units of one cell, for either kind of output to scale.
pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// Each number of a clue, the box that it is centred in, and its colour.
    pub numbers: Vec<(Rect, usize, Colour)>,
    /// How tall the numbers are set.
    pub text_size: f32,
    /// Filled cells, crosses' dots and lines, in the order of drawing.
    pub ink: Vec<(Rect, Colour)>,
}

impl Sheet {
    /// Unless it `is_solved`, only the cells that the puzzle gives are filled.
    pub fn new(puzzle: &Puzzle, is_solved: bool) -> Self {
        let (clues, palette) = (&puzzle.clues, &puzzle.palette);
        let step = if puzzle.is_colour() { 1.0 } else { 0.8 };
        let depth = |clues: &[Clue]| {
            clues.iter().map(Vec::len).max().unwrap_or(0).max(1) as f32 * step + 0.2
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

        let (mut numbers, mut ink) = (Vec::new(), Vec::new());
        for line in clues.lines() {
            let clue = Some(clues.clue(line)).filter(|clue| !clue.is_empty());
            let first = cell_at(line.cell(0));
            for (index, run) in clue
                .unwrap_or(&[Run {
                    length: 0,
                    ink: EMPTY,
                }])
                .iter()
                .rev()
                .enumerate()
            {
                let back = (index + 1) as f32 * step + 0.1;
                let rect = match line {
                    Line::Row(_) => Rect::new(first.x - back, first.y, step, 1.0),
                    Line::Column(_) => Rect::new(first.x, first.y - back, 1.0, step),
                };
                if puzzle.is_colour() && run.ink != EMPTY {
                    let (colour, corner) = (
                        palette.colour(run.ink),
                        Rect::new(rect.x + 0.09, rect.y + 0.09, 0.24, 0.24),
                    );
                    ink.extend([(rect.inset(0.02), THIN_LINE), (rect.inset(0.04), colour)]);
                    ink.extend(symbol(run.ink, corner, contrasting(colour)));
                    let below_symbol = Rect::new(rect.x + 0.06, rect.y + 0.14, 0.94, 0.86);
                    numbers.push((below_symbol, run.length, contrasting(colour)));
                } else {
                    numbers.push((rect, run.length, BLACK));
                }
            }
        }
        let digits = numbers
            .iter()
            .map(|(_, run, _)| run.max(&1).ilog10() + 1)
            .max()
            .unwrap_or(1);

        for &(cell, given) in &clues.givens {
            ink.push((
                cell_at(cell).inset(if given == EMPTY { 0.42 } else { 0.0 }),
                BLACK,
            ));
        }
        if let Some((picture, palette)) = puzzle.as_revealed().filter(|_| is_solved) {
            ink.extend(painted(picture, palette, grid, puzzle.is_colour()));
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

    /// The solved picture alone, with no clues.
    pub fn of_picture(picture: &Grid, palette: &Palette) -> Self {
        let grid = Rect::new(0.1, 0.1, picture.width() as f32, picture.height() as f32);
        let mut ink = vec![(grid.inset(-0.1), THIN_LINE)];
        ink.extend(painted(picture, palette, grid, false));
        Self {
            width: grid.right() + 0.1,
            height: grid.bottom() + 0.1,
            numbers: Vec::new(),
            text_size: 0.0,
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
        for &(rect, run, colour) in &self.numbers {
            page.text_in(
                place(rect),
                &run.to_string(),
                TextStyle::new(self.text_size * cell)
                    .colour(colour)
                    .centred(),
            );
        }
    }
}

/// The cells of a picture, ink by ink.
fn painted(
    picture: &Grid,
    palette: &Palette,
    grid: Rect,
    has_symbols: bool,
) -> Vec<(Rect, Colour)> {
    let mut shapes = vec![(grid, palette.background)];
    for ink in picture.inks_used().without(EMPTY).iter() {
        let cells = picture.cells().filter(|&cell| picture[cell] == ink);
        let rects = cells.map(|cell| {
            Rect::new(
                grid.x + cell.column as f32,
                grid.y + cell.row as f32,
                1.0,
                1.0,
            )
        });
        let (rects, colour) = (Vec::from_iter(rects), palette.colour(ink));
        shapes.extend(rects.iter().map(|&rect| (rect, colour)));
        let marked = rects
            .iter()
            .filter(|_| has_symbols && picture.values().len() <= MOST_SYMBOLS);
        let faint = std::array::from_fn(|part| colour[part].midpoint(contrasting(colour)[part]));
        shapes.extend(marked.flat_map(|rect| symbol(ink, rect.inset(0.36), faint)));
    }
    shapes
}

fn symbol(ink: Ink, rect: Rect, colour: Colour) -> impl Iterator<Item = (Rect, Colour)> {
    let dot = rect.width / 3.0;
    ink_symbol(ink).map(move |(row, column)| {
        let (x, y) = (
            rect.x + f32::from(column) * dot,
            rect.y + f32::from(row) * dot,
        );
        (Rect::new(x, y, dot, dot), colour)
    })
}
