//! `pentacade slider`: solving and scrambling boards.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::Subcommand;
use clap::builder::RangedU64ValueParser;
use rules::problem::{MAX_PROBLEMS, Problem};
use rules::progress::Progress;
use rules::slider::{
    Board, BoardLines, Move, OPTIMAL_LIMIT, SIZES, Solver, TEXT_LIMIT, letters, solve_quickly,
};
use rules::{random, text};

use super::Globals;
use super::failure::{Failure, tell};
use crate::scenes::slider::CacheFolder;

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
    let mut input = io::stdin().lock();
    let mut reader = BoardLines::default();
    let mut fifteen = None;
    let mut bad_lines = 0;
    while let Some(lines) = next_lines(&mut input)? {
        for line in lines.split_terminator('\n') {
            let Some(board) = reader.read(line) else {
                continue;
            };
            let solution = board.map_err(Problem::erase).and_then(|board| {
                let solution = solution(&board, optimal, &mut fifteen);
                solution.map_err(|cause| Problem::on_line(reader.line(), cause))
            });
            match solution {
                Ok(Some(moves)) => writeln!(out, "{} {}", moves.len(), letters(&moves))?,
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

/// The next line, as soon as it is whole. UTF-16 cannot be cut at a byte, so it comes all at once.
fn next_lines(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let is_utf16 = matches!(
        input.fill_buf()?,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..]
    );
    let mut bytes = Vec::new();
    let mut limited = input.take(TEXT_LIMIT + 1);
    let length = if is_utf16 {
        limited.read_to_end(&mut bytes)?
    } else {
        limited.read_until(b'\n', &mut bytes)?
    };
    if length as u64 > TEXT_LIMIT {
        let limit = text::thousands(TEXT_LIMIT);
        return Err(Problem::new(format!("a line is over the limit of {limit} bytes")).into());
    }
    Ok((length > 0).then(|| text::decode(&bytes)))
}

fn solution(
    board: &Board,
    optimal: bool,
    fifteen: &mut Option<Solver>,
) -> Result<Option<Vec<Move>>, String> {
    let size = board.size();
    if optimal && size > OPTIMAL_LIMIT {
        return Err(format!(
            "--optimal solves boards up to {OPTIMAL_LIMIT}x{OPTIMAL_LIMIT}, and this one is \
             {size}x{size}. Leave the option out for a short solution"
        ));
    }
    // The quick solver is itself optimal on smaller boards.
    if !optimal || size < OPTIMAL_LIMIT || !board.is_solvable() {
        return Ok(solve_quickly(board));
    }
    let solver = match fifteen {
        Some(solver) => solver,
        None => fifteen.insert(load_tables()?),
    };
    let solution = solver.solve(board, &Progress::default());
    solution.map_err(|stopped| stopped.to_string())
}

/// Tells of the progress on stderr, if the tables must be built.
fn load_tables() -> Result<Solver, String> {
    let progress = Progress::default();
    let (finished, wait) = mpsc::channel::<()>();
    let watched = progress.clone();
    let watcher = thread::spawn(move || {
        let mut told = None;
        while wait.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            let quarter = (watched.fraction() * 4.0) as u32;
            if watched.fraction() > 0.0 && told.replace(quarter) != Some(quarter) {
                tell(format!("Building the 4x4 tables: {}%", quarter * 25));
            }
        }
    });
    let solver = Solver::fifteen(CacheFolder::default().0.as_deref(), &progress);
    drop(finished);
    let _ = watcher.join();

    let solver = solver.map_err(|error| error.to_string())?;
    if let Some(problem) = solver.unsaved() {
        tell(format!(
            "The tables will be built again next time. {problem}"
        ));
    }
    Ok(solver)
}
