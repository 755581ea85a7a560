//! A contact between two bodies, and a list that keeps only the earliest.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use bevy::ecs::prelude::*;

use super::components::Id;

/// More than a volley's torpedoes, which may all compete for the same meteors.
pub(super) const SHORTLIST_LENGTH: usize = 64;

/// The latest tick's contacts, earliest first. Some that could have no effect are left out.
#[derive(Resource, Debug, Default)]
pub struct Contacts(pub Vec<Contact>);

/// Contacts sort in the order in which they are resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contact {
    pub time: Moment,
    /// The one whose side comes first.
    pub striker: (Id, Entity),
    pub target: (Id, Entity),
    /// Where the two are among the candidates.
    pub(super) leaf: u32,
    pub(super) seeker: u32,
}

impl Ord for Contact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |contact: &Self| (contact.time, contact.striker.0, contact.target.0);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Contact {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How far through a tick, from 0 to 1. It holds the float's bits, which sort as the float does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

impl Moment {
    pub(super) const START: Self = Self::new(0.0);
    pub(super) const END: Self = Self::new(1.0);

    pub(super) const fn new(fraction: f32) -> Self {
        Self(fraction.to_bits())
    }

    pub fn fraction(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// One body's earliest contacts.
#[derive(Default)]
pub(super) struct Shortlist {
    pub contacts: BinaryHeap<Contact>,
    /// Contacts after this one are left out.
    pub cutoff: Option<Contact>,
}

impl Shortlist {
    /// Adds a contact, and drops the latest if there are then too many.
    pub fn offer(&mut self, contact: Contact) {
        if self.cutoff.is_none_or(|cutoff| contact < cutoff) {
            self.contacts.push(contact);
            if self.contacts.len() > SHORTLIST_LENGTH {
                self.contacts.pop();
                self.cutoff = self.contacts.peek().copied();
            }
        }
    }

    /// Adds a contact that the body is not expected to survive, and drops those after it.
    pub fn offer_last(&mut self, contact: Contact) {
        if self.cutoff.is_none_or(|cutoff| contact < cutoff) {
            while self.contacts.peek().is_some_and(|&later| later > contact) {
                self.contacts.pop();
            }
            self.contacts.push(contact);
            self.cutoff = Some(contact);
        }
    }
}
