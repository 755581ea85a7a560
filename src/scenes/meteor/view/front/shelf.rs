//! The row of modes and packs along the bottom of the title screen.

use egui::{
    Align2, Color32, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo,
    WidgetType, vec2,
};
use rules::meteor::Mode;

use super::state::Sight;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::packs::Listing;
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::view::sofa::CORNER;
use crate::ui::theme::{self, DARK};
use crate::ui::{Command, icon, keys, paint};

pub const HEIGHT: f32 = 164.0;
const GAP: f32 = 8.0;
const MARGIN: f32 = 24.0;
/// How much wider the chosen card is.
const WIDENING: f32 = 110.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Game<'a> {
    Mode(Mode),
    Pack(&'a Listing),
}

impl<'a> Game<'a> {
    /// Its name and its description.
    pub fn words(self) -> [&'a str; 2] {
        match self {
            Self::Pack(pack) => [&pack.manifest.name, &pack.manifest.description],
            Self::Mode(mode) => [
                mode.name(),
                match mode {
                    Mode::Classic => "Just you and the rocks. Clear the field, level after level.",
                    Mode::Arcade => {
                        "Thirty levels of saucers and power-ups, and a boss on every tenth."
                    }
                    Mode::Daily => {
                        "Arcade's rules, on one field for everyone that is new each day."
                    }
                    Mode::Swarm => {
                        "Carve through up to 100,000 meteors, on a field many screens wide."
                    }
                },
            ],
        }
    }

    fn cover(self, ctx: &egui::Context) -> Option<egui::TextureHandle> {
        match self {
            Self::Mode(mode) => {
                paint::asset_texture(ctx, &format!("covers/{}.jpg", mode.name().to_lowercase()))
            }
            Self::Pack(pack) => {
                pictures::texture(ctx, pack.cover.as_ref(), &pack.manifest.cover.as_ref()?.0)
            }
        }
    }

    fn action(self) -> Action {
        match self {
            Self::Mode(mode) => Action::ChooseMode(mode),
            Self::Pack(pack) => Action::ChoosePack(pack.id.clone()),
        }
    }
}

pub struct Shelf<'a> {
    games: Vec<Game<'a>>,
    chosen: usize,
}

impl<'a> Shelf<'a> {
    /// The long campaigns, the modes, and then the other packs.
    pub fn of(sight: &'a Sight) -> Self {
        let (short, long): (Vec<_>, Vec<_>) = sight
            .live
            .packs
            .iter()
            .partition(|it| it.manifest.sectors.is_empty());
        let [long, short] = [long, short].map(|packs| packs.into_iter().map(Game::Pack));
        let games = Vec::from_iter(long.chain(Mode::ALL.map(Game::Mode)).chain(short));
        let current = sight
            .pack()
            .map_or(Game::Mode(sight.live.origin.mode()), Game::Pack);
        let chosen = games.iter().position(|game| *game == current).unwrap_or(0);
        Self { games, chosen }
    }

    pub fn chosen(&self) -> Game<'a> {
        self.games[self.chosen]
    }

    /// `step` is how far along the arrow keys have asked to go.
    pub fn show(&self, ui: &mut Ui, place: Rect, step: isize) -> Option<Action> {
        let count = self.games.len();
        let mut wanted =
            self.games[(self.chosen as isize + step).rem_euclid(count as isize) as usize];
        for (mode, key) in Mode::ALL.into_iter().zip(keys::DIGITS) {
            if Command::new("", "").key(key).pressed(ui.ctx()) {
                wanted = Game::Mode(mode);
            }
        }
        let width = ((place.width() - 2.0 * MARGIN - WIDENING + GAP) / count as f32 - GAP)
            .clamp(112.0, 190.0);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(place));
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| {
            let size = vec2(
                2.0 * MARGIN + WIDENING - GAP + (width + GAP) * count as f32,
                HEIGHT - 16.0,
            );
            let mut left = ui.allocate_space(size).1.left_bottom() + vec2(MARGIN, -4.0);
            for (index, &game) in self.games.iter().enumerate() {
                let id = Id::new(("shelf", index));
                let lit = ui.ctx().animate_bool(id, index == self.chosen);
                let size = vec2(width + WIDENING * lit, 120.0 + 20.0 * lit);
                let rect = Align2::LEFT_BOTTOM.anchor_size(left, size);
                left.x += size.x + GAP;
                let response = ui.interact(rect, id, Sense::CLICK);
                response.widget_info(|| {
                    WidgetInfo::selected(
                        WidgetType::RadioButton,
                        true,
                        index == self.chosen,
                        game.words()[0],
                    )
                });
                if ui.is_rect_visible(rect) {
                    card(ui, rect, game, lit, response.hovered());
                }
                let is_new = |data: &mut egui::util::IdTypeMap| {
                    std::mem::replace(data.get_temp_mut_or(id, 0.0), lit) != lit
                };
                if ui.data_mut(is_new) && index == self.chosen {
                    ui.scroll_to_rect(rect.expand2(vec2(70.0, 0.0)), None);
                }
                if response
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    wanted = game;
                }
            }
        });
        (wanted != self.chosen()).then(|| wanted.action())
    }
}

fn card(ui: &Ui, rect: Rect, game: Game, lit: f32, is_hovered: bool) {
    let (painter, picture) = (ui.painter(), rect.with_max_y(rect.bottom() - 30.0));
    painter.rect_filled(rect, CORNER, DARK.surface.lerp_to_gamma(DARK.selected, lit));
    match game.cover(ui.ctx()) {
        Some(cover) => pictures::fill(painter, picture.shrink(3.0), &cover, CORNER - 3),
        None => {
            _ = painter.text(
                picture.center(),
                Align2::CENTER_CENTER,
                icon::PACKAGE,
                theme::regular(44.0),
                DARK.muted,
            )
        }
    }
    let ink: Color32 = DARK.text.lerp_to_gamma(DARK.accent, lit);
    let name = paint::elided(
        painter,
        game.words()[0],
        theme::display(16.0),
        ink,
        rect.width() - 8.0,
        1,
    );
    let at = rect.center_bottom() - vec2(0.0, 17.0) - name.size() / 2.0;
    painter.galley(at, name, ink);
    let edge = if is_hovered { DARK.text } else { DARK.outline }.lerp_to_gamma(DARK.accent, lit);
    painter.rect_stroke(
        rect,
        CORNER,
        Stroke::new(1.0 + 1.5 * lit, edge),
        StrokeKind::Inside,
    );
}
