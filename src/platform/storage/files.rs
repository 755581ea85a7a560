//! Reading within a size limit, and saving that never leaves half a file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use rules::files::{FileError, describe};
use rules::memory::Block;
use rules::problem::Problem;

/// Linux gives up on a chain of links at this length too.
const MAX_LINKS: usize = 40;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// False for a pipe or a device, which could keep a reader waiting for ever.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// From the root, with its links as they are.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The path with its links followed, if the file exists.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// Whether two paths lead to one file that exists.
pub fn same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// Reads a whole file, or refuses one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem<FileError>> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Ok(None);
        }
        // Pipes and devices report no length, so the read has a bound of its own.
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        io::Result::Ok((bytes.len() as u64 <= limit).then_some(bytes))
    };
    read()
        .map_err(|error| unreadable(path, &error))?
        .ok_or_else(|| Problem::new(FileError::TooLarge { limit }).in_file(path))
}

/// Reads a cached table straight into the memory where it is used. `None` if that fails.
pub fn read_block(path: &Path, limit: u64) -> Option<Block> {
    let length = fs::metadata(path).ok()?.len();
    let mut block = (1..=limit)
        .contains(&length)
        .then(|| Block::zeroed(length as usize))??;
    File::open(path).ok()?.read_exact(&mut block).ok()?;
    Some(block)
}

/// Replaces `path` so that a crash at any moment leaves the old file or the new one, whole.
/// The folder must exist.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem<FileError>> {
    replace(path, bytes.as_ref()).map_err(|error| unwritable(path, &error))
}

/// Like [`save`], and first makes any missing folders. For paths that we choose, not the user.
pub fn save_with_folders(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem<FileError>> {
    fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    save(path, bytes)
}

/// Removes a file, or a folder with all that it holds. One that is not there is no error.
pub fn remove(path: &Path) -> Result<(), Problem<FileError>> {
    let removed = if path.is_dir() {
        fs::remove_dir_all(path)
    } else {
        fs::remove_file(path)
    };
    match removed {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<(), Problem<FileError>> {
    fs::rename(from, to).map_err(|error| unwritable(from, &error))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem<FileError> {
    let cause = match error.kind() {
        ErrorKind::NotFound => FileError::NotFound,
        _ => FileError::Unreadable(describe(error)),
    };
    Problem::new(cause).in_file(path)
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Problem<FileError> {
    let reason = match error.kind() {
        // A folder "already exists" when it is a link to one that has gone, as on an unplugged drive.
        ErrorKind::NotFound | ErrorKind::AlreadyExists => "its folder is missing".to_owned(),
        _ => describe(error),
    };
    Problem::new(FileError::Unwritable(reason)).in_file(path)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A rename would replace a device or a pipe; a folder fails here with the right reason.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }

    let target = follow_links(path)?;
    let folder = folder_of(&target);
    let mut temporary = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder, |path| File::create_new(path))?;
    // Before the bytes, so that a private file's are never open to others.
    if let Some(existing) = existing {
        copy_access(&existing, temporary.as_file());
    }
    temporary.as_file_mut().write_all(bytes)?;
    match temporary.as_file().sync_all() {
        // Some network and virtual file systems have no fsync.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) => {}
        synced => synced?,
    }
    temporary.persist(&target)?;
    // Makes the rename durable. Windows cannot open a folder, and does not need to.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Saving through a link leaves the link, and writes the file that it names even if that is gone.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Keeps the owner and the permissions where the system allows; a refusal must not cost the work.
fn copy_access(from: &Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(to, Some(from.uid()), Some(from.gid()))
            .or_else(|_| fchown(to, None, Some(from.gid())));
    }
    let _ = to.set_permissions(from.permissions());
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
