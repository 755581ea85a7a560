//! The scene's first screen: the modes, who plays, and the leaderboard, over a demonstration.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use egui::{
    Align2, Color32, ComboBox, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use rules::meteor::{Mode, Ranks, Record};
use rules::profile::PlayerKey;
use rules::text::thousands;

use super::layout::{main_button, set_board};
use super::overlay::{paint, write};
use super::{banners, field_guide, leaderboard};
use crate::app::{Players, Scene};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{BACK, CONTROLS, CUSTOMISE, OPEN, WORKSHOP};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::levels;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::shell::menu::Menu;
use crate::shell::{MenuBar, ShellAction, frame};
use crate::ui::paint::vertical_gradient;
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::{Command, UiContext, command, help, icon, keys, widgets};

/// More empty rows than this would push the field guide out of a small window.
const LEAST_LEADERBOARD_ROWS: usize = 3;

/// A mode's icon, its few words, and its full description.
fn about(mode: Mode) -> (&'static str, &'static str, &'static str) {
    match mode {
        Mode::Classic => (
            icon::METEOR,
            "Just you and the rocks",
            "Clear the field, level after level.",
        ),
        Mode::Arcade => (
            icon::FLYING_SAUCER,
            "Saucers, power-ups, bosses",
            "Thirty levels, and a boss on every tenth.",
        ),
        Mode::Daily => (
            icon::CALENDAR_STAR,
            "One field for everyone",
            "Arcade's rules, on a new field each day.",
        ),
        Mode::Swarm => (
            icon::DOTS_NINE,
            "Up to 100,000 meteors",
            "Carve through a field many screens wide.",
        ),
    }
}

pub(super) fn show(
    (ctx, players): (Res<UiContext>, Res<Players>),
    mut menu_bar: MenuBar,
    (live, preferences, devices): (Res<LiveLevels>, Res<Preferences>, Res<DeviceUse>),
    mut viewport: ResMut<Viewport>,
    mut actions: MessageWriter<Action>,
    mut partner: Local<Option<PlayerKey>>,
) {
    let mode = live.mode;
    let mut root = frame::root(&ctx);
    let file = Menu::new("File")
        .item(OPEN, Action::AskToOpen)
        .item_if(mode.is_customisable(), CUSTOMISE, Action::Customise)
        .line();
    let mut exits = false;
    menu_bar.show(&mut root, |ui| {
        ui.menu_button("File", |ui| {
            actions.write_batch(file.show_items(ui));
            exits = command::EXIT.menu_item(ui, true);
        });
        actions.write_batch(
            CONTROLS
                .button(ui, true)
                .then_some(Action::ShowControls(true)),
        );
        actions.write_batch(WORKSHOP.button(ui, true).then_some(Action::OpenWorkshop));
    });
    actions.write_batch(OPEN.pressed(&ctx).then_some(Action::AskToOpen));
    if exits {
        menu_bar.actions.write(ShellAction::Exit);
    }

    frame::side_panel(&mut root, |ui| {
        widgets::section(ui, "Mode");
        for (choice, key) in Mode::ALL.into_iter().zip(keys::DIGITS) {
            let is_keyed = Command::new("", "").key(key).pressed(&ctx);
            if (mode_card(ui, choice, choice == mode) || is_keyed) && choice != mode {
                actions.write(Action::ChooseMode(choice));
            }
        }
        widgets::section(ui, "Players");
        let partner = ui
            .add_enabled_ui(mode.allows_two_players(), |ui| {
                choose_partner(ui, &players, &mut partner)
            })
            .inner;
        ui.add_space(6.0);
        if main_button(ui, icon::PLAY, "Play").clicked() {
            actions.write(Action::Play { partner });
        }
        ui.add_space(6.0);
        rank_card(ui, &players, &live.ranks);
        if !frame::is_compact(&ctx) {
            let has_hyperspace = live.campaign.level(1).hyperspace.enabled;
            controls(
                ui,
                &banners::prompts(&preferences, &devices, devices.layout(), has_hyperspace),
            );
        }
    });
    frame::right_panel(&mut root, |ui| {
        actions.write_batch(leaderboard::show(
            ui,
            &players,
            mode,
            &levels::today(),
            &[],
            LEAST_LEADERBOARD_ROWS,
        ));
        field_guide::show(ui, &live.campaign);
    });
    frame::board(&mut root, |ui| {
        set_board(&mut viewport, &ctx, ui.max_rect());
        headline(ui, mode);
    });
    if BACK.pressed(&ctx) {
        menu_bar.actions.write(ShellAction::GoTo(Scene::MENU));
    }
}

/// Returns whether it was chosen. Choosing hands the keyboard on to Play.
fn mode_card(ui: &mut Ui, mode: Mode, is_chosen: bool) -> bool {
    let (palette, (symbol, words, _)) = (palette(ui.ctx()), about(mode));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, mode.name())
    });
    let (fill, edge, ink) = match (is_chosen, response.hovered()) {
        (true, _) => (palette.selected, palette.accent, palette.accent),
        (false, true) => (palette.hover, palette.outline, palette.text),
        (false, false) => (ui.visuals().faint_bg_color, palette.outline, palette.text),
    };
    let (painter, left) = (ui.painter(), rect.left_center());
    painter.rect(
        rect,
        RADIUS + 2,
        fill,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    painter.text(
        left + vec2(23.0, 0.0),
        Align2::CENTER_CENTER,
        symbol,
        theme::regular(24.0),
        ink,
    );
    painter.text(
        left + vec2(45.0, 2.0),
        Align2::LEFT_BOTTOM,
        mode.name(),
        theme::display(17.0),
        ink,
    );
    painter.text(
        left + vec2(45.0, 3.0),
        Align2::LEFT_TOP,
        words,
        theme::regular(12.0),
        palette.muted,
    );
    widgets::focus_ring(ui, &response, RADIUS + 2);
    if response.clicked() {
        response.surrender_focus();
    }
    response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
}

/// Returns player two, if there is to be one.
fn choose_partner(
    ui: &mut Ui,
    players: &Players,
    partner: &mut Option<PlayerKey>,
) -> Option<PlayerKey> {
    // The guest's profile serves any number of people.
    let can_join = |key: &PlayerKey| {
        players.get(key).is_some() && (key != players.key() || *key == PlayerKey::Guest)
    };
    let mut is_pair = partner.is_some() && ui.is_enabled();
    if widgets::segmented(
        ui,
        &mut is_pair,
        &[(false, "One player"), (true, "Two players")],
    ) {
        *partner = is_pair.then_some(PlayerKey::Guest);
    }
    let chosen = partner.as_mut().filter(|_| is_pair)?;
    if !can_join(chosen) {
        *chosen = PlayerKey::Guest;
    }
    let name = players
        .get(chosen)
        .map_or("", |profile| &profile.identity.gamer_id);
    let list = ComboBox::from_id_salt("partner")
        .width(ui.available_width())
        .truncate()
        .selected_text(format!("Player 2: {name}"));
    list.show_ui(ui, |ui| {
        for (key, profile) in players.everyone().filter(|(key, _)| can_join(key)) {
            if ui
                .selectable_value(chosen, key.clone(), &profile.identity.gamer_id)
                .clicked()
            {
                ui.close();
            }
        }
    });
    Some(chosen.clone())
}

/// The player's rank, and the way to the next.
fn rank_card(ui: &mut Ui, players: &Players, ranks: &Ranks) {
    let (palette, total) = (palette(ui.ctx()), players.record::<Record>().total_score);
    let rank = ranks.earned(total);
    widgets::card(ui, |ui| {
        ui.label(
            egui::RichText::new(format!("{}  {}", icon::MEDAL_MILITARY, rank.name))
                .font(theme::display(16.0)),
        );
        let Some(next) = ranks.next(total) else {
            ui.weak(format!("{} points in all", thousands(total)));
            return;
        };
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover());
        let earned = rect.width() * (total - rank.score) as f32 / (next.score - rank.score) as f32;
        ui.painter().rect_filled(rect, 2, palette.outline);
        ui.painter()
            .rect_filled(rect.with_max_x(rect.left() + earned), 2, palette.accent);
        ui.label(
            egui::RichText::new(format!(
                "{} points to {}",
                thousands(next.score - total),
                next.name
            ))
            .small()
            .weak(),
        );
    });
}

/// The mode's name, over its demonstration.
fn headline(ui: &mut Ui, mode: Mode) {
    let board = ui.max_rect();
    let shade = board.with_max_y(board.top() + 190.0);
    vertical_gradient(
        ui.painter(),
        shade,
        Color32::from_black_alpha(250),
        Color32::TRANSPARENT,
    );
    let title = paint(
        ui,
        board.center_top() + vec2(0.0, 20.0),
        Align2::CENTER_TOP,
        &mode.name().to_uppercase(),
        theme::display(52.0),
        DARK.text,
    );
    write(
        ui,
        title.center_bottom(),
        Align2::CENTER_TOP,
        about(mode).2,
        theme::semibold(if board.width() < 400.0 { 13.0 } else { 15.0 }),
        DARK.accent,
    );
}

fn controls(ui: &mut Ui, prompts: &[(String, &str)]) {
    widgets::section(ui, "Controls");
    ui.spacing_mut().interact_size.y = 20.0;
    for (control, effect) in prompts {
        ui.horizontal(|ui| {
            ui.weak(*effect);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                help::keycap(ui, control)
            });
        });
    }
}
