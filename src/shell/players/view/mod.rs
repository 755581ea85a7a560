//! The page's two halves.

pub mod page;
mod profile;
