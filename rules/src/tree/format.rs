//! Reading and writing a tree in either format.

use std::path::Path;

use super::loss::Loss;
use super::model::{Kind, SIZE_LIMIT, Tree};
use super::{fxml, text_file};
use crate::document::{Content, Fidelity, Opened};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::{files, preamble, text};

/// Enough of a file to tell what it is, even after a long licence comment.
const SAMPLE_BYTES: usize = 16 * 1024;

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

    /// The format that a file plainly has, even if it is faulty.
    pub fn of_content(bytes: &[u8]) -> Option<Self> {
        let start = text::decode_start(bytes, SAMPLE_BYTES);
        let above = text_file::split(&start);
        let body = above.body;
        if is_xml(body) {
            let signs = ["javafx", "<?import", "<AnchorPane", "<HBox", "<VBox"];
            return (signs.iter().any(|sign| body.contains(sign))).then_some(Self::Fxml);
        }
        // A list may hold the line `0 eggs`, and a maze the row `0 S 1`.
        let is_type_like = |word: &str| word.len() >= 4 && word.chars().all(char::is_alphabetic);
        let has_known_type =
            (body.lines().filter_map(type_of)).any(|word| Kind::named(word).is_some());
        let mut lines = body.lines().filter(|line| !preamble::is_filler(line));
        let is_all_nodes = !above.has_remarks()
            && lines.clone().next().is_some()
            && lines.all(|line| type_of(line).is_some_and(is_type_like));
        (has_known_type || is_all_nodes).then_some(Self::Text)
    }

    pub fn write(self, tree: &Tree) -> Result<String, fxml::Unwritable> {
        match self {
            Self::Text => Ok(text_file::write(tree)),
            Self::Fxml => fxml::export(tree),
        }
    }
}

fn is_xml(body: &str) -> bool {
    body.trim_start().starts_with('<')
}

/// The word after a line's position, if it starts with one.
fn type_of(line: &str) -> Option<&str> {
    let mut words = line
        .split(text::is_separator)
        .filter(|word| !word.is_empty());
    words.next().filter(|word| text_file::is_position(word))?;
    words.next()
}

/// Reads either format, told apart by content. The notes are all that the tree does not keep, in
/// the file's order. `path` only names the file in messages.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Opened<Tree>, Vec<Problem>> {
    let refuse = |problem: Problem| vec![problem.in_file(path)];
    files::check_size(bytes, SIZE_LIMIT).map_err(|problem| refuse(problem.erase()))?;
    let mut source = text::read(bytes).map_err(|cause| refuse(Problem::new(cause).erase()))?;
    let above = text_file::split(&source);
    let (content, losses, fidelity) = if is_xml(above.body) {
        let (length, lines) = (source.len() - above.body.len(), above.first_line - 1);
        let mut losses = text_file::remarks(&source, lines);
        // XML allows no title, and empty lines in its place keep the others' numbers.
        source.replace_range(..length, &"\n".repeat(lines));
        let (tree, others) = fxml::import(&source).map_err(|problem| refuse(problem.erase()))?;
        losses.extend(others);
        (tree, losses, Fidelity::Imported)
    } else {
        let refuse_all = |problems: Vec<Problem<_>>| {
            Vec::from_iter(problems.into_iter().map(Problem::erase).flat_map(refuse))
        };
        let tree = text_file::parse(&source).map_err(refuse_all)?;
        (tree, text_file::remarks(&source, usize::MAX), Fidelity::Own)
    };
    Ok(Opened {
        content,
        fidelity: if losses.is_empty() {
            fidelity
        } else {
            Fidelity::Partial
        },
        notes: losses.into_iter().map(|loss| loss.in_file(path)).collect(),
    })
}

impl Content for Tree {
    type Note = Problem<Loss>;

    const SIZE_LIMIT: u64 = SIZE_LIMIT;

    fn read(path: &Path, bytes: &[u8], _: &Progress) -> Result<Opened<Self>, Vec<Problem>> {
        read(path, bytes)
    }

    fn write(&self) -> String {
        text_file::write(self)
    }
}

/// Every problem that stops a file from opening. What reading would leave out is not one.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    read(path, bytes).err().unwrap_or_default()
}

/// Whether this is plainly a tree file or FXML, even a faulty one.
pub fn recognises(bytes: &[u8]) -> bool {
    Format::of_content(bytes).is_some()
}
