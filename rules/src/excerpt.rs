//! The line of a file that holds a mistake, with carets under it and the line as it should be.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text;

/// A file may be one huge line, so only this many bytes are kept on each side of the mistake.
const CONTEXT_BYTES: usize = 400;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    before: String,
    /// Empty where something is missing.
    pub marked: String,
    after: String,
    /// What to write in place of `marked`.
    pub replacement: Option<String>,
    /// The mistake goes on below, so no replacement can be shown.
    is_partial: bool,
}

/// One line of an excerpt, for a monospace font.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    /// The margin with its rule, and the text before the mistake.
    pub before: String,
    pub marked: String,
    pub after: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Source,
    Carets,
    Suggestion,
}

impl Excerpt {
    pub(crate) fn new(source: &str, span: Range<usize>) -> Self {
        let start = source.ceil_char_boundary(span.start.saturating_sub(CONTEXT_BYTES));
        let before = source[start..span.start].rsplit('\n').next();
        let end = source.floor_char_boundary(span.end + CONTEXT_BYTES);
        let line = source[span.start..end].lines().next().unwrap_or_default();
        let (marked, after) = line.split_at(span.len().min(line.len()));
        Self {
            before: before.unwrap_or_default().into(),
            marked: marked.into(),
            after: after.into(),
            replacement: None,
            is_partial: marked.len() < span.len(),
        }
    }

    pub(crate) fn suggest(&mut self, replacement: Option<String>) {
        self.replacement = replacement.filter(|_| !self.is_partial);
    }

    /// The rows for line `number`, each cut to `columns` around the mistake.
    pub fn rows(&self, number: usize, columns: usize) -> Vec<Row> {
        let shown = |text: &str| text::printable(&text.replace('\t', "    "));
        let margin = number.to_string().len().max(3);
        let room = columns.saturating_sub(margin + 3).max(20);
        let (before, marked, after) =
            (shown(&self.before), shown(&self.marked), shown(&self.after));
        let new_lines = self.replacement.iter().flat_map(|text| text.split('\n'));
        let new_lines: Vec<_> = new_lines.map(shown).collect();

        let widest = new_lines
            .iter()
            .chain([&marked])
            .map(|text| text.width())
            .max();
        let wanted = widest.unwrap_or(0).max(1) + after.width().min(room / 5);
        let before = last_columns(&before, room.saturating_sub(wanted).max(room / 5));
        let row = |kind, label: &str, before: &str, marked: &str, after: &str| {
            let marked = first_columns(marked, room.saturating_sub(before.width()));
            Row {
                kind,
                after: first_columns(after, room.saturating_sub(before.width() + marked.width())),
                before: format!("{label:>margin$} | {before}"),
                marked,
            }
        };
        let source = row(
            RowKind::Source,
            &number.to_string(),
            &before,
            &marked,
            &after,
        );
        let (indent, carets) = (before.width(), source.marked.width().max(1));
        let carets = row(
            RowKind::Carets,
            "",
            &" ".repeat(indent),
            &"^".repeat(carets),
            "",
        );
        let mut rows = vec![source, carets];
        for (index, line) in new_lines.iter().enumerate() {
            let (label, before) = match index {
                0 if line == ":" => ("try", before.trim_end()),
                0 => ("try", &*before),
                _ => ("", ""),
            };
            let after = if index + 1 == new_lines.len() {
                &*after
            } else {
                ""
            };
            rows.push(row(RowKind::Suggestion, label, before, line, after));
        }
        rows
    }
}

/// As many characters as fit in `columns` beside an ellipsis.
fn fitting(characters: impl Iterator<Item = char>, columns: usize) -> Vec<char> {
    let mut used = 1;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    characters.take_while(fits).collect()
}

fn first_columns(text: &str, columns: usize) -> String {
    match columns {
        0 => String::new(),
        _ if text.width() <= columns => text.into(),
        _ => fitting(text.chars(), columns)
            .iter()
            .chain(&['…'])
            .collect(),
    }
}

fn last_columns(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let kept = fitting(text.chars().rev(), columns);
    kept.iter().chain(&['…']).rev().collect()
}
