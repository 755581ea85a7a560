//! Text as people save it, and text that is safe to show.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Quoted input is clipped to this many characters.
const QUOTE_LENGTH: usize = 60;

/// Decodes UTF-8, UTF-16 or Windows-1252, drops any byte order mark, and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        },
    };
    // A file may be a hundred megabytes, so the rest is done in place.
    let mut text = text.into_owned();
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

/// [`decode`] of at most `length` bytes, for telling a format at a glance.
pub(crate) fn decode_start(bytes: &[u8], length: usize) -> String {
    decode(&bytes[..bytes.len().min(length)])
}

/// Our formats start with ASCII, so UTF-16 with no mark shows as a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=127, 0] | [1..=127, 0, 1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127] | [0, 1..=127, 0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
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
