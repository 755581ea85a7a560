//! What the lobby shows of a pack: its cover, and how far the player has come in it.

use egui::{Align2, Color32, Rect, Sense, Ui, vec2};
use rules::meteor::Record;
use rules::text::{clip, thousands};

use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::packs::Listing;
use crate::scenes::meteor::{levels, pictures};
use crate::ui::theme::{self, RADIUS};
use crate::ui::{icon, widgets};

fn cover(ui: &Ui, pack: &Listing) -> Option<egui::TextureHandle> {
    pictures::texture(
        ui.ctx(),
        pack.cover.as_ref(),
        &pack.manifest.cover.as_ref()?.0,
    )
}

pub(super) fn emblem(ui: &Ui, tile: Rect, pack: &Listing, ink: Color32) {
    match ui.is_rect_visible(tile).then(|| cover(ui, pack)).flatten() {
        Some(cover) => pictures::fill(ui.painter(), tile, &cover, RADIUS - 1),
        None => {
            let font = theme::regular(24.0);
            ui.painter().text(
                tile.center(),
                Align2::CENTER_CENTER,
                icon::PACKAGE,
                font,
                ink,
            );
        }
    }
}

/// A few words for its card.
pub(super) fn progress(pack: &Listing, record: &Record) -> String {
    let record = record.board(Some(&levels::board_of_pack(&pack.id)));
    let best = thousands(record.high_score);
    match (record.games_won, record.games_played) {
        (1.., _) => format!("Won  ·  Best {best}"),
        (_, 1..) => format!("Level {}  ·  Best {best}", record.best_level),
        _ if pack.manifest.author.is_empty() => "Not played yet".to_owned(),
        _ => format!("By {}", pack.manifest.author),
    }
}

pub(super) fn about(ui: &mut Ui, pack: &Listing, live: &LiveLevels, record: &Record) {
    let (campaign, record) = (&live.campaign, record.board(live.board.as_deref()));
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if let Some(cover) = cover(ui, pack) {
            let size = vec2(1.0, 0.42) * ui.available_width();
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            pictures::fill(ui.painter(), rect, &cover, RADIUS - 1);
            ui.add_space(3.0);
        }
        if !pack.manifest.author.is_empty() {
            widgets::fact(ui, "By", clip(&pack.manifest.author));
        }
        let (reached, last) = (record.best_level, campaign.last_level());
        match record.games_won {
            0 if pack.manifest.endless => widgets::fact(ui, "Level reached", reached),
            0 => widgets::fact(
                ui,
                "Level reached",
                format!("{} of {last}", reached.min(last)),
            ),
            wins => widgets::fact(ui, "Won", rules::text::count(wins as usize, "time")),
        }
        let medals = campaign.ranges().iter().map(|range| {
            let each = campaign.stage(range.first).design.medals.len() as u64;
            each * u64::from(range.last - range.first + 1)
        });
        let earned: u32 = record.medals.values().map(|bits| bits.count_ones()).sum();
        if let all @ 1.. = medals.sum::<u64>() {
            widgets::fact(ui, "Medals", format!("{earned} of {all}"));
        }
    });
}
