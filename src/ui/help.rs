//! The Help and About dialogs, and the pieces that a scene builds its help from.

use bevy::prelude::{State, World};
use egui::{Align, Context, Frame, Label, Layout, Margin, RichText, Sense, Stroke, Ui, vec2};

use super::dialogs::{self, Shown};
use super::theme::{self, palette};
use super::{paint, widgets};
use crate::app::{Home, Scene, SceneRegistry};

const KEY_COLUMN_WIDTH: f32 = 190.0;

const EVERYWHERE: [(&str, &str); 7] = [
    ("Esc", "Back out one step, as far as the menu"),
    ("Tab, Shift+Tab", "Move between controls"),
    ("Enter, Space", "Use the marked control"),
    ("F1", "Help; Page Down scrolls it"),
    ("F11", "Full screen"),
    ("Ctrl+,", "Settings"),
    ("Ctrl+Q", "Quit"),
];

/// A table of keys and what they do. A comma and a space separate a row's keys.
pub fn keys<Keys: AsRef<str>, Effect: AsRef<str>>(ui: &mut Ui, rows: &[(Keys, Effect)]) {
    for (keys, effect) in rows {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 0.0),
            Layout::left_to_right(Align::Min),
            |ui| {
                let start = ui.cursor().left();
                ui.spacing_mut().item_spacing.x = 4.0;
                keys.as_ref().split(", ").for_each(|key| keycap(ui, key));
                ui.add_space((start + KEY_COLUMN_WIDTH - ui.cursor().left()).max(6.0));
                ui.add(Label::new(effect.as_ref()).wrap());
            },
        );
    }
}

/// A key's name, drawn as a key.
pub fn keycap(ui: &mut Ui, key: &str) {
    let palette = palette(ui.ctx());
    let cap = Frame::new()
        .fill(palette.raised)
        .stroke(Stroke::new(1.0, palette.outline))
        .corner_radius(5);
    cap.inner_margin(Margin::symmetric(6, 1)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(key).font(theme::semibold(12.0))).extend());
    });
}

pub(super) fn help_dialog(ctx: &Context, world: &World) -> Shown<bool> {
    let scenes = world.resource::<SceneRegistry>();
    let scene = scenes.info(*world.resource::<State<Scene>>().get());
    let title = scene.map_or("Help".to_owned(), |info| format!("{} help", info.title));
    dialogs::modal(ctx, &title, 580.0, |ui| {
        dialogs::scrolling(ui, |ui| {
            match scene {
                Some(info) => (info.help)(ui, world),
                None => menu_help(ui),
            }
            widgets::section(ui, "In every scene");
            keys(ui, &EVERYWHERE);
        });
        dialogs::close_button(ui, "Close")
    })
}

fn menu_help(ui: &mut Ui) {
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
            ("1 to 5", "Open a scene at once"),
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
