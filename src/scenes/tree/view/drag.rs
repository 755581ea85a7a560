//! The mouse on a node, in the outline and the preview alike: clicks, dragging and dropping.

use egui::{
    Area, Context, CursorIcon, DragAndDrop, Frame, Id, Order, PointerButton, Pos2, Rect, Response,
    Stroke, StrokeKind, Ui, vec2,
};
use rules::tree::{Editor, ROOT, Refusal, Slot, Spot, Tree};

use super::context::ViewContext;
use super::kinds::icon_of;
use crate::scenes::tree::action::{Action, DragItem};
use crate::scenes::tree::commands;
use crate::ui::theme;
use crate::ui::widgets::Tone;

/// A drag this near the edge of a list scrolls it.
const SCROLL_ZONE: f32 = 28.0;

/// Shows where a drop would land.
pub enum DropMark {
    Line([Pos2; 2]),
    Frame(Rect),
    /// A node at a free place, and the lines that it has snapped to.
    Ghost(Rect, Vec<[Pos2; 2]>),
}

pub fn item(ctx: &Context) -> Option<DragItem> {
    DragAndDrop::payload(ctx).as_deref().copied()
}

/// Selects, edits, drags or opens the menu of the node under the pointer, if there is one.
/// `grip` is how far into the node the pointer is.
pub fn handle_node(
    response: &Response,
    view: &mut ViewContext,
    index: Option<usize>,
    grip: [i64; 2],
) {
    if let Some(index) = index {
        let (node, keys) = (
            &view.editor.tree().nodes()[index],
            response.ctx.input(|input| input.modifiers),
        );
        let drags = response.drag_started_by(PointerButton::Primary);
        if response.clicked() {
            view.actions.push(match keys {
                _ if keys.command => Action::Toggle(node.key),
                _ if keys.shift => Action::SelectTo(node.key),
                _ => Action::Select(node.key),
            });
        } else if (drags || response.secondary_clicked())
            && view.editor.selection().binary_search(&index).is_err()
        {
            view.actions.push(Action::Select(node.key));
        } else if drags {
            view.actions.push(Action::Lead(node.key));
        }
        if response.double_clicked() && node.has_text() && keys.is_none() {
            view.actions.push(Action::EditText);
        }
        if drags && node.depth > 0 {
            DragAndDrop::set_payload(&response.ctx, DragItem::Selection(grip));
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
    let is_box = |&child: &usize| tree.is_plain() && !tree.nodes()[child].kind.is_control();
    tree.last_slot(tree.children(ROOT).into_iter().find(is_box).unwrap_or(ROOT))
}

/// Marks `slot` as the place for what is being dragged, and drops it there on release.
pub fn offer(ui: &Ui, view: &mut ViewContext, slot: Slot, spot: Spot, mark: DropMark) {
    let Some(item) = item(ui.ctx()) else { return };
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        let parent = view.editor.tree().nodes()[slot.parent].key;
        return view.actions.push(Action::Drop {
            item,
            parent,
            index: slot.index,
            spot,
        });
    }
    // Only the editor knows every rule, so the drop is tried on a copy.
    let mut trial = Editor::new(view.editor.tree().clone());
    trial.select_all(view.editor.selection().iter().copied());
    paint_mark(ui, item.put(&mut trial, slot, spot).err(), mark);
}

/// Marks a move within a Pane or an AnchorPane, and makes it on release.
pub fn offer_shift(ui: &Ui, view: &mut ViewContext, by: [i64; 2], mark: DropMark) {
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        return view.actions.push(Action::Shift(by));
    }
    paint_mark(ui, None, mark);
}

fn paint_mark(ui: &Ui, refusal: Option<Refusal>, mark: DropMark) {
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
        DropMark::Ghost(rect, guides) => {
            painter.rect(
                rect,
                2,
                stroke.color.gamma_multiply(0.25),
                stroke,
                StrokeKind::Inside,
            );
            let guide = Stroke::new(1.0, theme::LIGHT.danger);
            guides
                .into_iter()
                .for_each(|ends| _ = painter.line_segment(ends, guide));
        }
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
    let (kind, name) = match item {
        DragItem::New(kind) => (kind, kind.to_string()),
        DragItem::Selection(_) => match editor.selected_tops().len() {
            1 => (editor.current().kind, editor.current().brief()),
            count => (editor.current().kind, format!("{count} nodes")),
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
