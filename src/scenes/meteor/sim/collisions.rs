//! Finds what touches what during a tick's move, however fast it goes and across the edges.

use bevy::ecs::prelude::*;

use super::broad_phase::BroadPhase;
use super::components::{Blast, Body, Craft, Id, Meteor, PowerUp, Saucer, Shot, Torpedo};
use super::game::Rules;
use super::space::ROUNDING_MARGIN;
use super::sweep::move_and_select;

/// The latest tick's contacts, earliest first.
#[derive(Resource, Debug, Default)]
pub struct Contacts(pub Vec<Contact>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    /// How far through the tick, from 0 to 1.
    pub time: f32,
    /// A torpedo, a craft or a blast.
    pub striker: (Id, Entity),
    pub target: (Id, Entity),
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Torpedo,
    Craft,
    Blast,
}

struct Striker {
    role: Role,
    name: (Id, Entity),
    body: Body,
}

/// Kept from tick to tick, so that its memory is.
#[derive(Default)]
pub(super) struct Scratch {
    strikers: Vec<Striker>,
    grid: BroadPhase,
    /// The rows of the meteors that may be near a striker, and their bodies before the move.
    near: Vec<(usize, Body)>,
}

type Named<'a> = (Entity, &'a Id, &'a Body);
type Others<'a> = (Named<'a>, Has<Saucer>, Has<Shot>);
type IsOther = (
    Or<(With<Saucer>, With<Shot>, With<PowerUp>)>,
    Without<Meteor>,
);
type IsWeapon = (Or<(With<Torpedo>, With<Blast>)>, Without<Meteor>);

/// Also moves the meteors.
pub(super) fn find_contacts(
    rules: Res<Rules>,
    mut contacts: ResMut<Contacts>,
    mut scratch: Local<Scratch>,
    crafts: Query<(Named, &Craft), Without<Meteor>>,
    weapons: Query<(Named, Has<Blast>), IsWeapon>,
    mut meteors: Query<(Entity, &Id, &mut Body), With<Meteor>>,
    others: Query<Others, IsOther>,
) {
    let Scratch {
        strikers,
        grid,
        near,
    } = &mut *scratch;
    let living = || {
        crafts
            .iter()
            .filter(|(_, craft)| craft.alive)
            .map(|(named, _)| named)
    };
    let striker = |role, (entity, id, body): Named| Striker {
        role,
        name: (*id, entity),
        body: *body,
    };
    strikers.clear();
    strikers.extend(living().map(|named| striker(Role::Craft, named)));
    strikers.extend(weapons.iter().map(|(named, is_blast)| {
        striker(if is_blast { Role::Blast } else { Role::Torpedo }, named)
    }));
    index(grid, strikers, &rules);

    let (field, contacts) = (rules.field, &mut contacts.0);
    contacts.clear();
    let mut test = |striker: &Striker, (entity, id, body): Named| {
        if let Some(time) = field.time_of_contact(&striker.body, body) {
            contacts.push(Contact {
                time,
                striker: striker.name,
                target: (*id, entity),
            });
        }
    };
    for (entities, ids, mut bodies) in meteors.contiguous_iter_mut().into_iter().flatten() {
        move_and_select(bodies.bypass_change_detection(), grid, field, near);
        for (row, body) in near.iter() {
            for item in grid.items_at(body.position) {
                test(&strikers[item], (entities[*row], &ids[*row], body));
            }
        }
    }
    // There are few of the rest, so each is tried against every striker.
    for (other, is_saucer, is_shot) in others {
        let can_touch = |striker: &&Striker| match striker.role {
            Role::Craft => true,
            Role::Blast => is_saucer || is_shot,
            Role::Torpedo => is_saucer,
        };
        strikers
            .iter()
            .filter(can_touch)
            .for_each(|striker| test(striker, other));
    }
    for blast in strikers
        .iter()
        .filter(|striker| striker.role == Role::Blast)
    {
        living().for_each(|craft| test(blast, craft));
    }

    let ids = |contact: &Contact| (contact.striker.0, contact.target.0);
    contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(ids(a).cmp(&ids(b))));
}

/// Lists each striker wherever a meteor could be now and touch it during the move. No meteor is
/// larger or faster than its level allows.
fn index(grid: &mut BroadPhase, strikers: &[Striker], rules: &Rules) {
    let level = &rules.level;
    let reach = level.largest_meteor() / 2.0 + level.meteors.max_speed + ROUNDING_MARGIN;
    grid.reset(rules.field, reach.max(level.torpedoes.speed / 2.0));
    for (item, Striker { body, .. }) in strikers.iter().enumerate() {
        let (start, end) = (body.position, body.position + body.velocity);
        let margin = body.radius + reach;
        grid.insert(item, start.min(end) - margin, start.max(end) + margin);
    }
}
