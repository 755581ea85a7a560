//! The dialogs that ask for a size or for an export's format.

use bevy::prelude::{MessageWriter, On, Res, ResMut, Resource};
use egui::Ui;
use rules::maze::{MAX_SIDE, MIN_SIDE, Output, Size};
use rules::text::{sentence, thousands};

use crate::scenes::maze::action::{Action, Edit, ExportChoice, FileCommand, ViewEvent};
use crate::scenes::maze::state::{Inspection, OpenMaze};
use crate::ui::form::{self, SizeForm};
use crate::ui::{UiContext, widgets};

/// Each is open while it is `Some`.
#[derive(Resource, Default)]
pub struct Forms {
    new: Option<SizeForm>,
    resize: Option<SizeForm>,
    export: Option<ExportChoice>,
}

pub fn follow(event: On<ViewEvent>, mut forms: ResMut<Forms>, open: Res<OpenMaze>) {
    let size_form = || Some(SizeForm::new(open.maze().rows(), open.maze().cols()));
    match *event {
        ViewEvent::AskForNew => forms.new = size_form(),
        ViewEvent::AskToResize => forms.resize = size_form(),
        ViewEvent::AskToExport => {
            let (output, solution) = (Output::Pdf, false);
            forms.export = Some(ExportChoice { output, solution });
        }
        // A file may be dropped on the window while a form is open.
        ViewEvent::MazeOpened => *forms = Forms::default(),
        _ => {}
    }
}

pub fn show(
    mut forms: ResMut<Forms>,
    inspection: Res<Inspection>,
    ctx: Res<UiContext>,
    mut actions: MessageWriter<Action>,
) {
    let ask_size = |slot: &mut Option<SizeForm>, words, effect: &str| {
        let note = format!(
            "From {MIN_SIDE} to {} each. {effect}",
            thousands(MAX_SIDE as u64)
        );
        SizeForm::ask(&ctx, slot, words, &note, |rows, cols| {
            Size::parse(rows, cols).map_err(sentence)
        })
    };
    let new = ask_size(
        &mut forms.new,
        ("New maze", "Create"),
        "The board starts as all wall.",
    );
    actions.write_batch(new.map(|size| Action::File(FileCommand::New(size))));
    let resize = ask_size(
        &mut forms.resize,
        ("Resize the maze", "Resize"),
        "The top left corner stays, and new tiles are wall.",
    );
    actions.write_batch(resize.map(|size| Edit::Resize(size).into()));

    let is_solvable =
        (inspection.survey.as_ref()).is_none_or(|survey| survey.figures.steps.is_some());
    let export = form::ask(
        &ctx,
        &mut forms.export,
        ("Export the maze", "Export"),
        |ui, choice| {
            export_fields(ui, choice, is_solvable);
            true
        },
    );
    actions
        .write_batch(export.map(|choice| Action::File(FileCommand::ChooseWhereToExport(choice))));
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
