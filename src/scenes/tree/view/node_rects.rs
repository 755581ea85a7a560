//! The preview's nodes as rectangles on the screen.

use egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2};
use rules::tree::layout::{Arrangement, Layout};
use rules::tree::{ROOT, Skin, Tree};

use super::kinds::colour_of;
use super::modena::Placement;
use crate::ui::theme::LIGHT;

pub struct NodeRects<'frame> {
    pub tree: &'frame Tree,
    pub layout: &'frame Layout,
    pub arrangement: &'frame Arrangement,
    pub placement: Placement,
}

impl NodeRects<'_> {
    pub fn is_shown(&self, node: usize) -> bool {
        self.arrangement.nodes[node].is_shown
    }

    pub fn exact(&self, node: usize) -> Rect {
        self.placement.rect(self.arrangement.nodes[node].bounds)
    }

    /// An empty box or label has no area, so it is given a little, to be seen and clicked.
    pub fn rect(&self, node: usize) -> Rect {
        let rect = self.exact(node);
        Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(8.0)))
    }

    /// Outside this, the panes above cut a node off.
    pub fn clip(&self, node: usize) -> Rect {
        let outer = |&node: &usize| self.arrangement.nodes[node].clip;
        let clips = std::iter::successors(outer(&node), outer)
            .map(|pane| self.exact(pane).shrink(self.placement.zoom));
        clips.fold(Rect::EVERYTHING, Rect::intersect)
    }

    /// The innermost node that is in none of the `lifted` subtrees: children come after their parents.
    pub fn node_at(&self, point: Pos2, lifted: &[usize]) -> usize {
        let is_lifted = |node| {
            self.tree
                .ancestors(node)
                .chain([node])
                .any(|it| lifted.binary_search(&it).is_ok())
        };
        let is_at = |&node: &usize| {
            self.is_shown(node)
                && self.rect(node).contains(point)
                && self.clip(node).contains(point)
                && !is_lifted(node)
        };
        (0..self.tree.nodes().len()).rfind(is_at).unwrap_or(ROOT)
    }

    /// The lines between a GridPane's cells.
    pub fn paint_cells(&self, painter: &Painter, grid: usize) {
        let Some(tracks) = self
            .arrangement
            .tracks
            .get(&grid)
            .filter(|_| self.is_shown(grid))
        else {
            return;
        };
        let (outer, stroke) = (
            self.exact(grid),
            Stroke::new(1.0, LIGHT.accent.gamma_multiply(0.35)),
        );
        for (axis, spans) in tracks.iter().enumerate() {
            for pair in spans.windows(2) {
                let middle = (pair[0].start + pair[0].length).midpoint(pair[1].start) as f32;
                let mut ends = [outer.min, outer.max];
                ends.iter_mut()
                    .for_each(|end| end[axis] = outer.min[axis] + middle * self.placement.zoom);
                painter.line_segment(ends, stroke);
            }
        }
    }

    /// Outlines empty boxes, which would not show at all, or else every box.
    pub fn paint_boxes(&self, painter: &Painter, all: bool) {
        let mut last = Rect::NOTHING;
        for (index, node) in self.tree.nodes().iter().enumerate().skip(1) {
            let is_pane = matches!(
                self.layout.spec(index).skin,
                Skin::Free | Skin::Line(_) | Skin::Stack | Skin::Border | Skin::Grid
            );
            let is_empty = !node.kind.is_control() && !self.tree.has_children(index);
            let is_wanted = is_pane && self.is_shown(index) && (all || is_empty);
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
