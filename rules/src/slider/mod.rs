//! The slider puzzle: boards, games, records, solvers and the text that they are written in.

mod board;
mod code;
mod error;
mod game;
mod jobs;
mod moves;
mod notation;
mod optimal;
mod plan;
mod print;
mod quick;
mod reader;
mod record;
mod report;
mod size;
mod tile_picture;

pub use board::{Board, GAP, SHUFFLES, Tile};
pub use code::share_code;
pub use error::BoardError;
pub use game::{Deal, Game, SavedGame};
pub use jobs::{PrepareSolver, ReviewWin, SolveOptimally};
pub use moves::{Move, Run, letters};
pub use optimal::{CacheFile, OPTIMAL_CELLS, Solver, TableError, cache_files};
pub use plan::Plan;
pub use print::{Print, print};
pub use quick::{DEFAULT_EFFORT, EFFORTS, is_quick_optimal, solve_quickly};
pub use reader::{BoardReader, TEXT_LIMIT, check, find_board, is_data, recognises};
pub use record::{Options, Outcome, Picture, Record, Statistics, TileStyle, average};
pub use report::{Report, stopwatch};
pub use size::{SIDES, Size};
pub use tile_picture::{CropPicture, Square, TilePicture};
