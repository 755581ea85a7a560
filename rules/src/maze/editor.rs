//! A maze under edit: every change goes through here, so that every change can be undone.

use std::ops::Range;

use super::board::{Maze, SharedMaze, Tile};
use super::place::{Area, Spot};
use super::tiling::Side;
use super::walls::Cell;
use crate::document::Name;
use crate::history::History;

/// The oldest edits are forgotten once all of them weigh more bytes than this.
const HISTORY_BUDGET: usize = 56 << 20;

/// A fill of this many stretches of a row takes about a frame.
const MOST_SPANS_FILLED: usize = 1 << 18;

/// Neighbouring tiles of one row that changed alike.
#[derive(Debug, Clone)]
struct Run {
    start: Spot,
    len: u16,
    before: Tile,
    after: Tile,
}

#[derive(Debug)]
enum Edit {
    Runs(Vec<Run>),
    /// Between thin walls: each cell as it was while the edit is in force, and as it became once undone.
    Cells(Vec<(Spot, Cell)>),
    /// The other board: the one before while the edit is in force, and the one after once undone.
    /// A different maze altogether has its own name too.
    Board(SharedMaze, Option<Name>),
}

#[derive(Debug)]
pub struct Editor {
    pub name: Name,
    maze: SharedMaze,
    history: History<Edit>,
    /// The changes since the last [`Editor::end_stroke`], if there are any.
    stroke: Option<Edit>,
    changed: Option<Area>,
    revision: u64,
}

impl Editor {
    /// Starts with nothing to undo and nothing unsaved.
    pub fn new(maze: impl Into<SharedMaze>) -> Self {
        let maze = maze.into();
        Self {
            name: Name::default(),
            changed: Some(maze.area()),
            maze,
            history: History::default(),
            stroke: None,
            revision: 0,
        }
    }

    pub fn maze(&self) -> &SharedMaze {
        &self.maze
    }

    /// Goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// An area around all that changed since the last call.
    pub fn take_changed(&mut self) -> Option<Area> {
        self.changed.take()
    }

    pub fn is_saved(&self) -> bool {
        self.stroke.is_none() && self.history.is_saved()
    }

    pub fn mark_saved(&mut self) {
        self.end_stroke();
        self.history.mark_saved();
    }

    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }

    pub fn can_undo(&self) -> bool {
        self.stroke.is_some() || self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.stroke.is_none() && self.history.can_redo()
    }

    /// Paints as part of the current stroke. Spots off the board are skipped.
    pub fn paint(&mut self, spots: impl IntoIterator<Item = Spot>, tile: Tile) {
        for spot in spots {
            if self.maze.index(spot).is_some() {
                self.paint_span(spot.row(), spot.col()..spot.col() + 1, tile);
            }
        }
    }

    /// Takes a thin wall down or puts it up, as part of the current stroke.
    pub fn set_passage(&mut self, spot: Spot, side: Side, is_open: bool) {
        if self.maze.has_thin_walls() {
            self.change_cell(spot, |maze| maze.set_passage(spot, side, is_open));
        }
    }

    pub fn paint_area(&mut self, area: &Area, tile: Tile) {
        if let Some(Area { rows, cols }) = area.overlap(&self.maze.area()) {
            rows.for_each(|row| self.paint_span(row, cols.clone(), tile));
        }
    }

    /// Paints every tile of the same kind that is joined to `start`. If they are too many for a
    /// frame, it cancels the stroke and returns false: that is work for [`Maze::flooded`].
    pub fn fill(&mut self, start: Spot, tile: Tile) -> bool {
        let mut region = Region::at(&self.maze, start, tile);
        for _ in 0..MOST_SPANS_FILLED {
            let Some((row, cols)) = region.next_span(&self.maze) else {
                return true;
            };
            self.paint_span(row, cols, tile);
        }
        self.cancel_stroke();
        false
    }

    /// Lays `piece` down with its top left corner at `corner`; what overhangs is dropped.
    pub fn paste(&mut self, piece: &Maze, corner: Spot) {
        let room = self.maze.cols().saturating_sub(corner.col());
        let rows = (corner.row()..self.maze.rows()).zip(piece.tiles().chunks(piece.cols()));
        for (row, tiles) in rows {
            let (tiles, mut col) = (&tiles[..room.min(tiles.len())], corner.col());
            if !tiles.is_empty() && matches!(self.stroke, Some(Edit::Board(..))) {
                let (rows, cols) = (row..row + 1, col..col + tiles.len());
                self.maze.make_mut().row_mut(row)[cols.clone()].copy_from_slice(tiles);
                self.touch(Area { rows, cols });
                continue;
            }
            for alike in tiles.chunk_by(Tile::eq) {
                self.paint_span(row, col..col + alike.len(), alike[0]);
                col += alike.len();
            }
        }
    }

    /// Swaps in another board, and any new name for it, as one edit.
    pub fn replace(&mut self, maze: Maze, name: Option<Name>) {
        self.end_stroke();
        if *self.maze != maze {
            let before = std::mem::replace(&mut self.maze, maze.into());
            self.touch(self.maze.area());
            let old_name = name.map(|name| std::mem::replace(&mut self.name, name));
            self.record(Edit::Board(before, old_name));
        }
    }

    /// Makes all painting since the last call one step of undo.
    pub fn end_stroke(&mut self) {
        if let Some(mut stroke) = self.stroke.take() {
            if let Edit::Runs(runs) = &mut stroke {
                runs.shrink_to_fit();
            }
            self.record(stroke);
        }
    }

    /// Takes back the current stroke, and leaves no trace of it.
    pub fn cancel_stroke(&mut self) {
        let area = match self.stroke.take() {
            Some(Edit::Runs(runs)) => {
                rewind(self.maze.make_mut(), &runs);
                area_of(&runs)
            }
            Some(Edit::Cells(mut cells)) => swap_cells(self.maze.make_mut(), &mut cells),
            Some(Edit::Board(before, _)) => {
                self.maze = before;
                Some(self.maze.area())
            }
            None => None,
        };
        area.into_iter().for_each(|area| self.touch(area));
    }

    /// Returns the area that changed, if there was anything to undo.
    pub fn undo(&mut self) -> Option<Area> {
        self.travel(History::undo, rewind)
    }

    pub fn redo(&mut self) -> Option<Area> {
        self.travel(History::redo, |maze, runs| {
            runs.iter().for_each(|run| run.lay(maze, run.after));
        })
    }

    fn travel(
        &mut self,
        step: fn(&mut History<Edit>) -> Option<&mut Edit>,
        play: fn(&mut Maze, &[Run]),
    ) -> Option<Area> {
        self.end_stroke();
        let area = match step(&mut self.history)? {
            Edit::Runs(runs) => {
                play(self.maze.make_mut(), runs);
                area_of(runs)?
            }
            Edit::Cells(cells) => swap_cells(self.maze.make_mut(), cells)?,
            Edit::Board(other, other_name) => {
                if let Some(other_name) = other_name {
                    std::mem::swap(other_name, &mut self.name);
                }
                std::mem::swap(other, &mut self.maze);
                self.maze.area()
            }
        };
        self.touch(area.clone());
        Some(area)
    }

    /// `change` may touch the cell at `spot` and its neighbours.
    fn change_cell(&mut self, spot: Spot, change: impl FnOnce(&mut Maze)) {
        let tiling = self.maze.tiling();
        if !tiling.holds(spot) {
            return;
        }
        let near = tiling.around(spot).into_iter().chain([spot]);
        let before = Vec::from_iter(near.map(|near| (near, self.maze.cell(near))));
        change(self.maze.make_mut());
        for (near, cell) in before {
            if self.maze.cell(near) != cell {
                if let Edit::Cells(cells) = self.stroke.get_or_insert(Edit::Cells(Vec::new())) {
                    cells.push((near, cell));
                }
                self.touch(Area::around(near, 0));
            }
        }
    }

    fn paint_span(&mut self, row: usize, cols: Range<usize>, after: Tile) {
        if self.maze.has_thin_walls() {
            let spots = cols.map(|col| Spot::new(row, col));
            return spots.for_each(|spot| self.change_cell(spot, |maze| maze.mark(spot, after)));
        }
        if self.maze.row(row)[cols.clone()]
            .iter()
            .all(|&tile| tile == after)
        {
            return;
        }
        self.note_runs(row, cols.clone(), after);
        self.maze.make_mut().row_mut(row)[cols.clone()].fill(after);
        let rows = row..row + 1;
        self.touch(Area { rows, cols });
    }

    /// Adds a span that is about to be painted to the stroke. A stroke that has grown heavy keeps
    /// the board as it was instead, and needs no more notes.
    fn note_runs(&mut self, row: usize, cols: Range<usize>, after: Tile) {
        let Edit::Runs(runs) = self.stroke.get_or_insert(Edit::Runs(Vec::new())) else {
            return;
        };
        if size_of_val(runs.as_slice()) > (self.maze.tiles().len() / 2).max(1 << 16) {
            let mut before = Maze::clone(&self.maze);
            rewind(&mut before, runs);
            self.stroke = Some(Edit::Board(before.into(), None));
            return;
        }
        let mut col = cols.start;
        for alike in self.maze.row(row)[cols].chunk_by(Tile::eq) {
            if alike[0] != after {
                runs.push(Run {
                    start: Spot::new(row, col),
                    len: alike.len() as u16,
                    before: alike[0],
                    after,
                });
            }
            col += alike.len();
        }
    }

    fn touch(&mut self, area: Area) {
        area.add_to(&mut self.changed);
        self.revision += 1;
    }

    fn record(&mut self, edit: Edit) {
        self.history.push(edit);
        self.history.trim(HISTORY_BUDGET, |edit| match edit {
            Edit::Runs(runs) => size_of_val(runs.as_slice()),
            Edit::Cells(cells) => size_of_val(cells.as_slice()),
            Edit::Board(maze, _) => maze.tiles().len() + maze.passages.len(),
        });
    }
}

impl Maze {
    /// A copy in which every tile of the same kind that is joined to `start` is painted.
    #[must_use]
    pub fn flooded(&self, start: Spot, tile: Tile) -> Self {
        let (mut maze, mut region) = (self.clone(), Region::at(self, start, tile));
        while let Some((row, cols)) = region.next_span(&maze) {
            maze.row_mut(row)[cols].fill(tile);
        }
        maze
    }
}

/// The joined tiles of one kind that are yet to be painted.
struct Region {
    kind: Tile,
    seeds: Vec<Spot>,
}

impl Region {
    /// It is empty if painting it with `paint` would change nothing, and between thin walls.
    fn at(maze: &Maze, start: Spot, paint: Tile) -> Self {
        let kind = maze.get(start);
        let seed = maze
            .index(start)
            .filter(|_| kind != paint && !maze.has_thin_walls())
            .map(|_| start);
        Self {
            kind,
            seeds: seed.into_iter().collect(),
        }
    }

    /// A stretch of a row, which the caller must paint before it asks for another.
    fn next_span(&mut self, maze: &Maze) -> Option<(usize, Range<usize>)> {
        let kind = self.kind;
        let seed = std::iter::from_fn(|| self.seeds.pop()).find(|&seed| maze.get(seed) == kind)?;
        let (left, right) = maze.row(seed.row()).split_at(seed.col());
        let left = left.iter().rev().take_while(|&&tile| tile == kind).count();
        let right = right.iter().take_while(|&&tile| tile == kind).count();
        let cols = seed.col() - left..seed.col() + right;
        let beside = [seed.row().wrapping_sub(1), seed.row() + 1];
        for row in beside.into_iter().filter(|&row| row < maze.rows()) {
            let tiles = maze.row(row);
            let starts_span =
                |&col: &usize| tiles[col] == kind && (col == cols.start || tiles[col - 1] != kind);
            self.seeds.extend(
                cols.clone()
                    .filter(starts_span)
                    .map(|col| Spot::new(row, col)),
            );
        }
        Some((seed.row(), cols))
    }
}

impl Run {
    fn cols(&self) -> Range<usize> {
        self.start.col()..self.start.col() + usize::from(self.len)
    }

    fn lay(&self, maze: &mut Maze, tile: Tile) {
        maze.row_mut(self.start.row())[self.cols()].fill(tile);
    }
}

fn rewind(maze: &mut Maze, runs: &[Run]) {
    runs.iter().rev().for_each(|run| run.lay(maze, run.before));
}

/// Undoes or redoes, and leaves `cells` ready for the other. Returns the area that changed.
fn swap_cells(maze: &mut Maze, cells: &mut [(Spot, Cell)]) -> Option<Area> {
    let mut changed = None;
    cells.reverse();
    for (spot, cell) in cells {
        maze.swap_cell(*spot, cell);
        Area::around(*spot, 0).add_to(&mut changed);
    }
    changed
}

fn area_of(runs: &[Run]) -> Option<Area> {
    let mut total = None;
    for run in runs {
        let (rows, cols) = (run.start.row()..run.start.row() + 1, run.cols());
        Area { rows, cols }.add_to(&mut total);
    }
    total
}
