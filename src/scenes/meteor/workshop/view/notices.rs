//! What is wrong, over the top of the preview.

use egui::Ui;
use rules::meteor::LevelError;
use rules::problem::Problem;
use rules::text::thousands;

use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::widgets::{self, Tone};

const MAX_NOTICES: usize = 3;

pub fn show(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    if let Some(failure) = &workshop.save_failure {
        ask_about_draft(ui, failure, actions);
    }
    let mistakes = workshop.mistakes().into_iter().map(Problem::erase);
    let mistakes = workshop.read_failure.iter().cloned().chain(mistakes);

    let (editor, files) = (&workshop.editor, workshop.editor.files());
    let in_others = (editor.first_problems())
        .filter(|(file, _)| file.name() != workshop.file)
        .map(|(file, problem)| problem.clone().in_file(file.name()));
    let between = editor.faults().into_iter().map(|fault| {
        Problem::new(fault.cause(|other| files[other].name())).in_file(files[fault.range].name())
    });
    let warnings = in_others.chain(between).map(Problem::erase);

    let notices = (mistakes.map(|problem| (Tone::Danger, problem)))
        .chain(warnings.map(|problem| (Tone::Warning, problem)));
    for (index, (tone, mut problem)) in notices.take(MAX_NOTICES).enumerate() {
        // The smallest window has room for one excerpt.
        problem.excerpt.take_if(|_| index > 0);
        widgets::problem_notice(ui, tone, &[problem], "");
    }

    if let Some(range) = workshop.sound_range() {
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
        LevelError::ChangedOutside { .. } | LevelError::DeletedOutside => {
            ("Keep my changes", Action::Overwrite)
        }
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
