//! The checklist, the figures and the overlays.

use egui::{Align, Align2, Layout, Mesh, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use rules::maze::{Figures, Fix, Grid, Item, Preferences, Survey};
use rules::text::{count, thousands};

use super::colours::HEAT;
use crate::scenes::maze::action::{Action, Edit, Overlay, Preference};
use crate::scenes::maze::commands::{SHOW_THIN, overlay_switches};
use crate::ui::form::hint;
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

pub fn show(
    ui: &mut Ui,
    survey: Option<&Survey>,
    grid: Grid,
    preferences: &Preferences,
    actions: &mut Vec<Action>,
) {
    let Preferences {
        overlays,
        mut thin_walls,
        ..
    } = *preferences;
    widgets::section(ui, "Checklist");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        match survey {
            Some(survey) => {
                for (index, item) in survey.checklist.items.iter().enumerate() {
                    finding(ui, index, item, actions);
                }
            }
            None => {
                _ = ui.add_sized(
                    [ui.available_width(), 4.0 * CONTROL_HEIGHT + 6.0],
                    egui::Label::new("Checking…"),
                )
            }
        }
    });

    widgets::section(ui, "Figures");
    let figures = survey.map(|survey| survey.figures);
    let figure = |of: fn(Figures) -> Option<usize>| {
        figures
            .and_then(of)
            .map_or("–".into(), |number| thousands(number as u64))
    };
    for pair in [
        [
            ("Path length", figure(|figures| figures.steps)),
            ("Dead ends", figure(|figures| Some(figures.dead_ends))),
        ],
        [
            ("Junctions", figure(|figures| Some(figures.junctions))),
            ("Loops", figure(|figures| Some(figures.loops))),
        ],
    ] {
        widgets::row(ui, 2, |cells| {
            for (ui, (name, value)) in cells.iter_mut().zip(pair) {
                widgets::stat(ui, name, value);
            }
        });
    }

    widgets::section(ui, "Overlays");
    let is_on_lattice = survey.is_none_or(|survey| survey.is_on_lattice);
    if grid == Grid::Tiles
        && (is_on_lattice || thin_walls)
        && widgets::switch(ui, &mut thin_walls, SHOW_THIN.label)
            .on_hover_text(SHOW_THIN.hint)
            .changed()
    {
        actions.push(Action::Prefer(Preference::ThinWalls(thin_walls)));
    }
    if grid == Grid::Tiles && thin_walls && !is_on_lattice {
        hint(ui, "These tiles lie on no lattice, so they show as blocks.");
    }
    for (overlay, command, mut is_on) in overlay_switches(overlays) {
        let hover = format!("{} ({})", command.label, command.shortcut_text(ui.ctx()));
        if widgets::switch(ui, &mut is_on, command.label)
            .on_hover_text(hover)
            .changed()
        {
            actions.push(Action::Prefer(Preference::Toggle(overlay)));
        }
        if is_on && overlay == Overlay::Heat {
            heat_legend(ui);
        }
    }
    if let Some(Figures {
        unreachable, steps, ..
    }) = figures.filter(|_| overlays.unreachable)
    {
        match unreachable {
            0 => hint(ui, &format!("Every open {} can be reached.", grid.noun())),
            tiles => hint(
                ui,
                &format!(
                    "{} cannot be reached from the entry.",
                    count(tiles, &format!("open {}", grid.noun()))
                ),
            ),
        }
        // With no way through yet, they may be the half of the maze that holds the exit.
        if unreachable > 0
            && steps.is_some()
            && Command::new("Wall them up", icon::WRENCH).button(ui, true)
        {
            actions.push(Edit::Fix(Fix::FillUnreachable).into());
        }
    }
}

fn finding(ui: &mut Ui, index: usize, item: &Item, actions: &mut Vec<Action>) {
    let palette = palette(ui.ctx());
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        if let Some(fix) = item.fix {
            let button = ui.add(widgets::button("Fix"));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, fix.description()));
            actions.extend(
                button
                    .on_hover_text(fix.description())
                    .clicked()
                    .then_some(Edit::Fix(fix).into()),
            );
        }
        let has_place = !item.places.is_empty();
        let sense = if has_place {
            Sense::click()
        } else {
            Sense::hover()
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &item.text));
        let painter = ui.painter_at(rect);
        if has_place && response.hovered() {
            painter.rect_filled(rect, RADIUS, palette.raised);
        }
        let tone = if item.holds {
            Tone::Success
        } else {
            Tone::Warning
        };
        let at = |x| rect.left_center() + vec2(x, 0.0);
        painter.text(
            at(13.0),
            Align2::CENTER_CENTER,
            tone.icon(),
            theme::filled_icons(17.0),
            tone.colour(palette),
        );
        painter.text(
            at(30.0),
            Align2::LEFT_CENTER,
            &item.text,
            theme::regular(14.0),
            palette.text,
        );
        widgets::focus_ring(ui, &response, RADIUS);
        if has_place {
            let response = response
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .on_hover_text("Show the place");
            actions.extend(response.clicked().then_some(Action::ShowFinding(index)));
        }
    });
}

fn heat_legend(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (font, ink) = (theme::regular(12.0), palette(ui.ctx()).muted);
    let near = ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        "Near",
        font.clone(),
        ink,
    );
    let far = ui
        .painter()
        .text(rect.right_center(), Align2::RIGHT_CENTER, "Far", font, ink);
    let bar = Rect::from_x_y_ranges(
        near.right() + 8.0..=far.left() - 8.0,
        rect.y_range().shrink(3.0),
    );
    let mut mesh = Mesh::default();
    for (stop, colour) in (0..).zip(HEAT) {
        let x = bar.left() + bar.width() * stop as f32 / (HEAT.len() - 1) as f32;
        mesh.colored_vertex(egui::pos2(x, bar.top()), colour);
        mesh.colored_vertex(egui::pos2(x, bar.bottom()), colour);
        if stop > 0 {
            mesh.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
            mesh.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
        }
    }
    ui.painter().add(mesh);
}
