//! Where JavaFX, in its default Modena style, puts each node of an exported tree.
//!
//! Sizes are gathered from the leaves up, and space is divided from the root down.

use super::font::Font;
use super::model::{Kind, Node, ROOT, Tree};

/// What stands for the end of a text that does not fit.
const ELLIPSIS: &str = "...";

/// A TextArea asks for room for this many `W`s and lines.
const TEXT_AREA_COLUMNS: f64 = 40.0;
const TEXT_AREA_ROWS: f64 = 10.0;

/// A width and a height, or an x and a y, in whole pixels. Index it with [`ACROSS`] or [`DOWN`].
pub type Pair = [i64; 2];
pub const ACROSS: usize = 0;
pub const DOWN: usize = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    pub origin: Pair,
    pub size: Pair,
}

#[derive(Debug, Clone, Default)]
struct SizeHint {
    least: Pair,
    preferred: Pair,
    stretches: bool,
    /// The direction in which a box lines up its children.
    axis: Option<usize>,
    children: Vec<usize>,
}

/// What each node of one tree asks for. It can then be arranged in a window of any size.
#[derive(Debug, Clone)]
pub struct Layout {
    hints: Vec<SizeHint>,
}

impl Layout {
    pub fn new(tree: &Tree, font: &impl Font) -> Self {
        let nodes = tree.nodes();
        let mut hints = vec![SizeHint::default(); nodes.len()];
        // Going backwards, a node's children are the last ones that still wait for a parent.
        let mut waiting: Vec<usize> = Vec::new();
        for (index, node) in nodes.iter().enumerate().rev() {
            let mut hint = own_size(node, font);
            while let Some(child) = waiting.pop_if(|child| nodes[*child].depth > node.depth) {
                hint.children.push(child);
                let SizeHint {
                    least, preferred, ..
                } = hints[child];
                hint.least = joined(hint.least, least, hint.axis);
                hint.preferred = joined(hint.preferred, preferred, hint.axis);
            }
            hints[index] = hint;
            waiting.push(index);
        }
        Self { hints }
    }

    /// The size at which the window opens.
    pub fn preferred_size(&self) -> Pair {
        self.hints[ROOT].preferred
    }

    /// Each node's bounds in a window of this size, in the tree's order.
    pub fn arrange(&self, window: Pair) -> Vec<Bounds> {
        let mut bounds = vec![Bounds::default(); self.hints.len()];
        bounds[ROOT].size = window;
        for (index, hint) in self.hints.iter().enumerate() {
            let outer = bounds[index];
            let children = hint.children.iter().map(|&child| &self.hints[child]);
            let Some(axis) = hint.axis else {
                // Anchors force the window's size on the root's child, however small that is.
                for (&index, child) in hint.children.iter().zip(children) {
                    bounds[index].size = if child.stretches {
                        window
                    } else {
                        child.preferred
                    };
                }
                continue;
            };
            let children: Vec<_> = children.collect();
            let lengths = share(&children, axis, outer.size[axis]);
            let mut origin = outer.origin;
            for ((&index, child), length) in hint.children.iter().zip(children).zip(lengths) {
                let cross = 1 - axis;
                let mut size = [length; 2];
                size[cross] = outer.size[cross].max(child.least[cross]);
                if !child.stretches {
                    size[cross] = size[cross].min(child.preferred[cross]);
                }
                bounds[index] = Bounds { origin, size };
                origin[axis] += length;
            }
        }
        bounds
    }
}

/// The space between a control's edge and its text.
pub fn padding(kind: Kind, font: &impl Font) -> [f64; 2] {
    let ems = |share: f64| (share * font.size() - 0.001).ceil();
    match kind {
        Kind::Button => [ems(2.0 / 3.0), ems(1.0 / 3.0)],
        // Its border adds a pixel.
        Kind::TextArea => [
            (0.583 * font.size()).round() + 1.0,
            (font.size() / 3.0).round() + 1.0,
        ],
        _ => [0.0; 2],
    }
}

/// What a node asks for before any children count.
fn own_size(node: &Node, font: &impl Font) -> SizeHint {
    let line = font.ascent() + font.descent();
    let (least, preferred) = match node.kind {
        Kind::AnchorPane | Kind::HBox | Kind::VBox => ([0.0; 2], [0.0; 2]),
        Kind::Button | Kind::Label => {
            let width = font.width(&node.text);
            ([width.min(font.width(ELLIPSIS)), line], [width, line])
        }
        Kind::TextArea => {
            // It keeps room for both scroll bars, shown or not.
            let bar = font.size() + 3.0;
            let holding =
                |columns: f64, rows: f64| [columns * font.advance('W') + bar, rows * line + bar];
            (
                holding(1.0, 1.0),
                holding(TEXT_AREA_COLUMNS, TEXT_AREA_ROWS),
            )
        }
    };
    let padding = padding(node.kind, font);
    let padded = |size: [f64; 2]| {
        [ACROSS, DOWN].map(|axis| (size[axis] + 2.0 * padding[axis]).ceil() as i64)
    };
    SizeHint {
        least: padded(least),
        preferred: padded(preferred),
        stretches: node.kind.stretches(),
        axis: match node.kind {
            Kind::HBox => Some(ACROSS),
            Kind::VBox => Some(DOWN),
            _ => None,
        },
        children: Vec::new(),
    }
}

/// The size of two things side by side along `axis`.
fn joined(one: Pair, other: Pair, axis: Option<usize>) -> Pair {
    [ACROSS, DOWN].map(|direction| {
        if Some(direction) == axis {
            one[direction] + other[direction]
        } else {
            one[direction].max(other[direction])
        }
    })
}

/// Each child's length in a box. Spare room stays empty; a shortage is taken from all alike, in
/// rounds, until each is at its least. Like JavaFX, this lets one last pixel overflow.
fn share(children: &[&SizeHint], axis: usize, room: i64) -> Vec<i64> {
    let mut lengths: Vec<_> = children.iter().map(|child| child.preferred[axis]).collect();
    let mut shortage = lengths.iter().sum::<i64>() - room;
    let mut giving: Vec<_> = (0..children.len()).collect();
    while shortage > 1 && !giving.is_empty() {
        let portion = (shortage / giving.len() as i64).max(1);
        giving.retain(|&child| {
            let spare = lengths[child] - children[child].least[axis];
            let given = portion.min(spare).min(shortage);
            lengths[child] -= given;
            shortage -= given;
            given == portion
        });
    }
    lengths
}

/// As much of `text` as a control shows in `room` pixels.
pub fn fitted(text: &str, room: f64, font: &impl Font) -> String {
    let room_before_ellipsis = room - font.width(ELLIPSIS);
    let (mut pen, mut end) = (0.0, 0);
    for (offset, character) in text.char_indices() {
        pen = font.pen_after(pen, character);
        if pen <= room_before_ellipsis {
            end = offset + character.len_utf8();
        } else if pen > room {
            return format!("{}{ELLIPSIS}", &text[..end]);
        }
    }
    text.to_owned()
}
