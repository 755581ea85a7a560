//! Decides, for each tick, how each kind of thing takes part in the search for contacts.
//!
//! The most numerous kinds are *swept*: as they move, they look themselves up in a grid, and nearly
//! all find nothing. So no two swept kinds may meet. The rest are *listed*, and those that others
//! have to find go into a tree. This changes the cost of a tick, and never its outcome.

use std::cmp::Reverse;

use rules::meteor::design::{KindId, Stage};

use super::census::Census;
use super::entry::is_crowd;

/// Fewer than this are not worth a wider search by all the swept.
const FEW: u32 = 32;

/// A body takes part twice over if it is the striker in some contacts and the target in others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Striker,
    Target,
}

pub(super) const PARTS: [Part; 2] = [Part::Striker, Part::Target];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Role {
    pub is_swept: bool,
    /// For each part: the number of its group of leaves in the tree, if it has any.
    pub leaves: [Option<u32>; 2],
    /// For each part: what it searches the tree for.
    pub wants: [Wants; 2],
}

/// Groups of leaves, a bit for each. Past 32 they share bits, so each leaf is checked too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Wants {
    /// One of the two cannot survive the contact.
    pub fatal: u32,
    pub lasting: u32,
}

pub(super) fn bit(group: u32) -> u32 {
    1 << (group % u32::BITS)
}

impl Role {
    pub fn is_listed(&self) -> bool {
        !self.is_swept && (self.leaves != [None; 2] || self.wants != [Wants::default(); 2])
    }
}

pub(super) fn cast(roles: &mut Vec<Role>, stage: &Stage, census: &Census) {
    roles.clear();
    roles.resize(stage.things.len(), Role::default());
    let population = |kind: KindId| &census.kinds[kind.index()];
    let mut present = Vec::from_iter(stage.kinds().filter(|&kind| population(kind).alive > 0));
    present.sort_by_key(|&kind| Reverse(population(kind).alive));

    let mut swept: Vec<KindId> = Vec::new();
    for &kind in &present {
        let (blueprint, meets) = (stage.thing(kind), |it: &KindId| {
            stage.meeting(kind, *it).is_some()
        });
        // To list a few of a crowd, the whole crowd would have to be read.
        let fits_crowd = is_crowd(blueprint)
            && (swept.first())
                .is_some_and(|&it| population(kind).reach() < 4.0 * population(it).reach());
        if (population(kind).alive >= FEW || fits_crowd)
            && blueprint.length.is_none()
            && present.iter().any(meets)
            && !swept.iter().chain([&kind]).any(meets)
        {
            roles[kind.index()].is_swept = true;
            swept.push(kind);
        }
    }

    let mut groups = 0..;
    for &striker in &present {
        for &target in &present {
            let strikes = striker == target || stage.strikes(striker, target);
            let Some(meeting) = stage.meeting(striker, target).filter(|_| strikes) else {
                continue;
            };
            let (seeker, found, part) = match roles[striker.index()].is_swept {
                true => (striker, target, Part::Striker as usize),
                false => (target, striker, Part::Target as usize),
            };
            let group = &mut roles[found.index()].leaves[1 - part];
            *group = group.or_else(|| groups.next());
            let group = group.map_or(0, bit);
            let wants = &mut roles[seeker.index()].wants[part];
            *if meeting.is_fatal {
                &mut wants.fatal
            } else {
                &mut wants.lasting
            } |= group;
        }
    }
}
