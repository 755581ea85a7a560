//! `pentacade nonogram solve`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rules::nonogram::{self, Clues, Rating, Verdict, search};
use rules::problem::Problem;
use rules::progress::{Progress, Stopped};

use crate::cli::failure::{Failure, tell};
use crate::cli::globals::TimeLimit;
use crate::platform::{jobs, storage};

#[derive(Args)]
pub struct Solve {
    /// A puzzle, in any format that we read
    #[arg(value_name = "F")]
    file: PathBuf,
    /// Print only a verdict, on a line for each of the file's puzzles
    #[arg(long)]
    all: bool,
    /// Also say how hard it is, and whether it needs guessing
    #[arg(long)]
    grade: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Solve {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let bytes = storage::read(&self.file, nonogram::MAX_FILE_BYTES)?;
        match self.all {
            true => self.solve_all(&bytes, out),
            false => self.solve_first(&bytes, out),
        }
    }

    fn solve_first(&self, bytes: &[u8], out: &mut dyn Write) -> Result<(), Failure> {
        let reading = nonogram::read(&self.file, bytes)?;
        self.pass_on(reading.notice);
        let clues = reading.puzzle.clues;
        let (verdict, grade) = self.judge(&clues).map_err(|Stopped| self.timeout())?;
        writeln!(out, "{}", verdict.word())?;
        match (verdict.solution(), clues.flaws().next()) {
            (Some(solution), _) => write!(out, "{solution}")?,
            (None, Some(flaw)) => tell(Problem::new(flaw).in_file(&self.file)),
            (None, None) => {}
        }
        Ok(grade.map_or(Ok(()), |grade| writeln!(out, "{grade}"))?)
    }

    fn solve_all(&self, bytes: &[u8], out: &mut dyn Write) -> Result<(), Failure> {
        let all = nonogram::read_all(&self.file, bytes)?;
        self.pass_on(all.notice);
        jobs::use_every_core();
        let answers = rules::parallel::map(&all.puzzles, &Progress::default(), |puzzle| {
            let judged = puzzle.as_ref().map(|puzzle| self.judge(&puzzle.clues));
            Ok(judged
                .map(|it| it.map(|(verdict, grade)| (verdict.word(), grade)))
                .map_err(Clone::clone))
        });
        let mut failure = None;
        for answer in answers.map_err(|Stopped| self.timeout())? {
            match answer {
                Ok(Ok((word, None))) => writeln!(out, "{word}")?,
                Ok(Ok((word, Some(grade)))) => writeln!(out, "{word} {grade}")?,
                Ok(Err(Stopped)) => {
                    writeln!(out, "timeout")?;
                    failure.get_or_insert_with(|| self.timeout());
                }
                Err(problem) => {
                    writeln!(out, "refused")?;
                    tell(problem);
                    failure = Some(Failure::Reported);
                }
            }
        }
        failure.map_or(Ok(()), Err)
    }

    /// Each puzzle has the whole time limit.
    fn judge(&self, clues: &Clues) -> Result<(Verdict, Option<String>), Stopped> {
        let progress = self.limit.start();
        let verdict = search::solve(clues, &progress)?;
        let rating = self
            .grade
            .then(|| Rating::of(clues, &verdict, &progress))
            .transpose()?;
        let grade = rating.map(|rating| match rating {
            Rating::Unique(level) if !level.needs_guessing() => {
                format!("{}: no guessing", level.name())
            }
            Rating::Unsolvable => rating.name().to_owned(),
            _ => format!("{}: needs guessing", rating.name()),
        });
        Ok((verdict, grade.map(|grade| grade.to_lowercase())))
    }

    fn pass_on(&self, notice: Option<Problem>) {
        notice
            .into_iter()
            .for_each(|notice| tell(notice.in_file(&self.file)));
    }

    fn timeout(&self) -> Failure {
        let problem = Problem::new("timeout: the solver reached no verdict in time");
        Failure::Timeout(problem.in_file(&self.file).to_string())
    }
}
