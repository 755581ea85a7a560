//! Text and bars drawn straight onto the field, which is dark in every theme.

use egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use egui::epaint::RectShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Context, FontId, LayerId, Pos2, Rect, Sense, Shape, Ui, UiBuilder, WidgetInfo,
    WidgetType, vec2,
};

use crate::ui::theme::DARK;

/// A `Ui` over the game's sprites and under everything else.
pub fn overlay(ctx: &Context, name: &'static str, board: Rect) -> Ui {
    let mut ui = Ui::new(
        ctx.clone(),
        name.into(),
        UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(board),
    );
    ui.set_clip_rect(board);
    ui
}

/// A solid colour made see-through. Bevy blends in linear light, where egui's own fading would
/// pass through grey.
pub fn faded(colour: Color32, opacity: f32) -> Color32 {
    let dim = |part: u8| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(part) * opacity);
    Color32::from_rgba_premultiplied(
        dim(colour.r()),
        dim(colour.g()),
        dim(colour.b()),
        (opacity * 255.0) as u8,
    )
}

/// As much of `text` as fits in `width`.
pub fn shortened(ui: &Ui, text: &str, font: FontId, width: f32) -> String {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter()
        .layout_job(job)
        .rows
        .iter()
        .map(|row| row.text())
        .collect()
}

/// Paints text with a shadow, so that it reads over a bright nebula or a passing meteor.
pub fn paint(ui: &Ui, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
    let galley = ui
        .painter()
        .layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    let shadow = faded(
        Color32::BLACK,
        0.85 * (f32::from(colour.a()) / 255.0).powi(3),
    );
    ui.painter()
        .galley(rect.min + vec2(0.0, 1.5), galley.clone(), shadow);
    ui.painter().galley(rect.min, galley, colour);
    rect
}

/// Like [`paint`], for text that screen readers and tests should know of.
pub fn write(
    ui: &mut Ui,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    // Small print needs a patch of shade as well.
    let (shade, is_small) = (ui.painter().add(Shape::Noop), font.size < 20.0);
    let rect = paint(ui, at, anchor, text, font, colour);
    if is_small && !text.is_empty() {
        let dark = faded(DARK.sunken, 0.8 * f32::from(colour.a()) / 255.0);
        ui.painter().set(
            shade,
            RectShape::filled(rect.expand2(vec2(5.0, 0.0)), 6, dark).with_blur_width(9.0),
        );
    }
    ui.allocate_rect(rect, Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    rect
}

pub fn bar(ui: &Ui, rect: Rect, filled: f32, colour: Color32) {
    let radius = rect.height() / 2.0;
    ui.painter().rect_filled(
        rect.expand(1.5),
        radius + 1.5,
        Color32::from_black_alpha(150),
    );
    ui.painter()
        .rect_filled(rect, radius, DARK.sunken.lerp_to_gamma(colour, 0.22));
    if filled > 0.0 {
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + rect.width() * filled.min(1.0)),
            radius,
            colour,
        );
    }
}
