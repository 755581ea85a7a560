//! The drawing tools. The mouse and the keyboard both come here as press, move and release.

use bevy::prelude::*;
use rules::document::Name;
use rules::maze::jobs::BoardJob;
use rules::maze::{self, Area, Editor, Maze, Note, Opened, SharedMaze, Spot, Tile, Transform};

use super::wall_pen;
use crate::app::{Sound, Toasts};
use crate::platform::jobs::Jobs;
use crate::scenes::maze::action::{Edit, ViewEvent};
use crate::scenes::maze::commands::tools_for;
use crate::scenes::maze::state::{
    Activity, BoardWork, Floating, Gesture, Mode, OpenMaze, Pen, PressSource, Purpose, Tab, Tool,
};
use crate::ui::UiContext;

/// A larger piece is too much text for the system's clipboard, and is pasted from ours alone.
const MOST_TILES_AS_TEXT: usize = 1 << 20;

pub fn apply(
    In(edit): In<Edit>,
    (mut open, mut mode, mut work): (ResMut<OpenMaze>, ResMut<Mode>, ResMut<BoardWork>),
    mut toasts: ResMut<Toasts>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    // A job is about to replace the board, and would take this change with it.
    if work.is_some() {
        return;
    }
    let works_in_any_tab = matches!(
        edit,
        Edit::Copy | Edit::Undo | Edit::Redo | Edit::Resize(_) | Edit::Convert | Edit::Fix(_)
    );
    if !mode.is_editable() && !works_in_any_tab {
        mode.open_tab(Tab::Draw, &mut open);
        mode.set_activity(Activity::Editing, &mut commands);
    }
    let OpenMaze { pen, editor, .. } = &mut *open;
    match edit {
        Edit::ChooseTool(tool) => {
            pen.end_gesture(editor);
            pen.tool = tool;
        }
        Edit::ChooseTile(tile) => {
            pen.tile = tile;
            if pen.keyed && !pen.is_down() {
                editor.paint([pen.cursor], tile);
                editor.end_stroke();
            } else if matches!(pen.tool, Tool::Cycle | Tool::Select) {
                // These two take no notice of the tile.
                pen.end_gesture(editor);
                pen.tool = Tool::Brush;
            }
        }
        Edit::UseKeyboard(keyed) => pen.keyed = keyed,
        Edit::MoveTo(spot) => pen.move_to(editor, spot),
        Edit::Aim(side) => pen.aim(editor, side),
        Edit::Press { by, erase } => {
            commands.trigger(Sound::Click);
            if let Some(fill) = pen.press(editor, by, erase) {
                pen.end_gesture(editor);
                work.start(&jobs, Purpose::Fill, fill);
            }
        }
        Edit::Release => pen.release(editor),
        Edit::Cancel => {
            editor.cancel_stroke();
            pen.end_gesture(editor);
        }
        // Only tiles come in pieces.
        Edit::SelectAll | Edit::Paste(_) | Edit::Transform(_) if editor.maze().has_thin_walls() => {
        }
        Edit::SelectAll => {
            pen.end_gesture(editor);
            (pen.tool, pen.selection) = (Tool::Select, Some(editor.maze().area()));
        }
        Edit::Undo | Edit::Redo => {
            pen.end_gesture(editor);
            let changed = if matches!(edit, Edit::Undo) {
                editor.undo()
            } else {
                editor.redo()
            };
            // A change that the user cannot see would look like nothing happening.
            if let Some(area) = changed {
                commands.trigger(ViewEvent::Reveal(area));
            }
        }
        Edit::Resize(tiling) if tiling.grid() != editor.maze().grid() => {}
        Edit::Resize(tiling) => {
            pen.end_gesture(editor);
            let resized = editor.maze().resized(tiling);
            open.swap_board(resized, None, &mut commands);
        }
        Edit::Convert => {
            pen.end_gesture(editor);
            let maze = editor.maze();
            // Its file is of another format now, so Ctrl+S must not write over the old one.
            let name = Name::unfiled(editor.name.title.clone());
            match if maze.has_thin_walls() {
                maze.as_tiles()
            } else {
                maze.with_thin_walls()
            } {
                Some(converted) => open.swap_board(converted, Some(name), &mut commands),
                None => toasts.info("This maze cannot be converted."),
            }
        }
        Edit::Fix(fix) => {
            pen.end_gesture(editor);
            work.start(
                &jobs,
                Purpose::Fix,
                BoardJob::Fix(editor.maze().clone(), fix),
            );
        }
        // The rest would cut a gesture in half.
        _ if pen.is_down() && pen.floating.is_none() => {}
        Edit::ToggleWall(side) => pen.toggle_wall(editor, side),
        Edit::Copy => pen.copy(&ctx, editor),
        Edit::Cut if pen.selection.is_none() => {}
        Edit::Cut => {
            pen.copy(&ctx, editor);
            pen.clear(editor);
        }
        Edit::Clear => pen.clear(editor),
        Edit::Paste(text) => {
            let from_text = text.and_then(|text| maze::read(text.as_bytes()).ok());
            match from_text
                .and_then(piece_of)
                .map(SharedMaze::from)
                .or(pen.clipboard.clone())
            {
                Some(piece) => {
                    pen.end_gesture(editor);
                    pen.floating = Some(Floating::new(piece, Spot::default()));
                }
                None => toasts.info("Nothing to paste: copy some tiles, or a maze as text."),
            }
        }
        Edit::Transform(transform) => pen.transform(editor, transform),
    }
}

/// The gaps in a piece's edge are no guide to the ends of the maze that it goes into.
fn piece_of(
    Opened {
        mut maze, notes, ..
    }: Opened,
) -> Option<Maze> {
    for note in notes {
        if let Note::Ends(entry, exit) = note {
            maze.set(entry, Tile::Path);
            maze.set(exit, Tile::Path);
        }
    }
    maze.as_tiles()
}

pub fn report_changes(mut open: ResMut<OpenMaze>, ctx: Res<UiContext>, mut commands: Commands) {
    let tools = tools_for(open.maze().grid());
    if !tools.iter().any(|&(tool, _)| tool == open.pen.tool) {
        open.pen.tool = Tool::Cycle;
    }
    if let Some(changed) = open.editor.take_changed() {
        // The board may have shrunk under the cursor.
        let (tiling, cursor) = (open.maze().tiling(), open.pen.cursor);
        let row = cursor.row().min(tiling.rows() - 1);
        open.pen.cursor = Spot::new(row, cursor.col().min(tiling.row_len(row) - 1));
        commands.trigger(ViewEvent::Repaint(changed));
        ctx.request_repaint();
    }
}

impl OpenMaze {
    pub(super) fn end_gesture(&mut self) {
        self.pen.end_gesture(&mut self.editor);
    }
}

impl Floating {
    fn new(piece: impl Into<SharedMaze>, grip: Spot) -> Self {
        let piece = piece.into();
        Self { piece, grip }
    }
}

impl Pen {
    /// Ends whatever is under way. What was painted stays, and a lifted piece goes back.
    fn end_gesture(&mut self, editor: &mut Editor) {
        if self.floating.take().is_some() {
            editor.cancel_stroke();
        }
        editor.end_stroke();
        (self.gesture, self.selection) = (None, None);
    }

    /// Returns the job for a fill that is too much work for one frame.
    fn press(&mut self, editor: &mut Editor, by: PressSource, erase: bool) -> Option<BoardJob> {
        self.release(editor);
        let start = self.cursor;
        let tile = match self.tool {
            _ if erase => Tile::Wall,
            Tool::Cycle => Tile::Path,
            _ => self.tile,
        };
        self.gesture = Some(Gesture {
            by,
            start,
            tile,
            has_moved: false,
            opens_walls: None,
        });
        match self.tool {
            _ if erase && (self.floating.is_some() || self.tool == Tool::Select) => {
                self.end_gesture(editor)
            }
            _ if self.floating.is_some() => {}
            _ if self.is_on_thin_walls(editor) => self.press_on_walls(editor, erase),
            Tool::Cycle if !erase => editor.paint([start], editor.maze().get(start).next()),
            Tool::Cycle | Tool::Brush => editor.paint([start], tile),
            Tool::Fill => {
                let is_done = editor.fill(start, tile);
                return (!is_done).then(|| BoardJob::Fill(editor.maze().clone(), start, tile));
            }
            Tool::Select => match self.selection.replace(Area::around(start, 0)) {
                // Shift with the arrows always selects, and any other press inside lifts.
                Some(area) if area.contains(start) && by != PressSource::Shift => {
                    self.lift(editor, &area, start)
                }
                _ => {}
            },
            Tool::Line | Tool::Rectangle | Tool::Block => {}
        }
        None
    }

    fn move_to(&mut self, editor: &mut Editor, spot: Spot) {
        let from = std::mem::replace(&mut self.cursor, spot);
        self.side = None;
        let Some(gesture) = self
            .gesture
            .as_mut()
            .filter(|_| from != spot && self.floating.is_none())
        else {
            return;
        };
        let is_first_move = !std::mem::replace(&mut gesture.has_moved, true);
        match self.tool {
            Tool::Cycle if gesture.opens_walls.is_some() => {}
            Tool::Cycle => {
                // It was the start of a drag, then, and no click.
                if is_first_move {
                    editor.cancel_stroke();
                }
                if editor.maze().has_thin_walls() {
                    return wall_pen::drag(editor, *gesture, from, spot);
                }
                let is_spared = |spot| gesture.tile == Tile::Path && editor.maze().is_open(spot);
                let dug: Vec<_> = from
                    .line_to(spot)
                    .filter(|&spot| !is_spared(spot))
                    .collect();
                editor.paint(dug, gesture.tile);
            }
            // The pointer is followed from cell to cell.
            Tool::Brush if editor.maze().has_thin_walls() => editor.paint([spot], gesture.tile),
            Tool::Brush => editor.paint(from.line_to(spot), gesture.tile),
            Tool::Select => self.selection = Some(Area::between(gesture.start, spot)),
            Tool::Line | Tool::Rectangle | Tool::Block | Tool::Fill => {}
        }
    }

    fn release(&mut self, editor: &mut Editor) {
        let Some(Gesture { start, tile, .. }) = self.gesture.take() else {
            return;
        };
        let area = Area::between(start, self.cursor);
        match (self.floating.take(), self.tool) {
            (Some(floating), _) => self.place(editor, &floating, self.cursor),
            (None, Tool::Line) => editor.paint(start.line_to(self.cursor), tile),
            (None, Tool::Rectangle) => editor.paint(area.outline(), tile),
            (None, Tool::Block) => editor.paint_area(&area, tile),
            (None, _) => {}
        }
        editor.end_stroke();
    }

    /// Takes tiles off the board and leaves wall, as the start of a stroke.
    fn lift(&mut self, editor: &mut Editor, area: &Area, held_at: Spot) {
        let grip = Spot::new(
            held_at.row() - area.rows.start,
            held_at.col() - area.cols.start,
        );
        self.floating = editor
            .maze()
            .cropped(area)
            .map(|piece| Floating::new(piece, grip));
        self.selection = None;
        editor.paint_area(area, Tile::Wall);
    }

    fn place(&mut self, editor: &mut Editor, floating: &Floating, cursor: Spot) {
        let area = floating.area(cursor, editor.maze());
        editor.paste(&floating.piece, area.top_left());
        (self.tool, self.selection) = (Tool::Select, area.overlap(&editor.maze().area()));
    }

    /// With nothing selected, copies the whole maze.
    fn copy(&mut self, ctx: &egui::Context, editor: &Editor) {
        self.clipboard = match &self.selection {
            Some(area) => editor.maze().cropped(area).map(SharedMaze::from),
            None => Some(editor.maze().clone()),
        };
        if let Some(piece) = self.clipboard.clone() {
            if piece.has_thin_walls() {
                // Only tiles can be pasted.
                self.clipboard = piece.as_tiles().map(SharedMaze::from);
            }
            // Older text must go in any case, or it would be pasted in place of this piece.
            let fits = piece.tiles().len() <= MOST_TILES_AS_TEXT;
            ctx.copy_text(if fits {
                piece.to_text()
            } else {
                "A piece of a maze".into()
            });
        }
    }

    fn clear(&mut self, editor: &mut Editor) {
        let under_cursor = self.keyed.then(|| Area::around(self.cursor, 0));
        if let Some(area) = self
            .selection
            .clone()
            .or(under_cursor)
            .filter(|_| self.floating.is_none())
        {
            editor.paint_area(&area, Tile::Wall);
            editor.end_stroke();
        }
    }

    fn transform(&mut self, editor: &mut Editor, transform: Transform) {
        let part = self
            .selection
            .clone()
            .filter(|area| *area != editor.maze().area());
        if let Some(floating) = &mut self.floating {
            let piece = floating.piece.transformed(transform);
            let grip = Spot::new(
                floating.grip.row().min(piece.rows() - 1),
                floating.grip.col().min(piece.cols() - 1),
            );
            *floating = Floating::new(piece, grip);
        } else if let Some((piece, area)) =
            part.and_then(|area| Some((editor.maze().cropped(&area)?, area)))
        {
            editor.paint_area(&area, Tile::Wall);
            let turned = Floating::new(piece.transformed(transform), Spot::default());
            self.place(editor, &turned, area.top_left());
            editor.end_stroke();
        } else {
            editor.replace(editor.maze().transformed(transform), None);
            self.selection = self.selection.take().map(|_| editor.maze().area());
        }
    }
}
