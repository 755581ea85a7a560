use std::fs;
use std::path::Path;

use rules::maze::*;
use rules::progress::Progress;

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

#[test]
fn the_ten_shipped_mazes_are_proper_and_in_the_clean_form() {
    let progress = Progress::default();
    let shipped = list(&[], &Path::new(CHECKOUT).join("levels/mazes"), &progress);
    assert_eq!(shipped.len(), 10);
    for Listed { source, title, .. } in shipped {
        let maze = source.load().unwrap().maze;
        let survey = Survey::of(&maze, Overlays::default(), &progress).unwrap();
        assert!(
            survey.checklist.items.iter().all(|item| item.holds) && survey.figures.unreachable == 0,
            "{title}"
        );
        assert_eq!(fs::read_to_string(source.path()).unwrap(), maze.to_text());
    }
}

#[test]
fn a_home_adds_to_the_built_in_mazes_and_wins_by_name() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("01-first.txt"), "SE0\n000").unwrap();
    fs::write(home.path().join("my_own.txt"), "?").unwrap();
    fs::write(home.path().join("._my_own.txt"), "what macOS leaves").unwrap();
    let built_in =
        ["01-first.txt", "02-the-next.txt"].map(|name| (Path::new(name), &b"SE\n00"[..]));
    let listed = list(&built_in, home.path(), &Progress::default());
    let seen: Vec<_> = (listed.iter())
        .map(|maze| (maze.title.as_str(), maze.facts.map(|(size, _)| size.cols())))
        .collect();
    assert_eq!(
        seen,
        [("First", Some(3)), ("The next", Some(2)), ("My own", None)]
    );
}

#[test]
fn stored_preferences_still_open() {
    let path = Path::new(CHECKOUT).join("tests/fixtures/maze-preferences-v1.ron");
    let mut stored: Preferences = rules::store::load(&path).unwrap().unwrap();
    let overlays = Overlays {
        route: true,
        heat: false,
        unreachable: true,
    };
    assert_eq!(
        stored,
        Preferences {
            colours: SCHEMES[2].1,
            overlays,
            fog: true
        }
    );
    assert_eq!(stored.look_alikes(), None);
    stored.colours[3] = [230, 230, 200];
    assert_eq!(stored.look_alikes(), Some((Tile::Path, Tile::Exit)));
}

#[test]
fn of_all_shipped_levels_only_the_mazes_are_claimed() {
    let levels = Path::new(CHECKOUT).join("levels");
    let files = walkdir::WalkDir::new(&levels).into_iter().flatten();
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let is_maze = file.path().starts_with(levels.join("mazes"));
        assert_eq!(
            recognises(&fs::read(file.path()).unwrap()),
            is_maze,
            "{file:?}"
        );
    }
}
