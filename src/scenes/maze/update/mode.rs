//! Changes tabs, and prepares what the Solve and Play tabs show.

use bevy::prelude::*;
use rules::maze::jobs::{SolveJob, WalkJob};

use crate::app::{Document, Players};
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::maze::action::{ModeChange, ViewEvent};
use crate::scenes::maze::state::{
    Activity, Library, MazePreferences, Mode, OpenMaze, Playback, Tab, Walker,
};
use crate::ui::UiContext;

impl Mode {
    pub(super) fn open_tab(&mut self, tab: Tab, open: &mut OpenMaze) {
        if tab != self.tab {
            open.end_gesture();
            (self.tab, self.prepared_for) = (tab, None);
        }
    }

    pub(super) fn set_activity(&mut self, activity: Activity, commands: &mut Commands) {
        if !matches!(
            (&self.activity, &activity),
            (Activity::Editing, Activity::Editing)
        ) {
            commands.trigger(ViewEvent::RepaintAll);
        }
        if let Activity::Walking(walker) = &activity {
            commands.trigger(ViewEvent::WalkStarted(walker.walk.position()));
        }
        (self.activity, self.solving, self.starting_walk) = (activity, None, None);
    }
}

pub fn apply(
    In(change): In<ModeChange>,
    mut mode: ResMut<Mode>,
    mut open: ResMut<OpenMaze>,
    mut commands: Commands,
) {
    match change {
        ModeChange::Open(tab) => mode.open_tab(tab, &mut open),
        ModeChange::Watch(solver) => (mode.solver, mode.restarts) = (solver, true),
        ModeChange::StopWatching => mode.set_activity(Activity::Editing, &mut commands),
        ModeChange::RestartWalk => mode.restarts = true,
    }
}

/// Starts on what the tab shows of the maze as it is now, and shows it once it is ready.
pub fn prepare(
    mut mode: ResMut<Mode>,
    open: Res<OpenMaze>,
    (preferences, library, players): (Res<MazePreferences>, Res<Library>, Res<Players>),
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    let is_stale = mode.prepared_for.replace(open.revision()) != Some(open.revision());
    if is_stale {
        mode.set_activity(Activity::Editing, &mut commands);
    }
    let restarts = std::mem::take(&mut mode.restarts);
    match mode.tab {
        Tab::Solve if is_stale || restarts => {
            mode.solving = Some(jobs.spawn(SolveJob(open.content(), mode.solver)));
            mode.plays_once_solved = restarts;
        }
        Tab::Play if is_stale || restarts => {
            let (maze, fog) = (open.content(), preferences.fog);
            mode.starting_walk = Some(jobs.spawn(WalkJob { maze, fog }));
        }
        _ => {}
    }

    let ready = if let Some(solved) = Task::finished(&mut mode.solving) {
        solved.map(|(trace, results)| {
            Activity::Watching(Playback::new(trace, results, mode.plays_once_solved).into())
        })
    } else if let Some(walk) = Task::finished(&mut mode.starting_walk) {
        let title = open.name().title.clone();
        walk.map(|walk| {
            Activity::Walking(Walker::new(walk, title, &library, &players.record()).into())
        })
    } else {
        return;
    };
    let activity = ready.unwrap_or_else(|problem| Activity::Refused(problem.cause));
    mode.set_activity(activity, &mut commands);
    ctx.request_repaint();
}
