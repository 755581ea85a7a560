//! The drawing tools. The mouse and the keyboard both come here as press, move and release.

use std::sync::Arc;

use rules::maze::{self, Area, Editor, Maze, Spot, Tile, Transform};

use super::canvas::Canvas;
use super::studio::{Outcome, Studio};
use crate::app::Shell;

/// A larger piece is too much text for the system's clipboard, and is pasted from ours alone.
const MOST_TILES_AS_TEXT: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Cycle,
    Brush,
    Line,
    Rectangle,
    Block,
    Fill,
    Select,
}

#[derive(Debug, Clone)]
pub enum Edit {
    ChooseTool(Tool),
    /// Also puts the tile down, while the keyboard has the cursor.
    ChooseTile(Tile),
    MoveTo(Spot),
    /// At the cursor. Erasing uses the tool with wall.
    Press {
        by: Holder,
        erase: bool,
    },
    Release,
    /// Backs out of a gesture, a paste or a selection.
    Cancel,
    SelectAll,
    Copy,
    Cut,
    /// With the text on the system's clipboard, if any.
    Paste(Option<String>),
    Clear,
    /// Of the piece being placed, or else the selection, or else the whole board.
    Transform(Transform),
}

/// What holds the pen down, and so what lifts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Mouse,
    Shift,
    /// Space, until it is pressed again.
    Latch,
}

#[derive(Debug, Clone, Copy)]
pub struct Gesture {
    pub by: Holder,
    pub start: Spot,
    pub tile: Tile,
    has_moved: bool,
}

/// A fill that is too much work for one frame.
struct LongFill(Spot, Tile);

/// A piece that follows the cursor until it is put down.
pub struct Floating {
    pub piece: Arc<Maze>,
    pub canvas: Canvas,
    /// The tile of the piece that is under the cursor.
    grip: Spot,
}

pub struct Pen {
    pub tool: Tool,
    pub tile: Tile,
    pub cursor: Spot,
    /// Whether the keyboard moved the cursor last.
    pub keyed: bool,
    pub gesture: Option<Gesture>,
    pub selection: Option<Area>,
    pub floating: Option<Floating>,
    pub clipboard: Option<Arc<Maze>>,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            tool: Tool::Cycle,
            tile: Tile::Path,
            cursor: Spot::default(),
            keyed: false,
            gesture: None,
            selection: None,
            floating: None,
            clipboard: None,
        }
    }
}

pub fn apply(shell: &mut Shell, studio: &mut Studio, edit: Edit) {
    let (pen, editor) = (&mut studio.pen, &mut studio.document.editor);
    match edit {
        Edit::ChooseTool(tool) => {
            pen.put_down(editor);
            pen.tool = tool;
        }
        Edit::ChooseTile(tile) => {
            pen.tile = tile;
            if pen.keyed && !pen.is_down() {
                editor.paint([pen.cursor], tile);
                editor.end_stroke();
            } else if matches!(pen.tool, Tool::Cycle | Tool::Select) {
                // These two take no notice of the tile.
                pen.put_down(editor);
                pen.tool = Tool::Brush;
            }
        }
        Edit::MoveTo(spot) => pen.move_to(editor, spot),
        Edit::Press { by, erase } => {
            shell.play("click");
            if let Some(LongFill(start, tile)) = pen.press(editor, by, erase) {
                let maze = editor.maze().clone();
                studio.start_job(&shell.ctx(), ["Filling…", "Cannot fill"], move |_| {
                    Ok(Outcome::Changed(maze.flooded(start, tile)))
                });
            }
        }
        Edit::Release => pen.release(editor),
        Edit::Cancel => {
            editor.cancel_stroke();
            pen.put_down(editor);
        }
        Edit::SelectAll => {
            pen.put_down(editor);
            (pen.tool, pen.selection) = (Tool::Select, Some(editor.maze().area()));
        }
        // The rest would cut a gesture in half.
        _ if pen.is_down() && pen.floating.is_none() => {}
        Edit::Copy => pen.copy(&shell.ctx(), editor),
        Edit::Cut if pen.selection.is_none() => {}
        Edit::Cut => {
            pen.copy(&shell.ctx(), editor);
            pen.clear(editor);
        }
        Edit::Clear => pen.clear(editor),
        Edit::Paste(text) => {
            let from_text = text.and_then(|text| maze::read(text.as_bytes()).ok());
            match from_text
                .map(|opened| Arc::new(opened.maze))
                .or_else(|| pen.clipboard.clone())
            {
                Some(piece) => {
                    pen.put_down(editor);
                    pen.floating = Some(Floating::new(piece, Spot::default()));
                }
                None => shell
                    .toasts
                    .info("Nothing to paste: copy some tiles, or a maze as text."),
            }
        }
        Edit::Transform(transform) => pen.transform(editor, transform),
    }
}

impl Floating {
    fn new(piece: impl Into<Arc<Maze>>, grip: Spot) -> Self {
        Self {
            piece: piece.into(),
            grip,
            canvas: Canvas::default(),
        }
    }

    /// Where it would land. It stays on the board as far as it fits.
    pub fn area(&self, cursor: Spot, board: &Maze) -> Area {
        let span = |at: usize, grip: usize, length: usize, room: usize| {
            let start = at.saturating_sub(grip).min(room.saturating_sub(length));
            start..start + length
        };
        Area {
            rows: span(
                cursor.row(),
                self.grip.row(),
                self.piece.rows(),
                board.rows(),
            ),
            cols: span(
                cursor.col(),
                self.grip.col(),
                self.piece.cols(),
                board.cols(),
            ),
        }
    }
}

impl Pen {
    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether Esc has something to back out of.
    pub fn is_busy(&self) -> bool {
        self.is_down() || self.floating.is_some() || self.selection.is_some()
    }

    /// Whether a press alone does nothing, so that Space must mark both ends.
    pub fn needs_two_ends(&self) -> bool {
        self.floating.is_none() && !matches!(self.tool, Tool::Cycle | Tool::Brush | Tool::Fill)
    }

    /// Ends whatever is under way. What was painted stays, and a lifted piece goes back.
    pub fn put_down(&mut self, editor: &mut Editor) {
        if self.floating.take().is_some() {
            editor.cancel_stroke();
        }
        editor.end_stroke();
        (self.gesture, self.selection) = (None, None);
    }

    fn press(&mut self, editor: &mut Editor, by: Holder, erase: bool) -> Option<LongFill> {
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
        });
        match self.tool {
            _ if erase && (self.floating.is_some() || self.tool == Tool::Select) => {
                self.put_down(editor)
            }
            _ if self.floating.is_some() => {}
            Tool::Cycle if !erase => editor.paint([start], editor.maze().get(start).next()),
            Tool::Cycle | Tool::Brush => editor.paint([start], tile),
            Tool::Fill => return (!editor.fill(start, tile)).then_some(LongFill(start, tile)),
            Tool::Select => match self.selection.replace(Area::around(start, 0)) {
                // Shift with the arrows always selects, and any other press inside lifts.
                Some(area) if area.contains(start) && by != Holder::Shift => {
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
        let Some(gesture) = self
            .gesture
            .as_mut()
            .filter(|_| from != spot && self.floating.is_none())
        else {
            return;
        };
        let is_first_move = !std::mem::replace(&mut gesture.has_moved, true);
        match self.tool {
            Tool::Cycle => {
                // It was the start of a drag, then, and no click.
                if is_first_move {
                    editor.cancel_stroke();
                }
                let is_spared = |spot| gesture.tile == Tile::Path && editor.maze().is_open(spot);
                let dug: Vec<_> = from
                    .line_to(spot)
                    .filter(|&spot| !is_spared(spot))
                    .collect();
                editor.paint(dug, gesture.tile);
            }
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
            .cut(area)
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
            Some(area) => editor.maze().cut(area).map(Arc::new),
            None => Some(editor.maze().clone()),
        };
        if let Some(piece) = &self.clipboard {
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
            part.and_then(|area| Some((editor.maze().cut(&area)?, area)))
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
