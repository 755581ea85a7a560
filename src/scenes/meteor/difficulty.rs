//! How hard a level is, measured by having the autopilot play it.

use bevy::ecs::world::World;
use rules::job::Job;
use rules::meteor::{Campaign, Mode, Replay, Setup, TICKS_PER_SECOND};
use rules::progress::{Progress, Stopped};
use serde::{Deserialize, Serialize};

use super::sim::{self, Game, Phase, SimEventKind, SimEvents};

/// A game that lasts longer counts as not cleared.
const TIME_LIMIT: u64 = 5 * 60 * TICKS_PER_SECOND as u64;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    /// The share of games cleared, in percent.
    pub cleared: f64,
    /// The mean length of those games; `None` if there were none.
    pub seconds: Option<f64>,
    /// The mean damage taken in all games, in percent of a shield. Repairs can take it past 100.
    pub shield_lost: f64,
}

/// The job that plays a level from a full shield, once for each seed below `games`.
#[derive(Serialize, Deserialize)]
pub struct MeasureDifficulty {
    /// Only its start matters. A replay is how a campaign is serialised.
    game: Replay,
    games: u32,
}

impl MeasureDifficulty {
    pub fn new(campaign: Campaign, level: u32, games: u32) -> Self {
        let setup = Setup::new(Mode::default(), 0, campaign);
        let game = Replay::new(Setup { level, ..setup });
        Self { game, games }
    }
}

impl Job for MeasureDifficulty {
    type Reply = Result<Difficulty, Stopped>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let (setup, games) = (self.game.setup, self.games);
        let stage = setup.campaign.stage(setup.level);
        let ship = stage.thing(stage.ship(setup.ships[0]));
        let loss = ship
            .shield_loss
            .map_or(100.0 / f64::from(ship.hits.max(1)), f64::from);
        let mut world = World::new();
        let (mut cleared, mut ticks, mut hits) = (0_u32, 0, 0);
        for seed in 0..games {
            sim::start(
                &mut world,
                &Setup {
                    seed: seed.into(),
                    ..setup.clone()
                },
            );
            sim::stop_recording(&mut world);
            let mut is_cleared = false;
            while !is_cleared && is_under_way(world.resource()) {
                progress.check()?;
                sim::step_on_autopilot(&mut world);
                for event in &world.resource::<SimEvents>().0 {
                    hits += u64::from(matches!(event.kind, SimEventKind::CraftHit { .. }));
                    is_cleared |= matches!(event.kind, SimEventKind::LevelCleared { .. });
                }
            }
            if is_cleared {
                cleared += 1;
                ticks += world.resource::<Game>().tick;
            }
            progress.report((seed + 1) as f32 / games as f32);
        }
        let (games, cleared) = (f64::from(games), f64::from(cleared));
        Ok(Difficulty {
            cleared: 100.0 * cleared / games,
            seconds: (cleared > 0.0).then(|| ticks as f64 / f64::from(TICKS_PER_SECOND) / cleared),
            shield_lost: hits as f64 * loss / games,
        })
    }
}

fn is_under_way(game: &Game) -> bool {
    game.phase == Phase::Playing && game.tick < TIME_LIMIT
}
