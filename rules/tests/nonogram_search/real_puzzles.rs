//! Published puzzles, whose verdicts other solvers have found.

use std::path::Path;

use rules::nonogram;

use crate::verdict;

#[test]
#[ignore = "needs ../shared/nonogram and ../shared/nonogram-more"]
fn shared_puzzles_have_their_sizes_and_verdicts() {
    for folder in ["nonogram", "nonogram-more"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../shared")
            .join(folder);
        let manifest = std::fs::read_to_string(folder.join("manifest.tsv")).unwrap();
        let records = Vec::from_iter(
            manifest
                .lines()
                .skip(1)
                .map(|line| Vec::from_iter(line.split('\t'))),
        );
        assert!(!records.is_empty());
        for fields in records {
            let path = folder.join(fields[0]);
            let all = nonogram::read_all(&path, &std::fs::read(&path).unwrap());
            let expected = match (fields[0], fields[3]) {
                // No other solver has finished these, but two solutions are their own proof.
                ("knotty.g" | "faase.g", _) => "multiple",
                (_, "colour" | "unknown") => continue,
                (_, known) if let Some(cause) = known.strip_prefix("refused: ") => {
                    assert!(
                        all.is_err_and(|problem| problem.cause.to_string().contains(cause)),
                        "{fields:?}"
                    );
                    continue;
                }
                (_, known) => known,
            };
            let all = Vec::from_iter(all.unwrap().puzzles.into_iter().map(|it| it.unwrap().clues));
            assert_eq!(
                [all[0].height(), all[0].width()].map(|side| side.to_string()),
                fields[1..3]
            );
            assert_eq!(
                Vec::from_iter(all.iter().map(verdict)).join(" "),
                expected,
                "{fields:?}"
            );
        }
    }
}
