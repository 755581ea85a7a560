//! Printable pages and pictures.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod pdf;
mod picture;
