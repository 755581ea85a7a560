//! The tree as a list of rows that fold, with a search field above it.

use std::collections::HashSet;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Key, Rangef, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use rules::text::{clip, printable};
use rules::tree::{Editor, NodeKey, Slot, Tree};

use super::action::Action;
use super::cached::Cached;
use super::drag::{self, Mark};
use super::screen::{Desk, Field};
use super::{commands, palette};
use crate::ui::form::start_typing;
use crate::ui::theme::{self, RADIUS};
use crate::ui::{icon, widgets};

const ROW_HEIGHT: f32 = 26.0;
const INDENT: f32 = 15.0;
const SCROLL_BAR: f32 = 10.0;

/// A move of the cursor by the arrow keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Rows(isize),
    /// Folds the box, or else goes to the parent.
    Out,
    /// Unfolds the box, or else goes to its first child.
    In,
}

#[derive(Default)]
pub struct Outline {
    pub query: String,
    folded: HashSet<NodeKey>,
    /// The nodes that no folded box hides.
    rows: Cached<u64, Vec<usize>>,
    matches: Cached<(u64, String), Vec<usize>>,
}

impl Outline {
    /// Takes a step, and returns the node for the cursor.
    pub fn step(&mut self, editor: &Editor, step: Step) -> usize {
        let (tree, cursor, key) = (editor.tree(), editor.cursor(), editor.current().key);
        let is_folded = self.folded.contains(&key);
        match step {
            Step::Rows(count) => {
                let rows = self.rows(editor);
                let row = rows.partition_point(|&node| node < cursor);
                return rows[row.saturating_add_signed(count).min(rows.len() - 1)];
            }
            Step::Out if is_folded || !tree.has_children(cursor) => {
                return tree.parent(cursor).unwrap_or(cursor);
            }
            Step::In if !is_folded => return editor.child(0).unwrap_or(cursor),
            Step::Out | Step::In => self.toggle(key),
        }
        cursor
    }

    pub fn unfold_to_cursor(&mut self, editor: &Editor) {
        for above in editor.tree().ancestors(editor.cursor()) {
            if self.folded.remove(&editor.tree().nodes()[above].key) {
                self.rows.forget();
            }
        }
    }

    fn toggle(&mut self, key: NodeKey) {
        if !self.folded.remove(&key) {
            self.folded.insert(key);
        }
        self.rows.forget();
    }

    fn rows(&mut self, editor: &Editor) -> &[usize] {
        self.rows.get(editor.revision(), || {
            let tree = editor.tree();
            let after = |&node: &usize| {
                let next = if self.folded.contains(&tree.nodes()[node].key) {
                    tree.subtree(node).end
                } else {
                    node + 1
                };
                (next < tree.nodes().len()).then_some(next)
            };
            std::iter::successors(Some(0), after).collect()
        })
    }

    fn matches(&mut self, editor: &Editor) -> &[usize] {
        self.matches
            .get((editor.revision(), self.query.clone()), || {
                editor.tree().search(&self.query)
            })
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        // In a scope of its own, a heading leaves no space above it.
        ui.scope(|ui| widgets::section(ui, "Outline"));
        self.search(ui, desk);
        ui.spacing_mut().item_spacing.y = 0.0;
        let count = self.rows(desk.editor).len();
        ScrollArea::vertical()
            .auto_shrink(false)
            .animated(false)
            .show_viewport(ui, |ui, viewport| {
                let height = count as f32 * ROW_HEIGHT;
                let scrolls = height + ROW_HEIGHT > viewport.height();
                let width = ui.available_width() - if scrolls { SCROLL_BAR } else { 0.0 };
                let whole = Rect::from_min_size(ui.cursor().min, vec2(width, height));
                // One spare row, so that there is always somewhere to drop after the last.
                ui.set_min_height(whole.height() + ROW_HEIGHT);
                let rect_of = |row: usize| {
                    Rect::from_min_size(
                        whole.min + vec2(0.0, row as f32 * ROW_HEIGHT),
                        vec2(whole.width(), ROW_HEIGHT),
                    )
                };
                let rows = self.rows(desk.editor);
                if desk.reveal {
                    ui.scroll_to_rect(
                        rect_of(rows.partition_point(|&node| node < desk.editor.cursor())),
                        None,
                    );
                }
                let first = ((viewport.top() / ROW_HEIGHT) as usize).min(count - 1);
                let visible = rows[first..]
                    .iter()
                    .take((viewport.height() / ROW_HEIGHT) as usize + 2)
                    .copied()
                    .collect::<Vec<_>>();
                let indents = Indents::to_fit(desk.editor.tree(), &visible, whole.width());
                for (row, &node) in (first..).zip(&visible) {
                    self.row(ui, desk, node, rect_of(row), indents);
                }
                let below = Rect::from_x_y_ranges(
                    whole.x_range(),
                    whole.bottom()..=ui.clip_rect().bottom(),
                );
                if drag::pointer_in(ui, below).is_some() {
                    let mark = Mark::Line([
                        below.left_top() + vec2(indents.of(2), 0.0),
                        below.right_top(),
                    ]);
                    drag::offer(ui, desk, drag::outermost_slot(desk.editor.tree()), mark);
                }
                drag::scroll_near_edges(ui);
            });
    }

    fn search(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let field = widgets::text_field(ui, &mut self.query, "Find a type or a text");
        if desk.focus == Some(Field::Search) {
            start_typing(&field, &self.query);
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.query.clear();
        }
        if self.query.is_empty() {
            return;
        }
        let matches = self.matches(desk.editor);
        let current = matches.binary_search(&desk.editor.cursor());
        if field.changed() && current.is_err() {
            desk.actions.push(Action::FindNext);
        }
        if widgets::submitted(&field) {
            desk.actions
                .push(if ui.input(|input| input.modifiers.shift) {
                    Action::FindPrevious
                } else {
                    Action::FindNext
                });
            field.request_focus();
        }
        ui.horizontal(|ui| {
            commands::icon_buttons(
                ui,
                &[commands::FIND_PREVIOUS, commands::FIND_NEXT],
                desk.editor,
                &mut desk.actions,
            );
            ui.weak(match (current, matches.len()) {
                (_, 0) => "No match".to_owned(),
                (Ok(place), count) => format!("{} of {count}", place + 1),
                (Err(_), count) => format!("{count} found"),
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, desk: &mut Desk, index: usize, rect: Rect, indents: Indents) {
        let (tree, colours) = (desk.editor.tree(), theme::palette(ui.ctx()));
        let node = &tree.nodes()[index];
        let selected = index == desk.editor.cursor();
        // Arrows walk the rows, so Tab need not stop at each.
        let response = ui.interact(rect, ui.id().with(node.key), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, node.brief())
        });
        drag::handle_node(&response, desk, Some(index));

        let painter = ui.painter();
        for depth in indents.first..node.depth {
            painter.vline(
                rect.left() + indents.of(depth) + 10.0,
                rect.y_range(),
                Stroke::new(1.0, colours.outline),
            );
        }
        if selected {
            painter.rect(
                rect,
                RADIUS - 2,
                colours.selected,
                Stroke::new(1.0, colours.accent),
                StrokeKind::Inside,
            );
        } else if response.hovered() {
            painter.rect_filled(rect, RADIUS - 2, colours.raised);
        }
        let left = rect.left() + indents.of(node.depth);
        let at = |x: f32| pos2(left + x, rect.center().y);
        painter.text(
            at(28.0),
            Align2::CENTER_CENTER,
            palette::icon_of(node.kind),
            theme::regular(16.0),
            palette::colour_of(node.kind, colours),
        );

        let is_match = self.matches(desk.editor).binary_search(&index).is_ok();
        if is_match {
            painter.text(
                rect.right_center() - vec2(12.0, 0.0),
                Align2::CENTER_CENTER,
                icon::MAGNIFYING_GLASS,
                theme::regular(13.0),
                colours.warning,
            );
        }
        let (main, aside) = match (node.kind.is_control(), node.text.trim().is_empty()) {
            (true, false) => (printable(&clip(&node.text)), node.kind.to_string()),
            (true, true) => (node.kind.to_string(), "no text".to_owned()),
            (false, _) => (
                node.kind.to_string(),
                format!("{}/{}", tree.children(index).len(), node.kind.capacity()),
            ),
        };
        let font = if node.kind.is_control() {
            theme::regular(13.5)
        } else {
            theme::semibold(13.5)
        };
        let room = rect.right() - at(42.0).x - if is_match { 24.0 } else { 6.0 };
        let mut main = LayoutJob::simple_singleline(
            main,
            font,
            if is_match {
                colours.warning
            } else {
                colours.text
            },
        );
        main.wrap = TextWrapping::truncate_at_width(room.max(0.0));
        let main = painter.layout_job(main);
        let aside = painter.layout_no_wrap(aside, theme::regular(11.5), colours.muted);
        let aside_start = main.size().x + 8.0;
        if aside_start + aside.size().x <= room {
            painter.galley(
                at(42.0 + aside_start) - vec2(0.0, aside.size().y / 2.0),
                aside,
                colours.muted,
            );
        }
        painter.galley(
            at(42.0) - vec2(0.0, main.size().y / 2.0),
            main,
            colours.text,
        );

        let is_open = tree.has_children(index) && !self.folded.contains(&node.key);
        if tree.has_children(index) {
            let caret = ui.interact(
                Rect::from_center_size(at(10.0), vec2(20.0, ROW_HEIGHT)),
                response.id.with("fold"),
                Sense::CLICK,
            );
            let colour = if caret.hovered() {
                colours.accent
            } else {
                colours.muted
            };
            painter.text(
                at(10.0),
                Align2::CENTER_CENTER,
                if is_open {
                    icon::CARET_DOWN
                } else {
                    icon::CARET_RIGHT
                },
                theme::filled_icons(11.0),
                colour,
            );
            if caret.clicked() {
                self.toggle(node.key);
                ui.ctx().request_repaint();
                // The cursor never hides inside a folded box.
                if tree.subtree(index).contains(&desk.editor.cursor()) {
                    desk.actions.push(Action::Select(node.key));
                }
            }
        }
        if let Some(pointer) = drag::pointer_in(ui, rect) {
            let (slot, mark) = drop_target(
                tree,
                index,
                is_open,
                rect.with_min_x(left + 18.0),
                pointer.y,
            );
            drag::offer(ui, desk, slot, mark);
        }
    }
}

/// A row's top edge means before it, its bottom edge after it, and a container's middle into it.
fn drop_target(tree: &Tree, node: usize, is_open: bool, row: Rect, pointer_y: f32) -> (Slot, Mark) {
    let edge = if tree.nodes()[node].kind.is_control() {
        0.5
    } else {
        0.25
    } * row.height();
    let middle = Rangef::new(row.top() + edge, row.bottom() - edge);
    let below =
        |indent: f32| Mark::Line([row.left_bottom() + vec2(indent, 0.0), row.right_bottom()]);
    match tree.slot_of(node) {
        Some(slot) if pointer_y <= middle.min => {
            (slot, Mark::Line([row.left_top(), row.right_top()]))
        }
        Some(_) if pointer_y > middle.max && is_open => (
            Slot {
                parent: node,
                index: 0,
            },
            below(INDENT),
        ),
        Some(slot) if pointer_y > middle.max => (
            Slot {
                index: slot.index + 1,
                ..slot
            },
            below(0.0),
        ),
        _ => (tree.last_slot(node), Mark::Frame(row)),
    }
}

/// How far each depth is set in. In a deep tree the levels close up, so the names stay in view.
#[derive(Clone, Copy)]
struct Indents {
    first: usize,
    step: f32,
}

impl Indents {
    fn to_fit(tree: &Tree, visible: &[usize], width: f32) -> Self {
        let room = width / 2.0;
        let depths = visible.iter().map(|&node| tree.nodes()[node].depth);
        let deepest = depths.clone().max().unwrap_or(0);
        let first = deepest
            .saturating_sub((room / INDENT) as usize)
            .min(depths.min().unwrap_or(0));
        Self {
            first,
            step: INDENT.min(room / (deepest - first).max(1) as f32),
        }
    }

    fn of(self, depth: usize) -> f32 {
        depth.saturating_sub(self.first) as f32 * self.step
    }
}
