//! Pictures of mazes: dark walls on a light ground, at any scale and with any margin.
//!
//! `pixels` crops the picture and finds the edges at which its rows or columns of pixels change.
//! `scale` fits a grid of tiles to those edges. `tiles` then reads each tile, and refuses the grid
//! if one is neither wall nor path. `blur` finds the grid where edges are too soft for that.

mod blur;
mod pixels;
mod scale;
mod tiles;

pub use tiles::read;
