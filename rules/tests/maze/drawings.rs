//! Text drawings as other programs write them: Pac-Man layouts, thin walls, and ends with no marks.

use rand::RngExt;
use rules::maze::*;
use rules::random::seeded;

use crate::{generated, maze};

fn opened(text: &str) -> Opened {
    assert!(recognises(text.as_bytes()), "{text}");
    read(text.as_bytes()).unwrap_or_else(|problems| panic!("{}\n{text}", problems[0]))
}

fn problem(text: &str) -> String {
    read(text.as_bytes()).unwrap_err()[0].to_string()
}

#[test]
fn the_only_dot_of_a_pacman_layout_is_its_exit() {
    for text in [
        "%%%%%\n%P .%\n%%%%%",
        "Tiny, 100% mine\n3\n5\n%%%%%\n%p .%\n%%%%%\n",
    ] {
        let opened = opened(text);
        assert_eq!(
            (opened.maze, opened.notes),
            (maze("00000 0S1E0 00000"), vec![])
        );
    }
    assert_eq!(
        opened("%%%%%\n%S.G%\n%%%%%").maze,
        maze("00000 0S1E0 00000")
    );
}

#[test]
fn food_ghosts_and_capsules_are_no_exits() {
    let left_out = Note::LeftOut("ghosts and capsules".into());
    let hunt = opened("%%%%%%%\n%PGo1.%\n%%%%%%%");
    assert_eq!(hunt.maze, maze("0000000 0S111E0 0000000"));
    assert_eq!(hunt.notes, std::slice::from_ref(&left_out));
    let feast = opened("%%%%%%\n .PG. \n%%%%%%");
    assert_eq!(feast.maze, maze("000000 11S111 000000"));
    assert_eq!(feast.notes, [Note::Food(2), left_out]);
    assert_eq!(
        opened("%%%%%%\n .12. \n%%%%%%").maze,
        maze("000000 111111 000000")
    );
}

#[test]
fn one_f_is_the_finish_unless_there_is_another_exit() {
    for text in ["#F#\n# #\n#S#", "XfX\nX.X\nXsX", "3\n3\n*F*\n* *\n*S*"] {
        assert_eq!(opened(text).maze, maze("0E0 010 0S0"), "{text}");
    }
    for text in ["#S#\n#F#\n#E#", "#S#\n#F#\n#F#"] {
        assert!(problem(text).starts_with("line 2, column 2: unexpected character 'F'"));
    }
}

#[test]
fn two_lone_numbers_are_a_size_unless_they_are_rows() {
    let example = crate::EXAMPLE;
    assert_eq!(
        opened(&example.replacen(' ', "\n", 1)).maze.to_text(),
        example
    );
    assert_eq!(opened("10\n11\nSE").maze.to_text(), "3 2\n10\n11\nSE\n");
    for (text, expected) in [
        (
            "4\n3\n#S#\n#E#",
            "line 1: the header disagrees with the body: expected 4 rows",
        ),
        ("2\n5000\n#S#\n#E#", "line 2: columns must be"),
        (
            "121\n111\n101",
            "line 1, column 2: unexpected character '2'",
        ),
        (
            "3\n9\n+--+--+\n|S   F|\n+--+--+",
            "line 1: the header disagrees with the drawing",
        ),
    ] {
        assert!(problem(text).starts_with(expected), "{}", problem(text));
    }
}

#[test]
fn two_gaps_are_the_ends_and_said_to_be_a_guess() {
    for (text, tiles) in [
        (
            "#######\n#\n#     #\n      #\n#######",
            "0000000 011111E 0111110 S111110 0000000",
        ),
        (
            "### ###\n#     #\n      #\n#######",
            "000S000 0111110 E111110 0000000",
        ),
        ("   +--+\n|     |\n+--+  +", "S1000 01110 000E0"),
        ("+--+--+--+\n\n+--+--+--+", "0000000 S11111E 0000000"),
    ] {
        let (opened, expected) = (opened(text), maze(tiles));
        let [entry, exit] =
            [Tile::Entry, Tile::Exit].map(|end| expected.spots_of(end).next().unwrap());
        assert_eq!(opened.maze, expected, "{text}");
        assert_eq!(opened.notes.last(), Some(&Note::Ends(entry, exit)));
    }
}

#[test]
fn other_gaps_are_not_marked_and_a_note_says_why() {
    for (text, cause) in [
        ("#####\n#   #\n#####", "the outer wall has 0 gaps"),
        ("## ##\n    #\n## ##", "the outer wall has 3 gaps"),
        ("+--+--+\n      |\n+--+--+", "the outer wall has 1 gap"),
        (
            "  ######\n       #\n#      #\n##### ##",
            "there is no outer wall all around",
        ),
    ] {
        let opened = read(text.as_bytes()).unwrap();
        assert_eq!(opened.notes, [Note::NoEnds(cause.into())], "{text}");
        assert!(
            opened
                .maze
                .tiles()
                .iter()
                .all(|&tile| matches!(tile, Tile::Wall | Tile::Path))
        );
    }
}

/// A maze on a lattice, with cells of `wide` by `tall` characters and no trailing spaces.
fn with_thin_walls(maze: &Maze, wide: usize, tall: usize) -> Vec<String> {
    let line = |row: usize, is_marked: bool| {
        let pieces = maze.row(row).iter().enumerate().map(|(col, tile)| {
            let width = if col % 2 == 0 { 1 } else { wide };
            match (tile, row % 2, col % 2) {
                (Tile::Wall, 0, 0) => "+".to_owned(),
                (Tile::Wall, 0, _) => "-".repeat(wide),
                (Tile::Wall, ..) => "|".to_owned(),
                (Tile::Entry, ..) if is_marked => format!("{:^width$}", 'S'),
                (Tile::Exit, ..) if is_marked => format!("{:^width$}", 'F'),
                _ => " ".repeat(width),
            }
        });
        String::from_iter(pieces).trim_end().to_owned()
    };
    let copies =
        |row| (0..if row % 2 == 0 { 1 } else { tall }).map(move |copy| line(row, copy == 0));
    (0..maze.rows()).flat_map(copies).collect()
}

#[test]
fn thin_walls_read_alike_whatever_the_cell_the_header_and_the_line_ends() {
    let mut random = seeded(20);
    for seed in 0..200 {
        let (rows, cols) = (random.random_range(2..12), random.random_range(2..12));
        let maze = generated(Algorithm::Kruskal, 2 * rows + 1, 2 * cols + 1, seed);
        let lines = with_thin_walls(&maze, random.random_range(1..13), random.random_range(1..4));
        let headers = [
            String::new(),
            format!("{rows} {cols}\n"),
            format!("{}\n{}\n", maze.cols(), maze.rows()),
            format!("A title\n{}\n{}\n", lines.len(), lines[0].len()),
        ];
        let text = headers[random.random_range(0..4)].clone() + &lines.join("\n");
        let text = text.replace('\n', ["\n", "\r\n", "\r\r\n"][random.random_range(0..3)]);
        let opened = opened(&text);
        assert_eq!((opened.maze, opened.notes), (maze, vec![]), "{text}");
    }
}

#[test]
fn a_thin_wall_out_of_line_is_blamed() {
    for text in [
        "+--+--+\n|S     \n| |  F|\n+--+--+",
        "+--+--+\n|S    |\n|  | F|\n+--+--+",
    ] {
        assert!(
            problem(text).starts_with("line 3: such a drawing"),
            "{}",
            problem(text)
        );
    }
}
