//! Where a drop in the preview goes: between two children, in a cell, at a side, or at a point.

use egui::{Pos2, Rect, Ui, Vec2, vec2};
use rules::tree::layout::Span;
use rules::tree::{ACROSS, DOWN, Kind, ROOT, Skin, Slot, Spot};

use super::context::ViewContext;
use super::drag::{self, DropMark};
use super::node_rects::NodeRects;
use crate::scenes::tree::action::DragItem;

/// A node snaps to a guide that is this near on the screen.
const SNAP: f32 = 5.0;
/// The room that Scene Builder leaves at a pane's edges.
const EDGE_MARGIN: f32 = 14.0;
/// A new node has not been measured yet.
const NEW_SIZE: Vec2 = vec2(80.0, 26.0);
/// Of a BorderPane, the part along each edge that means that side.
const SIDE_SHARE: f32 = 0.22;

pub fn offer(ui: &Ui, view: &mut ViewContext, rects: &NodeRects, pointer: Pos2, window: Rect) {
    let Some(item) = drag::item(ui.ctx()) else {
        return;
    };
    let (tree, zoom) = (rects.tree, rects.placement.zoom);
    let (kind, lifted) = match item {
        DragItem::New(kind) => (kind, Vec::new()),
        DragItem::Selection(_) => (view.editor.current().kind, view.editor.selected_tops()),
    };
    let takes = |&node: &usize| match rects.layout.spec(node).skin {
        Skin::Placeholder => tree.nodes()[node].is_container(),
        _ => tree.nodes()[node]
            .kind
            .row()
            .roles
            .iter()
            .any(|role| role.takes(kind) && (kind != Kind::Other || role.parts.is_empty())),
    };
    let under = rects.node_at(pointer, &lifted);
    // A TabPane's page stands for its first empty tab.
    let is_free_tab = |&tab: &usize| tree.nodes()[tab].kind == Kind::Tab && !tree.has_children(tab);
    let tab = (tree.nodes()[under].kind == Kind::TabPane)
        .then(|| tree.children(under).into_iter().find(is_free_tab));
    let mut line = tab
        .flatten()
        .into_iter()
        .chain([under])
        .chain(tree.ancestors(under));
    let mut parent = line.find(takes).unwrap_or(ROOT);
    if parent == ROOT {
        parent = drag::outermost_slot(tree).parent;
    }
    let (spec, outer, last) = (
        rects.layout.spec(parent),
        rects.rect(parent),
        tree.last_slot(parent),
    );
    let (slot, spot, mark) = match spec.skin {
        _ if tree.is_plain() && !tree.has_children(parent) && tree.nodes()[parent].depth <= 1 => {
            (last, Spot::Any, DropMark::Frame(window))
        }
        Skin::Free if !tree.is_plain() => {
            let (held, grip) = match item {
                DragItem::New(_) => (None, NEW_SIZE / 2.0),
                DragItem::Selection([x, y]) => (
                    Some(rects.exact(held_node(view, &lifted))),
                    vec2(x as f32, y as f32),
                ),
            };
            let ghost = Rect::from_min_size(
                pointer - grip * zoom,
                held.map_or(NEW_SIZE * zoom, |it| it.size()),
            );
            let is_free = ui.input(|input| input.modifiers.alt);
            let (ghost, guides) = if is_free {
                (ghost, Vec::new())
            } else {
                snapped(ghost, rects, parent, &lifted)
            };
            let from = |corner: Pos2| {
                [ACROSS, DOWN].map(|axis| ((ghost.min - corner)[axis] / zoom).round() as i64)
            };
            let mark = DropMark::Ghost(ghost, guides);
            match held.filter(|_| lifted.iter().all(|&node| tree.parent(node) == Some(parent))) {
                Some(held) => return drag::offer_shift(ui, view, from(held.min), mark),
                None => (last, Spot::Point(from(rects.exact(parent).min)), mark),
            }
        }
        Skin::Grid => {
            let (cell, area) = cell_at(rects, parent, pointer);
            (last, Spot::Cell(cell), DropMark::Frame(area))
        }
        Skin::Border => {
            let (side, area) = side_at(outer, pointer);
            (last, Spot::Side(side), DropMark::Frame(area))
        }
        Skin::Line(axis) => between(rects, parent, axis, pointer),
        Skin::Split | Skin::Tabs | Skin::Table | Skin::MenuBar => {
            between(rects, parent, usize::from(spec.is_vertical), pointer)
        }
        _ => (last, Spot::Any, DropMark::Frame(outer)),
    };
    drag::offer(ui, view, slot, spot, mark);
}

/// The lifted node in which the drag began.
fn held_node(view: &ViewContext, lifted: &[usize]) -> usize {
    let cursor = view.editor.cursor();
    lifted
        .iter()
        .copied()
        .rfind(|&node| node <= cursor)
        .unwrap_or(cursor)
}

fn between(rects: &NodeRects, parent: usize, axis: usize, pointer: Pos2) -> (Slot, Spot, DropMark) {
    let (outer, children) = (rects.rect(parent), rects.tree.children(parent));
    let mut shown = children
        .iter()
        .enumerate()
        .filter(|(_, child)| rects.is_shown(**child))
        .map(|(index, &child)| (index, rects.rect(child)));
    let next = shown
        .clone()
        .find(|(_, rect)| rect.center()[axis] >= pointer[axis]);
    let slot = Slot {
        parent,
        index: next.map_or(children.len(), |(index, _)| index),
    };
    let along = next
        .map(|(_, rect)| rect.min[axis])
        .or(shown.next_back().map(|(_, rect)| rect.max[axis]));
    let line = |along| {
        DropMark::Line([outer.min, outer.max].map(|mut end| {
            end[axis] = along;
            end
        }))
    };
    (slot, Spot::Any, along.map_or(DropMark::Frame(outer), line))
}

/// Beyond the last track lies a new one.
fn cell_at(rects: &NodeRects, grid: usize, pointer: Pos2) -> ([usize; 2], Rect) {
    let (outer, zoom, mut area) = (rects.rect(grid), rects.placement.zoom, Rect::NOTHING);
    let cell = [ACROSS, DOWN].map(|axis| {
        let tracks = &rects.arrangement.tracks[&grid][axis];
        let on_screen = |at: f64| rects.exact(grid).min[axis] + at as f32 * zoom;
        let end = |span: &Span| on_screen(span.start + span.length);
        let track = tracks
            .iter()
            .take_while(|span| end(span) + SNAP < pointer[axis])
            .count();
        (area.min[axis], area.max[axis]) = match tracks.get(track) {
            Some(span) => (on_screen(span.start), end(span)),
            None => (tracks.last().map_or(outer.min[axis], end), outer.max[axis]),
        };
        track
    });
    (cell, area)
}

fn side_at(outer: Rect, pointer: Pos2) -> (&'static str, Rect) {
    let centre = outer.shrink2(outer.size() * SIDE_SHARE);
    match pointer {
        _ if pointer.y < centre.top() => ("top", outer.with_max_y(centre.top())),
        _ if pointer.y > centre.bottom() => ("bottom", outer.with_min_y(centre.bottom())),
        _ if pointer.x < centre.left() => (
            "left",
            centre.with_min_x(outer.left()).with_max_x(centre.left()),
        ),
        _ if pointer.x > centre.right() => (
            "right",
            centre.with_min_x(centre.right()).with_max_x(outer.right()),
        ),
        _ => ("center", centre),
    }
}

/// Lines an edge or the middle up with a sibling's or the pane's, and returns those lines.
fn snapped(
    mut ghost: Rect,
    rects: &NodeRects,
    pane: usize,
    lifted: &[usize],
) -> (Rect, Vec<[Pos2; 2]>) {
    let outer = rects.exact(pane);
    let siblings = rects
        .tree
        .children(pane)
        .into_iter()
        .filter(|it| rects.is_shown(*it) && lifted.binary_search(it).is_err());
    let others = Vec::from_iter(
        siblings
            .map(|it| rects.exact(it))
            .chain([outer, outer.shrink(EDGE_MARGIN * rects.placement.zoom)]),
    );
    let mut guides = Vec::new();
    for axis in [ACROSS, DOWN] {
        let lines = |rect: Rect| [rect.min[axis], rect.center()[axis], rect.max[axis]];
        let pairs = others
            .iter()
            .flat_map(|&other| lines(other).into_iter().zip(lines(ghost)));
        let nearest =
            pairs.min_by(|one, other| (one.0 - one.1).abs().total_cmp(&(other.0 - other.1).abs()));
        if let Some((line, own)) = nearest.filter(|(line, own)| (line - own).abs() <= SNAP) {
            ghost = ghost.translate([Vec2::X, Vec2::Y][axis] * (line - own));
            let mut ends = [outer.min, outer.max];
            ends.iter_mut().for_each(|end| end[axis] = line);
            guides.push(ends);
        }
    }
    (ghost, guides)
}
