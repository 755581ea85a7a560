//! The scene's help, which starts with the keys of the screen that is open.

use bevy::prelude::{State, World};
use egui::Ui;
use rules::meteor::Mode;

use crate::app::Home;
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::levels;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::{Layout, PlayerAction};
use crate::scenes::meteor::state::Screen;
use crate::ui::{help, transport, widgets};

pub fn show(ui: &mut Ui, world: &World) {
    let mut parts: [fn(&mut Ui, &World); 3] = [playing, replays, workshop];
    match world.get_resource::<State<Screen>>().map(State::get) {
        Some(Screen::Viewer) => parts[..2].rotate_right(1),
        Some(Screen::Workshop) => parts.rotate_right(1),
        _ => {}
    }
    for part in parts {
        part(ui, world);
    }
}

fn playing(ui: &mut Ui, world: &World) {
    widgets::section(ui, "Voyage");
    ui.label(
        "Each level's goal is at the top. A hit drains your shield, and a hit with none left costs a \
         spare ship. The run is saved as you go. The title screen's Guide names every enemy.",
    );
    widgets::section(ui, "Classic");
    ui.label(
        "Shoot every meteor to clear the level. Large ones split, and small ones score most. \
         Each hit drains your shield, and a hit with none left ends the game. Everything wraps at the edges.",
    );
    help::keys(ui, &[("1 to 4, Enter", "Choose a mode, and play it")]);
    widgets::section(ui, "Flying");
    let (bindings, devices) = (
        &world.resource::<Preferences>().bindings,
        world.resource::<DeviceUse>(),
    );
    let rows = PlayerAction::ALL.map(|action| {
        let layouts = [Layout::PlayerOne, Layout::PlayerTwo].into_iter();
        let names: Vec<_> = layouts
            .filter_map(|layout| bindings.get(layout, action))
            .map(|control| devices.name(control))
            .collect();
        (
            if names.is_empty() {
                "No key".to_owned()
            } else {
                names.join(", ")
            },
            action.name(),
        )
    });
    help::keys(ui, &rows);
    ui.weak(
        "With two players, each has one of these sets. Click the field to aim with the mouse, \
         or plug in a gamepad and aim with its left stick. Controls changes any of them.",
    );
    ui.weak("A pack's ship may move another way by the same keys, and have a Special in place of Hyperspace.");
    widgets::section(ui, "In Arcade and Daily");
    ui.label(
        "Armoured meteors take several hits, explosive ones glow, and homing ones have an eye. \
         Quick hits raise your multiplier. Fly into a badge for its power: shield repair, spread, \
         rapid fire, piercing or a bomb.",
    );
}

fn replays(ui: &mut Ui, _: &World) {
    widgets::section(ui, "Replays");
    ui.label("Choose a line of a leaderboard to watch that game.");
    help::keys(ui, &transport::HELP);
    help::keys(
        ui,
        &[
            ("Enter", "Take over, for practice"),
            ("Ctrl+S, Ctrl+O", "Save the replay; open one"),
        ],
    );
}

fn workshop(ui: &mut Ui, world: &World) {
    widgets::section(ui, "Your own games");
    let folder = levels::folder(world.resource::<Home>(), Mode::Classic);
    ui.label(format!(
        "The Workshop edits a mode's levels or a pack while they run, and saves as you go. Drag \
         things onto the field, or onto the timeline to make a wave. Its files are text, in {}. \
         Drop a pack's zip on the window to install it.",
        folder.display()
    ));
    help::keys(
        ui,
        &[
            ("F5", "Play from here"),
            ("P, Home", "Run or stop the preview; back to its start"),
            ("1, 2, 3, Ctrl+T", "Place, Things, Level; the text"),
            ("Arrows", "Move what is selected; finely with Shift"),
            ("PgUp, PgDn", "The level before or after"),
            ("R", "The same rules with another seed"),
            ("Ctrl+N", "A new level"),
            (
                "Ctrl+D, Delete",
                "Copy or delete the selection, or else the level",
            ),
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("Ctrl+Shift+N, Ctrl+E", "New pack; export it"),
        ],
    );
}
