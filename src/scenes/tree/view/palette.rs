//! The kinds of node that can be added, as tiles to click or drag.

use egui::{
    Align2, Color32, CursorIcon, DragAndDrop, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, vec2,
};
use rules::tree::{Group, Kind};

use super::context::ViewContext;
use super::kinds::{colour_of, icon_of};
use crate::scenes::tree::action::{Action, DragItem};
use crate::scenes::tree::commands;
use crate::ui::theme::{self, RADIUS};
use crate::ui::widgets;

/// Of a page's tiles together, so that the inspector stays where it is.
const PAGE_HEIGHT: f32 = 132.0;
const GAP: f32 = 4.0;
const PAGES: [(Group, &str); 4] = [
    (Group::Basic, "Basic"),
    (Group::Panes, "Panes"),
    (Group::Inputs, "Inputs"),
    (Group::Views, "Views"),
];

pub fn show(ui: &mut Ui, view: &mut ViewContext, page: &mut Group) {
    let colours = theme::palette(ui.ctx());
    widgets::segmented(ui, page, &PAGES);
    let kinds = Vec::from_iter(
        Kind::ALL
            .iter()
            .copied()
            .filter(|kind| kind.row().group == *page),
    );
    let rows = kinds.len().div_ceil(3) as f32;
    let width = ((ui.available_width() - 2.0 * GAP) / 3.0).floor().max(1.0);
    let size = vec2(width, (PAGE_HEIGHT + GAP) / rows - GAP);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for kind in kinds {
            let response = tile(
                ui,
                size,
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
            let purpose = kind.row().purpose;
            let hint = format!("{purpose}\nClick to add at the cursor, or drag into place.");
            if response.on_hover_text(hint).clicked() {
                view.actions.push(Action::Add(kind));
            }
        }
        if *page != Group::Basic {
            return;
        }
        let (add, action) = commands::ADD;
        let response = tile(ui, size, add.icon, colours.muted, add.label, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, add.label));
        let hint = "Choose a type, a text and a child number (A).";
        if response.on_hover_text(hint).clicked() {
            view.actions.push(action);
        }
    });
}

fn tile(
    ui: &mut Ui,
    size: egui::Vec2,
    icon: &str,
    colour: Color32,
    name: &str,
    sense: Sense,
) -> Response {
    let colours = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(size, sense);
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
    let at = |share: f32| rect.lerp_inside(vec2(0.5, share));
    let icon_size = (size.y * 0.42).min(22.0).round();
    painter.text(
        at(0.34),
        Align2::CENTER_CENTER,
        icon,
        theme::regular(icon_size),
        colour,
    );
    // The longest names must fit the narrowest tile.
    let letters = (size.x * 1.8 / name.len() as f32)
        .min(icon_size * 0.68)
        .min(12.5);
    painter.text(
        at(0.76),
        Align2::CENTER_CENTER,
        name,
        theme::regular((letters * 2.0).floor() / 2.0),
        colours.text,
    );
    widgets::focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
