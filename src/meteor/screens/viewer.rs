//! The replay viewer's bar: pause, speed, scrubbing and Take over.

use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Slider, Ui, vec2};
use rules::meteor::{REPLAY_EXTENSION, TICKS_PER_SECOND};
use rules::text::clock;

use super::{BACK, give_board};
use crate::app::Shell;
use crate::meteor::draw::View;
use crate::meteor::flow::Request;
use crate::meteor::sim::{Craft, Game};
use crate::meteor::stage::{Stage, Viewer};
use crate::ui::theme::{self, CONTROL_HEIGHT, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, Pick, frame, icon, keys};

const PLAY: Command = Command::new("Play", icon::PLAY).key(Key::Space);
const PAUSE: Command = Command::new("Pause", icon::PAUSE).key(Key::Space);
const EARLIER: Command = Command::new("Back 5 seconds", icon::REWIND).key(Key::ArrowLeft);
const LATER: Command = Command::new("Forward 5 seconds", icon::FAST_FORWARD).key(Key::ArrowRight);
const FASTER: Command = Command::new("Faster", icon::CARET_UP).key(Key::ArrowUp);
const SLOWER: Command = Command::new("Slower", icon::CARET_DOWN).key(Key::ArrowDown);
const TAKE_OVER: Command = Command::new("Take over", icon::JOYSTICK)
    .key(Key::Enter)
    .hint("Play on from this moment, for practice");
const SAVE: Command = Command::new("Save replay…", icon::FLOPPY_DISK).ctrl(Key::S);

const SPEEDS: [(f32, &str); 6] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
];
const SKIP_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

pub(super) fn show(
    mut shell: Shell,
    (mut stage, game): (ResMut<Stage>, Res<Game>),
    mut view: ResMut<View>,
    crafts: Query<&Craft>,
    mut requests: MessageWriter<Request>,
) {
    let Some(viewer) = stage.viewer_mut() else {
        return;
    };
    let ctx = shell.ctx();
    let mut root = frame::root(&ctx);
    let replay = viewer.playback.replay();
    let has_ended = game.is_over() || game.tick == replay.ticks();
    let has_strayed = has_ended
        && crafts
            .iter()
            .any(|craft| craft.score != replay.scores[craft.player]);
    let can_take_over = !game.is_over() && viewer.seeking.is_none();
    if keys::board_has_keys(&ctx) {
        follow_keys(&ctx, viewer, game.tick);
    }

    let bar = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(12, 8));
    Panel::bottom("replay bar").frame(bar).show(&mut root, |ui| {
        if has_strayed {
            widgets::notice(ui, Tone::Warning, "This game ended with another score when it was recorded. Another version may have made it.");
        }
        scrub_bar(ui, viewer, game.tick);
        ui.horizontal(|ui| {
            if BACK.button(ui, true) || keys::escape(&ctx) {
                requests.write(Request::Back);
            }
            ui.add_space(8.0);
            transport(ui, viewer, game.tick, has_ended);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if TAKE_OVER.primary_button(ui, can_take_over) || (can_take_over && is_keyed(TAKE_OVER, &ctx)) {
                    requests.write(Request::TakeOver);
                }
                if SAVE.icon_button(ui, true) || SAVE.pressed(&ctx) {
                    let pick = Pick::save("Save the replay", &format!("game.{REPLAY_EXTENSION}")).format("Replay", REPLAY_EXTENSION);
                    shell.picker.ask(pick, Request::SaveReplay);
                }
            });
        });
    });
    frame::board(&mut root, |ui| give_board(&mut view, &ctx, ui.max_rect()));
}

/// These keys are the viewer's only while no button has the keyboard.
fn is_keyed(command: Command, ctx: &egui::Context) -> bool {
    keys::board_has_keys(ctx) && command.pressed(ctx)
}

fn follow_keys(ctx: &egui::Context, viewer: &mut Viewer, now: u64) {
    let index = SPEEDS
        .iter()
        .position(|&(speed, _)| speed == viewer.speed)
        .unwrap_or(0);
    let index =
        (index + usize::from(FASTER.pressed(ctx))).saturating_sub(SLOWER.pressed(ctx).into());
    viewer.speed = SPEEDS[index.min(SPEEDS.len() - 1)].0;
    for (command, ticks) in [(EARLIER, -1), (LATER, 1)] {
        while command.pressed(ctx) {
            skip(viewer, now, ticks);
        }
    }
}

fn skip(viewer: &mut Viewer, now: u64, direction: i64) {
    let target = viewer
        .seeking
        .unwrap_or(now)
        .saturating_add_signed(direction * SKIP_TICKS as i64);
    viewer.seeking = Some(target.min(viewer.playback.replay().ticks()));
}

fn scrub_bar(ui: &mut Ui, viewer: &mut Viewer, now: u64) {
    let (length, mut tick) = (
        viewer.playback.replay().ticks(),
        viewer.seeking.unwrap_or(now),
    );
    let time = |ticks: u64| clock(ticks / u64::from(TICKS_PER_SECOND));
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 20.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.add_sized(
                [100.0, 20.0],
                egui::Label::new(
                    RichText::new(format!("{} / {}", time(tick), time(length)))
                        .font(theme::semibold(13.0)),
                ),
            );
            ui.spacing_mut().slider_width = ui.available_width().max(0.0);
            let slider = widgets::slider(
                ui,
                Slider::new(&mut tick, 0..=length)
                    .show_value(false)
                    .smart_aim(false),
            );
            slider.widget_info(|| egui::WidgetInfo::slider(true, tick as f64, "Scrub"));
            if slider.changed() || slider.is_pointer_button_down_on() {
                viewer.seeking = Some(tick);
            }
        },
    );
}

fn transport(ui: &mut Ui, viewer: &mut Viewer, now: u64, has_ended: bool) {
    if EARLIER.icon_button(ui, true) {
        skip(viewer, now, -1);
    }
    let toggle = if viewer.paused || has_ended {
        PLAY
    } else {
        PAUSE
    };
    if toggle.icon_button(ui, true) || is_keyed(toggle, ui.ctx()) {
        viewer.paused = toggle == PAUSE;
        if has_ended {
            viewer.seeking = Some(0);
        }
    }
    if LATER.icon_button(ui, true) {
        skip(viewer, now, 1);
    }
    ui.allocate_ui(vec2(250.0, CONTROL_HEIGHT), |ui| {
        widgets::segmented(ui, &mut viewer.speed, &SPEEDS)
    });
    if viewer.seeking.is_some() {
        ui.ctx().request_repaint();
    }
}
