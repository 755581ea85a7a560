//! A walk kept step by step, so that the player can race it.

use serde::{Deserialize, Serialize};

use super::board::Maze;
use super::place::Spot;
use super::tiling::Side;

/// A profile keeps a ghost for each of its mazes, so a longer walk has none.
const MOST_STEPS: usize = 5000;
/// A ghost stands still, and crosses to its next place in this many hundredths of a second.
const LONGEST_STEP: u64 = 12;

/// Each step's side, and the hundredths of a second from the first step to it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Ghost(Vec<(Side, u64)>);

impl Ghost {
    pub(super) fn add(&mut self, side: Side, millis: u64) {
        self.0.push((side, millis / 10));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Itself, if it is short enough to keep.
    pub(super) fn kept(&self) -> Self {
        Some(self)
            .filter(|ghost| ghost.0.len() <= MOST_STEPS)
            .cloned()
            .unwrap_or_default()
    }

    /// The places that it comes to from `entry`, as far as the maze lets it.
    pub fn route(&self, maze: &Maze, entry: Spot) -> Vec<Spot> {
        let steps = self.0.iter().scan(entry, |spot, &(side, _)| {
            *spot = maze.ways_from(*spot).find(|&(way, _)| way == side)?.1;
            Some(*spot)
        });
        std::iter::once(entry).chain(steps).collect()
    }

    /// How many steps along its route it is, `millis` into the walk.
    pub fn progress(&self, millis: u64) -> f32 {
        let taken = self.0.partition_point(|&(_, time)| time <= millis / 10);
        let Some(&(_, since)) = taken.checked_sub(1).map(|last| &self.0[last]) else {
            return 0.0;
        };
        let until_next = self
            .0
            .get(taken)
            .map_or(LONGEST_STEP, |&(_, next)| next - since);
        let share = (millis - since * 10) as f32 / (until_next.min(LONGEST_STEP) * 10) as f32;
        (taken - 1) as f32 + share.min(1.0)
    }
}

/// Such as `c0b12b8`: a letter for each step's side, and the time since the step before.
impl From<Ghost> for String {
    fn from(Ghost(steps): Ghost) -> Self {
        let mut last = 0;
        let word = |(side, time): (Side, u64)| {
            let pause = time.saturating_sub(std::mem::replace(&mut last, time));
            format!("{}{pause}", char::from(b'a' + side as u8))
        };
        steps.into_iter().map(word).collect()
    }
}

impl TryFrom<String> for Ghost {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const FORM: &str = "a ghost is a letter from a to f and a number for each step";
        let is_side = |letter| ('a'..='f').contains(&letter);
        let mut pauses = text.split(is_side);
        pauses
            .next()
            .filter(|before| before.is_empty())
            .ok_or(FORM)?;
        let mut time = 0;
        let step = |(letter, pause): (char, &str)| {
            time += u64::from(pause.parse::<u32>().map_err(|_| FORM)?);
            Ok((letter as Side - 'a' as Side, time))
        };
        let letters = text.chars().filter(|&letter| is_side(letter));
        letters
            .zip(pauses)
            .map(step)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
