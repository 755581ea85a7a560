//! The board's colours: the user's four, and the tints that must show on any of them.

use egui::Color32;
use rules::maze::{Colour, Palette, Shade, Tile};

use crate::ui::theme::rgb;

/// From the entry outwards. It darkens all the way, so it reads without colour too, and stays
/// clear of the route's blue, which purple is to colour-blind eyes.
pub const HEAT: [Color32; 5] = [
    rgb(0xFCF3A6),
    rgb(0xFDC866),
    rgb(0xF59551),
    rgb(0xDE6248),
    rgb(0xB83C48),
];
const PENDING: Color32 = rgb(0xFFB347);
const UNREACHABLE: Color32 = rgb(0xF0506E);
const FOG: Color32 = rgb(0x0E1428);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colours(pub [Colour; 4]);

impl Colours {
    pub fn of(self, tile: Tile) -> Color32 {
        let [red, green, blue] = self.0[tile as usize];
        Color32::from_rgb(red, green, blue)
    }

    /// The shortest path, the walker and the cursor.
    pub fn route(self) -> Color32 {
        if is_light(self.of(Tile::Path)) {
            rgb(0x1565E8)
        } else {
            rgb(0x4CD3F5)
        }
    }

    pub fn ghost(self) -> Color32 {
        let colour = if is_light(self.of(Tile::Path)) {
            rgb(0x8A4FD8)
        } else {
            rgb(0xCBA8FF)
        };
        colour.gamma_multiply(0.8)
    }

    /// From afar, the route is a tint on its tiles; close up it is drawn as a line over them.
    pub fn palette(self, tint_route: bool) -> Palette {
        Palette::new(|tile, shade| {
            let colour = match tile {
                Tile::Path if tint_route && shade.is_on_route() => self.route(),
                _ => self.shaded(tile, shade.without_route()),
            };
            [colour.r(), colour.g(), colour.b()]
        })
    }

    pub fn shaded(self, tile: Tile, shade: Shade) -> Color32 {
        let plain = self.of(tile);
        match (shade, tile) {
            (Shade::UNSEEN, _) => FOG,
            (Shade::REMEMBERED, _) => plain.lerp_to_gamma(FOG, 0.55),
            (_, Tile::Entry | Tile::Exit) => plain,
            (Shade::PENDING, _) => PENDING,
            (_, Tile::Wall) => plain,
            (Shade::VISITED, _) => plain.lerp_to_gamma(self.route(), 0.3),
            (Shade::UNREACHABLE, _) => plain.lerp_to_gamma(UNREACHABLE, 0.55),
            _ => shade.warmth().map_or(plain, heat),
        }
    }
}

pub fn heat(warmth: f32) -> Color32 {
    let place = warmth * (HEAT.len() - 1) as f32;
    let below = (place as usize).min(HEAT.len() - 2);
    HEAT[below].lerp_to_gamma(HEAT[below + 1], place - below as f32)
}

/// Black or white, whichever reads better on `ground`.
pub fn ink_on(ground: Color32) -> Color32 {
    if is_light(ground) {
        Color32::BLACK
    } else {
        Color32::WHITE
    }
}

fn is_light(colour: Color32) -> bool {
    colour.intensity() > 0.55
}
