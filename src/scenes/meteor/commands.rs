//! The label, icon, hint and shortcut of each button and menu item.

use egui::Key;

use crate::ui::{Command, command, icon};

/// Unlike `keys::escape`, this works while a button has the keyboard, as one always does here.
pub const BACK: Command = Command::new("Back", icon::CARET_LEFT).key(Key::Escape);
pub const MENU: Command =
    Command::new("Menu", icon::HOUSE).hint("The main menu. A game waits as you leave it.");
pub const CONTROLS: Command =
    Command::new("Controls", icon::GAME_CONTROLLER).hint("Change any key or button");
pub const OPEN: Command =
    command::OPEN.hint("A pack to install, a replay to watch, or a level to try out");
pub const CUSTOMISE: Command = Command::new("Customise levels", icon::FILE_TEXT)
    .hint("Copies this mode's levels to your folder, to edit as text");
pub const WORKSHOP: Command =
    Command::new("Workshop", icon::WRENCH).hint("Edit the levels while they run");

pub const PAUSE: Command = Command::new("Pause", icon::PAUSE).key(Key::Escape);
pub const RESTART: Command = Command::new("Restart", icon::ARROW_COUNTER_CLOCKWISE)
    .hint("Ends this game and starts another");
pub const END_GAME: Command = Command::new("End game", icon::FLAG_CHECKERED)
    .hint("The score counts as it would at game over");
pub const SAVE_RUN: Command =
    Command::new("Save and leave", icon::FLOPPY_DISK).hint("Continue it from the title screen");
pub const WATCH: Command = Command::new("Replay", icon::FILM_STRIP).hint("Watch this game again");
pub const MODES: Command = Command::new("Modes", icon::SQUARES_FOUR).hint("Choose another mode");

pub const SKIPS: [Command; 2] = [
    Command::new("Back 5 seconds", icon::REWIND).key(Key::ArrowLeft),
    Command::new("Forward 5 seconds", icon::FAST_FORWARD).key(Key::ArrowRight),
];
pub const SPEEDS: [(f32, &str); 6] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
];
pub const TAKE_OVER: Command = Command::new("Take over", icon::JOYSTICK)
    .key(Key::Enter)
    .hint("Play on from this moment, for practice");
pub const SAVE_REPLAY: Command = Command::new("Save replay…", icon::FLOPPY_DISK).ctrl(Key::S);
pub const TRY_AGAIN: Command = Command::new("Try again", icon::ARROW_COUNTER_CLOCKWISE);
pub const SAVE_ELSEWHERE: Command = Command::new("Save elsewhere…", icon::FLOPPY_DISK);
