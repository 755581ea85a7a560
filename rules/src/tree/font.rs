//! Measuring text as JavaFX does.

use ttf_parser::Face;

/// JavaFX puts a tab stop every eight spaces.
const TAB_SPACES: f64 = 8.0;

/// What the layout needs to know of a font, in pixels.
pub trait Font {
    /// The font's size, by which JavaFX's style sheet scales its padding.
    fn size(&self) -> f64;
    fn ascent(&self) -> f64;
    fn descent(&self) -> f64;
    /// How far one character moves the pen.
    fn advance(&self, character: char) -> f64;

    /// JavaFX adds up advances, with no kerning.
    fn width(&self, text: &str) -> f64 {
        text.chars()
            .fold(0.0, |pen, character| self.pen_after(pen, character))
    }

    fn pen_after(&self, pen: f64, character: char) -> f64 {
        if character == '\t' {
            let stop = TAB_SPACES * self.advance(' ');
            ((pen / stop).floor() + 1.0) * stop
        } else {
            pen + self.advance(character)
        }
    }
}

/// A TrueType or OpenType file at one size.
pub struct FontFile<'file> {
    face: Face<'file>,
    size: f64,
    /// Looked up once, because nearly all text is ASCII.
    ascii: Vec<f64>,
}

impl<'file> FontFile<'file> {
    /// `None` if the bytes are not a font.
    pub fn new(bytes: &'file [u8], size: f64) -> Option<Self> {
        let mut font = Self {
            face: Face::parse(bytes, 0).ok()?,
            size,
            ascii: Vec::new(),
        };
        font.ascii = ('\0'..='\x7f').map(|ascii| font.advance(ascii)).collect();
        Some(font)
    }

    pub fn covers(&self, text: &str) -> bool {
        text.chars()
            .all(|character| character.is_ascii() || self.face.glyph_index(character).is_some())
    }

    fn pixels(&self, units: impl Into<f64>) -> f64 {
        units.into() * self.size / f64::from(self.face.units_per_em())
    }
}

impl Font for FontFile<'_> {
    fn size(&self) -> f64 {
        self.size
    }

    fn ascent(&self) -> f64 {
        self.pixels(self.face.ascender())
    }

    fn descent(&self) -> f64 {
        -self.pixels(self.face.descender())
    }

    fn advance(&self, character: char) -> f64 {
        if let Some(&known) = self.ascii.get(character as usize) {
            return known;
        }
        let glyph = self.face.glyph_index(character);
        let units = glyph.and_then(|glyph| self.face.glyph_hor_advance(glyph));
        // JavaFX would turn to another font. What a font lacks is mostly CJK, which is square.
        units.map_or(self.size, |units| self.pixels(units))
    }
}
