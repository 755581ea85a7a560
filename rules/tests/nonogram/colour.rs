use std::collections::HashMap;
use std::path::Path;

use rand::RngExt;
use rules::document::Content;
use rules::nonogram::PuzzleError::*;
use rules::nonogram::review::fix;
use rules::nonogram::{
    Checkpoint, Clues, Difficulty, Drawing, Export, ExportError, Format, Game, Grid, Line, Mark,
    Palette, Puzzle, PuzzleId, Record, Technique, Verdict, generate, hint, parse, read, search,
};
use rules::progress::Progress;
use rules::random::{Random, seeded};

use crate::hints::solve_by_hints;
use crate::{cell, picture};

fn painted(picture: Grid, inks: u8) -> Puzzle {
    Drawing::new(picture, Palette::standard(inks)).into_puzzle()
}

/// It has every ink.
pub fn random_puzzle(random: &mut Random, inks: u8) -> Puzzle {
    let mut grid = Grid::from_fn(random.random_range(4..9), random.random_range(4..9), |_| {
        random.random_range(0..=inks)
    });
    grid.cells()
        .zip(1..=inks)
        .for_each(|(cell, ink)| grid[cell] = ink);
    let mut colour = || random.random();
    let palette = Palette {
        background: colour(),
        inks: (0..inks).map(|_| colour()).collect(),
    };
    Drawing::new(grid, palette).into_puzzle()
}

#[test]
fn every_small_picture_gets_the_verdict_that_counting_gives() {
    for (height, width, inks) in [(3, 3, 2_usize), (2, 4, 3), (2, 5, 2)] {
        let mut solutions = HashMap::<_, Vec<Grid>>::new();
        for number in 0..(inks + 1).pow((height * width) as u32) {
            let digit = |place: usize| (number / (inks + 1).pow(place as u32) % (inks + 1)) as u8;
            let grid = Grid::from_fn(height, width, |cell| digit(cell.row * width + cell.column));
            solutions.entry(Clues::of(&grid)).or_default().push(grid);
        }
        for (mut clues, all) in solutions.clone() {
            match search::solve(&clues, &Progress::default()).unwrap() {
                Verdict::Unique(only) => assert_eq!(all, [only]),
                Verdict::Multiple(one, other) => {
                    assert!(one != other && all.contains(&one) && all.contains(&other))
                }
                Verdict::None => panic!("{clues:?}"),
            }
            clues.rows.swap(0, 1);
            let verdict = search::solve(&clues, &Progress::default()).unwrap();
            assert_eq!(verdict.solution().is_some(), solutions.contains_key(&clues));
        }
    }
}

#[test]
fn four_formats_keep_the_inks_and_the_others_refuse_them() {
    let mut random = seeded(1);
    for inks in (2..=16).cycle().take(150) {
        let puzzle = random_puzzle(&mut random, inks);
        for format in Format::ALL {
            match Export::File(format).render(puzzle.clone(), &Progress::default()) {
                Ok(file) => {
                    let path = Path::new("a").with_extension(format.extension());
                    let reading = read(&path, &file.bytes).unwrap();
                    let picture = reading.puzzle.picture.clone().or(puzzle.picture.clone());
                    assert!(reading.is_whole && format.holds_colour(), "{format:?}");
                    assert_eq!(
                        Puzzle {
                            picture,
                            ..reading.puzzle
                        },
                        puzzle,
                        "{format:?}"
                    );
                }
                Err(cause) => assert_eq!(
                    (cause, format.holds_colour()),
                    (ExportError::NoColour, false)
                ),
            }
        }
    }
}

#[test]
fn each_dialect_gives_the_same_puzzle() {
    let xml = "<puzzle defaultcolor='white'><color name='r' char='*'>f00</color><color name='white' char=' '>fff</color>\
               <color name='black' char='X'>000</color><solution><image>|**X|\n|* *|</image></solution></puzzle>";
    for source in [
        "color red FF0000 #\ncolor black 000000 X\nrows\nred 2 black 1\nred: 1 1\ncolumns\nRed 2\nred 1\n1 red 1\n",
        "width 3\nheight 2\ncolor a #ff0000\ncolor b #000000\nrows\n2a,1b\n1a,1a\ncolumns\n2a\n1a\n1b,1a\ngoal\naab\na0a\n",
        "#deklarace\n@:  red\n9:x blue\n1:* black\n:\n2@ 1\n1@ 1@\n:\n2@\n1@\n1 1@\n:",
        "Kite\nCOLOR,NONOGRAM,1\nink,1,red\nink,2,000,\n\n2,3\n1,1,2\n1,0,1\n",
        "colour nonogram 1\nink 2: black # ink\nink 1 = #F00\n3x2\n112\n101\n",
        xml,
    ] {
        let puzzle = parse(source).unwrap();
        assert_eq!(puzzle.clues, Clues::of(&picture("112 1.1")), "{source}");
        assert_eq!(
            puzzle.palette,
            Palette {
                background: [255; 3],
                inks: vec![[255, 0, 0], [0; 3]]
            }
        );
    }
}

#[test]
fn a_faulty_colour_file_is_refused_at_its_line() {
    let seventeen = String::from_iter(('a'..='q').map(|letter| format!("1{letter},")));
    for (source, line, cause) in [
        ("colour nonogram 2\nink 1 red\n1 1\n1", 1, UnknownVersion),
        (
            "colour nonogram 1\nink 2 red\n1 1\n1",
            1,
            UndeclaredInk("1".into()),
        ),
        ("colour nonogram\nink 1 red\n1 2\n11", 2, NoVersion),
        ("background navy\nink 1 red\n1 2\n11", 2, NoVersion),
        (
            "colour nonogram 1\nink r red\n1 1\n1",
            2,
            NotAnInkDigit("r".into()),
        ),
        (
            "colour nonogram 1\nink 1 red\nink 1 tan\n1 1\n1",
            3,
            RepeatedColour,
        ),
        ("colour nonogram 1\nink 1 red\n101", 3, NotAHeaderLine),
        (
            "colour nonogram 1\nink 1 redd\n1 1\n1",
            2,
            InvalidColour("redd".into()),
        ),
        (
            "colour nonogram 1\nink 1 red\nink 2 blue\n1 2\n13",
            5,
            InvalidInk('3', 2),
        ),
        ("2 2\n12\n01", 2, InvalidCharacter('2')),
        (":\n1 1r\n:\n1\n1r", 2, UndeclaredInk("r".into())),
        ("#d\n/:a white/black << cap\n:\n/4\n:\n1", 2, Triangles),
        (&format!("rows\n{seventeen}\ncolumns\n1"), 2, TooManyInks),
    ] {
        let problem = parse(source).unwrap_err();
        assert_eq!(
            (problem.line, problem.cause),
            (Some(line), cause),
            "{source}"
        );
    }
}

#[test]
fn plain_clues_keep_their_coloured_picture() {
    let text = std::fs::read_to_string(crate::in_repository(
        "tests/fixtures/nonogram/colour-v1.txt",
    ))
    .unwrap();
    let puzzle = parse(&text).unwrap();
    assert_eq!(puzzle.clues, Clues::of(&picture("### #.#")));
    assert_eq!(puzzle.reveal.unwrap().picture, picture("112 1.1"));
    let opened = Drawing::read(Path::new("a.txt"), text.as_bytes(), &Progress::default()).unwrap();
    assert_eq!(opened.content.write(), text);
}

#[test]
fn random_colour_puzzles_are_unique_and_hints_solve_them_by_colour() {
    let mut hardest = Vec::new();
    for (seed, inks) in (0..).zip([2, 3, 4, 7, 16]) {
        for wanted in Difficulty::ALL {
            let (grid, made) =
                generate((14, 12), inks, wanted, seed, &Progress::default()).unwrap();
            assert_eq!(
                grid.inks_used().without(0).iter().count(),
                usize::from(inks)
            );
            assert!(
                made == wanted || inks > 4,
                "{inks} inks: {made:?} for {wanted:?}"
            );
            let verdict = search::solve(&Clues::of(&grid), &Progress::default());
            assert_eq!(verdict.as_ref(), Ok(&Verdict::Unique(grid.clone())));
            let technique = solve_by_hints(&grid);
            assert_eq!(technique >= Technique::LookAhead, made.needs_guessing());
            hardest.push(technique);
        }
    }
    assert!(hardest.contains(&Technique::SharedColour), "{hardest:?}");
}

#[test]
fn a_hint_names_the_colours_that_a_row_and_a_column_allow() {
    let puzzle = painted(picture("2. .3"), 3);
    let blank = Game::new(puzzle.clues.clone());
    let hint = hint(&puzzle, blank.marks(), &Progress::default())
        .unwrap()
        .unwrap();
    assert_eq!(hint.marks, [(cell(0, 1), Mark::Crossed)]);
    assert!(
        hint.reason
            .ends_with("the row allows only red or empty, and the column only blue or empty.")
    );
}

#[test]
fn a_fix_leaves_a_colour_picture_that_needs_no_guess() {
    let mut random = seeded(2);
    for _ in 0..30 {
        let grid = Grid::from_fn(9, 9, |_| [0, 0, 0, 0, 0, 1, 2][random.random_range(0..7)]);
        let mut drawing = Drawing::new(grid, Palette::standard(2));
        let changes = fix(&drawing.picture, &Progress::default()).unwrap();
        drawing.apply(&changes);
        assert!(changes.len() <= 8 && solve_by_hints(&drawing.picture) < Technique::LookAhead);
    }
}

#[test]
fn inks_ticks_and_a_trial_come_back_with_the_game() {
    let clues = Clues::of(&picture("g21 ..."));
    assert_ne!(
        PuzzleId::of(&clues),
        PuzzleId::of(&Clues::of(&picture("g12 ...")))
    );
    let mut game = Game::new(clues.clone());
    let blank = game.marks().clone();
    game.set([(cell(0, 0), Mark::Filled(16))]);
    let before = game.marks().clone();
    game.begin_trial();
    game.set([(cell(0, 0), Mark::Crossed), (cell(0, 1), Mark::Filled(2))]);
    game.tick_next(Line::Row(0));
    let mut record = Record::default();
    record.keep(&Checkpoint::of(&game, &blank, None));

    let record: Record = ron::from_str(&ron::to_string(&record).unwrap()).unwrap();
    let mut resumed = record.resume(clues);
    assert_eq!(
        (resumed.marks(), &resumed.ticks),
        (game.marks(), &game.ticks)
    );
    resumed.drop_trial();
    assert_eq!(resumed.marks(), &before);
    resumed.undo();
    assert_eq!(resumed.marks(), game.marks());
}

#[test]
fn undoing_a_discard_puts_the_marks_on_trial_again() {
    let mut game = Game::new(Clues::of(&picture("121 ...")));
    game.begin_trial();
    game.set([(cell(0, 0), Mark::Filled(2))]);
    game.drop_trial();
    game.undo();
    assert!(game.is_on_trial(cell(0, 0)));
    game.redo();
    assert!(!game.has_trial());
}
