//! Lays out the scene: menus, the four tabs, the checklist, and the board with Save and Exit.

use std::time::Duration;

use bevy::prelude::{MessageWriter, Res, ResMut};
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use rules::maze::Record;

use super::board_view::BoardView;
use super::colours::Colours;
use super::cursor::Cursor;
use super::generate::{self, GenerateForm};
use super::{board, draw, input, inspect, menus, pointer, walk, watch};
use crate::app::{FileAction, Players, Settings};
use crate::scenes::maze::action::{Action, ModeChange};
use crate::scenes::maze::commands::{SAVE_WITH_CHOOSER, TABS};
use crate::scenes::maze::state::{
    Activity, BoardWork, Generator, Inspection, Library, MazePreferences, Mode, OpenMaze, Purpose,
    SCENE, Tab,
};
use crate::shell::editor::{Status, size_text};
use crate::shell::menu::Menu;
use crate::shell::{MenuBar, ShellAction, frame};
use crate::ui::grid_view::GridView;
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::{UiContext, command, keys, widgets};

const BOARD_MARGIN: f32 = 14.0;
const FOOTER_WIDTH: f32 = 240.0;
/// Quicker work shows no progress bar, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub fn show(
    (open, mode, work): (Res<OpenMaze>, Res<Mode>, Res<BoardWork>),
    (inspection, generator, library): (Res<Inspection>, Res<Generator>, Res<Library>),
    (preferences, settings, players): (Res<MazePreferences>, Res<Settings>, Res<Players>),
    (mut view, mut form): (ResMut<BoardView>, ResMut<GenerateForm>),
    mut bar: MenuBar,
    ctx: Res<UiContext>,
    mut writer: MessageWriter<Action>,
) {
    let (actions, cursor) = (&mut Vec::new(), &mut Cursor::of(&open));
    // Asked before the menus are drawn, so that the click that closes one paints nothing.
    let pointer_is_free = !keys::covered(&ctx) && !egui::Popup::is_any_open(&ctx);
    let (survey, grid) = (inspection.survey.as_ref(), open.maze().grid());
    let is_on_lattice = survey.is_some_and(|survey| survey.is_on_lattice);
    let menus = [
        menus::file(&library, settings.recent(SCENE.0)),
        menus::edit(&open, mode.is_editable(), is_on_lattice),
        menus::view(&preferences, mode.is_editable(), is_on_lattice),
        Menu::help(),
    ];
    input::read_keys(
        &ctx,
        &menus,
        (&mode, &library),
        &form,
        cursor,
        &mut view,
        actions,
    );
    let back = input::back_out(&open.pen, &mode, work.is_some());
    actions.extend(back.filter(|_| keys::escape(&ctx)));

    let mut ui = frame::root(&ctx);
    actions.extend(bar.show_menus(&mut ui, &menus, &[command::UNDO, command::REDO]));
    let (record, colours) = (players.record::<Record>(), Colours(preferences.colours));
    let has_two_panels = !frame::is_compact(&ctx);
    frame::side_panel(&mut ui, |ui| {
        tabs(ui, mode.tab, actions);
        match (mode.tab, &mode.activity) {
            (Tab::Draw, _) => {
                draw::tools(ui, &open.pen, grid, colours, actions);
                if !has_two_panels {
                    inspect::show(ui, survey, grid, &preferences, actions);
                }
                draw::whole_board(ui, &open.pen, grid, actions);
                draw::colours(ui, &preferences, actions);
            }
            (Tab::Generate, Activity::Watching(playback)) => {
                watch::generator(ui, playback, form.algorithm, actions);
            }
            (Tab::Generate, _) => generate::show(ui, &mut form, &generator, actions),
            (Tab::Solve, activity) => watch::solvers(ui, activity, mode.solver, grid, actions),
            (Tab::Play, activity) => {
                walk::show(ui, activity, preferences.fog, &library, &record, actions)
            }
        }
        if matches!(mode.tab, Tab::Draw | Tab::Play) {
            walk::library(ui, &library, &open.editor.name.title, &record, actions);
        }
    });
    if has_two_panels && matches!(mode.tab, Tab::Draw | Tab::Generate) {
        frame::right_panel(&mut ui, |ui| {
            inspect::show(ui, survey, grid, &preferences, actions)
        });
    }
    status(&mut ui, &open, mode.is_editable(), &mut view.grid_view);
    frame::board(&mut ui, |ui| {
        let whole = ui.max_rect();
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - CONTROL_HEIGHT - 10.0);
        let size = (above.size() - vec2(2.0, 2.0) * BOARD_MARGIN).max(vec2(1.0, 1.0));
        let viewport = Rect::from_center_size(above.center(), size);
        let response = ui.interact(above, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        let place = view.lay_out(&response, viewport, open.maze().tiling());
        let hovered = response.hover_pos().is_some_and(|at| place.is_on_board(at));
        board::draw(
            ui,
            &mut view,
            &open,
            &mode,
            &inspection,
            &preferences,
            hovered,
        );
        match &mode.activity {
            Activity::Walking(walker) if walker.walk.is_finished() => {
                walk::banner(ui, walker, &library, viewport, actions);
            }
            Activity::Walking(_) if pointer_is_free => {
                actions.extend(pointer::steer(&response, &place));
            }
            _ if mode.is_editable() && work.is_none() => {
                pointer::read(&response, pointer_is_free, cursor, &mut view, actions);
            }
            _ => {}
        }
        footer(ui, below, &work, actions, &mut bar.actions);
    });
    writer.write_batch(actions.drain(..));
}

fn tabs(ui: &mut Ui, mut tab: Tab, actions: &mut Vec<Action>) {
    let labels = TABS.map(|(tab, command)| (tab, command.label));
    if widgets::segmented(ui, &mut tab, &labels) {
        actions.push(Action::Mode(ModeChange::Open(tab)));
    }
}

/// Save and Exit, centred under the board. Long work takes their place while it lasts.
fn footer(
    ui: &mut Ui,
    room: Rect,
    work: &BoardWork,
    actions: &mut Vec<Action>,
    shell: &mut MessageWriter<ShellAction>,
) {
    let size = vec2(FOOTER_WIDTH, CONTROL_HEIGHT);
    let rect = Rect::from_center_size(room.center() - vec2(0.0, 5.0), size);
    if let Some(work) = &**work
        && let Some(task) = &work.task
    {
        if work.started.elapsed() >= PROGRESS_DELAY {
            let label = match work.purpose {
                Purpose::Fix => "Fixing…",
                Purpose::Fill => "Filling…",
                Purpose::Generate(_) => "Generating…",
            };
            let place = UiBuilder::new()
                .max_rect(rect.expand2(vec2(70.0, 0.0)))
                .layout(Layout::left_to_right(Align::Center));
            let cancelled =
                widgets::task_progress(&mut ui.new_child(place), label, task.progress());
            return actions.extend(cancelled.then_some(Action::CancelJob));
        }
        ui.ctx().request_repaint_after(PROGRESS_DELAY);
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    widgets::row(&mut ui, 2, |cells| {
        if SAVE_WITH_CHOOSER.primary_button(&mut cells[0], true) {
            actions.push(FileAction::SaveAs.into());
        }
        if command::EXIT.button(&mut cells[1], true) {
            shell.write(ShellAction::Exit);
        }
    });
}

fn status(ui: &mut Ui, open: &OpenMaze, is_editable: bool, view: &mut GridView) {
    let place = match &open.pen.selection {
        _ if !is_editable => String::new(),
        _ if open.pen.floating.is_some() => "Click or Enter places it".to_owned(),
        Some(area) => format!("{} selected", size_text(area.rows.len(), area.cols.len())),
        None => open.pen.cursor.to_string(),
    };
    let status = Status {
        name: &open.editor.name.title,
        size: &open.maze().tiling().to_string(),
        is_saved: open.editor.is_saved(),
        place: &place,
    };
    status.show(ui, |ui| view.zoom_buttons(ui));
}
