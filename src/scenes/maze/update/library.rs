//! Lists the library, and reads its files in the background to say what each holds.

use bevy::prelude::*;
use rules::files::MIB;
use rules::maze::jobs::SummaryJob;
use rules::maze::{self, Source};

use crate::app::{FileWritten, Home};
use crate::platform::jobs::{Jobs, Task};
use crate::platform::{embedded, storage};
use crate::scenes::maze::state::Library;
use crate::ui::UiContext;

const FOLDER: &str = "mazes";
/// A job holds its files whole, so it is given no more once they come to this many bytes.
const BATCH_BYTES: usize = 4 * MIB as usize;

pub fn list(mut library: ResMut<Library>, home: Res<Home>) {
    let folder = home.levels().join(FOLDER);
    let files = storage::walk(&folder)
        .flatten()
        .filter(|entry| !entry.is_folder);
    let built_in = embedded::levels_under(FOLDER);
    let rung = |(name, bytes)| {
        Some((
            Source::BuiltIn(name, bytes),
            maze::read(bytes).ok()?.maze.fingerprint(),
        ))
    };
    *library = Library {
        ladder: embedded::levels_under("ladder")
            .into_iter()
            .filter_map(rung)
            .collect(),
        sources: maze::list(&built_in, &folder, files.map(|file| file.path)),
        ..default()
    };
}

pub fn keep_fresh(
    mut library: ResMut<Library>,
    mut written: MessageReader<FileWritten>,
    home: Res<Home>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    if written
        .read()
        .any(|file| file.0.starts_with(home.levels().join(FOLDER)))
    {
        commands.run_system_cached(list);
        ctx.request_repaint();
    }
    if library.task.is_some() {
        let reply = Task::finished(&mut library.task);
        if library.task.is_none() {
            // If the job died, its first file counts as faulty, so that it is not tried for ever.
            library
                .summaries
                .extend(reply.and_then(Result::ok).unwrap_or(vec![None]));
            ctx.request_repaint();
        }
    }
    let unread = &library.sources[library.summaries.len()..];
    if library.task.is_none() && !unread.is_empty() {
        let unread = unread.to_vec();
        let read = move |_: &_| Ok(first_batch(&unread));
        library.task = Some(jobs.spawn_between(read, |summaries, _| Ok(summaries)));
    }
}

fn first_batch(sources: &[Source]) -> SummaryJob {
    let (mut files, mut total) = (Vec::new(), 0);
    for source in sources {
        let bytes = match source {
            Source::BuiltIn(_, bytes) => bytes.to_vec(),
            Source::File(path) => storage::read(path, maze::MAX_FILE_BYTES).unwrap_or_default(),
        };
        total += bytes.len();
        files.push(bytes);
        if total >= BATCH_BYTES {
            break;
        }
    }
    SummaryJob(files)
}
