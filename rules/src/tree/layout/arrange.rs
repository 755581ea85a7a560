//! Measuring a whole tree, and arranging it in a window.

use std::collections::HashMap;

use super::geometry::Placed;
use super::geometry::{Arrangement, Bounds, Pair, Span, Wish};
use super::pass::{Give, Layout, Pass};
use super::reading::of_tree;
use crate::tree::font::Fonts;
use crate::tree::model::{ROOT, Tree};
use crate::tree::skin::{ACROSS, DOWN, Skin};
use crate::tree::spec::Spec;

impl Layout {
    pub fn new(tree: &Tree, fonts: &Fonts) -> Self {
        let specs = of_tree(tree, fonts.size);
        let mut children = vec![Vec::new(); specs.len()];
        for node in (1..specs.len()).filter(|&node| specs[node].skin != Skin::Unseen) {
            children[tree.parent(node).unwrap_or(ROOT)].push(node);
        }
        let mut layout = Self {
            tree: tree.clone(),
            wishes: vec![Default::default(); specs.len()],
            wraps: specs.iter().map(|spec| spec.wraps).collect(),
            specs,
            children,
        };
        let heights = HashMap::new();
        for node in (0..layout.specs.len()).rev() {
            layout.wraps[node] |= layout.children[node]
                .iter()
                .any(|&child| layout.wraps[child]);
            let pass = Pass {
                layout: &layout,
                fonts,
                heights: &heights,
            };
            let across = pass.measure(node, ACROSS, f64::INFINITY);
            let width = across.bounded(across.preferred).ceil();
            let down = match layout.wraps[node] {
                true => layout.heights_at(node, width, false, fonts)[&node],
                false => pass.measure(node, DOWN, width),
            };
            layout.wishes[node] = [across, down];
        }
        layout
    }

    pub fn spec(&self, node: usize) -> &Spec {
        &self.specs[node]
    }

    /// The size at which the window opens.
    pub fn preferred_size(&self) -> Pair {
        self.wishes[ROOT].map(|wish| wish.bounded(wish.preferred).ceil() as i64)
    }

    /// The heights of a node that wraps and of those below it that do, if it has this width.
    fn heights_at(
        &self,
        top: usize,
        width: f64,
        wants_all: bool,
        fonts: &Fonts,
    ) -> HashMap<usize, Wish> {
        let (mut heights, mut widths, mut next) = (HashMap::new(), vec![(top, width)], 0);
        while let Some(&(node, width)) = widths.get(next) {
            let pass = Pass {
                layout: self,
                fonts,
                heights: &heights,
            };
            // At its preferred width, a node's height is known already.
            let is_new = |child: usize, width| {
                let wish = self.wishes[child][ACROSS];
                self.wraps[child] && (wants_all || width != wish.bounded(wish.preferred).ceil())
            };
            pass.divide(node, ACROSS, [width, 0.0], None, &mut |child, span| {
                widths.extend(is_new(child, span.length).then_some((child, span.length)));
            });
            next += 1;
        }
        for (node, width) in widths.into_iter().rev() {
            let height = Pass {
                layout: self,
                fonts,
                heights: &heights,
            }
            .measure(node, DOWN, width);
            heights.insert(node, height);
        }
        heights
    }

    /// Each node's place in a window of this size. A TabPane shows the tab that holds `focus`.
    pub fn arrange(&self, window: Pair, focus: usize, fonts: &Fonts) -> Arrangement {
        let count = self.specs.len();
        let heights = match self.wraps[ROOT] {
            true => self.heights_at(ROOT, window[ACROSS] as f64, true, fonts),
            false => HashMap::new(),
        };
        let pass = Pass {
            layout: self,
            fonts,
            heights: &heights,
        };
        let mut spans = vec![[Span::default(); 2]; count];
        spans[ROOT] = window.map(|side| Span {
            start: 0.0,
            length: side as f64,
        });
        let mut arrangement = Arrangement {
            nodes: vec![Placed::default(); count],
            ..Default::default()
        };
        arrangement.nodes[ROOT].is_shown = self.specs[ROOT].skin != Skin::Unseen;
        for node in 0..count {
            let (outer, spec) = (spans[node], &self.specs[node]);
            let placed = &mut arrangement.nodes[node];
            placed.bounds = Bounds {
                origin: outer.map(|span| span.start.round() as i64),
                size: outer.map(|span| span.length.max(0.0).round() as i64),
            };
            let Placed { is_shown, clip, .. } = *placed;
            let clips = matches!(
                spec.skin,
                Skin::Scroll | Skin::Split | Skin::Tabs | Skin::Table
            );
            let open_tab = (spec.skin == Skin::Tabs)
                .then(|| pass.open_tab(node, focus))
                .flatten();
            let size = outer.map(|span| span.length);
            if spec.skin == Skin::Grid {
                let tracks = [ACROSS, DOWN].map(|axis| pass.tracks(node, axis, size[axis]));
                arrangement.tracks.insert(node, tracks);
            }
            for axis in [ACROSS, DOWN]
                .into_iter()
                .filter(|_| !self.children[node].is_empty())
            {
                pass.divide(node, axis, size, open_tab, &mut |child, span| {
                    spans[child][axis] = Span {
                        start: outer[axis].start + span.start,
                        ..span
                    };
                    let is_behind = spec.skin == Skin::Tabs
                        && self
                            .tree
                            .parent(child)
                            .is_some_and(|it| it != node && Some(it) != open_tab);
                    arrangement.nodes[child].is_shown =
                        is_shown && !is_behind && !self.specs[child].is_hidden;
                    arrangement.nodes[child].clip = if clips { Some(node) } else { clip };
                });
            }
        }
        arrangement
    }
}

impl Pass<'_> {
    fn measure(&self, node: usize, axis: usize, width: f64) -> Wish {
        let spec = self.spec(node);
        let padding = self.insets(node, axis).iter().sum();
        let content = match spec.skin {
            Skin::Free => self.measure_free(node, axis),
            Skin::Line(_) | Skin::Stack => self.measure_line(node, axis),
            Skin::Placeholder if self.children(node).next().is_some() => {
                self.measure_line(node, axis)
            }
            Skin::Border => self.measure_border(node, axis),
            Skin::Grid => self.measure_grid(node, axis),
            Skin::Split => self.measure_split(node, axis),
            _ => self.measure_control(node, axis, width),
        };
        spec.over(content.plus(padding), axis)
    }

    /// Gives each child its stretch, from the node's own edge.
    fn divide(
        &self,
        node: usize,
        axis: usize,
        size: [f64; 2],
        open_tab: Option<usize>,
        give: Give,
    ) {
        let inside = self.inside(node, axis, size[axis]);
        for &child in self.layout.children[node]
            .iter()
            .filter(|&&it| self.spec(it).is_unmanaged)
        {
            // Nothing sizes it, and only a picture has a size of its own.
            let length = if self.spec(child).skin == Skin::Picture {
                self.wish(child, axis).preferred
            } else {
                0.0
            };
            let start = self.spec(child).position[axis];
            give(child, Span { start, length });
        }
        match self.spec(node).skin {
            Skin::Free => self.divide_free(node, axis, inside, give),
            Skin::Line(_) | Skin::Stack | Skin::Placeholder => {
                self.divide_line(node, axis, inside, give)
            }
            Skin::Border => self.divide_border(node, axis, inside, give),
            Skin::Grid => self.divide_grid(node, axis, size[axis], give),
            Skin::Split => self.divide_split(node, axis, inside, give),
            Skin::Scroll => self.divide_scroll(node, axis, size, give),
            Skin::Tabs => self.divide_tabs(node, axis, inside, open_tab, give),
            Skin::Table | Skin::MenuBar => self.divide_headers(node, axis, inside, give),
            Skin::Text(_) => self.divide_graphic(node, axis, size[axis], give),
            _ => {}
        }
    }
}
