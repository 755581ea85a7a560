//! The results of one category and their figures. Averages over thousands of games are too slow
//! to work out in every frame.

use std::sync::Arc;

use rules::slider::{AVERAGES, Category, Contest, Outcome, Record, Score, Statistics, stopwatch};

const NONE: &str = "–";

pub struct Listing {
    record: Arc<Record>,
    pub category: Category,
    /// Places in the record's results, oldest first.
    indices: Vec<usize>,
    statistics: Statistics,
}

impl Listing {
    /// The listing in `kept`, made afresh if the record or the category has changed.
    pub fn of<'a>(
        kept: &'a mut Option<Self>,
        record: &Arc<Record>,
        category: Category,
    ) -> &'a Self {
        kept.take_if(|kept| !Arc::ptr_eq(&kept.record, record) || kept.category != category);
        kept.get_or_insert_with(|| {
            let is_listed = |&index: &usize| record.results[index].category() == category;
            Self {
                record: record.clone(),
                category,
                indices: (0..record.results.len()).filter(is_listed).collect(),
                statistics: record.statistics(category),
            }
        })
    }

    pub fn results(&self) -> impl DoubleEndedIterator<Item = &Outcome> + ExactSizeIterator {
        self.indices.iter().map(|&at| &self.record.results[at])
    }

    /// Names and values. With `best_averages`, each average has the best one beside it.
    pub fn figures(&self, best_averages: bool) -> Vec<(String, String)> {
        let statistics = &self.statistics;
        let fewest = statistics.fewest_moves.map(|moves| moves.to_string());
        let pace = (statistics.best_moves_per_second).map(|pace| format!("{pace:.2}"));
        let mut figures = vec![("Fewest moves".to_owned(), fewest)];
        if self.category.contest == Contest::Speed {
            figures.insert(
                0,
                ("Best time".to_owned(), statistics.best_time.map(stopwatch)),
            );
            figures.push(("Best moves a second".to_owned(), pace));
        }
        let pairs = statistics
            .averages
            .into_iter()
            .zip(statistics.best_averages);
        for (count, (last, best)) in AVERAGES.into_iter().zip(pairs) {
            let value =
                last.zip(best)
                    .map(|(last, best)| match best_averages && best != Score::Dnf {
                        true => format!("{}  (best {})", self.score(last), self.score(best)),
                        false => self.score(last),
                    });
            figures.push((format!("Average of last {count}"), value));
        }
        let wins = match statistics.dnfs {
            0 => statistics.wins.to_string(),
            dnfs => format!("{}  ({dnfs} DNF)", statistics.wins),
        };
        figures.push(("Wins".to_owned(), Some(wins)));
        let or_none = |(name, value): (_, Option<_>)| (name, value.unwrap_or(NONE.to_owned()));
        figures.into_iter().map(or_none).collect()
    }

    fn score(&self, score: Score) -> String {
        match (score, self.category.contest) {
            (Score::Dnf, _) => "DNF".to_owned(),
            (Score::Thousandths(millis), Contest::Speed) => stopwatch(millis),
            (Score::Thousandths(moves), Contest::FewestMoves) => {
                format!("{:.2}", moves as f64 / 1000.0)
            }
        }
    }
}
