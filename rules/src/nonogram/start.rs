//! Making a game of a file, of text or of a seed.

use serde::{Deserialize, Serialize};

use super::difficulty::Difficulty;
use super::drawing::Drawing;
use super::formats::{Format, read_as};
use super::game::Game;
use super::generate::generate;
use super::ink::{Ink, Palette};
use super::puzzle::Puzzle;
use super::record::Record;
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RandomSettings {
    pub size: (usize, usize),
    pub inks: Ink,
    pub difficulty: Difficulty,
}

impl Default for RandomSettings {
    fn default() -> Self {
        Self {
            size: (15, 15),
            inks: 1,
            difficulty: Difficulty::Medium,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    /// With the format that its file's extension names, and its place if the file has several.
    Bytes(Vec<u8>, Option<Format>, Option<usize>),
    Puzzle(Box<Puzzle>),
    /// With its seed.
    Random(RandomSettings, u64),
}

/// Starts a game, or resumes it if the record holds it.
#[derive(Serialize, Deserialize)]
pub struct StartGame(pub Origin, pub Record);

#[derive(Serialize, Deserialize)]
pub struct Started {
    pub puzzle: Puzzle,
    pub game: Game,
    /// What the player should be told of the puzzle.
    pub notice: Option<String>,
    /// Whether nothing in the puzzle's file was left out.
    pub is_whole: bool,
}

impl Job for StartGame {
    type Reply = Result<Started, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let (puzzle, notice, is_whole) = match self.0 {
            Origin::Bytes(bytes, named, place) => {
                let reading = read_as(&bytes, named, place).map_err(Problem::erase)?;
                let puzzle = reading.puzzle.playable().map_err(Problem::erase)?;
                let notice = reading.notice.map(|notice| text::sentence(notice.cause));
                (puzzle, notice, reading.is_whole)
            }
            Origin::Puzzle(puzzle) => (*puzzle, None, true),
            Origin::Random(
                RandomSettings {
                    size,
                    inks,
                    difficulty,
                },
                seed,
            ) => {
                let (picture, made) = generate(size, inks, difficulty, seed, progress)
                    .map_err(|stopped| Problem::new(stopped).erase())?;
                let notice = format!("No {} puzzle of this size turned up.", difficulty.name());
                let puzzle = Drawing::new(picture, Palette::standard(inks)).into_puzzle();
                (puzzle, (made != difficulty).then_some(notice), true)
            }
        };
        let game = self.1.resume(puzzle.clues.clone());
        Ok(Started {
            puzzle,
            game,
            notice,
            is_whole,
        })
    }
}
