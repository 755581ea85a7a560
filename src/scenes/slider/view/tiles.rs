//! How tiles look, on the board and on the menu card.

use egui::epaint::RectShape;
use egui::{
    Align2, Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, TextureId,
    TextureOptions, Vec2, pos2, vec2,
};
use rules::slider::{Scheme, Shade, Size, TileStyle, piece_of};

use super::model::Model;
use crate::ui::theme::{self, DARK, Palette};

/// Shares of a cell's side.
const SPACING: f32 = 0.035;
const ROUNDING: f32 = 0.11;
const THICKNESS: f32 = 0.05;
/// In points. A smaller tile is part of the picture of a large goal.
const SMALLEST_NUMBERED: f32 = 13.0;
/// How much paler each step of a [`Shade`] is.
const TINT: f32 = 0.2;

#[derive(Clone, Copy)]
pub enum TileFace {
    /// One colour for tiles at home, and another for the rest.
    Plain(&'static Palette),
    Coloured {
        scheme: Scheme,
        numbered: bool,
    },
    Picture {
        texture: TextureId,
        numbered: bool,
    },
}

impl TileFace {
    pub fn chosen(model: &Model, ctx: &Context) -> Self {
        let options = &model.session.options;
        let coloured = |scheme| Self::Coloured {
            scheme,
            numbered: options.numbers_on_colours,
        };
        match (options.tiles, model.pictures.shown(options.picture)) {
            (TileStyle::Numbers, _) => Self::Plain(theme::palette(ctx)),
            (TileStyle::Picture, Some((_, picture))) => Self::Picture {
                texture: picture.texture.id(),
                numbered: options.numbers_on_picture,
            },
            (TileStyle::Fringe, _) => coloured(Scheme::Fringe),
            (TileStyle::Grids, _) => coloured(Scheme::Grids),
            // Rows also stand in while the pictures load.
            (TileStyle::Rows | TileStyle::Picture, _) => coloured(Scheme::Rows),
        }
    }

    /// For a solved board, whose picture should be seen whole.
    pub fn without_badges(self) -> Self {
        match self {
            Self::Picture { texture, .. } => Self::Picture {
                texture,
                numbered: false,
            },
            other => other,
        }
    }
}

pub struct Tile {
    /// From 1. The highest is the piece of a picture that the gap leaves out.
    pub number: usize,
    pub cell: Rect,
    pub is_home: bool,
    /// How much lighter it is, from 0 to 1.
    pub glow: f32,
}

/// The outline of the tile in a cell, and the radius of its corners.
pub fn outline(cell: Rect) -> (Rect, f32) {
    (cell.shrink(cell.width() * SPACING), cell.width() * ROUNDING)
}

/// A row and column as a point.
pub fn cell_position(cell: usize, size: Size) -> Vec2 {
    let (row, column) = size.place(cell);
    vec2(column as f32, row as f32)
}

/// The columns and the rows.
pub fn extent(size: Size) -> Vec2 {
    vec2(size.width() as f32, size.height() as f32)
}

/// A layer at a time, so that the renderer changes texture three times and not for every tile.
pub fn paint(painter: &Painter, tiles: &[Tile], size: Size, face: TileFace) {
    match face {
        TileFace::Picture { texture, numbered } => {
            paint_pieces(painter, tiles, size, texture, numbered)
        }
        TileFace::Plain(palette) => paint_blocks(painter, tiles, None, |tile| match tile.is_home {
            true => (DARK.accent, DARK.on_accent),
            false => (
                palette.hover.lerp_to_gamma(palette.muted, 0.14),
                palette.text,
            ),
        }),
        TileFace::Coloured { scheme, numbered } => {
            paint_blocks(painter, tiles, (!numbered).then_some(size), |tile| {
                (
                    colour_of(scheme.shade(size, tile.number - 1)),
                    DARK.on_accent,
                )
            })
        }
    }
}

/// A solved board that fills `area`.
pub fn paint_goal(painter: &Painter, area: Rect, size: Size, face: TileFace) {
    let side = area.width() / size.width() as f32;
    let count = size.cells() - usize::from(!matches!(face, TileFace::Picture { .. }));
    let tile = |cell| Tile {
        number: cell + 1,
        cell: Rect::from_min_size(
            area.min + cell_position(cell, size) * side,
            Vec2::splat(side),
        ),
        is_home: false,
        glow: 0.0,
    };
    let tiles: Vec<Tile> = (0..count).map(tile).collect();
    paint(painter, &tiles, size, face.without_badges());
}

/// It is the same in both themes.
fn colour_of(Shade { hue, hues, tint }: Shade) -> Color32 {
    let [cyan, orange, violet, green, rose, yellow] = DARK.series;
    let rainbow: &[Color32] = match hues {
        2 => &[orange, cyan],
        3 => &[rose, orange, cyan],
        4 => &[rose, orange, green, cyan],
        5 => &[rose, orange, green, cyan, violet],
        _ => &[rose, orange, yellow, green, cyan, violet],
    };
    let along = (hue * (rainbow.len() - 1)) as f32 / (hues - 1) as f32;
    let pure = rainbow[along as usize].lerp_to_gamma(rainbow[along.ceil() as usize], along.fract());
    pure.lerp_to_gamma(Color32::WHITE, tint as f32 * TINT)
}

/// With `dots_of` a size, a tile has no number, but a dot where its home is on such a board.
fn paint_blocks(
    painter: &Painter,
    tiles: &[Tile],
    dots_of: Option<Size>,
    colours: impl Fn(&Tile) -> (Color32, Color32),
) {
    let top = |tile: &Tile| {
        let (outline, _) = outline(tile.cell);
        outline.with_max_y(outline.bottom() - tile.cell.width() * THICKNESS)
    };
    for tile in tiles {
        let (outline, radius) = outline(tile.cell);
        let edge = colours(tile).0.lerp_to_gamma(DARK.background, 0.42);
        painter.rect_filled(
            outline.with_min_y(top(tile).bottom() - 2.0 * radius),
            radius,
            edge,
        );
    }
    let gradient = gradient(painter.ctx()).id();
    for tile in tiles {
        let fill = colours(tile).0.lerp_to_gamma(Color32::WHITE, tile.glow);
        let shape = RectShape::filled(top(tile), outline(tile.cell).1, fill);
        painter.add(shape.with_texture(
            gradient,
            Rect::from_min_max(pos2(0.5, 0.25), pos2(0.5, 0.75)),
        ));
    }
    for tile in tiles {
        let (top, (_, ink)) = (top(tile), colours(tile));
        if let Some(size) = dots_of {
            let home = cell_position(tile.number - 1, size) / (extent(size) - Vec2::ONE);
            let dot = top.shrink(top.width() * 0.24).lerp_inside(home);
            painter.circle_filled(dot, top.width() * 0.075, ink);
        } else if top.width() >= SMALLEST_NUMBERED {
            let font = theme::display(font_size(top.width() * 0.46));
            painter.text(top.center(), Align2::CENTER_CENTER, tile.number, font, ink);
        }
        if tile.is_home {
            let side = top.width();
            let bar = Rect::from_center_size(
                top.lerp_inside(vec2(0.5, 0.85)),
                vec2(side * 0.16, side * 0.03),
            );
            painter.rect_filled(bar, side * 0.015, ink.lerp_to_gamma(colours(tile).0, 0.45));
        }
    }
}

fn paint_pieces(painter: &Painter, tiles: &[Tile], size: Size, texture: TextureId, numbered: bool) {
    for tile in tiles {
        // A picture reads better with narrow seams.
        let seam = SPACING * 0.4;
        let [left, top, share] = piece_of(size, tile.number - 1);
        let part = Rect::from_min_size(pos2(left, top), Vec2::splat(share)).shrink(share * seam);
        let side = tile.cell.width();
        let shape = RectShape::filled(
            tile.cell.shrink(side * seam),
            side * ROUNDING * 0.6,
            Color32::WHITE,
        );
        painter.add(shape.with_texture(texture, part));
    }
    for tile in tiles {
        let side = tile.cell.width();
        if tile.glow > 0.0 {
            let light = Color32::from_white_alpha((tile.glow * 110.0) as u8);
            painter.rect_filled(
                tile.cell.shrink(side * SPACING * 0.4),
                side * ROUNDING * 0.6,
                light,
            );
        }
        if numbered {
            let height = (side * 0.2).max(15.0).min(side * 0.5);
            let badge = Rect::from_min_size(
                tile.cell.min + Vec2::splat(side * 0.06),
                vec2(height * if tile.number < 100 { 1.25 } else { 1.6 }, height),
            );
            let (fill, ink) = if tile.is_home {
                (DARK.text, DARK.background)
            } else {
                (DARK.background, DARK.text)
            };
            painter.rect_filled(badge, height * 0.3, fill);
            let font = theme::semibold(font_size(height * 0.68));
            painter.text(
                badge.center(),
                Align2::CENTER_CENTER,
                tile.number,
                font,
                ink,
            );
        }
    }
}

/// In steps of a twelfth or so, since each new size of text fills more of the font atlas.
fn font_size(wanted: f32) -> f32 {
    ((wanted.clamp(4.0, 200.0).log2() * 8.0).floor() / 8.0)
        .exp2()
        .round()
}

/// Light at the top, and a little darker below.
fn gradient(ctx: &Context) -> TextureHandle {
    let id = Id::new("slider tile gradient");
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let image = ColorImage::new([1, 2], vec![Color32::WHITE, Color32::from_gray(222)]);
        let texture = ctx.load_texture("slider tile gradient", image, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
