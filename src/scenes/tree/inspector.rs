//! The node at the cursor: its type, its text, and what can be done to it.

use egui::text_edit::TextEditState;
use egui::{Align, Label, Layout, RichText, Ui, vec2};
use rules::tree::layout::Bounds;
use rules::tree::{Kind, fxml};

use super::action::Action;
use super::commands::{
    self, DELETE, DUPLICATE, MOVE_EARLIER, MOVE_LATER, UNWRAP, WRAP_IN_HBOX, WRAP_IN_VBOX,
};
use super::palette;
use super::screen::{Desk, Field};
use crate::ui::editor::toolbar;
use crate::ui::form::start_typing;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Tone};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let node = desk.editor.current();
    widgets::section(ui, "Inspector");

    let alike = |kind: &Kind| kind.capacity() == node.kind.capacity();
    let kinds = Kind::ADDABLE
        .into_iter()
        .chain([Kind::AnchorPane])
        .filter(alike);
    let choices: Vec<_> = kinds.map(|kind| (kind, kind.name())).collect();
    let mut kind = node.kind;
    if widgets::segmented(ui, &mut kind, &choices) {
        desk.actions.push(Action::SetKind(kind));
    }

    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            if node.kind.is_control() {
                text_field(ui, desk);
            } else {
                ui.add(
                    Label::new(RichText::new(palette::purpose_of(node.kind)).small().weak())
                        .truncate(),
                );
            }
        },
    );

    let buttons = [
        MOVE_EARLIER,
        MOVE_LATER,
        WRAP_IN_HBOX,
        WRAP_IN_VBOX,
        UNWRAP,
        DUPLICATE,
        DELETE,
    ];
    toolbar(ui, buttons.len(), |ui| {
        commands::icon_buttons(ui, &buttons, desk.editor, &mut desk.actions)
    });
}

fn text_field(ui: &mut Ui, desk: &mut Desk) {
    let node = desk.editor.current();
    let mut text = node.text.to_string();
    let field = widgets::text_field(
        ui,
        &mut text,
        if node.kind == Kind::TextArea {
            "Prompt text"
        } else {
            "Text"
        },
    );
    if desk.focus == Some(Field::Text) {
        start_typing(&field, &text);
    }
    if field.changed() {
        desk.actions.push(Action::Type(node.key, text));
    }
    if field.lost_focus() {
        desk.actions.push(Action::EndTyping);
        // The field serves every node, and its own undo must not bring back another's text.
        TextEditState::default().store(ui.ctx(), field.id);
    }
}

/// Where the node is, in the tree and in the preview's window.
pub fn show_facts(ui: &mut Ui, desk: &Desk, bounds: Bounds) {
    let (tree, cursor, node) = (
        desk.editor.tree(),
        desk.editor.cursor(),
        desk.editor.current(),
    );
    let Bounds {
        origin: [x, y],
        size: [width, height],
    } = bounds;
    if let Some(character) = fxml::unwritable_character(&node.text) {
        widgets::notice(
            ui,
            Tone::Warning,
            format!(
                "FXML cannot store the character U+{:04X} in this text.",
                u32::from(character)
            ),
        );
    }
    widgets::section(ui, "Layout");
    widgets::card(ui, |ui| {
        widgets::fact(ui, "Position", tree.position(cursor));
        if let Some(slot) = tree.slot_of(cursor) {
            widgets::fact(
                ui,
                "Child number",
                format!("{} of {}", slot.index + 1, tree.children(slot.parent).len()),
            );
        }
        if !node.kind.is_control() {
            widgets::fact(
                ui,
                "Nodes inside",
                rules::text::thousands(tree.subtree(cursor).len() as u64 - 1),
            );
        }
        widgets::fact(ui, "Top left", format!("{x}, {y}"));
        widgets::fact(ui, "Size", format!("{width} × {height}"));
    });
}
