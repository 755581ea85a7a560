//! A bounding volume hierarchy of moving circles, so that one body is tested against a whole crowd
//! at once.

use super::components::{Body, Id};
use super::contacts::Moment;
use super::space::{Field, ROUNDING_MARGIN};

pub(super) const ROOT: usize = 1;

/// A binary tree in an array. Node `n` has the children `2n` and `2n + 1`, and the leaves are the
/// second half. A node is `None` once all of its bodies are gone.
#[derive(Default)]
pub(super) struct Bvh {
    nodes: Vec<Option<Node>>,
}

/// One body, or the bounds of all those below.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Encloses the bodies from the start of the tick until the `cutoff`.
    pub body: Body,
    pub largest_radius: f32,
    /// One bit for each group among them.
    pub groups: u32,
    pub least_id: Id,
    /// None of them wants a contact that sorts after this time and seeker.
    pub cutoff: (Moment, Id),
}

/// A search for the leaves that touch one body.
pub(super) struct Probe {
    pub field: Field,
    pub id: Id,
    pub body: Body,
    /// The groups that it meets.
    pub groups: u32,
    /// It wants no contact that sorts after this time and leaf.
    pub cutoff: (Moment, Id),
}

/// A cutoff that leaves nothing out.
pub(super) const NO_CUTOFF: (Moment, Id) = (Moment::END, Id(u64::MAX));

impl Bvh {
    /// Leaves that are close in the list should be close on the field.
    pub fn build(&mut self, leaves: impl ExactSizeIterator<Item = Node>) {
        self.nodes.clear();
        self.nodes.resize(leaves.len(), None);
        self.nodes.extend(leaves.map(Some));
        self.refit();
    }

    /// Call [`Self::refit`] after a change, for searches to gain from it.
    pub fn leaf_mut(&mut self, leaf: usize) -> &mut Option<Node> {
        let index = self.first_leaf() + leaf;
        &mut self.nodes[index]
    }

    pub fn refit(&mut self) {
        for index in (ROOT..self.first_leaf()).rev() {
            self.nodes[index] = match (&self.nodes[2 * index], &self.nodes[2 * index + 1]) {
                (Some(a), Some(b)) => Some(a.merge(b)),
                (a, b) => a.or(*b),
            };
        }
    }

    /// The leaf that a node is, if it is one.
    pub fn leaf_at(&self, index: usize) -> Option<usize> {
        index.checked_sub(self.first_leaf())
    }

    pub fn groups_of(&self, leaf: usize) -> u32 {
        self.nodes[self.first_leaf() + leaf].map_or(0, |node| node.groups)
    }

    fn first_leaf(&self) -> usize {
        self.nodes.len() / 2
    }

    /// Visits nodes that between them hold every leaf of the `groups` below `index`: the highest
    /// that are tight.
    pub fn cover(
        &self,
        index: usize,
        groups: u32,
        is_tight: &impl Fn(&Node) -> bool,
        visit: &mut impl FnMut(usize, &Node),
    ) {
        match self.nodes.get(index) {
            Some(Some(node)) if node.groups & groups == 0 => {}
            Some(Some(node)) if index >= self.first_leaf() || is_tight(node) => visit(index, node),
            Some(Some(_)) => {
                self.cover(2 * index, groups, is_tight, visit);
                self.cover(2 * index + 1, groups, is_tight, visit);
            }
            _ => {}
        }
    }

    /// Whether a body touches the bounds of the leaves below `index`.
    #[inline]
    pub fn touches(&self, index: usize, field: Field, body: &Body) -> bool {
        let node = self.nodes.get(index).and_then(Option::as_ref);
        node.is_some_and(|node| field.touches(&node.body, body))
    }

    /// No contact with a leaf below `index` sorts before this time and leaf. `None` if there is
    /// no contact that both sides want.
    #[inline]
    pub fn bound(&self, index: usize, probe: &Probe) -> Option<(Moment, Id)> {
        let node = self.nodes.get(index)?.as_ref()?;
        if node.groups & probe.groups == 0 || (Moment::START, probe.id) > node.cutoff {
            return None;
        }
        let until = node.cutoff.0.min(probe.cutoff.0).fraction();
        let time = Moment::new(
            probe
                .field
                .time_of_contact(&node.body, &probe.body, until)?,
        );
        ((time, probe.id) <= node.cutoff).then_some((time, node.least_id))
    }

    /// Calls `touch` for each leaf below `index` that the probe touches, roughly earliest first.
    /// It may bring the probe's cutoff forward. `bound` is that of `index`.
    pub fn search(
        &self,
        index: usize,
        bound: Option<(Moment, Id)>,
        probe: &mut Probe,
        touch: &mut impl FnMut(usize, Moment, &mut Probe),
    ) {
        let Some((time, _)) = bound.filter(|&bound| bound <= probe.cutoff) else {
            return;
        };
        if let Some(leaf) = self.leaf_at(index) {
            return touch(leaf, time, probe);
        }
        let [mut first, mut second] =
            [2 * index, 2 * index + 1].map(|child| (self.bound(child, probe), child));
        if second < first {
            (first, second) = (second, first);
        }
        self.search(first.1, first.0, probe, touch);
        self.search(second.1, second.0, probe, touch);
    }
}

/// The lowest node that has both below it.
pub(super) fn common_ancestor(a: u32, b: u32) -> u32 {
    let depth = a.ilog2().min(b.ilog2());
    let (a, b) = (a >> (a.ilog2() - depth), b >> (b.ilog2() - depth));
    a >> (u32::BITS - (a ^ b).leading_zeros())
}

impl Node {
    fn merge(&self, other: &Self) -> Self {
        let (a, b, cutoff) = (self.body, other.body, self.cutoff.max(other.cutoff));
        // Two points in steady motion are furthest apart at the start or at the end.
        let at_start = b.position - a.position;
        let at_end = at_start + (b.velocity - a.velocity) * cutoff.0.fraction();
        let apart = at_start.length_squared().max(at_end.length_squared());
        let apart = apart.sqrt().max(1e-3);
        let radius = ((apart + a.radius + b.radius) / 2.0).max(a.radius.max(b.radius));
        let towards_b = ((radius - a.radius) / apart).min(1.0);
        Self {
            body: Body {
                position: a.position.lerp(b.position, towards_b),
                velocity: a.velocity.lerp(b.velocity, towards_b),
                radius: radius + ROUNDING_MARGIN / 2.0,
            },
            largest_radius: self.largest_radius.max(other.largest_radius),
            groups: self.groups | other.groups,
            least_id: self.least_id.min(other.least_id),
            cutoff,
        }
    }
}
