//! Everything that the user can ask of the scene, and the one system that does it.

use std::path::PathBuf;

use bevy::prelude::*;
use rules::maze::{Fix, Size, Solver};

use super::files::{self, FileAction};
use super::pen::Edit;
use super::play::Move;

use super::studio::{Outcome, Stage, Studio, Tab};
use super::{commands, generator, pen};
use crate::app::{Scene, Shell};
use crate::ui::Command;
use crate::ui::transport::Transport;
use crate::ui::zoom::Zoom;

/// A finding is shown with tiles of at least this many points.
const FINDING_ZOOM: f32 = 14.0;

#[derive(Message, Debug, Clone)]
pub enum Action {
    File(FileAction),
    Edit(Edit),
    Undo,
    Redo,
    AskToResize,
    Resize(Size),
    Fix(Fix),
    /// Shows the next place of this line of the checklist.
    ShowFinding(usize),
    Open(Tab),
    Zoom(Zoom),
    /// The overlay that this command stands for.
    ToggleOverlay(Command),
    Generate {
        watch: bool,
    },
    /// The same, once any work that it would replace is safe.
    GenerateNow {
        watch: bool,
    },
    AskForShape,
    LoadShape(PathBuf),
    Watch(Solver),
    Transport(Transport),
    Scrub(usize),
    StopWatching,
    Move(Move),
    RestartWalk,
    CancelJob,
    Exit,
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

pub fn apply(
    mut shell: Shell,
    mut studio: ResMut<Studio>,
    mut actions: ResMut<Messages<Action>>,
    time: Res<Time<Real>>,
) {
    let (shell, studio) = (&mut shell, &mut *studio);
    // The time that has passed belongs to things as they were before these actions.
    studio.advance(shell, time.delta());
    for action in actions.drain() {
        shell.ctx().request_repaint();
        apply_one(shell, studio, action);
    }
}

fn apply_one(shell: &mut Shell, studio: &mut Studio, action: Action) {
    let ctx = shell.ctx();
    match action {
        Action::File(action) => files::apply(shell, studio, action),
        // A job is about to replace the board, and would take these changes with it.
        Action::Edit(_) | Action::Undo | Action::Redo | Action::Resize(_)
            if studio.job.is_some() => {}
        Action::Edit(edit) => {
            if !matches!(edit, Edit::Copy) {
                studio.show_board();
            }
            pen::apply(shell, studio, edit);
        }
        Action::Undo | Action::Redo => {
            studio.pen.put_down(&mut studio.document.editor);
            let editor = &mut studio.document.editor;
            let changed = if matches!(action, Action::Undo) {
                editor.undo()
            } else {
                editor.redo()
            };
            // A change that the user cannot see would look like nothing happening.
            if let Some(area) = changed.filter(|area| {
                area.overlap(&super::board::visible(&studio.view.grid()))
                    .is_none()
            }) {
                studio.view.reveal(area.rows.start, area.cols.start);
            }
        }
        Action::AskToResize => studio.forms.resize = Some(studio.size_form()),
        Action::Resize(size) => {
            let resized = studio.maze().resized(size);
            studio.replace_maze(resized, None);
        }
        Action::Fix(fix) => {
            let maze = studio.document.editor.maze().clone();
            studio.start_job(&ctx, ["Fixing…", "Cannot fix the maze"], move |progress| {
                Ok(Outcome::Changed(fix.apply(&maze, progress)?))
            });
        }
        Action::ShowFinding(item) => {
            if let Some(spot) = studio.document.next_place_of(item) {
                studio.view.focus(spot.row(), spot.col(), FINDING_ZOOM);
                studio.pen.cursor = spot;
                studio.beacon = Some((spot, ctx.input(|input| input.time)));
            }
        }
        Action::Open(tab) => studio.open_tab(tab),
        Action::Zoom(zoom) => studio.view.zoom(zoom),
        Action::ToggleOverlay(chosen) => {
            for (command, on) in commands::overlay_switches(&mut studio.preferences.overlays) {
                *on ^= command == chosen;
            }
        }
        Action::Generate { watch } if generator::would_replace_handiwork(studio) => {
            shell
                .navigation
                .after_saving(Scene::Maze, Action::GenerateNow { watch });
        }
        Action::Generate { watch } | Action::GenerateNow { watch } => {
            generator::start(shell, studio, watch)
        }
        Action::AskForShape => generator::ask_for_shape(shell, &mut studio.generator, None),
        Action::LoadShape(path) => generator::load_shape(&ctx, studio, path),
        Action::Watch(solver) => {
            studio.solver = solver;
            studio.prepare_stage(&ctx, true);
        }
        Action::Transport(transport) => {
            if let Stage::Film(screening) = &mut studio.stage {
                screening.apply(transport, &mut studio.canvas);
            }
        }
        Action::Scrub(position) => {
            if let Stage::Film(screening) = &mut studio.stage {
                screening.scrub(position, &mut studio.canvas);
            }
        }
        Action::StopWatching => studio.set_stage(Stage::Board),
        Action::Move(wish) => {
            if let Stage::Walk(play) = &mut studio.stage {
                play.apply(wish, shell, &mut studio.canvas);
            }
        }
        Action::RestartWalk => studio.prepare_stage(&ctx, true),
        Action::CancelJob => studio.job = None,
        Action::Exit => shell.navigation.exit(),
    }
}
