use std::time::Duration;

use rules::slider::{
    Deal, Game, Move, Report, Run, SavedGame, check, find_board, print, recognises,
};
use rules::store;

use crate::{board, in_repository};

const SECOND: Duration = Duration::from_secs(1);

fn fresh() -> Game {
    Game::new(board("1 2 3/0 5 6/4 7 8"), Deal::Shuffles(11))
}

fn won() -> Game {
    let mut game = fresh();
    game.play(Move::Up.into());
    game.tick(Duration::from_millis(1250));
    game.play(Run(Move::Left, 2));
    game
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(in_repository("tests/fixtures").join(name)).unwrap()
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_win() {
    let mut game = fresh();
    assert!(!game.play(Move::Right.into()));
    game.tick(SECOND);
    assert_eq!(game.elapsed(), Duration::ZERO);
    game.play(Move::Up.into());
    game.tick(SECOND);
    game.undo();
    game.tick(SECOND);
    game.redo();
    game.play(Run(Move::Left, 2));
    game.tick(SECOND);
    assert!(game.is_won());
    assert_eq!((game.move_count(), game.elapsed()), (3, 2 * SECOND));
    assert!(game.undo().is_none() && !game.play(Move::Down.into()));
}

#[test]
fn undo_takes_back_a_whole_click() {
    let mut game = fresh();
    game.play(Run(Move::Left, 2));
    assert_eq!(game.undo(), Some(Run(Move::Right, 2)));
    assert_eq!((game.board(), game.move_count()), (game.start(), 0));
    assert_eq!(game.redo(), Some(Run(Move::Left, 2)));
    assert_eq!(game.moves(), [Move::Left; 2]);
}

#[test]
fn a_saved_game_resumes_unless_it_cannot_be_played() {
    let resume = |source: &str| Game::resume(store::parse::<SavedGame>(source).unwrap());
    let source = fixture("slider-game-v1.ron");
    let mut game = resume(&source).unwrap();
    assert_eq!(*game.board(), board("1 2 3/5 6 0/4 7 8"));
    assert_eq!((game.move_count(), game.elapsed()), (2, SECOND * 7 / 2));
    assert_eq!(game.redo(), Some(Move::Up.into()));
    for (from, to) in [("Left, 2", "Left, 3"), ("Up, 1", "Left, 1"), ("7 8", "8 7")] {
        assert_eq!(resume(&source.replace(from, to)), None, "{to}");
    }
    assert_eq!(Game::resume(won().saved().clone()), None);
}

fn report<'a>(game: &'a Game, player: &'a str) -> Report<'a> {
    Report {
        game,
        player,
        date: "2026-12-25 09:30:00 +01:00".to_owned(),
        optimum: Some(3),
    }
}

#[test]
fn results_keep_their_formats() {
    let game = won();
    assert_eq!(
        report(&game, "Guest").text(),
        fixture("slider-result-v1.txt")
    );
    assert_eq!(
        report(&game, "Guest").csv(),
        fixture("slider-result-v1.csv")
    );
    let message = report(&game, "Guest").message();
    assert!(message.contains("3x3, 11 shuffles: solved in 0:01.25 and 3 moves (optimum 3)"));
}

#[test]
fn every_report_deals_its_board_whatever_the_player_is_called() {
    let game = won();
    for player in ["Guest", "board", "slide1-3-x", "a,\"b\"\nc", "=1+1"] {
        let report = report(&game, player);
        for written in [report.text(), report.csv(), report.message()] {
            assert_eq!(find_board(&written).as_ref(), Ok(game.start()), "{written}");
            assert!(recognises(written.as_bytes()));
            assert_eq!(check("result".as_ref(), written.as_bytes()), []);
        }
    }
    assert!(report(&game, "=1+1").csv().contains(",'=1+1,"));
}

#[test]
fn a_printed_picture_has_a_piece_for_each_tile_of_the_board_and_its_goal() {
    let pictures = |picture| {
        let pdf = print(fresh().board(), picture);
        assert!(pdf.starts_with(b"%PDF"));
        String::from_utf8_lossy(&pdf)
            .matches("/Subtype /Image")
            .count()
    };
    assert_eq!(pictures(None), 0);
    assert_eq!(pictures(Some(&image::RgbImage::new(30, 30))), 16);
}
