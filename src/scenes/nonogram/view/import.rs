//! Turning a PNG or JPEG into a picture: a form with a live preview.

use egui::{
    Color32, ColorImage, Pos2, Rect, Sense, Slider, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use rules::nonogram::{Credits, Drawing, MAX_INKS, MAX_SIDE, Tracing};
use rules::picture::RgbImage;

use super::board::Canvas;
use super::sliders;
use crate::ui::{form, theme, widgets};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
/// As a share of the image.
const NARROWEST_CROP: f32 = 0.03;

pub struct ImportForm {
    title: String,
    image: RgbImage,
    texture: Option<TextureHandle>,
    tracing: Tracing,
    keeps_shape: bool,
    page: Page,
    preview: Drawing,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Size,
    Crop,
    Look,
}

impl ImportForm {
    pub fn new(title: String, image: RgbImage) -> Self {
        let tracing = Tracing::suggested(&image, None, 1);
        Self {
            preview: tracing.trace(&image),
            title,
            image,
            texture: None,
            tracing,
            keeps_shape: true,
            page: Page::Size,
        }
    }

    pub fn into_drawing(self) -> Drawing {
        Drawing {
            credits: Credits::titled(&self.title),
            ..self.preview
        }
    }

    pub fn fields(&mut self, ui: &mut Ui) {
        let before = self.tracing;
        let room = (ui.ctx().content_rect().height() - 460.0).clamp(60.0, 200.0);
        let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), room), Sense::hover());
        let (left, right) = well.split_left_right_at_fraction(0.5);
        self.original(ui, left.shrink2(vec2(4.0, 0.0)));
        let Drawing {
            picture, palette, ..
        } = &self.preview;
        let canvas = Canvas::fitted(ui.painter(), right, picture).in_colours(palette);
        canvas.background();
        canvas.picture(|cell| picture[cell]);

        widgets::segmented(
            ui,
            &mut self.page,
            &[
                (Page::Size, "Size"),
                (Page::Crop, "Crop"),
                (Page::Look, "Look"),
            ],
        );
        let tracing = &mut self.tracing;
        match self.page {
            Page::Size => {
                sliders::size(ui, &mut tracing.size, MAX_SIDE);
                sliders::named(
                    ui,
                    "Inks",
                    Slider::new(&mut tracing.inks, 1..=MAX_INKS as u8),
                );
                widgets::switch(ui, &mut self.keeps_shape, "Keep the image's proportions");
            }
            Page::Crop => {
                for (index, name) in ["Left", "Top", "Right", "Bottom"].into_iter().enumerate() {
                    let opposite = tracing.crop[(index + 2) % 4];
                    let slider = Slider::new(&mut tracing.crop[index], 0.0..=1.0)
                        .clamping(egui::SliderClamping::Edits);
                    if sliders::named(ui, name, slider.max_decimals(2)) {
                        let limit = if index < 2 { f32::min } else { f32::max };
                        tracing.crop[index] = limit(
                            tracing.crop[index],
                            opposite + NARROWEST_CROP.copysign(index as f32 - 1.5),
                        );
                    }
                }
            }
            Page::Look => {
                sliders::named(
                    ui,
                    "Brightness",
                    Slider::new(&mut tracing.brightness, -1.0..=1.0),
                );
                sliders::named(
                    ui,
                    "Contrast",
                    Slider::new(&mut tracing.contrast, 0.0..=1.0),
                );
                sliders::named(ui, "Edges", Slider::new(&mut tracing.edges, 0.0..=1.0));
                match tracing.inks {
                    1 => {
                        _ = widgets::switch(ui, &mut tracing.is_inverted, "Fill the lighter cells")
                    }
                    _ => form::hint(ui, "The colour along the border is the background."),
                }
            }
        }
        if self.tracing != before {
            self.follow(before);
            ui.ctx().request_repaint();
        }
    }

    /// The image, on which a drag chooses the part to use.
    fn original(&mut self, ui: &Ui, room: Rect) {
        let pixels = [self.image.width(), self.image.height()].map(|side| side as usize);
        let load = || {
            ui.ctx().load_texture(
                "import",
                ColorImage::from_rgb(pixels, &self.image),
                TextureOptions::LINEAR,
            )
        };
        let texture = self.texture.get_or_insert_with(load);
        let size = texture.size_vec2();
        let rect = Rect::from_center_size(
            room.center(),
            size * (room.size() / size).min_elem().max(0.001),
        );
        ui.painter()
            .image(texture.id(), rect, WHOLE, Color32::WHITE);

        let response = ui
            .interact(rect, ui.id().with("crop"), Sense::DRAG)
            .on_hover_cursor(egui::CursorIcon::Crosshair);
        let share = |point: Pos2| WHOLE.clamp(((point - rect.min) / rect.size()).to_pos2());
        let corners = ui
            .input(|input| input.pointer.press_origin())
            .zip(response.interact_pointer_pos());
        let dragged = corners.map(|(from, to)| Rect::from_two_pos(share(from), share(to)));
        if let Some(Rect { min, max }) =
            dragged.filter(|crop| crop.size().min_elem() >= NARROWEST_CROP)
        {
            self.tracing.crop = [min.x, min.y, max.x, max.y];
        }
        let [left, top, right, bottom] = self.tracing.crop;
        let [min, max] =
            [vec2(left, top), vec2(right, bottom)].map(|share| rect.lerp_inside(share));
        let pen = Stroke::new(2.0, theme::palette(ui.ctx()).accent);
        ui.painter().rect_stroke(
            Rect { min, max }.intersect(rect),
            0,
            pen,
            StrokeKind::Inside,
        );
    }

    fn follow(&mut self, before: Tracing) {
        let Tracing { crop, size, .. } = &mut self.tracing;
        let pixels = Vec2::new(self.image.width() as f32, self.image.height() as f32);
        let shape = vec2(crop[2] - crop[0], crop[3] - crop[1]) * pixels;
        let side = |cells: f32| (cells.round() as usize).clamp(1, MAX_SIDE);
        if self.keeps_shape && *crop != before.crop {
            let cells = shape * size.0.max(size.1) as f32 / shape.max_elem();
            *size = (side(cells.y), side(cells.x));
        } else if self.keeps_shape && size.0 != before.size.0 {
            size.1 = side(size.0 as f32 * shape.x / shape.y);
        } else if self.keeps_shape && size.1 != before.size.1 {
            size.0 = side(size.1 as f32 * shape.y / shape.x);
        }
        self.preview = self.tracing.trace(&self.image);
    }
}
