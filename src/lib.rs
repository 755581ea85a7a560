//! Pentacade: five scenes in one Bevy app. `docs/architecture.md` is the tour.
//!
//! This library exists so that the tests can build the app. It is internal and offers no stable
//! API: what Pentacade offers its users is the window, the command line and the files.

// The layers, from the top. Each imports only those below it.
#[cfg(not(target_family = "wasm"))]
pub mod cli;

#[cfg(target_family = "wasm")]
pub mod browser;

pub mod startup;

pub mod scenes;

pub mod shell;

pub mod app;

pub mod ui;

pub mod platform;
