//! Things and covers as egui draws them, in lists and in the workshop.

use egui::emath::Rot2;
use egui::{Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, vec2};
use rules::meteor::design::{Blueprint, Cell, Colour, Sprite};
use rules::meteor::{Blob, Media, assets};

use super::sprites::colours::{colour_of, to_egui};
use crate::ui::paint;

/// These are small, so a large picture is shrunk to this.
const MAX_SIDE: u32 = 1024;

/// Decoded on first use.
pub fn own_texture(ctx: &Context, file: &Blob) -> Option<TextureHandle> {
    let id = Id::new(("pack texture", file.fingerprint));
    if let Some(texture) = ctx.data(|data| data.get_temp(id)) {
        return texture;
    }
    let texture = rules::picture::decode_sprite(file).ok().map(|picture| {
        let picture = image::DynamicImage::from(picture);
        let is_large = picture.width().max(picture.height()) > MAX_SIDE;
        let picture = if is_large {
            picture.thumbnail(MAX_SIDE, MAX_SIDE)
        } else {
            picture
        };
        let size = [picture.width() as usize, picture.height() as usize];
        let pixels = ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8());
        ctx.load_texture("pack texture", pixels, egui::TextureOptions::LINEAR)
    });
    ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}

pub fn texture(ctx: &Context, own: Option<&Blob>, name: &str) -> Option<TextureHandle> {
    match own {
        Some(file) => own_texture(ctx, file),
        None => paint::asset_texture(ctx, &assets::path_of(name)?),
    }
}

/// Fills `rect` with the middle of a picture.
pub fn fill(painter: &Painter, rect: Rect, texture: &TextureHandle, radius: u8) {
    let shown = rect.size() / texture.size_vec2();
    let part = Rect::from_center_size(Pos2::new(0.5, 0.5), shown / shown.max_elem());
    let shape = egui::epaint::RectShape::filled(rect, radius, Color32::WHITE);
    painter.add(shape.with_texture(texture.id(), part));
}

/// How to draw a thing: where, its size and length in points, its heading, and how solid.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: Pos2,
    pub size: f32,
    pub length: Option<f32>,
    pub heading: f32,
    pub opacity: f32,
}

/// A thing as an icon that fills `tile`.
pub fn icon(painter: &Painter, tile: Rect, thing: &Blueprint, media: &Media) {
    let side = tile.size().min_elem();
    let size = match thing.length {
        Some(_) => side * 0.22 / (thing.sprite.scale / 2.0).max(1.0),
        None if thing.size < 16.0 => side * 0.9 / thing.sprite.scale.max(2.0),
        None => side * 0.86 / thing.sprite.scale.clamp(1.1, 2.0),
    };
    let pose = Pose {
        centre: tile.center(),
        size,
        length: thing.length.map(|_| side * 0.6),
        heading: thing.usual_heading(),
        opacity: 1.0,
    };
    show(
        &painter.with_clip_rect(tile.intersect(painter.clip_rect())),
        pose,
        thing,
        media,
    );
}

/// The part of its sheet that a sprite shows first.
fn cell_of(sprite: &Sprite) -> Rect {
    let cell = if let Cell::Number { number } = sprite.cell {
        number
    } else {
        0
    };
    let size = vec2(1.0 / sprite.columns as f32, 1.0 / sprite.rows as f32);
    let corner = vec2(
        (cell % sprite.columns) as f32,
        (cell / sprite.columns) as f32,
    );
    Rect::from_min_size((corner * size).to_pos2(), size)
}

/// A sprite that belongs to no thing.
pub fn sprite(painter: &Painter, tile: Rect, sprite: &Sprite, media: &Media) {
    let name = sprite.image.as_ref().map(|name| &name.0);
    if let Some(texture) = name.and_then(|name| texture(painter.ctx(), media.get(name), name)) {
        let tint = colour_of(sprite.tint.unwrap_or(Colour::Rgb([255; 3])), None);
        painter.image(texture.id(), tile, cell_of(sprite), to_egui(tint));
    }
}

pub fn show(painter: &Painter, pose: Pose, thing: &Blueprint, media: &Media) {
    let (sprite, ink) = (&thing.sprite, |colour| to_egui(colour_of(colour, None)));
    let along = pose.heading + thing.tilt.to_radians();
    let name = sprite.image.as_ref().map(|name| &name.0);
    let Some(texture) = name.and_then(|name| texture(painter.ctx(), media.get(name), name)) else {
        let half = egui::Vec2::angled(-along) * pose.length.unwrap_or(0.0) / 2.0;
        let (ends, colour) = ([pose.centre - half, pose.centre + half], ink(thing.colour));
        let colour = colour.gamma_multiply(pose.opacity);
        painter.line_segment(ends, (pose.size, colour));
        return ends
            .into_iter()
            .for_each(|end| _ = painter.circle_filled(end, pose.size / 2.0, colour));
    };
    let part = cell_of(sprite);
    let pixels = texture.size_vec2() * part.size();
    let (size, angle) = match pose.length {
        Some(length) => (
            vec2(length + pose.size * sprite.scale, pose.size * sprite.scale),
            along,
        ),
        None => {
            let angle = sprite
                .faces
                .map_or(0.0, |faces| pose.heading - faces.to_radians());
            (pixels / pixels.x * pose.size * sprite.scale, angle)
        }
    };
    let tint = ink(sprite.tint.unwrap_or(Colour::Rgb([255; 3]))).gamma_multiply(pose.opacity);
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(Rect::from_center_size(pose.centre, size), part, tint);
    mesh.rotate(Rot2::from_angle(-angle), pose.centre);
    painter.add(mesh);
}
