//! Shortest solutions up to 4x4: IDA* over additive pattern databases.

mod cache;
mod database;
mod deepening;
mod layout;
mod partition;
mod repeats;
mod search;
mod solver;

pub use cache::{CACHE_FILES, CacheFile, TableError};
pub use solver::{OPTIMAL_LIMIT, Solver};
