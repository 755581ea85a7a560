//! A player's results: the summary in the side panel, and the dialog with all of them.

use chrono::{DateTime, Local};
use egui::{Align, Context, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use egui_plot::{HoverPosition, Line, MarkerShape, Plot, Points};
use rules::slider::{Deal, Outcome, Record, SIZES, Statistics, average, stopwatch};

use super::result::pace;
use crate::ui::theme::palette;
use crate::ui::{dialogs, icon, widgets};

pub const DATE_AND_TIME: &str = "%-d %b %Y, %H:%M";
const NONE: &str = "–";
const ROW_HEIGHT: f32 = 18.0;
/// Each column of the list of results, and its share of the width.
const COLUMNS: [(&str, f32); 6] = [
    ("Date", 0.27),
    ("Shuffles", 0.14),
    ("Time", 0.15),
    ("Moves", 0.12),
    ("Moves/s", 0.14),
    ("", 0.18),
];

fn figures(statistics: &Statistics) -> [(&'static str, String); 6] {
    let time = |millis: Option<u64>| millis.map(stopwatch);
    [
        ("Best time", time(statistics.best_time)),
        (
            "Fewest moves",
            statistics.fewest_moves.map(|moves| moves.to_string()),
        ),
        (
            "Best moves a second",
            statistics
                .best_moves_per_second
                .map(|pace| format!("{pace:.2}")),
        ),
        ("Average of last 5", time(statistics.average_of_5)),
        ("Average of last 12", time(statistics.average_of_12)),
        ("Wins", Some(statistics.wins.to_string())),
    ]
    .map(|(name, value)| (name, value.unwrap_or_else(|| NONE.to_owned())))
}

pub fn summary(ui: &mut Ui, record: &Record, size: usize) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (name, value) in figures(&record.statistics(size)) {
            widgets::fact(ui, name, value);
        }
    });
    let results: Vec<Outcome> = record
        .results
        .iter()
        .filter(|result| result.size == size)
        .copied()
        .collect();
    let recent = &results[results.len().saturating_sub(50)..];
    if recent.iter().filter(|result| result.is_ranked()).count() > 1 {
        plot(
            ui,
            recent,
            Measure::Time,
            Plot::new("slider trend")
                .height(84.0)
                .show_axes(false)
                .show_grid(false),
        );
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Time,
    Moves,
    Pace,
}

impl Measure {
    /// In thousandths, so that all three average as times do.
    fn of(self, result: &Outcome) -> u64 {
        match self {
            Self::Time => result.millis,
            Self::Moves => (result.moves as u64).saturating_mul(1000),
            Self::Pace => (result.moves_per_second().unwrap_or_default() * 1000.0) as u64,
        }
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
fn plot(ui: &mut Ui, results: &[Outcome], measure: Measure, plot: Plot) {
    let palette = palette(ui.ctx());
    let ranked = results.iter().filter(|result| result.is_ranked());
    let values: Vec<u64> = ranked.map(|result| measure.of(result)).collect();
    let point = |(game, value): (usize, u64)| [game as f64, value as f64 / 1000.0];
    let games: Vec<_> = (1..).zip(values.iter().copied()).map(point).collect();
    let averages: Vec<_> = (5..)
        .zip(values.windows(5).map(average))
        .map(point)
        .collect();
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
    size: usize,
    measure: Measure,
    random_only: bool,
}

impl RecordsDialog {
    /// Opens at `size`, or at that of the last win if there is none yet at `size`, as when a win has
    /// just dealt the next size up.
    pub fn new(size: usize, record: &Record) -> Self {
        let mut sizes = record.results.iter().map(|result| result.size);
        let latest = sizes.clone().rfind(|won| SIZES.contains(won));
        Self {
            size: sizes.find(|&won| won == size).or(latest).unwrap_or(size),
            measure: Measure::Time,
            random_only: false,
        }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, ctx: &Context, record: &Record) -> bool {
        let shown = dialogs::modal(ctx, "Results", 700.0, |ui| {
            let names: Vec<_> = SIZES.map(|size| format!("{size}×{size}")).collect();
            let sizes: Vec<_> = SIZES.zip(names.iter().map(String::as_str)).collect();
            widgets::segmented(ui, &mut self.size, &sizes);
            let counts = |result: &&Outcome| {
                result.size == self.size && (result.deal == Deal::Random || !self.random_only)
            };
            let results: Vec<Outcome> = record.results.iter().filter(counts).copied().collect();
            ui.add_space(4.0);
            ui.columns_const(|[left, right]| {
                self.show_figures(left, &results);
                self.show_plot(right, &results);
            });
            ui.add_space(4.0);
            list(ui, &results);
            dialogs::close_button(ui, "Close")
        });
        shown.inner || shown.dismissed
    }

    fn show_figures(&mut self, ui: &mut Ui, results: &[Outcome]) {
        let statistics = Statistics::of(results);
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let best_averages = [
                ("Best average of 5", statistics.best_average_of_5),
                ("Best average of 12", statistics.best_average_of_12),
            ];
            let best_averages =
                best_averages.map(|(name, time)| (name, time.map_or(NONE.to_owned(), stopwatch)));
            let [all @ .., wins] = figures(&statistics);
            for (name, value) in all.into_iter().chain(best_averages).chain([wins]) {
                widgets::fact(ui, name, value);
            }
        });
        widgets::switch(ui, &mut self.random_only, "Fully random boards only");
    }

    fn show_plot(&mut self, ui: &mut Ui, results: &[Outcome]) {
        let measures = [
            (Measure::Time, "Seconds"),
            (Measure::Moves, "Moves"),
            (Measure::Pace, "Moves/s"),
        ];
        widgets::segmented(ui, &mut self.measure, &measures);
        let whole_games = |mark: egui_plot::GridMark, _: &_| match mark.value.fract() == 0.0
            && mark.value > 0.0
        {
            true => mark.value.to_string(),
            false => String::new(),
        };
        let frame = Plot::new("slider results")
            .height(164.0)
            .x_axis_formatter(whole_games)
            .grid_color(palette(ui.ctx()).outline);
        plot(ui, results, self.measure, frame);
        ui.label(
            RichText::new("Each game that counts, and the running average of 5")
                .small()
                .weak(),
        );
    }
}

/// Newest first.
fn list(ui: &mut Ui, results: &[Outcome]) {
    let height = (ui.ctx().content_rect().height() - 480.0).clamp(40.0, 220.0);
    row(
        ui,
        COLUMNS.map(|(title, _)| RichText::new(title).small().weak()),
    );
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_height(height);
        if results.is_empty() {
            ui.centered_and_justified(|ui| ui.weak("No wins here yet."));
            return;
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            results.len(),
            |ui, rows| {
                let pages = ui.input(|input| {
                    f32::from(input.key_pressed(egui::Key::PageUp))
                        - f32::from(input.key_pressed(egui::Key::PageDown))
                });
                ui.scroll_with_delta(vec2(0.0, pages * height));
                for result in results.iter().rev().take(rows.end).skip(rows.start) {
                    row(ui, cells(result).map(RichText::new));
                }
            },
        );
    });
}

fn cells(result: &Outcome) -> [String; 6] {
    // The clamp keeps an edited profile's date within what time zones can convert.
    let date = DateTime::from_timestamp(result.finished.clamp(0, 1 << 37), 0).unwrap_or_default();
    [
        date.with_timezone(&Local).format(DATE_AND_TIME).to_string(),
        result.deal.to_string(),
        stopwatch(result.millis),
        result.moves.to_string(),
        pace(result),
        if result.assisted {
            format!("{}  Assisted", icon::LIGHTBULB)
        } else {
            String::new()
        },
    ]
}

fn row(ui: &mut Ui, cells: [RichText; 6]) {
    let width = ui.available_width();
    let layout = Layout::left_to_right(Align::Center);
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (text, (_, share)) in cells.into_iter().zip(COLUMNS) {
            ui.allocate_ui_with_layout(vec2(width * share, ROW_HEIGHT), layout, |ui| {
                ui.set_min_width(width * share);
                ui.add(Label::new(text).truncate());
            });
        }
    });
}
