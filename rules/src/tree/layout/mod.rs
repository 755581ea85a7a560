//! Where JavaFX, in its default Modena style, puts each node.
//!
//! Sizes are gathered from the leaves up, and space is divided from the root down. Each container
//! has one function, which divides one direction at a time: widths first, as a text that wraps
//! needs its width to know its height.

mod arrange;
mod controls;
mod geometry;
mod grid;
mod metrics;
mod panes;
mod pass;
mod reading;
mod share;

pub use geometry::{Arrangement, Bounds, Pair, Placed, Span};
pub use metrics::{shown_text, text_inset};
pub use pass::Layout;
