use std::fs;
use std::path::Path;

use rules::maze::*;
use rules::progress::Progress;

use crate::steps;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Reads the third-party files that a folder's manifest lists, and counts them.
fn assert_as_listed(folder: &str) -> usize {
    let folder = Path::new(CHECKOUT).join("../shared").join(folder);
    let manifest = fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    let lines = Vec::from_iter(manifest.lines().skip(1));
    for line in &lines {
        let [name, rows, cols, expected, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("short line in the manifest: {line}");
        };
        let bytes = fs::read(folder.join(name)).unwrap();
        // Pictures and a grid of only 0 and 1 could be other things.
        let is_plain = !name.ends_with(".png") && !name.starts_with("zhang");
        assert!(!is_plain || recognises(&bytes), "{name}");
        assert!(
            !rules::tree::recognises(&bytes) && !rules::meteor::recognises(&bytes),
            "{name}"
        );
        let maze = load(bytes).unwrap().maze;
        assert_eq!(Ok(maze.size()), Size::parse(rows, cols), "{name}");
        let found = steps(&maze).map_or("opens".to_owned(), |steps| format!("steps {steps}"));
        let expected = expected.replace("export example", "opens");
        assert_eq!(found, expected.trim_end_matches(" or a message"), "{name}");
    }
    lines.len()
}

#[test]
#[ignore = "needs ../shared/maze"]
fn shared_mazes_have_their_known_sizes_and_paths() {
    assert!(assert_as_listed("maze") >= 13);
}

#[test]
#[ignore = "needs ../shared/maze-more"]
fn shared_mazes_of_other_programs_have_their_known_sizes_and_paths() {
    assert!(assert_as_listed("maze-more") >= 14);
}

#[test]
#[ignore = "needs ../shared/{nonogram,slider,tree}"]
fn shared_files_of_other_scenes_are_not_claimed() {
    for folder in ["nonogram", "slider", "tree"] {
        let files = walkdir::WalkDir::new(Path::new(CHECKOUT).join("../shared").join(folder));
        for file in files
            .into_iter()
            .map(Result::unwrap)
            .filter(|file| file.file_type().is_file())
        {
            assert!(!recognises(&fs::read(file.path()).unwrap()), "{file:?}");
        }
    }
}

#[test]
fn the_ten_shipped_mazes_are_proper_and_in_the_clean_form() {
    let progress = Progress::default();
    let folder = Path::new(CHECKOUT).join("levels/mazes");
    let found = fs::read_dir(&folder).unwrap();
    let shipped = list(&[], &folder, found.map(|entry| entry.unwrap().path()));
    assert_eq!(shipped.len(), 10);
    for source in shipped {
        let maze = load(fs::read(source.path()).unwrap()).unwrap().maze;
        let survey = Survey::of(&maze, Overlays::default(), &progress).unwrap();
        assert!(
            survey.checklist.items.iter().all(|item| item.holds) && survey.figures.unreachable == 0,
            "{source:?}"
        );
        assert_eq!(fs::read_to_string(source.path()).unwrap(), maze.to_text());
    }
}

#[test]
fn stored_preferences_still_open() {
    let path = Path::new(CHECKOUT).join("tests/fixtures/maze-preferences-v1.ron");
    let mut stored: Preferences = rules::store::parse(&fs::read_to_string(path).unwrap()).unwrap();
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
            fog: true,
            thin_walls: false,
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
        let is_maze = ["mazes", "ladder"]
            .iter()
            .any(|folder| file.path().starts_with(levels.join(folder)));
        assert_eq!(
            recognises(&fs::read(file.path()).unwrap()),
            is_maze,
            "{file:?}"
        );
    }
}
