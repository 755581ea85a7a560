//! What every container is given, and the steps that they share.

use std::collections::HashMap;

use super::geometry::{Span, Wish};
use super::metrics::insets;
use crate::tree::font::Fonts;
use crate::tree::model::Tree;
use crate::tree::skin::DOWN;
use crate::tree::spec::Spec;

/// What each node of one tree asks for. It can then be arranged in a window of any size.
#[derive(Debug, Clone)]
pub struct Layout {
    pub(super) tree: Tree,
    pub(super) specs: Vec<Spec>,
    /// The children that each node sets out.
    pub(super) children: Vec<Vec<usize>>,
    /// A height is that at the node's preferred width.
    pub(super) wishes: Vec<[Wish; 2]>,
    /// Whether a text at or below each node wraps.
    pub(super) wraps: Vec<bool>,
}

/// One round of measuring or arranging.
pub(super) struct Pass<'all> {
    pub(super) layout: &'all Layout,
    pub(super) fonts: &'all Fonts<'all>,
    /// The heights of the nodes that wrap, at the widths that they have been given.
    pub(super) heights: &'all HashMap<usize, Wish>,
}

pub(super) type Give<'to> = &'to mut dyn FnMut(usize, Span);

impl<'all> Pass<'all> {
    pub fn spec(&self, node: usize) -> &'all Spec {
        &self.layout.specs[node]
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone + use<'all> {
        let layout = self.layout;
        layout.children[node]
            .iter()
            .copied()
            .filter(|&child| !layout.specs[child].is_unmanaged)
    }

    /// A node's wish as its parent sees it, in whole pixels.
    pub fn wish(&self, node: usize, axis: usize) -> Wish {
        let at_width = (axis == DOWN && self.layout.wraps[node]).then(|| self.heights.get(&node));
        let wish = at_width
            .flatten()
            .unwrap_or(&self.layout.wishes[node][axis]);
        Wish {
            least: wish.least.ceil(),
            preferred: wish.bounded(wish.preferred).ceil(),
            most: wish.most.ceil(),
        }
    }

    /// With its margin.
    pub fn area(&self, node: usize, axis: usize) -> Wish {
        self.wish(node, axis)
            .plus(self.spec(node).margin[axis].iter().sum())
    }

    /// Puts a node in an area, with `share` of the spare room before it.
    pub fn fit(&self, node: usize, axis: usize, area: Span, fills: bool, share: f64) -> Span {
        let (wish, [before, after]) = (self.wish(node, axis), self.spec(node).margin[axis]);
        let room = area.length - before - after;
        let length = wish
            .bounded(if fills {
                room
            } else {
                room.min(wish.preferred)
            })
            .ceil();
        let start = (area.start + before + (room - length) * share + 0.5).floor();
        Span { start, length }
    }

    /// What lies within a node's padding.
    pub fn inside(&self, node: usize, axis: usize, length: f64) -> Span {
        let [start, end] = self.insets(node, axis);
        Span {
            start,
            length: length - start - end,
        }
    }

    pub fn insets(&self, node: usize, axis: usize) -> [f64; 2] {
        insets(self.spec(node), axis)
    }
}
