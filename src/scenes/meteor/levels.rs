//! Reads level files and ranks: the home's, or else those built into the program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use chrono::Datelike;
use rules::files::FileError;
use rules::job::Job;
use rules::meteor::{
    self, Campaign, DecodePictures, LevelError, MAX_FILE_BYTES, Mode, Pictures, Problems, Ranks,
    Source, Sources, daily_seed,
};
use rules::picture;
use rules::problem::Problem;
use rules::progress::Progress;

use crate::app::Home;
use crate::platform::{clock, embedded, storage};

const RANKS_FILE: &str = "ranks.ron";

type Outcome<Success> = Result<Success, Problem<LevelError>>;

/// Where the home keeps a mode's campaign, if it has one.
pub fn folder(home: &Home, mode: Mode) -> PathBuf {
    home.levels().join(mode.folder())
}

/// The files of the mode's campaign as they are now, with their pictures.
pub fn sources(home: &Home, mode: Mode) -> Result<Sources, Problems> {
    let sources = level_files(home, mode).map_err(|problem| vec![problem])?;
    Ok(with_pictures(sources))
}

/// Like [`sources`], before any picture is looked for.
pub(super) fn level_files(home: &Home, mode: Mode) -> Outcome<Sources> {
    let own = mode
        .is_customisable()
        .then(|| in_folder(&folder(home, mode)));
    let own = own.transpose()?.filter(|own| !own.files.is_empty());
    Ok(own.unwrap_or_else(|| shipped_sources(mode)))
}

/// The level files directly in `folder`, which need not exist.
pub fn in_folder(folder: &Path) -> Outcome<Sources> {
    Sources::new(Some(folder), files_in(folder)?, read)
}

pub(super) fn lone_file(path: &Path) -> Outcome<Sources> {
    Source::new(path, read(path)?).map(Sources::of_one)
}

/// A campaign in which one file serves for every level.
pub fn read_alone(path: &Path) -> Result<Campaign, Problems> {
    let sources = lone_file(path).map_err(|problem| vec![problem])?;
    with_pictures(sources).load_alone()
}

pub(super) fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = match storage::list(folder) {
        Err(_) if !storage::is_folder(folder) => Vec::new(),
        listed => listed.map_err(|problem| problem.map(LevelError::File))?,
    };
    let files = entries.into_iter().filter(|entry| !entry.is_folder);
    Ok(files.map(|entry| entry.path).collect())
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    storage::read(path, MAX_FILE_BYTES).map_err(|problem| problem.map(LevelError::File))
}

/// What is known of the pictures that have been decoded, so that none is decoded twice for the game,
/// the workshop or `check`.
fn decoded() -> MutexGuard<'static, Pictures> {
    static DECODED: Mutex<Pictures> = Mutex::new(Pictures::new());
    DECODED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads the pictures of these names that are in `folder`, for a job to decode.
pub(super) fn read_pictures(folder: Option<&Path>, names: BTreeSet<String>) -> DecodePictures {
    let known = decoded().clone();
    DecodePictures::new(names, &known, |name| {
        let path = folder?.join(name);
        storage::is_file(&path).then(|| storage::read(&path, picture::MAX_FILE_BYTES))
    })
}

pub(super) fn note_decoded(pictures: Pictures) -> Pictures {
    decoded().extend(pictures.clone());
    pictures
}

/// Decodes any new picture at once.
fn pictures_of(sources: &Sources) -> Pictures {
    let job = read_pictures(sources.folder.as_deref(), sources.picture_names());
    note_decoded(job.run(&Progress::default()))
}

pub(super) fn with_pictures(sources: Sources) -> Sources {
    Sources {
        pictures: pictures_of(&sources),
        ..sources
    }
}

pub fn shipped_sources(mode: Mode) -> Sources {
    let files = embedded::levels_under(mode.folder()).into_iter();
    let direct = files.filter(|(path, _)| path.components().count() == 1);
    let paths = direct.map(|(path, _)| Path::new(mode.folder()).join(path));
    let read = |path: &Path| Ok(embedded::level(path).unwrap_or_default().to_vec());
    Sources::new(None, paths.collect(), read).expect("a test loads each shipped campaign")
}

pub fn shipped(mode: Mode) -> Campaign {
    shipped_sources(mode)
        .load()
        .expect("a test loads each shipped campaign")
}

/// Copies the shipped campaign into the home, unless that has its own, and returns the folder. It
/// writes every file or none, as half a campaign would hide the shipped one.
pub fn customise(home: &Home, mode: Mode) -> Outcome<PathBuf> {
    let folder = folder(home, mode);
    if !in_folder(&folder)?.files.is_empty() {
        return Ok(folder);
    }
    let files = shipped_sources(mode).files;
    for (count, file) in files.iter().enumerate() {
        if let Err(problem) = storage::save_with_folders(&folder.join(file.name()), &file.bytes) {
            for written in &files[..count] {
                // The failure to report is the first one.
                let _ = storage::remove(&folder.join(written.name()));
            }
            return Err(problem.map(LevelError::File));
        }
    }
    Ok(folder)
}

/// Every problem in a level file, a table of ranks or a replay.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    meteor::check(path, bytes, pictures_of)
}

/// How the ranges of the level files in `folder` fail to meet.
pub fn check_folder(folder: &Path) -> Vec<Problem> {
    meteor::check_campaign(folder, in_folder(folder))
}

pub(super) fn ranks_file(home: &Home) -> PathBuf {
    home.levels().join(RANKS_FILE)
}

/// The home's table of ranks, or ours if it has none.
pub fn ranks(home: &Home) -> Outcome<Ranks> {
    let path = ranks_file(home);
    match read(&path) {
        Err(problem) if problem.cause == FileError::NotFound.into() => Ok(shipped_ranks()),
        bytes => Ranks::read(&bytes?).map_err(|problem| problem.in_file(&path)),
    }
}

pub fn shipped_ranks() -> Ranks {
    Ranks::read(embedded::level(RANKS_FILE).unwrap_or_default())
        .expect("a test loads the shipped ranks")
}

/// The UTC date, as scores keep it.
pub fn today() -> String {
    clock::now().to_utc().date_naive().to_string()
}

/// The seed that the user chose, or else today's in Daily and a fresh one in other modes.
pub fn seed(mode: Mode, chosen: Option<u64>) -> u64 {
    chosen.unwrap_or_else(|| match mode {
        Mode::Daily => todays_seed(),
        _ => rules::random::fresh_seed(),
    })
}

pub fn todays_seed() -> u64 {
    let now = clock::now().to_utc();
    daily_seed(now.year().unsigned_abs(), now.month(), now.day())
}
