//! Keeps the checklist, the figures and the overlays up with the maze.

use bevy::prelude::*;
use rules::maze::jobs::SurveyJob;

use crate::app::Document;
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::maze::action::ViewEvent;
use crate::scenes::maze::state::{Inspection, MazePreferences, OpenMaze};
use crate::ui::UiContext;

/// Up to this many tiles, a survey keeps up with the pen within a stroke.
const MOST_TILES_SURVEYED_LIVE: usize = 512 * 512;

/// Runs one survey at a time.
pub fn keep_fresh(
    mut inspection: ResMut<Inspection>,
    open: Res<OpenMaze>,
    preferences: Res<MazePreferences>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    if let Some(Ok(survey)) = Task::finished(&mut inspection.task) {
        if survey.shading.is_some() || inspection.shading_for(open.maze()).is_some() {
            commands.trigger(ViewEvent::RepaintAll);
        }
        (inspection.survey, inspection.places_shown) = (Some(survey), 0);
        ctx.request_repaint();
    }
    let wanted = Some((open.revision(), preferences.overlays));
    let is_small = open.maze().tiles().len() <= MOST_TILES_SURVEYED_LIVE;
    match &inspection.task {
        _ if inspection.surveyed == wanted => {}
        Some(outdated) if !is_small => {
            outdated.progress().cancel();
            inspection.surveyed = None;
        }
        None if is_small || !open.is_mid_edit() => {
            inspection.task = Some(jobs.spawn(SurveyJob(open.content(), preferences.overlays)));
            inspection.surveyed = wanted;
        }
        _ => {}
    }
}

pub fn show_finding(
    In(line): In<usize>,
    mut inspection: ResMut<Inspection>,
    mut open: ResMut<OpenMaze>,
    mut commands: Commands,
) {
    let items = inspection
        .survey
        .as_ref()
        .map(|survey| &survey.checklist.items);
    let places = items.map_or(&[][..], |items| &items[line].places);
    if let Some(next) = inspection.places_shown.checked_rem(places.len()) {
        open.pen.cursor = places[next];
        commands.trigger(ViewEvent::PointOut(places[next]));
        inspection.places_shown += 1;
    }
}
