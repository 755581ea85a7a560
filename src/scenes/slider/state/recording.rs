//! A game that has ended, and what is known of it.

use chrono::{DateTime, Local};
use rules::slider::{Game, OPTIMAL_CELLS, Split};

pub struct Recording {
    pub game: Game,
    pub date: DateTime<Local>,
    pub splits: Vec<Split>,
    /// The records that it beat, in words.
    pub records: Vec<String>,
    pub review: Review,
}

#[derive(PartialEq)]
pub enum Review {
    Wanted,
    Skipped,
    /// The fewest moves that remained before each move, and after the last.
    Done(Vec<u8>),
}

impl Recording {
    pub fn new(game: Game, date: DateTime<Local>) -> Self {
        let can_review = game.is_won() && game.board().size().cells() <= OPTIMAL_CELLS;
        Self {
            splits: game.splits(),
            game,
            date,
            records: Vec::new(),
            review: match can_review {
                true => Review::Wanted,
                false => Review::Skipped,
            },
        }
    }

    /// Empty unless the review is done.
    pub fn remaining(&self) -> &[u8] {
        match &self.review {
            Review::Done(remaining) => remaining,
            Review::Wanted | Review::Skipped => &[],
        }
    }

    pub fn optimum(&self) -> Option<usize> {
        self.remaining().first().map(|&moves| moves.into())
    }

    /// The positions from which the player's next move led away from the goal.
    pub fn detours(&self) -> impl DoubleEndedIterator<Item = usize> {
        let pairs = self.remaining().windows(2).enumerate();
        pairs.filter_map(|(position, pair)| (pair[1] > pair[0]).then_some(position))
    }
}

/// A result's date in the player's time zone.
pub fn local_date(seconds: i64) -> DateTime<Local> {
    // The clamp keeps an edited profile's date within what time zones can convert.
    let date = DateTime::from_timestamp(seconds.clamp(0, 1 << 37), 0).unwrap_or_default();
    date.with_timezone(&Local)
}
