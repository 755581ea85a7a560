//! A lossless syntax tree of RON, for messages that point at a slip and for edits in place.
//!
//! Each [`Node`] is a span of the source, so what an edit does not touch stays byte for byte. The
//! tree checks brackets and punctuation. It keeps any single value as it was typed (`True`, `2,5`,
//! `'text'`), since only the format's reader knows what was wanted there. The `ron` crate turns
//! those values into numbers and text.
//!
//! The crates that offer such a tree do not fit. `ron2` refuses `.5` and `2.`, which `ron` reads,
//! and keeps to itself the tokens that finding a missing bracket needs. `ron-edit` has no spans,
//! and reports a slip as one string.

mod brackets;
mod edit;
mod lexer;
mod merge;
mod parser;
mod read;
mod respell;
mod slip;
mod tree;
mod typed;

pub use merge::{Clash, merge};
pub use read::{parse, read};
pub use respell::{Respelling, nearest, respellings, similarity};
pub use slip::Slip;
pub use tree::{Item, Node, Shape};
pub use typed::from_str;
