//! Playback, for the solver and for the replay of a game.

use egui::{Align, Label, Layout, Pos2, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use rules::text::count;

use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands::{CLOSE_REPLAY, NEXT_DETOUR, PREVIOUS_DETOUR};
use crate::scenes::slider::state::playback::SPEEDS;
use crate::scenes::slider::state::recording::Recording;
use crate::scenes::slider::state::session::Session;
use crate::ui::theme::{CONTROL_HEIGHT, RADIUS, palette};
use crate::ui::transport::{self, PlaybackButtons};
use crate::ui::{Command, widgets};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    win: &Recording,
    position: usize,
    actions: &mut Vec<Action>,
) {
    let place = format!("Move {position} of {}", win.game.move_count());
    let text = match win.remaining().get(position..) {
        Some([here, next, ..]) if next > here => {
            let text = format!("{place}  ·  the marked move leads away, and costs two");
            RichText::new(text).color(palette(ui.ctx()).danger)
        }
        Some([here, _, ..]) => format!(
            "{place}  ·  {} from the goal",
            count((*here).into(), "move")
        )
        .into(),
        Some([_]) => format!(
            "{place}  ·  {} led away from the goal",
            count(win.detours().count(), "move")
        )
        .into(),
        _ => place.into(),
    };
    status(ui, text);
    actions.extend(timeline(ui, win, position).map(Action::Seek));
    controls(ui, session, CLOSE_REPLAY, actions);
}

/// One line in the middle.
pub fn status(ui: &mut Ui, text: RichText) {
    ui.vertical_centered(|ui| ui.add(Label::new(text).truncate()));
    ui.add_space(2.0);
}

/// The distance from the goal, move by move, with a mark at each rise and a line at each split.
/// Returns where it was clicked or dragged to.
fn timeline(ui: &mut Ui, win: &Recording, position: usize) -> Option<usize> {
    let palette = palette(ui.ctx());
    let size = vec2(ui.available_width(), 54.0);
    let (frame, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let (area, painter) = (frame.shrink2(vec2(12.0, 9.0)), ui.painter());
    painter.rect_filled(frame, RADIUS, palette.surface);

    let (length, remaining) = (win.game.move_count().max(1), win.remaining());
    let highest = remaining.iter().copied().max().unwrap_or(1).max(1);
    let point = |position: usize| -> Pos2 {
        let height = remaining
            .get(position)
            .map_or(0.5, |&left| f32::from(left) / f32::from(highest));
        area.lerp_inside(vec2(position as f32 / length as f32, 1.0 - height))
    };
    for split in &win.splits {
        let line = Stroke::new(1.0, palette.outline);
        painter.vline(point(split.moves).x, frame.y_range().shrink(4.0), line);
    }
    // A level line needs no more points than its ends.
    let points = |from: usize, to: usize| match remaining.is_empty() {
        true => vec![point(from), point(to)],
        false => (from..=to).map(point).collect(),
    };
    let width = if remaining.is_empty() { 5.0 } else { 2.0 };
    for (stretch, colour) in [
        (points(position, length), palette.outline),
        (points(0, position), palette.accent),
    ] {
        painter.add(Shape::line(stretch, Stroke::new(width, colour)));
    }
    for detour in win.detours() {
        let (from, to) = (point(detour), point(detour + 1));
        painter.line_segment([from, to], Stroke::new(2.0, palette.danger));
        let tick = [
            pos2(from.x, frame.bottom() - 6.0),
            pos2(from.x, frame.bottom() - 1.0),
        ];
        painter.line_segment(tick, Stroke::new(1.5, palette.danger));
    }
    painter.circle(
        point(position),
        5.0,
        palette.text,
        Stroke::new(2.0, palette.surface),
    );

    let share = (response.interact_pointer_pos()?.x - area.left()) / area.width();
    Some((share * length as f32).round() as usize).filter(|&target| target.min(length) != position)
}

/// Play, step and speed. `leave` names the way out.
pub fn controls(ui: &mut Ui, session: &Session, leave: Command, actions: &mut Vec<Action>) {
    let (can_go_back, can_go_on, has_detours) = match session.replayed() {
        Some((win, position)) => (
            position > 0,
            position < win.game.move_count(),
            win.detours().next().is_some(),
        ),
        None => (session.game.can_undo(), true, false),
    };
    let buttons = PlaybackButtons {
        is_playing: session.playback.is_playing,
        can_go_back,
        can_go_on,
        steps: transport::STEPS,
    };
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        actions.extend(buttons.show(ui).map(Action::Transport));
        if has_detours {
            for (command, detour) in [PREVIOUS_DETOUR, NEXT_DETOUR]
                .into_iter()
                .zip(session.detours_around())
            {
                if command.icon_button(ui, detour.is_some()) {
                    actions.extend(detour.map(Action::Seek));
                }
            }
        }
        ui.add_space(6.0);
        let mut speed = session.playback.speed;
        let room = vec2(
            (ui.available_width() - 125.0).clamp(0.0, 280.0),
            CONTROL_HEIGHT,
        );
        if ui
            .allocate_ui(room, |ui| widgets::segmented(ui, &mut speed, &SPEEDS))
            .inner
        {
            actions.push(Action::SetSpeed(speed));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions.extend(leave.button(ui, true).then_some(Action::Back));
        });
    });
}
