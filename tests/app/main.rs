//! The one test binary that links Bevy.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod architecture;
mod child;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod colour_vision;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod commands;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod disk_faults;
#[cfg(any())]
mod editors;
mod harness;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod kinds;
mod services;
#[cfg(feature = "maze")]
mod maze;
#[cfg(feature = "menu")]
mod menu;
#[cfg(feature = "meteor")]
mod meteor_scene;
#[cfg(feature = "meteor")]
mod meteor_sim;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod monkey;
#[cfg(feature = "nonogram")]
mod nonogram;
#[cfg(feature = "menu")]
mod players;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod processes;
mod release;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod shell;
#[cfg(feature = "slider")]
mod slider;
mod sound;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod theme;
#[cfg(feature = "tree")]
mod tree;
#[cfg(all(feature = "maze", feature = "meteor", feature = "nonogram", feature = "slider", feature = "tree", feature = "menu"))]
mod window;
