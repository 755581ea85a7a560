//! Records and averages, as speed solvers count them.

use super::game::Contest;
use super::outcome::Outcome;

/// How many games in a row each average is of.
pub const AVERAGES: [usize; 4] = [5, 12, 50, 100];

/// What a contest measures. The lower is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    /// Of a second, or of a move.
    Thousandths(u64),
    Dnf,
}

impl Score {
    pub fn of(result: &Outcome) -> Self {
        match result.contest {
            _ if result.dnf => Self::Dnf,
            Contest::Speed => Self::Thousandths(result.millis),
            Contest::FewestMoves => Self::Thousandths((result.moves as u64).saturating_mul(1000)),
        }
    }

    pub fn thousandths(self) -> Option<u64> {
        match self {
            Self::Thousandths(thousandths) => Some(thousandths),
            Self::Dnf => None,
        }
    }

    /// The mean without the best and the worst twentieth, rounded up. It is a DNF if that leaves one in.
    pub fn average(scores: &[Self]) -> Self {
        let mut sorted = scores.to_vec();
        sorted.sort_unstable();
        let dropped = scores.len().div_ceil(20);
        let middle = sorted.get(dropped..scores.len() - dropped);
        let middle = middle.unwrap_or_default();
        let values = middle.iter().map(|it| it.thousandths().map(u128::from));
        let count = middle.len().max(1) as u128;
        let mean = |total: u128| Self::Thousandths(((total + count / 2) / count) as u64);
        values.sum::<Option<u128>>().map_or(Self::Dnf, mean)
    }
}

/// Of the games of one category. Unranked games count only in `wins`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Statistics {
    pub wins: usize,
    pub dnfs: usize,
    pub best_time: Option<u64>,
    pub fewest_moves: Option<usize>,
    pub best_moves_per_second: Option<f64>,
    /// For each of [`AVERAGES`], once there are that many games.
    pub averages: [Option<Score>; 4],
    pub best_averages: [Option<Score>; 4],
}

impl Statistics {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let results = Vec::from_iter(results);
        let ranked = results.iter().filter(|result| result.is_ranked());
        let scores: Vec<Score> = ranked.map(|result| Score::of(result)).collect();
        let averages = |count| scores.windows(count).map(Score::average);
        let won = || results.iter().filter(|result| result.can_set_record());
        let dnfs = results.iter().filter(|result| result.dnf).count();
        Self {
            wins: results.len() - dnfs,
            dnfs,
            best_time: won()
                .filter(|result| result.is_timed())
                .map(|result| result.millis)
                .min(),
            fewest_moves: won().map(|result| result.moves).min(),
            best_moves_per_second: won()
                .filter_map(|result| result.moves_per_second())
                .reduce(f64::max),
            averages: AVERAGES.map(|count| averages(count).next_back()),
            best_averages: AVERAGES.map(|count| averages(count).min()),
        }
    }

    /// The names of the records that are better here than `before`.
    pub fn records_since(&self, before: &Self, contest: Contest) -> Vec<String> {
        let mut names = Vec::new();
        if contest == Contest::Speed && self.best_time != before.best_time {
            names.push("Best time".to_owned());
        }
        if self.fewest_moves != before.fewest_moves {
            names.push("Fewest moves".to_owned());
        }
        let pairs = self.best_averages.into_iter().zip(before.best_averages);
        for (count, (now, before)) in AVERAGES.into_iter().zip(pairs) {
            if now != before && now != Some(Score::Dnf) {
                names.push(format!("Best average of {count}"));
            }
        }
        names
    }
}
