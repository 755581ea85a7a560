//! What makes a long campaign: upgrades to choose between levels, difficulties and sectors.

use super::look::{ImageName, Sprite};
use super::macros::{field_info, group, slot};
use super::read::Review;
use super::reader::Reader;
use super::rule::Rule;
use crate::ron_syntax::Node;

group! {
    pub struct Upgrade {
        /// Its name for players.
        name: String;
        /// What it does, in a sentence.
        about: String = "\"\"";
        /// Its picture on its card.
        icon: Sprite;
        /// How often it can be taken. Its rules act once for each time.
        most: u32 = "1", 1.0..=20.0;
        /// It is offered only once the upgrade of this name has been taken.
        needs: Option<String>;
        /// These hold in every level from then on. They are the ships', unless they say `of` what.
        rules: Vec<Rule>, 0.0..=8.0;
    }
}

impl Review for Upgrade {
    fn review(&mut self, node: &Node, reader: &mut Reader) {
        if self.rules.is_empty() {
            reader.warn(node, "this upgrade has no effect: it has no `rules`");
        }
    }
}

/// Each name is its own, and each `needs` names another.
pub(super) fn check_names(upgrades: &[Upgrade], list: &Node, reader: &mut Reader) {
    let names = Vec::from_iter(upgrades.iter().map(|upgrade| upgrade.name.as_str()));
    for (index, (upgrade, node)) in upgrades.iter().zip(list.listed()).enumerate() {
        if names[..index].contains(&names[index]) {
            reader.refuse(
                node.find("name").unwrap_or(node),
                "another upgrade has this name",
            );
        }
        if let Some(needs) = upgrade.needs.as_deref().filter(|it| !names.contains(it)) {
            reader.unknown(node.find("needs").unwrap_or(node), "upgrade", needs, &names);
        }
    }
}

group! {
    pub struct Difficulty {
        /// Its name for players.
        name: String;
        /// A few words about it.
        about: String = "\"\"";
    }
}

impl Review for Difficulty {}

group! {
    pub struct Sector {
        /// Its name on the map.
        name: String;
        /// How many levels it has.
        levels: u32, 1.0..=20.0;
        /// Its picture on the map. By default that is its first level's background.
        picture: Option<ImageName>;
    }
}

impl Review for Sector {}
