//! The solver's tables, and how they are built or read from a cache.

use std::sync::OnceLock;

use super::cache::{CacheFile, Table, TableError};
use super::database;
use super::layout::{Layout, MAX_CELLS};
use super::partition::{self, Partition};
use super::recipes::{self, RECIPES};
use super::repeats::{self, Automaton};
use super::upright;
use crate::progress::Progress;
use crate::slider::size::Size;

/// The tables for one shape of board, lying or upright.
pub struct Solver {
    pub(super) layout: Layout,
    pub(super) partitions: Vec<Partition>,
    /// Each with the zone that it counts from.
    pub(super) databases: Vec<(usize, Table)>,
    pub(super) automaton: Automaton,
    pub(super) steps_home: [[u8; MAX_CELLS]; MAX_CELLS],
}

impl Solver {
    /// Like [`Solver::new`], but each shape's solver is made once, and kept until the program ends.
    pub fn shared(
        size: Size,
        cached: Vec<CacheFile>,
        progress: &Progress,
    ) -> Result<(&'static Self, Vec<CacheFile>), TableError> {
        static SOLVERS: [OnceLock<Solver>; RECIPES.len()] = [const { OnceLock::new() }; _];
        let kept = &SOLVERS[recipes::index_of(size).ok_or(TableError::TooLarge)?];
        if let Some(solver) = kept.get() {
            return Ok((solver, Vec::new()));
        }
        let (solver, built) = Self::new(size, cached, progress)?;
        Ok((kept.get_or_init(|| solver), built))
    }

    /// The solver for `size`, and the files that the cache should gain: those that `cached` lacks
    /// or holds damaged. `progress` stays at 0 unless some must be built.
    pub fn new(
        size: Size,
        mut cached: Vec<CacheFile>,
        progress: &Progress,
    ) -> Result<(Self, Vec<CacheFile>), TableError> {
        let (_, recipe) = &RECIPES[recipes::index_of(size).ok_or(TableError::TooLarge)?];
        let size = upright::size(size);
        let mut built = Vec::new();
        let mut fetch = |name: &str, build: &dyn Fn() -> Result<Table, TableError>| {
            let name = [recipe.prefix, name].concat();
            if let Some(table) = Table::take_from(&mut cached, &name) {
                return Ok(table);
            }
            let table = build()?;
            if !recipe.cached.is_empty() {
                built.push(table.to_file(&name));
            }
            Ok::<_, TableError>(table)
        };

        let automaton = fetch(&format!("repeats-{}", recipe.longest_repeat), &|| {
            let automaton = repeats::build(size, recipe.longest_repeat, progress)?;
            let mut table = Table::zeroed(size_of_val(automaton.as_slice()))?;
            let (words, _) = table.as_chunks_mut();
            for (word, state) in words.iter_mut().zip(automaton.as_flattened()) {
                *word = state.to_le_bytes();
            }
            Ok(table)
        })?;
        let (states, _) = automaton.as_chunks().0.as_chunks();

        let pattern_tiles = recipe.splits[0].matches('a').count();
        let layout = Layout::new(size, pattern_tiles);
        let (partitions, shapes) = partition::partitions(&layout, recipe.splits);
        let mut databases = Vec::new();
        for (done, &home) in shapes.iter().enumerate() {
            let table = fetch(&format!("pattern-{home}"), &|| {
                let mut table = Table::zeroed(database::byte_count(&layout))?;
                database::build(&layout, home, &mut table, |share| {
                    if !recipe.cached.is_empty() {
                        progress.report((done as f32 + share) / shapes.len() as f32);
                    }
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
fn steps_home(size: Size) -> [[u8; MAX_CELLS]; MAX_CELLS] {
    std::array::from_fn(|tile| {
        std::array::from_fn(|cell| size.steps_between(cell, tile.saturating_sub(1)) as u8)
    })
}
