//! The icons, as characters of the interface's font.

pub use egui_phosphor::regular::*;
