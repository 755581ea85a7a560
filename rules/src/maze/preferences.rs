//! The editor's options, which all players share.

use serde::{Deserialize, Serialize};

use super::board::Tile;
use super::shading::Colour;
use super::survey::Overlays;
use crate::store::Stored;

/// Ready-made colours for wall, path, entry and exit. The first is the default.
pub const SCHEMES: [(&str, [Colour; 4]); 4] = [
    (
        "Slate",
        [[38, 49, 92], [222, 229, 246], [0, 158, 115], [226, 84, 24]],
    ),
    (
        "Night",
        [
            [84, 104, 186],
            [13, 18, 38],
            [91, 227, 160],
            [255, 132, 147],
        ],
    ),
    (
        "Hedge",
        [[34, 92, 62], [236, 224, 190], [36, 112, 214], [200, 52, 84]],
    ),
    (
        "Paper",
        [[16, 16, 20], [255, 255, 255], [0, 138, 100], [213, 74, 0]],
    ),
];

/// Colours whose red, green and blue differ by less than this in all are hard to tell apart.
const LEAST_DIFFERENCE: u32 = 60;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Wall, path, entry and exit.
    pub colours: [Colour; 4],
    pub overlays: Overlays,
    pub fog: bool,
    /// Whether tiles that lie on a lattice are shown with thin walls.
    pub thin_walls: bool,
}

impl Stored for Preferences {
    const VERSION: u32 = 2;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            colours: SCHEMES[0].1,
            overlays: Overlays::default(),
            fog: false,
            thin_walls: false,
        }
    }
}

impl Preferences {
    /// Two tiles whose colours are nearly the same, if there are any.
    pub fn look_alikes(&self) -> Option<(Tile, Tile)> {
        let difference = |one: Tile, other: Tile| -> u32 {
            let parts = self.colours[one as usize]
                .into_iter()
                .zip(self.colours[other as usize]);
            parts
                .map(|(one, other)| u32::from(one.abs_diff(other)))
                .sum()
        };
        (Tile::ALL.into_iter())
            .flat_map(|one| {
                Tile::ALL[one as usize + 1..]
                    .iter()
                    .map(move |&other| (one, other))
            })
            .find(|&(one, other)| difference(one, other) < LEAST_DIFFERENCE)
    }
}
