//! What every fuzz target asks of a refusal.

use std::fmt::Display;

use rules::problem::{MAX_PROBLEMS, Problem};

/// A problem must be safe and short to print, and must point into `source`.
pub fn assert_sound(problem: &Problem<impl Display>, source: &str) {
    assert_placed(problem, source);
    let message = problem.to_string();
    assert!(message.chars().count() < 1000, "{message}");
}

/// [`assert_sound`], for a message that may list any number of things.
pub fn assert_placed(problem: &Problem<impl Display>, source: &str) {
    let message = problem.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
    let Some(number) = problem.line else {
        return assert_eq!(problem.column, None, "{message}");
    };
    let line = source.split('\n').nth(number.wrapping_sub(1));
    let line = line.unwrap_or_else(|| panic!("no such line: {message}"));
    let columns = 1..=line.chars().count() + 1;
    assert!(
        columns.contains(&problem.column.unwrap_or(1)),
        "no such column: {message}"
    );
}

/// A refusal gives at least one reason, and not too many.
pub fn assert_all_sound(problems: &[Problem<impl Display>], source: &str) {
    assert!((1..=MAX_PROBLEMS).contains(&problems.len()));
    for problem in problems {
        assert_sound(problem, source);
    }
}

/// Lets the input choose among a target's options, and leaves every sample file a valid input.
pub fn pick<'a, Choice>(choices: &'a [Choice], input: &[u8]) -> &'a Choice {
    &choices[crc32fast::hash(input) as usize % choices.len()]
}
