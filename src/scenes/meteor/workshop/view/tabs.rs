//! The side panel's three tabs: what is placed, what things are, and the rest of the level.

use bevy::math::Vec2;
use egui::{
    DragAndDrop, Id, LayerId, Order, Rect, Response, RichText, Sense, Stroke, Ui, WidgetInfo,
    WidgetType, vec2,
};
use rules::meteor::design::forms::{Fields, added, designed, quoted, renamed, unquoted};
use rules::meteor::design::{Blueprint, Definition, Design, Group, Manifest, Side, Spawn, Wave};
use rules::meteor::{Field, Role, Source};
use rules::ron_syntax;

use super::inspector::Inspector;
use super::plan::{Dragged, Plan};
use super::{controls, form};
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::workshop::action::{Action, Selection};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::form::hint;
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const TILES_ACROSS: usize = 6;
const UNREADABLE: &str =
    "This file cannot be read. Mend it under Text, and its fields will appear here.";
const NEW_THING: &str = "(size: 40, score: 100, speed: 1, sprite: (image: \"aliens.png\", frames: 2, tint: \"#7dffa0\"))";
const DRAW_PATH: Command =
    Command::new("Draw a path", icon::PATH).hint("Click on the field for each point");
const END_PATH: Command = Command::new("Finish the path", icon::CHECK);

/// A tile for each of `things`. Returns each with its response.
fn palette_of<'a>(
    ui: &mut Ui,
    workshop: &Workshop,
    things: impl Iterator<Item = &'a Blueprint>,
    chosen: Option<&str>,
) -> Vec<(&'a Blueprint, Response)> {
    let (palette, gap) = (palette(ui.ctx()), 4.0);
    let side = ((ui.available_width() + gap) / TILES_ACROSS as f32 - gap).floor();
    let tile = |ui: &mut Ui, thing: &'a Blueprint| {
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, thing.name()));
        let edge = if chosen == Some(thing.name()) || response.hovered() {
            palette.accent
        } else {
            palette.outline
        };
        ui.painter().rect(
            rect,
            RADIUS,
            DARK.sunken,
            Stroke::new(1.0, edge),
            egui::StrokeKind::Inside,
        );
        if ui.is_rect_visible(rect) {
            pictures::icon(
                ui.painter(),
                rect.shrink(3.0),
                thing,
                &workshop.review.media,
            );
        }
        widgets::focus_ring(ui, &response, RADIUS);
        (
            thing,
            response.on_hover_text(format!("\"{}\"  ·  {:?}", thing.name(), thing.side)),
        )
    };
    let grid = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = vec2(gap, gap);
        things.map(|thing| tile(ui, thing)).collect()
    };
    ui.horizontal_wrapped(grid).inner
}

pub fn place(ui: &mut Ui, workshop: &Workshop, plan: Option<&Plan>, actions: &mut Vec<Action>) {
    let Some(plan) = plan else {
        return widgets::notice(ui, Tone::Info, UNREADABLE);
    };
    let selected = workshop
        .selected()
        .and_then(|it| Some((it, *plan.written(it.list()).get(it.index)?)));
    if let Some((selection, node)) = selected {
        let known = if selection.is_wave {
            Wave::fields()
        } else {
            Spawn::fields()
        };
        let (fields, mut inspector) = (
            Fields::of_group(node, &known),
            Inspector::new(&workshop.review.names),
        );
        widgets::section(
            ui,
            &format!(
                "{} {}",
                if selection.is_wave {
                    "Wave"
                } else {
                    "Placement"
                },
                selection.index + 1
            ),
        );
        ui.push_id(selection, |ui| inspector.fields(ui, &fields, &known));
        actions.extend(inspector.edit.map(|text| plan.write(text)));
        widgets::row(ui, 2, |cells| {
            let is_drawing = workshop.is_drawing_path;
            if (if is_drawing { END_PATH } else { DRAW_PATH }).button(&mut cells[0], true) {
                actions.push(Action::DrawPath(!is_drawing));
            }
            let name = fields.get("thing").and_then(unquoted);
            if Command::new("Its thing", icon::ALIEN).button(&mut cells[1], name.is_some()) {
                actions.extend(name.map(Action::ChooseThing));
            }
        });
    }
    widgets::section(ui, "Drag onto the field");
    let things = workshop.review.things.iter().map(|(thing, _)| thing);
    let can_be_placed = |thing: &&Blueprint| thing.side != Side::Player && !thing.grows;
    for (thing, tile) in palette_of(ui, workshop, things.filter(can_be_placed), None) {
        if tile.clicked() {
            let at = Vec2::new(0.0, 150.0) + 20.0 * (plan.written("place").len() % 5) as f32;
            plan.add(thing.name(), at, workshop.held.unwrap_or(0), actions);
        } else if let Some(at) = tile.interact_pointer_pos().filter(|_| tile.dragged()) {
            DragAndDrop::set_payload(ui.ctx(), Dragged(thing.name().to_owned()));
            let painter = ui
                .ctx()
                .layer_painter(LayerId::new(Order::Tooltip, Id::new("dragged thing")));
            pictures::icon(
                &painter,
                Rect::from_center_size(at, vec2(44.0, 44.0)),
                thing,
                &workshop.review.media,
            );
        }
    }
    widgets::section(ui, "In this level");
    ui.spacing_mut().item_spacing.y = 0.0;
    for entry in plan.placed().iter().take(200) {
        let Selection { is_wave, index } = entry.selection;
        let detail = if is_wave {
            format!("wave {}", index + 1)
        } else {
            "at the start".into()
        };
        if widgets::list_row(
            ui,
            workshop.selected() == Some(entry.selection),
            &entry.title(),
            &detail,
        )
        .clicked()
        {
            actions.push(Action::Select(Some(entry.selection)));
        }
    }
}

pub fn things(ui: &mut Ui, workshop: &Workshop, actions: &mut Vec<Action>) {
    let review = &workshop.review;
    // A new thing goes where all of a pack's levels can use it.
    let shared = workshop
        .editor
        .files()
        .iter()
        .find(|file| file.role == Role::Definitions);
    let home = shared
        .and_then(|file| workshop.source(&file.name))
        .or(workshop.level_file());
    let define = |actions: &mut Vec<Action>, name: String, definition: &str| {
        let entry = format!("{}: {definition}", quoted(&name));
        if let Some((file, text)) =
            home.and_then(|it| Some((it, added(&it.text, "things", "{}", &entry)?)))
        {
            actions.extend([
                Action::Write(file.name.clone(), text),
                Action::ChooseThing(name),
            ]);
        }
    };
    let free = |stem: &str| {
        let mut names = (1..).map(|number| format!("{stem}-{number}"));
        names
            .find(|name| review.thing(name).is_none())
            .unwrap_or_default()
    };
    let chosen = workshop
        .thing
        .as_deref()
        .and_then(|name| review.thing(name));
    if let Some((thing, file)) = chosen {
        let extension = format!("(extends: {})", quoted(thing.name()));
        match file.as_ref().and_then(|name| workshop.source(name)) {
            Some(file) => _ = definition(ui, workshop, file, thing.name(), actions),
            None => {
                widgets::section(ui, &thing.title);
                hint(
                    ui,
                    "This is one of ours. Change it for this game, or build a new thing on it.",
                );
                if Command::new("Change it", icon::PENCIL_SIMPLE).button(ui, true) {
                    define(actions, thing.name().to_owned(), &extension);
                }
            }
        }
        if Command::new("Build on it", icon::TREE_STRUCTURE)
            .hint("A new thing that extends this one")
            .button(ui, true)
        {
            define(actions, free(thing.name()), &extension);
        }
    }
    for (title, is_ours) in [("Yours", false), ("Ours", true)] {
        widgets::section(ui, title);
        let things = review
            .things
            .iter()
            .filter(|(_, file)| file.is_none() == is_ours);
        let tiles = palette_of(
            ui,
            workshop,
            things.map(|(thing, _)| thing),
            workshop.thing.as_deref(),
        );
        let clicked = tiles.into_iter().find(|(_, tile)| tile.clicked());
        actions.extend(clicked.map(|(thing, _)| Action::ChooseThing(thing.name().to_owned())));
        if !is_ours && Command::new("New thing", icon::PLUS).button(ui, true) {
            define(actions, free("thing"), NEW_THING);
        }
    }
}

fn definition(
    ui: &mut Ui,
    workshop: &Workshop,
    file: &Source,
    name: &str,
    actions: &mut Vec<Action>,
) -> Option<()> {
    let tree = ron_syntax::parse(&file.text).ok()?;
    let map = tree.find("things")?;
    let index = map
        .items
        .iter()
        .position(|item| item.name() == quoted(name))?;
    let write = |text| Action::Write(file.name.clone(), text);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if controls::small_button(ui, icon::TRASH, "Delete this thing") {
                actions.push(write(map.without(index)));
            }
            let new = controls::typed(ui, "Thing's name", name)
                .filter(|it| workshop.review.thing(it).is_none());
            if let Some(new) = new {
                for other in workshop
                    .editor
                    .files()
                    .iter()
                    .filter_map(|it| workshop.source(&it.name))
                {
                    let text = renamed(&other.text, name, &new);
                    actions.extend(text.map(|text| Action::Write(other.name.clone(), text)));
                }
                actions.push(Action::ChooseThing(new));
            }
        });
    });
    ui.label(
        RichText::new(format!("In {}", file.name))
            .font(theme::regular(12.0))
            .weak(),
    );
    let (known, mut inspector) = (Definition::fields(), Inspector::new(&workshop.review.names));
    let fields = Fields::of_group(&map.items[index].value, &known);
    ui.push_id(name, |ui| inspector.fields(ui, &fields, &known));
    actions.extend(inspector.edit.map(write));
    Some(())
}

/// The chosen file's own fields. Returns the dial that has the keyboard.
pub fn level(
    ui: &mut Ui,
    workshop: &Workshop,
    actions: &mut Vec<Action>,
) -> Option<&'static Field> {
    let file = workshop.source(&workshop.file)?;
    let dials = |ui: &mut Ui, actions: &mut Vec<Action>| {
        file.level()
            .and_then(|range| form::show(ui, range, &workshop.review.names.images, actions))
    };
    let Some(text) = designed(&file.text) else {
        widgets::notice(ui, Tone::Info, UNREADABLE);
        return None;
    };
    let is_designed = text == file.text;
    let in_focus = (!is_designed).then(|| dials(ui, actions)).flatten();
    let (title, mut known) = match file.role {
        Role::Manifest => ("Pack", Manifest::fields()),
        Role::Definitions => ("For every level", Design::fields()),
        Role::Level => ("Goals and rules", Design::fields()),
    };
    known.retain(|field| !["things", "place", "waves", "version"].contains(&field.name));
    widgets::section(ui, title);
    let (tree, mut inspector) = (
        ron_syntax::parse(&text).ok()?,
        Inspector::new(&workshop.review.names),
    );
    ui.push_id(&file.name, |ui| {
        inspector.fields(ui, &Fields::of_group(&tree, &known), &known)
    });
    actions.extend(
        inspector
            .edit
            .map(|text| Action::Write(file.name.clone(), text)),
    );
    if is_designed && file.level().is_some() {
        widgets::section(ui, "Dials");
        return dials(ui, actions);
    }
    in_focus
}
