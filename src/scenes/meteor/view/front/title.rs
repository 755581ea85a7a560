//! The title screen: the chosen game, what can be done with it, and its leaderboard.

use egui::{
    Align2, Color32, EventFilter, Frame, Key, Modifiers, Rect, Shadow, Ui, UiBuilder, pos2, vec2,
};
use rules::text::{clip, thousands};

use super::shelf::{self, Shelf};
use super::state::{Front, Page, Sight};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::levels;
use crate::scenes::meteor::view::overlay::{faded, shortened, write};
use crate::scenes::meteor::view::{leaderboard, sofa};
use crate::ui::theme::{self, DARK, palette};
use crate::ui::{icon, keys, paint};

const MARGIN: f32 = 48.0;
const BUTTON: egui::Vec2 = vec2(300.0, 42.0);
const UPRIGHT_BUTTON_HEIGHT: f32 = 68.0;
const SCORES_HEIGHT: f32 = 380.0;
const SCORES_WIDTH: f32 = 290.0;

pub fn show(ui: &mut Ui, front: &mut Front, sight: &Sight) -> Vec<Action> {
    let (window, shelf) = (ui.max_rect(), Shelf::of(sight));
    let beside = if sofa::is_upright(window) {
        0.0
    } else {
        SCORES_WIDTH
    };
    let room = (window.width() - beside - 2.0 * MARGIN).clamp(1.0, 560.0);
    let top = match sofa::is_upright(window) {
        true => 80.0,
        false => (window.height() - 620.0).max(0.0) * 0.4 + 62.0,
    };
    let below = headline(ui, pos2(MARGIN, top), room, shelf.chosen().words());
    let (action, has_arrows) = menu(ui, pos2(MARGIN, below + 12.0), front, sight);
    let step = |key| has_arrows && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let step = isize::from(step(Key::ArrowRight)) - isize::from(step(Key::ArrowLeft));
    let chosen = shelf.show(ui, window.with_min_y(window.bottom() - shelf::HEIGHT), step);
    if chosen.is_some() {
        ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }
    action
        .into_iter()
        .chain(chosen)
        .chain(scores(ui, sight))
        .collect()
}

/// Returns where it ends.
fn headline(ui: &mut Ui, at: egui::Pos2, room: f32, [name, description]: [&str; 2]) -> f32 {
    let name = name.to_uppercase();
    let natural = ui
        .painter()
        .layout_no_wrap(name.clone(), theme::display(68.0), DARK.text);
    let font = theme::display((68.0 * room / natural.size().x).clamp(28.0, 68.0).floor());
    let name = shortened(ui, &name, font.clone(), room + 8.0);
    let title = write(
        ui,
        at + vec2(0.0, 80.0),
        Align2::LEFT_BOTTOM,
        &name,
        font,
        DARK.text,
    );
    let words = paint::elided(
        ui.painter(),
        description,
        theme::semibold(16.0),
        DARK.accent,
        room,
        2,
    );
    let backing = Rect::from_min_size(title.left_bottom(), words.size());
    let shadow = Shadow {
        offset: [0, 0],
        blur: 22,
        spread: 8,
        color: Color32::from_black_alpha(190),
    };
    ui.painter().add(shadow.as_shape(backing, 8));
    ui.painter().galley(title.left_bottom(), words, DARK.accent);
    title.bottom() + 42.0
}

/// Also returns whether Left and Right are free to choose a game.
fn menu(
    ui: &mut Ui,
    mut at: egui::Pos2,
    front: &mut Front,
    sight: &Sight,
) -> (Option<Action>, bool) {
    let (mut has_arrows, mut is_first, mut action) =
        (ui.memory(|it| it.focused().is_none()), true, None);
    let size = match sofa::is_upright(ui.max_rect()) {
        true => vec2(ui.max_rect().width() - 2.0 * MARGIN, UPRIGHT_BUTTON_HEIGHT),
        false => BUTTON,
    };
    let mut line = |symbol, label: &str, detail: &str| {
        let rect = Rect::from_min_size(at, size);
        let response = sofa::button(
            ui,
            rect,
            (symbol, label, detail),
            std::mem::take(&mut is_first),
        );
        at.y += size.y + 5.0;
        has_arrows |= response.has_focus();
        let filter = EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        response.clicked()
    };
    if sight.live.is_playable() {
        if let Some(results) = sight.saved.map(|run| &run.results) {
            let score = &results[0].result.score;
            let detail = match results.len() {
                1 => format!("Level {}  ·  {}", score.level, thousands(score.points)),
                _ => format!("Level {}  ·  2 players", score.level),
            };
            action = line(icon::FAST_FORWARD, "Continue", &detail).then_some(Action::Continue);
        }
        if line(
            icon::PLAY,
            if sight.saved.is_some() {
                "New run"
            } else {
                "Play"
            },
            "",
        ) {
            action = front.embark(sight, None);
        }
        if sight.pack().is_some() && line(icon::MAP_TRIFOLD, "Map", &progress(sight)) {
            front.page = Page::Map;
        }
        let (partners, partner) = (sight.partners(), &mut front.crew.partner);
        if !partners.is_empty()
            && line(
                icon::USERS,
                "Two players",
                if partner.is_some() { "On" } else { "Off" },
            )
        {
            *partner = partner.take().xor(partners.first().cloned());
        }
        if let Some((key, profile)) = partner
            .clone()
            .and_then(|it| Some((it.clone(), sight.players.get(&it)?)))
            && partners.len() > 1
            && line(
                icon::USER_SWITCH,
                "Player 2",
                &String::from_iter(profile.identity.gamer_id.chars().take(14)),
            )
        {
            *partner = partners
                .iter()
                .cycle()
                .skip_while(|it| **it != key)
                .nth(1)
                .cloned();
        } else if partner.is_none() || partners.len() < 2 {
            // The smallest window has room for five lines.
            front.page = if line(icon::BOOK_OPEN, "Guide", "") {
                Page::Guide
            } else {
                front.page
            };
        }
    }
    (action, has_arrows && keys::shortcuts_allowed(ui.ctx()))
}

fn progress(sight: &Sight) -> String {
    let (board, last) = (sight.board(), sight.live.campaign.last_level());
    let way = match board.games_won {
        0 => format!("{} of {last}", board.best_level.clamp(1, last)),
        _ => "Won".to_owned(),
    };
    clip(&format!(
        "{way}  ·  {} {}",
        icon::MEDAL,
        board.medal_count()
    ))
}

fn scores(ui: &mut Ui, sight: &Sight) -> Option<Action> {
    let (live, window) = (sight.live, ui.max_rect());
    let corner = match sofa::is_upright(window) {
        true => pos2(
            MARGIN,
            window.bottom() - shelf::HEIGHT - SCORES_HEIGHT - 20.0,
        ),
        false => window.right_top() + vec2(-24.0 - SCORES_WIDTH, 68.0),
    };
    let board = (live.origin.mode(), live.board.as_deref());
    let frame = Frame::new()
        .fill(faded(palette(ui.ctx()).surface, 0.94))
        .corner_radius(sofa::CORNER)
        .inner_margin(10);
    let within = UiBuilder::new().max_rect(Rect::from_min_size(
        corner,
        vec2(SCORES_WIDTH, SCORES_HEIGHT),
    ));
    let show = |ui: &mut Ui| leaderboard::show(ui, sight.players, board, &levels::today(), &[], 1);
    live.is_playable()
        .then(|| frame.show(&mut ui.new_child(within), show).inner)?
}
