//! A puzzle as a file holds it.

use serde::{Deserialize, Serialize};

use super::clues::Clues;
use super::error::PuzzleProblem;
use super::grid::Grid;
use super::ink::Palette;
use crate::problem::Problem;

/// The most characters of a credit that are shown.
const CREDIT_LENGTH: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub credits: Credits,
    pub clues: Clues,
    /// It has every ink that the clues name.
    pub palette: Palette,
    /// The author's picture, where the file has one. It meets the clues.
    pub picture: Option<Grid>,
    /// For plain clues: the same picture in colour, to show once it is solved.
    pub reveal: Option<Painting>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Painting {
    pub picture: Grid,
    pub palette: Palette,
}

impl Puzzle {
    pub fn from_clues(clues: Clues, credits: Credits) -> Self {
        Self {
            credits,
            clues,
            palette: Palette::default(),
            picture: None,
            reveal: None,
        }
    }

    /// In black and white, until it is given a palette.
    pub fn from_picture(picture: Grid, credits: Credits) -> Self {
        let puzzle = Self::from_clues(Clues::of(&picture), credits);
        Self {
            picture: Some(picture),
            ..puzzle
        }
    }

    /// If it `is_plain`, the clues take all inks for one.
    pub fn from_painting(painting: Painting, is_plain: bool, credits: Credits) -> Self {
        match is_plain && !painting.palette.is_plain() {
            true => Self {
                reveal: Some(painting.clone()),
                ..Self::from_picture(painting.picture.mask(), credits)
            },
            false => Self {
                palette: painting.palette,
                ..Self::from_picture(painting.picture, credits)
            },
        }
    }

    /// Whether its clues name several inks.
    pub fn is_colour(&self) -> bool {
        self.clues.inks_used().iter().nth(1).is_some()
    }

    /// The solved picture at its best.
    pub fn as_revealed(&self) -> Option<(&Grid, &Palette)> {
        match &self.reveal {
            Some(Painting { picture, palette }) => Some((picture, palette)),
            None => Some((self.picture.as_ref()?, &self.palette)),
        }
    }

    /// The puzzle, unless its clues plainly cannot be met.
    pub fn playable(self) -> Result<Self, PuzzleProblem> {
        let flaw = self.clues.flaws().next();
        flaw.map_or(Ok(self), |flaw| Err(Problem::new(flaw)))
    }
}

/// What a reader made of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub puzzle: Puzzle,
    /// Whether writing the puzzle back would lose nothing. Never so if the extension names another
    /// format than the content has.
    pub is_whole: bool,
    /// A choice that the reader made, to tell the user of.
    pub notice: Option<Problem>,
}

impl Reading {
    pub(super) fn new(puzzle: Puzzle, is_whole: bool) -> Self {
        Self {
            puzzle,
            is_whole,
            notice: None,
        }
    }
}

/// What a reader made of a file that may hold several puzzles.
pub struct Collection {
    /// At least one.
    pub puzzles: Vec<Result<Puzzle, PuzzleProblem>>,
    pub is_whole: bool,
    pub notice: Option<Problem>,
}

impl From<Reading> for Collection {
    fn from(reading: Reading) -> Self {
        Self {
            puzzles: vec![Ok(reading.puzzle)],
            is_whole: reading.is_whole,
            notice: reading.notice,
        }
    }
}

/// Each field is empty where the file does not say.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credits {
    pub title: String,
    pub author: String,
    pub copyright: String,
    pub license: String,
    /// Any other comments, so that saving a file keeps them.
    pub notes: Vec<String>,
}

impl Credits {
    pub fn titled(title: &str) -> Self {
        Self {
            title: one_line(title),
            ..Self::default()
        }
    }

    pub(super) fn is_key(key: &str) -> bool {
        Self::default().set(key, "")
    }

    /// Sets the field that `key` names in any of the formats, and says whether it names one.
    /// A second value, or one too long to show, is kept as a note.
    pub(super) fn set(&mut self, key: &str, value: &str) -> bool {
        let field = match key.trim().to_lowercase().as_str() {
            key if is_title(key) => &mut self.title,
            "author" | "by" => &mut self.author,
            "copyright" => &mut self.copyright,
            "license" | "licence" => &mut self.license,
            _ => return false,
        };
        let shown = one_line(value);
        if field.is_empty() {
            field.clone_from(&shown);
        }
        if !shown.is_empty() && (*field != shown || is_too_long(value)) {
            let note = format!("{}: {}", key.trim(), value.trim());
            self.notes.push(note.replace(char::is_control, " "));
        }
        true
    }

    /// From lines of free text: each is `key: value`, a copyright notice or a note. Where no key
    /// gives the title, the first note is it.
    pub(super) fn from_remarks<'a>(remarks: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut credits, mut has_title) = (Self::default(), false);
        for remark in remarks {
            // Tidied first, so that a note is still a note once it has been saved.
            let remark = remark.replace(char::is_control, " ");
            match remark.trim().split_once(':') {
                Some((key, value)) if credits.set(key, value) => has_title |= is_title(key),
                _ if remark.trim().starts_with("Copyright") => {
                    _ = credits.set("copyright", &remark)
                }
                _ if remark.trim().is_empty() => {}
                _ => credits.notes.push(remark.trim().to_owned()),
            }
        }
        if !has_title && credits.notes.first().is_some_and(|note| !is_too_long(note)) {
            credits.title = one_line(&credits.notes.remove(0));
        }
        credits
    }

    /// The fields that are set, each safe to write on one line.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        let fields = [
            ("title", &self.title),
            ("author", &self.author),
            ("copyright", &self.copyright),
            ("license", &self.license),
        ];
        let fields = fields
            .into_iter()
            .map(|(key, value)| (key, one_line(value)));
        fields.filter(|(_, value)| !value.is_empty())
    }
}

fn is_too_long(credit: &str) -> bool {
    credit.trim().chars().nth(CREDIT_LENGTH).is_some()
}

fn is_title(key: &str) -> bool {
    ["title", "name"]
        .iter()
        .any(|known| key.trim().eq_ignore_ascii_case(known))
}

/// Text with single spaces and no control characters, short enough to show.
fn one_line(text: &str) -> String {
    let is_break = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    let words = text.split(is_break).filter(|word| !word.is_empty());
    let spaced = words.flat_map(|word| [' '].into_iter().chain(word.chars()));
    spaced
        .skip(1)
        .take(CREDIT_LENGTH)
        .collect::<String>()
        .trim_end()
        .to_owned()
}
