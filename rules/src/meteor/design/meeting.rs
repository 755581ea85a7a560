//! What happens when two kinds of thing touch.

use super::action::{Action, Stat};
use super::blueprint::Blueprint;
use super::movement::Movement;
use super::names::{Filter, Side};
use super::rule::Event;
use super::thing::{Collision, Damage, Repeat};

const HARMLESS: Damage = Damage::Hits { hits: 0 };

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounce {
    /// The share of its speed that it keeps.
    pub share: f32,
    pub deflect: Option<f32>,
}

/// A touch, as one of the two sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meeting {
    pub takes: Damage,
    pub bounce: Option<Bounce>,
    pub repeat: Repeat,
    /// It cannot survive this.
    pub is_doomed: bool,
    /// One of the two cannot, so such touches are never more than the things that there are.
    pub is_fatal: bool,
}

/// One of two things, and a test of whether a filter matches it.
pub(super) struct Party<'a> {
    pub blueprint: &'a Blueprint,
    pub is: &'a dyn Fn(Filter) -> bool,
}

impl Party<'_> {
    fn entry_for(&self, other: &Party) -> Option<&Collision> {
        (self.blueprint.collides.iter()).rfind(|entry| (other.is)(entry.with))
    }

    fn ignores(&self, other: &Party) -> bool {
        self.blueprint.ignores.iter().any(|&it| (other.is)(it))
    }

    fn notices(&self, other: &Party) -> bool {
        let mut rules = self.blueprint.live_rules();
        rules.any(|(_, rule)| matches!(rule.on, Event::Touch { with } if (other.is)(with)))
    }

    /// What a touch does to this one, and whether it cannot survive that.
    fn takes_from(&self, other: &Party) -> (Damage, bool) {
        let (own, theirs) = (self.entry_for(other), other.entry_for(self));
        let (thing, side) = (self.blueprint, other.blueprint.side);
        let bounces = |entry: Option<&Collision>| entry.is_some_and(|it| it.bounce.is_some());
        let is_listed = (own.is_some() || theirs.is_some()) && !bounces(own) && !bounces(theirs);
        let usual = match (thing.side, side) {
            (Side::Prize, Side::Player) => Damage::All,
            (one, two) if !is_listed && !are_foes(one, two) && !is_blocked(one, two) => HARMLESS,
            (Side::Weapon | Side::Hazard, _) => Damage::Hits {
                hits: (!bounces(own)).into(),
            },
            _ => Damage::Hits {
                hits: other.blueprint.damage,
            },
        };
        let given = (own.and_then(|it| it.takes)).or(theirs.and_then(|it| it.deals));
        let takes = given.unwrap_or(usual);
        let can_be_spared = thing.side == Side::Player
            || thing.grace > 0
            || thing
                .rules
                .iter()
                .flat_map(|rule| &rule.r#do)
                .any(gains_hits)
            || thing.parts.iter().any(|part| part.armour);
        match takes {
            _ if thing.hits == 0 => (HARMLESS, false),
            Damage::Hits { hits } => (takes, hits >= thing.hits && !can_be_spared),
            _ => (takes, !can_be_spared),
        }
    }

    fn bounce_off(&self, other: &Party) -> Option<Bounce> {
        let entry = self.entry_for(other);
        let is_blocked = is_blocked(self.blueprint.side, other.blueprint.side);
        let share = entry
            .and_then(|it| it.bounce)
            .or(is_blocked.then_some(0.0))?;
        let deflect = entry.and_then(|it| it.deflect);
        (self.blueprint.movement != Movement::Still).then_some(Bounce { share, deflect })
    }
}

fn gains_hits(action: &Action) -> bool {
    matches!(
        action,
        Action::Change {
            stat: Stat::Hits,
            ..
        }
    )
}

fn are_foes(one: Side, other: Side) -> bool {
    use Side::*;
    matches!(
        (one.min(other), one.max(other)),
        (Weapon, Enemy | Wall) | (Player | Ally, Hazard | Enemy) | (Hazard, Wall) | (Player, Prize)
    )
}

fn is_blocked(mover: Side, by: Side) -> bool {
    use Side::*;
    by == Wall && matches!(mover, Player | Ally | Enemy | Prize)
}

/// `None` if the two pass through each other.
pub(super) fn meeting(this: &Party, other: &Party) -> Option<Meeting> {
    if this.ignores(other) || other.ignores(this) {
        return None;
    }
    let ((takes, is_doomed), (deals, dooms)) = (this.takes_from(other), other.takes_from(this));
    let bounce = this.bounce_off(other);
    let matters = (takes, deals) != (HARMLESS, HARMLESS)
        || bounce.or(other.bounce_off(this)).is_some()
        || this.notices(other)
        || other.notices(this);
    let entries = [this.entry_for(other), other.entry_for(this)];
    let repeats = entries.into_iter().filter_map(|entry| entry?.repeat);
    matters.then(|| Meeting {
        takes,
        bounce,
        repeat: repeats.max_by_key(|&it| it as u8).unwrap_or_default(),
        is_doomed,
        is_fatal: is_doomed || dooms,
    })
}
