use std::time::Duration;

use rand::RngExt;
use rules::nonogram::{
    Checkpoint, Clues, Credits, Game, Grid, Line, Mark, Puzzle, PuzzleId, Record, Stroke, Unfiled,
    parse,
};
use rules::profile::{Profile, RecordKind};
use rules::random::seeded;

use crate::{cell, layouts, picture};

const SYMBOLS: [(char, Mark); 4] = [
    ('?', Mark::Blank),
    ('#', Mark::Filled(1)),
    ('x', Mark::Crossed),
    ('m', Mark::Maybe),
];

/// A game of one row with these marks.
pub fn row_game(solution: &str, marks: &str) -> Game {
    let mut game = Game::new(Clues::of(&picture(solution)));
    let mark = |symbol| SYMBOLS.iter().find(|pair| pair.0 == symbol).unwrap().1;
    game.set(
        marks
            .chars()
            .enumerate()
            .map(|(column, symbol)| (cell(0, column), mark(symbol))),
    );
    game
}

fn shown(game: &Game) -> String {
    let symbol = |&mark| SYMBOLS.iter().find(|pair| pair.1 == mark).unwrap().0;
    game.marks().values().iter().map(symbol).collect()
}

fn fill(game: &mut Game, picture: &Grid) {
    game.set(
        picture
            .cells()
            .filter(|&cell| picture[cell] == 1)
            .map(|cell| (cell, Mark::Filled(1))),
    );
}

#[test]
fn a_drag_leaves_other_marks_alone() {
    for (before, mark, last, after) in [
        ("??x??", Mark::Filled(1), 4, "##x##"),
        ("x?m??", Mark::Filled(1), 3, "x#m#?"),
        ("m?mx?", Mark::Filled(1), 4, "###x#"),
        ("#x#m?", Mark::Filled(1), 4, "?x?m?"),
        ("?#???", Mark::Crossed, 2, "x#x??"),
        ("x????", Mark::Filled(1), 0, "#????"),
        ("#xm?#", Mark::Blank, 3, "????#"),
    ] {
        let mut game = row_game("#...#", before);
        game.apply(Stroke {
            mark,
            from: cell(0, 0),
            towards: cell(0, last),
        });
        assert_eq!(shown(&game), after);
        game.undo();
        assert_eq!(shown(&game), before);
        game.redo();
        assert_eq!(shown(&game), after);
    }
}

#[test]
fn a_drag_locks_to_its_row_or_column() {
    let cells = |towards| {
        Stroke {
            mark: Mark::Filled(1),
            from: cell(2, 2),
            towards,
        }
        .cells()
        .collect::<Vec<_>>()
    };
    assert_eq!(cells(cell(3, 0)), [cell(2, 0), cell(2, 1), cell(2, 2)]);
    assert_eq!(cells(cell(4, 3)), [cell(2, 2), cell(3, 2), cell(4, 2)]);
}

#[test]
fn a_line_can_advance_until_it_is_crossed_out() {
    let mut game = row_game("##.#.", "##m??");
    assert!(game.line(Line::Row(0)).can_advance);
    game.set(game.with_crosses(vec![(cell(0, 3), Mark::Filled(1))]));
    assert_eq!(shown(&game), "##x#x");
    assert!(!game.line(Line::Row(0)).can_advance);
    game.undo();
    assert_eq!(shown(&game), "##m??");
}

#[test]
fn clues_dim_one_by_one() {
    for (solution, marks, met) in [
        ("##.#.", "##x??", [true, false]),
        ("##.#.", "???x#", [false, true]),
        ("##.#.", "#????", [false, false]),
        ("#.#....", "??x#x??", [false, false]),
        ("#..###.", "???###?", [false, true]),
    ] {
        assert_eq!(
            row_game(solution, marks).line(Line::Row(0)).met,
            met,
            "{marks}"
        );
    }
}

#[test]
fn a_line_is_broken_exactly_when_no_layout_fits_its_marks() {
    let mut random = seeded(4);
    for _ in 0..3000 {
        let length = random.random_range(1..=8);
        let mut text = |symbols: &[u8]| -> String {
            (0..length)
                .map(|_| char::from(symbols[random.random_range(0..symbols.len())]))
                .collect()
        };
        let game = row_game(&text(b"#."), &text(b"???m#x"));
        let fits = |layout: &Vec<u8>| {
            (game.marks().values().iter().zip(layout))
                .all(|(mark, &filled)| mark.claim() != Some(1 - filled))
        };
        let any_fits = layouts(&game.clues().rows[0], length).iter().any(fits);
        assert_eq!(game.line(Line::Row(0)).is_broken, !any_fits);
    }
}

#[test]
fn any_grid_that_meets_the_clues_wins() {
    for (drawn, played, wins) in [
        ("#. .#", "#. .#", true),
        ("#. .#", ".# #.", true),
        ("#. .#", "## ..", false),
        ("#. .#", "## .#", false),
        ("#.# ... ##. ...", "#.# ... ##. ...", true),
        ("####.", "####.", true),
    ] {
        let mut game = Game::new(Clues::of(&picture(drawn)));
        assert!(!game.is_won());
        fill(&mut game, &picture(played));
        assert_eq!(game.is_won(), wins, "{played}");
    }
}

#[test]
fn given_cells_cannot_be_changed() {
    let mut game = Game::new(parse("2x2:1/1/1/1,Ad").unwrap().clues);
    game.apply(Stroke::at(cell(0, 0), Mark::Crossed));
    game.clear();
    assert_eq!(shown(&game), "#???");
    assert!(!game.has_marks());
}

#[test]
fn a_record_resumes_a_game_and_keeps_the_best_time() {
    let drawn = picture("##.#.");
    let mut game = row_game("##.#.", "#?xm?");
    (game.elapsed, game.assists) = (Duration::from_secs(70), 2);
    let mut record = Record::default();
    record.keep(&Checkpoint::of(
        &game,
        &game.marks().map(|_| Mark::Blank),
        Some(Unfiled::new(
            "Dots",
            &Puzzle::from_picture(drawn.clone(), Credits::default()),
        )),
    ));
    let mut record: Record = ron::from_str(&ron::to_string(&record).unwrap()).unwrap();

    let id = PuzzleId::of(game.clues());
    assert_eq!(record.started[&id].percent, 33);
    let unfiled = parse(&record.started[&id].unfiled.as_ref().unwrap().text).unwrap();
    let mut game = record.resume(unfiled.clues);
    assert_eq!(
        (shown(&game).as_str(), game.elapsed.as_secs(), game.assists),
        ("#?xm?", 70, 2)
    );

    fill(&mut game, &drawn);
    for (seconds, assists, best) in [
        (30, 2, None),
        (90, 0, Some(90)),
        (120, 0, Some(90)),
        (10, 1, Some(90)),
        (60, 0, Some(60)),
    ] {
        (game.elapsed, game.assists) = (Duration::from_secs(seconds), assists);
        record.keep(&Checkpoint::of(&game, game.marks(), None));
        assert_eq!(record.solved[&id].best_time(), best);
    }
    assert!(record.started.is_empty());
}

#[test]
fn two_copies_that_play_one_puzzle_keep_each_others_marks() {
    let game = |marks| row_game("##.#.", marks);
    let mut record = Record::default();
    let mut keep = |base, marks| {
        record.keep(&Checkpoint::of(&game(marks), game(base).marks(), None));
        let percent = record
            .started
            .values()
            .map(|attempt| attempt.percent)
            .sum::<u8>();
        (shown(&record.resume(game(marks).clues().clone())), percent)
    };
    assert_eq!(keep("?????", "????m"), ("????m".into(), 0));
    // Both copies start from there.
    assert_eq!(keep("????m", "#?x?m"), ("#?x?m".into(), 33));
    assert_eq!(keep("????m", "???#?"), ("#?x#?".into(), 66));
    // The first goes on, and erases a mark of its own.
    assert_eq!(keep("#?x?m", "#???m"), ("#??#?".into(), 66));
}

#[test]
fn a_stored_profile_opens() {
    let path = crate::in_repository("tests/fixtures/nonogram/profile.ron");
    let source = std::fs::read_to_string(path).unwrap();
    let profile = Profile::parse(&source, &[RecordKind::of::<Record>()]).unwrap();
    let game = profile
        .record::<Record>()
        .resume(Clues::of(&picture("##.#.")));
    assert_eq!(shown(&game), "#?xm?");
}
