//! What a cell can hold. Black and white is a background and a single ink.

use std::ops::{BitAnd, BitOr};

use serde::{Deserialize, Serialize};

use crate::pdf::{BLACK, Colour, WHITE};

/// An ink's number, from 1, or [`EMPTY`].
pub type Ink = u8;

pub const EMPTY: Ink = 0;
pub const MAX_INKS: usize = 16;

/// `0` for the background, and `1` to `9` and `a` to `g` for the inks.
pub fn ink_digit(ink: Ink) -> char {
    char::from_digit(ink.into(), MAX_INKS as u32 + 1).unwrap_or('?')
}

/// A 3x3 pattern that tells an ink apart without its colour, as its rows and columns.
pub fn ink_symbol(ink: Ink) -> impl Iterator<Item = (u8, u8)> {
    // An octal digit is a row.
    const PATTERNS: [u16; MAX_INKS] = [
        0o020, 0o272, 0o070, 0o525, 0o222, 0o757, 0o124, 0o421, 0o707, 0o555, 0o722, 0o447, 0o252,
        0o505, 0o027, 0o575,
    ];
    let pattern = PATTERNS.get(usize::from(ink).wrapping_sub(1));
    let is_set = move |place: &u8| pattern.is_some_and(|pattern| pattern >> (8 - place) & 1 == 1);
    (0..9).filter(is_set).map(|place| (place / 3, place % 3))
}

/// What a cell may still turn out to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options(u32);

impl Options {
    pub fn only(ink: Ink) -> Self {
        Self(1 << ink)
    }

    /// Empty, or any ink up to this one.
    pub fn up_to(last: Ink) -> Self {
        Self((2 << last) - 1)
    }

    pub fn allows(self, ink: Ink) -> bool {
        self.0 >> ink & 1 == 1
    }

    #[must_use]
    pub fn without(self, ink: Ink) -> Self {
        Self(self.0 & !(1 << ink))
    }

    /// The only one that is left, if it is so.
    pub fn decided(self) -> Option<Ink> {
        (self.0.count_ones() == 1).then(|| self.0.trailing_zeros() as Ink)
    }

    /// From [`EMPTY`] up.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Ink> {
        (0..(u32::BITS - self.0.leading_zeros()) as Ink).filter(move |&ink| self.allows(ink))
    }
}

impl BitAnd for Options {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Options {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Ink> for Options {
    fn from_iter<Inks: IntoIterator<Item = Ink>>(inks: Inks) -> Self {
        (inks.into_iter().map(Self::only)).fold(Self::default(), BitOr::bitor)
    }
}

/// Colours that are easy to tell apart, with what a hint calls them.
const NAMED: [(&str, Colour); MAX_INKS + 1] = [
    ("black", BLACK),
    ("red", [0xd6, 0x30, 0x31]),
    ("blue", [0x24, 0x63, 0xeb]),
    ("yellow", [0xfa, 0xcc, 0x15]),
    ("green", [0x1f, 0x9d, 0x4b]),
    ("orange", [0xf9, 0x81, 0x1f]),
    ("purple", [0x86, 0x3c, 0xc8]),
    ("light blue", [0x7d, 0xd3, 0xfc]),
    ("brown", [0x8b, 0x55, 0x2b]),
    ("pink", [0xf4, 0x8f, 0xbb]),
    ("grey", [0x8c, 0x91, 0x99]),
    ("light green", [0xa3, 0xe0, 0x4a]),
    ("dark blue", [0x1b, 0x26, 0x6b]),
    ("teal", [0x12, 0x9a, 0x98]),
    ("dark red", [0x7f, 0x14, 0x24]),
    ("beige", [0xe8, 0xcb, 0x9c]),
    ("white", WHITE),
];

/// The colours of the background and of 1 to [`MAX_INKS`] inks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette {
    pub background: Colour,
    pub inks: Vec<Colour>,
}

impl Default for Palette {
    fn default() -> Self {
        Self::standard(1)
    }
}

impl Palette {
    /// Black and then other inks, on white.
    pub fn standard(inks: Ink) -> Self {
        let inks = NAMED.iter().take(inks.into());
        Self {
            background: WHITE,
            inks: inks.map(|&(_, colour)| colour).collect(),
        }
    }

    pub fn count(&self) -> Ink {
        self.inks.len() as Ink
    }

    /// Black on white, which the window shows in its own theme.
    pub fn is_plain(&self) -> bool {
        self.background == WHITE && self.inks == [BLACK]
    }

    pub fn has_twins(&self) -> bool {
        (1..=self.count()).any(|ink| (EMPTY..ink).any(|it| self.colour(it) == self.colour(ink)))
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        let colour = self.inks.get(usize::from(ink).wrapping_sub(1));
        colour.copied().unwrap_or(self.background)
    }

    pub fn set(&mut self, ink: Ink, colour: Colour) {
        match self.inks.get_mut(usize::from(ink).wrapping_sub(1)) {
            Some(old) => *old = colour,
            None if ink == EMPTY => self.background = colour,
            None => {}
        }
    }

    /// The standard colour that is least like any here.
    pub fn unused_colour(&self) -> Colour {
        let nearest = |colour: &Colour| {
            let distances = (EMPTY..=self.count()).map(|ink| distance(self.colour(ink), *colour));
            // Among those that are clearly different, the first will do.
            distances.min().map(|nearest| nearest.min(30_000))
        };
        let colours = NAMED.iter().rev().map(|&(_, colour)| colour);
        colours.max_by_key(nearest).unwrap_or(BLACK)
    }

    /// Such as `red`, or `red (ink 3)` where two inks would go by one name.
    pub fn name(&self, ink: Ink) -> String {
        let word = |ink| {
            let nearest = NAMED
                .iter()
                .min_by_key(|it| distance(it.1, self.colour(ink)));
            nearest.map_or("", |&(name, _)| name)
        };
        match (1..=self.count())
            .filter(|&it| word(it) == word(ink))
            .count()
        {
            _ if ink == EMPTY => "empty".to_owned(),
            1 => word(ink).to_owned(),
            _ => format!("{} (ink {})", word(ink), ink_digit(ink)),
        }
    }
}

/// Squared, and weighted roughly as the eye does.
pub(super) fn distance(one: Colour, other: Colour) -> u32 {
    let part = |index: usize| u32::from(one[index].abs_diff(other[index])).pow(2);
    3 * part(0) + 4 * part(1) + 2 * part(2)
}

/// Black or white, whichever shows better on this colour.
pub fn contrasting([red, green, blue]: Colour) -> Colour {
    match 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) {
        140_000.. => BLACK,
        _ => WHITE,
    }
}

/// Such as `ff8800`.
pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

/// Reads 3 or 6 hex digits, with or without `#`, or a colour's usual name.
pub(super) fn parse_colour(word: &str) -> Option<Colour> {
    let is_hex = [3, 6].contains(&word.len()) && word.bytes().all(|it| it.is_ascii_hexdigit());
    let written = format!("{}{word}", if is_hex { "#" } else { "" });
    let colour = color::parse_color(&written)
        .ok()?
        .to_alpha_color::<color::Srgb>()
        .to_rgba8();
    Some([colour.r, colour.g, colour.b])
}
