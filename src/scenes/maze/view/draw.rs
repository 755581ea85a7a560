//! The Draw tab: tools, tiles, the selection and the colours.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use rules::maze::{Grid, Preferences, SCHEMES, Tile};

use super::board::badge;
use super::colours::Colours;
use crate::scenes::maze::action::{Action, Edit, Preference, ViewEvent};
use crate::scenes::maze::commands::{TILES, TRANSFORMS, tools_for};
use crate::scenes::maze::state::{Pen, Tool};
use crate::shell::editor::{RESIZE, toolbar};
use crate::ui::form::hint;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, command};

pub fn tools(ui: &mut Ui, pen: &Pen, grid: Grid, colours: Colours, actions: &mut Vec<Action>) {
    let mut send = |edit: Option<Edit>| actions.extend(edit.map(Action::Edit));
    let tools = tools_for(grid);
    let (_, current) = *tools
        .iter()
        .find(|(tool, _)| *tool == pen.tool)
        .unwrap_or(&tools[0]);
    widgets::section(ui, &format!("Tool: {}", current.label));
    toolbar(ui, tools_for(Grid::Tiles).len(), |ui| {
        for &(tool, command) in tools {
            send(
                command
                    .toggle_button(ui, pen.tool == tool)
                    .then_some(Edit::ChooseTool(tool)),
            );
        }
    });
    hint(ui, current.hint);

    let uses_tile = !matches!(pen.tool, Tool::Cycle | Tool::Select);
    widgets::row(ui, TILES.len(), |cells| {
        for (ui, (tile, mut command)) in cells.iter_mut().zip(TILES) {
            if grid.has_thin_walls() && !tile.is_endpoint() {
                command.label = if tile.is_open() { "Cell" } else { "No cell" };
            }
            let chosen = uses_tile && pen.tile == tile;
            let clicked = swatch(ui, tile, command, colours, chosen);
            send(clicked.then_some(Edit::ChooseTile(tile)));
        }
    });
}

pub fn whole_board(ui: &mut Ui, pen: &Pen, grid: Grid, actions: &mut Vec<Action>) {
    let is_part = pen.selection.is_some() || pen.floating.is_some();
    widgets::section(ui, if is_part { "Selection" } else { "Whole board" });
    if !grid.has_thin_walls() {
        transforms(ui, pen, actions);
    }
    widgets::row(ui, 2, |cells| {
        if command::NEW.button(&mut cells[0], true) {
            actions.push(ViewEvent::AskForNew.into());
        }
        if RESIZE.button(&mut cells[1], true) {
            actions.push(ViewEvent::AskToResize.into());
        }
    });
}

fn transforms(ui: &mut Ui, pen: &Pen, actions: &mut Vec<Action>) {
    let mut send = |edit: Option<Edit>| actions.extend(edit.map(Action::Edit));
    toolbar(ui, 2 + TRANSFORMS.len(), |ui| {
        send(command::COPY.icon_button(ui, true).then_some(Edit::Copy));
        send(
            command::PASTE
                .icon_button(ui, pen.clipboard.is_some())
                .then_some(Edit::Paste(None)),
        );
        for (transform, command) in TRANSFORMS {
            send(
                command
                    .icon_button(ui, true)
                    .then_some(Edit::Transform(transform)),
            );
        }
    });
}

/// A sample of a tile over its name. Returns whether it was chosen.
fn swatch(ui: &mut Ui, tile: Tile, command: Command, colours: Colours, chosen: bool) -> bool {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::click());
    let name = format!("{} tile", command.label);
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, chosen, &name));
    let painter = ui.painter();
    if chosen {
        painter.rect(
            rect,
            RADIUS,
            palette.selected,
            Stroke::new(1.0, palette.accent),
            StrokeKind::Inside,
        );
    } else if response.hovered() {
        painter.rect_filled(rect, RADIUS, palette.raised);
    }
    let sample = Rect::from_center_size(rect.center_top() + vec2(0.0, 19.0), vec2(24.0, 24.0));
    badge(painter, sample, tile, colours);
    painter.rect_stroke(
        sample,
        3,
        Stroke::new(1.0, palette.muted.gamma_multiply(0.5)),
        StrokeKind::Outside,
    );
    let (foot, ink) = (
        rect.center_bottom() - vec2(0.0, 4.0),
        if chosen {
            palette.accent
        } else {
            palette.muted
        },
    );
    painter.text(
        foot,
        Align2::CENTER_BOTTOM,
        command.label,
        theme::regular(12.5),
        ink,
    );
    widgets::focus_ring(ui, &response, RADIUS);
    response
        .on_hover_text(format!("{name} ({})", tile.symbol()))
        .clicked()
}

pub fn colours(ui: &mut Ui, preferences: &Preferences, actions: &mut Vec<Action>) {
    let mut colours = preferences.colours;
    widgets::section(ui, "Colours");
    widgets::segmented(
        ui,
        &mut colours,
        &SCHEMES.map(|(name, colours)| (colours, name)),
    );
    for pair in TILES.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &(tile, command)) in columns.iter_mut().zip(pair) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().interact_size = vec2(38.0, 22.0);
                    let name = format!("{} colour", command.label);
                    widgets::colour_button(ui, &mut colours[tile as usize], &name);
                    ui.weak(command.label);
                });
            }
        });
    }
    if colours != preferences.colours {
        actions.push(Action::Prefer(Preference::Colours(colours)));
    }
    if let Some((one, other)) = preferences.look_alikes() {
        let message = format!("The {} and the {} look alike.", one.name(), other.name());
        widgets::notice(ui, Tone::Warning, message);
    }
}
