//! The colours that the sprites and the HUD share.

use bevy::color::Color;

use crate::scenes::meteor::sim::Power;

pub const FIRE: Color = Color::srgb(1.0, 0.6, 0.2);
pub const HOSTILE: Color = Color::srgb(1.0, 0.25, 0.4);

pub fn player_colour(player: usize) -> Color {
    [Color::srgb(0.35, 0.85, 1.0), Color::srgb(1.0, 0.72, 0.3)][player % 2]
}

pub fn power_name_and_colour(power: Power) -> (&'static str, Color) {
    match power {
        Power::Repair => ("Shield repair", Color::srgb(0.31, 0.94, 0.56)),
        Power::Spread => ("Spread", Color::srgb(0.31, 0.85, 1.0)),
        Power::RapidFire => ("Rapid fire", Color::srgb(1.0, 0.86, 0.28)),
        Power::Piercing => ("Piercing", Color::srgb(0.82, 0.53, 1.0)),
        Power::Bomb => ("Bomb", Color::srgb(1.0, 0.44, 0.35)),
    }
}

pub fn power_colour(power: Power) -> Color {
    power_name_and_colour(power).1
}
