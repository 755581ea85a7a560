//! Seeded generators. One recipe gives one maze in every version, so the order in which this
//! code draws its random numbers is part of the product.
//!
//! Every algorithm carves a lattice of cells, which then becomes tiles. A shape or a drawing
//! only changes which cells there are, and `join::repair_forest` joins what they part.

mod algorithm;
mod carvers;
mod drawing;
mod error;
mod join;
mod lattice;
mod recipe;
mod rng;
mod shape;

pub use algorithm::{Algorithm, UnknownAlgorithm};
pub use error::GenerateError;
pub use recipe::{Layout, Recipe};
pub use shape::Shape;
