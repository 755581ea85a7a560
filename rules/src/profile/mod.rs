//! Players, and what they have done in every scene.

mod identity;
mod roster;

use serde::{Deserialize, Serialize};

pub use identity::{Identity, IdentityError};
pub use roster::{Listing, PlayerKey, Roster, RosterError};

use crate::store::Stored;
use crate::{maze, meteor, nonogram, slider, text};

/// One player: who they are, and one record per scene.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub identity: Identity,
    #[serde(default)]
    pub meteor: meteor::Record,
    #[serde(default)]
    pub slider: slider::Record,
    #[serde(default)]
    pub maze: maze::Record,
    #[serde(default)]
    pub nonogram: nonogram::Record,
}

impl Profile {
    /// The names of the fields in [`Profile::summary_line`].
    pub const SUMMARY_HEADER: &str = "Gamer ID,First name,Last name,Games,High score,Total score,Best level,Torpedoes,Hits,Play time";

    /// The player and their Meteor Blaster totals, as one comma-separated line.
    pub fn summary_line(&self) -> String {
        let (
            Identity {
                gamer_id,
                first_name,
                last_name,
            },
            record,
        ) = (&self.identity, &self.meteor);
        let figures = [
            record.games_played,
            record.high_score,
            record.total_score,
            record.best_level.into(),
            record.torpedoes_fired,
            record.meteors_hit,
        ];
        let names = [gamer_id, first_name, last_name].map(String::clone);
        text::csv_line(
            names
                .into_iter()
                .chain(figures.map(|figure| figure.to_string()))
                .chain([text::clock(record.play_seconds)]),
        )
    }
}

impl Stored for Profile {
    const VERSION: u32 = 1;
}
