use std::fs;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::nonogram::PuzzleError::*;
use rules::nonogram::{
    Clues, Credits, Format, Puzzle, PuzzleProblem, check, parse, print, recognises,
};
use rules::random::seeded;

use crate::{cell, in_repository, picture, random_picture};

fn read(path: &Path, bytes: &[u8]) -> Result<Puzzle, PuzzleProblem> {
    rules::nonogram::read(path, bytes).map(|reading| reading.puzzle)
}

fn load(path: &Path) -> Result<Puzzle, PuzzleProblem> {
    read(path, &fs::read(path).unwrap())
}

#[test]
fn every_format_keeps_the_clues() {
    let mut random = seeded(1);
    for _ in 0..400 {
        let puzzle = Puzzle::from_picture(random_picture(&mut random, 12), Credits::default());
        for format in Format::ALL {
            let text = format.write(&puzzle).unwrap();
            let name = Path::new("puzzle").with_extension(format.extension());
            assert_eq!(
                read(&name, text.as_bytes()).unwrap().clues,
                puzzle.clues,
                "{text}"
            );
            // Bare clues that are all 1 could be a grid, so only their extension tells.
            let is_bare = format == Format::Nin
                && !text
                    .lines()
                    .skip(1)
                    .any(|line| line.split(' ').any(|run| run.len() == 1 && run > "1"));
            assert!(is_bare || recognises(text.as_bytes()), "{text}");
            if format != Format::Cwd && !is_bare {
                assert_eq!(
                    read(Path::new("misnamed.dat"), text.as_bytes())
                        .unwrap()
                        .clues,
                    puzzle.clues
                );
            }
        }
    }
}

#[test]
fn credits_stay_text() {
    let credits = Credits {
        author: ": rows".into(),
        ..Credits::titled("<b>\"A\" &amp; B</b>\nwidth 3 \u{1b}é")
    };
    let puzzle = Puzzle::from_picture(picture("#. ##"), credits);
    for format in [Format::Txt, Format::Non, Format::Webpbn, Format::Olsak] {
        let back = parse(&format.write(&puzzle).unwrap()).unwrap();
        assert_eq!(
            (&back.credits, &back.clues),
            (&puzzle.credits, &puzzle.clues),
            "{format:?}"
        );
    }
}

#[test]
fn each_format_reads_in_the_forms_that_other_programs_write() {
    let expected = Clues::of(&picture("#.# ... ##."));
    for source in [
        "width 3\nheight 3\nfoo bar\ncolumns\n1, 1\n1\n1\n\nrows\n1,1\n0\n2\n",
        "WIDTH 3\nHEIGHT 3\nROWS\n1 1\n\n2\n\nCOLUMNS\n1 1\n1\n1",
        "rows 3\ncolumns 3\nrows\n1,1\n\n0\n\n2\ncolumns\n1,1\n1\n1\ndifficulty 3\n",
        "width 3\nheight 3\ngoal 101000110\n",
        "width 3\nheight 3\ngoal #.#...##.\n",
        "width 3\nheight 3\nrows\n1a,1a\n0\n2a\ncolumns\n1a,1a\n1a\n1a\n",
        "A title\n#d\n 0: #FFFFFF white\n u:@ #0000FF blue\n: rows\n1u 1u\n\n2u\n: columns\n1u 1u\n1u\n1u\n",
        ":\n1 1\n0\n2\n:\n1 1\n1\n1\n:\nnotes\n",
        "3\n3\n1 1\n0\n2\n\n1 1\n1\n1\n",
        "3\n3\n1 1\n\n2\n\n1 1\n1\n1\n",
        " 3x3:1.1/1/1/1.1//2 \n",
        "https://example.org/pattern.html#3x3:1.1/1/1/1.1/0/2",
        "\n<?xml version=\"1.0\"?><!DOCTYPE pbn SYSTEM \"pbn.dtd\"><puzzleset><puzzle>\
         <solution><image>|X.X|\n|...|\n|XX.|</image></solution></puzzle></puzzleset>",
    ] {
        assert_eq!(
            parse(source).map(|puzzle| puzzle.clues).as_ref(),
            Ok(&expected),
            "{source}"
        );
    }
}

fn xml(rows: &str) -> String {
    format!(
        "<puzzleset><puzzle defaultcolor=\"white\"><title>&copy; A &amp; B &odd;</title>\
         <clues type=\"rows\"><line>{rows}</line></clues>\
         <clues type=\"columns\"><line><count>1</count></line></clues></puzzle></puzzleset>"
    )
}

#[test]
fn entities_need_no_definition() {
    assert_eq!(
        parse(&xml("<count>1</count>")).unwrap().credits.title,
        "© A & B &odd;"
    );
    let non = "title \"Caf&eacute; &yuml; &#65;\"\nrows\n1\ncolumns\n1";
    assert_eq!(parse(non).unwrap().credits.title, "Café ÿ A");
}

#[test]
fn a_refusal_names_its_cause() {
    for (source, cause) in [
        (xml("<count>0</count>").as_str(), HiddenClue),
        ("<puzzle type=\"triddler\"/>", NotSquares),
        (
            &format!("<puzzle {}/>", "a='' ".repeat(257)),
            Xml(rules::xml::XmlError::TooManyAttributes),
        ),
        ("10x10#77", SeedOnly),
        (
            "2x2:1/1/1",
            ClueCount {
                expected: 4,
                found: 3,
            },
        ),
        ("2x2:1/1/1/1,z", InvalidGivens),
        ("2x2:1/1/1/-1", InvalidClue("-1".into())),
        ("9999x1:", InvalidSize("9999".into())),
        (
            "width 2\nheight 2\nrows\n1\n\ncolumns\n1\n1\n",
            TooFewRows {
                expected: 2,
                found: 1,
            },
        ),
        (
            "width 1\nheight 1\nrows\n1\ncolumns\n1\n1\n",
            TooManyColumns {
                expected: 1,
                found: 2,
            },
        ),
        ("width 1\nheight 1\nrows\n1\n", Missing("column clues")),
        (
            "width 2\nheight 2\ngoal 101",
            SolutionSize {
                expected: 4,
                found: 3,
            },
        ),
        (
            "3\n2\n2\n2\n\n3\n3\n",
            TooFewRows {
                expected: 3,
                found: 2,
            },
        ),
    ] {
        assert_eq!(parse(source).unwrap_err().cause, cause, "{source}");
    }
}

#[test]
fn check_reports_clues_that_cannot_be_met_and_a_stale_solution() {
    let messages = |source: &str| -> Vec<_> {
        check(Path::new("a"), source.as_bytes())
            .into_iter()
            .map(|problem| problem.cause)
            .collect()
    };
    assert_eq!(
        messages("2x1:1/0/1.1"),
        [
            "no solution: the clue of row 1 needs 3 cells, but the line has 2",
            "no solution: the row clues fill 2 cells, but the column clues fill 1",
        ]
    );
    let stale = "rows\n1\ncolumns\n1\n0\ngoal 01";
    assert_eq!(messages(stale), [WrongSolution.to_string()]);
    assert_eq!(parse(stale).unwrap().picture, None);
}

#[test]
fn a_pattern_id_gives_cells() {
    let clues = parse("2x2:1/1/1/1,Bab").unwrap().clues;
    assert_eq!(clues.givens, [(cell(0, 1), 1), (cell(1, 0), 0)]);

    let mut random = seeded(2);
    for _ in 0..300 {
        let picture = random_picture(&mut random, 15);
        let mut puzzle = Puzzle::from_picture(picture.clone(), Credits::default());
        let given = picture.cells().filter(|_| random.random_bool(0.04));
        puzzle.clues.givens = given.map(|cell| (cell, picture[cell])).collect();
        assert_eq!(
            parse(&Format::Pattern.write(&puzzle).unwrap())
                .unwrap()
                .clues,
            puzzle.clues
        );
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = seeded(3);
    let pieces = [
        "",
        "\n",
        "0",
        "1",
        "7",
        "99999999999999999999",
        " ",
        ",",
        ":",
        "é",
        "<",
        "|",
        "&",
        "rows",
        "z",
        "/",
        "#",
    ];
    for round in 0..30_000 {
        let format = Format::ALL[round % Format::ALL.len()];
        let puzzle = match format.holds_colour() && random.random() {
            true => crate::colour::random_puzzle(&mut random, 3),
            false => Puzzle::from_picture(random_picture(&mut random, 4), Credits::titled("A")),
        };
        let others = [
            "$1\n2\n1\n1\n2\n$2\n10\n01\n",
            "#.#\n.x.\n",
            "p?nonogram/4/3/111g-01g1g21h2",
            "P4 8 2\nab",
        ];
        let mut text = match format == Format::Txt && random.random() {
            true => (*others.choose(&mut random).unwrap()).to_owned(),
            false => format.write(&puzzle).unwrap(),
        };
        for _ in 0..random.random_range(1..4) {
            let start = text.floor_char_boundary(random.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + random.random_range(0..5));
            text.replace_range(start..end, pieces.choose(&mut random).unwrap());
        }
        let name = Path::new("puzzle").with_extension(format.extension());
        match read(&name, text.as_bytes()) {
            Ok(puzzle) => assert!(
                puzzle
                    .picture
                    .is_none_or(|picture| puzzle.clues.are_met_by(&picture))
            ),
            Err(problem) => assert_eq!(check(&name, text.as_bytes())[0], problem.erase()),
        }
    }
}

#[test]
fn the_fixtures_open() {
    for format in Format::ALL {
        let path = in_repository("tests/fixtures/nonogram/kite").with_extension(format.extension());
        assert_eq!(
            load(&path).unwrap().clues,
            Clues::of(&picture("..##. .#### ..##. ..... #.#.."))
        );
    }
}

#[test]
fn the_pdf_has_the_puzzle_and_then_its_solution() {
    let pages = |puzzle: &Puzzle| {
        String::from_utf8_lossy(&print::pdf(puzzle))
            .matches("/MediaBox")
            .count()
    };
    let puzzle = Puzzle::from_picture(picture("#. ##"), Credits::titled("Corner"));
    assert_eq!(pages(&puzzle), 2);
    assert_eq!(
        pages(&Puzzle {
            picture: None,
            ..puzzle
        }),
        1
    );
}

#[test]
fn the_png_fills_cells_only_for_the_solution() {
    let puzzle = Puzzle::from_picture(picture("#. ##"), Credits::default());
    let black_pixels = |solution| {
        let image = rules::picture::decode(&print::png(&puzzle, solution).unwrap()).unwrap();
        image.pixels().filter(|pixel| pixel.0 == [0; 3]).count()
    };
    let added = black_pixels(true) - black_pixels(false);
    assert_eq!((added as f32 / (64.0 * 64.0)).round(), 3.0);
}

#[test]
fn an_entity_does_not_shift_the_column_of_a_later_fault() {
    let source = "<puzzle><title>&amp;&copy;</title><clues type='rows'><line><count>x</count></line></clues></puzzle>";
    let column = source.find("<count>").map(|offset| offset + 1);
    assert_eq!(parse(source).unwrap_err().column, column);
}

#[test]
fn no_character_of_a_title_is_taken_for_an_ampersand() {
    let title: String = ('\0'..='\u{ff}').chain('\u{10fff0}'..=char::MAX).collect();
    let puzzle = Puzzle::from_picture(picture("#"), Credits::titled(&title));
    assert_eq!(parse(&Format::Webpbn.write(&puzzle).unwrap()), Ok(puzzle));
}
