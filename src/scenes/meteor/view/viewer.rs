//! The replay viewer's bar: pause, speed, scrubbing and Take over.

use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use egui::{Align, Frame, Layout, Margin, Panel, RichText, Slider, Ui, vec2};

use super::layout::{clock, set_board};
use crate::scenes::meteor::action::{Action, ViewerAction};
use crate::scenes::meteor::commands::{BACK, OPEN, SAVE_REPLAY, SKIPS, SPEEDS, TAKE_OVER};
use crate::scenes::meteor::sim::{Craft, Game};
use crate::scenes::meteor::sprites::sheets::MissingImages;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Viewer;
use crate::shell::menu::Menu;
use crate::shell::{MenuBar, frame};
use crate::ui::theme::{self, CONTROL_HEIGHT, palette};
use crate::ui::transport::{self, PlaybackButtons};
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, keys};

const ANOTHER_ENDING: &str =
    "This game ended with another score when it was recorded. Another version may have made it.";

pub(super) fn show(
    ctx: Res<UiContext>,
    mut menu_bar: MenuBar,
    (viewer, game, missing): (Res<Viewer>, Res<Game>, Res<MissingImages>),
    mut viewport: ResMut<Viewport>,
    crafts: Query<&Craft>,
    mut actions: MessageWriter<Action>,
) {
    let mut root = frame::root(&ctx);
    let replay = viewer.playback.replay();
    let has_ended = viewer.has_ended(&game);
    let ends_otherwise = has_ended
        && crafts
            .iter()
            .any(|craft| craft.score != replay.scores[craft.player]);
    let can_take_over = !game.is_over() && viewer.seeking.is_none();
    let file = Menu::new("File")
        .item(OPEN, Action::AskToOpen)
        .item(SAVE_REPLAY, Action::AskToSaveReplay)
        .line()
        .exit();
    actions.write_batch(menu_bar.show_menus(&mut root, &[file, Menu::help()], &[SAVE_REPLAY]));
    for (command, action) in [
        (OPEN, Action::AskToOpen),
        (SAVE_REPLAY, Action::AskToSaveReplay),
    ] {
        actions.write_batch(command.pressed(&ctx).then_some(action));
    }
    let buttons = PlaybackButtons {
        is_playing: !viewer.paused && !has_ended,
        can_go_back: game.tick > 0,
        can_go_on: !has_ended,
        steps: SKIPS,
    };
    let mut asked = Vec::from_iter(
        transport::pressed(&ctx)
            .into_iter()
            .map(ViewerAction::Transport),
    );

    let bar = Frame::new()
        .fill(palette(&ctx).surface)
        .inner_margin(Margin::symmetric(12, 8));
    Panel::bottom("replay bar")
        .frame(bar)
        .show(&mut root, |ui| {
            if ends_otherwise {
                widgets::notice(ui, Tone::Warning, ANOTHER_ENDING);
            }
            for name in missing.0.iter().map(|name| rules::text::clip(name)) {
                let advice = "so ours stands in. Put it beside the replay, and open that again.";
                widgets::notice(
                    ui,
                    Tone::Warning,
                    format!("The image {name} cannot be found or read, {advice}"),
                );
            }
            asked.extend(scrub_bar(
                ui,
                viewer.seeking.unwrap_or(game.tick),
                replay.ticks(),
            ));
            ui.horizontal(|ui| {
                if BACK.button(ui, true) || keys::escape(&ctx) {
                    actions.write(Action::Back);
                }
                asked.extend(buttons.show(ui).map(ViewerAction::Transport));
                ui.allocate_ui(vec2(250.0, CONTROL_HEIGHT), |ui| {
                    let mut speed = viewer.speed;
                    if widgets::segmented(ui, &mut speed, &SPEEDS) {
                        asked.push(ViewerAction::SetSpeed(speed));
                    }
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let is_keyed = keys::board_has_keys(&ctx) && TAKE_OVER.pressed(&ctx);
                    if TAKE_OVER.primary_button(ui, can_take_over) || (can_take_over && is_keyed) {
                        actions.write(Action::TakeOver);
                    }
                });
            });
        });
    frame::board(&mut root, |ui| {
        set_board(&mut viewport, &ctx, ui.max_rect())
    });

    actions.write_batch(asked.into_iter().map(Action::Viewer));
}

fn scrub_bar(ui: &mut Ui, mut tick: u64, length: u64) -> Option<ViewerAction> {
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
                "Scrub",
                Slider::new(&mut tick, 0..=length)
                    .show_value(false)
                    .smart_aim(false),
            );
            (slider.changed() || slider.is_pointer_button_down_on())
                .then_some(ViewerAction::Seek(tick))
        },
    )
    .inner
}
