//! Draws the workshop: the fields on the left, the toolbar on top and the chart below.

use egui::{Align, ComboBox, Frame, Key, Label, Layout, Margin, Panel, Rect, RichText, Ui};
use rules::meteor::{Level, Mode, Page, faults};

use super::chart::{self, Chart, Choice};
use super::survey::{GAMES_PER_LEVEL, Subject};
use super::{Request, Workshop, form};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, command, dialogs, frame, icon, keys};

const PLAY: Command = Command::new("Play from here", icon::PLAY)
    .key(Key::F5)
    .hint("Such a game sets no record.");
const PREVIOUS: Command = Command::new("Previous level", icon::CARET_LEFT).key(Key::PageUp);
const NEXT: Command = Command::new("Next level", icon::CARET_RIGHT).key(Key::PageDown);
const RESHUFFLE: Command = Command::new("Another layout", icon::SHUFFLE)
    .key(Key::R)
    .hint("The same rules with another seed.");
const NEW: Command = Command::new("New range", icon::PLUS)
    .ctrl(Key::N)
    .hint("It fills the first gap, or follows the last range.");
const DUPLICATE: Command = Command::new("Duplicate range", icon::COPY)
    .ctrl(Key::D)
    .hint("The copy fills the first gap, or follows the last range.");
const DELETE: Command = Command::new("Delete range", icon::TRASH).key(Key::Delete);
const CLOSE: Command =
    Command::new("Close workshop", icon::X).hint("Every edit is saved as you make it.");
const MEASURE: Command = Command::new("Measure", icon::CHART_LINE);

/// Returns the space that is left for the preview, and what the user asked for.
pub fn show(ui: &mut Ui, workshop: &mut Workshop) -> (Rect, Option<Request>) {
    let ctx = ui.ctx().clone();
    let surface = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(10, 6));
    let mut requests = Vec::new();
    frame::side_panel(ui, |ui| fields(ui, workshop, &mut requests));
    Panel::top("workshop tools")
        .frame(surface)
        .show(ui, |ui| toolbar(ui, workshop, &mut requests));
    Panel::bottom("workshop chart")
        .frame(surface)
        .show(ui, |ui| overview(ui, workshop, &mut requests));
    let view = frame::board(ui, |ui| {
        let view = ui.max_rect();
        Frame::new()
            .inner_margin(10)
            .show(ui, |ui| notices(ui, workshop, &mut requests));
        view
    });
    if workshop.is_confirming_delete {
        confirm_delete(&ctx, workshop, &mut requests);
    }
    if command::SAVE.pressed(&ctx) {
        requests.push(Request::Save);
    }
    if keys::escape(&ctx) {
        requests.push(Request::Close);
    }
    (view, requests.into_iter().next())
}

/// An icon button that its shortcut also presses.
fn tool(ui: &mut Ui, command: Command, enabled: bool) -> bool {
    command.icon_button(ui, enabled) || (enabled && command.pressed(ui.ctx()))
}

fn fields(ui: &mut Ui, workshop: &mut Workshop, requests: &mut Vec<Request>) {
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
        None => widgets::notice(
            ui,
            Tone::Info,
            "This file cannot be read. Mend it in a text editor, and its fields will appear here.",
        ),
    }
}

fn toolbar(ui: &mut Ui, workshop: &mut Workshop, requests: &mut Vec<Request>) {
    let mut offer = |is_chosen: bool, request| requests.extend(is_chosen.then_some(request));
    let is_readable = workshop.draft.is_some();
    let is_playable = is_readable && workshop.mistakes().is_empty();
    let level = workshop.level;
    // Stepping skips the levels of a gap.
    let ranges = workshop.bench.ranges();
    let previous = ranges
        .iter()
        .filter(|range| range.first < level)
        .map(|range| range.last.min(level - 1))
        .max();
    let next = ranges
        .iter()
        .filter(|range| range.last > level)
        .map(|range| range.first.max(level + 1))
        .min();

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        offer(
            PLAY.primary_button(ui, is_playable) || (is_playable && PLAY.pressed(ui.ctx())),
            Request::Play,
        );
        ui.add_space(6.0);
        offer(
            tool(ui, PREVIOUS, previous.is_some()),
            Request::ChooseLevel(previous.unwrap_or(level)),
        );
        ui.label(RichText::new(format!("Level {level}")).font(theme::display(15.0)));
        offer(
            tool(ui, NEXT, next.is_some()),
            Request::ChooseLevel(next.unwrap_or(level)),
        );
        offer(tool(ui, RESHUFFLE, is_playable), Request::Reshuffle);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let group_gap = if frame::is_compact(ui.ctx()) {
                4.0
            } else {
                16.0
            };
            offer(CLOSE.icon_button(ui, true), Request::Close);
            ui.add_space(group_gap);
            offer(
                tool(ui, command::REDO, workshop.bench.can_redo()),
                Request::Redo,
            );
            offer(
                tool(
                    ui,
                    command::UNDO,
                    workshop.bench.can_undo() || workshop.is_unsaved(),
                ),
                Request::Undo,
            );
            ui.add_space(group_gap);
            workshop.is_confirming_delete |= tool(ui, DELETE, workshop.bench.pages().len() > 1);
            offer(tool(ui, DUPLICATE, is_readable), Request::Duplicate);
            offer(tool(ui, NEW, true), Request::New);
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

fn confirm_delete(ctx: &egui::Context, workshop: &mut Workshop, requests: &mut Vec<Request>) {
    let shown = dialogs::modal(ctx, "Delete this range?", 420.0, |ui| {
        ui.label(format!(
            "{} will be deleted. Undo brings it back until you leave this campaign.",
            workshop.file
        ));
        dialogs::buttons(ui, |ui| {
            let confirmed = ui.add(widgets::danger_button("Delete")).clicked();
            requests.extend(confirmed.then_some(Request::Delete));
            dialogs::default_focus(ui.add(widgets::button("Cancel"))).clicked() || confirmed
        })
    });
    workshop.is_confirming_delete = !shown.inner && !shown.dismissed;
}
