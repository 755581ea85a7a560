//! The width and height of a written board: from its rows, a size given with it, or its count of tiles.

use super::error::BoardError;
use super::size::Size;
use super::tally::Spelling;

/// What may end a row, besides the end of a line. The space serves digits that are run together.
const ROW_ENDS: [char; 9] = ['/', ';', '|', ']', ')', '}', ',', '\t', ' '];

/// What the text around a board says of its size, width first.
#[derive(Debug, Clone, Copy, Default)]
pub struct SizeClues {
    /// On a line of its own. The board must match it.
    pub stated: Option<[usize; 2]>,
    /// In a title, a comment or another column, where it may be about something else.
    pub mentioned: Option<[usize; 2]>,
}

/// A reading that the writer may not have meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Guess {
    #[error(
        "read as {} wide and {} high; slashes between the rows would leave no doubt",
        .0.width(),
        .0.height()
    )]
    WhichWayRound(Size),
    #[error("the rows differ in length, so the tiles are read as a {0} board")]
    UnevenRows(Size),
}

/// The size of the board whose `count` tiles are on these lines.
pub fn size_of<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    spelling: Spelling,
    count: usize,
    clues: SizeClues,
) -> Result<(Size, Option<Guess>), BoardError> {
    let fits = |[width, height]: [usize; 2]| width.saturating_mul(height) == count;
    let size = |width, height| Size::new(width, height).ok_or(BoardError::Sides { width, height });
    if count == 0 {
        return Err(BoardError::Empty);
    } else if count > Size::LARGEST.cells() {
        return Err(BoardError::TooManyTiles(count));
    } else if let Some(stated) = clues.stated.filter(|&stated| !fits(stated)) {
        return Err(BoardError::WrongSize { count, stated });
    }

    let row_lengths = |end: char| {
        let rows = lines.clone().flat_map(move |line| line.split(end));
        rows.map(move |row| spelling.tiles(row).count())
            .filter(|&length| length > 0)
    };
    let is_row = |length: &usize| (2..count).contains(length);
    let even_length = |end: char| {
        let first = row_lengths(end).next().filter(is_row)?;
        (row_lengths(end).all(|length| length == first)).then_some(first)
    };
    let is_used = |&end: &char| lines.clone().any(|line| line.contains(end));
    let ends = ROW_ENDS.into_iter().filter(is_used).chain(['\n']);
    let widths = ends.filter_map(even_length);
    if let Some(width) = widths.min_by_key(|&width| width * width != count) {
        let drawn = size(width, count / width)?;
        // People give the sides in either order, and the rows tell which was meant.
        return match clues.stated.filter(|stated| !stated.contains(&width)) {
            Some(stated) => Err(BoardError::WrongRows { drawn, stated }),
            None => Ok((drawn, None)),
        };
    }

    let is_uneven = row_lengths('/').any(|length| is_row(&length));
    let side = count.isqrt();
    match (clues.stated).or(clues.mentioned.filter(|&mentioned| fits(mentioned))) {
        Some([width, height]) => {
            let told = size(width, height)?;
            Ok((
                told,
                (width != height).then_some(Guess::WhichWayRound(told)),
            ))
        }
        None if side > 1 && fits([side; 2]) => {
            let square = Size::square(side);
            Ok((square, is_uneven.then_some(Guess::UnevenRows(square))))
        }
        None if is_uneven => Err(BoardError::UnevenRows(count)),
        None => Err(BoardError::NotSquare(count)),
    }
}
