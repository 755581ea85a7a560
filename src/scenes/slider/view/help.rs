//! The quick help.

use bevy::prelude::World;
use egui::Ui;

use crate::ui::{help, transport, widgets};

pub fn show(ui: &mut Ui, _: &World) {
    ui.label(
        "Slide the tiles into order, row by row, with the gap last. Click any tile in the gap's row \
         or column: it and those between slide, and each counts as a move. The clock starts with \
         your first move, and each win deals the next size up.",
    );
    ui.add_space(4.0);
    ui.label(
        "Stuck? Finish the top row, then the left column, and go on inwards. The last two tiles of \
         a line go in together: park the first in the corner, bring the second behind it, and turn \
         both into place.",
    );
    widgets::section(ui, "Playing");
    help::keys(
        ui,
        &[
            ("Arrows, W, A, S, D", "Slide a tile that way"),
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            (
                "Space, P",
                "Pause and resume; after a win, Space deals the next board",
            ),
            (
                "N, Shift+N",
                "Reshuffle; try this board again. A game given up is a DNF in your averages.",
            ),
            ("+, -, Ctrl+R", "Larger, smaller, and back to 2×2"),
            (
                "T, L",
                "Hide or show the timing; list your results, to replay or export them",
            ),
        ],
    );
    widgets::section(ui, "Help from the solver");
    help::keys(
        ui,
        &[
            (
                "H, Shift+H",
                "Hint (again to make the move), and Solve. Up to 16 cells they take the shortest way. Such a game sets no record, and one that you had begun is a DNF.",
            ),
            (
                "V",
                "Replay your last win. Up to 16 cells it marks each move that led away from the goal.",
            ),
        ],
    );
    widgets::section(ui, "In a solution or a replay");
    help::keys(ui, &transport::HELP);
    help::keys(ui, &[("PgUp, PgDn", "The wrong move before or after")]);
    widgets::section(ui, "Sharing");
    help::keys(
        ui,
        &[
            ("Ctrl+C", "Copy the result, with a code for the board"),
            (
                "Ctrl+B, Ctrl+M",
                "Copy the starting board; copy the moves, as R3D2",
            ),
            (
                "Ctrl+V, Ctrl+E",
                "Paste or type a code or a list of tiles, to deal that board. With moves, it plays back.",
            ),
            (
                "Ctrl+S, Ctrl+O",
                "Save the result; open one to play its board",
            ),
            ("Ctrl+P", "Print the puzzle"),
        ],
    );
}
