//! Puzzle files: telling the formats apart, reading them and writing them.

pub(super) mod clue_text;
mod cwd;
mod format;
mod non;
mod olsak;
mod pattern;
mod read;
mod txt;
mod webpbn;

pub use format::Format;
pub use read::{MAX_FILE_BYTES, check, parse, read, read_as, recognises};
