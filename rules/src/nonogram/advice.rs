//! The answer to Hint or Check, and how long it stays true.

use serde::{Deserialize, Serialize};

use super::game::Mark;
use super::grid::{Cell, Grid};
use super::hint::{Hint, hint, mistakes};
use super::puzzle::Puzzle;
use crate::job::Job;
use crate::progress::{Progress, Stopped};

#[derive(Serialize, Deserialize)]
pub enum Advice {
    /// The reason comes first, so that the player can still find the cells.
    Hint {
        hint: Hint,
        shows_cells: bool,
    },
    Mistakes(Vec<Cell>),
    NoSolution,
}

/// A question about the player's marks.
#[derive(Serialize, Deserialize)]
pub struct Advise {
    pub puzzle: Puzzle,
    pub marks: Grid<Mark>,
    /// A hint, and not only the mistakes.
    pub wants_hint: bool,
}

impl Job for Advise {
    type Reply = Result<Advice, Stopped>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let (clues, picture) = (&self.puzzle.clues, self.puzzle.picture.as_ref());
        let advice = if self.wants_hint {
            let shows_cells = false;
            hint(&self.puzzle, &self.marks, progress)?
                .map(|hint| Advice::Hint { hint, shows_cells })
        } else {
            mistakes(clues, picture, &self.marks, progress)?.map(Advice::Mistakes)
        };
        Ok(advice.unwrap_or(Advice::NoSolution))
    }
}

impl Advice {
    /// What is left of the advice once the player has changed the marks: a hint stays while they
    /// work along its line, and a mistake stays flagged until it is touched.
    pub fn after(mut self, before: &Grid<Mark>, now: &Grid<Mark>) -> Option<Self> {
        let holds = match &mut self {
            Self::Hint { hint, .. } => {
                let only_followed = now.cells().all(|cell| {
                    now[cell] == before[cell] || hint.marks.contains(&(cell, now[cell]))
                });
                hint.marks.retain(|&(cell, mark)| now[cell] != mark);
                only_followed && !hint.marks.is_empty()
            }
            Self::Mistakes(cells) => {
                cells.retain(|&cell| now[cell] == before[cell]);
                !cells.is_empty()
            }
            Self::NoSolution => false,
        };
        holds.then_some(self)
    }
}
