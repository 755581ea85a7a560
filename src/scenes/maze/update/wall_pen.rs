//! The Walls tool, which stands for Cycle where walls are thin.

use rules::maze::{Editor, Side, Spot, Tile};

use crate::scenes::maze::state::{Gesture, Pen, Tool};

impl Pen {
    pub(super) fn is_on_thin_walls(&self, editor: &Editor) -> bool {
        editor.maze().has_thin_walls() && self.tool == Tool::Cycle
    }

    /// On a wall it opens or closes that, and in the middle of a cell it changes the mark.
    pub(super) fn press_on_walls(&mut self, editor: &mut Editor, erase: bool) {
        let spot = self.cursor;
        match (self.side.filter(|_| !self.keyed), &mut self.gesture) {
            (Some(side), Some(gesture)) => {
                let opens = !erase && !is_open(editor, spot, side);
                gesture.opens_walls = Some(opens);
                editor.set_passage(spot, side, opens);
            }
            _ if erase => {}
            _ => match editor.maze().get(spot).next() {
                Tile::Wall => editor.paint([spot], Tile::Path),
                next => editor.paint([spot], next),
            },
        }
    }

    /// A drag that began on a wall does the same to every wall that it comes to.
    pub(super) fn aim(&mut self, editor: &mut Editor, side: Option<Side>) {
        self.side = side;
        if let Some((side, opens)) = side.zip(self.gesture.and_then(|gesture| gesture.opens_walls))
        {
            editor.set_passage(self.cursor, side, opens);
        }
    }

    pub(super) fn toggle_wall(&mut self, editor: &mut Editor, side: Side) {
        editor.set_passage(self.cursor, side, !is_open(editor, self.cursor, side));
        editor.end_stroke();
    }
}

/// A drag that began in a cell opens the walls that it crosses, or closes them if it erases.
pub fn drag(editor: &mut Editor, gesture: Gesture, from: Spot, to: Spot) {
    let tiling = editor.maze().tiling();
    for (spot, side) in tiling.line(from, to) {
        editor.set_passage(spot, side, gesture.tile.is_open());
    }
}

/// The pointer may be on either side of a wall, and one of them may be outside the maze.
fn is_open(editor: &Editor, spot: Spot, side: Side) -> bool {
    let (maze, tiling) = (editor.maze(), editor.maze().tiling());
    tiling.holds(spot)
        && (maze.has_passage(spot, side)
            || maze.has_passage(tiling.beyond(spot, side), tiling.back(spot, side)))
}
