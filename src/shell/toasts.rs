//! Draws the toasts where they hide the least.

use std::time::Duration;

use bevy::prelude::{Local, Res, ResMut};
use egui::{
    Area, Context, Frame, Id, LayerId, Margin, Order, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2,
};

use crate::app::{Toast, Toasts};
use crate::ui::theme::palette;
use crate::ui::{UiContext, widgets};

const WIDEST: f32 = 460.0;
/// Keeps them clear of the menu bar and the status bar.
const WINDOW_MARGIN: Vec2 = vec2(12.0, 48.0);
/// The places tried, as shares of the free width and height, in order of preference.
const ACROSS: [f32; 7] = [0.5, 0.65, 0.35, 0.8, 0.2, 1.0, 0.0];
const ROWS: u8 = 16;
const TALLEST_CARD: f32 = 220.0;

#[derive(Default)]
pub(super) struct Placement {
    /// The toasts that `place` was measured for.
    messages: Vec<String>,
    place: Option<Rect>,
}

pub(super) fn show(ctx: Res<UiContext>, mut toasts: ResMut<Toasts>, mut last: Local<Placement>) {
    let now = ctx.input(|input| input.time);
    let Some(next_leaves_at) = toasts.expire(now) else {
        return *last = Placement::default();
    };
    ctx.request_repaint_after(Duration::from_secs_f64(next_leaves_at - now));

    let messages: Vec<_> = toasts.iter().map(|toast| toast.message.clone()).collect();
    let is_measured = std::mem::replace(&mut last.messages, messages) == last.messages;
    let place = last.place.filter(|_| is_measured);
    let place = place.map(|place| emptiest_place(&ctx, place));
    // Clicks pass through, so a toast never gets in the way of the board under it.
    let area = Area::new(Id::new("toasts"))
        .sizing_pass(!is_measured)
        .order(Order::Tooltip)
        .interactable(false)
        .fixed_pos(place.map_or(Pos2::ZERO, |place| place.min));
    let shown = area.show(&ctx, |ui| {
        ui.set_max_width(WIDEST);
        toasts.iter().for_each(|toast| show_one(ui, toast));
    });
    let size = shown.response.rect.size();
    let room = ctx.viewport_rect().shrink2(WINDOW_MARGIN);
    let at_first = || egui::Align2::CENTER_BOTTOM.align_size_within_rect(size, room);
    last.place = Some(place.map_or_else(at_first, |place| Rect::from_min_size(place.min, size)));
    if !is_measured {
        ctx.request_repaint();
    }
}

fn show_one(ui: &mut Ui, toast: &Toast) {
    let palette = palette(ui.ctx());
    Frame::popup(ui.style())
        .fill(palette.raised)
        .stroke(Stroke::new(1.0, toast.tone.colour(palette)))
        .inner_margin(Margin::symmetric(14, 10))
        .show(ui, |ui| {
            widgets::icon_and_text(ui, toast.tone, &toast.message)
        });
}

/// Where a rectangle of this size hides the least. It stays put while it hides nothing.
fn emptiest_place(ctx: &Context, current: Rect) -> Rect {
    let room = ctx.viewport_rect().shrink2(WINDOW_MARGIN);
    let taken = taken_places(ctx);
    let hidden = |place: &Rect| -> u32 {
        let overlaps = taken.iter().map(|rect| rect.intersect(place.expand(4.0)));
        overlaps
            .filter(Rect::is_positive)
            .map(|rect| rect.area() as u32)
            .sum()
    };
    let current_if_inside =
        Some(current).filter(|current| room.expand(1.0).contains_rect(*current));
    if current_if_inside.is_some_and(|current| hidden(&current) == 0) {
        return current;
    }
    let free = (room.size() - current.size()).max(Vec2::ZERO);
    let places = (0..=ROWS).rev().flat_map(|row| {
        let down = f32::from(row) / f32::from(ROWS);
        ACROSS
            .map(|across| Rect::from_min_size(room.min + free * vec2(across, down), current.size()))
    });
    let places = current_if_inside.into_iter().chain(places);
    places.min_by_key(hidden).unwrap_or(current)
}

/// All text drawn so far in this frame, and every control and card, but no board.
fn taken_places(ctx: &Context) -> Vec<Rect> {
    let mut taken = ctx.interactive_rects_last_pass();
    taken.retain(|rect| rect.height() < TALLEST_CARD);
    let mut layers = ctx.memory(|memory| memory.areas().visible_layer_ids());
    layers.insert(LayerId::background());
    ctx.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        for clipped in lists.flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &clipped.shape {
                taken.push(text.visual_bounding_rect().intersect(clipped.clip_rect));
            }
        }
    });
    taken
}
