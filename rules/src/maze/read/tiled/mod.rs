//! Maps of the Tiled editor.
//!
//! `tmx` and `tmj` read its XML and its JSON into one `map`, whose tiles `layer` unpacks. A map
//! only says which picture is where, so `walls` works out which of them block the way.

mod file;
mod layer;
mod map;
mod tmj;
mod tmx;
mod walls;

pub use file::{read, recognises};
