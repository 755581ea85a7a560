//! The slider puzzle: boards, games, records, solvers and the text that they are written in.

mod board;
mod code;
mod game;
mod moves;
mod notation;
mod record;

pub use board::{Board, GAP, SHUFFLES, SIZES};
pub use code::share_code;
pub use game::{Deal, Game, SavedGame};
pub use moves::{Move, Run, letters};
pub use notation::{BoardError, BoardLines, TEXT_LIMIT, check, find_board, recognises};
pub use record::{Options, Outcome, Picture, Record, Statistics, TileStyle, average};
