//! The screens before a game, over a demonstration: the title, and the pages that it leads to.

mod hangar;
mod map;
mod shelf;
mod state;
mod title;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use egui::{
    Align2, Area, Frame, Key, Margin, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use rules::meteor::Record;

use self::state::{Front, Page, Sight};
use super::layout::{card, set_board};
use super::overlay::{faded, overlay, shortened, write};
use super::{banners, field_guide, sofa};
use crate::app::{self, Players, Scene};
use crate::platform::IS_BROWSER;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{BACK, CONTROLS, CUSTOMISE, OPEN, WORKSHOP};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::levels::{self, Origin};
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::pilot_card;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::saved_runs::SavedRuns;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::shell::ShellAction;
use crate::ui::theme::{self, DARK, palette};
use crate::ui::{UiContext, command, help, icon, keys, widgets};

const SCROLL_STEP: f32 = 120.0;

pub(super) fn show(
    (ctx, players, runs): (Res<UiContext>, Res<Players>, Res<SavedRuns>),
    (live, preferences, devices): (Res<LiveLevels>, Res<Preferences>, Res<DeviceUse>),
    mut viewport: ResMut<Viewport>,
    (mut writer, mut shell): (MessageWriter<Action>, MessageWriter<ShellAction>),
    mut front: Local<Front>,
) {
    let (window, record) = (ctx.viewport_rect(), players.record::<Record>());
    set_board(&mut viewport, &ctx, window);
    let sight = Sight {
        players: &players,
        live: &live,
        record: &record,
        saved: runs.chosen.as_ref(),
    };
    front.follow(&sight);
    let (ui, page) = (&mut overlay(&ctx, "front", window), front.page);
    if page != Page::Title {
        ui.painter()
            .rect_filled(window, 0, faded(DARK.sunken, 0.86));
    }
    let mut actions = match page {
        Page::Title => title::show(ui, &mut front, &sight),
        Page::Hangar(player) => hangar::show(ui, &mut front, &sight, player),
        Page::Map => map::show(ui, &mut front, &sight),
        Page::Pilot => sheet(ui, &players.profile().identity.gamer_id, |ui| {
            pilot_card::show(ui, &record, &live.ranks);
        }),
        Page::Guide => sheet(ui, "Guide", |ui| {
            let ship = (&*live.campaign.stage(1), front.crew.ships[0]);
            ui.spacing_mut().item_spacing.x = 28.0;
            ui.columns_const(|[left, right]| {
                controls(
                    left,
                    &banners::prompts(&preferences, &devices, devices.layout(), ship),
                );
                field_guide::prizes(left, &live);
                field_guide::others(right, &live);
            });
        }),
    };
    let backs_out = corner(ui, page) || BACK.pressed(&ctx);
    if toolbar(&ctx, &sight, &mut actions, &mut shell) {
        front.page = Page::Pilot;
    }
    match page {
        _ if !backs_out => {}
        Page::Title => _ = shell.write(ShellAction::GoTo(Scene::MENU)),
        Page::Hangar(1..) => front.page = Page::Hangar(0),
        Page::Hangar(_) if front.crew.practice.is_some() => front.page = Page::Map,
        _ => front.page = Page::Title,
    }
    if front.page != page {
        ctx.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
        keys::note_handover(&ctx);
        ctx.request_repaint();
    }
    actions.extend(OPEN.pressed(&ctx).then_some(Action::AskToOpen));
    writer.write_batch(actions);
}

/// The game's name, which leads back.
fn corner(ui: &mut Ui, page: Page) -> bool {
    let (name, width) = match sofa::is_upright(ui.max_rect()) {
        true => ("BACK", 100.0),
        false => ("METEOR BLASTER", 228.0),
    };
    let rect = Rect::from_min_size(ui.max_rect().min + vec2(20.0, 14.0), vec2(width, 38.0));
    let response = sofa::choice(
        ui,
        rect,
        if page == Page::Title {
            "Main menu"
        } else {
            "Back"
        },
        false,
    );
    let ink = if response.has_focus() {
        DARK.accent
    } else {
        DARK.text
    };
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        icon::CARET_LEFT,
        theme::regular(22.0),
        ink,
    );
    write(
        ui,
        rect.left_center() + vec2(28.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::display(22.0),
        ink,
    );
    response.clicked()
}

/// Returns whether the pilot's badge was pressed.
fn toolbar(
    ctx: &egui::Context,
    sight: &Sight,
    actions: &mut Vec<Action>,
    shell: &mut MessageWriter<ShellAction>,
) -> bool {
    let pill = Frame::new()
        .fill(faded(palette(ctx).surface, 0.94))
        .corner_radius(sofa::CORNER)
        .inner_margin(4);
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_pressed = pilot(ui, sight);
        let can_customise =
            matches!(sight.live.origin, Origin::Mode(mode) if mode.is_customisable());
        for (command, is_there, action) in [
            (WORKSHOP, true, Action::OpenWorkshop),
            (CUSTOMISE, can_customise, Action::Customise),
            (OPEN, true, Action::AskToOpen),
            (CONTROLS, true, Action::ShowControls(true)),
        ] {
            actions.extend(command.icon_button(ui, is_there).then_some(action));
        }
        shell.write_batch(
            (IS_BROWSER && command::LINK.icon_button(ui, true)).then_some(ShellAction::Share),
        );
        for (command, action) in [
            (command::HELP, ShellAction::Show(app::Page::Help)),
            (command::SETTINGS, ShellAction::Show(app::Page::Settings)),
            (command::EXIT, ShellAction::Exit),
        ] {
            shell.write_batch(command.icon_button(ui, true).then_some(action));
        }
        is_pressed
    };
    let area = Area::new("front toolbar".into()).anchor(Align2::RIGHT_TOP, [-24.0, 14.0]);
    area.show(ctx, |ui| {
        pill.show(ui, |ui| ui.horizontal(buttons).inner).inner
    })
    .inner
}

fn pilot(ui: &mut Ui, sight: &Sight) -> bool {
    let (ranks, total) = (&sight.live.ranks, levels::rank_score(sight.record));
    let (rect, response) =
        ui.allocate_exact_size(vec2(168.0, theme::CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Pilot's card"));
    let (palette, painter) = (palette(ui.ctx()), ui.painter());
    if response.hovered() {
        painter.rect_filled(rect, theme::RADIUS, palette.hover);
    }
    pilot_card::badge(
        painter,
        rect.with_max_x(rect.left() + rect.height()),
        ranks,
        total,
    );
    for (words, font, colour, anchor) in [
        (
            &sight.players.profile().identity.gamer_id,
            theme::semibold(13.0),
            palette.text,
            Align2::LEFT_BOTTOM,
        ),
        (
            &ranks.earned(total).name,
            theme::regular(11.0),
            palette.muted,
            Align2::LEFT_TOP,
        ),
    ] {
        let words = shortened(ui, words, font.clone(), rect.width() - 40.0);
        painter.text(
            rect.left_center() + vec2(36.0, 1.0),
            anchor,
            words,
            font,
            colour,
        );
    }
    widgets::focus_ring(ui, &response, theme::RADIUS);
    response
        .on_hover_text("Your rank, medals and best games")
        .clicked()
}

fn sheet(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) -> Vec<Action> {
    let window = ui.max_rect();
    card(ui.ctx(), title, window.with_min_y(60.0), 740.0, |ui| {
        ui.label(
            egui::RichText::new(title)
                .font(theme::display(24.0))
                .color(palette(ui.ctx()).accent),
        );
        let height = (window.height() - 170.0).max(1.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                widgets::scroll_by_page_keys(ui);
                for (key, step) in [(Key::ArrowDown, -SCROLL_STEP), (Key::ArrowUp, SCROLL_STEP)] {
                    if ui.input(|input| input.key_pressed(key)) {
                        ui.scroll_with_delta(vec2(0.0, step));
                    }
                }
                Frame::new()
                    .inner_margin(Margin {
                        right: 16,
                        ..Margin::ZERO
                    })
                    .show(ui, add)
            });
    });
    Vec::new()
}

fn controls(ui: &mut Ui, prompts: &[(String, String)]) {
    widgets::section(ui, "Controls");
    ui.spacing_mut().interact_size.y = 20.0;
    for (control, effect) in prompts {
        ui.horizontal(|ui| {
            ui.weak(effect);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                help::keycap(ui, control)
            });
        });
    }
}
