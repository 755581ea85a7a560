//! The solver's opinion of the picture, gathered in the background: first its rating, then the
//! ambiguous cells, then a fix.

use std::time::Duration;

use rules::nonogram::review::{self, Ambiguity};
use rules::nonogram::{Cell, Clues, Grid, Rating, rate};
use rules::progress::Progress;

use crate::app::Task;

const RATING_TIME: Duration = Duration::from_secs(4);
const AMBIGUITY_TIME: Duration = Duration::from_secs(3);
const FIX_TIME: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Review {
    /// The previous picture's stays until the new one is known, so that the panel does not flicker.
    pub rating: Option<Rating>,
    pub ambiguity: Option<Ambiguity>,
    pub fix: Option<Vec<Cell>>,
    pub stage: Stage,
    task: Option<Task<Finding>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Rating,
    Ambiguity,
    Fix,
    Done,
}

enum Finding {
    Rating(Rating),
    Ambiguity(Ambiguity),
    Fix(Option<Vec<Cell>>),
}

impl Review {
    pub fn start_again(&mut self) {
        *self = Self {
            rating: self.rating,
            ..Self::default()
        };
    }

    /// The picture with the fix applied, if there is one.
    pub fn fixed(&self, picture: &Grid) -> Option<Grid> {
        let mut fixed = picture.clone();
        self.fix
            .as_ref()?
            .iter()
            .for_each(|&cell| fixed[cell] ^= true);
        Some(fixed)
    }

    pub fn advance(&mut self, picture: &Grid, ctx: &egui::Context) {
        if let Some(finding) = Task::finished(&mut self.task) {
            self.take_in(finding);
            ctx.request_repaint();
        }
        let work: fn(&Grid, &Progress) -> Finding = match self.stage {
            _ if self.task.is_some() => return,
            Stage::Done => return,
            Stage::Rating => |picture, progress| {
                let rated = rate(&Clues::of(picture), RATING_TIME, progress);
                Finding::Rating(rated.map_or(Rating::Unrated, |(rating, _)| rating))
            },
            Stage::Ambiguity => |picture, progress| {
                Finding::Ambiguity(review::ambiguity(
                    picture,
                    &progress.with_timeout(AMBIGUITY_TIME),
                ))
            },
            Stage::Fix => |picture, progress| {
                Finding::Fix(review::fix(picture, &progress.with_timeout(FIX_TIME)).ok())
            },
        };
        let picture = picture.clone();
        self.task = Some(Task::spawn(ctx, move |progress| work(&picture, progress)));
    }

    fn take_in(&mut self, finding: Finding) {
        self.stage = match finding {
            Finding::Rating(rating) => {
                self.rating = Some(rating);
                match rating {
                    Rating::Ambiguous => Stage::Ambiguity,
                    Rating::Unrated => Stage::Fix,
                    Rating::Unique(_) | Rating::Unsolvable => Stage::Done,
                }
            }
            Finding::Ambiguity(ambiguity) => {
                self.ambiguity = Some(ambiguity);
                Stage::Fix
            }
            Finding::Fix(fix) => {
                self.fix = fix.filter(|cells| !cells.is_empty());
                Stage::Done
            }
        };
    }
}
