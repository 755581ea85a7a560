//! The scenes' cards.

use egui::emath::GuiRounding;
use egui::{
    Color32, FontId, Id, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use rules::profile::Profile;

use super::card_mesh::CardBody;
use crate::app::SceneInfo;
use crate::shell::frame;
use crate::ui::theme::{self, palette};
use crate::ui::{icon, paint};

const GAP: f32 = 16.0;
const PADDING: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 104.0;
const PHONE_GAP: f32 = 8.0;
const NARROWEST: f32 = 186.0;
const WIDEST: f32 = 260.0;

/// Where `count` cards go: in one row if it fits, or else in even, centred rows. Rows that
/// `area` is too short for run on below it.
pub(super) fn arrange(area: Rect, count: usize) -> Vec<Rect> {
    let most_across = (((area.width() + GAP) / (NARROWEST + GAP)) as usize).max(1);
    let rows = count.div_ceil(most_across).max(1);
    let across = count.div_ceil(rows).max(1);
    let width = ((area.width() + GAP) / across as f32 - GAP).min(WIDEST);
    let height = ((area.height() + GAP) / rows as f32 - GAP)
        .clamp(CAPTION_HEIGHT, width.max(0.0) + CAPTION_HEIGHT);
    let pitch = vec2(width, height) + vec2(GAP, GAP);
    let overflow = (pitch.y * rows as f32 - GAP - area.height()).max(0.0);
    let centre = area.center() + vec2(0.0, overflow / 2.0);
    let place = |index: usize| {
        let (row, column) = (index / across, index % across);
        let in_row = across.min(count - row * across);
        let offset = vec2(
            column as f32 - (in_row - 1) as f32 / 2.0,
            row as f32 - (rows - 1) as f32 / 2.0,
        );
        Rect::from_center_size(centre + offset * pitch, vec2(width, height))
    };
    (0..count).map(place).collect()
}

/// Low cards, in one column or in three.
pub(super) fn arrange_on_phone(area: Rect, count: usize) -> Vec<Rect> {
    let across = if area.height() > area.width() { 1 } else { 3 };
    let grid = vec2(across as f32, count.div_ceil(across) as f32);
    let pitch = (area.size() + Vec2::splat(PHONE_GAP)) / grid;
    let pitch = vec2(pitch.x.max(PHONE_GAP), pitch.y.clamp(64.0, 128.0));
    let place = |index: usize| {
        let corner = area.min + vec2((index % across) as f32, (index / across) as f32) * pitch;
        Rect::from_min_size(corner, pitch - Vec2::splat(PHONE_GAP))
    };
    (0..count).map(place).collect()
}

pub(super) fn id(info: &SceneInfo) -> Id {
    Id::new(("card", info.scene))
}

pub(super) fn show(ui: &mut Ui, rect: Rect, info: &SceneInfo, profile: &Profile) -> Response {
    let palette = palette(ui.ctx());
    let response = ui.interact(rect, id(info), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, info.title));
    // Hovering takes the focus, so that only one card is highlighted.
    if response.hovered() && ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
        response.request_focus();
    }

    let lit = ui
        .ctx()
        .animate_bool_responsive(response.id, response.has_focus() || response.hovered());
    let rect = rect
        .translate(vec2(0.0, -6.0 * lit))
        .round_to_pixels(ui.pixels_per_point());
    let painter = ui.painter();
    let is_low = frame::is_phone(ui.ctx());
    let (picture, caption) = if is_low {
        let (left, caption) = rect.split_left_right_at_fraction(0.36);
        (left.shrink(PADDING).with_max_x(left.right()), caption)
    } else {
        let (top, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        (top.shrink(PADDING).with_max_y(top.bottom()), caption)
    };
    let picture = picture.is_positive().then_some(picture);
    if let Some(picture) = picture {
        (info.picture)(&painter.with_clip_rect(picture), picture);
    }
    let body = CardBody {
        card: rect,
        picture,
        fill: palette.surface.lerp_to_gamma(palette.raised, 0.6 * lit),
        edge: Stroke::new(
            1.0 + lit,
            palette.outline.lerp_to_gamma(palette.accent, lit),
        ),
        glow: palette.accent.gamma_multiply(0.4 * lit),
    };
    painter.add(body.mesh(ui.pixels_per_point()));

    let caption = caption.shrink2(vec2(14.0, 10.0));
    let write = |at: Pos2, text: &str, font: FontId, colour: Color32, max_rows: usize| {
        painter.galley(
            at,
            paint::elided(painter, text, font, colour, caption.width(), max_rows),
            colour,
        );
    };
    write(
        caption.min,
        info.title,
        theme::display(if is_low { 16.0 } else { 19.0 }),
        palette.text,
        1,
    );
    if caption.height() >= 80.0 {
        let below_title = caption.min + vec2(0.0, 27.0);
        write(
            below_title,
            info.tagline,
            theme::regular(13.0),
            palette.muted,
            2,
        );
    }
    let (best, colour) = match (info.best)(profile) {
        Some(best) => (format!("{}  {best}", icon::TROPHY), palette.warning),
        None => (format!("{}  Start", icon::PLAY), palette.accent),
    };
    write(
        caption.left_bottom() - vec2(0.0, 17.0),
        &best,
        theme::semibold(13.0),
        colour,
        1,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
