//! Finds, reads, writes and installs packs: the home's, or else those built into the program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rules::meteor::design::Manifest;
use rules::meteor::design::forms::quoted;
use rules::meteor::{Blob, LevelError, MANIFEST, MAX_PACK_BYTES, PackFiles, Sources, pack_id};
use rules::problem::Problem;
use rules::{files, text};

use crate::app::Home;
use crate::platform::{embedded, storage};

const FOLDER: &str = "meteor/packs";
const STARTER: &str = "meteor/starter";
const STARTER_NAME: &str = "\"My game\"";
/// A folder with a `pack.ron` is searched no further than this many files and folders.
const MAX_ENTRIES: usize = 20_000;

type Outcome<Success> = Result<Success, Problem<LevelError>>;

/// What the lobby shows of a pack.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub id: String,
    pub path: PathBuf,
    /// With only a name, if it cannot be read.
    pub manifest: Manifest,
    pub cover: Option<Blob>,
}

pub fn folder(home: &Home) -> PathBuf {
    home.levels().join(FOLDER)
}

fn refusal(path: &Path, cause: impl Into<String>) -> Problem<LevelError> {
    Problem::new(LevelError::Pack(cause.into())).in_file(path)
}

fn is_root(folder: &Path) -> bool {
    [MANIFEST, "Pack.ron", "PACK.RON"]
        .iter()
        .any(|name| storage::is_file(&folder.join(name)))
}

/// The pack that `path` is the folder of, or one of the RON files of.
pub fn root_of(path: &Path) -> Option<PathBuf> {
    if storage::is_folder(path) {
        return is_root(path).then(|| path.to_owned());
    }
    let path = Some(path).filter(|it| files::extension(it) == "ron" && storage::is_file(it))?;
    let root = |path: &Path| {
        path.ancestors()
            .skip(1)
            .take(3)
            .find(|it| is_root(it))
            .map(Path::to_owned)
    };
    let found = root(path).filter(|root| !root.as_os_str().is_empty());
    found.or_else(|| root(&storage::absolute(path)))
}

/// The folders inside a pack, to watch.
pub(super) fn inner_folders(root: &Path) -> Vec<PathBuf> {
    let entries = is_root(root).then(|| storage::walk(root).take(MAX_ENTRIES));
    let folders = entries
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.is_folder);
    folders.map(|entry| entry.path).collect()
}

fn read(path: &Path, wanted: impl Fn(&str) -> bool) -> Outcome<PackFiles> {
    let read =
        |path: &Path| storage::read(path, MAX_PACK_BYTES).map_err(|it| it.map(LevelError::File));
    if !storage::is_folder(path) {
        return PackFiles::unzip(path, &read(path)?, wanted);
    } else if !is_root(path) {
        return PackFiles::new(path, []);
    }
    let root = storage::real_path(path).unwrap_or_default();
    let (mut found, mut bytes) = (Vec::new(), 0);
    for (count, entry) in storage::walk(path).enumerate() {
        let entry = entry.map_err(|problem| problem.map(LevelError::File))?;
        let parts = entry.path.strip_prefix(path).unwrap_or(&entry.path).iter();
        let name = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
        if !storage::real_path(&entry.path).is_some_and(|real| real.starts_with(&root)) {
            return Err(refusal(&entry.path, "this link leads outside the pack"));
        } else if !entry.is_folder && PackFiles::takes(&name) && wanted(&name) {
            let content = read(&entry.path)?;
            bytes += content.len() as u64;
            found.push((name, content.into()));
        }
        PackFiles::check_limits(path, found.len().max(count / 10), bytes)?;
    }
    // `.` has no name to go by.
    PackFiles::new(
        if path.file_name().is_some() {
            path
        } else {
            &root
        },
        found,
    )
}

/// A folder or a zip, before any picture or sound is decoded.
pub fn sources(path: &Path) -> Outcome<Sources> {
    Sources::of_pack(read(path, |_| true)?)
}

/// One in the home's folder of packs or, if it is not there, ours of that name.
pub(super) fn installed(path: &Path) -> Outcome<Sources> {
    let ours = (!storage::exists(path)).then(|| shipped(&pack_id(path)));
    ours.flatten().map_or_else(|| sources(path), Ok)
}

fn embedded_pack(folder: &str) -> Option<PackFiles> {
    let files = embedded::levels_under(folder).into_iter();
    let named = |(path, bytes): (&Path, &[u8])| {
        (
            path.to_string_lossy().replace('\\', "/"),
            bytes.to_vec().into(),
        )
    };
    PackFiles::new(Path::new(folder), files.map(named)).ok()
}

pub fn shipped(id: &str) -> Option<Sources> {
    Sources::of_pack(embedded_pack(&format!("{FOLDER}/{id}"))?).ok()
}

pub fn shipped_ids() -> BTreeSet<String> {
    let paths = embedded::levels_under(FOLDER).into_iter();
    paths
        .filter_map(|(path, _)| Some(path.iter().next()?.to_str()?.to_owned()))
        .collect()
}

/// Ours, and then the rest by name. Of two with one id, a folder hides a zip, and either hides ours.
pub fn list(home: &Home) -> Vec<Listing> {
    let (folder, ours) = (folder(home), shipped_ids());
    let mut entries = storage::list(&folder).unwrap_or_default();
    entries.retain(|entry| match entry.is_folder {
        _ if files::is_hidden(&entry.path) => false,
        true => is_root(&entry.path),
        false => files::extension(&entry.path) == "zip",
    });
    entries.sort_by_key(|entry| !entry.is_folder);
    let paths = entries.into_iter().map(|entry| entry.path);
    let mut paths = Vec::from_iter(paths.chain(ours.iter().map(|id| folder.join(id))));
    paths.sort_by_cached_key(|path| (!ours.contains(&pack_id(path)), pack_id(path)));
    paths.dedup_by_key(|path| pack_id(path));
    paths.into_iter().map(listing).collect()
}

fn listing(path: PathBuf) -> Listing {
    let id = pack_id(&path);
    let read = |name: &str| {
        let is_wanted = |file: &str| file.eq_ignore_ascii_case(MANIFEST) || file.ends_with(name);
        let files = match storage::exists(&path) {
            true => read(&path, is_wanted).ok()?,
            false => embedded_pack(&format!("{FOLDER}/{id}"))?,
        };
        let any_case = || {
            files
                .files
                .iter()
                .find(|it| it.0.eq_ignore_ascii_case(name))
        };
        files.find(name).or_else(|| Some(any_case()?.1)).cloned()
    };
    let manifest = read(MANIFEST).and_then(|it| Manifest::parse(&text::decode(&it), None).ok());
    let manifest = manifest.unwrap_or_else(|| Manifest {
        name: files::file_name(&path),
        ..Manifest::default()
    });
    Listing {
        cover: manifest.cover.as_ref().and_then(|name| read(&name.0)),
        manifest,
        id,
        path,
    }
}

/// Makes a folder of the files: all of them, or none.
pub(super) fn unpack(pack: &PackFiles, folder: &Path) -> Outcome<()> {
    if storage::exists(folder) && !storage::list(folder).is_ok_and(|it| it.is_empty()) {
        return Err(refusal(
            folder,
            "this is there already, and is not an empty folder",
        ));
    }
    // Without its `pack.ron`, half a pack is not taken for one.
    let mut files = Vec::from_iter(&pack.files);
    files.sort_by_key(|(name, _)| name.eq_ignore_ascii_case(MANIFEST));
    let was_there = storage::exists(folder);
    let save =
        |(name, blob): (&String, &Blob)| storage::save_with_folders(&folder.join(name), blob);
    files.into_iter().try_for_each(save).map_err(|problem| {
        // The failure to report is the first one.
        let _ = storage::remove(folder);
        let _ = was_there.then(|| storage::make_folder(folder));
        problem.map(LevelError::File)
    })
}

/// Writes the starter pack, named after its folder.
pub fn create(folder: &Path) -> Outcome<()> {
    let name = files::file_name(&storage::absolute(folder));
    create_named(folder, &rules::meteor::design::title_of(&name))
}

pub(super) fn create_named(folder: &Path, name: &str) -> Outcome<()> {
    let mut pack = embedded_pack(STARTER).expect("a test plays the starter");
    if let Some(manifest) = pack
        .files
        .get_mut(MANIFEST)
        .filter(|_| !name.trim().is_empty())
    {
        let named = text::decode(manifest).replace(STARTER_NAME, &quoted(&text::clip(name)));
        *manifest = named.into_bytes().into();
    }
    unpack(&pack, folder)
}

/// An id like `wanted` that no pack of the home has.
pub(super) fn free_id(home: &Home, wanted: &str) -> String {
    let taken = list(home);
    let ids = (1..).map(|copy| match copy {
        1 => wanted.to_owned(),
        _ => format!("{wanted}-{copy}"),
    });
    let is_free = |id: &String| {
        taken.iter().all(|pack| pack.id != *id) && !storage::exists(&folder(home).join(id))
    };
    ids.into_iter().find(is_free).unwrap_or_default()
}

/// Saves a pack as a zip in the home, and returns its id there. `None` if that would replace
/// another zip, and it has not been told whether it `replaces` that. A folder is someone's work in
/// progress, and is never replaced.
pub(super) fn install(
    home: &Home,
    pack: &PackFiles,
    replaces: Option<bool>,
) -> Outcome<Option<String>> {
    let id = pack_id(&pack.path);
    let namesake = list(home)
        .into_iter()
        .find(|other| other.id == id)
        .map(|it| it.path);
    let is_same = |path: &PathBuf| {
        installed(path).is_ok_and(|other| other.pack.is_some_and(|it| it.files == pack.files))
    };
    let path = match (namesake, replaces) {
        (Some(path), _) if is_same(&path) => return Ok(Some(id)),
        (Some(path), None) if storage::is_file(&path) => return Ok(None),
        (Some(path), Some(true)) if storage::is_file(&path) => path,
        _ => folder(home).join(free_id(home, &id) + ".zip"),
    };
    storage::save_with_folders(&path, pack.zip()?).map_err(|it| it.map(LevelError::File))?;
    Ok(Some(pack_id(&path)))
}
