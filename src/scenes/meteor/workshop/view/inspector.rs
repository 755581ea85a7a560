//! A form for any part of a design, made from its schema. It shows the fields that the file gives,
//! and offers the rest.

use egui::{Align, CollapsingHeader, Frame, Id, Label, Layout, Margin, RichText, Ui, vec2};
use rules::meteor::design::forms::{Fields, Names, pushed, quoted, removed};
use rules::meteor::design::{FieldInfo, Schema, VariantInfo, title_of};
use rules::ron_syntax::{Node, Shape};

use super::controls;
use crate::ui::icon;
use crate::ui::theme::{self, palette};

const ROW_HEIGHT: f32 = 26.0;
/// A longer list starts with its items folded, and no more than the second are shown.
const OPEN_ITEMS: usize = 2;
const MAX_ITEMS: usize = 100;

pub struct Inspector<'a> {
    pub names: &'a Names,
    /// The whole file, once a control has changed it.
    pub edit: Option<String>,
}

type Removal<'a> = Option<&'a dyn Fn() -> String>;

impl<'a> Inspector<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, edit: None }
    }

    /// Those of `known` that are given, and a button that adds another.
    pub fn fields(&mut self, ui: &mut Ui, fields: &Fields, known: &[FieldInfo]) {
        self.given(ui, fields, known);
        self.adder(ui, fields, known, &format!("{}  Add a field", icon::PLUS));
    }

    fn given(&mut self, ui: &mut Ui, fields: &Fields, known: &[FieldInfo]) {
        ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
        ui.spacing_mut().interact_size = vec2(40.0, 22.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        for (index, &(name, node)) in fields.given.iter().enumerate() {
            if let Some(info) = known.iter().find(|info| info.name == name) {
                let removal = || fields.without(index);
                let removal: Removal = (!info.is_required).then_some(&removal);
                let label = (title_of(name), info.help);
                ui.push_id(name, |ui| {
                    self.value(ui, label, &(info.schema)(), node, removal)
                });
            }
        }
    }

    fn adder(&mut self, ui: &mut Ui, fields: &Fields, known: &[FieldInfo], label: &str) {
        let mut missing = known
            .iter()
            .filter(|info| fields.get(info.name).is_none())
            .peekable();
        if missing.peek().is_none() {
            return;
        }
        let menu = ui.menu_button(RichText::new(label).color(palette(ui.ctx()).accent), |ui| {
            egui::ScrollArea::vertical()
                .max_height(320.0)
                .show(ui, |ui| {
                    for info in missing {
                        if ui
                            .button(title_of(info.name))
                            .on_hover_text(info.help)
                            .clicked()
                        {
                            self.edit = Some(fields.with(info.name, &info.starter(self.names)));
                            ui.close();
                        }
                    }
                });
        });
        menu.response.on_hover_text("Add a field");
    }

    /// A row with a name and a control, and below it whatever the value holds.
    fn value(
        &mut self,
        ui: &mut Ui,
        (label, help): (String, &str),
        schema: &Schema,
        node: &Node,
        removal: Removal,
    ) {
        let variants = if let Schema::Choice(_, variants) = schema {
            variants()
        } else {
            Vec::new()
        };
        let variant = VariantInfo::of(&variants, node);
        let inner = match (schema, variant) {
            (Schema::Group(_, known), _) if node.text() != "None" => {
                Some((Fields::of_group(node, &known()), known()))
            }
            (_, Some(variant)) if !variant.is_plain => {
                Some((Fields::of_variant(node, variant), variant.fields.clone()))
            }
            _ => None,
        };
        let row = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
            if !label.is_empty() {
                let name = Label::new(RichText::new(&label).font(theme::regular(13.0))).truncate();
                let room = vec2((row.x * 0.36).min(92.0), ROW_HEIGHT);
                let layout = Layout::left_to_right(Align::Center);
                ui.allocate_ui_with_layout(room, layout, |ui| {
                    ui.set_min_width(room.x);
                    ui.add(name).on_hover_text(help)
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(removal) = removal
                    .filter(|_| controls::small_button(ui, icon::X, &format!("Remove {label}")))
                {
                    self.edit = Some(removal());
                }
                if let Some((fields, known)) = &inner {
                    self.adder(ui, fields, known, icon::PLUS);
                }
                self.control(ui, &label, (schema, &variants, variant), node);
            });
        });
        let indent = Frame::new().inner_margin(Margin {
            left: 9,
            ..Margin::ZERO
        });
        let shown = match (&inner, schema) {
            (Some((fields, _)), _) if fields.given.is_empty() => return,
            (Some((fields, known)), _) => indent.show(ui, |ui| self.given(ui, fields, known)),
            (_, Schema::List(item, _) | Schema::Map(item)) => {
                indent.show(ui, |ui| self.items(ui, item, node))
            }
            _ => return,
        };
        let rect = shown.response.rect;
        ui.painter().vline(
            rect.left() + 2.0,
            rect.y_range(),
            (1.0, palette(ui.ctx()).outline),
        );
    }

    fn control(
        &mut self,
        ui: &mut Ui,
        label: &str,
        (schema, variants, variant): (&Schema, &[VariantInfo], Option<&VariantInfo>),
        node: &Node,
    ) {
        let value = match schema {
            Schema::Group(..) if node.text() != "None" => None,
            Schema::List(item, _) | Schema::Map(item) => {
                if controls::small_button(ui, icon::PLUS, &format!("Add to {label}")) {
                    let mut keys = ["a", "b", "c"]
                        .into_iter()
                        .map(str::to_owned)
                        .chain((4..).map(|it| it.to_string()));
                    let key = keys
                        .find(|key| node.get(&quoted(key)).is_none())
                        .unwrap_or_default();
                    let key = if node.shape == Shape::Map {
                        quoted(&key) + ": "
                    } else {
                        String::new()
                    };
                    self.edit = Some(pushed(node, &(key + &item.starter(self.names))));
                }
                None
            }
            Schema::Choice(..) => {
                let plain = variant.filter(|variant| variant.is_plain);
                let name = if plain.is_some() {
                    ""
                } else {
                    variant.map_or(node.text(), |it| it.name)
                };
                let options = variants.iter().map(|it| (it.name, it.help));
                let chosen = controls::choice(ui, label, name, options);
                let chosen =
                    chosen.filter(|&it| variant.is_none_or(|old| old.name != variants[it].name));
                let typed = plain.and_then(|it| {
                    controls::simple(ui, label, &(it.fields[0].schema)(), node, self.names)
                });
                chosen
                    .map(|index| variants[index].starter(self.names))
                    .or(typed)
            }
            _ => controls::simple(ui, label, schema, node, self.names),
        };
        self.edit = value
            .map(|value| node.replaced(&value))
            .or(self.edit.take());
    }

    fn items(&mut self, ui: &mut Ui, schema: &Schema, list: &Node) {
        let items = match list.shape {
            Shape::Map => list
                .items
                .iter()
                .map(|it| (it.key.as_ref(), &it.value))
                .collect(),
            _ => Vec::from_iter(list.listed().into_iter().map(|node| (None, node))),
        };
        for (index, &(key, node)) in items.iter().enumerate().take(MAX_ITEMS) {
            let mut show = |ui: &mut Ui| {
                if let Some(key) = key {
                    let name = controls::typed(ui, "Name", key.text().trim_matches('"'));
                    self.edit = name
                        .map(|name| key.replaced(&quoted(&name)))
                        .or(self.edit.take());
                }
                let label = match schema {
                    Schema::Group(name, _) => (*name).to_owned(),
                    _ => String::new(),
                };
                self.value(
                    ui,
                    (label, ""),
                    schema,
                    node,
                    Some(&|| removed(list, index)),
                );
            };
            if items.len() <= OPEN_ITEMS || !matches!(schema, Schema::Group(..)) {
                ui.push_id(index, show);
                continue;
            }
            let words =
                Vec::from_iter(key.unwrap_or(node).text().split_whitespace().take(12)).join(" ");
            let summary = String::from_iter(words.trim_start_matches(['(', ' ']).chars().take(26));
            let header = CollapsingHeader::new(RichText::new(summary).font(theme::regular(12.5)));
            header
                .id_salt(Id::new(index))
                .show_unindented(ui, &mut show);
        }
    }
}
