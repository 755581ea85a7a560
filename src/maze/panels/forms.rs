//! The dialogs that ask for a size or for an export's format.

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Response, TextEdit, Ui};
use rules::maze::{MAX_SIDE, MIN_SIDE, Output, Size};
use rules::text::sentence;
use rules::text::thousands;

use super::{Actions, hint};
use crate::maze::action::Action;
use crate::maze::files::FileAction;
use crate::maze::studio::Studio;
use crate::ui::dialogs;
use crate::ui::widgets::{self, Tone};

pub enum Form {
    Size(SizeForm),
    Export { output: Output, solution: bool },
}

pub struct SizeForm {
    is_new: bool,
    rows: String,
    cols: String,
    problem: Option<String>,
}

enum Answer {
    Given(Action),
    Cancelled,
}

impl Form {
    pub fn new_maze(size: Size) -> Self {
        Self::size(true, size)
    }

    pub fn resize(size: Size) -> Self {
        Self::size(false, size)
    }

    pub fn export() -> Self {
        Self::Export {
            output: Output::Pdf,
            solution: false,
        }
    }

    fn size(is_new: bool, size: Size) -> Self {
        let (rows, cols) = (size.rows().to_string(), size.cols().to_string());
        Self::Size(SizeForm {
            is_new,
            rows,
            cols,
            problem: None,
        })
    }
}

pub fn show(ctx: &Context, studio: &mut Studio, actions: &mut Actions) {
    let is_solvable =
        (studio.document.survey.as_ref()).is_none_or(|survey| survey.figures.steps.is_some());
    let shown = match &mut studio.form {
        None => return,
        Some(Form::Size(form)) => {
            let title = if form.is_new {
                "New maze"
            } else {
                "Resize the maze"
            };
            dialogs::modal(ctx, title, 340.0, |ui| form.show(ui))
        }
        Some(Form::Export { output, solution }) => {
            dialogs::modal(ctx, "Export the maze", 340.0, |ui| {
                export(ui, output, solution, is_solvable)
            })
        }
    };
    if let Some(answer) = shown.inner.or(shown.dismissed.then_some(Answer::Cancelled)) {
        studio.form = None;
        ctx.request_repaint();
        if let Answer::Given(action) = answer {
            actions.push(action);
        }
    }
}

/// Rows and columns side by side. Each selects its text on getting the keyboard, ready to retype.
pub fn size_fields(ui: &mut Ui, rows: &mut String, cols: &mut String) -> [Response; 2] {
    let field = |ui: &mut Ui, text: &mut String, name| {
        ui.spacing_mut().item_spacing.y = 3.0;
        hint(ui, name);
        let response = widgets::text_field(ui, text, name);
        if !response.has_focus() || response.gained_focus() {
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), response.id);
        }
        response
    };
    ui.columns_const(|[left, right]| [field(left, rows, "Rows"), field(right, cols, "Columns")])
}

impl SizeForm {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let [rows, cols] = size_fields(ui, &mut self.rows, &mut self.cols);
        let submitted = widgets::submitted(&rows) || widgets::submitted(&cols);
        dialogs::default_focus(rows);
        let (verb, effect) = if self.is_new {
            ("Create", "The board starts as all wall.")
        } else {
            (
                "Resize",
                "The top left corner stays, and new tiles are wall.",
            )
        };
        match &self.problem {
            Some(problem) => widgets::notice(ui, Tone::Danger, problem),
            None => hint(
                ui,
                &format!(
                    "From {MIN_SIDE} to {} each. {effect}",
                    thousands(MAX_SIDE as u64)
                ),
            ),
        }
        let (confirmed, cancelled) = dialogs::buttons(ui, |ui| {
            (
                ui.add(widgets::primary_button(verb)).clicked(),
                ui.add(widgets::button("Cancel")).clicked(),
            )
        });
        if !(confirmed || submitted) {
            return cancelled.then_some(Answer::Cancelled);
        }
        let size = Size::parse(&self.rows, &self.cols);
        self.problem = size.as_ref().err().map(sentence);
        ui.ctx().request_repaint();
        let size = size.ok()?;
        Some(Answer::Given(if self.is_new {
            Action::File(FileAction::New(size))
        } else {
            Action::Resize(size)
        }))
    }
}

fn export(
    ui: &mut Ui,
    output: &mut Output,
    solution: &mut bool,
    is_solvable: bool,
) -> Option<Answer> {
    widgets::segmented(
        ui,
        output,
        &[
            (Output::Pdf, "PDF"),
            (Output::Png, "PNG"),
            (Output::Svg, "SVG"),
        ],
    );
    ui.add_enabled_ui(is_solvable, |ui| {
        widgets::switch(ui, solution, "With the solution")
    });
    hint(
        ui,
        match output {
            _ if !is_solvable => "This maze has no way through, so it has no solution to show.",
            Output::Pdf => "A page for A4 or Letter paper. The solution goes on a second page.",
            Output::Png => "A black and white picture, which also opens here again as a maze.",
            _ => "A drawing that stays sharp at any size, for slides and design tools.",
        },
    );
    dialogs::buttons(ui, |ui| {
        let confirmed = dialogs::default_focus(ui.add(widgets::primary_button("Export"))).clicked();
        let cancelled = ui.add(widgets::button("Cancel")).clicked();
        let export = FileAction::ShowExportPicker {
            output: *output,
            solution: *solution && is_solvable,
        };
        (confirmed.then_some(Answer::Given(Action::File(export))))
            .or(cancelled.then_some(Answer::Cancelled))
    })
}
