//! The selected nodes: their type, their properties, and what can be done to them.

use egui::{Align, CollapsingHeader, Label, Layout, RichText, Ui, vec2};
use rules::tree::layout::Placed;
use rules::tree::{Kind, Property, Section, literals};

use super::context::ViewContext;
use super::fields;
use super::kinds::icon_of;
use crate::scenes::tree::action::Action;
use crate::scenes::tree::commands::{
    self, DELETE, DUPLICATE, MAKE_FXML, MOVE_EARLIER, MOVE_LATER, UNWRAP, WRAP_IN_HBOX,
    WRAP_IN_VBOX,
};
use crate::shell::editor::toolbar;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, Tone};
use crate::ui::{form, icon};

/// A node can become another of its set.
const ALIKE: [&[Kind]; 2] = [
    &[Kind::HBox, Kind::VBox],
    &[Kind::Button, Kind::Label, Kind::TextArea],
];
const SECTIONS: [(Section, &str); 5] = [
    (Section::Code, "Code"),
    (Section::Content, "Content"),
    (Section::Place, "In its parent"),
    (Section::Layout, "Layout"),
    (Section::Looks, "Looks"),
];

pub fn show(ui: &mut Ui, view: &mut ViewContext) {
    let (tree, node, selection) = (
        view.editor.tree(),
        view.editor.current(),
        view.editor.selection(),
    );
    let title = match selection.len() {
        1 => "Inspector".to_owned(),
        count => format!("Inspector: {count} nodes"),
    };
    widgets::section(ui, &title);
    match ALIKE.iter().find(|kinds| kinds.contains(&node.kind)) {
        _ if selection.len() > 1 => {}
        Some(kinds) => {
            let mut kind = node.kind;
            let choices = Vec::from_iter(kinds.iter().map(|&kind| (kind, kind.name())));
            if widgets::segmented(ui, &mut kind, &choices) {
                view.actions.push(Action::SetKind(kind));
            }
        }
        None => line(
            ui,
            RichText::new(format!("{}  {}", icon_of(node.kind), node.name()))
                .font(theme::semibold(14.0)),
        ),
    }
    if selection.iter().all(|&it| tree.nodes()[it].has_text()) {
        fields::text(ui, view);
    } else if selection.len() == 1 {
        line(ui, RichText::new(node.kind.row().purpose).small().weak());
    }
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
    if tree.is_plain() {
        let (command, action) = MAKE_FXML;
        ui.vertical_centered_justified(|ui| {
            view.actions
                .extend(command.button(ui, true).then_some(action))
        });
    } else if node.kind != Kind::Comment {
        parts(ui, view);
        properties(ui, view);
    }
}

fn line(ui: &mut Ui, text: RichText) {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(CONTROL_HEIGHT);
        ui.add(Label::new(text).truncate());
    });
}

/// Buttons for the tabs, the columns and the like that only this node holds.
fn parts(ui: &mut Ui, view: &mut ViewContext) {
    let parts = view
        .editor
        .current()
        .kind
        .row()
        .roles
        .iter()
        .flat_map(|role| role.parts);
    if parts.clone().next().is_some() {
        ui.horizontal_wrapped(|ui| {
            for &kind in parts {
                let button = ui.small_button(format!("{} {kind}", icon::PLUS));
                let button = widgets::named(button, &format!("Add {kind}"))
                    .on_hover_text(kind.row().purpose);
                view.actions
                    .extend(button.clicked().then_some(Action::Add(kind)));
            }
        });
    }
}

/// Those that every selected node has.
fn properties(ui: &mut Ui, view: &mut ViewContext) {
    let (tree, node, selection) = (
        view.editor.tree(),
        view.editor.current(),
        view.editor.selection(),
    );
    let mut shared: Vec<&'static Property> = tree.properties(view.editor.cursor()).collect();
    let mut sorts = std::collections::HashSet::new();
    let sort = |it: usize| {
        (
            tree.nodes()[it].kind,
            tree.parent(it).map(|it| tree.nodes()[it].kind),
            tree.role_of(it),
        )
    };
    for &other in selection.iter().filter(|&&it| sorts.insert(sort(it))) {
        shared.retain(|property| tree.properties(other).any(|it| it.name == property.name));
    }
    let text = node.kind.text_property().map(|it| it.name);
    shared.retain(|it| Some(it.name) != text && (selection.len() == 1 || it.name != "fx:id"));
    let mut group =
        |ui: &mut Ui, title: &str, is_open: bool, add: &dyn Fn(&mut Ui, &mut ViewContext)| {
            let header = CollapsingHeader::new(RichText::new(title).font(theme::semibold(13.0)));
            header
                .default_open(is_open)
                .show_unindented(ui, |ui| add(ui, view));
        };
    ui.spacing_mut().item_spacing.y = 4.0;
    if selection.len() == 1 && node.kind == Kind::Other {
        group(ui, "Attributes as written", true, &fields::attributes);
    }
    for (section, title) in SECTIONS
        .into_iter()
        .filter(|(section, _)| shared.iter().any(|it| it.section == *section))
    {
        group(ui, title, true, &|ui, view| {
            shared
                .iter()
                .filter(|it| it.section == section)
                .for_each(|property| fields::property(ui, view, property));
            if section == Section::Looks {
                form::hint(
                    ui,
                    "The preview follows colours, fonts and padding given here. It ignores stylesheets.",
                );
            }
        });
    }
    if selection.len() == 1 && node.kind != Kind::Other {
        group(ui, "Attributes", false, &fields::attributes);
    }
}

/// Where the node is, in the tree and in the preview's window.
pub fn show_facts(ui: &mut Ui, view: &ViewContext, placed: Placed) {
    let (tree, cursor) = (view.editor.tree(), view.editor.cursor());
    let node = view.editor.current();
    let ([x, y], [width, height]) = (placed.bounds.origin, placed.bounds.size);
    if let Some(character) = literals::unwritable_character(&node.text) {
        widgets::notice(
            ui,
            Tone::Warning,
            format!(
                "FXML cannot store the character U+{:04X} in this text.",
                u32::from(character)
            ),
        );
    }
    widgets::section(ui, "In the window");
    widgets::card(ui, |ui| {
        widgets::fact(ui, "Position", tree.position(cursor));
        if let Some(slot) = tree.slot_of(cursor) {
            widgets::fact(
                ui,
                "Child number",
                format!("{} of {}", slot.index + 1, tree.children(slot.parent).len()),
            );
        }
        if node.is_container() {
            widgets::fact(
                ui,
                "Nodes inside",
                rules::text::thousands(tree.subtree(cursor).len() as u64 - 1),
            );
        }
        if !placed.is_shown {
            return;
        }
        widgets::fact(ui, "Top left", format!("{x}, {y}"));
        widgets::fact(ui, "Size", format!("{width} × {height}"));
    });
}
