//! The embedded typeface, which lets any title be shown, searched and copied.

use std::sync::LazyLock;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Ref, Str};
use ttf_parser::{Face, GlyphId};
use unicode_normalization::UnicodeNormalization;

use super::writer::{Writer, deflate};

const FILES: [&[u8]; 2] = [
    include_bytes!("../../../assets/fonts/Inter-Regular.ttf"),
    include_bytes!("../../../assets/fonts/Inter-SemiBold.ttf"),
];
const NAMES: [Name; 2] = [Name(b"Inter-Regular"), Name(b"Inter-SemiBold")];
/// Says that the character codes are this file's own, not a standard collection's.
const OWN_CODES: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};
/// PDF gives a font's measures in thousandths of its size.
const PER_SIZE: f32 = 1000.0;

static FACES: LazyLock<[Face; 2]> =
    LazyLock::new(|| FILES.map(|file| Face::parse(file, 0).expect("the embedded fonts are valid")));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

pub fn face(weight: Weight) -> &'static Face<'static> {
    &FACES[weight as usize]
}

/// Text as it is drawn: accents joined to their letters, and control characters made spaces.
pub fn one_line(text: &str) -> String {
    let visible = |character: char| {
        if character.is_control() {
            ' '
        } else {
            character
        }
    };
    text.nfc().map(visible).collect()
}

/// How far a character moves the pen, at size 1.
pub fn advance(weight: Weight, character: char) -> f32 {
    let face = face(weight);
    let units = face.glyph_hor_advance(glyph(face, character));
    f32::from(units.unwrap_or_default()) / f32::from(face.units_per_em())
}

/// The height of capitals and digits, at size 1.
pub fn capital_height(weight: Weight) -> f32 {
    let face = face(weight);
    f32::from(face.capital_height().unwrap_or(face.ascender())) / f32::from(face.units_per_em())
}

/// Glyph 0 is the box that stands for any character that the font lacks.
fn glyph(face: &Face, character: char) -> GlyphId {
    face.glyph_index(character).unwrap_or_default()
}

/// One weight of the typeface, and the characters that a document has used of it.
pub struct Font {
    weight: Weight,
    /// Indexed by code. Codes follow characters rather than glyphs, so that a character that the
    /// font cannot draw is still itself when copied.
    characters: Vec<char>,
}

impl Font {
    pub fn new(weight: Weight) -> Self {
        Self {
            weight,
            // Code 0 is kept for the unknown character.
            characters: vec![char::REPLACEMENT_CHARACTER],
        }
    }

    pub fn name(&self) -> Name<'static> {
        NAMES[self.weight as usize]
    }

    pub fn is_used(&self) -> bool {
        self.characters.len() > 1
    }

    /// Two bytes for each character.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        (one_line(text).chars())
            .flat_map(|character| self.code(character).to_be_bytes())
            .collect()
    }

    fn code(&mut self, character: char) -> u16 {
        if let Some(code) = self.characters.iter().position(|&used| used == character) {
            return code as u16;
        }
        let Ok(code) = u16::try_from(self.characters.len()) else {
            return 0;
        };
        self.characters.push(character);
        code
    }

    /// Writes the font, with the glyph, width and meaning of each code.
    pub fn embed(&self, file: &mut Writer) -> Ref {
        let face = face(self.weight);
        let mut glyphs = Vec::new();
        let mut meanings = UnicodeCmap::new(Name(b"Meanings"), OWN_CODES);
        for (code, &character) in (0..=u16::MAX).zip(&self.characters) {
            glyphs.extend(glyph(face, character).0.to_be_bytes());
            meanings.pair(code, character);
        }
        let (glyphs, meanings) = (file.stream(&glyphs), file.stream(&meanings.finish()));
        let descriptor = self.describe(file);
        let width = |&character| advance(self.weight, character) * PER_SIZE;

        let [font, outlines] = file.new_ids();
        (file.pdf.cid_font(outlines))
            .subtype(CidFontType::Type2)
            .base_font(self.name())
            .system_info(OWN_CODES)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, self.characters.iter().map(width));
        (file.pdf.type0_font(font))
            .base_font(self.name())
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(outlines)
            .to_unicode(meanings);
        font
    }

    fn describe(&self, file: &mut Writer) -> Ref {
        let (face, bytes) = (face(self.weight), FILES[self.weight as usize]);
        let [descriptor, program] = file.new_ids();
        let packed = deflate(bytes);
        let mut stream = file.pdf.stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        stream.pair(Name(b"Length1"), bytes.len() as i32);
        stream.finish();

        let scaled = |units: i16| f32::from(units) * PER_SIZE / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        (file.pdf.font_descriptor(descriptor))
            .name(self.name())
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(capital_height(self.weight) * PER_SIZE)
            // The stem's thickness is required, and only guides a viewer that substitutes a font.
            .stem_v(90.0)
            .font_file2(program);
        descriptor
    }
}
