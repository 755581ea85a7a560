//! Share codes, such as `SLIDE1-3-1D0YW8`: the format's version, the size (`4x3` for an oblong), then the board's
//! rank among all orders of its tiles and two check digits, in Crockford's base 32.

use super::board::{Board, Tile};
use super::error::BoardError;
use super::size::Size;

const PREFIX: &str = "SLIDE";
const VERSION: u32 = 1;
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const BASE: usize = DIGITS.len();
const CHECK_DIGITS: usize = 2;
/// The code of a 20x20 board has at most 580 digits.
const MAX_DIGITS: usize = 600;

pub fn share_code(board: &Board) -> String {
    let tiles = board.tiles();
    let mut rank = Vec::new();
    for (cell, tile) in tiles.iter().enumerate() {
        let smaller = tiles[cell..].iter().filter(|&later| later < tile).count();
        multiply_and_add(&mut rank, tiles.len() - cell, smaller);
    }
    let digits = rank.into_iter().rev().chain(check_digits(board));
    let digits: String = digits.map(|digit| char::from(DIGITS[digit])).collect();
    format!(
        "{PREFIX}{VERSION}-{}-{digits}",
        board.size().shortest_name()
    )
}

/// The first thing in `text` that is meant as a code: its offset, and its board.
pub(super) fn find(text: &str) -> Option<(usize, Result<Board, BoardError>)> {
    let upper = text.to_ascii_uppercase();
    upper.match_indices(PREFIX).find_map(|(offset, _)| {
        let word = upper[offset + PREFIX.len()..]
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
            .next()?;
        let (version, rest) = word.split_once('-')?;
        let board = match version.parse::<u32>().ok()? {
            VERSION => decode(rest).ok_or(BoardError::DamagedCode),
            0 => Err(BoardError::DamagedCode),
            _ => Err(BoardError::NewerCode),
        };
        Some((offset, board))
    })
}

fn decode(code: &str) -> Option<Board> {
    let (size, digits) = code.split_once('-')?;
    let size: Size = size.parse().ok()?;
    let digits: Option<Vec<usize>> = digits.bytes().take(MAX_DIGITS).map(digit_value).collect();
    let mut rank = digits?;
    let check = rank.split_off(rank.len().checked_sub(CHECK_DIGITS)?);

    // From the last cell back, each remainder says how many later tiles are smaller.
    let mut tiles: Vec<Tile> = Vec::new();
    for choices in 1..=size.cells() {
        let smaller = divide(&mut rank, choices) as Tile;
        for tile in &mut tiles {
            *tile += Tile::from(*tile >= smaller);
        }
        tiles.insert(0, smaller);
    }
    let board = Board::from_permutation(size, tiles);
    (rank.iter().all(|&digit| digit == 0) && check == check_digits(&board)).then_some(board)
}

fn digit_value(letter: u8) -> Option<usize> {
    let letter = match letter {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        other => other,
    };
    DIGITS.iter().position(|&digit| digit == letter)
}

fn check_digits(board: &Board) -> [usize; CHECK_DIGITS] {
    let mut bytes = Vec::from_iter(board.tiles().iter().map(|&tile| tile as u8));
    // An oblong with its sides swapped has the same tiles.
    if !board.size().is_square() {
        bytes.push(board.size().width() as u8);
    }
    let sum = crc32fast::hash(&bytes) as usize;
    [sum / BASE % BASE, sum % BASE]
}

/// `number` has its lowest digit first.
fn multiply_and_add(number: &mut Vec<usize>, factor: usize, mut carry: usize) {
    for digit in number.iter_mut() {
        carry += *digit * factor;
        *digit = carry % BASE;
        carry /= BASE;
    }
    while carry > 0 {
        number.push(carry % BASE);
        carry /= BASE;
    }
}

/// `number` has its highest digit first. Returns the remainder.
fn divide(number: &mut [usize], divisor: usize) -> usize {
    number.iter_mut().fold(0, |remainder, digit| {
        let dividend = remainder * BASE + *digit;
        *digit = dividend / divisor;
        dividend % divisor
    })
}
