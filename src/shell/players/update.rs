//! Applies the page's actions.

use std::error::Error;

use bevy::prelude::*;
use rules::profile::{Identity, IdentityError, PlayerKey};

use super::action::PlayersAction;
use super::state::{Outcomes, PlayersPage};
use crate::app::{Choice, Dialogs, Emphasis, Players, Question};
use crate::ui::widgets::Tone;
use crate::ui::{UiContext, keys};

pub fn apply(
    mut actions: MessageReader<PlayersAction>,
    mut players: ResMut<Players>,
    mut outcomes: ResMut<Outcomes>,
    mut page: ResMut<NextState<PlayersPage>>,
    mut dialogs: ResMut<Dialogs>,
    ctx: Res<UiContext>,
) {
    for action in actions.read() {
        let gamer_id = players.profile().identity.gamer_id.clone();
        match action {
            PlayersAction::Open => {
                players.refresh();
                *outcomes = default();
                page.set(PlayersPage::Open);
                keys::note_handover(&ctx);
            }
            PlayersAction::Close => {
                page.set(PlayersPage::Closed);
                keys::note_handover(&ctx);
            }
            PlayersAction::Choose(key) => {
                players.choose(key.clone());
                outcomes.status = None;
            }
            PlayersAction::Search(typed) => outcomes.status = Some(search(&mut players, typed)),
            PlayersAction::Register(typed) => {
                let is_guest = *players.key() == PlayerKey::Guest;
                let has_records = is_guest && players.profile().has_records();
                outcomes.status = Some(match register(&mut players, typed) {
                    Ok(()) => {
                        if has_records {
                            dialogs.ask(offer_records(&players));
                        }
                        outcomes.registrations += 1;
                        let gamer_id = &players.profile().identity.gamer_id;
                        (
                            Tone::Success,
                            format!("Registered. You are playing as {gamer_id}."),
                        )
                    }
                    Err(error) => (Tone::Danger, error.to_string()),
                });
            }
            PlayersAction::TakeRecords(key) => {
                outcomes.status = Some(match players.take_guests_records(key) {
                    Ok(()) => (
                        Tone::Success,
                        format!("The guest's records are now {gamer_id}'s."),
                    ),
                    Err(error) => (Tone::Danger, error.to_string()),
                });
            }
            PlayersAction::StartRenaming => {
                (outcomes.is_renaming, outcomes.rename_error) = (true, None)
            }
            PlayersAction::StopRenaming => outcomes.is_renaming = false,
            PlayersAction::Rename(typed) => match rename(&mut players, typed) {
                Ok(()) => (outcomes.is_renaming, outcomes.status) = (false, None),
                Err(error) => outcomes.rename_error = Some(error.to_string()),
            },
            PlayersAction::AskToDelete => dialogs.confirm(
                "Delete this player?",
                format!("This removes {gamer_id}'s records, saved games and replays for good."),
                "Delete player",
                PlayersAction::Delete(players.key().clone()),
            ),
            PlayersAction::Delete(key) => {
                outcomes.status = Some(match players.delete(key) {
                    Ok(()) => (Tone::Info, format!("Deleted {gamer_id}.")),
                    Err(error) => (Tone::Danger, error.to_string()),
                });
            }
        }
        ctx.request_repaint();
    }
}

fn offer_records(players: &Players) -> Question {
    let gamer_id = &players.profile().identity.gamer_id;
    let message = format!(
        "You have played as the guest. Those scores, times, replays and saved runs can move to {gamer_id}."
    );
    let take = PlayersAction::TakeRecords(players.key().clone());
    Question::new("Take the guest's records?", message)
        .or(Choice::new("Take them", Emphasis::Primary).sends(take))
        .or(Choice::new("Leave them", Emphasis::Plain))
}

fn checked(typed: &Identity) -> Result<Identity, IdentityError> {
    Identity::new(&typed.gamer_id, &typed.first_name, &typed.last_name)
}

fn register(players: &mut Players, typed: &Identity) -> Result<(), Box<dyn Error>> {
    Ok(players.register(checked(typed)?)?)
}

fn rename(players: &mut Players, typed: &Identity) -> Result<(), Box<dyn Error>> {
    let key = players.key().clone();
    Ok(players.rename(&key, checked(typed)?)?)
}

/// Chooses the first player that `typed` describes, and says how the search went.
fn search(players: &mut Players, typed: &Identity) -> (Tone, String) {
    let sought = [&typed.gamer_id, &typed.first_name, &typed.last_name].map(|field| field.trim());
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
