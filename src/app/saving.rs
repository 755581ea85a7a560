//! Telling the user how a save went, and exports that run in the background.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rules::files::file_name;
use rules::problem::Problem;
use rules::progress::Progress;

use super::{Shell, Task};
use crate::ui::form;

/// At exit, an export that still waits for a solver after this long is called off.
const LONGEST_SOLVE: Duration = Duration::from_secs(5);
/// A disk that never answers must not keep the program from ending.
const LONGEST_WRITE: Duration = Duration::from_secs(120);

impl Shell<'_> {
    /// Says that `path` is saved, or why `what` is not. Returns whether it is.
    pub fn report_save(
        &mut self,
        what: &str,
        path: &Path,
        result: Result<(), impl Display>,
    ) -> bool {
        match &result {
            Ok(()) => self.toasts.success(format!("Saved {}", file_name(path))),
            Err(problem) => self
                .dialogs
                .alert(&format!("Cannot save the {what}"), problem),
        }
        result.is_ok()
    }
}

/// What the user should be told of a file that was written.
type Warnings = Vec<&'static str>;

/// Runs one export at a time.
#[derive(Default)]
pub struct Exporter(Option<Task<Result<(PathBuf, Warnings), Problem>>>);

impl Exporter {
    pub fn start(
        &mut self,
        shell: &Shell,
        path: PathBuf,
        write: impl FnOnce(&Path, &Progress) -> Result<Warnings, Problem> + Send + 'static,
    ) {
        self.0 = Some(Task::spawn(&shell.ctx(), move |progress| {
            write(&path, progress).map(|warnings| (path, warnings))
        }));
    }

    /// Shows a slow export's progress, with Cancel.
    pub fn show(&mut self, ctx: &egui::Context) {
        form::wait_for(ctx, "Exporting", &mut self.0);
    }

    /// Reports an export of `what` that has ended, and returns the file that it wrote.
    pub fn collect(&mut self, shell: &mut Shell, what: &str) -> Option<PathBuf> {
        let refuse = |problem| {
            shell
                .dialogs
                .alert(&format!("Cannot export the {what}"), problem)
        };
        let (path, warnings) = Task::finished(&mut self.0)?.map_err(refuse).ok()?;
        shell
            .toasts
            .success(format!("Exported {}", file_name(&path)));
        warnings
            .into_iter()
            .for_each(|warning| shell.toasts.warning(warning));
        Some(path)
    }

    /// Holds the program's exit until the file is written.
    pub fn finish(&mut self) {
        let started = Instant::now();
        while let Some(task) = self
            .0
            .as_ref()
            .filter(|_| started.elapsed() < LONGEST_WRITE)
        {
            if started.elapsed() > LONGEST_SOLVE {
                task.progress().cancel();
            }
            match Task::finished(&mut self.0) {
                Some(Err(problem)) => bevy::log::error!("{problem}"),
                _ => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }
}
