//! The campaign from left to right: its measured difficulty, over a timeline of its ranges.

use egui::{
    Align2, Color32, Rangef, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use egui_plot::{AxisHints, GridMark, Line, MarkerShape, Plot, PlotTransform, Points, VLine};
use rules::meteor::{Fault, Level};

use crate::scenes::meteor::difficulty::Difficulty;
use crate::ui::theme::{self, palette};
use crate::ui::{icon, paint, widgets};

const RANGE_HEIGHT: f32 = 26.0;
const FAULT_HEIGHT: f32 = 18.0;

struct Series {
    name: &'static str,
    unit: &'static str,
    /// Colour is not the only cue: each series has a marker, and an icon of it.
    marker: MarkerShape,
    icon: &'static str,
    value: fn(&Difficulty) -> Option<f64>,
}

const SERIES: [Series; 3] = [
    Series {
        name: "Cleared",
        unit: "%",
        marker: MarkerShape::Circle,
        icon: icon::CIRCLE,
        value: |measured| Some(measured.cleared),
    },
    Series {
        name: "Time",
        unit: " s",
        marker: MarkerShape::Square,
        icon: icon::SQUARE,
        value: |measured| measured.seconds,
    },
    Series {
        name: "Shield lost",
        unit: "%",
        marker: MarkerShape::Up,
        icon: icon::TRIANGLE,
        value: |measured| Some(measured.shield_lost),
    },
];

/// The plot's key, which doubles as the figures of the chosen level.
pub fn key(ui: &mut Ui, measured: Option<Difficulty>) {
    for (series, colour) in SERIES.iter().zip(palette(ui.ctx()).series) {
        ui.add_space(6.0);
        ui.label(
            RichText::new(series.icon)
                .font(theme::filled_icons(10.0))
                .color(colour),
        );
        ui.weak(series.name);
        ui.add_space(2.0);
        let figure = measured.as_ref().and_then(series.value);
        let figure = figure.map_or("–".into(), |figure| format!("{figure:.0}{}", series.unit));
        ui.label(RichText::new(figure).font(theme::semibold(14.0)));
    }
}

pub struct Chart<'a> {
    /// The highest level shown.
    pub extent: u32,
    pub measured: &'a [(u32, Difficulty)],
    pub ranges: &'a [Level],
    pub faults: &'a [Fault],
    pub chosen_range: Option<usize>,
    pub chosen_level: u32,
}

/// What was clicked.
pub enum Choice {
    Level(u32),
    /// An index into [`Chart::ranges`], and a level of that range.
    Range(usize, u32),
}

impl Chart<'_> {
    pub fn show(&self, ui: &mut Ui, plot_height: f32) -> Option<Choice> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (scale, in_plot) = self.plot(ui, plot_height);
        self.timeline(ui, &scale).or(in_plot)
    }

    fn plot(&self, ui: &mut Ui, height: f32) -> (PlotTransform, Option<Choice>) {
        let palette = palette(ui.ctx());
        let values = self
            .measured
            .iter()
            .flat_map(|(_, measured)| SERIES.iter().filter_map(|series| (series.value)(measured)));
        let top = values.fold(100.0, f64::max);
        let level_step = (f64::from(self.extent) * 26.0 / f64::from(ui.available_width()))
            .ceil()
            .max(1.0);
        let marks = |first: u32, step: f64, end: f64| {
            let values = (first..).map(move |index| f64::from(index) * step);
            // `step_size` only fades the marks that would crowd, and ours are spaced already.
            values
                .take_while(move |&value| value <= end)
                .map(move |value| GridMark {
                    value,
                    step_size: end,
                })
                .collect()
        };
        let axis = |hints: AxisHints<'static>| {
            let labelled = hints.formatter(|mark, _| format!("{:.0}", mark.value));
            labelled
                .tick_label_font(theme::regular(11.5))
                .tick_label_color(palette.muted)
        };
        let plot = Plot::new("difficulty")
            .height(height)
            .min_size(Vec2::splat(1.0))
            .sense(Sense::CLICK)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_axis_zoom_drag(false)
            .allow_boxed_zoom(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_grid([false, true])
            .grid_color(palette.outline)
            .custom_x_axes(vec![axis(AxisHints::new_x())])
            .custom_y_axes(vec![axis(AxisHints::new_y()).min_thickness(24.0)])
            .x_grid_spacer(move |_| marks(1, level_step, self.extent.into()))
            .y_grid_spacer(move |_| marks(0, 50.0 * (top / 149.0).ceil(), top));
        let shown = widgets::all_named(ui, "Chart of the difficulty", |ui| {
            plot.show(ui, |plot| {
                plot.set_plot_bounds_x(0.5..=f64::from(self.extent) + 0.5);
                plot.set_plot_bounds_y(-top * 0.1..=top * 1.12);
                plot.vline(
                    VLine::new("", self.chosen_level).stroke(Stroke::new(1.5, palette.muted)),
                );
                for (series, colour) in SERIES.iter().zip(palette.series) {
                    let point = |(number, measured): &(u32, Difficulty)| {
                        Some([f64::from(*number), (series.value)(measured)?])
                    };
                    let points: Vec<_> = self.measured.iter().filter_map(point).collect();
                    for unbroken in points.chunk_by(|a, b| b[0] - a[0] == 1.0) {
                        plot.line(
                            Line::new(series.name, unbroken.to_vec())
                                .color(colour)
                                .width(1.5),
                        );
                    }
                    plot.points(
                        Points::new(series.name, points)
                            .shape(series.marker)
                            .radius(3.5)
                            .color(colour),
                    );
                }
            })
        });
        let clicked = shown
            .response
            .interact_pointer_pos()
            .filter(|_| shown.response.clicked());
        let choice = clicked.map(|place| Choice::Level(self.level_at(&shown.transform, place)));
        (shown.transform, choice)
    }

    fn level_at(&self, scale: &PlotTransform, place: egui::Pos2) -> u32 {
        (scale.value_from_position(place).x.round() as u32).clamp(1, self.extent)
    }

    fn timeline(&self, ui: &mut Ui, scale: &PlotTransform) -> Option<Choice> {
        let palette = palette(ui.ctx());
        let faults = self.faults;
        let has_overlap = faults.iter().any(|fault| fault.overlaps.is_some());
        let height = RANGE_HEIGHT + if has_overlap { FAULT_HEIGHT + 2.0 } else { 0.0 };
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let row = Rangef::new(strip.top(), strip.top() + RANGE_HEIGHT);
        let block = |from: u32, to: u32, row: Rangef| {
            let left = scale.position_from_point_x(f64::from(from) - 0.5) + 1.0;
            let right = scale
                .position_from_point_x(f64::from(to.clamp(from, self.extent.max(from))) + 0.5)
                - 1.0;
            Rect::from_x_y_ranges(left..=right.max(left), row)
        };

        let mut choice = None;
        for (index, range) in self
            .ranges
            .iter()
            .enumerate()
            .filter(|(_, range)| range.first <= self.extent)
        {
            let (rect, title) = (block(range.first, range.last, row), title(range));
            let response = ui.interact(rect, ui.id().with(index), Sense::click());
            let is_chosen = self.chosen_range == Some(index);
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::SelectableLabel, true, is_chosen, &title)
            });
            let (fill, line) = match (is_chosen, response.hovered()) {
                (true, _) => (palette.selected, palette.accent),
                (_, true) => (palette.hover, palette.outline),
                _ => (palette.raised, palette.outline),
            };
            let name = if range.name.is_empty() {
                &title
            } else {
                &range.name
            };
            let short = if range.has_boss(range.first) {
                icon::SKULL.to_owned()
            } else {
                range.first.to_string()
            };
            paint_block(ui, rect, fill, line, [name, &short]);
            widgets::focus_ring(ui, &response, 4);
            if response.clicked() {
                let pointed = response
                    .interact_pointer_pos()
                    .map(|place| self.level_at(scale, place));
                choice = Some(Choice::Range(index, pointed.unwrap_or(range.first)));
            }
            response.on_hover_text(title);
        }
        for &Fault {
            from, to, overlaps, ..
        } in faults.iter().filter(|fault| fault.from <= self.extent)
        {
            let (name, colour, row) = match overlaps {
                Some(_) => (
                    "Overlap",
                    palette.warning,
                    Rangef::new(row.max + 2.0, strip.bottom()),
                ),
                None => ("Gap", palette.danger, row),
            };
            let fill = palette.surface.lerp_to_gamma(colour, 0.25);
            paint_block(
                ui,
                block(from, to, row),
                fill,
                colour,
                [name, icon::WARNING],
            );
        }
        choice
    }
}

/// Shows the first of `texts` if there is room for the start of it, and otherwise the second.
fn paint_block(ui: &Ui, rect: Rect, fill: Color32, line: Color32, texts: [&str; 2]) {
    let (painter, colour) = (ui.painter(), palette(ui.ctx()).text);
    painter.rect(rect, 4, fill, Stroke::new(1.0, line), StrokeKind::Inside);
    let text = texts[usize::from(rect.width() < 56.0)];
    let galley = paint::elided(
        painter,
        text,
        theme::regular(11.5),
        colour,
        (rect.width() - 4.0).max(14.0),
        1,
    );
    let place = Align2::CENTER_CENTER.align_size_within_rect(galley.size(), rect);
    painter
        .with_clip_rect(rect)
        .galley(place.min, galley, colour);
}

/// Such as `Levels 3–4: Green Shoals`.
pub fn title(range: &Level) -> String {
    let levels = if range.first == range.last {
        format!("Level {}", range.first)
    } else {
        format!("Levels {}–{}", range.first, range.last)
    };
    if range.name.is_empty() {
        levels
    } else {
        format!("{levels}: {}", range.name)
    }
}
