//! The live preview: a window that can be resized, with the tree laid out as JavaFX would.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, CornerRadius, CursorIcon, DragValue, Event, Frame, Key, Margin, Painter, Panel, Rect,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use rules::tree::layout::{Arrangement, Layout, Pair};
use rules::tree::{ACROSS, DOWN, ROOT, Skin};

use super::cached::Cached;
use super::context::ViewContext;
use super::kinds::icon_of;
use super::modena::{self, Placement};
use super::node_rects::NodeRects;
use super::{drag, dropping, skins};
use crate::app::Document;
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::scenes::tree::state::Workspace;
use crate::ui::theme::{self, RADIUS};
use crate::ui::widgets;
use crate::ui::zoom::{self, Zoom};
use crate::ui::{Command, icon};

const ZOOMS: [f32; 14] = [
    0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.25, 1.5, 2.0, 3.0,
];
const CLOSEST_FIT: f32 = 2.0;
/// Text is unreadable at a lower zoom, so a window that does not fit at this one scrolls.
const FARTHEST_FIT: f32 = 0.4;
/// A small tree's window is drawn at least this large, to leave room to drop things.
const SMALLEST_WINDOW: Pair = [120, 60];
const LARGEST_SIDE: i64 = 10_000;
const TITLE_HEIGHT: f32 = 26.0;
/// The space round the window.
const MARGIN: f32 = 16.0;
const HANDLE: f32 = 12.0;

const NATURAL_SIZE: Command = Command::new("Natural size", icon::ARROW_COUNTER_CLOCKWISE)
    .hint("The size at which JavaFX opens the window");
const SHOW_BOXES: Command =
    Command::new("Show boxes", icon::BOUNDING_BOX).hint("Outline every container");

#[derive(Default)]
pub struct Preview {
    /// The window's size, once the user has chosen one, and the zoom at that time. Fitting zooms
    /// no further in than that, or a window that is made smaller would look as large as before.
    resized: Option<(Pair, f32)>,
    /// The zoom, once the user has chosen one. Until then the window fits the board.
    zoom: Option<f32>,
    last_zoom: f32,
    show_boxes: bool,
    /// During a resize the window neither moves nor zooms, so its edge stays under the pointer.
    while_resizing: Option<Placement>,
    layout: Cached<u64, Arc<Layout>>,
    /// By the revision, the window's size, and the tab that the cursor is in.
    arrangement: Cached<(u64, Pair, usize), Arc<Arrangement>>,
}

impl Preview {
    pub fn laid_out(&mut self, workspace: &Workspace) -> (Arc<Layout>, Arc<Arrangement>) {
        let (tree, cursor, revision) = (
            workspace.editor.tree(),
            workspace.editor.cursor(),
            workspace.revision(),
        );
        let layout = self
            .layout
            .get(revision, || Layout::new(tree, &modena::FONTS).into());
        let size = self
            .resized
            .map_or(layout.preferred_size(), |(size, _)| size);
        let is_tab = |&node: &usize| layout.spec(node).skin == Skin::Header;
        let tab = std::iter::once(cursor)
            .chain(tree.ancestors(cursor))
            .find(is_tab)
            .unwrap_or(ROOT);
        let arrangement = self.arrangement.get((revision, size, tab), || {
            layout.arrange(size, tab, &modena::FONTS).into()
        });
        (layout.clone(), arrangement.clone())
    }

    pub fn zoom(&mut self, zoom: Zoom) {
        let now = self.zoom.unwrap_or(self.last_zoom);
        self.zoom = match zoom {
            Zoom::In => ZOOMS.into_iter().find(|&other| other > now).or(self.zoom),
            Zoom::Out => ZOOMS.into_iter().rfind(|&other| other < now).or(self.zoom),
            Zoom::Fit => None,
        };
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let (layout, arrangement) = self.laid_out(view.workspace);
        let size = arrangement.nodes[ROOT].bounds.size;
        asides(ui, view);
        let shown = vec2(
            size[ACROSS].max(SMALLEST_WINDOW[ACROSS]) as f32,
            size[DOWN].max(SMALLEST_WINDOW[DOWN]) as f32,
        );
        let surround = vec2(2.0 * MARGIN, 2.0 * MARGIN + TITLE_HEIGHT);
        let toolbar = Panel::bottom("tree preview tools")
            .frame(Frame::new().inner_margin(Margin::symmetric(12, 6)))
            .show_separator_line(false);
        let most_that_fits =
            ((ui.available_size() - surround - vec2(0.0, 42.0)) / shown).min_elem();
        let closest = self
            .resized
            .map_or(CLOSEST_FIT, |(_, zoom)| zoom.clamp(1.0, CLOSEST_FIT));
        let fitting = ZOOMS
            .into_iter()
            .rfind(|&zoom| zoom <= most_that_fits.min(closest))
            .unwrap_or_default()
            .max(FARTHEST_FIT);
        let zoom = self
            .while_resizing
            .map(|placement| placement.zoom)
            .or(self.zoom)
            .unwrap_or(fitting);
        let mut zooms = zoom_requests(ui);
        toolbar.show(ui, |ui| {
            ui.horizontal(|ui| self.tools(ui, size, zoom, &mut zooms))
        });
        view.actions.extend(zooms.into_iter().map(Action::Zoom));

        if std::mem::replace(&mut self.last_zoom, zoom) != zoom {
            view.requests.push(ViewRequest::ScrollToCursor);
        }
        let room = ui.available_size();
        ScrollArea::both()
            .id_salt("tree preview")
            .auto_shrink(false)
            .animated(false)
            .show(ui, |ui| {
                let (board, _) =
                    ui.allocate_exact_size((shown * zoom + surround).max(room), Sense::hover());
                let centred =
                    (board.center() - (shown * zoom - vec2(0.0, TITLE_HEIGHT)) / 2.0).round();
                let placement = self.while_resizing.unwrap_or(Placement {
                    origin: centred,
                    zoom,
                });
                let window = Rect::from_min_size(placement.origin, shown * zoom);
                paint_window(ui.painter(), window, &view.workspace.name().title);
                let rects = NodeRects {
                    tree: view.editor.tree(),
                    layout: &layout,
                    arrangement: &arrangement,
                    placement,
                };
                self.content(ui, view, &rects, window);
                self.resize_handles(ui, placement, window, size);
            });
    }

    fn tools(&mut self, ui: &mut Ui, mut size: Pair, zoom: f32, zooms: &mut Vec<Zoom>) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (axis, name) in [(ACROSS, "Width "), (DOWN, "Height ")] {
            let field = DragValue::new(&mut size[axis])
                .range(SMALLEST_WINDOW[axis]..=LARGEST_SIDE)
                .clamp_existing_to_range(false);
            let field = ui.add(field.prefix(name).update_while_editing(false));
            if widgets::named(field, &format!("{name}of the window")).changed() {
                self.resized = Some((size, zoom));
            }
        }
        if NATURAL_SIZE.icon_button(ui, self.resized.is_some()) {
            self.resized = None;
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            let applies = |request| match request {
                Zoom::In => zoom < ZOOMS[ZOOMS.len() - 1],
                Zoom::Out => zoom > ZOOMS[0],
                Zoom::Fit => self.zoom.is_some(),
            };
            zooms.extend(zoom::buttons(ui, applies));
            ui.add_sized(
                vec2(42.0, 20.0),
                egui::Label::new(format!("{:.0}%", zoom * 100.0)),
            );
            self.show_boxes ^= SHOW_BOXES.toggle_button(ui, self.show_boxes);
        });
    }

    fn content(&self, ui: &Ui, view: &mut ViewContext, rects: &NodeRects, window: Rect) {
        let cursor = view.editor.cursor();
        let response = ui.interact(window, ui.id().with("window"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Preview window"));
        // By the time that a drag starts, the pointer has left the place where it was pressed.
        let pressed_at = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started());
        let point = pressed_at
            .or(response.interact_pointer_pos())
            .or(response.hover_pos());
        let pointed = point.map(|point| rects.node_at(point, &[]));
        let grip = point
            .zip(pointed)
            .map(|(point, node)| (point - rects.rect(node).min) / rects.placement.zoom);
        let grip = grip.unwrap_or_default().round();
        drag::handle_node(&response, view, pointed, [grip.x as i64, grip.y as i64]);

        let painter = ui.painter_at(window);
        skins::paint(&painter, rects);
        let grids = [
            Some(cursor),
            rects.tree.parent(cursor),
            pointed.filter(|_| drag::item(ui.ctx()).is_some()),
        ];
        grids
            .into_iter()
            .flatten()
            .for_each(|grid| rects.paint_cells(&painter, grid));
        rects.paint_boxes(&painter, self.show_boxes || drag::item(ui.ctx()).is_some());
        // Frames lie outside their nodes, to hide none of the text.
        let frames = ui.painter_at(window.expand(2.0));
        let hovered = pointed
            .filter(|_| !response.dragged())
            .map(|node| (node, 1.0));
        let selected = view
            .editor
            .selection()
            .iter()
            .filter(|&&node| rects.is_shown(node));
        for (node, width) in hovered.into_iter().chain(selected.map(|&node| (node, 2.0))) {
            let rect = if node == ROOT {
                window
            } else {
                rects.rect(node)
            };
            frames.rect_stroke(
                rect,
                2,
                Stroke::new(width, modena::FOCUS),
                StrokeKind::Outside,
            );
        }
        if view.wants(ViewRequest::ScrollToCursor)
            && rects.is_shown(cursor)
            && !ui.clip_rect().intersects(rects.rect(cursor))
        {
            ui.scroll_to_rect(rects.rect(cursor).expand(MARGIN), None);
        }
        if let Some(pointer) = drag::pointer_in(ui, window.expand(MARGIN)) {
            dropping::offer(ui, view, rects, pointer, window);
        }
    }

    fn resize_handles(&mut self, ui: &Ui, placement: Placement, window: Rect, mut size: Pair) {
        let colours = theme::palette(ui.ctx());
        self.while_resizing = None;
        for (name, corner, extent, axes, icon) in [
            (
                "Resize width",
                window.right_top(),
                vec2(HANDLE, window.height()),
                &[ACROSS][..],
                CursorIcon::ResizeHorizontal,
            ),
            (
                "Resize height",
                window.left_bottom(),
                vec2(window.width(), HANDLE),
                &[DOWN],
                CursorIcon::ResizeVertical,
            ),
            (
                "Resize",
                window.max,
                Vec2::splat(HANDLE + 4.0),
                &[ACROSS, DOWN],
                CursorIcon::ResizeNwSe,
            ),
        ] {
            let rect = Rect::from_min_size(corner, extent);
            let handle = ui
                .interact(rect, ui.id().with(name), Sense::DRAG)
                .on_hover_and_drag_cursor(icon);
            handle.widget_info(|| WidgetInfo::labeled(WidgetType::ResizeHandle, true, name));
            let grip = Rect::from_center_size(
                rect.center(),
                (extent - Vec2::splat(8.0)).min(Vec2::splat(32.0)),
            );
            ui.painter().rect_filled(
                grip,
                4,
                if handle.hovered() || handle.dragged() {
                    colours.accent
                } else {
                    colours.muted
                },
            );
            if handle.dragged() {
                self.while_resizing = Some(placement);
            }
            if let Some(pointer) = handle
                .interact_pointer_pos()
                .filter(|_| handle.drag_delta() != Vec2::ZERO)
            {
                let wanted =
                    (pointer - window.min - Vec2::splat(extent.min_elem() / 2.0)) / placement.zoom;
                for &axis in axes {
                    size[axis] =
                        (wanted[axis].round() as i64).clamp(SMALLEST_WINDOW[axis], LARGEST_SIDE);
                }
                self.resized = Some((size, placement.zoom));
                ui.ctx().request_repaint();
            } else if handle.drag_stopped() {
                ui.ctx().request_repaint();
            }
        }
    }
}

/// Comments, definitions and scripts take no room in a window, so they are listed above it.
fn asides(ui: &mut Ui, view: &mut ViewContext) {
    const MOST_LISTED: usize = 20;
    let nodes = view
        .editor
        .tree()
        .fxml()
        .map_or(&[][..], |_| view.editor.tree().nodes());
    let mut asides = nodes
        .iter()
        .filter(|node| node.element.is_inert())
        .take(MOST_LISTED)
        .peekable();
    if asides.peek().is_none() {
        return;
    }
    let list = |ui: &mut Ui| {
        ui.add_space(12.0);
        widgets::caption(ui, "Also in the file");
        for node in asides {
            let words = if node.kind == rules::tree::Kind::Comment {
                node.text.trim()
            } else {
                node.name()
            };
            let words = String::from_iter(words.chars().take_while(|it| !it.is_control()).take(24));
            if ui
                .small_button(format!("{} {words}", icon_of(node.kind)))
                .clicked()
            {
                view.actions.push(Action::Select(node.key));
            }
        }
    };
    ScrollArea::horizontal()
        .id_salt("tree asides")
        .show(ui, |ui| ui.horizontal(list));
}

/// This frame's zoom keys, and its turns of the wheel with Ctrl. The wheel alone scrolls.
fn zoom_requests(ui: &Ui) -> Vec<Zoom> {
    let mut zooms: Vec<_> = std::iter::from_fn(|| zoom::pressed(ui.ctx())).collect();
    // Here 0 needs no Ctrl, as no other command uses it.
    if Command::new("", "").key(Key::Num0).pressed(ui.ctx()) {
        zooms.push(Zoom::Fit);
    }
    let turn = |event: &Event| match event {
        Event::MouseWheel {
            delta, modifiers, ..
        } if modifiers.command && delta.y != 0.0 => {
            Some(if delta.y > 0.0 { Zoom::In } else { Zoom::Out })
        }
        _ => None,
    };
    if ui.rect_contains_pointer(ui.max_rect()) {
        zooms.extend(ui.input(|input| input.events.iter().find_map(turn)));
    }
    zooms
}

/// The frame and the background of a window whose content fills `content`.
fn paint_window(painter: &Painter, content: Rect, title: &str) {
    let colours = theme::palette(painter.ctx());
    let bar = Rect::from_min_max(
        content.left_top() - vec2(0.0, TITLE_HEIGHT),
        content.right_top(),
    );
    let top_corners = CornerRadius {
        nw: RADIUS,
        ne: RADIUS,
        sw: 0,
        se: 0,
    };
    painter.rect_filled(bar, top_corners, colours.hover);
    painter.rect_filled(content, 0, modena::BACKGROUND);
    painter.rect_stroke(
        bar.union(content),
        top_corners,
        Stroke::new(1.0, colours.outline),
        StrokeKind::Outside,
    );
    let caption = format!("{}  {title}", icon::APP_WINDOW);
    let mut caption = LayoutJob::simple_singleline(caption, theme::semibold(12.5), colours.text);
    caption.wrap = TextWrapping::truncate_at_width(bar.width() - 14.0);
    let caption = painter.layout_job(caption);
    painter.galley(
        bar.left_center() + vec2(9.0, -caption.size().y / 2.0),
        caption,
        colours.text,
    );
}
