//! Ranks, a profile's totals and the leaderboards.

use std::fs;

use rules::meteor::{GameResult, Mode, Ranks, Record, Score, leaderboard};

use crate::in_checkout;

const TODAY: &str = "2026-03-02";

fn game(mode: Mode, points: u64, date: &str) -> GameResult {
    let score = Score {
        points,
        level: (points / 100) as u32,
        date: date.into(),
        replay: None,
    };
    GameResult {
        mode,
        score,
        torpedoes_fired: 30,
        meteors_hit: 20,
        ticks: 600,
        ..GameResult::default()
    }
}

fn points<'a>(scores: impl IntoIterator<Item = &'a Score>) -> Vec<u64> {
    scores.into_iter().map(|score| score.points).collect()
}

fn ranks(path: &str) -> Ranks {
    Ranks::parse(&fs::read_to_string(in_checkout(path)).unwrap()).unwrap()
}

#[test]
fn the_ranks_run_from_space_cadet_past_fleet_admiral_to_legend() {
    let ranks = ranks("levels/ranks.ron");
    assert_eq!(ranks.all().len(), 24);
    let names =
        [0, 999, 1000, 34_999, 35_000, u64::MAX].map(|total| ranks.earned(total).name.as_str());
    assert_eq!(
        names,
        [
            "Space Cadet",
            "Space Cadet",
            "Ensign",
            "Admiral",
            "Fleet Admiral",
            "Legend"
        ]
    );
    assert_eq!(ranks.next(1000).map(|rank| rank.score), Some(2500));
    assert_eq!(ranks.next(10_000_000), None);
}

#[test]
fn a_version_1_table_of_ranks_opens() {
    assert_eq!(
        ranks("tests/fixtures/meteor-ranks-v1.ron").earned(500).name,
        "Pilot"
    );
}

#[test]
fn mistakes_in_the_ranks_have_their_places() {
    for (ranks, expected) in [
        (
            "[]",
            "line 2, column 8: the first rank must start at a score of 0",
        ),
        (
            "[(name: \"A\", score: 5)]",
            "line 2, column 9: the first rank must start at a score of 0",
        ),
        (
            "[(name: \"A\", score: 0),\n (name: \"B\", score: 0)]",
            "line 3, column 2: each rank needs a higher score than the one before",
        ),
        (
            "[(name: \"A\", scor: 0)]",
            "line 2, column 21: unknown field `scor`; the nearest known name is `score`",
        ),
        (
            "[], rank: 1",
            "line 2, column 12: unknown field `rank`; the nearest known name is `ranks`",
        ),
    ] {
        let problem = Ranks::parse(&format!("(version: 1,\nranks: {ranks})")).unwrap_err();
        assert_eq!(problem.to_string(), expected);
    }
}

#[test]
fn games_add_up() {
    let mut record = Record::default();
    record.add(&game(Mode::Classic, 700, TODAY));
    record.add(&game(Mode::Arcade, 200, TODAY));
    assert_eq!(
        (
            record.games_played,
            record.high_score,
            record.total_score,
            record.best_level
        ),
        (2, 700, 900, 7)
    );
    assert_eq!(
        (
            record.torpedoes_fired,
            record.meteors_hit,
            record.play_seconds
        ),
        (60, 40, 20)
    );
    assert_eq!(
        Mode::ALL.map(|mode| record.high_score_in(mode, TODAY)),
        [700, 200, 0, 0]
    );
}

#[test]
fn a_game_that_is_withdrawn_and_goes_on_counts_once() {
    let (paused, ended) = (
        game(Mode::Classic, 300, TODAY),
        game(Mode::Classic, 500, TODAY),
    );
    let [mut resumed, mut straight] = [Record::default(), Record::default()];
    resumed.add(&paused);
    resumed.withdraw(&paused);
    resumed.add(&ended);
    straight.add(&ended);
    assert_eq!(resumed, straight);
}

#[test]
fn the_ten_best_are_kept_and_the_rest_handed_back() {
    let mut record = Record::default();
    let mut add = |score| points(&record.add(&game(Mode::Swarm, score, TODAY)));
    assert!((11..=20).all(|score| add(score).is_empty()));
    assert_eq!([add(5), add(30), add(0)], [[5], [11], [0]]);
    assert_eq!(
        points(record.scores(Mode::Swarm, TODAY)),
        [30, 20, 19, 18, 17, 16, 15, 14, 13, 12]
    );
}

#[test]
fn daily_keeps_the_best_of_each_day_and_only_today_competes() {
    let mut record = Record::default();
    for day in 10..20 {
        record.add(&game(Mode::Daily, 9000 + day, &format!("2026-02-{day}")));
    }
    let mut add = |score| points(&record.add(&game(Mode::Daily, score, TODAY)));
    assert_eq!([add(50), add(70), add(60)], [[9010], [50], [60]]);
    assert_eq!(points(record.scores(Mode::Daily, TODAY)), [70]);
}

#[test]
fn a_leaderboard_merges_all_players_in_one_mode() {
    let (mut odd, mut even) = (Record::default(), Record::default());
    for score in 1..=14 {
        let record = if score % 2 == 1 { &mut odd } else { &mut even };
        record.add(&game(Mode::Classic, score, TODAY));
        record.add(&game(Mode::Arcade, 1000, TODAY));
    }
    let board = leaderboard([("odd", &odd), ("even", &even)], Mode::Classic, TODAY);
    assert_eq!(
        points(board.iter().map(|line| line.1)),
        [14, 13, 12, 11, 10, 9, 8, 7, 6, 5]
    );
    assert_eq!([board[0].0, board[1].0], ["even", "odd"]);
}

#[test]
fn the_name_that_is_repeated_is_the_one_blamed() {
    let problem = Ranks::parse("(version: 1, version: 1, ranks: [])").unwrap_err();
    assert_eq!(
        problem.to_string(),
        "line 1, column 14: `version` is given twice; keep one of them"
    );
}
