//! The Solve tab, and the controls of a film.

use egui::{Slider, Ui};
use rules::maze::{Algorithm, Solver};
use rules::text::sentence;
use rules::text::{count, thousands};

use super::Actions;
use crate::scenes::maze::action::Action;

use crate::scenes::maze::screening::{SPEEDS, Screening, Standing};
use crate::scenes::maze::studio::Stage;
use crate::ui::editor::toolbar;
use crate::ui::form::hint;
use crate::ui::transport::{Deck, STEPS};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const DONE: Command = Command::new("Done", icon::CHECK).hint("Keep the maze and go back (Esc)");

pub fn generator(
    ui: &mut Ui,
    screening: &mut Screening,
    algorithm: Algorithm,
    actions: &mut Actions,
) {
    widgets::section(ui, algorithm.label());
    hint(ui, algorithm.description());
    controls(ui, screening, "Tiles carved", actions);
    ui.add_space(4.0);
    let done = widgets::row(ui, 1, |cells| DONE.primary_button(&mut cells[0], true));
    actions.extend(done.then_some(Action::StopWatching));
}

pub fn solvers(ui: &mut Ui, stage: &mut Stage, current: Solver, actions: &mut Actions) {
    widgets::section(ui, "Solver");
    let standing = |solver| match &*stage {
        Stage::Film(screening) => screening
            .standings
            .iter()
            .copied()
            .find(|standing| standing.solver == solver),
        _ => None,
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for solver in Solver::ALL {
            let detail =
                standing(solver).map_or(String::new(), |standing| count(standing.visited, "tile"));
            if widgets::list_row(ui, solver == current, solver.label(), &detail).clicked() {
                actions.push(Action::Watch(solver));
            }
        }
    });
    hint(ui, current.description());
    let (standing, shortest) = (
        standing(current),
        standing(Solver::BreadthFirst).and_then(|standing| standing.steps),
    );
    match stage {
        Stage::Film(screening) => {
            controls(ui, screening, "Tiles visited", actions);
            if let Some(standing) = standing.filter(|_| screening.film.is_over()) {
                verdict(ui, standing, shortest);
            }
        }
        Stage::Unfit(cause) => widgets::notice(ui, Tone::Warning, sentence(cause)),
        _ => {}
    }
}

fn verdict(ui: &mut Ui, standing: Standing, shortest: Option<usize>) {
    let (tone, message) = match (standing.steps, shortest) {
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

fn controls(ui: &mut Ui, screening: &mut Screening, tally: &str, actions: &mut Actions) {
    let Screening {
        film,
        rolling,
        speed,
        ..
    } = screening;

    widgets::stat(ui, tally, thousands(film.visited() as u64));
    let (mut position, last) = (film.position(), film.step_count());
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
    let scrubbed =
        widgets::slider(ui, Slider::new(&mut position, 0..=last).show_value(false)).changed();
    actions.extend(scrubbed.then_some(Action::Scrub(position)));
    let deck = Deck {
        is_playing: *rolling,
        can_go_back: position > 0,
        can_go_on: position < last,
        steps: STEPS,
    };
    toolbar(ui, 5, |ui| {
        actions.extend(deck.buttons(ui).map(Action::Transport))
    });
    widgets::fact(
        ui,
        "Speed",
        format!("{} a second", count(*speed as usize, "step")),
    );
    widgets::slider(
        ui,
        Slider::new(speed, SPEEDS)
            .logarithmic(true)
            .show_value(false),
    );
}
