//! Text as people save it, and text that is safe to show.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Quoted input is clipped to this many characters.
const QUOTE_LENGTH: usize = 60;
/// chardetng reads a few megabytes a second, so it is given no more than this.
const SAMPLE_BYTES: usize = 16 * 1024;
/// Tips a close call to Windows-1252. With no domain, chardetng misreads `naïve` and `£5`.
const WESTERN_DOMAIN: &[u8] = b"fr";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum EncodingError {
    #[error(
        "the file holds zero bytes, so it is UTF-16 without a byte order mark or is not text: \
         save it as UTF-8"
    )]
    ZeroBytes,
    #[error("the file declares the unknown encoding `{0}`: save it as UTF-8")]
    Unknown(String),
    #[error("line {line} is not valid {encoding}: correct it, and save the file as UTF-8")]
    Damaged { line: usize, encoding: String },
}

/// [`decode`] for a reader: refuses bytes that would not come out as the text that was saved.
pub fn read(bytes: &[u8]) -> Result<String, EncodingError> {
    let (text, encoding, is_damaged) = encoding_of(bytes, true).decode(bytes);
    let text = normalise(text.into_owned());
    if text.contains('\0') {
        Err(EncodingError::ZeroBytes)
    } else if let Some(label) = declared_label(bytes)
        && encoding != UTF_8
        && Encoding::for_label_no_replacement(label.as_bytes()).is_none()
    {
        Err(EncodingError::Unknown(clip(label)))
    } else if is_damaged {
        let (line, _) = line_and_column(&text, text.find('\u{fffd}').unwrap_or_default());
        let encoding = encoding.name().to_owned();
        Err(EncodingError::Damaged { line, encoding })
    } else {
        Ok(text)
    }
}

/// Decodes by the byte order mark, XML's declaration or chardetng's guess. Lines end with `\n`.
/// It refuses nothing, so a file's reader uses [`read`].
pub fn decode(bytes: &[u8]) -> String {
    decode_start(bytes, bytes.len())
}

/// [`decode`] of at most `length` bytes, for recognising a format.
pub(crate) fn decode_start(bytes: &[u8], length: usize) -> String {
    let start = &bytes[..bytes.len().min(length)];
    let encoding = encoding_of(start, start.len() == bytes.len());
    normalise(encoding.decode(start).0.into_owned())
}

/// Changes a file's text as it is, line endings and all, and keeps its encoding and byte order mark.
/// `None` if `change` refuses, or the encoding lacks one of the new characters.
pub(crate) fn edit(bytes: &[u8], change: impl FnOnce(&str) -> Option<String>) -> Option<Vec<u8>> {
    let (text, encoding) = as_it_is(bytes);
    let (bytes, is_whole) = encode(&change(&text)?, encoding);
    is_whole.then_some(bytes)
}

/// A file's text with its own line endings and any byte order mark, and its encoding.
pub(crate) fn as_it_is(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| encoding_of(bytes, true), |bom| bom.0);
    (
        encoding.decode_without_bom_handling(bytes).0.into_owned(),
        encoding,
    )
}

/// The bytes of a file in the encoding of this name, or else in UTF-8.
pub fn encode_as(text: &str, label: Option<&str>) -> Vec<u8> {
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    encode(text, encoding.unwrap_or(UTF_8)).0
}

/// Also returns whether the encoding has every character.
fn encode(text: &str, encoding: &'static Encoding) -> (Vec<u8>, bool) {
    // encoding_rs reads UTF-16 but does not write it.
    let units = text.encode_utf16();
    if encoding == encoding_rs::UTF_16LE {
        (units.flat_map(u16::to_le_bytes).collect(), true)
    } else if encoding == encoding_rs::UTF_16BE {
        (units.flat_map(u16::to_be_bytes).collect(), true)
    } else {
        let (bytes, _, lacks_characters) = encoding.encode(text);
        (bytes.into_owned(), !lacks_characters)
    }
}

/// What to decode with, unless there is a byte order mark, which encoding_rs puts first.
fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    // The sample starts where UTF-8 ends, since only what follows can tell encodings apart.
    let valid = Encoding::utf8_valid_up_to(bytes);
    let start = bytes[..valid].iter().rposition(u8::is_ascii).unwrap_or(0);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], is_whole && end == bytes.len());
    let guess = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
    // Editors change a file's encoding to or from UTF-8 and leave its declaration as it was.
    declared_label(bytes)
        .and_then(|label| Encoding::for_label(label.as_bytes()))
        .filter(|declared| guess != UTF_8 && declared.output_encoding() != UTF_8)
        .unwrap_or(guess)
}

/// The `encoding` of an XML declaration.
pub(crate) fn declared_label(bytes: &[u8]) -> Option<&str> {
    let start = bytes[..bytes.len().min(SAMPLE_BYTES)].trim_ascii_start();
    let declaration = start.strip_prefix(b"<?xml")?.split(|&b| b == b'>').next()?;
    let (_, after) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    after.split(['"', '\'']).nth(1)
}

/// Evens out line endings and drops markers. It works in place, as a file may be a hundred megabytes.
fn normalise(mut text: String) -> String {
    // DOS editors end a file with Ctrl+Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') {
        with_line_feeds(text)
    } else {
        text
    }
}

fn with_line_feeds(text: String) -> String {
    let (mut bytes, mut follows_return) = (text.into_bytes(), false);
    bytes.retain_mut(|byte| {
        let is_doubled = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_doubled
    });
    String::from_utf8(bytes).unwrap_or_default()
}

/// The line and the column (in characters, both from 1) of a byte offset.
pub(crate) fn line_and_column(source: &str, offset: usize) -> (usize, usize) {
    let before = &source[..source.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (
        before.matches('\n').count() + 1,
        before[line_start..].chars().count() + 1,
    )
}

/// Where `part`, which is a slice of `source`, starts in it.
pub(crate) fn offset_of(source: &str, part: &str) -> usize {
    part.as_ptr().addr() - source.as_ptr().addr()
}

/// One or more ASCII digits, and nothing else.
pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What may stand between the cells of a grid. Spreadsheets add the semicolons and the quotes.
pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

/// Spells out control characters (`\u{1b}`), so that a terminal shows them and obeys none.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Shortens input that a message quotes.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(QUOTE_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A cause, as our errors word it, made to stand alone. One that starts with a path stays as it is.
pub fn sentence(cause: impl ToString) -> String {
    let mut cause = cause.to_string();
    let first_word = cause.split(' ').next().unwrap_or_default();
    if first_word.ends_with(':') || cause.ends_with('.') {
        return cause;
    }
    if let Some(initial) = cause.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    cause + "."
}

/// `35000` as `35,000`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 file`, `2 files`: for nouns whose plural adds an s.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", thousands(number as u64))
}

/// Whole seconds as `4:07`, or as `1:04:07` from an hour up.
pub fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// One CSV record with no line ending. A field that a spreadsheet would run as a formula gets a
/// leading apostrophe.
pub fn csv_line<Field: AsRef<str>>(fields: impl IntoIterator<Item = Field>) -> String {
    let as_text = |field: Field| {
        let field = field.as_ref();
        let is_formula = field
            .trim_start_matches(' ')
            .starts_with(['=', '+', '-', '@', '\t', '\r']);
        if is_formula {
            format!("'{field}")
        } else {
            field.to_owned()
        }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing one record to memory cannot fail.
    let _ = writer.write_record(fields.into_iter().map(as_text));
    let line = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)).into_owned()
}
