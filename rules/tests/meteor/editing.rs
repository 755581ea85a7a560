//! Changing a level file in place.

use std::fs;

use rules::meteor::Level;
use rules::random::seeded;

use crate::{SAMPLE, in_checkout, sample, shaken};

const BY_HAND: &str = r#"// Mine. count: 99
(
  version: 1, first: 1, last: 3,
  background: "nebula-blue.png", /* for now */
  craft: (),
  meteors: (
      count:   4 /* enough */,   // to begin with
      min_size: 3_0,
      max_multiple: 3,
      max_speed: 2 // slow
  ),
  torpedoes: (rate: 5), // lazy
)"#;

#[test]
fn an_edit_touches_only_what_changed() {
    let mut level = Level::parse(BY_HAND).unwrap();
    assert_eq!(level.rewrite(BY_HAND).unwrap(), BY_HAND);

    level.meteors.count = 12;
    level.meteors.extra_per_level = 2;
    level.craft.drag = 0.5;
    level.torpedoes.barrels = 3;
    level.points = 7;
    (level.hyperspace.enabled, level.hyperspace.cooldown) = (true, 60);
    let expected = r#"// Mine. count: 99
(
  version: 1, first: 1, last: 3,
  background: "nebula-blue.png", /* for now */
  craft: (drag: 0.5),
  meteors: (
      count:   12 /* enough */,   // to begin with
      min_size: 3_0,
      max_multiple: 3,
      max_speed: 2, // slow
      extra_per_level: 2
  ),
  torpedoes: (rate: 5, barrels: 3), // lazy
  points: 7,
  hyperspace: (enabled: true, cooldown: 60),
)"#;
    assert_eq!(level.rewrite(BY_HAND).unwrap(), expected);
}

#[test]
fn any_edits_read_back_and_keep_every_comment() {
    let shipped = fs::read_to_string(in_checkout("levels/meteor/01-outer-drift.ron")).unwrap();
    let one_line = SAMPLE.replace('\n', "");
    let comma_first = SAMPLE.replace(",\n", " // remark\n,");
    let commented = SAMPLE.replace(
        "2.0),",
        "2.0), splitting: ( /* a */ enabled: true /* b */ ), field: ( // c\n),",
    );
    let mut random = seeded(3);
    for original in [
        BY_HAND,
        SAMPLE,
        &shipped,
        &one_line,
        &comma_first,
        &commented,
    ] {
        for _ in 0..25 {
            let level = shaken(sample(), 12, &mut random);
            let edited = level.rewrite(original).unwrap();
            assert_eq!(Level::parse_fields(&edited), Ok(level), "{edited}");
            let remarks = original
                .lines()
                .filter_map(|line| line.find("//").map(|at| &line[at..]));
            let blocks = original
                .match_indices("/*")
                .map(|(at, _)| &original[at..at + 7]);
            for comment in remarks.chain(blocks) {
                assert!(edited.contains(comment), "{comment} is gone from {edited}");
            }
        }
    }
}

#[test]
fn an_unreadable_file_is_neither_rewritten_nor_made() {
    assert!(
        Level {
            first: 0,
            ..sample()
        }
        .rewrite(SAMPLE)
        .is_err()
    );
    assert!(sample().rewrite(&SAMPLE.replace("count", "cuont")).is_err());
}
