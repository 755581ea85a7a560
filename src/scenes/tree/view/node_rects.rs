//! The preview's nodes as rectangles on the screen: what is under the pointer, and where a drop goes.

use egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2};
use rules::tree::layout::{ACROSS, Bounds, DOWN};
use rules::tree::{Kind, ROOT, Slot, Tree};

use super::drag::{self, DropMark};
use super::kinds::colour_of;
use super::modena::Placement;
use crate::ui::theme::LIGHT;

/// Where each node is on the screen.
pub struct NodeRects<'frame> {
    pub tree: &'frame Tree,
    pub bounds: &'frame [Bounds],
    pub placement: Placement,
}

impl NodeRects<'_> {
    /// An empty box or label has no area, so it is given a little, to be seen and clicked.
    pub fn rect(&self, node: usize) -> Rect {
        let rect = self.placement.rect(self.bounds[node]);
        Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(8.0)))
    }

    /// The innermost node: children come after their parents.
    pub fn node_at(&self, point: Pos2) -> usize {
        (0..self.bounds.len())
            .rfind(|&node| self.rect(node).contains(point))
            .unwrap_or(ROOT)
    }

    fn axis_of(&self, container: usize) -> usize {
        if self.tree.nodes()[container].kind == Kind::HBox {
            ACROSS
        } else {
            DOWN
        }
    }

    pub fn slot_at(&self, point: Pos2) -> Slot {
        let node = self.node_at(point);
        let is_control = self.tree.nodes()[node].kind.is_control();
        let parent = self
            .tree
            .parent(node)
            .filter(|_| is_control)
            .unwrap_or(node);
        if parent == ROOT {
            return drag::outermost_slot(self.tree);
        }
        let axis = self.axis_of(parent);
        let is_before = |&child: &usize| self.rect(child).center()[axis] < point[axis];
        Slot {
            parent,
            index: self
                .tree
                .children(parent)
                .into_iter()
                .take_while(is_before)
                .count(),
        }
    }

    pub fn mark(&self, slot: Slot, window: Rect) -> DropMark {
        let outer = self.rect(slot.parent);
        let children = self.tree.children(slot.parent);
        let axis = self.axis_of(slot.parent);
        let along = match (children.get(slot.index), children.last()) {
            (Some(&next), _) => self.rect(next).min[axis],
            (None, Some(&last)) => self.rect(last).max[axis],
            (None, None) if self.tree.nodes()[slot.parent].depth <= 1 => {
                return DropMark::Frame(window);
            }
            (None, None) => return DropMark::Frame(outer),
        };
        let mut ends = [outer.min, outer.max];
        ends.iter_mut().for_each(|end| end[axis] = along);
        DropMark::Line(ends)
    }

    /// Outlines empty boxes, which would not show at all, or else every box.
    pub fn paint_boxes(&self, painter: &Painter, all: bool) {
        let mut last = Rect::NOTHING;
        for (index, node) in self.tree.nodes().iter().enumerate().skip(1) {
            let is_wanted = !node.kind.is_control() && (all || !self.tree.has_children(index));
            let rect = self.rect(index).intersect(painter.clip_rect()).shrink(0.5);
            if is_wanted && rect.is_positive() && std::mem::replace(&mut last, rect) != rect {
                let corners = [
                    rect.left_top(),
                    rect.right_top(),
                    rect.right_bottom(),
                    rect.left_bottom(),
                    rect.left_top(),
                ];
                // The preview's background is light in either theme.
                painter.extend(Shape::dashed_line(
                    &corners,
                    Stroke::new(1.0, colour_of(node.kind, &LIGHT)),
                    4.0,
                    3.0,
                ));
            }
        }
    }
}
