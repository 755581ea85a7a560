//! The side panels: information, controls and options. A narrow window has one panel with tabs.

use std::sync::Arc;
use std::time::Duration;

use egui::{
    Image, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use rules::slider::{Deal, Options, Picture, Record, TileStyle, stopwatch};
use rules::text;

use super::deal_form::DealForm;
use super::listing::Listing;
use super::model::Model;
use super::tiles::{self, TileFace};
use super::{records, result, result_list, splits};
use crate::platform::clock::{self, Stopwatch};
use crate::platform::{IS_BROWSER, system};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands::*;
use crate::scenes::slider::state::dialog::OpenDialog;
use crate::scenes::slider::state::pictures::Pictures;
use crate::scenes::slider::state::session::{Mode, Session};
use crate::shell::frame;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::{command, widgets};

/// Work that ends sooner than this is not worth a progress bar.
const BRIEF_WORK: Duration = Duration::from_millis(300);

/// How often a still scene wakes to show the time and the memory. Without a graphics card, a
/// frame every second would cost several hundredths of a core.
const STILL_MILLIS: u64 = 5000;
const SMALLEST_GOAL: f32 = 120.0;

#[derive(Default)]
pub struct SidePanels {
    tab: Tab,
    deal: DealForm,
    listing: Option<Listing>,
    memory: Option<(Stopwatch, u64)>,
    working_since: Option<Stopwatch>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Deal,
    Options,
    Records,
}

impl SidePanels {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &Model,
        record: &Arc<Record>,
        actions: &mut Vec<Action>,
    ) {
        let session = &*model.session;
        let mut options = session.options;
        // The second panel is shown only where it does not make the board smaller.
        let has_two_panels = ui.available_width() > 1120.0;
        frame::side_panel(ui, |ui| {
            self.information(ui, session);
            ui.add_space(4.0);
            controls(ui, session, &mut options, actions);
            self.progress(ui, model, actions);
            if let Some((recording, position)) = session.replayed() {
                return splits::show(ui, recording, position, actions);
            } else if has_two_panels {
                widgets::section(ui, "Deal");
                self.deal.show(ui, session, &mut options, actions);
                widgets::section(ui, "Moving");
                return move_options(ui, &mut options);
            }
            ui.add_space(4.0);
            let tabs = [
                (Tab::Deal, "Deal"),
                (Tab::Options, "Options"),
                (Tab::Records, "Records"),
            ];
            widgets::segmented(ui, &mut self.tab, &tabs);
            match self.tab {
                Tab::Deal => {
                    self.deal.show(ui, session, &mut options, actions);
                    goal(ui, model);
                }
                Tab::Options => {
                    tile_options(ui, &model.pictures, &mut options, actions);
                    move_options(ui, &mut options);
                    goal(ui, model);
                }
                Tab::Records => records_section(ui, session, record, &mut self.listing, actions),
            }
        });
        if has_two_panels {
            frame::right_panel(ui, |ui| {
                widgets::section(ui, "Tiles");
                tile_options(ui, &model.pictures, &mut options, actions);
                records_section(ui, session, record, &mut self.listing, actions);
                goal(ui, model);
            });
        }
        if options != session.options {
            actions.push(Action::SetOptions(options));
        }
    }

    fn information(&mut self, ui: &mut Ui, session: &Session) {
        let game = session.shown_game();
        let millis = game.millis();
        let time = match session.options.show_timing {
            true => format!("{}.{}", text::clock(millis / 1000), millis % 1000 / 100),
            false => "Hidden".to_owned(),
        };
        widgets::row(ui, 2, |cells| {
            widgets::stat(
                &mut cells[0],
                "Moves",
                text::thousands(game.move_count() as u64),
            );
            widgets::stat(&mut cells[1], "Time", time);
        });
        let now = clock::now();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            widgets::fact(ui, "Size", format!("{:#}", game.board().size()));
            widgets::fact(ui, "Shuffles", game.deal());
            widgets::fact(ui, "Now", now.format(result_list::DATE_AND_TIME));
            // A browser does not tell.
            if !IS_BROWSER {
                widgets::fact(ui, "Available memory", self.available_memory());
            }
        });
        let until_change = match session.clock_is_running && session.options.show_timing {
            true => 100,
            // Just after a multiple of the period, so that each new minute shows on time.
            false => STILL_MILLIS + 50 - now.timestamp_millis().unsigned_abs() % STILL_MILLIS,
        };
        ui.ctx()
            .request_repaint_after(Duration::from_millis(until_change));
    }

    fn available_memory(&mut self) -> String {
        self.memory
            .take_if(|(read, _)| read.elapsed().as_millis() > 900);
        let read = || (Stopwatch::start(), system::available_memory());
        let (_, bytes) = self.memory.get_or_insert_with(read);
        format!("{} MiB", text::thousands(*bytes >> 20))
    }

    fn progress(&mut self, ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) {
        let Some((label, progress)) = model.solver.work() else {
            self.working_since = None;
            return;
        };
        if self
            .working_since
            .get_or_insert_with(Stopwatch::start)
            .elapsed()
            < BRIEF_WORK
        {
            return ui.ctx().request_repaint_after(BRIEF_WORK / 2);
        }
        if widgets::card(ui, |ui| widgets::task_progress(ui, label, progress)) {
            actions.push(Action::CancelWork);
        }
    }
}

fn controls(ui: &mut Ui, session: &Session, options: &mut Options, actions: &mut Vec<Action>) {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        widgets::row(ui, 2, |cells| {
            let [left, right] = cells else { return };
            let paused = match session.mode {
                Mode::Paused => RESUME.primary_button(left, true),
                _ => PAUSE.button(left, session.can_pause()),
            };
            actions.extend(paused.then_some(Action::TogglePause));
            let timing = if options.show_timing {
                HIDE_TIMING
            } else {
                SHOW_TIMING
            };
            options.show_timing ^= timing.button(right, true);
            actions.extend(RESHUFFLE.button(left, true).then_some(Action::Reshuffle));
            actions.extend(RESTART.button(right, true).then_some(Action::Restart));
            actions.extend(
                SAVE.button(left, true)
                    .then(|| Action::Save(session.game_to_save())),
            );
            actions.extend(command::EXIT.button(right, true).then_some(Action::Exit));
        });
    });
}

fn move_options(ui: &mut Ui, options: &mut Options) {
    widgets::switch(ui, &mut options.hover_moves, "Hover to move")
        .on_hover_text("Tiles slide as soon as the pointer touches them");
    widgets::switch(ui, &mut options.instant_moves, "Instant moves")
        .on_hover_text("Tiles jump to their places, with no sliding");
    widgets::switch(ui, &mut options.keys_move_gap, "Keys move the gap")
        .on_hover_text("Otherwise a key is the way that the tile slides");
}

fn tile_options(
    ui: &mut Ui,
    pictures: &Pictures,
    options: &mut Options,
    actions: &mut Vec<Action>,
) {
    let styles = [
        (TileStyle::Numbers, "Plain"),
        (TileStyle::Rows, "Rows"),
        (TileStyle::Fringe, "Fringe"),
        (TileStyle::Grids, "Grids"),
        (TileStyle::Picture, "Picture"),
    ];
    widgets::segmented(ui, &mut options.tiles, &styles);
    match options.tiles {
        TileStyle::Numbers => {}
        TileStyle::Picture => picture_options(ui, pictures, options, actions),
        TileStyle::Rows | TileStyle::Fringe | TileStyle::Grids => {
            widgets::switch(ui, &mut options.numbers_on_colours, "Numbers on the tiles")
                .on_hover_text("Without its number, a tile has a dot that shows where its home is");
        }
    }
}

fn picture_options(
    ui: &mut Ui,
    pictures: &Pictures,
    options: &mut Options,
    actions: &mut Vec<Action>,
) {
    let chosen = pictures.shown(options.picture).map(|(&which, _)| which);
    let size = Vec2::splat(((ui.available_width() - 4.0 * 8.0) / 5.0).max(0.0));
    ui.horizontal(|ui| {
        ui.set_min_height(size.y);
        for (&which, picture) in &pictures.loaded {
            let name = name_of(which);
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let is_chosen = chosen == Some(which);
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, name)
            });
            let inset = if is_chosen { 4.0 } else { 0.0 };
            Image::new(&picture.thumbnail)
                .corner_radius(f32::from(RADIUS) - inset / 2.0)
                .paint_at(ui, rect.shrink(inset));
            if is_chosen {
                let ring = Stroke::new(2.0, palette(ui.ctx()).accent);
                ui.painter()
                    .rect_stroke(rect, RADIUS, ring, StrokeKind::Inside);
            }
            widgets::focus_ring(ui, &response, RADIUS);
            if response.on_hover_text(name).clicked() {
                options.picture = which;
            }
        }
        actions.extend(
            OWN_PICTURE
                .icon_button(ui, true)
                .then_some(Action::AskForPicture),
        );
    });
    widgets::switch(
        ui,
        &mut options.numbers_on_picture,
        "Numbers on the picture",
    );
}

fn name_of(picture: Picture) -> &'static str {
    match picture {
        Picture::Lagoon => "Lagoon",
        Picture::StainedGlass => "Stained glass",
        Picture::Orrery => "Orrery",
        Picture::Own => "Your picture",
    }
}

/// The solved board, in whatever room is left. Without it, a picture's pieces are guesswork.
fn goal(ui: &mut Ui, model: &Model) {
    let face = TileFace::chosen(model, ui.ctx());
    let room = ui.ctx().content_rect().bottom() - ui.cursor().top() - 46.0;
    let size = model.session.shown_game().board().size();
    let extent = tiles::extent(size);
    let fitted = |height: f32| extent * (vec2(ui.available_width(), height) / extent).min_elem();
    let least = fitted(SMALLEST_GOAL);
    if room < least.y && !matches!(face, TileFace::Picture { .. }) {
        return;
    }
    let area = fitted(room.min(ui.available_width())).max(least);
    widgets::section(ui, "Goal");
    // Tab stops here, so that the keyboard can scroll it into view.
    let sense = Sense::focusable_noninteractive();
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), area.y), sense);
    widgets::focus_ring(ui, &widgets::named(response, "The solved board"), RADIUS);
    let area = Rect::from_center_size(row.center(), area);
    tiles::paint_goal(ui.painter(), area, size, face);
}

fn records_section(
    ui: &mut Ui,
    session: &Session,
    record: &Arc<Record>,
    listing: &mut Option<Listing>,
    actions: &mut Vec<Action>,
) {
    let mut category = session.shown_game().category();
    // Given boards have no records.
    if category.deal == Deal::Given {
        category = session.options.category(category.size);
    }
    widgets::section(ui, "Records");
    ui.add(Label::new(RichText::new(category.to_string()).small().weak()).truncate());
    records::summary(ui, Listing::of(listing, record, category));
    widgets::row(ui, 1, |cells| {
        actions.extend(
            RECORDS
                .button(&mut cells[0], true)
                .then_some(Action::ShowDialog(OpenDialog::Results)),
        );
    });
    let Some(win) = session.last_win.as_ref().filter(|_| !session.game.is_won()) else {
        return;
    };
    let what = if win.game.is_by_solver() {
        "solution"
    } else {
        "win"
    };
    widgets::section(
        ui,
        &format!("Last {what}, at {:#}", win.game.board().size()),
    );
    let optimum = win
        .optimum()
        .map_or(String::new(), |moves| format!(" (optimum {moves})"));
    widgets::fact(
        ui,
        &(text::count(win.game.move_count(), "move") + &optimum),
        stopwatch(win.game.millis()),
    );
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        widgets::row(ui, 3, |cells| result::last_win_buttons(cells, actions));
    });
}
