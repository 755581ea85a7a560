//! Finds the nearest of the things that something steers by or aims at.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Filter, KindId, Side, Stage};

use super::components::{Body, Craft, Crowd, Id, Thing};
use super::entry::is_crowd;
use super::game::Rules;
use super::space::Field;

/// A search gives up after this many each way, so that a heap costs no more than a spread.
const MAX_LOOKS: usize = 256;

/// The living ships, by player. Unlike other targets, they are always seen where they are now.
pub(super) type Ships = Vec<(Id, Body)>;

pub(super) fn ships<'a>(crafts: impl IntoIterator<Item = (&'a Id, &'a Body, &'a Craft)>) -> Ships {
    let mut living = Vec::from_iter(crafts.into_iter().filter(|(.., craft)| craft.alive));
    living.sort_by_key(|(.., craft)| craft.player);
    living.iter().map(|&(id, body, _)| (*id, *body)).collect()
}

/// For each sought filter, its things as the tick began, from left to right.
#[derive(Resource, Debug, Default)]
pub(super) struct Targets(Vec<Sighted>);

#[derive(Debug)]
struct Sighted {
    filter: Filter,
    members: Vec<(Id, Body)>,
    /// The first few that have appeared since.
    newcomers: Vec<(Id, Body)>,
}

#[derive(Clone, Copy)]
pub(super) struct Seeker {
    pub id: Id,
    pub position: Vec2,
    /// Its way may cross the edges.
    pub wraps: bool,
}

pub(super) fn survey(
    rules: Res<Rules>,
    mut targets: ResMut<Targets>,
    crowd: Query<(&Id, &Body, &Thing), With<Crowd>>,
    others: Query<(&Id, &Body, &Thing), Without<Crowd>>,
) {
    let stage = &rules.stage;
    let sought = (stage.sought.iter()).filter(|&&filter| filter != Filter::side(Side::Player));
    let list = |&filter: &Filter| {
        let mut kinds = stage.members(filter).iter();
        let crowd = kinds.any(|&it| is_crowd(stage.thing(it))).then_some(&crowd);
        let all = crowd.into_iter().flatten().chain(&others);
        let members = all.filter(|(.., thing)| stage.matches(filter, thing.kind));
        let mut members = Vec::from_iter(members.map(|(id, body, _)| (*id, *body)));
        members.sort_unstable_by(|(a, left), (b, right)| {
            (left.position.x.total_cmp(&right.position.x)).then(a.cmp(b))
        });
        Sighted {
            filter,
            members,
            newcomers: Vec::new(),
        }
    };
    targets.0 = sought.map(list).collect();
}

impl Targets {
    pub fn add(&mut self, stage: &Stage, kind: KindId, newcomer: (Id, Body)) {
        for &filter in stage.sought.iter().filter(|&&it| stage.matches(it, kind)) {
            match self.0.iter_mut().find(|it| it.filter == filter) {
                Some(it) if it.newcomers.len() < MAX_LOOKS => it.newcomers.push(newcomer),
                Some(_) => {}
                None => self.0.push(Sighted {
                    filter,
                    members: Vec::new(),
                    newcomers: vec![newcomer],
                }),
            }
        }
    }

    /// The way to the nearest but the seeker itself, and that one's body.
    pub fn nearest(
        &self,
        filter: Filter,
        seeker: Seeker,
        ships: &[(Id, Body)],
        field: Field,
    ) -> Option<(Vec2, Body)> {
        let mut best: Option<(Vec2, Body)> = None;
        // Returns whether one that is further to the side could still be nearer.
        let mut look = |&(id, body): &(Id, Body)| {
            let way = field.way(seeker.position, body.position, seeker.wraps);
            let least = best.map_or(f32::INFINITY, |(way, _)| way.length_squared());
            if id != seeker.id && way.length_squared() < least {
                best = Some((way, body));
            }
            way.x * way.x < least
        };
        if filter == Filter::side(Side::Player) {
            ships.iter().for_each(|ship| _ = look(ship));
            return best;
        }
        let Sighted {
            members, newcomers, ..
        } = self.0.iter().find(|it| it.filter == filter)?;
        newcomers.iter().for_each(|newcomer| _ = look(newcomer));
        let middle = members.partition_point(|(_, it)| it.position.x < seeker.position.x);
        let (left, right) = members.split_at(middle);
        let round = || right.iter().chain(left);
        _ = round().take(MAX_LOOKS).all(&mut look);
        _ = round().rev().take(MAX_LOOKS).all(&mut look);
        best
    }
}
