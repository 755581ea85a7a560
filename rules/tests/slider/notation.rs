use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::random::seeded;
use rules::slider::{
    Board, BoardError, BoardReader, Size, check, find_board, recognises, share_code,
};

use crate::board;

fn problems(source: &str) -> Vec<String> {
    let problems = check("f".as_ref(), source.as_bytes());
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn tiles_are_read_however_they_are_separated() {
    for written in [
        "1 2 3 4 5 6 7 0 8",
        "1,2,3,4,5,6,7,0,8,",
        "1\t2\t3\t4\t5\t6\t7\t0\t8",
        "1/2/3/4/5/6/7/0/8",
        " 1 2 3 / 4 5 6 / 7 0 8 ",
        "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]",
        "1 2 3\n4 5 6\n\n7 0 8\n",
        "1 2 3 4 5 6\n7 0 8",
        "1.0;02;3;4;5;6;7;0;8",
        "# mine\n1 2 3 4 5 6 7 0 8\n1 0 3 2",
        "```\n1 2 3\n4 5 6\n7 0 8\n```",
        "id\toptimal\ttiles\n#9\t1\t1 2 3 4 5 6 7 0 8",
        "Board,Note\n\"1,2,3,4,5,6,7,0,8\",easy",
    ] {
        assert_eq!(
            find_board(written),
            Ok(board("1 2 3 4 5 6 7 0 8")),
            "{written}"
        );
    }
}

#[test]
fn a_grid_is_not_mistaken_for_small_boards() {
    let grid = "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n";
    assert_eq!(find_board(grid).unwrap().size(), Size::square(4));
    assert_eq!(problems(grid), [""; 0]);
    assert_eq!(
        find_board("1 2 0 3\n".repeat(4)).unwrap().size(),
        Size::square(2)
    );
}

/// Every board that `slider solve` would answer, or its problem.
fn read_all(source: &str) -> Vec<Result<Board, BoardError>> {
    let mut reader = BoardReader::default();
    let boards = reader.read(source).map(|entry| entry.board);
    boards
        .map(|board| board.map_err(|problem| problem.cause))
        .collect()
}

fn rows_of(tiles: &[u16], columns: usize, between: &str) -> Vec<String> {
    let row = |row: &[u16]| Vec::from_iter(row.iter().map(u16::to_string)).join(between);
    tiles.chunks(columns).map(row).collect()
}

#[test]
fn titles_comments_and_sizes_above_a_board_change_nothing() {
    let random = &mut seeded(14);
    for size in 2..=10 {
        let board = Board::random(Size::square(size), random);
        for above in [
            String::new(),
            "15 puzzle\n".to_owned(),
            "Kočka's boards;;\n;;\n".to_owned(),
            "# Exported: 2026-12-25\n// by 1 2 0 3\n".to_owned(),
            "sep=;\n".to_owned(),
            "Board\n".to_owned(),
            format!("{size}x{size}\n"),
            format!("{size}\n"),
            format!("sep=;\n{size};{size};\n"),
            format!("My {size}x{size}\n\n{size} × {size}\n# hard\n"),
        ] {
            for data in [
                board.to_string(),
                share_code(&board),
                rows_of(board.tiles(), size, " ").join("\n"),
                rows_of(board.tiles(), size, ";").join(";\n\n# next\n"),
            ] {
                let written = format!("{above}{data}\n");
                assert_eq!(read_all(&written), [Ok(board.clone())], "{written}");
                assert_eq!(find_board(&written).as_ref(), Ok(&board), "{written}");
                assert!(recognises(written.as_bytes()), "{written}");
            }
        }
    }
}

#[test]
fn an_oblong_board_is_read_however_it_is_written() {
    let random = &mut seeded(15);
    let sides = [2, 3, 4, 5, 8, 9, 20];
    for (rows, columns) in sides
        .into_iter()
        .flat_map(|rows| sides.map(|columns| (rows, columns)))
    {
        // In order, the top row of four or nine looks like a whole board.
        let mut tiles = Vec::from_iter(0..(rows * columns) as u16);
        for _ in 0..3 {
            let (lines, flat) = (rows_of(&tiles, columns, " "), rows_of(&tiles, 400, " "));
            let (grid, flat) = (lines.join("\n"), &flat[0]);
            for written in [
                grid.clone(),
                lines.join("/"),
                lines.join("; "),
                lines.join(", "),
                lines.join(" | "),
                format!("[[{}]]", rows_of(&tiles, columns, ", ").join("], [")),
                rows_of(&tiles, columns, ",").join(",\n"),
                format!("My board\n{rows} {columns}\n{grid}"),
                format!("{rows}x{columns}\n{grid}"),
                format!("{columns}x{rows}\n{grid}"),
                format!("{columns}x{rows}\n{flat}"),
                format!("{rows} {columns}\n{flat}"),
                format!("# size {columns} x {rows}\n{flat}"),
                format!("Puzzle ({columns}×{rows})\n{flat}"),
                format!("size,tiles\n{columns}x{rows},{flat}"),
            ] {
                let [Ok(board)] = &read_all(&written)[..] else {
                    panic!("{written}");
                };
                assert_eq!(Some(board.size()), Size::new(columns, rows), "{written}");
                assert_eq!(board.tiles(), tiles, "{written}");
                assert!(recognises(written.as_bytes()), "{written}");
            }
            let twice = read_all(&format!("{grid}\n{grid}"));
            assert!(
                twice.len() == 2 && twice[0].is_ok() && twice[0] == twice[1],
                "{grid}"
            );
            tiles.shuffle(random);
        }
    }
}

#[test]
fn a_slip_in_a_grid_or_its_size_is_named() {
    for (written, problem) in [
        (
            "1 2 3 0\n5 6 7 4\n9 10 10 8\n13 14 15 12",
            "f:3:6: tile 10 is repeated, and 11 is missing",
        ),
        (
            "1 2 3 0\n5 6 7 4\n9 10 11\n13 14 15 12",
            "f:1: the rows differ in length, and their 15 tiles make no square",
        ),
        (
            "Mine\n1 2 3\n4 ? 6\n7 5 8",
            "f:3:3: \"?\" is not a tile number",
        ),
        (
            "4x4\n1 2 0 3",
            "f:2: this board has 4 tiles, but the size above it is 4x4",
        ),
        (
            "```tsv\nid\ttiles\n1\t1 2 0 3\nTotal\n```",
            "f:4: this row has nothing in the column that the table's header names for boards",
        ),
        (
            "1 2 3 4\n5 6 7 8\n9 9 11 0",
            "f:3:3: tile 9 is repeated, and 10 is missing",
        ),
        ("112345670", "f:1:2: tile 1 is repeated, and 8 is missing"),
        (
            "4x4\n1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15",
            "f:2: these rows make the board 8x2, but the size above it is 4x4",
        ),
        ("1 2 gap 3\n1 2 0 3", "f:1:5: \"gap\" is not a tile number"),
    ] {
        assert_eq!(problems(written), [problem]);
    }
}

#[test]
fn grids_and_lines_may_follow_each_other() {
    let boards = ["1 2 3/4 0 6/7 5 8", "1 2/0 3", "1 2 3/0 5 6/4 7 8"].map(board);
    let written = "Three boards\n1 2 3\n4 0 6\n7 5 8\n1 2 0 3\n3x3\n1 2 3\n0 5 6\n4 7 8";
    assert_eq!(read_all(written), boards.map(Ok));
}

#[test]
fn a_bad_line_is_named_by_its_number_and_cause() {
    let source = "1 2 3 0\n\n1 2 2 0\n1 2 0\n1 2 0 4\n1 y 3 0\n1 2 3 4 5 0\n1 -2 3 0";
    assert_eq!(
        problems(source),
        [
            "f:3:5: tile 2 is repeated, and 3 is missing",
            "f:4: the count of tiles, 3, is not a square: for an oblong board, put slashes between the rows",
            "f:5:7: tile 4 is too high: this board has tiles 1 to 3, and 0 for the gap",
            "f:6:3: \"y\" is not a tile number",
            "f:7: the count of tiles, 6, is not a square: for an oblong board, put slashes between the rows",
            "f:8:3: \"-2\" is not a tile number",
        ]
    );
    assert_eq!(problems(&"1 2 x\n".repeat(99)).len(), 20);
    assert_eq!(problems("").len(), 1);
    assert_eq!(
        problems("1,2,3,0\n#N/A,2,3,0\n#DIV/0!,2,3,0\n#Note").len(),
        2
    );
}

#[test]
fn only_a_playable_board_is_dealt() {
    let cause = |written| find_board(written).unwrap_err().cause;
    assert_eq!(cause("2 1 3 4 5 6 7 8 0"), BoardError::Unsolvable);
    assert_eq!(cause("2 1 3 0"), BoardError::OtherGoal);
    assert_eq!(cause("1 2 3 0"), BoardError::Solved);
    assert_eq!(cause(" \n"), BoardError::Empty);
    assert_eq!(cause("SLIDE2-4-ABC"), BoardError::NewerCode);
    assert_eq!(cause("SLIDE1-21-ABC"), BoardError::DamagedCode);
}

#[test]
fn every_board_comes_back_from_its_code_and_its_text() {
    let random = &mut seeded(3);
    for size in Size::all() {
        let board = Board::random(size, random);
        let code = share_code(&board);
        let message = format!("Look\nat this: {}.", code.to_lowercase());
        for written in [board.to_string(), format!("{board:#}"), message, code] {
            assert_eq!(find_board(&written).as_ref(), Ok(&board), "{written}");
            assert!(recognises(written.as_bytes()), "{written}");
        }
    }
    let turned = share_code(&board("1 2 3/4 0 5")).replace("3x2", "2x3");
    assert_eq!(
        find_board(turned).unwrap_err().cause,
        BoardError::DamagedCode
    );
    let first_in_rank = board("0 1 2 3");
    assert_eq!(share_code(&first_in_rank).parse(), Ok(first_in_rank));
}

#[test]
fn a_code_cut_short_is_refused() {
    let code = share_code(&Board::random(Size::square(5), &mut seeded(4)));
    for length in "SLIDE1-".len()..code.len() {
        let cause = find_board(&code[..length]).unwrap_err().cause;
        assert_eq!(cause, BoardError::DamagedCode);
    }
}

#[test]
fn other_scenes_files_are_not_recognised() {
    for other in [
        "0 1\n1 0",
        "3 3\n010\n111\n010",
        "0 1 1 0 1 0 0 1 1",
        "S01\n00E",
        "5 5",
        "eggs\nmilk\nflour",
        "Shopping\n2 eggs\n1 milk\n3 apples",
        "My staircase\n3x3\n100\n110\n111",
        "4 4\n1\n2\n3\n4\n1\n2\n3\n4",
        "",
    ] {
        assert!(!recognises(other.as_bytes()), "{other}");
    }
    assert!(recognises(b"1 2 3 4 5 6 7 7 0"));
}

#[test]
fn any_text_gives_a_valid_board_or_a_problem() {
    let random = &mut seeded(5);
    let pieces = [
        "0 ", "1 ", "2 ", "3 ", "1 0 3 2", "\n", "/", ",", "\"", "\t", "é", "999", "tiles",
        "SLIDE1-", "2-", "Z", ".", "#", "2x2\n", "sep=", "Title", "x", "_", "1203", ":", " L2",
    ];
    let mut valid = 0;
    for _ in 0..20_000 {
        let length = random.random_range(0..9);
        let text: String = (0..length)
            .map(|_| *pieces.choose(random).unwrap())
            .collect();
        let mut reader = BoardReader::default();
        let boards = reader.read(&text).map(|entry| entry.board);
        for board in boards.chain([find_board(&text)]).flatten() {
            let mut tiles = board.tiles().to_vec();
            tiles.sort_unstable();
            assert!(
                tiles.into_iter().eq(0..board.size().cells() as u16),
                "{text}"
            );
            valid += 1;
        }
        let is_sound = check("f".as_ref(), text.as_bytes()).is_empty();
        assert!(!is_sound || recognises(text.as_bytes()), "{text}");
    }
    assert!(valid > 100);
}
