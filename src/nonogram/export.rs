//! Exporting the puzzle on show, which may have to wait for the solver.

use std::path::PathBuf;

use rules::nonogram::{Export, ExportError, Format, Puzzle};
use rules::problem::Problem;

use super::forms;
use crate::app::{Shell, Task};
use crate::ui::Pick;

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
    Choose(Export),
    Write(Export, PathBuf),
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        Self::Export(action)
    }
}

/// The file and the warnings about it.
type Written = Result<(PathBuf, Vec<&'static str>), Problem<ExportError>>;

#[derive(Default)]
pub struct Exporter {
    task: Option<Task<Written>>,
}

impl Exporter {
    pub fn apply(&mut self, action: Action, name: &str, puzzle: Puzzle, shell: &mut Shell) {
        match action {
            Action::Choose(export) => {
                let save = |ending: &str| {
                    Pick::save(
                        "Export",
                        &format!("{}{ending}", rules::files::stem_for(name, "nonogram")),
                    )
                };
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
                self.task = Some(Task::spawn(&shell.ctx(), move |progress| {
                    // The name that the user typed has the last word.
                    let export = match (Export::of_path(&path)?, asked) {
                        (Export::PuzzlePng, Export::SolutionPng) => asked,
                        (named, _) => named,
                    };
                    export
                        .save(puzzle, &path, progress)
                        .map(|warnings| (path, warnings))
                }));
            }
        }
    }

    pub fn show(&mut self, ctx: &egui::Context) {
        forms::wait_for(ctx, "Exporting", &mut self.task);
    }

    /// Reports an export that has ended. Returns whether it wrote a puzzle file.
    pub fn advance(&mut self, shell: &mut Shell) -> bool {
        match Task::finished(&mut self.task) {
            Some(Ok((path, warnings))) => {
                shell.toasts.success(format!("Exported {}", path.display()));
                warnings
                    .into_iter()
                    .for_each(|warning| shell.toasts.warning(warning));
                return Format::of_path(&path).is_some();
            }
            Some(Err(problem)) => shell.dialogs.alert("Cannot export", problem),
            None => {}
        }
        false
    }
}
