//! The menu, and the scenes that it opens. Each is one plugin, and none imports another.

#[cfg(feature = "maze")]
pub mod maze;
#[cfg(feature = "menu")]
pub mod menu;
#[cfg(feature = "meteor")]
pub mod meteor;
#[cfg(feature = "nonogram")]
pub mod nonogram;
#[cfg(feature = "slider")]
pub mod slider;
#[cfg(feature = "tree")]
pub mod tree;

use crate::app::SceneRegistry;

/// The scenes in the order of their cards.
pub fn registry() -> SceneRegistry {
    SceneRegistry::new(vec![
        #[cfg(feature = "meteor")]
        meteor::INFO,
        #[cfg(feature = "slider")]
        slider::INFO,
        #[cfg(feature = "maze")]
        maze::INFO,
        #[cfg(feature = "nonogram")]
        nonogram::INFO,
        #[cfg(feature = "tree")]
        tree::INFO,
    ])
}
