//! Files as people type them give what a clean one gives, or a message that names the cause.

use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;
use rules::nonogram::{Clues, Credits, Format, Puzzle, Reading, parse, read, recognises};
use rules::random::seeded;

use crate::{in_repository, picture, random_picture};

pub fn case(name: &str) -> Result<Reading, String> {
    let bytes = fs::read(in_repository("tests/fixtures/cases").join(name)).unwrap();
    read(Path::new(name), &bytes).map_err(|problem| problem.to_string())
}

fn image(rows: &str) -> String {
    format!("<puzzle><solution><image>{rows}</image></solution></puzzle>")
}

#[test]
fn each_small_case_gives_what_it_must() {
    for name in [
        "comment-in-image.xml",
        "latin2.xml",
        "two-puzzles.xml",
        "title-line.txt",
        "sep-line.txt",
        "size-with-x.txt",
        "goal-below.non",
    ] {
        assert_eq!(
            case(name).unwrap().puzzle.picture,
            Some(picture("#.. ##. ###")),
            "{name}"
        );
    }
    assert_eq!(case("latin2.xml").unwrap().puzzle.credits.title, "Kočka");
    assert_eq!(
        case("title-line.txt").unwrap().puzzle.credits.title,
        "My staircase"
    );
    assert_eq!(
        case("short-first-row.txt").unwrap_err(),
        "short-first-row.txt:1: too few columns: expected 3, found 2"
    );
    assert!(
        case("shopping.txt")
            .unwrap_err()
            .contains("not a nonogram: we read rows of 0 and 1")
    );
}

#[test]
fn what_stands_above_the_data_changes_no_format() {
    let tops = [
        "My staircase",
        "Homework 4",
        "\"Steps, again\";;;",
        "# 10 x 10",
        "// by me",
        "sep=;",
        "",
        ";;;",
        "Rows of trees",
        "Goal keeper",
        "Colour study",
        "5x5: a kite",
        "3 ducks",
        "猫",
    ];
    let mut random = seeded(11);
    for round in 0..3000 {
        let puzzle = Puzzle::from_picture(random_picture(&mut random, 6), Credits::default());
        let format = Format::ALL[round % Format::ALL.len()];
        let top: String = tops
            .sample(&mut random, 1 + round % 5)
            .map(|line| format!("{line}\n"))
            .collect();
        let text = top + &format.write(&puzzle).unwrap();
        let name = Path::new("puzzle").with_extension(format.extension());
        let clues = read(&name, text.as_bytes()).map(|reading| reading.puzzle.clues);
        assert_eq!(clues, Ok(puzzle.clues), "{text}");
        assert!(recognises(text.as_bytes()), "{text}");
    }
}

#[test]
fn sizes_goals_and_images_read_however_they_are_laid_out() {
    for source in [
        "2x3\n100\n110",
        "3 × 2\n100\n110",
        "2x3\n1\n2\n\n2\n1\n0",
        "3x2\n1\n2\n\n2\n1\n0",
        "2x3\nrows\n1\n2\ncolumns\n2\n1\n0",
        "width: 3\nheight = 2\nrows:\n1\n// two\n2\ncolumns:\n2\n1\n0",
        "width 3\nheight 2\ngoal\n\n\"100110\"\nby me",
        "width 3\nheight 2\nGOAL\n#..\n##.",
        "goal \"100\n110\"\nwidth 3\nheight 2",
        ":\n1\n2\n:\n2\n1\n0\n\n \n",
        &image("|X<!-- | -->..|<?note a?>\n|XX.|"),
        &image("<![CDATA[|X..|]]><!--a--><![CDATA[|XX]]>.|"),
        &image("<!--a-->|X..|<br/>|XX.|"),
    ] {
        let clues = parse(source).map(|puzzle| puzzle.clues);
        assert_eq!(clues, Ok(Clues::of(&picture("#.. ##."))), "{source}");
        assert!(recognises(source.as_bytes()), "{source}");
    }
}

#[test]
fn markup_inside_an_element_drops_none_of_its_text() {
    let puzzle = parse(
        "<puzzle><title><!--a-->Tom <?b?>&amp; <![CDATA[<Jerry> &amp;]]> &Omega;</title>\
         <clues type='rows'><line><!--c--><count>1<!--d-->2</count></line></clues>\
         <clues type='columns'><line/></clues></puzzle>",
    )
    .unwrap();
    assert_eq!(puzzle.credits.title, "Tom & <Jerry> &amp; Ω");
    assert_eq!(puzzle.clues.rows, [[rules::nonogram::Run::plain(12)]]);
}

#[test]
fn the_line_at_fault_is_the_one_blamed() {
    for (source, message) in [
        ("1 1\n1 1 0\n1 1 1\n1 0 0", "line 1: too few columns"),
        (
            "inf,0,0\n1,1,0\n1,1,1",
            "line 1, column 1: invalid character 'i'",
        ),
        (
            "#DIV/0!,0,0\n1,1,0\n1,1,1",
            "line 1, column 1: invalid character '#'",
        ),
        (
            "1,0,0\n#N/A,1,0\n1,1,1",
            "line 2, column 1: invalid character '#'",
        ),
        ("Steps\n1101\n110\n111", "line 2: too many columns"),
        ("1x1\n010\n111", "line 1, column 2: invalid character 'x'"),
        (
            "3 2\n100\n110",
            "line 1: the size says 3 rows and 2 columns, but the grid has 2 rows and 3",
        ),
        (
            "No. 7\n100\n110",
            "line 1: this is neither a size nor a row",
        ),
        (
            "width 1\nheight 1\ngoal 1\ngoal 0",
            "line 4: the file has its goal twice",
        ),
        (
            &image("|X.|\n|XX.|\n|XXX|"),
            "row 1 of the image has 2 cells",
        ),
        (&image("|X..\n|XX.\n|XXX"), "between two | signs"),
        ("Steps\n\n<puzzle>\n</puzle>", "line 4"),
    ] {
        let problem = parse(source).unwrap_err().to_string();
        assert!(problem.contains(message), "{source}: {problem}");
    }
}

#[test]
fn prose_is_no_puzzle_under_any_name() {
    for format in Format::ALL {
        let name = Path::new("list").with_extension(format.extension());
        let problem = read(&name, b"eggs\nmilk\n").unwrap_err();
        assert!(problem.to_string().contains("not a nonogram"), "{problem}");
    }
    for list in [
        "Shopping\n1 loaf\n10 eggs\n",
        "# Shopping\neggs 1\nmilk 1\n",
    ] {
        assert!(
            parse(list)
                .unwrap_err()
                .to_string()
                .contains("not a nonogram")
        );
        assert!(!recognises(list.as_bytes()));
    }
}

#[test]
fn blank_lines_that_end_a_g_file_are_columns_only_from_webpbn_and_either_way_it_is_said() {
    for (top, width, notice) in [
        ("Dot", 1, "are ignored"),
        ("webpbn.org #1: Dot", 2, "empty column"),
    ] {
        let reading = read(
            Path::new("a.g"),
            format!("{top}\n:\n1\n:\n1\n\n").as_bytes(),
        )
        .unwrap();
        assert_eq!(reading.puzzle.clues.width(), width);
        assert!(reading.notice.unwrap().cause.contains(notice));
    }
}
