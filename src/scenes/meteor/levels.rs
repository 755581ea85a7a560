//! Reads level files and ranks: the home's, or else those built into the program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use chrono::Datelike;
use rules::document::Fingerprint;
use rules::files::FileError;
use rules::job::Job;
use rules::meteor::{
    self, Campaign, Decoded, LevelError, MAX_FILE_BYTES, Media, Mode, Problems, Ranks, Record,
    Source, Sources, daily_seed, is_zip,
};
use rules::picture;
use rules::problem::Problem;
use rules::progress::Progress;

use super::packs;
use crate::app::Home;
use crate::platform::{clock, embedded, storage};

const RANKS_FILE: &str = "ranks.ron";

type Outcome<Success> = Result<Success, Problem<LevelError>>;

/// Where a campaign comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    Mode(Mode),
    /// One file, which serves for every level of a mode.
    Lone(Mode, PathBuf),
    /// A folder or a zip. Where there is neither, one of ours may have that name.
    Pack(PathBuf),
}

impl Origin {
    pub fn mode(&self) -> Mode {
        match *self {
            Self::Mode(mode) | Self::Lone(mode, _) => mode,
            Self::Pack(_) => Mode::default(),
        }
    }

    /// Its folder or its file, which need not exist.
    pub fn path(&self, home: &Home) -> PathBuf {
        match self {
            Self::Mode(mode) => folder(home, *mode),
            Self::Lone(_, path) | Self::Pack(path) => path.clone(),
        }
    }

    /// The files as they are now, before any picture or sound is decoded.
    pub fn files(&self, home: &Home) -> Outcome<Sources> {
        match self {
            Self::Mode(mode) => {
                let own = mode.is_customisable().then(|| in_folder(&self.path(home)));
                let own = own.transpose()?.filter(|own| !own.files.is_empty());
                Ok(own.unwrap_or_else(|| shipped_sources(*mode)))
            }
            Self::Lone(_, path) => Source::new(path, read(path)?).map(Sources::of_one),
            Self::Pack(path) if path.starts_with(packs::folder(home)) => packs::installed(path),
            Self::Pack(path) => packs::sources(path),
        }
    }

    pub fn campaign(&self, sources: &Sources) -> Result<Campaign, Problems> {
        match self {
            Self::Lone(..) => sources
                .check_alone(&sources.files[0].name)
                .map(|it| it.content),
            _ => sources.load(),
        }
    }
}

/// Where the home keeps a mode's campaign, if it has one.
pub fn folder(home: &Home, mode: Mode) -> PathBuf {
    home.levels().join(mode.folder())
}

pub fn load(home: &Home, origin: &Origin) -> Result<Campaign, Problems> {
    let sources = origin.files(home).map_err(|problem| vec![problem])?;
    origin.campaign(&with_media(sources))
}

/// Which of a record's boards a campaign's games go on; `None` for our own levels of a mode.
pub fn board(mode: Mode, campaign: &Campaign) -> Option<String> {
    let Some(pack) = campaign.pack() else {
        return (!campaign.plays_like(&shipped(mode))).then(|| "changed".to_owned());
    };
    let is_changed = packs::shipped(&pack.id).is_some_and(|ours| !ours.play_like(campaign));
    Some(if is_changed {
        format!("changed {}", pack.id)
    } else {
        board_of_pack(&pack.id)
    })
}

pub fn board_of_pack(id: &str) -> String {
    format!("pack {id}")
}

/// Whether a board's games count towards the rank: those of the modes and of our packs, unchanged.
pub fn is_ranked(board: Option<&str>) -> bool {
    static OURS: LazyLock<Vec<String>> = LazyLock::new(|| {
        packs::shipped_ids()
            .iter()
            .map(|id| board_of_pack(id))
            .collect()
    });
    board.is_none_or(|board| OURS.iter().any(|ours| ours == board))
}

pub fn ranked(record: &Record) -> impl Iterator<Item = &Record> {
    let boards = record
        .boards
        .iter()
        .filter(|(name, _)| is_ranked(Some(name)));
    boards.map(|(_, board)| board).chain([record])
}

pub fn rank_score(record: &Record) -> u64 {
    ranked(record)
        .map(|board| board.total_score)
        .fold(0, u64::saturating_add)
}

/// The level files directly in `folder`, which need not exist.
pub fn in_folder(folder: &Path) -> Outcome<Sources> {
    Sources::new(Some(folder), files_in(folder)?, read)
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

/// What is known of the files that have been decoded, so that none is checked twice for the game,
/// the workshop or `check`.
fn decoded() -> MutexGuard<'static, BTreeMap<Fingerprint, Decoded>> {
    static DECODED: Mutex<BTreeMap<Fingerprint, Decoded>> = Mutex::new(BTreeMap::new());
    DECODED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads the pictures and sounds of these names that are in `folder`.
pub(super) fn media_in(folder: Option<&Path>, names: BTreeSet<String>) -> Media {
    Media::read(names, |name| {
        let path = folder?.join(name);
        storage::is_file(&path).then(|| Ok(storage::read(&path, picture::MAX_FILE_BYTES)?.into()))
    })
}

/// The files that the sources name, as the job that decodes those which are new.
pub(super) fn media_of(sources: &Sources) -> Media {
    let beside = || media_in(sources.folder.as_deref(), sources.media_names());
    recalled(sources.media_in_pack().unwrap_or_else(beside))
}

/// Where the pictures and sounds of level files would be.
pub(super) fn media_paths(sources: &Sources) -> Vec<PathBuf> {
    let names = sources.media_names().into_iter();
    names
        .filter_map(|name| Some(sources.folder.as_ref()?.join(name)))
        .collect()
}

fn recalled(mut media: Media) -> Media {
    media.recall(&decoded());
    media
}

pub(super) fn note_decoded(media: Media) -> Media {
    decoded().extend(media.decoded());
    media
}

/// Decodes any new file at once.
pub(super) fn checked(media: Media) -> Media {
    note_decoded(recalled(media).run(&Progress::default()))
}

pub fn with_media(sources: Sources) -> Sources {
    Sources {
        media: checked(media_of(&sources)),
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
        if let Err(problem) = storage::save_with_folders(&folder.join(&file.name), &file.bytes) {
            for written in &files[..count] {
                // The failure to report is the first one.
                let _ = storage::remove(&folder.join(&written.name));
            }
            return Err(problem.map(LevelError::File));
        }
    }
    Ok(folder)
}

/// Every problem in a level file, a table of ranks, a replay or a pack's zip.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    match is_zip(bytes) {
        true => check_pack(path),
        false => meteor::check(path, bytes, |sources| checked(media_of(sources))),
    }
}

fn check_pack(path: &Path) -> Vec<Problem> {
    let sources = packs::sources(path).map_err(|problem| vec![problem]);
    let checked = sources.and_then(|sources| with_media(sources).check());
    let problems = checked.map_or_else(|problems| problems, |checked| checked.warnings);
    problems.into_iter().map(Problem::erase).collect()
}

/// A pack's problems, or else how the ranges of the level files in `folder` fail to meet.
pub fn check_folder(folder: &Path) -> Vec<Problem> {
    match packs::root_of(folder) {
        Some(root) => check_pack(&root),
        None => meteor::check_campaign(folder, in_folder(folder)),
    }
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
