//! What a scene says of its files.

use std::path::Path;

use rules::problem::Problem;

/// A kind of file that people bring to a scene.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// In the plural, for a list of all that we read: "mazes".
    pub name: &'static str,
    /// Whether the content is plainly of this kind, even if it is faulty.
    pub recognises: fn(&[u8]) -> bool,
    /// Kinds are tried from the lowest number up, so one that recognises loosely has a high one.
    pub precedence: u8,
    /// Whether content that another kind recognises is of this one when the open scene or the
    /// file's folder says so.
    pub could_be: fn(&[u8]) -> bool,
    /// The names of folders that hold such files, in lower case.
    pub folders: &'static [&'static str],
    /// In a folder, `check` passes over files with other extensions unless they are recognised.
    /// With none at all, it passes over every file of this kind.
    pub extensions: &'static [&'static str],
    pub size_limit: u64,
    pub check: fn(&Path, &[u8]) -> Vec<Problem>,
}

/// A file that a scene writes for itself under `profiles/`.
#[derive(Clone, Copy)]
pub struct StoredFile {
    /// `slider` stands for `slider.ron`, `slider-2.ron` and so on, and for all in a folder `slider`.
    pub stem: &'static str,
    /// `rules::store::check`, for the file's type.
    pub check: fn(&str) -> Option<Problem>,
}
