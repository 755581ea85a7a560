//! Printable pages and pictures.

mod pdf;
mod picture;
