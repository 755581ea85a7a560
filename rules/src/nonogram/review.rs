//! Advice for an author: where a picture's clues are ambiguous, and how to mend them.

use std::time::Duration;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::clues::{Clues, Verdict};
use super::difficulty::{Rating, rate};
use super::grid::{Cell, Grid};
use super::logic::Logic;
use super::search;
use crate::job::Job;
use crate::progress::{Progress, Stopped};
use crate::random;

/// How many cells are tried for each change of a fix.
const TRIES_PER_CHANGE: usize = 48;
/// Trying every single change is worth this long, because one change is the best fix there is.
const SINGLE_CHANGE_TIME: Duration = Duration::from_secs(2);

/// How long the solver may take to prove that one change of a fix can be spared.
const SPARING_TIME: Duration = Duration::from_millis(200);

const RATING_TIME: Duration = Duration::from_secs(4);
const AMBIGUITY_TIME: Duration = Duration::from_secs(3);
const FIX_TIME: Duration = Duration::from_secs(30);

/// What the solver has found out about a picture so far.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Review {
    /// While this is being found, it is the previous picture's, so that the panel does not flicker.
    pub rating: Option<Rating>,
    pub ambiguity: Option<Ambiguity>,
    pub fix: Option<Vec<Cell>>,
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
                    Rating::Unrated => Stage::Fix,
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
        for cell in Logic::solve(&clues.clone(), progress)?.undecided() {
            if differs[cell] {
                continue;
            }
            clues.givens.push((cell, !picture[cell]));
            let verdict = search::solve(&clues, progress)?;
            clues.givens.pop();
            let others = match verdict {
                Verdict::None => Vec::new(),
                Verdict::Unique(other) => vec![other],
                Verdict::Multiple(first, second) => vec![first, second],
            };
            // Every solution shares this cell, and saying so shortens the later searches.
            if others.is_empty() {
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

/// A few cells to flip, after which the picture is the only solution of its clues.
pub fn fix(picture: &Grid, progress: &Progress) -> Result<Vec<Cell>, Stopped> {
    if let Ok(Some(cell)) = single_change(picture, &progress.with_timeout(SINGLE_CHANGE_TIME)) {
        return Ok(vec![cell]);
    }
    let mut random = random::seeded(0);
    let mut fixed = picture.clone();
    let mut open = undecided(&fixed, progress)?;
    let at_first = open.len();
    while !open.is_empty() {
        progress.report(1.0 - open.len() as f32 / at_first as f32);
        // A cell is emptied at most once, so at worst this ends with a full grid.
        let mut nearby = with_neighbours(&fixed, &open);
        nearby.retain(|&cell| fixed[cell] == picture[cell]);
        let mut best = None;
        for &cell in nearby.sample(&mut random, TRIES_PER_CHANGE) {
            let left = undecided(&flipped(&fixed, cell), progress)?.len();
            if left < best.map_or(open.len(), |(_, fewest)| fewest) {
                best = Some((cell, left));
            }
        }
        // Where no one change helps, filling cells does: longer runs are easier to place.
        let empty: Vec<_> = open.iter().copied().filter(|&cell| !fixed[cell]).collect();
        match best {
            Some((cell, _)) => fixed[cell] ^= true,
            None => empty
                .sample(&mut random, 1 + empty.len() / 50)
                .for_each(|&cell| fixed[cell] = true),
        }
        open = undecided(&fixed, progress)?;
    }
    // A later change may have made an earlier one needless, and some only helped line logic.
    for cell in picture.cells() {
        if fixed[cell] != picture[cell] {
            let without = Clues::of(&flipped(&fixed, cell));
            let verdict = search::solve(&without, &progress.with_timeout(SPARING_TIME));
            fixed[cell] ^= matches!(verdict, Ok(Verdict::Unique(_)));
        }
    }
    Ok(picture
        .cells()
        .filter(|&cell| fixed[cell] != picture[cell])
        .collect())
}

/// One cell whose flip makes the puzzle unique: for choice, one that lets line logic solve it.
fn single_change(picture: &Grid, progress: &Progress) -> Result<Option<Cell>, Stopped> {
    let mut nearby = with_neighbours(picture, &undecided(picture, progress)?);
    // A cell that is unlike its neighbours is the least missed.
    nearby.sort_by_key(|&cell| {
        picture
            .around(cell)
            .filter(|&near| picture[near] == picture[cell])
            .count()
    });
    for &cell in &nearby {
        if undecided(&flipped(picture, cell), progress)?.is_empty() {
            return Ok(Some(cell));
        }
    }
    for &cell in &nearby {
        if let Verdict::Unique(_) = search::solve(&Clues::of(&flipped(picture, cell)), progress)? {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

fn undecided(picture: &Grid, progress: &Progress) -> Result<Vec<Cell>, Stopped> {
    Ok(Logic::solve(&Clues::of(picture), progress)?.undecided())
}

fn flipped(picture: &Grid, cell: Cell) -> Grid {
    let mut flipped = picture.clone();
    flipped[cell] ^= true;
    flipped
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
