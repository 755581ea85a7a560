use rand::RngExt;
use rules::nonogram::{
    Clues, Credits, Difficulty, Drawing, Game, Grid, Hint, Line, Mark, Palette, Puzzle, Technique,
    generate, hint, mistakes, parse,
};
use rules::progress::Progress;
use rules::random::seeded;

use crate::{cell, layouts, picture, random_picture, solutions};

fn next_hint(game: &Game) -> Option<Hint> {
    let puzzle = Puzzle::from_clues(game.clues().clone(), Credits::default());
    hint(&puzzle, game.marks(), &Progress::default()).unwrap()
}

/// Follows the hints to the end, and returns the hardest technique that they took.
pub fn solve_by_hints(drawn: &Grid) -> Technique {
    let mut game = Game::new(Clues::of(drawn));
    let puzzle = Drawing::new(drawn.clone(), Palette::standard(game.clues().inks())).into_puzzle();
    let mut hardest = Technique::EmptyLine;
    while !game.is_won() {
        let hint = hint(&puzzle, game.marks(), &Progress::default())
            .unwrap()
            .unwrap();
        assert!(
            !hint.marks.is_empty() && hint.reason.contains(&hint.line.to_string()),
            "{hint:?}"
        );
        for &(cell, mark) in &hint.marks {
            assert_eq!(
                (game.marks()[cell], mark),
                (Mark::Blank, Mark::of(drawn[cell])),
                "{hint:?}"
            );
        }
        hardest = hardest.max(hint.technique);
        game.set(hint.marks);
    }
    hardest
}

#[test]
fn the_easiest_step_comes_first() {
    let mut game = Game::new(Clues::of(&picture("####. ..... #.#.# .#.#. .#..#")));
    let first = next_hint(&game).unwrap();
    assert_eq!(
        (first.technique, first.line),
        (Technique::EmptyLine, Line::Row(1))
    );
    game.set(first.marks);
    let second = next_hint(&game).unwrap();
    assert_eq!(
        (second.technique, second.line),
        (Technique::ExactFit, Line::Row(2))
    );
    assert_eq!(
        second.reason,
        "With one gap between each two, the runs of row 3 take 5 cells, which is the whole line, \
         so there is only one way to lay the clue."
    );
}

#[test]
fn an_overlap_names_its_run_and_gives_only_the_shared_cells() {
    let game = Game::new(Clues::of(&picture("####. ##... ...## ..#.. .#...")));
    let hint = next_hint(&game).unwrap();
    assert_eq!(
        (hint.technique, hint.line, hint.run),
        (Technique::Overlap, Line::Row(0), Some(0))
    );
    assert!(hint.reason.starts_with("Push the 4 in row 1 as far left"));
    assert_eq!(
        hint.marks,
        [1, 2, 3].map(|column| (cell(0, column), Mark::Filled(1)))
    );
}

#[test]
fn a_mistake_is_told_before_anything_else() {
    let mut game = Game::new(Clues::of(&picture("### ... #..")));
    game.set([
        (cell(2, 2), Mark::Filled(1)),
        (cell(0, 0), Mark::Filled(1)),
        (cell(1, 1), Mark::Maybe),
    ]);
    let hint = next_hint(&game).unwrap();
    assert_eq!(
        (hint.technique, hint.marks),
        (Technique::Mistake, vec![(cell(2, 2), Mark::Blank)])
    );
}

#[test]
fn clues_with_no_solution_give_no_hint() {
    assert_eq!(
        next_hint(&Game::new(parse("2x2:2/0/2/0").unwrap().clues)),
        None
    );
}

#[test]
fn marks_are_mistakes_only_if_no_solution_has_them() {
    let mut random = seeded(5);
    for _ in 0..400 {
        let drawn = random_picture(&mut random, 4);
        let clues = Clues::of(&drawn);
        let marks = drawn.map(|_| match random.random_bool(0.2) {
            true => Mark::of(random.random::<bool>().into()),
            false => Mark::Blank,
        });
        let wrong = mistakes(&clues, Some(&drawn), &marks, &Progress::default())
            .unwrap()
            .unwrap();
        let can_finish_without = |erased: &[_]| {
            let agrees = |solution: &Grid| {
                marks.cells().all(|cell| {
                    erased.contains(&cell) || marks[cell].claim() != Some(1 - solution[cell])
                })
            };
            solutions(&clues).iter().any(agrees)
        };
        assert!(can_finish_without(&wrong));
        for spared in 0..wrong.len() {
            assert!(!can_finish_without(
                &[&wrong[..spared], &wrong[spared + 1..]].concat()
            ));
        }
    }
}

#[test]
fn a_hint_looks_past_single_lines_only_when_none_gives_more() {
    let mut random = seeded(6);
    for _ in 0..150 {
        let mut game = Game::new(Clues::of(&random_picture(&mut random, 7)));
        while let Some(hint) = next_hint(&game).filter(|hint| hint.technique < Technique::LookAhead)
        {
            assert_ne!(hint.technique, Technique::Mistake);
            game.set(hint.marks);
        }
        for line in game.clues().lines() {
            let marks: Vec<_> = game.marks().line(line).map(Mark::claim).collect();
            let mut fitting = layouts(game.clues().clue(line), marks.len());
            fitting.retain(|layout| {
                layout
                    .iter()
                    .zip(&marks)
                    .all(|(&filled, &mark)| mark != Some(1 - filled))
            });
            for position in (0..marks.len()).filter(|&position| marks[position].is_none()) {
                assert!(
                    fitting
                        .iter()
                        .any(|layout| layout[position] != fitting[0][position])
                );
            }
        }
    }
}

#[test]
fn hints_solve_an_expert_puzzle_by_looking_ahead_and_an_ambiguous_one_by_choosing() {
    let (expert, _) = generate((10, 10), 1, Difficulty::Expert, 1, &Progress::default()).unwrap();
    assert_eq!(solve_by_hints(&expert), Technique::LookAhead);
    assert_eq!(solve_by_hints(&picture("#. .#")), Technique::Reveal);
}
