//! Records, averages, splits and colours.

use std::time::Duration;

use rules::random::seeded;
use rules::slider::{
    Board, Category, Contest, Deal, Game, Move, Outcome, Plan, Record, SavedGame, Scheme, Score,
    Size, Stage, Statistics, check, results_csv,
};
use rules::store;

use crate::board;

/// Plays each move a second after the last.
fn played(start: Board, moves: &[Move]) -> Game {
    let mut game = Game::new(start, Deal::Random);
    for &step in moves {
        game.tick(Duration::from_secs(1));
        assert!(game.play(step.into()));
    }
    game
}

fn nearly() -> Game {
    played(
        board("1 2 3/0 5 6/4 7 8"),
        &[Move::Up, Move::Left, Move::Left],
    )
}

/// 0 is a DNF.
fn results(seconds: impl IntoIterator<Item = u64>) -> Vec<Outcome> {
    let result = |seconds: u64| Outcome {
        millis: seconds * 1000,
        moves: seconds as usize * 10,
        dnf: seconds == 0,
        ..nearly().outcome(0)
    };
    seconds.into_iter().map(result).collect()
}

fn time(millis: u64) -> Option<Score> {
    Some(Score::Thousandths(millis))
}

#[test]
fn averages_drop_the_best_and_the_worst_and_skip_unranked_games() {
    let mut games = results([1, 2, 3, 4, 1, 1, 60, 9]);
    (games[4].assisted, games[5].deal) = (true, Deal::Given);
    assert_eq!(Statistics::of(&games[..6]).averages, [None; 4]);
    let statistics = Statistics::of(&games);
    assert_eq!((statistics.wins, statistics.best_time), (8, Some(1000)));
    assert_eq!(statistics.fewest_moves, Some(10));
    assert_eq!(statistics.best_moves_per_second, Some(10.0));
    assert_eq!(statistics.averages, [time(5333), None, None, None]);
    assert_eq!(statistics.best_averages[0], time(3000));
    games.extend(results([5; 6]));
    assert_eq!(Statistics::of(&games).averages[1], time(4800));
}

#[test]
fn a_game_won_in_one_click_sets_no_best_time() {
    let mut games = results([9, 7]);
    games[1].millis = 0;
    assert_eq!(Statistics::of(&games).best_time, Some(9000));
}

#[test]
fn an_average_survives_as_many_dnfs_as_it_drops() {
    for (index, (count, dropped)) in [(5, 1), (12, 1), (50, 3), (100, 5)].into_iter().enumerate() {
        let with_dnfs = |dnfs: u64| {
            let seconds = (1..=count).map(|game| if game > count - dnfs { 0 } else { game });
            Statistics::of(&results(seconds))
        };
        assert_eq!(with_dnfs(dropped).averages[index], time((count + 1) * 500));
        let spoilt = with_dnfs(dropped + 1);
        assert_eq!(spoilt.averages[index], Some(Score::Dnf));
        assert_eq!(
            (spoilt.best_time, spoilt.dnfs as u64),
            (Some(1000), dropped + 1)
        );
    }
}

#[test]
fn each_size_deal_and_contest_has_its_own_records() {
    let mut record = Record {
        results: results([9, 1, 2, 3, 4]),
        ..Record::default()
    };
    record.results[1].deal = Deal::Shuffles(10);
    record.results[2].deal = Deal::Shuffles(100);
    record.results[3].contest = Contest::FewestMoves;
    record.results[4].size = Size::new(3, 2).unwrap();
    let best = |category: Category| {
        (
            category.to_string(),
            record.statistics(category).best_time.unwrap(),
        )
    };
    let expected = [
        ("3 × 2, random", 4000),
        ("3 × 3, 10 shuffles", 1000),
        ("3 × 3, 100 shuffles", 2000),
        ("3 × 3, random", 9000),
        ("3 × 3, random, fewest moves", 3000),
    ];
    let found = Vec::from_iter(record.categories().into_iter().map(best));
    assert_eq!(found, expected.map(|(name, time)| (name.to_owned(), time)));
    assert_eq!(Score::of(&record.results[3]), Score::Thousandths(30_000));
}

#[test]
fn splits_tell_when_each_row_and_column_came_home_to_stay() {
    use Move::{Down, Left, Right, Up};
    let splits = |game: &Game| {
        Vec::from_iter(
            game.splits()
                .iter()
                .map(|it| (it.stage, it.moves, it.millis.unwrap())),
        )
    };
    let (row, column) = (Stage::Row(1), Stage::Column(1));
    assert_eq!(
        splits(&nearly()),
        [(row, 0, 0), (column, 2, 1000), (Stage::Corner, 3, 2000)]
    );
    // The top row is broken and mended, and one move is taken back.
    let mut game = played(board("1 2 3/0 5 6/4 7 8"), &[Down, Up, Up, Left, Right]);
    assert_eq!(splits(&game), [(row, 2, 1000)]);
    game.undo();
    game.tick(Duration::from_secs(5));
    game.play(Left.into());
    assert_eq!(
        splits(&game),
        [(row, 2, 1000), (column, 4, 3000), (Stage::Corner, 5, 9000)]
    );
}

#[test]
fn a_result_replays_with_its_splits_and_a_saved_game_keeps_them() {
    let random = &mut seeded(7);
    for size in [(2, 2), (4, 2), (3, 3), (3, 5)].map(|(x, y)| Size::new(x, y).unwrap()) {
        let start = Board::shuffled(size, 30, random);
        let moves = Plan::quick(&start).unwrap().moves().to_vec();
        let game = played(start.clone(), &moves);
        assert_eq!(game.splits().len(), size.width() + size.height() - 3);
        let (replayed, splits) = game.outcome(0).replay().unwrap();
        assert_eq!(
            (replayed.start(), replayed.moves()),
            (&start, moves.clone())
        );
        assert_eq!((replayed.millis(), splits), (game.millis(), game.splits()));

        let unfinished = played(start, &moves[..moves.len() - 1]);
        let written = store::write(unfinished.saved()).unwrap();
        let resumed = Game::resume(store::parse::<SavedGame>(&written).unwrap());
        assert_eq!(resumed, Some(unfinished));
    }
    let mut edited = nearly().outcome(0);
    edited.moves_made = "U9".to_owned();
    assert!(edited.replay().is_none());
}

#[test]
fn the_list_exports_with_its_averages_and_opens_as_boards() {
    let csv = results_csv(&results([1, 2, 3, 4, 0, 0]), |_| "today".to_owned());
    let lines = Vec::from_iter(csv.lines());
    assert_eq!(
        [lines[0], lines[4], lines[5], lines[6]],
        [
            "Date,Size,Shuffles,Mode,Solved,Assisted,Time in seconds,Moves,Moves a second,\
             Average of 5,Average of 12,Average of 50,Average of 100,Starting board,Moves made",
            "today,3x3,random,speed,yes,no,4.000,40,10.000,,,,,1 2 3/0 5 6/4 7 8,UL2",
            "today,3x3,random,speed,no,no,0.000,0,,3.000,,,,1 2 3/0 5 6/4 7 8,UL2",
            "today,3x3,random,speed,no,no,0.000,0,,DNF,,,,1 2 3/0 5 6/4 7 8,UL2",
        ]
    );
    assert_eq!(check("f".as_ref(), csv.as_bytes()), []);
}

#[test]
fn schemes_colour_tiles_by_their_homes() {
    let hues = |scheme: Scheme, width, height| {
        let size = Size::new(width, height).unwrap();
        let hues = (0..size.cells()).map(|home| scheme.shade(size, home).hue.to_string());
        Vec::from_iter(Vec::from_iter(hues).chunks(width).map(<[_]>::concat)).join("/")
    };
    assert_eq!(hues(Scheme::Rows, 3, 2), "000/111");
    assert_eq!(hues(Scheme::Fringe, 4, 3), "0000/0111/0122");
    assert_eq!(hues(Scheme::Grids, 4, 4), "0000/0000/1111/1111");
    assert_eq!(
        hues(Scheme::Grids, 6, 6),
        "000111/000111/000111/222333/222333/222333"
    );
    for (size, scheme) in Size::all()
        .flat_map(|size| [Scheme::Rows, Scheme::Fringe, Scheme::Grids].map(|it| (size, it)))
    {
        let shades = (0..size.cells()).map(|home| scheme.shade(size, home));
        assert!(
            shades
                .into_iter()
                .all(|it| it.hues > 1 && it.hue < it.hues && it.tint < 5)
        );
    }
}
