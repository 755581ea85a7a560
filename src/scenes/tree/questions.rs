//! The scene's own dialogs: what the shell's letters go on to ask, and an import's report.

use std::path::{Path, PathBuf};

use egui::{Button, Context, Key, Label, Modifiers, RichText, ScrollArea, Ui, vec2};
use rules::tree::{Kind, Opened, ROOT};

use super::action::Action;
use super::files::FileAction;
use super::palette;
use super::screen::Desk;
use crate::ui::dialogs;
use crate::ui::form::start_typing;
use crate::ui::keys::DIGITS;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, Tone};

/// A longer report is drawn a line to a row, and only where it shows.
const LONGEST_WRAPPED_REPORT: usize = 300;

pub enum Question {
    Add(AddForm),
    WhichChild,
    WhatToDelete,
    Import(PathBuf, Opened),
}

impl Question {
    pub fn add_at(index: usize) -> Self {
        Self::Add(AddForm {
            kind: Kind::Button,
            text: String::new(),
            number: (index + 1).to_string(),
        })
    }
}

enum Answer {
    Do(Action),
    Cancel,
}

pub fn show(ctx: &Context, desk: &mut Desk, question: &mut Option<Question>) {
    let shown = match question {
        None => return,
        Some(Question::Add(form)) => {
            let (tree, parent) = (desk.editor.tree(), desk.editor.natural_slot().parent);
            let title = format!("Add to the {}", tree.nodes()[parent].kind);
            dialogs::modal(ctx, &title, 440.0, |ui| {
                form.show(ui, tree.children(parent).len() + 1)
            })
        }
        Some(Question::WhichChild) => dialogs::modal(ctx, "Go to which child?", 380.0, |ui| {
            let child = choose_child(ui, desk).map(|index| Answer::Do(Action::GoToChild(index)));
            child.or(dialogs::buttons(ui, cancel_button))
        }),
        Some(Question::WhatToDelete) => dialogs::modal(ctx, "Delete which child?", 380.0, |ui| {
            let child = choose_child(ui, desk).map(|index| Answer::Do(Action::DeleteChild(index)));
            child.or(dialogs::buttons(ui, |ui| {
                let whole = widgets::danger_button(format!(
                    "Delete the whole {}",
                    desk.editor.current().kind
                ));
                let deletes_whole = desk.editor.cursor() != ROOT && ui.add(whole).clicked();
                cancel_button(ui).or(deletes_whole.then_some(Answer::Do(Action::Delete)))
            }))
        }),
        Some(Question::Import(path, opened)) => {
            dialogs::modal(ctx, "Import this FXML?", 660.0, |ui| {
                import_report(ui, path, opened)
            })
        }
    };
    if let Some(answer) = shown.inner.or(shown.dismissed.then_some(Answer::Cancel)) {
        *question = None;
        ctx.request_repaint();
        if let Answer::Do(action) = answer {
            desk.actions.push(action);
        }
    }
}

fn cancel_button(ui: &mut Ui) -> Option<Answer> {
    ui.add(widgets::button("Cancel"))
        .clicked()
        .then_some(Answer::Cancel)
}

fn take_key(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The cursor's children, each chosen by a click or by its digit.
fn choose_child(ui: &mut Ui, desk: &Desk) -> Option<usize> {
    let tree = desk.editor.tree();
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (index, (child, digit)) in tree
        .children(desk.editor.cursor())
        .into_iter()
        .zip(DIGITS)
        .enumerate()
    {
        let node = &tree.nodes()[child];
        let button = Button::new(format!("{}  {}", palette::icon_of(node.kind), node.brief()))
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
    /// As in the shell: a type's letter, the text and Enter, the number and Enter.
    fn show(&mut self, ui: &mut Ui, last: usize) -> Option<Answer> {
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
            let add = index.ok().filter(|_| adds).map(|index| {
                Answer::Do(Action::AddAt {
                    index,
                    kind: self.kind,
                    text,
                })
            });
            cancel_button(ui).or(add)
        })
    }
}

fn import_report(ui: &mut Ui, path: &Path, opened: &Opened) -> Option<Answer> {
    let (nodes, losses) = (opened.tree.nodes().len(), &opened.losses);
    ui.label(format!(
        "{} holds more than a tree can. The file itself stays as it is.",
        rules::files::file_name(path)
    ));
    widgets::section(
        ui,
        &format!(
            "Nodes kept: {nodes}    Left out or changed: {}",
            losses.len()
        ),
    );
    let row = |ui: &mut Ui, index: usize| {
        let loss = &losses[index];
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(64.0, 0.0), |ui| {
                ui.set_min_width(64.0);
                ui.label(
                    RichText::new(format!("Line {}", loss.line.unwrap_or(1)))
                        .font(theme::semibold(13.0))
                        .weak(),
                );
            });
            let cause = Label::new(
                RichText::new(rules::text::printable(&loss.cause.to_string())).size(13.0),
            );
            ui.add(if losses.len() > LONGEST_WRAPPED_REPORT {
                cause.truncate()
            } else {
                cause.wrap()
            });
        });
    };
    widgets::card(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        let height = (ui.ctx().content_rect().height() - 290.0).max(40.0);
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        let turn_pages = |ui: &mut Ui| {
            let pages = i8::from(take_key(ui, Key::PageUp)) - i8::from(take_key(ui, Key::PageDown));
            ui.scroll_with_delta(vec2(0.0, f32::from(pages) * 0.8 * height));
        };
        if losses.len() > LONGEST_WRAPPED_REPORT {
            list.show_rows(ui, 16.0, losses.len(), |ui, rows| {
                turn_pages(ui);
                rows.for_each(|index| row(ui, index));
            });
        } else {
            list.show(ui, |ui| {
                turn_pages(ui);
                (0..losses.len()).for_each(|index| row(ui, index));
            });
        }
    });
    dialogs::buttons(ui, |ui| {
        let accepts =
            dialogs::default_focus(ui.add(widgets::primary_button("Import the rest"))).clicked();
        let accept = || {
            Answer::Do(Action::File(FileAction::AcceptImport(
                path.to_owned(),
                opened.tree.clone(),
            )))
        };
        cancel_button(ui).or(accepts.then(accept))
    })
}
