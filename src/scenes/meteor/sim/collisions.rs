//! Finds what touches what during a tick's move, however fast it goes and across the edges.
//!
//! In a crowd, thousands of strikers can each touch thousands of targets, but most bodies are gone
//! after their first contact. So each keeps only its earliest few, up to a cutoff. If one outlives
//! its cutoff, the rest of the tick is searched again among the survivors. The outcome is that of
//! resolving every contact in order.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::design::{Damage, KindId, Side, Stage};

use super::broad_phase::BroadPhase;
use super::bvh::{Bvh, NO_CUTOFF, Node, Probe, ROOT};
use super::census::Census;
use super::components::{Body, Crowd, Edges, Heading, Id, Mount, Segment, Thing};
use super::contacts::{Contact, Moment, SHORTLIST_LENGTH, Shortlist};
use super::entry::is_crowd;
use super::game::Rules;
use super::movement::move_bodies;
use super::roles::{PARTS, Part, Role, Wants, bit, cast};
use super::shapes::ticks_to_meet;
use super::space::{Field, ROUNDING_MARGIN};

/// What a sort key has left for a leaf's index, below its group and its place.
const INDEX_BITS: u32 = 23;
/// The tree is tightened after this many seekers, if the leaves' cutoffs have changed.
const REFIT_INTERVAL: usize = 1024;
/// The most touches in a tick that both things survive. Past it, only those of ships count.
const MAX_LASTING: usize = 50_000;

/// The bodies that may touch in this tick, as they were before the move.
#[derive(Resource, Default)]
pub(super) struct Candidates {
    /// In the order of the tree's leaves.
    leaves: Vec<Member>,
    shortlists: Vec<Shortlist>,
    seekers: Vec<Seeker>,
    /// The contacts that both survive, in order. They are found once, and have no cutoffs.
    lasting: Vec<Contact>,
    pub is_over_budget: bool,
    tree: Bvh,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub name: (Id, Entity),
    pub body: Body,
    /// Zero unless it is a segment.
    pub half: Vec2,
    pub wraps: bool,
    kind: KindId,
    part: Part,
}

#[derive(Clone, Copy)]
struct Seeker {
    member: Member,
    wants: Wants,
    /// It searches below this node of the tree. A body may be a seeker for each of a few.
    node: u32,
}

impl Member {
    /// The circle that holds it.
    fn bounds(&self) -> Body {
        match self.half {
            Vec2::ZERO => self.body,
            half => Body {
                radius: self.body.radius + half.length(),
                ..self.body
            },
        }
    }

    /// Exactly when it touches `other`, if it does in this tick.
    pub fn time_of_contact(&self, other: &Self, field: Field) -> Option<f32> {
        let (a, b, halves) = (self.body, other.body, [self.half, other.half]);
        let offset = field.way(a.position, b.position, self.wraps && other.wraps);
        let time = ticks_to_meet(offset, b.velocity - a.velocity, a.radius + b.radius, halves);
        (time <= 1.0).then_some(time)
    }
}

type Listed<'a, Flag = Has<Mount>> = (
    Entity,
    &'a Id,
    &'a Body,
    &'a Thing,
    Option<(&'a Segment, &'a Heading)>,
    Flag,
);
type Moved<'a> = (
    Entity,
    &'a Id,
    &'a mut Body,
    &'a Thing,
    Has<Crowd>,
    Has<Edges>,
    Has<Mount>,
);
type Things<'w, 's> = (
    Query<'w, 's, Listed<'static>, Without<Crowd>>,
    Query<'w, 's, Listed<'static>, With<Crowd>>,
    Query<'w, 's, Moved<'static>>,
);

/// Fills [`Candidates`], and moves every body in the same pass.
pub(super) fn gather(
    rules: Res<Rules>,
    census: Res<Census>,
    mut candidates: ResMut<Candidates>,
    mut grid: Local<BroadPhase>,
    mut roles: Local<Vec<Role>>,
    mut things: ParamSet<Things<'_, '_>>,
) {
    let (stage, field) = (&*rules.stage, rules.field);
    cast(&mut roles, stage, &census);
    let roles = &roles[..];
    let Candidates {
        leaves,
        seekers,
        tree,
        ..
    } = &mut *candidates;
    leaves.clear();
    seekers.clear();
    let member = |name, body, kind, part| Member {
        name,
        body,
        half: Vec2::ZERO,
        wraps: stage.thing(kind).wraps(),
        kind,
        part,
    };
    let mut list = |(entity, &id, &body, thing, segment, is_mounted): Listed<bool>| {
        let role = &roles[thing.kind.index()];
        for part in PARTS.into_iter().filter(|_| !role.is_swept) {
            let mut member = member((id, entity), body, thing.kind, part);
            if let Some((segment, heading)) = segment {
                member.half = segment.half(heading.angle);
                // A beam's middle may lie outside the field, and it does not go round.
                member.wraps &= !is_mounted;
            }
            let (wants, node) = (role.wants[part as usize], ROOT as u32);
            leaves.extend(role.leaves[part as usize].map(|_| member));
            seekers.extend((wants != Wants::default()).then_some(Seeker {
                member,
                wants,
                node,
            }));
        }
    };
    things.p0().iter().for_each(&mut list);
    if (stage.kinds()).any(|kind| roles[kind.index()].is_listed() && is_crowd(stage.thing(kind))) {
        things.p1().iter().for_each(&mut list);
    }
    build_tree(tree, leaves, roles);
    fill_grid(&mut grid, tree, leaves, (field, &census, roles));

    let mut moved = things.p2();
    for table in moved.contiguous_iter_mut().into_iter().flatten() {
        let (entities, ids, mut bodies, things, is_crowd, has_edges, is_mounted) = table;
        let edges = (field, !has_edges && !is_mounted);
        move_bodies(
            bodies.bypass_change_detection(),
            &grid,
            edges,
            |row, body| {
                let role = || &roles[things[row].kind.index()];
                // Reading a crowd's kinds would cost more than the test does.
                if !is_crowd && !role().is_swept {
                    return;
                }
                let touches =
                    |&node: &u32| tree.touches(node as usize, field, &body) && role().is_swept;
                for node in grid.nodes_at(body.position).filter(touches) {
                    for (part, wants) in PARTS.into_iter().zip(role().wants) {
                        if wants != Wants::default() {
                            let member =
                                member((ids[row], entities[row]), body, things[row].kind, part);
                            seekers.push(Seeker {
                                member,
                                wants,
                                node,
                            });
                        }
                    }
                }
            },
        );
    }
    candidates.find_lasting(stage, field);
}

/// Sorts the leaves by group and then along a Z-order curve, which keeps neighbours together.
fn build_tree(tree: &mut Bvh, leaves: &mut Vec<Member>, roles: &[Role]) {
    let group = |leaf: &Member| roles[leaf.kind.index()].leaves[leaf.part as usize].unwrap_or(0);
    let middle = |leaf: &Member| leaf.body.position + leaf.body.velocity / 2.0;
    let (least, greatest) = leaves.iter().map(middle).fold(
        (Vec2::INFINITY, Vec2::NEG_INFINITY),
        |(least, greatest), point| (least.min(point), greatest.max(point)),
    );
    let scale = f32::from(u16::MAX) / (greatest - least).max_element();
    // Plain numbers sort several times quicker than tuples.
    let key = |(leaf, index): (&Member, u64)| {
        let place = ((middle(leaf) - least) * scale).as_uvec2();
        let z_order = spread_bits(place.y) << 1 | spread_bits(place.x);
        (u64::from(group(leaf)) << 32 | u64::from(z_order)) << INDEX_BITS | index
    };
    let mut keys = Vec::from_iter(leaves.iter().zip(0..).map(key));
    keys.sort_unstable();
    *leaves = Vec::from_iter(
        keys.iter()
            .map(|key| leaves[(key % (1 << INDEX_BITS)) as usize]),
    );
    tree.build(leaves.iter().map(|leaf| Node {
        body: leaf.bounds(),
        largest_radius: leaf.body.radius,
        groups: bit(group(leaf)),
        least_id: leaf.name.0,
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

/// Marks wherever a swept body could be now and touch a leaf during the move.
fn fill_grid(
    grid: &mut BroadPhase,
    tree: &Bvh,
    leaves: &[Member],
    (field, census, roles): (Field, &Census, &[Role]),
) {
    let (mut count, mut reach, mut wanted, mut extent) = (0, 0.0_f32, 0, 0.0_f32);
    for (role, population) in roles.iter().zip(&census.kinds) {
        if role.is_swept {
            (count, reach) = (count + population.alive, reach.max(population.reach()));
            wanted |= role
                .wants
                .iter()
                .fold(0, |all, it| all | it.fatal | it.lasting);
        } else if population.alive as usize * 8 > leaves.len() && role.leaves != [None; 2] {
            extent = extent.max(population.reach() / 2.0);
        }
    }
    let reach = reach + ROUNDING_MARGIN;
    // Finer cells and blocks would cost more to mark than they save.
    let spacing = (field.size.element_product() / count.max(1) as f32).sqrt();
    grid.reset(
        field,
        (reach / 16.0).max(spacing / 4.0).max(2.0),
        reach.max(extent),
    );
    let is_tight = |node: &Node| node.body.radius <= node.largest_radius * 1.25 + reach / 8.0 + 2.0;
    tree.cover(ROOT, wanted, &is_tight, &mut |index, Node { body, .. }| {
        let (start, end) = (body.position, body.position + body.velocity);
        let margin = match tree.leaf_at(index).map(|leaf| &leaves[leaf]) {
            Some(leaf) => leaf.half.abs() + leaf.body.radius + reach,
            None => Vec2::splat(body.radius + reach),
        };
        grid.insert(index, start.min(end) - margin, start.max(end) + margin);
    });
}

impl Seeker {
    /// Calls `touch` with each contact that is fatal, or with each that is not.
    fn search(
        &self,
        (index, is_fatal): (usize, bool),
        (tree, leaves): (&Bvh, &[Member]),
        (stage, field): (&Stage, Field),
        mut touch: impl FnMut(Contact, &mut Probe),
    ) {
        let this = &self.member;
        let mut probe = Probe {
            field,
            id: this.name.0,
            body: this.bounds(),
            groups: if is_fatal {
                self.wants.fatal
            } else {
                self.wants.lasting
            },
            cutoff: NO_CUTOFF,
        };
        let node = self.node as usize;
        let bound = tree.bound(node, &probe);
        tree.search(node, bound, &mut probe, &mut |leaf, mut time, probe| {
            let other = &leaves[leaf];
            let (striker, target) = match this.part {
                Part::Striker => (this, other),
                Part::Target => (other, this),
            };
            let strikes = match striker.kind == target.kind {
                true => striker.name.0 < target.name.0,
                false => stage.strikes(striker.kind, target.kind),
            };
            let meeting = stage.meeting(this.kind, other.kind);
            if !strikes
                || other.part == this.part
                || meeting.is_none_or(|it| it.is_fatal != is_fatal)
            {
                return;
            }
            // The tree knows only circles that wrap.
            if !(this.wraps && other.wraps) || [this.half, other.half] != [Vec2::ZERO; 2] {
                let Some(exact) = striker.time_of_contact(target, field) else {
                    return;
                };
                time = Moment::new(exact).max(time);
            }
            let contact = Contact {
                time,
                striker: striker.name,
                target: target.name,
                leaf: leaf as u32,
                seeker: index as u32,
            };
            touch(contact, probe);
        });
    }
}

/// Adds a contact to the shortlist of a `kind`; or returns it, if that can take any number.
fn offer(
    list: &mut Shortlist,
    contact: Contact,
    stage: &Stage,
    [kind, other]: [KindId; 2],
) -> Option<Contact> {
    let (meeting, blueprint) = (stage.meeting(kind, other)?, stage.thing(kind));
    let wears_out = meeting.takes != Damage::Hits { hits: 0 }
        && blueprint.side != Side::Player
        && blueprint.hits as usize <= SHORTLIST_LENGTH;
    // If the other might be gone by then, this would outlive its cutoff and cost a second search.
    let is_sure = stage.thing(other).side == Side::Player
        || stage.meeting(other, kind)?.takes == Damage::Hits { hits: 0 };
    match (meeting.is_doomed, is_sure) {
        (true, true) => list.offer_last(contact),
        (is_doomed, _) if is_doomed || wears_out => list.offer(contact),
        _ => return Some(contact),
    }
    None
}

impl Candidates {
    /// The striker and the target.
    pub fn members(&self, contact: &Contact) -> [Member; 2] {
        let leaf = self.leaves[contact.leaf as usize];
        let seeker = self.seekers[contact.seeker as usize].member;
        if leaf.part == Part::Striker {
            [leaf, seeker]
        } else {
            [seeker, leaf]
        }
    }

    fn find_lasting(&mut self, stage: &Stage, field: Field) {
        let (lasting, mut others) = (&mut self.lasting, Vec::new());
        lasting.clear();
        let is_ship = |member: &Member| stage.thing(member.kind).side == Side::Player;
        let leaves = self
            .leaves
            .iter()
            .enumerate()
            .filter(|(_, leaf)| is_ship(leaf));
        let ships = leaves.fold(0, |all, (leaf, _)| all | self.tree.groups_of(leaf));
        for (index, mut seeker) in self.seekers.iter().copied().enumerate() {
            if others.len() > MAX_LASTING && !is_ship(&seeker.member) {
                seeker.wants.lasting &= ships;
            }
            if seeker.wants.lasting == 0 {
                continue;
            }
            let tree = (&self.tree, &self.leaves[..]);
            seeker.search((index, false), tree, (stage, field), |contact, _| {
                let both = [&seeker.member, &self.leaves[contact.leaf as usize]];
                match both.into_iter().any(is_ship) {
                    true => lasting.push(contact),
                    false => others.push(contact),
                }
            });
        }
        // All or none, as which were found first depends on the order of a query.
        self.is_over_budget = others.len() > MAX_LASTING;
        if !self.is_over_budget {
            lasting.append(&mut others);
        }
        lasting.sort_unstable();
    }

    /// Forgets the bodies that have been destroyed.
    pub fn remove(&mut self, is_gone: impl Fn(Entity) -> bool) {
        for seeker in self.seekers.iter_mut().filter(|it| it.wants.fatal != 0) {
            if is_gone(seeker.member.name.1) {
                seeker.wants.fatal = 0;
            }
        }
        for (leaf, member) in self.leaves.iter().enumerate() {
            match self.tree.leaf_mut(leaf) {
                Some(node) if !is_gone(member.name.1) => node.cutoff = NO_CUTOFF,
                node => *node = None,
            }
        }
        self.tree.refit();
    }

    /// Adds the shortlisted contacts that come `after` one to `contacts`, in order. Returns the
    /// cutoffs in order, each with the body whose later contacts were left out.
    pub fn find_contacts(
        &mut self,
        (stage, field): (&Stage, Field),
        after: Option<Contact>,
        contacts: &mut Vec<Contact>,
    ) -> Vec<(Contact, Entity)> {
        let Self {
            leaves,
            shortlists,
            seekers,
            tree,
            lasting,
            ..
        } = self;
        let (start, mut cutoffs) = (contacts.len(), Vec::new());
        let (mut shortlist, mut unlimited, mut is_loose) =
            (Shortlist::default(), Vec::new(), false);
        shortlists.resize_with(leaves.len(), Shortlist::default);
        let searching = seekers
            .iter()
            .enumerate()
            .filter(|(_, it)| it.wants.fatal != 0);
        for (count, (index, seeker)) in searching.enumerate() {
            if is_loose && count % REFIT_INTERVAL == 0 {
                tree.refit();
                is_loose = false;
            }
            let Member { name, kind, .. } = seeker.member;
            seeker.search(
                (index, true),
                (tree, leaves),
                (stage, field),
                |contact, probe| {
                    if Some(contact) > after {
                        let kinds = [kind, leaves[contact.leaf as usize].kind];
                        unlimited.extend(offer(&mut shortlist, contact, stage, kinds));
                    }
                    if let Some(last) = shortlist.cutoff {
                        probe.cutoff = (last.time, leaves[last.leaf as usize].name.0);
                    }
                },
            );
            cutoffs.extend(shortlist.cutoff.take().map(|last| (last, name.1)));
            for contact in shortlist.contacts.drain().chain(unlimited.drain(..)) {
                let leaf = contact.leaf as usize;
                let kinds = [leaves[leaf].kind, kind];
                contacts.extend(offer(&mut shortlists[leaf], contact, stage, kinds));
                if let (Some(last), Some(node)) = (shortlists[leaf].cutoff, tree.leaf_mut(leaf)) {
                    let cutoff = (last.time, seekers[last.seeker as usize].member.name.0);
                    is_loose |= node.cutoff != cutoff;
                    node.cutoff = cutoff;
                }
            }
        }
        for (shortlist, leaf) in shortlists.iter_mut().zip(leaves) {
            cutoffs.extend(shortlist.cutoff.take().map(|last| (last, leaf.name.1)));
            contacts.extend(shortlist.contacts.drain());
        }
        contacts.extend(&lasting[lasting.partition_point(|&contact| Some(contact) <= after)..]);
        contacts[start..].sort_unstable();
        cutoffs.sort_unstable_by_key(|&(last, _)| last);
        cutoffs
    }
}
