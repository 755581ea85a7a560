//! `pentacade slider`: solving and scrambling boards.

mod input;
mod optimal;
mod solve;

use std::io::Write;

use clap::Subcommand;
use rules::random;
use rules::slider::{Board, Size};

use super::failure::Failure;
use super::globals::Globals;

#[derive(Subcommand)]
pub enum Slider {
    /// Solve each board in a file, or on standard input
    ///
    /// A board is a share code, or the tiles row by row with 0 for the gap, separated by spaces,
    /// commas or tabs. Slashes or the ends of lines give the rows. Each answer is the move count,
    /// then a letter (U, D, L or R) for the way that each tile slides; or "unsolvable"; or "timeout".
    Solve(solve::Solve),
    /// Print uniformly random solvable boards, one a line
    Scramble {
        /// Width and height, as in 4x3, or the side of a square; each from 2 to 20
        size: Size,
        /// How many boards to print
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
    },
}

impl Slider {
    pub(super) fn run(self, globals: &Globals, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Solve(command) => command.run(out),
            Self::Scramble { size, count } => {
                let random = &mut random::seeded(globals.seed());
                (0..count).try_for_each(|_| Ok(writeln!(out, "{}", Board::random(size, random))?))
            }
        }
    }
}
