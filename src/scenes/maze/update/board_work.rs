//! The jobs whose result replaces the board: a fix, a huge fill, a generated maze.

use bevy::prelude::*;
use rules::document::Name;
use rules::maze::Maze;
use rules::maze::jobs::BoardJob;
use rules::text::sentence;

use crate::app::{Dialogs, Document, Sound};
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::maze::action::ViewEvent;
use crate::scenes::maze::state::{
    Activity, BoardWork, Generator, Mode, OpenMaze, Playback, Purpose, Tab, Work,
};
use crate::ui::UiContext;
use crate::ui::zoom::Zoom;

impl BoardWork {
    /// Any job that was running is cancelled.
    pub(super) fn start(&mut self, jobs: &Jobs, purpose: Purpose, job: BoardJob) {
        **self = Some(Work {
            purpose,
            started: Stopwatch::start(),
            task: Some(jobs.spawn(job)),
        });
    }
}

impl OpenMaze {
    /// Swaps in another board, as one step of undo.
    pub(super) fn swap_board(&mut self, maze: Maze, name: Option<Name>, commands: &mut Commands) {
        self.end_gesture();
        if maze.tiling() != self.maze().tiling() {
            commands.trigger(ViewEvent::Zoom(Zoom::Fit));
        }
        self.editor.replace(maze, name);
    }
}

pub fn collect(
    mut work: ResMut<BoardWork>,
    mut open: ResMut<OpenMaze>,
    mut mode: ResMut<Mode>,
    mut generator: ResMut<Generator>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
    ctx: Res<UiContext>,
) {
    let reply = (**work)
        .as_mut()
        .and_then(|work| Task::finished(&mut work.task));
    let ended = work.take_if(|work| work.task.is_none());
    let Some((Work { purpose, .. }, reply)) = ended.zip(reply) else {
        return;
    };
    ctx.request_repaint();
    match (purpose, reply) {
        (Purpose::Generate(title), Ok((maze, trace))) => {
            // It is another maze now, and Ctrl+S must not write it over the last one's file.
            let is_whole = title.is_some();
            open.swap_board(maze, title.map(Name::unfiled), &mut commands);
            generator.last_revision = is_whole.then(|| open.revision());
            if let Some(trace) = trace.filter(|_| mode.tab == Tab::Generate) {
                let playback = Playback::new(trace, Vec::new(), true);
                mode.set_activity(Activity::Watching(playback.into()), &mut commands);
                mode.prepared_for = Some(open.revision());
            }
        }
        (_, Ok((maze, _))) => {
            open.swap_board(maze, None, &mut commands);
            commands.trigger(Sound::Mark);
        }
        // Of these jobs, only generating can fail.
        (_, Err(problem)) => {
            commands.trigger(Sound::Error);
            dialogs.alert("Cannot generate the maze", sentence(problem));
        }
    }
}
