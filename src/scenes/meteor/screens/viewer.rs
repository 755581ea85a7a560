//! The replay viewer's bar: pause, speed, scrubbing and Take over.

use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Slider, Ui, vec2};
use rules::meteor::TICKS_PER_SECOND;

use super::{BACK, OPEN, clock, give_board, menu_bar};
use crate::app::Shell;
use crate::scenes::meteor::draw::View;
use crate::scenes::meteor::flow::Request;
use crate::scenes::meteor::sim::{Craft, Game};
use crate::scenes::meteor::stage::{Stage, Viewer};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, CONTROL_HEIGHT, palette};
use crate::ui::transport::{self, Deck, Transport};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, frame, icon, keys};

const SKIPS: [Command; 2] = [
    Command::new("Back 5 seconds", icon::REWIND).key(Key::ArrowLeft),
    Command::new("Forward 5 seconds", icon::FAST_FORWARD).key(Key::ArrowRight),
];
const TAKE_OVER: Command = Command::new("Take over", icon::JOYSTICK)
    .key(Key::Enter)
    .hint("Play on from this moment, for practice");
const SAVE: Command = Command::new("Save replay…", icon::FLOPPY_DISK).ctrl(Key::S);
const STRAYED: &str =
    "This game ended with another score when it was recorded. Another version may have made it.";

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
    let file = Menu::new("File")
        .item(OPEN, Request::AskToOpen)
        .item(SAVE, Request::AskToSaveReplay)
        .line()
        .exit();
    requests.write_batch(menu_bar(
        &mut root,
        &mut shell,
        &[file, Menu::help()],
        &[SAVE],
    ));
    let deck = Deck {
        is_playing: !viewer.paused && !has_ended,
        can_go_back: game.tick > 0,
        can_go_on: !has_ended,
        steps: SKIPS,
    };
    let mut asked = transport::pressed(&ctx);

    let bar = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(12, 8));
    Panel::bottom("replay bar")
        .frame(bar)
        .show(&mut root, |ui| {
            if has_strayed {
                widgets::notice(ui, Tone::Warning, STRAYED);
            }
            scrub_bar(ui, viewer, game.tick);
            ui.horizontal(|ui| {
                if BACK.button(ui, true) || keys::escape(&ctx) {
                    requests.write(Request::Back);
                }
                asked.extend(deck.buttons(ui));
                ui.allocate_ui(vec2(250.0, CONTROL_HEIGHT), |ui| {
                    widgets::segmented(ui, &mut viewer.speed, &SPEEDS)
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let is_keyed = keys::board_has_keys(&ctx) && TAKE_OVER.pressed(&ctx);
                    if TAKE_OVER.primary_button(ui, can_take_over) || (can_take_over && is_keyed) {
                        requests.write(Request::TakeOver);
                    }
                });
            });
        });
    frame::board(&mut root, |ui| give_board(&mut view, &ctx, ui.max_rect()));

    for transport in asked {
        steer(viewer, transport, game.tick, has_ended);
    }
    if viewer.seeking.is_some() {
        ctx.request_repaint();
    }
}

fn steer(viewer: &mut Viewer, transport: Transport, now: u64, has_ended: bool) {
    let (from, end) = (
        viewer.seeking.unwrap_or(now),
        viewer.playback.replay().ticks(),
    );
    match transport {
        Transport::PlayOrPause if has_ended => (viewer.seeking, viewer.paused) = (Some(0), false),
        Transport::PlayOrPause => viewer.paused ^= true,
        Transport::ToStart => viewer.seeking = Some(0),
        Transport::Back => viewer.seeking = Some(from.saturating_sub(SKIP_TICKS)),
        Transport::Forward => viewer.seeking = Some(end.min(from + SKIP_TICKS)),
        Transport::ToEnd => viewer.seeking = Some(end),
        Transport::Slower => viewer.speed = transport::shifted(&SPEEDS, viewer.speed, -1),
        Transport::Faster => viewer.speed = transport::shifted(&SPEEDS, viewer.speed, 1),
    }
}

fn scrub_bar(ui: &mut Ui, viewer: &mut Viewer, now: u64) {
    let (length, mut tick) = (
        viewer.playback.replay().ticks(),
        viewer.seeking.unwrap_or(now),
    );
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 20.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.add_sized(
                [100.0, 20.0],
                egui::Label::new(
                    RichText::new(format!("{} / {}", clock(tick), clock(length)))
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
