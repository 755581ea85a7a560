//! Advice for an author: where a picture's clues are ambiguous, and how to mend them.

use std::time::Duration;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::clues::{Clues, Verdict};
use super::difficulty::{Difficulty, Rating, rate};
use super::grid::{Cell, Grid};
use super::ink::{EMPTY, Ink, Options};
use super::search;
use crate::job::Job;
use crate::progress::{Progress, Stopped};
use crate::random;

/// How many cells are tried for each change of a fix.
const TRIES_PER_CHANGE: usize = 48;
/// This many single changes are tried first, because one change is the best fix there is.
const MOST_SINGLE_CHANGES: usize = 1000;

const RATING_TIME: Duration = Duration::from_secs(4);
const AMBIGUITY_TIME: Duration = Duration::from_secs(3);
const FIX_TIME: Duration = Duration::from_secs(30);

/// What the solver has found out about a picture so far.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Review {
    /// While this is being found, it is the previous picture's, so that the panel does not flicker.
    pub rating: Option<Rating>,
    pub ambiguity: Option<Ambiguity>,
    pub fix: Option<Vec<(Cell, Ink)>>,
    /// What is to be found next.
    pub stage: Stage,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Rating,
    Ambiguity,
    Fix,
    Done,
}

/// Takes a picture's review one stage further.
#[derive(Serialize, Deserialize)]
pub struct ContinueReview(pub Grid, pub Review);

impl Job for ContinueReview {
    type Reply = Review;

    fn run(self, progress: &Progress) -> Review {
        let Self(picture, mut review) = self;
        review.stage = match review.stage {
            Stage::Rating => {
                let rated = rate(&Clues::of(&picture), RATING_TIME, progress);
                let rating = rated.map_or(Rating::Unrated, |(rating, _)| rating);
                review.rating = Some(rating);
                match rating {
                    Rating::Ambiguous => Stage::Ambiguity,
                    Rating::Unrated | Rating::Unique(Difficulty::Expert) => Stage::Fix,
                    Rating::Unique(_) | Rating::Unsolvable => Stage::Done,
                }
            }
            Stage::Ambiguity => {
                review.ambiguity =
                    Some(ambiguity(&picture, &progress.with_timeout(AMBIGUITY_TIME)));
                Stage::Fix
            }
            Stage::Fix | Stage::Done => {
                let cells = fix(&picture, &progress.with_timeout(FIX_TIME));
                review.fix = cells.ok().filter(|cells| !cells.is_empty());
                Stage::Done
            }
        };
        review
    }
}

/// The cells in which some other solution differs from the picture.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ambiguity {
    pub cells: Vec<Cell>,
    /// False if time ran out, so that there may be more.
    pub is_complete: bool,
}

/// Proves each cell that line logic leaves open either ambiguous or fixed, until `progress` stops.
pub fn ambiguity(picture: &Grid, progress: &Progress) -> Ambiguity {
    let mut differs = picture.map(|_| false);
    let mut prove = || {
        let mut clues = Clues::of(picture);
        let open = search::undecided(&clues, progress)?;
        let inks = picture.inks_used() | Options::only(EMPTY);
        let others = |cell| {
            inks.without(picture[cell])
                .iter()
                .map(move |ink| (cell, ink))
        };
        for (cell, ink) in open.into_iter().flat_map(others) {
            if differs[cell] {
                continue;
            }
            clues.givens.push((cell, ink));
            let verdict = search::solve(&clues, progress)?;
            clues.givens.pop();
            let others = match verdict {
                Verdict::None => Vec::new(),
                Verdict::Unique(other) => vec![other],
                Verdict::Multiple(first, second) => vec![first, second],
            };
            // Every solution shares this cell, and saying so shortens the later searches.
            if others.is_empty() && inks.without(picture[cell]).iter().next_back() == Some(ink) {
                clues.givens.push((cell, picture[cell]));
            }
            for other in others {
                picture
                    .cells()
                    .for_each(|cell| differs[cell] |= other[cell] != picture[cell]);
            }
        }
        Ok::<(), Stopped>(())
    };
    let is_complete = prove().is_ok();
    Ambiguity {
        cells: differs.cells().filter(|&cell| differs[cell]).collect(),
        is_complete,
    }
}

/// As few changes as turn up, after which line logic alone solves the picture's clues.
pub fn fix(picture: &Grid, progress: &Progress) -> Result<Vec<(Cell, Ink)>, Stopped> {
    if let Some(change) = single_change(picture, progress)? {
        return Ok(vec![change]);
    }
    let mut random = random::seeded(0);
    let mut fixed = picture.clone();
    let mut open = undecided(&fixed, progress)?;
    let at_first = open.len();
    let count = |&ink: &Ink| picture.values().iter().filter(|&&it| it == ink).count();
    let commonest = picture
        .inks_used()
        .without(EMPTY)
        .iter()
        .max_by_key(count)
        .unwrap_or(1);
    while !open.is_empty() {
        progress.report(1.0 - open.len() as f32 / at_first as f32);
        let mut changes = changes_near(&fixed, &open);
        changes.retain(|&(cell, _)| fixed[cell] == picture[cell]);
        let mut best = None;
        for &change in changes.sample(&mut random, TRIES_PER_CHANGE) {
            let left = undecided(&changed(&fixed, change), progress)?.len();
            if left < best.map_or(open.len(), |(_, fewest)| fewest) {
                best = Some((change, left));
            }
        }
        // Where no one change helps, longer runs do. At worst this ends with one ink all over.
        open.retain(|&cell| fixed[cell] != commonest);
        match best {
            Some(((cell, ink), _)) => fixed[cell] = ink,
            None => (open.sample(&mut random, 1 + open.len() / 50))
                .for_each(|&cell| fixed[cell] = commonest),
        }
        open = undecided(&fixed, progress)?;
    }
    // A later change may have made an earlier one needless.
    for cell in picture.cells() {
        if fixed[cell] != picture[cell]
            && undecided(&changed(&fixed, (cell, picture[cell])), progress)?.is_empty()
        {
            fixed[cell] = picture[cell];
        }
    }
    let cells = picture.cells().filter(|&cell| fixed[cell] != picture[cell]);
    Ok(cells.map(|cell| (cell, fixed[cell])).collect())
}

fn single_change(picture: &Grid, progress: &Progress) -> Result<Option<(Cell, Ink)>, Stopped> {
    let mut changes = changes_near(picture, &undecided(picture, progress)?);
    // A cell that is unlike its neighbours is the least missed.
    changes.sort_by_cached_key(|&(cell, _)| {
        (picture
            .around(cell)
            .filter(|&near| picture[near] == picture[cell]))
        .count()
    });
    for change in changes.into_iter().take(MOST_SINGLE_CHANGES) {
        if undecided(&changed(picture, change), progress)?.is_empty() {
            return Ok(Some(change));
        }
    }
    Ok(None)
}

fn undecided(picture: &Grid, progress: &Progress) -> Result<Vec<Cell>, Stopped> {
    search::undecided(&Clues::of(picture), progress)
}

fn changed(picture: &Grid, (cell, ink): (Cell, Ink)) -> Grid {
    let mut changed = picture.clone();
    changed[cell] = ink;
    changed
}

/// Each cell at or beside one of these, with each thing that a neighbour is and it is not.
fn changes_near(picture: &Grid, cells: &[Cell]) -> Vec<(Cell, Ink)> {
    let changes = |cell: Cell| {
        let around = Options::from_iter(picture.around(cell).map(|near| picture[near]));
        around
            .without(picture[cell])
            .iter()
            .map(move |ink| (cell, ink))
    };
    with_neighbours(picture, cells)
        .into_iter()
        .flat_map(changes)
        .collect()
}

fn with_neighbours(picture: &Grid, cells: &[Cell]) -> Vec<Cell> {
    let mut is_near = picture.map(|_| false);
    for &cell in cells {
        picture
            .around(cell)
            .chain([cell])
            .for_each(|near| is_near[near] = true);
    }
    picture.cells().filter(|&cell| is_near[cell]).collect()
}
