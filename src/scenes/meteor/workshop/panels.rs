//! Draws the workshop: the fields on the left, the toolbar on top and the chart below.

use egui::{Align, ComboBox, Frame, Label, Layout, Margin, Panel, Rect, RichText, Ui};
use rules::meteor::{Field, Level, Mode, Page, faults};

use super::chart::{self, Chart, Choice};
use super::commands::{CLOSE, DELETE, DUPLICATE, NEW, NEXT, PLAY, PREVIOUS, RESHUFFLE};
use super::survey::{GAMES_PER_LEVEL, Subject};
use super::{Request, Workshop, form};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, frame, icon, keys};

const MEASURE: Command = Command::new("Measure", icon::CHART_LINE);

/// Returns the space that is left for the preview.
pub fn show(ui: &mut Ui, workshop: &mut Workshop, requests: &mut Vec<Request>) -> Rect {
    let ctx = ui.ctx().clone();
    let surface = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(10, 6));
    let in_focus = frame::side_panel(ui, |ui| fields(ui, workshop, requests));
    Panel::top("workshop tools")
        .frame(surface)
        .show(ui, |ui| toolbar(ui, workshop, requests));
    Panel::bottom("workshop chart")
        .frame(surface)
        .show(ui, |ui| overview(ui, workshop, requests));
    if keys::escape(&ctx) {
        requests.push(Request::Close);
    }
    frame::board(ui, |ui| {
        let view = ui.max_rect();
        Frame::new().inner_margin(10).show(ui, |ui| {
            notices(ui, workshop, requests);
            if let Some(field) = in_focus {
                widgets::notice(ui, Tone::Info, field.help);
            }
        });
        view
    })
}

/// Returns the field that has the keyboard.
fn fields(
    ui: &mut Ui,
    workshop: &mut Workshop,
    requests: &mut Vec<Request>,
) -> Option<&'static Field> {
    widgets::section(ui, "Level workshop");
    let mut mode = workshop.mode;
    let modes: Vec<_> = Mode::ALL
        .into_iter()
        .filter(|mode| mode.is_customisable())
        .map(|mode| (mode, mode.name()))
        .collect();
    if widgets::segmented(ui, &mut mode, &modes) {
        requests.push(Request::Open(mode));
    }

    let title = |page: &Page| {
        page.level
            .as_ref()
            .map_or_else(|| format!("{}  {}", icon::WARNING, page.name), chart::title)
    };
    let chosen = workshop
        .bench
        .page(&workshop.file)
        .map(title)
        .unwrap_or_default();
    let list = ComboBox::from_id_salt("range")
        .width(ui.available_width())
        .height(400.0)
        .truncate();
    list.selected_text(chosen).show_ui(ui, |ui| {
        for page in workshop.bench.pages() {
            if ui
                .selectable_label(page.name == workshop.file, title(page))
                .clicked()
            {
                requests.push(Request::ChooseFile(page.name.clone(), 1));
                ui.close();
            }
        }
    });
    let (state, place) = match workshop.bench.own_folder() {
        _ if workshop.is_unsaved() => ("not saved yet", String::new()),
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

    let Workshop { draft, bench, .. } = workshop;
    match draft {
        Some(draft) => form::show(ui, &mut draft.edited, &|| bench.own_images()),
        None => {
            let advice = "This file cannot be read. Mend it in a text editor, and its fields will appear here.";
            widgets::notice(ui, Tone::Info, advice);
            None
        }
    }
}

fn toolbar(ui: &mut Ui, workshop: &Workshop, requests: &mut Vec<Request>) {
    type Look = fn(Command, &mut Ui, bool) -> bool;
    let mut offer = |ui: &mut Ui, look: Look, command, request| {
        if look(command, ui, workshop.can(&request)) {
            requests.push(request);
        }
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        offer(ui, Command::primary_button, PLAY, Request::Play);
        ui.add_space(6.0);
        offer(ui, Command::icon_button, PREVIOUS, Request::PreviousLevel);
        ui.label(RichText::new(format!("Level {}", workshop.level)).font(theme::display(15.0)));
        offer(ui, Command::icon_button, NEXT, Request::NextLevel);
        offer(ui, Command::icon_button, RESHUFFLE, Request::Reshuffle);
        ui.add_space(16.0);
        offer(ui, Command::icon_button, NEW, Request::New);
        offer(ui, Command::icon_button, DUPLICATE, Request::Duplicate);
        offer(ui, Command::icon_button, DELETE, Request::AskToDelete);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let look: Look = if frame::is_compact(ui.ctx()) {
                Command::icon_button
            } else {
                Command::button
            };
            offer(ui, look, CLOSE, Request::Close);
        });
    });
}

fn overview(ui: &mut Ui, workshop: &mut Workshop, requests: &mut Vec<Request>) {
    let pages = workshop.bench.pages();
    let chosen_range = pages
        .iter()
        .position(|page| page.name == workshop.file && page.level.is_some());
    let mut ranges = workshop.bench.ranges();
    if let Some((index, edited)) = chosen_range.zip(workshop.edited()) {
        ranges[index] = edited.clone();
    }
    let extent = Workshop::extent(&ranges);
    let sound_range = |number| {
        workshop
            .page_of(number)
            .filter(|page| page.problems.is_empty())?
            .level
            .clone()
    };
    let levels: Vec<(u32, Level)> = (1..=extent)
        .filter_map(|number| Some((number, sound_range(number)?)))
        .collect();
    let subjects: Vec<Subject> = levels
        .iter()
        .map(|(number, level)| (*number, level))
        .collect();
    let survey = &mut workshop.survey;
    survey.update(ui.ctx(), &subjects, workshop.level);
    let measured: Vec<_> = subjects
        .iter()
        .filter_map(|&subject| Some((subject.0, survey.result(subject)?)))
        .collect();

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.set_min_height(theme::CONTROL_HEIGHT);
        let is_compact = frame::is_compact(ui.ctx());
        if !is_compact {
            widgets::caption(ui, "Difficulty");
        }
        let chosen = measured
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
            survey.is_paused = widgets::task_progress(ui, &label, &survey.progress);
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if measured.len() < subjects.len() {
                survey.is_paused &= !MEASURE.button(ui, true);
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
        extent,
        measured: &measured,
        ranges: &ranges,
        chosen_range,
        chosen_level: workshop.level,
    };
    let plot_height = (ui.ctx().viewport_rect().height() * 0.22).clamp(60.0, 300.0);
    requests.extend(chart.show(ui, plot_height).map(|choice| match choice {
        Choice::Level(number) => Request::ChooseLevel(number),
        Choice::Range(index, number) => Request::ChooseFile(pages[index].name.clone(), number),
    }));
}

/// What is wrong, over the top of the preview.
fn notices(ui: &mut Ui, workshop: &Workshop, requests: &mut Vec<Request>) {
    const MAX_NOTICES: usize = 3;
    if let Some(failure) = &workshop.save_failure {
        widgets::notice(ui, Tone::Danger, failure);
        ui.horizontal(|ui| {
            requests.extend(
                ui.add(widgets::primary_button("Try again"))
                    .clicked()
                    .then_some(Request::Save),
            );
            requests.extend(
                ui.add(widgets::button("Discard changes"))
                    .clicked()
                    .then_some(Request::Discard),
            );
        });
    }
    let mistakes = workshop
        .read_failure
        .iter()
        .cloned()
        .chain(workshop.mistakes());
    let pages = workshop.bench.pages();
    let others = pages.iter().filter(|page| page.name != workshop.file);
    let in_others = others.filter_map(|page| {
        Some(
            page.problems
                .first()?
                .clone()
                .in_file(&page.name)
                .to_string(),
        )
    });
    let between = faults(&workshop.bench.ranges()).into_iter();
    let between = between.map(|fault| {
        format!(
            "{}: {}",
            pages[fault.range].name,
            fault.cause(|other| pages[other].name.clone())
        )
    });
    let notices = mistakes
        .map(|text| (Tone::Danger, text))
        .chain(in_others.chain(between).map(|text| (Tone::Warning, text)));
    for (tone, text) in notices.take(MAX_NOTICES) {
        widgets::notice(ui, tone, text);
    }
}
