//! The scene's first screen: the modes and packs, who plays, and the leaderboard, over a demonstration.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use egui::{
    Align2, Color32, ComboBox, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use rules::meteor::{Mode, Ranks, Record};
use rules::profile::PlayerKey;
use rules::text::thousands;

use super::layout::{main_button, set_board};
use super::overlay::{paint, shortened};
use super::{banners, field_guide, leaderboard, pack_cards};
use crate::app::{Players, Scene};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{BACK, CONTROLS, CUSTOMISE, OPEN, WORKSHOP};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::levels::{self, Origin};
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::shell::menu::Menu;
use crate::shell::{MenuBar, ShellAction, frame};
use crate::ui::paint::{elided, vertical_gradient};
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::{Command, UiContext, command, form, help, icon, keys, widgets};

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
    let mode = live.origin.mode();
    let pack = (live.packs.iter()).find(|pack| live.origin == Origin::Pack(pack.path.clone()));
    let is_mode = !matches!(live.origin, Origin::Pack(_));
    let mut root = frame::root(&ctx);
    let file = Menu::new("File")
        .item(OPEN, Action::AskToOpen)
        .item_if(
            is_mode && mode.is_customisable(),
            CUSTOMISE,
            Action::Customise,
        )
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
        ui.spacing_mut().item_spacing.y = 5.0;
        for (choice, key) in Mode::ALL.into_iter().zip(keys::DIGITS) {
            let is_keyed = Command::new("", "").key(key).pressed(&ctx);
            let (is_chosen, (symbol, words, _)) = (is_mode && choice == mode, about(choice));
            let emblem = |ui: &Ui, tile: Rect, ink| {
                ui.painter().text(
                    tile.center(),
                    Align2::CENTER_CENTER,
                    symbol,
                    theme::regular(24.0),
                    ink,
                );
            };
            if (card(ui, choice.name(), words, is_chosen, emblem) || is_keyed) && !is_chosen {
                actions.write(Action::ChooseMode(choice));
            }
        }
        widgets::section(ui, "Packs");
        for listing in &live.packs {
            let is_chosen = pack == Some(listing);
            let words = pack_cards::progress(listing, &players.record::<Record>());
            let emblem = |ui: &Ui, tile, ink| pack_cards::emblem(ui, tile, listing, ink);
            if card(ui, &listing.manifest.name, &words, is_chosen, emblem) && !is_chosen {
                actions.write(Action::ChoosePack(listing.id.clone()));
            }
        }
        form::hint(
            ui,
            "Drop a pack on the window to install it, or make one in the workshop.",
        );
    });
    frame::right_panel(&mut root, |ui| {
        widgets::section(ui, "Players");
        let allows_two = mode.allows_two_players() && pack.is_none_or(|it| it.manifest.players > 1);
        let partner = ui
            .add_enabled_ui(allows_two, |ui| choose_partner(ui, &players, &mut partner))
            .inner;
        ui.add_space(2.0);
        let play = ui.add_enabled_ui(live.is_playable(), |ui| main_button(ui, icon::PLAY, "Play"));
        if play.inner.clicked() {
            actions.write(Action::Play { partner });
        }
        ui.add_space(2.0);
        match pack {
            Some(pack) if live.is_playable() => {
                pack_cards::about(ui, pack, &live, &players.record::<Record>())
            }
            Some(_) => return,
            None => rank_card(ui, &players, &live.ranks),
        }
        let (board, today) = ((mode, live.board.as_deref()), levels::today());
        ui.scope(|ui| {
            actions.write_batch(leaderboard::show(
                ui,
                &players,
                board,
                &today,
                &[],
                LEAST_LEADERBOARD_ROWS,
            ));
        });
        controls(
            ui,
            &banners::prompts(
                &preferences,
                &devices,
                devices.layout(),
                &live.campaign.stage(1),
            ),
        );
        field_guide::show(ui, &live);
    });
    frame::board(&mut root, |ui| {
        set_board(&mut viewport, &ctx, ui.max_rect());
        match pack {
            Some(pack) => headline(ui, &pack.manifest.name, &pack.manifest.description),
            None => headline(ui, mode.name(), about(mode).2),
        }
    });
    if BACK.pressed(&ctx) {
        menu_bar.actions.write(ShellAction::GoTo(Scene::MENU));
    }
}

/// Returns whether it was chosen. Choosing hands the keyboard on to Play.
fn card(
    ui: &mut Ui,
    name: &str,
    words: &str,
    is_chosen: bool,
    emblem: impl FnOnce(&Ui, Rect, Color32),
) -> bool {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, name));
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
    emblem(
        ui,
        Rect::from_center_size(left + vec2(24.0, 0.0), vec2(38.0, 38.0)),
        ink,
    );
    for (text, font, colour, top) in [
        (name, theme::display(17.0), ink, -20.0),
        (words, theme::regular(12.0), palette.muted, 2.0),
    ] {
        let line = elided(painter, text, font, colour, rect.width() - 58.0, 1);
        painter.galley(left + vec2(50.0, top), line, colour);
    }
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

/// The mode's or the pack's name, over its demonstration.
fn headline(ui: &mut Ui, name: &str, description: &str) {
    let board = ui.max_rect();
    let shade = board.with_max_y(board.top() + 190.0);
    vertical_gradient(
        ui.painter(),
        shade,
        Color32::from_black_alpha(250),
        Color32::TRANSPARENT,
    );
    let (name, room) = (name.to_uppercase(), board.width() - 32.0);
    let natural = ui
        .painter()
        .layout_no_wrap(name.clone(), theme::display(52.0), DARK.text);
    let font = theme::display((52.0 * room / natural.size().x).clamp(22.0, 52.0).floor());
    let (top, name) = (
        board.center_top() + vec2(0.0, 20.0),
        shortened(ui, &name, font.clone(), room + 8.0),
    );
    let title = paint(ui, top, Align2::CENTER_TOP, &name, font, DARK.text);
    let font = theme::semibold(if board.width() < 400.0 { 13.0 } else { 15.0 });
    let below = Rect::from_min_size(
        egui::pos2(board.left() + 16.0, title.bottom()),
        vec2(room, 0.0),
    );
    ui.put(
        below,
        egui::Label::new(
            egui::RichText::new(description)
                .font(font)
                .color(DARK.accent),
        )
        .halign(egui::Align::Center)
        .wrap(),
    );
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
