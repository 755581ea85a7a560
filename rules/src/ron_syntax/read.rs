//! Reads a file, and chooses among the ways to repair a slip by trying them.

use super::brackets::Nesting;
use super::slip::{Repair, Slip};
use super::tree::Node;
use super::{lexer, parser};
use crate::problem::Problem;

/// Trying repairs reads about this much text in all: every repair of an ordinary file, and the
/// likeliest few of a huge one.
const TRIAL_BYTES: usize = 1 << 19;
const MIN_TRIALS: usize = 4;

/// The tree of a file whose format does not matter, or has been checked.
pub fn parse(source: &str) -> Result<Node<'_>, Problem<Slip>> {
    parse_with(source, &|_| 0)
}

/// What `interpret` makes of the file's tree. Where a slip could be repaired in several ways, the
/// one that leaves `interpret` with the fewest problems is suggested.
pub fn read<Content, Cause: From<Slip>>(
    source: &str,
    interpret: impl Fn(&Node) -> Result<Content, Vec<Problem<Cause>>>,
) -> Result<Content, Vec<Problem<Cause>>> {
    let count_problems = |file: &Node| interpret(file).err().map_or(0, |problems| problems.len());
    match parse_with(source, &count_problems) {
        Ok(file) => interpret(&file),
        Err(problem) => Err(vec![problem.map(Cause::from)]),
    }
}

fn parse_with<'a>(
    source: &'a str,
    count_problems: &dyn Fn(&Node) -> usize,
) -> Result<Node<'a>, Problem<Slip>> {
    let tokens = lexer::tokens(source).map_err(|repair| repair.into_problem(source))?;
    let nesting = Nesting::of(&tokens);
    let repairs = if nesting.is_sound {
        match parser::tree(source, &tokens) {
            Ok(file) => return Ok(file),
            Err(repairs) => repairs,
        }
    } else {
        let limit = (TRIAL_BYTES / source.len()).max(MIN_TRIALS);
        nesting.repairs(source, &tokens, limit)
    };
    let cost = |repair: &Repair| {
        let repaired = repair.applied_to(source);
        let cost = repaired.and_then(|repaired| cost(&repaired, count_problems));
        cost.unwrap_or((Outcome::BadPunctuation, 0))
    };
    let best = repairs.into_iter().min_by_key(cost);
    Err((best.unwrap_or(Slip::NoOuterBrackets.at(0..0))).into_problem(source))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Valid,
    BadContent,
    BadPunctuation,
    BadBrackets,
}

/// Less is better. A file may have several slips, so that no one repair makes it valid.
fn cost(source: &str, count_problems: &dyn Fn(&Node) -> usize) -> Option<(Outcome, usize)> {
    let tokens = lexer::tokens(source).ok()?;
    let nesting = Nesting::of(&tokens);
    let parsed = nesting.is_sound.then(|| parser::tree(source, &tokens));
    let (outcome, problems) = match parsed.map(|file| file.map(|file| count_problems(&file))) {
        Some(Ok(0)) => (Outcome::Valid, 0),
        Some(Ok(problems)) => (Outcome::BadContent, problems),
        Some(Err(_)) => (Outcome::BadPunctuation, 0),
        None => (Outcome::BadBrackets, 0),
    };
    Some((outcome, problems + nesting.untidiness()))
}
