//! A control for every dial, made from the table of fields.

use egui::{
    Align, CollapsingHeader, ComboBox, DragValue, Layout, Response, RichText, Slider,
    SliderClamping, Ui, emath, vec2,
};
use rules::meteor::{FIELDS, Field, Kind, Level, MAX_TEXT_CHARACTERS, Value, assets, sections};

use crate::scenes::meteor::workshop::action::Action;
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

/// A wider range than this gets a logarithmic slider, as the useful values are at its low end.
const LINEAR_SPAN: f64 = 180.0;

/// Returns the field that has the keyboard.
pub fn show(
    ui: &mut Ui,
    level: &Level,
    images: &[String],
    actions: &mut Vec<Action>,
) -> Option<&'static Field> {
    let mut in_focus = None;
    let defaults = level.defaults();
    let mut sections = sections();
    // The meteors are what most edits are about.
    sections.swap(0, 1);
    for section in sections {
        let fields = || FIELDS.iter().filter(|field| field.section() == section);
        let is_set = fields().any(|field| {
            level.design.is_none() && field.is_required()
                || field.get(level) != field.get(&defaults)
        });
        let title = RichText::new(if section.is_empty() {
            "Range".into()
        } else {
            label(section)
        });
        let title = if is_set {
            title.font(theme::semibold(14.0))
        } else {
            title.color(palette(ui.ctx()).muted)
        };
        let header = CollapsingHeader::new(title).id_salt(section).default_open(
            section
                == if level.meteors.count > 0 {
                    "meteors"
                } else {
                    ""
                },
        );
        let shown = header.show_unindented(ui, |ui| {
            for field in fields() {
                let mut value = field.get(level);
                let shown = ui.push_id(field.path, |ui| {
                    control(ui, field, level, &mut value, images)
                });
                if shown.inner {
                    in_focus = Some(field);
                }
                if value != field.get(level) {
                    actions.push(Action::Set(field, value));
                }
            }
            ui.add_space(4.0);
        });
        widgets::focus_ring(ui, &shown.header_response, theme::RADIUS);
    }
    in_focus
}

/// `max_speed` as `Max speed`.
fn label(name: &str) -> String {
    let mut label = name.replace("power_ups", "power-ups").replace('_', " ");
    label[..1].make_ascii_uppercase();
    label
}

/// Returns whether it has the keyboard.
fn control(
    ui: &mut Ui,
    field: &Field,
    level: &Level,
    value: &mut Value,
    images: &[String],
) -> bool {
    ui.spacing_mut().item_spacing.y = 0.0;
    match (field.kind_in(level), value) {
        (Kind::Whole(least, greatest), Value::Whole(whole)) => {
            number(ui, field, whole, least, greatest)
        }
        (Kind::Real(least, greatest), Value::Real(real)) => {
            number(ui, field, real, least, greatest)
        }
        (Kind::Image(ours), Value::Text(name)) => {
            titled(ui, field, |_| {});
            let list = ComboBox::from_id_salt("image")
                .width(ui.available_width())
                .truncate();
            let shown = list.selected_text(name.as_str()).show_ui(ui, |ui| {
                let own = images
                    .iter()
                    .filter(|own| assets::path_of(own).is_none())
                    .cloned();
                for choice in ours.iter().map(|&ours| ours.to_owned()).chain(own) {
                    if ui.selectable_value(name, choice.clone(), choice).clicked() {
                        ui.close();
                    }
                }
            });
            widgets::named(shown.response, field.path).has_focus()
        }
        (_, Value::Text(text)) => {
            titled(ui, field, |_| {});
            let response = widgets::text_field(ui, text, "Range name");
            if response.changed() {
                *text = text.chars().take(MAX_TEXT_CHARACTERS).collect();
            }
            response.has_focus()
        }
        (_, Value::Flag(flag)) => {
            explain(widgets::switch(ui, flag, &label(field.name())), field).has_focus()
        }
        (_, Value::Whole(_) | Value::Real(_)) => false,
    }
}

/// A number to type or drag, over a slider for it. Returns whether either has the keyboard.
fn number<Number: emath::Numeric>(
    ui: &mut Ui,
    field: &Field,
    value: &mut Number,
    least: Number,
    greatest: Number,
) -> bool {
    let (step, decimals) = if Number::INTEGRAL {
        (0.1, 0)
    } else {
        (0.001, 3)
    };
    let speed = (value.to_f64() / 100.0).max(step);
    let mut has_focus = false;
    titled(ui, field, |ui| {
        let figure = DragValue::new(value)
            .range(least..=greatest)
            .speed(speed)
            .max_decimals(decimals)
            // Leaving the field reads its text back, so a rounded figure would change the level.
            .custom_formatter(|number, _| match Number::INTEGRAL {
                true => number.to_string(),
                false => (number as f32).to_string(),
            });
        has_focus =
            widgets::named(ui.add(figure.update_while_editing(false)), field.path).has_focus();
    });
    // Level numbers have no useful upper end to slide to.
    if greatest.to_f64() < u32::MAX.into() {
        ui.spacing_mut().slider_width = ui.available_width();
        let is_wide = greatest.to_f64() - least.to_f64() > LINEAR_SPAN;
        let is_fine = matches!(
            field.path,
            "craft.thrust" | "craft.drag" | "power_ups.chance"
        );
        let slider = Slider::new(value, least..=greatest)
            .show_value(false)
            .clamping(SliderClamping::Edits)
            .max_decimals(decimals)
            .logarithmic(is_wide || is_fine)
            .smallest_positive(if Number::INTEGRAL { 1.0 } else { 0.001 });
        has_focus |= widgets::slider(ui, &format!("{} slider", field.path), slider).has_focus();
    }
    has_focus
}

/// The field's name, with whatever `add` puts on its right.
fn titled(ui: &mut Ui, field: &Field, add: impl FnOnce(&mut Ui)) {
    let row = vec2(ui.available_width(), 24.0);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().interact_size = vec2(64.0, 22.0);
        ui.spacing_mut().button_padding.y = 2.0;
        explain(ui.label(label(field.name())), field);
        ui.with_layout(Layout::right_to_left(Align::Center), add);
    });
}

fn explain(response: Response, field: &Field) -> Response {
    response.on_hover_ui(|ui| {
        ui.label(RichText::new(field.path).font(theme::semibold(13.0)));
        ui.label(field.help);
        if !field.is_required() {
            ui.weak(format!("Default: {}", field.get(&Level::default())));
        }
    })
}
