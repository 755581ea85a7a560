//! What people and spreadsheets put above a grid or a list: titles, comments and a size.

use crate::text::{self, is_separator};

/// How much of a line tells what it is. One line may be the whole of a huge file.
const SAMPLE_BYTES: usize = 1024;
/// Letters that are typed for the digits 0 and 1.
const LOOKALIKES: &str = "OoIl";
/// What a spreadsheet saves for a formula that failed.
const SPREADSHEET_ERRORS: [&str; 8] = [
    "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!",
];
/// Stands above and below a block that was copied from a chat or a Markdown page.
const CODE_FENCE: &str = "```";

/// A file, divided where its data starts.
#[derive(Debug, Clone, Copy)]
pub struct Preamble<'a> {
    skipped: &'a str,
    /// The rest of the file, as a slice of it.
    pub body: &'a str,
    /// The number, from 1, of the body's first line.
    pub first_line: usize,
}

enum Line<'a> {
    /// An empty row, Excel's `sep=;` or a code fence.
    Filler,
    Comment(&'a str),
    Title(&'a str),
}

/// Skips empty rows, `sep=`, comments and titles, but no line of which `is_data` holds.
/// Text with no data under it is not a title, so it stays in the body.
pub fn split(source: &str, is_data: impl Fn(&str) -> bool) -> Preamble<'_> {
    let at = |offset, first_line| {
        let (skipped, body) = source.split_at(offset);
        Preamble {
            skipped,
            body,
            first_line,
        }
    };
    let (mut offset, mut number, mut first_title) = (0, 1, None);
    for line in source.split_inclusive('\n') {
        match classify(line) {
            Some(Line::Filler) => {}
            None => return at(offset, number),
            Some(_) if is_data(start_of(line.trim_end())) => return at(offset, number),
            Some(Line::Comment(_)) => {}
            Some(Line::Title(_)) => first_title = first_title.or(Some(at(offset, number))),
        }
        offset += line.len();
        number += 1;
    }
    first_title.unwrap_or(at(offset, number))
}

impl<'a> Preamble<'a> {
    /// The body's lines, each after its number in the file.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        (self.first_line..).zip(self.body.lines())
    }

    /// The titles and comments that were skipped, without markers or a spreadsheet's padding.
    pub fn remarks(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        (self.skipped.lines()).filter_map(|line| match classify(line)? {
            Line::Comment(remark) | Line::Title(remark) => Some(remark),
            Line::Filler => None,
        })
    }

    /// Whether writing only the body would lose something.
    pub fn has_remarks(&self) -> bool {
        self.remarks().next().is_some()
    }

    /// The first line that was skipped with no marker to say so, after its number.
    pub fn title(&self) -> Option<(usize, &'a str)> {
        let mut lines = (1..).zip(self.skipped.lines());
        lines.find_map(|(number, line)| match classify(line)? {
            Line::Title(title) => Some((number, title)),
            _ => None,
        })
    }
}

fn classify(line: &str) -> Option<Line<'_>> {
    let content = line.trim_start_matches(is_separator);
    let content = match content.trim_end_matches([',', ';', '\t', ' ', '\n']) {
        padded if line.starts_with('"') => padded.strip_suffix('"').unwrap_or(padded),
        padded => padded,
    };
    let names_separator = (content.split_at_checked(4))
        .is_some_and(|(key, value)| key.eq_ignore_ascii_case("sep=") && value.len() <= 2);
    if content.is_empty() || names_separator || content.starts_with(CODE_FENCE) {
        Some(Line::Filler)
    } else if starts_with_spreadsheet_error(content) {
        None
    } else if let Some(remark) = comment(content) {
        Some(Line::Comment(remark))
    } else {
        has_words(content).then_some(Line::Title(content))
    }
}

/// Whether a line is an empty row, a `sep=` line or a code fence, which a rewrite may drop.
pub fn is_filler(line: &str) -> bool {
    matches!(classify(line), Some(Line::Filler))
}

/// What follows the `#` or `//` that starts a line. A code fence is a comment with no text.
pub fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(is_separator);
    if line.starts_with(CODE_FENCE) {
        return Some("");
    }
    let remark = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    (!starts_with_spreadsheet_error(line)).then(|| remark.trim())
}

/// Such a line is a faulty row. Skipping it as a comment would drop the row without a word.
fn starts_with_spreadsheet_error(line: &str) -> bool {
    (SPREADSHEET_ERRORS.iter()).any(|error| line.starts_with(error))
}

/// A row in other signs, such as `XOXO`, has two letters. A word has more, except in Chinese.
fn has_words(line: &str) -> bool {
    let letters = start_of(line).chars().filter(|sign| sign.is_alphabetic());
    let mut letters = Vec::from_iter(letters.flat_map(char::to_lowercase));
    letters.sort_unstable();
    letters.dedup();
    let is_ideogram = |letter: &char| *letter >= '\u{3400}';
    letters.len() >= 3 || letters.iter().any(is_ideogram)
}

fn start_of(line: &str) -> &str {
    &line[..line.floor_char_boundary(SAMPLE_BYTES)]
}

/// Whether a line is meant as a row of `signs`, even with slips or with a note after it.
/// Letters among the signs are given as capitals.
pub fn resembles_row(line: &str, signs: &str) -> bool {
    let is_comment = comment(line).is_some();
    let cells = || line.chars().filter(|&cell| !is_separator(cell));
    if is_comment && !cells().take(1).all(|marker| signs.contains(marker)) {
        return false;
    }
    // In a line with capitals, or in a comment with words, small letters are text and not cells.
    let has_prose = line.contains(char::is_uppercase) || is_comment && has_words(line);
    let is_sign = |cell: char| {
        signs.contains(cell) || !has_prose && signs.contains(cell.to_ascii_uppercase())
    };
    let starts_as_row = (line.split(is_separator))
        .take_while(|word| word.chars().all(is_sign))
        .any(|word| !word.chars().all(char::is_alphabetic));
    let fitting = cells().filter(|&cell| is_sign(cell) || LOOKALIKES.contains(cell));
    let has_sign = cells().any(|cell| is_sign(cell) && !cell.is_lowercase());
    // One word and then single cells, such as `true,0,1`.
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let mut rest = words.skip(1);
    let ends_as_row =
        rest.clone().count() > 1 && rest.all(|word| word.len() == 1 && signs.contains(word));
    (starts_as_row || ends_as_row) && !is_comment
        || has_sign && fitting.count() * 2 > cells().count()
}

/// The two numbers of a line such as `5 5`, `5,5`, `5x5` or `5 × 5`, as written. A negative
/// number counts, so that it is refused as a size and not as a row.
pub fn size(line: &str) -> Option<[&str; 2]> {
    let line = line.trim_matches(is_separator);
    let is_times = |sign| matches!(sign, 'x' | 'X' | '×' | '*');
    let (first, rest) = line.split_at(line.find(|sign| is_separator(sign) || is_times(sign))?);
    let rest = rest.trim_start_matches(is_separator);
    let second = rest.strip_prefix(is_times).unwrap_or(rest);
    let numbers = [first, second.trim_start_matches(is_separator)];
    let is_number = |word: &&str| text::is_number(word.strip_prefix('-').unwrap_or(word));
    numbers.iter().all(is_number).then_some(numbers)
}
