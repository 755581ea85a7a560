//! What takes real processes to show: two copies on one home, and a panic.

use std::fs::{self, File};
use std::path::Path;

use bevy::prelude::*;
use pentacade::app::{Home, Players};
use pentacade::platform::crash;
use pentacade::scenes::tree::{self, Workspace};
use rules::profile::PlayerKey;
use rules::tree::text_file;
use rules::{meteor, slider};

use crate::child;
use crate::harness::{Game, roster};

const PLAYERS_EACH: usize = 5;
const WINS_EACH: usize = 5;
const SCORES_EACH: u64 = 200;

/// Waits until both copies have come to `place`, so that what follows overlaps. Returns 1 in the
/// copy that came first and 2 in the other.
fn meet(game: &mut Game, place: &str) -> usize {
    let (home, mark) = (game.home.path().to_owned(), |copy| {
        format!("{place}-{copy}")
    });
    let copy = (1..=2).find(|&copy| File::create_new(home.join(mark(copy))).is_ok());
    game.wait_until(|_| home.join(mark(2)).exists());
    copy.unwrap()
}

fn play_beside_another_copy(home: &Path) {
    let mut game = child::game_in(home);
    game.click("Players");
    let copy = meet(&mut game, "registering");
    for number in 0..PLAYERS_EACH {
        game.click("Gamer ID");
        game.type_text(&format!("copy{copy}-{number}"));
        game.press(&[KeyCode::Enter]);
        game.assert_shows("Registered");
    }

    game.click("Guest");
    let one_move_left = game.path(&format!("board-{copy}.txt"));
    fs::write(&one_move_left, "1 2 3/4 5 6/7 0 8").unwrap();
    meet(&mut game, "sliding");
    for _ in 0..WINS_EACH {
        game.drop_file(&one_move_left);
        game.press(&[KeyCode::ArrowLeft]);
    }

    // Far faster than any game ends, so that the two collide.
    meet(&mut game, "scoring");
    let mut players = game.app.world_mut().resource_mut::<Players>();
    for _ in 0..SCORES_EACH {
        players.change(&PlayerKey::Guest, |record: &mut meteor::Record| {
            record.total_score += 1
        });
        players.save().unwrap();
    }
}

#[test]
fn two_copies_on_one_home_lose_none_of_each_others_scores_or_players() {
    if let Some(home) = child::folder() {
        return play_beside_another_copy(&home);
    }
    let home = tempfile::tempdir().unwrap();
    for copy in [child::start(home.path()), child::start(home.path())] {
        child::assert_passes(copy);
    }
    let roster = roster(home.path());
    let guest = roster.load(&PlayerKey::Guest).unwrap();
    assert_eq!(roster.list().players.len(), 2 * PLAYERS_EACH);
    assert_eq!(
        guest.record::<slider::Record>().results.len(),
        2 * WINS_EACH
    );
    assert_eq!(
        guest.record::<meteor::Record>().total_score,
        2 * SCORES_EACH
    );
}

fn edit_and_panic(home: &Path) {
    crash::report_panics(Home::new(Some(home.to_owned())).crashes());
    let mut game = child::game_in(home);
    game.drop_file(game.path("form.txt"));
    game.settle();
    game.press(&[KeyCode::End]);
    game.press(&[KeyCode::Delete]);
    fn faulty_system() {
        panic!("planted by the test");
    }
    game.app.add_systems(Update, faulty_system).update();
}

#[test]
fn a_panic_leaves_a_report_and_the_unsaved_work() {
    if let Some(home) = child::folder() {
        return edit_and_panic(&home);
    }
    let home = tempfile::tempdir().unwrap();
    let form = "0 AnchorPane\n0-0 VBox\n0-0-0 Label Deleted\n";
    fs::write(home.path().join("form.txt"), form).unwrap();
    let crashed = child::start(home.path()).wait_with_output().unwrap();
    assert!(!crashed.status.success());

    let reports = fs::read_dir(home.path().join("profiles/crashes")).unwrap();
    let path = reports.map(|entry| entry.unwrap().path()).min().unwrap();
    let report = fs::read_to_string(&path).unwrap();
    for part in [
        env!("CARGO_PKG_VERSION"),
        "planted by the test",
        "processes.rs",
        "faulty_system",
    ] {
        assert!(report.contains(part), "{part:?} is not in {report}");
    }
    assert!(String::from_utf8_lossy(&crashed.stderr).contains(&path.display().to_string()));

    let mut game = child::game_in(home.path());
    game.go_to(tree::SCENE);
    let recovered = text_file::write(game.resource::<Workspace>().editor.tree());
    assert_eq!(recovered, "0 AnchorPane\n0-0 VBox\n");
}
