//! Pasted text: a board, a board with its moves, or moves alone.

use std::time::Duration;

use super::board::Board;
use super::error::BoardError;
use super::game::{Deal, Game};
use super::move_text;
use super::reader::{TEXT_LIMIT, find_board};
use super::tally::words;
use crate::problem::Problem;
use crate::{files, text};

/// The game that `source` holds, with its moves made. Moves that come alone are made on `otherwise`.
pub fn read_paste(source: &str, otherwise: &Board) -> Result<Game, Problem<BoardError>> {
    files::check_size(source.as_bytes(), TEXT_LIMIT).map_err(|it| it.map(BoardError::File))?;
    let lines = || source.lines().filter(|line| words(line).next().is_some());
    let has_only_moves = |line: &str| {
        let before = move_text::in_line(line).map(|moves| &line[..text::offset_of(line, moves)]);
        // `slider solve` prints the count first.
        let is_count = |text: &str| text.trim().parse::<u16>().is_ok();
        let is_label =
            |text: &str| text.trim_end().ends_with(':') && !text.contains(char::is_numeric);
        before.is_some_and(|text| text.trim().is_empty() || is_count(text) || is_label(text))
    };
    let start = match find_board(source) {
        Err(_) if lines().next().is_some() && lines().all(has_only_moves) => otherwise.clone(),
        found => found?,
    };
    let written = lines().map(move_text::in_line).skip_while(Option::is_none);
    let moves = move_text::read(source, written.map_while(|moves| moves), &start)?;
    Ok(Game::new(start, Deal::Given).after(&moves, Duration::ZERO))
}
