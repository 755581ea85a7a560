use std::fs;

use bevy::prelude::KeyCode::*;
use pentacade::app::FilePicker;
use rules::slider::Move::{Left, Up};
use rules::slider::{Picture, TileStyle, share_code};

use super::{NEARLY, deal, dealt, enter, open, play, record, state, tiles};

#[test]
fn a_saved_result_holds_the_game_and_deals_it_again() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up, Left, Left]);
    for (name, part) in [
        ("a.txt", "\nMoves made: ULL\n"),
        ("a.CSV", ",yes,no,1 2 3/0 5 6/4 7 8,ULL,1\n"),
    ] {
        game.press(&[ControlLeft, KeyS]);
        game.pick(game.path(name));
        let saved = fs::read_to_string(game.path(name)).unwrap();
        assert!(saved.contains(part), "{saved}");
        game.press(&[KeyN]);
        deal(&mut game, &saved);
        assert_eq!(tiles(&game), NEARLY);
    }
    game.press(&[ControlLeft, KeyS]);
    game.pick(game.path("no folder/a.txt"));
    game.assert_shows("cannot be saved");
}

#[test]
fn a_code_deals_its_board_and_an_unsolvable_one_is_refused() {
    let mut game = open();
    game.press(&[ControlLeft, KeyE]);
    game.type_text("2 1 3 4 5 6 7 8 0");
    game.press(&[Enter]);
    game.assert_shows("This board is unsolvable");
    assert_eq!(state(&game).board().size().width(), 2);
    game.fill("Code or tiles", &share_code(&NEARLY.parse().unwrap()));
    game.press(&[Enter]);
    assert_eq!(tiles(&game), NEARLY);
}

#[test]
fn the_puzzle_prints_to_a_file() {
    let mut game = open();
    game.click("Print puzzle");
    game.click("Save as PDF…");
    game.pick(game.path("puzzle.pdf"));
    assert!(
        fs::read(game.path("puzzle.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn the_players_picture_outlives_its_file_and_a_broken_one_is_refused() {
    let mut game = open();
    let path = game.path("mine.png");
    let png = rules::picture::encode_png(image::RgbImage::new(300, 200)).unwrap();
    fs::write(&path, &png[..40]).unwrap();
    game.drop_file(&path);
    game.wait_until(|game| game.shows("Cannot use the picture"));
    game.click("OK");
    assert_eq!(record(&game).options.tiles, TileStyle::Rows);

    fs::write(&path, png).unwrap();
    game.drop_file(&path);
    game.wait_until(|game| record(game).options.picture == Picture::Own);
    fs::remove_file(path).unwrap();
    enter(game.restart()).wait_until(|game| game.shows("Your picture"));
}

#[test]
fn a_list_of_boards_cannot_be_saved_over() {
    let game = dealt(&format!("{NEARLY}\n1 2 0 3\n"));
    let picker = game.resource::<FilePicker>();
    assert!(picker.check_writable(&game.path("board.txt")).is_err());
    assert!(picker.check_writable(&game.path("result.txt")).is_ok());
}
