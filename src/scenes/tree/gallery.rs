//! The examples, and the page that offers them while the tree is empty.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use bevy::prelude::{App, Deref, OnEnter, ResMut, Resource, Update};
use egui::{
    Align2, CursorIcon, Frame, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use rules::problem::Problem;
use rules::tree::layout::Layout;
use rules::tree::{self, Format, Opened, ROOT, Tree};

use super::drag::{self, Mark};
use super::files::Start;
use super::modena::{self, Placement};
use super::screen::Desk;
use crate::app::{Scene, Shell, Task, embedded};
use crate::ui::theme::{self, RADIUS};
use crate::ui::{icon, paint, widgets};

const FOLDER: &str = "trees";
const GAP: f32 = 10.0;
const CAPTION_HEIGHT: f32 = 28.0;
/// A larger example gets no picture, which would be laid out on every frame.
const MOST_NODES_PICTURED: usize = 500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Examples>()
        .add_systems(OnEnter(Scene::Tree), find_examples)
        .add_systems(Update, collect_examples);
}

type ByName = BTreeMap<String, Result<Tree, Vec<Problem>>>;

/// One in the home folder wins over a built-in one of the same name.
#[derive(Resource, Default, Deref)]
pub struct Examples {
    #[deref]
    by_name: ByName,
    reading: Option<Task<ByName>>,
}

/// The built-in examples are there at once. The home's may be large, and follow.
fn find_examples(shell: Shell, mut examples: ResMut<Examples>) {
    let named = |path: &Path, opened: Result<Opened, Vec<Problem>>| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        (name.into_owned(), opened.map(|opened| opened.tree))
    };
    let built_in = embedded::levels_under(FOLDER).into_iter();
    let mut all: ByName = built_in
        .map(|(path, bytes)| named(path, tree::read(path, bytes)))
        .collect();
    if examples.is_empty() {
        examples.by_name = all.clone();
    }
    let folder = shell.home.levels().join(FOLDER);
    examples.reading = Some(Task::spawn(&shell.ctx(), move |_| {
        let paths = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let trees =
            paths.filter(|path| path.is_file() && Format::for_path(path) == Some(Format::Text));
        all.extend(trees.map(|path| named(&path, tree::open(&path))));
        all
    }));
}

fn collect_examples(mut examples: ResMut<Examples>) {
    if let Some(all) = Task::finished(&mut examples.reading) {
        examples.by_name = all;
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, examples: &Examples) {
    let colours = theme::palette(ui.ctx());
    let is_roomy = ui.available_height() > 480.0;
    ScrollArea::vertical()
        .id_salt("tree gallery")
        .auto_shrink(false)
        .show(ui, |ui| {
            Frame::new()
                .inner_margin(egui::Margin::symmetric(12, 2))
                .show(ui, |ui| {
                    let (well, _) = ui.allocate_exact_size(
                        vec2(ui.available_width(), if is_roomy { 190.0 } else { 68.0 }),
                        Sense::hover(),
                    );
                    let painter = ui.painter();
                    painter.rect(
                        well,
                        RADIUS,
                        colours.surface,
                        Stroke::new(1.0, colours.outline),
                        StrokeKind::Inside,
                    );
                    let middle = well.center() + vec2(0.0, if is_roomy { 28.0 } else { 0.0 });
                    if is_roomy {
                        painter.text(
                            middle - vec2(0.0, 62.0),
                            Align2::CENTER_CENTER,
                            icon::APP_WINDOW,
                            theme::regular(52.0),
                            colours.accent,
                        );
                    }
                    painter.text(
                        middle - vec2(0.0, 12.0),
                        Align2::CENTER_CENTER,
                        "An empty window",
                        theme::display(20.0),
                        colours.text,
                    );
                    let advice =
                        "Start with a VBox or an HBox from the palette: click it, or drag it here.";
                    painter.text(
                        middle + vec2(0.0, 14.0),
                        Align2::CENTER_CENTER,
                        advice,
                        theme::regular(13.5),
                        colours.muted,
                    );
                    if drag::pointer_in(ui, well).is_some() {
                        drag::offer(
                            ui,
                            desk,
                            desk.editor.tree().last_slot(ROOT),
                            Mark::Frame(well),
                        );
                    }

                    widgets::section(ui, "Or open an example");
                    let width = ((ui.available_width() - 2.0 * GAP) / 3.0).floor().max(1.0);
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
                        for (name, tree) in examples.iter() {
                            if card(
                                ui,
                                vec2(width, if is_roomy { 176.0 } else { 88.0 }),
                                name,
                                tree.as_ref().ok(),
                            )
                            .clicked()
                            {
                                desk.actions.push(Start::Example(name.clone()).into());
                            }
                        }
                    });
                });
        });
}

fn card(ui: &mut Ui, size: egui::Vec2, name: &str, tree: Option<&Tree>) -> Response {
    let colours = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    widgets::focus_ring(ui, &response, RADIUS);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter_at(rect);
    let (fill, edge) = if response.hovered() {
        (colours.raised, colours.accent)
    } else {
        (colours.surface, colours.outline)
    };
    painter.rect(
        rect,
        RADIUS,
        fill,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    let (top, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let caption = caption.shrink2(vec2(10.0, 0.0));
    let name = paint::elided(
        &painter,
        name,
        theme::semibold(13.0),
        colours.text,
        caption.width(),
        1,
    );
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(name.size(), caption)
            .min,
        name,
        colours.text,
    );
    let picture = Rect::from_min_max(top.min + vec2(8.0, 8.0), top.max - vec2(8.0, 0.0));
    match tree {
        Some(tree) if tree.nodes().len() <= MOST_NODES_PICTURED && picture.is_positive() => {
            // What does not fit at a size that can be read is cut off.
            let layout = Layout::new(tree, &*modena::FONT);
            let [width, height] = layout.preferred_size().map(|side| side.max(1) as f32);
            let zoom = (((picture.size() / vec2(width, height)).min_elem() * 20.0).floor() / 20.0)
                .clamp(0.4, 1.0);
            let window = (picture.size() / zoom).max(vec2(width, height));
            painter.rect_filled(picture, 3, modena::BACKGROUND);
            let bounds = layout.arrange([window.x as i64, window.y as i64]);
            modena::paint_controls(
                &painter.with_clip_rect(picture),
                tree,
                &bounds,
                Placement {
                    origin: picture.min,
                    zoom,
                },
            );
        }
        _ => {
            let sign = if tree.is_some() {
                icon::TREE_STRUCTURE
            } else {
                icon::WARNING
            };
            painter.text(
                picture.center(),
                Align2::CENTER_CENTER,
                sign,
                theme::regular(32.0),
                colours.muted,
            );
        }
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}
