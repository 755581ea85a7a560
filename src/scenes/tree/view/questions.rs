//! The scene's own dialogs: what the shell's letters A, C and D go on to ask, and changes of format.

use egui::{Button, Context, Key, Modifiers, Ui, vec2};
use rules::files::file_name;
use rules::tree::{Kind, ROOT};

use super::context::ViewContext;
use super::import_report;
use super::kinds::icon_of;
use crate::app::FileAction;
use crate::scenes::tree::action::Action;
use crate::scenes::tree::state::Question;
use crate::ui::dialogs;
use crate::ui::form::start_typing;
use crate::ui::keys::DIGITS;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Tone};

/// `form` keeps what is half typed for as long as its question is open.
pub fn show(ctx: &Context, view: &mut ViewContext, form: &mut Option<AddForm>) {
    let Some(question) = &view.workspace.question else {
        *form = None;
        return;
    };
    let (editor, tree) = (view.editor, view.editor.tree());
    let shown = match question {
        Question::WhatToAdd => {
            let slot = editor.natural_slot(Kind::Button);
            let form = form.get_or_insert_with(|| AddForm::new(slot.index));
            let title = format!("Add to the {}", tree.nodes()[slot.parent].name());
            let last = tree.children(slot.parent).len() + 1;
            dialogs::modal(ctx, &title, 440.0, |ui| form.show(ui, last))
        }
        Question::WhichChild => dialogs::modal(ctx, "Go to which child?", 380.0, |ui| {
            let child = choose_child(ui, view).map(Action::GoToChild);
            child.or(dialogs::buttons(ui, cancel_button))
        }),
        Question::WhatToDelete => dialogs::modal(ctx, "Delete which child?", 380.0, |ui| {
            let child = choose_child(ui, view).map(Action::DeleteChild);
            child.or(dialogs::buttons(ui, |ui| {
                let label = format!("Delete the whole {}", editor.current().name());
                let deletes_whole =
                    editor.cursor() != ROOT && ui.add(widgets::danger_button(label)).clicked();
                cancel_button(ui).or(deletes_whole.then_some(Action::Delete))
            }))
        }),
        Question::Import(path, opened) => dialogs::modal(ctx, "Import this file?", 660.0, |ui| {
            let message = format!(
                "{} holds more than a tree can. The file itself stays as it is.",
                file_name(path)
            );
            import_report::show(ui, message, opened);
            confirm(
                ui,
                "Import the rest",
                Action::File(FileAction::AcceptImport),
            )
        }),
        Question::SaveAsText(path, kept) => dialogs::modal(ctx, "Save it as text?", 660.0, |ui| {
            let message = format!(
                "{} can hold only six types and their texts. The FXML stays open, and whole.",
                file_name(path)
            );
            import_report::show(ui, message, kept);
            confirm(ui, "Save the rest", Action::ExportAnyway(path.clone()))
        }),
        Question::MakeFxml(refusal, action) => {
            dialogs::modal(ctx, "Make this tree FXML?", 440.0, |ui| {
                ui.label(refusal.sentence());
                ui.weak("FXML has no such rule. The tree is then saved as an .fxml file, and any .txt file stays as it is.");
                let then = Some(Box::new(action.clone()));
                dialogs::buttons(ui, |ui| {
                    // Enter may be the end of a text that was typed ahead, so it does not agree.
                    let agrees = ui
                        .add(widgets::primary_button("Yes, make it FXML"))
                        .clicked();
                    let cancels =
                        dialogs::default_focus(ui.add(widgets::button("Cancel"))).clicked();
                    agrees
                        .then_some(Action::MakeFxml(then))
                        .or(cancels.then_some(Action::CloseQuestion))
                })
            })
        }
    };
    if shown.inner.is_some() || shown.dismissed {
        view.actions.push(Action::CloseQuestion);
        view.actions.extend(shown.inner);
    }
}

fn confirm(ui: &mut Ui, label: &str, action: Action) -> Option<Action> {
    dialogs::buttons(ui, |ui| {
        let accept = dialogs::default_focus(ui.add(widgets::primary_button(label)));
        cancel_button(ui).or(accept.clicked().then_some(action))
    })
}

fn cancel_button(ui: &mut Ui) -> Option<Action> {
    let cancel = ui.add(widgets::button("Cancel"));
    cancel.clicked().then_some(Action::CloseQuestion)
}

fn take_key(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The cursor's children, each chosen by a click or by its digit.
fn choose_child(ui: &mut Ui, view: &ViewContext) -> Option<usize> {
    let tree = view.editor.tree();
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 4.0;
    let children = tree.children(view.editor.cursor());
    for (index, (child, digit)) in children.into_iter().zip(DIGITS).enumerate() {
        let node = &tree.nodes()[child];
        let button = Button::new(format!("{}  {}", icon_of(node.kind), node.brief()))
            .shortcut_text(digit.name());
        let response = ui.add(
            button
                .truncate()
                .min_size(vec2(ui.available_width(), CONTROL_HEIGHT)),
        );
        let response = if index == 0 {
            dialogs::default_focus(response)
        } else {
            response
        };
        if response.clicked() || take_key(ui, digit) {
            chosen = Some(index);
        }
    }
    chosen
}

pub struct AddForm {
    kind: Kind,
    text: String,
    number: String,
}

impl AddForm {
    fn new(index: usize) -> Self {
        Self {
            kind: Kind::Button,
            text: String::new(),
            number: (index + 1).to_string(),
        }
    }

    /// As in the shell: a type's letter, the text and Enter, the number and Enter.
    fn show(&mut self, ui: &mut Ui, last: usize) -> Option<Action> {
        let is_typing = ui.ctx().text_edit_focused();
        let is_pressed = |kind: &Kind| {
            Key::from_name(&kind.name()[..1]).is_some_and(|initial| take_key(ui, initial))
        };
        let by_letter = Kind::ADDABLE
            .into_iter()
            .filter(|_| !is_typing)
            .find(is_pressed);
        self.kind = by_letter.unwrap_or(self.kind);
        let by_enter = ui.memory(|memory| memory.focused().is_none()) && take_key(ui, Key::Enter);
        widgets::section(ui, "Type: press H, V, B, L or T");
        let chose_type = widgets::segmented(
            ui,
            &mut self.kind,
            &Kind::ADDABLE.map(|kind| (kind, kind.name())),
        ) || by_letter.is_some()
            || by_enter;

        let is_control = self.kind.is_control();
        widgets::section(
            ui,
            if self.kind == Kind::TextArea {
                "Prompt text"
            } else {
                "Text"
            },
        );
        let text = ui
            .add_enabled_ui(is_control, |ui| {
                widgets::text_field(ui, &mut self.text, "The new node's text")
            })
            .inner;

        widgets::section(ui, &format!("Child number: 1 to {last}"));
        let number = widgets::text_field(ui, &mut self.number, "Child number");
        let confirmed = widgets::submitted(&number);
        if chose_type && is_control {
            start_typing(&text, &self.text);
        } else if chose_type || widgets::submitted(&text) {
            start_typing(&number, &self.number);
        }

        let index = widgets::parse_number(&self.number, 1..=last).map(|number| number - 1);
        if let Err(message) = &index {
            widgets::notice(ui, Tone::Warning, message);
            if confirmed {
                start_typing(&number, &self.number);
            }
        }
        dialogs::buttons(ui, |ui| {
            let adds = ui
                .add_enabled(index.is_ok(), widgets::primary_button("Add"))
                .clicked()
                || confirmed;
            let text = if is_control {
                self.text.clone()
            } else {
                String::new()
            };
            let add = index.ok().filter(|_| adds).map(|index| Action::AddAt {
                index,
                kind: self.kind,
                text,
            });
            cancel_button(ui).or(add)
        })
    }
}
