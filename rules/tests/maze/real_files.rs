use std::fs;
use std::path::Path;

use rules::maze::*;

use crate::steps;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Reads third-party files from `../shared/maze`, beside the checkout.
#[test]
fn other_programs_mazes_have_their_known_sizes_and_paths() {
    let folder = Path::new(CHECKOUT).join("../shared/maze");
    let Ok(manifest) = fs::read_to_string(folder.join("manifest.tsv")) else {
        return eprintln!("skipped: ../shared/maze is absent");
    };
    for line in manifest.lines().skip(1) {
        let [name, rows, cols, expected, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("short line in the manifest: {line}");
        };
        let maze = load(&folder.join(name)).unwrap().maze;
        assert_eq!(Ok(maze.size()), Size::parse(rows, cols), "{name}");
        let found = steps(&maze).map_or("opens".to_owned(), |steps| format!("steps {steps}"));
        assert_eq!(found, expected.trim_end_matches(" or a message"), "{name}");
    }
}
