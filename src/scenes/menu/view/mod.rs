//! What the menu draws.

pub mod backdrop;
mod card_mesh;
mod cards;
pub mod demo;
pub mod front_page;
