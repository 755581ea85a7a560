//! Moves as text: `RRRDD`, or `R3D2` as speed solvers write them.

use super::board::Board;
use super::error::BoardError;
use super::moves::Move;
use super::tally::{is_gap_sign, words};
use crate::problem::Problem;
use crate::text;

/// Ten times what a person needs for the largest board.
pub const MOVE_LIMIT: usize = 200_000;

/// `RRRDD`
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

/// `R3D2`
pub fn short_letters(moves: &[Move]) -> String {
    let run = |run: &[Move]| match run.len() {
        1 => run[0].letter().to_string(),
        length => format!("{}{length}", run[0].letter()),
    };
    moves.chunk_by(Move::eq).map(run).collect()
}

/// The moves that `written` makes from `start`. Each of its parts is a slice of `source`.
pub fn read<'a>(
    source: &str,
    written: impl Iterator<Item = &'a str>,
    start: &Board,
) -> Result<Vec<Move>, Problem<BoardError>> {
    let (mut board, mut moves) = (start.clone(), Vec::new());
    for mut rest in written.flat_map(words) {
        while let Some(letter) = rest.chars().next() {
            let refuse = |cause| Problem::at_part(source, rest, cause);
            let not_a_move = || refuse(BoardError::NotAMove(text::clip(rest)));
            let step = move_of(letter).ok_or_else(not_a_move)?;
            let after = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            let times = match &rest[1..rest.len() - after.len()] {
                "" => 1,
                digits => digits.parse().unwrap_or(usize::MAX),
            };
            if times == 0 {
                return Err(not_a_move());
            }
            for _ in 0..times {
                if moves.len() == MOVE_LIMIT {
                    return Err(refuse(BoardError::TooManyMoves(MOVE_LIMIT)));
                } else if !board.slide(step) {
                    return Err(refuse(BoardError::Blocked(moves.len() + 1, step.letter())));
                }
                moves.push(step);
            }
            rest = after;
        }
    }
    Ok(moves)
}

fn move_of(letter: char) -> Option<Move> {
    let letter = letter.to_ascii_uppercase();
    Move::ALL.into_iter().find(|step| step.letter() == letter)
}

/// The end of a line, if it is meant as moves. Tiles, a code, a count or a label such as
/// `Solution:` may stand before them.
pub fn in_line(line: &str) -> Option<&str> {
    let (label, text) = line.rsplit_once(':').unwrap_or(("", line));
    let is_code = |word: &str| (word.get(..5)).is_some_and(|it| it.eq_ignore_ascii_case("slide"));
    let is_text = |word: &str| word.starts_with(char::is_alphabetic) && !is_gap_sign(word);
    let (words_before, first) = words(text)
        .enumerate()
        .find(|(_, word)| is_text(word) && !is_code(word))?;
    let moves = text[text::offset_of(text, first)..].trim_end_matches(['.', ' ']);

    let label = label.to_lowercase();
    let names_moves = label.is_empty() || label.contains("move") || label.contains("solution");
    // Moves are all in one case, unlike a name such as Rudd.
    let is_upper = first.starts_with(char::is_uppercase);
    let is_move = |&letter: &char| move_of(letter).is_some() && letter.is_uppercase() == is_upper;
    let letters = || moves.chars().filter(|letter| letter.is_alphabetic());
    let is_mostly_moves = letters().filter(is_move).count() * 3 >= letters().count() * 2;
    ((names_moves || words_before > 0) && is_mostly_moves).then_some(moves)
}
