//! What is kept of a game that has ended.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::game::{Contest, Deal, Game};
use super::move_text::{self, short_letters};
use super::size::Size;
use super::splits::Split;

/// Games that are fair to compare. Each category has its own records and averages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    pub size: Size,
    pub contest: Contest,
    pub deal: Deal,
}

/// `4 × 4, random, fewest moves`
impl Display for Category {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:#}, {}", self.size, self.deal)?;
        if let Deal::Shuffles(_) = self.deal {
            write!(out, " shuffles")?;
        }
        match self.contest {
            Contest::Speed => Ok(()),
            Contest::FewestMoves => write!(out, ", {}", self.contest),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Seconds since 1970, UTC.
    pub finished: i64,
    pub size: Size,
    pub deal: Deal,
    #[serde(default)]
    pub contest: Contest,
    pub moves: usize,
    pub millis: u64,
    /// A hint or a second try was used.
    pub assisted: bool,
    /// Did not finish: the player gave it up, or turned to help.
    #[serde(default)]
    pub dnf: bool,
    /// Kept as text, since a profile holds thousands and few are replayed. It is empty in a result
    /// from before boards were kept.
    #[serde(default)]
    pub board: String,
    #[serde(default)]
    pub moves_made: String,
    /// The time of each [`Split`].
    #[serde(default)]
    pub splits: Vec<u64>,
}

impl Game {
    pub fn category(&self) -> Category {
        Category {
            size: self.board().size(),
            contest: self.contest(),
            deal: self.deal(),
        }
    }

    /// The game so far, dated `finished` seconds after 1970.
    pub fn outcome(&self, finished: i64) -> Outcome {
        let times = self.splits().into_iter().map_while(|split| split.millis);
        Outcome {
            finished,
            size: self.board().size(),
            deal: self.deal(),
            contest: self.contest(),
            moves: self.move_count(),
            millis: self.millis(),
            assisted: self.is_assisted(),
            dnf: !self.is_won(),
            board: format!("{:#}", self.start()),
            moves_made: short_letters(&self.moves()),
            splits: times.collect(),
        }
    }
}

impl Outcome {
    pub fn category(&self) -> Category {
        Category {
            size: self.size,
            contest: self.contest,
            deal: self.deal,
        }
    }

    /// Whether it counts in the averages. A given board does not: it may be one move from the goal.
    pub fn is_ranked(&self) -> bool {
        !self.assisted && self.deal != Deal::Given
    }

    pub fn can_set_record(&self) -> bool {
        self.is_ranked() && !self.dnf
    }

    /// The clock starts with the first click, so a game that is over in one has no time.
    pub fn is_timed(&self) -> bool {
        self.millis > 0
    }

    pub fn moves_per_second(&self) -> Option<f64> {
        moves_per_second(self.moves, self.millis)
    }

    /// The game and its splits, unless its moves were not kept or were edited into nonsense.
    pub fn replay(&self) -> Option<(Game, Vec<Split>)> {
        let start: Board = self.board.parse().ok().filter(Board::is_solvable)?;
        let written = self.moves_made.as_str();
        let moves = move_text::read(written, std::iter::once(written), &start).ok()?;
        let game = Game::new(start, self.deal).in_contest(self.contest);
        let mut game = game.after(&moves, Duration::from_millis(self.millis));
        if self.assisted {
            game.mark_assisted();
        }
        let mut splits = game.splits();
        for (split, &millis) in splits.iter_mut().zip(&self.splits) {
            split.millis = Some(millis);
        }
        Some((game, splits))
    }
}

/// `None` for a game over in one click: the clock starts with that click.
pub fn moves_per_second(moves: usize, millis: u64) -> Option<f64> {
    (millis > 0).then(|| moves as f64 * 1000.0 / millis as f64)
}
