//! What a profile keeps of Meteor Blaster, and the leaderboards made from it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::level::TICKS_PER_SECOND;
use super::mode::Mode;

/// How many scores a player keeps in each mode, and how many a leaderboard shows.
pub const LEADERBOARD_LENGTH: usize = 10;
const RECENT_GAMES: usize = 30;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub games_played: u64,
    pub high_score: u64,
    pub total_score: u64,
    pub best_level: u32,
    pub torpedoes_fired: u64,
    pub meteors_hit: u64,
    pub play_seconds: u64,
    /// Each mode's best games, highest first. Daily keeps one a day, for the latest days.
    pub best: BTreeMap<Mode, Vec<Score>>,
    /// The points of each mode's latest games, oldest first.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub recent: BTreeMap<Mode, Vec<u64>>,
    /// Games played to their ending.
    #[serde(skip_serializing_if = "is_zero")]
    pub games_won: u64,
    /// For each level that has any, a bit for each medal earned.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub medals: BTreeMap<u32, u8>,
    /// Each pack, and each mode as played with changed levels, has a record of its own. Those count
    /// towards none of the figures above.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub boards: BTreeMap<String, Record>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// One line of a leaderboard.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub points: u64,
    pub level: u32,
    /// The UTC date on which the game began, as `2026-12-25`.
    pub date: String,
    /// The name of the game's replay file, if one was saved.
    pub replay: Option<String>,
}

/// One player's part in a game that ended or was quit.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub mode: Mode,
    pub score: Score,
    pub torpedoes_fired: u64,
    pub meteors_hit: u64,
    pub ticks: u64,
    /// Which of [`Record::boards`] it belongs to, if it was not played on our own levels.
    #[serde(default)]
    pub board: Option<String>,
    #[serde(default)]
    pub is_won: bool,
    #[serde(default)]
    pub medals: BTreeMap<u32, u8>,
}

impl crate::profile::Record for Record {
    const FIELD: &'static str = "meteor";
}

impl Record {
    /// One of [`Record::boards`], or itself for none.
    pub fn board(&self, name: Option<&str>) -> &Self {
        static EMPTY: LazyLock<Record> = LazyLock::new(Record::default);
        name.map_or(self, |name| self.boards.get(name).unwrap_or(&EMPTY))
    }

    fn board_of(&mut self, game: &GameResult) -> &mut Self {
        match &game.board {
            Some(name) => self.boards.entry(name.clone()).or_default(),
            None => self,
        }
    }

    /// Whether any of its leaderboards has this line.
    pub fn lists(&self, score: &Score) -> bool {
        self.best.values().any(|scores| scores.contains(score))
            || self.boards.values().any(|board| board.lists(score))
    }

    /// Counts a game. Returns the scores that are no longer kept, which may include this game's,
    /// so that the caller can delete their replays.
    pub fn add(&mut self, game: &GameResult) -> Vec<Score> {
        self.board_of(game).count(game)
    }

    fn count(&mut self, game: &GameResult) -> Vec<Score> {
        for (&level, medals) in &game.medals {
            *self.medals.entry(level).or_default() |= medals;
        }
        for (total, share) in self.totals(game) {
            *total = total.saturating_add(share);
        }
        self.high_score = self.high_score.max(game.score.points);
        self.best_level = self.best_level.max(game.score.level);
        if game.score.points == 0 {
            return vec![game.score.clone()];
        }

        let mut recent = self.history(game.mode);
        recent.push(game.score.points);
        recent.drain(..recent.len().saturating_sub(RECENT_GAMES));
        self.recent.insert(game.mode, recent);

        let scores = self.best.entry(game.mode).or_default();
        scores.push(game.score.clone());
        // The sorts are stable, so of two equal scores the earlier stays ahead.
        scores.sort_by_key(|score| Reverse(score.points));
        let mut dropped = Vec::new();
        if game.mode == Mode::Daily {
            scores.sort_by(|a, b| b.date.cmp(&a.date));
            scores.dedup_by(|lower, higher| {
                let same_day = lower.date == higher.date;
                dropped.extend(same_day.then(|| lower.clone()));
                same_day
            });
        }
        dropped.extend(scores.drain(LEADERBOARD_LENGTH.min(scores.len())..));
        scores.sort_by_key(|score| Reverse(score.points));
        dropped
    }

    /// Takes back a game that was counted and then went on. The bests stay, as it can only raise them.
    pub fn withdraw(&mut self, game: &GameResult) {
        let board = self.board_of(game);
        for (total, share) in board.totals(game) {
            *total = total.saturating_sub(share);
        }
        if let Some(recent) = board.recent.get_mut(&game.mode)
            && let Some(index) = recent.iter().rposition(|&it| it == game.score.points)
        {
            recent.remove(index);
        }
        if let Some(scores) = board.best.get_mut(&game.mode) {
            scores.retain(|score| *score != game.score);
        }
    }

    /// The points of a mode's latest games, oldest first. An older profile knows only its best.
    pub fn history(&self, mode: Mode) -> Vec<u64> {
        self.recent.get(&mode).cloned().unwrap_or_else(|| {
            let mut best = Vec::from_iter(self.best.get(&mode).into_iter().flatten());
            best.sort_by_key(|score| (&score.date, score.points));
            best.iter().map(|score| score.points).collect()
        })
    }

    pub fn medal_count(&self) -> u32 {
        self.medals.values().map(|bits| bits.count_ones()).sum()
    }

    /// Each running total, with a game's share of it.
    fn totals(&mut self, game: &GameResult) -> [(&mut u64, u64); 6] {
        [
            (&mut self.games_won, game.is_won.into()),
            (&mut self.games_played, 1),
            (&mut self.total_score, game.score.points),
            (&mut self.torpedoes_fired, game.torpedoes_fired),
            (&mut self.meteors_hit, game.meteors_hit),
            (
                &mut self.play_seconds,
                game.ticks.div_ceil(TICKS_PER_SECOND.into()),
            ),
        ]
    }

    /// The scores that compete in `mode`, highest first. In Daily, only `today`'s do.
    pub fn scores<'a>(&'a self, mode: Mode, today: &str) -> Vec<&'a Score> {
        let kept = self.best.get(&mode).into_iter().flatten();
        kept.filter(|score| mode != Mode::Daily || score.date == today)
            .collect()
    }

    pub fn high_score_in(&self, mode: Mode, today: &str) -> u64 {
        let points = self.scores(mode, today).into_iter().map(|best| best.points);
        points.max().unwrap_or(0)
    }
}

/// The best scores of all players in one mode, highest first.
pub fn leaderboard<'a, Player: Copy>(
    records: impl IntoIterator<Item = (Player, &'a Record)>,
    mode: Mode,
    today: &str,
) -> Vec<(Player, &'a Score)> {
    let mut lines = Vec::new();
    for (player, record) in records {
        let scores = record.scores(mode, today);
        lines.extend(scores.into_iter().map(|score| (player, score)));
    }
    lines.sort_by_key(|&(_, score)| (Reverse(score.points), &score.date));
    lines.truncate(LEADERBOARD_LENGTH);
    lines
}
