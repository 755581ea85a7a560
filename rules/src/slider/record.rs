//! What a player's profile keeps, and the figures that speed solvers draw from it.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::game::{Deal, Game};
use super::size::Size;
use crate::random::Random;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub options: Options,
    /// Every game won, oldest first.
    pub results: Vec<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub shuffles: usize,
    /// Deal uniformly random boards, and ignore `shuffles`.
    pub random_boards: bool,
    /// After a win, deal the same size again and not the next one up.
    pub keep_size: bool,
    pub hover_moves: bool,
    /// The keys steer the gap, and not the tile.
    pub keys_move_gap: bool,
    pub show_timing: bool,
    pub tiles: TileStyle,
    pub picture: Picture,
    pub numbers_on_picture: bool,
}

impl Options {
    pub fn deal(&self, size: Size, random: &mut Random) -> Game {
        if self.random_boards {
            Game::new(Board::random(size, random), Deal::Random)
        } else {
            let board = Board::shuffled(size, self.shuffles, random);
            Game::new(board, Deal::Shuffles(self.shuffles))
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shuffles: 100,
            random_boards: false,
            keep_size: false,
            hover_moves: false,
            keys_move_gap: false,
            show_timing: true,
            tiles: TileStyle::Rows,
            picture: Picture::Lagoon,
            numbers_on_picture: true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TileStyle {
    Numbers,
    /// Numbers, coloured by their home row.
    Rows,
    Picture,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Picture {
    Lagoon,
    StainedGlass,
    Orrery,
    /// The copy in the player's folder.
    Own,
}

/// The figures of one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Seconds since 1970, UTC.
    pub finished: i64,
    pub size: usize,
    pub deal: Deal,
    pub moves: usize,
    pub millis: u64,
    /// A hint or the solver was used.
    pub assisted: bool,
}

impl Game {
    /// The game's figures so far, dated `finished` seconds after 1970.
    pub fn outcome(&self, finished: i64) -> Outcome {
        Outcome {
            finished,
            size: self.board().size().width(),
            deal: self.deal(),
            moves: self.move_count(),
            millis: self.elapsed().as_millis() as u64,
            assisted: self.is_assisted(),
        }
    }
}

impl Outcome {
    /// Whether it can set a record. A given board cannot: it may be one move from the goal.
    pub fn is_ranked(&self) -> bool {
        !self.assisted && self.deal != Deal::Given
    }

    /// `None` for a game over in one click: the clock starts with that click.
    pub fn moves_per_second(&self) -> Option<f64> {
        (self.millis > 0).then(|| self.moves as f64 * 1000.0 / self.millis as f64)
    }
}

/// Records over some games. Times are in milliseconds; unranked games count only in `wins`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Statistics {
    pub wins: usize,
    pub best_time: Option<u64>,
    pub fewest_moves: Option<usize>,
    pub best_moves_per_second: Option<f64>,
    pub average_of_5: Option<u64>,
    pub average_of_12: Option<u64>,
    pub best_average_of_5: Option<u64>,
    pub best_average_of_12: Option<u64>,
}

impl Statistics {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let results: Vec<&Outcome> = results.into_iter().collect();
        let ranked = || results.iter().filter(|result| result.is_ranked());
        let times: Vec<u64> = ranked().map(|result| result.millis).collect();
        let averages = |count| times.windows(count).map(average);
        Self {
            wins: results.len(),
            best_time: times.iter().copied().min(),
            fewest_moves: ranked().map(|result| result.moves).min(),
            best_moves_per_second: ranked()
                .filter_map(|result| result.moves_per_second())
                .reduce(f64::max),
            average_of_5: averages(5).next_back(),
            average_of_12: averages(12).next_back(),
            best_average_of_5: averages(5).min(),
            best_average_of_12: averages(12).min(),
        }
    }
}

impl crate::profile::Record for Record {
    const FIELD: &'static str = "slider";
}

impl Record {
    pub fn statistics(&self, size: usize) -> Statistics {
        Statistics::of(self.results.iter().filter(|result| result.size == size))
    }
}

/// An average as speed solvers count it: the mean, without the best time and the worst.
pub fn average(times: &[u64]) -> u64 {
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    let middle = sorted.get(1..times.len().saturating_sub(1));
    let middle = middle.unwrap_or_default();
    let total: u128 = middle.iter().copied().map(u128::from).sum();
    let count = middle.len().max(1) as u128;
    ((total + count / 2) / count) as u64
}
