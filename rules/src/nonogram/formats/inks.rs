//! The inks that a file declares and names, and the clues that name them.

use super::clue_text::{SourceLine, push_run, split_number};
use crate::nonogram::clues::Clue;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::MAX_SIDE;
use crate::nonogram::ink::{EMPTY, Ink, MAX_INKS, Palette, parse_colour};
use crate::nonogram::puzzle::Puzzle;
use crate::pdf::{BLACK, Colour};
use crate::text::{self, is_number};

/// While a file is read, an ink's number is its place here. [`InkTable::finish`] numbers only
/// those that are used.
pub struct InkTable {
    entries: Vec<Entry>,
    /// The ink of a run that names none.
    bare: String,
    pub background: Option<Colour>,
    /// Whether a one-letter ink may go without a colour.
    pub takes_any_letter: bool,
}

struct Entry {
    name: String,
    /// What stands for it in a picture.
    glyph: Option<char>,
    colour: Option<Colour>,
    is_used: bool,
}

impl Default for InkTable {
    fn default() -> Self {
        Self::with_bare("black")
    }
}

impl InkTable {
    pub fn with_bare(name: &str) -> Self {
        Self {
            entries: Vec::new(),
            bare: name.to_owned(),
            background: None,
            takes_any_letter: false,
        }
    }

    pub fn declare(
        &mut self,
        name: &str,
        glyph: Option<char>,
        colour: Colour,
    ) -> Result<(), PuzzleError> {
        let place = self.place_of(name)?;
        (self.entries[place].glyph, self.entries[place].colour) = (glyph, Some(colour));
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Letter case tells inks apart only where a name is one letter.
    fn find(&self, name: &str) -> Option<usize> {
        let is_it =
            |other: &str| other == name || name.len() > 1 && other.eq_ignore_ascii_case(name);
        self.entries.iter().position(|entry| is_it(&entry.name))
    }

    fn place_of(&mut self, name: &str) -> Result<usize, PuzzleError> {
        if let Some(place) = self.find(name) {
            return Ok(place);
        } else if self.entries.len() == usize::from(Ink::MAX) {
            return Err(PuzzleError::TooManyInks);
        }
        self.entries.push(Entry {
            name: name.to_owned(),
            glyph: None,
            colour: parse_colour(name).or((name == self.bare).then_some(BLACK)),
            is_used: false,
        });
        Ok(self.entries.len() - 1)
    }

    /// `None` is the ink of a bare number.
    pub fn number(&mut self, name: Option<&str>) -> Result<Ink, PuzzleError> {
        let place = match name {
            Some(name) => self.place_of(name)?,
            None => self.place_of(&self.bare.clone())?,
        };
        if !std::mem::replace(&mut self.entries[place].is_used, true) {
            let used = Vec::from_iter(self.entries.iter().filter(|entry| entry.is_used));
            let is_excused = |entry: &Entry| self.takes_any_letter && entry.name.len() == 1;
            let unknown = used
                .iter()
                .find(|it| it.colour.is_none() && !is_excused(it));
            match unknown {
                _ if used.len() > MAX_INKS => return Err(PuzzleError::TooManyInks),
                // A single ink is black, whatever it is called.
                Some(entry) if used.len() > 1 => {
                    return Err(PuzzleError::UndeclaredInk(text::clip(&entry.name)));
                }
                _ => {}
            }
        }
        Ok(place as Ink + 1)
    }

    /// The ink of a filled cell in a picture.
    pub fn of_glyph(&mut self, glyph: char) -> Result<Ink, PuzzleError> {
        let name = glyph.to_string();
        let by_glyph = self.entries.iter().find(|entry| entry.glyph == Some(glyph));
        if let Some(name) = by_glyph.map(|entry| entry.name.clone()) {
            return self.number(Some(&name));
        } else if self.has(&name)
            || self.takes_any_letter && glyph.is_ascii_lowercase() && glyph != 'x'
        {
            return self.number(Some(&name));
        }
        // The first sign that nothing explains is the only ink, or that of bare numbers.
        let mut used = (0..self.entries.len()).filter(|&place| self.entries[place].is_used);
        let place = match (used.next(), used.next()) {
            (Some(only), None) => only,
            _ => usize::from(self.number(None)?) - 1,
        };
        match self.entries[place].glyph.replace(glyph) {
            None => Ok(place as Ink + 1),
            Some(_) => Err(PuzzleError::UndeclaredInk(name)),
        }
    }

    /// Whether no run has named an ink.
    pub fn is_bare(&self) -> bool {
        (self.entries.iter()).all(|entry| !entry.is_used || entry.name == self.bare)
    }

    /// Reads a clue whose runs may name their ink: `2, 1`, `2g 1r` or `green 2 1 red 3`.
    pub fn read_clue(&mut self, line: SourceLine) -> Result<Clue, PuzzleProblem> {
        let (mut clue, mut named) = (Clue::new(), None);
        let is_separator = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';');
        let words = line.text.split(is_separator);
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let (length, suffix) = split_number(word);
            let name = suffix.strip_suffix(':').unwrap_or(suffix);
            let is_name = self.has(name) || name.len() > 1 && name.starts_with(char::is_alphabetic);
            let ink = match (length, suffix) {
                ("", _) if is_name && words.peek().is_some_and(|next| is_number(next)) => {
                    named = Some(name);
                    continue;
                }
                ("0", "") => continue,
                (_, "") => self.number(named),
                _ if !length.is_empty() && suffix.chars().count() == 1 => self.number(Some(suffix)),
                _ => Err(PuzzleError::InvalidClue(text::clip(word))),
            };
            let outcome = ink.and_then(|ink| push_run(&mut clue, length, ink));
            outcome.map_err(|cause| line.problem_at(word, cause))?;
        }
        Ok(clue)
    }

    pub fn read_clues(&mut self, lines: &[SourceLine]) -> Result<Vec<Clue>, PuzzleProblem> {
        if let Some(line) = lines.get(MAX_SIDE) {
            return Err(line.problem(PuzzleError::TooLarge));
        }
        lines.iter().map(|&line| self.read_clue(line)).collect()
    }

    /// Numbers the inks that are used from 1, in the order of the table, and gives them colours.
    pub fn finish(&self, mut puzzle: Puzzle) -> Puzzle {
        let (mut numbers, mut colours) = (vec![EMPTY], Vec::new());
        for entry in &self.entries {
            colours.extend(entry.is_used.then_some(entry.colour));
            numbers.push(colours.len() as Ink);
        }
        let clues = &mut puzzle.clues;
        for run in clues.rows.iter_mut().chain(&mut clues.columns).flatten() {
            run.ink = numbers[usize::from(run.ink)];
        }
        puzzle.picture = puzzle
            .picture
            .map(|it| it.map(|ink| numbers[usize::from(ink)]));
        if colours.len() > 1 {
            let background = self.background.unwrap_or(Palette::default().background);
            let inks = colours.iter().map(|it| it.unwrap_or(background)).collect();
            puzzle.palette = Palette { background, inks };
            for place in (0..colours.len()).filter(|&place| colours[place].is_none()) {
                puzzle.palette.inks[place] = puzzle.palette.unused_colour();
            }
        }
        puzzle
    }
}

/// What the formats of others call an ink of ours: `a` to `p`.
pub fn letter(ink: Ink) -> char {
    char::from(b'a' + ink - 1)
}
