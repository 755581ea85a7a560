//! A puzzle as a file holds it.

use super::{Clues, Grid, PuzzleProblem};
use crate::problem::Problem;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub credits: Credits,
    pub clues: Clues,
    /// The author's picture, where the file has one. It meets the clues.
    pub picture: Option<Grid>,
}

impl Puzzle {
    pub fn from_picture(picture: Grid, credits: Credits) -> Self {
        Self {
            credits,
            clues: Clues::of(&picture),
            picture: Some(picture),
        }
    }

    /// The puzzle, unless its clues plainly cannot be met.
    pub fn playable(self) -> Result<Self, PuzzleProblem> {
        let flaw = self.clues.flaws().next();
        flaw.map_or(Ok(self), |flaw| Err(Problem::new(flaw)))
    }
}

/// Each field is empty where the file does not say.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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

    /// Sets the field that `key` names in any of the formats, and says whether it names one.
    pub(super) fn set(&mut self, key: &str, value: &str) -> bool {
        let field = match key.trim().to_lowercase().as_str() {
            "title" | "name" => &mut self.title,
            "author" | "by" => &mut self.author,
            "copyright" => &mut self.copyright,
            "license" | "licence" => &mut self.license,
            _ => return false,
        };
        *field = one_line(value);
        true
    }

    /// Takes in a line of free text: `key: value`, a copyright notice, or else the title.
    pub(super) fn read_remark(&mut self, remark: &str) {
        if remark
            .split_once(':')
            .is_some_and(|(key, value)| self.set(key, value))
        {
            return;
        }
        if remark.trim_start().starts_with("Copyright") {
            self.copyright = one_line(remark);
        } else if self.title.is_empty() {
            self.title = one_line(remark);
        } else if !remark.trim().is_empty() {
            self.notes
                .push(remark.trim().replace(char::is_control, " "));
        }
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

/// Text with single spaces and no control characters, short enough to show.
fn one_line(text: &str) -> String {
    const MAX_LENGTH: usize = 300;
    let is_break = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    let words = text.split(is_break).filter(|word| !word.is_empty());
    let spaced = words.flat_map(|word| [' '].into_iter().chain(word.chars()));
    spaced
        .skip(1)
        .take(MAX_LENGTH)
        .collect::<String>()
        .trim_end()
        .to_owned()
}
