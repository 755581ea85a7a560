//! What a player's profile keeps.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::game::{Contest, Deal, Game};
use super::outcome::{Category, Outcome};
use super::size::Size;
use super::statistics::Statistics;
use crate::random::Random;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub options: Options,
    /// Every win and DNF, oldest first.
    pub results: Vec<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub shuffles: usize,
    /// Deal uniformly random boards, and ignore `shuffles`.
    pub random_boards: bool,
    /// After a win, deal the same size again and not the next one up.
    pub keep_size: bool,
    pub hover_moves: bool,
    /// The keys steer the gap, and not the tile.
    pub keys_move_gap: bool,
    pub show_timing: bool,
    pub tiles: TileStyle,
    pub picture: Picture,
    pub numbers_on_picture: bool,
    pub numbers_on_colours: bool,
    /// Tiles jump, and do not slide.
    pub instant_moves: bool,
    pub contest: Contest,
}

impl Options {
    /// That of the games which these options deal.
    pub fn category(&self, size: Size) -> Category {
        Category {
            size,
            contest: self.contest,
            deal: match self.random_boards {
                true => Deal::Random,
                false => Deal::Shuffles(self.shuffles),
            },
        }
    }

    pub fn deal(&self, size: Size, random: &mut Random) -> Game {
        let board = match self.random_boards {
            true => Board::random(size, random),
            false => Board::shuffled(size, self.shuffles, random),
        };
        Game::new(board, self.category(size).deal).in_contest(self.contest)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shuffles: 100,
            random_boards: false,
            keep_size: false,
            hover_moves: false,
            keys_move_gap: false,
            show_timing: true,
            tiles: TileStyle::Rows,
            picture: Picture::Lagoon,
            numbers_on_picture: true,
            numbers_on_colours: true,
            instant_moves: false,
            contest: Contest::Speed,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TileStyle {
    Numbers,
    Rows,
    Fringe,
    Grids,
    Picture,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Picture {
    Lagoon,
    StainedGlass,
    Orrery,
    /// The copy in the player's folder.
    Own,
}

impl crate::profile::Record for Record {
    const FIELD: &'static str = "slider";
}

impl Record {
    /// Those that have results, the smallest boards first.
    pub fn categories(&self) -> Vec<Category> {
        let all = BTreeSet::from_iter(self.results.iter().map(Outcome::category));
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|category| category.size.cells());
        all
    }

    pub fn results_in(&self, category: Category) -> impl DoubleEndedIterator<Item = &Outcome> {
        (self.results.iter()).filter(move |result| result.category() == category)
    }

    pub fn statistics(&self, category: Category) -> Statistics {
        Statistics::of(self.results_in(category))
    }

    /// Takes back the DNF of a game that the player has returned to.
    pub fn withdraw(&mut self, dnf: &Outcome) {
        let is_same =
            |kept: &Outcome| kept.dnf && (kept.millis, &kept.board) == (dnf.millis, &dnf.board);
        if let Some(index) = self.results.iter().rposition(is_same) {
            self.results.remove(index);
        }
    }
}
