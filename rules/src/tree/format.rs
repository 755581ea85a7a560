//! Reading and writing a tree in either format.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::fxml;
use super::kind::Kind;
use super::limits::SIZE_LIMIT;
use super::loss::Loss;
use super::markup::document::Document;
use super::markup::warnings::warnings;
use super::markup::xml::ImportError;
use super::model::Tree;
use super::refusal::Refusal;
use super::text_file;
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

    /// Text is for a plain tree alone.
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

/// Reads either format, told apart by content. FXML is kept whole. `path` only names the file in
/// messages.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Opened<Tree>, Vec<Problem>> {
    let is_fxml = bytes.len() as u64 <= SIZE_LIMIT
        && text::read(bytes).is_ok_and(|source| is_xml(text_file::split(&source).body));
    if !is_fxml {
        return read_plain(path, bytes);
    }
    let (source, encoding) = text::as_it_is(bytes);
    // Plain ASCII is also what it declares itself to be.
    let declared =
        text::declared_label(bytes).and_then(|label| Encoding::for_label(label.as_bytes()));
    let declared = declared.filter(|it| bytes.is_ascii() && it.is_ascii_compatible());
    let content = Tree::of_fxml(&source, declared.unwrap_or(encoding))
        .map_err(|problem| vec![problem.erase().in_file(path)])?;
    // A few old encodings have two ways to write one character.
    let is_exact = encoding == UTF_8 || content.bytes() == bytes;
    Ok(Opened {
        content,
        fidelity: if is_exact {
            Fidelity::Own
        } else {
            Fidelity::Imported
        },
        notes: Vec::new(),
    })
}

impl Tree {
    fn of_fxml(source: &str, encoding: &'static Encoding) -> Result<Self, Problem<ImportError>> {
        Self::new(Document::parse(source, encoding)?, false)
            .map_err(|refusal| Problem::new(refusal.into()))
    }

    /// The format that Save writes.
    pub fn format(&self) -> Format {
        if self.is_plain {
            Format::Text
        } else {
            Format::Fxml
        }
    }

    /// The document that its export is, with the same nodes under the same keys.
    pub fn to_fxml(&self) -> Result<Self, Refusal> {
        if !self.is_plain {
            return Ok(self.clone());
        }
        let source = fxml::export(self).map_err(|cause| Refusal::Unwritable(cause.character))?;
        let mut document = Document::parse(&source, UTF_8).map_err(|_| Refusal::TooLarge)?;
        Arc::make_mut(&mut document.root).rekey(&mut self.nodes.iter().map(|node| node.key));
        document.check_limits()?;
        Self::new(document, false)
    }

    /// What a `.txt` file keeps of it, and what it does not.
    pub fn to_plain(&self, path: &Path) -> Result<Opened<Self>, Vec<Problem>> {
        read_plain(path, &self.bytes())
    }
}

/// A tree goes to and from a job as its file, so that what arrives has kept the rules.
impl Serialize for Tree {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        (
            self.write(),
            self.fxml().map(|document| document.encoding().name()),
        )
            .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<In: Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
        let (source, label) = <(String, Option<String>)>::deserialize(input)?;
        match label.and_then(|label| Encoding::for_label(label.as_bytes())) {
            Some(encoding) => Self::of_fxml(&source, encoding).map_err(de::Error::custom),
            None => text_file::parse(&source).map_err(|problems| de::Error::custom(&problems[0])),
        }
    }
}

/// Reads either format as a plain tree. The notes are all that it does not keep, in the file's order.
pub fn read_plain(path: &Path, bytes: &[u8]) -> Result<Opened<Tree>, Vec<Problem>> {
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
        self.fxml()
            .map_or_else(|| text_file::write(self), Document::source)
    }

    fn encoding(&self) -> Option<&'static str> {
        let encoding = self.fxml()?.encoding();
        (encoding != UTF_8).then(|| encoding.name())
    }
}

/// Every problem that stops a file from opening, or else what JavaFX would find wrong with it.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let warn = |opened: Opened<Tree>| {
        let warnings = opened.content.fxml().into_iter().flat_map(warnings);
        warnings
            .map(|warning| warning.erase().in_file(path))
            .collect()
    };
    read(path, bytes).map_or_else(|problems| problems, warn)
}

/// Whether this is plainly a tree file or FXML, even a faulty one.
pub fn recognises(bytes: &[u8]) -> bool {
    Format::of_content(bytes).is_some()
}
