//! The two maze files: `0 1 S E` for tiles, and RON for thin walls.

use std::fmt::{self, Debug};

use super::board::{Maze, Tile};
use super::place::Spot;

/// Of the RON file.
pub const VERSION: u32 = 1;

impl Maze {
    /// That of the file that [`Maze::to_text`] gives.
    pub fn extension(&self) -> &'static str {
        if self.has_thin_walls() { "ron" } else { "txt" }
    }

    pub fn to_text(&self) -> String {
        if self.has_thin_walls() {
            return self.to_ron();
        }
        let mut text = format!("{} {}\n", self.rows(), self.cols()).into_bytes();
        text.reserve(self.tiles().len() + self.rows());
        for row in self.tiles().chunks(self.cols()) {
            text.extend(row.iter().map(|tile| tile.symbol() as u8));
            text.push(b'\n');
        }
        String::from_utf8(text).unwrap_or_default()
    }

    /// The same for equal mazes, in every version.
    pub fn fingerprint(&self) -> u32 {
        let text = self.to_text();
        let start = text.find("grid").filter(|_| self.has_thin_walls());
        crc32fast::hash(&text.as_bytes()[start.unwrap_or_default()..])
    }

    fn to_ron(&self) -> String {
        let tiling = self.tiling();
        let place = |spot: Spot| format!("{}, {}", spot.row() + 1, spot.col() + 1);
        let [entries, exits] = [Tile::Entry, Tile::Exit].map(|kind| {
            Vec::from_iter(self.spots_of(kind).map(|spot| format!("({})", place(spot))))
        });
        let (mut gaps, mut cells) = (Vec::new(), String::with_capacity(self.tiles().len()));
        for row in 0..self.rows() {
            cells += "        \"";
            for spot in (0..tiling.row_len(row)).map(|col| Spot::new(row, col)) {
                let mut passages = self.passages_of(spot);
                for side in self.gaps_of(spot) {
                    gaps.push(format!("({}, {})", place(spot), side + 1));
                    passages ^= 1 << side;
                }
                let forward = tiling.forward_sides(spot);
                let digit = passages >> forward.start & ((1 << forward.len()) - 1);
                cells.push(if self.is_open(spot) {
                    char::from(b'0' + digit)
                } else {
                    '.'
                });
            }
            cells += "\",\n";
        }
        let [entries, exits, gaps] = [entries, exits, gaps].map(|list| list.join(", "));
        format!(
            "Maze(\n    version: {VERSION},\n    grid: {:?},\n    entries: [{entries}],\n    \
             exits: [{exits}],\n    gaps: [{gaps}],\n    cells: [\n{cells}    ],\n)\n",
            self.grid()
        )
    }
}

impl Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_text())
    }
}
