//! Every stored format has a fixture, and a file of a newer version is refused and left alone.

use std::fs;
use std::path::Path;

use pentacade::app::{Launch, Scene, Settings};
use rules::draft::Draft;
use rules::meteor::{Sources, Workbench};
use rules::profile::{PlayerKey, Profile, Roster};
use rules::store::{self, Stored};
use rules::{maze, slider};
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

use super::{pentacade, write};
use crate::harness::Game;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Does to the file at this place in a home what would replace it, were it of our version.
type Overwrite = fn(TempDir, &Path) -> TempDir;

/// The fixture of each [`Stored`] type, and its place in a home.
const STORED: [(&str, &str, Overwrite); 6] = [
    ("draft-v1.ron", "profiles/drafts/maze-1.ron", save::<Draft>),
    (
        "maze-preferences-v1.ron",
        "profiles/preferences/maze.ron",
        save::<maze::Preferences>,
    ),
    (
        "meteor-preferences-v1.ron",
        "profiles/preferences/meteor.ron",
        start_a_game,
    ),
    ("profile-v1.ron", "profiles/guest/profile.ron", score),
    ("settings-v1.ron", "profiles/settings.ron", save::<Settings>),
    (
        "slider-game-v1.ron",
        "profiles/guest/slider.ron",
        save::<slider::SavedGame>,
    ),
];

/// The other formats that have a version. The program rewrites only levels, and of a slider
/// result it reads only the share code.
const OTHERS: [(&str, &str, Overwrite); 4] = [
    ("meteor-level-v1.ron", "levels/meteor/a.ron", edit_the_level),
    ("meteor-ranks-v1.ron", "levels/ranks.ron", |home, _| home),
    ("meteor-v1.replay", "game.replay", |home, _| home),
    ("slider-result-v1.txt", "result.txt", |home, _| home),
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(CHECKOUT).join("tests/fixtures").join(name)).unwrap()
}

fn newer(fixture: &[u8]) -> Vec<u8> {
    match fixture.strip_prefix(b"Pentacade replay\n\x01") {
        Some(rest) => [b"Pentacade replay\n\x02", rest].concat(),
        None => (str::from_utf8(fixture)
            .unwrap()
            .replace("version: 1", "version: 2"))
        .replace("SLIDE1", "SLIDE2")
        .into_bytes(),
    }
}

fn save<Content: Stored>(home: TempDir, place: &Path) -> TempDir {
    let path = home.path().join(place);
    let ours = fs::read_to_string(&path)
        .unwrap()
        .replace("version: 2", "version: 1");
    store::save(&path, &store::parse::<Content>(&ours).unwrap()).unwrap_err();
    home
}

fn score(home: TempDir, _: &Path) -> TempDir {
    let win = |profile: &mut Profile| profile.maze.walks += 1;
    let roster = Roster::new(home.path().join("profiles"));
    roster.update(&PlayerKey::Guest, win).unwrap_err();
    home
}

fn edit_the_level(home: TempDir, _: &Path) -> TempDir {
    let folder = home.path().join("levels/meteor");
    let mut workbench = Workbench::new(
        folder.clone(),
        Sources::in_folder(&folder).unwrap().unwrap(),
    );
    let (original, mut edited) = <(_, rules::meteor::Level)>::default();
    edited.points += 1;
    workbench.edit("a.ron", &original, &edited).unwrap_err();
    home
}

/// Play saves the scene's preferences.
fn start_a_game(home: TempDir, place: &Path) -> TempDir {
    let mut game = Game::launch(home, Launch::default());
    game.go_to(Scene::Meteor);
    game.click("Play");
    game.assert_shows("a newer Pentacade");
    let afterwards = tempdir().unwrap();
    let place = place.to_str().unwrap();
    write(
        afterwards.path(),
        place,
        fs::read(game.path(place)).unwrap(),
    );
    afterwards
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
        let home = overwrite(home, Path::new(place));
        assert_eq!(fs::read(home.path().join(place)).unwrap(), newer, "{name}");
    }
}

#[test]
fn no_stored_type_is_missing_from_the_table() {
    let code = ["src", "rules/src"].map(|folder| WalkDir::new(Path::new(CHECKOUT).join(folder)));
    let types: usize = (code.into_iter().flatten())
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok())
        .map(|source| {
            source.matches("Stored for ").count() - source.matches("Stored for AnyContent").count()
        })
        .sum();
    assert_eq!(
        types,
        STORED.len(),
        "each needs a fixture and a row in STORED"
    );
}
