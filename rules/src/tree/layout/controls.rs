//! The sizes of Modena's controls, and the places of their parts. Most grow with the font.

use super::geometry::{Span, Wish};
use super::metrics::{chrome, ems, shown_text, text_inset};
use super::pass::{Give, Pass};
use crate::tree::font::{ELLIPSIS, Font};
use crate::tree::skin::{ACROSS, Chrome, DOWN, Skin};

/// A list or a table asks for this height, and for the golden section of it as its width.
const LIST_SIZE: [f64; 2] = [247.21, 400.0];
const COLUMN_WIDTH: f64 = 80.0;
/// A picture's file is never opened, so one that states no size gets this.
const UNKNOWN_PICTURE: f64 = 48.0;
const GRAPHIC_GAP: f64 = 4.0;

impl Pass<'_> {
    fn font(&self, node: usize) -> Font<'_> {
        self.fonts.get(self.spec(node).lettering)
    }

    /// Of a control's text alone, given this width for it.
    fn text_wish(&self, node: usize, axis: usize, room: f64) -> Wish {
        let (font, spec) = (self.font(node), self.spec(node));
        let text = shown_text(&self.layout.tree.nodes()[node], spec);
        if axis == ACROSS {
            let width = text
                .lines()
                .map(|line| font.width(line))
                .fold(0.0, f64::max);
            return Wish::up_to(width.min(font.width(ELLIPSIS)), width);
        }
        let lines = if spec.wraps {
            font.wrapped(&text, room).len()
        } else {
            text.lines().count().max(1)
        };
        Wish::up_to(font.line(), font.line() * lines as f64)
    }

    /// What a graphic and its gap add beside the text.
    fn beside_text(&self, node: usize, axis: usize) -> f64 {
        let spec = self.spec(node);
        let graphic = self
            .children(node)
            .next()
            .filter(|_| spec.graphic_side.map_or(ACROSS, |it| it.0) == axis);
        let has_text = !shown_text(&self.layout.tree.nodes()[node], spec).is_empty();
        let gap = if has_text {
            spec.spacing[axis].unwrap_or(GRAPHIC_GAP)
        } else {
            0.0
        };
        graphic.map_or(0.0, |graphic| self.wish(graphic, axis).preferred + gap)
    }

    fn labeled(&self, node: usize, axis: usize, width: f64) -> Wish {
        let spec = self.spec(node);
        let room =
            width - text_inset(spec, ACROSS).iter().sum::<f64>() - self.beside_text(node, ACROSS);
        let text = self
            .text_wish(node, axis, room)
            .plus(self.beside_text(node, axis));
        let graphic = self
            .children(node)
            .next()
            .map_or(0.0, |it| self.wish(it, axis).preferred);
        let is_ticked = matches!(spec.skin, Skin::Text(Chrome::Check | Chrome::Radio));
        let floor = graphic.max(if is_ticked && axis == DOWN {
            ems(spec, 1.345)
        } else {
            0.0
        });
        let label_gap = if is_ticked && axis == ACROSS && text.preferred == 0.0 {
            ems(spec, 0.4167)
        } else {
            0.0
        };
        Wish::up_to(text.least.max(floor), text.preferred.max(floor))
            .plus(chrome(spec, axis).iter().sum::<f64>() - label_gap)
    }

    pub(super) fn measure_control(&self, node: usize, axis: usize, width: f64) -> Wish {
        let (spec, font) = (self.spec(node), self.font(node));
        let (letter, chrome) = (font.width("W"), chrome(spec, axis).iter().sum::<f64>());
        let (fixed, is_along) = (
            |size| Wish::up_to(size, size),
            (axis == DOWN) == spec.is_vertical,
        );
        // Some ask for the same whatever their padding.
        let padding = self.insets(node, axis).iter().sum::<f64>();
        let wishes = || self.children(node).map(|child| self.wish(child, axis));
        match (spec.skin, axis) {
            (Skin::Text(_), _) => self.labeled(node, axis, width),
            (Skin::Field, ACROSS) => Wish::open(0.0, spec.letters[ACROSS].unwrap_or(12.0) * letter),
            (Skin::Field | Skin::Combo, DOWN) => fixed(font.line() + chrome),
            (Skin::Area, _) => {
                // It keeps room for both scroll bars, shown or not.
                let (unit, rest) = ([letter, font.height()][axis], chrome + font.size + 3.0);
                Wish::open(
                    unit + rest,
                    unit * spec.letters[axis].unwrap_or([40.0, 10.0][axis]) + rest,
                )
            }
            (Skin::Combo, _) if spec.is_editable => Wish::up_to(50.0, 12.0 * letter + chrome - 4.0),
            (Skin::Combo, _) => Wish::up_to(
                50.0,
                self.text_wish(node, axis, width)
                    .preferred
                    .max(self.widest_item(node) + 1.0)
                    + chrome,
            ),
            (Skin::Slider, _) if is_along => Wish::open(3.51 * font.size, 140.0),
            (Skin::Slider, _) => fixed(1.17 * font.size),
            (Skin::Bar, _) => Wish::up_to(0.0, [(100.0 - padding).max(0.0), 1.5 * font.size][axis]),
            (Skin::Wheel, _) if spec.amount.is_some_and(|it| it >= 0.0) => {
                Wish::up_to(0.0, [2.41, 3.45][axis] * font.size)
            }
            (Skin::Wheel, _) => Wish::up_to(0.0, [52.0, 53.0][axis]),
            (Skin::Separator, _) if is_along => Wish::open(10.0, 10.0),
            (Skin::Separator, _) => fixed([6.0, 3.0][axis]),
            (Skin::Picture, _) => fixed(
                spec.preferred[1 - axis]
                    .filter(|it| *it > 0.0)
                    .unwrap_or(UNKNOWN_PICTURE),
            ),
            (Skin::List, _) => Wish::open(0.0, LIST_SIZE[axis] - padding),
            (Skin::Table, ACROSS) => Wish::open(
                font.size + 1.0,
                wishes()
                    .map(|it| it.preferred)
                    .sum::<f64>()
                    .max(LIST_SIZE[ACROSS] - padding),
            ),
            (Skin::Table, _) => Wish::open(3.3 * font.size, LIST_SIZE[DOWN] - padding),
            (Skin::Scroll, _) => {
                let bar = if spec.bars[1 - axis] == Some(true) {
                    font.size + 3.0
                } else {
                    0.0
                };
                let content = self
                    .children(node)
                    .next()
                    .map(|it| self.layout.wishes[it][axis].preferred);
                Wish::open(
                    36.0 - padding,
                    content.map_or(100.0 - padding, |it| it + bar),
                )
            }
            (Skin::MenuBar, ACROSS) => Wish::open(
                wishes().map(|it| it.least + 2.0).sum::<f64>() - 2.0,
                wishes().map(|it| it.preferred + 2.0).sum::<f64>() - 2.0,
            ),
            (Skin::MenuBar, _) => fixed(wishes().map(|it| it.preferred).fold(0.0, f64::max)),
            (Skin::Tabs, _) => {
                let pages = self.children(node).flat_map(|tab| self.children(tab));
                let page = pages
                    .map(|it| self.wish(it, axis).preferred)
                    .fold(0.0, f64::max);
                let headers = wishes().map(|it| it.preferred).sum::<f64>() + 27.0;
                Wish::open(0.0, [page.max(headers), page + self.tab_row(node)][axis])
            }
            (Skin::Header, _) => self.header(node, axis),
            (Skin::Placeholder, _) => {
                Wish::open(0.0, self.text_wish(node, axis, width).preferred + 4.0)
            }
            _ => Wish::default(),
        }
    }

    /// Of the strings that the file lists for a ComboBox.
    fn widest_item(&self, node: usize) -> f64 {
        let items = self.layout.tree.nodes()[node]
            .element
            .walk()
            .filter_map(|it| it.attribute("fx:value"));
        items
            .map(|item| self.font(node).width(item))
            .fold(0.0, f64::max)
    }

    fn header(&self, node: usize, axis: usize) -> Wish {
        let (spec, text) = (self.spec(node), self.text_wish(node, axis, f64::INFINITY));
        match (
            self.layout.tree.parent(node).map(|it| self.spec(it).skin),
            axis,
        ) {
            (Some(Skin::Tabs), _) => text.plus([2.0 * ems(spec, 0.5), ems(spec, 0.8)][axis]),
            (Some(Skin::MenuBar), _) => {
                text.plus([2.0 * ems(spec, 2.0 / 3.0), ems(spec, 0.95)][axis])
            }
            (_, ACROSS) => {
                let inner = self
                    .children(node)
                    .map(|it| self.wish(it, axis).preferred)
                    .reduce(|all, one| all + one);
                Wish::open(10.0, inner.unwrap_or(COLUMN_WIDTH))
            }
            _ => Wish::open(0.0, ems(spec, 2.0)),
        }
    }

    fn tab_row(&self, node: usize) -> f64 {
        let tallest = self
            .children(node)
            .map(|tab| self.wish(tab, DOWN).preferred)
            .fold(0.0, f64::max);
        ems(self.spec(node), 0.4167) + tallest
    }

    pub(super) fn open_tab(&self, node: usize, focus: usize) -> Option<usize> {
        let is_within = self.layout.tree.subtree(node).contains(&focus);
        let holder = self
            .children(node)
            .filter(|&tab| is_within && tab <= focus)
            .last();
        holder.or(self.children(node).next())
    }

    /// A tab's own place is its header. Its content fills the page below the headers.
    pub(super) fn divide_tabs(
        &self,
        node: usize,
        axis: usize,
        inside: Span,
        open: Option<usize>,
        give: Give,
    ) {
        let (spec, row) = (self.spec(node), [0.0, self.tab_row(node)][axis]);
        let mut start = inside.start + ems(spec, 0.4167);
        for tab in self.children(node) {
            let closes =
                spec.closes.unwrap_or(open == Some(tab)) && self.spec(tab).closes != Some(false);
            let length =
                self.wish(tab, axis).preferred + if closes && axis == ACROSS { 16.0 } else { 0.0 };
            give(tab, Span { start, length });
            start += [length, 0.0][axis];
            let page = Span {
                start: inside.start + row,
                length: inside.length - row,
            };
            self.children(tab)
                .for_each(|content| give(content, self.fit(content, axis, page, true, 0.0)));
        }
    }

    pub(super) fn divide_headers(&self, node: usize, axis: usize, inside: Span, give: Give) {
        let (mut start, gap) = (
            inside.start,
            if self.spec(node).skin == Skin::MenuBar {
                2.0
            } else {
                0.0
            },
        );
        for child in self.children(node) {
            let length = self.wish(child, axis).preferred;
            give(child, Span { start, length });
            start += [length + gap, 0.0][axis];
        }
    }

    pub(super) fn divide_graphic(&self, node: usize, axis: usize, length: f64, give: Give) {
        let (spec, [before, after]) = (self.spec(node), text_inset(self.spec(node), axis));
        let usual = if spec.skin == Skin::Text(Chrome::Button) {
            [0.5; 2]
        } else {
            [0.0, 0.5]
        };
        let whole = self.labeled(node, axis, f64::INFINITY).preferred
            - chrome(spec, axis).iter().sum::<f64>();
        let room = length - before - after;
        let start = before + (room - whole).max(0.0) * spec.alignment.unwrap_or(usual)[axis];
        let (direction, is_after) = spec.graphic_side.unwrap_or((ACROSS, false));
        let share = if direction == axis {
            f64::from(is_after)
        } else {
            0.5
        };
        let area = Span {
            start,
            length: whole.min(room),
        };
        self.children(node)
            .for_each(|graphic| give(graphic, self.fit(graphic, axis, area, false, share)));
    }

    pub(super) fn divide_scroll(&self, node: usize, axis: usize, size: [f64; 2], give: Give) {
        let (spec, bar) = (self.spec(node), self.font(node).size + 3.0);
        for child in self.children(node) {
            let room = |axis, has_bar: bool| {
                self.inside(node, axis, size[axis]).length - if has_bar { bar } else { 0.0 }
            };
            let length = |axis, room| {
                let wish = self.wish(child, axis);
                wish.bounded(if spec.fills[axis] == Some(true) {
                    room
                } else {
                    wish.preferred
                })
            };
            let scrolls =
                |axis: usize, room: f64| spec.bars[axis].unwrap_or(length(axis, room) > room);
            // One bar may take the room that makes the other needed.
            let has_bar = scrolls(1 - axis, room(1 - axis, scrolls(axis, room(axis, false))));
            let start = self.insets(node, axis)[0];
            give(
                child,
                Span {
                    start,
                    length: length(axis, room(axis, has_bar)),
                },
            );
        }
    }
}
