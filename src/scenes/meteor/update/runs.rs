//! Starts and ends the games that people play.

use bevy::prelude::*;
use rules::meteor::{Record, Setup};
use rules::profile::PlayerKey;

use super::{records, screens};
use crate::app::{Launch, Players};
use crate::scenes::meteor::levels;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{self, Game, Rules};
use crate::scenes::meteor::state::{Pilot, Play, Purpose, Run, Screen, TicksSinceGameOver, Viewer};
use crate::ui::UiContext;

/// One player, from the first of the levels that are being followed.
pub fn fresh_setup(world: &World) -> Setup {
    let live = world.resource::<LiveLevels>();
    let seed = levels::seed(live.origin.mode(), world.resource::<Launch>().seed);
    Setup::new(live.origin.mode(), seed, live.campaign.clone())
}

pub fn play(In(partner): In<Option<PlayerKey>>, world: &mut World) {
    screens::end_game(world);
    let players = 1 + usize::from(partner.is_some());
    sim::start(
        world,
        &Setup {
            players,
            ..fresh_setup(world)
        },
    );
    begin(world, Purpose::Records, partner);
}

pub fn try_out(world: &mut World, setup: &Setup) {
    screens::end_game(world);
    sim::start(world, setup);
    begin(world, Purpose::Trial, None);
}

pub fn take_over(world: &mut World) {
    if let Some(viewer) = world.remove_resource::<Viewer>() {
        let (playback, from_tick) = (Box::new(viewer.playback), world.resource::<Game>().tick);
        begin(
            world,
            Purpose::Practice {
                playback,
                from_tick,
            },
            None,
        );
    }
}

pub fn restart(world: &mut World) {
    if !world.contains_resource::<Run>() {
        return;
    }
    let Some(mut run) = screens::end_game(world) else {
        return;
    };
    let partner = run.pilots.get(1).map(|pilot| pilot.key.clone());
    match &mut run.purpose {
        Purpose::Records => sim::start(
            world,
            &Setup {
                players: run.pilots.len(),
                ..fresh_setup(world)
            },
        ),
        Purpose::Trial => {
            let campaign = world.resource::<Rules>().campaign.clone();
            if let Some(replay) = sim::replay(world) {
                sim::start(
                    world,
                    &Setup {
                        campaign,
                        ..replay.setup
                    },
                );
            }
        }
        Purpose::Practice {
            playback,
            from_tick,
        } => _ = playback.seek(world, *from_tick, u64::MAX),
    }
    begin(world, run.purpose, partner);
}

/// Hands the game in the world to the current player and their partner.
fn begin(world: &mut World, purpose: Purpose, partner: Option<PlayerKey>) {
    world.resource_mut::<Players>().refresh();
    let (players, rules, date) = (
        world.resource::<Players>(),
        world.resource::<Rules>(),
        levels::today(),
    );
    let board = levels::board(rules.mode, &rules.campaign);
    let pilot = |key: PlayerKey| {
        let profile = players.get(&key).unwrap_or(players.profile());
        let record = profile.record::<Record>();
        Pilot {
            gamer_id: profile.identity.gamer_id.clone(),
            total_before: record.total_score,
            best_before: record
                .board(board.as_deref())
                .high_score_in(rules.mode, &date),
            recorded: None,
            key,
        }
    };
    let keys = [players.key().clone(), partner.unwrap_or_default()];
    let pilots = keys.into_iter().take(rules.players).map(pilot).collect();
    let play = match purpose {
        Purpose::Practice { .. } => Play::Waiting,
        _ => Play::Flying,
    };
    world.insert_resource(Run {
        purpose,
        pilots,
        date,
        board,
    });
    world.resource_mut::<NextState<Screen>>().set(Screen::Play);
    world.resource_mut::<NextState<Play>>().set(play);
    screens::announce_new_game(world);
}

pub fn follow_game_over(
    mut commands: Commands,
    (game, since_game_over): (Res<Game>, Res<TicksSinceGameOver>),
    (play, mut next): (Res<State<Play>>, ResMut<NextState<Play>>),
    ctx: Res<UiContext>,
) {
    match **play {
        Play::Waiting | Play::Flying | Play::Paused if game.is_over() => {
            commands.run_system_cached(records::record_run);
            next.set(Play::GameOver);
        }
        Play::GameOver if since_game_over.explosion_has_ended() => next.set(Play::Results),
        _ => return,
    }
    ctx.request_repaint();
}
