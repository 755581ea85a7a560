//! Meteor Blaster's level files, the edits made in place to them, and the table of ranks.

#![no_main]

use pentacade_fuzz::{assert_all_sound, assert_sound, pick};
use rules::meteor::{self, FIELDS, Kind, Level, LevelError, Ranks, Value};
use rules::problem::Problem;
use rules::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = text::decode(bytes);
    if source.contains("rank") {
        read_ranks(&source);
    } else {
        read_level(&source);
    }
});

fn assert_has_excerpt(problem: &Problem<LevelError>) {
    let shown = format!("{problem:#}");
    assert!(shown.contains('^'), "{shown}");
    assert!(
        !shown.contains(|c: char| c.is_control() && c != '\n'),
        "{shown:?}"
    );
}

fn read_ranks(source: &str) {
    match Ranks::parse(source) {
        Ok(ranks) => {
            assert_eq!(ranks.earned(0).score, 0);
            assert!(
                ranks
                    .all()
                    .iter()
                    .all(|rank| ranks.earned(rank.score) == rank)
            );
            assert_eq!(ranks.next(u64::MAX), None);
        }
        Err(problem) => {
            assert_sound(&problem, source);
            assert_has_excerpt(&problem);
        }
    }
}

fn read_level(source: &str) {
    let mut level = match Level::parse(source) {
        Ok(level) => level,
        Err(problems) => {
            problems.iter().for_each(assert_has_excerpt);
            return assert_all_sound(&problems, source);
        }
    };
    assert_eq!(Level::parse(&level.to_ron()).as_ref(), Ok(&level));
    assert!(level.meteor_count(u32::MAX) >= level.meteors.count);
    assert_eq!(
        meteor::faults(std::slice::from_ref(&level)).is_empty(),
        level.first == 1
    );

    // The workshop must be able to set any field of any file that opens.
    let field = pick(FIELDS, source.as_bytes());
    let value = match field.kind {
        Kind::Whole(_, greatest) => Value::Whole(greatest),
        Kind::Real(least, _) => Value::Real(least),
        Kind::Flag => Value::Flag(field.get(&level) == Value::Flag(false)),
        Kind::Text | Kind::Image(_) => Value::Text("\"a\", b: (// \\".into()),
    };
    field.set(&mut level, value);
    let edited = level.rewrite(source).unwrap();
    assert_eq!(Level::parse_fields(&edited), Ok(level), "{edited}");
}
