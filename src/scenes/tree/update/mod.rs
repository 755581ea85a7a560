//! Applies actions. Each of the two systems takes its own, and passes over the rest.

pub mod editing;
pub mod files;
