//! The order in which tiles go home: always the top row or the left column of what remains,
//! whichever is shorter, until the last 2x2 corner.

use std::ops::Range;

use crate::slider::board::Tile;
use crate::slider::size::Size;

pub struct Order {
    /// Every tile, first to last.
    pub tiles: Vec<Tile>,
    /// Each tile's index in `tiles`. The gap's comes after them all.
    pub turns: Vec<u16>,
    /// The turns of tiles that can only go home together, as the last two of a line must.
    groups: Vec<Range<usize>>,
}

impl Order {
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width(), size.height());
        let tile = |row, column| (row * width + column + 1) as Tile;
        let (mut tiles, mut groups) = (Vec::new(), Vec::new());
        let (mut top, mut left) = (0, 0);
        while height - top > 2 || width - left > 2 {
            let first = tiles.len();
            if height - top >= width - left {
                tiles.extend((left..width).map(|column| tile(top, column)));
                top += 1;
            } else {
                tiles.extend((top..height).map(|row| tile(row, left)));
                left += 1;
            }
            let last_two = tiles.len() - 2..tiles.len();
            groups.extend((first..last_two.start).map(|turn| turn..turn + 1));
            groups.push(last_two);
        }
        groups.push(tiles.len()..tiles.len() + 3);
        tiles.extend([tile(top, left), tile(top, left + 1), tile(top + 1, left)]);

        let mut turns = vec![tiles.len() as u16; size.cells()];
        for (turn, &tile) in (0..).zip(&tiles) {
            turns[usize::from(tile)] = turn;
        }
        Self {
            tiles,
            turns,
            groups,
        }
    }

    /// The turn of the first tile that is not at home.
    pub fn placed(&self, board: &[Tile]) -> usize {
        let is_home = |&&tile: &&Tile| board[home(tile)] == tile;
        self.tiles.iter().take_while(is_home).count()
    }

    /// The turns of the group that holds this one; none after the last tile.
    pub fn group(&self, turn: usize) -> Range<usize> {
        let group = self.groups.iter().find(|group| group.contains(&turn));
        group.cloned().unwrap_or(turn..turn)
    }
}

pub fn home(tile: Tile) -> usize {
    usize::from(tile) - 1
}
