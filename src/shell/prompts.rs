//! Draws whatever the app is asking or telling the user, one dialog at a time.

use bevy::prelude::{Res, World};
use egui::{Context, Id};

use super::{help, settings};
use crate::app::{Choice, Dialogs, Emphasis, FilePicker, Navigation, Page, Question, SaveChoice};
use crate::ui::dialogs::{self, Shown};
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, keys};

/// Most jobs end before anyone could read a dialog, and it would only flash.
const PATIENCE_SECONDS: f32 = 0.3;

pub(super) fn note_overlays(ctx: Res<UiContext>, dialogs: Res<Dialogs>, picker: Res<FilePicker>) {
    keys::note_overlays(&ctx, dialogs.is_open() || picker.is_open());
}

pub(super) fn show(world: &mut World) {
    let ctx = &world.resource::<UiContext>().0.clone();
    let dialogs = world.resource::<Dialogs>();
    let wait = dialogs.wait();
    let is_slow =
        ctx.animate_bool_with_time(Id::new("wait"), wait.is_some(), PATIENCE_SECONDS) == 1.0;

    if let Some(question) = dialogs.question() {
        if let Some(choice) = ask(ctx, question) {
            Dialogs::answer(world, choice);
        }
    } else if let Some(name) = world.resource::<Navigation>().work_in_question() {
        if let Some(choice) = ask_to_save(ctx, name) {
            world.resource_mut::<Navigation>().answer(choice);
        }
    } else if let Some(wait) = wait.filter(|_| is_slow) {
        let shown = dialogs::modal(ctx, wait.title, 360.0, |ui| {
            widgets::task_progress(ui, "One moment…", &wait.progress)
        });
        if shown.inner || shown.dismissed {
            wait.progress.cancel();
        }
    } else if let Some(page) = dialogs.page() {
        let shown = show_page(ctx, world, page);
        if shown.inner || shown.dismissed {
            world.resource_mut::<Dialogs>().close_page();
        }
    }
}

fn show_page(ctx: &Context, world: &mut World, page: Page) -> Shown<bool> {
    match page {
        Page::Help => help::help_dialog(ctx, world),
        Page::About => help::about_dialog(ctx, world.resource()),
        Page::Settings => {
            let mut moving = None;
            let shown = settings::show(ctx, &mut world.resource_mut(), &mut moving);
            world.write_message_batch(moving.inspect(|_| ctx.request_repaint()));
            shown
        }
    }
}

fn ask_to_save(ctx: &Context, name: &str) -> Option<SaveChoice> {
    let question = Question::new("Save your work?", format!("{name} is not saved yet."))
        .or(Choice::new("Save", Emphasis::Primary))
        .or(Choice::new("Discard", Emphasis::Plain))
        .or(Choice::new("Cancel", Emphasis::Plain));
    Some([SaveChoice::Save, SaveChoice::Discard, SaveChoice::Cancel][ask(ctx, &question)?])
}

/// Returns the number of the choice, once the user has made it.
fn ask(ctx: &Context, question: &Question) -> Option<usize> {
    let choices = &question.choices;
    let last = choices.len().saturating_sub(1);
    let is_primary = |choice: &Choice| choice.emphasis == Emphasis::Primary;
    let for_enter = choices.iter().position(is_primary).unwrap_or(last);
    let shown = dialogs::modal(ctx, &question.title, 460.0, |ui| {
        dialogs::scrolling(ui, |ui| match question.is_failure {
            true if !question.problems.is_empty() => {
                widgets::problem_notice(ui, Tone::Danger, &question.problems, &question.message);
            }
            true => widgets::notice(ui, Tone::Danger, &question.message),
            false => _ = ui.label(&question.message),
        });
        dialogs::buttons(ui, |ui| {
            let mut chosen = None;
            for (number, choice) in choices.iter().enumerate() {
                let mut button = match choice.emphasis {
                    Emphasis::Primary => ui.add(widgets::primary_button(choice.label)),
                    Emphasis::Plain => ui.add(widgets::button(choice.label)),
                    Emphasis::Danger => ui.add(widgets::danger_button(choice.label)),
                };
                if number == for_enter {
                    button = dialogs::default_focus(button);
                }
                chosen = chosen.or(button.clicked().then_some(number));
            }
            chosen
        })
    });
    let chosen = shown.inner.or(shown.dismissed.then_some(last))?;
    // The next question may have the same title, and so count as the same dialog.
    keys::spend_input(ctx);
    ctx.memory_mut(egui::Memory::stop_text_input);
    ctx.request_repaint();
    Some(chosen)
}
