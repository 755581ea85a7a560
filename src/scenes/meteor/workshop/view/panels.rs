//! The panels around the preview.

use egui::{Align, ComboBox, Label, Layout, RichText, Ui};
use rules::meteor::{Field, Mode, Role, Source, pack_id};

use super::chart::{self, Chart, Choice};
use super::plan::Plan;
use super::{tabs, timeline};
use crate::platform::storage;
use crate::scenes::meteor::levels::Origin;
use crate::scenes::meteor::workshop::action::{Action, Tab};
use crate::scenes::meteor::workshop::commands::{
    CLOSE, DELETE, DUPLICATE, EXPORT, NEW, NEW_PACK, NEXT, PLAY, PREVIOUS, RESHUFFLE, REWIND, TABS,
    TEXT, run_or_hold,
};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::scenes::meteor::workshop::survey::GAMES_PER_LEVEL;
use crate::shell::frame;
use crate::ui::{Command, icon, theme, widgets};

const TIMELINE: Command = Command::new("Timeline", icon::CLOCK).hint("This level's waves");
const DIFFICULTY: Command =
    Command::new("Difficulty", icon::CHART_LINE).hint("How the autopilot fares in each level");
const MEASURE: Command = Command::new("Measure", icon::CHART_LINE);

/// Returns the dial that has the keyboard.
pub fn side(
    ui: &mut Ui,
    workshop: &Workshop,
    plan: Option<&Plan>,
    actions: &mut Vec<Action>,
) -> Option<&'static Field> {
    ui.spacing_mut().item_spacing.y = 6.0;
    choose_campaign(ui, workshop, actions);
    choose_file(ui, workshop, actions);
    let mut tab = workshop.tab;
    if widgets::segmented(
        ui,
        &mut tab,
        &TABS.map(|(tab, command)| (tab, command.label)),
    ) {
        actions.push(Action::Show(tab));
    }
    match workshop.tab {
        Tab::Place => tabs::place(ui, workshop, plan, actions),
        Tab::Things => tabs::things(ui, workshop, actions),
        Tab::Level => return tabs::level(ui, workshop, actions),
    }
    None
}

fn choose_campaign(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let modes = Mode::ALL.into_iter().filter(|mode| mode.is_customisable());
    let modes = modes.map(|mode| (Origin::Mode(mode), mode.name().to_owned()));
    let packs = workshop.packs.iter().map(|pack| {
        (
            Origin::Pack(pack.path.clone()),
            format!("{}  {}", icon::PACKAGE, pack.manifest.name),
        )
    });
    let all = Vec::from_iter(modes.chain(packs));
    let listed = all.iter().find(|(origin, _)| *origin == workshop.origin);
    let name = listed.map_or_else(
        || pack_id(&workshop.origin.path(&workshop.home)),
        |it| it.1.clone(),
    );
    ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt("campaign")
            .width(ui.available_width() - 40.0)
            .height(400.0);
        let shown = list.truncate().selected_text(name).show_ui(ui, |ui| {
            for (origin, name) in all {
                if ui
                    .selectable_label(origin == workshop.origin, name)
                    .clicked()
                {
                    actions.push(Action::Open(origin));
                    ui.close();
                }
            }
        });
        ui.ctx()
            .accesskit_node_builder(shown.response.id, |node| node.set_label("Campaign"));
        actions.extend(
            NEW_PACK
                .icon_button(ui, true)
                .then_some(Action::AskForNewPack),
        );
    });
}

fn choose_file(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let title = |file: &Source| match (file.level(), file.role) {
        (Some(range), _) => chart::title(range),
        (_, Role::Level) => format!("{}  {}", icon::WARNING, file.name),
        _ => file.name.clone(),
    };
    let chosen = workshop
        .source(&workshop.file)
        .map(title)
        .unwrap_or_default();
    let list = ComboBox::from_id_salt("range")
        .width(ui.available_width())
        .height(400.0)
        .truncate();
    let shown = list.selected_text(&chosen).show_ui(ui, |ui| {
        for file in workshop.editor.files() {
            if ui
                .selectable_label(file.name == workshop.file, title(file))
                .clicked()
            {
                if file.role != Role::Level {
                    actions.push(Action::Show(Tab::Level));
                }
                let level = if file.role == Role::Level {
                    1
                } else {
                    workshop.level
                };
                actions.push(Action::ChooseFile(file.name.clone(), level));
                ui.close();
            }
        }
    });
    widgets::named(shown.response, &chosen);
    let (folder, sources) = (
        workshop.origin.path(&workshop.home),
        workshop.editor.sources(),
    );
    let is_own = sources.folder.is_some() || sources.pack.is_some() && storage::is_folder(&folder);
    let (state, place) = match is_own {
        _ if workshop.unsaved().is_some() => ("not saved yet", String::new()),
        true => ("saved", folder.join(&workshop.file).display().to_string()),
        false if storage::is_file(&folder) => (
            "in a zip",
            "Your first edit unpacks it into a folder.".into(),
        ),
        false => (
            "built in",
            "Your first edit copies the campaign to your levels folder.".into(),
        ),
    };
    let words = RichText::new(format!("{} · {state}", workshop.file))
        .small()
        .weak();
    let status = ui.add(Label::new(words).truncate());
    if !place.is_empty() {
        status.on_hover_text(place);
    }
}

/// Fills the board around the preview.
pub fn cover_wings(ui: &Ui, preview: egui::Rect) {
    let width = preview.left() - ui.max_rect().left();
    ui.painter().rect_stroke(
        preview,
        0,
        (width, theme::DARK.sunken),
        egui::StrokeKind::Outside,
    );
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
            if workshop.is_pack() {
                offer(ui, look, EXPORT, Action::AskToExport);
            }
            offer(ui, look, TEXT, Action::ShowText(!workshop.shows_text));
        });
    });
}

/// The level's timeline, or the campaign's difficulty.
pub fn overview(
    ui: &mut Ui,
    workshop: &Workshop,
    plan: Option<&Plan>,
    tick: u64,
    actions: &mut Vec<Action>,
) {
    if !workshop.shows_timeline {
        return difficulty(ui, workshop, actions);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        switcher(ui, workshop, actions);
        ui.add_space(6.0);
        for (command, action) in [(REWIND, Action::Hold(Some(0))), run_or_hold(workshop, tick)] {
            actions.extend(
                command
                    .icon_button(ui, !workshop.shows_thing())
                    .then_some(action),
            );
        }
        ui.label(RichText::new(timeline::clock(tick)).font(theme::display(15.0)));
    });
    if let Some(plan) = plan {
        let height = (ui.ctx().viewport_rect().height() * 0.15).clamp(80.0, 200.0);
        timeline::show(ui, workshop, plan, tick, height, actions);
    }
}

fn switcher(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    for (command, is_timeline) in [(TIMELINE, true), (DIFFICULTY, false)] {
        if command.toggle_button(ui, workshop.shows_timeline == is_timeline) {
            actions.push(Action::ShowTimeline(is_timeline));
        }
    }
}

fn difficulty(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let (files, survey) = (workshop.editor.files(), &workshop.survey);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.set_min_height(theme::CONTROL_HEIGHT);
        let is_compact = ui.available_width() < 760.0;
        switcher(ui, workshop, actions);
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
        faults: workshop.editor.faults(),
        chosen_range: (files.iter())
            .position(|it| it.name == workshop.file && it.level().is_some()),
        chosen_level: workshop.level,
    };
    let plot_height = (ui.ctx().viewport_rect().height() * 0.22).clamp(60.0, 300.0);
    actions.extend(chart.show(ui, plot_height).map(|choice| match choice {
        Choice::Level(number) => Action::ChooseLevel(number),
        Choice::Range(index, number) => Action::ChooseFile(files[index].name.clone(), number),
    }));
}
