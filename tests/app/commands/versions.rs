//! Every stored format has a fixture, and a file of a newer version is refused and left alone.

use std::fs;
use std::path::Path;

use pentacade::app::{Launch, Settings};
use pentacade::platform::storage::stored;
use pentacade::scenes::meteor;
use rules::document::Draft;
use rules::profile::{PlayerKey, Profile};
use rules::store::{self, Stored};
use rules::{maze, nonogram, slider};
use tempfile::tempdir;
use walkdir::WalkDir;

use super::{pentacade, write};
use crate::harness::{Game, HomeFolder, roster};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Given a home, a place in it and a fixture's name, does what would replace the file there.
type Overwrite = fn(&Path, &str, &str);

/// The newest fixture of each [`Stored`] type, and its place in a home.
#[rustfmt::skip]
const STORED: [(&str, &str, Overwrite); 9] = [
    ("draft-v3.ron", "profiles/drafts/maze-1.ron", save::<Draft>),
    ("maze-preferences-v2.ron", "profiles/preferences/maze.ron", save::<maze::Preferences>),
    ("meteor-checkpoint-v2.ron", "profiles/meteor/checkpoint-1.ron", save::<rules::meteor::Checkpoint>),
    ("meteor-preferences-v2.ron", "profiles/preferences/meteor.ron", choose_a_mode),
    ("nonogram-checkpoint-v1.ron", "profiles/guest/nonogram-game-1.ron", save::<nonogram::Checkpoint>),
    ("nonogram-preferences-v1.ron", "profiles/preferences/nonogram.ron", save::<pentacade::scenes::nonogram::Helps>),
    ("settings-v1.ron", "profiles/settings.ron", save::<Settings>),
    ("slider-game-v2.ron", "profiles/guest/slider.ron", save::<slider::SavedGame>),
    ("workshop-draft-v2.ron", "profiles/drafts/workshop/classic-1.ron", open_the_workshop),
];

/// The other formats that have a version. The program rewrites only profiles and levels, and of a
/// slider result it reads only the share code.
#[rustfmt::skip]
const OTHERS: [(&str, &str, Overwrite); 10] = [
    ("maze-v1.ron", "levels/mazes/a.ron", |_, _, _| {}),
    ("profile-v3.ron", "profiles/guest/profile.ron", score),
    ("profile-v1.ron", "profiles/guest/profile.ron", score),
    ("meteor-level-v1.ron", "levels/meteor/a.ron", open_the_workshop),
    ("profile-v2.ron", "profiles/guest/profile.ron", score),
    ("meteor-level-v2.ron", "levels/meteor/a.ron", open_the_workshop),
    ("meteor-v3.replay", "game.replay", |_, _, _| {}),
    ("meteor-ranks-v1.ron", "levels/ranks.ron", |_, _, _| {}),
    ("meteor-v1.replay", "game.replay", |_, _, _| {}),
    ("slider-result-v1.txt", "result.txt", |_, _, _| {}),
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(CHECKOUT).join("tests/fixtures").join(name)).unwrap()
}

fn newer(fixture: &[u8]) -> Vec<u8> {
    match fixture.strip_prefix(b"Pentacade replay\n") {
        Some(rest) => [b"Pentacade replay\n\x09", &rest[1..]].concat(),
        None => (str::from_utf8(fixture).unwrap())
            .replacen("version: ", "version: 9", 1)
            .replace("SLIDE1", "SLIDE2")
            .into_bytes(),
    }
}

fn save<Content: Stored>(home: &Path, place: &str, name: &str) {
    let ours: Content = store::parse(str::from_utf8(&fixture(name)).unwrap()).unwrap();
    stored::save(&home.join(place), &ours).unwrap_err();
}

fn score(home: &Path, _: &str, _: &str) {
    let win = |profile: &mut Profile| profile.change(|record: &mut maze::Record| record.walks += 1);
    roster(home).update(&PlayerKey::Guest, win).unwrap_err();
}

fn click_in_the_lobby(home: &Path, button: &str) {
    let mut game = Game::launch(HomeFolder::Borrowed(home.to_owned()), Launch::default());
    game.go_to(meteor::SCENE);
    game.click(button);
    game.assert_shows("a newer Pentacade");
    game.terminate();
}

fn choose_a_mode(home: &Path, _: &str, _: &str) {
    click_in_the_lobby(home, "Arcade");
}

fn open_the_workshop(home: &Path, _: &str, _: &str) {
    click_in_the_lobby(home, "Workshop");
}

#[test]
fn each_format_opens_at_our_version_and_is_refused_and_left_alone_at_a_newer() {
    for (name, place, overwrite) in STORED.into_iter().chain(OTHERS) {
        let (home, check) = (tempdir().unwrap(), format!("check {place}"));
        write(home.path(), place, fixture(name));
        let ran = pentacade(home.path(), &check);
        assert_eq!((ran.status, ran.stdout.as_str()), (0, ""), "{name}");

        let newer = newer(&fixture(name));
        write(home.path(), place, &newer);
        let ran = pentacade(home.path(), &check);
        assert!(
            ran.status == 1 && ran.stdout.contains("a newer Pentacade"),
            "{name}: {}",
            ran.stdout
        );
        overwrite(home.path(), place, name);
        assert_eq!(fs::read(home.path().join(place)).unwrap(), newer, "{name}");
    }
}

#[test]
fn no_stored_type_is_missing_from_the_table() {
    let code = ["src", "rules/src"].map(|folder| WalkDir::new(Path::new(CHECKOUT).join(folder)));
    let types: usize = (code.into_iter().flatten())
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok())
        .map(|source| {
            let count = |name| source.matches(&format!("Stored for {name}")).count();
            // These two only stand for other types.
            count("") - count("AnyContent") - count("MazePreferences")
                // It lies inside an exported home, which `moving.rs` has a fixture of.
                - count("Label")
        })
        .sum();
    assert_eq!(
        types,
        STORED.len(),
        "each needs a fixture and a row in STORED"
    );
}
