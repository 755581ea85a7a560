//! The kinds of node that can be added, as tiles to click or drag.

use egui::{
    Align2, Color32, CursorIcon, DragAndDrop, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, vec2,
};
use rules::tree::Kind;

use super::context::ViewContext;
use super::kinds::{colour_of, purpose_of};
use crate::scenes::tree::action::{Action, DragItem};
use crate::scenes::tree::commands::{self, icon_of};
use crate::ui::theme::{self, RADIUS};
use crate::ui::widgets;

const TILE_HEIGHT: f32 = 58.0;
const GAP: f32 = 6.0;

pub fn show(ui: &mut Ui, view: &mut ViewContext) {
    let colours = theme::palette(ui.ctx());
    widgets::section(ui, "Palette");
    let width = ((ui.available_width() - 2.0 * GAP) / 3.0).floor().max(1.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for kind in Kind::ADDABLE {
            let response = tile(
                ui,
                width,
                icon_of(kind),
                colour_of(kind, colours),
                kind.name(),
                Sense::click_and_drag(),
            );
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Add {kind}"))
            });
            if response.drag_started() {
                DragAndDrop::set_payload(ui.ctx(), DragItem::New(kind));
            }
            let purpose = purpose_of(kind);
            let hint = format!("{purpose}\nClick to add at the cursor, or drag into place.");
            if response.on_hover_text(hint).clicked() {
                view.actions.push(Action::Add(kind));
            }
        }
        let (add, action) = commands::ADD;
        let response = tile(
            ui,
            width,
            add.icon,
            colours.muted,
            add.label,
            Sense::click(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, add.label));
        let hint = "Choose a type, a text and a child number (A).";
        if response.on_hover_text(hint).clicked() {
            view.actions.push(action);
        }
    });
}

fn tile(
    ui: &mut Ui,
    width: f32,
    icon: &str,
    colour: Color32,
    name: &str,
    sense: Sense,
) -> Response {
    let colours = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), sense);
    let (fill, edge) = if response.hovered() {
        (colours.hover, colour)
    } else {
        (colours.raised, colours.outline)
    };
    let painter = ui.painter();
    painter.rect(
        rect,
        RADIUS,
        fill,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    painter.text(
        rect.center() - vec2(0.0, 9.0),
        Align2::CENTER_CENTER,
        icon,
        theme::regular(22.0),
        colour,
    );
    painter.text(
        rect.center() + vec2(0.0, 15.0),
        Align2::CENTER_CENTER,
        name,
        theme::regular(12.5),
        colours.text,
    );
    widgets::focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
