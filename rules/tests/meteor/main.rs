//! Meteor Blaster's files: levels, campaigns, ranks, records and replays.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod campaigns;
mod designs;
mod editing;
mod editor;
mod forms;
mod levels;
mod manual;
mod packs;
mod records;
mod replays;
mod slips;

use std::path::{Path, PathBuf};

use rand::RngExt;
use rules::meteor::{FIELDS, Field, Kind, Level, Value};
use rules::random::Random;

/// The smallest whole level file.
const SAMPLE: &str = r#"(
    version: 1,
    first: 1,
    last: 3,
    background: "nebula-blue.png",
    meteors: (count: 4, extra_per_level: 1, min_size: 30, max_multiple: 3, max_speed: 2.0),
)
"#;

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn sample() -> Level {
    Level::parse(SAMPLE).unwrap()
}

fn random_value(field: &Field, random: &mut Random) -> Value {
    const TEXTS: [&str; 5] = [
        "",
        "plain",
        "a \"quote\", (b): \\",
        "// no /* comment",
        "Δ 星\n",
    ];
    match field.kind {
        Kind::Whole(least, greatest) => Value::Whole(random.random_range(least..=greatest)),
        Kind::Real(least, greatest) => Value::Real(random.random_range(least..=greatest)),
        Kind::Flag => Value::Flag(random.random()),
        Kind::Text | Kind::Image(_) => {
            Value::Text(TEXTS[random.random_range(..TEXTS.len())].into())
        }
    }
}

/// `level` with `count` fields changed at random. They may conflict.
fn shaken(mut level: Level, count: usize, random: &mut Random) -> Level {
    for _ in 0..count {
        let field = &FIELDS[random.random_range(..FIELDS.len())];
        field.set(&mut level, random_value(field, random));
    }
    level
}

/// `bytes` with a few pieces cut out, repeated or replaced.
fn mangled(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    const PIECES: [&str; 14] = [
        "(", ")", "[", "\"", ",", ":", "/*", "//", "\n", "é", "-", "1e99", "r#", "Some(",
    ];
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(..=bytes.len());
        let end = (start + random.random_range(..6usize)).min(bytes.len());
        let piece = match random.random_range(0..3) {
            0 => Vec::new(),
            1 => bytes[start..end].repeat(3),
            _ => PIECES[random.random_range(..PIECES.len())].into(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}
