//! The choice between two levels.

use bevy::prelude::{MessageWriter, Res};
use egui::{Label, Rect, RichText, vec2};

use super::overlay::overlay;
use super::sofa;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::PAUSE;
use crate::scenes::meteor::input::results_lock::ResultsLock;
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::sim::{Game, Phase, Rules};
use crate::ui::theme::{self, DARK};
use crate::ui::{Command, UiContext, keys};

pub(super) fn show(
    (ctx, lock): (Res<UiContext>, Res<ResultsLock>),
    (game, rules): (Res<Game>, Res<Rules>),
    mut actions: MessageWriter<Action>,
) {
    let Phase::Choosing(offer) = game.phase else {
        return;
    };
    let (window, offer) = (
        ctx.viewport_rect(),
        Vec::from_iter(offer.into_iter().flatten()),
    );
    let ui = &mut overlay(&ctx, "upgrades", window);
    sofa::heading(ui, window.center().y - 190.0, "Choose an upgrade");
    let owned = RichText::new(owned(&game)).font(theme::semibold(13.0));
    let below = Rect::from_center_size(window.center() + vec2(0.0, 180.0), vec2(720.0, 60.0));
    ui.put(
        below,
        Label::new(owned.color(DARK.text))
            .selectable(false)
            .halign(egui::Align::Center),
    );
    if lock.is_locked() {
        ctx.request_repaint_after(lock.time_left);
        ui.disable();
    }
    for ((pick, &index), rect) in (0..)
        .zip(&offer)
        .zip(sofa::card_places(window, offer.len()))
    {
        let upgrade = &rules.stage.design.upgrades[usize::from(index)];
        let footer = match game.round.upgrades[usize::from(index)] {
            0 => "NEW".to_owned(),
            taken => format!("{} OF {}", taken + 1, upgrade.most),
        };
        let is_middle = usize::from(pick) == offer.len() / 2;
        let (card, tile) = sofa::card(
            ui,
            rect,
            [&upgrade.name, &upgrade.about, &footer],
            is_middle,
        );
        pictures::sprite(
            ui.painter(),
            tile.shrink(8.0),
            &upgrade.icon,
            rules.campaign.media(),
        );
        let key = Command::new("", "").key(keys::DIGITS[usize::from(pick)]);
        if card.clicked() || key.pressed(&ctx) {
            actions.write(Action::Upgrade(pick));
        }
    }
    actions.write_batch(PAUSE.pressed(&ctx).then_some(Action::Pause));
}

/// The upgrades that have been taken. No line breaks inside a name.
pub(super) fn owned(game: &Game) -> String {
    let names = game.upgrades.iter().map(|(name, &count)| match count {
        1 => name.clone(),
        _ => format!("{name} ×{count}"),
    });
    Vec::from_iter(names.map(|name| name.replace(' ', "\u{a0}"))).join("  ·  ")
}
