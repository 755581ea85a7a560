//! The solver's tables, and how they are built or read from a cache.

use std::sync::OnceLock;

use super::cache::{CacheFile, Table, TableError};
use super::database;
use super::layout::{Layout, MAX_CELLS};
use super::partition::{self, Partition};
use super::repeats::{self, Automaton};
use crate::progress::Progress;
use crate::slider::size::Size;

/// The largest size that has an optimal solver.
pub const OPTIMAL_LIMIT: usize = 4;
/// The 4x4 search knows every pair of equal move sequences up to this length.
const LONGEST_REPEAT: usize = 14;

/// The tables for one size of board.
pub struct Solver {
    pub(super) layout: Layout,
    pub(super) partitions: Vec<Partition>,
    /// Each with the zone that it counts from.
    pub(super) databases: Vec<(usize, Table)>,
    pub(super) automaton: Automaton,
    pub(super) steps_home: [[u8; MAX_CELLS]; MAX_CELLS],
}

impl Solver {
    /// The solver for 2x2 or 3x3, whose tables take a moment and need no cache.
    pub fn small(size: usize) -> Option<&'static Self> {
        static SOLVERS: [OnceLock<Option<Solver>>; 2] = [const { OnceLock::new() }; 2];
        let build = || Self::new(size, 8, Vec::new(), &Progress::default()).ok();
        let solver = SOLVERS.get(size.checked_sub(2)?)?;
        solver.get_or_init(|| Some(build()?.0)).as_ref()
    }

    /// The solver for 4x4, and the files that the cache should gain: those that `cached` lacks or
    /// holds damaged. `progress` stays at 0 unless some must be built.
    pub fn fifteen(
        cached: Vec<CacheFile>,
        progress: &Progress,
    ) -> Result<(Self, Vec<CacheFile>), TableError> {
        Self::new(OPTIMAL_LIMIT, LONGEST_REPEAT, cached, progress)
    }

    fn new(
        size: usize,
        longest_repeat: usize,
        mut cached: Vec<CacheFile>,
        progress: &Progress,
    ) -> Result<(Self, Vec<CacheFile>), TableError> {
        let mut built = Vec::new();
        let mut fetch = |name: &str, build: &dyn Fn() -> Result<Table, TableError>| {
            if let Some(table) = Table::take_from(&mut cached, name) {
                return Ok(table);
            }
            let table = build()?;
            built.push(table.to_file(name));
            Ok::<_, TableError>(table)
        };

        let automaton = fetch(&format!("repeats-{longest_repeat}"), &|| {
            let automaton = repeats::build(size, longest_repeat);
            let mut table = Table::zeroed(size_of_val(automaton.as_slice()))?;
            let (words, _) = table.as_chunks_mut();
            for (word, state) in words.iter_mut().zip(automaton.as_flattened()) {
                *word = state.to_le_bytes();
            }
            Ok(table)
        })?;
        let (states, _) = automaton.as_chunks().0.as_chunks();

        let layout = Layout::new(size);
        let (partitions, shapes) = partition::partitions(&layout);
        let mut databases = Vec::new();
        for (done, &home) in shapes.iter().enumerate() {
            let table = fetch(&format!("pattern-{home}"), &|| {
                let mut table = Table::zeroed(database::byte_count(&layout))?;
                database::build(&layout, home, &mut table, |share| {
                    progress.report((done as f32 + share) / shapes.len() as f32);
                    progress.check()
                })?;
                Ok(table)
            })?;
            databases.push((home, table));
        }
        let solver = Self {
            layout,
            partitions,
            databases,
            automaton: states
                .iter()
                .map(|state| state.map(u32::from_le_bytes))
                .collect(),
            steps_home: steps_home(size),
        };
        Ok((solver, built))
    }
}

/// The Manhattan distance of each tile from each cell.
fn steps_home(size: usize) -> [[u8; MAX_CELLS]; MAX_CELLS] {
    std::array::from_fn(|tile| {
        std::array::from_fn(|cell| {
            Size::square(size).steps_between(cell, tile.saturating_sub(1)) as u8
        })
    })
}
