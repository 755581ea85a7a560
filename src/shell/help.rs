//! The Help and About dialogs.

use bevy::prelude::{State, World};
use egui::{Context, Label, RichText, Sense, Ui, vec2};

use crate::app::{Home, Scene, SceneRegistry};
use crate::ui::dialogs::{self, Shown};
use crate::ui::help::keys;
use crate::ui::{paint, theme, widgets};

const EVERYWHERE: [(&str, &str); 7] = [
    ("Esc", "Back out one step, as far as the menu"),
    ("Tab, Shift+Tab", "Move between controls"),
    ("Enter, Space", "Use the marked control"),
    ("F1", "Help; Page Down scrolls it"),
    ("F11", "Full screen"),
    ("Ctrl+,", "Settings"),
    ("Ctrl+Q", "Quit"),
];

pub(super) fn help_dialog(ctx: &Context, world: &World) -> Shown<bool> {
    let scenes = world.resource::<SceneRegistry>();
    let scene = scenes.info(*world.resource::<State<Scene>>().get());
    let title = scene.map_or("Help".to_owned(), |info| format!("{} help", info.title));
    dialogs::modal(ctx, &title, 580.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            match scene {
                Some(info) => (info.help)(ui, world),
                None => menu_help(ui, scenes.len()),
            }
            widgets::section(ui, "In every scene");
            keys(ui, &EVERYWHERE);
        });
        dialogs::close_button(ui, "Close")
    })
}

fn menu_help(ui: &mut Ui, scene_count: usize) {
    ui.label(
        "Pick a card to open its scene. A scene waits as you leave it, and has its own help. \
         Register under Players to keep records under your name, or just play as the guest. \
         Drop a puzzle, maze, layout or replay on the window to open it.",
    );
    widgets::section(ui, "In the menu");
    keys(
        ui,
        &[
            ("Arrows, Enter", "Choose a card and open it"),
            (
                &format!("1 to {}", scene_count.min(9)),
                "Open a scene at once",
            ),
            ("P", "Players; Page Down scrolls their records"),
        ],
    );
}

pub(super) fn about_dialog(ctx: &Context, home: &Home) -> Shown<bool> {
    dialogs::modal(ctx, "About", 460.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            ui.vertical_centered(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(76.0, 76.0), Sense::hover());
                paint::logo(ui.painter(), rect.center(), 38.0);
                ui.label(RichText::new("Pentacade").font(theme::display(28.0)));
                ui.weak(concat!(
                    "Version ",
                    env!("CARGO_PKG_VERSION"),
                    " · MIT licence"
                ));
            });
            widgets::section(ui, "Made with");
            ui.label(
                "Bevy and egui. The fonts are Inter and Exo 2 (SIL Open Font Licence), and the icons \
                 are Phosphor (MIT). The art, sound and puzzles are our own.",
            );
            widgets::section(ui, "Your files");
            for folder in [home.levels(), home.profiles()] {
                ui.add(
                    Label::new(RichText::new(folder.display().to_string()).monospace())
                        .selectable(true),
                );
            }
        });
        dialogs::close_button(ui, "Close")
    })
}
