//! Puzzle files: telling the formats apart, reading them and writing them.

pub(super) mod clue_text;
mod colour;
mod cwd;
mod format;
mod inks;
mod json;
mod nin;
mod non;
mod olsak;
mod pattern;
mod pbm;
mod puzzlink;
mod read;
mod sketch;
mod tournament;
mod txt;
mod webpbn;

pub use format::Format;
pub use read::{MAX_FILE_BYTES, check, is_sketch, parse, read, read_all, read_as, recognises};
