//! How a command fails, and the exit status for each way.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use rules::problem::Problem;
use rules::text;

#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    /// Bad input that the command has already described.
    Reported,
    Usage(String),
    Timeout(String),
    /// Whoever read our output has stopped, as `| head` does. That is no error.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (Some(message), 1),
            Self::Reported => (None, 1),
            Self::Usage(message) => (Some(format!("error: {message}")), 2),
            Self::Timeout(message) => (Some(message), 3),
            Self::ClosedPipe => (None, 0),
        };
        message.into_iter().for_each(tell);
        ExitCode::from(status)
    }
}

/// Writes to stderr. Unlike `eprintln!`, it does not panic on a closed pipe, and passes on no
/// escape sequence that a quoted name may hold.
pub fn tell(message: impl Display) {
    for line in message.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", text::printable(line));
    }
}

impl<Cause: Display> From<Problem<Cause>> for Failure {
    fn from(problem: Problem<Cause>) -> Self {
        Self::BadInput(format!("{problem:#}"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::BadInput(format!("pentacade: {}", rules::files::describe(&error))),
        }
    }
}
