//! The mouse on a node, in the outline and the preview alike: clicks, dragging and dropping.

use egui::{
    Area, Context, CursorIcon, DragAndDrop, Frame, Id, Order, PointerButton, Pos2, Rect, Response,
    Stroke, StrokeKind, Ui, vec2,
};
use rules::tree::{Editor, ROOT, Refusal, Slot, Tree};

use super::context::ViewContext;
use crate::scenes::tree::action::{Action, DragItem};
use crate::scenes::tree::commands::{self, icon_of};
use crate::ui::theme;
use crate::ui::widgets::Tone;

/// A drag this near the edge of a list scrolls it.
const SCROLL_ZONE: f32 = 28.0;

/// Shows where a drop would land.
pub enum DropMark {
    Line([Pos2; 2]),
    Frame(Rect),
}

pub fn item(ctx: &Context) -> Option<DragItem> {
    DragAndDrop::payload(ctx).as_deref().copied()
}

/// Selects, edits, drags or opens the menu of the node under the pointer, if there is one.
pub fn handle_node(response: &Response, view: &mut ViewContext, node: Option<usize>) {
    if let Some(node) = node.map(|index| &view.editor.tree().nodes()[index]) {
        let drags = response.drag_started_by(PointerButton::Primary);
        if drags || response.clicked() || response.secondary_clicked() {
            view.actions.push(Action::Select(node.key));
        }
        if response.double_clicked() && node.kind.is_control() {
            view.actions.push(Action::EditText);
        }
        if drags && node.depth > 0 {
            DragAndDrop::set_payload(&response.ctx, DragItem::Existing(node.key));
        }
    }
    response.context_menu(|ui| {
        view.actions
            .extend(commands::context_menu(view.editor).show_items(ui))
    });
}

/// The pointer, if it is dragging something over the visible part of `rect`.
pub fn pointer_in(ui: &Ui, rect: Rect) -> Option<Pos2> {
    item(ui.ctx()).filter(|_| ui.rect_contains_pointer(rect))?;
    ui.ctx().pointer_interact_pos()
}

/// Where a drop on empty space goes: last in the outermost box.
pub fn outermost_slot(tree: &Tree) -> Slot {
    let is_box = |&child: &usize| !tree.nodes()[child].kind.is_control();
    tree.last_slot(tree.children(ROOT).into_iter().find(is_box).unwrap_or(ROOT))
}

/// Marks `slot` as the place for what is being dragged, and drops it there on release.
pub fn offer(ui: &Ui, view: &mut ViewContext, slot: Slot, mark: DropMark) {
    let Some(item) = item(ui.ctx()) else { return };
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        let parent = view.editor.tree().nodes()[slot.parent].key;
        return view.actions.push(Action::Drop {
            item,
            parent,
            index: slot.index,
        });
    }
    // Only the editor knows every rule, so the drop is tried on a copy.
    let refusal = item
        .put(&mut Editor::new(view.editor.tree().clone()), slot)
        .err();
    let tone = if refusal.is_some() {
        Tone::Danger
    } else {
        Tone::Success
    };
    let stroke = Stroke::new(2.5, tone.colour(theme::palette(ui.ctx())));
    // On a layer of its own, so that the rows drawn later do not cover it.
    let painter = ui
        .ctx()
        .layer_painter(egui::LayerId::new(Order::Middle, Id::new("tree drop mark")))
        .with_clip_rect(ui.clip_rect());
    match mark {
        DropMark::Line(ends) => {
            painter.line_segment(ends, stroke);
            painter.circle_filled(ends[0], 4.0, stroke.color);
        }
        DropMark::Frame(rect) => _ = painter.rect_stroke(rect, 4, stroke, StrokeKind::Inside),
    }
    ui.data_mut(|data| data.insert_temp(Id::NULL, refusal));
}

pub fn scroll_near_edges(ui: &Ui) {
    let area = ui.clip_rect();
    let Some(pointer) = pointer_in(ui, area) else {
        return;
    };
    let up = (area.top() + SCROLL_ZONE - pointer.y).max(0.0);
    let down = (pointer.y + SCROLL_ZONE - area.bottom()).max(0.0);
    if up != down {
        ui.scroll_with_delta(vec2(0.0, (up - down) / 2.0));
        ui.ctx().request_repaint();
    }
}

/// The tag that follows the pointer, with the reason if the drop would be refused.
pub fn show_item(ctx: &Context, editor: &Editor) {
    let refusal = ctx
        .data_mut(|data| data.remove_temp::<Option<Refusal>>(Id::NULL))
        .flatten();
    let (Some(item), Some(pointer)) = (item(ctx), ctx.pointer_interact_pos()) else {
        return;
    };
    let nodes = editor.tree().nodes();
    let (kind, name) = match item {
        DragItem::New(kind) => (kind, kind.to_string()),
        DragItem::Existing(key) => match nodes.iter().find(|node| node.key == key) {
            Some(node) => (node.kind, node.brief()),
            None => return,
        },
    };
    ctx.set_cursor_icon(if refusal.is_some() {
        CursorIcon::NotAllowed
    } else {
        CursorIcon::Grabbing
    });
    let tag = Area::new(Id::new("tree item"))
        .order(Order::Tooltip)
        .interactable(false)
        .fixed_pos(pointer + vec2(16.0, 14.0));
    tag.show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.label(format!("{}  {name}", icon_of(kind)));
            if let Some(refusal) = refusal {
                ui.colored_label(
                    theme::palette(ctx).danger,
                    format!("{}  {}", Tone::Danger.icon(), refusal.sentence()),
                );
            }
        });
    });
}
