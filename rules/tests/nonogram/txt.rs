use std::path::Path;

use rules::nonogram::PuzzleError::*;
use rules::nonogram::{check, parse, read, recognises};
use rules::problem::Problem;

use crate::picture;

#[test]
fn a_grid_reads_however_it_is_spaced() {
    for source in [
        "101\n010",
        "2 3\n101\n010\n",
        "1 0 1\n0 1 0\n",
        "2,3,\r\n1,0,1\r\n0,1,0\r\n,,\r\n",
        "\u{feff}# Two rows\n\n2\t3\n\t1\t0\t1\n\n\t0\t1\t0  \n\n",
        "\"1\";\"0\";\"1\"\r\"0\";\"1\";\"0\"",
    ] {
        assert_eq!(
            parse(source).unwrap().picture,
            Some(picture("#.# .#.")),
            "{source:?}"
        );
    }
}

#[test]
fn two_numbers_are_a_size_line_unless_they_fit_as_a_row() {
    for (source, expected) in [
        ("1 1\n0 1", "## .#"),
        ("1 1\n1", "#"),
        ("1 1", "##"),
        ("1 0\n0 1", "#. .#"),
        ("10 11\n01 00", "#.## .#.."),
        ("1 10\n1111100000", "#####....."),
    ] {
        assert_eq!(
            parse(source).unwrap().picture,
            Some(picture(expected)),
            "{source:?}"
        );
    }
}

#[test]
fn a_narrow_grid_is_not_taken_for_a_cwd_file() {
    let source = "1\n1\n1\n\n1\n";
    assert_eq!(parse(source).unwrap().picture, Some(picture("# # # #")));
    assert_eq!(
        read(Path::new("a.cwd"), source.as_bytes())
            .unwrap()
            .puzzle
            .clues
            .height(),
        1
    );
}

#[test]
fn comments_give_the_credits() {
    let credits = parse("# Title: A  cat\n#author:Pentacade\n# a remark\n1")
        .unwrap()
        .credits;
    assert_eq!(
        (credits.title.as_str(), credits.author.as_str()),
        ("A cat", "Pentacade")
    );
}

#[test]
fn each_fault_has_its_own_error_and_place() {
    for (source, expected) in [
        ("2 3\n101\n0x0", Problem::at(3, 2, InvalidCharacter('x'))),
        ("101\n1 2 1\n111", Problem::at(2, 3, InvalidCharacter('2'))),
        ("1,,1\n1,1,", Problem::at(1, 3, MissingCell)),
        (
            "2 3\n1011\n010",
            Problem::on_line(
                2,
                TooManyColumns {
                    expected: 3,
                    found: 4,
                },
            ),
        ),
        (
            "101\n\n01",
            Problem::on_line(
                3,
                TooFewColumns {
                    expected: 3,
                    found: 2,
                },
            ),
        ),
        (
            "2 2\n10\n01\n11\n00",
            Problem::on_line(
                4,
                TooManyRows {
                    expected: 2,
                    found: 4,
                },
            ),
        ),
        (
            "3 2\n10\n01\n",
            Problem::on_line(
                3,
                TooFewRows {
                    expected: 3,
                    found: 2,
                },
            ),
        ),
        (
            "10 10\n",
            Problem::on_line(
                1,
                TooFewRows {
                    expected: 10,
                    found: 0,
                },
            ),
        ),
        ("0 5\n", Problem::on_line(1, InvalidSize("0".into()))),
        ("2 1025\n", Problem::on_line(1, InvalidSize("1025".into()))),
        ("", Problem::new(Empty)),
        ("# only a comment\n \n", Problem::new(Empty)),
    ] {
        assert_eq!(parse(source).unwrap_err(), expected, "{source:?}");
    }
}

#[test]
fn a_side_may_have_1024_cells_and_no_more() {
    assert_eq!(
        parse(&"#\n".repeat(50_001)).unwrap_err().cause,
        TooManyLines
    );
    for (cell, count) in [("0", 1024), ("0\n", 1024)] {
        assert!(parse(&cell.repeat(count)).is_ok());
        assert_eq!(parse(&cell.repeat(count + 1)).unwrap_err().cause, TooLarge);
    }
}

#[test]
fn check_lists_every_problem_up_to_twenty() {
    let messages = |source: &str| -> Vec<_> {
        check(Path::new("a.txt"), source.as_bytes())
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    assert_eq!(
        messages("3 2\n1?\n101\n"),
        [
            "a.txt:2:2: invalid character '?': a cell is 0 or 1",
            "a.txt:3: too many columns: expected 2, found 3",
            "a.txt:3: too few rows: expected 3, found 2",
        ]
    );
    assert_eq!(messages(&"00x\n".repeat(99)).len(), 20);
    assert!(messages("10\n01").is_empty());
}

#[test]
fn mazes_and_prose_are_not_recognised() {
    assert!(recognises(b"2 3\n101\n0x0\n"));
    for other in [
        "S01\n10E\n",
        "Buy 1 loaf\n",
        "type octile\nheight 1\nwidth 2\nmap\n.@\n",
        "2 3\n###\n#.#\n",
        "",
        "<?xml version=\"1.0\"?><VBox/>",
    ] {
        assert!(!recognises(other.as_bytes()), "{other:?}");
    }
}

#[test]
fn saving_neither_loses_a_note_nor_makes_it_the_title() {
    for (comments, title, notes) in [
        ("# Kite\n#\u{1c}title: Hawk", "Hawk", &["Kite"][..]),
        ("# drawn in May\n# title: Kite", "Kite", &["drawn in May"]),
        ("# title:\n# drawn in May", "", &["drawn in May"]),
    ] {
        let puzzle = parse(&format!("{comments}\n1")).unwrap();
        assert_eq!(
            (
                puzzle.credits.title.as_str(),
                Vec::from_iter(puzzle.credits.notes.iter().map(String::as_str))
            ),
            (title, notes.to_vec())
        );
        let saved = rules::nonogram::Format::Txt.write(&puzzle).unwrap();
        assert_eq!(parse(&saved), Ok(puzzle));
    }
}
