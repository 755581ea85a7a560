//! What each contact does: bounces, `Touch` rules and damage.

use std::mem;

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Bounce, Event, Meeting, Repeat, Side};

use super::collisions::{Candidates, Member};
use super::components::{Body, Id, Touches};
use super::contacts::{Contact, Contacts};
use super::director::{Actor, Cue, Director, direct};
use super::shapes::separation;
use super::space::{MAX_SPEED, direction};

/// A bounce leaves this much room, so that rounding does not keep the two in touch.
const CLEARANCE: f32 = 0.01;
/// A thing forgets the oldest of what it has touched once, past this many.
const MAX_TOUCHES: usize = 4096;

/// Resolves the contacts in order, and searches again whenever a body outlives its cutoff.
pub(super) fn resolve(world: &mut World) {
    let mut candidates = mem::take(&mut *world.resource_mut::<Candidates>());
    let mut contacts = mem::take(&mut world.resource_mut::<Contacts>().0);
    contacts.clear();
    direct(world, |director| {
        director.game.round.is_over_budget |= candidates.is_over_budget;
        let (mut resolved, mut after, mut bounced) = (0, None, EntityHashSet::new());
        loop {
            let cutoffs =
                candidates.find_contacts((director.stage, director.field), after, &mut contacts);
            let outlived = cutoffs.into_iter().find(|&(cutoff, body)| {
                while let Some(contact) = contacts.get(resolved).filter(|&&next| next <= cutoff) {
                    director.resolve(contact, &candidates, &mut bounced);
                    resolved += 1;
                }
                !director.is_gone(body)
            });
            let Some((cutoff, _)) = outlived else { break };
            after = Some(cutoff);
            contacts.truncate(resolved);
            candidates.remove(|body| director.is_gone(body));
        }
        for contact in &contacts[resolved..] {
            director.resolve(contact, &candidates, &mut bounced);
        }
    });
    *world.resource_mut::<Candidates>() = candidates;
    world.resource_mut::<Contacts>().0 = contacts;
}

/// How two things lay as they touched.
struct Touch {
    /// The unit vector from the striker to the target.
    normal: Vec2,
    /// From the striker's middle to the target's.
    offset: Vec2,
}

impl Director<'_> {
    fn resolve(
        &mut self,
        contact: &Contact,
        candidates: &Candidates,
        bounced: &mut EntityHashSet,
    ) -> Option<()> {
        let pair @ [striker, target] = [
            self.actor(contact.striker.1)?,
            self.actor(contact.target.1)?,
        ];
        let meetings = [
            self.stage.meeting(striker.thing.kind, target.thing.kind)?,
            self.stage.meeting(target.thing.kind, striker.thing.kind)?,
        ];
        let (mut members, mut time) = (candidates.members(contact), contact.time.fraction());
        // After a bounce, it has not gone as far as it was going to.
        if pair.iter().any(|actor| bounced.contains(&actor.entity)) {
            for (member, actor) in members.iter_mut().zip(pair) {
                let start = member.body.position;
                member.body.velocity = self.field.way(start, actor.body.position, member.wraps);
            }
            time = members[0].time_of_contact(&members[1], self.field)?;
        }
        let bounces = meetings.map(|meeting| meeting.bounce);
        let touch = (bounces != [None; 2]).then(|| self.part(pair, members, bounces, time));
        bounced.extend(
            (0..2)
                .filter(|&it| bounces[it].is_some())
                .map(|it| pair[it].entity),
        );

        if meetings[0].is_fatal || self.counts(&striker, target.id, meetings[0]) {
            for (this, other) in [(target, striker), (striker, target)] {
                let (stage, cue) = (self.stage, Cue::between(this, Some(other)));
                let is_for_it = |on| matches!(on, Event::Touch { with } if stage.matches(with, other.thing.kind));
                if !self.blueprint(&this).rules.is_empty() {
                    self.happen(cue, is_for_it);
                }
            }
            for (victim, by, meeting) in [
                (target, striker, meetings[1]),
                (striker, target, meetings[0]),
            ] {
                let is_ours = self.blueprint(&by).side <= Side::Ally;
                let player = by.thing.player.or(is_ours.then_some(0));
                self.hurt(victim.entity, meeting.takes, Some(by), player);
            }
        }
        // Last, so that the rules see how fast they came together.
        if let Some(touch) = touch {
            self.rebound(pair, members, bounces, &touch);
        }
        Some(())
    }

    /// Whether a touch that both may survive counts in this tick.
    fn counts(&mut self, striker: &Actor, target: Id, meeting: &Meeting) -> bool {
        let now = self.game.tick;
        let until = match meeting.repeat {
            Repeat::Always => return true,
            Repeat::Entering => now + 1,
            Repeat::Once => u64::MAX,
        };
        let mut entity = self.world.entity_mut(striker.entity);
        let mut touches = entity.entry::<Touches>().or_default();
        let touches = &mut touches.get_mut().0;
        let is_new = touches
            .insert(target, until)
            .is_none_or(|until| until < now);
        if is_new && touches.len().is_power_of_two() {
            touches.retain(|_, until| *until >= now);
        }
        if touches.len() > MAX_TOUCHES {
            touches.pop_first();
        }
        is_new
    }

    /// Moves those that bounce out of each other. They keep what they slid along the surface.
    fn part(
        &mut self,
        pair: [Actor; 2],
        [a, b]: [Member; 2],
        bounces: [Option<Bounce>; 2],
        time: f32,
    ) -> Touch {
        let (field, wraps) = (self.field, a.wraps && b.wraps);
        let start = field.way(a.body.position, b.body.position, wraps);
        let offset = start + (b.body.velocity - a.body.velocity) * time;
        let (normal, apart) = separation(offset, [a.half, b.half]);
        let [from, to] = pair.map(|actor| actor.body.position);
        let since = field.way(from + offset, to, wraps);
        let depth = a.body.radius + b.body.radius + CLEARANCE - apart - since.dot(normal);
        let each = depth.max(0.0) / bounces.iter().flatten().count() as f32;
        for (index, sign) in [(0, -1.0), (1, 1.0)] {
            let wraps = self.blueprint(&pair[index]).wraps();
            if bounces[index].is_some() {
                self.change_body(&pair[index], |body| {
                    let position = body.position + normal * sign * each;
                    body.position = if wraps {
                        field.wrap(position)
                    } else {
                        position
                    };
                });
            }
        }
        Touch { normal, offset }
    }

    fn rebound(
        &mut self,
        pair: [Actor; 2],
        members: [Member; 2],
        bounces: [Option<Bounce>; 2],
        touch: &Touch,
    ) {
        let pair = pair.map(|actor| self.latest(actor));
        let closing = (pair[0].body.velocity - pair[1].body.velocity).dot(touch.normal);
        let each = closing / bounces.iter().flatten().count() as f32;
        for (index, sign) in [(0, -1.0), (1, 1.0)] {
            let Some(bounce) = bounces[index].filter(|_| closing > 0.0) else {
                continue;
            };
            let (out, velocity) = (touch.normal * sign, pair[index].body.velocity);
            let velocity = match bounce.deflect {
                None => velocity + out * each * (1.0 + bounce.share),
                Some(degrees) => {
                    let way = deflection(&members[1 - index], touch.offset * sign, out, degrees);
                    way * velocity.length() * bounce.share
                }
            };
            let set = |body: &mut Body| body.velocity = velocity.clamp_length_max(MAX_SPEED);
            self.change_body(&pair[index], set);
        }
    }
}

/// The way off a paddle, for what hits it at `offset` from its middle. A round one sends it `out`.
fn deflection(paddle: &Member, offset: Vec2, out: Vec2, degrees: f32) -> Vec2 {
    let Some(along) = paddle.half.try_normalize() else {
        return out;
    };
    let face = along.perp() * along.perp().dot(offset).signum();
    let share = offset.dot(along) / (paddle.half.length() + paddle.body.radius);
    let turn = direction(share.clamp(-1.0, 1.0) * degrees.to_radians());
    face * turn.x + along * turn.y
}
