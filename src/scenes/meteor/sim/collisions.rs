//! Finds what touches what during a tick's move, however fast it goes and across the edges.
//!
//! In a crowd, thousands of strikers can each touch thousands of targets, but most bodies are gone
//! after their first contact. So each keeps only its earliest few, up to a cutoff. If one outlives
//! its cutoff, the rest of the tick is searched again among the survivors. The outcome is that of
//! resolving every contact in order.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;

use super::broad_phase::BroadPhase;
use super::bvh::{Bvh, NO_CUTOFF, Node, Probe, ROOT};
use super::components::{Blast, Body, Craft, Id, Meteor, PowerUp, Saucer, Shot, Torpedo};
use super::contacts::{Contact, Shortlist};
use super::game::{Game, Rules};
use super::movement::move_meteors;
use super::space::{Field, ROUNDING_MARGIN};

/// A striker's role, as a bit.
const CRAFT: u8 = 1;
const BLAST: u8 = 2;
const PIERCING_TORPEDO: u8 = 4;
const TORPEDO: u8 = 8;

/// What a sort key has left for a striker's index, below its role and its place.
const INDEX_BITS: u32 = 28;
/// The tree is tightened after this many targets, if the strikers' cutoffs have changed.
const REFIT_INTERVAL: usize = 1024;

/// The bodies that may touch in this tick, as they were before the move.
#[derive(Resource, Default)]
pub(super) struct Candidates {
    /// In the order of the tree's leaves.
    strikers: Vec<Striker>,
    shortlists: Vec<Shortlist>,
    targets: Vec<Target>,
    tree: Bvh,
}

#[derive(Clone, Copy)]
struct Striker {
    role: u8,
    name: (Id, Entity),
    body: Body,
}

struct Target {
    kind: TargetKind,
    name: (Id, Entity),
    body: Body,
    /// All that can touch it is below this node of the tree.
    node: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum TargetKind {
    Saucer,
    Craft,
    Shot,
    PowerUp,
    Meteor,
}

impl TargetKind {
    fn probe(self, field: Field, id: Id, body: Body) -> Probe {
        let roles = match self {
            Self::Saucer | Self::Meteor => CRAFT | BLAST | PIERCING_TORPEDO | TORPEDO,
            Self::Craft => BLAST,
            Self::Shot => CRAFT | BLAST,
            Self::PowerUp => CRAFT,
        };
        Probe {
            field,
            id,
            body,
            roles,
            cutoff: NO_CUTOFF,
        }
    }
}

type Named<'a> = (Entity, &'a Id, &'a Body);
type Others<'a> = (Named<'a>, Has<Saucer>, Has<Shot>);
type IsOther = (
    Or<(With<Saucer>, With<Shot>, With<PowerUp>)>,
    Without<Meteor>,
);
type IsWeapon = (Or<(With<Torpedo>, With<Blast>)>, Without<Meteor>);

/// Fills [`Candidates`], and moves the meteors in the same pass.
#[expect(clippy::too_many_arguments, reason = "a system takes what it uses")]
pub(super) fn gather(
    rules: Res<Rules>,
    game: Res<Game>,
    mut candidates: ResMut<Candidates>,
    mut grid: Local<BroadPhase>,
    crafts: Query<(Named, &Craft), Without<Meteor>>,
    weapons: Query<(Named, Option<&Torpedo>), IsWeapon>,
    others: Query<Others, IsOther>,
    mut meteors: Query<(Entity, &Id, &mut Body), With<Meteor>>,
) {
    let field = rules.field;
    let Candidates {
        strikers,
        targets,
        tree,
        ..
    } = &mut *candidates;
    let striker = |role, (entity, id, body): Named| Striker {
        role,
        name: (*id, entity),
        body: *body,
    };
    let living = crafts.iter().filter(|(_, craft)| craft.alive);
    let living: Vec<_> = living.map(|(named, _)| striker(CRAFT, named)).collect();
    strikers.clone_from(&living);
    strikers.extend(weapons.iter().map(|(named, torpedo)| match torpedo {
        Some(torpedo) if torpedo.piercing => striker(PIERCING_TORPEDO, named),
        Some(_) => striker(TORPEDO, named),
        None => striker(BLAST, named),
    }));
    build_tree(tree, strikers);
    fill_grid(&mut grid, tree, &rules, game.meteors, strikers);

    targets.clear();
    let mut add = |kind: TargetKind, node: usize, name: (Id, Entity), body: Body| {
        targets.push(Target {
            kind,
            name,
            body,
            node: node as u32,
        });
    };
    for craft in &living {
        add(TargetKind::Craft, ROOT, craft.name, craft.body);
    }
    others
        .iter()
        .for_each(|((entity, &id, body), is_saucer, is_shot)| {
            let touches = |craft: &Striker| field.touches(&craft.body, body);
            let kind = match (is_saucer, is_shot) {
                (true, _) => TargetKind::Saucer,
                (_, true) => TargetKind::Shot,
                _ if living.iter().any(touches) => TargetKind::PowerUp,
                _ => return,
            };
            add(kind, ROOT, (id, entity), *body);
        });
    for (entities, ids, mut bodies) in meteors.contiguous_iter_mut().into_iter().flatten() {
        move_meteors(
            bodies.bypass_change_detection(),
            &grid,
            field,
            |row, body| {
                let node = grid.node_at(body.position);
                if tree.touches(node, field, &body) {
                    add(TargetKind::Meteor, node, (ids[row], entities[row]), body);
                }
            },
        );
    }
}

/// Sorts the strikers by role and then along a Z-order curve, which keeps neighbours together.
fn build_tree(tree: &mut Bvh, strikers: &mut Vec<Striker>) {
    let middle = |striker: &Striker| striker.body.position + striker.body.velocity / 2.0;
    let (least, greatest) = strikers.iter().map(middle).fold(
        (Vec2::INFINITY, Vec2::NEG_INFINITY),
        |(least, greatest), point| (least.min(point), greatest.max(point)),
    );
    let scale = f32::from(u16::MAX) / (greatest - least).max_element();
    // Plain numbers sort several times quicker than tuples.
    let key = |(striker, index): (&Striker, u64)| {
        let place = ((middle(striker) - least) * scale).as_uvec2();
        let z_order = spread_bits(place.y) << 1 | spread_bits(place.x);
        (u64::from(striker.role) << 32 | u64::from(z_order)) << INDEX_BITS | index
    };
    let mut keys = Vec::from_iter(strikers.iter().zip(0..).map(key));
    keys.sort_unstable();
    *strikers = Vec::from_iter(
        keys.iter()
            .map(|key| strikers[(key % (1 << INDEX_BITS)) as usize]),
    );
    tree.build(strikers.iter().map(|striker| Node {
        body: striker.body,
        largest_radius: striker.body.radius,
        roles: striker.role,
        least_id: striker.name.0,
        cutoff: NO_CUTOFF,
    }));
}

/// Puts a zero between each two of the low sixteen bits.
fn spread_bits(bits: u32) -> u32 {
    let bits = (bits | bits << 8) & 0x00ff_00ff;
    let bits = (bits | bits << 4) & 0x0f0f_0f0f;
    let bits = (bits | bits << 2) & 0x3333_3333;
    (bits | bits << 1) & 0x5555_5555
}

/// Marks wherever a meteor could be now and touch a striker during the move. No meteor is larger or
/// faster than its level allows.
fn fill_grid(grid: &mut BroadPhase, tree: &Bvh, rules: &Rules, meteors: u32, strikers: &[Striker]) {
    let level = &rules.level;
    let reach = level.largest_meteor() / 2.0 + level.meteors.max_speed + ROUNDING_MARGIN;
    // Finer cells and blocks would cost more to mark than they save.
    let spacing = (rules.field.size.element_product() / meteors.max(1) as f32).sqrt();
    let radii = strikers.iter().map(|striker| striker.body.radius);
    let extent = (level.torpedoes.speed + radii.fold(0.0, f32::max)) / 2.0;
    grid.reset(
        rules.field,
        (reach / 16.0).max(spacing / 4.0).max(2.0),
        reach.max(extent),
    );
    let is_tight = |node: &Node| node.body.radius <= node.largest_radius * 1.25 + reach / 8.0 + 2.0;
    tree.cover(ROOT, &is_tight, &mut |index, Node { body, .. }| {
        let (start, end) = (body.position, body.position + body.velocity);
        let margin = body.radius + reach;
        grid.insert(index, start.min(end) - margin, start.max(end) + margin);
    });
}

impl Candidates {
    /// Forgets the bodies that have been destroyed.
    pub fn remove(&mut self, is_gone: impl Fn(Entity) -> bool) {
        self.targets.retain(|target| !is_gone(target.name.1));
        for (leaf, striker) in self.strikers.iter().enumerate() {
            match self.tree.leaf_mut(leaf) {
                Some(node) if !is_gone(striker.name.1) => node.cutoff = NO_CUTOFF,
                node => *node = None,
            }
        }
        self.tree.refit();
    }

    /// Adds the shortlisted contacts that come `after` one to `contacts`, in order. Returns the
    /// cutoffs in order, each with the body whose later contacts were left out.
    pub fn find_contacts(
        &mut self,
        field: Field,
        after: Option<Contact>,
        contacts: &mut Vec<Contact>,
    ) -> Vec<(Contact, Entity)> {
        let Self {
            strikers,
            shortlists,
            targets,
            tree,
        } = self;
        let (start, mut cutoffs) = (contacts.len(), Vec::new());
        let (mut shortlist, mut is_loose) = (Shortlist::default(), false);
        shortlists.resize_with(strikers.len(), Shortlist::default);
        for (count, target) in targets.iter().enumerate() {
            if is_loose && count % REFIT_INTERVAL == 0 {
                tree.refit();
                is_loose = false;
            }
            target.shortlist(tree, strikers, field, after, &mut shortlist);
            cutoffs.extend(shortlist.cutoff.take().map(|last| (last, target.name.1)));
            for contact in shortlist.contacts.drain() {
                let leaf = contact.striker_index as usize;
                match (strikers[leaf].role, target.kind) {
                    (TORPEDO, _) => shortlists[leaf].offer(contact),
                    (PIERCING_TORPEDO, TargetKind::Saucer) => shortlists[leaf].offer_last(contact),
                    _ => contacts.push(contact),
                }
                if let (Some(last), Some(node)) = (shortlists[leaf].cutoff, tree.leaf_mut(leaf)) {
                    is_loose |= node.cutoff != (last.time, last.target.0);
                    node.cutoff = (last.time, last.target.0);
                }
            }
        }
        for shortlist in shortlists {
            cutoffs.extend(shortlist.cutoff.take().map(|last| (last, last.striker.1)));
            contacts.extend(shortlist.contacts.drain());
        }
        contacts[start..].sort_unstable();
        cutoffs.sort_unstable_by_key(|&(last, _)| last);
        cutoffs
    }
}

impl Target {
    fn shortlist(
        &self,
        tree: &Bvh,
        strikers: &[Striker],
        field: Field,
        after: Option<Contact>,
        shortlist: &mut Shortlist,
    ) {
        let mut probe = self.kind.probe(field, self.name.0, self.body);
        let node = self.node as usize;
        let bound = tree.bound(node, &probe);
        tree.search(node, bound, &mut probe, &mut |leaf, time, probe| {
            let contact = Contact {
                time,
                striker: strikers[leaf].name,
                target: self.name,
                striker_index: leaf as u32,
            };
            match (self.kind, strikers[leaf].role) {
                _ if Some(contact) <= after => {}
                // These are few, and can survive any number of contacts.
                (TargetKind::Saucer | TargetKind::Craft, _) => shortlist.contacts.push(contact),
                (_, TORPEDO) => shortlist.offer(contact),
                _ => shortlist.offer_last(contact),
            }
            if let Some(last) = shortlist.cutoff {
                probe.cutoff = (last.time, last.striker.0);
            }
        });
    }
}
