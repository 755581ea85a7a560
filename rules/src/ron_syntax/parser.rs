//! Builds the tree from tokens whose brackets match, and stops at the first slip in punctuation.

use super::lexer::{Kind, QUOTES, Token};
use super::slip::{MAX_DEPTH, Repair, Slip};
use super::tree::{Item, Node, Shape};
use crate::text::clip;

/// An error holds the ways to repair one slip, the likeliest first.
type Parsed<Value> = Result<Value, Vec<Repair>>;

/// Where a value stands, which decides how many words a mistyped one may take in.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// First in an item between round brackets, where a field's name goes.
    Name,
    /// After a field's colon.
    Field,
    Other,
}

pub(super) fn tree<'a>(source: &'a str, tokens: &[Token<'a>]) -> Parsed<Node<'a>> {
    let mut parser = Parser {
        source,
        tokens,
        next: 0,
    };
    if parser.peek(0).kind == Kind::End {
        return Err(vec![Slip::Empty.at(0..0)]);
    }
    let root = parser.value(Place::Other, 0)?;
    let after = parser.peek(0);
    Err(vec![match after.kind {
        Kind::End => return Ok(root),
        Kind::Colon if root.shape == Shape::Atom => Slip::NoOuterBrackets.at(root.span()),
        _ if root.shape == Shape::Atom => as_comment(tokens[0]),
        Kind::Comma | Kind::Colon => extra(after),
        _ if after.is_atom() && parser.peek(1).kind != Kind::Colon => as_comment(after),
        _ => Slip::OutsideBrackets.at(after.span()),
    }])
}

fn extra(token: Token) -> Repair {
    Slip::Extra(clip(token.text)).replacing(token.span(), "")
}

fn as_comment(first: Token) -> Repair {
    Slip::CommentMark.inserting(first.start, "// ")
}

fn as_colon(token: Token) -> Repair {
    Slip::NotAColon(token.text.into()).replacing(token.span(), ":")
}

fn as_comma(token: Token) -> Repair {
    Slip::NotAComma(token.text.into()).replacing(token.span(), ",")
}

struct Parser<'a, 'tokens> {
    source: &'a str,
    tokens: &'tokens [Token<'a>],
    next: usize,
}

impl<'a> Parser<'a, '_> {
    fn token(&self, index: usize) -> Token<'a> {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.token(self.next + ahead)
    }

    fn last(&self) -> Token<'a> {
        self.token(self.next - 1)
    }

    fn take(&mut self) -> Token<'a> {
        self.next += 1;
        self.last()
    }

    fn value(&mut self, place: Place, depth: usize) -> Parsed<Node<'a>> {
        let first = self.take();
        let is_named = first
            .text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
            && first.kind == Kind::Word
            && self.peek(0).text == "(";
        let (type_name, opener) = match is_named {
            true => (first.text, self.take()),
            false => ("", first),
        };
        let shape = match opener.text {
            "(" => Shape::Group,
            "[" => Shape::List,
            "{" => Shape::Map,
            _ if first.is_atom() => Shape::Atom,
            _ => return Err(vec![extra(first)]),
        };
        let mut items = Vec::new();
        if shape == Shape::Atom {
            while let Some(count) = self.more_of_atom(first, place) {
                self.next += count;
            }
        } else if depth == MAX_DEPTH {
            return Err(vec![Slip::TooDeep.at(opener.span())]);
        } else {
            items = self.items(shape, depth + 1)?;
        }
        Ok(Node {
            shape,
            type_name,
            items,
            source: self.source,
            span: first.start..self.last().end(),
        })
    }

    /// How many more tokens belong to the atom that starts with `first`. Valid RON never has any:
    /// these are `Outer Drift`, `2,5` and `50 %`, kept whole for the reader to name the slip.
    fn more_of_atom(&self, first: Token, place: Place) -> Option<usize> {
        let continues = |ahead| {
            let (token, after) = (self.peek(ahead), self.peek(ahead + 1));
            let is_name = token.looks_like_a_field() || token.kind == Kind::Quoted;
            token.is_atom() && !token.starts_line && !(is_name && after.kind == Kind::Colon)
        };
        let is_number = |token: Token| token.text.starts_with(|c: char| c.is_ascii_digit());
        let is_title = first.text.starts_with(char::is_uppercase);
        let next = self.peek(0);
        match place {
            _ if first.kind == Kind::Quoted || next.starts_line => None,
            Place::Name => {
                (first.text.starts_with(char::is_alphabetic) && next.is_atom()).then_some(1)
            }
            Place::Field if continues(0) => Some(1),
            Place::Field if next.text == "," && continues(1) => {
                let is_next_field = self.peek(2).kind == Kind::Colon;
                (is_number(self.peek(1)) || is_title && !is_next_field).then_some(2)
            }
            Place::Field => (next.text == ":" && is_title && continues(1)).then_some(2),
            Place::Other => None,
        }
    }

    /// Reads up to and including the closing bracket.
    fn items(&mut self, shape: Shape, depth: usize) -> Parsed<Vec<Item<'a>>> {
        let opener = self.next - 1;
        let (key_place, value_place) = match shape {
            Shape::Group => (Place::Name, Place::Field),
            _ => (Place::Other, Place::Other),
        };
        let mut items: Vec<Item> = Vec::new();
        while self.peek(0).kind != Kind::Close {
            let (start, first) = (self.next, self.peek(0));
            let head = self.value(key_place, depth)?;
            let are_named = items.first().map(|item| item.key.is_some());
            let (key, value) = if self.peek(0).kind == Kind::Colon {
                if shape == Shape::List {
                    return Err(vec![self.as_group(opener)]);
                } else if are_named == Some(false) {
                    return Err(self.unnamed(opener + 1, &items[0].value));
                } else if shape == Shape::Group && first.kind == Kind::Quoted {
                    let name = clip(first.text.trim_matches(QUOTES));
                    return Err(vec![
                        Slip::QuotedName(name.clone()).replacing(first.span(), name),
                    ]);
                }
                let value = self.after_colon(&head, value_place, depth)?;
                (Some(head), value)
            } else {
                let stands_alone = matches!(self.token(start + 1).text, "," | ")" | "(");
                let is_field = shape == Shape::Group && first.looks_like_a_field() && !stands_alone;
                if shape == Shape::Map || are_named == Some(true) || is_field {
                    return Err(self.unnamed(start, &head));
                }
                (None, head)
            };
            let comma = self.comma()?;
            items.push(Item { key, value, comma });
        }
        self.take();
        Ok(items)
    }

    fn after_colon(&mut self, key: &Node, place: Place, depth: usize) -> Parsed<Node<'a>> {
        let (colon, next) = (self.take(), self.peek(0));
        let is_next_field = next.looks_like_a_field() && self.peek(1).kind == Kind::Colon;
        if colon.text != ":" {
            Err(vec![as_colon(colon)])
        } else if next.kind == Kind::Colon {
            Err(vec![extra(next)])
        } else if is_next_field && !next.starts_line && self.peek(2).is_atom() {
            let span = next.start..self.peek(2).end();
            let group = format!("({})", &self.source[span.clone()]);
            Err(vec![Slip::NotRoundBrackets.replacing(span, group)])
        } else if is_next_field || matches!(next.kind, Kind::Comma | Kind::Close) {
            Err(vec![
                Slip::MissingValue(clip(key.text())).at(colon.end()..colon.end()),
            ])
        } else {
            self.value(place, depth)
        }
    }

    /// Makes round the brackets that start at the token `opener`.
    fn as_group(&self, opener: usize) -> Repair {
        let mut depth = 0;
        let closer = self.tokens[opener..].iter().find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let start = self.token(opener).start;
        let end = closer.map_or(start + 1, |closer| closer.start);
        let group = format!("({})", &self.source[start + 1..end]);
        Slip::NotRoundBrackets.replacing(start..end + 1, group)
    }

    /// Reads the comma after an item, which the last one may lack.
    fn comma(&mut self) -> Parsed<Option<usize>> {
        let (last, next) = (self.last(), self.peek(0));
        if next.text == "," {
            return Ok(Some(self.take().start));
        } else if next.kind == Kind::Close {
            return Ok(None);
        } else if matches!(next.kind, Kind::Comma | Kind::Colon) || next.text == "." {
            return Err(vec![as_comma(next), extra(next)]);
        }
        let end = last.end();
        let point = Slip::NotAComma(".".into()).replacing(end - 1..end, ",");
        let mut repairs = Vec::from_iter(last.text.ends_with('.').then_some(point));
        repairs.push(Slip::MissingComma.inserting(end, ","));
        if next.is_atom() && !next.starts_line && self.peek(1).kind != Kind::Colon {
            repairs.extend([extra(next), as_comment(next)]);
        }
        Err(repairs)
    }

    /// Repairs for a `value`, which starts at the token `start`, where `name: value` is wanted.
    fn unnamed(&self, start: usize, value: &Node) -> Vec<Repair> {
        let (first, second) = (self.token(start), self.token(start + 1));
        let is_value = |index| {
            let token = self.token(index);
            let is_name = self.token(index + 1).kind == Kind::Colon;
            token.kind == Kind::Open || token.is_atom() && !is_name
        };
        let name = clip(first.text);
        let mut repairs = vec![if !first.text.starts_with(char::is_alphabetic) {
            Slip::MissingName.at(value.span())
        } else if second.kind == Kind::Comma && is_value(start + 2) {
            as_colon(second)
        } else if is_value(start + 1) {
            Slip::MissingColon(name).inserting(first.end(), ":")
        } else {
            Slip::MissingValue(name).at(first.span())
        }];
        // Words with no number, text or bracket among them may be a remark.
        let mut line = self.tokens[start + 1..]
            .iter()
            .take_while(|token| !token.starts_line);
        let is_prose = |token: &Token| token.text.starts_with(char::is_alphabetic);
        if is_prose(&first) && is_prose(&second) && line.all(is_prose) && !second.starts_line {
            repairs.push(as_comment(first));
        }
        repairs
    }
}
