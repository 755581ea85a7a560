//! Which campaign and ranks apply: the home's, or else those built into the program.

use std::path::PathBuf;

use chrono::{Datelike, Utc};
use rules::files::{self, FileError};
use rules::meteor::{
    Campaign, LevelError, MAX_FILE_BYTES, Mode, Problems, Ranks, Sources, daily_seed,
};
use rules::problem::Problem;
use rules::text;

use crate::app::{Home, embedded};

const RANKS_FILE: &str = "ranks.ron";

/// Where the home keeps a mode's campaign, if it has one.
pub fn folder(home: &Home, mode: Mode) -> PathBuf {
    home.levels().join(mode.folder())
}

/// The files of the mode's campaign as they are now. They are small enough to poll.
pub fn sources(home: &Home, mode: Mode) -> Result<Sources, Problems> {
    if !mode.is_customisable() {
        return Ok(shipped_sources(mode));
    }
    let own = Sources::in_folder(&folder(home, mode)).map_err(|problem| vec![problem])?;
    Ok(own.unwrap_or_else(|| shipped_sources(mode)))
}

pub fn shipped_sources(mode: Mode) -> Sources {
    Sources::embedded(mode, embedded::levels_under(mode.folder()))
}

pub fn shipped(mode: Mode) -> Campaign {
    shipped_sources(mode)
        .load()
        .expect("a test loads each shipped campaign")
}

/// Copies the shipped campaign into the home, unless that has its own, and returns the folder.
pub fn customise(home: &Home, mode: Mode) -> Result<PathBuf, Problem<LevelError>> {
    let folder = folder(home, mode);
    shipped_sources(mode).copy_to(&folder)?;
    Ok(folder)
}

/// The home's table of ranks, or ours if it has none.
pub fn ranks(home: &Home) -> Result<Ranks, Problem<LevelError>> {
    let path = home.levels().join(RANKS_FILE);
    match files::read_text(&path, MAX_FILE_BYTES) {
        Ok(source) => Ranks::parse(&source).map_err(|problem| problem.in_file(&path)),
        Err(problem) if problem.cause == FileError::NotFound => Ok(shipped_ranks()),
        Err(problem) => Err(problem.map(LevelError::File)),
    }
}

pub fn shipped_ranks() -> Ranks {
    let source = text::decode(embedded::level(RANKS_FILE).unwrap_or_default());
    Ranks::parse(&source).expect("a test loads the shipped ranks")
}

/// The UTC date, as scores keep it.
pub fn today() -> String {
    Utc::now().date_naive().to_string()
}

/// The seed that the user chose, or else today's in Daily and a fresh one in other modes.
pub fn seed(mode: Mode, chosen: Option<u64>) -> u64 {
    chosen.unwrap_or_else(|| match mode {
        Mode::Daily => todays_seed(),
        _ => rules::random::fresh_seed(),
    })
}

pub fn todays_seed() -> u64 {
    let now = Utc::now();
    daily_seed(now.year().unsigned_abs(), now.month(), now.day())
}
