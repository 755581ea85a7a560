//! Pentacade's models, file formats, generators and solvers: everything that needs no window.
//!
//! This crate is internal and offers no stable API. What Pentacade offers its users is the
//! window, the command line and the files.

pub mod document;
pub mod excerpt;
pub mod files;
pub mod history;
pub mod home_archive;
pub mod job;
mod lettering;
pub mod memory;
pub mod parallel;
pub mod pdf;
pub mod picture;
pub mod preamble;
pub mod problem;
pub mod profile;
pub mod progress;
pub mod random;
pub mod ron_syntax;
pub mod sound;
pub mod store;
pub mod text;
pub mod xml;

pub mod maze;
pub mod meteor;
pub mod nonogram;
pub mod slider;
pub mod tree;
