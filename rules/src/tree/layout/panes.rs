//! The containers but the grid: what each asks for, and how it divides its room.

use super::geometry::{Span, Wish};
use super::pass::{Give, Pass};
use super::share::Part;
use super::share::share;
use crate::tree::kind::Kind;
use crate::tree::skin::{ACROSS, DOWN, Skin};

/// The sides of a BorderPane that lie before and after its centre, each way.
const SIDES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];

fn widest(wishes: impl Iterator<Item = Wish>) -> Wish {
    wishes.fold(Wish::open(0.0, 0.0), |all, one| {
        Wish::open(all.least.max(one.least), all.preferred.max(one.preferred))
    })
}

fn in_line(wishes: impl Iterator<Item = Wish>, gap: f64) -> Wish {
    let joined = wishes.reduce(|all, one| {
        Wish::open(
            all.least + gap + one.least,
            all.preferred + gap + one.preferred,
        )
    });
    widest(joined.into_iter())
}

impl Pass<'_> {
    pub(super) fn measure_free(&self, node: usize, axis: usize) -> Wish {
        let is_anchor_pane = self.layout.tree.nodes()[node].kind == Kind::AnchorPane;
        let reach = widest(self.children(node).map(|child| {
            let (spec, wish) = (self.spec(child), self.wish(child, axis));
            let beside = match spec.anchors[axis] {
                [None, None] => spec.position[axis],
                anchors => anchors.iter().flatten().sum(),
            };
            let is_stretched = spec.anchors[axis].iter().all(Option::is_some);
            Wish::open(
                if is_stretched {
                    wish.least
                } else {
                    wish.preferred
                },
                wish.preferred,
            )
            .plus(beside)
        }));
        Wish::open(
            if is_anchor_pane { reach.least } else { 0.0 },
            reach.preferred,
        )
    }

    pub(super) fn divide_free(&self, node: usize, axis: usize, inside: Span, give: Give) {
        for child in self.children(node) {
            let (spec, wanted) = (self.spec(child), self.wish(child, axis).preferred);
            let is_rigid = spec.skin == Skin::Picture;
            let (start, length) = match spec.anchors[axis] {
                [Some(near), Some(far)] if !is_rigid => {
                    (inside.start + near, inside.length - near - far)
                }
                [Some(near), _] => (inside.start + near, wanted),
                [None, Some(far)] => (inside.start + inside.length - far - wanted, wanted),
                [None, None] => (spec.position[axis], wanted),
            };
            give(child, Span { start, length });
        }
    }

    /// The direction in which a node lines up its children. What we do not know stacks them.
    fn direction(&self, node: usize) -> Option<usize> {
        match self.spec(node).skin {
            Skin::Line(axis) => Some(axis),
            Skin::Placeholder => Some(DOWN),
            Skin::Split => Some(usize::from(self.spec(node).is_vertical)),
            _ => None,
        }
    }

    pub(super) fn measure_line(&self, node: usize, axis: usize) -> Wish {
        let areas = self.children(node).map(|child| self.area(child, axis));
        match self.direction(node) == Some(axis) {
            true => in_line(areas, self.spec(node).spacing[axis].unwrap_or(0.0).round()),
            false
                if self.spec(node).is_on_baseline && self.spec(node).skin == Skin::Line(ACROSS) =>
            {
                let line = self
                    .children(node)
                    .map(|child| self.baseline(child))
                    .fold(0.0, f64::max);
                widest(
                    self.children(node)
                        .map(|child| self.area(child, axis).plus(line - self.baseline(child))),
                )
            }
            false => widest(areas),
        }
    }

    /// From the top of a node's margin to the foot of its first text, or else of itself.
    fn baseline(&self, node: usize) -> f64 {
        let text = self
            .text_baseline(node)
            .unwrap_or_else(|| self.wish(node, DOWN).preferred);
        self.spec(node).margin[DOWN][0] + text.round()
    }

    fn text_baseline(&self, node: usize) -> Option<f64> {
        let (spec, height) = (self.spec(node), self.wish(node, DOWN).preferred);
        let inner = |child| {
            Some(
                self.spec(child).margin[DOWN][0]
                    + self.spec(child).position[DOWN]
                    + self.text_baseline(child)?,
            )
        };
        match spec.skin {
            Skin::Text(_) | Skin::Field | Skin::Combo => {
                Some(height / 2.0 + 0.37 * spec.lettering.size)
            }
            Skin::Free | Skin::Line(_) | Skin::Stack | Skin::Grid => {
                Some(self.insets(node, DOWN)[0] + self.children(node).find_map(inner)?)
            }
            _ => None,
        }
    }

    pub(super) fn divide_line(&self, node: usize, axis: usize, inside: Span, give: Give) {
        let spec = self.spec(node);
        let usual = if spec.skin == Skin::Stack { 0.5 } else { 0.0 };
        let alignment = spec.alignment.map_or(usual, |it| it[axis]);
        if spec.is_on_baseline && spec.skin == Skin::Line(ACROSS) && axis == DOWN {
            let line = self
                .children(node)
                .map(|child| self.baseline(child))
                .fold(0.0, f64::max);
            for child in self.children(node) {
                let area = Span {
                    start: inside.start + line - self.baseline(child),
                    ..inside
                };
                give(child, self.fit(child, axis, area, false, 0.0));
            }
            return;
        } else if self.direction(node) != Some(axis) {
            for child in self.children(node) {
                let share = self.spec(child).stands[axis].unwrap_or(alignment);
                give(
                    child,
                    self.fit(child, axis, inside, spec.fills[axis] != Some(false), share),
                );
            }
            return;
        }
        let part = |child| {
            let (
                Wish {
                    least,
                    preferred,
                    most,
                },
                grow,
            ) = (self.area(child, axis), self.spec(child).grows[axis]);
            Part {
                length: preferred,
                least,
                most,
                grow,
            }
        };
        let mut parts = Vec::from_iter(self.children(node).map(part));
        let gap = spec.spacing[axis].unwrap_or(0.0).round();
        let spare = |parts: &[Part]| {
            inside.length + gap - parts.iter().map(|it| it.length + gap).sum::<f64>()
        };
        let extra = spare(&parts);
        share(&mut parts, extra, 1.0);
        let mut start = inside.start + spare(&parts) * alignment;
        for (child, Part { length, .. }) in self.children(node).zip(parts) {
            give(
                child,
                self.fit(child, axis, Span { start, length }, true, alignment),
            );
            start += length + gap;
        }
    }

    fn side(&self, node: usize, name: &str) -> Option<usize> {
        self.children(node)
            .find(|&child| self.layout.tree.role_of(child) == name)
    }

    pub(super) fn measure_border(&self, node: usize, axis: usize) -> Wish {
        let area = |name| self.side(node, name).map(|child| self.area(child, axis));
        // The sides are not squeezed along their own direction.
        let fixed = |name| area(name).map(|it| Wish::open(it.preferred, it.preferred));
        if axis == ACROSS {
            let middle = in_line(
                [fixed("left"), area("center"), fixed("right")]
                    .into_iter()
                    .flatten(),
                0.0,
            );
            widest(
                [area("top"), Some(middle), area("bottom")]
                    .into_iter()
                    .flatten(),
            )
        } else {
            let middle = widest(["left", "center", "right"].into_iter().filter_map(area));
            in_line(
                [fixed("top"), Some(middle), fixed("bottom")]
                    .into_iter()
                    .flatten(),
                0.0,
            )
        }
    }

    pub(super) fn divide_border(&self, node: usize, axis: usize, mut inside: Span, give: Give) {
        inside.length = inside
            .length
            .max(self.wish(node, axis).least - self.insets(node, axis).iter().sum::<f64>());
        let mut put = |name, area, usual| {
            if let Some(child) = self.side(node, name) {
                give(
                    child,
                    self.fit(
                        child,
                        axis,
                        area,
                        true,
                        self.spec(child).stands[axis].unwrap_or(usual),
                    ),
                );
            }
        };
        let mut middle = inside;
        for (name, is_after) in SIDES[axis].into_iter().zip([false, true]) {
            let wish = self
                .side(node, name)
                .map(|child| self.area(child, axis))
                .unwrap_or_default();
            let length = wish.bounded(wish.preferred.min(middle.length));
            middle.length -= length;
            let start = middle.start + if is_after { middle.length } else { 0.0 };
            middle.start += if is_after { 0.0 } else { length };
            put(name, Span { start, length }, 0.0);
        }
        SIDES[1 - axis]
            .into_iter()
            .for_each(|name| put(name, if axis == ACROSS { inside } else { middle }, 0.0));
        put("center", middle, 0.5);
    }

    fn divider(&self, node: usize) -> f64 {
        2.0 * (self.spec(node).lettering.size / 4.0).ceil()
    }

    pub(super) fn measure_split(&self, node: usize, axis: usize) -> Wish {
        let wishes = self.children(node).map(|child| self.wish(child, axis));
        match self.direction(node) == Some(axis) {
            true => in_line(wishes, self.divider(node)),
            false => widest(wishes),
        }
    }

    pub(super) fn divide_split(&self, node: usize, axis: usize, inside: Span, give: Give) {
        if self.direction(node) != Some(axis) {
            return self
                .children(node)
                .for_each(|child| give(child, self.fit(child, axis, inside, true, 0.5)));
        }
        let (children, gap) = (Vec::from_iter(self.children(node)), self.divider(node));
        let least = self.measure_split(node, axis).least;
        let (mut start, mut needed) = (0.0, least);
        // The most that the children after each can take.
        let mut capacities = vec![0.0; children.len()];
        for place in (1..children.len()).rev() {
            capacities[place - 1] = capacities[place] + gap + self.wish(children[place], axis).most;
        }
        for (place, &child) in children.iter().enumerate() {
            let (wish, room) = (self.wish(child, axis), inside.length - start);
            needed -= wish.least;
            let position = self.spec(node).dividers.get(place).copied().unwrap_or(0.5);
            let length = match (inside.length * position - gap / 2.0).round() - start {
                _ if least > inside.length => (wish.least / least * inside.length).round(),
                _ if place + 1 == children.len() => room,
                wanted => wish.bounded(wanted.max(room - capacities[place]).min(room - needed)),
            };
            give(
                child,
                self.fit(
                    child,
                    axis,
                    Span {
                        start: inside.start + start,
                        length,
                    },
                    true,
                    0.5,
                ),
            );
            (start, needed) = (start + length + gap, needed - gap);
        }
    }
}
