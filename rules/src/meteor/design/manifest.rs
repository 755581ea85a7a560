//! `pack.ron`.

use super::journey::{Difficulty, Sector};
use super::look::ImageName;
use super::macros::{field_info, group, slot};
use super::read::{Read, Review, Slot};
use super::reader::Reader;
use crate::meteor::error::Problems;
use crate::meteor::media::Media;
use crate::meteor::version::{self, VERSION};
use crate::ron_syntax::{self, Node};

group! {
    pub struct Manifest {
        /// Always 2.
        version: u32;
        /// The pack's name on the title screen.
        name: String;
        /// Who made it.
        author: String = "\"\"";
        /// A sentence or two for the title screen.
        description: String = "\"\"";
        /// A picture for the title screen, best twice as wide as it is high.
        cover: Option<ImageName>;
        /// The most players.
        players: u32 = "2", 1.0..=2.0;
        /// What the results say once the last level is won.
        ending: String = "\"\"";
        /// The last level comes again and again, and the game cannot be won.
        endless: bool;
        /// Up to five for the players to choose from, easiest first. The middle one is the usual.
        difficulties: Vec<Difficulty>, 0.0..=5.0;
        /// Its levels in groups, for its map. With these, a run is saved and can be continued.
        sectors: Vec<Sector>, 0.0..=20.0;
    }
}

impl Review for Manifest {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        if let Some(name) = node.find("name").filter(|_| self.name.trim().is_empty()) {
            reader.refuse(name, "a pack needs a name");
        }
    }
}

impl Manifest {
    /// With no `media`, its cover is taken on trust.
    pub fn parse(source: &str, media: Option<&Media>) -> Result<Self, Problems> {
        ron_syntax::read(source, |file| {
            version::read(file, VERSION).map_err(|problem| vec![problem])?;
            let mut reader = Reader {
                media,
                ..Reader::default()
            };
            let manifest = Self::from_node(file, &Slot::UNNAMED, &mut reader);
            let problems = reader.problems;
            problems.is_empty().then_some(manifest).ok_or(problems)
        })
    }
}
