//! Boards and moves as other programs write them.

use rules::random::seeded;
use rules::slider::{
    Board, BoardError, BoardReader, Goal, Guess, MOVE_LIMIT, Move, Plan, Size, check, decode,
    find_board, letters, read_paste, recognises, short_letters,
};

use crate::{board, in_repository};

#[test]
fn the_gap_may_be_a_sign_or_the_highest_number_and_digits_may_run_together() {
    for gap in ["0", "_", "-", "x", "X", "*", "9"] {
        for layout in [
            "1 2 3 4 G 5 7 8 6",
            "1 2 3\n4 G 5\n7 8 6",
            "3\n 1  2  3 \n 4  G  5 \n 7  8  6",
            "1\n2\n3\n4\nG\n5\n7\n8\n6",
            "3\n1\n2\n3\n4\nG\n5\n7\n8\n6",
            "1234G5786",
            "123/4G5/786",
            "123 4G5 786",
            "3 3\n123\n4G5\n786",
            "1234G5786\nSteps to the solution: 2\nDifficulty: Easy",
            "Scramble: 1 2 3/4 G 5/7 8 6  Solution: LU",
            "1 2 3\n4 G 5\n7 8 6 <- last row",
            "3 3 rows and columns\n1 2 3 is the top row\n4 G 5\n7 8 6 # 2 moves",
        ] {
            let written = layout.replace('G', gap);
            let expected = Ok(board("1 2 3/4 0 5/7 8 6"));
            assert_eq!(find_board(&written), expected, "{written}");
            assert_eq!(check("f".as_ref(), written.as_bytes()), [], "{written}");
            assert!(recognises(written.as_bytes()), "{written}");
        }
    }
}

#[test]
fn a_board_beside_a_remark_is_never_passed_over() {
    let read = |written| {
        Vec::from_iter(
            BoardReader::for_file()
                .read(written)
                .map(|entry| entry.board.ok()),
        )
    };
    let [near, nearer] = ["123405786", "123456708"].map(|tiles| Some(board(tiles)));
    assert_eq!(
        read("123456708\n123405786 two moves needed"),
        [nearer.clone(), near.clone()]
    );
    assert_eq!(read("easy 123405786\n123456708"), [near, nearer.clone()]);
    assert_eq!(
        read("123456708\n123405786 needs only 2 moves"),
        [nearer, None]
    );
}

#[test]
fn tiles_that_look_like_a_size_are_tiles() {
    for (written, tiles) in [
        ("4 x 5\n1 2 3\n7 8 6", "4 0 5/1 2 3/7 8 6"),
        ("2 4\n1 3\n5 6\n7 8\n9 0", "2 4/1 3/5 6/7 8/9 0"),
        ("2\n1\n3\n0\n4\n5\n6\n7\n8", "2 1 3/0 4 5/6 7 8"),
        ("3\n1\n2\n0\n4\n5\n6\n7\n8\n3", "1 2 0/4 5 6/7 8 3"),
        (
            "1 2 x 8 3 4 5 6 7 9 10 11 12 13 14 15",
            "1 2 0 8/3 4 5 6/7 9 10 11/12 13 14 15",
        ),
    ] {
        let mut reader = BoardReader::for_file();
        let boards = Vec::from_iter(reader.read(written).map(|entry| entry.board));
        assert_eq!(boards, [Ok(board(tiles))], "{written}");
    }
}

#[test]
fn a_shape_that_the_rows_do_not_show_is_announced() {
    let guess = |written| BoardReader::default().read(written).next().unwrap().guess;
    let wide = Size::new(3, 2).unwrap();
    assert_eq!(guess("3x2\n1 2 3 4 0 5"), Some(Guess::WhichWayRound(wide)));
    assert_eq!(
        guess("1 2/3 4 5/6 7 0 8"),
        Some(Guess::UnevenRows(Size::square(3)))
    );
    assert_eq!(guess("3x2\n1 2 3/4 0 5"), None);
    assert_eq!(guess("1 2 3 4 5 6 7 0 8"), None);
}

#[test]
fn prose_is_a_bad_line_in_a_stream() {
    let mut reader = BoardReader::default();
    let boards = reader.read("1 2 0 3\nhello there\n");
    assert!(boards.map(|entry| entry.board.is_ok()).eq([true, false]));
}

#[test]
fn a_solution_for_the_gap_first_leads_there() {
    let random = &mut seeded(1);
    for size in [(2, 2), (3, 2), (3, 3), (2, 4)].map(|(x, y)| Size::new(x, y).unwrap()) {
        // Turning a board round twice gives it back.
        let mut board = Goal::GapFirst.to_ours(&Board::random(size, random));
        let plan = Plan::quick(&Goal::GapFirst.to_ours(&board)).unwrap();
        let mut moves = plan.moves().iter();
        assert!(moves.all(|&step| board.slide(Goal::GapFirst.translate(step))));
        assert!(board.tiles().iter().copied().eq(0..size.cells() as u16));
    }
}

#[test]
fn moves_are_written_short_and_read_either_way() {
    use Move::{Down, Left, Right};
    assert_eq!(
        short_letters(&[Right, Right, Right, Down, Down, Left]),
        "R3D2L"
    );
    let other = Board::solved(Size::new(13, 2).unwrap());
    assert_eq!(read_paste("R12 D", &other).unwrap().move_count(), 13);
    let nearly = board("1 2 3/0 5 6/4 7 8");
    for written in [
        "1 2 3/0 5 6/4 7 8\nUL2",
        "1 2 3/0 5 6/4 7 8 U L L",
        "1 2 3\n0 5 6\n4 7 8\n\n3 ULL",
        "123056478\nu, l2.",
        "Rudd\nSolution: UL2\nScramble: 1 2 3/0 5 6/4 7 8",
        "Scramble: 1 2 3/0 5 6/4 7 8 Solution: U1L2",
        "SLIDE1-3-1D0YW8 UL\nL",
        "Code: SLIDE1-3-1D0YW8\nPlayer: RUDD\nMoves: 3\nMoves made: ULL",
    ] {
        let game = read_paste(written, &other).unwrap();
        assert_eq!(
            (game.start(), &*letters(&game.moves())),
            (&nearly, "ULL"),
            "{written}"
        );
    }
    for alone in ["UL2", "3 ULL", "Solution: UL2"] {
        assert!(read_paste(alone, &nearly).unwrap().is_won(), "{alone}");
    }
    assert_eq!(
        read_paste("1 2 0 3\nDull day", &other)
            .unwrap()
            .move_count(),
        0
    );
}

#[test]
fn a_bad_move_is_named_at_its_place() {
    let refusal = |moves: &str| {
        let written = format!("1 2 3/0 5 6/4 7 8\n{moves}");
        let problem = read_paste(&written, &board("1 2 0 3")).unwrap_err();
        (
            problem.line.unwrap(),
            problem.column.unwrap(),
            problem.cause,
        )
    };
    assert_eq!(refusal("UL3"), (2, 2, BoardError::Blocked(4, 'L')));
    assert_eq!(
        refusal("U L99999999999999999999999"),
        (2, 3, BoardError::Blocked(4, 'L'))
    );
    assert_eq!(refusal("ULLK"), (2, 4, BoardError::NotAMove("K".into())));
    assert_eq!(refusal("U0"), (2, 1, BoardError::NotAMove("U0".into())));
    assert_eq!(
        refusal(&"UD".repeat(MOVE_LIMIT)).2,
        BoardError::TooManyMoves(MOVE_LIMIT)
    );
}

#[test]
#[ignore = "needs ../shared/slider"]
fn shared_files_of_other_programs_are_read_as_their_manifest_says() {
    let folder = in_repository("../shared/slider/files");
    let manifest = std::fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    assert!(manifest.lines().count() > 10);
    for line in manifest.lines().skip(1) {
        let [name, rows, columns, goal, optimum, ..] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let goal = if goal == "gap-first" {
            Goal::GapFirst
        } else {
            Goal::GapLast
        };
        let source = decode(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        let mut reader = BoardReader::for_file();
        let boards = Vec::from_iter(reader.read(&source).map(|entry| entry.board.unwrap()));
        assert_eq!(
            boards.len(),
            if name == "digits-gap-first.txt" {
                10
            } else {
                1
            },
            "{name}"
        );
        for board in boards {
            assert_eq!(
                board.size().to_string(),
                format!("{columns}x{rows}"),
                "{name}"
            );
            match Plan::quick(&goal.to_ours(&board)) {
                None => assert_eq!(optimum, "unsolvable", "{name}"),
                Some(plan) => {
                    // Any two solutions differ by an even count.
                    let excess = plan.moves().len() - optimum.parse::<usize>().unwrap();
                    assert!(
                        excess == 0 || !plan.is_optimal() && excess % 2 == 0,
                        "{name}"
                    );
                }
            }
        }
    }
}
