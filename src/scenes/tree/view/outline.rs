//! The tree as a list of rows that fold, with a search field above it.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Key, Painter, Rangef, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
use rules::text::{clip, printable};
use rules::tree::{Kind, Slot, Spot, Tree};

use super::context::ViewContext;
use super::drag::{self, DropMark};
use super::kinds::{colour_of, icon_of};
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::scenes::tree::commands::{self, FIND_NEXT, FIND_PREVIOUS};
use crate::ui::form::start_typing;
use crate::ui::theme::{self, RADIUS};
use crate::ui::{icon, keys, widgets};

const ROW_HEIGHT: f32 = 26.0;
const INDENT: f32 = 15.0;
const SCROLL_BAR: f32 = 10.0;

pub fn show(ui: &mut Ui, view: &mut ViewContext) {
    // In a scope of its own, a heading leaves no space above it.
    ui.scope(|ui| widgets::section(ui, "Outline"));
    search(ui, view);
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).animated(false);
    area.show_viewport(ui, |ui, viewport| rows(ui, view, viewport));
}

fn rows(ui: &mut Ui, view: &mut ViewContext, viewport: Rect) {
    let (tree, outline) = (view.editor.tree(), &view.workspace.outline);
    let height = outline.rows.len() as f32 * ROW_HEIGHT;
    let scrolls = height + ROW_HEIGHT > viewport.height();
    let width = ui.available_width() - if scrolls { SCROLL_BAR } else { 0.0 };
    let whole = Rect::from_min_size(ui.cursor().min, vec2(width, height));
    // One spare row, so that there is always somewhere to drop after the last.
    ui.set_min_height(height + ROW_HEIGHT);
    let first_rect = Rect::from_min_size(whole.min, vec2(width, ROW_HEIGHT));
    let rect_of = |row: usize| first_rect.translate(vec2(0.0, row as f32 * ROW_HEIGHT));
    if view.wants(ViewRequest::ScrollToCursor) {
        ui.scroll_to_rect(rect_of(outline.row_of(view.editor.cursor())), None);
    }
    let first = ((viewport.top() / ROW_HEIGHT) as usize).min(outline.rows.len() - 1);
    let end = first + (viewport.height() / ROW_HEIGHT) as usize + 2;
    let visible = &outline.rows[first..end.min(outline.rows.len())];
    let indents = Indents::to_fit(tree, visible, width);
    for (number, &node) in (first..).zip(visible) {
        row(ui, view, node, rect_of(number), indents);
    }
    let below = Rect::from_x_y_ranges(whole.x_range(), whole.bottom()..=ui.clip_rect().bottom());
    if drag::pointer_in(ui, below).is_some() {
        let start = below.left_top() + vec2(indents.of(2), 0.0);
        let mark = DropMark::Line([start, below.right_top()]);
        drag::offer(ui, view, drag::outermost_slot(tree), Spot::Any, mark);
    }
    drag::scroll_near_edges(ui);
}

fn search(ui: &mut Ui, view: &mut ViewContext) {
    let outline = &view.workspace.outline;
    let mut query = outline.query.clone();
    let field = widgets::text_field(ui, &mut query, "Find a type or a text");
    if view.wants(ViewRequest::FocusSearch) {
        start_typing(&field, &query);
    }
    let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
    if !query.is_empty() && (is_escaped || keys::escape(ui.ctx())) {
        query.clear();
    }
    if query != outline.query {
        view.actions.push(Action::SetQuery(query.clone()));
    }
    if query.is_empty() {
        return;
    }
    if widgets::submitted(&field) {
        let backwards = ui.input(|input| input.modifiers.shift);
        let (_, action) = if backwards { FIND_PREVIOUS } else { FIND_NEXT };
        view.actions.push(action);
        field.request_focus();
    }
    ui.horizontal(|ui| {
        let buttons = [FIND_PREVIOUS, FIND_NEXT];
        commands::icon_buttons(ui, &buttons, view.editor, &mut view.actions);
        let current = outline.matches.binary_search(&view.editor.cursor());
        ui.weak(match (current, outline.matches.len()) {
            (_, 0) => "No match".to_owned(),
            (Ok(place), count) => format!("{} of {count}", place + 1),
            (Err(_), count) => format!("{count} found"),
        });
    });
}

fn row(ui: &mut Ui, view: &mut ViewContext, index: usize, rect: Rect, indents: Indents) {
    let (tree, outline) = (view.editor.tree(), &view.workspace.outline);
    let (node, colours) = (&tree.nodes()[index], theme::palette(ui.ctx()));
    let selected = view.editor.selection().binary_search(&index).is_ok();
    // Arrows walk the rows, so Tab need not stop at each.
    let response = ui.interact(rect, ui.id().with(node.key), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, node.brief())
    });
    drag::handle_node(&response, view, Some(index), [0; 2]);

    let painter = ui.painter();
    for depth in indents.first..node.depth {
        let x = rect.left() + indents.of(depth) + 10.0;
        painter.vline(x, rect.y_range(), Stroke::new(1.0, colours.outline));
    }
    if selected {
        let edge = Stroke::new(1.0, colours.accent);
        painter.rect(rect, RADIUS - 2, colours.selected, edge, StrokeKind::Inside);
    } else if response.hovered() {
        painter.rect_filled(rect, RADIUS - 2, colours.raised);
    }
    let left = rect.left() + indents.of(node.depth);
    let at = |x: f32| pos2(x, rect.center().y);
    let paint_icon = |x, icon, font, colour| {
        painter.text(at(x), Align2::CENTER_CENTER, icon, font, colour);
    };
    let colour = colour_of(node.kind, colours);
    paint_icon(
        left + 28.0,
        icon_of(node.kind),
        theme::regular(16.0),
        colour,
    );
    let text_area = rect.with_min_x(left + 42.0);
    if outline.matches.binary_search(&index).is_ok() {
        let (x, font) = (rect.right() - 12.0, theme::regular(13.0));
        paint_icon(x, icon::MAGNIFYING_GLASS, font, colours.warning);
        let text_area = text_area.with_max_x(rect.right() - 24.0);
        paint_name(painter, tree, index, text_area, colours.warning);
    } else {
        let text_area = text_area.with_max_x(rect.right() - 6.0);
        paint_name(painter, tree, index, text_area, colours.text);
    }

    let is_open = tree.has_children(index) && !outline.folded.contains(&node.key);
    if tree.has_children(index) {
        let area = Rect::from_center_size(at(left + 10.0), vec2(20.0, ROW_HEIGHT));
        let caret = ui.interact(area, response.id.with("fold"), Sense::CLICK);
        let colour = if caret.hovered() {
            colours.accent
        } else {
            colours.muted
        };
        let icon = if is_open {
            icon::CARET_DOWN
        } else {
            icon::CARET_RIGHT
        };
        paint_icon(left + 10.0, icon, theme::filled_icons(11.0), colour);
        if caret.clicked() {
            view.actions.push(Action::ToggleFold(node.key));
        }
    }
    if let Some(pointer) = drag::pointer_in(ui, rect) {
        let row = rect.with_min_x(left + 18.0);
        let (slot, mark) = drop_target(tree, index, is_open, row, pointer.y);
        drag::offer(ui, view, slot, Spot::Any, mark);
    }
}

/// A control's text or a box's type and, if there is room, a smaller note after it.
fn paint_name(painter: &Painter, tree: &Tree, index: usize, area: Rect, colour: Color32) {
    let node = &tree.nodes()[index];
    // Where it stands goes without saying, unless its parent has other places too.
    let role = tree.parent(index).map_or("", |parent| {
        let (usual, role) = (tree.nodes()[parent].kind.row().roles, tree.role_of(index));
        let is_usual =
            tree.nodes()[parent].kind != Kind::BorderPane && usual.iter().any(|it| it.name == role);
        if is_usual || role == "children" {
            ""
        } else {
            role
        }
    });
    let (name, note) = match node.text.trim() {
        "" if tree.is_plain() && node.is_container() => (
            node.name().into(),
            format!("{}/{}", tree.children(index).len(), node.kind.capacity()),
        ),
        "" if tree.is_plain() => (node.name().into(), "no text".into()),
        "" => (node.name().into(), node.id().unwrap_or(role).to_owned()),
        text if node.kind == Kind::Other => (node.name().into(), clip(text)),
        text => (clip(text), node.id().unwrap_or(node.name()).to_owned()),
    };
    let [name, note] = [name, note].map(|words| printable(&words.replace(['\n', '\r', '\t'], " ")));
    let font = if node.is_container() {
        theme::semibold(13.5)
    } else {
        theme::regular(13.5)
    };
    let mut name = LayoutJob::simple_singleline(name, font, colour);
    name.wrap = TextWrapping::truncate_at_width(area.width().max(0.0));
    let name = painter.layout_job(name);
    let muted = theme::palette(painter.ctx()).muted;
    let note = painter.layout_no_wrap(note, theme::regular(11.5), muted);
    let note_offset = vec2(name.size().x + 8.0, -note.size().y / 2.0);
    if note_offset.x + note.size().x <= area.width() {
        painter.galley(area.left_center() + note_offset, note, muted);
    }
    let name_offset = vec2(0.0, -name.size().y / 2.0);
    painter.galley(area.left_center() + name_offset, name, colour);
}

/// A row's top edge means before it, its bottom edge after it, and a container's middle into it.
fn drop_target(
    tree: &Tree,
    node: usize,
    is_open: bool,
    row: Rect,
    pointer_y: f32,
) -> (Slot, DropMark) {
    let edge = if !tree.nodes()[node].is_container() {
        0.5
    } else {
        0.25
    } * row.height();
    let middle = Rangef::new(row.top() + edge, row.bottom() - edge);
    let below =
        |indent: f32| DropMark::Line([row.left_bottom() + vec2(indent, 0.0), row.right_bottom()]);
    match tree.slot_of(node) {
        Some(slot) if pointer_y <= middle.min => {
            (slot, DropMark::Line([row.left_top(), row.right_top()]))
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
        _ => (tree.last_slot(node), DropMark::Frame(row)),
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
