//! Measuring text as JavaFX does.

use ttf_parser::Face;

/// JavaFX puts a tab stop every eight spaces.
const TAB_SPACES: f64 = 8.0;
/// What stands for the end of a text that does not fit.
pub const ELLIPSIS: &str = "...";

/// The system's font, which stands in for every other.
pub struct Fonts<'file> {
    pub regular: FontFile<'file>,
    pub bold: FontFile<'file>,
    /// That of a text which asks for none.
    pub size: f64,
}

/// What a text asks of its font.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lettering {
    pub size: f64,
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Fonts<'_> {
    pub fn get(&self, Lettering { size, is_bold, .. }: Lettering) -> Font<'_> {
        let file = if is_bold { &self.bold } else { &self.regular };
        Font { file, size }
    }
}

/// A TrueType or OpenType file.
pub struct FontFile<'file> {
    face: Face<'file>,
    /// In ems. Looked up once, because nearly all text is ASCII.
    ascii: Vec<f64>,
    capital_height: f64,
}

impl<'file> FontFile<'file> {
    /// `None` if the bytes are not a font.
    pub fn new(bytes: &'file [u8]) -> Option<Self> {
        let mut font = Self {
            face: Face::parse(bytes, 0).ok()?,
            ascii: Vec::new(),
            capital_height: 0.0,
        };
        let capital = font
            .face
            .glyph_index('H')
            .and_then(|glyph| font.face.glyph_bounding_box(glyph));
        font.capital_height = font.ems(capital.map_or(font.face.ascender(), |it| it.y_max));
        font.ascii = ('\0'..='\x7f').map(|ascii| font.advance(ascii)).collect();
        Some(font)
    }

    pub fn covers(&self, text: &str) -> bool {
        text.chars()
            .all(|character| character.is_ascii() || self.face.glyph_index(character).is_some())
    }

    fn ems(&self, units: impl Into<f64>) -> f64 {
        units.into() / f64::from(self.face.units_per_em())
    }

    fn advance(&self, character: char) -> f64 {
        if let Some(&known) = self.ascii.get(character as usize) {
            return known;
        }
        let glyph = self.face.glyph_index(character);
        let units = glyph.and_then(|glyph| self.face.glyph_hor_advance(glyph));
        // JavaFX would turn to another font. What a font lacks is mostly CJK, which is square.
        units.map_or(1.0, |units| self.ems(units))
    }
}

/// A file at one size. It measures in pixels.
#[derive(Clone, Copy)]
pub struct Font<'file> {
    pub file: &'file FontFile<'file>,
    pub size: f64,
}

impl Font<'_> {
    /// From the top of a line to its bottom.
    pub fn height(self) -> f64 {
        let (file, face) = (self.file, &self.file.face);
        (file.ems(face.ascender()) - file.ems(face.descender())) * self.size
    }

    /// A control's line has as much room above its capitals as below them.
    pub fn line(self) -> f64 {
        let (file, face) = (self.file, &self.file.face);
        let [ascent, descent] =
            [face.ascender(), -face.descender()].map(|it| (file.ems(it) * self.size).round());
        let capitals = (file.capital_height * self.size).ceil();
        capitals + 2.0 * descent.max(ascent - capitals)
    }

    /// JavaFX adds up advances, with no kerning.
    pub fn width(self, line: &str) -> f64 {
        line.chars()
            .fold(0.0, |pen, character| self.pen_after(pen, character))
    }

    pub fn pen_after(self, pen: f64, character: char) -> f64 {
        if character == '\t' {
            let stop = TAB_SPACES * self.file.advance(' ') * self.size;
            ((pen / stop).floor() + 1.0) * stop
        } else {
            pen + self.file.advance(character) * self.size
        }
    }

    /// As much of a line as a control shows in `room` pixels.
    pub fn fitted(self, line: &str, room: f64) -> String {
        let room_before_ellipsis = room - self.width(ELLIPSIS);
        let (mut pen, mut end) = (0.0, 0);
        for (offset, character) in line.char_indices() {
            pen = self.pen_after(pen, character);
            if pen <= room_before_ellipsis {
                end = offset + character.len_utf8();
            } else if pen > room {
                return format!("{}{ELLIPSIS}", &line[..end]);
            }
        }
        line.to_owned()
    }

    /// A text's lines, broken after a space or a hyphen, or else anywhere, to fit in `room`.
    pub fn wrapped(self, text: &str, room: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.strip_suffix('\n').unwrap_or(text).split('\n') {
            while let Some(end) = self.first_break(rest, room) {
                lines.push(rest[..end].trim_end_matches(' '));
                rest = &rest[end..];
            }
            lines.push(rest);
        }
        lines
    }

    fn first_break(self, line: &str, room: f64) -> Option<usize> {
        let (mut pen, mut chance) = (0.0, None);
        for (offset, character) in line.char_indices() {
            pen = self.pen_after(pen, character);
            if pen > room && offset > 0 && character != ' ' {
                return chance.or(Some(offset));
            } else if matches!(character, ' ' | '-') {
                chance = Some(offset + 1);
            }
        }
        None
    }
}
