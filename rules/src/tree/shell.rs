//! The lettered text menu, over any input and output.

use std::io::{self, BufRead, Read, Write};
use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use super::branch::Branch;
use super::editor::Editor;
use super::format::{self, Format};
use super::kind::Kind;
use super::limits::{MAX_TEXT, SIZE_LIMIT};
use super::model::{ROOT, Slot, Tree};
use super::refusal::Refusal;
use crate::document::{Fidelity, Fingerprint, Opened};
use crate::files::FileError;
use crate::problem::Problem;
use crate::text::{self, clip, printable};

const MENU: &str = "\
GUI tree editor
  L) Load a file          P) Print the tree
  C) Cursor to a child    U) Cursor up           R) Cursor to the root
  A) Add a child          E) Edit the text       D) Delete a child
  S) Save as text         X) Export FXML         Q) Quit
Children are numbered from 1. Type ? for this menu.";

/// Bytes of one answer that are kept: more than the longest text, which is then refused.
const LINE_LIMIT: u64 = 4 * MAX_TEXT as u64 + 8;

/// Where the shell loads and saves.
pub trait Files {
    fn exists(&self, path: &Path) -> bool;
    /// False for a folder, a pipe or a device.
    fn is_file(&self, path: &Path) -> bool;
    /// Whether two paths lead to one file that exists.
    fn same_file(&self, one: &Path, other: &Path) -> bool;
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Problem<FileError>>;
    fn save(&mut self, path: &Path, text: &str) -> Result<(), Problem<FileError>>;
}

/// A file that the shell has read or written.
struct KnownFile {
    path: PathBuf,
    /// `None` if it could not be opened.
    contents: Option<(Fingerprint, Fidelity)>,
}

pub struct Shell<'io> {
    editor: Editor,
    files: &'io mut dyn Files,
    /// Oldest first.
    known: Vec<KnownFile>,
    input: &'io mut dyn BufRead,
    output: &'io mut dyn Write,
    /// Takes the list of what reading cannot keep.
    warnings: &'io mut dyn Write,
    /// Only a person is asked to confirm. A script gets exactly the questions of its keys, even
    /// for a step that must fail, so that it never falls out of step.
    on_terminal: bool,
}

/// Why a command ended early.
enum Stop {
    Mistake(String),
    Finished,
    Io(io::Error),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Mistake(refusal.sentence())
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

type Step<Answer = ()> = Result<Answer, Stop>;

fn mistake<Answer>(message: impl Into<String>) -> Step<Answer> {
    Err(Stop::Mistake(message.into()))
}

impl<'io> Shell<'io> {
    pub fn new(
        files: &'io mut dyn Files,
        input: &'io mut dyn BufRead,
        output: &'io mut dyn Write,
        warnings: &'io mut dyn Write,
        on_terminal: bool,
    ) -> Self {
        Self {
            editor: Editor::default(),
            files,
            known: Vec::new(),
            input,
            output,
            warnings,
            on_terminal,
        }
    }

    /// Starts from a file in place of a new tree.
    pub fn start_from(&mut self, path: &Path) -> Result<(), Vec<Problem>> {
        self.editor = Editor::new(self.open(path)?.content);
        Ok(())
    }

    /// Runs until Q or the end of the input.
    pub fn run(mut self) -> io::Result<()> {
        writeln!(self.output, "{MENU}")?;
        loop {
            match self.command() {
                Ok(()) => {}
                Err(Stop::Mistake(message)) => writeln!(self.output, "{message}")?,
                Err(Stop::Finished) => return self.output.flush(),
                Err(Stop::Io(error)) => return Err(error),
            }
        }
    }

    fn command(&mut self) -> Step {
        let key = self.ask("Choose an option")?;
        match key.trim().to_ascii_uppercase().as_str() {
            "" => Ok(()),
            "?" => self.say(MENU),
            "L" => self.load(),
            "P" => self.print(),
            "C" => {
                let child = self.ask_for_child()?;
                self.move_to(child)
            }
            "U" => {
                self.editor.go_to_parent()?;
                self.move_to(self.editor.cursor())
            }
            "R" => self.move_to(ROOT),
            "A" => self.add(),
            "E" => self.edit(),
            "D" => {
                let child = self.ask_for_child()?;
                let removed = self.editor.remove(&[child])?;
                self.say(&format!("{} removed.", removed.top().kind))
            }
            "S" => self.save(Format::Text),
            "X" => self.save(Format::Fxml),
            "Q" => {
                self.offer_to_save()?;
                self.say("Goodbye.")?;
                Err(Stop::Finished)
            }
            _ => mistake(format!(
                "Unknown option {}. Type ? for the menu.",
                quoted(&key)
            )),
        }
    }

    fn load(&mut self) -> Step {
        let path = self.ask_for_path()?;
        let name = printable(&path.to_string_lossy());
        if !self.files.exists(&path) {
            return mistake(format!("{name} not found."));
        }
        self.offer_to_save()?;
        let opened = self.open(&path).or_else(|problems| {
            let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
            mistake(format!("{}\n{name} was not loaded.", lines.join("\n")))
        })?;
        if self.on_terminal && !opened.notes.is_empty() && !self.confirm("Import the rest?")? {
            return mistake(format!("{name} was not loaded."));
        }
        self.editor = Editor::new(opened.content);
        self.say(&format!("{name} loaded."))
    }

    /// Reads a file, warns of what the tree leaves out, and remembers what was in it.
    fn open(&mut self, path: &Path) -> Result<Opened<Tree>, Vec<Problem>> {
        let read = (self.files.read(path, SIZE_LIMIT))
            .map_err(|problem| vec![problem.erase()])
            .and_then(|bytes| Ok((Fingerprint::of(&bytes), format::read_plain(path, &bytes)?)));
        let contents = (read.as_ref().ok()).map(|(print, opened)| (*print, opened.fidelity));
        self.remember(path, contents);
        let (_, opened) = read?;
        for loss in &opened.notes {
            // A failed write to stderr is ignored: the file is still guarded against being replaced.
            let _ = writeln!(self.warnings, "{loss}");
        }
        Ok(opened)
    }

    fn remember(&mut self, path: &Path, contents: Option<(Fingerprint, Fidelity)>) {
        let path = path.to_owned();
        self.known.retain(|known| known.path != path);
        self.known.push(KnownFile { path, contents });
    }

    fn known_contents(&self, path: &Path) -> Option<Option<(Fingerprint, Fidelity)>> {
        let is_same = |known: &&KnownFile| self.files.same_file(&known.path, path);
        self.known.iter().rfind(is_same).map(|known| known.contents)
    }

    /// Why writing over `path` needs the user's consent.
    fn reason_to_keep(&self, path: &Path, format: Format) -> Option<&'static str> {
        if !self.files.is_file(path) {
            return None;
        }
        let bytes = self.files.read(path, SIZE_LIMIT).ok();
        match self.known_contents(path) {
            Some(None) => Some("could not be read"),
            Some(Some((then, _))) if bytes.as_deref().map(Fingerprint::of) != Some(then) => {
                Some("has been changed by another program")
            }
            _ => match (Format::of_content(&bytes?)?, format) {
                (Format::Fxml, Format::Text) => Some("is FXML, and S saves text"),
                (Format::Text, Format::Fxml) => Some("is a text file, and X exports FXML"),
                _ => None,
            },
        }
    }

    fn print(&mut self) -> Step {
        for (index, node) in self.editor.tree().nodes().iter().enumerate() {
            let mark = if index == self.editor.cursor() {
                "==>"
            } else {
                "+--"
            };
            writeln!(
                self.output,
                "{:indent$}{mark}{node}",
                "",
                indent = 4 * node.depth
            )?;
        }
        Ok(())
    }

    fn move_to(&mut self, node: usize) -> Step {
        self.editor.select(node);
        self.say(&format!("Cursor Moved to {}.", self.editor.current()))
    }

    fn add(&mut self) -> Step {
        let parent = self.editor.cursor();
        if self.on_terminal {
            let children = self.editor.tree().children(parent).len();
            self.editor.current().kind.admits(children)?;
        }
        let answer = self.ask("Type (H)Box, (V)Box, (T)extArea, (B)utton or (L)abel")?;
        let has_initial = |kind: &Kind| kind.name()[..1].eq_ignore_ascii_case(answer.trim());
        let by_initial = Kind::ADDABLE.into_iter().find(has_initial);
        let Some(kind) = by_initial.or_else(|| Kind::named(answer.trim())) else {
            return mistake(format!(
                "Unknown type {}. Choose H, V, T, B or L.",
                quoted(&answer)
            ));
        };
        let text = if kind.is_control() {
            self.ask("Text")?
        } else {
            String::new()
        };
        let index = self.ask_for_index()?;
        self.editor
            .insert(Slot { parent, index }, &Branch::new(kind, &text)?)?;
        self.say(&format!("{} inserted.", self.editor.current()))
    }

    fn edit(&mut self) -> Step {
        let kind = self.editor.current().kind;
        if self.on_terminal && !kind.is_control() {
            return Err(Refusal::TextOnContainer(kind).into());
        }
        let text = self.ask("New text")?;
        self.editor.set_text(&text)?;
        self.say("Text edited.")
    }

    fn save(&mut self, format: Format) -> Step {
        let path = self.ask_for_path()?;
        let name = printable(&path.to_string_lossy());
        if let Some(Some((_, Fidelity::Partial))) = self.known_contents(&path) {
            return mistake(format!(
                "{name} holds things that the import left out. It was not replaced; choose another name."
            ));
        }
        if let Some(reason) = self.reason_to_keep(&path, format)
            && !(self.on_terminal && self.confirm(&format!("{name} {reason}. Replace it?"))?)
        {
            return mistake(format!(
                "{name} {reason}. It was not replaced; choose another name."
            ));
        }
        let text = (format.write(self.editor.tree()))
            .or_else(|cause| mistake(Problem::new(cause).in_file(&path).to_string()))?;
        (self.files.save(&path, &text)).or_else(|problem| mistake(problem.to_string()))?;
        self.remember(
            &path,
            Some((Fingerprint::of(text.as_bytes()), Fidelity::Own)),
        );
        match format {
            Format::Text => {
                self.editor.mark_saved();
                self.say(&format!("{name} saved."))
            }
            Format::Fxml => self.say(&format!("{name} exported.")),
        }
    }

    /// A save that fails is a mistake like any other, so the tree stays.
    fn offer_to_save(&mut self) -> Step {
        if self.on_terminal && !self.editor.is_saved() && self.confirm("Save changes first?")? {
            self.save(Format::Text)?;
        }
        Ok(())
    }

    fn confirm(&mut self, question: &str) -> Step<bool> {
        loop {
            let answer = self.ask(&format!("{question} (Y/N)"))?;
            match answer.trim().to_ascii_uppercase().as_str() {
                "Y" | "YES" => return Ok(true),
                "N" | "NO" => return Ok(false),
                _ => self.say("Answer Y or N.")?,
            }
        }
    }

    fn ask_for_path(&mut self) -> Step<PathBuf> {
        match self.ask("File name")?.trim() {
            "" => mistake("No file name was given."),
            name => Ok(name.into()),
        }
    }

    fn ask_for_child(&mut self) -> Step<usize> {
        let index = self.ask_for_index()?;
        Ok(self.editor.child(index)?)
    }

    /// People count children from 1, and the editor from 0.
    fn ask_for_index(&mut self) -> Step<usize> {
        let answer = self.ask("Child number")?;
        let shown = quoted(&answer);
        match answer
            .trim()
            .parse::<isize>()
            .map_err(|error| *error.kind())
        {
            Ok(number @ 1..) => Ok(number.unsigned_abs() - 1),
            Ok(0) => mistake("Child numbers start at 1, not 0."),
            Ok(_) | Err(IntErrorKind::NegOverflow) => {
                mistake(format!("{shown} is negative. Child numbers start at 1."))
            }
            Err(IntErrorKind::PosOverflow) => {
                mistake(format!("{shown} is too large for a child number."))
            }
            Err(_) => mistake(format!("{shown} is not a whole number.")),
        }
    }

    /// One line of input, without its ending.
    fn ask(&mut self, question: &str) -> Step<String> {
        // A pipe echoes no Enter, so there the question ends its own line.
        let gap = if self.on_terminal { ' ' } else { '\n' };
        write!(self.output, "{question}:{gap}")?;
        self.output.flush()?;
        let mut line = Vec::new();
        if (&mut self.input)
            .take(LINE_LIMIT)
            .read_until(b'\n', &mut line)?
            == 0
        {
            if self.on_terminal {
                writeln!(self.output)?;
            }
            return Err(Stop::Finished);
        }
        if line.len() as u64 == LINE_LIMIT && !line.ends_with(b"\n") {
            self.skip_rest_of_line()?;
        }
        Ok(text::decode(&line).trim_end_matches('\n').to_owned())
    }

    /// Gives up on a line that never ends, as a device may send.
    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        if (&mut self.input).take(SIZE_LIMIT).skip_until(b'\n')? as u64 == SIZE_LIMIT {
            let limit = text::thousands(SIZE_LIMIT);
            return Err(io::Error::other(format!(
                "a line is over the limit of {limit} bytes"
            )));
        }
        Ok(())
    }

    fn say(&mut self, message: &str) -> Step {
        Ok(writeln!(self.output, "{message}")?)
    }
}

fn quoted(answer: &str) -> String {
    format!("\"{}\"", printable(&clip(answer.trim())))
}
