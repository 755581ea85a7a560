//! `pentacade meteor`: the game's own simulation, with no window.

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::ecs::world::World;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use rules::meteor::design::Checked;
use rules::meteor::{
    Campaign, Inputs, MAX_REPLAY_TICKS, Mode, Problems, Replay, ReplayError, Setup, Sources,
};
use rules::problem::Problem;

use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::storage;
use crate::scenes::meteor::levels::{self, Origin};
use crate::scenes::meteor::sim::{self, Game, Playback, Snapshot};
use crate::scenes::meteor::{packs, replay_files};

#[derive(Subcommand)]
pub enum Meteor {
    /// Play a game with no window, and print how it stands as JSON
    Simulate(Simulate),
    /// Play a recorded game again, and print the same JSON
    Replay { file: PathBuf },
    /// Write a small, commented, playable pack
    New {
        /// A folder that is new or empty
        dir: PathBuf,
    },
    /// Check a pack's folder, and make one file of it to share
    Pack {
        dir: PathBuf,
        #[arg(value_name = "OUT.zip")]
        out: PathBuf,
    },
}

#[derive(Args)]
pub struct Simulate {
    /// How long to play, at 60 ticks a second. It stops early at game over
    #[arg(long, value_name = "T")]
    ticks: u64,
    /// The level to start at
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    level: u32,
    /// Who flies the craft
    #[arg(long, default_value = "auto")]
    pilot: Pilot,
    /// classic, arcade, daily or swarm
    #[arg(long, default_value = "classic")]
    mode: Mode,
    /// Play a pack, as a folder or a zip, in place of a mode
    #[arg(long, value_name = "PATH", conflicts_with = "mode")]
    pack: Option<PathBuf>,
    /// How many ships the pilot flies
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=2))]
    players: u8,
    /// One of the pack's ships
    #[arg(long, value_name = "NAME", requires = "pack")]
    ship: Option<String>,
    /// One of the pack's difficulties
    #[arg(long, value_name = "NAME", requires = "pack")]
    difficulty: Option<String>,
    /// Save the game as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pilot {
    /// Shoots, dodges and collects power-ups
    Auto,
    /// Touches nothing
    Idle,
}

impl Meteor {
    pub(super) fn run(self, globals: &Globals, out: &mut impl Write) -> Result<(), Failure> {
        let mut world = World::new();
        match self {
            Self::Simulate(simulate) => simulate.run(globals, &mut world)?,
            Self::Replay { file } => replay(&file, &mut world)?,
            Self::New { dir } => {
                packs::create(&dir)?;
                let dir = dir.display();
                tell(format_args!("Wrote a pack. Play it with: pentacade {dir}"));
                return Ok(());
            }
            Self::Pack { dir, out } => return pack(&dir, &out),
        }
        let game = world.resource::<Game>();
        if !game.is_won && !game.last_words.is_empty() {
            tell(format_args!("The game was lost: {}", game.last_words));
        }
        if game.round.is_over_budget {
            tell("warning: the level reached its budget, so some spawns or rules were left out");
        }
        writeln!(out, "{}", Snapshot::take(&mut world).summary())?;
        Ok(())
    }
}

impl Simulate {
    fn run(self, globals: &Globals, world: &mut World) -> Result<(), Failure> {
        if self.record.is_some() && self.ticks > MAX_REPLAY_TICKS {
            return Err(Failure::Usage(format!(
                "--record takes at most {MAX_REPLAY_TICKS} ticks"
            )));
        }
        let campaign = match &self.pack {
            Some(path) => checked_pack(path)?.1,
            None => levels::load(&globals.home(), &Origin::Mode(self.mode)).map_err(report)?,
        };
        let seed = levels::seed(self.mode, globals.seed);
        let mut setup = Setup::new(self.mode, seed, campaign);
        (setup.level, setup.players) = (self.level, self.players.into());
        if let Some(name) = &self.ship {
            let stage = setup.campaign.stage(self.level);
            let ships = stage.ships.iter().map(|&ship| stage.thing(ship).name());
            setup.ships.fill(choose("ships", name, ships.collect())?);
        }
        if let Some(name) = &self.difficulty {
            let names = setup.campaign.difficulties().iter().map(|it| &*it.name);
            setup.difficulty = 1 + choose("difficulties", name, names.collect())?;
        }
        sim::start(world, &setup);
        if self.record.is_none() {
            sim::stop_recording(world);
        }
        for _ in 0..self.ticks {
            match self.pilot {
                _ if world.resource::<Game>().is_over() => break,
                Pilot::Auto => sim::step_on_autopilot(world),
                Pilot::Idle => sim::step(world, Inputs::default()),
            }
        }
        if let Some((path, replay)) = self.record.zip(sim::replay(world)) {
            replay_files::save(&replay, &path)?;
        }
        Ok(())
    }
}

fn choose(what: &str, wanted: &str, names: Vec<&str>) -> Result<u8, Failure> {
    let index = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(wanted));
    index.map(|index| index as u8).ok_or_else(|| {
        Failure::Usage(format!(
            "this pack's {what} are: {}",
            if names.is_empty() {
                "none".into()
            } else {
                names.join(", ")
            }
        ))
    })
}

fn report(problems: Problems) -> Failure {
    problems.iter().for_each(tell);
    Failure::Reported
}

/// Tells its warnings too.
fn checked_pack(path: &Path) -> Result<(Sources, Campaign), Failure> {
    let path = packs::root_of(path).unwrap_or(path.to_owned());
    let sources = levels::with_media(packs::sources(&path)?);
    let Checked { content, warnings } = sources.check().map_err(report)?;
    warnings.iter().for_each(tell);
    Ok((sources, content))
}

fn pack(folder: &Path, out: &Path) -> Result<(), Failure> {
    if rules::files::extension(out) != "zip" {
        return Err(Failure::Usage("OUT must end in .zip".into()));
    }
    let files = checked_pack(folder)?.0.pack.unwrap_or_default();
    Ok(storage::save(out, files.zip()?)?)
}

fn replay(path: &Path, world: &mut World) -> Result<(), Failure> {
    let mut playback = Playback::start(world, replay_files::load(path)?);
    playback.finish(world);
    let recorded = playback.replay();
    let is_faithful =
        |played: Replay| played.scores == recorded.scores && played.ticks() == recorded.ticks();
    if sim::replay(world).is_some_and(is_faithful) {
        Ok(())
    } else {
        let cause = ReplayError::Altered("the game does not end as it says");
        Err(Problem::new(cause).in_file(path).into())
    }
}
