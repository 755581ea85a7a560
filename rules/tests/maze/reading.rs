use std::path::Path;

use rand::RngExt;
use rules::document::Fidelity;
use rules::maze::*;
use rules::random::seeded;

use crate::{EXAMPLE, maze, noise};

fn opened(text: &str) -> Opened {
    read(text.as_bytes()).unwrap()
}

fn problems(text: &str) -> Vec<String> {
    check(Path::new("m"), text.as_bytes())
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn we_write_exactly_the_fixed_form() {
    assert_eq!(opened(EXAMPLE).maze.to_text(), EXAMPLE);
}

#[test]
fn any_maze_opens_however_it_was_saved() {
    let mut random = seeded(6);
    for _ in 0..100 {
        let maze = noise(&mut random);
        let text = maze.to_text();
        let (header, body) = text.split_once('\n').unwrap();
        let separated = |by: &str| {
            let rows = body
                .lines()
                .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(by));
            format!(
                "{}\n{}",
                header.replace(' ', by),
                rows.collect::<Vec<_>>().join("\n")
            )
        };
        for form in [
            text.clone(),
            body.to_owned(),
            text.replace('\n', " "),
            text.replace('\n', " \r\n\r\n").to_lowercase(),
            format!("\u{feff}\n{}", text.replace('\n', "\r")),
            separated(" "),
            separated(", "),
            separated("\t"),
            separated(";"),
            separated(" ").replace('\n', " "),
        ] {
            assert_eq!(opened(&form).maze, maze, "{form}");
            assert_eq!(opened(&form).notes, opened(&text).notes);
            assert!(recognises(form.as_bytes()), "{form}");
        }
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&utf16).unwrap().maze, maze);
    }
}

#[test]
fn the_short_cut_for_clean_files_changes_no_result() {
    let mut random = seeded(8);
    for round in 0..600 {
        let text = if round % 3 == 0 {
            "3 4\n1111\n1001\n1111\n".to_owned()
        } else {
            noise(&mut random).to_text()
        };
        let mut bytes = text.into_bytes();
        let place = random.random_range(0..bytes.len());
        bytes[place] = b"01SE2e+ \n"[random.random_range(0..9)];
        // An empty last line sends a file the long way.
        let long_way = read(&[&bytes[..], b"\n"].concat());
        assert_eq!(read(&bytes), long_way);
        assert_eq!(
            load(bytes),
            long_way.map_err(|problems| problems[0].clone())
        );
    }
}

#[test]
fn two_numbers_are_a_header_unless_they_fit_as_a_row() {
    assert_eq!(opened("1 0\n0 1\n1 1").maze.to_text(), "3 2\n10\n01\n11\n");
    assert_eq!(
        opened("4 2\n1 0\n0 1\n1 1\n0 0").maze.to_text(),
        "4 2\n10\n01\n11\n00\n"
    );
}

#[test]
fn faults_are_named_with_their_place() {
    let disagrees = "m:1: the header disagrees with the body: expected";
    for (text, expected) in [
        (
            "2 3\n0S0\n\n0x0",
            "m:4:2: unexpected character 'x': a tile is 0, 1, S or E".to_owned(),
        ),
        (
            "2 3 0S0 0é0",
            "m:1:10: unexpected character 'é': a tile is 0, 1, S or E".to_owned(),
        ),
        (
            "3 3\n0S0\n01\n0E0",
            "m:3: expected 3 tiles in this row, found 2".to_owned(),
        ),
        (
            "3 3 0S0 01 0E0",
            "m:1:9: expected 3 tiles in this row, found 2".to_owned(),
        ),
        (
            "0S\n010\n0E0",
            "m:1: expected 3 tiles in this row, found 2".to_owned(),
        ),
        ("4 3\n0S0\n0E0", format!("{disagrees} 4 rows, found 2")),
        ("4 3", format!("{disagrees} 4 rows, found 0")),
        (
            "2 4\n0S0\n0E0",
            format!("{disagrees} 4 tiles in each row, found 3"),
        ),
        ("2 2 0 S E", format!("{disagrees} 4 tiles, found 3")),
        (
            "3 2\n0S0\n0E0",
            format!(
                "{disagrees} 3 rows of 2 tiles, found 2 rows of 3; the header is `rows cols`, so swap its numbers"
            ),
        ),
        (
            "4000000000 9\nS",
            "m:1: rows must be a whole number from 2 to 4,096, not 4000000000".to_owned(),
        ),
        (
            "9 -9\nS",
            "m:1: columns must be a whole number from 2 to 4,096, not -9".to_owned(),
        ),
        (" \n\n", "m: the file holds no maze".to_owned()),
        (
            "type octile\nheight 2\nmap\n..\n..",
            "m:3: expected a line such as `width 49`".to_owned(),
        ),
    ] {
        assert_eq!(problems(text), [expected]);
    }
    assert_eq!(problems(&"?".repeat(500)).len(), 20);
}

#[test]
fn a_maze_with_no_endpoints_opens_and_one_with_ones_for_walls_says_so() {
    assert_eq!(opened("3 3\n000\n010\n000").fidelity(), Fidelity::Own);
    assert_eq!(
        opened("4 3\n1111\n1001\n1111").notes,
        [Note::WidthFirst, Note::LooksInverted]
    );
    assert_eq!(
        opened("3 5\n11111\n1S0E1\n11111").notes,
        [Note::LooksInverted]
    );
    assert_eq!(opened("S1111\n11011\n1111E").fidelity(), Fidelity::Own);
    let with_ends = opened("5 3\n1 1\n3 1\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1");
    assert_eq!(with_ends.maze, maze("00000 0S1E0 00000"));
    assert!(with_ends.notes.contains(&Note::Inverted));
    assert!(problems("4 4\n1 2\n2 2\n1111\n1001\n1001\n1111")[0].contains("both as"));
}

#[test]
fn a_start_and_an_end_that_marks_overrule_are_not_read() {
    let opened = opened("3 5\n1 1\n1 2\n00000\n0S1E0\n00000");
    assert_eq!(opened.maze, maze("00000 0S1E0 00000"));
    assert_eq!(opened.fidelity(), Fidelity::Partial);
}

#[test]
fn drawings() {
    for text in [
        "\n#A###\n#   #\n### B\n",
        "*S***  \n*   *  \n*** X  ",
        "3 5\nWSWWW\nW...W\nWWW.E",
        "  #s###\n  #   #\n  ### e",
        "# S # # #\n# . . . #\n# # # . E",
        "# S # # #\n#       #\n# # #   E",
        "█S███\n█.. █\n███ G",
    ] {
        assert_eq!(opened(text).maze, maze("0S000 01110 0001E"), "{text}");
        assert!(recognises(text.as_bytes()));
        assert_eq!(opened(text).fidelity(), Fidelity::Partial);
    }
    assert_eq!(opened("A  \n## \nB  ").maze, maze("S11 001 E11"));
    assert_eq!(opened("###\nA\n#B#").notes, [Note::Padded(2)]);
    assert!(problems("###\nA?B\n###")[0].starts_with("m:2:2: unexpected character '?'"));
}

#[test]
fn micromouse_keeps_the_nearest_goal() {
    let text = "o---o---o\n| G   G |\no---o   o\n| S     |\no---o---o\n";
    assert_eq!(opened(text).maze, maze("00000 011E0 00010 0S110 00000"));
    assert_eq!(
        opened("+--+--+\n|S  G |\n+--+--+").maze,
        maze("00000 0S1E0 00000")
    );
    assert!(problems("o---o\n| S |")[0].contains("ends with posts"));
}

#[test]
fn moving_ai_has_no_start() {
    assert_eq!(
        opened("type octile\nheight 2\nwidth 4\nmap\n.GS@\nTW.O\n").maze,
        maze("1110 0010")
    );
}

#[test]
fn titles_and_comments_are_skipped_but_not_forgotten() {
    for (body, format) in [
        ("3 5\n0S000\n01110\n000E0", Format::Grid),
        ("3x5 0S000 01110 000E0", Format::Grid),
        ("3 × 5\n0,S,0,0,0\n0,1,1,1,0\n0,0,0,E,0", Format::Grid),
        ("0S000\n01110\n000E0", Format::Grid),
        ("#S###\n#   #\n###E#", Format::Drawing),
        ("3 X 5\nXSXXX\nX...X\nXXXEX", Format::Drawing),
        ("+ S +---+\n|       |\n+---+ E +", Format::Micromouse),
    ] {
        for (above, has_remarks) in [
            ("", false),
            ("sep=,\n", false),
            ("Homework 4\n", true),
            ("WEEK SIX MAZE\nby Ann, 2026\n\n", true),
            ("# Easy, with 2 turns\n", true),
            ("// 5x3\n", true),
            ("\"My maze\",,,,\n,,,,\n", true),
        ] {
            let text = format!("{above}{body}");
            let opened = opened(&text);
            assert_eq!(opened.maze, maze("0S000 01110 000E0"), "{text}");
            assert_eq!(
                (opened.format, opened.has_unread_lines),
                (format, has_remarks),
                "{text}"
            );
            assert!(recognises(text.as_bytes()), "{text}");
        }
    }
    for text in [
        "#######\n# Mine\n#######\n2 2\nS1\n0E",
        "2 2\n# the top\nS1\n0E\n// the end",
    ] {
        assert_eq!(opened(text).maze, maze("S1 0E"));
        assert_eq!(opened(text).fidelity(), Fidelity::Partial);
    }
    assert_eq!(
        opened("A map\ntype octile\nheight 2\nwidth 2\nmap\n.@\n@.").maze,
        maze("10 01")
    );
}

#[test]
fn a_faulty_first_row_is_blamed_and_not_taken_for_a_title() {
    for (text, place) in [
        ("0S\n0E0", "m:1: expected 3 tiles"),
        ("0 1\n0 S 0\n0 E 0", "m:1: expected 3 tiles"),
        ("Mine\n2x3\n0S\n0E0", "m:3: expected 3 tiles"),
        ("Mine\n#S\n#.#\n#E#", "m:2: expected 3 tiles"),
        ("OSOOO\n01110\n000E0", "m:1:1: unexpected character 'O'"),
        ("#S#?#\n#   #\n###E#", "m:1:4: unexpected character '?'"),
    ] {
        assert!(problems(text)[0].starts_with(place), "{:?}", problems(text));
    }
}

#[test]
fn other_kinds_of_file_are_not_claimed() {
    for text in [
        "2 2\n01\n10",
        "#..#\n.##.\n#..#",
        "(version: 1, content: ())",
        "width 5\nheight 5\nrows\n1,1",
        "# A Scene\nSome text",
        "# title: Bee\n3 9\n010101010\n101010101\n010101010",
        "# by: Ann\n#########\n#.......#\n#########\n#########",
        "eggs\nmilk\nflour",
        "Shopping\n10 eggs\n1 SEA BASS",
        "A bee\n2x2\n01\n10",
        "3\n3\n#.#\n.#.\n#.#",
        "2\n2\n1\n2\n\n2\n1",
        "%%%%%%%%\n% Chapter one\n%%%%%%%%\nIt was a dark and stormy night",
        "+------------+-----+\n| name       | age |\n+------------+-----+",
        "{\"rows\": [[1]], \"columns\": [[1]]}",
        "<AnchorPane><map/></AnchorPane>",
        "",
    ] {
        assert!(!recognises(text.as_bytes()), "{text}");
    }
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let samples = [
        EXAMPLE,
        "2 3 0S0 0E0",
        "Mine\n# note\n2x3\n0S0\n0E0",
        "5 3\n1 1\n3 1\n11111\n10001\n11111",
        "3 5\n#A###\n#   #\n### B",
        "# . #\n# . #",
        " o---o---o\n | G   G |\n o---o   o\n | S     |\n o---o---o",
        "type octile\nheight 2\nwidth 2\nmap\n.@\nT.",
        "5\n7\n+--+--+\n      |\n|     |\n+--+  +\n\n+--+--+",
        "3\n5\n%%%%%\n%PG.%\n%%%%%",
    ];
    let pieces: Vec<_> = "01SEF%#*. \n\t,-o|+9é█\u{a0}".chars().collect();
    let mut random = seeded(7);
    for round in 0..20_000 {
        let mut text: Vec<_> = samples[round % samples.len()].chars().collect();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=text.len());
            let end = (start + [0, 1, 1, 5, 99][random.random_range(0..5)]).min(text.len());
            let piece = pieces.get(random.random_range(0..pieces.len() + 4));
            text.splice(start..end, piece.copied());
        }
        let text = String::from_iter(text);
        recognises(text.as_bytes());
        match read(text.as_bytes()) {
            Ok(Opened { maze, .. }) => assert_eq!(opened(&maze.to_text()).maze, maze),
            Err(problems) => assert!((1..=20).contains(&problems.len())),
        }
    }
}

#[test]
fn a_moving_ai_header_is_no_title_whatever_its_digits() {
    for side in [10, 100, 101, 1000] {
        let rows = format!("{}\n", ".".repeat(side)).repeat(side);
        let map = format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}");
        assert_eq!(opened(&map).maze.tiles(), vec![Tile::Path; side * side]);
    }
}
