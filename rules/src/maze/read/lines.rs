//! The numbered lines of a text file, and a count of their characters.

use super::error::{Problems, ReadError};
use crate::problem::Problem;
use crate::text;

/// How much of a file's start tells its format.
pub const SAMPLE_BYTES: usize = 1 << 14;

/// A line of a file and its number.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(text::is_separator)
    }

    pub fn problem(&self, cause: ReadError) -> Problems {
        vec![Problem::on_line(self.number, cause)]
    }
}

/// How often an ASCII sign comes in all of `lines`, in either case.
pub fn occurrences(lines: &[Line], sign: char) -> usize {
    let count = |sign: char| -> usize {
        lines
            .iter()
            .map(|line| line.text.matches(sign).count())
            .sum()
    };
    let small = sign.to_ascii_lowercase();
    count(sign) + if small == sign { 0 } else { count(small) }
}

/// How often each character comes in the start of a file, letters as capitals.
pub struct CharCounts(std::collections::HashMap<char, usize>);

impl CharCounts {
    pub fn of(lines: &[Line]) -> Self {
        let mut counts = std::collections::HashMap::new();
        for character in lines
            .iter()
            .flat_map(|line| line.text.chars())
            .take(SAMPLE_BYTES)
        {
            if !text::is_separator(character) {
                *counts.entry(character.to_ascii_uppercase()).or_default() += 1;
            }
        }
        Self(counts)
    }

    pub fn count(&self, characters: &str) -> usize {
        (characters
            .chars()
            .filter_map(|character| self.0.get(&character)))
        .sum()
    }

    /// Two characters are let off, since in the smallest mazes the header is a third of the file.
    pub fn is_mostly(&self, characters: &str) -> bool {
        (self.count(characters) + 2) * 10 >= self.0.values().sum::<usize>() * 7
    }
}
