//! The Players page: choose, search, register, rename and delete.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Ui, vec2};
use rules::profile::{Identity, PlayerKey};

use super::{Page, profile_view};
use crate::app::{Players, Shell};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, UiSet, dialogs, frame, icon};

const BACK: Command = Command::new("Back to the menu", icon::CARET_LEFT).key(egui::Key::Escape);
const SEARCH: Command = Command::new("Search", icon::MAGNIFYING_GLASS)
    .hint("By Gamer ID, or by name if the ID is empty");
const REGISTER: Command = Command::new("Register", icon::USER_PLUS);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<View>()
        .add_systems(OnEnter(Page::Players), open)
        .add_systems(
            EguiPrimaryContextPass,
            (show.in_set(UiSet::Scene), apply.in_set(UiSet::Actions))
                .run_if(in_state(Page::Players)),
        );
}

#[derive(Message, Clone)]
pub(super) enum Action {
    Back,
    Choose(PlayerKey),
    Search,
    Register,
    StartRenaming,
    Rename,
    AskToDelete,
    Delete(PlayerKey),
}

#[derive(Resource, Default)]
struct View {
    form: Form,
    renaming: Option<Form>,
    opened_just_now: bool,
}

#[derive(Default)]
struct Form {
    gamer_id: String,
    first_name: String,
    last_name: String,
    status: Option<(Tone, String)>,
}

impl Form {
    fn of(identity: &Identity) -> Self {
        let Identity {
            gamer_id,
            first_name,
            last_name,
        } = identity.clone();
        Self {
            gamer_id,
            first_name,
            last_name,
            status: None,
        }
    }

    fn identity(&self) -> Result<Identity, Box<dyn std::error::Error>> {
        Ok(Identity::new(
            &self.gamer_id,
            &self.first_name,
            &self.last_name,
        )?)
    }

    /// Returns whether Enter was pressed in a field.
    fn show_fields(&mut self, ui: &mut Ui, take_focus: bool) -> bool {
        let id = widgets::text_field(ui, &mut self.gamer_id, "Gamer ID");
        let (first, last) = ui.columns_const(|[left, right]| {
            (
                widgets::text_field(left, &mut self.first_name, "First name"),
                widgets::text_field(right, &mut self.last_name, "Last name"),
            )
        });
        let entered = [&id, &first, &last].into_iter().any(widgets::submitted);
        if take_focus {
            id.request_focus();
        }
        entered
    }

    fn show_status(&self, ui: &mut Ui) {
        if let Some((tone, message)) = &self.status {
            widgets::notice(ui, *tone, message);
        }
    }
}

fn open(mut players: ResMut<Players>, mut view: ResMut<View>) {
    players.refresh();
    *view = View {
        opened_just_now: true,
        ..default()
    };
}

fn show(shell: Shell, mut view: ResMut<View>, mut writer: MessageWriter<Action>) {
    let ctx = shell.ctx();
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
        let left = egui::Panel::left("players")
            .resizable(false)
            .exact_size(290.0);
        left.frame(egui::Frame::new().inner_margin(egui::Margin {
            right: 18,
            ..egui::Margin::ZERO
        }))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                actions.extend(BACK.icon_button(ui, true).then_some(Action::Back));
                ui.heading("Players");
            });
            // A newcomer can start typing at once; a regular is more likely to pick from the list.
            let is_opening = std::mem::take(&mut view.opened_just_now);
            let is_newcomer = shell.players.registered().is_empty();
            actions.extend(show_form(ui, &mut view.form, is_opening && is_newcomer));
            actions.extend(show_list(ui, &shell.players, is_opening && !is_newcomer));
        });
        let right = egui::Frame::new().inner_margin(egui::Margin {
            left: 18,
            ..egui::Margin::ZERO
        });
        right.show(ui, |ui| actions.extend(profile_view::show(ui, &shell)));
    });

    actions.extend(show_rename_dialog(&ctx, &mut view.renaming));
    actions.extend(BACK.pressed(&ctx).then_some(Action::Back));
    writer.write_batch(actions);
}

fn show_form(ui: &mut Ui, form: &mut Form, take_focus: bool) -> Option<Action> {
    widgets::section(ui, "Find or add a player");
    let entered = form.show_fields(ui, take_focus);
    let (search, register) = widgets::row(ui, 2, |cells| {
        (
            SEARCH.button(&mut cells[0], true),
            REGISTER.primary_button(&mut cells[1], true),
        )
    });
    form.show_status(ui);
    search
        .then_some(Action::Search)
        .or((register || entered).then_some(Action::Register))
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

fn show_rename_dialog(ctx: &egui::Context, renaming: &mut Option<Form>) -> Option<Action> {
    let form = renaming.as_mut()?;
    let shown = dialogs::modal(ctx, "Rename player", 380.0, |ui| {
        let entered = form.show_fields(ui, dialogs::focus_is_free(ctx, ui.layer_id()));
        form.show_status(ui);
        dialogs::buttons(ui, |ui| {
            (
                ui.add(widgets::primary_button("Rename")).clicked() || entered,
                ui.add(widgets::button("Cancel")).clicked(),
            )
        })
    });
    let (confirmed, cancelled) = shown.inner;
    if cancelled || shown.dismissed {
        *renaming = None;
    }
    confirmed.then_some(Action::Rename)
}

fn apply(
    mut actions: MessageReader<Action>,
    mut shell: Shell,
    mut view: ResMut<View>,
    mut page: ResMut<NextState<Page>>,
) {
    for action in actions.read() {
        let (key, identity) = (
            shell.players.key().clone(),
            shell.players.profile().identity.clone(),
        );
        match action {
            Action::Back => page.set(Page::Front),
            Action::Choose(key) => {
                shell.players.choose(key.clone());
                view.form.status = None;
            }
            Action::Search => view.form.status = Some(search(&mut shell.players, &view.form)),
            Action::Register => match view
                .form
                .identity()
                .and_then(|new| Ok(shell.players.register(new)?))
            {
                Ok(()) => {
                    let message = format!(
                        "Registered. You are playing as {}.",
                        shell.players.profile().identity.gamer_id
                    );
                    view.form = Form {
                        status: Some((Tone::Success, message)),
                        ..default()
                    };
                }
                Err(error) => view.form.status = Some((Tone::Danger, error.to_string())),
            },
            Action::StartRenaming => view.renaming = Some(Form::of(&identity)),
            Action::Rename => {
                let Some(form) = &mut view.renaming else {
                    continue;
                };
                match form
                    .identity()
                    .and_then(|new| Ok(shell.players.rename(&key, new)?))
                {
                    Ok(()) => (view.renaming, view.form.status) = (None, None),
                    Err(error) => form.status = Some((Tone::Danger, error.to_string())),
                }
            }
            Action::AskToDelete => {
                let message = format!(
                    "This removes {}'s records, saved games and replays for good.",
                    identity.gamer_id
                );
                shell.dialogs.confirm(
                    "Delete this player?",
                    message,
                    "Delete player",
                    Action::Delete(key),
                );
            }
            Action::Delete(key) => {
                view.form.status = Some(match shell.players.delete(key) {
                    Ok(()) => (Tone::Info, format!("Deleted {}.", identity.gamer_id)),
                    Err(error) => (Tone::Danger, error.to_string()),
                });
            }
        }
    }
}

/// Chooses the first player that the form describes, and says how the search went.
fn search(players: &mut Players, form: &Form) -> (Tone, String) {
    let sought = [&form.gamer_id, &form.first_name, &form.last_name].map(|field| field.trim());
    if sought.iter().all(|field| field.is_empty()) {
        return (
            Tone::Info,
            "Enter a Gamer ID or a name to search for.".to_owned(),
        );
    }
    players.refresh();
    let found: Vec<_> = players
        .registered()
        .iter()
        .filter(|(_, profile)| profile.identity.matches(sought[0], sought[1], sought[2]))
        .collect();
    let ids: Vec<_> = found
        .iter()
        .map(|(_, profile)| profile.identity.gamer_id.as_str())
        .collect();
    let Some((key, _)) = found.first() else {
        return (
            Tone::Warning,
            "Player not found. Register to add them.".to_owned(),
        );
    };
    let (key, message) = (key.clone(), format!("Found {}.", ids.join(", ")));
    players.choose(key);
    (Tone::Success, message)
}
