//! `pentacade slider solve`.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use rules::problem::{MAX_PROBLEMS, Problem};
use rules::progress::Stopped;
use rules::slider::{
    self, Board, BoardError, BoardReader, DEFAULT_EFFORT, EFFORTS, Entry, Goal, Guess, Move,
    OPTIMAL_CELLS, TEXT_LIMIT, is_quick_optimal, solve_quickly,
};

use super::input;
use super::optimal::OptimalSolver;
use crate::cli::failure::{Failure, tell};
use crate::cli::globals::TimeLimit;
use crate::platform::jobs::Jobs;
use crate::platform::storage;

#[derive(Args)]
pub struct Solve {
    /// Boards, as lines or as grids [default: standard input]
    file: Option<PathBuf>,
    /// Find a shortest solution, of a board of up to 16 cells
    #[arg(long)]
    optimal: bool,
    /// Spend about N times as long on a shorter solution, from 1 to 100
    #[arg(long, value_name = "N", default_value_t = DEFAULT_EFFORT, conflicts_with = "optimal",
        value_parser = value_parser!(u32).range(i64::from(*EFFORTS.start())..=i64::from(*EFFORTS.end())))]
    effort: u32,
    /// Where the gap is in the solved board
    #[arg(long, value_enum, default_value_t = GoalName::GapLast)]
    goal: GoalName,
    /// How to write the moves
    #[arg(long, value_enum, default_value_t = Notation::Long)]
    notation: Notation,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    /// 1 2 3 0
    GapLast,
    /// 0 1 2 3, as in textbooks
    GapFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum Notation {
    /// RRRDD
    Long,
    /// R3D2
    Short,
}

/// What a run has met so far.
struct Run {
    solver: OptimalSolver,
    guesses: HashSet<Guess>,
    bad_lines: usize,
    timeouts: usize,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut run = Run {
            solver: OptimalSolver::new(Jobs::new(|_| {})),
            guesses: HashSet::new(),
            bad_lines: 0,
            timeouts: 0,
        };
        if let Some(file) = &self.file {
            let bytes = storage::read(file, TEXT_LIMIT)?;
            let source = slider::decode(&bytes).map_err(|problem| problem.in_file(file))?;
            let mut reader = BoardReader::for_file();
            let mut entries = reader.read(&source).peekable();
            if entries.peek().is_none() {
                return Err(Problem::new(BoardError::Empty).in_file(file).into());
            }
            entries.try_for_each(|entry| self.answer(entry, &mut run, out))?;
        } else {
            let mut reader = BoardReader::default();
            for piece in input::pieces() {
                (reader.read(&piece?)).try_for_each(|entry| self.answer(entry, &mut run, out))?;
            }
        }
        match (run.bad_lines, run.timeouts) {
            (0, 0) => Ok(()),
            (0, boards) => {
                let boards = rules::text::count(boards, "board");
                Err(Failure::Timeout(format!(
                    "timeout: the solver gave up on {boards}"
                )))
            }
            _ => Err(Failure::Reported),
        }
    }

    fn answer(&self, entry: Entry, run: &mut Run, out: &mut impl Write) -> Result<(), Failure> {
        let board = entry.board.map_err(Problem::erase).and_then(|board| {
            let checked = self.check_size(board);
            checked.map_err(|cause| Problem::on_line(entry.line, cause))
        });
        let board = match board {
            Ok(board) => board,
            Err(problem) => return self.refuse(problem, run),
        };
        if let Some(guess) = entry.guess.filter(|&guess| run.guesses.insert(guess)) {
            self.tell(Problem::on_line(entry.line, guess));
        }
        match self.solve(&board, entry.line, run)? {
            Ok(Some(moves)) => writeln!(out, "{} {}", moves.len(), self.spell(&moves))?,
            Ok(None) => {
                writeln!(out, "unsolvable")?;
                self.suggest_other_goal(&board, entry.line);
            }
            Err(Stopped) => {
                writeln!(out, "timeout")?;
                run.timeouts += 1;
            }
        }
        // A person or a program may be waiting for this answer before giving the next board.
        Ok(out.flush()?)
    }

    fn check_size(&self, board: Board) -> Result<Board, String> {
        let size = board.size();
        if self.optimal && size.cells() > OPTIMAL_CELLS {
            return Err(format!(
                "--optimal solves boards of up to {OPTIMAL_CELLS} cells, and this one is {size}. \
                 Leave the option out for a short solution"
            ));
        }
        Ok(board)
    }

    fn refuse(&self, problem: Problem, run: &mut Run) -> Result<(), Failure> {
        self.tell(problem);
        run.bad_lines += 1;
        match run.bad_lines {
            MAX_PROBLEMS => {
                Err(Problem::new(format!("stopped after {MAX_PROBLEMS} bad lines")).into())
            }
            _ => Ok(()),
        }
    }

    /// `None` for an unsolvable board. Each board has the whole time limit.
    fn solve(
        &self,
        board: &Board,
        line: usize,
        run: &mut Run,
    ) -> Result<Result<Option<Vec<Move>>, Stopped>, Failure> {
        let (board, deadline) = (self.goal().to_ours(board), self.limit.start());
        if self.optimal && !is_quick_optimal(board.size()) && board.is_solvable() {
            Ok(run.solver.solve(&board, line, &deadline)?.map(Some))
        } else {
            Ok(solve_quickly(&board, self.effort, &deadline))
        }
    }

    fn goal(&self) -> Goal {
        match self.goal {
            GoalName::GapLast => Goal::GapLast,
            GoalName::GapFirst => Goal::GapFirst,
        }
    }

    fn spell(&self, moves: &[Move]) -> String {
        let moves = Vec::from_iter(moves.iter().map(|&step| self.goal().translate(step)));
        match self.notation {
            Notation::Long => slider::letters(&moves),
            Notation::Short => slider::short_letters(&moves),
        }
    }

    fn suggest_other_goal(&self, board: &Board, line: usize) {
        let other = self.goal().other();
        let place = if other == Goal::GapFirst {
            "first"
        } else {
            "last"
        };
        if other.is_reachable_from(board) {
            let advice =
                format!("this board is solvable with the gap {place}: use --goal gap-{place}");
            self.tell(Problem::on_line(line, advice));
        }
    }

    fn tell(&self, problem: Problem<impl Display>) {
        match &self.file {
            Some(file) => tell(problem.in_file(file)),
            None => tell(problem),
        }
    }
}
