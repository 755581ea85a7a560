//! Dialogs that ask for something.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Context, Key, Label, Response, RichText, Ui};

use super::widgets::{self, Tone};
use super::{dialogs, keys, theme};

/// Shows the form in `slot`, if there is one, and takes it out once it is answered. Returns it if
/// the answer was `verb`. `fields` says whether the form is ready for that.
pub fn ask<Form>(
    ctx: &Context,
    slot: &mut Option<Form>,
    (title, verb): (&str, &str),
    fields: impl FnOnce(&mut Ui, &mut Form) -> bool,
) -> Option<Form> {
    let form = slot.as_mut()?;
    let shown = dialogs::modal(ctx, title, 420.0, |ui| {
        let is_ready = fields(ui, form);
        dialogs::buttons(ui, |ui| {
            let accept =
                dialogs::default_focus(ui.add_enabled(is_ready, widgets::primary_button(verb)));
            let cancel = ui.add(widgets::button("Cancel"));
            let entered =
                is_ready && !cancel.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            (accept.clicked() || entered || cancel.clicked()).then_some(!cancel.clicked())
        })
    });
    let accepted = shown.inner.or(shown.dismissed.then_some(false))?;
    keys::spend_input(ctx);
    ctx.request_repaint();
    slot.take().filter(|_| accepted)
}

/// Asks for rows and columns.
pub struct SizeForm {
    rows: String,
    columns: String,
    problem: Option<String>,
}

impl SizeForm {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows: rows.to_string(),
            columns: columns.to_string(),
            problem: None,
        }
    }

    /// Like [`ask`]. A size that `parse` refuses keeps the form open, with the reason in place of
    /// `note`.
    pub fn ask<Size>(
        ctx: &Context,
        slot: &mut Option<Self>,
        words: (&str, &str),
        note: &str,
        parse: impl FnOnce(&str, &str) -> Result<Size, String>,
    ) -> Option<Size> {
        let form = ask(ctx, slot, words, |ui, form| {
            let [rows, _] = size_fields(ui, &mut form.rows, &mut form.columns);
            dialogs::default_focus(rows);
            match &form.problem {
                Some(problem) => widgets::notice(ui, Tone::Danger, problem),
                None => hint(ui, note),
            }
            true
        })?;
        let size = parse(&form.rows, &form.columns);
        size.map_err(|problem| {
            *slot = Some(Self {
                problem: Some(problem),
                ..form
            })
        })
        .ok()
    }
}

pub fn size_fields(ui: &mut Ui, rows: &mut String, columns: &mut String) -> [Response; 2] {
    ui.columns_const(|[left, right]| {
        [
            number_field(left, rows, "Rows"),
            number_field(right, columns, "Columns"),
        ]
    })
}

/// A field under its name. It selects its text on getting the keyboard, ready to retype.
pub fn number_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    ui.spacing_mut().item_spacing.y = 3.0;
    hint(ui, name);
    let response = widgets::text_field(ui, text, name);
    if !response.has_focus() || response.gained_focus() {
        select_all(&response, text);
    }
    response
}

/// Gives a text field the keyboard with its text selected, and none of its earlier undo steps.
pub fn start_typing(field: &Response, text: &str) {
    select_all(field, text);
    field.request_focus();
    field.ctx.request_repaint();
}

/// A line of explanation in small, muted text.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(theme::regular(12.5)).weak()).wrap());
}

fn select_all(field: &Response, text: &str) {
    let mut state = TextEditState::default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
}
