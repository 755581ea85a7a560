//! The choice of difficulty and of each player's ship.

use egui::{Align2, Rect, Ui, vec2};

use super::state::{Front, Page, Sight};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::view::overlay::{shortened, write};
use crate::scenes::meteor::view::sofa;
use crate::ui::icon;
use crate::ui::theme::{self, DARK};

pub fn show(ui: &mut Ui, front: &mut Front, sight: &Sight, player: usize) -> Vec<Action> {
    let (window, campaign) = (ui.max_rect(), &sight.live.campaign);
    let (stage, has_partner) = (campaign.stage(1), front.crew.partner.is_some());
    let heading = match has_partner {
        true => format!("Player {}, choose a ship", player + 1),
        false => "Choose a ship".to_owned(),
    };
    sofa::heading(ui, window.center().y - 195.0, &heading);
    let mut actions = Vec::new();
    for ((index, &kind), rect) in (0..)
        .zip(&stage.ships)
        .zip(sofa::card_places(window, stage.ships.len()))
    {
        let ship = stage.thing(kind);
        let (card, tile) = sofa::card(
            ui,
            rect,
            [&ship.title, &ship.about, ""],
            index == front.crew.ships[player],
        );
        pictures::icon(ui.painter(), tile, ship, campaign.media());
        if card.clicked() {
            front.crew.ships[player] = index;
            front.page = match front.crew.practice {
                _ if has_partner && player == 0 => Page::Hangar(1),
                Some(_) => Page::Map,
                None => Page::Title,
            };
            actions
                .extend((front.page != Page::Hangar(1)).then(|| Action::Play(front.crew.clone())));
        }
    }
    let difficulties = campaign.difficulties();
    for ((number, difficulty), card) in (1..)
        .zip(difficulties)
        .zip(sofa::card_places(window, difficulties.len()))
    {
        let rect = Rect::from_min_size(
            card.left_bottom() + vec2(0.0, 26.0),
            vec2(card.width(), 44.0),
        );
        let is_chosen = number == front.crew.difficulty;
        let symbol = if is_chosen { icon::CHECK_CIRCLE } else { "" };
        if sofa::button(ui, rect, (symbol, &difficulty.name, ""), false).clicked() {
            front.crew.difficulty = number;
        }
        if is_chosen {
            ui.painter().rect_stroke(
                rect,
                sofa::CORNER,
                (2.0, DARK.accent),
                egui::StrokeKind::Inside,
            );
            let about = shortened(
                ui,
                &difficulty.about,
                theme::semibold(15.0),
                window.width() - 48.0,
            );
            let at = egui::pos2(window.center().x, rect.bottom() + 26.0);
            write(
                ui,
                at,
                Align2::CENTER_CENTER,
                &about,
                theme::semibold(15.0),
                DARK.muted,
            );
        }
    }
    actions
}
