//! Splits RON into tokens. Mistyped punctuation and quotes still make tokens of their kind.

use std::ops::Range;

use super::slip::{Repair, Slip};

pub(super) const QUOTES: [char; 12] = ['"', '\'', '`', '´', '“', '”', '„', '‘', '’', '‚', '«', '»'];
/// The longer spellings come first.
const COLONS: [&str; 7] = [":=", "::", "==", "=>", ":", "=", "："];
const COMMAS: [&str; 3] = [",", ";", "，"];
/// How other languages start a comment.
const COMMENT_MARKS: [&str; 6] = ["#", "--", "<!--", "%", "\\", "/"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// A name, a number, or any other run of characters.
    Word,
    Quoted,
    /// The last token, which has no text.
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub line: usize,
    /// The column, in bytes, of the first token on its line.
    pub indent: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_atom(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }

    /// Field names start with a small letter; variants and titles do not.
    pub fn looks_like_a_field(&self) -> bool {
        self.text.starts_with(char::is_lowercase) && !matches!(self.text, "true" | "false")
    }
}

pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Repair> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = source.len() - source.trim_start_matches('\u{feff}').len();
    loop {
        let previous = tokens.last();
        start = skip_blanks(source, start)?;
        if let Some(length) = attribute(&source[start..]).filter(|_| previous.is_none()) {
            start += length;
            continue;
        }
        let passed = &source[previous.map_or(0, |token| token.start)..start];
        let line_start = passed.rfind('\n').map(|newline| newline + 1);
        let on_this_line = previous.filter(|_| line_start.is_none());
        check_start(source, start, on_this_line)?;
        let (kind, length) = kind_and_length(&source[start..]);
        tokens.push(Token {
            kind,
            text: &source[start..start + length],
            start,
            line: previous.map_or(1, |token| token.line) + passed.matches('\n').count(),
            indent: on_this_line
                .map_or(passed.len() - line_start.unwrap_or(0), |token| token.indent),
            starts_line: on_this_line.is_none(),
        });
        if kind == Kind::End {
            return Ok(tokens);
        }
        start += length;
    }
}

/// The text up to the end of the line.
pub(super) fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace()
        || "\u{b}\u{85}\u{200e}\u{200f}\u{2028}\u{2029}".contains(character)
}

/// These come with text that is pasted from a web page or a word processor.
fn is_special_space(character: char) -> bool {
    let is_invisible = matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}');
    is_invisible || character.is_whitespace() && !is_blank(character)
}

/// The offset of the next character that is neither blank nor in a comment.
fn skip_blanks(source: &str, from: usize) -> Result<usize, Repair> {
    let mut rest = &source[from..];
    loop {
        rest = rest.trim_start_matches(is_blank);
        let start = source.len() - rest.len();
        if rest.starts_with("//") {
            rest = &rest[first_line(rest).len()..];
        } else if rest.starts_with("/*") {
            rest = after_block_comment(rest).ok_or_else(|| {
                let line = first_line(rest);
                Slip::UnclosedComment.replacing(start..start + line.len(), format!("{line} */"))
            })?;
        } else {
            return Ok(start);
        }
    }
}

fn after_block_comment(comment: &str) -> Option<&str> {
    let (mut depth, mut offset) = (1, 2);
    while depth > 0 {
        (depth, offset) = match comment.as_bytes().get(offset..offset + 2)? {
            b"/*" => (depth + 1, offset + 2),
            b"*/" => (depth - 1, offset + 2),
            _ => (depth, offset + 1),
        };
    }
    Some(&comment[offset..])
}

/// The length of a valid `#![...]` at the start of `text`.
fn attribute(text: &str) -> Option<usize> {
    text.strip_prefix('#')?;
    // A few of the brackets may lie in its comments or its text.
    let mut ends = text.match_indices(']').take(16).map(|(at, _)| at + 1);
    ends.find(|&end| ron::Deserializer::from_str(&text[..end]).is_ok())
}

/// Refuses what can start no token. `before` is the previous token, if that is on the same line.
fn check_start(source: &str, start: usize, before: Option<&Token>) -> Result<(), Repair> {
    let rest = &source[start..];
    if let Some(space) = rest.chars().next().filter(|&first| is_special_space(first)) {
        let after = rest.trim_start_matches(|next| is_special_space(next) || next == ' ');
        let run = &rest[..rest.len() - after.len()];
        let spaces = " ".repeat(run.chars().count());
        return Err(Slip::SpecialSpace(space).replacing(start..start + run.len(), spaces));
    }
    if let Some(control) = rest.chars().next().filter(|first| first.is_control()) {
        return Err(Slip::ControlCharacter(control).at(start..start + control.len_utf8()));
    }
    let mark = COMMENT_MARKS.iter().find(|&mark| rest.starts_with(mark));
    let mark = match (before.map(|token| token.kind), mark) {
        (None | Some(Kind::Comma | Kind::Open), None) if rest.starts_with(';') => {
            // With nothing after it, it is only a stray separator.
            Some(&";").filter(|_| !first_line(&rest[1..]).trim().is_empty())
        }
        // These belong to a value: `#f00`, `Level #2`, `50 %`, `1 / 2`.
        (Some(Kind::Colon), _) => None,
        (Some(Kind::Word), Some(&"#")) if rest[1..].starts_with(char::is_numeric) => None,
        (Some(Kind::Word), Some(&("%" | "\\" | "/"))) => None,
        _ => mark,
    };
    match mark {
        Some(mark) => {
            let end = source.len() - rest.trim_start_matches(mark).len();
            Err(Slip::CommentMark.replacing(start..end, "//"))
        }
        None => Ok(()),
    }
}

fn kind_and_length(text: &str) -> (Kind, usize) {
    let spelled = |spellings: &[&str]| {
        let spelling = spellings.iter().find(|&start| text.starts_with(start));
        spelling.map(|spelling| spelling.len())
    };
    if text.is_empty() {
        (Kind::End, 0)
    } else if text.starts_with(['(', '[', '{']) {
        (Kind::Open, 1)
    } else if text.starts_with([')', ']', '}']) {
        (Kind::Close, 1)
    } else if let Some(length) = spelled(&COMMAS) {
        (Kind::Comma, length)
    } else if let Some(length) = spelled(&COLONS) {
        (Kind::Colon, length)
    } else if let Some(length) = literal(text) {
        (Kind::Quoted, length)
    } else if text.starts_with(QUOTES) {
        (Kind::Quoted, misquoted(text))
    } else {
        (Kind::Word, word(text))
    }
}

fn word(text: &str) -> usize {
    let ends_here = |&(at, character): &(usize, char)| match character {
        '=' => !text[..at].ends_with(".."),
        '/' => text[at + 1..].starts_with(['/', '*']),
        _ => {
            "()[]{},;:，：".contains(character)
                || is_blank(character)
                || is_special_space(character)
        }
    };
    let end = text.char_indices().skip(1).find(ends_here);
    end.map_or(text.len(), |(at, _)| at)
}

/// The length of the string or character at the start of `text`, if it is properly closed.
fn literal(text: &str) -> Option<usize> {
    let quoted = text.strip_prefix('b').unwrap_or(text);
    let after = if let Some(raw) = quoted.strip_prefix('r') {
        let content = raw.trim_start_matches('#');
        let hashes = &raw[..raw.len() - content.len()];
        let content = content.strip_prefix('"')?;
        let closed = content.split_once(&format!("\"{hashes}"));
        closed.map_or("", |(_, after)| after)
    } else {
        let quote = quoted.chars().next().filter(|&c| c == '"' || c == '\'')?;
        let mut characters = quoted[1..].chars();
        loop {
            match characters.next()? {
                '\\' => _ = characters.next(),
                '\n' if quote == '\'' => return None,
                character if character == quote => break characters.as_str(),
                _ => {}
            }
        }
    };
    let length = text.len() - after.len();
    // Text with no closing quote runs on to the next text's opening one, and so ends oddly.
    let ends_well = if text[..length].contains('\n') {
        let next = &after[skip_blanks(after, 0).ok()?..];
        next.is_empty() || next.starts_with([',', ':', ')', ']', '}'])
    } else {
        let runs_on = after.starts_with(|next: char| next.is_alphanumeric() || next == '"');
        !runs_on || starts_with_field(after)
    };
    ends_well.then_some(length)
}

/// The likely length of text whose quotes are not a pair of straight double ones.
fn misquoted(text: &str) -> usize {
    let mut depth = 0;
    let mut characters = text.char_indices().skip(1);
    let end = characters.find_map(|(at, character)| {
        let after = &text[at + character.len_utf8()..];
        let next = || after.trim_start_matches([' ', '\t']);
        let ends_line = || next().is_empty() || next().starts_with(['\n', '\r']);
        let ends_entry = || ends_line() || next().starts_with("//");
        depth += i32::from(character == '(') - i32::from(character == ')');
        match character {
            '\n' | '\r' => Some(at),
            ')' if depth < 0 => Some(at),
            '/' if after.starts_with('/') => Some(at),
            ',' if ends_entry() || starts_with_field(next()) => Some(at),
            _ if QUOTES.contains(&character)
                && (ends_entry() || next().starts_with([',', ';', ':', ')', ']', '}'])) =>
            {
                Some(text.len() - after.len())
            }
            _ => None,
        }
    });
    text[..end.unwrap_or(text.len())].trim_end().len()
}

fn starts_with_field(text: &str) -> bool {
    let after = text.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_');
    text.starts_with(char::is_lowercase) && after.starts_with(':')
}
