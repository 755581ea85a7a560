//! Exporting the puzzle on show, which may have to wait for the solver.

use std::path::PathBuf;

use egui::{Context, Ui};
use rules::nonogram::{Export, Format, Puzzle};
use rules::problem::Problem;

use super::{NAME, Outbox};
use crate::app::{Exporter, Shell};
use crate::ui::{Pick, form, widgets};

const FORMATS: [(&str, Format); 6] = [
    ("Nonogram (.non)", Format::Non),
    ("Rows of 0 and 1 (.txt)", Format::Txt),
    ("webpbn (.xml)", Format::Webpbn),
    ("Olšák (.g)", Format::Olsak),
    ("Crossword (.cwd)", Format::Cwd),
    ("Pattern game ID (.id)", Format::Pattern),
];

#[derive(Clone)]
pub enum Action {
    Ask,
    ChooseWhere(Export),
    Write(Export, PathBuf),
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        Self::Export(action)
    }
}

#[derive(Default)]
pub struct Exports {
    form: Option<Export>,
    pub exporter: Exporter,
}

impl Exports {
    pub fn apply(&mut self, action: Action, name: &str, puzzle: Puzzle, shell: &mut Shell) {
        match action {
            Action::Ask => self.form = Some(Export::Pdf),
            Action::ChooseWhere(export) => {
                let stem = rules::files::stem_for(name, NAME);
                let save =
                    |ending: &str| Pick::save("Export the puzzle", &format!("{stem}{ending}"));
                let pick = match export {
                    Export::Pdf => save(".pdf"),
                    Export::PuzzlePng => save(".png"),
                    Export::SolutionPng => save("-solution.png"),
                    Export::File(_) => FORMATS.iter().fold(save(".non"), |pick, (name, format)| {
                        pick.format(name, format.extension())
                    }),
                };
                shell.picker.ask(pick, move |path| {
                    super::Action::from(Action::Write(export, path))
                });
            }
            Action::Write(asked, path) => {
                self.exporter.start(shell, path, move |path, progress| {
                    // The name that the user typed has the last word.
                    let export = match (Export::of_path(path).map_err(Problem::erase)?, asked) {
                        (Export::PuzzlePng, Export::SolutionPng) => asked,
                        (named, _) => named,
                    };
                    export.save(puzzle, path, progress).map_err(Problem::erase)
                })
            }
        }
    }

    pub fn show(&mut self, ctx: &Context, out: &mut Outbox) {
        if let Some(export) =
            form::ask(ctx, &mut self.form, ("Export the puzzle", "Export"), fields)
        {
            out.send(Action::ChooseWhere(export));
        }
        self.exporter.show(ctx);
    }
}

fn fields(ui: &mut Ui, export: &mut Export) -> bool {
    let choices = [
        (Export::Pdf, "PDF"),
        (Export::PuzzlePng, "PNG"),
        (Export::SolutionPng, "Solved PNG"),
        (Export::File(Format::Non), "Puzzle file"),
    ];
    widgets::segmented(ui, export, &choices);
    form::hint(
        ui,
        match export {
            Export::Pdf => "A page to print. The solution goes on a second page.",
            Export::PuzzlePng => "A picture of the clues and the empty grid.",
            Export::SolutionPng => "A picture of the clues and the solution.",
            Export::File(_) => "For other programs: .non, .txt, .xml, .g, .cwd or a game ID.",
        },
    );
    true
}
