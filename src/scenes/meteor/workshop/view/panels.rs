//! The panels around the preview.

use egui::{Align, ComboBox, Label, Layout, RichText, Ui};
use rules::meteor::{Field, Mode, Source};

use super::chart::{self, Chart, Choice};
use super::form;
use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::commands::{
    CLOSE, DELETE, DUPLICATE, NEW, NEXT, PLAY, PREVIOUS, RESHUFFLE,
};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::scenes::meteor::workshop::survey::GAMES_PER_LEVEL;
use crate::shell::frame;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon, theme};

const MEASURE: Command = Command::new("Measure", icon::CHART_LINE);

/// Returns the field that has the keyboard.
pub fn fields(
    ui: &mut Ui,
    workshop: &Workshop,
    actions: &mut Vec<Action>,
) -> Option<&'static Field> {
    widgets::section(ui, "Level workshop");
    let mut mode = workshop.mode;
    let modes: Vec<_> = Mode::ALL
        .into_iter()
        .filter(|mode| mode.is_customisable())
        .map(|mode| (mode, mode.name()))
        .collect();
    if widgets::segmented(ui, &mut mode, &modes) {
        actions.push(Action::Open(mode));
    }

    let title = |file: &Source| {
        (file.level()).map_or_else(
            || format!("{}  {}", icon::WARNING, file.name()),
            chart::title,
        )
    };
    let chosen = workshop
        .editor
        .file(&workshop.file)
        .map(title)
        .unwrap_or_default();
    let list = ComboBox::from_id_salt("range")
        .width(ui.available_width())
        .height(400.0)
        .truncate();
    list.selected_text(chosen).show_ui(ui, |ui| {
        for file in workshop.editor.files() {
            if ui
                .selectable_label(file.name() == workshop.file, title(file))
                .clicked()
            {
                actions.push(Action::ChooseFile(file.name(), 1));
                ui.close();
            }
        }
    });
    let (state, place) = match workshop.editor.folder() {
        _ if workshop.unsaved().is_some() => ("not saved yet", String::new()),
        Some(folder) => ("saved", folder.join(&workshop.file).display().to_string()),
        None => (
            "built in",
            "Your first edit copies the campaign to your levels folder.".into(),
        ),
    };
    let status = ui.add(
        Label::new(
            RichText::new(format!("{} · {state}", workshop.file))
                .small()
                .weak(),
        )
        .truncate(),
    );
    if !place.is_empty() {
        status.on_hover_text(place);
    }

    match workshop.edited() {
        Some(range) => form::show(ui, range, &|| workshop.own_images(), actions),
        None => {
            let advice = "This file cannot be read. Mend it in a text editor, and its fields will appear here.";
            widgets::notice(ui, Tone::Info, advice);
            None
        }
    }
}

pub fn toolbar(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    type Look = fn(Command, &mut Ui, bool) -> bool;
    let mut offer = |ui: &mut Ui, look: Look, command, action| {
        if look(command, ui, workshop.can(&action)) {
            actions.push(action);
        }
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        offer(ui, Command::primary_button, PLAY, Action::Play);
        ui.add_space(6.0);
        offer(ui, Command::icon_button, PREVIOUS, Action::PreviousLevel);
        ui.label(RichText::new(format!("Level {}", workshop.level)).font(theme::display(15.0)));
        offer(ui, Command::icon_button, NEXT, Action::NextLevel);
        offer(ui, Command::icon_button, RESHUFFLE, Action::Reshuffle);
        ui.add_space(16.0);
        offer(ui, Command::icon_button, NEW, Action::New);
        offer(ui, Command::icon_button, DUPLICATE, Action::Duplicate);
        offer(ui, Command::icon_button, DELETE, Action::AskToDelete);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let look: Look = if frame::is_compact(ui.ctx()) {
                Command::icon_button
            } else {
                Command::button
            };
            offer(ui, look, CLOSE, Action::Close);
        });
    });
}

pub fn overview(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let (files, survey) = (workshop.editor.files(), &workshop.survey);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.set_min_height(theme::CONTROL_HEIGHT);
        let is_compact = frame::is_compact(ui.ctx());
        if !is_compact {
            widgets::caption(ui, "Difficulty");
        }
        let chosen = survey
            .measured
            .iter()
            .find(|&&(number, _)| number == workshop.level);
        chart::key(ui, chosen.map(|&(_, difficulty)| difficulty));
        ui.add_space(12.0);
        if let Some(number) = survey.current() {
            let label = if is_compact {
                String::new()
            } else {
                format!("Playing level {number}")
            };
            if widgets::task_progress(ui, &label, &survey.progress) {
                actions.push(Action::PauseSurvey(true));
            }
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if survey.is_paused {
                actions.extend(
                    MEASURE
                        .button(ui, true)
                        .then_some(Action::PauseSurvey(false)),
                );
            } else {
                let method = if is_compact {
                    "games each"
                } else {
                    "autopilot games of each level, from a full shield"
                };
                ui.add(
                    Label::new(
                        RichText::new(format!("{GAMES_PER_LEVEL} {method}"))
                            .small()
                            .weak(),
                    )
                    .truncate(),
                );
            }
        });
    });

    let chart = Chart {
        extent: workshop.extent(),
        measured: &survey.measured,
        ranges: &workshop.ranges(),
        faults: &workshop.editor.faults(),
        chosen_range: (files.iter())
            .position(|it| it.name() == workshop.file && it.level().is_some()),
        chosen_level: workshop.level,
    };
    let plot_height = (ui.ctx().viewport_rect().height() * 0.22).clamp(60.0, 300.0);
    actions.extend(chart.show(ui, plot_height).map(|choice| match choice {
        Choice::Level(number) => Action::ChooseLevel(number),
        Choice::Range(index, number) => Action::ChooseFile(files[index].name(), number),
    }));
}
