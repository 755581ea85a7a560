//! Opening and saving a tree in either format.

use std::fs;
use std::path::Path;

use super::fxml::{self, Loss};
use super::model::{SIZE_LIMIT, Tree};
use super::text_file;
use crate::problem::Problem;
use crate::{files, text};

/// Enough of a file to tell what it is, even after a long licence comment.
const GLANCE: usize = 16 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Fxml,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn for_path(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "txt" => Some(Self::Text),
            "fxml" => Some(Self::Fxml),
            _ => None,
        }
    }

    fn of(source: &str) -> Self {
        if source.trim_start().starts_with('<') {
            Self::Fxml
        } else {
            Self::Text
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Opened {
    pub tree: Tree,
    pub format: Format,
    /// Everything in an FXML file that the tree does not keep, in the file's order.
    pub losses: Vec<Problem<Loss>>,
}

pub fn open(path: &Path) -> Result<Opened, Vec<Problem>> {
    let bytes = files::read_bytes(path, SIZE_LIMIT).map_err(|problem| vec![problem.erase()])?;
    read(path, &bytes)
}

/// Reads either format, told apart by content. `path` only names the file in messages.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Opened, Vec<Problem>> {
    files::check_size(bytes, SIZE_LIMIT).map_err(|problem| vec![problem.in_file(path).erase()])?;
    let source =
        text::read(bytes).map_err(|cause| vec![Problem::new(cause).in_file(path).erase()])?;
    let format = Format::of(&source);
    let (tree, losses) = match format {
        Format::Text => {
            let named = |problem: Problem<_>| problem.in_file(path).erase();
            let all_named = |problems: Vec<_>| problems.into_iter().map(named).collect::<Vec<_>>();
            (text_file::parse(&source).map_err(all_named)?, Vec::new())
        }
        Format::Fxml => {
            fxml::import(&source).map_err(|problem| vec![problem.in_file(path).erase()])?
        }
    };
    Ok(Opened {
        tree,
        format,
        losses: losses.into_iter().map(|loss| loss.in_file(path)).collect(),
    })
}

pub fn save(tree: &Tree, format: Format, path: &Path) -> Result<(), Problem> {
    let content = match format {
        Format::Text => text_file::write(tree),
        Format::Fxml => {
            fxml::export(tree).map_err(|cause| Problem::new(cause).in_file(path).erase())?
        }
    };
    files::save(path, content).map_err(Problem::erase)
}

/// Whether two paths name one existing file.
pub fn same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// Every problem that stops a file from opening. What an import would leave out is not one.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    read(path, bytes).err().unwrap_or_default()
}

/// Whether this is plainly a tree file or FXML, even a faulty one.
pub fn recognises(bytes: &[u8]) -> bool {
    let start = text::decode_start(bytes, GLANCE);
    match Format::of(&start) {
        Format::Fxml => ["javafx", "<?import", "<AnchorPane", "<HBox", "<VBox"]
            .iter()
            .any(|sign| start.contains(sign)),
        Format::Text => start.lines().any(looks_like_node),
    }
}

/// A position and then a word. A row of a maze (`0 S 1`) has no word that long.
fn looks_like_node(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let (Some(position), Some(name)) = (words.next(), words.next()) else {
        return false;
    };
    let is_position = position == "0"
        || position.starts_with("0-") && position.chars().all(|c| c == '-' || c.is_ascii_digit());
    is_position && name.len() >= 4 && name.chars().all(|c| c.is_ascii_alphabetic())
}
