//! Which tables each shape of board gets. A board that is wider than tall is solved as its
//! transpose, so only upright shapes are listed.

use super::cache::file_name;
use crate::slider::size::Size;

/// The most cells that a board with an optimal solver has.
pub const OPTIMAL_CELLS: usize = 16;

pub struct Recipe {
    /// Pictures of the goal, row by row. `a` and `b` mark the homes of two patterns, all of one
    /// size, and any other tile counts by its Manhattan distance.
    pub splits: &'static [&'static str],
    /// The search knows every pair of equal move sequences up to this length.
    pub longest_repeat: usize,
    /// What the names of this shape's tables start with.
    pub prefix: &'static str,
    /// The rest of those names; none if the tables take only a moment to build.
    pub cached: &'static [&'static str],
}

/// Turned and mirrored, all eight patterns come down to two databases.
const FOUR_BY_FOUR: Recipe = Recipe {
    splits: &[
        "aaa. aaaa bbbb bbb.",
        "aabb aabb aabb .ab.",
        ".aaa aaaa bbbb bbb.",
        ".abb aabb aabb aab.",
    ],
    longest_repeat: 14,
    prefix: "",
    cached: &["repeats-14", "pattern-5", "pattern-4"],
};

const THREE_BY_FIVE: Recipe = Recipe {
    splits: &["aaa aaa abb bbb bb."],
    longest_repeat: 10,
    prefix: "3x5-",
    cached: &["repeats-10", "pattern-8224", "pattern-5"],
};

const TWO_BY_SEVEN: Recipe = Recipe {
    splits: &["aa aa aa .b bb bb b.", "aa aa aa b. bb bb b."],
    longest_repeat: 12,
    prefix: "2x7-",
    cached: &["repeats-12", "pattern-3884", "pattern-4", "pattern-3888"],
};

const TWO_BY_EIGHT: Recipe = Recipe {
    splits: &["aa aa aa a. bb bb bb b.", "aa aa aa .a bb bb bb b."],
    longest_repeat: 16,
    prefix: "2x8-",
    cached: &["repeats-16", "pattern-0", "pattern-5"],
};

pub static RECIPES: [((usize, usize), Recipe); 11] = [
    ((2, 2), Recipe::uncached(&["aa a."])),
    ((2, 3), Recipe::uncached(&["aa aa a."])),
    ((2, 4), Recipe::uncached(&["aa aa aa a."])),
    ((2, 5), Recipe::uncached(&["aa aa bb bb .."])),
    ((2, 6), Recipe::uncached(&["aa aa a. bb bb b."])),
    ((2, 7), TWO_BY_SEVEN),
    ((2, 8), TWO_BY_EIGHT),
    ((3, 3), Recipe::uncached(&["aaa aaa a.."])),
    ((3, 4), Recipe::uncached(&["aaa aa. bbb bb."])),
    ((3, 5), THREE_BY_FIVE),
    ((4, 4), FOUR_BY_FOUR),
];

impl Recipe {
    const fn uncached(splits: &'static [&'static str]) -> Self {
        Self {
            splits,
            longest_repeat: 8,
            prefix: "",
            cached: &[],
        }
    }
}

/// The index in [`RECIPES`] for this size or its transpose.
pub fn index_of(size: Size) -> Option<usize> {
    let sides = [(size.width(), size.height()), (size.height(), size.width())];
    RECIPES.iter().position(|(shape, _)| sides.contains(shape))
}

/// The names of the files in which the tables for `size` are kept, if they are worth keeping.
pub fn cache_files(size: Size) -> Vec<String> {
    let names = |Recipe { prefix, cached, .. }: &Recipe| {
        let name = |table| file_name(&format!("{prefix}{table}"));
        cached.iter().map(name).collect()
    };
    index_of(size).map_or(Vec::new(), |index| names(&RECIPES[index].1))
}
