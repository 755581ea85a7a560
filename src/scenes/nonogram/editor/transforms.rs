//! The changes to the whole picture.

use egui::{Key, Modifiers};
use rules::nonogram::Grid;

use crate::ui::{Command, editor, icon};

pub type Transform = fn(&Grid) -> Grid;

pub const TRANSFORMS: [(Command, Transform); 5] = [
    (editor::FLIP_HORIZONTALLY, Grid::mirrored),
    (editor::FLIP_VERTICALLY, |picture| {
        picture.mirrored().turned().turned()
    }),
    (editor::ROTATE_LEFT, |picture| {
        picture.turned().turned().turned()
    }),
    (editor::ROTATE_RIGHT, Grid::turned),
    (editor::INVERT, |picture| picture.map(|filled| !filled)),
];
pub const SHIFTS: [(Command, Transform); 5] = [
    (
        shift("Move left", icon::ARROW_LEFT, Key::ArrowLeft),
        |picture| picture.shifted(0, -1),
    ),
    (shift("Move up", icon::ARROW_UP, Key::ArrowUp), |picture| {
        picture.shifted(-1, 0)
    }),
    (
        shift("Move down", icon::ARROW_DOWN, Key::ArrowDown),
        |picture| picture.shifted(1, 0),
    ),
    (
        shift("Move right", icon::ARROW_RIGHT, Key::ArrowRight),
        |picture| picture.shifted(0, 1),
    ),
    (
        Command::new("Centre", icon::ARROWS_IN_CARDINAL),
        Grid::centred,
    ),
];
pub const ERASE_ALL: (Command, Transform) = (Command::new("Erase all", icon::TRASH), |picture| {
    picture.map(|_| false)
});

const fn shift(label: &'static str, icon: &'static str, arrow: Key) -> Command {
    Command::new(label, icon).keys(Modifiers::ALT, arrow)
}
