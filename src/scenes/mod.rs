//! The menu, and the scenes that it opens. Each is one plugin, and none imports another.

pub mod maze;
pub mod menu;
pub mod meteor;
pub mod nonogram;
pub mod slider;
pub mod tree;

use crate::app::SceneRegistry;

/// The scenes in the order of their cards.
pub fn registry() -> SceneRegistry {
    SceneRegistry::new(vec![
        meteor::INFO,
        slider::INFO,
        maze::INFO,
        nonogram::INFO,
        tree::INFO,
    ])
}
