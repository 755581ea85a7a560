//! Lays out the panels, and keeps what they remember between frames.

use bevy::prelude::{
    App, IntoScheduleConfigs, MessageWriter, OnExit, Res, ResMut, Resource, in_state,
};
use bevy_egui::EguiPrimaryContextPass;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Align, Frame, Label, Layout, Margin, Panel, Response, RichText, Ui, vec2};
use rules::text::thousands;
use rules::tree::{Editor, Format};

use super::action::Action;
use super::gallery::{self, Examples};
use super::outline::Outline;
use super::preview::Preview;
use super::questions::{self, Question};
use super::source::Source;
use super::typeahead::Typeahead;
use super::{Document, commands, drag, inspector, palette};
use crate::app::{Scene, Shell};
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{UiSet, frame, icon, keys, widgets};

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
    preview: Preview,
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
    if view.question.is_none() {
        commands::read_keys(&ctx, &mut desk.actions);
    }
    if !view.outline.query.is_empty() && keys::escape(&ctx) {
        view.outline.query.clear();
    }

    let ui = &mut frame::root(&ctx);
    let settings = shell.settings.clone();
    frame::menu_bar(ui, &mut shell, Scene::Tree, |ui| {
        commands::menus(ui, desk.editor, &settings, &examples, &mut desk.actions)
    });
    frame::status_bar(ui, |ui| status(ui, desk));
    panels(ui, desk, view);
    frame::board(ui, |ui| board(ui, desk, view, &examples));
    drag::show_cargo(&ctx, desk.editor);
    questions::show(&ctx, desk, &mut view.question);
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
                        &[
                            (Tab::Preview, "Preview"),
                            (Tab::Text, "Text file"),
                            (Tab::Fxml, "FXML"),
                        ],
                    );
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (export, action) = commands::EXPORT;
                    if export.primary_button(ui, true) {
                        desk.actions.push(action);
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
    ui.label(RichText::new(rules::text::clip(&desk.document.title())).font(theme::semibold(12.5)));
    if !desk.editor.is_saved() {
        ui.colored_label(
            theme::palette(ui.ctx()).warning,
            format!("{} Not saved", icon::PENCIL_SIMPLE),
        );
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let count = tree.nodes().len() as u64;
        ui.weak(format!(
            "{} {}",
            thousands(count),
            if count == 1 { "node" } else { "nodes" }
        ));
        ui.separator();
        let cursor = format!(
            "{}   {}",
            tree.position(desk.editor.cursor()),
            desk.editor.current().brief()
        );
        ui.add(Label::new(RichText::new(cursor).weak()).truncate());
    });
}

/// Gives a text field the keyboard with its text selected, and none of its earlier undo steps.
pub fn start_typing(field: &Response, text: &str) {
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(&field.ctx, field.id);
    field.request_focus();
    field.ctx.request_repaint();
}
