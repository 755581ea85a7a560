//! Drawing on one page.

use image::RgbImage;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Filter, Finish, Name, Str};

use super::font::{self, Font};
use super::sheet::{Sheet, image_name};
use super::style::{Align, Colour, GREY, Rect, Stroke, TextStyle};
use super::writer::{Writer, deflate};

/// A Bézier curve is closest to a quarter circle with its handles this share of the radius long.
const ARC_HANDLE: f32 = 0.552_285;

/// Later drawing covers earlier drawing. Points are `(x, y)`.
pub struct Page<'document> {
    sheet: &'document mut Sheet,
    fonts: &'document mut [Font; 2],
    file: &'document mut Writer,
}

impl<'document> Page<'document> {
    pub(super) fn new(
        sheet: &'document mut Sheet,
        fonts: &'document mut [Font; 2],
        file: &'document mut Writer,
    ) -> Self {
        Self { sheet, fonts, file }
    }

    /// The part of the page that prints whole on both A4 and Letter paper.
    pub fn area(&self) -> Rect {
        self.sheet.orientation.printable_area()
    }

    /// Draws the standard heading, and returns what is left of [`Page::area`] below it.
    pub fn heading(&mut self, title: &str, subtitle: &str) -> Rect {
        let area = self.area();
        let large = TextStyle::new(22.0).bold();
        let small = TextStyle::new(10.5).colour(GREY);
        let brand = "Pentacade";
        let title_room = area.width - small.bold().width(brand) - 24.0;

        let mut y = area.y + 22.0;
        self.text((area.x, y), &large.clip(title, title_room), large);
        self.text((area.right(), y), brand, small.bold().right());
        if !subtitle.is_empty() {
            y += 18.0;
            self.text((area.x, y), &small.clip(subtitle, area.width), small);
        }
        y += 11.0;
        self.line((area.x, y), (area.right(), y), Stroke::square(0.5, GREY));
        y += 20.0;
        Rect::new(area.x, y, area.width, area.bottom() - y)
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.fill_all([rect], colour);
    }

    /// Fills many rectangles as one shape, so that no seams show where they touch.
    pub fn fill_all(&mut self, rects: impl IntoIterator<Item = Rect>, colour: Colour) {
        let mut rects = rects.into_iter().peekable();
        if rects.peek().is_none() {
            return;
        }
        self.set_fill(colour);
        for rect in rects {
            (self.sheet.content).rect(rect.x, rect.y, rect.width, rect.height);
        }
        self.sheet.content.fill_nonzero();
    }

    /// A `radius` of half a square's side gives a disc.
    pub fn fill_rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.set_fill(colour);
        self.trace(rect, radius);
        self.sheet.content.fill_nonzero();
    }

    /// A `radius` of 0 gives square corners.
    pub fn outline(&mut self, rect: Rect, radius: f32, stroke: Stroke) {
        self.set_stroke(stroke);
        self.trace(rect, radius);
        self.sheet.content.stroke();
    }

    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), stroke: Stroke) {
        self.polyline([from, to], stroke);
    }

    pub fn polyline(&mut self, points: impl IntoIterator<Item = (f32, f32)>, stroke: Stroke) {
        self.polylines([points], stroke);
    }

    /// Draws many lines as one shape.
    pub fn polylines(
        &mut self,
        lines: impl IntoIterator<Item = impl IntoIterator<Item = (f32, f32)>>,
        stroke: Stroke,
    ) {
        let mut points = lines
            .into_iter()
            .flat_map(|line| line.into_iter().enumerate())
            .peekable();
        if points.peek().is_none() {
            return;
        }
        self.set_stroke(stroke);
        for (index, (x, y)) in points {
            match index {
                0 => self.sheet.content.move_to(x, y),
                _ => self.sheet.content.line_to(x, y),
            };
        }
        self.sheet.content.stroke();
    }

    /// One line of text, whose baseline starts, is centred or ends at the point.
    pub fn text(&mut self, (x, y): (f32, f32), text: &str, style: TextStyle) {
        let font = &mut self.fonts[style.weight as usize];
        let (name, codes) = (font.name(), font.encode(text));
        if !font.is_used() {
            return;
        }
        let left = x - style.width(text) * share_before(style.align);
        self.set_fill(style.colour);
        (self.sheet.content.begin_text())
            .set_font(name, style.size)
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, left, y])
            .show(Str(&codes))
            .end_text();
    }

    /// One line of text aligned within `rect`, with its capitals and digits halfway down.
    pub fn text_in(&mut self, rect: Rect, text: &str, style: TextStyle) {
        let x = rect.x + rect.width * share_before(style.align);
        let y = rect.y + (rect.height + font::capital_height(style.weight) * style.size) / 2.0;
        self.text((x, y), text, style);
    }

    /// Stretches `picture` over `rect`, whose corners are rounded by `radius`.
    pub fn image(&mut self, rect: Rect, radius: f32, picture: &RgbImage) {
        self.sheet.content.save_state();
        self.trace(rect, radius);
        self.sheet.content.clip_nonzero().end_path();
        let size = (picture.width() as usize, picture.height() as usize);
        self.place(rect, size, picture.as_raw(), Pixels::Rgb);
        self.sheet.content.restore_state();
    }

    /// Covers `rect` with a grid of `(columns, rows)` cells, and paints those for which
    /// `is_ink(column, row)` holds. It costs one bit a cell, so it suits very large grids.
    pub fn bitmap(
        &mut self,
        rect: Rect,
        (columns, rows): (usize, usize),
        colour: Colour,
        is_ink: impl Fn(usize, usize) -> bool,
    ) {
        let row_bytes = columns.div_ceil(8);
        let mut bits = vec![0; row_bytes * rows];
        for row in 0..rows {
            for column in (0..columns).filter(|&column| is_ink(column, row)) {
                bits[row * row_bytes + column / 8] |= 0x80 >> (column % 8);
            }
        }
        self.set_fill(colour);
        self.place(rect, (columns, rows), &bits, Pixels::Stencil);
    }

    fn place(&mut self, rect: Rect, (width, height): (usize, usize), data: &[u8], kind: Pixels) {
        if data.is_empty() {
            return;
        }
        let [id] = self.file.new_ids();
        let packed = deflate(data);
        let mut image = self.file.pdf.image_xobject(id, &packed);
        image.width(width as i32).height(height as i32);
        image.filter(Filter::FlateDecode);
        match kind {
            Pixels::Rgb => image
                .bits_per_component(8)
                .color_space_name(Name(b"DeviceRGB")),
            Pixels::Stencil => image
                .bits_per_component(1)
                .image_mask(true)
                .decode([1.0, 0.0]),
        };
        image.finish();

        self.sheet.images.push(id);
        (self.sheet.content.save_state())
            .transform([rect.width, 0.0, 0.0, -rect.height, rect.x, rect.bottom()])
            .x_object(Name(image_name(id).as_bytes()))
            .restore_state();
    }

    /// Makes a rectangle with rounded corners the current path.
    fn trace(&mut self, rect: Rect, radius: f32) {
        let path = &mut self.sheet.content;
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
        if radius <= 0.0 {
            path.rect(rect.x, rect.y, rect.width, rect.height);
            return;
        }
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let (far, near) = (radius, radius * (1.0 - ARC_HANDLE));
        path.move_to(right - far, top)
            .cubic_to(right - near, top, right, top + near, right, top + far)
            .line_to(right, bottom - far)
            .cubic_to(
                right,
                bottom - near,
                right - near,
                bottom,
                right - far,
                bottom,
            )
            .line_to(left + far, bottom)
            .cubic_to(left + near, bottom, left, bottom - near, left, bottom - far)
            .line_to(left, top + far)
            .cubic_to(left, top + near, left + near, top, left + far, top)
            .close_path();
    }

    fn set_fill(&mut self, colour: Colour) {
        let [red, green, blue] = shares(colour);
        self.sheet.content.set_fill_rgb(red, green, blue);
    }

    fn set_stroke(&mut self, stroke: Stroke) {
        let [red, green, blue] = shares(stroke.colour);
        let (cap, join) = if stroke.round {
            (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin)
        } else {
            (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin)
        };
        (self.sheet.content.set_stroke_rgb(red, green, blue))
            .set_line_width(stroke.width)
            .set_line_cap(cap)
            .set_line_join(join);
    }
}

enum Pixels {
    Rgb,
    /// One bit each; a set bit takes the fill colour.
    Stencil,
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|channel| f32::from(channel) / 255.0)
}

/// The share of a text's width that lies left of its anchor.
fn share_before(align: Align) -> f32 {
    match align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right => 1.0,
    }
}
