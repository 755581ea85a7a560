//! A player's results: the summary in the side panel, and the dialog with all of them.

use std::sync::Arc;

use egui::{ComboBox, Context, RichText, Sense, Ui, vec2};
use egui_plot::{AxisHints, HoverPosition, Line, MarkerShape, Plot, Points};
use rules::slider::{Category, Contest, Outcome, Record, Score, stopwatch};

use super::listing::Listing;
use super::result_list;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::Session;
use crate::shell::frame;
use crate::ui::theme::palette;
use crate::ui::{dialogs, widgets};

/// How many games the side panel plots.
const RECENT: usize = 50;

pub fn summary(ui: &mut Ui, listing: &Listing) {
    figures(ui, listing, false);
    let recent = || listing.results().rev().take(RECENT).rev();
    if recent().filter(|result| result.can_set_record()).count() > 1 {
        let frame = Plot::new("slider trend").height(84.0);
        let measure = Measure::of_contest(listing.category.contest);
        plot(
            ui,
            recent(),
            measure,
            frame.show_axes(false).show_grid(false),
        );
    }
}

fn figures(ui: &mut Ui, listing: &Listing, best_averages: bool) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (name, value) in listing.figures(best_averages) {
            widgets::fact(ui, &name, value);
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Time,
    Moves,
    Pace,
}

impl Measure {
    fn of_contest(contest: Contest) -> Self {
        match contest {
            Contest::Speed => Self::Time,
            Contest::FewestMoves => Self::Moves,
        }
    }

    fn of(self, result: &Outcome) -> Score {
        Score::Thousandths(match self {
            _ if result.dnf => return Score::Dnf,
            Self::Time => result.millis,
            Self::Moves => (result.moves as u64).saturating_mul(1000),
            Self::Pace => (result.moves_per_second().unwrap_or_default() * 1000.0) as u64,
        })
    }

    fn label(self, value: f64) -> String {
        match self {
            Self::Time => stopwatch((value * 1000.0).round() as u64),
            Self::Moves => format!("{value:.0} moves"),
            Self::Pace => format!("{value:.2} a second"),
        }
    }
}

/// A point for each game that can set a record, and a line for the running average of five.
fn plot<'a>(ui: &mut Ui, results: impl Iterator<Item = &'a Outcome>, measure: Measure, plot: Plot) {
    let palette = palette(ui.ctx());
    let ranked = results.filter(|result| result.is_ranked());
    let scores: Vec<Score> = ranked.map(|result| measure.of(result)).collect();
    let point =
        |(game, score): (u32, Score)| Some([game.into(), score.thousandths()? as f64 / 1000.0]);
    let games: Vec<[f64; 2]> = (1..)
        .zip(scores.iter().copied())
        .filter_map(point)
        .collect();
    let averages = (5..).zip(scores.windows(5).map(Score::average));
    let averages: Vec<[f64; 2]> = averages.filter_map(point).collect();
    let plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .sense(Sense::hover())
        .include_x(1.0)
        .include_x(2.0)
        .include_y(0.0)
        .include_y(1.0)
        .set_margin_fraction(vec2(0.04, 0.12))
        .label_formatter(move |hover| match hover {
            HoverPosition::NearDataPoint {
                plot_name,
                position,
                ..
            } => Some(format!("{plot_name}: {}", measure.label(position.y))),
            HoverPosition::Elsewhere { .. } => None,
        });
    widgets::all_named(ui, "Plot of the results", |ui| {
        plot.show(ui, |plot| {
            plot.line(
                Line::new("Average of 5", averages)
                    .color(palette.series[1])
                    .width(2.0),
            );
            plot.points(
                Points::new("Game", games)
                    .shape(MarkerShape::Circle)
                    .color(palette.series[0])
                    .radius(2.5),
            );
        })
    });
}

pub struct RecordsDialog {
    category: Category,
    measure: Measure,
    listing: Option<Listing>,
}

impl RecordsDialog {
    /// Opens at the category in play, or at that of the last result if it has none yet, as when a
    /// win has just dealt the next size up.
    pub fn new(session: &Session, record: &Record) -> Self {
        let in_play = session.shown_game().category();
        let nearest = record.results_in(in_play).next().or(record.results.last());
        let category = nearest.map_or(in_play, Outcome::category);
        Self {
            category,
            measure: Measure::of_contest(category.contest),
            listing: None,
        }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, ctx: &Context, record: &Arc<Record>, actions: &mut Vec<Action>) -> bool {
        let shown = dialogs::modal(ctx, "Results", 700.0, |ui| {
            self.choose_category(ui, record);
            let listing = Listing::of(&mut self.listing, record, self.category);
            ui.add_space(4.0);
            let card =
                |ui: &mut Ui| widgets::card(ui, |ui| figures(ui, listing, !frame::is_narrow(ctx)));
            // A phone on its side has room for the list alone.
            let taken = match (frame::is_narrow(ctx), frame::is_phone(ctx)) {
                (true, _) => {
                    card(ui);
                    450.0
                }
                (false, true) => 240.0,
                (false, false) => ui.columns_const(|[left, right]| {
                    card(left);
                    Self::show_plot(right, listing, &mut self.measure);
                    450.0
                }),
            };
            ui.add_space(4.0);
            // The same for every category, so that the dialog keeps still.
            let wanted = record.results.len().clamp(3, 12) as f32 * result_list::ROW_HEIGHT;
            let height = (ctx.content_rect().height() - taken).clamp(40.0, wanted);
            let chosen = result_list::show(ui, listing, height);
            actions.extend(chosen.cloned().map(Box::new).map(Action::ReplayResult));
            dialogs::buttons(ui, |ui| {
                let close = dialogs::default_focus(ui.add(widgets::primary_button("Close")));
                let export = widgets::button("Export as CSV…");
                if ui
                    .add_enabled(listing.results().len() > 0, export)
                    .clicked()
                {
                    actions.push(Action::AskWhereToExport(self.category));
                }
                close.clicked() || chosen.is_some()
            })
        });
        shown.inner || shown.dismissed
    }

    fn choose_category(&mut self, ui: &mut Ui, record: &Record) {
        let choice = ComboBox::from_id_salt("slider category").width(ui.available_width());
        let choice = choice
            .height(320.0)
            .selected_text(self.category.to_string());
        let shown = choice.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for category in record.categories() {
                let (name, is_chosen) = (category.to_string(), category == self.category);
                if widgets::list_row(ui, is_chosen, &name, "").clicked() {
                    self.category = category;
                    self.measure = Measure::of_contest(category.contest);
                }
            }
        });
        widgets::named(shown.response, "Kind of game");
    }

    fn show_plot(ui: &mut Ui, listing: &Listing, measure: &mut Measure) {
        let measures = [
            (Measure::Time, "Seconds"),
            (Measure::Moves, "Moves"),
            (Measure::Pace, "Moves/s"),
        ];
        widgets::segmented(ui, measure, &measures);
        let whole_games = |mark: egui_plot::GridMark, _: &_| match mark.value.fract() == 0.0
            && mark.value > 0.0
        {
            true => mark.value.to_string(),
            false => String::new(),
        };
        let frame = Plot::new("slider results")
            .height(132.0)
            .custom_y_axes(vec![AxisHints::new_y().label_spacing(12.0..=16.0)])
            .custom_x_axes(vec![
                AxisHints::new_x()
                    .label_spacing(30.0..=40.0)
                    .formatter(whole_games),
            ])
            .grid_color(palette(ui.ctx()).outline);
        plot(ui, listing.results(), *measure, frame);
        ui.label(
            RichText::new("Each game that counts, and the running average of 5")
                .small()
                .weak(),
        );
    }
}
