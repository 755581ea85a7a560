//! How hard a level is, measured by having the autopilot play it.

use bevy::ecs::world::World;
use rules::job::Job;
use rules::meteor::{Campaign, Level, Mode, Setup, TICKS_PER_SECOND};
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

/// The job that plays level `number` from a full shield, once for each seed below `games`.
#[derive(Serialize, Deserialize)]
pub struct MeasureDifficulty {
    pub level: Level,
    pub number: u32,
    pub games: u32,
}

impl Job for MeasureDifficulty {
    type Reply = Result<Difficulty, Stopped>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let Self {
            level,
            number,
            games,
        } = self;
        let campaign = Campaign::of_one(level.clone(), None);
        let mut world = World::new();
        let (mut cleared, mut ticks, mut hits) = (0_u32, 0, 0);
        for seed in 0..games {
            let setup = Setup::new(Mode::default(), seed.into(), campaign.clone());
            sim::start(
                &mut world,
                &Setup {
                    level: number,
                    ..setup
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
            shield_lost: hits as f64 * f64::from(level.craft.damage_per_hit) / games,
        })
    }
}

fn is_under_way(game: &Game) -> bool {
    game.phase == Phase::Playing && game.tick < TIME_LIMIT
}
