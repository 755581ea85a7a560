//! Seeded generators. One recipe gives one maze in every version, so the order in which this
//! code draws its random numbers is part of the product.
//!
//! Every algorithm carves a lattice of cells, which then becomes tiles or thin walls. A shape or a drawing
//! only changes which cells there are, and `join::repair_forest` joins what they part.

mod algorithm;
mod carvers;
mod difficulty;
mod drawing;
mod ends;
mod error;
mod join;
mod lattice;
mod recipe;
mod rng;
mod shape;
mod silhouettes;
mod topology;

pub use algorithm::Algorithm;
pub use difficulty::{Difficulty, wrong_turns};
pub use error::GenerateError;
pub use recipe::Recipe;
pub use shape::Shape;
pub use silhouettes::{SILHOUETTES, Silhouette};
