//! The colours that the sprites and the HUD share.

use bevy::color::{Color, ColorToPacked};
use egui::Color32;
use rules::meteor::design::Colour;

pub const FIRE: Color = Color::srgb(1.0, 0.6, 0.2);
pub const HOSTILE: Color = Color::srgb(1.0, 0.25, 0.4);

pub fn player_colour(player: usize) -> Color {
    [Color::srgb(0.35, 0.85, 1.0), Color::srgb(1.0, 0.72, 0.3)][player % 2]
}

/// For a thing of this player's. One that has none takes player one's colour.
pub fn colour_of(colour: Colour, player: Option<u8>) -> Color {
    match colour {
        Colour::Player => player_colour(player.unwrap_or(0).into()),
        Colour::Rgb([red, green, blue]) => Color::srgb_u8(red, green, blue),
    }
}

pub fn to_egui(colour: Color) -> Color32 {
    let [red, green, blue] = colour.to_srgba().to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}
