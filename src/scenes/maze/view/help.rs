//! The body of the F1 dialog.

use egui::Ui;

use crate::ui::{help, transport, widgets};

const DRAWING: [(&str, &str); 11] = [
    (
        "Click",
        "Use the tool. Cycle turns wall to path, entry, exit and wall",
    ),
    ("Right click", "Use the tool with wall"),
    ("Arrows", "Move the cursor; with Alt, by ten tiles"),
    (
        "Space, Enter",
        "Click at the cursor; again to end a line or a rectangle",
    ),
    ("Shift+Arrows", "Drag from the cursor"),
    (
        "0, 1, S, E",
        "Choose wall, path, entry or exit, and put it at the cursor",
    ),
    (
        "C, B, L, R, F, M",
        "Cycle, brush, line, rectangle (filled with Shift), fill, select",
    ),
    (
        "H, V, T, I",
        "Flip, rotate or invert the selection, or the whole board",
    ),
    (
        "Ctrl+X, Ctrl+C, Ctrl+V",
        "Cut, copy and paste tiles, or a maze as text",
    ),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo a stroke"),
    (
        "P, D, U",
        "Show the shortest path, distances, unreachable areas",
    ),
];

const THIN_WALLS: [(&str, &str); 5] = [
    (
        "Click",
        "Open or close a wall; in the middle of a cell, mark the entry or the exit",
    ),
    ("Drag, right drag", "Open or close the walls on the way"),
    (
        "Shift+Arrows",
        "Open or close the wall that the cursor steps through",
    ),
    (
        "Home, End, PgUp, PgDn",
        "Move the cursor aslant, as on a number pad",
    ),
    ("Q, E, Z, C", "Walk aslant"),
];

const ELSEWHERE: [(&str, &str); 8] = [
    ("Ctrl+1 to 4", "Draw, Generate, Solve, Play"),
    ("G, Shift+G", "Generate a maze; watch it being generated"),
    (
        "Arrows, WASD",
        "Walk; with Shift, run to the next choice. R starts again",
    ),
    ("Wheel, +, -, Ctrl+0", "Zoom, and fit the board"),
    ("Middle drag, Ctrl+Arrows", "Pan"),
    ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save"),
    ("Ctrl+R", "Resize"),
    ("Ctrl+E", "Export a page, a picture or a game map"),
];

pub fn show(ui: &mut Ui) {
    ui.label(
        "Draw a maze or generate one, watch it being solved, and walk it from S to E. The checklist \
         never stops you saving: click a line to see the place. Text drawings, pictures of \
         mazes, Pac-Man layouts, micromouse files, and Tiled and Moving AI maps open too.",
    );
    widgets::section(ui, "Drawing");
    help::keys(ui, &DRAWING);
    widgets::section(ui, "Thin walls");
    help::keys(ui, &THIN_WALLS);
    widgets::section(ui, "Watching");
    help::keys(ui, &transport::HELP);
    widgets::section(ui, "The rest");
    help::keys(ui, &ELSEWHERE);
}
