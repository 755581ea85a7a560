//! Small widgets in the house style.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use egui::{
    Align, Align2, Button, Color32, Frame, Label, Layout, Margin, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, TextEdit, Ui, Widget, WidgetInfo, WidgetType, vec2,
};
use rules::progress::Progress;

use super::icon;
use super::theme::{self, CONTROL_HEIGHT, Palette, RADIUS, palette};

/// What a message means. Each has an icon as well as a colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Info,
    Success,
    Warning,
    Danger,
}

impl Tone {
    pub fn colour(self, palette: &Palette) -> Color32 {
        match self {
            Self::Info => palette.accent,
            Self::Success => palette.success,
            Self::Warning => palette.warning,
            Self::Danger => palette.danger,
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Info => icon::INFO,
            Self::Success => icon::CHECK_CIRCLE,
            Self::Warning => icon::WARNING,
            Self::Danger => icon::WARNING_OCTAGON,
        }
    }
}

pub fn button(text: impl Into<String>) -> impl Widget {
    Button::new(text.into()).min_size(vec2(0.0, CONTROL_HEIGHT))
}

/// The one button of a panel or dialog that most people want.
pub fn primary_button(text: impl Into<String>) -> impl Widget {
    filled_button(text.into(), Tone::Info)
}

/// A button that destroys something.
pub fn danger_button(text: impl Into<String>) -> impl Widget {
    filled_button(text.into(), Tone::Danger)
}

fn filled_button(text: String, tone: Tone) -> impl Widget {
    move |ui: &mut Ui| {
        let palette = palette(ui.ctx());
        let usual = ui.visuals().widgets.clone();
        let widgets = &mut ui.visuals_mut().widgets;
        for (state, glow) in [
            (&mut widgets.inactive, 0.0),
            (&mut widgets.hovered, 0.25),
            (&mut widgets.active, 0.15),
        ] {
            state.weak_bg_fill = tone.colour(palette).lerp_to_gamma(palette.text, glow);
            state.bg_stroke.color = state.weak_bg_fill;
        }
        let text = RichText::new(text)
            .font(theme::semibold(14.0))
            .color(palette.on_accent);
        let response = ui.add(Button::new(text).min_size(vec2(0.0, CONTROL_HEIGHT)));
        ui.visuals_mut().widgets = usual;
        focus_ring(ui, &response, RADIUS);
        response
    }
}

/// A square button with an icon alone. `Command::icon_button` adds its name and tooltip.
pub fn icon_button(icon: &'static str, on: bool) -> impl Widget {
    move |ui: &mut Ui| {
        let palette = palette(ui.ctx());
        let (rect, response) =
            ui.allocate_exact_size(vec2(CONTROL_HEIGHT, CONTROL_HEIGHT), Sense::click());
        if on {
            ui.painter().rect(
                rect,
                RADIUS,
                palette.selected,
                Stroke::new(1.0, palette.accent),
                StrokeKind::Inside,
            );
        } else if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, palette.hover);
        }
        let (font, colour) = if on {
            (theme::filled_icons(18.0), palette.accent)
        } else {
            (theme::regular(18.0), palette.text)
        };
        ui.painter()
            .text(rect.center(), Align2::CENTER_CENTER, icon, font, colour);
        focus_ring(ui, &response, RADIUS);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

/// Marks a widget of our own while it has the keyboard, and scrolls to it.
pub fn focus_ring(ui: &Ui, response: &Response, radius: u8) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        let ring = Stroke::new(2.0, palette(ui.ctx()).text);
        ui.painter().rect_stroke(
            response.rect.expand(1.0),
            radius + 1,
            ring,
            StrokeKind::Outside,
        );
    }
}

/// Lays out `count` equal columns across the full width, each filled by its widgets.
pub fn row<R>(ui: &mut Ui, count: usize, add: impl FnOnce(&mut [Ui]) -> R) -> R {
    ui.columns(count, |columns| {
        let centred = Layout::top_down_justified(Align::Center);
        let mut cells: Vec<Ui> = columns
            .iter_mut()
            .map(|column| column.new_child(egui::UiBuilder::new().layout(centred)))
            .collect();
        let result = add(&mut cells);
        for (column, cell) in columns.iter_mut().zip(&cells) {
            column.advance_cursor_after_rect(cell.min_rect());
        }
        result
    })
}

/// A small heading over a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(8.0);
    }
    caption(ui, title);
}

/// The text of a [`section`], for use in a row.
pub fn caption(ui: &mut Ui, title: &str) {
    let text = RichText::new(title.to_uppercase())
        .font(theme::semibold(11.0))
        .extra_letter_spacing(1.0);
    ui.label(text.color(palette(ui.ctx()).muted));
}

/// A box across the full width that groups related things.
pub fn card<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let fill = ui.visuals().faint_bg_color;
    let frame = Frame::new()
        .fill(fill)
        .corner_radius(RADIUS + 2)
        .inner_margin(10);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            add(ui)
        })
        .inner
}

/// A large figure under its name.
pub fn stat(ui: &mut Ui, name: &str, value: impl Display) {
    card(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(name).small().weak()).truncate());
            ui.add(
                Label::new(RichText::new(value.to_string()).font(theme::display(22.0))).truncate(),
            );
        });
    });
}

/// A name on the left and its value on the right.
pub fn fact(ui: &mut Ui, name: &str, value: impl Display) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.weak(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(value.to_string()).font(theme::semibold(14.0)))
                        .truncate(),
                );
            });
        },
    );
}

/// A message in a tinted box.
pub fn notice(ui: &mut Ui, tone: Tone, message: impl Display) {
    let palette = palette(ui.ctx());
    let colour = tone.colour(palette);
    let frame = Frame::new()
        .fill(palette.surface.lerp_to_gamma(colour, 0.13))
        .corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        icon_and_text(ui, tone, message);
    });
}

pub(super) fn icon_and_text(ui: &mut Ui, tone: Tone, message: impl Display) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 0.0),
        Layout::left_to_right(Align::Min),
        |ui| {
            ui.label(
                RichText::new(tone.icon())
                    .font(theme::filled_icons(15.0))
                    .color(tone.colour(palette(ui.ctx()))),
            );
            ui.add(Label::new(message.to_string()).wrap());
        },
    );
}

/// A labelled on-off switch across the full width.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let palette = palette(ui.ctx());
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, label));

    let travel = ui.ctx().animate_bool_responsive(response.id, *on);
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(36.0, 20.0), rect);
    let painter = ui.painter();
    painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        theme::regular(14.0),
        palette.text,
    );
    painter.rect_filled(
        track,
        10,
        palette.outline.lerp_to_gamma(palette.accent, travel),
    );
    let knob = track.left_center() + vec2(10.0 + 16.0 * travel, 0.0);
    painter.circle_filled(
        knob,
        7.0,
        palette.muted.lerp_to_gamma(palette.on_accent, travel),
    );
    focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A few choices side by side across the full width; also serves as tabs. Returns whether the
/// choice changed.
pub fn segmented<Value: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut Value,
    choices: &[(Value, &str)],
) -> bool {
    let palette = palette(ui.ctx());
    let (well, whole) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect(
        well,
        RADIUS,
        palette.sunken,
        Stroke::new(1.0, palette.outline),
        StrokeKind::Inside,
    );
    let inside = well.shrink(3.0);
    // Each choice gets its label's width and an equal share of the rest, so a long one still fits.
    let width_of = |label: &str| {
        ui.painter()
            .layout_no_wrap(label.to_owned(), theme::semibold(13.0), palette.text)
            .size()
            .x
    };
    let labels: f32 = choices.iter().map(|&(_, label)| width_of(label)).sum();
    let spare = (inside.width() - labels) / choices.len().max(1) as f32;
    let (before, mut left) = (*value, inside.left());
    for (index, &(choice, label)) in choices.iter().enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + width_of(label) + spare, inside.y_range());
        left = rect.right();
        let response = ui
            .interact(rect, whole.id.with(index), Sense::click())
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        if response.clicked() {
            *value = choice;
        }
        let chosen = *value == choice;
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::RadioButton, ui.is_enabled(), chosen, label)
        });
        if chosen || response.hovered() {
            ui.painter().rect_filled(
                rect,
                RADIUS - 2,
                if chosen {
                    palette.selected
                } else {
                    palette.raised
                },
            );
        }
        let (font, colour) = if chosen {
            (theme::semibold(13.0), palette.accent)
        } else {
            (theme::regular(13.0), palette.muted)
        };
        ui.painter()
            .text(rect.center(), Align2::CENTER_CENTER, label, font, colour);
        focus_ring(ui, &response, RADIUS - 2);
    }
    *value != before
}

/// A one-line field across the full width. Tests and screen readers know it by `name`.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(name)
        .margin(Margin::symmetric(9, 6))
        .desired_width(f32::INFINITY);
    let response = ui.add(field);
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Whether the user pressed Enter in a field.
pub fn submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// The whole number in a field, or the message to show beside it.
pub fn parse_number<Number>(text: &str, range: RangeInclusive<Number>) -> Result<Number, String>
where
    Number: FromStr + PartialOrd + Display,
{
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "Enter a whole number from {} to {}.",
            range.start(),
            range.end()
        )
    })
}

/// The state of a background task. Returns whether Cancel was chosen.
pub fn task_progress(ui: &mut Ui, label: &str, progress: &Progress) -> bool {
    let palette = palette(ui.ctx());
    // Slowly, since frames and the task share the processor.
    ui.ctx().request_repaint_after(Duration::from_millis(120));
    ui.label(label);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            let cancelled = ui.add(button("Cancel")).clicked();
            let (track, _) =
                ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 6.0), Sense::hover());
            // Work that cannot tell how far it is gets a roaming bar.
            let roam = (ui.input(|input| input.time) * 2.0).sin() as f32 * 0.35 + 0.35;
            let (from, to) = if progress.fraction() > 0.0 {
                (0.0, progress.fraction().min(1.0))
            } else {
                (roam, roam + 0.3)
            };
            ui.painter().rect_filled(track, 3, palette.outline);
            let bar = Rect::from_min_max(
                track.lerp_inside(vec2(from, 0.0)),
                track.lerp_inside(vec2(to, 1.0)),
            );
            ui.painter().rect_filled(bar, 3, palette.accent);
            cancelled
        },
    )
    .inner
}

/// An icon, a title and a sentence in the middle of an empty area; `add` goes below them.
pub fn empty_state(ui: &mut Ui, icon: &str, title: &str, message: &str, add: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 100.0).clamp(8.0, 400.0));
        ui.label(RichText::new(icon).size(52.0).weak());
        ui.heading(title);
        ui.weak(message);
        ui.add_space(8.0);
        add(ui);
    });
}

/// The "Recent files" submenu, for `Settings::recent`. Returns the one chosen.
pub fn recent_files_menu(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let list = |ui: &mut Ui| {
        let mut chosen = None;
        for path in recent {
            let name = rules::text::clip(&path.file_name().unwrap_or_default().to_string_lossy());
            if ui
                .button(name)
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                chosen = Some(path.clone());
            }
        }
        chosen
    };
    let label = format!("{}  Recent files", icon::CLOCK_COUNTER_CLOCKWISE);
    ui.add_enabled_ui(!recent.is_empty(), |ui| ui.menu_button(label, list).inner)
        .inner
        .flatten()
}

/// Adds an egui slider with the accent as its fill.
pub fn slider(ui: &mut Ui, slider: egui::Slider) -> Response {
    let usual = ui.visuals().selection.bg_fill;
    ui.visuals_mut().selection.bg_fill = palette(ui.ctx()).accent;
    let thickness = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 20.0);
    let response = ui.add(slider);
    ui.spacing_mut().interact_size.y = thickness;
    ui.visuals_mut().selection.bg_fill = usual;
    focus_ring(ui, &response, RADIUS);
    response
}

/// One line of a list, across the full width, with a quieter `detail` on its right.
pub fn list_row(ui: &mut Ui, selected: bool, name: &str, detail: &str) -> Response {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), CONTROL_HEIGHT + 2.0),
        Sense::click(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::SelectableLabel, ui.is_enabled(), selected, name)
    });
    let painter = ui.painter();
    if selected || response.hovered() {
        painter.rect_filled(
            rect,
            RADIUS,
            if selected {
                palette.selected
            } else {
                palette.raised
            },
        );
    }
    if selected {
        painter.rect_filled(
            Align2::LEFT_CENTER.align_size_within_rect(vec2(3.0, 16.0), rect),
            2,
            palette.accent,
        );
    }
    let inside = rect.shrink2(vec2(11.0, 0.0));
    let name = super::paint::elided(
        painter,
        name,
        theme::semibold(14.0),
        palette.text,
        inside.width(),
        1,
    );
    let room = inside.width() - name.size().x - 12.0;
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(name.size(), inside)
            .min,
        name,
        palette.text,
    );
    if room > 30.0 {
        let detail = super::paint::elided(
            painter,
            detail,
            theme::regular(12.5),
            palette.muted,
            room,
            1,
        );
        painter.galley(
            Align2::RIGHT_CENTER
                .align_size_within_rect(detail.size(), inside)
                .min,
            detail,
            palette.muted,
        );
    }
    focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
