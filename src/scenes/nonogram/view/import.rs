//! Turning a PNG or JPEG into a picture: a form with a size, a threshold and a live preview.

use std::ops::Range;

use egui::{Sense, Slider, Ui, vec2};
use rules::nonogram::{Credits, Drawing, Grid, Line, MAX_SIDE};
use rules::picture::{self, RgbImage};

use super::board::Canvas;
use super::sliders;
use crate::ui::widgets;

/// An image no larger than this is taken for pixel art, and offered at its own size.
const LARGEST_PIXEL_ART: u32 = 50;
const USUAL_SIDE: f32 = 25.0;

pub struct ImportForm {
    title: String,
    image: RgbImage,
    size: (usize, usize),
    keeps_shape: bool,
    threshold: u8,
    is_inverted: bool,
    preview: Grid,
}

impl ImportForm {
    pub fn new(title: String, image: RgbImage) -> Self {
        let (width, height) = image.dimensions();
        let longest = width.max(height);
        let [rows, columns] = [height, width].map(|side| match longest <= LARGEST_PIXEL_ART {
            true => side as usize,
            false => (side as f32 * USUAL_SIDE / longest as f32).round().max(1.0) as usize,
        });
        let brightness = picture::brightness_grid(&image, columns, rows);
        let threshold = middle_threshold(&brightness);
        let dark = Grid::from_image(&image, rows, columns, threshold);
        // The top row is mostly background, which is the part to leave empty.
        let is_inverted = longest > LARGEST_PIXEL_ART
            && 2 * dark.line(Line::Row(0)).filter(|&dark| dark).count() > columns;
        let preview = dark.map(|dark| dark != is_inverted);
        Self {
            title,
            image,
            size: (rows, columns),
            keeps_shape: true,
            threshold,
            is_inverted,
            preview,
        }
    }

    pub fn into_drawing(self) -> Drawing {
        Drawing {
            picture: self.preview,
            credits: Credits::titled(&self.title),
        }
    }

    pub fn fields(&mut self, ui: &mut Ui) {
        let room = (ui.ctx().content_rect().height() - 450.0).clamp(60.0, 260.0);
        let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), room), Sense::hover());
        let canvas = Canvas::fitted(ui.painter(), well, &self.preview);
        canvas.background();
        canvas.picture(|cell| self.preview[cell]);

        let before = self.size;
        let mut has_changed = sliders::size(ui, &mut self.size, MAX_SIDE);
        has_changed |= sliders::named(
            ui,
            "Threshold between dark and light",
            Slider::new(&mut self.threshold, 0..=255),
        );
        widgets::switch(ui, &mut self.keeps_shape, "Keep the image's proportions");
        has_changed |=
            widgets::switch(ui, &mut self.is_inverted, "Fill the lighter cells").changed();
        if !has_changed {
            return;
        }
        let rows_per_column = self.image.height() as f32 / self.image.width() as f32;
        let side = |cells: f32| (cells.round() as usize).clamp(1, MAX_SIDE);
        if self.keeps_shape && self.size.0 != before.0 {
            self.size.1 = side(self.size.0 as f32 / rows_per_column);
        } else if self.keeps_shape && self.size.1 != before.1 {
            self.size.0 = side(self.size.1 as f32 * rows_per_column);
        }
        self.preview = Grid::from_image(&self.image, self.size.0, self.size.1, self.threshold)
            .map(|dark| dark != self.is_inverted);
        ui.ctx().request_repaint();
    }
}

/// A threshold halfway between the mean of the cells below it and the mean of the rest.
fn middle_threshold(cells: &[u8]) -> u8 {
    let mean = |range: Range<usize>| {
        let chosen = || {
            cells
                .iter()
                .map(|&cell| usize::from(cell))
                .filter(|cell| range.contains(cell))
        };
        chosen().sum::<usize>().checked_div(chosen().count())
    };
    let mut threshold = mean(0..256).unwrap_or(128);
    for _ in 0..8 {
        let means = mean(0..threshold).zip(mean(threshold..256));
        threshold = means.map_or(128, |(dark, light)| (dark + light).div_ceil(2));
    }
    threshold as u8
}
