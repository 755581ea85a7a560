//! The rules, a worked line, and the keys.

use bevy::prelude::World;
use egui::{Label, Sense, Ui, vec2};
use rules::nonogram::Mark;

use super::board::Canvas;
use crate::ui::{help, widgets};

const WORKED_LINE: [(&str, &str); 4] = [
    ("#####.##..", "Push the runs as far left as they go."),
    ("..#####.##", "Now push them as far right."),
    (
        "..###.....",
        "The 5 covers three cells both times, so those are filled.",
    ),
    (
        "x#####xx##",
        "What the columns tell you then settles the rest.",
    ),
];

pub fn show(ui: &mut Ui, _: &World) {
    ui.label(
        "The numbers beside each row and above each column are the lengths of its runs of filled \
         cells, in order, with at least one empty cell between two runs. Fill the grid so that \
         every clue is met, and a picture appears. Crosses are only notes: you need none to win. \
         In a colour puzzle, runs of different colours may touch.",
    );
    widgets::section(ui, "A worked line: the clue 5 2 in ten cells");
    for (cells, remark) in WORKED_LINE {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(208.0, 20.0), Sense::hover());
            let canvas = Canvas::whole(ui.painter(), rect.min, 20.0, (1, 10));
            canvas.background();
            canvas.marks(|cell| match cells.as_bytes()[cell.column] {
                b'#' => Mark::Filled(1),
                b'x' => Mark::Crossed,
                _ => Mark::Blank,
            });
            canvas.lines();
            ui.add(Label::new(remark).wrap());
        });
    }
    widgets::section(ui, "Playing");
    help::keys(
        ui,
        &[
            (
                "Left click, Space",
                "Fill; again to erase. Drag, or hold the key and use the arrows.",
            ),
            ("Right click, X", "Cross out"),
            ("Shift+click, M", "Mark as maybe"),
            ("Delete", "Erase"),
            ("1, 2, 3", "Make the left button fill, cross or mark maybe"),
            (
                "1 to 9, 0",
                "In colour: choose an ink, or step through those after the ninth",
            ),
            (
                "Click a number, R, C",
                "Tick it, or the next of the row or the column",
            ),
            (
                "T, Shift+T",
                "Begin a trial or keep its marks; throw them away",
            ),
            ("O", "Helps"),
            ("Arrows", "Move; five cells at a time with Shift"),
            ("H", "Hint: first why, then where, then the marks"),
            ("K, P, N", "Check, pause, next puzzle"),
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("Wheel, +, -, Ctrl+0", "Zoom, and fit"),
            ("Middle drag, Ctrl+Arrows", "Pan"),
            ("Ctrl+R", "Random puzzle"),
            ("Ctrl+V", "Play a copied game ID or puzzle"),
            ("Ctrl+1, Ctrl+2, Ctrl+3", "Play, library and editor"),
        ],
    );
    widgets::section(ui, "Editing");
    help::keys(
        ui,
        &[
            ("Left click, Space", "Draw; begun on a filled cell, erase"),
            ("Right click, X", "Erase"),
            ("B, F", "Brush and fill"),
            ("1 to 9, 0", "Choose an ink"),
            ("H, V, T, I", "Flip, rotate or invert the picture"),
            ("Alt+Arrows", "Move the picture"),
            ("U", "Make the changes that spare the solver any guessing"),
            ("Ctrl+Enter", "Play the picture"),
            ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save"),
            ("Ctrl+R", "Resize"),
            ("Ctrl+E", "Export as PDF, PNG or a puzzle file"),
        ],
    );
}
