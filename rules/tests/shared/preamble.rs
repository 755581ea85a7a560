use proptest::prelude::*;
use rules::preamble::{self, Preamble};
use rules::{maze, nonogram};

fn above_a_maze(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| preamble::resembles_row(line, "01SE#."))
}

#[test]
fn titles_comments_and_filler_are_skipped_and_lines_keep_their_numbers() {
    let found = above_a_maze("sep=;\n;;\n\"Homework; 4\";;\n# by me\n// today\n\n3;3\nS;1;0");
    assert_eq!(Vec::from_iter(found.lines()), [(7, "3;3"), (8, "S;1;0")]);
    assert_eq!(
        Vec::from_iter(found.remarks()),
        ["Homework; 4", "by me", "today"]
    );
    assert_eq!(found.title(), Some((3, "Homework; 4")));
    for title in [
        "Test",
        "Lesson 1",
        "hello",
        "Maze 10x10",
        "迷路",
        "Лабиринт",
    ] {
        let source = format!("{title}\nS1E");
        assert_eq!(above_a_maze(&source).title(), Some((1, title)));
    }
    let filler = above_a_maze("SEP=,\n\n,,\nS1E");
    assert_eq!((filler.body, filler.has_remarks()), ("S1E", false));
}

#[test]
fn a_faulty_first_row_is_never_a_title() {
    let rows = "1O0|SOOOE|XOXO|s1xe|10abc0110|100 top row|S 1 0 start|?!?|#####|#S  #|# # E|3x3";
    for row in rows
        .split('|')
        .chain(["inf,0,1", "true 0 1", "#DIV/0!;0;1", "#N/A,0,1"])
    {
        assert_eq!(above_a_maze(&format!("{row}\n010")).first_line, 1, "{row}");
    }
    assert_eq!(above_a_maze("# list\neggs\nmilk\n").body, "eggs\nmilk\n");
}

#[test]
fn a_size_is_two_numbers_however_they_are_joined() {
    for line in "5 12|5,12|\"5\";\"12\";;|5x12| 5 X 12 |5×12|5 * 12".split('|') {
        assert_eq!(preamble::size(line), Some(["5", "12"]), "{line}");
    }
    assert_eq!(preamble::size("-5 x 5"), Some(["-5", "5"]));
    for line in ["", "5", "5x", "x5", "5xx5", "5 5 5", "5x5x5", "5 by"] {
        assert_eq!(preamble::size(line), None, "{line}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_body_is_the_end_of_the_file(source in "([a-cé01S#/;\" x]{0,6}\n){0,6}[a-c01]{0,4}") {
        let found = above_a_maze(&source);
        prop_assert!(source.ends_with(found.body));
        for (number, line) in found.lines() {
            prop_assert_eq!(source.lines().nth(number - 1), Some(line));
        }
    }
}

#[test]
fn a_row_that_starts_with_a_spreadsheets_error_is_refused_and_not_skipped() {
    for error in ["#N/A", "#DIV/0!", "#REF!"] {
        for faulty_line in [1, 2] {
            let mut rows = ["0,1,0,0"; 4].map(String::from);
            rows[faulty_line - 1] = format!("{error},1,0,0");
            let grid = rows.join("\n");
            for check in [maze::check, nonogram::check] {
                let problems = check("f.txt".as_ref(), grid.as_bytes());
                let line = problems.first().and_then(|problem| problem.line);
                assert_eq!(line, Some(faulty_line), "{grid}: {problems:?}");
            }
        }
    }
}

#[test]
fn a_grid_reads_the_same_in_a_code_fence() {
    let grid = "0110\n1001\n";
    let fenced = format!("```text\n{grid}```\n");
    assert_eq!(
        nonogram::parse(&fenced).unwrap(),
        nonogram::parse(grid).unwrap()
    );
    let [fenced, grid] = [&fenced, grid].map(|text| maze::read(text.as_bytes()).unwrap().maze);
    assert_eq!(fenced.to_text(), grid.to_text());
}
