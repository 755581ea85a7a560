//! Slider boards: lists of tiles, grids, tables, share codes and moves.

#![no_main]

use pentacade_fuzz::{assert_all_sound, assert_sound};
use rules::slider::{self, Board, BoardReader, Goal, Size};
use rules::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = text::decode(bytes);
    let problems = slider::check("boards".as_ref(), bytes);
    match slider::find_board(bytes) {
        Ok(board) => {
            assert!(board.is_solvable() && !board.is_solved());
            assert_usable(board);
        }
        Err(problem) => assert_sound(&problem, &source),
    }
    if !problems.is_empty() {
        assert_all_sound(&problems, &source);
    }
    let shown: Board = "1 2 3/4 0 5/6 7 8".parse().unwrap();
    match slider::read_paste(&source, &shown) {
        Ok(game) => {
            let moves = slider::short_letters(&game.moves());
            let again = slider::read_paste(&format!("{:#}\n{moves}", game.start()), &shown);
            assert_eq!(again.as_ref(), Ok(&game));
            assert!(game.splits().is_sorted_by_key(|split| split.moves));
        }
        Err(problem) => assert_sound(&problem, &source),
    }
    // As `slider solve` reads standard input.
    let mut reader = BoardReader::default();
    for board in reader.read(&source).map(|entry| entry.board) {
        board.map_or_else(|problem| assert_sound(&problem, &source), assert_usable);
    }
});

fn assert_usable(mut board: Board) {
    let mut tiles = board.tiles().to_vec();
    tiles.sort_unstable();
    assert!(tiles.into_iter().eq(0..board.size().cells() as u16));
    assert_eq!(
        Goal::GapFirst.to_ours(&Goal::GapFirst.to_ours(&board)),
        board
    );
    for written in [
        format!("{board}"),
        format!("{board:#}"),
        slider::share_code(&board),
    ] {
        assert_eq!(written.parse().as_ref(), Ok(&board));
    }
    if board.size() == Size::SMALLEST {
        let (plan, is_solvable) = (slider::Plan::quick(&board), board.is_solvable());
        assert!(
            plan.iter()
                .flat_map(slider::Plan::moves)
                .all(|&step| board.slide(step))
        );
        assert_eq!(board.is_solved(), is_solvable);
    }
}
