//! The dialogs that ask for a size or for an export's format.

use egui::{Context, Ui};
use rules::maze::{MAX_SIDE, MIN_SIDE, Output, Size};
use rules::text::{sentence, thousands};

use super::Actions;
use crate::scenes::maze::action::Action;
use crate::scenes::maze::files::{ExportChoice, FileAction, Start};
use crate::scenes::maze::studio::Studio;
use crate::ui::form::{self, SizeForm};
use crate::ui::widgets;

/// Each is open while it is `Some`.
#[derive(Default)]
pub struct Forms {
    pub new: Option<SizeForm>,
    pub resize: Option<SizeForm>,
    pub export: Option<ExportChoice>,
}

pub fn show(ctx: &Context, studio: &mut Studio, actions: &mut Actions) {
    let forms = &mut studio.forms;
    let ask_size = |slot: &mut Option<SizeForm>, words, effect: &str| {
        let note = format!(
            "From {MIN_SIDE} to {} each. {effect}",
            thousands(MAX_SIDE as u64)
        );
        SizeForm::ask(ctx, slot, words, &note, |rows, cols| {
            Size::parse(rows, cols).map_err(sentence)
        })
    };
    let new = ask_size(
        &mut forms.new,
        ("New maze", "Create"),
        "The board starts as all wall.",
    );
    actions.extend(new.map(|size| Start::New(size).into()));
    let resize = ask_size(
        &mut forms.resize,
        ("Resize the maze", "Resize"),
        "The top left corner stays, and new tiles are wall.",
    );
    actions.extend(resize.map(Action::Resize));

    let is_solvable =
        (studio.document.survey.as_ref()).is_none_or(|survey| survey.figures.steps.is_some());
    let export = form::ask(
        ctx,
        &mut forms.export,
        ("Export the maze", "Export"),
        |ui, choice| {
            export_fields(ui, choice, is_solvable);
            true
        },
    );
    actions.extend(export.map(|choice| FileAction::ChooseWhereToExport(choice).into()));
    studio.exporter.show(ctx);
}

fn export_fields(ui: &mut Ui, choice: &mut ExportChoice, is_solvable: bool) {
    let outputs = [
        (Output::Pdf, "PDF"),
        (Output::Png, "PNG"),
        (Output::Svg, "SVG"),
    ];
    widgets::segmented(ui, &mut choice.output, &outputs);
    choice.solution &= is_solvable;
    ui.add_enabled_ui(is_solvable, |ui| {
        widgets::switch(ui, &mut choice.solution, "With the solution")
    });
    form::hint(
        ui,
        match choice.output {
            _ if !is_solvable => "This maze has no way through, so it has no solution to show.",
            Output::Pdf => "A page for A4 or Letter paper. The solution goes on a second page.",
            Output::Png => "A black and white picture, which also opens here again as a maze.",
            _ => "A drawing that stays sharp at any size, for slides and design tools.",
        },
    );
}
