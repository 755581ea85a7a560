//! What is wrong, over the top of the preview.

use egui::Ui;
use rules::meteor::{LevelError, Role, Source};
use rules::problem::Problem;
use rules::text::thousands;

use super::timeline;
use crate::scenes::meteor::sim::{Game, Phase};
use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::widgets::{self, Tone};

const MAX_NOTICES: usize = 3;

pub fn show(ui: &mut Ui, workshop: &Workshop, game: &Game, actions: &mut Vec<Action>) {
    if let Some(failure) = &workshop.save_failure {
        ask_about_draft(ui, failure, actions);
    }
    let (editor, files) = (&workshop.editor, workshop.editor.files());
    let file_of = |problem: &Problem<_>| {
        files
            .iter()
            .find(|it| problem.file.as_ref() == Some(&it.path))
    };
    let short = |problem: &Problem<LevelError>| {
        let name = file_of(problem).map(|file| file.name.clone().into());
        Problem {
            file: name.or(problem.file.clone()),
            ..problem.clone()
        }
        .erase()
    };
    // The text pane lists those of its own file.
    let is_listed = |it: &&Problem<_>| {
        workshop.shows_text && file_of(it).is_some_and(|it| it.name == workshop.file)
    };
    let own = workshop
        .review
        .problems
        .iter()
        .filter(|it| !is_listed(it))
        .map(short);
    let own = workshop.read_failure.iter().cloned().chain(own);
    let is_other_level = |file: &Source| {
        file.role == Role::Level && workshop.level_file().is_none_or(|it| it.name != file.name)
    };
    let in_others = editor
        .problems()
        .iter()
        .filter(|it| !it.is_warning && file_of(it).is_some_and(is_other_level));
    let between = editor.faults().iter().map(|fault| {
        let cause = fault.cause(|other| files[other].name.clone());
        Problem::new(cause)
            .in_file(&files[fault.range].name)
            .erase()
    });
    let tone = |problem: &Problem| {
        if problem.is_warning {
            Tone::Warning
        } else {
            Tone::Danger
        }
    };
    let elsewhere = in_others
        .map(short)
        .chain(between)
        .map(|it| (Tone::Warning, it));
    let notices = own
        .map(|problem| (tone(&problem), problem))
        .chain(elsewhere);
    for (index, (tone, mut problem)) in notices.take(MAX_NOTICES).enumerate() {
        // The smallest window has room for one excerpt.
        problem.excerpt.take_if(|_| index > 0 || problem.is_warning);
        widgets::problem_notice(ui, tone, &[problem], "");
    }

    if game.round.is_over_budget {
        widgets::notice(
            ui,
            Tone::Warning,
            "The level has reached its budget, so some spawns or rules were left out.",
        );
    }
    if workshop.held_tick().is_some_and(|held| held > game.tick) && game.phase != Phase::Playing {
        widgets::notice(
            ui,
            Tone::Info,
            format!(
                "The autopilot's game ends at {}.",
                timeline::clock(game.tick)
            ),
        );
    }
    if let Some(range) = workshop
        .edited()
        .filter(|_| workshop.review.campaign.is_some())
    {
        let (shown, all) = (
            workshop.previewed_meteors(range),
            range.meteor_count(workshop.level),
        );
        if shown < all {
            let [shown, all] = [shown, all].map(|count| thousands(count.into()));
            let message = format!("The preview has {shown} of this level's {all} meteors.");
            widgets::notice(ui, Tone::Info, message);
        }
    }
}

fn ask_about_draft(ui: &mut Ui, failure: &Problem<LevelError>, actions: &mut Vec<Action>) {
    widgets::problem_notice(ui, Tone::Danger, &[failure.clone().erase()], "");
    let (label, action) = match failure.cause {
        LevelError::ChangedOutside { .. }
        | LevelError::DeletedOutside
        | LevelError::RewrittenOutside => ("Keep my changes", Action::Overwrite),
        _ => ("Try again", Action::Save),
    };
    ui.horizontal(|ui| {
        if ui.add(widgets::primary_button(label)).clicked() {
            actions.push(action);
        }
        if ui.add(widgets::button("Discard changes")).clicked() {
            actions.push(Action::Discard);
        }
    });
}
