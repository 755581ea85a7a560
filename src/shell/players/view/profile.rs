//! The chosen player's records across the scenes, then every player on a line each.

use egui::{Align, Align2, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use rules::profile::{PlayerKey, Profile};
use rules::text;

use crate::app::{Home, Players, SceneInfo, SummaryColumn};
use crate::shell::players::action::PlayersAction as Action;
use crate::ui::theme::{self, palette};
use crate::ui::{Command, icon, keys, widgets};

const RENAME: Command = Command::new("Rename…", icon::PENCIL_SIMPLE);
const DELETE: Command = Command::new("Delete…", icon::TRASH);
const COPY_LINES: Command =
    Command::new("Copy the list", icon::COPY).hint("As comma-separated lines, for a spreadsheet");

const NARROWEST_COLUMN: f32 = 300.0;
const NAME_COLUMNS: &[SummaryColumn] = &[
    ("Gamer ID", |profile| profile.identity.gamer_id.clone()),
    ("First name", |profile| profile.identity.first_name.clone()),
    ("Last name", |profile| profile.identity.last_name.clone()),
];

pub(super) fn show(
    ui: &mut Ui,
    players: &Players,
    (scenes, home): (&[SceneInfo], &Home),
) -> Option<Action> {
    let action = show_header(ui, players);
    ui.add_space(6.0);
    if players.is_unsaved(players.key()) {
        let message =
            "The latest records could not be saved. Pentacade keeps trying until you quit.";
        widgets::notice(ui, widgets::Tone::Warning, message);
    }
    ScrollArea::vertical()
        .id_salt("profile")
        .auto_shrink(false)
        .show(ui, |ui| {
            if !keys::covered(ui.ctx()) {
                widgets::scroll_by_page_keys(ui);
            }
            let shown = scenes
                .iter()
                .filter(|info| (info.showcase)(ui, players.profile(), home));
            let has_shown = shown.count() > 0;
            show_records(ui, scenes, players.profile(), has_shown);
            show_everyone(ui, players, scenes);
        });
    action
}

fn show_header(ui: &mut Ui, players: &Players) -> Option<Action> {
    let identity = &players.profile().identity;
    let is_guest = *players.key() == PlayerKey::Guest;
    let header = |ui: &mut Ui| {
        let delete = !is_guest && DELETE.icon_button(ui, true);
        let rename = !is_guest && RENAME.icon_button(ui, true);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            avatar(ui, &identity.gamer_id);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(
                    Label::new(RichText::new(&identity.gamer_id).font(theme::display(26.0)))
                        .truncate(),
                );
                let name = if is_guest {
                    "Register to keep records under your own name.".to_owned()
                } else {
                    identity.full_name()
                };
                ui.add(Label::new(RichText::new(name).weak()).truncate());
            });
        });
        delete
            .then_some(Action::AskToDelete)
            .or(rename.then_some(Action::StartRenaming))
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 52.0),
        Layout::right_to_left(Align::Center),
        header,
    )
    .inner
}

/// The ID's first letter, on a colour that the ID picks.
fn avatar(ui: &mut Ui, gamer_id: &str) {
    let palette = palette(ui.ctx());
    let (rect, _) = ui.allocate_exact_size(vec2(52.0, 52.0), Sense::hover());
    let colour =
        palette.series[gamer_id.bytes().map(usize::from).sum::<usize>() % palette.series.len()];
    let initial: String = gamer_id
        .chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .collect();
    ui.painter().circle_filled(rect.center(), 24.0, colour);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        initial,
        theme::display(24.0),
        palette.on_accent,
    );
}

fn show_records(ui: &mut Ui, scenes: &[SceneInfo], profile: &Profile, has_shown: bool) {
    let played: Vec<_> = scenes
        .iter()
        .map(|info| (info.title, (info.records)(profile)))
        .filter(|(_, records)| !records.is_empty())
        .collect();
    if played.is_empty() && has_shown {
        return;
    } else if played.is_empty() {
        widgets::card(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(36.0);
                ui.label(RichText::new(icon::TROPHY).size(48.0).weak());
                ui.heading("No records yet");
                ui.weak("Scores and best times from every scene gather here.");
                ui.add_space(36.0);
            });
        });
        return;
    }
    let count = ((ui.available_width() / NARROWEST_COLUMN) as usize).clamp(1, played.len());
    ui.columns(count, |columns| {
        for (title, records) in played {
            let shortest = columns
                .iter_mut()
                .min_by(|a, b| a.min_rect().height().total_cmp(&b.min_rect().height()));
            let Some(column) = shortest else { return };
            widgets::card(column, |ui| {
                ui.label(
                    RichText::new(title)
                        .font(theme::display(17.0))
                        .color(palette(ui.ctx()).accent),
                );
                records
                    .iter()
                    .for_each(|(name, value)| widgets::fact(ui, name, value));
            });
        }
    });
}

fn show_everyone(ui: &mut Ui, players: &Players, scenes: &[SceneInfo]) {
    if players.registered().is_empty() {
        return;
    }
    let of_scenes = scenes.iter().flat_map(|info| info.summary);
    let columns = NAME_COLUMNS.iter().chain(of_scenes);
    let header = text::csv_line(columns.clone().map(|(heading, _)| heading));
    let line = |profile| text::csv_line(columns.clone().map(|(_, value)| value(profile)));
    let lines = Vec::from_iter(
        players
            .registered()
            .iter()
            .map(|(_, profile)| line(profile)),
    );
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        widgets::caption(ui, "All players");
        if COPY_LINES.icon_button(ui, true) {
            ui.ctx()
                .copy_text(format!("{header}\n{}\n", lines.join("\n")));
        }
    });
    widgets::card(ui, |ui| {
        ui.label(RichText::new(header.replace(',', ", ")).small().weak());
        for line in lines {
            ui.add(Label::new(line).truncate());
        }
    });
}
