//! The kinds of node that can be added, as tiles to click or drag.

use egui::{
    Align2, Color32, CursorIcon, DragAndDrop, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    WidgetType, vec2,
};
use rules::tree::Kind;

use super::action::Action;
use super::commands;
use super::drag::Cargo;
use super::screen::Desk;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::{icon, widgets};

const TILE_HEIGHT: f32 = 58.0;
const GAP: f32 = 6.0;

pub const fn icon_of(kind: Kind) -> &'static str {
    match kind {
        Kind::AnchorPane => icon::ANCHOR_SIMPLE,
        Kind::HBox => icon::COLUMNS,
        Kind::VBox => icon::ROWS,
        Kind::Button => icon::CURSOR_CLICK,
        Kind::Label => icon::TEXT_T,
        Kind::TextArea => icon::TEXTBOX,
    }
}

pub fn colour_of(kind: Kind, colours: &Palette) -> Color32 {
    colours.series[match kind {
        Kind::HBox => 0,
        Kind::Button => 1,
        Kind::VBox => 2,
        Kind::Label => 3,
        Kind::TextArea => 4,
        Kind::AnchorPane => 5,
    }]
}

pub fn purpose_of(kind: Kind) -> &'static str {
    match kind {
        Kind::AnchorPane => "The window's root. It holds one child.",
        Kind::HBox => "Lines up its children from left to right.",
        Kind::VBox => "Stacks its children from top to bottom.",
        Kind::Button => "Something to press.",
        Kind::Label => "One line of text.",
        Kind::TextArea => "A place to type, with a prompt.",
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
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
                DragAndDrop::set_payload(ui.ctx(), Cargo::New(kind));
            }
            if response
                .on_hover_text(format!(
                    "{}\nClick to add at the cursor, or drag into place.",
                    purpose_of(kind)
                ))
                .clicked()
            {
                desk.actions.push(Action::Add(kind));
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
        if response
            .on_hover_text("Choose a type, a text and a child number (A).")
            .clicked()
        {
            desk.actions.push(action);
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
