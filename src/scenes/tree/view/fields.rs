//! The inspector's editors: one for each sort of value.

use egui::text_edit::TextEditState;
use egui::{Align, ComboBox, Id, Label, Layout, Margin, Response, RichText, TextEdit, Ui, vec2};
use rules::text::sentence;
use rules::tree::literals::colour;
use rules::tree::markup::syntax::is_namespace;
use rules::tree::{Assignment, Kind, Property, Value};

use super::context::ViewContext;
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::ui::command::{Command, REDO, UNDO};
use crate::ui::form::start_typing;
use crate::ui::widgets::{self, Tone};
use crate::ui::{icon, theme};

const LABEL_WIDTH: f32 = 92.0;
const ROW_HEIGHT: f32 = 24.0;
/// Stands for a value in which the selected nodes differ.
const MIXED: &str = "mixed";
const REMOVE: Command = Command::new("Remove the attribute", icon::X);

pub fn text(ui: &mut Ui, view: &mut ViewContext) {
    let (nodes, node) = (view.editor.tree().nodes(), view.editor.current());
    let is_alike = view
        .editor
        .selection()
        .iter()
        .all(|&it| nodes[it].text == node.text);
    let mut text = if is_alike {
        node.text.to_string()
    } else {
        String::new()
    };
    let name = node
        .kind
        .text_property()
        .map_or("Comment", |property| property.label);
    let field = match node.kind == Kind::Comment || text.contains('\n') {
        true => widgets::named(
            ui.add(
                TextEdit::multiline(&mut text)
                    .desired_rows(2)
                    .desired_width(f32::INFINITY),
            ),
            name,
        ),
        false => widgets::text_field(ui, &mut text, name),
    };
    if view.wants(ViewRequest::FocusText) {
        start_typing(&field, &text);
        field.scroll_to_me(None);
    }
    send(ui, view, &field, Some(Assignment::Text(text)));
}

/// Passes on what was typed in a field, or Undo.
fn send(ui: &Ui, view: &mut ViewContext, field: &Response, assignment: Option<Assignment>) {
    if field.lost_focus() {
        view.actions.push(Action::EndTyping);
        // A field serves every node, and its own undo must not bring back another's text.
        TextEditState::default().store(ui.ctx(), field.id);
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
    } else if let Some(assignment) = assignment.filter(|_| field.changed()) {
        view.actions
            .push(Action::Type(view.editor.selected_keys(), assignment));
    }
}

fn row<Reply>(ui: &mut Ui, label: &str, is_set: bool, add: impl FnOnce(&mut Ui) -> Reply) -> Reply {
    let colours = theme::palette(ui.ctx());
    let text =
        RichText::new(label)
            .size(12.5)
            .color(if is_set { colours.text } else { colours.muted });
    let line = ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding.y = 2.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(text).truncate());
            },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), add)
            .inner
    });
    line.inner
}

/// Shows `value`, but keeps what is typed for as long as it has the keyboard: that may be no value yet.
fn field(ui: &mut Ui, id: Id, name: &str, value: &str, hint: &str) -> (Response, String) {
    let draft = ui.data_mut(|data| data.remove_temp(id.with("draft")));
    let mut typed: String = draft.unwrap_or_else(|| value.to_owned());
    let faint = theme::palette(ui.ctx()).muted.gamma_multiply(0.55);
    let edit = TextEdit::singleline(&mut typed)
        .id(id)
        .hint_text(RichText::new(hint).size(12.0).color(faint))
        .font(theme::regular(13.0));
    let response = ui.add(
        edit.margin(Margin::symmetric(6, 3))
            .desired_width(f32::INFINITY),
    );
    if response.has_focus()
        && !ui.input(|input| {
            input
                .events
                .iter()
                .any(|it| UNDO.is_triggered_by(it) || REDO.is_triggered_by(it))
        })
    {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), typed.clone()));
    }
    (widgets::named(response, name), typed)
}

pub fn property(ui: &mut Ui, view: &mut ViewContext, property: &'static Property) {
    let (nodes, node) = (view.editor.tree().nodes(), view.editor.current());
    let setting = node.get(property);
    let is_mixed = view
        .editor
        .selection()
        .iter()
        .any(|&it| nodes[it].get(property) != setting);
    let setting = setting.filter(|_| !is_mixed);
    let is_reference = setting.as_ref().is_some_and(|it| it.is_reference);
    let value = setting
        .as_ref()
        .map_or("", |it| property.value.worded(&it.text));
    let assign = |value: &str| Assignment::Typed(property.name.into(), value.into());
    let fault = row(ui, property.label, setting.is_some(), |ui| {
        let choices: &[&str] = match property.value {
            _ if is_reference => &[],
            Value::Choice(choices) => choices,
            Value::Flag(_) => &["true", "false"],
            _ => &[],
        };
        if !choices.is_empty() {
            let chosen = choice(ui, property, choices, if is_mixed { MIXED } else { value });
            view.actions
                .extend(chosen.map(|it| Action::Assign(assign(it))));
            return None;
        } else if property.value == Value::Colour {
            let [mut picked @ .., _] = colour(value).unwrap_or([0x33; 4]);
            if widgets::colour_button(ui, &mut picked, "Pick the colour") {
                let [red, green, blue] = picked;
                view.actions.push(Action::Type(
                    view.editor.selected_keys(),
                    assign(&format!("#{red:02x}{green:02x}{blue:02x}")),
                ));
            }
        }
        let hint = if is_mixed {
            MIXED
        } else {
            example(property.value)
        };
        let (response, typed) = field(
            ui,
            Id::new(("tree property", property.name)),
            property.label,
            value,
            hint,
        );
        let fault = property
            .value
            .check(&typed)
            .err()
            .filter(|_| typed != value);
        // A reference that is being edited stays one.
        let stays = is_reference
            && typed.starts_with(['%', '$'])
            && matches!(property.value, Value::Text | Value::Words);
        let assignment = if stays {
            Assignment::Raw(property.name.into(), Some(typed))
        } else {
            assign(&typed)
        };
        let refused = fault.clone().filter(|_| response.lost_focus());
        view.actions.extend(refused.map(Action::CancelTyping));
        send(ui, view, &response, fault.is_none().then_some(assignment));
        fault
    });
    if let Some(fault) = fault {
        widgets::icon_and_text(ui, Tone::Warning, fault.sentence());
    }
}

/// What an empty field shows.
fn example(value: Value) -> &'static str {
    match value {
        Value::Size => "number, pref or max",
        Value::Insets => "top right bottom left",
        Value::Font => "System Bold 18",
        Value::Handler => "method",
        _ => "",
    }
}

/// An empty choice unsets the property.
fn choice(
    ui: &mut Ui,
    property: &Property,
    choices: &[&'static str],
    value: &str,
) -> Option<&'static str> {
    let worded = |value: &str| match value {
        "" => "Default".to_owned(),
        "true" => "Yes".to_owned(),
        "false" => "No".to_owned(),
        _ => sentence(value.to_lowercase().replace('_', " "))
            .trim_end_matches('.')
            .to_owned(),
    };
    let shown = RichText::new(worded(value)).size(13.0);
    let list = ComboBox::from_id_salt(property.name)
        .width(ui.available_width())
        .height(400.0)
        .truncate();
    let list = list
        .selected_text(if value.is_empty() {
            shown.weak()
        } else {
            shown
        })
        .show_ui(ui, |ui| {
            let all = [""].iter().chain(choices).copied();
            all.filter(|it| {
                ui.selectable_label(it.eq_ignore_ascii_case(value), worded(it))
                    .clicked()
            })
            .last()
        });
    widgets::named(list.response, property.label);
    list.inner.flatten()
}

/// Every attribute of the node at the cursor, with no checking and no escaping but XML's.
pub fn attributes(ui: &mut Ui, view: &mut ViewContext) {
    let node = view.editor.current();
    let attributes = node
        .element
        .attributes
        .iter()
        .filter(|it| !is_namespace(&it.name));
    for (place, attribute) in attributes.enumerate() {
        let (name, id) = (&*attribute.name, Id::new(("tree attribute", place)));
        row(ui, name, true, |ui| {
            if REMOVE.icon_button(ui, true) {
                view.actions
                    .push(Action::Assign(Assignment::Raw(name.into(), None)));
            }
            let (response, typed) =
                field(ui, id, &format!("Attribute {name}"), &attribute.value, "");
            send(
                ui,
                view,
                &response,
                Some(Assignment::Raw(name.into(), Some(typed))),
            );
        });
    }
    let (response, typed) = field(
        ui,
        Id::new("new tree attribute"),
        "New attribute",
        "",
        "Add one: name=value",
    );
    if response.lost_focus()
        && !typed.trim().is_empty()
        && !ui.input(|input| input.key_pressed(egui::Key::Escape))
    {
        let (name, value) = typed.split_once('=').unwrap_or((&typed, ""));
        let value = value.trim();
        let value = value
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'))
            .unwrap_or(value);
        view.actions.push(Action::Assign(Assignment::Raw(
            name.trim().into(),
            Some(value.into()),
        )));
    }
}
