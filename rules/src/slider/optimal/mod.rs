//! Shortest solutions of boards of up to 16 cells: IDA* over additive pattern databases.

mod cache;
mod database;
mod deepening;
mod layout;
mod partition;
mod recipes;
mod repeats;
mod search;
mod solver;
mod upright;

pub use cache::{CacheFile, TableError};
pub use recipes::{OPTIMAL_CELLS, cache_files};
pub use solver::Solver;
