//! Lays out the panels, and keeps what they remember between frames.

mod cached;
mod context;
mod drag;
mod dropping;
mod fields;
mod gallery;
pub mod help;
mod import_report;
mod inspector;
pub mod kinds;
pub mod modena;
mod node_rects;
mod outline;
mod palette;
mod preview;
mod questions;
pub mod skins;
mod source;
mod typeahead;

use bevy::prelude::{MessageReader, MessageWriter, Res, ResMut, Resource};
use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui, vec2};
use rules::text::count;
use rules::tree::{Group, Kind};

use super::action::{Action, DragItem, Tab, ViewRequest};
use super::commands;
use super::state::{Examples, SCENE, Workspace};
use crate::app::{Dialogs, Document, FileAction, FilePicker, Navigation, Settings};
use crate::shell::editor::Status;
use crate::shell::{MenuBar, frame};
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{UiContext, command, widgets};
use context::ViewContext;
use preview::Preview;
use questions::AddForm;
use source::Source;
use typeahead::Typeahead;

#[derive(Resource, Default)]
pub struct ViewState {
    preview: Preview,
    source: Source,
    palette_page: Group,
    add_form: Option<AddForm>,
    typeahead: Typeahead,
}

pub fn forget_typing(mut state: ResMut<ViewState>) {
    state.typeahead = Typeahead::default();
}

pub fn show(
    ctx: Res<UiContext>,
    (workspace, examples, settings): (Res<Workspace>, Res<Examples>, Res<Settings>),
    (picker, dialogs, navigation): (Res<FilePicker>, Res<Dialogs>, Res<Navigation>),
    mut state: ResMut<ViewState>,
    mut menu_bar: MenuBar,
    mut requests: MessageReader<ViewRequest>,
    mut actions: MessageWriter<Action>,
) {
    let state = &mut *state;
    let view = &mut ViewContext {
        workspace: &workspace,
        editor: &workspace.editor,
        requests: requests.read().copied().collect(),
        actions: Vec::new(),
    };
    for request in &view.requests {
        match *request {
            ViewRequest::Reset => state.preview = Preview::default(),
            ViewRequest::Zoom(zoom) => state.preview.zoom(zoom),
            _ => {}
        }
    }
    if picker.is_open() || dialogs.is_open() || navigation.is_busy() {
        state.typeahead = Typeahead::default();
    } else {
        state.typeahead.pace(&ctx);
    }
    let menus = commands::menus(view.editor, settings.recent(SCENE.0), &examples);
    if workspace.question.is_none() && drag::item(&ctx).is_none() {
        commands::read_keys(&ctx, &menus, &mut view.actions);
    }

    let ui = &mut frame::root(&ctx);
    let buttons = [commands::SAVE, command::UNDO, command::REDO];
    view.actions
        .extend(menu_bar.show_menus(ui, &menus, &buttons));
    status(ui, view);
    panels(ui, view, state);
    frame::board(ui, |ui| board(ui, view, state, &examples));
    drag::show_item(&ctx, view.editor);
    questions::show(&ctx, view, &mut state.add_form);
    let is_click = ctx.input(|input| input.pointer.primary_released());
    if (view.actions.iter().filter_map(added_kind))
        .any(|kind| is_click || kind.text_property().is_some())
    {
        state.typeahead.expect_text(&ctx);
    }
    actions.write_batch(view.actions.drain(..));
}

fn added_kind(action: &Action) -> Option<Kind> {
    match *action {
        Action::Add(kind)
        | Action::Drop {
            item: DragItem::New(kind),
            ..
        } => Some(kind),
        _ => None,
    }
}

/// A narrow window has no room for a third column, so there the tools go under the board.
fn panels(ui: &mut Ui, view: &mut ViewContext, state: &mut ViewState) {
    let compact = frame::is_compact(ui.ctx());
    let surface = Frame::new()
        .fill(theme::palette(ui.ctx()).surface)
        .inner_margin(12);
    let outline = Panel::left("tree outline")
        .frame(surface)
        .resizable(false)
        .exact_size(if compact { 244.0 } else { 284.0 });
    outline.show(ui, |ui| outline::show(ui, view));
    let bounds = state.preview.laid_out(view.workspace).1.nodes[view.editor.cursor()];
    if compact {
        Panel::bottom("tree tools")
            .frame(surface)
            .resizable(false)
            .exact_size(210.0)
            .show(ui, |ui| {
                ui.columns(2, |columns| {
                    palette::show(&mut columns[0], view, &mut state.palette_page);
                    let area = ScrollArea::vertical()
                        .id_salt("tree inspector")
                        .auto_shrink(false);
                    area.show(&mut columns[1], |ui| {
                        ui.set_max_width(ui.available_width() - 10.0);
                        inspector::show(ui, view);
                    });
                });
            });
    } else {
        frame::right_panel(ui, |ui| {
            palette::show(ui, view, &mut state.palette_page);
            inspector::show(ui, view);
            inspector::show_facts(ui, view, bounds);
        });
    }
}

fn board(ui: &mut Ui, view: &mut ViewContext, state: &mut ViewState, examples: &Examples) {
    let (choices, is_plain) = (commands::tabs(view.editor), view.editor.tree().is_plain());
    let mut tab = choices
        .iter()
        .map(|it| it.0)
        .find(|&it| it == view.workspace.tab)
        .unwrap_or(Tab::Preview);
    let tabs = |ui: &mut Ui| {
        ui.allocate_ui(vec2(88.0 * choices.len() as f32, CONTROL_HEIGHT), |ui| {
            let labels = Vec::from_iter(choices.iter().map(|(tab, command)| (*tab, command.label)));
            if widgets::segmented(ui, &mut tab, &labels) {
                view.actions.push(Action::Show(tab));
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (command, action) = match is_plain {
                true => (commands::EXPORT, Action::Export),
                false => (commands::SAVE, Action::File(FileAction::Save)),
            };
            view.actions
                .extend(command.primary_button(ui, true).then_some(action));
            if tab != Tab::Preview {
                state.source.copy_button(ui);
            }
        });
    };
    Panel::top("tree tabs")
        .frame(Frame::new().inner_margin(Margin::symmetric(12, 10)))
        .show_separator_line(false)
        .show(ui, |ui| ui.horizontal(tabs));
    match tab {
        Tab::Preview if is_plain && view.editor.tree().nodes().len() == 1 => {
            gallery::show(ui, view, examples)
        }
        Tab::Preview => state.preview.show(ui, view),
        _ => state.source.show(ui, view, tab),
    }
}

fn status(ui: &mut Ui, view: &ViewContext) {
    let tree = view.editor.tree();
    let status = Status {
        name: &view.workspace.name().title,
        size: &count(tree.nodes().len(), "node"),
        is_saved: view.editor.is_saved(),
        place: &format!(
            "{}   {}",
            tree.position(view.editor.cursor()),
            view.editor.current().brief()
        ),
    };
    status.show(ui, |_| {});
}
