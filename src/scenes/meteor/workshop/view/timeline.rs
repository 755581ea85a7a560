//! The level from left to right: a ruler to scrub along, and its waves to drag.

use bevy::math::Vec2;
use egui::{
    Align2, CursorIcon, Id, Rect, ScrollArea, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use rules::meteor::TICKS_PER_SECOND;
use rules::meteor::design::Goal;

use super::plan::{Dragged, Placed, Plan};
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::{paint, widgets};

const SECOND: u64 = TICKS_PER_SECOND as u64;
const RULER_HEIGHT: f32 = 22.0;
const CHIP: egui::Vec2 = vec2(96.0, 24.0);
const LANE: f32 = CHIP.y + 3.0;
/// A wave's time snaps to this many ticks.
const STEP: u64 = SECOND / 2;
/// It shows whole half minutes, up to this many ticks.
const LONGEST: u64 = 3600 * SECOND;

pub fn clock(tick: u64) -> String {
    format!(
        "{}.{}",
        rules::text::clock(tick / SECOND),
        tick % SECOND * 10 / SECOND
    )
}

/// When it first comes, unless it waits for the field to be clear.
fn time_of(wave: &Placed) -> Option<u64> {
    let timing = wave.timing?;
    timing
        .time
        .or(timing.every.filter(|_| timing.left.is_none()).map(|_| 0))
        .map(u64::from)
}

fn length(plan: &Plan, waves: &[Placed], tick: u64) -> u64 {
    let goals = plan.stage.iter().flat_map(|stage| &stage.goals);
    let ends = goals.filter_map(|goal| {
        if let Goal::Survive { ticks } = goal {
            Some(u64::from(*ticks))
        } else {
            None
        }
    });
    let last = waves
        .iter()
        .filter_map(time_of)
        .chain(ends)
        .fold(tick, u64::max);
    (last + 10 * SECOND)
        .next_multiple_of(30 * SECOND)
        .clamp(60 * SECOND, LONGEST)
}

pub fn show(
    ui: &mut Ui,
    workshop: &Workshop,
    plan: &Plan,
    tick: u64,
    height: f32,
    actions: &mut Vec<Action>,
) {
    let palette = palette(ui.ctx());
    let waves = Vec::from_iter(plan.placed().into_iter().filter(|it| it.selection.is_wave));
    let tick = workshop.held.unwrap_or(tick);
    // It must not stretch under a drag, which would then run away.
    let (id, is_dragging) = (
        Id::new("timeline length"),
        ui.input(|input| input.pointer.any_down()),
    );
    let kept = ui.data(|data| data.get_temp(id)).filter(|_| is_dragging);
    let length = kept.unwrap_or_else(|| length(plan, &waves, tick));
    ui.data_mut(|data| data.insert_temp(id, length));

    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let across = whole.x_range().shrink(8.0);
    let x_of = |tick: u64| egui::lerp(across, (tick as f32 / length as f32).min(1.0));
    let tick_at = |x: f32| (egui::remap_clamp(x, across, 0.0..=length as f32)) as u64;
    let pointer = ui.ctx().pointer_interact_pos().map(|at| tick_at(at.x));
    ui.painter().rect_filled(whole, RADIUS, palette.sunken);
    let ruler = ui.interact(whole, Id::new("workshop ruler"), Sense::click_and_drag());
    ruler.widget_info(|| WidgetInfo::slider(true, (tick / SECOND) as f64, "Time"));
    widgets::focus_ring(ui, &ruler, RADIUS);
    if let Some((dragged, time)) = ruler.dnd_release_payload::<Dragged>().zip(pointer) {
        plan.add(
            &dragged.0,
            Vec2::Y * 200.0,
            time.max(1).next_multiple_of(STEP),
            actions,
        );
    } else if let Some(to) =
        pointer.filter(|_| ruler.is_pointer_button_down_on() || ruler.clicked())
    {
        actions
            .extend((workshop.held != Some(to / 6 * 6)).then_some(Action::Hold(Some(to / 6 * 6))));
    } else if ruler.has_focus() {
        let filter = egui::EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(ruler.id, filter));
        let presses = |key| ui.input(|input| input.num_presses(key)) as i64;
        let seconds = presses(egui::Key::ArrowRight) - presses(egui::Key::ArrowLeft);
        let to = (tick / SECOND).saturating_add_signed(seconds) * SECOND;
        actions.extend((seconds != 0).then_some(Action::Hold(Some(to))));
    }
    let mut steps = [5, 10, 30, 60, 300, 600]
        .into_iter()
        .map(|seconds| seconds * SECOND);
    let step = steps
        .find(|&step| x_of(step) - x_of(0) >= 44.0)
        .unwrap_or(LONGEST);
    for mark in (0..length).step_by(step as usize) {
        ui.painter().vline(
            x_of(mark),
            whole.y_range().shrink(4.0),
            (1.0, palette.outline.gamma_multiply(0.6)),
        );
        let (at, words) = (
            pos2(x_of(mark) + 4.0, whole.top() + 4.0),
            rules::text::clock(mark / SECOND),
        );
        ui.painter().text(
            at,
            Align2::LEFT_TOP,
            words,
            theme::regular(11.0),
            palette.muted,
        );
    }

    let lanes = whole
        .with_min_y(whole.top() + RULER_HEIGHT)
        .shrink2(vec2(0.0, 2.0));
    if waves.is_empty() {
        let advice = "Drop a thing here, or on the field at a later time, to make a wave.";
        let line = paint::elided(
            ui.painter(),
            advice,
            theme::regular(13.0),
            palette.muted,
            lanes.width() - 24.0,
            2,
        );
        ui.painter()
            .galley(lanes.center() - line.size() / 2.0, line, palette.muted);
    }
    let mut area = ui.new_child(egui::UiBuilder::new().max_rect(lanes));
    let scroll = ScrollArea::vertical().auto_shrink(false).scroll_source(
        egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR,
    );
    scroll.show(&mut area, |ui| {
        // Each lane's chips. One that waits for a clear field stands after the wave above it.
        let (top, mut taken, mut after) = (ui.cursor().top(), Vec::<Rect>::new(), across.min);
        for wave in &waves {
            let x = time_of(wave)
                .map_or(after, x_of)
                .min(whole.right() - CHIP.x);
            let places =
                (0..).map(|lane| Rect::from_min_size(pos2(x, top + LANE * lane as f32), CHIP));
            let is_free = |rect: &Rect| {
                taken
                    .iter()
                    .all(|other| !other.shrink(0.5).intersects(*rect))
            };
            let rect = places.into_iter().find(is_free).unwrap_or(Rect::NOTHING);
            taken.push(rect);
            after = rect.right() + 3.0;
            ui.expand_to_include_y(rect.bottom());
            if let Some((first, timing)) = time_of(wave).zip(wave.timing) {
                let again = timing
                    .every
                    .into_iter()
                    .flat_map(|every| (first..length).step_by(every as usize));
                for repeat in again
                    .take(timing.times.unwrap_or(200).min(200) as usize)
                    .skip(1)
                {
                    ui.painter().circle_filled(
                        pos2(x_of(repeat), rect.center().y),
                        2.0,
                        palette.muted,
                    );
                }
            }
            let handle = chip(ui, rect, wave, workshop);
            if handle.clicked() || handle.drag_started() {
                actions.push(Action::Select(Some(wave.selection)));
                let grip = ui
                    .input(|input| input.pointer.press_origin())
                    .map_or(0.0, |it| it.x - x);
                ui.data_mut(|data| data.insert_temp(handle.id, grip));
            }
            actions.extend(
                time_of(wave)
                    .filter(|_| handle.clicked())
                    .map(|it| Action::Hold(Some(it))),
            );
            let grip: f32 = ui.data(|data| data.get_temp(handle.id)).unwrap_or(0.0);
            let to = handle.interact_pointer_pos().filter(|_| handle.dragged());
            let to = to.map(|at| (tick_at(at.x - grip) + STEP / 2) / STEP * STEP);
            let to = to.filter(|&to| Some(to) != time_of(wave));
            actions.extend(to.map(|to| plan.write(wave.fields.with("time", &to.to_string()))));
        }
    });
    ui.painter().vline(
        x_of(tick),
        whole.y_range(),
        Stroke::new(2.0, palette.accent),
    );
    ui.painter()
        .circle_filled(pos2(x_of(tick), whole.top() + 4.0), 4.5, palette.accent);
}

fn chip(ui: &Ui, rect: Rect, wave: &Placed, workshop: &Workshop) -> egui::Response {
    let (palette, painter) = (palette(ui.ctx()), ui.painter());
    let handle = ui.interact(
        rect,
        Id::new(("wave", wave.selection.index)),
        Sense::click_and_drag(),
    );
    handle.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            format!("Wave {}", wave.selection.index + 1),
        )
    });
    let (fill, edge) = match (
        workshop.selected() == Some(wave.selection),
        handle.hovered(),
    ) {
        (true, _) => (palette.selected, palette.accent),
        (_, true) => (palette.hover, palette.outline),
        _ => (palette.raised, palette.outline),
    };
    painter.rect(
        rect,
        5,
        fill,
        Stroke::new(1.0, edge),
        egui::StrokeKind::Inside,
    );
    let tile = rect.with_max_x(rect.left() + CHIP.y).shrink(2.0);
    painter.rect_filled(tile, 4, DARK.sunken);
    if let Some(thing) = wave.thing {
        pictures::icon(painter, tile, thing, &workshop.review.media);
    }
    let line = paint::elided(
        painter,
        &wave.title(),
        theme::regular(11.5),
        palette.text,
        CHIP.x - CHIP.y - 4.0,
        1,
    );
    painter.galley(
        tile.right_center() + vec2(4.0, -line.size().y / 2.0),
        line,
        palette.text,
    );
    widgets::focus_ring(ui, &handle, 5);
    let when = time_of(wave).map_or("once the field is clear".into(), |time| {
        format!("at {}", clock(time))
    });
    handle
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_text(format!("{}, {when}", wave.title()))
}
