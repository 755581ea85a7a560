//! One level with all that it uses, compiled: names are indices, and shorthands are rules.

use std::sync::Arc;

use super::blueprint::{Blueprint, title_of};
use super::goal::Goal;
use super::layout::{Counter, Design};
use super::meeting::Meeting;
use super::names::{Filter, KindId};
use super::rule::Rule;
use crate::meteor::level::Level;

#[derive(Debug, Clone, PartialEq)]
pub struct Stage {
    pub level: Level,
    pub design: Design,
    /// Every thing that can come to be in the level, by [`KindId`].
    pub things: Vec<Arc<Blueprint>>,
    /// Those to choose from, or the only one.
    pub ships: Vec<KindId>,
    pub counters: Vec<Counter>,
    pub goals: Vec<Goal>,
    /// The level's own, and those that its waves and goals stand for.
    pub rules: Vec<Rule>,
    /// How many waves must come before it is clear.
    pub waves: u32,
    /// The most things that there can be.
    pub budget: u32,
    /// The filters that things steer by or aim at.
    pub sought: Vec<Filter>,
    pub meteors: Filter,
    /// Every sound that it names.
    pub sounds: Vec<String>,
    pub(super) groups: Vec<Members>,
    /// A row for each kind, of its meetings with every kind.
    pub(super) meetings: Vec<Option<Meeting>>,
}

/// The kinds that a filter matches.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Members {
    pub name: String,
    pub list: Vec<KindId>,
    pub has: Vec<bool>,
}

impl Stage {
    #[inline]
    pub fn thing(&self, kind: KindId) -> &Arc<Blueprint> {
        &self.things[kind.index()]
    }

    /// The ship of a player who has made this choice.
    pub fn ship(&self, choice: u8) -> KindId {
        *self
            .ships
            .get(usize::from(choice))
            .unwrap_or(&self.ships[0])
    }

    pub fn kinds(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.things.len() as u16).map(KindId)
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds().find(|&kind| self.thing(kind).name() == name)
    }

    #[inline]
    pub fn matches(&self, filter: Filter, kind: KindId) -> bool {
        self.groups[filter.index()].has[kind.index()]
    }

    pub fn members(&self, filter: Filter) -> &[KindId] {
        &self.groups[filter.index()].list
    }

    /// What to call a filter's things in front of players.
    pub fn title(&self, filter: Filter) -> String {
        let name = &self.groups[filter.index()].name;
        match self.kind_named(name) {
            Some(kind) => self.thing(kind).title.clone(),
            None => title_of(name),
        }
    }

    /// What a touch of `other` means to `kind`; `None` if they pass through each other.
    #[inline]
    pub fn meeting(&self, kind: KindId, other: KindId) -> Option<&Meeting> {
        self.meetings[kind.index() * self.things.len() + other.index()].as_ref()
    }

    /// Whether `kind` is the striker when it touches `other`, which settles the order of touches
    /// at one moment. Of two of a kind, the older is.
    #[inline]
    pub fn strikes(&self, kind: KindId, other: KindId) -> bool {
        (self.thing(kind).side, kind) < (self.thing(other).side, other)
    }
}
