//! The control for each kind of single value. Each returns the new value, as RON, once it changes.

use egui::{Button, ComboBox, DragValue, RichText, TextEdit, Ui};
use rules::meteor::Kind;
use rules::meteor::design::forms::{Names, quoted, unquoted};
use rules::meteor::design::{Colour, Schema, Side};
use rules::ron_syntax::{Node, Shape};

use crate::ui::icon;
use crate::ui::theme::palette;
use crate::ui::widgets::named;

const ANY_NUMBER: Kind = Kind::Real(-1e7, 1e7);

pub fn small_button(ui: &mut Ui, symbol: &str, name: &str) -> bool {
    let button = Button::new(RichText::new(symbol).color(palette(ui.ctx()).muted))
        .frame_when_inactive(false);
    named(ui.add(button), name).on_hover_text(name).clicked()
}

/// Returns the index of the option that was chosen. With an empty `current`, it is just an arrow.
pub fn choice<'a>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<usize> {
    let width = if current.is_empty() {
        0.0
    } else {
        ui.available_width()
    };
    let list = ComboBox::from_id_salt(("choice", name))
        .width(width)
        .height(320.0)
        .truncate();
    let shown = list.selected_text(current).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut chosen = None;
        for (index, (option, help)) in options.enumerate() {
            let response = ui.selectable_label(option == current, option);
            if (if help.is_empty() {
                response
            } else {
                response.on_hover_text(help)
            })
            .clicked()
            {
                chosen = Some(index);
                ui.close();
            }
        }
        chosen
    });
    named(shown.response, name);
    shown.inner.flatten()
}

/// Text that takes effect on leaving its field, as half of it would mean something else.
pub fn typed(ui: &mut Ui, name: &str, current: &str) -> Option<String> {
    let id = ui.id().with(("typed", name));
    let mut text = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| current.to_owned());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(ui.available_width() - 8.0);
    let response = named(ui.add(field), name);
    let has_focus = response.has_focus();
    ui.data_mut(|data| match has_focus {
        true => _ = data.insert_temp(id, text.clone()),
        false => data.remove::<String>(id),
    });
    (response.lost_focus() && text != current && !text.trim().is_empty()).then_some(text)
}

fn number(ui: &mut Ui, name: &str, kind: Kind, before: f64) -> Option<String> {
    let (least, greatest, step, decimals) = match kind {
        Kind::Whole(least, greatest) => (least.into(), greatest.into(), 0.1, 0),
        Kind::Real(least, greatest) if greatest > 100.0 && before.abs() >= 20.0 => {
            (least.into(), greatest.into(), 0.5, 0)
        }
        Kind::Real(least, greatest) => (least.into(), greatest.into(), 0.01, 3),
        _ => return None,
    };
    let mut value = before;
    let figure = DragValue::new(&mut value)
        .range::<f64>(least..=greatest)
        .clamp_existing_to_range(false)
        .speed((before.abs() / 100.0).max(step))
        .max_decimals(decimals)
        // Leaving the field reads its text back, so a rounded figure would change the file.
        .custom_formatter(|number, _| number.to_string())
        .update_while_editing(false);
    named(ui.add(figure), name);
    let text = match kind {
        Kind::Whole(..) => value.round().to_string(),
        _ => (value as f32).to_string(),
    };
    (value != before).then_some(text)
}

fn pair_of(node: &Node) -> Option<[f64; 2]> {
    match &node.items[..] {
        [a, b] if node.shape == Shape::Group => {
            Some([a.value.text().parse().ok()?, b.value.text().parse().ok()?])
        }
        _ => None,
    }
}

/// The layout runs from right to left.
fn pair(ui: &mut Ui, names: [String; 2], kind: Kind, [a, b]: [f64; 2]) -> Option<String> {
    let second = number(ui, &names[1], kind, b).map(|b| format!("({a}, {b})"));
    number(ui, &names[0], kind, a)
        .map(|a| format!("({a}, {b})"))
        .or(second)
}

/// What has no control of its own, such as a dial's name in place of a number, is typed as RON.
pub fn simple(
    ui: &mut Ui,
    name: &str,
    schema: &Schema,
    node: &Node,
    names: &Names,
) -> Option<String> {
    let (figure, words) = (node.text().parse::<f64>().ok(), unquoted(node));
    let one_of = |ui: &mut Ui, list: &[String], current: &str| {
        choice(ui, name, current, list.iter().map(|it| (it.as_str(), "")))
            .map(|it| quoted(&list[it]))
    };
    match (schema, figure, words, pair_of(node)) {
        (Schema::Simple(Kind::Flag), ..) if let Ok(mut flag) = node.text().parse() => {
            named(ui.checkbox(&mut flag, ""), name)
                .changed()
                .then(|| flag.to_string())
        }
        (Schema::Simple(Kind::Text), _, Some(mut words), _) => {
            let field = TextEdit::singleline(&mut words).desired_width(ui.available_width() - 8.0);
            named(ui.add(field), name).changed().then(|| quoted(&words))
        }
        (Schema::Simple(kind), Some(figure), ..) => number(ui, name, *kind, figure),
        (Schema::Span(kind), Some(figure), ..) => {
            let spread = small_button(ui, icon::SHUFFLE, "Make it random");
            number(ui, name, *kind, figure)
                .or(spread.then(|| format!("({figure}, {})", figure + 1.0)))
        }
        (Schema::Span(kind), .., Some(ends)) => pair(
            ui,
            ["least", "most"].map(|it| format!("{name} {it}")),
            *kind,
            ends,
        ),
        (Schema::Point, .., Some(point)) => pair(
            ui,
            ["x", "y"].map(|it| format!("{name} {it}")),
            ANY_NUMBER,
            point,
        ),
        (Schema::Colour, _, Some(hex), _) if let Some(mut rgb) = Colour::parse(&hex) => {
            let is_changed = crate::ui::widgets::colour_button(ui, &mut rgb, name);
            is_changed.then(|| format!("\"#{:02x}{:02x}{:02x}\"", rgb[0], rgb[1], rgb[2]))
        }
        (Schema::Value, Some(figure), ..) => {
            let counter = (!names.counters.is_empty()).then(|| one_of(ui, &names.counters, ""));
            number(ui, name, ANY_NUMBER, figure).or(counter.flatten())
        }
        (Schema::Image, _, Some(current), _) => one_of(ui, &names.images, &current),
        (Schema::Sound, _, Some(current), _) => one_of(ui, &names.sounds, &current),
        (Schema::Counter, _, Some(current), _) => one_of(ui, &names.counters, &current),
        (Schema::Thing | Schema::Things, _, Some(current), _) => {
            one_of(ui, &names.things, &current)
        }
        (Schema::Filter, ..) => {
            let sides = Side::ALL.map(|side| format!("{side:?}"));
            let all = Vec::from_iter(
                sides
                    .into_iter()
                    .chain(names.things.iter().map(|it| quoted(it))),
            );
            choice(
                ui,
                name,
                node.text(),
                all.iter().map(|it| (it.as_str(), "")),
            )
            .map(|it| all[it].clone())
        }
        _ => typed(ui, name, node.text()),
    }
}
