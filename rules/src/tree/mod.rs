//! GUI trees.
