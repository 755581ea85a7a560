//! The words of some text as tiles, and how near they come to being one board.

use super::board::{GAP, Tile};
use super::size::Size;
use crate::text;

const GAP_SIGNS: [char; 5] = ['_', '-', '*', 'x', 'X'];

pub fn words(source: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator =
        |letter: char| letter.is_whitespace() || ",/;|[](){}\"'\u{feff}".contains(letter);
    source.split(is_separator).filter(|word| !word.is_empty())
}

/// Spreadsheets and data frames may write 7 as `7.0`. Numbers too high for any board become the highest.
pub fn number(word: &str) -> Option<Tile> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole_number = text::is_number(whole) && fraction.bytes().all(|digit| digit == b'0');
    is_whole_number.then(|| whole.parse().unwrap_or(Tile::MAX))
}

/// A sign may be doubled, to be as wide as the numbers around it.
pub fn is_gap_sign(word: &str) -> bool {
    word.len() <= 2 && word.trim_start_matches(GAP_SIGNS).is_empty()
}

pub fn tile(word: &str) -> Option<Tile> {
    number(word).or(is_gap_sign(word).then_some(GAP))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// `1 2 3 0`
    Numbers,
    /// `1230`, or `12/30`
    Digits,
}

impl Spelling {
    /// A slice of `text` for each tile.
    pub fn tiles(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        words(text).flat_map(move |word| word.split_inclusive(move |_| self == Self::Digits))
    }

    /// `tally` reads the same text in either spelling.
    pub fn of(tally: impl Fn(Self) -> Tally) -> Self {
        let is_run_together = |digits: Tally| {
            (4..=10).contains(&digits.count) && digits.has_few_faults() && !digits.has_lone_digit
        };
        match !tally(Self::Numbers).is_sound() && is_run_together(tally(Self::Digits)) {
            true => Self::Digits,
            false => Self::Numbers,
        }
    }
}

/// Which tiles some text names.
#[derive(Clone, Copy)]
pub struct Tally {
    spelling: Spelling,
    pub count: usize,
    /// A bit for each tile number.
    seen: [u128; 4],
    has_lone_digit: bool,
}

impl Tally {
    pub const MOST: usize = Size::LARGEST.cells();

    pub fn new(spelling: Spelling) -> Self {
        Self {
            spelling,
            count: 0,
            seen: [0; 4],
            has_lone_digit: false,
        }
    }

    #[must_use]
    pub fn with(mut self, text: &str) -> Self {
        for word in self.spelling.tiles(text).take(Self::MOST + 1) {
            self.count += 1;
            if let Some(tile) = tile(word).filter(|&tile| usize::from(tile) <= Self::MOST) {
                self.seen[usize::from(tile / 128)] |= 1 << (tile % 128);
            }
        }
        self.has_lone_digit |= words(text).take(Self::MOST).any(|word| word.len() == 1);
        self
    }

    pub fn distinct(self) -> usize {
        self.distinct_below(Self::MOST + 1)
    }

    fn distinct_below(self, end: usize) -> usize {
        let in_part = |(part, seen): (usize, u128)| {
            let bits = end.saturating_sub(part * 128).min(128) as u32;
            (seen & !u128::MAX.unbounded_shl(bits)).count_ones() as usize
        };
        self.seen.into_iter().enumerate().map(in_part).sum()
    }

    /// Otherwise the highest number stands for the gap.
    pub fn has_gap(self) -> bool {
        self.seen[0] & 1 == 1
    }

    /// How many words would have to change for these to be the tiles of one board.
    pub fn faults(self) -> usize {
        self.count - self.distinct_below(self.count + usize::from(!self.has_gap()))
    }

    pub fn has_few_faults(self) -> bool {
        self.count >= 4 && self.faults() <= self.count / 4
    }

    pub fn is_sound(self) -> bool {
        self.count >= 4 && self.faults() == 0
    }
}
