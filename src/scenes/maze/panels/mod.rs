//! Lays out the scene: menus, the four tabs, the checklist, and the board with Save and Exit.

mod draw;
pub mod forms;
mod generate;
pub mod help;
mod inspect;

mod walk;
mod watch;

use std::time::Duration;

use bevy::prelude::{MessageWriter, ResMut};
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::action::Action;
use super::commands::{SAVE_WITH_CHOOSER, TABS};
use super::files::FileAction;
use super::studio::{Stage, Studio, Tab};
use super::{board, input, menus};
use crate::app::{Scene, Shell};
use crate::ui::editor::{Status, size_text};
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::{command, frame, keys, menu, widgets};

const BOARD_MARGIN: f32 = 14.0;
const FOOTER_WIDTH: f32 = 240.0;
/// Quicker work shows no progress bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);

type Actions = Vec<Action>;

pub fn show(mut shell: Shell, mut studio: ResMut<Studio>, mut writer: MessageWriter<Action>) {
    let (ctx, studio, actions) = (shell.ctx(), &mut *studio, &mut Actions::new());
    // Asked before the menus are drawn, so that the click that closes one paints nothing.
    let pointer_is_free = !keys::covered(&ctx) && !egui::Popup::is_any_open(&ctx);
    let menus = menus::all(studio, shell.settings.recent(super::NAME));
    input::read_keys(&ctx, studio, &menus, actions);

    let mut ui = frame::root(&ctx);
    let buttons = [command::UNDO, command::REDO];
    actions.extend(menu::bar(
        &mut ui,
        &mut shell,
        Scene::Maze,
        &menus,
        &buttons,
    ));
    let record = &shell.players.profile().maze;
    let has_two_panels = !frame::is_compact(&ctx);
    frame::side_panel(&mut ui, |ui| {
        tabs(ui, studio.tab, actions);
        match (studio.tab, &mut studio.stage) {
            (Tab::Draw, _) => {
                draw::tools(ui, studio, actions);
                if !has_two_panels {
                    inspect::show(ui, studio, actions);
                }
                draw::rest(ui, studio, actions);
                walk::library(ui, studio, record, actions);
            }
            (Tab::Generate, Stage::Film(screening)) => {
                watch::generator(ui, screening, studio.generator.algorithm, actions)
            }
            (Tab::Generate, _) => generate::show(ui, &mut studio.generator, actions),
            (Tab::Solve, stage) => watch::solvers(ui, stage, studio.solver, actions),
            (Tab::Play, _) => walk::show(ui, studio, record, actions),
        }
    });
    if has_two_panels && matches!(studio.tab, Tab::Draw | Tab::Generate) {
        frame::right_panel(&mut ui, |ui| inspect::show(ui, studio, actions));
    }
    status(&mut ui, studio);
    frame::board(&mut ui, |ui| {
        let whole = ui.max_rect();
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - CONTROL_HEIGHT - 10.0);
        let viewport = Rect::from_center_size(
            above.center(),
            (above.size() - vec2(2.0, 2.0) * BOARD_MARGIN).max(vec2(1.0, 1.0)),
        );
        let response = ui.interact(above, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        let (rows, cols) = (studio.maze().rows(), studio.maze().cols());
        let grid = studio.view.update(&response, viewport, rows, cols);
        input::read_pointer(&response, &grid, pointer_is_free, studio, actions);
        let hovered = response
            .hover_pos()
            .and_then(|position| grid.cell_at(position));
        board::draw(ui, studio, &grid, hovered.is_some());
        if let Stage::Walk(play) = &studio.stage {
            walk::banner(ui, play, viewport, actions);
        }
        footer(ui, below, studio, actions);
    });
    forms::show(&ctx, studio, actions);
    writer.write_batch(actions.drain(..));
}

fn tabs(ui: &mut Ui, mut tab: Tab, actions: &mut Actions) {
    if widgets::segmented(
        ui,
        &mut tab,
        &TABS.map(|(tab, command)| (tab, command.label)),
    ) {
        actions.push(Action::Open(tab));
    }
}

/// Save and Exit, centred under the board. Long work takes their place while it lasts.
fn footer(ui: &mut Ui, room: Rect, studio: &Studio, actions: &mut Actions) {
    let rect = Rect::from_center_size(
        room.center() - vec2(0.0, 5.0),
        vec2(FOOTER_WIDTH, CONTROL_HEIGHT),
    );
    match &studio.job {
        Some(job) if job.started.elapsed() >= PATIENCE => {
            let place = UiBuilder::new()
                .max_rect(rect.expand2(vec2(70.0, 0.0)))
                .layout(Layout::left_to_right(Align::Center));
            if widgets::task_progress(&mut ui.new_child(place), job.label, job.task.progress()) {
                actions.push(Action::CancelJob);
            }
        }
        job => {
            if job.is_some() {
                ui.ctx().request_repaint_after(PATIENCE);
            }
            widgets::row(
                &mut ui.new_child(UiBuilder::new().max_rect(rect)),
                2,
                |cells| {
                    if SAVE_WITH_CHOOSER.primary_button(&mut cells[0], true) {
                        actions.push(Action::File(FileAction::SaveAs));
                    }
                    if command::EXIT.button(&mut cells[1], true) {
                        actions.push(Action::Exit);
                    }
                },
            );
        }
    }
}

fn status(ui: &mut Ui, studio: &mut Studio) {
    let place = match &studio.pen.selection {
        _ if !studio.is_editable() => String::new(),
        _ if studio.pen.floating.is_some() => "Click or Enter places it".to_owned(),
        Some(area) => format!("{} selected", size_text(area.rows.len(), area.cols.len())),
        None => studio.pen.cursor.to_string(),
    };
    let status = Status {
        name: studio.document.title(),
        size: &size_text(studio.maze().rows(), studio.maze().cols()),
        is_saved: studio.document.editor.is_saved(),
        place: &place,
    };
    status.show(ui, |ui| studio.view.zoom_buttons(ui));
}
