//! The form, the list of players and the rename dialog.

use bevy::prelude::*;
use egui::{Ui, vec2};
use rules::profile::{Identity, PlayerKey};

use super::profile;
use crate::app::{Home, Players, SceneRegistry};
use crate::shell::frame;
use crate::shell::players::action::PlayersAction as Action;
use crate::shell::players::state::{Outcomes, PlayersPage};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, UiContext, dialogs, icon};

const BACK: Command = Command::new("Back to the menu", icon::CARET_LEFT).key(egui::Key::Escape);
const SEARCH: Command = Command::new("Search", icon::MAGNIFYING_GLASS)
    .hint("By Gamer ID, or by name if the ID is empty");
const REGISTER: Command = Command::new("Register", icon::USER_PLUS);

/// What has been typed.
#[derive(Default)]
pub struct Forms {
    find_or_add: Option<Identity>,
    rename: Option<Identity>,
    registrations_seen: u32,
}

pub fn show(
    ctx: Res<UiContext>,
    page: Res<State<PlayersPage>>,
    players: Res<Players>,
    (scenes, home): (Res<SceneRegistry>, Res<Home>),
    outcomes: Res<Outcomes>,
    mut forms: Local<Forms>,
    mut writer: MessageWriter<Action>,
) {
    let is_opening = page.is_changed();
    if is_opening || forms.registrations_seen != outcomes.registrations {
        *forms = Forms {
            registrations_seen: outcomes.registrations,
            ..default()
        };
    }
    let mut actions = Vec::new();
    let window = ctx.viewport_rect();
    let sheet = egui::Rect::from_center_size(
        window.center(),
        (window.size() - vec2(32.0, 32.0)).min(vec2(1060.0, 680.0)),
    );
    let mut ui = frame::root(&ctx);
    ui.painter()
        .add(egui::Frame::window(ui.style()).inner_margin(0).paint(sheet));

    ui.scope_builder(egui::UiBuilder::new().max_rect(sheet.shrink(18.0)), |ui| {
        let (left, gap) = match frame::is_narrow(&ctx) {
            true => (
                egui::Panel::top("players above").exact_size(sheet.height() * 0.6),
                0,
            ),
            false => (egui::Panel::left("players").exact_size(290.0), 18),
        };
        left.resizable(false)
            .frame(egui::Frame::new().inner_margin(egui::Margin {
                right: gap,
                ..egui::Margin::ZERO
            }))
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    actions.extend(BACK.icon_button(ui, true).then_some(Action::Close));
                    ui.heading("Players");
                });
                // A newcomer can start typing at once; a regular is more likely to pick from the list.
                let is_newcomer = players.registered().is_empty();
                let typed = forms.find_or_add.get_or_insert_with(|| Identity {
                    gamer_id: String::new(),
                    ..default()
                });
                actions.extend(show_form(ui, typed, is_opening && is_newcomer));
                if let Some((tone, message)) = &outcomes.status {
                    widgets::notice(ui, *tone, message);
                }
                actions.extend(show_list(ui, &players, is_opening && !is_newcomer));
            });
        let right = egui::Frame::new().inner_margin(egui::Margin {
            left: gap,
            top: 18 - gap,
            ..egui::Margin::ZERO
        });
        right.show(ui, |ui| {
            actions.extend(profile::show(ui, &players, (&scenes, &home)))
        });
    });

    if outcomes.is_renaming {
        let typed = forms
            .rename
            .get_or_insert_with(|| players.profile().identity.clone());
        actions.extend(show_rename_dialog(
            &ctx,
            typed,
            outcomes.rename_error.as_deref(),
        ));
    } else {
        forms.rename = None;
    }
    actions.extend(BACK.pressed(&ctx).then_some(Action::Close));
    writer.write_batch(actions);
}

fn show_form(ui: &mut Ui, typed: &mut Identity, take_focus: bool) -> Option<Action> {
    widgets::section(ui, "Find or add a player");
    let entered = show_fields(ui, typed, take_focus);
    let (search, register) = widgets::row(ui, 2, |cells| {
        (
            SEARCH.button(&mut cells[0], true),
            REGISTER.primary_button(&mut cells[1], true),
        )
    });
    let search = search.then(|| Action::Search(typed.clone()));
    search.or_else(|| (register || entered).then(|| Action::Register(typed.clone())))
}

/// Returns whether Enter was pressed in a field.
fn show_fields(ui: &mut Ui, typed: &mut Identity, take_focus: bool) -> bool {
    let id = widgets::text_field(ui, &mut typed.gamer_id, "Gamer ID");
    let (first, last) = ui.columns_const(|[left, right]| {
        (
            widgets::text_field(left, &mut typed.first_name, "First name"),
            widgets::text_field(right, &mut typed.last_name, "Last name"),
        )
    });
    let entered = [&id, &first, &last].into_iter().any(widgets::submitted);
    if take_focus {
        id.request_focus();
    }
    entered
}

fn show_list(ui: &mut Ui, players: &Players, take_focus: bool) -> Option<Action> {
    widgets::section(ui, "Play as");
    let mut chosen = None;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .content_margin(3)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (key, profile) in players.everyone() {
                let detail = if *key == PlayerKey::Guest {
                    "No sign-up needed".to_owned()
                } else {
                    profile.identity.full_name()
                };
                let is_current = key == players.key();
                let row = widgets::list_row(ui, is_current, &profile.identity.gamer_id, &detail);
                if is_current && take_focus {
                    row.request_focus();
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    chosen = Some(Action::Choose(key.clone()));
                }
            }
            for problem in players.problems() {
                ui.add_space(4.0);
                widgets::notice(
                    ui,
                    Tone::Warning,
                    format!("{problem}. The file is kept as it is."),
                );
            }
        });
    chosen
}

fn show_rename_dialog(
    ctx: &egui::Context,
    typed: &mut Identity,
    error: Option<&str>,
) -> Option<Action> {
    let shown = dialogs::modal(ctx, "Rename player", 380.0, |ui| {
        let entered = show_fields(ui, typed, dialogs::focus_is_free(ctx, ui.layer_id()));
        if let Some(error) = error {
            widgets::notice(ui, Tone::Danger, error);
        }
        dialogs::buttons(ui, |ui| {
            (
                ui.add(widgets::primary_button("Rename")).clicked() || entered,
                ui.add(widgets::button("Cancel")).clicked(),
            )
        })
    });
    let (confirmed, cancelled) = shown.inner;
    if cancelled || shown.dismissed {
        return Some(Action::StopRenaming);
    }
    confirmed.then(|| Action::Rename(typed.clone()))
}
