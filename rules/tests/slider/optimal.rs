use std::sync::LazyLock;
use std::{fs, thread};

use rules::memory::Block;
use rules::progress::{Progress, Stopped};
use rules::random::seeded;
use rules::slider::{Board, CacheFile, Move, OPTIMAL_CELLS, Size, Solver, TableError, cache_files};

use crate::{assert_solves, board, in_repository, reachable};

/// The 4x4 solver, which runs on two threads, and the files that building it gave.
static FIFTEEN: LazyLock<(Solver, Vec<CacheFile>)> = LazyLock::new(|| {
    rules::parallel::set_runner(|work| {
        thread::scope(|scope| {
            scope.spawn(work);
            work();
        });
    });
    let progress = Progress::default();
    let (solver, files) = Solver::new(Size::square(4), Vec::new(), &progress).unwrap();
    assert_eq!(progress.fraction(), 1.0);
    assert!(
        files
            .iter()
            .map(|file| &file.name)
            .eq(&cache_files(Size::square(4)))
    );
    (solver, files)
});

fn solver(size: Size) -> &'static Solver {
    Solver::shared(size, Vec::new(), &Progress::default())
        .unwrap()
        .0
}

#[track_caller]
fn length(solver: &Solver, board: &Board) -> usize {
    let moves = solver.solve(board, &Progress::default()).unwrap().unwrap();
    assert_solves(board, &moves);
    moves.len()
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[test]
fn every_small_board_agrees_with_breadth_first_search() {
    for (shape, count, longest) in [
        ("2x2", 12, 6),
        ("2x3", 360, 21),
        ("3x2", 360, 21),
        ("2x4", 20_160, 36),
        ("4x2", 20_160, 36),
        ("3x3", 181_440, 31),
    ] {
        let boards = reachable(size(shape));
        assert_eq!((boards.len(), boards[count - 1].1), (count, longest));
        for (board, distance) in boards {
            assert_eq!(length(solver(board.size()), &board), distance, "{board}");
        }
    }
}

/// Plain IDA* on Manhattan distances, which shares nothing with the solver.
fn is_within(board: &mut Board, bound: usize, back: Option<Move>) -> bool {
    let tiles = (0..).zip(board.tiles()).filter(|(_, tile)| **tile > 0);
    let steps = tiles.map(|(cell, &tile)| board.size().steps_between(cell, usize::from(tile - 1)));
    let distance: usize = steps.sum();
    if distance == 0 || distance > bound {
        return distance == 0;
    }
    Move::ALL.into_iter().any(|step| {
        Some(step) != back && board.slide(step) && {
            let found = is_within(board, bound - 1, Some(step.opposite()));
            board.slide(step.opposite());
            found
        }
    })
}

#[test]
fn no_4x4_solution_can_be_shortened() {
    let random = &mut seeded(10);
    for shuffles in (10..50).flat_map(|shuffles| [shuffles; 3]) {
        let mut board = Board::shuffled(Size::square(4), shuffles, random);
        let length = length(&FIFTEEN.0, &board);
        assert!(!is_within(&mut board, length - 1, None), "{board}");
    }
}

#[test]
fn every_oblong_of_up_to_16_cells_gets_shortest_solutions_and_caches_what_it_names() {
    let (random, progress) = (&mut seeded(14), Progress::default());
    let is_upright = |size: &Size| size.width() < size.height() && size.cells() <= OPTIMAL_CELLS;
    let mut names = cache_files(Size::square(4));
    for upright in Size::all().filter(is_upright) {
        let lying = Size::new(upright.height(), upright.width()).unwrap();
        let (solver, files) = Solver::new(lying, Vec::new(), &progress).unwrap();
        assert!(
            files
                .iter()
                .map(|file| &file.name)
                .eq(&cache_files(upright))
        );
        assert!(files.iter().all(|file| !names.contains(&file.name)));
        names.extend(cache_files(lying));
        for size in [upright, lying] {
            for shuffles in 10..36 {
                let mut board = Board::shuffled(size, shuffles, random);
                let length = length(&solver, &board);
                assert!(!is_within(&mut board, length - 1, None), "{board}");
            }
            // Too far for the plain search; but a shortest solution stays one as it is played.
            let mut board = Board::random(size, random);
            let moves = solver.solve(&board, &progress).unwrap().unwrap();
            let review = solver.review(size, &moves, &progress).unwrap();
            assert!(review.into_iter().eq((0..=moves.len() as u8).rev()));
            assert!(moves.iter().all(|&step| board.slide(step)) && board.is_solved());
        }
    }
}

#[test]
fn a_board_that_is_unsolvable_too_large_or_of_another_shape_gets_no_solution() {
    let progress = Progress::default();
    for tiles in ["2 1 3/4 5 0", "1 2/0 3"] {
        assert_eq!(
            solver(size("3x2")).solve(&board(tiles), &progress),
            Ok(None)
        );
    }
    for size in Size::all().filter(|size| size.cells() > OPTIMAL_CELLS) {
        let refusal = Solver::new(size, Vec::new(), &progress).err();
        assert_eq!(refusal, Some(TableError::TooLarge));
    }
}

#[test]
fn a_search_reports_its_progress() {
    let progress = Progress::default();
    let board = Board::random(Size::square(4), &mut seeded(11));
    FIFTEEN.0.solve(&board, &progress).unwrap();
    assert!(0.0 < progress.fraction() && progress.fraction() < 1.0);
}

#[test]
#[ignore = "needs ../shared/slider"]
fn shared_korfs_boards_take_their_published_lengths() {
    let table = fs::read_to_string(in_repository("../shared/slider/korf100.tsv")).unwrap();
    let mut total = 0;
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let length = length(&FIFTEEN.0, &board(fields[2]));
        assert_eq!(length.to_string(), fields[1], "{row}");
        total += length;
    }
    assert_eq!(total, 5305);
}

#[test]
fn threads_do_not_change_the_answer() {
    let board = Board::random(Size::square(4), &mut seeded(11));
    let solve = || FIFTEEN.0.solve(&board, &Progress::default());
    assert!((0..5).all(|_| solve() == solve()));
}

#[test]
fn a_review_marks_each_move_that_leads_away() {
    use Move::{Down, Left, Right, Up};
    let progress = Progress::default();
    let review =
        solver(Size::square(3)).review(Size::square(3), &[Down, Up, Right, Left, Left], &progress);
    assert_eq!(review, Ok(vec![1, 2, 1, 2, 1, 0]));

    let mut board = Board::shuffled(Size::square(4), 40, &mut seeded(12));
    let wander = Move::ALL.into_iter().cycle().step_by(3).take(30);
    let mut along = board.clone();
    let mut moves: Vec<Move> = wander.filter(|&step| along.slide(step)).collect();
    moves.extend(FIFTEEN.0.solve(&along, &progress).unwrap().unwrap());
    let review = FIFTEEN
        .0
        .review(Size::square(4), &moves, &progress)
        .unwrap();
    for (&step, remaining) in moves.iter().zip(review) {
        assert_eq!(length(&FIFTEEN.0, &board), usize::from(remaining));
        board.slide(step);
    }
}

#[test]
fn a_damaged_table_is_rebuilt_and_a_sound_one_is_not() {
    let sound = Vec::from_iter(FIFTEEN.1.iter().map(|file| file.bytes.to_vec()));
    let rebuilt_from = |contents: &[Vec<u8>], progress: &Progress| {
        let cached =
            (cache_files(Size::square(4)).into_iter().zip(contents)).map(|(name, bytes)| {
                CacheFile {
                    name,
                    bytes: Block::new(bytes.clone()),
                }
            });
        let (_, built) = Solver::new(Size::square(4), cached.collect(), progress).unwrap();
        Vec::from_iter(built.iter().map(|file| file.bytes.to_vec()))
    };
    let progress = Progress::default();
    assert_eq!(rebuilt_from(&sound, &progress).len(), 0);
    assert_eq!(progress.fraction(), 0.0);

    let mut damaged = sound.clone();
    damaged[0].truncate(10);
    damaged[1][sound[1].len() / 2] ^= 1;
    assert!(rebuilt_from(&damaged, &progress) == sound[..2]);
}

#[test]
fn the_tables_are_those_that_version_1_cached() {
    let last_lines = FIFTEEN.1.iter().map(|file| {
        let last_line = &file.bytes[file.bytes.len() - 64..];
        String::from_utf8_lossy(last_line).trim().to_owned()
    });
    assert!(last_lines.eq([
        "Pentacade slider repeats-14 version 1 e21b6d55",
        "Pentacade slider pattern-5 version 1 5c665b7b",
        "Pentacade slider pattern-4 version 1 fe63359c",
    ]));
}

#[test]
fn building_and_searching_can_be_cancelled() {
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(
        Solver::new(Size::square(4), Vec::new(), &cancelled).err(),
        Some(TableError::Stopped(Stopped))
    );
    let board = Board::random(Size::square(4), &mut seeded(13));
    assert_eq!(FIFTEEN.0.solve(&board, &cancelled), Err(Stopped));
}
