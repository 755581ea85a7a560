//! Pentacade with one more scene, a notepad: `cargo run --example sixth_scene`.
//!
//! The scene brings its card, its kind of file and its part of the profile, and changes nothing
//! outside its own folder.

mod notes;

use std::error::Error;

use pentacade::app::{Home, Launch};
use pentacade::{scenes, startup};

fn main() -> Result<(), Box<dyn Error>> {
    let mut scenes = scenes::registry();
    scenes.push(notes::INFO);
    let home = Home::new(std::env::var_os("PENTACADE_HOME").map(Into::into));
    startup::windowed(home, Launch::default(), scenes)?.run();
    Ok(())
}
