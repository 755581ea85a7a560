//! What a player's profile keeps about nonograms.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::formats::clue_text::split_number;
use super::{Clues, Format, Game, Grid, Mark, Puzzle};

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
        let runs = clues
            .lines()
            .flat_map(|line| clues.clue(line).iter().copied().chain([0]));
        let givens = clues
            .givens
            .iter()
            .flat_map(|&(cell, filled)| [cell.row, cell.column, filled.into()]);
        let hash = runs.chain(givens).fold(0xcbf2_9ce4_8422_2325, mix);
        Self(format!("{}x{}-{hash:016x}", clues.height(), clues.width()))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solved {
    pub best_seconds: u64,
    /// The hints and checks that the best time took.
    pub assists: u32,
}

/// A game that is not finished.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attempt {
    /// Row by row, as a count and a symbol for each stretch of one mark: `3#1x12.`.
    marks: String,
    pub seconds: u64,
    pub assists: u32,
    pub percent: u8,
    pub unfiled: Option<Unfiled>,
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
        let format = if puzzle.clues.givens.is_empty() {
            Format::Non
        } else {
            Format::Pattern
        };
        Self {
            label: label.to_owned(),
            text: format.write(puzzle).unwrap_or_default(),
        }
    }
}

const SYMBOLS: [(Mark, char); 4] = [
    (Mark::Blank, '.'),
    (Mark::Filled, '#'),
    (Mark::Crossed, 'x'),
    (Mark::Maybe, '?'),
];

impl crate::profile::Record for Record {
    const FIELD: &'static str = "nonogram";
}

impl Record {
    /// Keeps a game as it stands. `unfiled` is its puzzle, if the library does not hold it.
    pub fn keep(&mut self, game: &Game, unfiled: Option<Unfiled>) {
        let id = PuzzleId::of(game.clues());
        let (seconds, assists) = (game.elapsed.as_secs(), game.assists);
        self.started.remove(&id);
        if game.is_won() {
            let result = Solved {
                best_seconds: seconds,
                assists,
            };
            let best = self.solved.entry(id.clone()).or_insert(result);
            if (seconds, assists) < (best.best_seconds, best.assists) {
                *best = result;
            }
        } else if game.has_marks() {
            let attempt = Attempt {
                marks: encode(game.marks()),
                seconds,
                assists,
                percent: game.percent(),
                unfiled,
            };
            self.started.insert(id.clone(), attempt);
        }
        self.latest = Some(id);
    }

    /// The game as it was kept, or a new one.
    pub fn resume(&self, clues: Clues) -> Game {
        let attempt = self.started.get(&PuzzleId::of(&clues));
        let kept = attempt.and_then(|attempt| {
            Some((
                attempt,
                decode(&attempt.marks, clues.height(), clues.width())?,
            ))
        });
        let Some((attempt, marks)) = kept else {
            return Game::new(clues);
        };
        let mut game = Game::with_marks(clues, marks);
        game.elapsed = Duration::from_secs(attempt.seconds.min(u32::MAX.into()));
        game.assists = attempt.assists;
        game
    }
}

fn encode(marks: &Grid<Mark>) -> String {
    let stretch = |marks: &[Mark]| {
        let (_, symbol) = SYMBOLS.into_iter().find(|&(mark, _)| mark == marks[0])?;
        Some(format!("{}{symbol}", marks.len()))
    };
    marks
        .values()
        .chunk_by(Mark::eq)
        .filter_map(stretch)
        .collect()
}

fn decode(text: &str, height: usize, width: usize) -> Option<Grid<Mark>> {
    let mut marks = Vec::new();
    for stretch in text.split_inclusive(|character: char| !character.is_ascii_digit()) {
        let (count, written) = split_number(stretch);
        let (mark, _) = SYMBOLS
            .into_iter()
            .find(|&(_, symbol)| written.starts_with(symbol))?;
        let count = count
            .parse()
            .ok()
            .filter(|&count| count <= height * width - marks.len())?;
        marks.extend(std::iter::repeat_n(mark, count));
    }
    (marks.len() == height * width)
        .then(|| Grid::from_fn(height, width, |cell| marks[cell.row * width + cell.column]))
}
