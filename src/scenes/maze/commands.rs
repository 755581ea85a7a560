//! The scene's commands: each one's label, icon, key and tooltip.

use egui::{Key, Modifiers};
use rules::maze::{Grid, Overlays, Tile, Transform};

use super::action::Overlay;
use super::state::{Tab, Tool};
use crate::shell::editor;
use crate::ui::{Command, icon};

/// The button under the board, which always asks where.
pub const SAVE_WITH_CHOOSER: Command = Command::new("Save", icon::FLOPPY_DISK)
    .hint("Choose a file to save to. Ctrl+S saves in place.");
pub const LIBRARY: Command = Command::new("Library", icon::BOOKS);
pub const SELECT_ALL: Command = Command::new("Select all", icon::SELECTION_ALL).ctrl(Key::A);
pub const CLEAR: Command = Command::new("Clear to wall", icon::ERASER)
    .key(Key::Delete)
    .or(Modifiers::NONE, Key::Backspace);
pub const GENERATE: Command = Command::new("Generate", icon::SPARKLE)
    .key(Key::G)
    .hint("Undo brings the last maze back");
pub const WATCH: Command = Command::new("Watch", icon::EYE)
    .keys(Modifiers::SHIFT, Key::G)
    .hint("Generate step by step");
pub const RESTART: Command = Command::new("Start again", icon::ARROW_COUNTER_CLOCKWISE).key(Key::R);
pub const NEXT_MAZE: Command =
    Command::new("Next maze", icon::ARROW_RIGHT).hint("One up the ladder (Enter)");
pub const SHOW_THIN: Command =
    Command::new("Show thin walls", icon::SQUARE).hint("The tiles stay as they are");
pub const TO_THIN_WALLS: Command = Command::new("Convert to thin walls", icon::SQUARE);
pub const TO_TILES: Command = Command::new("Convert to tiles", icon::CHECKERBOARD);

const SHOW_ROUTE: Command = Command::new("Shortest path", icon::PATH).key(Key::P);
const SHOW_HEAT: Command = Command::new("Distance heat map", icon::FIRE).key(Key::D);
const SHOW_UNREACHABLE: Command = Command::new("Unreachable areas", icon::PROHIBIT).key(Key::U);

pub const TABS: [(Tab, Command); 4] = [
    (
        Tab::Draw,
        Command::new("Draw", icon::PENCIL_SIMPLE).ctrl(Key::Num1),
    ),
    (
        Tab::Generate,
        Command::new("Generate", icon::SPARKLE).ctrl(Key::Num2),
    ),
    (
        Tab::Solve,
        Command::new("Solve", icon::PATH).ctrl(Key::Num3),
    ),
    (Tab::Play, Command::new("Play", icon::PLAY).ctrl(Key::Num4)),
];

const TOOLS: [(Tool, Command); 7] = [
    (
        Tool::Cycle,
        Command::new("Cycle", icon::CURSOR_CLICK)
            .key(Key::C)
            .hint("Click: wall, path, entry, exit. Drag to dig; right-drag to wall up."),
    ),
    (
        Tool::Brush,
        editor::BRUSH.hint("Drag to paint the chosen tile; the right button paints wall."),
    ),
    (
        Tool::Line,
        Command::new("Line", icon::LINE_SEGMENT)
            .key(Key::L)
            .hint("Drag out a line, with no gaps where it slants."),
    ),
    (
        Tool::Rectangle,
        Command::new("Rectangle", icon::RECTANGLE)
            .key(Key::R)
            .hint("Drag out the four sides of a rectangle."),
    ),
    (
        Tool::Block,
        Command::new("Filled rectangle", icon::SQUARE_HALF)
            .keys(Modifiers::SHIFT, Key::R)
            .hint("Drag out a room, or a solid block of wall."),
    ),
    (
        Tool::Fill,
        editor::FILL.hint("Click to paint all the joined tiles of one kind."),
    ),
    (
        Tool::Select,
        Command::new("Select", icon::SELECTION)
            .key(Key::M)
            .hint("Drag to select; drag the selection to move it."),
    ),
];

/// The tools that thin walls have.
const WALL_TOOLS: [(Tool, Command); 2] = [
    (
        Tool::Cycle,
        Command::new("Walls", icon::CURSOR_CLICK).key(Key::C).hint(
            "Click a wall to open or close it. Drag through cells to dig; right-drag to wall up. The middle of a cell turns entry, then exit.",
        ),
    ),
    (Tool::Brush, editor::BRUSH.hint("Drag to add the chosen cell; the right button takes cells away.")),
];

pub fn tools_for(grid: Grid) -> &'static [(Tool, Command)] {
    if grid.has_thin_walls() {
        &WALL_TOOLS
    } else {
        &TOOLS
    }
}

/// A tile's key is the character that stands for it in a file.
pub const TILES: [(Tile, Command); 4] = [
    (Tile::Wall, Command::new("Wall", "").key(Key::Num0)),
    (Tile::Path, Command::new("Path", "").key(Key::Num1)),
    (Tile::Entry, Command::new("Entry", "").key(Key::S)),
    (Tile::Exit, Command::new("Exit", "").key(Key::E)),
];

pub const TRANSFORMS: [(Transform, Command); 5] = [
    (Transform::FlipHorizontally, editor::FLIP_HORIZONTALLY),
    (Transform::FlipVertically, editor::FLIP_VERTICALLY),
    (Transform::RotateLeft, editor::ROTATE_LEFT),
    (Transform::RotateRight, editor::ROTATE_RIGHT),
    (Transform::Invert, editor::INVERT.hint("Swap wall and path")),
];

/// Each overlay, its command, and whether it is on.
pub fn overlay_switches(overlays: Overlays) -> [(Overlay, Command, bool); 3] {
    [
        (Overlay::Route, SHOW_ROUTE, overlays.route),
        (Overlay::Heat, SHOW_HEAT, overlays.heat),
        (Overlay::Unreachable, SHOW_UNREACHABLE, overlays.unreachable),
    ]
}
