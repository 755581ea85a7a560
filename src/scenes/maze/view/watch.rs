//! The Solve tab, and the controls of a playback.

use egui::{Slider, Ui};
use rules::maze::{Algorithm, Grid, Solver};
use rules::text::{count, sentence, thousands};

use crate::scenes::maze::action::{Action, ModeChange, PlaybackControl};
use crate::scenes::maze::state::{Activity, Playback, SPEEDS};
use crate::shell::editor::toolbar;
use crate::ui::form::hint;
use crate::ui::transport::{PlaybackButtons, STEPS};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const DONE: Command = Command::new("Done", icon::CHECK).hint("Keep the maze and go back (Esc)");

pub fn generator(
    ui: &mut Ui,
    playback: &Playback,
    algorithm: Algorithm,
    actions: &mut Vec<Action>,
) {
    widgets::section(ui, algorithm.label());
    hint(ui, algorithm.description());
    let is_thin = playback.trace.maze().has_thin_walls();
    controls(
        ui,
        playback,
        if is_thin {
            "Walls opened"
        } else {
            "Tiles carved"
        },
        actions,
    );
    ui.add_space(4.0);
    let done = widgets::row(ui, 1, |cells| DONE.primary_button(&mut cells[0], true));
    actions.extend(done.then_some(Action::Mode(ModeChange::StopWatching)));
}

pub fn solvers(
    ui: &mut Ui,
    activity: &Activity,
    current: Solver,
    grid: Grid,
    actions: &mut Vec<Action>,
) {
    widgets::section(ui, "Solver");
    let result = |solver: Solver| match activity {
        Activity::Watching(playback) => playback.results.get(solver as usize),
        _ => None,
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for solver in Solver::ALL {
            let detail =
                result(solver).map_or(String::new(), |result| count(result.visited, grid.noun()));
            if widgets::list_row(ui, solver == current, solver.label(), &detail).clicked() {
                actions.push(Action::Mode(ModeChange::Watch(solver)));
            }
        }
    });
    hint(ui, current.description());
    let shortest = result(Solver::BreadthFirst).and_then(|result| result.steps);
    match activity {
        Activity::Watching(playback) => {
            controls(
                ui,
                playback,
                if grid.has_thin_walls() {
                    "Cells visited"
                } else {
                    "Tiles visited"
                },
                actions,
            );
            if let Some(result) = result(current).filter(|_| playback.trace.is_over()) {
                verdict(ui, result.steps, shortest);
            }
        }
        Activity::Refused(cause) => widgets::notice(ui, Tone::Warning, sentence(cause)),
        _ => {}
    }
}

fn verdict(ui: &mut Ui, steps: Option<usize>, shortest: Option<usize>) {
    let (tone, message) = match (steps, shortest) {
        (_, None) => (
            Tone::Warning,
            "No path leads from the entry to the exit.".into(),
        ),
        (None, _) => (
            Tone::Warning,
            "It came back to where it began, and gave up.".into(),
        ),
        (Some(steps), Some(shortest)) if steps > shortest => (
            Tone::Info,
            format!(
                "Found a way of {}; the shortest has {}.",
                count(steps, "step"),
                thousands(shortest as u64)
            ),
        ),
        (Some(steps), _) => (
            Tone::Success,
            format!("Found a shortest way: {}.", count(steps, "step")),
        ),
    };
    widgets::notice(ui, tone, message);
}

fn controls(ui: &mut Ui, playback: &Playback, tally: &str, actions: &mut Vec<Action>) {
    let (trace, mut speed) = (&playback.trace, playback.speed);
    widgets::stat(ui, tally, thousands(trace.visited() as u64));
    let (mut position, last) = (trace.position(), trace.step_count());
    widgets::fact(
        ui,
        "Step",
        format!(
            "{} of {}",
            thousands(position as u64),
            thousands(last as u64)
        ),
    );
    ui.spacing_mut().slider_width = ui.available_width();
    let scrubbed = widgets::slider(
        ui,
        "Step",
        Slider::new(&mut position, 0..=last).show_value(false),
    )
    .changed();
    actions.extend(scrubbed.then_some(Action::Playback(PlaybackControl::Scrub(position))));
    let buttons = PlaybackButtons {
        is_playing: playback.is_playing,
        can_go_back: position > 0,
        can_go_on: position < last,
        steps: STEPS,
    };
    toolbar(ui, 5, |ui| {
        actions.extend(
            buttons
                .show(ui)
                .map(PlaybackControl::Transport)
                .map(Action::Playback),
        )
    });
    widgets::fact(
        ui,
        "Speed",
        format!("{} a second", count(speed as usize, "step")),
    );
    let slider = Slider::new(&mut speed, SPEEDS).logarithmic(true);
    if widgets::slider(ui, "Steps a second", slider.show_value(false)).changed() {
        actions.push(Action::Playback(PlaybackControl::Speed(speed)));
    }
}
