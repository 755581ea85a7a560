//! Lays out the panels, and keeps what they remember between frames.

use bevy::prelude::{
    App, IntoScheduleConfigs, MessageWriter, OnExit, Res, ResMut, Resource, in_state,
};
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align, Frame, Layout, Margin, Panel, Ui, vec2};
use rules::text::count;
use rules::tree::{Editor, Format};

use super::action::Action;
use super::files::{FileAction, Opening};
use super::gallery::{self, Examples};
use super::outline::Outline;
use super::preview::Preview;
use super::questions::{self, Question};
use super::source::Source;
use super::typeahead::Typeahead;
use super::{Document, NAME, commands, drag, inspector, palette};
use crate::app::{Scene, Shell, Task};
use crate::ui::editor::Status;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{UiSet, command, form, frame, keys, menu, widgets};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(OnExit(Scene::Tree), |mut view: ResMut<View>| {
            view.typeahead = Typeahead::default()
        })
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(UiSet::Scene).run_if(in_state(Scene::Tree)),
        );
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Preview,
    Text,
    Fxml,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Search,
    Text,
}

#[derive(Resource, Default)]
pub struct View {
    pub tab: Tab,
    pub outline: Outline,
    pub question: Option<Question>,
    /// The field that takes the keyboard on the next frame.
    pub focus: Option<Field>,
    /// A large file that is being read.
    pub opening: Option<Task<Opening>>,
    pub preview: Preview,
    source: Source,
    typeahead: Typeahead,
    /// Whether the panels scroll to the cursor on the next frame.
    reveal: bool,
}

impl View {
    pub fn reveal_cursor(&mut self, editor: &Editor) {
        self.outline.unfold_to_cursor(editor);
        self.reveal = true;
    }
}

/// What every panel is given: the work to show, and a place for what the user does.
pub struct Desk<'frame> {
    pub document: &'frame Document,
    pub editor: &'frame Editor,
    pub actions: Vec<Action>,
    pub reveal: bool,
    pub focus: Option<Field>,
}

fn draw(
    document: Res<Document>,
    examples: Res<Examples>,
    mut view: ResMut<View>,
    mut shell: Shell,
    mut writer: MessageWriter<Action>,
) {
    let (ctx, view) = (shell.ctx(), &mut *view);
    let desk = &mut Desk {
        document: &document,
        editor: document.editor(),
        actions: Vec::new(),
        reveal: std::mem::take(&mut view.reveal),
        focus: view.focus.take(),
    };
    if shell.picker.is_open() || shell.dialogs.is_open() || shell.navigation.is_busy() {
        view.typeahead = Typeahead::default();
    } else {
        view.typeahead.pace(&ctx);
    }
    let menus = commands::menus(desk.editor, shell.settings.recent(NAME), &examples);
    if view.question.is_none() {
        commands::read_keys(&ctx, &menus, &mut desk.actions);
    }
    if !view.outline.query.is_empty() && keys::escape(&ctx) {
        view.outline.query.clear();
    }

    let ui = &mut frame::root(&ctx);
    let buttons = [commands::SAVE, command::UNDO, command::REDO];
    desk.actions
        .extend(menu::bar(ui, &mut shell, Scene::Tree, &menus, &buttons));
    status(ui, desk);
    panels(ui, desk, view);
    frame::board(ui, |ui| board(ui, desk, view, &examples));
    drag::show_cargo(&ctx, desk.editor);
    questions::show(&ctx, desk, &mut view.question);
    form::wait_for(&ctx, "Opening the tree", &mut view.opening);
    writer.write_batch(desk.actions.drain(..));
}

/// A narrow window has no room for a third column, so there the tools go under the board.
fn panels(ui: &mut Ui, desk: &mut Desk, view: &mut View) {
    let compact = frame::is_compact(ui.ctx());
    let surface = Frame::new()
        .fill(theme::palette(ui.ctx()).surface)
        .inner_margin(12);
    let outline = Panel::left("tree outline")
        .frame(surface)
        .resizable(false)
        .exact_size(if compact { 244.0 } else { 284.0 });
    outline.show(ui, |ui| view.outline.show(ui, desk));
    let bounds = view.preview.bounds(desk.document)[desk.editor.cursor()];
    if compact {
        Panel::bottom("tree tools")
            .frame(surface)
            .resizable(false)
            .exact_size(172.0)
            .show(ui, |ui| {
                ui.columns(2, |columns| {
                    palette::show(&mut columns[0], desk);
                    inspector::show(&mut columns[1], desk);
                });
            });
    } else {
        frame::right_panel(ui, |ui| {
            palette::show(ui, desk);
            inspector::show(ui, desk);
            inspector::show_facts(ui, desk, bounds);
        });
    }
}

fn board(ui: &mut Ui, desk: &mut Desk, view: &mut View, examples: &Examples) {
    let strip = Frame::new().inner_margin(Margin::symmetric(12, 10));
    Panel::top("tree tabs")
        .frame(strip)
        .show_separator_line(false)
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.allocate_ui(vec2(264.0, CONTROL_HEIGHT), |ui| {
                    desk.reveal |= widgets::segmented(
                        ui,
                        &mut view.tab,
                        &commands::TABS.map(|(tab, command)| (tab, command.label)),
                    );
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if commands::EXPORT.primary_button(ui, true) {
                        desk.actions.push(FileAction::Export.into());
                    }
                    if view.tab != Tab::Preview {
                        view.source.copy_button(ui);
                    }
                });
            });
        });
    match view.tab {
        Tab::Preview if desk.editor.tree().nodes().len() == 1 => gallery::show(ui, desk, examples),
        Tab::Preview => view.preview.show(ui, desk),
        Tab::Text => view.source.show(ui, desk, Format::Text),
        Tab::Fxml => view.source.show(ui, desk, Format::Fxml),
    }
}

fn status(ui: &mut Ui, desk: &Desk) {
    let tree = desk.editor.tree();
    let status = Status {
        name: &desk.document.title(),
        size: &count(tree.nodes().len(), "node"),
        is_saved: desk.editor.is_saved(),
        place: &format!(
            "{}   {}",
            tree.position(desk.editor.cursor()),
            desk.editor.current().brief()
        ),
    };
    status.show(ui, |_| {});
}
