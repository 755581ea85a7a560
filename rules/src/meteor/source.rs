//! One RON file of a campaign.

use std::path::{Path, PathBuf};

use super::assets::MediaKind;
use super::error::{LevelError, Problems};
use super::level::Level;
use super::pack_files::{LEVELS_FOLDER, MANIFEST};
use super::reader::problem_in_field;
use crate::problem::Problem;
use crate::ron_syntax::{self, Node};
use crate::{files, text};

/// The limit for each RON file.
pub const MAX_FILE_BYTES: u64 = 128 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Level,
    Definitions,
    Manifest,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// Its path within its campaign's folder, or its pack.
    pub name: String,
    pub role: Role,
    pub text: String,
    pub bytes: Vec<u8>,
    /// For a level.
    fields: Option<Result<Level, Problems>>,
    /// It is a level that gives its `first`. Any other follows the file before it.
    pub(super) is_numbered: bool,
    /// The pictures and sounds that it names.
    pub(super) media: Vec<String>,
}

/// The text of one of our RON files.
pub(super) fn text_of(bytes: &[u8]) -> Result<String, Problem<LevelError>> {
    files::check_size(bytes, MAX_FILE_BYTES).map_err(|problem| problem.map(LevelError::File))?;
    text::read(bytes).map_err(|cause| Problem::new(cause.into()))
}

impl Source {
    /// A level. Refuses only a file that is too large or is not text.
    pub fn new(path: impl Into<PathBuf>, bytes: Vec<u8>) -> Result<Self, Problem<LevelError>> {
        let path = path.into();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        Self::with_role(path, name, Role::Level, bytes)
    }

    /// Its place in the pack at `root` says what it is.
    pub fn in_pack(root: &Path, name: &str, bytes: Vec<u8>) -> Result<Self, Problem<LevelError>> {
        let role = match name.to_lowercase().as_str() {
            MANIFEST => Role::Manifest,
            name if name.starts_with(LEVELS_FOLDER) => Role::Level,
            _ => Role::Definitions,
        };
        Self::with_role(root.join(name), name.to_owned(), role, bytes)
    }

    fn with_role(
        path: PathBuf,
        name: String,
        role: Role,
        bytes: Vec<u8>,
    ) -> Result<Self, Problem<LevelError>> {
        let text = text_of(&bytes).map_err(|problem| problem.in_file(&path))?;
        let fields = (role == Role::Level).then(|| Level::parse_fields(&text));
        let is_numbered = ron_syntax::parse(&text).is_ok_and(|file| file.get("first").is_some());
        let mut media = media_in(&text);
        // These two may have any ending.
        for level in fields.iter().flatten() {
            media.extend([level.background.clone(), level.sprite_sheet.image.clone()]);
        }
        Ok(Self {
            path,
            name,
            role,
            text,
            bytes,
            fields,
            is_numbered,
            media,
        })
    }

    /// Its dials, which may conflict. `None` if it is no level, or cannot be read.
    pub fn level(&self) -> Option<&Level> {
        self.fields.as_ref()?.as_ref().ok()
    }

    /// Gives a level that does not say where it goes the number `first`.
    pub(super) fn number(&mut self, first: u32) {
        if let Some(Ok(level)) = self.fields.as_mut().filter(|_| !self.is_numbered) {
            (level.first, level.last) = (first, first);
        }
    }

    /// A level's dials, or their mistakes.
    pub(super) fn dials(&self) -> Result<&Level, Problems> {
        let name_file = |problem: &Problem<_>| problem.clone().in_file(&self.path);
        match &self.fields {
            Some(Ok(level)) => Ok(level),
            Some(Err(problems)) => Err(problems.iter().map(name_file).collect()),
            None => Err(vec![name_file(&Problem::new(LevelError::NotALevel))]),
        }
    }

    pub(super) fn problem(&self, field: &str, cause: LevelError) -> Problem<LevelError> {
        problem_in_field(&self.text, field, cause).in_file(&self.path)
    }

    /// The file once it says `text`. It keeps its encoding and each line's ending, unless the new
    /// text would not read back from them.
    pub fn with_text(&self, text: &str) -> Result<Self, Problem<LevelError>> {
        let reads_back = |bytes: &Vec<u8>| text::read(bytes).is_ok_and(|read| read == text);
        let as_before = |old: &str| Some(with_endings_of(old, text));
        let in_place = text::edit(&self.bytes, as_before).filter(reads_back);
        let bytes = in_place.unwrap_or_else(|| {
            let is_windows = self.bytes.windows(2).any(|pair| pair == b"\r\n");
            with_endings_of(if is_windows { "\r\n" } else { "" }, text).into()
        });
        let mut new = Self::with_role(self.path.clone(), self.name.clone(), self.role, bytes)?;
        new.number(self.level().map_or(1, |level| level.first));
        Ok(new)
    }
}

/// All the text in quotes in a RON file that ends as a picture or a sound does.
pub(super) fn media_in(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    if let Ok(file) = ron_syntax::parse(text) {
        note_media(&file, &mut names);
    }
    names
}

fn note_media(node: &Node, names: &mut Vec<String>) {
    let could_be = |text: &&str| MediaKind::of(text.trim_end_matches(['"', '#'])).is_some();
    let name = Some(node.text())
        .filter(|_| node.items.is_empty())
        .filter(could_be);
    names.extend(name.and_then(|name| ron::from_str(name).ok()));
    (node.items.iter()).for_each(|item| note_media(&item.value, names));
}

/// `new`, whose lines end in `\n`, with the byte order mark and the line endings of `old`. Lines
/// are paired from the start up to the first that differs, and from the end after that.
fn with_endings_of(old: &str, new: &str) -> String {
    let body = old.trim_start_matches('\u{feff}');
    let mut lines = Vec::new();
    let mut rest = body;
    while let Some(end) = rest.find(['\r', '\n']) {
        let after = end
            + if rest[end..].starts_with("\r\n") {
                2
            } else {
                1
            };
        lines.push((&rest[..end], &rest[end..after]));
        rest = &rest[after..];
    }
    let new_lines = Vec::from_iter(new.split('\n'));
    let same_start = lines
        .iter()
        .zip(&new_lines)
        .take_while(|(a, b)| a.0 == **b)
        .count();
    let mut text = old[..old.len() - body.len()].to_owned();
    for (index, line) in new_lines.iter().enumerate() {
        let from_end = (lines.len() + 1 + index).saturating_sub(new_lines.len());
        let partner = if index < same_start { index } else { from_end };
        text += line;
        if index + 1 < new_lines.len() {
            text += (lines.get(partner).or(lines.last())).map_or("\n", |(_, ending)| ending);
        }
    }
    text
}
