//! The page that offers the examples while the tree is empty.

use egui::{
    Align2, CursorIcon, Frame, Margin, Painter, Rect, Response, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use rules::tree::layout::Layout;
use rules::tree::{ROOT, Spot, Tree};

use super::context::ViewContext;
use super::drag::{self, DropMark};
use super::modena::{self, Placement};
use super::node_rects::NodeRects;
use super::skins;
use crate::scenes::tree::action::Action;
use crate::scenes::tree::state::Examples;
use crate::ui::theme::{self, RADIUS};
use crate::ui::{icon, paint, widgets};

const GAP: f32 = 10.0;
const CAPTION_HEIGHT: f32 = 28.0;
/// A larger example gets no picture, which would be laid out on every frame.
const MOST_NODES_PICTURED: usize = 500;

pub fn show(ui: &mut Ui, view: &mut ViewContext, examples: &Examples) {
    let is_roomy = ui.available_height() > 480.0;
    let page = |ui: &mut Ui| {
        empty_window(ui, view, is_roomy);
        widgets::section(ui, "Or open an example");
        let width = ((ui.available_width() - 2.0 * GAP) / 3.0).floor().max(1.0);
        let size = vec2(width, if is_roomy { 176.0 } else { 88.0 });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            let mut trees = Vec::from_iter(&examples.trees);
            trees.sort_by_key(|(_, tree)| tree.as_ref().is_ok_and(Tree::is_plain));
            for (name, tree) in trees {
                if card(ui, size, name, tree.as_ref().ok()).clicked() {
                    view.actions.push(Action::OpenExample(name.clone()));
                }
            }
        });
    };
    let margin = Frame::new().inner_margin(Margin::symmetric(12, 2));
    let area = ScrollArea::vertical().id_salt("tree gallery");
    area.auto_shrink(false).show(ui, |ui| margin.show(ui, page));
}

/// Says how to start, and takes a drop.
fn empty_window(ui: &mut Ui, view: &mut ViewContext, is_roomy: bool) {
    let colours = theme::palette(ui.ctx());
    let (height, middle) = if is_roomy { (150.0, 30.0) } else { (68.0, 0.0) };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, edge) = (ui.painter(), Stroke::new(1.0, colours.outline));
    painter.rect(rect, RADIUS, colours.surface, edge, StrokeKind::Inside);
    let line = |y: f32, text, font, colour| {
        let place = rect.center() + vec2(0.0, middle + y);
        painter.text(place, Align2::CENTER_CENTER, text, font, colour);
    };
    if is_roomy {
        line(
            -62.0,
            icon::APP_WINDOW,
            theme::regular(52.0),
            colours.accent,
        );
    }
    line(-12.0, "An empty window", theme::display(20.0), colours.text);
    let advice = "Start with a VBox or an HBox from the palette: click it, or drag it here.";
    line(14.0, advice, theme::regular(13.5), colours.muted);
    if drag::pointer_in(ui, rect).is_some() {
        let slot = view.editor.tree().last_slot(ROOT);
        drag::offer(ui, view, slot, Spot::Any, DropMark::Frame(rect));
    }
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
    let edge = Stroke::new(1.0, edge);
    painter.rect(rect, RADIUS, fill, edge, StrokeKind::Inside);
    let (top, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let (caption, font) = (caption.shrink2(vec2(10.0, 0.0)), theme::semibold(13.0));
    let name = paint::elided(&painter, name, font, colours.text, caption.width(), 1);
    let place = Align2::LEFT_CENTER.align_size_within_rect(name.size(), caption);
    painter.galley(place.min, name, colours.text);
    let picture = Rect::from_min_max(top.min + vec2(8.0, 8.0), top.max - vec2(8.0, 0.0));
    let paint_icon = |icon| {
        let (middle, font) = (picture.center(), theme::regular(32.0));
        painter.text(middle, Align2::CENTER_CENTER, icon, font, colours.muted);
    };
    match tree {
        Some(tree) if tree.nodes().len() <= MOST_NODES_PICTURED && picture.is_positive() => {
            paint_thumbnail(&painter.with_clip_rect(picture), tree, picture)
        }
        Some(_) => paint_icon(icon::TREE_STRUCTURE),
        None => paint_icon(icon::WARNING),
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// What does not fit at a size that can be read is cut off.
fn paint_thumbnail(painter: &Painter, tree: &Tree, rect: Rect) {
    let layout = Layout::new(tree, &modena::FONTS);
    let size = egui::Vec2::from(layout.preferred_size().map(|side| side.max(1) as f32));
    let zoom = (((rect.size() / size).min_elem() * 20.0).floor() / 20.0).clamp(0.3, 1.0);
    let (window, origin) = ((rect.size() / zoom).max(size), rect.min);
    painter.rect_filled(rect, 3, modena::BACKGROUND);
    let arrangement = &layout.arrange([window.x as i64, window.y as i64], ROOT, &modena::FONTS);
    let placement = Placement { origin, zoom };
    skins::paint(
        painter,
        &NodeRects {
            tree,
            layout: &layout,
            arrangement,
            placement,
        },
    );
}
