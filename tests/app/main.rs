//! The one test binary that links Bevy.
#![allow(dead_code)] // TEMPORARY

mod architecture;
mod child;
#[cfg(any())]
mod colour_vision;
#[cfg(any())]
mod commands;
#[cfg(any())]
mod disk_faults;
#[cfg(any())]
mod editors;
mod harness;
#[cfg(any())]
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
#[cfg(any())]
mod monkey;
#[cfg(feature = "nonogram")]
mod nonogram;
#[cfg(feature = "menu")]
mod players;
#[cfg(any())]
mod processes;
mod release;
#[cfg(any())]
mod shell;
#[cfg(feature = "slider")]
mod slider;
mod sound;
#[cfg(any())]
mod theme;
#[cfg(feature = "tree")]
mod tree;
#[cfg(any())]
mod window;
