//! Handles over the preview, to place, move and turn things and to draw their paths.

use bevy::math::Vec2;
use egui::{
    CursorIcon, Id, Key, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType,
    vec2,
};
use rules::meteor::Media;
use rules::meteor::design::forms::{Fields, designed, pushed};
use rules::meteor::design::{Formation, Group, Movement, Route, Wave};
use rules::ron_syntax::{self, Node};

use super::plan::{Dragged, Placed, Plan, point};
use crate::scenes::meteor::pictures::{self, Pose};
use crate::scenes::meteor::sim::outline;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::workshop::action::Action;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::theme::{self, DARK};
use crate::ui::{icon, keys};

/// Places snap to this many pixels, and headings to this many degrees, unless Shift is down.
const GRID: f32 = 10.0;
const ANGLE_STEP: f32 = 15.0;
/// How far the knob that turns a thing stands from it, in points.
const ARM: f32 = 30.0;

/// The field as the board shows it.
struct Board<'a> {
    ui: &'a Ui,
    viewport: &'a Viewport,
    plan: &'a Plan<'a>,
    media: &'a Media,
    /// Points for each of the field's pixels.
    scale: f32,
    is_exact: bool,
}

pub fn show(
    ui: &Ui,
    workshop: &Workshop,
    plan: &Plan,
    (viewport, tick): (&Viewport, u64),
    actions: &mut Vec<Action>,
) {
    let board = Board {
        ui,
        viewport,
        plan,
        media: &workshop.review.media,
        scale: viewport.scale / ui.ctx().zoom_factor(),
        is_exact: ui.input(|input| input.modifiers.shift),
    };
    let ground = ui.interact(ui.max_rect(), Id::new("workshop field"), Sense::CLICK);
    ground.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Field"));
    let (placed, pointer) = (plan.placed(), board.pointer());
    let chosen = placed
        .iter()
        .find(|it| Some(it.selection) == workshop.selected());
    if let Some((dragged, at)) = ground.dnd_release_payload::<Dragged>().zip(pointer) {
        plan.add(&dragged.0, at, workshop.held.unwrap_or(0), actions);
    }
    if let Some(chosen) = chosen.filter(|_| workshop.is_drawing_path) {
        board.show_path(chosen, actions);
        let ground = ground.on_hover_cursor(CursorIcon::Crosshair);
        let next = pointer
            .filter(|_| ground.clicked())
            .map(|at| at - chosen.position());
        actions.extend(
            next.and_then(|it| with_point(chosen, it))
                .map(|it| plan.write(it)),
        );
        return;
    }
    if ground.clicked() {
        actions.push(Action::Select(None));
    }
    // The large go first, so that the small ones on top of them can be reached.
    let mut frames = Vec::from_iter(placed.iter().map(|it| (board.frame_of(it), it)));
    frames.sort_by(|a, b| b.0.area().total_cmp(&a.0.area()));
    for (frame, entry) in frames {
        let is_chosen = Some(entry.selection) == workshop.selected();
        let time = entry.timing.map_or(0, |it| it.time.unwrap_or(u32::MAX));
        // A level's waves would hide each other, so only those about to come are shown.
        if is_chosen || (tick..tick + 180).contains(&time.into()) {
            board.show_entry(
                entry,
                frame,
                is_chosen,
                u64::from(time) != tick || time > 0,
                actions,
            );
        }
    }
    board.show_start(actions);
    if let Some(chosen) = chosen {
        board.show_path(chosen, actions);
        board.show_knob(chosen, actions);
        actions.extend(
            board
                .nudge()
                .map(|step| board.moved(chosen, chosen.position() + step)),
        );
    }
}

/// The level's text, with one more point on a placement's path.
fn with_point(entry: &Placed, next: Vec2) -> Option<String> {
    let is_first = entry.fields.get("path").is_none();
    let text = match entry.fields.get("path") {
        _ if is_first && next == Vec2::ZERO => return None,
        Some(path) => pushed(
            Fields::of_group(path, &Route::fields()).get("points")?,
            &point(next),
        ),
        None => entry.fields.with(
            "path",
            &format!("(points: [{}], smooth: true)", point(next)),
        ),
    };
    let speed = entry.spawn.speed.or(entry.thing.map(|thing| thing.speed));
    if is_first && speed.is_some_and(|speed| speed.greatest == 0.0) {
        return with_field(&text, entry, "speed", "3");
    }
    Some(text)
}

/// For a second change to a placement, whose nodes belong to the text before the first.
fn with_field(text: &str, entry: &Placed, field: &str, value: &str) -> Option<String> {
    let file = ron_syntax::parse(text).ok()?;
    let node = *file
        .find(entry.selection.list())?
        .listed()
        .get(entry.selection.index)?;
    Some(Fields::of_group(node, &Wave::fields()).with(field, value))
}

impl Board<'_> {
    fn to_screen(&self, place: Vec2) -> Pos2 {
        let (middle, way) = (self.viewport.frame.center(), place - self.viewport.centre);
        egui::pos2(middle.x, middle.y) / self.ui.ctx().zoom_factor()
            + vec2(way.x, -way.y) * self.scale
    }

    fn snapped(&self, place: Vec2) -> Vec2 {
        if self.is_exact {
            place.round()
        } else {
            (place / GRID).round() * GRID
        }
    }

    fn exact_pointer(&self) -> Option<Vec2> {
        let at = self.ui.ctx().pointer_interact_pos()? * self.ui.ctx().zoom_factor();
        Some(self.viewport.to_field(Vec2::new(at.x, at.y)))
    }

    fn pointer(&self) -> Option<Vec2> {
        self.exact_pointer().map(|place| self.snapped(place))
    }

    fn handle(&self, rect: Rect, id: Id, name: &str) -> Response {
        let response = self.ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        response.on_hover_cursor(CursorIcon::Grab)
    }

    /// Where a handle at `place` has been dragged to, wherever on it the drag began.
    fn dragged_to(&self, handle: &Response, place: Vec2) -> Option<Vec2> {
        if handle.drag_started() {
            let press =
                self.ui.input(|input| input.pointer.press_origin())? * self.ui.ctx().zoom_factor();
            let grip = self.viewport.to_field(Vec2::new(press.x, press.y)) - place;
            self.ui.data_mut(|data| data.insert_temp(handle.id, grip));
        }
        let grip: Vec2 = self.ui.data(|data| data.get_temp(handle.id))?;
        Some(self.snapped(self.exact_pointer()? - grip))
            .filter(|&to| handle.dragged() && to != place)
    }

    fn moved(&self, entry: &Placed, to: Vec2) -> Action {
        self.plan.write(
            entry
                .fields
                .with("at", &point(to - Vec2::from(entry.spawn.offset.0))),
        )
    }

    fn nudge(&self) -> Option<Vec2> {
        let arrows = [
            (Key::ArrowLeft, Vec2::NEG_X),
            (Key::ArrowRight, Vec2::X),
            (Key::ArrowUp, Vec2::Y),
            (Key::ArrowDown, Vec2::NEG_Y),
        ];
        let is_pressed = |key| self.ui.input(|input| input.key_pressed(key));
        let (_, way) = arrows.into_iter().find(|&(key, _)| is_pressed(key))?;
        keys::board_has_keys(self.ui.ctx()).then_some(way * if self.is_exact { 1.0 } else { GRID })
    }

    fn pose(&self, entry: &Placed, offset: Vec2, size: f32, length: Option<f32>) -> Pose {
        Pose {
            centre: self.to_screen(entry.position() + offset),
            size: size * self.scale,
            length: length.map(|own| entry.spawn.length.unwrap_or(own) * self.scale),
            heading: entry.heading(),
            opacity: 0.55,
        }
    }

    /// What can be grabbed of it, which is within the board even if it is not.
    fn frame_of(&self, entry: &Placed) -> Rect {
        let (size, length) = entry.thing.map_or((0.0, None), |it| (it.size, it.length));
        let along = entry.heading() + entry.thing.map_or(0.0, |it| it.tilt.to_radians());
        let mut frame = Rect::NOTHING;
        for (offset, _) in outline(entry.spawn, Vec2::from_angle(entry.heading())) {
            let pose = self.pose(entry, offset, size, length);
            let spine = egui::Vec2::angled(along).abs() * pose.length.unwrap_or(0.0);
            frame |= Rect::from_center_size(pose.centre, spine + egui::Vec2::splat(pose.size));
        }
        if let Formation::Scatter { size: Some(size) } = entry.spawn.formation {
            frame = Rect::from_center_size(frame.center(), egui::Vec2::from(size.0) * self.scale);
        }
        let middle = self.within(self.to_screen(entry.position()), 10.0);
        let least = Rect::from_center_size(middle, vec2(16.0, 16.0));
        let frame = if frame.intersects(least) {
            frame.union(least)
        } else {
            least
        };
        frame.expand(3.0).intersect(self.ui.max_rect())
    }

    /// The nearest point that is `margin` inside the board, which may be smaller than that.
    fn within(&self, point: egui::Pos2, margin: f32) -> egui::Pos2 {
        let room = self.ui.max_rect().shrink(margin);
        point.max(room.min).min(room.max)
    }

    /// One that is not on the field just now is drawn as a ghost.
    fn show_entry(
        &self,
        entry: &Placed,
        frame: Rect,
        is_chosen: bool,
        is_ghost: bool,
        actions: &mut Vec<Action>,
    ) {
        let painter = self.ui.painter();
        let ghosts = outline(entry.spawn, Vec2::from_angle(entry.heading()));
        for (offset, keyed) in ghosts.into_iter().filter(|_| is_ghost) {
            let keyed = keyed
                .zip(self.plan.stage.as_ref())
                .map(|(kind, it)| &**it.thing(kind));
            if let Some(thing) = keyed.or(entry.thing) {
                pictures::show(
                    painter,
                    self.pose(entry, offset, thing.size, thing.length),
                    thing,
                    self.media,
                );
            }
        }
        let handle = self.handle(frame, Id::new(entry.selection), &entry.title());
        let stroke = match (is_chosen, handle.hovered()) {
            (true, _) => Stroke::new(1.5, DARK.accent),
            (_, true) => Stroke::new(1.0, DARK.text),
            _ => Stroke::new(1.0, DARK.outline),
        };
        painter.rect_stroke(frame, 4, stroke, egui::StrokeKind::Middle);
        if !is_chosen && (handle.clicked() || handle.drag_started()) {
            actions.push(Action::Select(Some(entry.selection)));
        }
        let is_anywhere = matches!(
            entry.spawn.formation,
            Formation::Edge { .. } | Formation::Scatter { size: None }
        );
        let to = self
            .dragged_to(&handle, entry.position())
            .filter(|_| !is_anywhere);
        actions.extend(to.map(|to| self.moved(entry, to)));
    }

    fn dot(&self, at: Pos2, id: Id, name: &str) -> Response {
        let handle = self.handle(Rect::from_center_size(at, vec2(16.0, 16.0)), id, name);
        let radius = if handle.hovered() { 6.0 } else { 4.5 };
        self.ui
            .painter()
            .circle(at, radius, DARK.accent, Stroke::new(1.5, DARK.sunken));
        handle
    }

    /// It turns a thing. At a segment's end, it stretches it too.
    fn show_knob(&self, entry: &Placed, actions: &mut Vec<Action>) {
        let Some(thing) = entry.thing else { return };
        let (pose, tilt) = (
            self.pose(entry, Vec2::ZERO, thing.size, thing.length),
            thing.tilt.to_radians(),
        );
        let arm = pose
            .length
            .map_or(pose.size / 2.0 + ARM, |length| length / 2.0);
        let knob = pose.centre + egui::Vec2::angled(-pose.heading - tilt) * arm;
        self.ui
            .painter()
            .line_segment([pose.centre, knob], Stroke::new(1.0, DARK.accent));
        let handle = self.dot(knob, Id::new("workshop knob"), "Turn");
        let Some(way) = self
            .exact_pointer()
            .filter(|_| handle.dragged())
            .map(|it| it - entry.position())
        else {
            return;
        };
        let step = if self.is_exact { 1.0 } else { ANGLE_STEP };
        let degrees = ((way.to_angle() - tilt).to_degrees() / step).round() * step;
        let mut text = entry
            .fields
            .with("heading", &(degrees.rem_euclid(360.0) + 0.0).to_string());
        if thing.length.is_some() {
            let length = self.snapped(Vec2::splat(2.0 * way.length())).x.to_string();
            text = with_field(&text, entry, "length", &length).unwrap_or(text);
        }
        actions.extend((text != self.plan.file.text).then(|| self.plan.write(text)));
    }

    fn show_path(&self, entry: &Placed, actions: &mut Vec<Action>) {
        let own = entry.thing.and_then(|thing| match &thing.movement {
            Movement::Path(route) => Some(&**route),
            _ => None,
        });
        let Some(route) = entry.spawn.path.as_deref().or(own) else {
            return;
        };
        let at = |offset: [f32; 2]| entry.position() + Vec2::from(offset);
        let line = route
            .corners
            .iter()
            .map(|&(_, offset)| self.to_screen(at(offset)));
        self.ui
            .painter()
            .add(Shape::line(line.collect(), Stroke::new(1.5, DARK.accent)));
        let path = entry
            .fields
            .get("path")
            .map(|it| Fields::of_group(it, &Route::fields()));
        let written = path
            .and_then(|it| it.get("points"))
            .map(Node::listed)
            .unwrap_or_default();
        for (index, (node, offset)) in written.into_iter().zip(&route.points).enumerate() {
            let name = format!("Point {}", index + 1);
            let handle = self.dot(
                self.to_screen(at(offset.0)),
                Id::new(("workshop point", index)),
                &name,
            );
            let to = self.dragged_to(&handle, at(offset.0));
            actions.extend(to.map(|to| {
                self.plan
                    .write(node.replaced(&point(to - entry.position())))
            }));
        }
    }

    fn show_start(&self, actions: &mut Vec<Action>) {
        let Some(stage) = &self.plan.stage else {
            return;
        };
        let start = stage.design.start.map_or(Vec2::ZERO, |it| it.0.into());
        let below = self.to_screen(start)
            + vec2(
                0.0,
                stage.thing(stage.ships[0]).size * self.scale / 2.0 + 12.0,
            );
        let rect = Rect::from_center_size(self.within(below, 9.0), vec2(52.0, 18.0));
        let handle = self.handle(rect, Id::new("workshop start"), "Start");
        let (painter, colour) = (
            self.ui.painter(),
            if handle.hovered() {
                DARK.text
            } else {
                DARK.muted
            },
        );
        painter.rect_filled(rect, 9, DARK.sunken);
        let words = format!("{} Start", icon::FLAG);
        painter.text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            words,
            theme::semibold(11.0),
            colour,
        );
        let moved = self.dragged_to(&handle, start).and_then(|to| {
            ron_syntax::parse(&designed(&self.plan.file.text)?)
                .ok()?
                .with("start", &point(to))
        });
        actions.extend(moved.map(|text| self.plan.write(text)));
    }
}
