//! What a player's profile keeps about nonograms.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clues::{Clues, Run};
use super::formats::Format;
use super::formats::clue_text::split_number;
use super::game::{Game, Mark, percent_filled};
use super::grid::{Grid, Line, MAX_SIDE};
use super::ink::{Ink, MAX_INKS};
use super::puzzle::Puzzle;
use crate::store::Stored;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub solved: BTreeMap<PuzzleId, Solved>,
    pub started: BTreeMap<PuzzleId, Attempt>,
    /// The puzzle that was played last.
    pub latest: Option<PuzzleId>,
    /// The folders that the player has added to the library.
    pub folders: Vec<PathBuf>,
}

/// Names a puzzle by its clues, so that progress follows a file that is moved or converted, and
/// does not follow one that is redrawn.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PuzzleId(String);

impl PuzzleId {
    pub fn of(clues: &Clues) -> Self {
        // FNV-1a: unlike the standard library's hash, it is the same in every version.
        let mix = |hash: u64, number: usize| (hash ^ number as u64).wrapping_mul(0x0100_0000_01b3);
        let number = |run: &Run| run.length | usize::from(run.ink - 1) << 16;
        let runs = clues
            .lines()
            .flat_map(|line| clues.clue(line).iter().map(number).chain([0]));
        let givens = clues
            .givens
            .iter()
            .flat_map(|&(cell, ink)| [cell.row, cell.column, ink.into()]);
        let hash = runs.chain(givens).fold(0xcbf2_9ce4_8422_2325, mix);
        Self(format!("{}x{}-{hash:016x}", clues.height(), clues.width()))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solved {
    pub best_seconds: u64,
    /// The help that it took. A solve without any replaces one with some.
    pub assists: u32,
}

impl Solved {
    /// A solve that took help sets none.
    pub fn best_time(self) -> Option<u64> {
        (self.assists == 0).then_some(self.best_seconds)
    }
}

/// A game that is not finished.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    /// Row by row, as a count and a symbol for each stretch of one mark: `3#1x12.`. The
    /// inks after the first are `B` to `P`.
    marks: String,
    pub seconds: u64,
    pub assists: u32,
    pub percent: u8,
    pub unfiled: Option<Unfiled>,
    mistakes: u32,
    ticks: BTreeSet<(Line, usize)>,
    /// The marks from before a trial that is still on.
    before_trial: Option<String>,
}

/// A started puzzle that the library does not hold, such as a random one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unfiled {
    pub label: String,
    /// The puzzle, in a format that [`parse`](super::parse) reads.
    pub text: String,
}

impl Unfiled {
    pub fn new(label: &str, puzzle: &Puzzle) -> Self {
        Self {
            label: label.to_owned(),
            text: Format::fullest_for(puzzle)
                .write(puzzle)
                .unwrap_or_default(),
        }
    }
}

/// One game as it stands. During play it has a small file of its own, so that a mark need not
/// rewrite the profile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    id: PuzzleId,
    attempt: Attempt,
    /// The marks as they were when the game was last taken from the record or kept in it.
    base: String,
    cells_to_fill: usize,
    has_marks: bool,
    is_won: bool,
}

impl Stored for Checkpoint {
    const VERSION: u32 = 1;
}

impl Checkpoint {
    /// `unfiled` is the game's puzzle, if the library does not hold it.
    pub fn of(game: &Game, base: &Grid<Mark>, unfiled: Option<Unfiled>) -> Self {
        Self {
            id: PuzzleId::of(game.clues()),
            attempt: Attempt {
                marks: encode(game.marks().values()),
                seconds: game.elapsed.as_secs(),
                assists: game.assists,
                percent: game.percent(),
                unfiled,
                mistakes: game.mistakes,
                ticks: game.ticks.clone(),
                before_trial: game.before_trial.as_ref().map(|it| encode(it.values())),
            },
            base: encode(base.values()),
            cells_to_fill: game.clues().filled_count(),
            has_marks: game.has_marks() || !game.ticks.is_empty(),
            is_won: game.is_won(),
        }
    }

    /// Our marks, and those that another copy of the program has made in cells that we left alone.
    fn merged_with(&self, theirs: &Attempt) -> Option<Attempt> {
        let (mut marks, base) = (decode(&self.attempt.marks)?, decode(&self.base)?);
        for ((ours, base), theirs) in marks.iter_mut().zip(base).zip(decode(&theirs.marks)?) {
            if *ours == base {
                *ours = theirs;
            }
        }
        Some(Attempt {
            marks: encode(&marks),
            seconds: self.attempt.seconds.max(theirs.seconds),
            assists: self.attempt.assists.max(theirs.assists),
            percent: percent_filled(&marks, self.cells_to_fill),
            mistakes: self.attempt.mistakes.max(theirs.mistakes),
            // A trial that is thrown away must not take the other copy's marks with it.
            before_trial: None,
            ..self.attempt.clone()
        })
    }
}

fn symbol(mark: Mark) -> char {
    match mark {
        Mark::Blank => '.',
        Mark::Filled(1) => '#',
        Mark::Filled(ink) => char::from(b'A' + ink - 1),
        Mark::Crossed => 'x',
        Mark::Maybe => '?',
    }
}

impl crate::profile::Record for Record {
    const FIELD: &'static str = "nonogram";
}

impl Record {
    pub fn keep(&mut self, checkpoint: &Checkpoint) {
        let Checkpoint { id, attempt, .. } = checkpoint;
        let theirs = self.started.remove(id);
        if checkpoint.is_won {
            let result = Solved {
                best_seconds: attempt.seconds,
                assists: attempt.assists,
            };
            let best = self.solved.entry(id.clone()).or_insert(result);
            *best = std::cmp::min_by_key(result, *best, |it| {
                (it.assists > 0, it.best_seconds, it.assists)
            });
        } else {
            let theirs = theirs.filter(|theirs| theirs.marks != checkpoint.base);
            let merged = theirs.and_then(|theirs| checkpoint.merged_with(&theirs));
            let kept = merged.or_else(|| checkpoint.has_marks.then(|| attempt.clone()));
            self.started.extend(kept.map(|kept| (id.clone(), kept)));
        }
        self.latest = Some(id.clone());
    }

    /// The game as it was kept, or a new one.
    pub fn resume(&self, clues: Clues) -> Game {
        let (height, width) = (clues.height(), clues.width());
        let attempt = self.started.get(&PuzzleId::of(&clues));
        let grid = |text: &str| {
            let marks = decode(text).filter(|marks| marks.len() == height * width)?;
            Some(Grid::from_values(width, marks))
        };
        let Some((attempt, marks)) = attempt.zip(attempt.and_then(|it| grid(&it.marks))) else {
            return Game::new(clues);
        };
        let mut game = Game::with_marks(clues, marks);
        game.elapsed = Duration::from_secs(attempt.seconds.min(u32::MAX.into()));
        (game.assists, game.mistakes) = (attempt.assists, attempt.mistakes);
        game.ticks.clone_from(&attempt.ticks);
        game.before_trial = attempt.before_trial.as_deref().and_then(grid);
        game
    }
}

fn encode(marks: &[Mark]) -> String {
    let stretch = |marks: &[Mark]| format!("{}{}", marks.len(), symbol(marks[0]));
    marks.chunk_by(Mark::eq).map(stretch).collect()
}

fn decode(text: &str) -> Option<Vec<Mark>> {
    let mut marks = Vec::new();
    for stretch in text.split_inclusive(|character: char| !character.is_ascii_digit()) {
        let (count, written) = split_number(stretch);
        let mut all = [Mark::Blank, Mark::Maybe]
            .into_iter()
            .chain((0..=MAX_INKS as Ink).map(Mark::of));
        let mark = all.find(|&mark| written.starts_with(symbol(mark)))?;
        let room = MAX_SIDE * MAX_SIDE - marks.len();
        let count = count.parse().ok().filter(|&count| count <= room)?;
        marks.extend(std::iter::repeat_n(mark, count));
    }
    Some(marks)
}
