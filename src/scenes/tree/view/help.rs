//! The scene's page of the help.

use bevy::prelude::World;
use egui::Ui;

use crate::ui::{help, widgets};

pub fn show(ui: &mut Ui, _: &World) {
    ui.label(
        "Build a JavaFX window from boxes and controls. FXML is saved as it was written, but for what you edit. \
         Click in the palette to add at the cursor, or drag from it. Drag nodes in the outline or the preview \
         to move them, and drag the preview's edges to resize it.",
    );
    widgets::section(ui, "The shell's letters");
    help::keys(
        ui,
        &[
            ("A", "Add: a type, a text and a child number"),
            ("E", "Edit the text; so do Enter, F2 and a double click"),
            ("D", "Delete a child, by its number"),
            (
                "C, U, R",
                "Move the cursor to a child, the parent or the root",
            ),
            ("P", "Show the text file, then the FXML, then the preview"),
            ("L, S, X", "Open, save, export FXML"),
            ("Q", "Back to the main menu"),
        ],
    );
    widgets::section(ui, "More keys");
    help::keys(
        ui,
        &[
            ("Up, Down", "Walk the outline"),
            (
                "Ctrl+click, Shift+click",
                "Select several; so do Shift+Up, Shift+Down and Ctrl+A",
            ),
            ("Ctrl+Arrows", "Move by a pixel, in a Pane or an AnchorPane"),
            ("Left, Right", "Fold and unfold a box"),
            (
                "Alt+Arrows",
                "Move the node: earlier, later, out of its box, into the box before",
            ),
            (
                "Shift+H, Shift+V",
                "Wrap in an HBox or a VBox; Shift+U unwraps",
            ),
            ("Ctrl+X, C, V", "Cut, copy, paste"),
            ("Ctrl+D, Delete", "Duplicate, delete"),
            ("Ctrl+F, F3", "Find, find next"),
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            (
                "+, -, Ctrl+0",
                "Zoom the preview, and fit it; so does Ctrl with the wheel",
            ),
            (
                "Ctrl+1 to 4",
                "The preview, the text file, the FXML, its controller",
            ),
            ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save"),
            ("Ctrl+E", "Export FXML"),
        ],
    );
}
