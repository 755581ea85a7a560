use KeyCode::*;
use bevy::prelude::*;
use rules::maze::Record;

use super::*;
use crate::harness::run;

const FORK: &str = "0S000 01110 01000 0E000";

#[test]
fn the_window_generates_what_the_command_does_and_undo_takes_it_back() {
    let mut game = editing(FORK);
    ctrl(&mut game, Digit2);
    game.fill("Rows", "8");
    game.fill("Columns", "13");
    game.fill("A new seed each time", "42");
    game.click("Watch");
    wait_to_see(&mut game, "Tiles carved");
    let printed = run(
        game.home.path(),
        &["maze", "generate", "8", "13", "--seed", "42"],
        "",
    )
    .stdout;
    assert_eq!(game.resource::<OpenMaze>().maze().to_text(), printed);
    keys(&mut game, &[Escape]);
    assert!(game.shows("ALGORITHM") && game.scene() == SCENE);
    assert!(game.shows("Backtracker, seed 42") && game.shows("Not saved"));
    ctrl(&mut game, KeyZ);
    assert_eq!(board(&game), FORK);
    assert!(!game.shows("seed 42") && !game.shows("Not saved"));
}

#[test]
fn a_drawing_is_completed_around_its_solution() {
    let mut game = editing("0S000 01000 01000 01000 0E000");
    ctrl(&mut game, Digit2);
    game.click("Drawing");
    keys(&mut game, &[KeyG]);
    game.wait_until(|game| board(game).matches('1').count() > 3);
    assert!(board(&game).split(' ').all(|row| !row.starts_with("00")));
}

#[test]
fn a_solver_is_watched_to_its_verdict() {
    let mut game = editing(FORK);
    game.click("Solve");
    wait_to_see(&mut game, "Tiles visited");
    keys(&mut game, &[ArrowRight]);
    game.assert_shows("1 of ");
    game.click("Wall follower");
    wait_to_see(&mut game, "Found a shortest way: 3 steps.");
}

#[test]
fn only_solving_and_playing_complain_of_a_missing_exit() {
    let mut game = editing("S10 010");
    for tab in ["Solve", "Play"] {
        game.click(tab);
        wait_to_see(&mut game, "The maze has no exit (E).");
    }
}

#[test]
fn a_walk_goes_to_the_profile() {
    let mut game = editing(FORK);
    game.click("Play");
    wait_to_see(&mut game, "3 steps");
    keys(
        &mut game,
        &[ArrowLeft, ArrowDown, KeyD, ArrowLeft, ArrowDown],
    );
    assert_eq!(game.profile().record::<Record>().walks, 0);
    keys(&mut game, &[ArrowDown]);
    game.assert_shows("You are through!");
    let best = game.profile().record::<Record>().best[0].clone();
    assert_eq!(
        (best.name.as_str(), best.steps, best.shortest, best.fog),
        ("Maze", 5, 3, false)
    );
    assert!(best.millis > 0);

    keys(&mut game, &[KeyR]);
    game.wait_until(|game| !game.shows("You are through!"));
    click_tile(&mut game, (3, 1));
    wait_to_see(&mut game, "A new best!");
    assert_eq!(
        (
            game.profile().record::<Record>().walks,
            game.profile().record::<Record>().perfect_walks
        ),
        (2, 1)
    );
}

#[test]
fn generating_asks_about_unsaved_drawing_but_not_about_the_last_generated_maze() {
    let mut game = editing(FORK);
    click_tile(&mut game, (2, 3));
    keys(&mut game, &[KeyG]);
    wait_to_see(&mut game, "Save your work?");
    game.click("Discard");
    wait_to_see(&mut game, "seed 1");
    keys(&mut game, &[KeyG]);
    wait_to_see(&mut game, "seed 2");
}

#[test]
fn keys_that_have_nothing_to_edit_leave_a_walk_alone() {
    let mut game = editing(FORK);
    game.click("Play");
    wait_to_see(&mut game, "3 steps");
    keys(&mut game, &[ArrowDown, KeyH, KeyI, Delete]);
    ctrl(&mut game, KeyX);
    keys(&mut game, &[ArrowDown, ArrowDown]);
    game.assert_shows("A perfect walk!");
}

#[test]
fn generating_with_no_shape_yet_asks_for_one_and_goes_on() {
    use rules::picture::{GrayImage, Luma, encode_png};

    let mut game = editing(FORK);
    let is_inside = |at: u32| (4..16).contains(&at);
    let square = GrayImage::from_fn(20, 20, |x, y| {
        Luma([if is_inside(x) && is_inside(y) { 0 } else { 255 }])
    });
    fs::write(game.path("square.png"), encode_png(square).unwrap()).unwrap();
    ctrl(&mut game, Digit2);
    game.click("Shape");
    game.click("Picture");
    keys(&mut game, &[KeyG]);
    game.pick(game.path("square.png"));
    wait_to_see(&mut game, "seed 1");
    game.assert_shows("square.png");
}
