//! Drawing helpers for pictures and ornaments.

use std::f32::consts::TAU;

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle,
    TextureOptions, Vec2,
};

use super::theme::DARK;
use crate::platform::embedded;

/// A picture of `assets/` as an egui texture, decoded on first use.
pub fn asset_texture(ctx: &Context, path: &str) -> Option<TextureHandle> {
    let id = Id::new(("asset texture", path));
    if let Some(texture) = ctx.data(|data| data.get_temp(id)) {
        return Some(texture);
    }
    let picture = image::load_from_memory(embedded::asset(path)?)
        .ok()?
        .into_rgba8();
    let size = [picture.width() as usize, picture.height() as usize];
    let texture = ctx.load_texture(
        path,
        ColorImage::from_rgba_unmultiplied(size, &picture),
        TextureOptions::LINEAR,
    );
    ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
    Some(texture)
}

pub fn vertical_gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    let mut mesh = Mesh::default();
    for (corner, colour) in [
        (rect.left_top(), top),
        (rect.right_top(), top),
        (rect.right_bottom(), bottom),
        (rect.left_bottom(), bottom),
    ] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(0, 2, 3);
    painter.add(mesh);
}

/// The logo: a pentagon of five facets, one for each scene.
pub fn logo(painter: &Painter, centre: Pos2, radius: f32) {
    let towards = |fifths: f32| Vec2::angled(TAU * (fifths / 5.0 - 0.25));
    for (facet, &colour) in DARK.series[..5].iter().enumerate() {
        let (from, to) = (towards(facet as f32), towards(facet as f32 + 1.0));
        let origin = centre + towards(facet as f32 + 0.5) * radius * 0.08;
        let corners =
            [from * 0.42, from * 0.92, to * 0.92, to * 0.42].map(|corner| origin + corner * radius);
        painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
    }
}

/// Lays out text that ends in `…` if it needs more than `max_rows` rows of `width`.
pub fn elided(
    painter: &Painter,
    text: &str,
    font: egui::FontId,
    colour: Color32,
    width: f32,
    max_rows: usize,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, colour, width);
    job.wrap.max_rows = max_rows;
    job.wrap.break_anywhere = max_rows == 1;
    painter.layout_job(job)
}
