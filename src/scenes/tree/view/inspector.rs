//! The node at the cursor: its type, its text, and what can be done to it.

use egui::text_edit::TextEditState;
use egui::{Align, Label, Layout, RichText, Ui, vec2};
use rules::tree::layout::Bounds;
use rules::tree::{Kind, fxml};

use super::context::ViewContext;
use super::kinds::purpose_of;
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::scenes::tree::commands::{
    self, DELETE, DUPLICATE, MOVE_EARLIER, MOVE_LATER, UNWRAP, WRAP_IN_HBOX, WRAP_IN_VBOX,
};
use crate::shell::editor::toolbar;
use crate::ui::command::{Command, REDO, UNDO};
use crate::ui::form::start_typing;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Tone};

pub fn show(ui: &mut Ui, view: &mut ViewContext) {
    let node = view.editor.current();
    widgets::section(ui, "Inspector");

    let alike = |kind: &Kind| kind.capacity() == node.kind.capacity();
    let kinds = Kind::ADDABLE
        .into_iter()
        .chain([Kind::AnchorPane])
        .filter(alike);
    let choices: Vec<_> = kinds.map(|kind| (kind, kind.name())).collect();
    let mut kind = node.kind;
    if widgets::segmented(ui, &mut kind, &choices) {
        view.actions.push(Action::SetKind(kind));
    }

    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            if node.kind.is_control() {
                text_field(ui, view);
            } else {
                ui.add(Label::new(RichText::new(purpose_of(node.kind)).small().weak()).truncate());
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
        commands::icon_buttons(ui, &buttons, view.editor, &mut view.actions)
    });
}

fn text_field(ui: &mut Ui, view: &mut ViewContext) {
    let node = view.editor.current();
    let mut text = node.text.to_string();
    let name = if node.kind == Kind::TextArea {
        "Prompt text"
    } else {
        "Text"
    };
    let field = widgets::text_field(ui, &mut text, name);
    if field.lost_focus() {
        view.actions.push(Action::EndTyping);
        // The field serves every node, and its own undo must not bring back another's text.
        TextEditState::default().store(ui.ctx(), field.id);
    }
    if view.wants(ViewRequest::FocusText) {
        start_typing(&field, &text);
    }
    // A click on the palette leaves the keyboard here, and Undo must still take that click back.
    let is_pressed = |command: Command| {
        let presses = |event: &egui::Event| command.is_triggered_by(event);
        field.has_focus() && ui.input(|input| input.events.iter().any(presses))
    };
    let history = [(UNDO, Action::Undo), (REDO, Action::Redo)];
    if let Some((_, action)) = history.into_iter().find(|(key, _)| is_pressed(*key)) {
        field.surrender_focus();
        view.actions.push(action);
    } else if field.changed() {
        view.actions.push(Action::Type(node.key, text));
    }
}

/// Where the node is, in the tree and in the preview's window.
pub fn show_facts(ui: &mut Ui, view: &ViewContext, bounds: Bounds) {
    let (tree, cursor) = (view.editor.tree(), view.editor.cursor());
    let node = view.editor.current();
    let ([x, y], [width, height]) = (bounds.origin, bounds.size);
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
