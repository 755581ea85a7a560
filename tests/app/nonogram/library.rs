use bevy::prelude::KeyCode::*;
use pentacade::app::Dialogs;
use pentacade::platform::embedded;
use pentacade::scenes::nonogram::SCENE;

use super::{HOOK, in_scene, press_each, wait_for, write};
use crate::harness::Game;

#[test]
fn a_bad_file_raises_its_error_and_then_another_puzzle_loads() {
    let mut game = in_scene();
    game.drop_file(write(&game, "bad.txt", "2 3\n101\n0x0\n"));
    wait_for(
        &mut game,
        "bad.txt:3:2: invalid character 'x': a cell is 0 or 1",
    );
    game.click("OK");
    wait_for(&mut game, "No. 2");
}

#[test]
fn play_that_comes_to_bad_files_names_them_and_then_goes_on() {
    let mut game = Game::new();
    write(&game, "levels/nonograms/pocket/02.txt", "101\n0x0\n");
    write(&game, "levels/nonograms/pocket/03.txt", "");
    game.go_to(SCENE);
    wait_for(&mut game, "No. 1");
    assert!(!game.resource::<Dialogs>().is_open());
    game.press(&[KeyN]);
    wait_for(&mut game, "02.txt:2:2: invalid character 'x'");
    game.assert_shows("03.txt: empty file");
    game.press(&[Enter]);
    wait_for(&mut game, "No. 4");
    assert!(!game.resource::<Dialogs>().is_open());
}

#[test]
fn a_file_is_judged_as_it_is_when_play_comes_to_it() {
    let mut game = Game::new();
    let path = |number| format!("levels/nonograms/pocket/0{number}.txt");
    write(&game, &path(2), "1?");
    write(&game, &path(3), HOOK);
    game.go_to(SCENE);
    wait_for(&mut game, "No. 1");
    write(&game, &path(2), "11");
    game.press(&[KeyN]);
    wait_for(&mut game, "1 × 2");

    game.press(&[ControlLeft, Digit2]);
    game.wait_until(|game| !game.shows("Reading the library"));
    game.press(&[Escape]);
    write(&game, &path(3), "1?");
    game.press(&[KeyN]);
    wait_for(&mut game, "03.txt:1:2: invalid character '?'");
    game.click("OK");
    wait_for(&mut game, "No. 4");
}

#[cfg(unix)]
#[test]
fn the_pool_has_each_file_once_and_none_that_is_hidden() {
    let mut game = Game::new();
    let folder = game.path("levels/nonograms/zoo");
    for name in ["deep/a.TXT", "b.non", ".hidden/c.txt", ".d.txt", "notes.md"] {
        write(&game, &format!("levels/nonograms/zoo/{name}"), "1\n");
    }
    for (target, link) in [("..", "deep/loop"), ("deep", "alias"), ("gone", "stray")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    game.go_to(SCENE);
    game.press(&[ControlLeft, Digit2]);
    game.click("Add a folder…");
    game.pick(&folder);
    game.wait_until(|game| !game.shows("Reading the library"));
    game.click("Zoo");
    let texts = game.texts();
    let count = |name| texts.iter().filter(|text| *text == name).count();
    assert_eq!(
        ["a", "b", "c", ".d", "notes", "Deep"].map(count),
        [1, 1, 0, 0, 0, 1]
    );
    assert!(!game.shows("Problems"));

    let outside = write(&game, "outside/e.txt", "1\n");
    game.click("Add a folder…");
    game.pick(outside.parent().unwrap());
    wait_for(&mut game, "Outside");
    std::fs::remove_dir_all(outside.parent().unwrap()).unwrap();
    game.press(&[F5]);
    wait_for(&mut game, "Problems");
}

#[test]
fn a_pool_of_bad_files_ends_in_an_empty_state_that_lists_them() {
    let mut game = Game::new();
    let shipped = embedded::levels_under("nonograms");
    for (path, _) in &shipped {
        write(
            &game,
            &format!("levels/nonograms/{}", path.display()),
            "2 2\n11\n",
        );
    }
    game.go_to(SCENE);
    wait_for(&mut game, "01.txt:2: too few rows");
    game.assert_shows(&format!("{} more bad files", shipped.len() - 4));
    game.click("OK");
    wait_for(&mut game, "No puzzle to play");
    game.assert_shows(&format!("{} problems", shipped.len()));
    assert!(!game.resource::<Dialogs>().is_open());

    game.press(&[ControlLeft, Digit2]);
    game.click("01.txt");
    wait_for(&mut game, "too few rows: expected 2, found 1");
    game.click("OK");
    wait_for(&mut game, "No puzzle to play");
    game.frames(30);
    assert!(!game.resource::<Dialogs>().is_open());
}

#[test]
fn an_added_folder_joins_the_pool_and_hides_its_titles_until_they_are_solved() {
    let mut game = in_scene();
    write(&game, "extra/deep/first.TXT", "# title: Dot\n1\n");
    write(&game, "extra/deep/second.txt", HOOK);
    game.click("Library");
    game.click("Add a folder…");
    game.pick(game.path("extra"));
    wait_for(&mut game, "Extra");
    game.click("Extra");
    assert!(game.shows("second") && !game.shows("Dot"));

    press_each(&mut game, &[ArrowRight, Enter]);
    wait_for(&mut game, "1 × 1");
    game.press(&[Space]);
    game.click("Library");
    game.click("Solved");
    assert!(game.shows("Dot") && !game.shows("second"));

    game.click("Remove from the library");
    game.wait_until(|game| !game.shows("Extra"));
}

#[test]
fn a_large_folder_draws_only_the_cards_in_sight() {
    let mut game = Game::new();
    std::fs::create_dir_all(game.path("levels/nonograms/many")).unwrap();
    for number in 0..2000 {
        std::fs::write(
            game.path(&format!("levels/nonograms/many/p{number}.txt")),
            "1\n",
        )
        .unwrap();
    }
    game.go_to(SCENE);
    game.press(&[ControlLeft, Digit2]);
    wait_for(&mut game, "Many");
    game.press(&[ControlLeft, Digit2]);
    game.click("Many");
    assert!(game.texts().len() < 100);
    press_each(&mut game, &[ArrowRight, End]);
    wait_for(&mut game, "p1999");
}

#[test]
fn a_titled_file_opens_from_the_menu_in_this_scene() {
    let mut game = Game::new();
    let (_, shipped) = embedded::levels_under("nonograms")[0];
    game.drop_file(write(&game, "mystery.dat", shipped));
    wait_for(&mut game, "mystery");
    assert_eq!(game.scene(), SCENE);
}
