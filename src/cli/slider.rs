//! `pentacade slider`: solving and scrambling boards.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use clap::Subcommand;
use clap::builder::RangedU64ValueParser;
use rules::job::Job;
use rules::problem::{MAX_PROBLEMS, Problem};
use rules::progress::Progress;
use rules::slider::{
    Board, BoardReader, CORNER, OPTIMAL_LIMIT, Plan, PrepareSolver, SIZES, SolveOptimally,
    TEXT_LIMIT, letters,
};
use rules::{random, text};

use super::failure::{Failure, tell};
use super::globals::Globals;
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::slider::{CacheFolder, prepare_4x4};

#[derive(Subcommand)]
pub enum Slider {
    /// Solve each board on standard input
    ///
    /// A line is a share code, or the tiles row by row with 0 for the gap, separated by spaces,
    /// commas, tabs or slashes. Each answer is the move count, then a letter (U, D, L or R) for
    /// the way that each tile slides; or "unsolvable".
    Solve {
        /// Find a shortest solution (up to 4x4)
        #[arg(long)]
        optimal: bool,
    },
    /// Print uniformly random solvable boards, one a line
    Scramble {
        /// Tiles along a side, from 2 to 10
        #[arg(value_parser = size_parser())]
        size: usize,
        /// How many boards to print
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
    },
}

fn size_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*SIZES.start() as u64..=*SIZES.end() as u64)
}

impl Slider {
    pub(super) fn run(self, globals: &Globals, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Solve { optimal } => solve(optimal, out),
            Self::Scramble { size, count } => {
                let random = &mut random::seeded(globals.seed());
                (0..count).try_for_each(|_| Ok(writeln!(out, "{}", Board::random(size, random))?))
            }
        }
    }
}

fn solve(optimal: bool, out: &mut impl Write) -> Result<(), Failure> {
    // With this much room, any file that the window would open comes in one piece.
    let mut input = BufReader::with_capacity(TEXT_LIMIT as usize, io::stdin());
    let jobs = Jobs::new(|_| {});
    let _warming_up = jobs.spawn(PrepareSolver {
        size: CORNER,
        cached: Vec::new(),
    });
    let (mut reader, mut has_tables, mut bad_lines) = (BoardReader::default(), false, 0);
    while let Some(lines) = next_lines(&mut input)? {
        for entry in reader.read(&lines) {
            let plan = entry.board.map_err(Problem::erase).and_then(|board| {
                let plan = plan(board, optimal, &jobs, &mut has_tables);
                plan.map_err(|cause| Problem::on_line(entry.line, cause))
            });
            match plan {
                Ok(Some(plan)) => {
                    writeln!(out, "{} {}", plan.moves().len(), letters(plan.moves()))?
                }
                Ok(None) => writeln!(out, "unsolvable")?,
                Err(problem) => {
                    tell(problem);
                    bad_lines += 1;
                }
            }
            // A person or a program may be waiting for this answer before giving the next board.
            out.flush()?;
            if bad_lines == MAX_PROBLEMS {
                return Err(Problem::new(format!("stopped after {bad_lines} bad lines")).into());
            }
        }
    }
    if bad_lines == 0 {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

/// The lines that have arrived, once the last is whole. UTF-16 cannot be cut at a byte, so it
/// comes all at once.
fn next_lines(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut bytes = input.fill_buf()?.to_vec();
    input.consume(bytes.len());
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let last_line = bytes.rsplit(|&byte| byte == b'\n').next();
    let unfinished = if is_utf16 {
        bytes.len()
    } else {
        last_line.map_or(0, <[u8]>::len)
    };
    let mut rest = input.take(TEXT_LIMIT + 1 - unfinished as u64);
    if is_utf16 {
        rest.read_to_end(&mut bytes)?;
    } else if unfinished > 0 {
        rest.read_until(b'\n', &mut bytes)?;
    }
    if rest.limit() == 0 {
        let limit = text::thousands(TEXT_LIMIT);
        return Err(Problem::new(format!("a line is over the limit of {limit} bytes")).into());
    }
    let lines = text::read(&bytes).map_err(|cause| Problem::new(cause.to_string()))?;
    Ok((!bytes.is_empty()).then_some(lines))
}

/// `None` for an unsolvable board.
fn plan(
    board: Board,
    optimal: bool,
    jobs: &Jobs,
    has_tables: &mut bool,
) -> Result<Option<Plan>, String> {
    let size = board.size();
    if optimal && size > OPTIMAL_LIMIT {
        return Err(format!(
            "--optimal solves boards up to {OPTIMAL_LIMIT}x{OPTIMAL_LIMIT}, and this one is \
             {size}x{size}. Leave the option out for a short solution"
        ));
    }
    // The quick solver is itself optimal on smaller boards.
    if !optimal || size < OPTIMAL_LIMIT || !board.is_solvable() {
        return Ok(Plan::quick(&board));
    }
    if !*has_tables {
        load_tables(jobs)?;
        *has_tables = true;
    }
    Ok(SolveOptimally(board).run(&Progress::default()))
}

/// Tells of the progress on stderr, if the tables must be built.
fn load_tables(jobs: &Jobs) -> Result<(), String> {
    let (mut task, mut told) = (Some(prepare_4x4(jobs, &CacheFolder::default())), None);
    while let Some(done) = task.as_ref().map(|task| task.progress().fraction()) {
        let quarter = (done * 4.0) as u32;
        if done > 0.0 && told.replace(quarter) != Some(quarter) {
            tell(format!("Building the 4x4 tables: {}%", quarter * 25));
        }
        if let Some(prepared) = Task::wait(&mut task, Duration::from_millis(100)) {
            prepared
                .map_err(|error| error.to_string())?
                .into_iter()
                .for_each(tell);
            return Ok(());
        }
    }
    Err(format!(
        "the tables could not be built: {}",
        jobs.take_failures().join("; ")
    ))
}
