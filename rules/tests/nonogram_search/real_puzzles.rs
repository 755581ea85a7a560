//! Published puzzles, whose verdicts other solvers have found.

use std::path::Path;

use rules::nonogram;

use crate::verdict;

#[test]
#[ignore = "needs ../shared/nonogram"]
fn shared_puzzles_get_every_known_verdict() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/nonogram");
    let manifest = std::fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    let mut checked = 0;
    for record in manifest.lines() {
        let fields: Vec<_> = record.split('\t').collect();
        let (file, expected) = match fields[..] {
            [file, _, _, known @ ("none" | "unique" | "multiple"), ..] => (file, known),
            // No other solver has finished these, but two solutions are their own proof.
            [file @ ("knotty.g" | "faase.g"), ..] => (file, "multiple"),
            _ => continue,
        };
        let path = folder.join(file);
        let puzzle = nonogram::read(&path, &std::fs::read(&path).unwrap())
            .unwrap()
            .puzzle;
        assert_eq!(verdict(&puzzle.clues), expected, "{file}");
        checked += 1;
    }
    assert!(checked > 0);
}
