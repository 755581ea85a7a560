//! Writes exports in the background, and tells the user how each went.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::document::Exported;
use rules::files::file_name;
use rules::job::Job;
use rules::problem::Problem;

use super::dialogs::Dialogs;
use super::schedule::{Exiting, ServiceSet};
use super::toasts::Toasts;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage;

/// At the exit, an export that still waits for a solver after this long is called off.
const LONGEST_SOLVE: Duration = Duration::from_secs(5);
/// A disk that never answers must not keep the program from ending.
const LONGEST_WRITE: Duration = Duration::from_secs(120);

pub(super) fn plugin(app: &mut App) {
    let jobs = app.world().resource::<Jobs>().clone();
    app.insert_resource(Exports {
        jobs,
        running: VecDeque::new(),
    })
    .add_message::<FileWritten>()
    .add_systems(EguiPrimaryContextPass, report.in_set(ServiceSet::Exports))
    .add_systems(Exiting, finish.in_set(ServiceSet::Exports));
}

/// A file has been saved or exported. A scene that lists a folder may want to look again.
#[derive(Message, Debug, Clone)]
pub struct FileWritten(pub PathBuf);

#[derive(Resource)]
pub struct Exports {
    jobs: Jobs,
    running: VecDeque<Export>,
}

struct Export {
    what: &'static str,
    path: PathBuf,
    /// It replies with the export's warnings.
    task: Option<Task<Result<Vec<String>, Problem>>>,
}

impl Exports {
    /// Runs `job`, and writes its bytes to `path`. `what` is for messages: "maze".
    pub fn start(
        &mut self,
        what: &'static str,
        path: PathBuf,
        job: impl Job<Reply = Result<Exported, Problem>>,
    ) {
        let target = path.clone();
        let task = self.jobs.spawn_between(
            |_| Ok(job),
            move |exported, progress| {
                let Exported { bytes, warnings } = exported?;
                progress
                    .check()
                    .map_err(|stopped| Problem::new(stopped).erase())?;
                storage::save(&target, bytes).map_err(Problem::erase)?;
                Ok(warnings)
            },
        );
        self.running.push_back(Export {
            what,
            path,
            task: Some(task),
        });
    }
}

fn report(
    mut exports: ResMut<Exports>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
    mut written: MessageWriter<FileWritten>,
) {
    exports.running.retain_mut(|Export { what, path, task }| {
        match dialogs.wait_for("Exporting", task) {
            Some(Ok(warnings)) => {
                toasts.success(format!("Exported {}", file_name(path)));
                warnings.iter().for_each(|warning| toasts.warning(warning));
                written.write(FileWritten(path.clone()));
            }
            Some(Err(mut problem)) => {
                problem.file.get_or_insert_with(|| path.clone());
                dialogs.alert(&format!("Cannot export the {what}"), problem);
            }
            None => {}
        }
        task.is_some()
    });
}

fn finish(mut exports: ResMut<Exports>) {
    for Export { mut task, .. } in exports.running.drain(..) {
        let outcome = Task::wait(&mut task, LONGEST_SOLVE).or_else(|| {
            task.as_ref()?.progress().cancel();
            Task::wait(&mut task, LONGEST_WRITE)
        });
        if let Some(Err(problem)) = outcome {
            error!("{problem}");
        }
    }
}
