//! Shortest solutions up to 4x4: IDA* over additive pattern databases.

mod cache;
mod database;
mod layout;
mod partition;
mod repeats;
mod search;

use std::num::NonZero;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;

use self::cache::Table;
use self::layout::{Layout, MAX_CELLS};
use self::partition::Partition;
use self::repeats::Automaton;
use self::search::Node;
use super::{Board, Move};
use crate::files::FileError;
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

/// The largest size that has an optimal solver.
pub const OPTIMAL_LIMIT: usize = 4;
/// No board up to 4x4 needs more moves than this.
const LONGEST: u8 = 80;
/// The 4x4 search knows every pair of equal move sequences up to this length.
const LONGEST_REPEAT: usize = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("there is not enough memory for the solver's tables")]
    NoMemory,
}

/// The tables for one size of board.
pub struct Solver {
    layout: Layout,
    partitions: Vec<Partition>,
    /// Each with the zone that it counts from.
    databases: Vec<(usize, Table)>,
    automaton: Automaton,
    steps_home: [[u8; MAX_CELLS]; MAX_CELLS],
    unsaved: Option<Problem<FileError>>,
}

impl Solver {
    /// The solver for 2x2 or 3x3, whose tables take a moment and need no cache.
    pub fn small(size: usize) -> Option<Arc<Self>> {
        static SOLVERS: [OnceLock<Option<Arc<Solver>>>; 2] = [const { OnceLock::new() }; 2];
        let solver = SOLVERS.get(size.checked_sub(2)?)?;
        let build = || {
            Self::new(size, 8, None, &Progress::default())
                .ok()
                .map(Arc::new)
        };
        solver.get_or_init(build).clone()
    }

    /// The solver for 4x4. Tables that `cache` lacks, or holds damaged, are built and saved
    /// there. `progress` stays at 0 unless some must be built.
    pub fn fifteen(cache: Option<&Path>, progress: &Progress) -> Result<Self, TableError> {
        Self::new(OPTIMAL_LIMIT, LONGEST_REPEAT, cache, progress)
    }

    fn new(
        size: usize,
        longest_repeat: usize,
        cache: Option<&Path>,
        progress: &Progress,
    ) -> Result<Self, TableError> {
        let mut unsaved = None;
        let mut fetch = |name: &str, build: &dyn Fn() -> Result<Table, TableError>| {
            if let Some(table) = cache.and_then(|folder| Table::load(folder, name)) {
                return Ok(table);
            }
            let mut table = build()?;
            if let Some(Err(problem)) = cache.map(|folder| table.save(folder, name)) {
                unsaved = Some(problem);
            }
            Ok::<_, TableError>(table)
        };

        let automaton = fetch(&format!("repeats-{longest_repeat}"), &|| {
            let automaton = repeats::build(size, longest_repeat);
            let mut table = Table::zeroed(size_of_val(automaton.as_slice()))?;
            let (words, _) = table.bytes_mut().as_chunks_mut();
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
                database::build(&layout, home, table.bytes_mut(), |share| {
                    progress.report((done as f32 + share) / shapes.len() as f32);
                    progress.check()
                })?;
                Ok(table)
            })?;
            databases.push((home, table));
        }
        Ok(Self {
            layout,
            partitions,
            databases,
            automaton: states
                .iter()
                .map(|state| state.map(u32::from_le_bytes))
                .collect(),
            steps_home: search::steps_home(size),
            unsaved,
        })
    }

    /// Why the tables could not be cached, if so. They work all the same.
    pub fn unsaved(&self) -> Option<&Problem<FileError>> {
        self.unsaved.as_ref()
    }

    /// A shortest solution; `None` if the board is unsolvable or not of this solver's size.
    pub fn solve(&self, board: &Board, progress: &Progress) -> Result<Option<Vec<Move>>, Stopped> {
        if board.size() != self.layout.size || !board.is_solvable() {
            return Ok(None);
        }
        let root = Node::root(self, board);
        // Every solution of a board has the same parity as its lower bound.
        for bound in (root.lower_bound()..=LONGEST).step_by(2) {
            if let Some(opening) = search::opening_within(self, root, bound, progress)? {
                return self.complete(board, opening, progress);
            }
        }
        Ok(None)
    }

    fn complete(
        &self,
        board: &Board,
        opening: Vec<Move>,
        progress: &Progress,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mut board = board.clone();
        for &step in &opening {
            board.slide(step);
        }
        if board.is_solved() {
            return Ok(Some(opening));
        }
        let rest = self.solve(&board, progress)?;
        Ok(rest.map(|rest| [opening, rest].concat()))
    }

    /// For the moves of a won game, the fewest moves that remained before each and after the
    /// last. The first is the optimum, and each rise marks a move that cost two.
    pub fn review(&self, moves: &[Move], progress: &Progress) -> Result<Vec<u8>, Stopped> {
        let mut board = Board::solved(self.layout.size);
        let mut remaining = vec![0];
        let mut later: u8 = 0;
        for step in moves.iter().rev() {
            board.slide(step.opposite());
            // Neighbours differ by exactly one move, so one question settles which way.
            let is_nearer = later > 0
                && search::opening_within(self, Node::root(self, &board), later - 1, progress)?
                    .is_some();
            later = if is_nearer { later - 1 } else { later + 1 };
            remaining.push(later);
            progress.report(remaining.len() as f32 / (moves.len() + 1) as f32);
        }
        remaining.reverse();
        Ok(remaining)
    }
}

/// Runs `work` once on each core, this thread's included.
fn on_every_core(work: impl Fn() + Sync) {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        for _ in 1..*CORES {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
