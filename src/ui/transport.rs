//! The buttons and keys of a playback, the same wherever one is shown.

use egui::{Context, Event, Key, Ui};

use super::command::Command;
use super::{icon, keys};

/// The buttons on either side of Play, for a playback that goes one step at a time.
pub const STEPS: [Command; 2] = [
    Command::new("Step back", icon::CARET_LEFT).key(Key::ArrowLeft),
    Command::new("Step forward", icon::CARET_RIGHT).key(Key::ArrowRight),
];
const TO_START: Command = Command::new("To the start", icon::SKIP_BACK).key(Key::Home);
const TO_END: Command = Command::new("To the end", icon::SKIP_FORWARD).key(Key::End);
const PLAY: Command = Command::new("Play", icon::PLAY).key(Key::Space);
const PAUSE: Command = Command::new("Pause playback", icon::PAUSE).key(Key::Space);
const SLOWER: Command = Command::new("Slower", icon::CARET_DOWN).key(Key::ArrowDown);
const FASTER: Command = Command::new("Faster", icon::CARET_UP).key(Key::ArrowUp);

/// The keys, for a scene's help.
pub const HELP: [(&str, &str); 4] = [
    ("Space", "Play or pause"),
    ("Left, Right", "Back and forward"),
    ("Home, End", "To the start or the end"),
    ("Up, Down", "Faster or slower"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    ToStart,
    Back,
    PlayOrPause,
    Forward,
    ToEnd,
    Slower,
    Faster,
}

impl Transport {
    /// What a key asks for. Holding one down repeats it, except Space.
    pub fn of(event: &Event) -> Option<Self> {
        let is_held = matches!(event, Event::Key { repeat: true, .. });
        [
            (TO_START, Self::ToStart),
            (STEPS[0], Self::Back),
            (PLAY, Self::PlayOrPause),
            (STEPS[1], Self::Forward),
            (TO_END, Self::ToEnd),
            (SLOWER, Self::Slower),
            (FASTER, Self::Faster),
        ]
        .into_iter()
        .find_map(|(command, transport)| command.is_triggered_by(event).then_some(transport))
        .filter(|&transport| !(is_held && transport == Self::PlayOrPause))
    }
}

/// This frame's keys in order, while the board has the keyboard.
pub fn pressed(ctx: &Context) -> Vec<Transport> {
    if !keys::board_has_keys(ctx) {
        return Vec::new();
    }
    ctx.input(|input| input.events.iter().filter_map(Transport::of).collect())
}

/// The speed that is `notches` places after `speed` in a rising list of speeds and their names.
pub fn shifted(speeds: &[(f32, &str)], speed: f32, notches: isize) -> f32 {
    let index = speeds.partition_point(|&(other, _)| other < speed);
    speeds[index.saturating_add_signed(notches).min(speeds.len() - 1)].0
}

/// The state that the playback buttons show.
pub struct PlaybackButtons {
    pub is_playing: bool,
    pub can_go_back: bool,
    pub can_go_on: bool,
    /// [`STEPS`], or others with the same keys.
    pub steps: [Command; 2],
}

impl PlaybackButtons {
    /// Adds five buttons to a row, and returns the one chosen.
    pub fn show(&self, ui: &mut Ui) -> Option<Transport> {
        let toggle = if self.is_playing { PAUSE } else { PLAY };
        let mut chosen = None;
        for (command, enabled, transport) in [
            (TO_START, self.can_go_back, Transport::ToStart),
            (self.steps[0], self.can_go_back, Transport::Back),
            (toggle, true, Transport::PlayOrPause),
            (self.steps[1], self.can_go_on, Transport::Forward),
            (TO_END, self.can_go_on, Transport::ToEnd),
        ] {
            if command.icon_button(ui, enabled) {
                chosen = Some(transport);
            }
        }
        chosen
    }
}
