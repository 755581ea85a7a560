//! The slider puzzle: boards, games, records, solvers and the text that they are written in.

mod board;
mod code;
mod game;
mod moves;
mod notation;
mod optimal;
mod plan;
mod print;
mod quick;
mod record;
mod report;

pub use board::{Board, GAP, SHUFFLES, SIZES};
pub use code::share_code;
pub use game::{Deal, Game, SavedGame};
pub use moves::{Move, Run, letters};
pub use notation::{BoardError, BoardLines, TEXT_LIMIT, check, find_board, recognises};
pub use optimal::{OPTIMAL_LIMIT, Solver, TableError};
pub use plan::Plan;
pub use print::print;
pub use quick::{prepare_quick_solver, solve_quickly};
pub use record::{Options, Outcome, Picture, Record, Statistics, TileStyle, average};
pub use report::{Report, stopwatch};
