//! Paints each node as JavaFX's default style does.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, Vec2, vec2,
};
use rules::tree::layout::{shown_text, text_inset};
use rules::tree::literals::Rgba;
use rules::tree::spec::Spec;
use rules::tree::{ACROSS, Chrome, DOWN, Kind, Skin};

use super::modena::{self, BORDER, FOCUS, FONTS, PROMPT, TEXT};
use super::node_rects::NodeRects;
use crate::ui::theme::{self, rgb};
use crate::ui::{icon, paint};

const FACE: [Color32; 2] = [rgb(0xEFEFEF), rgb(0xD9D9D9)];
const TRACK: Color32 = rgb(0xDDDDDD);
const STAND_IN: Color32 = rgb(0x7A5EA8);
/// Only this much of a text is drawn: more never fits on screen at a readable size.
const LONGEST_DRAWN: usize = 2000;
/// Larger letters would not fit egui's texture.
const LARGEST_DRAWN: f32 = 300.0;

pub fn paint(painter: &Painter, rects: &NodeRects) {
    for node in (0..rects.tree.nodes().len()).filter(|&node| rects.is_shown(node)) {
        let rect = rects.exact(node);
        if painter.clip_rect().intersects(rect) && rect.is_positive() {
            let (spec, mut painter) = (
                rects.layout.spec(node),
                painter.with_clip_rect(rects.clip(node)),
            );
            painter.multiply_opacity(if spec.is_disabled { 0.4 } else { 1.0 });
            Brush {
                painter,
                rects,
                node,
                spec,
                rect,
                zoom: rects.placement.zoom,
            }
            .paint();
        }
    }
}

/// A button's face, or a field's white.
pub fn paint_frame(painter: &Painter, skin: Skin, rect: Rect, zoom: f32) {
    let (radius, border) = (3.0 * zoom, Stroke::new(zoom.max(0.6), BORDER));
    if matches!(skin, Skin::Field | Skin::Area | Skin::List | Skin::Table) {
        painter.rect(rect, radius, Color32::WHITE, border, StrokeKind::Inside);
    } else {
        painter.rect(rect, radius, rgb(0xF3F3F3), border, StrokeKind::Inside);
        paint::vertical_gradient(painter, rect.shrink(1.5 * zoom), FACE[0], FACE[1]);
    }
}

fn colour32([red, green, blue, opacity]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// What paints one node.
struct Brush<'frame> {
    painter: Painter,
    rects: &'frame NodeRects<'frame>,
    node: usize,
    spec: &'frame Spec,
    rect: Rect,
    zoom: f32,
}

impl Brush<'_> {
    fn em(&self) -> f32 {
        self.spec.lettering.size as f32 * self.zoom
    }

    fn edge(&self) -> Stroke {
        Stroke::new(self.zoom.max(0.6), BORDER)
    }

    fn frame(&self, rect: Rect) {
        paint_frame(&self.painter, self.spec.skin, rect, self.zoom);
    }

    fn icon(&self, at: Pos2, icon: &str, ems: f32, colour: Color32) {
        let font = theme::regular((ems * self.em()).clamp(1.0, LARGEST_DRAWN).round());
        self.painter
            .text(at, Align2::CENTER_CENTER, icon, font, colour);
    }

    fn paint(&self) {
        let (spec, rect, em, painter) = (self.spec, self.rect, self.em(), &self.painter);
        let node = &self.rects.tree.nodes()[self.node];
        self.background();
        let ink = spec.paint.text.map_or(TEXT, colour32);
        let (label, left, middle) = (shown_text(node, spec), [0.0, 0.5], [0.5; 2]);
        match spec.skin {
            Skin::Text(Chrome::Button) => self.text(&label, ink, middle),
            Skin::Text(Chrome::Link) => {
                self.text(&label, spec.paint.text.map_or(FOCUS, colour32), left)
            }
            Skin::Text(chrome @ (Chrome::Check | Chrome::Radio)) => {
                self.tick_box(chrome);
                self.text(&label, ink, left);
            }
            Skin::Text(Chrome::Bare) => self.text(&label, ink, left),
            Skin::Text(Chrome::Menu) | Skin::Combo => {
                let (tip, side) = (rect.right_center() - vec2(em, -0.2 * em), 0.33 * em);
                painter.add(Shape::convex_polygon(
                    vec![tip, tip + vec2(-side, -side), tip + vec2(side, -side)],
                    TEXT,
                    Stroke::NONE,
                ));
                self.text(&label, ink, left);
            }
            Skin::Field | Skin::Area => {
                let place = if spec.skin == Skin::Area {
                    [0.0; 2]
                } else {
                    left
                };
                match spec.typed.as_deref().filter(|typed| !typed.is_empty()) {
                    Some(typed) if node.kind == Kind::PasswordField => {
                        self.text(&"●".repeat(typed.chars().count()), ink, place)
                    }
                    Some(typed) => self.text(typed, ink, place),
                    None => self.text(&label, PROMPT, place),
                }
            }
            Skin::Slider | Skin::Bar => self.gauge(),
            Skin::Wheel => self.icon(
                rect.center(),
                icon::SPINNER,
                rect.size().min_elem() / em,
                FOCUS,
            ),
            Skin::Separator if spec.is_vertical => {
                _ = painter.vline(rect.center().x, rect.y_range(), self.edge())
            }
            Skin::Separator => _ = painter.hline(rect.x_range(), rect.center().y, self.edge()),
            Skin::Picture => {
                painter.rect(
                    rect,
                    0,
                    TRACK.gamma_multiply(0.6),
                    self.edge(),
                    StrokeKind::Inside,
                );
                self.icon(
                    rect.center(),
                    icon::IMAGE,
                    (0.7 * rect.size().min_elem() / em).min(4.0),
                    PROMPT,
                );
            }
            Skin::Table | Skin::Tabs | Skin::MenuBar => self.header_row(),
            Skin::Header => self.header(&label, ink),
            Skin::Scroll | Skin::Split => self.bars(),
            Skin::Placeholder => self.stand_in(&label),
            _ => {}
        }
    }

    fn background(&self) {
        let (spec, paint) = (self.spec, self.spec.paint);
        let is_framed = matches!(
            spec.skin,
            Skin::Text(Chrome::Button | Chrome::Menu)
                | Skin::Combo
                | Skin::Field
                | Skin::Area
                | Skin::List
                | Skin::Table
        );
        let radius = paint.radius.unwrap_or(if is_framed { 3.0 } else { 0.0 }) * self.zoom;
        match paint.background {
            Some(colour) => {
                _ = self
                    .painter
                    .rect_filled(self.rect, radius, colour32(colour))
            }
            None if is_framed && spec.is_selected => {
                _ = self.painter.rect(
                    self.rect,
                    radius,
                    rgb(0xC4C4C4),
                    self.edge(),
                    StrokeKind::Inside,
                )
            }
            None if is_framed => self.frame(self.rect),
            None if matches!(spec.skin, Skin::Scroll | Skin::Split) => {
                _ = self.painter.rect(
                    self.rect,
                    0,
                    modena::BACKGROUND,
                    self.edge(),
                    StrokeKind::Inside,
                )
            }
            None => {}
        }
        let Some(colour) = paint.border.map(colour32) else {
            return;
        };
        let ([[left, right], [top, bottom]], rect) = (
            paint
                .border_widths
                .unwrap_or([[1.0; 2]; 2])
                .map(|it| it.map(|side| side * self.zoom)),
            self.rect,
        );
        if [right, top, bottom] == [left; 3] {
            self.painter
                .rect_stroke(rect, radius, Stroke::new(left, colour), StrokeKind::Inside);
            return;
        }
        let sides = [
            rect.with_max_x(rect.left() + left),
            rect.with_min_x(rect.right() - right),
            rect.with_max_y(rect.top() + top),
            rect.with_min_y(rect.bottom() - bottom),
        ];
        sides
            .into_iter()
            .filter(Rect::is_positive)
            .for_each(|side| _ = self.painter.rect_filled(side, 0, colour));
    }

    fn tick_box(&self, chrome: Chrome) {
        let side = 1.35 * self.em();
        let left = self.rect.left() + text_inset(self.spec, ACROSS)[0] as f32 * self.zoom
            - 1.8 * self.em();
        let area = Rect::from_center_size(
            Pos2::new(
                left.max(self.rect.left()) + side / 2.0,
                self.rect.center().y,
            ),
            Vec2::splat(side),
        );
        if chrome == Chrome::Radio {
            self.painter.circle(
                area.center(),
                side / 2.0 - self.zoom / 2.0,
                FACE[0],
                self.edge(),
            );
            self.painter.circle_filled(
                area.center(),
                side / 4.0 * f32::from(self.spec.is_selected),
                TEXT,
            );
            return;
        }
        self.frame(area);
        if self.spec.is_selected {
            let stroke =
                [[0.25, 0.52], [0.43, 0.7], [0.76, 0.3]].map(|at| area.lerp_inside(Vec2::from(at)));
            self.painter
                .line(stroke.to_vec(), Stroke::new(side / 8.0, TEXT));
        }
    }

    fn gauge(&self) {
        let (spec, rect) = (self.spec, self.rect);
        if spec.skin == Skin::Bar {
            self.painter.rect(
                rect,
                3.0 * self.zoom,
                FACE[0],
                self.edge(),
                StrokeKind::Inside,
            );
            let inner = rect.shrink(3.0 * self.zoom);
            let done = spec.amount.filter(|it| *it >= 0.0).unwrap_or(0.3).min(1.0) as f32;
            self.painter.rect_filled(
                inner.with_max_x(inner.left() + inner.width() * done),
                2.0 * self.zoom,
                rgb(0x0096C9),
            );
            return;
        }
        let (least, most) = (spec.range[0].unwrap_or(0.0), spec.range[1].unwrap_or(100.0));
        let share = ((spec.amount.unwrap_or(0.0) - least) / (most - least).max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0) as f32;
        let (radius, is_vertical) = (0.55 * self.em(), spec.is_vertical);
        let reach = (rect.size() / 2.0 - Vec2::splat(radius))
            * if is_vertical { -Vec2::Y } else { Vec2::X };
        let ends = [rect.center() - reach, rect.center() + reach];
        self.painter.rect(
            Rect::from_two_pos(ends[0], ends[1]).expand(radius * 0.4),
            radius,
            TRACK,
            self.edge(),
            StrokeKind::Inside,
        );
        self.painter
            .circle(ends[0].lerp(ends[1], share), radius, FACE[0], self.edge());
    }

    fn shown_children(&self) -> impl Iterator<Item = Rect> {
        let children = self.rects.tree.children(self.node).into_iter();
        children
            .filter(|&it| self.rects.is_shown(it))
            .map(|it| self.rects.exact(it))
    }

    /// The strip behind a table's, a TabPane's or a MenuBar's headers.
    fn header_row(&self) {
        let bottom = self
            .shown_children()
            .next()
            .map_or(self.rect.top(), |first| first.bottom());
        let row = self.rect.with_max_y(bottom.min(self.rect.bottom()));
        if self.spec.paint.background.is_none() {
            let [top, foot] = if self.spec.skin == Skin::Tabs {
                [rgb(0xC4C4C4), rgb(0xDCDCDC)]
            } else {
                FACE
            };
            paint::vertical_gradient(
                &self.painter,
                row.shrink(self.zoom * f32::from(self.spec.skin == Skin::Table)),
                top,
                foot,
            );
            self.painter.hline(row.x_range(), row.bottom(), self.edge());
        }
        if self.spec.skin == Skin::Table {
            let (font, middle) = (
                FontId::new(
                    self.em().min(LARGEST_DRAWN),
                    modena::font_family(self.painter.ctx(), false),
                ),
                self.rect.with_min_y(bottom).center(),
            );
            self.painter.with_clip_rect(self.rect).text(
                middle,
                Align2::CENTER_CENTER,
                "No content in table",
                font,
                TEXT,
            );
        }
    }

    fn header(&self, label: &str, ink: Color32) {
        let (tree, rect) = (self.rects.tree, self.rect);
        match tree
            .parent(self.node)
            .map(|it| self.rects.layout.spec(it).skin)
        {
            Some(Skin::Tabs) if self.shown_children().next().is_some() => {
                _ = self.painter.rect_filled(
                    rect.with_max_y(rect.bottom() + self.zoom),
                    self.zoom,
                    modena::BACKGROUND,
                )
            }
            Some(Skin::Tabs) => self.frame(rect),
            Some(Skin::MenuBar) => {}
            _ => {
                _ = self
                    .painter
                    .vline(rect.right(), rect.y_range(), self.edge())
            }
        }
        self.text(label, ink, [0.5; 2]);
    }

    /// A SplitPane's dividers, or a ScrollPane's bars.
    fn bars(&self) {
        let (children, inner) = (
            Vec::from_iter(self.shown_children()),
            self.rect.shrink(self.zoom),
        );
        let axis = usize::from(self.spec.is_vertical);
        for pair in children.windows(2) {
            let mut divider = inner;
            (divider.min[axis], divider.max[axis]) = (pair[0].max[axis], pair[1].min[axis]);
            self.painter.with_clip_rect(inner).rect(
                divider,
                0,
                FACE[1],
                self.edge(),
                StrokeKind::Inside,
            );
        }
        for axis in [ACROSS, DOWN]
            .into_iter()
            .filter(|_| self.spec.skin == Skin::Scroll)
        {
            if let Some(content) = children
                .first()
                .filter(|it| it.size()[axis] > inner.size()[axis] + 0.5)
            {
                let mut bar = inner;
                bar.min[1 - axis] = inner.max[1 - axis] - 1.2 * self.em();
                self.painter.rect_filled(bar, 0, TRACK);
                bar.max[axis] = bar.min[axis] + inner.size()[axis].powi(2) / content.size()[axis];
                self.frame(bar.shrink(2.0 * self.zoom));
            }
        }
    }

    /// For a class that we do not have.
    fn stand_in(&self, label: &str) {
        let stroke = Stroke::new(1.0, STAND_IN);
        if self.shown_children().next().is_none() {
            self.painter
                .rect(self.rect, 3, rgb(0xECE6F6), stroke, StrokeKind::Inside);
            // Where there is no room for both, its text says more than its class.
            let text = &*self.rects.tree.nodes()[self.node].text;
            let fits = FONTS.get(self.spec.lettering).width(label) as f32 * self.zoom
                < self.rect.width() - 8.0 * self.zoom;
            let label = if fits || text.is_empty() { label } else { text };
            return self.text(label, STAND_IN, [0.5; 2]);
        }
        self.painter
            .rect_stroke(self.rect, 3, stroke, StrokeKind::Inside);
        let tag = paint::elided(
            &self.painter,
            label,
            theme::regular(10.0),
            Color32::WHITE,
            self.rect.width() - 6.0,
            1,
        );
        let place =
            Align2::RIGHT_TOP.anchor_size(self.rect.right_top(), tag.size() + vec2(6.0, 0.0));
        self.painter.rect_filled(place, 2, STAND_IN);
        self.painter
            .galley(place.min + vec2(3.0, 0.0), tag, Color32::WHITE);
    }

    /// Within the node's padding and beside its graphic. `usual` is its alignment if it asks for none.
    fn text(&self, text: &str, colour: Color32, usual: [f64; 2]) {
        let (spec, zoom) = (self.spec, self.zoom);
        let (text, font) = (
            &text[..text.floor_char_boundary(LONGEST_DRAWN)],
            FONTS.get(spec.lettering),
        );
        let (mut area, mut shares) = (self.rect, spec.alignment.unwrap_or(usual));
        if spec.is_on_baseline {
            shares[DOWN] = 0.5;
        }
        for axis in [ACROSS, DOWN] {
            let [before, after] = text_inset(spec, axis).map(|it| it as f32 * zoom);
            (area.min[axis], area.max[axis]) = (area.min[axis] + before, area.max[axis] - after);
        }
        if let Some(graphic) = self
            .shown_children()
            .next()
            .filter(|_| matches!(spec.skin, Skin::Text(_)))
        {
            let (axis, is_after) = spec.graphic_side.unwrap_or((ACROSS, false));
            let gap = spec.spacing[axis].unwrap_or(4.0) as f32 * zoom;
            match is_after {
                true => area.max[axis] = graphic.min[axis] - gap,
                false => area.min[axis] = graphic.max[axis] + gap,
            }
            shares[axis] = f64::from(is_after);
        }
        // The margin takes up rounding.
        let room = f64::from(area.width() / zoom) + 0.05;
        let mut lines = font.wrapped(
            text,
            if spec.wraps || spec.skin == Skin::Area {
                room
            } else {
                f64::INFINITY
            },
        );
        let line_height = font.line() as f32 * zoom;
        lines.truncate(((area.height() / line_height + 0.01) as usize).max(1));
        let size = self.em().min(LARGEST_DRAWN);
        // Our own font has fallbacks, for the scripts that JavaFX's lacks.
        let font_id = match font.file.covers(text) {
            true => FontId::new(
                size,
                modena::font_family(self.painter.ctx(), spec.lettering.is_bold),
            ),
            false => theme::regular(size),
        };
        let format = TextFormat {
            italics: spec.lettering.is_italic,
            ..TextFormat::simple(font_id, colour)
        };
        let painter = self.painter.with_clip_rect(self.rect);
        let top =
            area.top() + (area.height() - line_height * lines.len() as f32) * shares[DOWN] as f32;
        for (number, line) in lines.into_iter().enumerate() {
            let line = if matches!(spec.skin, Skin::Field) {
                line.to_owned()
            } else {
                font.fitted(line, room)
            };
            let mut pen = 0.0;
            let start = Pos2::new(
                area.left() + ((room - font.width(&line)).max(0.0) * shares[ACROSS]) as f32 * zoom,
                top + line_height * number as f32,
            );
            // Each piece starts at JavaFX's tab stop, which is not egui's.
            for piece in line.split('\t') {
                let galley =
                    painter.layout_job(LayoutJob::single_section(piece.to_owned(), format.clone()));
                painter.galley(start + vec2(pen as f32 * zoom, 0.0), galley, colour);
                pen = font.pen_after(pen + font.width(piece), '\t');
            }
        }
    }
}
