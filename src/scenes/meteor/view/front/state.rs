//! Which page is up, and what has been chosen on the way to a game.

use rules::meteor::{Checkpoint, Mode, Record, Setup};
use rules::profile::PlayerKey;

use crate::app::Players;
use crate::scenes::meteor::action::{Action, Crew};
use crate::scenes::meteor::levels::Origin;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::packs::Listing;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Title,
    /// This player chooses a ship.
    Hangar(usize),
    Map,
    Pilot,
    Guide,
}

#[derive(Default)]
pub struct Front {
    pub page: Page,
    pub crew: Crew,
    origin: Option<Origin>,
}

/// What the pages read.
pub struct Sight<'a> {
    pub players: &'a Players,
    pub live: &'a LiveLevels,
    pub record: &'a Record,
    pub saved: Option<&'a Checkpoint>,
}

impl Sight<'_> {
    pub fn pack(&self) -> Option<&Listing> {
        (self.live.packs.iter())
            .find(|pack| matches!(&self.live.origin, Origin::Pack(path) if *path == pack.path))
    }

    pub fn board(&self) -> &Record {
        self.record.board(self.live.board.as_deref())
    }

    /// Who can be player two. The guest's profile serves any number of people.
    pub fn partners(&self) -> Vec<PlayerKey> {
        let allows_two = self.live.origin.mode().allows_two_players()
            && self.pack().is_none_or(|it| it.manifest.players > 1);
        let others = self
            .players
            .registered()
            .iter()
            .map(|(key, _)| key)
            .filter(|key| *key != self.players.key());
        [&PlayerKey::Guest]
            .into_iter()
            .chain(others)
            .filter(|_| allows_two)
            .cloned()
            .collect()
    }
}

impl Front {
    /// Forgets the choices that no longer apply.
    pub fn follow(&mut self, sight: &Sight) {
        let LiveLevels {
            origin, campaign, ..
        } = sight.live;
        if self.origin.as_ref() != Some(origin) {
            (self.origin, self.page) = (Some(origin.clone()), Page::Title);
            let usual = Setup::new(Mode::default(), 0, campaign.clone());
            (self.crew.ships, self.crew.difficulty) = (usual.ships, usual.difficulty);
        }
        let partners = sight.partners();
        if self
            .crew
            .partner
            .as_ref()
            .is_some_and(|it| !partners.contains(it))
        {
            self.crew.partner = partners.into_iter().next();
        }
    }

    /// Goes to the hangar if there is anything to choose there, and else to the game.
    pub fn embark(&mut self, sight: &Sight, practice: Option<u32>) -> Option<Action> {
        let campaign = &sight.live.campaign;
        self.crew.practice = practice;
        let has_choices = campaign
            .difficulties()
            .len()
            .max(campaign.stage(1).ships.len())
            > 1;
        if has_choices {
            self.page = Page::Hangar(0);
        }
        (!has_choices).then(|| Action::Play(self.crew.clone()))
    }
}
