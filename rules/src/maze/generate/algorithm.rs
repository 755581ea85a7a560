//! The algorithms, by name.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    #[default]
    Backtracker,
    Prim,
    Kruskal,
    Wilson,
    Eller,
    HuntAndKill,
    Division,
}

impl Algorithm {
    pub const ALL: [Self; 7] = [
        Self::Backtracker,
        Self::Prim,
        Self::Kruskal,
        Self::Wilson,
        Self::Eller,
        Self::HuntAndKill,
        Self::Division,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Backtracker => (
                "backtracker",
                "Backtracker",
                "Long corridors and few dead ends.",
            ),
            Self::Prim => ("prim", "Prim", "Spreads out, with many dead ends."),
            Self::Kruskal => ("kruskal", "Kruskal", "Joins scraps into an even texture."),
            Self::Wilson => ("wilson", "Wilson", "Makes every maze equally likely."),
            Self::Eller => ("eller", "Eller", "Builds one row at a time."),
            Self::HuntAndKill => (
                "hunt-and-kill",
                "Hunt-and-kill",
                "Winds about, then hunts for a gap.",
            ),
            Self::Division => (
                "division",
                "Recursive division",
                "Long straight walls and boxy rooms.",
            ),
        }
    }
}
