//! Finds where a bracket is missing, extra or of the wrong kind.
//!
//! Counting shows that one is, but usually far below the slip. So this lists the single edits that
//! could balance the file, starting where its indentation first disagrees with its brackets.

use super::lexer::{Kind, Token, first_line};
use super::slip::{Repair, Slip};
use crate::text::clip;

const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

fn pair_of(bracket: &Token) -> usize {
    let is_its = |&(open, close): &(char, char)| bracket.text.starts_with([open, close]);
    PAIRS.iter().position(is_its).unwrap_or(0)
}

/// How a file's brackets nest, and how well its layout agrees.
pub(super) struct Nesting {
    /// For each token, the index of the bracket that is open before it.
    openers: Vec<Option<usize>>,
    /// For each of [`PAIRS`], how many more open than close.
    surplus: [isize; 3],
    /// The tokens that are laid out as if the brackets nested otherwise, or that match nothing.
    oddities: Vec<usize>,
    pub is_sound: bool,
}

impl Nesting {
    pub fn of(tokens: &[Token]) -> Self {
        let mut nesting = Self {
            openers: Vec::new(),
            surplus: [0; 3],
            oddities: Vec::new(),
            is_sound: true,
        };
        let mut open: Vec<usize> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            nesting.openers.push(open.last().copied());
            let opener = open
                .last()
                .map(|&at| (&tokens[at], tokens[at + 1].starts_line));
            let is_unmatched = match token.kind {
                Kind::Close => opener.is_none_or(|(opener, _)| pair_of(opener) != pair_of(token)),
                Kind::End => opener.is_some(),
                _ => false,
            };
            let is_untidy = match (token.kind, opener) {
                (Kind::Close, Some((opener, _))) if token.starts_line => {
                    token.indent != opener.indent
                }
                (Kind::Close, Some((_, is_block))) => is_block,
                (_, Some((opener, _))) => token.starts_line && token.indent <= opener.indent,
                (_, None) => index > 1 && token.kind != Kind::End,
            };
            let follows_comma = index > 0 && tokens[index - 1].kind == Kind::Comma;
            let is_out_of_line = follows_comma
                && token.starts_line
                && token.kind != Kind::Close
                && open.last().is_some_and(|&at| {
                    tokens[at + 1].starts_line && tokens[at + 1].indent != token.indent
                });
            nesting.is_sound &= !is_unmatched;
            if is_unmatched || is_untidy || is_out_of_line {
                nesting.oddities.push(index);
            }
            if token.kind == Kind::Open {
                open.push(index);
                nesting.surplus[pair_of(token)] += 1;
            } else if token.kind == Kind::Close {
                open.pop();
                nesting.surplus[pair_of(token)] -= 1;
            }
        }
        nesting
    }

    pub fn untidiness(&self) -> usize {
        self.oddities.len()
    }

    /// Up to `limit` edits of one bracket, the likeliest first. Unsound nesting has at least one.
    pub fn repairs(&self, source: &str, tokens: &[Token], limit: usize) -> Vec<Repair> {
        let suspect = self.oddities.first().copied().unwrap_or(0);
        let mut order: Vec<_> = (0..tokens.len()).collect();
        order.sort_by_key(|index| index.abs_diff(suspect));
        let at = |index| {
            let mut repairs = self.changes(tokens, index);
            repairs.extend(self.closing(source, tokens, index));
            repairs.extend(self.openings(tokens, index));
            repairs
        };
        order.into_iter().flat_map(at).take(limit).collect()
    }

    /// Swaps the bracket at `index` for another, or deletes it.
    fn changes(&self, tokens: &[Token], index: usize) -> Vec<Repair> {
        let token = &tokens[index];
        let sign = match token.kind {
            Kind::Open => 1,
            Kind::Close => -1,
            _ => return Vec::new(),
        };
        let (own, are_even) = (pair_of(token), self.surplus == [0; 3]);
        if self.surplus[own] * sign <= 0 && !are_even {
            return Vec::new();
        }
        // A bracket after a colon opens a value, and one before a comma closes it.
        let may_be_turned = match sign {
            1 => index > 0 && tokens[index - 1].kind != Kind::Colon,
            _ => tokens[index + 1].kind != Kind::Comma,
        };
        let mut repairs = Vec::new();
        for (pair, (open, close)) in PAIRS.into_iter().enumerate() {
            let (alike, opposite) = if sign > 0 {
                (open, close)
            } else {
                (close, open)
            };
            let written = if may_be_turned && self.surplus[pair] * sign > isize::from(pair == own) {
                opposite
            } else if pair != own && (are_even || self.surplus[pair] * sign < 0) {
                alike
            } else {
                continue;
            };
            let slip = match self.openers[index].filter(|_| sign < 0 && written == close) {
                Some(opener) => Slip::WrongCloser {
                    bracket: describe(tokens, opener, token.line),
                    closer: close,
                },
                None => Slip::WrongBracket(written),
            };
            repairs.push(slip.replacing(token.span(), written));
        }
        let is_between_commas = index > 0
            && tokens[index - 1].kind == Kind::Comma
            && tokens[index + 1].kind == Kind::Comma
            && tokens[index + 1].start == token.end();
        let end = tokens[index + usize::from(is_between_commas)].end();
        repairs.push(Slip::Extra(token.text.into()).replacing(token.start..end, ""));
        repairs
    }

    /// Closes the innermost open bracket before the token at `index`.
    fn closing(&self, source: &str, tokens: &[Token], index: usize) -> Option<Repair> {
        let opener = self.openers[index]?;
        let (pair, last, next) = (pair_of(&tokens[opener]), tokens[index - 1], tokens[index]);
        let ends_item =
            next.starts_line || matches!(next.kind, Kind::Comma | Kind::Close | Kind::End);
        let follows_value = last.is_atom() || last.kind == Kind::Close;
        if self.surplus[pair] <= 0 || last.kind == Kind::Colon || !ends_item && !follows_value {
            return None;
        }
        let closer = PAIRS[pair].1;
        let needs_comma = self.openers[opener].is_some() && next.kind != Kind::Comma;
        let comma = if needs_comma { "," } else { "" };
        let is_block = tokens[opener + 1].starts_line;
        let (offset, text) = if next.kind == Kind::Comma && (next.starts_line || !follows_value) {
            (next.start, closer.to_string())
        } else if is_block && (next.starts_line || next.kind == Kind::End) {
            let line_end = last.end() + first_line(&source[last.end()..]).len();
            let indent = " ".repeat(tokens[opener].indent);
            (line_end, format!("\n{indent}{closer}{comma}"))
        } else if last.kind == Kind::Comma {
            (last.start, closer.to_string())
        } else {
            let comma = if next.kind == Kind::Close { "" } else { comma };
            (last.end(), format!("{closer}{comma}"))
        };
        let bracket = describe(tokens, opener, last.line);
        Some(Slip::NeverClosed { bracket, closer }.inserting(offset, text))
    }

    /// Opens a bracket before the token at `index`, where a value can start.
    fn openings(&self, tokens: &[Token], index: usize) -> impl Iterator<Item = Repair> {
        let (last, next) = (index.checked_sub(1).map(|at| tokens[at]), tokens[index]);
        let names_type = |last: Token| last.text.starts_with(char::is_uppercase);
        let can_open = last.is_none_or(|last| {
            matches!(last.kind, Kind::Colon | Kind::Comma | Kind::Open) || names_type(last)
        });
        let lacking = (PAIRS.into_iter().zip(self.surplus)).filter(move |it| can_open && it.1 < 0);
        lacking.map(move |((open, _), _)| match last {
            None if next.indent > 0 || next.line > 1 => {
                Slip::NeverOpened(open).inserting(next.start - next.indent, format!("{open}\n"))
            }
            Some(last) if last.kind == Kind::Colon && next.starts_line => {
                Slip::NeverOpened(open).inserting(last.end(), format!(" {open}"))
            }
            _ => Slip::NeverOpened(open).inserting(next.start, open),
        })
    }
}

/// Names the bracket at `opener` in a message about the line `from`.
fn describe(tokens: &[Token], opener: usize, from: usize) -> String {
    let line = tokens[opener].line;
    let mut before = tokens[..opener].iter().rev();
    let name = before.find(|token| token.kind != Kind::Colon);
    match name.filter(|token| token.is_atom()).map(|it| clip(it.text)) {
        Some(name) if line == from => format!("the bracket after `{name}`"),
        Some(name) => format!("the bracket after `{name}` (line {line})"),
        None => format!("the {} on line {line}", tokens[opener].text),
    }
}
